"""Local against global selection on one dataset, where the folds are what can be tested."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mlfs_weka._study.analysis.statistics import Interval, corrected_t
from mlfs_weka._study.analysis.sweep import VALIDATION, Sweep
from mlfs_weka._study.plan.measure import MICRO_F
from mlfs_weka._study.plan.plan import Plan
from mlfs_weka._study.plan.setting import GLOBAL, LOCAL, Setting

#: A k is good enough if its micro F is at least this part of the best.
GOOD_ENOUGH = 0.99


@dataclass
class Findings:
    sweep: Sweep
    #: The global setting that the verdict holds against its local counterpart.
    contest: Setting
    #: What tells the contest from the study's other methods; empty if nothing must.
    subject: str

    @property
    def plan(self) -> Plan:
        return self.sweep.plan

    @property
    def scopes(self) -> dict[str, Setting]:
        return {LOCAL: self.contest.local, GLOBAL: self.contest}

    @cached_property
    def aggregations(self) -> list[Setting]:
        """The contest under each aggregation that was measured, the strongest first."""
        return self.best_first([s for s in self.sweep.contests() if s.local == self.contest.local])

    @property
    def screened_out(self) -> list[str]:
        """The aggregations that lost a first trial, and so were not measured in full."""
        measured = {setting.aggregation for setting in self.plan.settings}
        return [rival for rival in self.plan.rivals if rival not in measured]

    def best_first(self, settings: Sequence[Setting]) -> list[Setting]:
        return sorted(settings, key=lambda s: -round(self.sweep.average(s, MICRO_F.name) or 0, 12))

    def curve(self, scope: str | None = None) -> list[dict[str, Any]]:
        """The contest's rows in one scope, or in both."""
        return [row for row in self._rows if scope in (None, row["scope"])]

    @cached_property
    def _rows(self) -> list[dict[str, Any]]:
        return [row for setting in self.scopes.values() for row in self.sweep.rows(setting)]

    @cached_property
    def baseline(self) -> dict[str, Any] | None:
        """The means with all features, unless they were skipped."""
        setting = self.contest.baseline
        return self.sweep.points(setting)[0] if self.sweep.finished(setting) else None

    def average(self, scope: str, measure: str) -> Any:
        return self.sweep.average(self.scopes[scope], measure)

    def interval(self, measure: str, rival: Setting | None = None) -> Interval | None:
        """The local average minus the global one, or a rival's. One split gives no interval."""
        pair = self.contest.local, rival or self.contest
        local, shared = (self.sweep.fold_averages(setting, measure) for setting in pair)
        if len(local) < 2 or None in local + shared:
            return None
        k = next(iter(self.plan.grid))
        test, train = (sum(self.sweep.values(pair[0], k, n)) for n in ("test_rows", "train_rows"))
        return corrected_t([a - b for a, b in zip(local, shared, strict=True)], test / train)

    @property
    def winner(self) -> str | None:
        """The scope that the interval for micro F favours, if it leaves out zero."""
        interval = self.interval("micro_f1")
        if interval is None or interval.low <= 0 <= interval.high:
            return None
        return LOCAL if interval.mean > 0 else GLOBAL

    @property
    def deciding(self) -> str:
        """The micro F that k is picked by: a validation file's, or else that of the test rows."""
        return (VALIDATION if self.plan.option("validation") else "") + MICRO_F.name

    def best(self, scope: str | None = None) -> dict[str, Any]:
        return max(self.curve(scope), key=lambda point: point[self.deciding] or 0)

    def smallest_good(self, scope: str | None = None) -> dict[str, Any]:
        """The point with the least k, then the fewest columns, that is near the best."""
        bar = GOOD_ENOUGH * (self.best(scope)[self.deciding] or 0)
        good = [point for point in self.curve(scope) if (point[self.deciding] or 0) >= bar]
        return min(good, key=lambda point: (point["share"], point["distinct_features"]))
