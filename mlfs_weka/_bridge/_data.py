"""A dataset that lives in Java."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from mlfs_weka._bridge import _matrices
from mlfs_weka._bridge._calls import run
from mlfs_weka._bridge._java import calls_java, java
from mlfs_weka._bridge._options import Options, absolute, encode
from mlfs_weka._bridge._watcher import wait

Paths = Iterable[str | os.PathLike[str]]


class Feature(NamedTuple):
    """One input column. ``values`` is empty if it is numeric, or None to let its cells decide."""

    name: str
    values: list[str] | None = None
    text_column: str | None = None
    #: Unless it is plain or a term: its input column's name, kind, and how its cells are read.
    input: list[Any] | None = None

    @property
    def column(self) -> str:
        """The name of the input column that it comes from."""
        return self.input[0] if self.input else self.text_column or self.name


class Arrays(NamedTuple):
    """A whole dataset on Python's side. The matrices are CSC; no features means x0, x1, ..."""

    X: Any
    Y: Any
    features: Sequence[Feature] | None = None
    label_names: Sequence[str] = ()
    hierarchy: Mapping[str, Sequence[str]] | None = None
    weights: np.ndarray | None = None
    asides: Mapping[str, Sequence[str]] | None = None
    name: str = "dataset"
    add_ancestors: bool = False
    #: Whether the user gave the rows in a sparse form, which some Weka learners tell apart.
    sparse: bool = False
    #: By tag, its names, descriptions and vectors.
    vocabulary: Mapping[str, Any] | None = None


class JavaDataset:
    """Wraps an ``mlfs.data.Dataset``. Arrays, and so an unpickled copy, cross on first use.

    ``read_with`` are the options that it was read with. A model keeps them, to read new files.
    """

    #: Whether the user's X was dense, as their own scorer will then expect it. None if unknown.
    dense: bool | None = None

    def __init__(self, source: Any, read_with: Options | None = None) -> None:
        self._source = source
        self.read_with = dict(read_with or {})

    def __reduce__(self) -> tuple[type[Self], tuple[Arrays, Options]]:
        arrays = self._source if isinstance(self._source, Arrays) else self.arrays()
        return type(self), (arrays, self.read_with)

    @property
    @calls_java
    def handle(self) -> Any:
        if isinstance(source := self._source, Arrays):
            self._source = java("Datasets").of(*_crossing(source))
        return self._source

    @cached_property
    @calls_java
    def _summary(self) -> dict[str, Any]:
        return json.loads(str(java("Datasets").summary(self.handle)))

    @property
    def name(self) -> str:
        return self._summary["name"]

    @property
    def rows(self) -> int:
        return self._summary["rows"]

    @property
    def feature_count(self) -> int:
        return self._summary["features"]

    @property
    def label_names(self) -> list[str]:
        return self._summary["labels"]

    @property
    def hierarchy(self) -> dict[str, list[str]]:
        """The parents of each label that has any."""
        return self._summary["hierarchy"]

    @cached_property
    @calls_java
    def features(self) -> list[Feature]:
        described = json.loads(str(java("Datasets").describe(self.handle.schema())))
        return [Feature(*fields) for fields in described]

    @cached_property
    @calls_java
    def feature_names(self) -> list[str]:
        return names_of(self.handle.schema())

    @calls_java
    def many_valued(self) -> list[str]:
        """Return the names of the categories that have more than two values."""
        return json.loads(str(java("Datasets").manyValued(self.handle.schema())))

    @calls_java
    def feature_matrix(self) -> Any:
        return _matrices.from_java(java("Datasets").features(self.handle), self.rows)

    @calls_java
    def label_matrix(self) -> Any:
        return _matrices.from_java(java("Datasets").labels(self.handle), self.rows)

    @calls_java
    def weights(self) -> np.ndarray | None:
        weights = self.handle.weights()
        return None if weights is None else np.array(weights)

    @calls_java
    def asides(self) -> dict[str, list[str]]:
        return json.loads(str(java("Datasets").asides(self.handle)))

    @calls_java
    def changed(
        self,
        hierarchy: Mapping[str, Sequence[str]] | None = None,
        weights: np.ndarray | None = None,
        rows: np.ndarray | None = None,
    ) -> "JavaDataset":
        """Return this data with another hierarchy, other weights, or only some of its rows."""
        handle = self.handle
        if hierarchy is not None:
            handle = java("Datasets").withHierarchy(handle, json.dumps(hierarchy))
        if weights is not None:
            handle = handle.withWeights(np.ascontiguousarray(weights, np.float64))
        if rows is not None:
            handle = handle.rows(rows.astype(np.int32))
        result = JavaDataset(handle, self.read_with)
        result.dense = self.dense
        return result

    @calls_java
    def with_words(self, column: str) -> "JavaDataset":
        """Return this data with the words of the aside ``column`` as its features."""
        return JavaDataset(
            wait(java("Datasets").withWords(self.handle, column)), {"text": [column]}
        )

    @calls_java
    def with_vocabulary(self, source: Any, add_labels: bool) -> "JavaDataset":
        """Return this data with the names in a file or a pandas DataFrame."""
        is_file = isinstance(source, str | os.PathLike)
        table = None if is_file else table_of(source, "vocabulary")
        options = encode({"vocabulary": source if is_file else None})
        handle = wait(java("Datasets").withVocabulary(self.handle, table, options, add_labels))
        result = JavaDataset(handle, self.read_with)
        result.dense = self.dense
        return result

    @calls_java
    def grouped(self, groups: Sequence[str]) -> "JavaDataset":
        """Return this data with each row's group, which inner folds keep together."""
        handle = java("Models").withAside(self.handle, "(groups)", list(groups))
        result = JavaDataset(handle, self.read_with | {"groups": ["(groups)"]})
        result.dense = self.dense
        return result

    @calls_java
    def labelled(self, rest: Arrays) -> "JavaDataset":
        """Return these features and asides with all else that ``rest`` holds."""
        header, _, labels, weights = _crossing(rest)
        handle = java("Datasets").labelled(self.handle, header, labels, weights)
        return JavaDataset(handle, self.read_with)

    def run(self, start: Any, options: Options, fitted: list[Any] | None = None) -> Any:
        """Return the result of ``start(dataset, options)``, a call that may need Python's parts."""
        return run(start, self.handle, options=options, dense=self.dense, fitted=fitted)

    @calls_java
    def arrays(self) -> Arrays:
        vocabulary = json.loads(str(java("Datasets").vocabulary(self.handle)))
        X, Y = self.feature_matrix(), self.label_matrix()
        names = self.features, self.label_names, self.hierarchy
        return Arrays(
            X,
            Y,
            *names,
            self.weights(),
            self.asides(),
            self.name,
            sparse=self._summary["sparse"],
            vocabulary=vocabulary,
        )


