"""Every feature's score for every label."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mlfs_weka import _bridge
from mlfs_weka._estimators._parameters import to_options
from mlfs_weka._estimators._training_data import training_data


def score_features(
    X: Any,
    Y: Any = None,
    scorer: Any = None,
    *,
    binarize: bool = False,
    hierarchy: Mapping[Any, Any] | None = None,
    negatives: str | None = None,
    sample_weight: Any = None,
    random_state: Any = 1,
    n_jobs: int | None = None,
) -> np.ndarray:
    """Return the scores as an array of shape (labels, features), by default information gain.

    X may be a :class:`Dataset`, without Y. The other parameters are those of
    :class:`LocalFeatureSelectionLCN`: in a hierarchy, a node is scored on the rows it would train
    on. A label with only one class scores 0 throughout. A method that picks features one after
    another, such as ``jmi``, scores its first picks by their place, from 1 downwards, and the other
    features 0.

    Examples
    --------
    >>> score_features([[1, 1], [1, 0], [0, 1], [0, 0]], [[1], [1], [0], [0]], "chi2").tolist()
    [[4.0, 0.0]]
    """
    options = to_options({"random_state": random_state, "n_jobs": n_jobs})
    options |= {"scorer": scorer, "binarize": binarize, "negatives": negatives}
    return _bridge.scores(
        training_data(X, Y, sample_weight, hierarchy, by_position=True).java, options
    )
