"""Reads a study's TOML file. Java checks the options' values; this checks the file's shape."""

import os
import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from mlfs_weka import _bridge
from mlfs_weka._errors import InputError, suggestion
from mlfs_weka._study.plan.factors import Factors
from mlfs_weka._study.plan.focus import Focus
from mlfs_weka._study.plan.naming import check_names
from mlfs_weka._study.plan.own_code import OwnCode, is_reference
from mlfs_weka._study.plan.parameters import check_parameters
from mlfs_weka._study.plan.plan import dataset_name
from mlfs_weka._study.plan.planning import file_options
from mlfs_weka._study.plan.setting import BUDGET, COLUMNS, MAX_COST

# Each factor, by its key and by the name of the option that it varies.
_FACTORS = {"learners": "learner", "scorers": "scorer", "aggregations": "aggregation"}
_FACTORS |= {"methods": "method", "scopes": "scope", "budgets": "budget"}
_TABLE_KEYS = ("datasets", "names", "parameters")
_BASELINE_KEYS = ("baseline", "no-baseline")
_FOLD_KEYS = ("folds", "repeats", "stratified")
# A dataset that has one of these has folds of its own, whatever the study says.
_OWN_FOLD_KEYS = ("test", "fold-column", "fold-file")
_REPORT_KEYS = ("names", "measures", "against", "latex-label")
_STUDY_KEYS = ("out", "datasets", "threads", "scheduler", "choose-by", *_REPORT_KEYS)
_DATASET_KEYS = ("name", "files")


class DatasetEntry(NamedTuple):
    name: str
    files: list[Path]
    factors: Factors


