"""A trained model that lives in Java."""

import json
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from mlfs_weka._bridge._data import JavaDataset, names_of, table_of
from mlfs_weka._bridge._java import calls_java, java
from mlfs_weka._bridge._options import Options, absolute, encode
from mlfs_weka._bridge._watcher import wait
from mlfs_weka._errors import InputError


class Reads(NamedTuple):
    """The columns that a model reads."""

    #: The number of columns that it was trained on.
    width: int
    #: Where each stands among those; -1 if the model makes it from raw text.
    positions: np.ndarray
    names: list[str]
    #: Its columns of raw text.
    texts: list[str]
    #: Whether every column is a term of those texts.
    only_words: bool
    #: The names, and those of the input columns that they come from.
    wanted: frozenset[str]
    #: Whether any name is more than x and its position.
    are_named: bool


class JavaModel:
    """Wraps an ``mlfs.learning.Model``. It pickles as the bytes of its model file.

    ``fitted`` are the scikit-learn classifiers that its nodes stand for, by their numbers, and
    ``places`` says for the bytes of such a model which nodes those are.
    """

    def __init__(self, source: Any, fitted: Sequence[Any] = (), places: str | None = None) -> None:
        self._source, self.fitted, self._places = source, list(fitted), places

    @classmethod
    @calls_java
    def train(cls, data: JavaDataset, options: Options) -> Self:
        merged = {**data.read_with, **options}
        fitted: list[Any] = []
        handle = data.run(java("Models").train, merged, fitted)
        if not fitted:
            return cls(handle)
        # Tuning fits many more classifiers than the model keeps.
        places = str(java("PythonModel").places(handle))
        kept = {place["number"] for place in json.loads(places) if place}
        fitted = [own if number in kept else None for number, own in enumerate(fitted)]
        return cls(handle, fitted, places) if kept else cls(handle)

    @classmethod
    @calls_java
    def load(cls, path: str | os.PathLike[str], trust: bool) -> Self:
        return cls(wait(java("Models").load(absolute(path), trust)))

    @calls_java
    def save(self, path: str | os.PathLike[str]) -> None:
        if self.fitted:
            kind = next(own.name for own in self.fitted if own is not None)
            raise InputError(
                f"A model of the scikit-learn learner {kind} cannot be saved as a model file: such "
                "a file holds no Python code, so that it is safe to open and Java can read it. "
                "Store the estimator with pickle or joblib.dump, or fit a built-in learner."
            )
        with _no_draft_after_sigterm():
            wait(java("Models").save(self.handle, absolute(path)))

    def __reduce__(self) -> tuple[type[Self], tuple[bytes, list[Any], str | None]]:
        stored = self._source if isinstance(self._source, bytes) else self._to_bytes()
        return type(self), (stored, self.fitted, self._places)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @calls_java
    def _to_bytes(self) -> bytes:
        return bytes(memoryview(wait(java("Models").toBytes(self.handle))))

    @property
    @calls_java
    def handle(self) -> Any:
        # Not opened while unpickling, where an error would hang a multiprocessing pool.
        if isinstance(source := self._source, bytes):
            self._source = wait(java("Models").fromPickle(source, self._places))
        return self._source

    @cached_property
    @calls_java
    def summary(self) -> dict[str, Any]:
        """What ``Models.Summary`` holds."""
        return json.loads(str(java("Models").summary(self.handle)))

    @cached_property
    @calls_java
    def reads(self) -> Reads:
        told = json.loads(str(java("Models").reads(self.handle)))
        width, positions, names, texts, only_words, inputs = told.values()
        are_named = any(name != f"x{at}" for name, at in zip(names, positions, strict=True))
        wanted = frozenset([*names, *texts, *inputs])
        return Reads(
            width, np.array(positions, np.intp), names, texts, only_words, wanted, are_named
        )

    @cached_property
    @calls_java
    def ready(self) -> Any:
        return java("ReadyModel")(self.handle)

    @calls_java
    def panel(self, options: Options) -> list[dict[str, Any]]:
        """Return each ``PanelReport.Member``, priced if the options have costs."""
        return json.loads(str(java("Models").panel(self.handle, encode(options))))

    @calls_java
    def with_classes(self, classes: Sequence[str | float]) -> Self:
        return self.replaced(java("Models").withClasses(self.handle, json.dumps(classes)))

    @calls_java
    def of_classes(self) -> Self:
        return self.replaced(java("Models").ofClasses(self.handle))

    @calls_java
    def replaced(self, handle: Any) -> Self:
        """Return a changed form of this model, which stands for the same fitted classifiers."""
        places = str(java("PythonModel").places(handle)) if self.fitted else None
        return type(self)(handle, self.fitted, places)

    @calls_java
    def read_frame(self, frame: Any) -> JavaDataset:
        """Return the columns of a pandas DataFrame that it reads, by their kinds in training."""
        return JavaDataset(wait(java("Tables").readBy(table_of(frame, "X"), self.handle)))

    @calls_java
    def feature_names(self) -> list[str]:
        return names_of(self.handle.schema())

    @cached_property
    @calls_java
    def labels(self) -> list[dict[str, Any]]:
        """Each label's features, scores and effects by rank; its learner, cost and threshold."""
        return json.loads(str(java("Models").labels(self.handle)))


@contextmanager
def _no_draft_after_sigterm() -> Iterator[None]:
    """Left to itself, SIGTERM ends the process before Java can remove a half-written file."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return

    def end(*_: object) -> None:
        java("mlfs.io.WholeFile").abandonAll()
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)

    signal.signal(signal.SIGTERM, end)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
