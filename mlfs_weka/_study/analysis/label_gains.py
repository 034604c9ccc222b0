"""What each label gains from features of its own."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from mlfs_weka._study.analysis.sweep import Sweep
from mlfs_weka._study.plan.setting import Setting


class LabelGain(NamedTuple):
    label: str
    positives: int
    #: The label's F, averaged over the grid; None if it has no positive test row.
    local_f1: float | None
    global_f1: float | None
    gain: float | None


def gains(
    sweep: Sweep, contest: Setting, labels: Sequence[str], counts: Callable[[Setting, str], Any]
) -> list[LabelGain]:
    """``counts`` gives rows of tp, fp and fn, summed over folds, since one may lack a label."""

    def f1(setting: Setting) -> list[float]:
        by_k = []
        for k in sweep.plan.grid:
            hits, false_alarms, misses = counts(setting, k)[:3]
            by_k.append((2 * hits / (2 * hits + false_alarms + misses).clip(min=1)).tolist())
        return [sweep.average_of(setting, curve) for curve in zip(*by_k, strict=True)]

    k = next(iter(sweep.plan.grid))
    hits, _, misses = counts(contest, k)[:3]
    tested = sum(sweep.values(contest, k, "test_rows")) if sweep.plan.folds > 1 else 0
    repeats = max(1, round(tested / sweep.plan.statistics["rows"]))
    return [
        LabelGain(label, round(count / repeats), one, other, one - other)
        if count
        else LabelGain(label, 0, None, None, None)
        for label, count, one, other in zip(
            labels, (hits + misses).tolist(), f1(contest.local), f1(contest), strict=True
        )
    ]
