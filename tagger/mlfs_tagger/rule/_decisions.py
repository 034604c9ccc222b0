"""From probabilities to confidences, which reach 0.5 exactly for the labels that a row gets."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlfs_tagger._archive import Indexes, Reals

_BELOW_HALF = np.nextafter(0.5, 0)
_BAND = 0.01
_LEAST_SUM = 1e-3


def logistic(margins: Reals) -> Reals:
    return 1 / (1 + np.exp(-margins))


def compete(probabilities: Reals, strength: float, usual: float) -> Reals:
    """Shift each label's odds by the sum of the others' probabilities, as ``Competition`` does."""
    others = probabilities.sum(axis=1, keepdims=True) - probabilities
    favour = probabilities * np.exp(strength * (usual - np.log(others + _LEAST_SUM)))
    return favour / (favour + (1 - probabilities))


def rescale(probabilities: Reals, thresholds: Reals) -> Reals:
    """Map 0 to 1 onto itself, keeping the order, so that each threshold falls on 0.5."""
    below = np.minimum(_BELOW_HALF, 0.5 * probabilities / thresholds)
    # A threshold of 1 gives 0 / 0, which fmin passes over.
    above = np.fmin(1, 0.5 + 0.5 * (probabilities - thresholds) / (1 - thresholds))
    return np.where(probabilities < thresholds, below, above)


def beside_decisions(whole: Reals, predicted: NDArray[Any]) -> Reals:
    """Hold whole paths' probabilities on the side of 0.5 that their nodes decided."""
    return np.where(
        predicted,
        np.maximum(whole, 0.5 + _BAND * whole),
        np.minimum(whole, np.minimum(_BELOW_HALF, 0.5 - _BAND * (1 - whole))),
    )


def take_top(confidences: Reals, counts: Indexes, top_down: Indexes) -> Reals:
    """Rescale each row so that its most confident labels reach 0.5, the earlier of tied ones."""
    values = confidences[:, top_down]
    rows, size = np.arange(len(values)), len(top_down)
    counts = np.minimum(counts, size)
    looked_at = min(counts.max() + 1, size)
    highest = np.zeros((len(values), looked_at + 2))
    highest[:, 0] = 1
    highest[:, -2:0:-1] = np.sort(np.partition(values, -looked_at)[:, -looked_at:])
    lowest_taken, highest_left = highest[rows, counts, None], highest[rows, counts + 1, None]
    taken, tied = values > lowest_taken, values == lowest_taken
    taken |= tied & (tied.cumsum(axis=1) <= (counts - taken.sum(axis=1))[:, None])
    scaled = rescale(values, (lowest_taken + highest_left) / 2)
    left = np.where(values == 0, 0, np.minimum(_BELOW_HALF, scaled))
    decided = np.empty_like(values)
    decided[:, top_down] = np.where(taken, np.maximum(0.5, scaled), left)
    return decided
