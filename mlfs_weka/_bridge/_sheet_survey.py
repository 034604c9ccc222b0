"""What a streaming reader of workbooks cannot tell in time, from one pass over the unpacked bytes.

That is whether a workbook is within the limits, which cells are merged, since a sheet says so after
its rows, and which formulas have no value.
"""

import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from openpyxl.utils import column_index_from_string, range_boundaries

from mlfs_weka._bridge._tables import check_limit

_BLOCK = 1 << 20
_END = re.compile(rb"</(?:\w+:)?(?:row|si|mergeCells|sheetData)>|<(?:\w+:)?(?:row|mergeCell) ")
_FILLED = re.compile(rb'c r="([A-Z]+)\d+"[^>/]*>(?!</)')
_LAST_FILLED = re.compile(rb'(?s).*c r="[A-Z]+(\d+)"[^>/]*>(?!</)')
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
# A formula that gave an empty text has an empty value too, but says that it is a string.
_UNCALCULATED = re.compile(
    rb'c r="([A-Z]+\d+)"(?![^>]*t="str")[^>/]*>\s*<(?:\w+:)?f\b(?:[^>]*/>|[^>]*>[^<]*</[^>]*>)\s*'
    rb"(?:<(?:\w+:)?v\s*(?:/>|></[^>]*>)\s*)?</"
)
#: The parts that are read whole, as trees.
_SETTINGS = re.compile(r"(?i).*(styles\.xml|workbook\.xml|content_types\]\.xml|\.rels)|docProps/.*")


class Survey(NamedTuple):
    #: The columns that have a value, counted from 1, and the last such row.
    columns: list[int]
    last_row: int
    #: Each as its first column, first row, last column and last row.
    merged: list[tuple[int, int, int, int]]
    uncalculated: list[str]


def check_limits(book: zipfile.ZipFile, place: str) -> None:
    """Refuse a workbook that would fill the memory as soon as it is opened."""
    check_limit("WORKBOOK", sum(entry.file_size for entry in book.infolist()), place)
    for entry in book.infolist():
        if _SETTINGS.fullmatch(entry.filename):
            check_limit("WORKBOOK_PART", entry.file_size, place)
        elif re.search(r"(?i)sharedstrings|content\.xml", entry.filename):
            check_limit("SHARED_TEXT", entry.file_size, place)
        if re.search(r"(?i)(worksheets/[^/]*|sharedstrings)\.xml", entry.filename):
            for _ in _whole_rows(book, entry.filename, place) if entry.file_size > _BLOCK else ():
                pass


def survey(book: zipfile.ZipFile, sheet: str, place: str) -> Survey:
    letters, last_row, merged, uncalculated = set(), 0, [], []
    for rows in _whole_rows(book, sheet, place):
        letters.update(_FILLED.findall(rows))
        if last := _LAST_FILLED.match(rows):
            last_row = int(last[1])
        merged += [range_boundaries(own.decode()) for own in _MERGED.findall(rows)]
        if _FORMULA.search(rows):
            uncalculated += [own.decode() for own in _UNCALCULATED.findall(rows)]
    columns = sorted(column_index_from_string(own.decode()) for own in letters)
    return Survey(columns, last_row, merged, uncalculated)


def _whole_rows(book: zipfile.ZipFile, name: str, place: str) -> Iterator[bytes]:
    """Yield an entry in parts that end between rows, or between shared strings."""
    rest = b""
    with book.open(name) as entry:
        while block := entry.read(_BLOCK):
            ends = _END.search(block, len(block) // 8 * 7) or _END.search(block)
            cut = 0 if ends is None else ends.start()
            check_limit("LINE_LENGTH", len(rest) + (len(block) if ends is None else cut), place)
            if ends is None:
                rest += block
            else:
                yield rest + block[:cut]
                rest = block[cut:]
    yield rest
