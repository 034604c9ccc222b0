"""Sums each label's counts over the folds, from which the core takes the macro averages."""

from collections.abc import Callable

import numpy as np

from mlfs_weka import _bridge
from mlfs_weka._study.analysis.sweep import COUNTS, POOLED, Result, Sweep
from mlfs_weka._study.plan.plan import Task


def counts_in(result: Result) -> np.ndarray:
    return np.array([result[COUNTS][name] for name in ("tp", "fp", "fn", "tn")], dtype=np.int32)


def pooled(
    sweep: Sweep, task: Task, result: Result, summed: Callable[[list[Task]], np.ndarray]
) -> Result:
    """The result, with the measures of all folds if it is the last to end for its setting and k.

    ``summed`` gives the counts of the other folds together. The measures are stored with the
    result, so that the report of an unfinished study needs no Java.
    """
    others = [task._replace(fold=fold) for fold in range(sweep.plan.folds) if fold != task.fold]
    is_last = all(other in sweep.results for other in others)
    if not (sweep.plan.pools_counts and COUNTS in result and is_last):
        return result
    total = summed(others) + counts_in(result)
    return result | {POOLED: _bridge.pooled(total.tolist(), sweep.plan.option("empty-labels"))}
