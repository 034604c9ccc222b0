"""Scores and selections."""

import json
from typing import Any

import numpy as np

from mlfs_weka._bridge._data import JavaDataset
from mlfs_weka._bridge._java import calls_java, java
from mlfs_weka._bridge._options import Options


@calls_java
def scores(data: JavaDataset, options: Options) -> np.ndarray:
    return np.array(data.run(java("Selections").scores, options))


@calls_java
def feature_lists(data: JavaDataset, weights: bool, options: Options) -> dict[str, Any]:
    """Return what the command select finds: its labels, table, text, heat map and page."""
    lists = java("Selections").lists
    return json.loads(str(data.run(lambda rows, given: lists(rows, weights, given), options)))


class JavaSelection:
    """Wraps an ``mlfs.selection.Selection``."""

    @calls_java
    def __init__(self, data: JavaDataset, options: Options) -> None:
        self._rows = data.rows
        self._handle = data.run(java("Selections").select, options)

    @calls_java
    def global_ranking(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the global set's columns, best first, and their scores."""
        ranking = self._handle.global_()
        return np.array(ranking.features()), np.array(ranking.scores())

    @calls_java
    def problem(self, label: int) -> tuple[JavaDataset, np.ndarray, np.ndarray]:
        """Return a label's reduced problem, and the rows and columns that it consists of."""
        rows = self._handle.problems().get(label).rows()
        return (
            JavaDataset(self._handle.reduce(label)),
            np.arange(self._rows) if rows is None else np.array(rows, dtype=np.intp),
            np.array(self._handle.byLabel().get(label).columns(), dtype=np.intp),
        )
