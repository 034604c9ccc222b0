"""Reads rows that are texts, or dicts by column name."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from mlfs_tagger._archive import Indexes
from mlfs_tagger._errors import InputError, suggestion
from mlfs_tagger.features._blocks import (
    Input,
    is_missing,
    list_cells,
    one_cell,
    text_of,
    vector_cells,
)
from mlfs_tagger.features._cells import Cells, distinct
from mlfs_tagger.features._columns import Columns
from mlfs_tagger.features.text._vocabulary import Vocabulary

_NAMES_SHOWN = 5


class NamedRows:
    """Finds the features that a model uses, and no others."""

    def __init__(self, columns: Columns, used: Indexes, counts_words: bool) -> None:
        self._columns = columns
        origins = columns.origins[used]
        #: By input column other than a text, its features by item, by place, or the one by name.
        self._plain: dict[str, tuple[Input, dict[Any, int]]] = {}
        for feature in used[origins < 0].tolist():
            own = columns.input(feature)
            part = columns.names[feature][len(own.name) + 1 :]
            key = int(part[:-1]) if own.kind == "vector" else part
            self._plain.setdefault(own.name, (own, {}))[1][key] = feature
        self._texts: dict[str, tuple[int, Vocabulary]] = {}
        for place, (name, tokenizer) in enumerate(columns.texts.items()):
            words = used[origins == place].tolist()
            terms = {columns.names[feature][len(name) + 1 :]: feature for feature in words}
            if terms:
                self._texts[name] = place, Vocabulary(terms, tokenizer, counts_words)
        #: The keys that a row must have.
        self.names = [*self._texts, *self._plain]
        several = [name for name, (own, _) in self._plain.items() if own.kind in ("list", "vector")]
        self._prefixes = tuple(name + mark for name in (*self._texts, *several) for mark in ":[")

    def reads(self, name: object) -> bool:
        """Whether a column of this name may matter."""
        return isinstance(name, str) and (
            name in self._plain or name in self._texts or name.startswith(self._prefixes)
        )

    def cells(self, rows: Sequence[Any], first: int) -> Cells:
        """Return the cells of a batch whose first row has the number ``first``."""
        texts: dict[str, list[str | None]] = {name: [] for name in self._texts}
        given: list[tuple[int, int, float]] = []
        if (only := self._only_texts(rows)) is not None:
            texts[self.names[0]] += only
        else:
            for number, row in enumerate(rows):
                try:
                    found = list(self._read(self._as_mapping(row), texts))
                except InputError as error:
                    raise InputError(f"Row {first + number} (counted from 0): {error}") from None
                given += ((number, feature, cell) for feature, cell in found if cell)
        lengths = np.full((len(rows), len(self._columns.texts)), math.nan)
        # A key is a row above a feature, so that sorting puts the cells in order.
        shift = len(self._columns.names).bit_length()
        narrowest = np.int32 if len(rows) << shift < 2**31 else np.int64
        keys = [np.array([row << shift | feature for row, feature, _ in given], np.int64)]
        for name, (place, vocabulary) in self._texts.items():
            owners, features, lengths[:, place] = vocabulary.find(texts[name])
            keys.append(distinct((owners << shift | features).astype(narrowest)))
        merged = np.concatenate(keys)
        values = np.ones(len(merged))
        if given or len(keys) > 2:
            values[: len(given)] = [cell for _, _, cell in given]
            order = merged.argsort()
            merged, values = merged[order], values[order]
        return Cells(len(rows), merged >> shift, merged & (1 << shift) - 1, values, lengths, texts)

    def _only_texts(self, rows: Sequence[Any]) -> Sequence[Any] | None:
        """Return each row's text if that is all there is to read, which spares a loop over them."""
        if not len(self.names) == len(self._texts) == 1:
            return None
        if set(map(type, rows)) == {dict}:
            rows = [row.get(self.names[0]) for row in rows]
        return rows if set(map(type, rows)) == {str} else None

    def _as_mapping(self, row: object) -> Mapping[str, Any]:
        if isinstance(row, str) or is_missing(row):
            if self._plain or len(self._texts) > 1:
                raise InputError(
                    f"this model reads {_listed(self.names)}, so a text alone is not enough."
                    " Give each row as a dict by column name."
                )
            return dict.fromkeys(self._texts, row)
        if isinstance(row, Mapping):
            return row
        raise InputError(
            f"it is of type {type(row).__name__}. Give a string, a dict or a row of a matrix."
        )

    def _read(
        self, row: Mapping[str, Any], texts: Mapping[str, list[str | None]]
    ) -> Iterator[tuple[int, float]]:
        """Append the row's texts, and yield its other features with their cells."""
        for name, (_, vocabulary) in self._texts.items():
            texts[name].append(_text(name, row[name]) if name in row else None)
            if name in row:
                continue
            # A converted file has a column for each word, and none for the text.
            words = [key for key in row if isinstance(key, str) and key.startswith(f"{name}:")]
            if not words:
                raise self._lacking(row)
            for key in words:
                if (feature := vocabulary.features.get(key[len(name) + 1 :])) is not None:
                    yield self._by_own_name(feature, row)
        for name, (column, features) in self._plain.items():
            if name not in row:
                yield from (self._by_own_name(feature, row) for feature in features.values())
            elif column.kind == "list":
                yield from list_cells(column, features, row[name])
            elif column.kind == "vector":
                yield from vector_cells(column, features, row[name])
            else:
                feature = features[""]
                yield feature, one_cell(column, self._columns.values[feature], row[name])

    def _by_own_name(self, feature: int, row: Mapping[str, Any]) -> tuple[int, float]:
        name = self._columns.names[feature]
        if name not in row:
            raise self._lacking(row)
        column = Input(name, "number", ("?",))
        return feature, one_cell(column, self._columns.values[feature], row[name])

    def _lacking(self, row: Mapping[str, Any]) -> InputError:
        absent = [name for name in self.names if name not in row]
        return InputError(
            f"it lacks {_listed(absent)}, which the model needs. Columns are matched by name;"
            f" give None for a value that is unknown.{suggestion(absent[0], map(str, row))}"
        )


def _text(column: str, given: object) -> str:
    if isinstance(given, str):
        return given
    if isinstance(given, bytes):
        raise InputError(f"'{column}' is of type bytes. Give the text as a string.")
    return text_of(given)


def _listed(names: Sequence[str]) -> str:
    shown = ", ".join(f"'{name}'" for name in names[:_NAMES_SHOWN])
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return f"the column{'s' * (len(names) > 1)} {shown}{more}"
