"""What a study's datasets say together. Only settings that finished on a dataset take part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from itertools import product
from statistics import median
from typing import Any, NamedTuple

from mlfs_weka._study.analysis import method_ranks, statistics
from mlfs_weka._study.analysis.findings import Findings
from mlfs_weka._study.analysis.mean_curves import point, rising_ks
from mlfs_weka._study.analysis.sweep import Sweep, quotient
from mlfs_weka._study.plan.focus import Focus
from mlfs_weka._study.plan.measure import F_MEASURES, PAPER_MEASURES, STABILITY, Measure, chosen
from mlfs_weka._study.plan.plan import Plan, Term
from mlfs_weka._study.plan.setting import (
    ADAPTATION_RIVALS,
    ALL_FEATURES,
    CONTROL,
    GLOBAL,
    LOCAL,
    OVERLAP,
    Setting,
    brief_names,
)

Row = dict[str, Any]

#: The measures whose local/global ratio the paper correlates with D1 and D2.
CORRELATED = PAPER_MEASURES | {"hamming_loss": "Hamming loss"}
OVERALL = "overall"

#: Whether ``mlfs run`` or ``mlfs compare`` made it.
STUDY, COMPARISON = "study", "comparison"
CHOSEN_KEYS = ["dataset", *Setting._fields, "k", "fold", "label", "rank", "feature"]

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
    kind: str = STUDY
    name: str = ""
    #: What to type to get a comparison again. A study has its file.
    command: str = ""
    notices: list[str] = field(default_factory=list)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle of an earlier format lacks some fields, and has other cached values."""
        vars(self).update(
            vars(Survey(**{f.name: state[f.name] for f in fields(self) if f.name in state}))
        )

    @property
    def is_comparison(self) -> bool:
        return self.kind == COMPARISON

    @property
    def plans(self) -> list[Plan]:
        return [sweep.plan for sweep in self.sweeps]

    @property
    def measures(self) -> list[Measure]:
        """The measures that get tables, ranks and curves of their own."""
        return chosen(self.focus.measures or F_MEASURES, self.plans[0].measures)

    @cached_property
    def valued(self) -> list[Measure]:
        """Those of the measures that some model has a value of, or else micro and macro F."""
        pairs = list(product(self.sweeps, self.models))
        own = [m for m in self.measures if any(w.average(s, m.name) is not None for w, s in pairs)]
        return own or chosen(F_MEASURES, self.plans[0].measures)

    @cached_property
    def models(self) -> list[Setting]:
        planned = (s for p in self.plans for s in p.settings if s.aggregation not in p.rivals)
        return [s for s in dict.fromkeys(planned) if s.scope != OVERLAP and self.having([s])]

    @property
    def selecting(self) -> list[Setting]:
        return [setting for setting in self.models if setting.scope != ALL_FEATURES]

    @property
    def has_several_methods(self) -> bool:
        """Whether there is more to show than one method's two scopes in the usual measures."""
        return bool(self.focus.measures) or len(self.selecting) > len((LOCAL, GLOBAL))

    @cached_property
    def findings(self) -> Findings | None:
        """With one dataset, those on its first method that has both scopes."""
        if len(self.sweeps) > 1 or not (contests := self.sweeps[0].contests()):
            return None
        differing = [
            getattr(contests[0], part)
            for part in ("classifier", "scorer")
            if len({getattr(s, part) for s in self.selecting if s.scorer}) > 1
        ]
        return Findings(self.sweeps[0], contests[0], " and ".join(differing))

    @cached_property
    def comparable(self) -> list[Setting]:
        """The models whose averages cover the same sizes."""
        return [s for s in self.models if not any(plan.has_own_grid(s) for plan in self.plans)]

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

    def rows(self, by_fold: bool = False) -> list[Row]:
        """For each dataset, model and k: the means over folds, or each fold's values."""
        return [
            {"dataset": sweep.plan.name, **setting._asdict(), **row}
            for sweep in self.sweeps
            for setting in sweep.settings()
            if setting in self.names
            for row in sweep.rows(setting, by_fold)
        ]

    def chosen_features(self) -> list[Row]:
        rows = []
        for sweep in self.sweeps:
            for setting, folds in sweep.chosen.items():
                about = {"dataset": sweep.plan.name, "k": sweep.plan.ks(setting)[-1]}
                about |= setting._asdict()
                rows += [
                    {**about, "fold": fold, "label": label, "rank": rank, "feature": feature}
                    for fold, by_label in enumerate(folds, 1)
                    for label, features in by_label.items()
                    for rank, feature in enumerate(features, 1)
                ]
        return rows

    @cached_property
    def wilcoxon(self) -> dict[ScorerAggregation, list[Row]]:
        return {selection: self._wilcoxon(selection) for selection in self.contests}

    def _wilcoxon(self, selection: ScorerAggregation) -> list[Row]:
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
