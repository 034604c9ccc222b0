"""Demšar's (2006) critical-difference diagram."""

from collections.abc import Mapping
from typing import Any

from matplotlib.figure import Figure

from mlfs_weka._study.analysis.method_ranks import MethodRanks
from mlfs_weka._study.analysis.statistics import cliques
from mlfs_weka._study.plan.setting import Setting
from mlfs_weka._study.report import drawing
from mlfs_weka._study.report.prose import short

# The axes fill the figure and count in inches, downwards from its top.
_AXIS_DEPTH, _BAR_STEP, _NAME_STEP, _CHARACTER = 0.62, 0.075, 0.17, 0.056
_NARROWEST, _RANK_STEP = 5.5, 0.35
_LONGEST_NAME = 36
_INK: dict[str, Any] = {"color": "black", "lw": 0.7}


def draw(ranked: MethodRanks, shown: Mapping[Setting, str]) -> Figure:
    names = [short(shown[setting]) for setting in ranked.settings]
    placed = sorted(zip(ranked.test.ranks, names, strict=True))
    count, distance = len(placed), ranked.test.critical_difference
    spans = cliques(ranked.test.ranks, distance)
    longest = max(map(len, names))
    size = 7.5 * min(1, _LONGEST_NAME / longest)
    margin = 0.7 + _CHARACTER * min(longest, _LONGEST_NAME)
    # No wider than it must be, so that its text stays legible at the width of a column.
    width = min(drawing.WIDTH, max(_NARROWEST, 2 * margin + _RANK_STEP * count))
    on_left = (count + 1) // 2
    first_name = _AXIS_DEPTH + _BAR_STEP * len(spans) + 0.22
    height = first_name + _NAME_STEP * on_left

    def x(rank: float) -> float:
        return margin + (width - 2 * margin) * (rank - 1) / (count - 1)

    figure = Figure(figsize=(width, height))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    axes.plot([x(1), x(count)], [_AXIS_DEPTH] * 2, **_INK)
    axes.vlines([x(rank + 1) for rank in range(count)], _AXIS_DEPTH - 0.04, _AXIS_DEPTH, **_INK)
    for tick in range(1, count + 1, 1 + count // 14):
        axes.text(x(tick), _AXIS_DEPTH - 0.08, str(tick), ha="center", size=7.5)
    axes.plot([x(1), x(min(count, 1 + distance))], [0.28] * 2, marker="|", **_INK)
    beyond = ", more than the whole axis" if 1 + distance > count else ""
    axes.text(x(1), 0.19, f"Critical difference {distance:.2f}{beyond}", size=7.5)
    for place, (rank, name) in enumerate(placed):
        left = place < on_left
        depth = first_name + _NAME_STEP * (place if left else count - 1 - place)
        end, side = (x(1) - 0.06, -1) if left else (x(count) + 0.06, 1)
        axes.plot([x(rank), x(rank), end], [_AXIS_DEPTH, depth, depth], color=drawing.GREY, lw=0.6)
        text = f"{name} ({rank:.2f})"
        axes.text(
            end + side * 0.04, depth, text, ha="right" if left else "left", va="center", size=size
        )
    for number, (low, high) in enumerate(spans, 1):
        depth = _AXIS_DEPTH + 0.03 + _BAR_STEP * number
        axes.plot([x(low) - 0.02, x(high) + 0.02], [depth] * 2, color=drawing.BLUE, lw=2.2)
    return figure
