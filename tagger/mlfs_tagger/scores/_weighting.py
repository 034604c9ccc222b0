"""What is done to cells before the nodes see them: the twins of Java's weightings."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mlfs_tagger._archive import Archive, Indexes, Reals, finite, indexes, require
from mlfs_tagger._errors import InputError
from mlfs_tagger.features._cells import Cells
from mlfs_tagger.features._columns import Columns


class TfIdf:
    def __init__(self, stored: Mapping[str, Any], columns: Columns) -> None:
        self._idf = finite(stored["idf"], len(columns.names), "the columns' weights")
        (self._length,) = finite([stored["length"]], 1, "the lengths of a row")
        #: The features that count toward a row's length.
        self.used: Indexes = np.flatnonzero(self._idf * self._length)

    def __call__(self, cells: Cells) -> Reals:
        idf, values = self._idf[cells.features], cells.values
        weighted = idf * np.where(values > 1, 1 + np.log(values), values)
        if self._length > 0:
            squares = np.bincount(cells.rows, np.fmax(weighted * weighted, 0))
            weighted *= np.where(squares > 0, self._length / np.sqrt(squares), 1)[cells.rows]
        return np.where(idf != 0, weighted, values)


class Counts:
    def __init__(self, stored: Mapping[str, Any], columns: Columns) -> None:
        self._units = finite(stored["units"], len(columns.names), "the columns' units")
        self._power, self._usual = finite([stored["power"], stored["usual"]], 2, "row lengths")
        require(self._usual > 0, "a row's usual length is not positive")
        self.used: Indexes = indexes(stored["counted"], len(columns.names), "the counted columns")
        self._counted = np.zeros(len(columns.names), bool)
        self._counted[self.used] = True

    def __call__(self, cells: Cells) -> Reals:
        units, counted = self._units[cells.features], self._counted[cells.features]
        values = cells.values / np.where(units > 0, units, 1)
        np.log1p(values, out=values, where=(units > 0) & (values > 0))
        lengths = np.bincount(cells.rows, counted & ~np.isnan(values))
        scales = (self._usual / np.maximum(1, lengths)) ** self._power
        return np.where(counted, values * scales[cells.rows], values)


class TextLength:
    def __init__(self, stored: Mapping[str, Any], columns: Columns) -> None:
        self._power, self._usual = finite([stored["power"], stored["usual"]], 2, "text lengths")
        require(self._usual > 0, "a text's usual length is not positive")
        self._columns = columns
        self.used: Indexes = np.empty(0, np.intp)

    def __call__(self, cells: Cells) -> Reals:
        if not self._columns.texts:
            return cells.values
        origins = self._columns.origins[cells.features]
        scales = (self._usual / np.maximum(1, cells.lengths)) ** self._power
        factors = np.where(origins < 0, 1, scales[cells.rows, origins])
        if np.isnan(factors).any():
            column = list(self._columns.texts)[origins[np.isnan(factors)][0]]
            raise InputError(
                "This model weighs words by the length of their text, so it needs the column"
                f" '{column}' as text, and not as columns of words. Give the text itself."
            )
        return cells.values * factors


def read_weighting(archive: Archive, entry: str, columns: Columns) -> Counts | TextLength | TfIdf:
    if entry.endswith("/counts.json"):
        return Counts(archive.json(entry), columns)
    if entry.endswith("/text-length.json"):
        return TextLength(archive.json(entry), columns)
    return TfIdf(archive.json(entry), columns)
