"""The lines of an ARFF file, written by liac-arff."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import arff
import numpy as np
from scipy import sparse

# liac-arff leaves some texts bare that Weka then misreads: a name with a quote, a value with a
# brace, the value "?". So such texts are quoted here, and pass through it with the characters that
# it reacts to disguised as surrogates, which no real text holds.
_SPECIAL = "\"'\\%,{}" + "".join(chr(c) for c in range(0x3001) if c < 32 or chr(c).isspace())
_DISGUISE = {ord(char): 0xD800 + i for i, char in enumerate(_SPECIAL)}
_REVEAL = {disguise: char for char, disguise in _DISGUISE.items()}
_ESCAPES = {code: f"\\{code:03o}" for code in range(32)} | str.maketrans(
    {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r", "\t": "\\t"}
)
_NEEDS_QUOTES = re.compile(rf"[{re.escape(_SPECIAL)}]|^\??$")

#: In a first comment. By this, convert knows a file that it may replace.
SIGNATURE = "Written by mlfs-weka"


def _token(text: str) -> str:
    if not _NEEDS_QUOTES.search(text):
        return text
    return f"'{text.translate(_ESCAPES)}'".translate(_DISGUISE)


def _number(value: float) -> str:
    return repr(value).removesuffix(".0")


@dataclass(frozen=True)
class _Rows:
    """Rows as liac-arff takes them, made one at a time: lists if dense, dicts if sparse."""

    cells: sparse.csr_array
    values: list[list[str]]
    ids: Sequence[Sequence[str]]
    dense: bool

    def __getitem__(self, row: int) -> list[str | None] | dict[int, str | None]:
        stored = slice(self.cells.indptr[row], self.cells.indptr[row + 1])
        columns = self.cells.indices[stored].tolist()
        numbers = self.cells.data[stored].tolist()
        ids = [_token(cells[row]) for cells in self.ids]
        if self.dense:
            by_column = dict(zip(columns, numbers, strict=True))
            return [*ids, *(self._cell(c, by_column.get(c, 0.0)) for c in range(len(self.values)))]
        pairs = zip(columns, numbers, strict=True)
        return dict(enumerate(ids)) | {len(ids) + c: self._cell(c, number) for c, number in pairs}

    def __iter__(self) -> Iterator[Any]:
        return (self[row] for row in range(self.cells.shape[0]))

    def _cell(self, column: int, number: float) -> str | None:
        if number != number:
            return None
        values = self.values[column]
        return values[int(number)] if values else _number(number)


def arff_lines(
    relation: str,
    columns: Sequence[tuple[str, Sequence[str]]],
    cells: sparse.csr_array,
    ids: Sequence[tuple[str, Sequence[str]]],
    weights: np.ndarray | None,
) -> Iterator[str]:
    """Yield the lines: string attributes for ``ids``, then ``columns`` as (name, values).

    A column without values is numeric. Rows are sparse unless most cells are filled.
    """
    values = [[_token(value) for value in own] for _, own in columns]
    attributes: list[tuple[str, str | list[str]]] = [(_token(name), "STRING") for name, _ in ids]
    attributes += [
        (_token(name), own or "NUMERIC") for (name, _), own in zip(columns, values, strict=True)
    ]
    dense = 2 * cells.nnz > cells.shape[0] * cells.shape[1]
    document: dict[str, Any] = {"relation": _token(relation), "attributes": attributes}
    if cells.shape[0]:
        document["data"] = _Rows(cells, values, [texts for _, texts in ids], dense)
    yield f"% {SIGNATURE}\n"
    row = None
    for line in arff.ArffEncoder().iter_encode(document):
        if row is not None and line:
            if weights is not None and weights[row] != 1:
                line += f",{{{_number(float(weights[row]))}}}"
            row += 1
        elif line == "@DATA":
            row = 0
        yield (line if line.isascii() else line.translate(_REVEAL)) + "\n"
