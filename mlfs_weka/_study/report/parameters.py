"""The figure and the table of the parameters that inner folds chose."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil, nan

from matplotlib.figure import Figure

from mlfs_weka._study.analysis import sensitivity
from mlfs_weka._study.analysis.survey import Survey
from mlfs_weka._study.analysis.sweep import quotient
from mlfs_weka._study.plan.measure import Measure, chosen
from mlfs_weka._study.plan.setting import Setting
from mlfs_weka._study.report import drawing, prose
from mlfs_weka._study.report.drawing import Picture
from mlfs_weka._study.report.parts import Part
from mlfs_weka._study.report.table import ReportTable, TableColumn

_ACROSS, _DOWN = 2, 3


def parts(survey: Survey) -> Iterator[Part]:
    tuned = [
        (sweep, setting)
        for setting in survey.models
        for sweep in survey.having([setting])
        if sweep.plan.settings[setting].variants
    ]
    if not tuned:
        return
    (aim,) = chosen([tuned[0][0].plan.choose_by], survey.plans[0].measures)
    what = f"{aim.title} ({prose.direction(aim)}), as {prose.average(survey.plans)}"
    rule = prose.empty_labels(survey.plans, [aim])
    rule += " They are taken fold by fold here." if rule else ""
    panels = list(dict.fromkeys((s, p) for w, s in tuned for p in w.plan.settings[s].listed()))
    caption = (
        f"Sensitivity to each parameter: {what}, on the test rows with the parameter fixed, as a "
        "mean over the values of any other. It is given in percent of the result with the values "
        f"that the inner folds chose, which is the one that every other table has.{rule}"
    )
    for number, first in enumerate(range(0, len(panels), _ACROSS * _DOWN), 1):
        draw = partial(_draw, survey, panels[first : first + _ACROSS * _DOWN], aim)
        yield Picture.of(f"sensitivity-{number}" if first else "sensitivity", caption, draw)
    rows = [
        {"dataset": sweep.plan.name, "method": prose.short(survey.names[setting])}
        | row
        | {"parameters": ", ".join(f"{name}={value}" for name, value in row["values"].items())}
        for sweep, setting in tuned
        for row in sensitivity.variants(sweep, setting)
    ]
    columns = [TableColumn(key, key.capitalize()) for key in ("dataset", "method", "parameters")]
    columns += [TableColumn("chosen", "Chosen", ".0%")]
    columns += [TableColumn("inner", "Inner folds", ".4f"), TableColumn("test", "Test rows", ".4f")]
    caption = f"How often each value was chosen, over all folds and k, and its result. {what}."
    yield ReportTable("parameters", caption + rule, columns, rows)


def _draw(survey: Survey, panels: Sequence[tuple[Setting, str]], aim: Measure) -> Figure:
    looks = drawing.looks(plan.name for plan in survey.plans)
    across = min(_ACROSS, len(panels))
    figure, grid = drawing.panels_with_legend(looks, ceil(len(panels) / across), across, height=1.8)
    for axes, (setting, parameter) in zip(grid.flat, panels, strict=False):
        sweeps = [
            s for s in survey.having([setting]) if parameter in s.plan.settings[setting].listed()
        ]
        curves = [sensitivity.by_value(sensitivity.variants(s, setting), parameter) for s in sweeps]
        values = list(dict.fromkeys(value for curve in curves for value in curve))
        for sweep, curve in zip(sweeps, curves, strict=True):
            tuned = sensitivity.tuned(sweep, setting)
            shares = [quotient(result, tuned) for result in curve.values()]
            percents = [nan if share is None else 100 * share for share in shares]
            axes.plot(list(map(values.index, curve)), percents, **looks[sweep.plan.name], lw=1)
        axes.axhline(100, color=drawing.GREY, ls="--", lw=0.8)
        axes.set_xticks(range(len(values)), [drawing.cut(value, 12) for value in values])
        title = drawing.cut(survey.names[setting], 84 // across)
        axes.set(title=title, xlabel=parameter, ylabel=f"{aim.title}, % of tuned")
    for spare in grid.flat[len(panels) :]:
        spare.remove()
    return figure
