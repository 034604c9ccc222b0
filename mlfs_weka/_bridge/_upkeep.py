"""What is done with a model after its training."""

import json
from collections.abc import Sequence
from typing import Any

from mlfs_weka._bridge import _matrices
from mlfs_weka._bridge._callbacks import Callbacks
from mlfs_weka._bridge._data import JavaDataset, Paths, table_of
from mlfs_weka._bridge._java import calls_java, java
from mlfs_weka._bridge._model import JavaModel
from mlfs_weka._bridge._options import Options, absolute, encode
from mlfs_weka._bridge._watcher import wait
from mlfs_weka._errors import InputError


class ModelRows:
    """Takes rows as ``Predicting`` does, and answers with Java's dataset as the model reads it.

    ``labels`` is the rows' CSC matrix, with a column for each of the model's labels and then for
    each of the ``other_tags``. Without it, a file's own labels are read if it is ``labelled``.
    """

    #: All rows come in one batch.
    cells_a_row = None

    @calls_java
    def __init__(
        self,
        model: JavaModel,
        options: Options,
        labels: Any = None,
        other_tags: Sequence[str] = (),
        labelled: bool = True,
    ) -> None:
        cells = None if labels is None else _matrices.to_java(labels.sorted_indices())
        self._handle = java("ModelRows")(
            model.ready, cells, json.dumps(other_tags), encode(options)
        )
        self._width = len(model.summary["labels"]) + len(other_tags)
        self._labels, self._labelled = labels, labelled

    @calls_java
    def named(self, rows: JavaDataset) -> Any:
        self._check(rows.rows)
        return wait(self._handle.named(rows.handle))

    @calls_java
    def files(self, paths: Paths) -> Any:
        return wait(self._handle.files([absolute(path) for path in paths], self._labelled))

    @calls_java
    def cells(self, used: Any) -> Any:
        self._check(used.shape[0])
        return wait(self._handle.cells(_matrices.to_java(used), used.shape[0]))

    def _check(self, rows: int) -> None:
        if self._labels is not None and self._labels.shape != (expected := (rows, self._width)):
            raise InputError(f"The validation's y has shape {self._labels.shape}. Give {expected}.")


@calls_java
def decide(model: JavaModel, decisions: Options, rows: Any, options: Options) -> JavaModel:
    call = java("Upkeep").decide(model.handle, encode(decisions), rows, encode(options))
    return model.replaced(wait(call, Callbacks({}, model.fitted).do))


@calls_java
def retrain(
    model: JavaModel, paths: Paths, frames: Sequence[Any], options: Options
) -> tuple[JavaModel, list[str]]:
    """Return the model's next version, and sentences that say what changed."""
    files = [absolute(path) for path in paths]
    tables = [table_of(frame, f"data frame {place}") for place, frame in enumerate(frames, 1)]
    result = wait(java("Upkeep").retrain(model.handle, files, tables, encode(options)))
    return JavaModel(result.model()), [str(change) for change in result.changes()]


@calls_java
def compare_models(
    models: Sequence[JavaModel], rows: Sequence[Any], options: Options
) -> dict[str, Any]:
    """Compare the old model with the new, each on the rows as it reads them."""
    upkeep, encoded = java("Upkeep"), encode(options)
    old, new = (
        wait(upkeep.side(model.ready, own, encoded), Callbacks({}, model.fitted).do)
        for model, own in zip(models, rows, strict=True)
    )
    return json.loads(str(wait(upkeep.compare(old, new, models[1].handle, encoded))))


@calls_java
def rows_to_label(model: JavaModel, rows: Any, count: int, options: Options) -> dict[str, Any]:
    call = java("Upkeep").toLabel(model.ready, rows, count, encode(options))
    return json.loads(str(wait(call, Callbacks({}, model.fitted).do)))


@calls_java
def mislabelled(data: JavaDataset, options: Options) -> dict[str, Any]:
    return json.loads(str(data.run(java("Upkeep").mislabelled, {**data.read_with, **options}, [])))
