"""A table, and its forms as CSV and aligned text. Its HTML is a template."""

import csv
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import ceil
from types import SimpleNamespace
from typing import Any, NamedTuple

Row = Mapping[str, Any]

_FORMULA = re.compile(r"'*([\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20])", re.ASCII)
_NUMBER = re.compile(r"-(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_GAP = "  "
#: In characters. A wider table would have to be set too small to read in an article.
_WIDEST_BLOCK = 95


class TableColumn(NamedTuple):
    #: The key in each row, and the CSV header.
    key: str
    title: str
    #: A format specification, or ``p`` for a p-value, or ``share``. Empty for text.
    style: str = ""
    #: A heading over this column and its neighbours of the same group.
    group: str = ""

    def show(self, value: Any) -> str:
        if value is None:
            return "\N{EN DASH}" if self.style else ""
        if isinstance(value, str):
            return value
        if self.style == "p":
            return "<0.001" if value < 0.001 else f"{value:.3f}"
        if self.style == "share":
            return percent(value)
        return format(value, self.style)


def percent(share: float) -> str:
    return f"{100 * share:.{2 if share < 0.01 else 3}g}%"


@dataclass(frozen=True)
class ReportTable:
    #: The stem of its files.
    name: str
    caption: str
    columns: Sequence[TableColumn]
    rows: Sequence[Row]
    #: The (row index, column key) of each cell to set in bold.
    bold: set[tuple[int, str]] = field(default_factory=set)
    #: How many rows at the end are set apart, such as averages.
    summary_rows: int = 0
    #: How many columns name a row. If any do, a wide table is shown in blocks that repeat them.
    naming_columns: int = 0
    #: What its CSV file holds, if the cells are put together for reading.
    numbers: Sequence[Row] = ()
    #: The key of a column that the page also draws as bars around zero.
    bar: str = ""

    @staticmethod
    def groups(columns: Sequence[TableColumn]) -> list[tuple[str, int]]:
        """Each upper heading with its width, or nothing if no column has one."""
        spans = [(group, len(list(run))) for group, run in groupby(c.group for c in columns)]
        return spans if any(group for group, _ in spans) else []

    def blocks(self) -> list[list[TableColumn]]:
        """The fewest equal blocks of columns that are narrow enough."""
        blocks = [list(self.columns)]
        if not self.naming_columns:
            return blocks
        names, rest = self.columns[: self.naming_columns], self.columns[self.naming_columns :]
        widths = {column: self._width(column) + len(_GAP) for column in self.columns}
        for count in range(1, len(rest) + 1):
            across = ceil(len(rest) / count)
            blocks = [[*names, *rest[at : at + across]] for at in range(0, len(rest), across)]
            if all(sum(widths[column] for column in block) <= _WIDEST_BLOCK for block in blocks):
                break
        return blocks

    def _width(self, column: TableColumn) -> int:
        return max(map(len, [column.title, *(column.show(r.get(column.key)) for r in self.rows)]))

    def to_csv(self) -> str:
        if self.numbers:
            return to_csv(self.numbers)
        return to_csv(self.rows, [column.key for column in self.columns])

    def to_text(self) -> str:
        return "\n".join(map(self._block_text, self.blocks()))

    def _block_text(self, columns: Sequence[TableColumn]) -> str:
        lines = [[column.title for column in columns]]
        lines += [[column.show(row.get(column.key)) for column in columns] for row in self.rows]
        widths = list(map(self._width, columns))
        headings, first = [], 0
        for group, count in self.groups(columns):
            room = sum(widths[first : first + count]) + len(_GAP) * (count - 1)
            widths[first] += max(0, len(group) - room)
            headings.append(group.rjust(room))
            first += count
        layout = _GAP.join(
            f"{{:{'>' if column.style else '<'}{width}}}"
            for column, width in zip(columns, widths, strict=True)
        )
        texts = [_GAP.join(headings), *(layout.format(*line) for line in lines)]
        return "".join(text.rstrip() + "\n" for text in texts if text)


def to_csv(rows: Sequence[Row], keys: Sequence[str] = ()) -> str:
    """Rows at full precision, under ``keys`` or else every key that they have.

    Text that a spreadsheet would run gets an apostrophe in front, as in the core's ``Csv``.
    """
    keys = keys or list(dict.fromkeys(key for row in rows for key in row))
    inert: dict[Any, object] = {
        cell: _inert(cell) for row in rows for cell in row.values() if isinstance(cell, str)
    }
    lines: list[str] = []
    # Told to end lines with \n, the writer would leave a cell with a bare \r unquoted.
    writer = csv.writer(SimpleNamespace(write=lines.append))
    writer.writerow(map(_inert, keys))
    for row in rows:
        cells = list(map(row.get, keys))
        writer.writerow(map(inert.get, cells, cells))
    return "".join(line.removesuffix("\r\n") + "\n" for line in lines)


def _inert(cell: object) -> object:
    is_live = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_live else cell


def frame(rows: Any, columns: list[str] | None = None) -> Any:
    """Rows as a DataFrame. The command line never needs one, and so never waits for pandas."""
    from pandas import DataFrame

    return DataFrame(rows, columns=columns)
