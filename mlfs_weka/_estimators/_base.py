"""What the classifiers and the selector share as scikit-learn estimators."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import Tags

from mlfs_weka import _bridge
from mlfs_weka._estimators._parameters import portable, to_options


# Dataclasses write the explicit __init__ that scikit-learn reads, with inherited parameters too.
@dataclass(eq=False, repr=False)
class Selecting(BaseEstimator):
    k: int | str | None = None
    _: KW_ONLY
    scorer: Any = None
    binarize: bool = False
    random_state: Any = 1
    n_jobs: int | None = None
    verbose: bool = False

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.allow_nan = True
        tags.target_tags.required = tags.target_tags.multi_output = True
        return tags

    def __getstate__(self) -> dict[str, Any]:
        state = dict(super().__getstate__())
        return state | {
            name: portable(state[name]) for name in ("scorer", "learner") if name in state
        }

    def set_params(self, **params: Any) -> Self:
        """Set parameters. ``scorer__NAME`` sets one of a function's own, or ``alpha`` of l21."""
        scorer, prefix = params.get("scorer", self.scorer), "scorer__"
        own = {name: params.pop(name) for name in list(params) if name.startswith(prefix)}
        if own:
            values = {name.removeprefix(prefix): value for name, value in own.items()}
            params["scorer"] = _bridge.with_parameters(scorer, values)
        return super().set_params(**params)

    def _options(self) -> dict[str, Any]:
        return to_options(self.get_params(deep=False))

    def _remember_columns(self, count: int, names: list[str] | None) -> None:
        self.n_features_in_ = count
        if names is not None:
            self.feature_names_in_ = np.array(names, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
