"""One task on one fold: a fit, with a method's listed parameters chosen on inner folds."""

import threading
from typing import Any

from mlfs_weka import _bridge
from mlfs_weka._study.analysis.sweep import COUNTS, TRIALS, VALIDATION, Result, mean
from mlfs_weka._study.plan.measure import chosen
from mlfs_weka._study.plan.plan import INNER_FOLDS, Options, Plan, Task
from mlfs_weka._study.plan.setting import ALL_FEATURES, COLUMNS, MAX_COST, OVERLAP

#: In a result: the features that the model's labels kept, packed by the bridge.
SETS = "selected"
#: In a result, until it is stored: the labels that have one class only.
CONSTANT_NAMES = "constant_names"

_SIZES = ("features", "distinct_features", "mean_features", "total_features")
_FOR_INNER_FOLDS = ("seed", "groups", "stratified")


class OpenFold:
    """A fold's tasks share its rankings, and those of its inner folds. Threads may share it."""

    def __init__(self, plan: Plan, fold: _bridge.Fold) -> None:
        self.plan, self._fold = plan, fold
        self._inner: list[_bridge.Fold] = []
        self._lock = threading.Lock()

    def result(self, task: Task, threads: int | None) -> Result:
        recipe = self.plan.settings[task.setting]
        fixed = recipe.options | {task.setting.size_option: task.k, "threads": threads}
        variants = [fixed | variant.options for variant in recipe.variants] or [fixed]
        if task.setting.scope == OVERLAP:
            overlaps = [self._fold.overlap(options) for options in variants]
            return {name: mean(own[name] for own in overlaps) for name in overlaps[0]}
        result = self._tuned(variants) if recipe.variants else _measured(self._fold, fixed)
        if task.setting.scope == ALL_FEATURES:
            del result[SETS]
        if task.setting.scope in (COLUMNS, MAX_COST):
            result["k"] = int(task.k) if task.k.isdigit() else float(task.k)
        return result

    def _tuned(self, variants: list[Options]) -> Result:
        """The test rows measure every variant, for the figure of sensitivity, and choose none."""
        (aim,) = chosen([self.plan.choose_by], self.plan.measures)
        trials = [[_measured(fold, own) for fold in self._inner_folds()] for own in variants]
        inner = [mean(result[aim.name] for result in own) for own in trials]
        merits = {at: round(aim.merit(v), 12) for at, v in enumerate(inner) if v is not None}
        best = max(merits, key=merits.__getitem__, default=0)
        tested = [_measured(self._fold, own) for own in variants]
        search = sum(result["seconds"] for own in trials for result in own)
        return tested[best] | {
            "seconds": tested[best]["seconds"] + search,
            TRIALS: {"chosen": best, "inner": inner, "test": [own[aim.name] for own in tested]},
        }

    def _inner_folds(self) -> list[_bridge.Fold]:
        with self._lock:
            if not self._inner:
                options = {name: self.plan.options.get(name) for name in _FOR_INNER_FOLDS}
                inner = _bridge.Experiment(self._fold.train(), options | {"folds": INNER_FOLDS})
                self._inner = [inner.fold(at, list(self.plan.grid)) for at in range(INNER_FOLDS)]
            return self._inner


def _measured(fold: _bridge.Fold, options: Options) -> Result:
    found: dict[str, Any] = fold.evaluate(options)
    seconds = found["seconds"]
    return {
        "k": found["k"],
        **found["measures"],
        **{VALIDATION + name: value for name, value in found["validation"].items()},
        **{name: found[name] for name in (*_SIZES, "train_rows", "test_rows")},
        **({"cost": found["cost"]} if options.get("costs") else {}),
        "seconds": seconds["selection"] + seconds["training"],
        **{f"{stage}_seconds": value for stage, value in seconds.items()},
        "constant_labels": len(found["constant_labels"]),
        CONSTANT_NAMES: found["constant_labels"],
        COUNTS: found["counts"],
        SETS: found[SETS],
    }
