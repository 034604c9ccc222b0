"""One dataset's results, and the curves, areas and ratios that follow from them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, repeat
from math import fsum
from statistics import fmean, stdev
from typing import Any

from mlfs_weka._study.plan.measure import STABILITY, Measure
from mlfs_weka._study.plan.plan import MEAN, Plan, Task
from mlfs_weka._study.plan.setting import GLOBAL, MAX_COST, OVERLAP, Setting

#: One task's measures, sizes and times by name. A measure that is undefined on a fold is None.
Result = dict[str, Any]

#: In a result, this stands before the name of a measure on the rows of a validation file.
VALIDATION = "validation_"
#: In a result: each label's true and false positives and negatives.
COUNTS = "counts"
#: In the result of one of the folds: the measures that come from the counts of all of them.
POOLED = "pooled"
#: In a result: the variant that inner folds chose, and each one's inner and test result.
TRIALS = "trials"


def mean(values: Iterable[float | None]) -> float | None:
    """The mean of the values that are defined."""
    defined = [value for value in values if value is not None]
    return fmean(defined) if defined else None


def deviation(values: Iterable[float | None]) -> float | None:
    defined = [value for value in values if value is not None]
    return stdev(defined) if len(defined) > 1 else None


def quotient(above: float | None, below: float | None) -> float | None:
    return above / below if above is not None and below else None


def area(shares: Sequence[float], values: Sequence[Any]) -> float | None:
    """The trapezoid sum divided by the grid's width; without a width, the mean."""
    if None in values:
        return None
    if shares[0] == shares[-1]:
        return fmean(values)
    steps = pairwise(zip(shares, values, strict=True))
    total = fsum((x1 - x0) * (y0 + y1) / 2 for (x0, y0), (x1, y1) in steps)
    return total / (shares[-1] - shares[0])


