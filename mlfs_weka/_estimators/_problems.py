"""The transformation itself, for people who bring their own learner."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from mlfs_weka import _bridge
from mlfs_weka._datasets._dataset import Dataset
from mlfs_weka._estimators._parameters import to_options
from mlfs_weka._estimators._training_data import training_data


class BinaryProblem(NamedTuple):
    """One label's rows, reduced to its own features.

    ``X`` is the data's ``X[rows][:, columns]``, so a learner fitted on it predicts from
    ``X_new[:, columns]``. A label with only one class has no columns.

    Attributes
    ----------
    label : str
    X : array or CSR matrix of shape (len(rows), len(columns))
    y : array of 0 and 1
    rows, columns : arrays of int
        Their positions in the data, rising.
    feature_names : list of str
    """

    label: str
    X: Any
    y: np.ndarray
    rows: np.ndarray
    columns: np.ndarray
    feature_names: list[str]


def binary_problems(
    X: Any,
    Y: Any = None,
    k: int | str | None = None,
    *,
    scorer: Any = None,
    binarize: bool = False,
    hierarchy: Mapping[Any, Any] | None = None,
    negatives: str | None = None,
    sample_weight: Any = None,
    random_state: Any = 1,
    n_jobs: int | None = None,
) -> Iterator[BinaryProblem]:
    """Select locally, and yield each label's :class:`BinaryProblem` in column order.

    X may be a :class:`Dataset`, without Y. The other parameters, and their defaults, are those of
    :class:`LocalFeatureSelectionLCN`.

    Examples
    --------
    >>> X, Y = [[0, 1, 1], [0, 1, 0], [1, 0, 1], [0, 0, 0]], [[1, 1], [1, 0], [0, 1], [0, 0]]
    >>> [(problem.label, problem.feature_names) for problem in binary_problems(X, Y, k=1)]
    [('y0', ['x1']), ('y1', ['x2'])]
    """
    options = to_options({"random_state": random_state, "n_jobs": n_jobs})
    options |= {"k": k, "scorer": scorer, "binarize": binarize, "negatives": negatives}
    data = training_data(X, Y, sample_weight, hierarchy, by_position=True)
    selection = _bridge.JavaSelection(data.java, options)
    return (_problem(selection, label, data.rows) for label in range(len(data.java.label_names)))


def _problem(selection: _bridge.JavaSelection, label: int, kept: Any) -> BinaryProblem:
    java, rows, columns = selection.problem(label)
    rows = rows if kept is None else kept[rows]
    own = Dataset._of(java)
    return BinaryProblem(own.label_names[0], own.X, own.Y[:, 0], rows, columns, own.feature_names)
