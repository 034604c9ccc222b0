"""What an estimator is fitted on, whichever way it was given."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils import assert_all_finite
from sklearn.utils.multiclass import check_classification_targets

from mlfs_weka._bridge import JavaDataset
from mlfs_weka._datasets._assemble import assemble, checked_weights
from mlfs_weka._datasets._cells import column_names
from mlfs_weka._datasets._dataset import Dataset
from mlfs_weka._datasets._frame_libraries import in_pandas, is_frame
from mlfs_weka._datasets._hierarchy import by_name
from mlfs_weka._datasets._raw import PATHS, look_like_paths, tags_in
from mlfs_weka._errors import InputError
from mlfs_weka._estimators._pitfalls import notice_joined_tags, notice_lookalike_tags


class TrainingData(NamedTuple):
    java: JavaDataset
    #: The names of the given columns, if they had any.
    columns: list[str] | None
    #: The classes of a one-dimensional target; None for a matrix of labels.
    classes: np.ndarray | None
    #: The given rows that ``java`` holds; None for all.
    rows: np.ndarray | None
    #: Whether the rows listed their labels, so that there is room for more.
    listed: bool

    def named(self, vocabulary: Any) -> "TrainingData":
        """Return it with the names in a file, a data frame or a dict."""
        source = in_pandas(vocabulary)
        if isinstance(source, Mapping):
            names = [[own] if isinstance(own, str) else list(own) for own in source.values()]
            source = pd.DataFrame({"tag": [str(tag) for tag in source], "name": names})
        if not (is_frame(source) or isinstance(source, str | os.PathLike)):
            raise InputError(
                f"vocabulary is a {type(vocabulary).__name__}. Give a path, a data frame whose "
                "first column is the tag, or a dict from tag to name."
            )
        return self._replace(java=self.java.with_vocabulary(source, self.listed))


def training_data(
    X: Any,
    y: Any,
    sample_weight: Any = None,
    hierarchy: Mapping[Any, Any] | None = None,
    groups: Any = None,
    *,
    by_position: bool = False,
    hierarchical: bool = False,
) -> TrainingData:
    """``by_position`` is as for ``assemble``. ``hierarchical`` says that y may hold paths."""
    X, y = in_pandas(X), in_pandas(y)
    classes = names = None
    if isinstance(X, Dataset):
        if y is not None:
            raise InputError(
                "A Dataset brings its own labels. Leave y out, or give data.X with it."
            )
        parents = None if hierarchy is None else by_name(hierarchy, X.label_names)
        listed = not {"label-list", "label-levels", "label-values"}.isdisjoint(X._java.read_with)
        java = X._java.changed(parents, checked_weights(sample_weight, len(X)))
    else:
        tagged = tags_in(y)
        listed = tagged is not None
        if tagged:
            if hierarchical and hierarchy is None and look_like_paths(y):
                raise InputError(
                    f"The rows of y look like paths, but would be read as tags. {PATHS} If they "
                    "are tags, give hierarchy={}."
                )
            y, names = tagged
            notice_lookalike_tags(names)
        elif _holds_classes(y):
            y, classes = _one_against_the_rest(np.asarray(y))
            names = [str(name) for name in classes[-y.shape[1] :]]
        java = assemble(
            X,
            y,
            label_names=names,
            hierarchy=hierarchy,
            sample_weight=sample_weight,
            by_position=by_position,
        )
        if not java.read_with and not is_frame(X):
            java.dense = not sparse.issparse(X)
    if groups is not None:
        java = java.grouped(_group_names(groups, java.rows))
    rows = None
    # To scikit-learn a row without weight is absent, but Weka would still cut numbers beside it.
    if sample_weight is not None and not np.asarray(sample_weight).all():
        rows = np.flatnonzero(np.asarray(sample_weight))
        java = java.changed(rows=rows)
    columns = X.feature_names if isinstance(X, Dataset) else column_names(X)
    return TrainingData(java, columns, classes, rows, listed)


def _group_names(groups: Any, rows: int) -> list[str]:
    own = np.asarray(groups)
    if own.shape != (rows,):
        raise InputError(f"groups has shape {own.shape}. Give a group for each of the {rows} rows.")
    return [str(group) for group in own.tolist()]


def _holds_classes(y: Any) -> bool:
    return y is not None and not is_frame(y) and not sparse.issparse(y) and np.asarray(y).ndim == 1


def _one_against_the_rest(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Make each class a label, as OneVsRestClassifier does. Two classes need only one."""
    assert_all_finite(y, input_name="y")
    check_classification_targets(y)
    classes, codes = np.unique(y, return_inverse=True)
    notice_joined_tags(classes)
    cells = np.ones(len(y), dtype=bool), codes, np.arange(len(y) + 1)
    labels = sparse.csr_matrix(cells, shape=(len(y), len(classes)))
    return labels[:, 1:] if len(classes) == 2 else labels, classes