@dataclass
class Sweep:
    plan: Plan
    results: dict[Task, Result] = field(default_factory=dict)
    failures: dict[Task, str] = field(default_factory=dict)
    #: How alike the folds' sets are, for each setting and k.
    stabilities: dict[tuple[Setting, str], float | None] = field(default_factory=dict)
    #: For each fold of a setting, each label's features at the largest size.
    chosen: dict[Setting, list[dict[str, list[str]]]] = field(default_factory=dict)
    # A study's only dataset also has each label's ``LabelGain``, and the top features of the most
    # frequent labels, as ``Experiment.selection`` gives them.
    gains: list[Any] = field(default_factory=list)
    selection: Any = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle of an earlier format lacks some fields."""
        vars(self).update(vars(Sweep(**state)))

    def add(self, task: Task, outcome: Result | str) -> None:
        """Take a task's result, or the message that it failed with."""
        if isinstance(outcome, str):
            self.failures[task] = outcome
        else:
            self.results[task] = outcome
            self.failures.pop(task, None)

    def missing(self) -> list[Task]:
        """The tasks without a result, failed ones included."""
        return [task for task in self.plan.all_tasks() if task not in self.results]

    @property
    def shares(self) -> list[float]:
        return list(self.plan.grid.values())

    def finished(self, setting: Setting) -> bool:
        """Whether every fold and k is there. A part of a curve compares with nothing."""
        return setting in self.plan.settings and all(
            Task(fold, setting, k) in self.results
            for k in self.plan.ks(setting)
            for fold in range(self.plan.folds)
        )

    def settings(self) -> list[Setting]:
        return [setting for setting in self.plan.settings if self.finished(setting)]

    def contests(self) -> list[Setting]:
        """The global settings whose local counterpart has finished too."""
        done = self.settings()
        return [setting for setting in done if setting.scope == GLOBAL and setting.local in done]

    def tasks(self, setting: Setting, k: str) -> list[Task]:
        return [Task(fold, setting, k) for fold in range(self.plan.folds)]

    def folds(self, setting: Setting, k: str) -> list[Result]:
        return [self.results[task] for task in self.tasks(setting, k)]

    def values(self, setting: Setting, k: str, measure: str) -> list[Any]:
        """Each fold's value. The stability is one value for all of them.

        Those of a pooled measure are centred on it, so that bands and intervals are about it too.
        """
        if measure == STABILITY.name:
            return [self.stabilities.get((setting, k))]
        results = self.folds(setting, k)
        own = [result.get(measure) for result in results]
        pooled = next((result[POOLED].get(measure) for result in results if POOLED in result), None)
        centre = mean(own)
        if pooled is None or centre is None:
            return own
        return [None if value is None else value - centre + pooled for value in own]

    def curve(self, setting: Setting, measure: str) -> list[Any]:
        """The mean over folds at each k."""
        return [mean(self.values(setting, k, measure)) for k in self.plan.ks(setting)]

    def average(self, setting: Setting, measure: str) -> Any:
        """The curve in one number; None unless the setting has finished."""
        if not self.finished(setting):
            return None
        curve = self.curve(setting, measure)
        if measure == STABILITY.name and None in curve:
            # It is undefined where all features are kept, which says nothing against the other k.
            return mean(curve)
        return self.average_of(setting, curve)

    def average_of(self, setting: Setting, curve: Sequence[Any]) -> Any:
        if self.plan.average == MEAN or setting.scope == MAX_COST:
            return None if None in curve else fmean(curve)
        return area([self.plan.share(k) for k in self.plan.ks(setting)], curve)

    def fold_averages(self, setting: Setting, measure: str) -> list[Any]:
        by_k = [self.values(setting, k, measure) for k in self.plan.ks(setting)]
        return [self.average_of(setting, curve) for curve in zip(*by_k, strict=True)]

    def chosen_k(self, setting: Setting, measure: Measure) -> str | None:
        """The k that does best on the validation file, and the smallest of equals."""
        if not self.finished(setting):
            return None
        curve = zip(
            self.plan.ks(setting), self.curve(setting, VALIDATION + measure.name), strict=True
        )
        merits = {k: measure.merit(value) for k, value in curve if value is not None}
        return max(merits, key=merits.__getitem__, default=None)

    def ratio(self, contest: Setting, measure: str) -> float | None:
        """The paper's ratio: the local area over the global one."""
        return quotient(self.average(contest.local, measure), self.average(contest, measure))

    def points(self, setting: Setting) -> list[dict[str, Any]]:
        """A row for each k with every number's mean over folds."""
        rows: list[dict[str, Any]] = []
        for k in self.plan.ks(setting):
            names = _numbers(self.folds(setting, k)[0])
            row = {name: mean(self.values(setting, k, name)) for name in names}
            counts = ("features",) if setting.scope == MAX_COST else ("k", "features")
            row |= {name: round(row[name] or 0) for name in counts if name in row}
            if (setting, k) in self.stabilities:
                row[STABILITY.name] = self.stabilities[setting, k]
            rows.append({"share": self.plan.share(k), **row})
        return rows

    def fold_points(self, setting: Setting) -> list[dict[str, Any]]:
        """A row for each k and fold, folds counted from 1."""
        return [
            {"share": self.plan.share(k), "fold": fold, **_numbers(result)}
            for k in self.plan.ks(setting)
            for fold, result in enumerate(self.folds(setting, k), 1)
        ]

    def rows(self, setting: Setting, by_fold: bool = False) -> list[dict[str, Any]]:
        """The points with what they are of, and D1 and D2 where the method has both scopes.

        A local set has those of the first aggregation.
        """
        points = self.fold_points if by_fold else self.points
        overlaps = (s for s in self.plan.settings if s.scope == OVERLAP)
        own = (s for s in overlaps if setting.overlap in (s, s._replace(aggregation="")))
        overlap = next(filter(self.finished, own), None)
        agreements = points(overlap) if overlap else repeat({})
        return [
            {"scope": setting.scope, "k": point["k"], **point, **agreement, **setting._asdict()}
            for point, agreement in zip(points(setting), agreements, strict=False)
        ]


def _numbers(result: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in result.items() if not isinstance(value, dict | list)}
