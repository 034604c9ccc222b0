"""Arrays and sparse matrices as the CSC matrices that cross to Java."""

import os
from typing import Any

import numpy as np
from scipy import sparse

from mlfs_weka._datasets._frame_libraries import is_frame, names_of
from mlfs_weka._errors import InputError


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
