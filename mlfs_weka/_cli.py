"""The ``mlfs`` command. Those of its commands that are the jar's go to Java as they are."""

import gc
import io
import os
import signal
import sys
import traceback
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from mlfs_weka._errors import InputError, JavaError, suggestion

_JAVA_COMMANDS = {
    "info": "Show a dataset's statistics.",
    "select": "List the features that matter to each label, or with -k rank them.",
    "evaluate": "Cross-validate one model, or measure it on a test file.",
    "train": "Fit a model and save it.",
    "predict": "Label new rows with a saved model.",
    "decide": "Change how a saved model decides, without training again.",
}
_COMMANDS = {
    "compare": "Compare local with global selection over a grid of k, and write a report.",
    **_JAVA_COMMANDS,
    "run": "Run or resume a study of many datasets.",
    "report": "Write a report again from stored results.",
    "convert": "Turn any readable format, RDF included, into MULAN's ARFF and XML.",
}
_FAILED, _BAD_INPUT, _INTERRUPTED, _TERMINATED = 1, 2, 130, 143
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")

    def print_help(self, file: Any = None) -> None:
        # argparse's own would hide a failure to write.
        print(self.format_help(), end="", file=file)


class _Output(io.FileIO):
    """Standard output whose failure says what failed."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            # Python would complain again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            if isinstance(error, BrokenPipeError):
                raise
            raise OSError(f"Cannot write to standard output: {error.strerror}.") from None


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if argv is not None:
        return _run(words)
    _take_streams()
    terminated = []

    def unwind(*_: object) -> None:
        terminated.append(True)
        raise KeyboardInterrupt

    # SIGTERM ends the work as Ctrl-C does, so that no partial file or worker is left.
    signal.signal(signal.SIGTERM, unwind)
    # A command makes few cycles, and searching the libraries' objects for them takes long.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    code = _run(words)
    gc.freeze()
    return _TERMINATED if terminated else code


def _take_streams() -> None:
    """Write UTF-8 as the jar does, whatever code page the system prefers for files and pipes."""
    if (own := sys.__stdout__) and sys.stdout is own and not own.isatty():
        raw = _Output(own.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), "utf-8", line_buffering=True)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _run(words: list[str]) -> int:
    try:
        code = _dispatch(words)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        kept = " Finished tasks are kept; the same command goes on." if words[0] == "run" else ""
        print(f"Stopped.{kept}", file=sys.stderr)
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader, such as head, has seen enough.
        return _FAILED
    except Exception as error:
        if "--debug" in words:
            traceback.print_exc()
        print(f"error: {_describe(error)}", file=sys.stderr)
        return _BAD_INPUT if isinstance(error, InputError) else _FAILED


def _dispatch(words: list[str]) -> int:
    command = words[0] if words else ""
    if command in ("-h", "--help", "help"):
        print("Usage: mlfs COMMAND [DATA] [options]\n")
        print(*(f"  {name:9} {summary}" for name, summary in _COMMANDS.items()), sep="\n")
        print("\nmlfs COMMAND --help lists its options. To see it work, run: mlfs compare")
        return 0
    if command in (*_JAVA_COMMANDS, "-V", "--version"):
        from mlfs_weka._bridge import run_cli

        return run_cli(words)
    if command not in _COMMANDS:
        problem = f"There is no command '{command}'." if command else "No command is given."
        raise InputError(
            f"{problem}{suggestion(command, _COMMANDS)} "
            f"Start with one of {', '.join(_COMMANDS)}, or --help."
        )
    add_arguments, run = _python_command(command)
    try:
        arguments = _parse(command, add_arguments, words[1:])
    except SystemExit as ended:  # argparse's way out after --help
        return int(ended.code or 0)
    return run(arguments) or 0


def _python_command(
    name: str,
) -> tuple[Callable[[ArgumentParser], None], Callable[[Namespace], int | None]]:
    if name == "convert":
        from mlfs_weka._convert import _command

        return _command.add_arguments, _command.run
    from mlfs_weka._study import _commands

    return {
        "compare": (_commands.add_compare_arguments, _commands.compare),
        "run": (_commands.add_run_arguments, _commands.run),
        "report": (_commands.add_report_arguments, _commands.report),
    }[name]


def _parse(
    command: str, add_arguments: Callable[[ArgumentParser], None], words: list[str]
) -> Namespace:
    parser = _Parser(prog=f"mlfs {command}", description=_COMMANDS[command], allow_abbrev=False)
    add_arguments(parser)
    parser.add_argument("--quiet", action="store_true", help="Show no progress and no notices.")
    parser.add_argument("--debug", action="store_true", help="Show the stack trace of an error.")
    arguments, unknown = parser.parse_known_intermixed_args(words)
    if unknown:
        known = [flag for action in parser._actions for flag in action.option_strings]
        what = "has no option" if unknown[0].startswith("-") else "cannot use the extra argument"
        raise InputError(
            f"{command} {what} {unknown[0]}.{suggestion(unknown[0], known)} "
            f"See {parser.prog} --help."
        )
    return arguments


def _describe(error: Exception) -> str:
    if isinstance(error, InputError | JavaError | MemoryError | OSError):
        return str(error) or "Python ran out of memory."
    return f"{error!r}. This is a fault in mlfs-weka; --debug shows where."
