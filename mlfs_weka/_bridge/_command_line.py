"""The jar's commands, run in this process."""

import ctypes
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager

from mlfs_weka._bridge._java import calls_java, java

_INTERRUPTED = 130
_POLL_SECONDS = 0.1
_STOP_SECONDS = 3
_UTF8_CODE_PAGE = 65001


@calls_java
def run_cli(argv: Sequence[str]) -> int:
    """Run a command on the process's own stdout and stderr, and return its exit code."""
    switch = java("StopSwitch")()
    code: Future[int] = Future()

    @calls_java
    def run() -> int:
        main = java("mlfs.cli.Main")
        return int(main.run(list(argv), os.isatty(2), switch))

    def report() -> None:
        try:
            code.set_result(run())
        except Exception as error:
            code.set_exception(error)

    sys.stdout.flush()
    sys.stderr.flush()
    # Python hears Ctrl-C only on its main thread, so that one must stay out of Java.
    with _utf8_console():
        threading.Thread(target=report, daemon=True).start()
        try:
            # On Windows, Ctrl-C does not end a wait that has no time limit.
            while not code.done():
                wait([code], _POLL_SECONDS)
        except KeyboardInterrupt:
            switch.cancel()
            wait([code], _STOP_SECONDS)
            return _INTERRUPTED
    return code.result()


@contextmanager
def _utf8_console() -> Iterator[None]:
    """Java writes UTF-8, which a Windows console would show by its own code page."""
    if not hasattr(ctypes, "windll"):
        yield
        return
    console = ctypes.windll.kernel32
    before = console.GetConsoleOutputCP()
    console.SetConsoleOutputCP(_UTF8_CODE_PAGE)
    try:
        yield
    finally:
        console.SetConsoleOutputCP(before)
