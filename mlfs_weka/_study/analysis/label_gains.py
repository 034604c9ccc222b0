"""What each label gains from features of its own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from mlfs_weka._study.analysis.sweep import Sweep
from mlfs_weka._study.plan.plan import Task
from mlfs_weka._study.plan.setting import Setting

_CELLS = ("tp", "fp", "fn")


class LabelGain(NamedTuple):
    label: str
    positives: int
    #: The label's F, averaged over the grid; None if it has no positive test row.
    local_f1: float | None
    global_f1: float | None
    gain: float | None


class LabelTally:
    """Each label's counts, summed over folds as they end, since a fold may hold none of a label."""

    def __init__(self) -> None:
        self._sums: dict[tuple[Setting, str], Any] = {}

    def add(self, task: Task, counts: dict[str, list[float]]) -> None:
        import numpy as np

        cells = np.array([counts[cell] for cell in _CELLS], dtype=float)
        self._sums[task.setting, task.k] = self._sums.get((task.setting, task.k), 0) + cells

    def gains(self, sweep: Sweep, contest: Setting, labels: Sequence[str]) -> list[LabelGain]:
        k = next(iter(sweep.plan.grid))
        hits, _, misses = self._sums[contest, k]
        tested = sum(sweep.values(contest, k, "test_rows")) if sweep.plan.folds > 1 else 0
        repeats = max(1, round(tested / sweep.plan.statistics["rows"]))
        local, shared = (self._f1(sweep, setting) for setting in (contest.local, contest))
        return [
            LabelGain(label, round(count / repeats), one, other, one - other)
            if count
            else LabelGain(label, 0, None, None, None)
            for label, count, one, other in zip(
                labels, (hits + misses).tolist(), local, shared, strict=True
            )
        ]

    def _f1(self, sweep: Sweep, setting: Setting) -> list[float]:
        by_k = []
        for k in sweep.plan.grid:
            hits, false_alarms, misses = self._sums[setting, k]
            by_k.append((2 * hits / (2 * hits + false_alarms + misses).clip(min=1)).tolist())
        return [sweep.average_of(setting, curve) for curve in zip(*by_k, strict=True)]
