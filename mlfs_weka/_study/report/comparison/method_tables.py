"""The tables that set a comparison's scorers, budgets and aggregations side by side."""

from collections.abc import Sequence
from typing import Any

from mlfs_weka._study.analysis.findings import Findings
from mlfs_weka._study.analysis.statistics import lead
from mlfs_weka._study.plan.measure import STABILITY, Measure
from mlfs_weka._study.plan.setting import Setting, brief_names
from mlfs_weka._study.report import prose
from mlfs_weka._study.report.comparison import text
from mlfs_weka._study.report.table import ReportTable, TableColumn

_SIZES = [
    TableColumn("mean_features", "Features per label", ",.1f"),
    TableColumn("distinct_features", "Columns", ",.1f"),
]


def methods(found: Findings) -> ReportTable:
    names = brief_names(found.methods)
    rows = [
        {"method": prose.short(names[s]), "scope": s.scope, "scorer": s.scorer}
        | _averages(found, s)
        for s in found.methods
    ]
    shown = _shown(found)
    caption = (
        f"The methods on {found.plan.name}, each measure as {prose.average([found.plan])}, with "
        "the best in bold. Columns are the distinct features in a model."
    )
    if found.plan.budgets not in ([], list(found.plan.grid)):
        caption += " The budget's row covers its own sizes, which are not those of the others."
    return ReportTable(
        "scorers",
        caption + text.tuned_alone(found) + prose.empty_labels([found.plan], shown),
        [TableColumn("method", "Method"), *_columns(shown), *_SIZES],
        rows,
        _best(rows, shown),
        naming_columns=1,
        numbers=rows,
    )


def by_size(found: Findings) -> ReportTable:
    names = brief_names(found.methods)
    rows = [
        {"method": prose.short(names[setting]), **point}
        for setting in found.methods
        for point in found.sweep.points(setting)
    ]
    shown = _shown(found)
    columns = [TableColumn("method", "Method"), TableColumn("k", "k or budget", ",")]
    caption = f"Each method on {found.plan.name} at each size.{text.tuned_alone(found)}"
    caption += prose.empty_labels([found.plan], shown)
    return ReportTable(
        "by-size", caption, [*columns, *_SIZES, *_columns(shown)], rows, naming_columns=2
    )


def aggregations(found: Findings) -> ReportTable:
    rows = [
        {"aggregation": setting.aggregation}
        | {"micro_f1_ratio": found.sweep.ratio(setting, "micro_f1")}
        | {"d1": found.sweep.average(setting.overlap, "d1")}
        | _averages(found, setting)
        for setting in found.aggregations
    ]
    shown = _shown(found)
    columns = [TableColumn("aggregation", "Aggregation"), *_columns(shown)]
    columns += [TableColumn("d1", "D1", ".3f"), TableColumn("micro_f1_ratio", "Ratio", ".3f")]
    caption = (
        f"The global set of each aggregation on {text.subject(found)}, the strongest by micro F "
        f"first, each measure as {prose.average([found.plan])}. The ratio is local over global "
        "micro F."
    )
    if found.screened_out:
        caption += (
            f" To save time, {prose.listed(found.screened_out)} were only tried on the first fold "
            "at the smallest k, where another did better."
        )
    caption += prose.empty_labels([found.plan], shown)
    return ReportTable(
        "aggregations", caption, columns, rows, _best(rows, shown), naming_columns=1, numbers=rows
    )


def _shown(found: Findings) -> list[Measure]:
    return list(dict.fromkeys([*found.drawn, *([STABILITY] if found.sweep.stabilities else [])]))


def _columns(measures: Sequence[Measure]) -> list[TableColumn]:
    return [TableColumn(measure.name, measure.title, ".3f") for measure in measures]


def _averages(found: Findings, setting: Setting) -> dict[str, Any]:
    names = [measure.name for measure in (*found.plan.measures, STABILITY)]
    names += [column.key for column in _SIZES]
    return {name: found.sweep.average(setting, name) for name in names}


def _best(rows: Sequence[dict[str, Any]], measures: Sequence[Measure]) -> set[tuple[int, str]]:
    cells = set()
    for measure in measures:
        values = {place: row[measure.name] for place, row in enumerate(rows)}
        merits = {place: measure.merit(v) for place, v in values.items() if v is not None}
        best = max(merits.values(), default=0)
        cells |= {(place, measure.name) for place, one in merits.items() if not lead(one, best)}
    return cells
