"""The dataset that users hold."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from mlfs_weka import _bridge
from mlfs_weka._datasets._frame_libraries import in_pandas, is_frame
from mlfs_weka._datasets._hierarchy import Hierarchy, by_name
from mlfs_weka._errors import InputError

_Path = str | os.PathLike[str]


class Dataset:
    """Rows of features and labels, with their names, types and hierarchy.

    Get one from :func:`load` or :func:`fetch`, or make one from arrays. It does not change:
    ``X`` and ``Y`` are copies, so make a new dataset after editing them.

    Parameters
    ----------
    X : array, sparse matrix or data frame of shape (rows, features), or list of str
        NaN is missing. Columns of only 0 and 1 are nominal. A frame's columns may be numbers,
        categories, texts, dates, lists and vectors. Texts give a feature for each word.
    Y : array, sparse matrix or data frame of shape (rows, labels), or list of lists of str
        0 or 1, or NaN where unknown; or each row's tags.
    feature_names, label_names : sequence of str, optional
        By default a data frame's columns, else x0, x1, ... and y0, y1, ...
    hierarchy : dict, optional
        From each child label to its parents, by name or by position.
    add_ancestors : bool, default=False
        Repair rows that have a label without its parent, which are otherwise refused.
    sample_weight : array of shape (rows,), optional
        The rows' weights, for the scorer and the learner.
    name : str
        What messages and reports call it.

    Examples
    --------
    >>> Dataset([[1, 0], [0, 2]], [[1], [0]], label_names=["sweet"], name="pantry")
    <Dataset 'pantry': 2 rows, 2 features, 1 labels>
    """

    def __init__(
        self,
        X: Any,
        Y: Any,
        *,
        feature_names: Sequence[str] | None = None,
        label_names: Sequence[str] | None = None,
        hierarchy: Mapping[Any, Any] | None = None,
        add_ancestors: bool = False,
        sample_weight: Any = None,
        name: str = "dataset",
    ) -> None:
        from mlfs_weka._datasets._assemble import assemble

        self._java = assemble(
            X,
            Y,
            feature_names=feature_names,
            label_names=label_names,
            hierarchy=hierarchy,
            add_ancestors=add_ancestors,
            sample_weight=sample_weight,
            name=name,
        )
        # Asking Java makes it check the hierarchy now rather than at the first use.
        self.name = self._java.name

    @classmethod
    def _of(cls, java: _bridge.JavaDataset) -> Self:
        data = cls.__new__(cls)
        data._java, data.name = java, java.name
        return data

    @classmethod
    def from_instances(
        cls,
        instances: Any,
        labels: Sequence[str] | _Path | None = None,
        hierarchy: Mapping[Any, Any] | None = None,
    ) -> Self:
        """Convert python-weka-wrapper3's ``Instances``.

        ``labels`` is a list of attribute names, or the path of a MULAN XML file. By default they
        are those that MEKA's ``-C`` in the relation name declares.
        """
        if labels is None or isinstance(labels, str | os.PathLike):
            labels, declared = _bridge.declared_labels(labels or instances)
            hierarchy = declared if hierarchy is None else hierarchy
        names = list(labels)
        return cls._of(_bridge.from_instances(instances, names, by_name(hierarchy or {}, names)))

    def __len__(self) -> int:
        return self._java.rows

    def __getstate__(self) -> dict[str, Any]:
        return {"_java": self._java, "name": self.name}

    def __repr__(self) -> str:
        labels = f"{len(self.label_names)} labels{' in a hierarchy' if self.hierarchy else ''}"
        features = self._java.feature_count
        return f"<Dataset '{self.name}': {len(self)} rows, {features} features, {labels}>"

    @cached_property
    def X(self) -> Any:
        """CSR if most cells are zero, else an array. A nominal cell is its value's index."""
        if coded := self._java.many_valued():
            _bridge.warn(
                f"In X, a category such as '{coded[0]}' is the index of its value in this dataset, "
                "which a model takes for a number and another dataset may give another value. Give "
                "a model the Dataset itself, or its to_frame()."
            )
        return self._cells

    @cached_property
    def _cells(self) -> Any:
        return _bridge.by_row(self._java.feature_matrix())

    @cached_property
    def Y(self) -> np.ndarray:
        """Integers 0 and 1, or floats if some labels are unknown (NaN)."""
        return _bridge.as_labels(self._java.label_matrix())

    @cached_property
    def Y_sparse(self) -> Any:
        """``Y`` as a CSR matrix, for thousands of labels."""
        cells = self._java.label_matrix()
        return (cells if np.isnan(cells.data).any() else cells.astype(int)).tocsr()

    @property
    def feature_names(self) -> list[str]:
        """The names of the columns of ``X``."""
        return list(self._java.feature_names)

    @property
    def label_names(self) -> list[str]:
        """The names of the columns of ``Y``."""
        return list(self._java.label_names)

    @property
    def hierarchy(self) -> dict[str, list[str]]:
        """From each child label to its parents. Empty for flat labels."""
        parents = {child: list(own) for child, own in self._java.hierarchy.items()}
        return Hierarchy(parents, self.label_names)

    @property
    def sample_weight(self) -> np.ndarray | None:
        """The rows' weights, or None if they are all 1."""
        return self._java.weights()

    def to_frame(self) -> Any:
        """Return a DataFrame of the features, then the labels. Sparse columns stay sparse."""
        from mlfs_weka._datasets._frame import to_frame

        return to_frame(self._java, sparse=not isinstance(self._cells, np.ndarray), labels=self.Y)

    def to_instances(self) -> Any:
        """Return python-weka-wrapper3's ``Instances`` of the features, then the labels."""
        return _bridge.to_instances(self._java)

    def save(self, path: _Path) -> None:
        """Write MULAN's ARFF file, and its XML file of labels beside it, as ``convert`` does."""
        from mlfs_weka._convert._mulan import write_mulan

        for notice in write_mulan(self._java.arrays(), path, self._java.read_with):
            _bridge.warn(notice)


