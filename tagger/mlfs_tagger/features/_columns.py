"""A model's columns, and how a value that is given for one becomes its cell."""

import math
import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mlfs_tagger._archive import Refusal, indexes, require
from mlfs_tagger._errors import InputError, NoticeWarning
from mlfs_tagger.features.text._folding import SPACED, TOKENIZERS

FROM_TEXT = -1
_ZERO_ONE = ["0", "1"]
_NUMBER = re.compile(r"[+-]?+([0-9]++\.?+[0-9]*+|\.[0-9]++)([eE][+-]?+[0-9]++)?+")
_MISSING = ("", "?")
_MISSING_AMONG_NUMBERS = ("na", "nan", "n/a", "null")


class Columns:
    """What the manifest says of each feature."""

    def __init__(self, manifest: Mapping[str, Any]) -> None:
        self.names: list[str] = []
        #: For each feature its nominal values, which are none if it is numeric.
        self.values: list[list[str]] = []
        #: The tokenizer of each text column.
        self.texts: dict[str, int] = {}
        origins: list[int] = []
        for run in manifest["columns"]:
            names = run["names"] if "names" in run else [run["name"]]
            require(all(isinstance(name, str) for name in names), "a column has no name")
            self.names += names
            self.values += [run.get("values", [])] * len(names)
            origins += [self._add_text(run)] * len(names)
        #: For each feature the place of its text column in ``texts``, or -1.
        self.origins = np.array(origins, np.intp)
        self.value_counts = np.array(list(map(len, self.values)), np.intp)
        self.zero_one = np.array([values == _ZERO_ONE for values in self.values], bool)
        layout = manifest.get("input") or {"width": len(origins), "positions": range(len(origins))}
        #: The number of columns in a matrix like the training data, and each feature's place there.
        self.width = int(layout["width"])
        self.positions = indexes(np.add(layout["positions"], 1), self.width + 1, "positions") - 1
        require(len(self.positions) == len(origins), "the columns' positions are not one for each")

    def _add_text(self, run: Mapping[str, Any]) -> int:
        if "text_column" not in run:
            return -1
        tokenizer = self.texts.setdefault(run["text_column"], run.get("tokenizer", SPACED))
        if tokenizer not in TOKENIZERS:
            raise Refusal(f"it uses the unknown tokenizer {tokenizer}. Upgrade mlfs-tagger.")
        return list(self.texts).index(run["text_column"])

    def cell(self, feature: int, given: Any) -> float:
        """Return a number, the index of a nominal value, or NaN, as ``Alignment.convert`` does."""
        if is_missing(given):
            return math.nan
        values = self.values[feature]
        text = str(given).strip()
        if text in values:
            return values.index(text)
        number = _number(given, text)
        if text in _MISSING or (not values and text.lower() in _MISSING_AMONG_NUMBERS):
            return math.nan
        if not values:
            if not math.isfinite(number):
                raise InputError(
                    f"Column '{self.names[feature]}' held numbers in training, but now has"
                    f" '{text}'. Give a number, or None if it is unknown."
                )
            return number
        if values == _ZERO_ONE and not math.isnan(number):
            return number != 0
        return self._loosely(feature, values, text, number)

    def _loosely(self, feature: int, values: Sequence[str], text: str, number: float) -> float:
        """Spreadsheets rewrite ``true`` as ``TRUE`` and ``2.0`` as ``2``."""
        for index, value in enumerate(values):
            if value.lower() == text.lower() or _number(value, value) == number:
                return index
        warnings.warn(
            f"Column '{self.names[feature]}' has values that were not in the training data."
            " They count as missing.",
            NoticeWarning,
            stacklevel=2,
        )
        return math.nan


def is_missing(given: object) -> bool:
    """Whether it is None, NaN, or pandas' NA, which is known by name so as not to import pandas."""
    if isinstance(given, float | np.floating):
        return math.isnan(given)
    return given is None or type(given).__name__ == "NAType"


def _number(given: object, text: str) -> float:
    if isinstance(given, float | np.floating):
        return float(given)
    if _NUMBER.fullmatch(text):
        return float(text)
    return {"true": 1.0, "false": 0.0}.get(text.lower(), math.nan)
