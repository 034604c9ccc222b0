"""Reads rows that are texts, or dicts by column name."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mlfs_weka._errors import InputError, suggestion
from mlfs_weka._tagger._archive import Indexes
from mlfs_weka._tagger._cells import Cells
from mlfs_weka._tagger._columns import Columns, is_missing
from mlfs_weka._tagger._vocabulary import Vocabulary

_NAMES_SHOWN = 5


class NamedRows:
    """Finds the features that a model uses, and no others."""

    def __init__(self, columns: Columns, used: Indexes) -> None:
        self._columns = columns
        origins = columns.origins[used]
        self._plain = {columns.names[feature]: feature for feature in used[origins < 0].tolist()}
        self._texts: dict[str, tuple[int, Vocabulary]] = {}
        for place, (name, tokenizer) in enumerate(columns.texts.items()):
            words = used[origins == place].tolist()
            terms = {columns.names[feature][len(name) + 1 :]: feature for feature in words}
            if terms:
                self._texts[name] = place, Vocabulary(terms, tokenizer)
        #: The keys that a row must have.
        self.names = [*self._texts, *self._plain]

    def reads(self, name: object) -> bool:
        """Whether a column of this name may matter."""
        return isinstance(name, str) and (
            name in self._plain or any(name == t or name.startswith(f"{t}:") for t in self._texts)
        )

    def cells(self, rows: Sequence[Any], first: int) -> Cells:
        """Return the cells of a batch whose first row has the number ``first``."""
        features: list[int] = []
        values: list[float] = []
        sizes = []
        lengths = np.full((len(rows), len(self._columns.texts)), math.nan)
        for row, given in enumerate(rows):
            found: dict[int, float] = {}
            try:
                self._read(self._as_mapping(given), found, lengths[row])
            except InputError as error:
                raise InputError(f"Row {first + row} (counted from 0): {error}") from None
            order = sorted(found)
            features += order
            values += map(found.__getitem__, order)
            sizes.append(len(order))
        return Cells(
            len(rows),
            np.arange(len(rows)).repeat(sizes),
            np.array(features, np.intp),
            np.array(values, np.float64),
            lengths,
        )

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
        raise InputError(f"it is of type {type(row).__name__}. Give a string or a dict.")

    def _read(self, row: Mapping[str, Any], found: dict[int, float], lengths: Any) -> None:
        for name, (place, vocabulary) in self._texts.items():
            if name in row:
                features, lengths[place] = vocabulary.find(_text(name, row[name]))
                found.update(dict.fromkeys(features, 1.0))
                continue
            # A converted file has a column for each word, and none for the text.
            words = [key for key in row if isinstance(key, str) and key.startswith(f"{name}:")]
            if not words:
                raise self._lacking(row)
            for key in words:
                feature = vocabulary.features.get(key[len(name) + 1 :])
                if feature is not None and (cell := self._columns.cell(feature, row[key])):
                    found[feature] = cell
        for name, feature in self._plain.items():
            if name not in row:
                raise self._lacking(row)
            if cell := self._columns.cell(feature, row[name]):
                found[feature] = cell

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