def names_of(schema: Any) -> list[str]:
    return json.loads(str(java("Datasets").featureNames(schema)))


def _crossing(arrays: Arrays) -> tuple[str, Any, Any, np.ndarray | None]:
    header = {
        "name": arrays.name,
        "rows": arrays.X.shape[0],
        "features": arrays.features,
        "labels": arrays.label_names,
        "hierarchy": arrays.hierarchy or {},
        "asides": arrays.asides or {},
        "addAncestors": arrays.add_ancestors,
        "sparse": arrays.sparse,
        "vocabulary": arrays.vocabulary or {},
    }
    return (
        json.dumps(header),
        _matrices.to_java(arrays.X),
        _matrices.to_java(arrays.Y),
        None if arrays.weights is None else np.ascontiguousarray(arrays.weights, np.float64),
    )


@calls_java
def read(paths: Paths, options: Options) -> JavaDataset:
    files = [absolute(path) for path in paths]
    encoded = encode(options)
    return JavaDataset(wait(java("Datasets").read(files, encoded)), json.loads(encoded))


@calls_java
def read_frame(frame: Any, options: Options) -> JavaDataset:
    """Read a pandas DataFrame as a file would be read."""
    table, encoded = table_of(frame, "data frame"), encode(options)
    return JavaDataset(wait(java("Tables").read(table, encoded)), json.loads(encoded))


@calls_java
def frame_features(frame: Any, names: Sequence[str], options: Options) -> JavaDataset:
    """Return the features of a pandas DataFrame whose columns have these names, without labels."""
    data = JavaDataset(wait(java("Tables").features(table_of(frame, "X", names), encode(options))))
    if texts := [str(name) for name in data.handle.asides().keySet()]:
        data.read_with = {"text": texts}
    return data


def table_of(frame: Any, source: str, names: Sequence[str] | None = None) -> Any:
    # Whoever has a data frame has imported pandas, so nobody else need wait for it.
    from mlfs_weka._bridge._frame_columns import of_frame

    return of_frame(frame, source, names)


@calls_java
def prepare(data: JavaDataset, options: Options) -> JavaDataset:
    """Apply the read options that need no file, such as ``sample``."""
    return JavaDataset(wait(java("Datasets").prepare(data.handle, encode(options))), data.read_with)


@calls_java
def dependencies(paths: Paths, options: Options) -> list[Path]:
    """Return every file that ``read`` would open, the XML beside the data included."""
    found = java("Datasets").dependencies([absolute(path) for path in paths], encode(options))
    return [Path(file) for file in json.loads(str(found))]


@calls_java
def statistics(data: JavaDataset) -> dict[str, Any]:
    return json.loads(str(wait(java("Datasets").statistics(data.handle))))


@calls_java
def from_instances(
    instances: Any, labels: Sequence[str], hierarchy: Mapping[str, Sequence[str]]
) -> JavaDataset:
    weka = getattr(instances, "jobject", instances)
    return JavaDataset(wait(java("Datasets").fromInstances(weka, labels, json.dumps(hierarchy))))


@calls_java
def declared_labels(source: Any) -> tuple[list[str], dict[str, list[str]]]:
    """Return the labels and hierarchy of an XML file, or of MEKA's ``-C`` in some ``Instances``."""
    is_file = isinstance(source, str | os.PathLike)
    given = absolute(source) if is_file else getattr(source, "jobject", source)
    names, hierarchy = json.loads(str(java("Datasets").declaredLabels(given)))
    return names, hierarchy


@calls_java
def to_instances(data: JavaDataset) -> Any:
    from weka.core.dataset import Instances

    return Instances(java("mlfs.data.WekaView").toInstances(data.handle))
