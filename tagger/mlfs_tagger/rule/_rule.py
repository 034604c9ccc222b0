"""Decides which labels a row gets: the twin of ``Thresholds``, ``TopN`` and ``MetaLabeler``."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlfs_tagger._archive import Archive, Indexes, Reals, require, thresholds
from mlfs_tagger._evidence import Evidence
from mlfs_tagger.features._cells import Cells
from mlfs_tagger.features._columns import Columns
from mlfs_tagger.rule import _confidences
from mlfs_tagger.scores._nodes import Nodes
from mlfs_tagger.scores._paths import HierarchyPaths


class Rule:
    """Its methods take a batch's cells, not weighted, and what ``Nodes.own`` made of the batch."""

    def __init__(
        self,
        archive: Archive,
        stored: Mapping[str, Any],
        columns: Columns,
        nodes: Nodes,
        top_down: Indexes,
        evidence: Evidence,
    ) -> None:
        self._kind = stored["kind"]
        require(self._kind in ("thresholds", "top", "metalabeler"), "its rule is of no known kind")
        self.thresholds = thresholds(stored["thresholds"], len(top_down), "the thresholds")
        self._nodes, self._top_down, self._evidence = nodes, top_down, evidence
        self._by_confidence = stored.get("ranks_by_confidence", False)
        self._count = int(stored["count"]) if self._kind == "top" else 1
        require(self._count > 0, "the rule takes no label")
        self._counter = None
        #: The features that it reads itself.
        self.used: Indexes = np.empty(0, np.intp)
        if self._kind == "metalabeler":
            flat = HierarchyPaths([])
            self._counter = Nodes(archive, "counter", stored["counter"], columns, flat)
            self.used = self._counter.used

    def threshold(self, label: int) -> float | None:
        """Return None if the label is never predicted, or if no threshold decides."""
        decides = self._kind == "thresholds" and self.thresholds[label] <= 1
        return float(self.thresholds[label]) if decides else None

    def predicted(self, cells: Cells, own: Reals) -> NDArray[np.bool_]:
        if self._kind == "thresholds":
            return self._reached(cells, own)
        return self._best(cells, self._ranked(cells, own))

    def confidences(self, cells: Cells, own: Reals) -> Reals:
        if self._kind == "thresholds":
            return self._at_thresholds(cells, own)
        ranked = self._ranked(cells, own)
        return _confidences.at_top(ranked, self._best(cells, ranked))

    def _reached(self, cells: Cells, own: Reals) -> NDArray[np.bool_]:
        reached = self._nodes.calibrated(own) >= self.thresholds
        if self._nodes.paths:
            self._nodes.paths.cap(reached)
        return self._unless_empty(cells, reached)

    def _at_thresholds(self, cells: Cells, own: Reals) -> Reals:
        return _confidences.at_thresholds(
            self._nodes, own, self.thresholds, self._reached(cells, own)
        )

    def _ranked(self, cells: Cells, own: Reals) -> Reals:
        return self._at_thresholds(cells, own) if self._by_confidence else self._nodes.scores(own)

    def _best(self, cells: Cells, ranked: Reals) -> NDArray[np.bool_]:
        """Take each row's best labels, and of tied ones the higher in the hierarchy."""
        counts = np.full(cells.row_count, min(self._count, ranked.shape[1]))
        if self._counter:
            at_least = np.logical_and.accumulate(self._counter.own(cells) >= 0.5, axis=1)
            counts = np.minimum(at_least.sum(axis=1), ranked.shape[1])
        values, most = ranked[:, self._top_down], max(1, counts.max())
        highest = np.full((len(values), most + 1), np.inf)
        highest[:, :0:-1] = np.sort(np.partition(values, -most)[:, -most:])
        lowest_taken = highest[np.arange(len(values)), counts, None]
        taken, tied = values > lowest_taken, values == lowest_taken
        taken |= tied & (tied.cumsum(axis=1) <= (counts - taken.sum(axis=1))[:, None])
        by_label = np.empty_like(taken)
        by_label[:, self._top_down] = taken
        return self._unless_empty(cells, by_label)

    def _unless_empty(self, cells: Cells, taken: NDArray[np.bool_]) -> NDArray[np.bool_]:
        if empty := self._evidence.empty(cells):
            taken[empty] = False
        return taken
