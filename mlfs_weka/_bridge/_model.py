"""A trained model that lives in Java."""

import json
import os
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from mlfs_weka._bridge import _matrices
from mlfs_weka._bridge._data import Feature, JavaDataset, Paths, features_of
from mlfs_weka._bridge._errands import Errands
from mlfs_weka._bridge._java import calls_java, java
from mlfs_weka._bridge._options import Options, absolute, encode
from mlfs_weka._bridge._watcher import wait
from mlfs_weka._errors import InputError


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
        # The model keeps how its data was read, but new rows need not have an id or a group.
        merged = {**data.read_with, "id": None, "groups": None, **options}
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
        """Its options, method, global, features (a count), used_features, labels and hierarchy."""
        return json.loads(str(java("Models").summary(self.handle)))

    @cached_property
    @calls_java
    def features(self) -> list[Feature]:
        return features_of(self.handle.schema())

    @cached_property
    @calls_java
    def labels(self) -> list[dict[str, Any]]:
        """Each label's ranked features, and what ``auto`` chose for it."""
        return json.loads(str(java("Models").labels(self.handle)))


class Predicting:
    """Predicts one batch of rows after another, as confidences of shape (rows, labels)."""

    @calls_java
    def __init__(self, model: JavaModel, options: Options) -> None:
        self._handle = java("Predicting")(model.handle, encode(options))
        self._errands = Errands({}, model.fitted)

    def _wait(self, call: Any) -> Any:
        return wait(call, self._errands.do)

    @calls_java
    def named(self, rows: JavaDataset) -> np.ndarray:
        return np.array(self._wait(self._handle.named(rows.handle))).T

    @calls_java
    def files(self, paths: Paths) -> np.ndarray:
        return np.array(self._wait(self._handle.files([absolute(path) for path in paths]))).T

    @calls_java
    def cells(self, used: Any) -> np.ndarray:
        """Predict from a CSC matrix of just the features that the model uses."""
        return np.array(self._wait(self._handle.cells(_matrices.to_java(used), used.shape[0]))).T
