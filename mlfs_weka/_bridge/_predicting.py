"""Asks a model about rows."""

import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from mlfs_tagger import Explanation
from mlfs_weka._bridge import _matrices
from mlfs_weka._bridge._callbacks import Callbacks
from mlfs_weka._bridge._data import JavaDataset, Paths
from mlfs_weka._bridge._java import calls_java, java
from mlfs_weka._bridge._model import JavaModel
from mlfs_weka._bridge._options import Options, absolute, encode
from mlfs_weka._bridge._watcher import wait


class Question(NamedTuple):
    """What is wanted of each row, and so the form of an answer.

    ``all`` gives an array of shape (rows, labels). ``predicted`` and ``top`` give a CSR matrix of
    those labels' numbers, the top ones stored best first. ``reasons`` gives for each row
    ``{label: Explanation}``, for the ``labels`` or else the predicted ones. ``bare`` gives for
    each row whether its answer rests on base rates alone.
    """

    form: Literal["all", "predicted", "top", "reasons", "bare"]
    calibrated: bool = True
    top: int = 0
    labels: Sequence[int] | None = None


class Predicting:
    """Answers one question about one batch of rows after another."""

    @calls_java
    def __init__(self, model: JavaModel, question: Question, options: Options) -> None:
        asked = json.dumps(question._asdict())
        self._handle = java("Predicting")(model.ready, asked, encode(options))
        self._callbacks = Callbacks({}, model.fitted)
        self._form, self._labels = question.form, len(model.summary["labels"])
        #: About how many numbers the answer for one row holds.
        self.cells_a_row = self._labels if question.form == "all" else max(question.top, 10)

    @calls_java
    def named(self, rows: JavaDataset) -> Any:
        return self._answer(self._handle.named(rows.handle))

    @calls_java
    def files(self, paths: Paths) -> Any:
        return self._answer(self._handle.files([absolute(path) for path in paths]))

    @calls_java
    def cells(self, used: Any) -> Any:
        """Predict from a CSC matrix of just the features that the model uses."""
        return self._answer(self._handle.cells(_matrices.to_java(used), used.shape[0]))

    def _answer(self, call: Any) -> Any:
        answers = wait(call, self._callbacks.do)
        if self._form == "all":
            return np.array(answers.all()).reshape(-1, self._labels)
        if self._form == "reasons":
            return [
                {label: Explanation(**own) for label, own in row.items()}
                for row in json.loads(str(answers.reasons()))
            ]
        if self._form == "bare":
            return np.array(answers.bare(), bool)
        return _matrices.from_java(answers.some(), self._labels).T
