"""What a comparison found on one dataset: all that its report says, as numbers."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from mlfs_weka._study.analysis.label_gains import LabelGain, LabelTally
from mlfs_weka._study.analysis.statistics import Interval, corrected_t
from mlfs_weka._study.analysis.sweep import VALIDATION, Sweep
from mlfs_weka._study.plan.measure import F_MEASURES, MICRO_F, PAPER_MEASURES, Measure, chosen
from mlfs_weka._study.plan.plan import Plan, Task
from mlfs_weka._study.plan.setting import ALL_FEATURES, CONTROL, GLOBAL, LOCAL, OVERLAP, Setting

#: A k is good enough if its micro F is at least this part of the best.
GOOD_ENOUGH = 0.99


@dataclass
class Findings:
    sweep: Sweep
    #: The top features of the most frequent labels, as ``Experiment.selection`` gives them.
    selection: dict[str, Any]
    #: What to type to get these results again.
    command: str
    notices: list[str]
    gains: list[LabelGain] = field(default_factory=list)
    #: The measures to draw, by name. Without any, micro and macro F.
    focus: list[str] = field(default_factory=list)
    #: The aggregations that lost a first trial, and so were not measured in full.
    screened_out: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not self.gains:
            self._tally_stored_counts()

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle of release 0.1.0 lacks some fields, and holds cached values of other shapes."""
        kept = {f.name: state[f.name] for f in fields(self) if f.name in state}
        vars(self).update(vars(Findings(**kept)))

    def _tally_stored_counts(self) -> None:
        """Format 1 kept each label's counts in each task, and no gains."""
        tally = LabelTally()
        for task, result in self.sweep.results.items():
            if "counts" in result:
                tally.add(task, result["counts"])
        labels = [entry["label"] for entry in self.selection["labels"]]
        self.gains = tally.gains(self.sweep, self.contest, labels)

    @property
    def plan(self) -> Plan:
        return self.sweep.plan

    @cached_property
    def contest(self) -> Setting:
        """The global setting that the verdict holds against its local counterpart."""
        return self.sweep.contests()[0]

    @property
    def scopes(self) -> dict[str, Setting]:
        return {LOCAL: self.contest.local, GLOBAL: self.contest}

    @property
    def drawn(self) -> list[Measure]:
        """The measures that were asked for and have a value, or else micro and macro F."""
        asked = chosen(self.focus, self.plan.measures)
        valued = [measure for measure in asked if self.average(LOCAL, measure.name) is not None]
        return valued or chosen(F_MEASURES, self.plan.measures)

    @cached_property
    def aggregations(self) -> list[Setting]:
        """The contest under each aggregation that was measured, the strongest first."""
        same = [s for s in self.sweep.contests() if s.local == self.contest.local]
        return sorted(same, key=self._behind)

    @cached_property
    def methods(self) -> list[Setting]:
        """Each scorer in its scopes, under the contest's aggregation, and the budget."""
        return [
            setting
            for setting in self.sweep.settings()
            if setting.scope not in (OVERLAP, ALL_FEATURES)
            and setting.aggregation in ("", self.contest.aggregation)
        ]

    @property
    def contenders(self) -> list[Setting]:
        """The methods that were tried at the grid's sizes, the best first, without the control."""
        fair = (s for s in self.methods if self.plan.ks(s) == list(self.plan.grid))
        real = (s for s in fair if self.plan.term(s.scorer).value != CONTROL)
        return sorted(real, key=self._behind)

    def _behind(self, setting: Setting) -> float:
        return -round(self.sweep.average(setting, MICRO_F.name) or 0, 12)

    def overlap_of(self, setting: Setting) -> Setting | None:
        """Where a method's D1 and D2 are. One that has a single scope has none."""
        overlap = setting._replace(aggregation=self.contest.aggregation).overlap
        return overlap if overlap in self.plan.settings else None

    @cached_property
    def curves(self) -> list[dict[str, Any]]:
        """A row for each method and k."""
        rows = []
        for setting in self.methods:
            points, overlap = self.sweep.points(setting), self.overlap_of(setting)
            overlaps = self.sweep.points(overlap) if overlap else [{}] * len(points)
            rows += [
                {"scope": setting.scope, "k": point["k"], **point, **agreement}
                | {"scorer": setting.scorer}
                for point, agreement in zip(points, overlaps, strict=True)
            ]
        return rows

    def curve(self, scope: str | None = None) -> list[dict[str, Any]]:
        """The contest's rows in one scope, or in both."""
        own = (point for point in self.curves if point["scorer"] == self.contest.scorer)
        return [point for point in own if scope in (None, point["scope"])]

    @cached_property
    def baseline(self) -> dict[str, Any] | None:
        """The means with all features, unless they were skipped."""
        setting = self.contest.baseline
        return self.sweep.points(setting)[0] if self.sweep.finished(setting) else None

    @property
    def ratios(self) -> dict[str, float | None]:
        return {name: self.sweep.ratio(self.contest, name) for name in PAPER_MEASURES | F_MEASURES}

    def average(self, scope: str, measure: str) -> Any:
        return self.sweep.average(self.scopes[scope], measure)

    def overlap(self, name: str) -> float | None:
        return self.sweep.average(self.contest.overlap, name)

    def interval(self, measure: str, rival: Setting | None = None) -> Interval | None:
        """The local average minus the global one, or a rival's. One split gives no interval."""
        pair = self.contest.local, rival or self.contest
        local, shared = (self.sweep.fold_averages(setting, measure) for setting in pair)
        if len(local) < 2 or None in local + shared:
            return None
        point = self.curves[0]
        differences = [one - other for one, other in zip(local, shared, strict=True)]
        return corrected_t(differences, point["test_rows"] / point["train_rows"])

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

    def to_json(self) -> dict[str, Any]:
        return {
            "plan": self.plan.to_json(),
            "results": [[*task, result] for task, result in self.sweep.results.items()],
            "stabilities": self.sweep.stabilities_to_json(),
            "about": {f.name: getattr(self, f.name) for f in fields(self) if f.name != "sweep"},
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Findings":
        sweep = Sweep(Plan.from_json(stored["plan"]))
        for fold, setting, k, result in stored["results"]:
            sweep.add(Task(fold, Setting(*setting), k), result)
        sweep.read_stabilities(stored.get("stabilities", []))
        gains = [LabelGain(*gain) for gain in stored["about"].get("gains", [])]
        return cls(sweep, **stored["about"] | {"gains": gains})
