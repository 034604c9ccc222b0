"""Raw texts and lists of tags, as people have them before any matrix is made."""

from collections.abc import Sequence, Set
from typing import Any

import numpy as np
from scipy import sparse

from mlfs_weka._errors import InputError

PATHS = (
    "If these are paths in a hierarchy, read the table with load(frame, label_levels=[...]), or "
    "join each path as a/b and read it with load(frame, label_list=..., path_separator='/')."
)
_COLLECTIONS = list, tuple, Set, np.ndarray


def texts_in(X: Any) -> list[str] | None:
    """Return the rows of a list, Series or array of strings, and None for any other X."""
    if not _is_column(X) or not isinstance(_first_known(X), str):
        return None
    texts = ["" if _is_missing(cell) else cell for cell in X]
    for row, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(
                f"X holds texts, but {text!r:.40} in row {row} (counted from 0). Make it a string."
            )
    return texts


def is_blank_column(X: Any) -> bool:
    """Whether X is a list, Series or array with no cell that is known."""
    return _is_column(X) and _first_known(X) is None


def tags_in(y: Any, expected: Sequence[str] = ()) -> tuple[Any, list[str]] | None:
    """Return lists of tags as a CSC matrix with its labels' names, and None for any other y.

    A row that is None or NaN in place of a list has unknown labels. The ``expected`` tags get a
    column even if no row has them.
    """
    if isinstance(y, np.ndarray) and y.ndim > 1 and _has_words(y.flat[:1]):
        raise InputError(f"y is an array of words, where labels are 0 or 1. {PATHS}")
    if not _is_column(y) or not isinstance(_first_known(y), _COLLECTIONS):
        return None
    known = [row for row in y if isinstance(row, _COLLECTIONS)]
    if any(isinstance(tag, _COLLECTIONS) for row in known for tag in list(row)[:1]):
        raise InputError(f"y holds lists within each row's list. {PATHS}")
    are_all_empty = bool(expected) and not any(map(len, known))
    if not are_all_empty and not any(isinstance(tag, str) for row in known for tag in row):
        _refuse_numbered_tags(known)
        return None
    rows_by_tag: dict[str, list[int]] = {tag: [] for tag in expected}
    unknown = []
    for row, tags in enumerate(y):
        if _is_missing(tags):
            unknown.append(row)
        elif not isinstance(tags, _COLLECTIONS):
            raise InputError(
                f"y holds lists of tags, but {tags!r:.40} in row {row} (counted from 0). "
                "Put it in a list."
            )
        else:
            for tag in {str(tag).strip() for tag in tags if not _is_missing(tag)} - {""}:
                rows_by_tag.setdefault(tag, []).append(row)
    names = sorted(rows_by_tag)
    rows = [row for name in names for row in (*rows_by_tag[name], *unknown)]
    starts = np.cumsum([0, *(len(rows_by_tag[name]) + len(unknown) for name in names)])
    values = np.where(np.isin(rows, unknown), np.nan, 1)
    return sparse.csc_matrix((values, rows, starts), shape=(len(y), len(names))), names


def look_like_paths(y: Any) -> bool:
    """Whether each row lists steps from the top down: no first tag ever stands further on."""
    rows = [row for row in y if isinstance(row, list | tuple | np.ndarray) and len(row)]
    later = {tag for row in rows for tag in row[1:]}
    return 2 * sum(len(row) > 1 for row in rows) > len(rows) and not later & {
        row[0] for row in rows
    }


def _has_words(cells: Any) -> bool:
    return any(isinstance(cell, str) and any(map(str.isalpha, cell)) for cell in cells)


def _refuse_numbered_tags(rows: list[Any]) -> None:
    if len(set(map(len, rows))) > 1 or isinstance(rows[0], Set):
        raise InputError(
            "y lists numbers for each row, which could be tags or rows of 0 and 1. Give the tags "
            "as strings, or make a column for each with scikit-learn's MultiLabelBinarizer."
        )


def _is_column(table: Any) -> bool:
    is_flat = getattr(table, "ndim", 0) == 1 and not sparse.issparse(table)
    return is_flat or isinstance(table, list | tuple)


def _first_known(column: Any) -> Any:
    return next((cell for cell in column if not _is_missing(cell)), None)


def _is_missing(cell: Any) -> bool:
    import pandas as pd

    return not isinstance(cell, (str, *_COLLECTIONS)) and pd.isna(cell) is True
