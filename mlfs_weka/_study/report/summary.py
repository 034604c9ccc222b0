"""What a study comes to in a few lines: the top of its page, and what a command prints."""

from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.report.many_sets import method_tables, tables, text
from mlfs_weka._study.report.one_set import method_tables as one_set_methods
from mlfs_weka._study.report.one_set import tables as one_set
from mlfs_weka._study.report.one_set import verdict


def as_text(survey: Survey) -> str:
    if found := survey.findings:
        shown = [one_set.by_k(found, survey.is_comparison)]
        shown += [one_set_methods.methods(survey)] if survey.has_several_methods else []
        words = [verdict.advice(found), verdict.verdict(survey, found)]
        return "\n".join([*(table.to_text() for table in shown), *words])
    shown = [tables.ratios(survey, selection) for selection in survey.contests]
    if survey.focus.measures or not shown:
        shown += filter(None, [method_tables.results(survey, survey.measures[0])])
    texts = [f"{table.name}\n{table.to_text()}" for table in shown]
    return "\n".join([*texts, text.overview(survey)])