def load(path: Any, *more: _Path, **options: Any) -> Dataset:
    """Read a dataset from one file, from several with the same columns, or from a data frame.

    Parameters
    ----------
    path : path, list of paths, or data frame
        A frame of pandas, Polars or Arrow is read as a file would be, with the types that it
        declares. Its cells may be lists of tags.
    *more : paths
        Further files.
    **options
        The command line's for reading, with underscores: ``labels``, ``label_list``, ``text``,
        ``label_levels``, ``label_threshold``, ``merge_rows``, ``sheet``, ``ignore``, ``sample``
        and the rest. A list stands for an option given several times, and a dict for pairs, as in
        ``type={"zip": "category"}``. A model that tunes itself may make further features from the
        raw text, and then cannot predict from ``X``.

    Examples
    --------
    >>> import pandas as pd
    >>> notes = pd.DataFrame({"note": ["lemon tea", "honey tea"], "tags": ["sour;hot", "hot"]})
    >>> load(notes, text="note", label_list="tags").label_names
    ['hot', 'sour']
    """
    table = _bridge.option_table()
    elsewhere = {option["name"] for option in table if option["group"] not in ("read", "common")}
    if misplaced := [name for name in options if name.replace("_", "-") in elsewhere]:
        raise InputError(
            f"{misplaced[0]} has no part in reading. Give it to a model or to compare."
        )
    frame = in_pandas(path)
    if is_frame(frame) and not more:
        return Dataset._of(_bridge.read_frame(frame, options))
    if getattr(frame, "ndim", 0) == 2:
        raise InputError("load reads files or one data frame. For arrays, use Dataset(X, Y).")
    paths = [path, *more] if isinstance(path, str | os.PathLike) else [*path, *more]
    if not paths:
        raise InputError("There is no file to read. Give at least one path.")
    return Dataset._of(_bridge.read(paths, options))
