"""Linear models by feature, so that a row costs what its own cells' labels cost."""

from functools import cached_property

import numpy as np

from mlfs_tagger._archive import Indexes, Reals, finite, indexes, require
from mlfs_tagger.features._cells import Cells
from mlfs_tagger.scores._node_arrays import NodeArrays

#: The arrays for so many terms stay in the processor's cache.
_MOST_TERMS_AT_ONCE = 1 << 15


class LabelIndex:
    """The terms of all nodes, sorted by feature. A term is one feature of one label."""

    def __init__(self, stored: NodeArrays, value_counts: Indexes) -> None:
        """``value_counts`` has each feature's number of nominal values, or 0 if it is numeric."""
        features = indexes(stored.features, len(value_counts), "a node's features")
        widths, usual_widths = stored.widths, np.where(value_counts > 2, value_counts, 1)
        require(len(widths) == len(features), "a node lacks weights for its features")
        bent = (value_counts == 0)[features] & (widths > 1)
        require((bent | (widths == usual_widths[features])).all(), "weights do not fit")
        order = _stable_order(features)
        self.biases = finite(stored.biases, len(stored.sizes), "the biases")
        self.features = features[order]
        self.labels = np.arange(len(stored.sizes)).repeat(stored.sizes)[order]
        self.missing = finite(stored.missing, len(features), "the terms for missing cells")[order]
        weights = finite(stored.weights, int(widths.sum()), "the weights")
        self._knots = finite(stored.knots, int(widths[bent].sum()), "the knots")
        self._counts = np.bincount(features, minlength=len(value_counts))
        self._ends = self._counts.cumsum()
        self._uneven = bool((widths > 1).any())
        if self._uneven:
            knot_counts = widths * bent
            self._weights, self._widths, self._bent = weights, widths[order], bent[order]
            self._weight_starts = (widths.cumsum() - widths)[order]
            self._knot_starts = (knot_counts.cumsum() - knot_counts)[order]
        self._factors = weights[self._weight_starts if self._uneven else order]

    def margins(self, cells: Cells) -> Reals:
        """Return the margins by row and label, summed in the order in which Java sums them."""
        margins = np.empty((cells.row_count, len(self.biases)))
        margins[:] = self.biases
        self._add(margins.reshape(-1), cells.rows * len(self.biases), cells.features, cells.values)
        return margins

    def _add(self, margins: Reals, offsets: Indexes, features: Indexes, values: Reals) -> None:
        counts = self._counts.take(features)
        ends = counts.cumsum()
        if len(ends) > 1 and ends[-1] > _MOST_TERMS_AT_ONCE:
            step = max(1, len(ends) * _MOST_TERMS_AT_ONCE // (2 * ends[-1]))
            for part in (slice(first, first + step) for first in range(0, len(ends), step)):
                self._add(margins, offsets[part], features[part], values[part])
            return
        cells = np.arange(len(counts)).repeat(counts)
        terms = (self._ends.take(features) - ends).take(cells)
        terms += np.arange(len(terms))
        added = self.contributions(terms, values.take(cells))
        np.add.at(margins, offsets.take(cells) + self.labels.take(terms), added)

    def contributions(self, terms: Indexes, cells: Reals) -> Reals:
        """Return what each term adds for its cell."""
        added = self._factors.take(terms) * cells
        unknown = np.isnan(cells)
        if self._uneven:
            bent = self._bent[terms] & ~unknown
            coded = (self._widths[terms] > 1) & ~bent & ~unknown
            added[coded] = self._weights[
                self._weight_starts[terms[coded]] + cells[coded].astype(int)
            ]
            added[bent] = self._interpolated(terms[bent], cells[bent])
        if np.count_nonzero(unknown):
            added[unknown] = self.missing[terms[unknown]]
        return added

    def _interpolated(self, terms: Indexes, cells: Reals) -> Reals:
        first, last = self._knot_starts[terms], self._widths[terms] - 1
        cells = cells.clip(self._knots[first], self._knots[first + last])
        below = np.zeros(len(terms), np.intp)
        for knot in range(1, last.max(initial=0)):
            below += (knot < last) & (self._knots[first + np.minimum(knot, last)] < cells)
        left, right = self._knots[first + below], self._knots[first + below + 1]
        at = self._weight_starts[terms] + below
        low, high = self._weights[at], self._weights[at + 1]
        return low + (cells - left) / (right - left) * (high - low)

    def terms_of(self, label: int) -> Indexes:
        """Return a label's terms, by rising feature."""
        order, starts = self._by_label
        return order[starts[label] : starts[label + 1]]

    @cached_property
    def _by_label(self) -> tuple[Indexes, Indexes]:
        order = _stable_order(self.labels)
        return order, np.searchsorted(self.labels[order], np.arange(len(self.biases) + 1))


def _stable_order(numbers: Indexes) -> Indexes:
    """Return what a stable ``argsort`` does, several times as fast."""
    keys = numbers << 32
    keys |= np.arange(len(numbers))
    keys.sort()
    keys &= 0xFFFFFFFF
    return keys
