"""A pandas DataFrame as the core's table, each column with the type that it declares."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from mlfs_weka._bridge._cell_texts import text_of
from mlfs_weka._bridge._tables import Table

_CELLS_AT_ONCE = 1 << 21
_NUMBERS = "integer", "floating", "mixed-integer-float"


def of_frame(frame: pd.DataFrame, source: str, names: Sequence[str] | None = None) -> Any:
    """Return the ``MemoryTable``, whose columns have the frame's own names unless others come."""
    table = Table(source, len(frame))
    titles = [str(name) for name in (frame.columns if names is None else names)]
    step = max(1, _CELLS_AT_ONCE // max(1, len(frame)))
    end = 0
    for _, run in groupby(frame.dtypes, str):
        kind, *others = run
        start, end = end, end + 1 + len(others)
        if isinstance(kind, np.dtype) and kind.kind in "biuf":
            # In blocks, because taking a column out of a frame costs more than a few rows do.
            for first in range(start, end, step):
                own = slice(first, min(first + step, end))
                cells = frame.iloc[:, own].to_numpy().T
                table.add_numbers(titles[own], cells, "BOOLEAN" if kind.kind == "b" else "UNTYPED")
        else:
            for title, (_, column) in zip(
                titles[start:end], frame.iloc[:, start:end].items(), strict=True
            ):
                _add_column(table, title, column)
    return table.handle


def _add_column(table: Table, name: str, column: pd.Series) -> None:
    kind = column.dtype
    if isinstance(kind, pd.SparseDtype) and kind.fill_value == 0 and kind.subtype.kind in "biuf":
        stored = column.array.sp_values != 0
        rows, values = column.array.sp_index.indices[stored], column.array.sp_values[stored]
        table.add_sparse([name], np.array([len(rows)]), rows, values)
    elif isinstance(kind, pd.SparseDtype):
        _add_column(table, name, column.sparse.to_dense())
    elif isinstance(kind, pd.CategoricalDtype):
        codes = column.cat.codes.to_numpy()
        values = [text_of(value) or "" for value in kind.categories]
        table.add_numbers([name], np.where(codes < 0, np.nan, codes)[None], "CATEGORY", values)
    elif isinstance(kind, pd.PeriodDtype):
        _add_column(table, name, column.dt.to_timestamp())
    elif isinstance(kind, pd.StringDtype):
        table.add_texts(name, column.fillna("").tolist(), "WORDS")
    elif kind.kind in "biufmM" or isinstance(kind, pd.ArrowDtype):
        _add_by_arrow(table, name, column)
    else:
        _add_objects(table, name, column)


def _add_by_arrow(table: Table, name: str, column: pd.Series) -> None:
    import pyarrow as pa

    from mlfs_weka._bridge._arrow_columns import add_array

    add_array(table, name, pa.array(column, from_pandas=True))


def _add_objects(table: Table, name: str, column: pd.Series) -> None:
    known = column.notna().to_numpy()
    cells = column.to_numpy(object)[known]
    held = infer_dtype(cells)
    if held == "boolean" or (held in _NUMBERS and np.abs(cells).max() < 2**53):
        numbers = np.full(len(known), np.nan)
        numbers[known] = cells
        table.add_numbers([name], numbers[None], "BOOLEAN" if held == "boolean" else "UNTYPED")
    elif (vectors := _vectors(cells)) is not None:
        table.add_vectors(name, known, vectors)
    else:
        table.add_objects(name, column, "WORDS" if held in ("string", "bytes") else "UNTYPED")


def _vectors(cells: np.ndarray) -> np.ndarray | None:
    """Return the cells as a matrix, if they are lists of floats of one length."""
    if not len(cells) or not all(isinstance(cell, list | tuple | np.ndarray) for cell in cells):
        return None
    if len(set(map(len, cells))) > 1 or not all(infer_dtype(own) == "floating" for own in cells):
        return None
    matrix = np.stack(cells.tolist())
    return matrix if matrix.ndim == 2 and matrix.shape[1] and matrix.dtype.kind == "f" else None
