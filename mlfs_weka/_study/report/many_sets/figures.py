"""The figures of a study, apart from the critical-difference diagram."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import ceil
from typing import NamedTuple

from matplotlib.figure import Figure

from mlfs_weka._study.analysis.mean_curves import mean_curves, rising_ks
from mlfs_weka._study.analysis.statistics import ALPHA
from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.analysis.sweep import Sweep
from mlfs_weka._study.plan.measure import PAPER_MEASURES, Measure
from mlfs_weka._study.plan.setting import ALL_FEATURES, Setting
from mlfs_weka._study.report import drawing
from mlfs_weka._study.report.k_axis import NARROW, WIDE, KAxis
from mlfs_weka._study.report.table import Row


class Panel(NamedTuple):
    """One measure's curves, as means over some datasets."""

    title: str
    measure: Measure
    #: The settings, by what the legend calls them.
    lines: Mapping[str, Setting]
    sweeps: Sequence[Sweep]

    def curves(self) -> dict[Setting, dict[str, float]]:
        return mean_curves(self.sweeps, list(self.lines.values()), self.measure.name)


def wilcoxon(survey: Survey, tests: Sequence[Row]) -> Figure:
    """The paper's figures 4 to 6, with Holm's p beside each raw one."""
    kinds = list(dict.fromkeys(test["kind"] for test in tests))
    looks = drawing.looks(test["learner"] for test in tests)
    figure, grid = drawing.panels_with_legend(
        looks, len(kinds), 4, height=1.35, gap=0.18, between=0.2
    )
    tested = {test["k"] for test in tests}
    axis = KAxis.of([k for k in rising_ks(survey.sweeps) if k in tested], survey.plans)
    panels = list(product(PAPER_MEASURES, ("p", "p_holm")))
    for kind, row in zip(kinds, grid, strict=True):
        floor = min(ALPHA / 5, *(test["p"] for test in tests if test["kind"] == kind)) / 2
        for axes, (measure, p) in zip(row, panels, strict=True):
            family = [t for t in tests if (t["kind"], t["measure"]) == (kind, measure)]
            for learner, look in looks.items():
                own = sorted(
                    (axis.places[t["k"]], t[p], t["direction"])
                    for t in family
                    if t["learner"] == learner
                )
                if own:
                    places, values, directions = zip(*own, strict=True)
                    axes.plot(places, values, **look, lw=1, markevery=[d >= 0 for d in directions])
                    behind = [point[:2] for point in own if point[2] < 0]
                    axes.plot(*zip(*behind, strict=True), **look | {"ls": "", "mfc": "white"})
            axes.axhline(ALPHA, color=drawing.GREY, ls="--", lw=0.8)
            axes.set(yscale="log", ylim=(floor, 1.5))
            if kind == kinds[0]:
                axes.set_title(PAPER_MEASURES[measure] + (", Holm" if p == "p_holm" else ""))
            drawing.plain_log(axes.yaxis)
            axis.mark(axes, NARROW)
            axes.label_outer()
        count = max(test["datasets"] for test in tests if test["kind"] == kind)
        row[0].set_ylabel(f"p, {kind} sets ({count})")
    return figure


def curves(panels: Sequence[Panel], across: int) -> Figure:
    lines = {label: setting for panel in panels for label, setting in panel.lines.items()}
    looks = drawing.looks(lines, [label for label, s in lines.items() if s.scope == ALL_FEATURES])
    rows = ceil(len(panels) / across)
    figure, grid = drawing.panels_with_legend(
        looks, rows, across, height=2.2 if rows == 1 else 1.45, gap=0.66
    )
    for axes, panel in zip(grid.flat, panels, strict=False):
        found = panel.curves()
        # The line of all features has a value at any k, so it does not decide which are shown.
        selecting = [curve for s, curve in found.items() if s.scope != ALL_FEATURES]
        ks = [
            k for k in rising_ks(panel.sweeps) if any(k in c for c in selecting or found.values())
        ]
        axis = KAxis.of(ks, [sweep.plan for sweep in panel.sweeps])
        for label, setting in panel.lines.items():
            own = [k for k in ks if k in found[setting]]
            look = drawing.marked(looks[label], len(own))
            axes.plot(axis.at(own), [found[setting][k] for k in own], **look, lw=1, ms=3)
        axes.set_title(drawing.cut(panel.title, 84 // across), fontsize=8)
        if axes in grid[:, 0] or len({each.measure for each in panels[:across]}) > 1:
            axes.set_ylabel(panel.measure.title)
        axis.mark(axes, WIDE if across <= 2 else NARROW)
    for spare in grid.flat[len(panels) :]:
        spare.remove()
    return figure


def time(times: Sequence[Row]) -> Figure:
    kinds = sorted({row["kind"] for row in times})
    looks = drawing.looks(row["learner"] for row in times)
    figure, grid = drawing.panels_with_legend(looks, 1, len(kinds), height=2.3)
    seconds = [row[key] for row in times for key in ("local_seconds", "global_seconds") if row[key]]
    limits = (min(seconds, default=1) / 3, max(seconds, default=1) * 4)
    for axes, kind in zip(grid.flat, kinds, strict=True):
        axes.plot(limits, limits, color=drawing.GREY, ls="--", lw=0.8)
        for learner, look in looks.items():
            own = [row for row in times if (row["kind"], row["learner"]) == (kind, learner)]
            points = ([row[key] for row in own] for key in ("global_seconds", "local_seconds"))
            axes.plot(*points, **look | {"ls": ""}, alpha=0.75, mew=0, ms=4.5)
        axes.set(xscale="log", yscale="log", xlim=limits, ylim=limits)
        axes.set(
            title=f"{kind.capitalize()} sets", xlabel="Global, seconds", ylabel="Local, seconds"
        )
        drawing.plain_log(axes.xaxis)
        drawing.plain_log(axes.yaxis)
    return figure
