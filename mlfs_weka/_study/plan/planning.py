"""Turns factors and a dataset into a plan, refusing all that can be refused before any fit."""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mlfs_weka import _bridge
from mlfs_weka._errors import InputError
from mlfs_weka._study.plan import naming, own_folds
from mlfs_weka._study.plan.factors import DEFAULT_METHOD, Factors, sees_all_labels
from mlfs_weka._study.plan.grid import grid_of
from mlfs_weka._study.plan.measure import STABILITY, Measure, chosen
from mlfs_weka._study.plan.parameters import key_of, variants
from mlfs_weka._study.plan.plan import FORMAT, Options, Plan, Recipe, Variant, digest
from mlfs_weka._study.plan.setting import OVERLAP, SIZED, Setting

# The fingerprint covers what files hold, so a folder can move. Threads change no result, and the
# size is a part of each task's key.
_NOT_IN_IDENTITY = ("labels", "threads", "k", *SIZED)
_NO_MODEL = {"learner": None, "method": None}
_JAVA_CLASS = re.compile(r"\b[a-z]\w*(?:\.\w+)*\.[A-Z][\w$]*")


class Planned(NamedTuple):
    plan: Plan
    own_folds: own_folds.OwnFolds
    features: Sequence[str]
    labels: Sequence[str]


def check(factors: Factors) -> None:
    """Refuse bad options before any data is read."""
    factors.ks()
    for setting, options in factors.settings(hierarchical=False)[0].items():
        for variant in variants(options, factors.all_parameters()) or [Variant({}, {})]:
            _bridge.check(options | _largest(setting, factors) | variant.options)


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
    measures = tuple(Measure(*measure) for measure in _bridge.measures())
    aim = _aim(factors.choose_by, measures)
    _ask_for_scopes(factors, experiment)
    settings, terms = factors.settings(bool(data.hierarchy))
    parameters = factors.all_parameters()
    recipes = {}
    classes: dict[str, str] = {}
    listed: dict[str, dict[str, list[str]]] = {}
    for setting, given in settings.items():
        # D1 and D2 have no learner, so its parameters would only repeat them.
        own_variants = variants(given | (_NO_MODEL if setting.scope == OVERLAP else {}), parameters)
        options = given | (own_variants.pop().options if len(own_variants) == 1 else {})
        largest = _largest(setting, factors)
        if setting.scope != OVERLAP:
            experiment.check(options | (largest or {"k": list(grid)[-1]}))
            for option in ("scorer", "learner", "method"):
                if key := key_of(option, given.get(option), parameters):
                    texts = {name: list(map(str, own)) for name, own in parameters[key].items()}
                    listed[getattr(setting, option)] = texts
        deciding = _deciding(setting, options | largest)
        parts = [*deciding["scorer"], *deciding.get("learner", [])]
        code = weka_classes(found for part in parts for found in _JAVA_CLASS.findall(part))
        classes |= code
        originals = _deciding(setting, given | largest) if options != given else deciding
        sources = [factors.sources.get(part) for own in originals.values() for part in own]
        choice = [[aim, _deciding(setting, options | v.options)] for v in own_variants]
        identity = digest(
            [common, setting.scope, deciding, code, list(filter(None, sources)), choice]
        )
        recipes[setting] = Recipe(options, identity, own_variants)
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
        measures=measures,
        sizes=factors.own_sizes(),
        average=factors.average,
        terms=terms,
        own_folds=own.description,
        weka_classes=classes,
        pools_counts=len(experiment) > 1 and factors.canonical()["empty-labels"] == ["skip"],
        rivals=_rivals(factors, settings),
        parameters=listed,
        choose_by=aim,
    )
    return Planned(planned, own, data.feature_names, data.label_names), experiment


def check_used(factors: Sequence[Factors], plans: Sequence[Plan]) -> None:
    """Refuse names and parameters that concern no method, since that is a slip of the pen."""
    naming.check_used(factors[0].names, (term for plan in plans for term in plan.terms.values()))
    unused = {key for own in factors for key in own.all_parameters()}
    for own in factors:
        given = {"scorer": own.scorers, "learner": own.learners, "method": own.methods}
        unused -= {
            key_of(option, value, own.all_parameters())
            for option, values in given.items()
            for value in values
            if value != DEFAULT_METHOD
        }
    if unused:
        raise InputError(
            f"'{min(unused)}' is given parameters, but is none of the scorers, learners and "
            "methods that are listed. Write its name as it stands there."
        )


def _aim(name: str, measures: Sequence[Measure]) -> str:
    found = chosen([name], measures)
    if len(found) > 1 or found == [STABILITY]:
        raise InputError(f"choose-by is '{name}'. Give one measure that each fold has a value of.")
    return found[0].name


def _ask_for_scopes(factors: Factors, experiment: _bridge.Experiment) -> None:
    """One call, on the first fold, shows whether a function of all labels scores each of them."""
    for scorer in filter(sees_all_labels, factors.scorers):
        if scorer.scores_each_label is None:
            options = {"scorer": scorer, "k": 1, "binarize": factors.options.get("binarize")}
            first = variants(options, factors.all_parameters())[:1]
            # Its tasks will fail in the same way, and say so.
            with suppress(InputError):
                overlap = experiment.fold(0, [1]).overlap(
                    options | (first[0].options if first else {})
                )
                scorer.scores_each_label = overlap["d1"] is not None


def _rivals(factors: Factors, settings: Iterable[Setting]) -> list[str]:
    named = dict.fromkeys(setting.aggregation for setting in settings if setting.aggregation)
    return list(named)[len(factors.aggregations) :] if factors.rival_aggregations else []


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


def _largest(setting: Setting, factors: Factors) -> Options:
    """The largest size of a setting that has sizes of its own."""
    sized = setting.scope in factors.sizes
    return {setting.scope: factors.own_sizes()[setting.scope][-1]} if sized else {}


def _deciding(setting: Setting, options: Options) -> dict[str, list[str]]:
    idle = {*_NOT_IN_IDENTITY, *file_options(), *([] if setting.learner else ["learner"])}
    return {name: texts for name, texts in _bridge.check(options).items() if name not in idle}


def _checksum(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
