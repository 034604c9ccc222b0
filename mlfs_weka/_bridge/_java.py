"""The door to Java: its classes go in, and only plain Python exceptions come out."""

import functools
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any, ParamSpec, TypeVar

import jpype

from mlfs_weka import _jvm
from mlfs_weka._errors import InputError, JavaError

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


@functools.cache
def java(name: str) -> Any:
    """Return a Java class. A bare name is one of ``mlfs.bridge``."""
    return jpype.JClass(name if "." in name else f"mlfs.bridge.{name}")


def calls_java(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Start the JVM before ``function``, and translate what Java throws in it."""

    @functools.wraps(function)
    def guarded(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        _jvm.start()
        try:
            _offer_table_files()
            return function(*args, **kwargs)
        except jpype.JException as thrown:
            error = _translate(thrown)
        # Raised out here: a Java exception as its context would kill a worker that pickles it.
        try:
            raise error
        finally:
            # Otherwise the error's traceback is in a cycle, and keeps its Java objects alive.
            del error

    return guarded


@functools.cache
def _offer_table_files() -> Any:
    """Let every command and function that reads a path take the formats that Python opens."""

    def convert(*arguments: Any) -> Any:
        from mlfs_weka._bridge._table_files import convert

        return convert(*arguments)

    converter = jpype.JProxy("mlfs.io.assembly.TableConverter", dict={"convert": convert})
    java("mlfs.io.DataFiles").useConverter(converter)

    def facts(*arguments: Any) -> Any:
        from mlfs_weka._bridge._table_files import skos_facts

        return skos_facts(*arguments)

    parser = jpype.JProxy("mlfs.io.vocabulary.SkosFile$Parser", dict={"facts": facts})
    java("mlfs.io.vocabulary.SkosFile").useParser(parser)
    return converter, parser


def _translate(thrown: Any) -> Exception:
    if isinstance(thrown, java("java.lang.OutOfMemoryError")):
        megabytes = int(java("java.lang.Runtime").getRuntime().maxMemory()) >> 20
        return MemoryError(
            f"Java's heap of {megabytes} MB is full. Start again with a larger one, such as "
            f"{_jvm.heap_setting(megabytes // 512 + 1)}, or use fewer rows or a smaller k."
        )
    if isinstance(thrown, java("java.util.concurrent.CancellationException")):
        return CancelledError()
    if isinstance(thrown, java("mlfs.common.InputException")):
        return InputError(f"{thrown.getMessage()}{_jvm.advice()}")
    error = JavaError(f"{thrown.toString()}{_jvm.advice()}")
    error.add_note(str(thrown.stacktrace()))
    return error
