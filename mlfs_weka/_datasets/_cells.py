"""Arrays, sparse matrices and data frames as the CSC matrices that cross to Java."""

import os
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse

from mlfs_weka._bridge import Feature
from mlfs_weka._datasets._frame_libraries import is_frame, names_of
from mlfs_weka._errors import InputError

_SMALL_FRAME = 1 << 22


def column_names(table: Any) -> list[str] | None:
    """Return a data frame's column names, unless they are mere positions."""
    if not is_frame(table):
        return names_of(table)
    if list(table.columns) == list(range(table.shape[1])):
        return None
    return [str(name) for name in table.columns]


def checked(array: Any, name: str) -> Any:
    """Return a two-dimensional array, or a CSR or CSC matrix, of numbers and NaN."""
    if _needs_no_repair(array):
        return array
    from sklearn.utils import check_array

    if isinstance(array, str | os.PathLike):
        raise InputError(f"{name} is the path {array}. Read the file with load, and give that.")
    formats = ["csr", "csc"]
    return check_array(array, formats, ensure_all_finite="allow-nan", input_name=name)


def _needs_no_repair(array: Any) -> bool:
    """scikit-learn's own check takes a good part of the time that scoring a small dataset does."""
    is_compressed = sparse.issparse(array) and array.format in ("csr", "csc")
    if not (is_compressed or type(array) is np.ndarray) or array.ndim != 2 or 0 in array.shape:
        return False
    cells = array.data if is_compressed else array
    return cells.dtype.kind in "biu" or (cells.dtype.kind == "f" and not np.isinf(cells).any())


def array_cells(array: Any) -> Any:
    """Return a checked array by column: rows sorted, no zero stored and no cell twice."""
    if sparse.issparse(array):
        if array.has_canonical_format and (array.data == 1).all():
            # Presence data is the common case, and a byte a cell moves faster than a float.
            flags = np.ones(len(array.data), dtype=bool), array.indices, array.indptr
            return type(array)(flags, shape=array.shape).tocsc(copy=True)
        matrix = array.tocsc(copy=True)
        matrix.sum_duplicates()
        if not matrix.data.all():
            matrix.eliminate_zeros()
        return matrix
    height, width = array.shape
    rows, columns = np.divmod(np.flatnonzero(array != 0), width)
    values = array[rows, columns].astype(np.float64, copy=False)
    starts = np.searchsorted(rows, np.arange(height + 1))
    return sparse.csr_matrix((values, columns, starts), shape=array.shape).tocsc()


def frame_cells(frame: Any) -> tuple[Any, list[Feature]]:
    """Return a data frame by column, with what each column is."""
    names = column_names(frame) or [f"x{index}" for index in range(frame.shape[1])]
    kinds = set(frame.dtypes)
    if frame.size <= _SMALL_FRAME and all(
        isinstance(k, np.dtype) and k.kind in "biuf" for k in kinds
    ):
        # In one piece, because taking a column out of a frame costs more than a few rows of it do.
        numbers = frame.to_numpy(np.float64)
        if not np.isinf(numbers).any():
            return array_cells(numbers), [Feature(name) for name in names]
    features, rows, values = [], [np.empty(0, np.int32)], [np.empty(0)]
    for name, (_, column) in zip(names, frame.items(), strict=True):
        categories, own_rows, own_values = _column_cells(name, column)
        if np.isinf(own_values).any():
            place = frame.index[own_rows[np.isinf(own_values)][0]]
            raise InputError(f"Column '{name}' is infinite in row {place}. Use a number or NaN.")
        features.append(Feature(name, categories))
        rows.append(own_rows.astype(np.int32))
        values.append(own_values)
    cells = np.concatenate(values), np.concatenate(rows), np.cumsum([len(own) for own in rows])
    return sparse.csc_matrix(cells, shape=frame.shape), features


def _column_cells(name: str, column: Any) -> tuple[list[str] | None, np.ndarray, np.ndarray]:
    import pandas as pd

    categories, rows = None, None
    column = column.infer_objects() if column.dtype == object else column
    if isinstance(column.dtype, pd.SparseDtype) and column.dtype.fill_value == 0:
        rows, cells = column.array.sp_index.indices, column.array.sp_values.astype(np.float64)
    elif _holds_numbers(column):
        cells = column.to_numpy(np.float64, na_value=np.nan)
    elif column.dtype.kind in "OSU":
        if isinstance(column.dtype, pd.CategoricalDtype):
            codes, distinct = column.cat.codes.to_numpy(), column.cat.categories
        else:
            _refuse_words_among_numbers(name, column)
            codes, distinct = pd.factorize(column.astype("string"), sort=True)
        categories = [str(value) for value in distinct] or None
        cells = np.where(codes < 0, np.nan, codes)
    else:
        raise InputError(
            f"Column '{name}' holds {column.dtype}. Turn it into numbers or categories, or drop it."
        )
    stored = np.flatnonzero(cells != 0)
    return categories, stored if rows is None else rows[stored], cells[stored]


def _refuse_words_among_numbers(name: str, column: Any) -> None:
    known = column.dropna()
    is_number = np.array([isinstance(cell, Real) for cell in known], dtype=bool)
    if is_number.any() and not is_number.all():
        first = int(is_number.argmin())
        raise InputError(
            f"Column '{name}' holds numbers, but {known.iloc[first]!r} in row "
            f"{known.index[first]}. Use NaN for an unknown number, or make the column categorical."
        )


def _holds_numbers(column: Any) -> bool:
    from pandas.api.types import infer_dtype

    if column.dtype != object:
        return column.dtype.kind in "biuf"
    numbers = "boolean", "integer", "floating", "mixed-integer-float", "decimal", "empty"
    return infer_dtype(column) in numbers
