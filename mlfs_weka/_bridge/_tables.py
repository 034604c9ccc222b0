"""A pandas table on its way to the core's readers, which treat it as they would its CSV file."""

import datetime
import json
from collections.abc import Iterable, Set
from typing import Any

import numpy as np

from mlfs_weka._bridge import _matrices
from mlfs_weka._bridge._java import java

_LISTS = list, tuple, Set, dict, np.ndarray


def of_frame(frame: Any, name: str) -> Any:
    """Return the ``MemoryTable`` of a pandas DataFrame."""
    from scipy.sparse import csc_matrix

    table = empty(name, len(frame))
    for title, column in frame.items():
        # A float cannot hold a long id.
        if column.dtype.kind in "iuf" and not _loses_digits(column):
            cells = column.to_numpy(np.float64, na_value=np.nan)
            add_numbers(table, [str(title)], csc_matrix(cells[:, None]))
        else:
            add_texts(table, str(title), column.array)
    return table


def _loses_digits(column: Any) -> bool:
    return column.dtype.kind != "f" and bool(
        (np.abs(column.to_numpy(np.float64, na_value=0)) >= 2**53).any()
    )


def empty(name: str, rows: int) -> Any:
    return java("mlfs.io.table.MemoryTable")(name, rows)


def add_numbers(table: Any, names: list[str], cells: Any) -> None:
    """Add the columns of a CSC matrix."""
    cells.eliminate_zeros()
    cells.sort_indices()
    java("Tables").addNumbers(table, json.dumps(names), _matrices.to_java(cells))


def add_texts(table: Any, name: str, cells: Iterable[Any]) -> None:
    values = list(cells)
    texts = [text_of(cell) for cell in values]
    # pandas reads an empty cell as missing. Only among lists does that differ from having no tags.
    if not any(isinstance(cell, _LISTS) for cell in values):
        texts = [text or "" for text in texts]
    java("Tables").addTexts(table, name, json.dumps(texts))


def text_of(cell: Any) -> str | None:
    """Return a cell as a CSV file would hold it, or None if it is missing."""
    import pandas as pd

    if isinstance(cell, str):
        return cell
    if isinstance(cell, _LISTS):
        return json.dumps(cell, default=_plain, ensure_ascii=False)
    if pd.isna(cell):
        return None
    if isinstance(cell, bool | np.bool_):
        return str(cell).lower()
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell).removesuffix(".0")


def _plain(value: Any) -> Any:
    if isinstance(value, Set):
        return sorted(value, key=str)
    return value.tolist() if hasattr(value, "tolist") else str(value)
