"""A report's page, and the files beside it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from mlfs_weka._study.analysis.findings import Findings
from mlfs_weka._study.analysis.survey import CHOSEN_KEYS, RATIO_KEYS, Survey
from mlfs_weka._study.plan.plan import digest
from mlfs_weka._study.plan.setting import Setting
from mlfs_weka._study.report import latex, parameters, parts, prose, protocol
from mlfs_weka._study.report.drawing import Picture
from mlfs_weka._study.report.many_sets import sections as many_sets
from mlfs_weka._study.report.many_sets import text
from mlfs_weka._study.report.many_sets.tables import failures
from mlfs_weka._study.report.one_set import figures, method_tables, tables, verdict
from mlfs_weka._study.report.page import render
from mlfs_weka._study.report.parts import Files, Part, Sections
from mlfs_weka._study.report.table import Row, to_csv

_MEASURES_A_PAGE = 4


def files(survey: Survey, linked: bool = True) -> Files:
    """One dataset's page tests over folds, and that of several over datasets."""
    unfinished, found = failures(survey), survey.findings
    sections: Sections = {"Unfinished tasks": [unfinished] if unfinished.rows else []}
    across = {} if survey.is_comparison else many_sets.sections(survey)
    asides = []
    if len(survey.sweeps) > 1:
        sections |= across
    else:
        sections |= {"Methods side by side": list(_methods(survey))}
        sections |= _contest(survey, found) if found else {}
        asides = [part for section in across.values() for part in section]
    sections |= {"Parameters": list(parameters.parts(survey))}
    if found and found.sweep.selection:
        asides += [tables.labels(found), tables.features(found)]
    shown = [part for section in sections.values() for part in section]
    paragraph = protocol.methods(survey)
    written = parts.files(shown, paragraph, _label_prefix(survey), asides) | _long_tables(survey)
    written["report.html"] = render(
        survey=survey,
        found=found,
        verdict=verdict,
        text=text,
        words=prose,
        protocol=protocol,
        paragraph=paragraph,
        sections={title: section for title, section in sections.items() if section},
        nodes=list(tables.nodes(found)) if found and found.sweep.selection else [],
        files=sorted(written) if linked else [],
    )
    return written


def _methods(survey: Survey) -> Iterator[Part]:
    if survey.selecting and (survey.has_several_methods or not survey.findings):
        for number, first in enumerate(range(0, len(survey.valued), _MEASURES_A_PAGE), 1):
            some = survey.valued[first : first + _MEASURES_A_PAGE]
            name = f"size-{number}" if first else "size"
            draw = partial(figures.size, survey, some)
            yield Picture.of(name, figures.size_caption(survey, some), draw)
        yield method_tables.methods(survey)
        yield method_tables.by_size(survey)


def _contest(survey: Survey, found: Findings) -> Sections:
    picture = Picture.of("curves", figures.curves_caption(found), partial(figures.curves, survey))
    rivals = [method_tables.aggregations(survey, found)] if len(found.aggregations) > 1 else []
    sections: Sections = {
        "Local against global": [picture, tables.summary(found), *rivals],
        "How many features": [tables.by_k(found, survey.is_comparison), tables.smallest_k(found)],
    }
    if found.sweep.selection:
        choices = tables.choices(found)
        sections["Which labels gain"] = [tables.extremes(found)]
        sections["What each label chose"] = [choices] if choices.rows else []
    return sections


def _long_tables(survey: Survey) -> Files:
    curves, folds = survey.rows(), survey.rows(by_fold=True)
    long: dict[str, list[Any]] = {"curves": curves, "folds": folds}
    if not survey.is_comparison:
        # Times have files of their own, so that every other file is the same from run to run.
        long = {name: list(map(_untimed, rows)) for name, rows in long.items()}
        long |= {"time-datasets": survey.times, "time-folds": list(map(_timed, folds))}
        long["wilcoxon"] = [test for own in survey.wilcoxon.values() for test in own]
    written: Files = {f"{name}.csv": to_csv(rows) for name, rows in long.items() if rows}
    if chosen := survey.chosen_features():
        written["chosen-features.csv"] = to_csv(chosen, CHOSEN_KEYS)
    return written | {"ratios.csv": to_csv(survey.ratios, RATIO_KEYS)}


def _untimed(row: Row) -> Row:
    return {key: row[key] for key in row if not key.endswith("seconds")}


def _timed(row: Row) -> Row:
    named = ("dataset", *Setting._fields, "share", "fold")
    return {key: row[key] for key in row if key in named or key.endswith("seconds")}


def _label_prefix(survey: Survey) -> str:
    """Reports of the same name can stand in one paper, unless they study the same."""
    studied = [[plan.name, list(plan.settings), list(plan.grid)] for plan in survey.plans]
    rules = [[prose.validation(plan), plan.option("empty-labels")] for plan in survey.plans]
    stamp = digest(survey.command or [studied, rules])[:4]
    return latex.label_part(survey.focus.latex_label or f"{survey.name} {stamp}")
