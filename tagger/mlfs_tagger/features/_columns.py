"""A model's features, and the input columns that they come from."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mlfs_tagger._archive import Refusal, indexes, require
from mlfs_tagger.features._blocks import Input
from mlfs_tagger.features.text._folding import SPACED, TOKENIZERS

FROM_TEXT = -1
_ZERO_ONE = ["0", "1"]
_KINDS = "number", "category", "text", "date", "list", "vector"
#: The missing words of files that do not store them.
_BEFORE_FORMAT_3 = {
    "number": ("?", "NA", "NaN", "N/A", "#N/A", "<NA>", "null", "None", "\\N"),
    "category": ("?", "NA", "NaN", "nan"),
}


class Columns:
    """What the manifest says of each feature."""

    def __init__(self, manifest: Mapping[str, Any]) -> None:
        self.names: list[str] = []
        #: For each feature its nominal values, which are none if it is numeric.
        self.values: list[list[str]] = []
        #: The tokenizer of each text column.
        self.texts: dict[str, int] = {}
        self._runs: list[Mapping[str, Any]] = []
        origins: list[int] = []
        for run in manifest["columns"]:
            names = run["names"] if "names" in run else [run["name"]]
            require(all(isinstance(name, str) for name in names), "a column has no name")
            self.names += names
            self.values += [run.get("values", [])] * len(names)
            kept = {key: value for key, value in run.items() if key != "names"}
            self._input(kept, "")
            self._runs += [kept] * len(names)
            origins += [self._add_text(run)] * len(names)
        #: For each feature the place of its text column in ``texts``, or -1.
        self.origins = np.array(origins, np.intp)
        self.value_counts = np.array(list(map(len, self.values)), np.intp)
        self.zero_one = np.array([values == _ZERO_ONE for values in self.values], bool)
        layout = manifest["features"].get("input") or {
            "width": len(origins),
            "positions": range(len(origins)),
        }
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

    def _input(self, run: Mapping[str, Any], name: str) -> Input:
        values = run.get("values", [])
        usual = "category" if values and values != _ZERO_ONE else "number"
        kind = "text" if "text_column" in run else run.get("kind", usual)
        if kind not in _KINDS:
            raise Refusal(f"it has a column of the unknown kind {kind}. Upgrade mlfs-tagger.")
        return Input(
            run.get("text_column") or run.get("column") or name,
            kind,
            run.get("missing", _BEFORE_FORMAT_3[usual]),
            int(run.get("width", 0)),
            run.get("day_first"),
        )

    def input(self, feature: int) -> Input:
        """Return the input column that a feature comes from."""
        return self._input(self._runs[feature], self.names[feature])
