"""Which features matter: ``select`` and what it returns."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from mlfs_weka import _bridge
from mlfs_weka._datasets._frame_libraries import in_pandas
from mlfs_weka._errors import InputError
from mlfs_weka._estimators._parameters import to_options
from mlfs_weka._estimators._training_data import training_data
from mlfs_weka._files import check_output, write_whole


class FeatureLists(Mapping[str, list[str]]):
    """Maps each label to the names of its features, strongest first.

    Attributes
    ----------
    no_signal : list of str
        The labels that have no feature, or only filler.
    """

    def __init__(self, found: dict[str, Any]) -> None:
        self._found = found
        self._names = {
            label["label"]: list(dict.fromkeys(one["feature"] for one in label["features"]))
            for label in found["labels"]
        }
        self.no_signal = [label["label"] for label in found["labels"] if not label["signal"]]

    def __getitem__(self, label: str) -> list[str]:
        return self._names[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return "\n".join(self._found["text"])

    @cached_property
    def table(self) -> pd.DataFrame:
        """A DataFrame with the columns of ``mlfs select --format csv``.

        A cell of ``stand_ins`` is a dict from each stand-in to its own certainty.
        """
        table = pd.DataFrame(self._found["table"]["rows"], columns=self._found["table"]["header"])
        if "stand_ins" in table:
            table["stand_ins"] = [
                {other["feature"]: other["certainty"] for other in one["stand_ins"]}
                for label in self._found["labels"]
                for one in label["features"]
            ]
        return table

    def plot(self, kind: str = "heat_map") -> Any:
        """Return a new Matplotlib figure.

        ``heat_map`` shows labels by features. ``shapes`` shows what each bent feature or category
        adds to its label's log odds.
        """
        from mlfs_weka._study.report import drawing, feature_figures

        kinds = {"heat_map": feature_figures.heat_map, "shapes": feature_figures.shapes}
        if kind not in kinds:
            raise InputError(f"There is no plot '{kind}'. Choose from {', '.join(kinds)}.")
        return drawing.in_pyplot(lambda figure: kinds[kind](self._found["heat_map"], figure))

    def save_report(self, path: str | os.PathLike[str]) -> None:
        """Write the HTML page that ``mlfs select --report`` writes."""
        file = Path(path).expanduser()
        check_output(file, "a selection's page", self._found["mark"])
        write_whole({file: self._found["page"]})


def select(
    X: Any,
    Y: Any = None,
    *,
    groups: Any = None,
    hierarchy: Mapping[Any, Any] | None = None,
    sample_weight: Any = None,
    random_state: Any = 1,
    n_jobs: int | None = None,
    **options: Any,
) -> FeatureLists:
    """List the features for which there is evidence, as ``mlfs select`` does.

    Parameters
    ----------
    X : Dataset, data frame or matrix
    Y : matrix of labels, lists of tags or classes; left out with a Dataset
    groups : array of shape (rows,), or the name of a column, optional
        Rows of one group, such as a patient or a batch, are not independent evidence. A Dataset
        that was loaded with ``groups=`` brings its own.
    **options
        The command line's, with underscores. ``keep`` names columns that the others are selected
        beside. ``k``, ``scorer``, ``budget``, ``columns`` or ``auto`` give a ranking or a model's
        features instead.

    Examples
    --------
    >>> import numpy as np
    >>> random = np.random.default_rng(0)
    >>> X = random.normal(size=(200, 50))
    >>> Y = np.column_stack([2 * X[:, 7] > random.logistic(size=200), random.random(200) > 0.5])
    >>> dict(select(X, Y))
    {'y0': ['x7'], 'y1': []}
    """
    column = groups if isinstance(groups, str) else None
    if column is not None and column in getattr(X, "columns", ()):
        X, groups, column = _without_groups(X, column, options.get("keep"))
    data = training_data(X, Y, sample_weight, hierarchy, None if column else groups).java
    if column is not None:
        if column not in data.asides():
            raise InputError(
                f"The data keeps no column '{column}' aside. Load it with groups='{column}'."
            )
        options["groups"] = column
    weights = bool(options.pop("weights", False))
    given = to_options({"random_state": random_state, "n_jobs": n_jobs}) | options
    return FeatureLists(_bridge.feature_lists(data, weights, {**data.read_with, **given}))


def _without_groups(frame: Any, column: str, keep: Any) -> tuple[Any, Any, None]:
    frame = in_pandas(frame)
    kept = column in ([keep] if isinstance(keep, str) else keep or ())
    return frame if kept else frame.drop(columns=column), frame[column], None
