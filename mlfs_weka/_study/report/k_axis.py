"""The horizontal axis of a curve, which shows the sizes as they were asked for."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator

from mlfs_weka._study.plan.plan import Plan
from mlfs_weka._study.report.table import percent

WIDE, NARROW = 9, 5
#: A grid whose steps grow by this factor is drawn on a log scale.
_UNEVEN = 8
_COUNT, _SHARE, _EITHER = "Features kept (k)", "Share of features", "Features kept"


class KAxis(NamedTuple):
    places: dict[str, float]
    title: str

    @classmethod
    def of(cls, ks: Sequence[str], plans: Sequence[Plan]) -> "KAxis":
        """``ks`` rise. Counts and shares have no common scale on datasets of different widths."""
        if all(k.isdigit() for k in ks):
            return cls({k: int(k) for k in ks}, _COUNT)
        widths = {plan.statistics["features"] for plan in plans}
        if len(widths) == 1 or not any(k.isdigit() for k in ks):
            return cls({k: plans[0].share(k) for k in ks}, _SHARE)
        return cls({k: place for place, k in enumerate(ks)}, _EITHER)

    def at(self, ks: Iterable[str]) -> list[float]:
        return [self.places[k] for k in ks]

    def mark(self, axes: Axes, most_ticks: int = WIDE) -> None:
        places = sorted(self.places.values())
        gaps = [right - left for left, right in pairwise(places)]
        if gaps and places[0] > 0 and max(gaps) >= _UNEVEN * min(gaps):
            axes.set_xscale("log")
            axes.minorticks_off()
            axes.set_xticks(places[:: ceil(len(places) / most_ticks)])
        elif not gaps or min(gaps) * most_ticks >= places[-1] - places[0]:
            axes.set_xticks(places)
        else:
            whole = self.title != _SHARE
            locator = MaxNLocator(most_ticks - 1, steps=[1, 2, 5, 10], integer=whole)
            axes.xaxis.set_major_locator(locator)
        axes.xaxis.set_major_formatter(FuncFormatter(self._tick))
        axes.set_xlabel(self.title)

    def _tick(self, value: float, _: Any) -> str:
        if self.title == _EITHER:
            return next((k for k, place in self.places.items() if place == value), "")
        return percent(value) if self.title == _SHARE else f"{value:,.0f}"
