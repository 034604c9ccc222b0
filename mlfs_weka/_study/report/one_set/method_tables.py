"""The tables that set one dataset's scorers, budgets and aggregations side by side."""

from collections.abc import Sequence
from typing import Any

from mlfs_weka._study.analysis.findings import Findings
from mlfs_weka._study.analysis.statistics import lead
from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.analysis.sweep import Sweep
from mlfs_weka._study.plan.measure import STABILITY, Measure
from mlfs_weka._study.plan.setting import COLUMNS, MAX_COST, Setting
from mlfs_weka._study.report import prose
from mlfs_weka._study.report.one_set import verdict
from mlfs_weka._study.report.table import ReportTable, TableColumn

_SIZES = [
    TableColumn("mean_features", "Features per label", ",.1f"),
    TableColumn("distinct_features", "Columns", ",.1f"),
]


def methods(survey: Survey) -> ReportTable:
    (sweep,), names = survey.sweeps, survey.names
    rows = [
        {"method": prose.short(names[s]), "scope": s.scope, "scorer": s.scorer}
        | _averages(sweep, s)
        for s in survey.selecting
    ]
    shown = _shown(survey)
    caption = (
        f"The methods on {sweep.plan.name}, each measure as {prose.average([sweep.plan])}, with "
        "the best in bold. Columns are the distinct features in a model."
    )
    if survey.comparable != survey.models:
        caption += " A row without a scorer covers sizes of its own, and not those of the others."
    return ReportTable(
        "scorers",
        caption + verdict.tuned_alone(sweep.plan) + prose.empty_labels([sweep.plan], shown),
        [TableColumn("method", "Method"), *_columns(shown), *_SIZES],
        rows,
        _best(rows, shown),
        naming_columns=1,
        numbers=rows,
    )


def by_size(survey: Survey) -> ReportTable:
    (sweep,), names = survey.sweeps, survey.names
    rows = [
        {"method": prose.short(names[setting]), **point}
        for setting in survey.selecting
        for point in sweep.points(setting)
    ]
    shown = _shown(survey)
    panels = {COLUMNS, MAX_COST} & sweep.plan.sizes.keys()
    size = TableColumn("k", "k or limit" if panels else "k or budget", ",")
    columns = [TableColumn("method", "Method"), size, *_SIZES]
    columns += [TableColumn("cost", "Cost", ",.2f")] if sweep.plan.option("costs") else []
    caption = f"Each method on {sweep.plan.name} at each size.{verdict.tuned_alone(sweep.plan)}"
    caption += prose.empty_labels([sweep.plan], shown)
    return ReportTable("by-size", caption, [*columns, *_columns(shown)], rows, naming_columns=2)


def aggregations(survey: Survey, found: Findings) -> ReportTable:
    rows = [
        {"aggregation": setting.aggregation}
        | {"micro_f1_ratio": found.sweep.ratio(setting, "micro_f1")}
        | {"d1": found.sweep.average(setting.overlap, "d1")}
        | _averages(found.sweep, setting)
        for setting in found.aggregations
    ]
    shown = _shown(survey)
    columns = [TableColumn("aggregation", "Aggregation"), *_columns(shown)]
    columns += [TableColumn("d1", "D1", ".3f"), TableColumn("micro_f1_ratio", "Ratio", ".3f")]
    caption = (
        f"The global set of each aggregation on {verdict.subject(found)}, the strongest by micro F "
        f"first, each measure as {prose.average([found.plan])}. The ratio is local over global "
        "micro F."
    )
    if found.screened_out:
        caption += (
            f" To save time, {prose.listed(found.screened_out)} were only tried on the first fold "
            "at one small k, where another did better."
        )
    caption += prose.empty_labels([found.plan], shown)
    return ReportTable(
        "aggregations", caption, columns, rows, _best(rows, shown), naming_columns=1, numbers=rows
    )


def _shown(survey: Survey) -> list[Measure]:
    stability = [STABILITY] if survey.sweeps[0].stabilities else []
    return list(dict.fromkeys([*survey.valued, *stability]))


def _columns(measures: Sequence[Measure]) -> list[TableColumn]:
    return [TableColumn(measure.name, measure.title, ".3f") for measure in measures]


def _averages(sweep: Sweep, setting: Setting) -> dict[str, Any]:
    names = [measure.name for measure in (*sweep.plan.measures, STABILITY)]
    names += [column.key for column in _SIZES]
    return {name: sweep.average(setting, name) for name in names}


def _best(rows: Sequence[dict[str, Any]], measures: Sequence[Measure]) -> set[tuple[int, str]]:
    cells = set()
    for measure in measures:
        values = {place: row[measure.name] for place, row in enumerate(rows)}
        merits = {place: measure.merit(v) for place, v in values.items() if v is not None}
        best = max(merits.values(), default=0)
        cells |= {(place, measure.name) for place, one in merits.items() if not lead(one, best)}
    return cells
