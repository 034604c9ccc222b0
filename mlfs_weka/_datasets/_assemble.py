"""Checks a user's X, Y, names, hierarchy and weights, and joins them into one dataset."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from mlfs_weka._bridge import Arrays, Feature, JavaDataset, frame_features
from mlfs_weka._datasets._cells import array_cells, checked, column_names
from mlfs_weka._datasets._frame_libraries import in_pandas, is_frame
from mlfs_weka._datasets._hierarchy import Hierarchy, by_name
from mlfs_weka._datasets._raw import PATHS, tags_in, texts_in
from mlfs_weka._errors import InputError


def assemble(
    X: Any,
    Y: Any,
    *,
    feature_names: Sequence[str] | None = None,
    label_names: Sequence[str] | None = None,
    hierarchy: Mapping[Any, Any] | None = None,
    add_ancestors: bool = False,
    sample_weight: Any = None,
    name: str = "dataset",
    by_position: bool = False,
) -> JavaDataset:
    """With ``by_position``, the caller needs each column of a frame to be one feature."""
    X = in_pandas(X)
    texts = texts_in(X)
    is_table = is_frame(X) and not X.empty
    if texts is None and not is_table:
        cells, features = _features(X, feature_names)
    else:
        cells, features = sparse.csc_matrix((len(X), 0)), []
    labels, names = label_cells(Y, label_names, hierarchy)
    rows = cells.shape[0]
    if labels.shape[0] != rows:
        raise InputError(f"X has {rows} rows but Y has {labels.shape[0]}. Give as many of each.")
    parents = by_name(hierarchy or {}, names)
    weights = checked_weights(sample_weight, rows)
    arrays = Arrays(cells, labels, features, names, parents, weights, None, name, add_ancestors)
    if is_table:
        return _of_frame(X, feature_names, by_position).labelled(arrays)
    if texts is None:
        return JavaDataset(arrays._replace(sparse=sparse.issparse(X)))
    title = X.name if isinstance(getattr(X, "name", None), str) else "text"
    return JavaDataset(arrays._replace(asides={title: texts})).with_words(title)


def checked_weights(sample_weight: Any, rows: int) -> np.ndarray | None:
    if sample_weight is None:
        return None
    weights = np.asarray(sample_weight, dtype=np.float64)
    if weights.shape not in ((), (rows,)):
        raise InputError(f"sample_weight has shape {weights.shape}. Give one a row: ({rows},).")
    if not (np.isfinite(weights).all() and (weights >= 0).all() and weights.any()):
        raise InputError("Sample weights must be finite, not negative, and not all zero.")
    return np.broadcast_to(weights, rows).copy()


def _features(X: Any, names: Sequence[str] | None) -> tuple[Any, list[Feature] | None]:
    cells = array_cells(checked(X, "X"))
    if names is None:
        return cells, None
    return cells, [Feature(name) for name in _checked_names(names, cells.shape[1], "X")]


def _of_frame(frame: Any, given: Sequence[str] | None, by_position: bool) -> JavaDataset:
    named = column_names(frame) if given is None else given
    width = frame.shape[1]
    names = (
        [f"x{at}" for at in range(width)] if named is None else _checked_names(named, width, "X")
    )
    # Columns without names are known by their positions, so none of numbers may be taken for an id.
    numbers = (name for name, kind in zip(names, frame.dtypes, strict=True) if kind.kind in "iuf")
    kept = [f"{name}=number" for name in numbers] if by_position or named is None else None
    data = frame_features(frame, names, {"type": kept})
    if not data.feature_count:
        raise InputError("No column of X gives a feature. Give some that are no ids.")
    if by_position and data.feature_names != [name.strip() for name in names]:
        raise InputError(
            "The columns of X are not one feature each. Read the frame with load, and give that "
            "Dataset, whose feature_names say what the features are."
        )
    return data


def label_cells(
    Y: Any, names: Sequence[str] | None = None, hierarchy: Any = None
) -> tuple[Any, list[str]]:
    if Y is None:
        raise InputError("This requires y to be passed, but the target y is None. Give labels.")
    Y = in_pandas(Y)
    if tagged := tags_in(Y):
        if names is not None:
            raise InputError("Lists of tags name their labels themselves. Drop label_names.")
        return tagged[0].sorted_indices(), tagged[1]
    cells = array_cells(checked(_as_numbers(Y) if is_frame(Y) and not Y.empty else Y, "Y"))
    names = column_names(Y) if names is None else names
    if names is None and isinstance(hierarchy, Hierarchy):
        names = hierarchy.label_names
    if names is None:
        names = [f"y{index}" for index in range(cells.shape[1])]
    names = _checked_names(names, cells.shape[1], "Y")
    wrong = np.flatnonzero((cells.data != 1) & ~np.isnan(cells.data))
    if wrong.size:
        label = names[np.searchsorted(cells.indptr, wrong[0], side="right") - 1]
        raise InputError(
            f"Label '{label}' is {cells.data[wrong[0]]:g} in Y's row {cells.indices[wrong[0]]} "
            "(counted from 0). Labels are 0 or 1, or NaN where unknown."
        )
    return cells, names


def _as_numbers(labels: Any) -> Any:
    """Read a label from its value, never from its place among a column's categories."""
    import pandas as pd

    kinds = set(labels.dtypes)
    if all(isinstance(kind, pd.SparseDtype) and kind.fill_value == 0 for kind in kinds):
        return labels.sparse.to_coo().tocsc()
    if all(isinstance(kind, np.dtype) and kind.kind in "biuf" for kind in kinds):
        return labels.to_numpy(None if len(kinds) == 1 else np.float64)
    try:
        return labels.astype(object).where(labels.notna(), np.nan).to_numpy(np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"Labels are 0 or 1, or NaN where unknown, but in Y: {error}. {PATHS}"
        ) from None


def _checked_names(names: Sequence[str], width: int, table: str) -> list[str]:
    texts = [str(name) for name in names]
    if len(texts) != width:
        raise InputError(f"{table} has {width} columns, but there are {len(texts)} names for them.")
    if len(set(texts)) < width:
        repeated = Counter(texts).most_common(1)[0][0]
        raise InputError(f"{table} has several columns named '{repeated}'. Rename all but one.")
    return texts
