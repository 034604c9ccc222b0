"""The small trees that add to some labels' margins: the twin of ``Trees``."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from mlfs_tagger._archive import Indexes, Reals, finite, indexes, require
from mlfs_tagger.features._cells import Cells

_LEAF = -1


class Trees:
    """One label's trees. ``features`` are the label's own, rising."""

    def __init__(self, stored: Mapping[str, Any], features: Indexes) -> None:
        self.features = features
        self._places = np.array(stored["places"], np.intp)
        size, forks = len(self._places), np.flatnonzero(self._places != _LEAF)
        indexes(self._places[forks], len(features), "a tree's features")
        self._roots = indexes(stored["roots"], size, "the trees' roots")
        self._inside = indexes(stored["inside"], size - 1, "a tree's children")
        self._missing = indexes(stored["missing"], size, "a tree's children")
        self._above, self._up_to, self._gains = (
            finite(stored[key], size, "a tree's numbers") for key in ("above", "up_to", "gains")
        )
        require(
            len(self._inside) == len(self._missing) == size
            and (np.minimum(self._inside, self._missing)[forks] > forks).all(),
            "a tree has a fork that leads nowhere",
        )

    def margins(self, cells: Cells) -> Reals:
        """Return what the trees add in each row."""
        places = np.searchsorted(self.features, cells.features).clip(max=len(self.features) - 1)
        own = self.features[places] == cells.features
        table = np.zeros((cells.row_count, len(self.features)))
        table[cells.rows[own], places[own]] = cells.values[own]
        margins = np.zeros(cells.row_count)
        for rows, _, gains in self._steps(table):
            margins += np.bincount(rows, gains, cells.row_count)
        return margins

    def contributions(self, row: Reals) -> Reals:
        """Return what each of the features adds, given a cell for every feature of the model."""
        added = np.zeros(len(self.features))
        for _, places, gains in self._steps(row[np.newaxis, self.features]):
            added += np.bincount(places, gains, len(added))
        return added

    def _steps(self, table: Reals) -> Iterator[tuple[Indexes, Indexes, Reals]]:
        """Take all rows one step down all trees at a time: their rows, places and gains."""
        rows = np.arange(len(table)).repeat(len(self._roots))
        nodes = np.tile(self._roots, len(table))
        while (forks := self._places[nodes] != _LEAF).any():
            rows, nodes = rows[forks], nodes[forks]
            places = self._places[nodes]
            cells = table[rows, places]
            inside = (cells > self._above[nodes]) & (cells <= self._up_to[nodes])
            nodes = np.where(np.isnan(cells), self._missing[nodes], self._inside[nodes] + ~inside)
            yield rows, places, self._gains[nodes]
