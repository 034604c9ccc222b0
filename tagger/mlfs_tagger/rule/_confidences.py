"""Scores and decisions in one number, which reaches 0.5 exactly for the labels that a row gets."""

import numpy as np
from numpy.typing import NDArray

from mlfs_tagger._archive import Reals
from mlfs_tagger.scores._nodes import Nodes

_BELOW_HALF = np.nextafter(0.5, 0)
_BAND = 0.01


def at_thresholds(nodes: Nodes, own: Reals, thresholds: Reals, taken: NDArray[np.bool_]) -> Reals:
    if nodes.multiplies:
        whole = nodes.along_paths(nodes.calibrated(own))
        above, below = 0.5 + _BAND * whole, 0.5 - _BAND * (1 - whole)
        values = np.where(taken, np.maximum(whole, above), np.minimum(whole, below))
    else:
        values = nodes.along_paths(_rescale(own, nodes.uncalibrated(thresholds)))
    return _on_their_sides(values, taken)


def at_top(ranked: Reals, taken: NDArray[np.bool_]) -> Reals:
    lowest_taken = ranked.min(axis=1, where=taken, initial=1, keepdims=True)
    highest_left = ranked.max(axis=1, where=~taken, initial=0, keepdims=True)
    values = _rescale(ranked, (lowest_taken + highest_left) / 2)
    return _on_their_sides(np.where(ranked == 0, 0, values), taken)


def _on_their_sides(values: Reals, taken: NDArray[np.bool_]) -> Reals:
    return np.where(taken, np.maximum(0.5, values), np.minimum(_BELOW_HALF, values))


def _rescale(scores: Reals, thresholds: Reals) -> Reals:
    """Map 0 to 1 onto itself, keeping the order, so that each threshold falls on 0.5."""
    # A threshold of 1 gives 0 / 0, which fmin passes over.
    above = np.fmin(1, 0.5 + 0.5 * (scores - thresholds) / (1 - thresholds))
    return np.where(scores < thresholds, 0.5 * scores / thresholds, above)
