"""The public face of serving."""

import os
import warnings
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mlfs_tagger._archive import Archive, Indexes, Reals, opened, require
from mlfs_tagger._errors import InputError, NoticeWarning, suggestion
from mlfs_tagger._reasons import reasons
from mlfs_tagger.features._batches import RowBatches
from mlfs_tagger.features._cells import Cells
from mlfs_tagger.features._columns import Columns
from mlfs_tagger.rule._decisions import take_top
from mlfs_tagger.rule._paths import HierarchyPaths
from mlfs_tagger.scores._nodes import Nodes

#: A batch's tables of rows by labels are small enough to stay in the processor's cache.
_BATCH_CELLS = 1 << 15


class Tagger:
    """A saved linear model that predicts with NumPy alone, as it would in Java.

    Open one with :meth:`load`. Threads and forked processes can share it.

    The ``rows`` of every method are one of these:

    - strings, for a model whose only input is one text;
    - dicts by column name, or a data frame. None is a missing value, and other keys are ignored;
    - a NumPy or SciPy matrix with the columns of the training data, in their order.

    Attributes
    ----------
    labels : list of str
        The labels' names, in the order of the columns of :meth:`probabilities`.
    columns : list of str
        The keys that a dict must have.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        with opened(path) as archive:
            used = self._read(archive)
        batch_rows = max(1, _BATCH_CELLS // (len(self.labels) + 32))
        counts_words = any(part and part.counts_words for part in (self._nodes, self._counter))
        self._batches = RowBatches(self._columns, used, counts_words, batch_rows)
        self.columns: list[str] = list(self._batches.named.names)

    def _read(self, archive: Archive) -> Indexes:
        """Take the model's parts, and return the features that they use."""
        manifest = archive.manifest
        self.labels: list[str] = [label["name"] for label in manifest["hierarchy"]]
        self._places = {name: place for place, name in enumerate(self.labels)}
        require(len(self._places) == len(self.labels) > 0, "the labels' names are not distinct")
        self._columns = Columns(manifest)
        self._paths = HierarchyPaths([label["parents"] for label in manifest["hierarchy"]])
        self._nodes = Nodes(archive, "nodes", manifest["predictor"], self._columns, self._paths)
        require(len(self._nodes.index.biases) == len(self.labels), "a label has no node")
        used = np.zeros(len(self._columns.names), bool)
        used[self._nodes.used] = True
        self._counter = None
        if "counter" in manifest:
            self._counter = Nodes(
                archive, "counter", manifest["counter"], self._columns, HierarchyPaths([])
            )
            used[self._counter.used] = True
        (decide,) = manifest["options"].get("decide", ["threshold"])
        self._top = 0 if decide in ("threshold", "metalabeler") else int(decide[len("top:") :])
        return np.flatnonzero(used)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Open a model file, which runs no code and starts no JVM.

        Raises
        ------
        InputError
            If the file cannot be read or is damaged, or if its learner is not linear.
        """
        return cls(path)

    def tags(self, rows: Any) -> list[list[str]]:
        """Return the names of each row's labels, in the order of ``labels``."""
        tags: list[list[str]] = []
        with np.errstate(all="ignore"):
            for cells in self._batches(rows):
                batch: list[list[str]] = [[] for _ in range(cells.row_count)]
                places, labels = self._predicted(cells, self._nodes.own(cells)).nonzero()
                for row, label in zip(places.tolist(), labels.tolist(), strict=True):
                    batch[row].append(self.labels[label])
                tags += batch
        return tags

    def probabilities(self, rows: Any, calibrated: bool = False) -> NDArray[np.float64]:
        """Return an array of rows by labels, which is 0.5 or more for the labels that a row gets.

        With ``calibrated`` it is each label's true probability, whatever the decision rule.
        """
        with np.errstate(all="ignore"):
            batches = [self._probabilities(cells, calibrated) for cells in self._batches(rows)]
        return np.concatenate(batches) if batches else np.empty((0, len(self.labels)))

    def top(self, rows: Any, n: int, calibrated: bool = False) -> list[list[tuple[str, float]]]:
        """Return each row's ``n`` likeliest labels with their :meth:`probabilities`, best first."""
        if not isinstance(n, int | np.integer) or n < 1:
            raise InputError(f"n is {n!r}. Give a whole number from 1.")
        count = min(n, len(self.labels))
        tops = []
        with np.errstate(all="ignore"):
            for cells in self._batches(rows):
                for row in self._probabilities(cells, calibrated):
                    best = np.flatnonzero(row >= np.partition(row, -count)[-count])
                    best = best[np.argsort(-row[best], kind="stable")[:count]]
                    tops.append([(self.labels[label], float(row[label])) for label in best])
        return tops

    def explain(
        self, rows: Any, labels: str | Iterable[str] | None = None
    ) -> list[dict[str, dict[str, float]]]:
        """Return, for each row and each label that it gets, what its features add to the log-odds.

        The strongest come first, and a negative one counts against the label. Name ``labels`` to
        have those explained instead, whether a row gets them or not.
        """
        asked = None if labels is None else self._places_of(labels)
        explained = []
        with np.errstate(all="ignore"):
            for cells in self._batches(rows):
                own = self._nodes.own(cells)
                weighted = self._nodes.weighted(cells)
                starts = np.searchsorted(cells.rows, np.arange(cells.row_count + 1))
                passed_on = self._nodes.predicted(own)
                for row, predicted in enumerate(self._predicted(cells, own)):
                    dense = np.append(np.zeros(len(self._columns.names)), passed_on[row])
                    span = slice(starts[row], starts[row + 1])
                    dense[weighted.features[span]] = weighted.values[span]
                    wanted = np.flatnonzero(predicted).tolist() if asked is None else asked
                    explained.append({self.labels[n]: self._reasons(n, dense) for n in wanted})
        return explained

    def __repr__(self) -> str:
        return f"<Tagger of {len(self.labels)} labels>"

    def _reasons(self, label: int, row: Reals) -> dict[str, float]:
        return reasons(self._nodes.index, self._columns, self.labels, label, row)

    def _places_of(self, labels: str | Iterable[str]) -> list[int]:
        names = [labels] if isinstance(labels, str) else list(labels)
        for name in names:
            if name not in self._places:
                raise InputError(f"There is no label {name!r}.{suggestion(str(name), self.labels)}")
        return [self._places[name] for name in names]

    def _predicted(self, cells: Cells, own: Reals) -> NDArray[np.bool_]:
        if self._counter or self._top:
            return self._confidences(cells, own) >= 0.5
        return self._nodes.predicted(own)

    def _probabilities(self, cells: Cells, calibrated: bool) -> Reals:
        own = self._nodes.own(cells)
        if not calibrated:
            return self._confidences(cells, own)
        if not self._nodes.is_calibrated:
            warnings.warn(
                "This model has no held-out calibration, so its probabilities are the learner's"
                " own. Train it with --auto or --budget to have them calibrated.",
                NoticeWarning,
                stacklevel=3,
            )
        return self._nodes.calibrated(own)

    def _confidences(self, cells: Cells, own: Reals) -> Reals:
        confidences = self._nodes.confidences(own)
        if self._counter:
            at_least = self._counter.predicted(self._counter.own(cells))
            counts = np.logical_and.accumulate(at_least, axis=1).sum(axis=1)
        elif self._top:
            counts = np.full(cells.row_count, self._top)
        else:
            return confidences
        return take_top(confidences, counts, self._paths.top_down)
