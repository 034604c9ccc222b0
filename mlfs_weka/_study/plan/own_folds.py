"""The user's own folds and groups, from Python. Those in a column or a file are the core's."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from mlfs_weka import _bridge
from mlfs_weka._errors import InputError
from mlfs_weka._study.plan.factors import Factors

_REPLACED = ("test", "repeats", "stratified", "fold-column", "fold-file")


class OwnFolds(NamedTuple):
    """They are made once, so that every worker has the same ones even from an unseeded splitter."""

    #: The training rows and the test rows of each fold.
    splits: list[tuple[list[int], list[int]]] | None = None
    #: Each row's group, which the core's folds keep whole, inner ones too.
    groups: list[str] | None = None
    description: str = ""


def is_own(value: Any) -> bool:
    """Whether a value of ``folds`` or ``groups`` is more than a number or a column's name."""
    return not isinstance(value, str) and (hasattr(value, "split") or isinstance(value, Iterable))


def make(factors: Factors, data: _bridge.JavaDataset) -> OwnFolds:
    folds, groups = factors.own_folds, factors.own_groups
    if groups is not None:
        groups = _for_each_row("groups", groups, data)
    if folds is None and groups is None:
        return OwnFolds()
    for name in _REPLACED if folds is not None else ("test", "fold-column", "fold-file"):
        if name in factors.options:
            what = "groups" if folds is None else "folds"
            raise InputError(f"{name} cannot go with {what} of your own. Drop one of the two.")
    if folds is None:
        seed = factors.canonical()["seed"][0]
        description = f"cross-validation that splits no group of rows (seed {seed})"
        return OwnFolds(groups=groups, description=description)
    if hasattr(folds, "split"):
        if groups is None and (column := factors.canonical()["groups"]):
            groups = _bridge.aside(data, column[0])
        pairs, description = _split(folds, data, groups), " ".join(repr(folds).split())
    else:
        pairs, description = _pairs(list(folds), data), "our own making"
    splits = [_row_numbers(pair, number, data.rows) for number, pair in enumerate(pairs, 1)]
    if not splits:
        raise InputError("folds gives no fold. Give at least one pair of training and test rows.")
    return OwnFolds(splits, groups, description)


def _for_each_row(name: str, values: Any, data: _bridge.JavaDataset) -> list[str]:
    texts = [str(value) for value in values]
    if len(texts) != data.rows:
        raise InputError(f"{name} has {len(texts)} values for {data.rows} rows. Give one a row.")
    return texts


def _split(splitter: Any, data: _bridge.JavaDataset, groups: list[str] | None) -> list[Any]:
    from mlfs_weka._datasets._dataset import Dataset

    rows = Dataset._of(data)
    try:
        return list(splitter.split(rows.X, rows.Y, *([] if groups is None else [groups])))
    except Exception as error:
        raise InputError(f"{splitter!r} could not split {data.name}: {error}") from error


def _pairs(folds: list[Any], data: _bridge.JavaDataset) -> list[Any]:
    import numpy as np
    from sklearn.model_selection import PredefinedSplit

    if not all(map(np.isscalar, folds)):
        return folds
    _for_each_row("folds", folds, data)
    names, numbers = np.unique(folds, return_inverse=True)
    # As in scikit-learn, a row of fold -1 is only ever trained on.
    only_trained = np.array([name == -1 for name in names.tolist()])[numbers]
    return list(PredefinedSplit(np.where(only_trained, -1, numbers)).split())


def _row_numbers(pair: Any, number: int, rows: int) -> tuple[list[int], list[int]]:
    import numpy as np

    try:
        train, test = (np.arange(rows)[np.asarray(part)].ravel().tolist() for part in pair)
    except (IndexError, TypeError, ValueError):
        raise InputError(
            f"Fold {number} needs training rows and test rows, each numbered from 0 to {rows - 1}."
        ) from None
    return train, test
