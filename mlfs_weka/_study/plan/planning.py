"""Turns factors and a dataset into a plan, refusing all that can be refused before any fit."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mlfs_weka import _bridge
from mlfs_weka._study.plan import own_folds
from mlfs_weka._study.plan.factors import Factors
from mlfs_weka._study.plan.grid import grid_of
from mlfs_weka._study.plan.measure import Measure
from mlfs_weka._study.plan.plan import FORMAT, Options, Plan, Recipe, digest
from mlfs_weka._study.plan.setting import BUDGET, OVERLAP, Setting

# The fingerprint covers what files hold, so a folder can move. Threads change no result, and the
# size is a part of each task's key.
_NOT_IN_IDENTITY = ("labels", "threads", "k", "budget")
_JAVA_CLASS = re.compile(r"\b[a-z]\w*(?:\.\w+)*\.[A-Z][\w$]*")


class Planned(NamedTuple):
    plan: Plan
    own_folds: own_folds.OwnFolds


def check(factors: Factors) -> None:
    """Refuse bad options before any data is read."""
    factors.ks()
    for setting, options in factors.settings(hierarchical=False)[0].items():
        _bridge.check(options | _budget(setting, factors))


def plan(
    name: str, files: Sequence[Path], data: _bridge.JavaDataset, factors: Factors
) -> tuple[Planned, _bridge.Experiment]:
    shared = factors.shared_options()
    own = own_folds.make(factors, data)
    experiment = _bridge.Experiment(data, shared, own.splits, own.groups)
    statistics = _bridge.statistics(data)
    grid = grid_of(factors.ks(), statistics["features"])
    stamp, versions = fingerprint(files, data, shared), _bridge.versions()
    common = [FORMAT, stamp, digest([own.splits, own.groups]), deciding_versions(versions)]
    settings, terms = factors.settings(bool(data.hierarchy))
    recipes = {}
    classes: dict[str, str] = {}
    for setting, options in settings.items():
        if setting.scope != OVERLAP:
            experiment.check(options | (_budget(setting, factors) or {"k": list(grid)[-1]}))
        deciding = _deciding(setting, options | _budget(setting, factors))
        parts = [*deciding["scorer"], *deciding.get("learner", [])]
        code = weka_classes(found for part in parts for found in _JAVA_CLASS.findall(part))
        classes |= code
        sources = [factors.sources.get(part) for part in parts]
        recipes[setting] = Recipe(options, digest([common, setting.scope, deciding, code, sources]))
    planned = Plan(
        name=name,
        files=[str(file.absolute()) for file in files],
        fingerprint=stamp,
        statistics=statistics,
        hierarchical=bool(data.hierarchy),
        versions=versions,
        options=shared,
        canonical=factors.canonical(),
        folds=len(experiment),
        grid=grid,
        settings=recipes,
        measures=tuple(Measure(*measure) for measure in _bridge.measures()),
        budgets=factors.budget_sizes(),
        average=factors.average,
        terms=terms,
        own_folds=own.description,
        weka_classes=classes,
        pools_counts=len(experiment) > 1 and factors.canonical()["empty-labels"] == ["skip"],
    )
    return Planned(planned, own), experiment


def deciding_versions(versions: Mapping[str, str]) -> dict[str, str]:
    """The versions that results depend on. Java's is not among them."""
    return {name: versions[name] for name in ("mlfs-weka", "weka")}


def weka_classes(names: Iterable[str]) -> dict[str, str]:
    """A digest of each class's code. Weka's version says nothing of a package's classes."""
    files = {name: _bridge.code_files(name) for name in names}
    return {name: digest([_checksum(file) for file in own]) for name, own in files.items() if own}


def file_options() -> list[str]:
    return [option["name"] for option in _bridge.option_table() if option["value_label"] == "FILE"]


def further_files(options: Options) -> dict[str, list[Path]]:
    """The files that the options name, such as a test file."""
    canonical = _bridge.check(options | {"order": None})
    return {name: list(map(Path, canonical[name])) for name in file_options() if canonical[name]}


def fingerprint(files: Sequence[Path], data: _bridge.JavaDataset, options: Options) -> str:
    """A digest of the files' bytes, and of what an XML file or a list of words may change."""
    groups = {"": list(files)} | further_files(options)
    contents = {name: [_checksum(file) for file in group] for name, group in groups.items()}
    return digest([contents, data.label_names, data.hierarchy, data.feature_count])


def _budget(setting: Setting, factors: Factors) -> Options:
    return {"budget": factors.budget_sizes()[-1]} if setting.scope == BUDGET else {}


def _deciding(setting: Setting, options: Options) -> dict[str, list[str]]:
    idle = {*_NOT_IN_IDENTITY, *file_options(), *([] if setting.learner else ["learner"])}
    return {name: texts for name, texts in _bridge.check(options).items() if name not in idle}


def _checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
