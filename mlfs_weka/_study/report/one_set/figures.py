"""One dataset's figures: the paper's figure 1, and accuracy against the size of the model."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from mlfs_weka._study.analysis.findings import Findings
from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.analysis.sweep import Sweep, deviation
from mlfs_weka._study.plan.measure import STABILITY, Measure
from mlfs_weka._study.plan.setting import BUDGET, COLUMNS, GLOBAL, LOCAL, MAX_COST, Setting
from mlfs_weka._study.report import drawing, prose
from mlfs_weka._study.report.k_axis import KAxis
from mlfs_weka._study.report.one_set import verdict

_LINES: dict[str, Any] = {
    LOCAL: {"color": drawing.BLUE, "marker": "o", "label": "Local selection"},
    GLOBAL: {"color": drawing.ORANGE, "marker": "s", "label": "Global selection"},
    "d1": {"color": drawing.GREEN, "marker": "D", "label": "D1"},
    "d2": {"color": drawing.PINK, "marker": "^", "label": "D2"},
}
_PANELS = {
    "micro_f1": ("(a) Micro F", "Micro F"),
    "macro_f1": ("(b) Macro F", "Macro F"),
}
_TIME = {"seconds": ("(c) Time to select and train", "Seconds")}
_COLUMNS = {"distinct_features": ("(c) Columns that the model reads", "Columns")}
_SIZES = {
    "mean_features": "Features per label",
    "distinct_features": "Columns that the model reads",
}
_COST = {"cost": "Cost of those columns"}
_SIZED: dict[str, dict[str, Any]] = {
    BUDGET: {"marker": "*", "ms": 6},
    COLUMNS: {"marker": "P", "ms": 5, "ls": "-."},
    MAX_COST: {"marker": "X", "ms": 5, "ls": (0, (4, 1))},
}
_ALL_FEATURES: dict[str, Any] = {"color": drawing.GREY, "ls": "--", "lw": 1}
_LOG_SCALE_FROM = 10


def curves_caption(found: Findings) -> str:
    plan = found.plan
    spread = f" Lines are means over {plan.folds} folds, and bands one standard deviation."
    stability = " The dotted lines are the stability of each scope's sets across folds."
    return (
        f"Local and global selection by {prose.short(found.contest.scorer)} on {plan.name} against "
        f"the features kept.{spread if plan.folds > 1 else ''} D1 is the mean Jaccard index of a "
        "label's set and the global set; D2 is k over the size of the union of the labels' sets. "
        "The lower they are, the more the labels differ in what they need."
        f"{stability if found.sweep.stabilities else ''}{prose.empty_labels([plan])}"
    )


def curves(survey: Survey, figure: Figure | None = None) -> Figure:
    """A study keeps its times in files of their own, and shows the models' size instead."""
    found, panels = survey.findings, _PANELS | (_TIME if survey.is_comparison else _COLUMNS)
    assert found is not None
    figure, grid = drawing.panels(2, 2, height=1.75, figure=figure)
    sweep, axis = found.sweep, KAxis.of(list(found.plan.grid), [found.plan])
    places = axis.at(found.plan.grid)
    *measured, overlap = grid.flat
    for axes, (measure, (title, unit)) in zip(measured, panels.items(), strict=True):
        for scope, setting in found.scopes.items():
            _line(axes, places, sweep, setting, measure, _LINES[scope])
        _baseline(axes, sweep, found.contest.baseline, measure, places[0])
        axes.set(title=title, ylabel=unit)
    measured[-1].set_ylim(0, 1.1 * measured[-1].dataLim.y1 or 1)
    for name in ("d1", "d2") if sweep.finished(found.contest.overlap) else ():
        _line(overlap, places, sweep, found.contest.overlap, name, _LINES[name])
    for scope, setting in found.scopes.items() if sweep.stabilities else ():
        look = _LINES[scope] | {"ls": ":", "mfc": "white", "label": None}
        _line(overlap, places, sweep, setting, STABILITY.name, look)
    unit = "D1, D2, stability" if sweep.stabilities else "D1, D2"
    overlap.set(title="(d) Agreement of the sets", ylabel=unit)
    overlap.set_ylim(min(0, overlap.dataLim.y0), 1.03)
    for axes in grid.flat:
        axis.mark(axes)
    lines = measured[0].get_legend_handles_labels()[0] + overlap.get_legend_handles_labels()[0]
    figure.legend(handles=lines, loc="upper center", ncols=len(lines))
    return figure


