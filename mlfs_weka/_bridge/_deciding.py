"""Changes how a trained model decides."""

from typing import Any

from mlfs_weka._bridge import _matrices
from mlfs_weka._bridge._callbacks import Callbacks
from mlfs_weka._bridge._data import JavaDataset, Paths
from mlfs_weka._bridge._java import calls_java, java
from mlfs_weka._bridge._model import JavaModel
from mlfs_weka._bridge._options import Options, absolute, encode
from mlfs_weka._bridge._watcher import wait
from mlfs_weka._errors import InputError


class Deciding:
    """Takes validation rows as ``Predicting`` takes rows, and answers with the changed model.

    ``labels`` is those rows' CSC matrix, with a column for each of the model's labels.
    """

    #: All rows come in one batch.
    cells_a_row = None

    @calls_java
    def __init__(self, model: JavaModel, decisions: Options, labels: Any, options: Options) -> None:
        self._handle = java("Deciding")(
            model.handle, model.ready, encode(decisions), encode(options)
        )
        self._model, self._labels = model, labels

    @calls_java
    def without_rows(self) -> JavaModel:
        return self._changed(self._handle.withoutRows())

    @calls_java
    def named(self, rows: JavaDataset) -> JavaModel:
        return self._changed(self._handle.named(rows.handle, self._truth(rows.rows)))

    @calls_java
    def files(self, paths: Paths) -> JavaModel:
        return self._changed(self._handle.files([absolute(path) for path in paths]))

    @calls_java
    def cells(self, used: Any) -> JavaModel:
        rows = used.shape[0]
        return self._changed(self._handle.cells(_matrices.to_java(used), rows, self._truth(rows)))

    def _truth(self, rows: int) -> Any:
        expected = rows, len(self._model.summary["labels"])
        if self._labels.shape != expected:
            raise InputError(f"The validation's y has shape {self._labels.shape}. Give {expected}.")
        return _matrices.to_java(self._labels.sorted_indices())

    def _changed(self, call: Any) -> JavaModel:
        return self._model.replaced(wait(call, Callbacks({}, self._model.fitted).do))
