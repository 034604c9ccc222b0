"""Tells the rows that give a model nothing to go on: the twin of ``Evidence``."""

import numpy as np
from numpy.typing import NDArray

from mlfs_tagger._archive import Indexes
from mlfs_tagger.features._cells import Cells
from mlfs_tagger.features._columns import Columns
from mlfs_tagger.features.text._own_words import is_empty


class Evidence:
    def __init__(self, columns: Columns, scored: Indexes) -> None:
        is_scored = np.zeros(len(columns.names), bool)
        is_scored[scored] = True
        #: A zero is a measurement or a category in these, and an absence in the others.
        self._is_measured = is_scored & ~columns.zero_one
        self._is_marked = is_scored & columns.zero_one
        self._text_count = len(columns.texts)
        origins = set(columns.origins[is_scored].tolist())
        texts = [text for place, text in enumerate(columns.texts.items()) if place in origins]
        self._only_texts = [] if -1 in origins else texts

    def base_rates_only(self, cells: Cells) -> NDArray[np.bool_]:
        missing = np.isnan(cells.values)
        marks, gaps = (
            np.bincount(cells.rows[counted], minlength=cells.row_count)
            for counted in (
                self._is_marked[cells.features] & ~missing,
                self._is_measured[cells.features] & missing,
            )
        )
        return (marks == 0) & (gaps == np.count_nonzero(self._is_measured))

    def empty(self, cells: Cells) -> list[int]:
        """Return the rows that get no labels: the model reads only texts, and theirs are empty."""
        if not self._only_texts or not cells.texts:
            return []
        (bare,) = (np.bincount(cells.rows, minlength=cells.row_count) == 0).nonzero()
        return [
            row
            for row in bare.tolist()
            if all(is_empty(cells.texts[name][row], rules) for name, rules in self._only_texts)
        ]

    def bare_row(self) -> Cells:
        """Return one row that has only the base rates, as the scores read it."""
        features = np.flatnonzero(self._is_measured)
        missing, lengths = np.full(len(features), np.nan), np.zeros((1, self._text_count))
        return Cells(1, np.zeros_like(features), features, missing, lengths)
