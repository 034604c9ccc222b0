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
    Deciding,
    JavaDataset,
    JavaModel,
    Predicting,
    absolute,
    text_of,
)
from mlfs_weka._datasets._cells import array_cells, checked, column_names, frame_cells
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
        self, model: JavaModel, receiver: Predicting | Deciding, owner: str, named: bool
    ) -> None:
        self._receiver, self._owner, self._named = receiver, owner, named
        self._reads = model.reads

    def answers(self, X: Any) -> Iterator[Any]:
        """Yield the answer for each batch."""
        if isinstance(X, str | os.PathLike):
            return iter([self._receiver.files([self._as_path(X)])])
        if isinstance(X, Dataset):
            if self._named or self._are_made_up(X.feature_names):
                return iter([self._receiver.named(X._java)])
            X = X.X
        if isinstance(X, Iterator):
            X = list(X)
        if isinstance(X, list | tuple) and X and all(isinstance(row, Mapping) for row in X):
            X = pd.DataFrame(X)
        if (column := self._only_text(X)) is not None:
            return self._of_texts(_texts(column))
        by_name = self._has_usable_names(X)
        X = in_pandas(X, self._reads.wanted if by_name else None)
        if (texts := texts_in(X)) is not None:
            return self._of_texts(texts)
        if is_frame(X) and len(X):
            return self._of_frame(self._by_name(X) if by_name else self._by_position(X))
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

    def _has_usable_names(self, X: Any) -> bool:
        if self._named and is_frame(X) and X.columns.inferred_type == "string":
            return True
        if (names := column_names(X)) is not None:
            return self._named or self._are_made_up(names)
        # Columns 0, 1, ... are mere positions, unless the model's own have such names.
        return is_frame(X) and self._named and set(self._reads.names) <= set(map(str, X.columns))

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

    def _by_position(self, frame: Any) -> Any:
        return frame.iloc[:, self._positions(frame.shape[1])].set_axis(self._reads.names, axis=1)

    def _positions(self, width: int) -> np.ndarray:
        if (self._reads.positions < 0).any():
            raise InputError(
                "This model makes its features from raw text, which X does not hold. Give the "
                f"texts, or a data frame, Dataset or file with {', '.join(self._reads.texts)}."
            )
        if width != self._reads.width:
            raise InputError(
                f"X has {width} features, but {self._owner} is expecting "
                f"{self._reads.width} features as input."
            )
        return self._reads.positions

    def _of_frame(self, frame: Any) -> Iterator[Any]:
        is_text = frame.columns.isin(self._reads.texts)
        for rows in self._batches(
            len(frame), frame.size + len(frame) * is_text.sum() * _TEXT_CELLS
        ):
            batch = frame.iloc[rows]
            texts = {name: _texts(batch[name]) for name in frame.columns[is_text]}
            cells, features = frame_cells(batch.loc[:, ~is_text])
            no_labels = sparse.csc_matrix((len(batch), 0))
            arrays = Arrays(cells, no_labels, features, asides=texts, name="X")
            yield self._receiver.named(JavaDataset(arrays))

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
