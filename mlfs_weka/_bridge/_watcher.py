"""Waits for Java's work, passing on its notices and progress, and stops it on Ctrl-C."""

import sys
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from types import FrameType
from typing import Any, Self

from mlfs_weka._errors import NoticeWarning

_POLL_MILLISECONDS = 50
_STOP_MILLISECONDS = 1000
_QUIET_SECONDS = 0.5


class _Entered(threading.local):
    def __init__(self) -> None:
        self.watchers: list[Watcher] = []


_entered = _Entered()


def warn(message: str) -> None:
    """Warn at the line that called this package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").startswith("mlfs_weka."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, NoticeWarning, stacklevel=level)


class Watcher:
    """Says, for the calls made inside ``with``, where notices go and whether progress shows.

    One watcher may be entered on many threads. Outside any, notices are warnings and there is
    no progress bar.
    """

    def __init__(self, progress: bool = False, notice: Callable[[str], object] = warn) -> None:
        self.progress = progress
        self.notice = notice
        self.cancelled = False

    def __enter__(self) -> Self:
        _entered.watchers.append(self)
        return self

    def __exit__(self, *failure: object) -> None:
        _entered.watchers.pop()

    def cancel(self) -> None:
        """Make the running and later calls raise ``CancelledError``. Any thread may call this."""
        self.cancelled = True


def notice(message: str) -> None:
    """Tell the user something, in the way that Java's notices reach them."""
    _watcher().notice(message)


def _watcher() -> Watcher:
    return _entered.watchers[-1] if _entered.watchers else Watcher()


def wait(call: Any, do_callback: Callable[[Any], object] | None = None) -> Any:
    """Return the result of an ``mlfs.bridge.Call``, and meanwhile do its callbacks."""
    watcher = _watcher()
    bar = _Bar()
    inbox = call.inbox()
    ended = False
    try:
        while not ended:
            if watcher.cancelled:
                raise CancelledError
            ended = call.endsWithin(_POLL_MILLISECONDS)
            for message in inbox.takeNotices():
                bar.clear()
                watcher.notice(str(message))
            if watcher.progress and not ended:
                bar.show(inbox.latest())
            if do_callback and (callback := inbox.nextCallback()) is not None:
                do_callback(callback)
    finally:
        bar.close()
        if not ended:
            call.cancel()
            call.endsWithin(_STOP_MILLISECONDS)
    return call.result()


class _Bar:
    def __init__(self) -> None:
        self._stage = ""
        self._tqdm: Any = None

    def show(self, progress: Any) -> None:
        if progress is None:
            return
        if self._tqdm is None or str(progress.stage()) != self._stage:
            from tqdm.auto import tqdm

            self.close()
            self._stage = str(progress.stage())
            # disable=None keeps a pipe silent.
            self._tqdm = tqdm(desc=self._stage, leave=False, delay=_QUIET_SECONDS, disable=None)
        self._tqdm.total = int(progress.total()) or None
        self._tqdm.update(max(0, int(progress.done()) - self._tqdm.n))

    def clear(self) -> None:
        if self._tqdm is not None:
            self._tqdm.clear()

    def close(self) -> None:
        if self._tqdm is not None:
            self._tqdm.close()
