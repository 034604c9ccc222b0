"""The form in which rows reach the arithmetic."""

from typing import NamedTuple

from mlfs_weka._tagger._archive import Indexes, Reals


class Cells(NamedTuple):
    """The non-zero cells of a batch, by row and then by feature. A missing cell is NaN."""

    row_count: int
    rows: Indexes
    features: Indexes
    values: Reals
    #: By row and text column, the number of distinct words; NaN where they were not counted.
    lengths: Reals
