"""Strings as 64-bit polynomial hashes, with which NumPy compares all those of a batch at once.

A model of a million terms takes about one string in 10**13 for a term that it is not.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlfs_tagger._archive import Indexes

Hashes = NDArray[np.uint64]

# Any odd numbers with well-mixed bits would do.
_IN_SPAN, _IN_RUN = 0xBF58476D1CE4E5B9, np.array(0x9E3779B97F4A7C15, np.uint64)
_IN_SPAN_INVERSE = pow(_IN_SPAN, -1, 1 << 64)
_MOST_SLOT_BITS = 21


def of_spans(codes: NDArray[Any], starts: Indexes) -> Hashes:
    """Return a hash of the codes from each start up to the next. Zeros at the end do not count."""
    powers = np.full(len(codes), _IN_SPAN, np.uint64).cumprod()
    sums = np.add.reduceat(powers * codes, starts)
    # Each sum has its start's power as a factor, and these two divide by it.
    sums *= powers[::-1][starts]
    sums *= np.uint64(pow(_IN_SPAN_INVERSE, len(codes), 1 << 64))
    return sums


def marked(hashes: Hashes) -> Hashes:
    """Return other hashes for the same tokens, which no run of tokens has."""
    return ~hashes * _IN_RUN


def of_runs(values: NDArray[Any], longest: int) -> Iterator[Hashes]:
    """Yield the hashes of every one value, then of every two in a row, and so on."""
    hashes = values * _IN_RUN
    yield hashes
    for more in range(1, longest):
        hashes = hashes[:-1] + values[more:]
        hashes *= _IN_RUN
        yield hashes


def of_consecutive_runs(values: NDArray[Any], sizes: Indexes) -> Hashes:
    """Return what :func:`of_runs` gives for the runs of these sizes that ``values`` consists of."""
    firsts, hashes = sizes.cumsum() - sizes, np.zeros(len(sizes), np.uint64)
    for size, runs in enumerate(of_runs(values, sizes.max(initial=0)), 1):
        hashes[sizes == size] = runs[firsts[sizes == size]]
    return hashes


class HashTable:
    """Maps hashes to features. A hash's highest bits are its slot, and most slots are empty."""

    def __init__(self, hashes: Hashes, features: Indexes) -> None:
        order = hashes.argsort()
        self._hashes = np.append(hashes[order], np.uint64(2**64 - 1))
        self._features = features[order]
        bits = min(len(hashes).bit_length() + 5, _MOST_SLOT_BITS)
        self._shift = np.array(64 - bits, np.uint64)
        counts = np.bincount(self._slots(hashes), minlength=1 << bits)
        self._is_taken = counts > 0
        self._firsts = (counts.cumsum() - counts).astype(np.int32)

    def _slots(self, hashes: Hashes) -> Indexes:
        return (hashes >> self._shift).view(np.int64)

    def find(self, hashes: Hashes) -> tuple[Indexes, Indexes]:
        """Return the places of the hashes that it holds, and their features."""
        (places,) = self._is_taken.take(self._slots(hashes)).nonzero()
        hashes = hashes.take(places)
        at = self._firsts.take(self._slots(hashes)).astype(np.intp)
        at += self._hashes.take(at) < hashes
        nearest = self._hashes.take(at)
        # Few slots have more than two hashes.
        if len(later := (nearest < hashes).nonzero()[0]):
            at[later] = self._hashes.searchsorted(hashes[later])
            nearest[later] = self._hashes[at[later]]
        (held,) = (nearest == hashes).nonzero()
        return places.take(held), self._features.take(at.take(held))
