"""Turns the arguments of ``compare`` into factors, and back into what repeats the comparison."""

import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from mlfs_weka import _bridge
from mlfs_weka._errors import InputError
from mlfs_weka._study.plan import grid, own_folds, planning
from mlfs_weka._study.plan.factors import Factors
from mlfs_weka._study.plan.naming import canonical, check_names
from mlfs_weka._study.plan.own_code import OwnCode, is_reference
from mlfs_weka._study.plan.parameters import check_parameters
from mlfs_weka._study.plan.plan import Options
from mlfs_weka._study.plan.setting import ADAPTATION_RIVALS, BUDGET, COLUMNS, CONTROL, SIZED

_SYNONYMS = {"random-state": "seed", "cv": "folds", "scorers": "scorer", "budgets": "budget"}
_SYNONYMS |= {"aggregations": "aggregation", "measure": "measures"}


class ComparisonRequest:
    """The arguments by their dashed names. ``read_with`` are those of data that is read already."""

    def __init__(self, arguments: Mapping[str, Any], read_with: Options | None = None) -> None:
        named = {name.replace("_", "-"): v for name, v in arguments.items() if v is not None}
        named = {_SYNONYMS.get(name, name): value for name, value in named.items()}
        if "scope" in named:
            raise InputError("compare tries both scopes. Drop scope, or use evaluate for one.")
        if "n-jobs" in named:
            from joblib import effective_n_jobs

            jobs = named.pop("n-jobs")
            named["threads"] = (
                effective_n_jobs(jobs) if isinstance(jobs, int) and jobs < 0 else jobs
            )
        threads = _bridge.check({"threads": named.pop("threads", None)})["threads"]
        self.threads = int(threads[0]) if threads else None
        self._typed = dict(named)
        self.tries_all_aggregations = "aggregation" not in named
        self.measures = [str(name) for name in _listed(named.pop("measures", []))]
        self.factors = _factors(named, read_with)
        planning.check(self.factors)

    def fit_grid_to(self, features: int) -> None:
        if not (self.factors.k or {BUDGET, COLUMNS} & self.factors.sizes.keys()):
            self.factors = replace(self.factors, k=grid.grid_for(features))

    def command(self, files: Sequence[Path] | None) -> str:
        """What repeats this: a command line, or Python for what no command line can say."""
        factors = self.factors
        typed = self._typed | factors.options | {"k": factors.k or factors.ks(), "baseline": None}
        given = {name: _listed(value) for name, value in typed.items() if value is not None}
        given["k"] = [",".join(map(str, given["k"]))]
        live = any(own_folds.is_own(self._typed.get(name)) for name in ("folds", "groups"))
        live = live or bool(factors.parameters)
        if files is None or live or not all(map(_is_text, chain(*given.values()))):
            return self._python(given)
        flags = {option["name"] for option in _bridge.option_table() if not option["value_label"]}
        given["name"] = [f"{value}={name}" for value, name in factors.names.items()]
        words = ["mlfs", "compare", *map(str, files), "-k", *given.pop("k")]
        for name, values in given.items():
            if name in flags:
                words += [f"--{name}"] if values == ["true"] else []
            elif name != "names":
                words += [word for value in values for word in (f"--{name}", str(value))]
        return shlex.join(words + ([] if factors.baseline else ["--no-baseline"]))

    def _python(self, given: dict[str, list[Any]]) -> str:
        words = ["data"]
        for name, values in given.items():
            typed = self._typed.get(name)
            shown = list(map(_as_python, [typed] if isinstance(typed, int | float) else values))
            text = shown[0] if len(shown) == 1 else f"[{', '.join(shown)}]"
            if name in ("folds", "groups") and own_folds.is_own(typed) and len(values) != 1:
                text = name
            words.append(f"{name.replace('-', '_')}={text}")
        words += [] if self.factors.baseline else ["baseline=False"]
        return f"mlfs_weka.compare({', '.join(words)})"


