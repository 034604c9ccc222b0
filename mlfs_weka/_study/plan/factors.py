"""What a comparison or study varies, and the settings that this spans."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from mlfs_weka import _bridge
from mlfs_weka._study.plan import grid
from mlfs_weka._study.plan.measure import MICRO_F
from mlfs_weka._study.plan.naming import Naming, canonical
from mlfs_weka._study.plan.parameters import Parameters, check_parameters
from mlfs_weka._study.plan.plan import AREA, MEAN, Options, Term
from mlfs_weka._study.plan.setting import (
    ADAPTATION_RIVALS,
    ALL_FEATURES,
    BUDGET,
    COLUMNS,
    CONTROL,
    GLOBAL,
    LOCAL,
    Setting,
)

#: Among a study's methods: br for a flat dataset and lcn for a hierarchical one.
DEFAULT_METHOD = "default"

_TUNING = ("balanced", "auto", "optimize")
# A budget or a panel is a selection and a learner in one, and it always tunes itself.
_NOT_WITH_OWN_SIZE = ("learner", "neighbours", "binarize", "balanced", "auto", "order")


@dataclass(frozen=True)
class Factors:
    """Each factor lists values as the user gave them. None stands for the option's default."""

    #: The options that do not vary.
    options: Options
    k: Sequence[Any] = ()
    #: The sizes of each scope that has its own, such as a budget.
    sizes: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    learners: Sequence[Any] = (None,)
    scorers: Sequence[Any] = (None,)
    aggregations: Sequence[Any] = (None,)
    #: Further aggregations, for the first scorer that has both scopes only.
    rival_aggregations: Sequence[Any] = ()
    methods: Sequence[Any] = (None,)
    scopes: Sequence[Any] = (LOCAL, GLOBAL)
    baseline: bool = False
    #: Whether to add the default scorer if no other has both scopes.
    needs_contest: bool = False
    parameters: Parameters = field(default_factory=dict)
    choose_by: str = MICRO_F.name
    #: The display name of any value that should not be shown as it is typed.
    names: Mapping[str, str] = field(default_factory=dict)
    #: For each function or learner of the user's, a digest of the files that it was loaded from.
    sources: Mapping[str, str] = field(default_factory=dict)
    #: A scikit-learn splitter, each row's fold, or pairs of training and test rows.
    own_folds: Any = None
    #: Each row's group, if no column holds it.
    own_groups: Any = None

    def ks(self) -> list[str]:
        """The grid in canonical text. Budgets and panels are best held against k of their sizes."""
        return [canonical("k", k) for k in grid.spelled_out(self._sizes)]

    def own_sizes(self) -> dict[str, list[str]]:
        def text(scope: str, size: str) -> str:
            return _bridge.check({scope: size, "costs": self.options.get("costs")})[scope][0]

        return {
            scope: sorted({text(scope, size) for size in grid.spelled_out(own)}, key=float)
            for scope, own in self.sizes.items()
        }

    def all_parameters(self) -> Parameters:
        """ML-kNN's neighbours are an option too, which the other methods must not be given."""
        if "neighbours" not in self.options:
            return self.parameters
        own = {"mlknn": {"neighbours": self.options["neighbours"]}}
        return self.parameters | check_parameters(own)

    @property
    def average(self) -> str:
        """The field's protocol of every k in a range takes the plain mean."""
        return MEAN if grid.has_range(self._sizes) else AREA

    @property
    def _sizes(self) -> Sequence[Any]:
        return self.k or self.sizes.get(BUDGET) or self.sizes.get(COLUMNS) or grid.DEFAULT_GRID

    def canonical(self) -> dict[str, list[str]]:
        """The options that do not vary in canonical text, with every default filled in."""
        method = "chain" if "order" in self.options else None
        return _bridge.check(self.shared_options() | {"method": method})

    def shared_options(self) -> Options:
        """The options that every setting can take. Without --auto, an aim is the budget's alone."""
        idle = ["neighbours", *(["keep"] if self.sizes else [])]
        if self.sizes and _bridge.check({"auto": self.options.get("auto")})["auto"] != ["true"]:
            idle.append("optimize")
        return {name: value for name, value in self.options.items() if name not in idle}

    def settings(self, hierarchical: bool) -> tuple[dict[Setting, Options], dict[str, Term]]:
        """Each setting with its options, and what the names in the settings stand for.

        D1 and D2 come first, since they rank the features.
        """
        naming = Naming(self.names)
        models = dict(self._models(hierarchical, naming))
        overlaps = {
            setting.overlap: options
            for setting, options in models.items()
            if setting.aggregation and setting.learner
        }
        return overlaps | models, naming.terms

    def _models(self, hierarchical: bool, naming: Naming) -> Iterator[tuple[Setting, Options]]:
        for given in self.methods:
            method = "" if given in (None, DEFAULT_METHOD) else canonical("method", given)
            if method == "lcn" or (method == "br" and not hierarchical):
                method = ""
            shown = method and naming.of("method", method)
            for learner in [None] if method in ADAPTATION_RIVALS else self.learners:
                fixed = self.shared_options() | {"method": method or None, "learner": learner}
                if method != "chain" and "chain" in self.methods:
                    fixed.pop("order", None)
                if method in ADAPTATION_RIVALS and not set(self.methods) <= {*ADAPTATION_RIVALS}:
                    fixed |= dict.fromkeys(_TUNING)
                candidates = learner if isinstance(learner, list) else [learner]
                names = (naming.of("learner", candidate) for candidate in candidates)
                name = "" if method in ADAPTATION_RIVALS else " / ".join(names)
                for setting, varied in self._selections(method, naming):
                    yield setting._replace(learner=name, method=shown), _given(fixed | varied)
            for scope in self.sizes if method in ("", "br") else ():
                options = self.options | dict.fromkeys(_NOT_WITH_OWN_SIZE)
                setting = Setting(scope, naming.of("learner", None), method=shown)
                yield setting, _given(options | {"method": method or None})

    def _selections(self, method: str, naming: Naming) -> Iterator[tuple[Setting, Options]]:
        scopes = [canonical("scope", scope) for scope in self.scopes]
        if method in ADAPTATION_RIVALS or method == "chain":
            scopes = [LOCAL if method == "chain" else GLOBAL]
        rivals = list(self.rival_aggregations)
        lacks_contest = self.needs_contest and all(map(is_global, self.scorers))
        for scorer, scope in product([*self.scorers, *[None] * lacks_contest], scopes):
            name, options = naming.of("scorer", scorer), {"scope": scope, "scorer": scorer}
            if method == "chain" and (is_global(scorer) or sees_all_labels(scorer)):
                continue
            if is_global(scorer):
                yield Setting(GLOBAL, scorer=name), options | {"scope": GLOBAL}
            elif scope == LOCAL:
                yield Setting(LOCAL, scorer=name), options
            else:
                aggregations, rivals = [*self.aggregations, *rivals], []
                # Every aggregate of random scores is a random order, so one of them is enough.
                if naming.terms[name].value == CONTROL:
                    aggregations = aggregations[:1]
                for aggregation in aggregations:
                    setting = Setting(GLOBAL, "", name, naming.of("aggregation", aggregation))
                    yield setting, options | {"aggregation": aggregation}
        if self.baseline:
            yield Setting(ALL_FEATURES), {}


def is_global(scorer: Any) -> bool:
    """Whether the scorer ranks for all labels together, and so has no local sets to aggregate."""
    text = canonical("scorer", scorer)
    if isinstance(text, _bridge.PythonPart):
        return text.is_global and not text.scores_each_label
    return bool(_bridge.scorer_facts(text)["global"])


def sees_all_labels(scorer: Any) -> bool:
    """Whether it is a function of all labels, whose answer alone tells what scopes it has."""
    return isinstance(scorer, _bridge.PythonPart) and scorer.is_global


def _given(options: Options) -> Options:
    return {name: value for name, value in options.items() if value is not None}
