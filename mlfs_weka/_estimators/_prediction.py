"""Takes rows to a model in batches, so that Java's heap does not grow with their number."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from mlfs_weka._bridge import (
    Arrays,
    JavaDataset,
    JavaModel,
    ModelRows,
    Predicting,
    absolute,
    text_of,
)
from mlfs_weka._datasets._cells import array_cells, checked
from mlfs_weka._datasets._dataset import Dataset
from mlfs_weka._datasets._frame_libraries import in_pandas, is_frame
from mlfs_weka._datasets._raw import is_blank_column, texts_in
from mlfs_weka._errors import InputError

_BATCH_CELLS = 1 << 21
# About what a row of text costs in Java, in cells.
_TEXT_CELLS = 100


class RowFeeder:
    """Matches any form of X to one model. ``named`` says if the model's features have names."""

    def __init__(
        self, model: JavaModel, receiver: Predicting | ModelRows, owner: str, named: bool
    ) -> None:
        self._receiver, self._owner, self._named = receiver, owner, named
        self._model, self._reads = model, model.reads

    def answers(self, X: Any) -> Iterator[Any]:
        """Yield the answer for each batch."""
        if isinstance(X, str | os.PathLike):
            return iter([self._receiver.files([self._as_path(X)])])
        if isinstance(X, Dataset):
            if self._named or self._are_made_up(X.feature_names):
                return iter([self._receiver.named(X._java)])
            X = X._cells
        if isinstance(X, Iterator):
            X = list(X)
        if isinstance(X, list | tuple) and X and all(isinstance(row, Mapping) for row in X):
            # As objects, so that a missing cell does not turn the code 7 into 7.0, nor round an id.
            X = pd.DataFrame(X, dtype=object)
        if (column := self._only_text(X)) is not None:
            return self._of_texts(_texts(column))
        X = in_pandas(X, self._reads.wanted if self._named else None)
        if (texts := texts_in(X)) is not None:
            return self._of_texts(texts)
        if is_frame(X) and len(X):
            return self._of_frame(self._by_name(X if self._named else self._with_made_up_names(X)))
        return self._of_array(checked(X, "X"))

    def _as_path(self, X: Any) -> Any:
        # Unlike Path.exists, this takes a text that is too long to be a file's name.
        if isinstance(X, str) and self._reads.texts and not os.access(absolute(X), os.F_OK):
            raise InputError(
                f"There is no file {X!r:.60}. If it is a text to label, give it in a list: [text]."
            )
        return X

    def _only_text(self, X: Any) -> Any:
        """Return the one column of text that is all a model reads, if X is a frame with it.

        A column without any cell, or with only missing ones, cannot show that it holds texts.
        """
        texts = self._reads.texts
        if not (self._reads.only_words and len(texts) == 1):
            return None
        if not is_frame(X):
            return pd.Series(X, dtype=object) if is_blank_column(X) else None
        column = X.get(texts[0])
        return column if isinstance(column, pd.Series) else None

    def _with_made_up_names(self, frame: Any) -> Any:
        """A model of unnamed columns calls them x0, x1 and so on, and pandas 0, 1 and so on."""
        if frame.columns.inferred_type == "integer":
            self._check_width(frame.shape[1])
            return frame.add_prefix("x")
        if not self._are_made_up([str(name) for name in frame.columns]):
            raise InputError(
                f"X has named columns, but {self._owner} was fitted on columns without names, and "
                "a frame is matched only by name. If they are in the order of training, give "
                "X.to_numpy()."
            )
        return frame

    def _are_made_up(self, names: list[str]) -> bool:
        """A model file does not say whether names such as x0 were given or made up."""
        return bool(names) and all(
            re.fullmatch(r"x(0|[1-9][0-9]*)", name) and int(name[1:]) < self._reads.width
            for name in names
        )

    def _of_texts(self, texts: list[str]) -> Iterator[Any]:
        # A model that keeps no feature has no text column left, and its answers need none.
        if self._reads.names and len(self._reads.texts) != 1:
            raise InputError(
                f"X holds texts, but the model reads the columns {self._reads.texts}. Give a "
                "data frame with those."
                if self._reads.texts
                else "X holds texts, but the model was fitted on none. Turn them into features as "
                "in training, such as with the same CountVectorizer."
            )
        for rows in self._batches(len(texts), len(texts) * _TEXT_CELLS):
            none = sparse.csc_matrix((len(texts[rows]), 0))
            asides = dict.fromkeys(self._reads.texts, texts[rows])
            yield self._receiver.named(JavaDataset(Arrays(none, none, asides=asides, name="X")))

    def _by_name(self, frame: Any) -> Any:
        """Return the columns that the model reads. Java names any that is absent."""
        names = frame.columns
        if names.inferred_type != "string":
            names = pd.Index([str(name) for name in names])
        # The shorter list is looked up in the longer one, whose index is kept between calls.
        if len(names) <= len(self._reads.wanted) or not names.is_unique:
            places = np.flatnonzero([name in self._reads.wanted for name in names])
        else:
            places = names.get_indexer(list(self._reads.wanted))
            places = np.sort(places[places >= 0])
        needed = frame.iloc[:, places].set_axis(names[places], axis=1)
        if needed.columns.has_duplicates:
            repeated = needed.columns[needed.columns.duplicated()][0]
            raise InputError(f"X has several columns named '{repeated}'. Rename all but one.")
        return needed

    def _positions(self, width: int) -> np.ndarray:
        if (self._reads.positions < 0).any():
            raise InputError(
                "This model makes its features from raw text, which X does not hold. Give the "
                f"texts, or a data frame, Dataset or file with {', '.join(self._reads.texts)}."
            )
        self._check_width(width)
        return self._reads.positions

    def _check_width(self, width: int) -> None:
        if width != self._reads.width:
            raise InputError(
                f"X has {width} features, but {self._owner} is expecting "
                f"{self._reads.width} features as input."
            )

    def _of_frame(self, frame: Any) -> Iterator[Any]:
        texts = frame.columns.isin(self._reads.texts).sum()
        a_row = max(frame.shape[1], min(len(self._reads.names), _TEXT_CELLS)) + texts * _TEXT_CELLS
        for rows in self._batches(len(frame), len(frame) * a_row):
            yield self._receiver.named(self._model.read_frame(frame.iloc[rows]))

    def _of_array(self, X: Any) -> Iterator[Any]:
        used = self._positions(X.shape[1])
        X, size = (X.tocsr(), X.nnz) if sparse.issparse(X) else (X, len(X) * len(used))
        for rows in self._batches(X.shape[0], size):
            yield self._receiver.cells(array_cells(X[rows][:, used]))

    def _batches(self, rows: int, cells: int) -> Iterator[slice]:
        if self._receiver.cells_a_row is None or not rows:
            return iter([slice(rows)])
        size = max(1, _BATCH_CELLS // (int(cells) // rows + self._receiver.cells_a_row))
        return (slice(start, start + size) for start in range(0, rows, size))


def _texts(column: Any) -> list[str]:
    return [text_of(cell) or "" for cell in column.tolist()]