class StudyFile(NamedTuple):
    out: Path
    entries: list[DatasetEntry]
    threads: int | None
    scheduler: str | None
    focus: Focus


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """Put ``place`` in front of any complaint about the input."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def read(path: Path) -> StudyFile:
    with blaming(path):
        return _study(_load(path), path.absolute().parent)


def thread_count(given: Any) -> int | None:
    return None if given is None else int(_bridge.check({"threads": given})["threads"][0])


def _load(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{error.strerror}. Give the path of a study's TOML file.") from None
    except ValueError as error:
        raise InputError(f"This is not valid TOML in UTF-8: {error}.") from None


def _study(table: Mapping[str, Any], folder: Path) -> StudyFile:
    top = _known(table, _STUDY_KEYS)
    out = _text(top.pop("out", None), 'Name the output folder, as in out = "results".')
    datasets = top.pop("datasets", None)
    if not isinstance(datasets, list) or not datasets:
        raise InputError('List the datasets, as in datasets = ["enron.arff"].')
    threads, scheduler = thread_count(top.pop("threads", None)), top.pop("scheduler", None)
    if scheduler is not None:
        _text(scheduler, 'Give the scheduler as an address, as in "tcp://head:8786".')
    focus, names = _focus(top), check_names(top.pop("names", {}))
    advice = 'Give choose-by a measure, as in "hamming_loss".'
    aim = {"choose_by": _text(top.pop("choose-by"), advice)} if "choose-by" in top else {}
    code = OwnCode(folder, names)
    shared = _factor_fields(top, folder, code) | {"names": names, "sources": code.sources} | aim
    entries = []
    for number, dataset in enumerate(datasets, 1):
        with blaming(f"dataset {number}"):
            entries.append(_entry(dataset, shared, folder, code))
    name, count = Counter(entry.name for entry in entries).most_common(1)[0]
    if count > 1:
        raise InputError(
            f"{count} datasets are called '{name}'. Name each, as in "
            '{ name = "other", files = ["data.arff"] }.'
        )
    return StudyFile(_resolve(out, folder), entries, threads, scheduler, focus)


def _focus(top: dict[str, Any]) -> Focus:
    measures = [
        _text(name, 'Name the measures, as in measures = ["hamming_loss", "micro_f1"].')
        for name in _listed(top.pop("measures", []))
    ]
    texts = (
        _text(top.pop(key), f"Give '{key}' as a text in quotes.") if key in top else ""
        for key in ("against", "latex-label")
    )
    return Focus(measures, *texts)


def _entry(dataset: Any, shared: dict[str, Any], folder: Path, code: OwnCode) -> DatasetEntry:
    own = _known(dataset if isinstance(dataset, dict) else {"files": dataset}, _DATASET_KEYS)
    advice = 'Give a path, or a table such as { name = "birds", files = ["a.arff", "b.arff"] }.'
    paths = _listed(own.pop("files", None)) or [None]
    files = [_resolve(_text(path, advice), folder) for path in paths]
    name = _text(own.pop("name", dataset_name(files)), "Give its name as a text in quotes.")
    fields = _factor_fields(own, folder, code)
    has_own = "own_folds" in fields or any(key in fields["options"] for key in _OWN_FOLD_KEYS)
    replaced = _FOLD_KEYS if has_own else ()
    if has_own or "folds" in fields["options"]:
        fields.setdefault("own_folds", None)
    inherited = {key: value for key, value in shared["options"].items() if key not in replaced}
    options = inherited | fields["options"]
    return DatasetEntry(name, files, Factors(**(shared | fields | {"options": options})))


def _factor_fields(table: dict[str, Any], folder: Path, code: OwnCode) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for factor, option in (_FACTORS | {"k": ""}).items():
        if factor in table and option in table:
            raise InputError(f"Give '{factor}' or '{option}', not both.")
        if factor in table:
            fields[factor] = _listed(table.pop(factor))
        elif option in table:
            # As on the command line, several values of `learner` are one model's candidates.
            value = table.pop(option)
            fields[factor] = [value] if option == "learner" else _listed(value)
        if fields.get(factor) in ([], [[]]):
            raise InputError(f"'{factor}' is empty. List at least one value, or drop the key.")
        if factor in fields and option in ("scorer", "learner"):
            fields[factor] = code.value_of(option, fields[factor])
    sizes = {BUDGET: fields.pop("budgets")} if "budgets" in fields else {}
    sizes |= {scope: _listed(table.pop(scope)) for scope in (COLUMNS, MAX_COST) if scope in table}
    if sizes := {scope: own for scope, own in sizes.items() if own}:
        fields["sizes"] = sizes
    if "parameters" in table:
        fields["parameters"] = check_parameters(table.pop("parameters"))
    if is_reference(table.get("folds")):
        fields["own_folds"] = code.load(table.pop("folds"))
    for key in _BASELINE_KEYS:
        if key in table:
            if not isinstance(wanted := table.pop(key), bool):
                raise InputError(f"'{key}' is {wanted!r}. Give true or false.")
            fields["baseline"] = wanted == (key == "baseline")
    options = {name: _located(name, value, folder) for name, value in table.items()}
    return fields | {"options": options}


def _located(name: str, value: Any, folder: Path) -> Any:
    if isinstance(value, list):
        return [_located(name, item, folder) for item in value]
    if name != "labels":
        return str(_resolve(str(value), folder)) if name in file_options() else value
    # The labels are a file, or else a count or the names of columns.
    file = _resolve(str(value), folder)
    with suppress(OSError):  # a long list of names is too long for a path
        return str(file) if file.suffix.lower() == ".xml" or file.is_file() else value
    return value


def _known(table: Mapping[str, Any], own_keys: Collection[str]) -> dict[str, Any]:
    options = [option["name"] for option in _bridge.option_table() if option["name"] != "threads"]
    known = [*own_keys, *_FACTORS, *_BASELINE_KEYS, "parameters", *options]
    for key, value in table.items():
        if key.replace("_", "-") not in known:
            if key.replace("_", "-") in _STUDY_KEYS:
                raise InputError(f"'{key}' holds for the whole study. Move it to the top.")
            advice = suggestion(key.lower(), known) or (
                f" Use {', '.join([*own_keys, *_FACTORS])}, baseline, or an option of mlfs "
                "evaluate for reading, selecting, learning or folds."
            )
            raise InputError(f"There is no key '{key}'.{advice}")
        if key not in _TABLE_KEYS and any(isinstance(v, dict) for v in _listed(value)):
            raise InputError(
                f"'{key}' is a table. Give a value or a list of values. Display names go in a "
                'table of their own, as in names = { "mine:score" = "My method" }, and so '
                'do parameters, as in parameters = { "mine:score" = { alpha = [0.1, 1] } }.'
            )
    return {key.replace("_", "-"): value for key, value in table.items()}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _text(value: Any, advice: str) -> str:
    if not isinstance(value, str) or not value:
        raise InputError(advice)
    return value


def _resolve(path: str, folder: Path) -> Path:
    """A path may start with ``~`` or with an environment variable, as in ``$DATA/enron.arff``."""
    if variable := re.match(r"\$\{?(\w+)\}?(?=/)", path):
        if not os.environ.get(variable[1]):
            raise InputError(f"{path} needs the environment variable {variable[1]}. Set it.")
        return Path(os.environ[variable[1]] + path[variable.end() :]).expanduser().absolute()
    return folder / Path(path).expanduser()
