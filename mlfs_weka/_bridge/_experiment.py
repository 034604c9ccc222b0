"""The folds that a dataset is measured on."""

import json
from base64 import b64decode
from collections.abc import Iterable, Sequence
from math import isnan
from typing import Any

from mlfs_weka._bridge._calls import run
from mlfs_weka._bridge._data import JavaDataset
from mlfs_weka._bridge._java import calls_java, java
from mlfs_weka._bridge._options import Options
from mlfs_weka._bridge._watcher import wait


class Fold:
    """One fold, which ranks once for all its k and learners. Threads may share it."""

    def __init__(self, handle: Any) -> None:
        self._handle = handle

    @calls_java
    def evaluate(self, options: Options) -> dict[str, Any]:
        """Return the fold's result. Its ``selected`` is a text for ``stability`` and ``unpack``."""
        found = json.loads(str(run(java("Folds").evaluate, self._handle, options=options)))
        return found["result"] | {"selected": found["selected"]}

    @calls_java
    def overlap(self, options: Options) -> dict[str, float | None]:
        return json.loads(str(run(java("Folds").overlap, self._handle, options=options)))

    @calls_java
    def train(self) -> JavaDataset:
        return JavaDataset(self._handle.train())


class Experiment:
    """The folds that the options describe, with any groups kept whole, or else the given splits."""

    @calls_java
    def __init__(
        self,
        data: JavaDataset,
        options: Options,
        splits: Sequence[tuple[list[int], list[int]]] | None = None,
        groups: list[str] | None = None,
    ) -> None:
        folds = java("Folds")
        rows = data.handle if groups is None else folds.withGroups(data.handle, groups)
        if splits is None:
            self._handle = run(folds.experiment, rows, options=options)
        else:
            train, test = map(list, zip(*splits, strict=True))
            self._handle = run(folds.split, rows, train, test, options=options)
        self._size = int(self._handle.size())

    def __len__(self) -> int:
        return self._size

    @calls_java
    def check(self, options: Options) -> None:
        """Refuse data that the options cannot train on; warn of a learner that will not scale."""
        run(java("Folds").check, self._handle, options=options)

    @calls_java
    def selection(self, options: Options, fold: int | None, weights: bool) -> dict[str, Any]:
        """Return what ``select`` does, on a fold's training rows or else on all rows."""
        rows = self._handle.data() if fold is None else self.fold(fold, [])._handle.train()
        return json.loads(str(run(java("Selections").report, rows, weights, options=options)))

    @calls_java
    def fold(self, index: int, ks: Iterable[int | str]) -> Fold:
        return Fold(wait(java("Folds").fold(self._handle, index, [str(k) for k in ks])))


@calls_java
def stability(selected: Iterable[str], features: int) -> float | None:
    """Return how alike the folds' sets are, or None where that is undefined."""
    index = float(java("Folds").stability([b64decode(text) for text in selected], features))
    return None if isnan(index) else index


@calls_java
def pooled(counts: list[list[int]], empty_labels: str) -> dict[str, float | None]:
    """Return the measures that come from all folds' tp, fp, fn and tn under this rule."""
    return json.loads(str(java("Folds").pooled(counts, empty_labels)))


@calls_java
def unpack(selected: str, most: int) -> list[list[int]]:
    """Return each label's first features. One that tuning made has a negative number."""
    return json.loads(str(java("Folds").unpack(b64decode(selected), most)))


@calls_java
def aside(data: JavaDataset, column: str) -> list[str]:
    """Return a column that travels with the rows but is no feature, such as their groups."""
    return [str(cell) for cell in data.handle.asides().get(column)]
