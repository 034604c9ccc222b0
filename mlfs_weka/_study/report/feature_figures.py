"""The pictures of a selection. Java lays them out, as it does for its own page."""

from math import ceil
from typing import Any

import numpy as np
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba
from matplotlib.figure import Figure

from mlfs_weka._errors import InputError
from mlfs_weka._study.report.drawing import BLUE, GREY, ORANGE
from mlfs_weka._study.report.prose import short

_HUES = {"for": BLUE, "against": ORANGE, None: GREY}
_FAINTEST = 0.12
_CELL_INCHES = 0.17
_LETTER_INCHES = 0.065
_PANELS_IN_A_ROW = 4


def heat_map(layout: dict[str, Any], figure: Figure) -> Figure:
    labels, features = ([short(name) for name in layout[key]] for key in ("labels", "features"))
    fullest = layout["fullest"]
    colours = np.zeros((len(labels), max(1, len(features)), 4))
    figure.set_layout_engine("compressed")
    figure.set_size_inches(
        max(5, _CELL_INCHES * len(features) + _letters(labels) + 1.2),
        _CELL_INCHES * len(labels) + _letters(features) + 1.5,
    )
    axes = figure.subplots()
    for cell in layout["cells"]:
        alpha = _FAINTEST + (1 - _FAINTEST) * min(1, cell["size"] / fullest)
        colours[cell["row"], cell["column"]] = to_rgba(_HUES[cell["direction"]], alpha)
        if cell["doubtful"]:
            axes.plot(cell["column"], cell["row"], ".", color="black", markersize=3)
    axes.imshow(colours, interpolation="nearest")
    axes.set_xticks(range(len(features)), features, rotation=90)
    axes.set_yticks(range(len(labels)), labels)
    axes.set_xticks(np.arange(colours.shape[1] + 1) - 0.5, minor=True)
    axes.set_yticks(np.arange(len(labels) + 1) - 0.5, minor=True)
    axes.tick_params(which="both", length=0)
    axes.spines[:].set_visible(False)
    axes.grid(False)
    axes.grid(which="minor")
    scale = LinearSegmentedColormap.from_list("", [ORANGE, "white", BLUE])
    figure.colorbar(
        ScalarMappable(Normalize(-fullest, fullest), scale),
        ax=axes,
        label=layout["measure"],
        extend="both",
        aspect=max(6, len(labels)),
        pad=0.02,
    )
    notes = [layout["caption"]] if features else ["No label has a signal."]
    if any(cell["direction"] is None for cell in layout["cells"]):
        notes.append("Grey has no one direction.")
    figure.supxlabel(" ".join(notes).strip(), fontsize="small", color=GREY, wrap=True)
    return figure


def shapes(layout: dict[str, Any], figure: Figure) -> Figure:
    panels = layout["shapes"]
    if not panels:
        raise InputError("No listed feature is bent or a category, so there is no shape to draw.")
    width = min(len(panels), _PANELS_IN_A_ROW)
    height = ceil(len(panels) / width)
    figure.set_layout_engine("constrained")
    figure.set_size_inches(2.3 * width + 0.4, 1.9 * height)
    for place, panel in enumerate(panels, 1):
        axes = figure.add_subplot(height, width, place)
        shape = panel["shape"]
        if shape["knots"] is None:
            places = range(len(shape["adds"]))
            hues = [BLUE if adds > 0 else ORANGE for adds in shape["adds"]]
            axes.bar(places, shape["adds"], color=hues)
            axes.set_xticks(places, [short(value) for value in shape["values"]], rotation=90)
        else:
            axes.plot(shape["knots"], shape["adds"], color=BLUE)
        axes.axhline(0, color=GREY, linewidth=0.6)
        axes.set(title=short(panel["label"]), xlabel=short(panel["feature"]))
    figure.supylabel("Adds to the log odds", fontsize="medium")
    return figure


def _letters(names: list[str]) -> float:
    return _LETTER_INCHES * max(map(len, names), default=0)
