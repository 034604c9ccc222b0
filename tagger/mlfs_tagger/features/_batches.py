"""Tells what kind of rows were given, and cuts them into batches."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from mlfs_tagger._archive import Indexes
from mlfs_tagger._errors import InputError
from mlfs_tagger.features._cells import Cells
from mlfs_tagger.features._columns import Columns
from mlfs_tagger.features._matrix_rows import MatrixRows
from mlfs_tagger.features._named_rows import NamedRows


class RowBatches:
    """Turns any rows into cells, at most ``size`` rows at a time."""

    def __init__(self, columns: Columns, used: Indexes, counts_words: bool, size: int) -> None:
        self.named = NamedRows(columns, used, counts_words)
        self._matrix = MatrixRows(columns, used)
        self._size = size

    def __call__(self, rows: Any) -> Iterator[Cells]:
        if not isinstance(rows, list):
            rows = self._as_list_or_matrix(rows)
        reader: NamedRows | MatrixRows = self.named
        count = len(rows) if isinstance(rows, list) else 0
        if not isinstance(rows, list) or (rows and isinstance(rows[0], list | tuple | np.ndarray)):
            reader, rows = self._matrix, self._matrix.checked(rows)
            count = rows.shape[0]
        for first in range(0, count, self._size):
            yield reader.cells(rows[first : first + self._size], first)

    def _as_list_or_matrix(self, rows: Any) -> Any:
        names = getattr(rows, "column_names", getattr(rows, "columns", None))
        if names is not None:
            return self._records(rows, names)
        if isinstance(rows, str | bytes | Mapping) or not isinstance(rows, Iterable):
            raise InputError(
                f"The rows are one {type(rows).__name__}. Give a list, also for one row: [row]."
            )
        is_matrix = hasattr(rows, "tocsr") or len(getattr(rows, "shape", ())) > 1
        return rows if is_matrix else list(rows)

    def _records(self, frame: Any, names: Any) -> list[dict[str, Any]]:
        """Return a data frame's rows, with all its columns if none is the model's."""
        read = self.named.names
        if not any(isinstance(name, str) for name in names):
            # pandas numbers columns without names, which a model of such calls x0, x1 and so on.
            prefix = "" if set(read) <= set(map(str, names)) else "x"
            frame = frame.add_prefix(prefix)
            names = frame.columns
        # Going through all names is slow in a frame with a column for every word.
        if not read or not all(name in names for name in read):
            read = [name for name in names if self.named.reads(name)] or list(names)
        columns = [frame[name] for name in read]
        if any(getattr(column, "ndim", 1) > 1 for column in columns):
            raise InputError("The data frame has two columns of one name. Rename or drop one.")
        cells = zip(*map(_values, columns), strict=True)
        return [dict(zip(read, row, strict=True)) for row in cells]


def _values(column: Any) -> list[Any]:
    """Arrow and Polars would give objects of their own for some cells."""
    if hasattr(column, "to_pylist"):
        return list(column.to_pylist())
    return list(column.to_list() if type(column).__module__.startswith("polars") else column)
