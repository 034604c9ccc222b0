"""The form in which rows reach the arithmetic."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlfs_tagger._archive import Indexes, Reals


class Cells(NamedTuple):
    """The non-zero cells of a batch, by row and then by feature. A missing cell is NaN."""

    row_count: int
    rows: Indexes
    features: Indexes
    values: Reals
    #: By row and text column, the number of distinct words; NaN where they were not counted.
    lengths: Reals
    #: By text column, each row's text; None where a row gives columns of words in its place.
    texts: Mapping[str, Sequence[str | None]] = MappingProxyType({})


def distinct(keys: NDArray[Any]) -> NDArray[Any]:
    """Return what ``np.unique`` does, which is much slower for both few keys and many."""
    keys.sort()
    return np.concatenate((keys[:1], keys[1:].compress(keys[1:] != keys[:-1])))
