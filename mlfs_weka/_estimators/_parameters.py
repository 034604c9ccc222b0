"""scikit-learn's parameters as Java's options, and back."""

import csv
import io
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from joblib import cpu_count
from sklearn.utils import check_random_state

from mlfs_weka._errors import InputError

_PYTHON_ONLY = ("hierarchy", "vocabulary", "verbose", "random_state", "n_jobs")


def to_options(parameters: Mapping[str, Any]) -> dict[str, Any]:
    options = {name: value for name, value in parameters.items() if name not in _PYTHON_ONLY}
    if "random_state" in parameters:
        options["seed"] = _seed(parameters["random_state"])
    options["threads"] = _threads(parameters.get("n_jobs"))
    return options


def order_text(order: Sequence[str | int], labels: Sequence[str]) -> str:
    """Return a chain's order as the one CSV record of names that Java reads."""
    by_position: dict[str | int, str] = dict(enumerate(labels))
    record = io.StringIO()
    writer = csv.writer(record, quoting=csv.QUOTE_ALL, lineterminator="")
    writer.writerow(by_position.get(label, label) for label in order)
    return record.getvalue()


def by_label(value: Any) -> Any:
    """Return a dict from label to number as the texts LABEL=NUMBER, and anything else as it is."""
    return (
        [f"{label}={own}" for label, own in value.items()] if isinstance(value, Mapping) else value
    )


def from_options(texts: Mapping[str, list[str]], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """Return the parameters among ``defaults`` that a stored model's options give."""
    parameters: dict[str, Any] = {}
    for name, default in defaults.items():
        values = texts.get("seed" if name == "random_state" else name.replace("_", "-"), [])
        if len(values) > 1:
            parameters[name] = values
        elif values and isinstance(default, bool):
            parameters[name] = values[0] == "true"
        elif (
            values
            and name in ("k", "budget", "columns", "neighbours", "random_state")
            and values[0].isdecimal()
        ):
            parameters[name] = int(values[0])
        elif values and name == "max_cost":
            parameters[name] = float(values[0])
        elif values:
            parameters[name] = values[0]
    return parameters


def portable(value: Any) -> Any:
    """Return a parameter with Weka objects as their command lines, which need no JVM to copy."""
    if isinstance(value, list | tuple):
        return type(value)(map(portable, value))
    return str(value.to_commandline()).strip() if hasattr(value, "to_commandline") else value


def _seed(random_state: Any) -> int:
    if isinstance(random_state, Integral):
        return int(random_state)
    return int(check_random_state(random_state).randint(np.iinfo(np.int32).max))


def _threads(n_jobs: Any) -> int | None:
    if n_jobs is None:
        return None
    if not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise InputError(f"n_jobs is {n_jobs!r}. Give a number of threads, or -1 for all cores.")
    return int(n_jobs) if int(n_jobs) > 0 else max(1, cpu_count() + 1 + int(n_jobs))
