"""What a study's datasets say together. Only settings that finished on a dataset take part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from statistics import median
from typing import Any, NamedTuple

from mlfs_weka._study.analysis import method_ranks, statistics
from mlfs_weka._study.analysis.mean_curves import point, rising_ks
from mlfs_weka._study.analysis.sweep import Sweep, quotient
from mlfs_weka._study.plan.focus import Focus
from mlfs_weka._study.plan.measure import F_MEASURES, PAPER_MEASURES, STABILITY, Measure, chosen
from mlfs_weka._study.plan.plan import Plan, Term
from mlfs_weka._study.plan.setting import (
    ADAPTATION_RIVALS,
    ALL_FEATURES,
    BUDGET,
    CONTROL,
    LOCAL,
    OVERLAP,
    Setting,
    brief_names,
)

Row = dict[str, Any]

#: The measures whose local/global ratio the paper correlates with D1 and D2.
CORRELATED = PAPER_MEASURES | {"hamming_loss": "Hamming loss"}
OVERALL = "overall"

#: The columns of the paper's table of ratios, and the scorer.
RATIO_KEYS = [
    *("dataset", "kind", "aggregation", "learner", "d1", "d2"),
    *("micro_f1_ratio", "macro_f1_harmonic_ratio", "scorer"),
]


class ScorerAggregation(NamedTuple):
    """A scorer and an aggregation: the paper has one set of tables for each."""

    scorer: str
    aggregation: str


@dataclass
class Survey:
    sweeps: list[Sweep]
    focus: Focus = field(default_factory=Focus)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle of release 0.1.0 has no focus."""
        vars(self).update(sweeps=state["sweeps"], focus=state.get("focus", Focus()))

    @property
    def plans(self) -> list[Plan]:
        return [sweep.plan for sweep in self.sweeps]

    @property
    def measures(self) -> list[Measure]:
        """The measures that get tables, ranks and curves of their own."""
        return chosen(self.focus.measures or F_MEASURES, self.plans[0].measures)

    @cached_property
    def models(self) -> list[Setting]:
        planned = (setting for sweep in self.sweeps for setting in sweep.plan.settings)
        return [s for s in dict.fromkeys(planned) if s.scope != OVERLAP and self.having([s])]

    @cached_property
    def comparable(self) -> list[Setting]:
        """The models whose averages cover the same sizes. Budgets may have a grid of their own."""
        apart = any(plan.budgets not in ([], list(plan.grid)) for plan in self.plans)
        return [setting for setting in self.models if not (apart and setting.scope == BUDGET)]

    @cached_property
    def contenders(self) -> list[Setting]:
        """Without the control: beating chance would pass for a difference among the methods."""
        return [setting for setting in self.comparable if not self.is_control(setting.scorer)]

    @cached_property
    def names(self) -> dict[Setting, str]:
        return brief_names(self.models)

    @cached_property
    def reference(self) -> Setting:
        """The method that wins and losses are counted against."""
        named = self.focus.reference(self.plans)
        return min(self.comparable, key=lambda s: (s != named, self.is_control(s.scorer)))

    def term(self, shown: str) -> Term:
        return next((plan.terms[shown] for plan in self.plans if shown in plan.terms), Term(shown))

    def is_control(self, scorer: str) -> bool:
        return self.term(scorer).value == CONTROL

    @cached_property
    def contests(self) -> dict[ScorerAggregation, list[Setting]]:
        """The global settings that have a local counterpart on some dataset."""
        found: dict[ScorerAggregation, list[Setting]] = {}
        for setting in self.models:
            if setting.aggregation and self.having([setting, setting.local]):
                found.setdefault(ScorerAggregation(setting.scorer, setting.aggregation), []).append(
                    setting
                )
        return found

    @cached_property
    def rivalries(self) -> dict[Setting, Setting]:
        """Each adaptation method's setting, with the local one that the paper holds it against."""
        return {
            one: other
            for one, other in product(self.models, repeat=2)
            if other == Setting(LOCAL, other.learner, one.scorer)
            and self.term(other.learner).value == ADAPTATION_RIVALS.get(self.term(one.method).value)
            and self.having([one, other])
        }

    @cached_property
    def _finished(self) -> list[set[Setting]]:
        return [set(sweep.settings()) for sweep in self.sweeps]

    def having(self, settings: Sequence[Setting], kind: str = "all") -> list[Sweep]:
        return [
            sweep
            for sweep, finished in zip(self.sweeps, self._finished, strict=True)
            if finished.issuperset(settings) and kind in ("all", sweep.plan.kind)
        ]

    @property
    def finished_tasks(self) -> int:
        return sum(len(sweep.results) for sweep in self.sweeps)

    @property
    def kinds(self) -> list[str]:
        kinds = sorted({sweep.plan.kind for sweep in self.sweeps})
        return ["all", *kinds] if len(kinds) > 1 else ["all"]

    @cached_property
    def ratios(self) -> list[Row]:
        return [
            {
                "dataset": sweep.plan.name,
                "kind": sweep.plan.kind,
                "aggregation": contest.aggregation,
                "learner": contest.classifier,
                **{name: sweep.average(contest.overlap, name) for name in ("d1", "d2")},
                **{f"{measure}_ratio": sweep.ratio(contest, measure) for measure in PAPER_MEASURES},
                "scorer": contest.scorer,
            }
            for sweep in self.sweeps
            for contest in sweep.contests()
        ]

    def curves(self) -> list[Row]:
        """The means over folds, for each dataset, setting and k."""
        return [
            {"dataset": sweep.plan.name, **setting._asdict(), **values}
            for sweep in self.sweeps
            for setting in sweep.settings()
            for values in sweep.points(setting)
        ]

    def folds(self) -> list[Row]:
        return [
            {"dataset": sweep.plan.name, **setting._asdict(), **values}
            for sweep in self.sweeps
            for setting in sweep.settings()
            for values in sweep.fold_points(setting)
        ]

    def wilcoxon(self, selection: ScorerAggregation) -> list[Row]:
        """Holm's family is one kind of dataset and one measure: all learners at all k."""
        rows: list[Row] = []
        for kind, measure in product(self.kinds, PAPER_MEASURES):
            family = [
                {**selection._asdict(), "kind": kind, "measure": measure, **test}
                for contest in self.contests[selection]
                for test in self._tests_by_k(contest, kind, measure)
            ]
            adjusted = statistics.holm([row["p"] for row in family])
            rows += [row | {"p_holm": p} for row, p in zip(family, adjusted, strict=True)]
        return rows

    def _tests_by_k(self, contest: Setting, kind: str, measure: str) -> Iterator[Row]:
        sweeps = self.having([contest, contest.local], kind)
        for k in rising_ks(sweeps):
            pairs = [
                (point(sweep, contest.local, k, measure), point(sweep, contest, k, measure))
                for sweep in sweeps
            ]
            gaps = [one - other for one, other in pairs if one is not None and other is not None]
            if gaps:
                share = median(sweep.plan.share(k) for sweep in sweeps)
                about = {"learner": contest.classifier, "k": k, "share": share}
                yield about | {"datasets": len(gaps)} | statistics.signed_ranks(gaps)._asdict()

    def correlations(self, selection: ScorerAggregation) -> list[Row]:
        """From one point for each dataset and k."""
        points = {c.classifier: list(self._points(c)) for c in self.contests[selection]}
        points[OVERALL] = [one for own in points.values() for one in own]
        rows = []
        for learner, own in points.items():
            row: Row = {"learner": learner, "points": len(own)}
            for one, other in [*product(("d1", "d2"), CORRELATED), ("d1", "d2")]:
                columns = ([values[name] for values in own] for name in (one, other))
                row[f"{one}_{other}"] = statistics.correlation(*columns)
            rows.append(row)
        return rows

    def _points(self, contest: Setting) -> Iterator[Row]:
        for sweep in self.having([contest, contest.local, contest.overlap]):
            curves = {name: sweep.curve(contest.overlap, name) for name in ("d1", "d2")}
            for name in CORRELATED:
                pair = sweep.curve(contest.local, name), sweep.curve(contest, name)
                curves[name] = list(map(quotient, *pair))
            for values in zip(*curves.values(), strict=True):
                yield dict(zip(curves, values, strict=True))

    @cached_property
    def _ranked(self) -> list[Setting]:
        """Ranks need a full table. Of the full tables below, take the one with the most cells."""
        choices = [[s for s in self.contenders if s in finished] for finished in self._finished]
        choices.append([s for s in self.contenders if len(self.having([s])) == len(self.sweeps)])
        return max(choices, key=lambda some: (len(some) - 1) * len(self.having(some)))

    def ranks(self, measure: Measure) -> method_ranks.MethodRanks | None:
        # A model of all features selects nothing, and so has no stability.
        ranked = [s for s in self._ranked if measure != STABILITY or s.scope != ALL_FEATURES]
        return method_ranks.rank(ranked, self.sweeps, measure)

    @cached_property
    def times(self) -> list[Row]:
        """Seconds to select and train for one fold, as averages over the grid."""
        return [
            {"dataset": sweep.plan.name, "kind": sweep.plan.kind, "learner": contest.classifier}
            | {"scorer": contest.scorer, "aggregation": contest.aggregation}
            | {"local_seconds": sweep.average(contest.local, "seconds")}
            | {"global_seconds": sweep.average(contest, "seconds")}
            for sweep in self.sweeps
            for contest in sweep.contests()
        ]