def _factors(named: dict[str, Any], read_with: Options | None) -> Factors:
    names = check_names(named.pop("names", {}))
    code = OwnCode(Path.cwd(), names)
    lists = {name: _values(named, name) for name in ("k", *SIZED, "scorer", "aggregation")}
    scorers = code.value_of("scorer", lists["scorer"]) or [None]
    # The verdict is about the first that has both scopes, which should not be the control.
    scorers.sort(key=lambda scorer: canonical("scorer", scorer) == CONTROL)
    own: dict[str, Any] = {}
    for name in ("folds", "groups"):
        if own_folds.is_own(named.get(name)):
            own[f"own_{name}"] = named.pop(name)
    if is_reference(reference := _listed(named.get("folds"))[0]):
        own["own_folds"] = code.load(reference)
        del named["folds"]
    factors = Factors(
        {},
        k=lists["k"],
        sizes={scope: lists[scope] for scope in SIZED if lists[scope]},
        learners=[code.value_of("learner", named.pop("learner", None))],
        scorers=scorers,
        aggregations=lists["aggregation"][:1] or [None],
        rival_aggregations=lists["aggregation"][1:] if lists["aggregation"] else _aggregations(),
        methods=[_method(named.pop("method", None))],
        baseline=bool(named.pop("baseline")),
        needs_contest=True,
        parameters=check_parameters(named.pop("parameters", {})),
        choose_by=str(named.pop("choose-by", Factors.choose_by)),
        names=names,
        **own,
    )
    _bridge.check({"neighbours": named.get("neighbours")})
    checked = replace(factors, options=named).canonical()
    options = {name: checked[name] for name in named}
    for name in named.keys() & {"optimize", "keep"}:
        # The shared options lack these if only a budget or a panel takes them.
        options[name] = _listed(named[name])
    if read_with is not None:
        options = _agreed(read_with, options) | options
    return replace(factors, options=options)


def _values(named: dict[str, Any], name: str) -> list[Any]:
    """The values of an argument that takes several. A Weka command line may hold commas."""
    if name not in named:
        return []
    values = _listed(named.pop(name))
    if not values:
        raise InputError(f"{name} is empty. Give at least one value, or leave it out.")
    plain = [type(value) is str and name != "k" and " -" not in value for value in values]
    return [
        item
        for value, splits in zip(values, plain, strict=True)
        for item in ([part.strip() for part in value.split(",")] if splits else [value])
    ]


def _aggregations() -> list[str]:
    """Every aggregation but the default."""
    (option,) = (option for option in _bridge.option_table() if option["name"] == "aggregation")
    return [name for name in option["value_label"].split("|") if name != option["default"]]


def _method(given: Any) -> str | None:
    method = None if given is None else canonical("method", given)
    if method in ("chain", *ADAPTATION_RIVALS):
        raise InputError(
            f"--method {method} has only one scope, so there is nothing to compare. Use br or lcn, "
            "or list it among the methods of a study (mlfs run)."
        )
    return method


def _agreed(read_with: Options, given: Options) -> Options:
    """The options that the data was read with. A test file needs them too."""
    reading = {option["name"] for option in _bridge.option_table() if option["group"] == "read"}
    used = {name: texts for name, texts in read_with.items() if name in reading}
    for name in reading & given.keys():
        if given[name] != _bridge.check(used)[name]:
            raise InputError(
                f"{name.replace('-', '_')} decides how data is read, and this is read already. "
                "Give it to load, or give compare the file's path."
            )
    return used


def _listed(value: Any) -> list[Any]:
    one = isinstance(value, str | Mapping) or not isinstance(value, Iterable)
    return [value] if one or hasattr(value, "fit") else list(value)


def _as_python(value: Any) -> str:
    """A function by its name, since its repr holds an address that differs from run to run."""
    return re.sub(r"<function ([\w.<>]*\.)?(\S+) at 0x\w+>", r"\2", " ".join(repr(value).split()))


def _is_text(value: Any) -> bool:
    return isinstance(value, str | int | float | Mapping)
