"""All that is to be done on one dataset. It is plain data, stored beside the results."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from itertools import chain
from os.path import commonprefix
from pathlib import Path
from typing import Any, NamedTuple

from mlfs_weka._study.plan.grid import share_of
from mlfs_weka._study.plan.measure import FORMAT_1_MEASURES, MICRO_F, Measure, in_report_order
from mlfs_weka._study.plan.setting import ALL_FEATURES, BUDGET, MAX_COST, Setting

Options = dict[str, Any]

#: Raise it when a stored field or a task's result changes its meaning, and keep reading the older
#: ones. It is a part of each task's key, so results of two formats are never mixed.
FORMAT = 3

#: The ways to sum up a curve: by its area, as the paper does, or by the plain mean of its points.
AREA, MEAN = "area", "mean"

#: Of a fold's training rows, on which listed parameters are chosen.
INNER_FOLDS = 3


class Task(NamedTuple):
    """The unit of work and of storage: one fit, or one pair of D1 and D2."""

    fold: int
    setting: Setting
    k: str


class Variant(NamedTuple):
    """One combination of the values that are listed for a method's parameters."""

    #: Each parameter's value, as text.
    values: dict[str, str]
    #: What it changes in its setting's options.
    options: Options


class Recipe(NamedTuple):
    #: What Java is told, apart from k. Defaults are left to it.
    options: Options
    #: A digest of the data, the versions and every option, defaults included.
    identity: str
    #: What inner folds choose among; empty if there is no choice.
    variants: Sequence[Variant] = ()

    def listed(self) -> list[str]:
        """The parameters that have several values."""
        names = self.variants[0].values if self.variants else ()
        return [name for name in names if len({own.values[name] for own in self.variants}) > 1]


class Term(NamedTuple):
    """What a display name stands for."""

    #: The option's value, such as ``jmi``.
    value: str
    #: Its name in a sentence; empty if the value is all that is known.
    prose: str = ""


@dataclass(frozen=True, eq=False)
class Plan:
    name: str
    #: Absolute paths; none for data that is only in memory.
    files: list[str]
    fingerprint: str
    statistics: dict[str, Any]
    hierarchical: bool
    versions: dict[str, str]
    #: The options given for all settings.
    options: Options
    #: The same in canonical text, with every default filled in.
    canonical: dict[str, list[str]]
    #: Folds times repeats; 1 with a test file.
    folds: int
    #: Each k's share of the features, rising.
    grid: dict[str, float]
    settings: dict[Setting, Recipe]
    # The defaults below are what format 1 meant.
    measures: tuple[Measure, ...] = FORMAT_1_MEASURES
    #: The rising sizes of each scope that has its own, such as a budget.
    sizes: dict[str, list[str]] = field(default_factory=dict)
    average: str = AREA
    terms: dict[str, Term] = field(default_factory=dict)
    #: How the user's own folds were made, in words; empty if the options say it.
    own_folds: str = ""
    #: A digest of the code of each Weka class that an option names.
    weka_classes: dict[str, str] = field(default_factory=dict)
    #: Whether macro averages come from counts that are summed over several folds.
    pools_counts: bool = False
    #: The aggregations that are measured only to see whether one beats the first.
    rivals: list[str] = field(default_factory=list)
    #: The values of each method's parameters as texts, by its display name.
    parameters: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    #: The measure by which inner folds choose among them.
    choose_by: str = MICRO_F.name

    def __post_init__(self) -> None:
        # Stored results bring titles of their own, and a title must mean one thing on every page.
        object.__setattr__(self, "measures", in_report_order(self.measures))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(Plan(**_current(state))))

    @property
    def kind(self) -> str:
        return "hierarchical" if self.hierarchical else "flat"

    def option(self, name: str) -> str:
        """An option's canonical text; empty if it has no value, or is a flag that is off."""
        return ", ".join(text for text in self.canonical.get(name, []) if text != "false")

    def term(self, shown: str) -> Term:
        return self.terms.get(shown) or Term(shown)

    def ks(self, setting: Setting) -> list[str]:
        return ({ALL_FEATURES: ["all"]} | self.sizes).get(setting.scope) or list(self.grid)

    @property
    def all_sizes(self) -> list[str]:
        return list(dict.fromkeys(chain(self.grid, *self.sizes.values())))

    def has_own_grid(self, setting: Setting) -> bool:
        """Whether its average covers other sizes than those of the methods with a k."""
        own = self.sizes.get(setting.scope, list(self.grid))
        return setting.scope == MAX_COST or own != list(self.grid)

    def share(self, k: str) -> float:
        return share_of(k, self.statistics["features"])

    def standing_for(self, setting: Setting, k: str) -> str | None:
        """The setting's k that keeps as much as ``k`` does, as 20 does for 50 of 19 features."""
        if setting.scope == ALL_FEATURES:
            return "all"
        if setting.scope == MAX_COST:
            return k if k in self.ks(setting) else None
        share = self.share(k)
        return next((own for own in self.ks(setting) if self.share(own) == share), None)

    def tasks(self, fold: int) -> list[Task]:
        """The settings take turns, so that Java's warming up slows no scope more than another."""
        ks = {setting: set(self.ks(setting)) for setting in self.settings}
        return [
            Task(fold, setting, k)
            for k in dict.fromkeys([*self.all_sizes, "all"])
            for setting in self.settings
            if k in ks[setting]
        ]

    def all_tasks(self) -> list[Task]:
        return [task for fold in range(self.folds) for task in self.tasks(fold)]

    def key(self, task: Task) -> str:
        """Equal for two tasks exactly when one's result may stand for the other's."""
        return digest([self.settings[task.setting].identity, task.k, task.fold])

    def to_json(self) -> dict[str, Any]:
        settings = [
            {"setting": setting._asdict(), **recipe._asdict()}
            for setting, recipe in self.settings.items()
        ]
        return {f.name: getattr(self, f.name) for f in fields(self)} | {"settings": settings}

    def as_stored(self) -> "Plan":
        """The plan without the user's functions and learners, which its options may carry."""
        return Plan.from_json(json.loads(json.dumps(self.to_json())))

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Plan":
        settings = {
            Setting(**entry["setting"]): Recipe(
                entry["options"],
                entry["identity"],
                [Variant(*v) for v in entry.get("variants", ())],
            )
            for entry in stored["settings"]
        }
        values: dict[str, Any] = stored | {"settings": settings}
        if "measures" in stored:
            values["measures"] = tuple(Measure(*measure) for measure in stored["measures"])
            values["terms"] = {shown: Term(*term) for shown, term in stored["terms"].items()}
        return cls(**_current(values))


def _current(stored: dict[str, Any]) -> dict[str, Any]:
    """Format 2 has sizes for a budget only."""
    sizes = {"sizes": {BUDGET: stored["budgets"]}} if stored.get("budgets") else {}
    return {name: value for name, value in stored.items() if name != "budgets"} | sizes


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def dataset_name(files: Sequence[str | Path]) -> str:
    """The first file's name without its format, or what the names of several start with."""
    stems = [Path(re.sub(r"\.(gz|bz2)$", "", Path(file).name)).stem for file in files]
    shared = re.match(r"(.+)[-_.]", commonprefix(stems))  # noqa: RUF071
    return shared[1] if shared and len(stems) > 1 else stems[0]
