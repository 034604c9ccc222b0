"""Brings the sets of a setting's folds together, so that the core can say how alike they are."""

from collections.abc import Callable
from statistics import fmean

from mlfs_weka import _bridge
from mlfs_weka._study.analysis.sweep import Sweep
from mlfs_weka._study.plan.plan import Task


def measure(sweep: Sweep, sets_of: Callable[[Task], str | None]) -> None:
    """Give each finished setting its stabilities. ``sets_of`` gives None for a task without."""
    for setting in sweep.settings():
        for k in sweep.plan.ks(setting):
            folds = [sets_of(Task(fold, setting, k)) for fold in range(sweep.plan.folds)]
            if all(folds):
                features = int(fmean(sweep.values(setting, k, "features")))
                sweep.stabilities[setting, k] = _bridge.stability(filter(None, folds), features)
