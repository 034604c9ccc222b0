"""Reads rows of numbers, laid out as the matrix that a model was trained on."""

import math
from typing import Any

import numpy as np

from mlfs_tagger._archive import Indexes, Reals
from mlfs_tagger._errors import InputError
from mlfs_tagger.features._cells import Cells
from mlfs_tagger.features._columns import FROM_TEXT, Columns


class MatrixRows:
    """Takes the columns that a model uses from a NumPy array or a SciPy sparse matrix."""

    def __init__(self, columns: Columns, used: Indexes) -> None:
        self._columns = columns
        self._used = used
        self._positions = columns.positions[used]
        self._needs_text = bool((self._positions == FROM_TEXT).any())

    def checked(self, given: Any) -> Any:
        """Return the matrix in a form whose rows can be sliced."""
        if self._needs_text:
            raise InputError(
                "This model makes its features from the raw text, so a matrix is not enough."
                " Give the texts themselves."
            )
        try:
            matrix = given.tocsr() if hasattr(given, "tocsr") else np.asarray(given)
            if matrix.dtype.kind not in "biuf":
                matrix = matrix.astype(np.float64)
        except (TypeError, ValueError):
            raise InputError(
                "A matrix must hold numbers, in rows of one length. Give other values in dicts by"
                " column name."
            ) from None
        if matrix.ndim != 2 or matrix.shape[1] != self._columns.width:
            raise InputError(
                f"The matrix has the shape {matrix.shape}, but the model was trained on rows of"
                f" {self._columns.width} columns. Give those in the same order, or dicts by name."
            )
        return matrix

    def cells(self, matrix: Any, first: int) -> Cells:
        """Return the cells of a batch whose first row has the number ``first``."""
        own = matrix[:, self._positions]
        if isinstance(own, np.ndarray):
            rows, places = own.nonzero()
            values = own[rows, places]
        else:
            own.sum_duplicates()
            own.eliminate_zeros()
            rows = np.arange(own.shape[0]).repeat(np.diff(own.indptr))
            places, values = own.indices, own.data
        features = self._used[places]
        values = values.astype(np.float64)
        self._check(rows + first, features, values)
        values[self._columns.zero_one[features] & ~np.isnan(values)] = 1
        lengths = np.full((matrix.shape[0], len(self._columns.texts)), math.nan)
        return Cells(matrix.shape[0], rows, features, values, lengths)

    def _check(self, rows: Indexes, features: Indexes, values: Reals) -> None:
        counts = self._columns.value_counts[features]
        coded = (counts > 0) & ~self._columns.zero_one[features]
        no_code = (values < 0) | (values >= counts) | (np.floor(values) < values)
        for cell in np.flatnonzero(np.isinf(values) | (coded & no_code))[:1]:
            wanted = f"the index of one of its {counts[cell]} values" if coded[cell] else "a number"
            raise InputError(
                f"Row {rows[cell]} (counted from 0): column '{self._columns.names[features[cell]]}'"
                f" has {values[cell]:g}. Give {wanted}, or NaN if it is unknown."
            )
