"""SciPy's CSC matrices to and from ``mlfs.bridge.Matrix``, in bulk."""

from typing import Any

import jpype.nio
import numpy as np

from mlfs_weka._bridge._java import java

# A direct buffer holds under 2 GB, and a value takes 8 bytes.
_BLOCK_CELLS = 1 << 27
# Denser than this, an array is about as small as a sparse matrix, and easier to use.
_SPARSE_BELOW = 0.3


def to_java(matrix: Any) -> Any:
    """Copy a CSC matrix whose rows are sorted and which stores no zero and no cell twice."""
    return of_parts(np.diff(matrix.indptr), matrix.indices, matrix.data)


def of_parts(sizes: np.ndarray, rows: np.ndarray, values: np.ndarray) -> Any:
    """Copy columns by their numbers of stored cells, and those cells' rows and values."""
    result = java("Matrix")()
    starts = np.concatenate(([0], np.cumsum(sizes, dtype=np.int64)))
    first = 0
    while first < len(sizes):
        fitting = int(np.searchsorted(starts, starts[first] + _BLOCK_CELLS, side="right")) - 1
        end = max(fitting, first + 1)
        cells = slice(starts[first], starts[end])
        all_ones = values.dtype == bool or (values[cells] == 1).all()
        result.append(
            _buffer(sizes[first:end], np.int32),
            _buffer(rows[cells], np.int32),
            None if all_ones else _buffer(values[cells], np.float64),
        )
        first = end
    return result


def from_java(matrix: Any, rows: int) -> Any:
    from scipy.sparse import csc_matrix

    starts, indices, values = np.array(matrix.starts()), np.array(matrix.rows()), matrix.values()
    cells = np.ones(len(indices)) if values is None else np.array(values)
    return csc_matrix((cells, indices, starts), shape=(rows, len(starts) - 1))


def by_row(cells: Any, dense: bool | None = None) -> Any:
    """Return a matrix as users get it: an array if ``dense``, else CSR. None lets the cells say."""
    if dense is None:
        dense = cells.nnz >= _SPARSE_BELOW * cells.shape[0] * cells.shape[1]
    return cells.toarray(order="C") if dense else cells.tocsr()


def as_labels(cells: Any) -> np.ndarray:
    """Return a matrix of labels as integers 0 and 1, or as floats if some are unknown (NaN)."""
    return (cells if np.isnan(cells.data).any() else cells.astype(int)).toarray(order="C")


def _buffer(array: np.ndarray, dtype: type) -> Any:
    # JPype takes only writable memory, although Java just reads it.
    plain = np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED", "WRITEABLE"])
    return jpype.nio.convertToDirectBuffer(plain)
