"""Given labels in the order of a model's own."""

import os
from typing import Any

import numpy as np
from scipy import sparse

from mlfs_weka._datasets._assemble import label_cells
from mlfs_weka._datasets._cells import column_names
from mlfs_weka._datasets._dataset import Dataset
from mlfs_weka._datasets._frame_libraries import in_pandas
from mlfs_weka._datasets._raw import tags_in
from mlfs_weka._errors import InputError, suggestion


def true_labels(y: Any, wanted: list[str]) -> Any:
    """Return y, or a Dataset's labels, as a CSC matrix of floats. Names are matched, if any."""
    if isinstance(y, Dataset):
        cells, names = y.Y_sparse.tocsc(), y.label_names
        if "label-list" in y._java.read_with:
            # A tag that none of the rows has is no column of theirs, but it is known to be absent.
            unused = sorted(set(wanted) - set(names))
            none = sparse.csc_matrix((len(y), len(unused)))
            cells, names = sparse.hstack([cells, none], "csc"), names + unused
    elif tagged := tags_in(in_pandas(y), wanted):
        cells, names = tagged
    else:
        cells, names = label_cells(y)
        if column_names(y) is None:
            return cells.astype(float)
    places = {name: place for place, name in enumerate(names)}
    if absent := [name for name in wanted if name not in places]:
        if wanted == _unnamed(wanted):
            return cells.astype(float)
        raise InputError(f"y lacks the label '{absent[0]}'.{suggestion(absent[0], names)}")
    return sparse.csc_matrix(cells[:, [places[name] for name in wanted]], dtype=float)


def _unnamed(labels: list[str]) -> list[str]:
    return [f"y{index}" for index in range(len(labels))]


def unknown_tags(y: Any, known: list[str]) -> tuple[Any, list[str]] | None:
    """Return the cells and names of the tags that the model lacks; None if y names no tags."""
    tagged = (
        (y.Y_sparse.tocsc(), y.label_names)
        if isinstance(y, Dataset)
        else tags_in(in_pandas(y), known)
    )
    # A model whose labels have no names takes any labels by position.
    if tagged is None or known == _unnamed(known):
        return None
    cells, names = tagged
    (places,) = np.isin(names, known, invert=True).nonzero()
    return cells[:, places], [names[place] for place in places]


def has_unknown_tags(y: Any, known: list[str]) -> Any:
    """Whether each row has a tag that the model lacks, and so misses."""
    unknown = unknown_tags(y, known)
    return np.False_ if unknown is None else (unknown[0] == 1).getnnz(axis=1) > 0


def validation_rows(validation: Any, wanted: list[str]) -> tuple[Any, Any]:
    """Return the rows and their labels. A file's labels are read with it, so they are None."""
    if validation is None or isinstance(validation, str | os.PathLike):
        return validation, None
    if isinstance(validation, Dataset):
        return validation, true_labels(validation, wanted)
    if not isinstance(validation, tuple | list) or len(validation) != 2:
        raise InputError("validation is a pair (X, y), a Dataset or the path of a data file.")
    return validation[0], true_labels(validation[1], wanted)