def size_caption(survey: Survey, measures: Sequence[Measure]) -> str:
    (plan,) = survey.plans
    budget = " With a budget, the labels share their features as each gains most."
    columns = "and on the right the distinct columns of all labels."
    if plan.option("costs"):
        columns = (
            "then the distinct columns of all labels, and on the right their cost. A column "
            "without a price adds nothing to that, and no panel uses it."
        )
    return (
        f"Each method on {plan.name} against the size of its model: on the left the features "
        f"that a label keeps on average, {columns}"
        f"{budget if BUDGET in plan.sizes else ''}{verdict.tuned_alone(plan)}"
        f"{prose.empty_labels([plan], measures)}"
    )


def size(survey: Survey, measures: Sequence[Measure] = (), figure: Figure | None = None) -> Figure:
    """A row for each measure. A scorer's first global set has the colour of its local ones."""
    (sweep,), measures = survey.sweeps, measures or survey.valued
    first = next((s.aggregation for s in survey.selecting if s.aggregation), "")
    twins = {s: str(s.local if s.aggregation == first else s) for s in survey.selecting}
    by_twin = drawing.looks(twin for s, twin in twins.items() if s.scope not in _SIZED)
    looks = {
        setting: {"color": "black", "zorder": 3} | _SIZED[setting.scope]
        if setting.scope in _SIZED
        else by_twin[twin] | ({"ls": ":", "mfc": "white"} if setting.aggregation else {})
        for setting, twin in twins.items()
    }
    baseline = survey.selecting[0].baseline
    legend = {survey.names[setting]: look for setting, look in looks.items()}
    legend |= {survey.names[baseline]: _ALL_FEATURES} if baseline in survey.names else {}
    units = _SIZES | (_COST if sweep.plan.option("costs") else {})
    figure, grid = drawing.panels_with_legend(
        legend, len(measures), len(units), height=1.9, gap=0.2, between=0.25, figure=figure
    )
    for measure, row in zip(measures, grid, strict=True):
        for axes, (unit, title) in zip(row, units.items(), strict=True):
            for setting, look in looks.items():
                sizes, values = (sweep.curve(setting, name) for name in (unit, measure.name))
                axes.plot(sizes, values, **drawing.marked(look, len(sizes)), lw=1)
            least, most = axes.dataLim.intervalx
            _baseline(axes, sweep, baseline, measure.name, least)
            if 0 < least * _LOG_SCALE_FROM <= most:
                axes.set_xscale("log")
                axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
                drawing.plain_log(axes.xaxis)
            axes.set(xlabel=title, ylabel=measure.title)
            axes.label_outer()
    return figure


def _baseline(axes: Axes, sweep: Sweep, setting: Setting, measure: str, place: float) -> None:
    if (level := sweep.average(setting, measure)) is not None:
        axes.axhline(level, **_ALL_FEATURES, label="All features")
        axes.update_datalim([(place, level)])
        axes.autoscale_view()


def _line(
    axes: Axes,
    places: list[float],
    sweep: Sweep,
    setting: Setting,
    measure: str,
    look: dict[str, Any],
) -> None:
    means = sweep.curve(setting, measure)
    axes.plot(places, means, **drawing.marked(look, len(places)))
    spreads: list[Any] = [deviation(sweep.values(setting, k, measure)) for k in sweep.plan.grid]
    # The spread of times would only show Java warming up in the first fold.
    if None in spreads or measure == "seconds":
        return
    low = [centre - spread for centre, spread in zip(means, spreads, strict=True)]
    high = [centre + spread for centre, spread in zip(means, spreads, strict=True)]
    if len(means) == 1:
        axes.vlines(places, low, high, color=look["color"], alpha=0.25, lw=6)
    else:
        axes.fill_between(places, low, high, color=look["color"], alpha=0.14, lw=0)
