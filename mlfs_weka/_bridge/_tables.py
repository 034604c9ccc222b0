"""The core's typed table, filled a column at a time."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np

from mlfs_weka._bridge import _matrices
from mlfs_weka._bridge._cell_texts import COLLECTIONS, as_written, text_of
from mlfs_weka._bridge._java import java

#: What the source declares of a column, as ``Field.Type`` names it.
Declared = Literal["UNTYPED", "BOOLEAN", "DATE", "WORDS", "CATEGORY"]

MICROS_A_DAY = 86_400e6
_CELLS_AT_ONCE = 1 << 21


class Table:
    """Fills a ``MemoryTable``. Columns of numbers cross together."""

    def __init__(self, name: str, rows: int) -> None:
        self._handle = java("mlfs.io.table.MemoryTable")(name, rows)
        self._fields: list[dict[str, Any]] = []
        self._waiting: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []
        self._waiting_cells = 0

    @property
    def handle(self) -> Any:
        if self._fields:
            cells = _matrices.of_parts(*map(np.concatenate, zip(*self._waiting, strict=True)))
            java("Tables").addCoded(self._handle, json.dumps(self._fields), cells)
            self._fields, self._waiting, self._waiting_cells = [], [], 0
        return self._handle

    def add_numbers(
        self,
        names: Sequence[str],
        cells: np.ndarray,
        declared: Declared = "UNTYPED",
        values: Sequence[str] = (),
    ) -> None:
        """Add an array with a row for each column: numbers, days, or indexes of ``values``."""
        if cells.dtype.kind in "iu" and cells.size and max(-int(cells.min()), cells.max()) >= 2**53:
            # A float cannot hold a long id.
            for name, column in zip(names, cells, strict=True):
                self.add_texts(name, column.astype(str).tolist(), declared)
        else:
            self.add_sparse(names, *_stored(cells), declared=declared, values=values)

    def add_sparse(
        self,
        names: Sequence[str],
        *parts: np.ndarray,
        declared: Declared = "UNTYPED",
        values: Sequence[str] = (),
    ) -> None:
        """Add columns by their numbers of non-zero cells, and those cells' rows and values."""
        sizes, rows, numbers = parts
        self._fields += [{"name": name, "type": declared, "values": values} for name in names]
        self._waiting.append((sizes, rows, as_written(numbers)))
        self._waiting_cells += len(rows)
        if self._waiting_cells > _CELLS_AT_ONCE:
            _ = self.handle

    def add_vectors(self, name: str, known: np.ndarray, vectors: np.ndarray) -> None:
        """Add the vectors of the rows that are ``known``."""
        places = np.full((vectors.shape[1], len(known)), np.nan)
        places[:, known] = as_written(vectors).T
        java("Tables").addVectors(self.handle, name, _matrices.of_parts(*_stored(places)))

    def add_texts(
        self, name: str, distinct: list[str], declared: Declared, codes: np.ndarray | None = None
    ) -> None:
        """Add texts, of which each row has the one that ``codes`` says, or a null for -1."""
        own = np.arange(len(distinct)) if codes is None else codes
        java("Tables").addTexts(
            self.handle, name, declared, json.dumps(distinct), own.astype(np.int32)
        )

    def add_objects(self, name: str, cells: Iterable[Any], declared: Declared) -> None:
        """Add any values as their text."""
        values = list(cells)
        texts = [text_of(cell) for cell in values]
        codes = np.arange(len(texts))
        # pandas reads an empty cell as missing. Only among lists does that differ from no tags.
        if None in texts and any(isinstance(cell, COLLECTIONS) for cell in values):
            codes[[text is None for text in texts]] = -1
        self.add_texts(name, [text or "" for text in texts], declared, codes)


def _stored(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    stored = columns != 0
    if stored.all():
        rows = np.tile(np.arange(columns.shape[1], dtype=np.int32), len(columns))
        return np.full(len(columns), columns.shape[1]), rows, columns.reshape(-1)
    return stored.sum(axis=1), stored.nonzero()[1].astype(np.int32), columns[stored]


def check_limit(limit: str, count: int, place: str) -> None:
    """Refuse a count beyond one of the core's ``InputLimit``."""
    java("mlfs.io.source.InputLimit").valueOf(limit).check(int(count), place)
