"""A sheet of a workbook as the CSV text of what it shows, made as far as it is read."""

import csv
import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter
from openpyxl.utils.escape import unescape

from mlfs_weka._bridge._cell_texts import text_of
from mlfs_weka._bridge._sheet_survey import Survey, check_limits, survey
from mlfs_weka._bridge._tables import check_limit
from mlfs_weka._errors import InputError

Tell = Callable[[str], None]

_PART = 1 << 18
_UNKNOWN = "#N/A"
_NAMES_SHOWN = 5
#: A format of digits that keeps leading zeros, such as 00000 or 000\-0000.
_PADDED = re.compile(r"0+(?:\\?[- ]0+)*")


def sheet_as_csv(path: Path, sheet: str | None, has_header: bool, tell: Tell) -> Iterator[str]:
    """Yield the text in parts. Empty rows stay, so that messages count lines as the sheet does."""
    unpacked = path.stat().st_size
    if path.suffix.lower() != ".xls":
        with zipfile.ZipFile(path) as book:
            check_limits(book, str(path))
            unpacked = sum(entry.file_size for entry in book.infolist())
    read = _streamed if path.suffix.lower() in (".xlsx", ".xlsm") else _by_pandas
    part, length = io.StringIO(), 0
    writer = csv.writer(part)
    for cells in read(path, sheet, has_header, tell):
        own = sum(map(len, cells))
        length += own
        if own > _PART:
            check_limit("LINE_LENGTH", own, str(path))
        writer.writerow(cells)
        if part.tell() > _PART:
            check_limit("SHARED_TEXT", length - unpacked, str(path))
            yield part.getvalue()
            part.seek(part.truncate(0))
    if not length:
        raise InputError(f"The sheet of {path} that was read is empty. Name one with --sheet.")
    yield part.getvalue()


def _chosen(path: Path, names: list[str], sheet: str | None, tell: Tell) -> str:
    if sheet is not None and sheet not in names:
        raise InputError(f"{path} has no sheet '{sheet}'. Choose from {', '.join(names)}.")
    if sheet is None and len(names) > 1:
        tell(f"Read the sheet '{names[0]}' of {path.name}. --sheet names another: {names[1:]}.")
    return sheet or names[0]


def _by_pandas(path: Path, sheet: str | None, has_header: bool, tell: Tell) -> Iterable[list[str]]:
    import pandas as pd

    with pd.ExcelFile(path) as book:
        name = _chosen(path, [str(name) for name in book.sheet_names], sheet, tell)
        cells = pd.read_excel(book, name, header=None, dtype=object, na_filter=False)
    cells = cells.loc[:, (cells != "").any()] if has_header else cells
    texts = ([text_of(cell) for cell in row] for row in cells.to_numpy())
    return ([_UNKNOWN if text is None else text for text in row] for row in texts)


def _streamed(path: Path, sheet: str | None, has_header: bool, tell: Tell) -> Iterator[list[str]]:
    book = openpyxl.load_workbook(path, read_only=True, data_only=True, keep_links=False)
    with closing(book), zipfile.ZipFile(path) as packed:
        cells = book[_chosen(path, [own.title for own in book.worksheets], sheet, tell)]
        found = survey(packed, cells._worksheet_path, str(path))
        if not found.columns:
            # Cells need not say where they are.
            cells.calculate_dimension(force=True)
            found = found._replace(
                columns=[*range(1, cells.max_column + 1)], last_row=cells.max_row
            )
        width = found.columns[-1]
        height = found.last_row
        corner = f"{path}, whose sheet reaches to {get_column_letter(width)}{height}"
        check_limit("SHEET_CELLS", width * height, corner)
        # Without a header, columns are known by their positions.
        kept = [own - 1 for own in found.columns] if has_header else range(width)
        rows = cells.iter_rows(min_row=1, max_row=found.last_row, min_col=1, max_col=width)
        shown = _filled(
            ([_shown(cell, path, tell) for cell in row] for row in rows), found, path, tell
        )
        yield from ([row[place] for place in kept] for row in shown)


def _shown(cell: Any, path: Path, tell: Tell) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        tell(f"{path} has cells that show an error, such as #DIV/0!. They are read as unknown.")
        return _UNKNOWN
    if isinstance(value, str):
        return str(unescape(value)) if "_x" in value else value
    text = text_of(value) or ""
    if cell._style_id and text.isdigit() and _PADDED.fullmatch(form := cell.number_format):
        digits = iter(text.zfill(form.count("0")))
        extra = "".join(next(digits) for _ in range(len(text) - form.count("0")))
        return extra + re.sub("0", lambda _: next(digits), form.replace("\\", ""))
    return text


def _filled(
    rows: Iterable[list[str]], found: Survey, path: Path, tell: Tell
) -> Iterator[list[str]]:
    """Give merged cells their value, and mark formulas that have none."""
    unknown, starting = defaultdict(list), defaultdict(list)
    for row, column in map(coordinate_to_tuple, found.uncalculated):
        unknown[row].append(column - 1)
    if unknown:
        more = len(found.uncalculated) - _NAMES_SHOWN
        tell(
            f"In {path}, {', '.join(found.uncalculated[:_NAMES_SHOWN])}"
            f"{f' and {more} more' if more > 0 else ''} hold formulas that were never calculated, "
            "and are read as unknown. Open the workbook in a spreadsheet program, and save it."
        )
    for left, top, right, bottom in found.merged:
        starting[top].append((left - 1, right, bottom))
    # By its first column, each range that reaches this row: its end, its last row and its text.
    merged: dict[int, tuple[int, int, str]] = {}
    below_header = False
    for number, cells in enumerate(rows, 1):
        for column in unknown.get(number, ()):
            cells[column] = _UNKNOWN
        for left, right, bottom in starting.get(number, ()):
            if left < len(cells):
                # A title or a heading over several columns is not repeated across them.
                merged[left] = (
                    min(right, len(cells)) if below_header else left + 1,
                    bottom,
                    cells[left],
                )
        merged = {left: own for left, own in merged.items() if own[1] >= number}
        for left, (right, _, text) in merged.items():
            cells[left:right] = [text] * (right - left)
        below_header = below_header or 4 * sum(map(bool, cells)) > 3 * len(found.columns)
        yield cells
