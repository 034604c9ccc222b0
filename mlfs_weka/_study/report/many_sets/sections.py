"""The sections that set datasets side by side."""

from collections.abc import Iterator
from functools import partial

from mlfs_weka._study.analysis.statistics import ALPHA
from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.plan.measure import STABILITY, Measure
from mlfs_weka._study.report import prose
from mlfs_weka._study.report.drawing import Picture
from mlfs_weka._study.report.many_sets import (
    curves,
    figures,
    method_tables,
    rank_diagram,
    tables,
    text,
)
from mlfs_weka._study.report.parts import Part, Sections


def sections(survey: Survey) -> Sections:
    return {
        "Ratios": [tables.ratios(survey, selection) for selection in survey.contests],
        "Significance": list(_significance(survey)),
        "D1 and D2": [tables.correlations(survey, selection) for selection in survey.contests],
        **{measure.title: list(_ranks(survey, measure)) for measure in survey.measures},
        "Other measures": list(_other_measures(survey)),
        "Curves": list(curves.by_classifier(survey)),
        "Adaptation methods": list(curves.adaptations(survey)),
        "Time": list(_time(survey)),
        "Datasets": [tables.datasets(survey)],
    }


def _significance(survey: Survey) -> Iterator[Part]:
    tests = survey.wilcoxon
    counts = [test["datasets"] for rows in tests.values() for test in rows]
    if counts and (warning := text.power_warning(counts)):
        yield warning
    for selection, rows in tests.items():
        caption = (
            f"Wilcoxon's signed-rank p-value of local against global selection over datasets, for "
            f"{tables.named(selection)}. Below the dashed line at {ALPHA} the scopes differ. A "
            "marker is hollow where global selection is ahead. Holm's correction covers the "
            f"tests of one panel.{prose.empty_labels(survey.plans)}"
        )
        if rows:
            draw = partial(figures.wilcoxon, survey, rows)
            yield Picture.of(tables.stem("wilcoxon", selection), caption, draw)
            yield tables.significance(survey, selection, rows)


def _ranks(survey: Survey, measure: Measure) -> Iterator[Part]:
    results = method_tables.results(survey, measure)
    if results is None:
        if survey.focus.measures:
            yield f"No finished method has a value for {prose.named(measure)}."
        return
    yield results
    if ranked := survey.ranks(measure):
        caption = (
            f"Average ranks by {prose.named(measure)} for {text.friedman(survey, ranked)} The best "
            f"is on the left, and a bar joins methods that Nemenyi's test does not tell apart at "
            f"{ALPHA}."
            f"{prose.empty_labels(survey.plans, [measure])}"
        )
        draw = partial(rank_diagram.draw, ranked, survey.names)
        yield Picture.of(f"critical-difference-{measure.name}", caption, draw)
        yield method_tables.ranks(survey, ranked)
    yield from filter(None, [method_tables.at_chosen_k(survey, measure)])
    if survey.focus.measures:
        yield from curves.by_dataset(survey, measure)


def _other_measures(survey: Survey) -> Iterator[Part]:
    stability = None if STABILITY in survey.measures else method_tables.results(survey, STABILITY)
    yield from filter(None, [method_tables.every_measure(survey), stability])


def _time(survey: Survey) -> Iterator[Part]:
    if survey.times:
        caption = (
            "Time to select and train, with a point for each row of the ratios. Below the dashed "
            "line local selection is faster."
        )
        yield Picture.of("time", caption, partial(figures.time, survey.times))
        yield tables.time(survey)
