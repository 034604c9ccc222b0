"""A study's page, and the files beside it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from mlfs_weka._study.analysis.statistics import ALPHA
from mlfs_weka._study.analysis.survey import RATIO_KEYS, ScorerAggregation, Survey
from mlfs_weka._study.plan.measure import STABILITY, Measure
from mlfs_weka._study.plan.plan import digest
from mlfs_weka._study.plan.setting import Setting
from mlfs_weka._study.report import latex, parts, prose
from mlfs_weka._study.report.drawing import Picture
from mlfs_weka._study.report.page import render
from mlfs_weka._study.report.parts import Files, Part
from mlfs_weka._study.report.study import curves, figures, method_tables, rank_diagram, tables, text
from mlfs_weka._study.report.table import Row, to_csv


def files(survey: Survey, name: str) -> Files:
    tests = {selection: survey.wilcoxon(selection) for selection in survey.contests}
    failures = tables.failures(survey)
    sections: dict[str, list[Part]] = {
        "Unfinished tasks": [failures] if failures.rows else [],
        "Ratios": [tables.ratios(survey, selection) for selection in survey.contests],
        "Significance": list(_significance(survey, tests)),
        "D1 and D2": [tables.correlations(survey, selection) for selection in survey.contests],
        **{measure.title: list(_ranks(survey, measure)) for measure in survey.measures},
        "Other measures": list(_other_measures(survey)),
        "Curves": list(curves.by_classifier(survey)),
        "Adaptation methods": list(curves.adaptations(survey)),
        "Time": list(_time(survey)),
        "Datasets": [tables.datasets(survey)],
    }
    shown = (part for section in sections.values() for part in section)
    written = parts.files(shown, text.methods(survey), _label_prefix(survey, name))
    written["ratios.csv"] = to_csv(survey.ratios, RATIO_KEYS)
    folds = survey.folds()
    long_tables = {
        "curves.csv": _untimed(survey.curves()),
        "folds.csv": _untimed(folds),
        "wilcoxon.csv": [test for rows in tests.values() for test in rows],
        "time-datasets.csv": survey.times,
        "time-folds.csv": [_timed(row) for row in folds if "seconds" in row],
    }
    written |= {file: to_csv(rows) for file, rows in long_tables.items() if rows}
    written["report.html"] = render(
        "study.html",
        name=name,
        survey=survey,
        text=text,
        words=prose,
        sections={title: section for title, section in sections.items() if section},
        files=sorted(written),
    )
    return written


def _label_prefix(survey: Survey, name: str) -> str:
    """Study files of the same name can stand in one paper, unless they study the same."""
    studied = [[plan.name, list(plan.settings), list(plan.grid)] for plan in survey.plans]
    rules = [[prose.validation(plan), plan.option("empty-labels")] for plan in survey.plans]
    return latex.label_part(survey.focus.latex_label or f"{name} {digest([studied, rules])[:4]}")


# Times have files of their own, so that every other file is the same from run to run.
def _untimed(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [{key: row[key] for key in row if not key.endswith("seconds")} for row in rows]


def _timed(row: Row) -> dict[str, Any]:
    named = ("dataset", *Setting._fields, "share", "fold")
    return {key: row[key] for key in row if key in named or key.endswith("seconds")}


def _significance(
    survey: Survey, tests: dict[ScorerAggregation, list[dict[str, Any]]]
) -> Iterator[Part]:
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
