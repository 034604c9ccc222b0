"""What all figures share: one style, and the forms that a figure is saved in."""

import io
import warnings
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import cycle
from math import ceil
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, NullLocator

from mlfs_weka._study.report.prose import short

# Okabe and Ito's colours, which colour-blind readers can tell apart. Markers and dashes repeat
# the distinction for print in grey.
BLUE, ORANGE, GREEN, PINK = "#0072b2", "#d55e00", "#009e73", "#cc79a7"
COLOURS = [BLUE, ORANGE, GREEN, PINK, "#e69f00", "#56b4e9", "#000000", "#8c6d31"]
MARKERS = "osD^vP*X"
GREY = "#555555"

#: A journal's text width, in inches.
WIDTH = 7.0

_STYLE: Any = {
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.size": 8,
    "text.parse_math": False,  # a name such as $x$ is text
    "text.usetex": False,
    "axes.titlesize": 8.5,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # a fixed place spares measuring every tick at each draw
    "axes.formatter.useoffset": False,
    "axes.formatter.use_mathtext": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "grid.linewidth": 0.5,
    "xtick.labelsize": 7.5,
    "ytick.labelsize": 7.5,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
    "lines.linewidth": 1.3,
    "lines.markersize": 3.5,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "mlfs",
    "pdf.fonttype": 42,  # publishers refuse the default, Type 3
}
_NO_SVG_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
_LEGEND_CHARACTERS = 115
_MOST_MARKERS = 8


@dataclass(frozen=True)
class Picture:
    """A figure as files. It is drawn once for each, and the page holds the same SVG."""

    name: str
    caption: str
    svg: str
    pdf: bytes

    @classmethod
    def of(cls, name: str, caption: str, draw: Callable[[], Figure]) -> "Picture":
        svg, pdf = io.StringIO(), io.BytesIO()
        with style(), warnings.catch_warnings():
            # A page's text is set by the browser, which has fonts for every script.
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure = draw()
            figure.savefig(svg, format="svg", metadata=_NO_SVG_METADATA)
            figure.savefig(pdf, format="pdf", metadata={"CreationDate": None})
        return cls(name, caption, svg.getvalue(), pdf.getvalue())

    @property
    def element(self) -> str:
        return self.svg[self.svg.index("<svg") :]


def style() -> Any:
    return matplotlib.rc_context(_STYLE)


class _ShownOnce(Figure):
    """A notebook shows a cell's value, and then every figure that pyplot still holds."""

    def _ipython_display_(self) -> None:
        from IPython.display import Image, display
        from matplotlib import pyplot

        if "inline" not in pyplot.get_backend():
            return
        picture = io.BytesIO()
        with style():
            self.savefig(picture, format="png", dpi=2 * self.dpi)
        display(Image(picture.getvalue(), retina=True))
        pyplot.close(self)


def in_pyplot(draw: Callable[[Figure], Figure]) -> Figure:
    """A figure for the user to show or change."""
    from matplotlib import pyplot

    # Outside of our style, whose end would undo what the first figure sets up for the backend.
    figure = pyplot.figure(FigureClass=_ShownOnce)
    with style():
        return draw(figure)


def panels(
    rows: int,
    columns: int,
    height: float,
    legend_rows: int = 1,
    gap: float = 0.72,
    between: float = 0.7,
    figure: Figure | None = None,
) -> tuple[Figure, Any]:
    """A grid of axes under room for a legend. Sizes are in inches.

    The margins are fixed because a layout engine would draw the figure once more for each file.
    """
    above, below, left, right = 0.36 + 0.17 * legend_rows, 0.45, 0.72, 0.15
    total = above + rows * height + (rows - 1) * between + below
    width = (WIDTH - left - right - (columns - 1) * gap) / columns
    figure = figure or Figure()
    figure.set_size_inches(WIDTH, total)
    margins = {"left": left / WIDTH, "right": 1 - right / WIDTH, "wspace": gap / width}
    margins |= {"top": 1 - above / total, "bottom": below / total, "hspace": between / height}
    return figure, figure.subplots(rows, columns, squeeze=False, gridspec_kw=margins)


def panels_with_legend(
    looks: Mapping[str, Any], rows: int, columns: int, **sizes: Any
) -> tuple[Figure, Any]:
    lines = [Line2D([], [], **{"lw": 1} | look) for look in looks.values()]
    labels = [cut(label, 90) for label in looks]
    across = max(1, _LEGEND_CHARACTERS // (max(map(len, labels)) + 8))
    legend_rows = ceil(len(labels) / across)
    figure, grid = panels(rows, columns, legend_rows=legend_rows, **sizes)
    figure.legend(lines, labels, loc="upper center", ncols=ceil(len(labels) / legend_rows))
    return figure, grid


def looks(labels: Iterable[str], references: Collection[str] = ()) -> dict[str, dict[str, Any]]:
    """A style of its own for each line. Those that others are held against are grey."""
    styles = (
        {"color": colour, "marker": marker, "ls": dashes}
        for dashes in cycle(["-", ":", "-."])
        for colour, marker in zip(COLOURS, MARKERS, strict=True)
    )
    grey = ({"color": GREY, "ls": dashes} for dashes in cycle(["--", ":", "-."]))
    return {label: next(grey if label in references else styles) for label in dict.fromkeys(labels)}


def marked(look: dict[str, Any], points: int) -> dict[str, Any]:
    """A marker at each of fifty points would hide the line."""
    return look | {"markevery": max(1, points // _MOST_MARKERS)}


def cut(name: str, most: int) -> str:
    name = short(name)
    return name if len(name) <= most else name[: most - 1] + "\N{HORIZONTAL ELLIPSIS}"


def plain_log(axis: Any) -> None:
    """Matplotlib's own labels for a log axis are mathtext, which is switched off."""
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_locator(NullLocator())
