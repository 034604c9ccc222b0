"""Curves over several datasets, whose grids may keep different shares at the same k."""

from collections.abc import Sequence
from statistics import median

from mlfs_weka._study.analysis.sweep import Sweep, mean
from mlfs_weka._study.plan.setting import Setting


def rising_ks(sweeps: Sequence[Sweep]) -> list[str]:
    """Every k of any dataset's grid or budgets, in the order of what it keeps."""
    plans = [sweep.plan for sweep in sweeps]
    ks = dict.fromkeys(k for plan in plans for k in plan.all_sizes)

    def kept(k: str) -> tuple[float, float]:
        # Counts beyond the features of most datasets have the same median share.
        return median(plan.share(k) for plan in plans), int(k) if k.isdigit() else float("inf")

    return sorted(ks, key=kept)


def point(sweep: Sweep, setting: Setting, k: str, measure: str) -> float | None:
    """The mean over folds at ``k``, or at the k that stands for it on this dataset."""
    own = sweep.plan.standing_for(setting, k)
    return None if own is None else mean(sweep.values(setting, own, measure))


def mean_curves(
    sweeps: Sequence[Sweep], settings: Sequence[Setting], measure: str
) -> dict[Setting, dict[str, float]]:
    """Each setting's mean at each k that all the datasets have, so that points are comparable."""
    measured = [s for s in sweeps if any(s.average(one, measure) is not None for one in settings)]
    curves: dict[Setting, dict[str, float]] = {setting: {} for setting in settings}
    for k in rising_ks(measured):
        for setting, curve in curves.items():
            values = [point(sweep, setting, k, measure) for sweep in measured]
            if None not in values and (level := mean(values)) is not None:
                curve[k] = level
    return curves
