"""The parameters that say which input columns a model must read, and how many it may."""

import os
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_is_fitted

from mlfs_weka._datasets._frame_libraries import in_pandas
from mlfs_weka._errors import InputError
from mlfs_weka._estimators._classifier import Classifier
from mlfs_weka._estimators._training_data import TrainingData


@dataclass(eq=False, repr=False, kw_only=True)
class Panelled(Classifier):
    columns: int | None = None
    costs: Any = None
    max_cost: float | None = None
    keep: Any = None

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None, groups: Any = None) -> Self:
        super().fit(X, y, sample_weight, groups)
        # A model file holds no prices.
        self._priced = None
        if self.costs is not None:
            unnamed = (f"x{position}" for position in range(self.n_features_in_))
            columns = list(getattr(self, "feature_names_in_", unnamed))
            self._priced = self._model.panel({"costs": _costs_file(self.costs, columns)})
        return self

    fit.__doc__ = Classifier.fit.__doc__

    def _task(
        self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None
    ) -> tuple[TrainingData, dict[str, Any]]:
        data, options = super()._task(X, y, sample_weight, groups)
        if self.keep is not None or self.costs is not None:
            columns = data.columns or data.java.feature_names
            options["keep"] = None if self.keep is None else _names(self.keep, columns)
            options["costs"] = _costs_file(self.costs, columns)
        return data, options

    @property
    def panel_(self) -> pd.DataFrame:
        """The input columns that the model reads: column, gain, cost and the labels that use it.

        A column's cost is what it adds to those above it, so the costs sum to the panel's.
        """
        check_is_fitted(self)
        members = getattr(self, "_priced", None) or self._model.panel({})
        header = ["column", "gain", "cost", "labels"]
        return pd.DataFrame(members, columns=header).astype({"cost": float})


def _names(named: Any, columns: list[str]) -> list[str]:
    """Return the names of one or several columns, which may be given by position."""
    given = list(named) if isinstance(named, Iterable) and not isinstance(named, str) else [named]
    for own in given:
        if isinstance(own, Integral) and not -len(columns) <= int(own) < len(columns):
            raise InputError(f"There is no column {own}: X has {len(columns)} columns.")
    return [columns[int(own)] if isinstance(own, Integral) else own for own in given]


class _WrittenCosts(os.PathLike[str]):
    """Prices as a file, so that one reader checks them. It goes when this object does."""

    def __init__(self, table: pd.DataFrame) -> None:
        self._folder = tempfile.TemporaryDirectory()
        table.to_csv(os.fspath(self), index=False)

    def __fspath__(self) -> str:
        return str(Path(self._folder.name, "costs.csv"))

    def __del__(self) -> None:
        self._folder.cleanup()


def _costs_file(costs: Any, columns: list[str]) -> Any:
    if costs is None or isinstance(costs, str | os.PathLike):
        return costs
    if isinstance(costs, Mapping | pd.Series):
        prices = dict(costs.items())
        table = pd.DataFrame({"column": _names(prices, columns), "cost": list(prices.values())})
        return _WrittenCosts(table)
    if np.shape(costs) == (len(columns),):
        return _WrittenCosts(pd.DataFrame({"column": columns, "cost": costs}))
    if isinstance(table := in_pandas(costs), pd.DataFrame):
        return _WrittenCosts(table.reset_index(drop=table.index.inferred_type != "string"))
    raise InputError(
        f"costs must be a file, a price for each of the {len(columns)} columns, a dict from column "
        "to price, or a data frame with the columns column, cost and, if there are any, group."
    )
