"""Options on their way to Java, which holds their names, defaults and checks."""

import functools
import json
import os
from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from mlfs_weka._bridge._java import calls_java, java
from mlfs_weka._bridge._python_part import PythonPart

Options = Mapping[str, Any]

# Java takes the seeds below this, and NumPy any.
_SEED_LIMIT = 2**31


def encode(options: Options) -> str:
    """Return the JSON ``{name: [texts]}`` that Java parses. None stands for the default."""
    return json.dumps(texts(options))


def texts(options: Options) -> dict[str, list[str]]:
    """Return the options under their dashed names. A user's own object becomes a PythonPart."""
    given = {name.replace("_", "-"): value for name, value in options.items() if value is not None}
    return {name: _texts(name, value) for name, value in given.items()}


def parts_in(options: Mapping[str, list[str]]) -> dict[str, PythonPart]:
    return {text: text for own in options.values() for text in own if isinstance(text, PythonPart)}


def absolute(path: str | os.PathLike[str]) -> str:
    """Return the path as Java needs it: the JVM does not follow ``os.chdir``."""
    return str(Path(path).expanduser().absolute())


def _texts(name: str, value: Any) -> list[str]:
    if isinstance(part := PythonPart.of(name, value), PythonPart):
        return [part]
    if name == "seed" and isinstance(value, Integral) and int(value) >= _SEED_LIMIT:
        # Hashed, since a remainder would give 2**31 the choices of the seed 0.
        return [str(np.random.SeedSequence(int(value)).generate_state(1)[0] % _SEED_LIMIT)]
    if hasattr(value, "to_commandline"):
        return [str(value.to_commandline()).strip()]
    if isinstance(value, os.PathLike) or (isinstance(value, str) and _names_a_file(name, value)):
        return [absolute(value)]
    if isinstance(value, Mapping):
        return [f"{key}={text}" for key, own in value.items() for text in _texts(name, own)]
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [text for item in value for text in _texts(name, item)]
    return [str(value).lower() if isinstance(value, bool) else str(value)]


def _names_a_file(option: str, text: str) -> bool:
    declaring = (".xml", ".ttl", ".nt", ".rdf")
    return option in _file_options() or (option == "labels" and text.lower().endswith(declaring))


@functools.cache
def _file_options() -> frozenset[str]:
    return frozenset(own["name"] for own in option_table() if own["value_label"] == "FILE")


@functools.cache
@calls_java
def option_table() -> list[dict[str, Any]]:
    """Return each option's name, value_label, default, repeatable, help and group."""
    return json.loads(str(java("OptionTable").describe()))


@calls_java
def check(options: Options) -> dict[str, list[str]]:
    """Refuse bad or clashing options, and return every option's canonical texts."""
    given = texts(options)
    parts = parts_in(given)
    canonical = json.loads(str(java("OptionTable").check(json.dumps(given))))
    return {name: [parts.get(text, text) for text in own] for name, own in canonical.items()}


@calls_java
def versions() -> dict[str, str]:
    version = java("mlfs.common.Version")
    return {
        "mlfs-weka": str(version.library()),
        "weka": str(version.weka()),
        "java": str(java("java.lang.System").getProperty("java.version")),
    }
