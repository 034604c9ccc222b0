"""An identity for a user's code: the same in every process, and another once the code changes."""

import contextlib
import functools
import hashlib
import inspect
import pickle
import sys
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any


def fingerprint(value: Any) -> str:
    """Return a hash of a function or estimator with its parameters and the code that it uses.

    Code of an installed library counts by its name and version. Files that it reads do not count.
    """
    return hashlib.sha256(repr(_described(value, {})).encode()).hexdigest()[:12]


def _described(value: Any, seen: dict[int, Any]) -> Any:
    if value is None or isinstance(value, str | bytes | int | float | complex):
        return value
    if id(value) in seen:
        return "again"
    if callable(value) or not isinstance(value, tuple | frozenset):
        # Kept, so that no later object takes its id.
        seen[id(value)] = value
    return [_described(part, seen) for part in _parts(value)]


def _parts(value: Any) -> list[Any]:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, set | frozenset):
        return sorted(map(fingerprint, value))
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, ModuleType):
        return [value.__name__, _release(value.__name__) or _source_hash(value.__name__)]
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if inspect.ismethod(value):
        return [value.__func__, value.__self__]
    if isinstance(value, type | FunctionType):
        return [value.__qualname__, sys.modules.get(value.__module__), *_definition(value)]
    if hasattr(value, "get_params"):
        return [type(value), value.get_params(deep=False)]
    if hasattr(value, "__wrapped__"):
        return [type(value), value.__wrapped__]
    if not _release(type(value).__module__) and hasattr(value, "__dict__"):
        return [type(value), vars(value)]
    return [type(value), _data_hash(value)]


def _definition(value: type | FunctionType) -> list[Any]:
    if isinstance(value, type):
        if _release(value.__module__):
            return []
        return [value.__bases__, *filter(inspect.isfunction, vars(value).values())]
    enclosed = []
    for cell in value.__closure__ or ():
        with contextlib.suppress(ValueError):
            enclosed.append(cell.cell_contents)
    if _release(value.__module__):
        return [value.__code__, enclosed]
    known = value.__globals__
    used = [known[name] for name in _names(value.__code__) if name in known]
    if _source_hash(value.__module__):
        # A file states its constants. The lists and tables that it fills are no part of the method.
        used = [own for own in used if callable(own) or isinstance(own, ModuleType)]
    return [value.__code__, value.__defaults__, value.__kwdefaults__, enclosed, used]


def _names(code: CodeType) -> list[str]:
    inner = [own for own in code.co_consts if isinstance(own, CodeType)]
    return [*code.co_names, *(name for own in inner for name in _names(own))]


def _release(module: str | None) -> str | None:
    """Return the version of an installed library, or None for the user's own code."""
    top = (module or "").partition(".")[0]
    if top in sys.stdlib_module_names:
        return "standard"
    package = sys.modules.get(top)
    folders = Path(getattr(package, "__file__", None) or "").parts
    if {"site-packages", "dist-packages"}.isdisjoint(folders):
        return None
    return str(getattr(package, "__version__", None) or _source_hash(module))


def _source_hash(module: str | None) -> str | None:
    file = Path(getattr(sys.modules.get(module or ""), "__file__", None) or "")
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else None


def _data_hash(value: Any) -> str | None:
    import joblib

    try:
        return joblib.hash(value)
    except (pickle.PicklingError, TypeError, AttributeError):
        # A lock or an open file says nothing about the method.
        return None
