"""One set of features for all labels, as a transformer."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from mlfs_weka import _bridge
from mlfs_weka._datasets._cells import column_names
from mlfs_weka._datasets._dataset import Dataset
from mlfs_weka._datasets._frame_libraries import in_pandas, is_frame, select
from mlfs_weka._datasets._raw import texts_in
from mlfs_weka._errors import InputError
from mlfs_weka._estimators._base import Selecting
from mlfs_weka._estimators._training_data import training_data


@dataclass(eq=False, repr=False, kw_only=True)
class GlobalFeatureSelector(SelectorMixin, Selecting):
    """Keeps one set of features for all labels, in front of any multi-label estimator.

    Parameters
    ----------
    k, scorer, binarize, random_state, n_jobs, verbose
        As for :class:`LocalFeatureSelectionBR`.
    aggregation : str, default="mean"
        As for :class:`GlobalFeatureSelectionBR`.

    Attributes
    ----------
    selected_features_ : DataFrame
        The kept features, best first: rank, feature and score. The columns label and weight
        are empty, as they are for any global set.

    Examples
    --------
    >>> X, Y = [[0, 1, 1], [0, 1, 0], [1, 0, 1], [0, 0, 0]], [[1, 1], [1, 0], [0, 1], [0, 0]]
    >>> GlobalFeatureSelector(k=2).fit(X, Y).get_support().tolist()
    [False, True, True]
    """

    aggregation: str = "mean"

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Choose the features, from X and a matrix of labels or from a :class:`Dataset`."""
        if texts_in(in_pandas(X)) is not None:
            raise InputError("X holds texts. Turn them into words first, as CountVectorizer does.")
        options = self._options() | {"scope": "global"}
        is_unnamed = not isinstance(X, Dataset) and column_names(X) is None
        data = training_data(X, y, sample_weight, by_position=is_unnamed)
        with _bridge.Watcher(progress=self.verbose):
            self._kept, scores = _bridge.JavaSelection(data.java, options).global_ranking()
        names = [data.java.feature_names[column] for column in self._kept]
        self._remember_columns(len(data.columns or data.java.feature_names), data.columns)
        if data.columns and not isinstance(X, Dataset):
            # Of a text, a list or a vector, the whole column is kept for any of its features.
            places = {name.strip(): place for place, name in enumerate(data.columns)}
            self._kept = np.array([places[data.java.features[at].column] for at in self._kept])
        self.selected_features_ = pd.DataFrame(
            {"label": "", "rank": np.arange(len(names)) + 1, "feature": names, "score": scores}
        ).assign(weight=np.nan, term=names, shape=None)
        return self

    def transform(self, X: Any) -> Any:
        """Return the kept columns, in the order they had in training.

        A data frame is matched by name, and comes back as a frame of the same library.
        """
        check_is_fitted(self)
        names = X.feature_names if isinstance(X, Dataset) else column_names(X)
        if names is None or not hasattr(self, "feature_names_in_"):
            return super().transform(X._cells if isinstance(X, Dataset) else X)
        places = {name: place for place, name in enumerate(names)}
        kept = self.get_feature_names_out()
        if absent := [name for name in kept if name not in places]:
            raise InputError(f"X lacks the selected feature '{absent[0]}'. Add that column.")
        columns = [places[name] for name in kept]
        if isinstance(X, Dataset):
            return X._cells[:, columns]
        return X.iloc[:, columns] if is_frame(X) else select(X, list(kept))

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        return np.isin(np.arange(self.n_features_in_), self._kept)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags
