"""Reads rows that are texts, or dicts by column name."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from mlfs_tagger._archive import Indexes
from mlfs_tagger._errors import InputError, suggestion
from mlfs_tagger.features._cells import Cells, distinct
from mlfs_tagger.features._columns import Columns, is_missing
from mlfs_tagger.features.text._vocabulary import Vocabulary

_NAMES_SHOWN = 5


class NamedRows:
    """Finds the features that a model uses, and no others."""

    def __init__(self, columns: Columns, used: Indexes, counts_words: bool) -> None:
        self._columns = columns
        origins = columns.origins[used]
        self._plain = {columns.names[feature]: feature for feature in used[origins < 0].tolist()}
        self._texts: dict[str, tuple[int, Vocabulary]] = {}
        for place, (name, tokenizer) in enumerate(columns.texts.items()):
            words = used[origins == place].tolist()
            terms = {columns.names[feature][len(name) + 1 :]: feature for feature in words}
            if terms:
                self._texts[name] = place, Vocabulary(terms, tokenizer, counts_words)
        #: The keys that a row must have.
        self.names = [*self._texts, *self._plain]

    def reads(self, name: object) -> bool:
        """Whether a column of this name may matter."""
        return isinstance(name, str) and (
            name in self._plain or any(name == t or name.startswith(f"{t}:") for t in self._texts)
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
                    yield feature, self._columns.cell(feature, row[key])
        for name, feature in self._plain.items():
            if name not in row:
                raise self._lacking(row)
            yield feature, self._columns.cell(feature, row[name])

    def _lacking(self, row: Mapping[str, Any]) -> InputError:
        absent = [name for name in self.names if name not in row]
        return InputError(
            f"it lacks {_listed(absent)}, which the model needs. Columns are matched by name;"
            f" give None for a value that is unknown.{suggestion(absent[0], map(str, row))}"
        )


def _text(column: str, given: object) -> str:
    if isinstance(given, str):
        return given
    if is_missing(given):
        return ""
    if isinstance(given, int | float | np.number):
        return str(given)
    raise InputError(f"'{column}' is of type {type(given).__name__}. Give the text as a string.")


def _listed(names: Sequence[str]) -> str:
    shown = ", ".join(f"'{name}'" for name in names[:_NAMES_SHOWN])
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return f"the column{'s' * (len(names) > 1)} {shown}{more}"
