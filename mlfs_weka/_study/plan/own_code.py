"""Finds the user's functions, learners and splitters that are named as ``module:name``."""

import ast
import importlib
import re
import sys
from collections.abc import Iterator, Mapping
from functools import reduce
from importlib.util import cache_from_source
from pathlib import Path
from typing import Any

from mlfs_weka import _bridge
from mlfs_weka._errors import InputError, suggestion
from mlfs_weka._study.plan.plan import digest

_REFERENCE = re.compile(r"([^\W\d][\w.]*):([^\W\d][\w.]*)")


def is_reference(value: Any) -> bool:
    return type(value) is str and bool(_REFERENCE.fullmatch(value))


class OwnCode:
    """Looks in one folder first, and then among the installed packages."""

    def __init__(self, folder: Path, names: Mapping[str, str]) -> None:
        self._folder, self._names = folder, names
        self._fresh: set[str] = set()
        #: For each scorer and learner, a digest of the folder's files that its module imports.
        self.sources: dict[str, str] = {}

    def value_of(self, option: str, value: Any) -> Any:
        """A scorer or learner as the bridge takes it, whether it is a name, a reference or live."""
        if isinstance(value, list | tuple):
            return [self.value_of(option, item) for item in value]
        if not is_reference(value):
            return _bridge.PythonPart.of(option, value)
        part = _bridge.PythonPart.of(option, self.load(value))
        if not isinstance(part, _bridge.PythonPart):
            what = "function" if option == "scorer" else "scikit-learn classifier"
            raise InputError(f"{value} is {part!r}, but a {option} of your own is a {what}.")
        # Set afterwards, so that another display name changes no task's key.
        part.name = self._names.get(value, part.name)
        part.reference = value
        files = self._files(value.split(":")[0]).values()
        self.sources[part] = digest(sorted(file.read_bytes().hex() for file in files))
        return part

    def load(self, reference: str) -> Any:
        """What the reference names. A class gives an instance with its default parameters."""
        module_name, path = reference.split(":")
        try:
            module = self._import(module_name)
            if not hasattr(module, first := path.split(".")[0]):
                raise InputError(
                    f"{reference}: the module {module_name} has no '{first}'."
                    f"{suggestion(first, vars(module))}"
                )
            found = reduce(getattr, path.split("."), module)
            return found() if isinstance(found, type) else found
        except InputError:
            raise
        except Exception as error:
            absent = isinstance(error, ModuleNotFoundError) and error.name == module_name
            advice = f"Put {module_name}.py in {self._folder}, or install it." if absent else ""
            raise InputError(
                f"{reference} cannot be loaded: {type(error).__name__}: {error}. {advice}".strip()
            ) from error

    def _import(self, name: str) -> Any:
        files = self._files(name)
        # The files may have been edited since this process last read them.
        for stale in files.keys() - self._fresh:
            sys.modules.pop(stale, None)
            Path(cache_from_source(str(files[stale]))).unlink(missing_ok=True)
        if files:
            # It stays there, as a script's folder does, for imports inside of functions.
            sys.path[:] = dict.fromkeys([str(self._folder), *sys.path])
            importlib.invalidate_caches()
        module = importlib.import_module(name)
        self._fresh |= files.keys()
        if name in files:
            import cloudpickle

            # A cluster's workers then get the code itself, and need no copy of the files.
            for loaded in files.keys() & sys.modules.keys():
                cloudpickle.register_pickle_by_value(sys.modules[loaded])
        return module

    def _files(self, name: str) -> dict[str, Path]:
        """The folder's modules that importing this one reaches."""
        found: dict[str, Path] = {}
        waiting = [name]
        while waiting:
            module = waiting.pop()
            if module in found or module.split(".")[0] in ("", *sys.stdlib_module_names):
                continue
            stem = self._folder.joinpath(*module.split("."))
            for file in (stem / "__init__.py", stem.with_suffix(".py")):
                if module not in found and file.is_file():
                    found[module] = file
                    waiting += [module.rpartition(".")[0], *_imports(module, file)]
        return found


def _imports(module: str, file: Path) -> Iterator[str]:
    package = module.split(".")[: None if file.name == "__init__.py" else -1]
    for node in ast.walk(ast.parse(file.read_bytes(), str(file))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else []
            base += [node.module] if node.module else []
            yield ".".join(base)
            yield from (".".join([*base, alias.name]) for alias in node.names)
