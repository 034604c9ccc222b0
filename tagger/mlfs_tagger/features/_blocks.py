"""How a value that is given for an input column becomes cells: the twins of ``mlfs.io.blocks``."""

import datetime
import json
import math
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

import numpy as np

from mlfs_tagger._errors import InputError, NoticeWarning

_ZERO_ONE = ["0", "1"]
_COLLECTIONS = list, tuple, Set, np.ndarray
_PADDING = "".join(map(chr, [*range(33), 0xA0, 0x1680, *range(0x2000, 0x200C)]))
_PADDING += "\u2028\u2029\u202f\u205f\u3000\ufeff"
_NUMBER = re.compile(r"[+-]?+([0-9]++\.?+[0-9]*+|\.[0-9]++)([eE][+-]?+[0-9]++)?+")
_TIME = (
    r"(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?(?: ?([AP]M))?"
    r"(?: ?(?:Z|UTC|([+-])(\d\d)(?::?(\d\d))?))?)?"
)
_YEAR_FIRST = re.compile(r"(\d{4})[-/](\d\d?)[-/](\d\d?)" + _TIME, re.ASCII)
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})" + _TIME, re.ASCII)
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)" + _TIME, re.ASCII)
_MONTHS = "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"
_MONTH, _YEAR = (
    f"(?i:(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}})",
    r"(?P<year>\d{4}|\d\d)(?P<time>| .*)",
)
_NAMED = rf"(?P<day>\d\d?)[-/ ]{_MONTH}[-/ ]{_YEAR}", rf"{_MONTH} (?P<day>\d\d?),? {_YEAR}"
_ITEM = re.compile(r"""(?s)"((?:[^"\\]++|\\.)*+)"|'((?:[^'\\]++|\\.)*+)'|([^\s,;|][^,;|]*+)""")
_ESCAPE = re.compile(r"""\\(?:x\w\w|u\w{4}|U00\w{6}|[bfnrt'"\\])""", re.ASCII)
_HALF_A_PAIR = re.compile("[\ud800-\udfff]")


class Input(NamedTuple):
    """An input column, as the model file describes it."""

    name: str
    kind: str
    #: The words that stand for a missing cell, beside the empty one.
    missing: Sequence[str]
    width: int = 0
    day_first: bool | None = None

    def lacks(self, text: str) -> bool:
        if self.kind == "category":
            return not text or text in self.missing
        return not text or text.lower() in map(str.lower, self.missing)

    def wrong(self, holds: str, text: str) -> InputError:
        return InputError(
            f"Column '{self.name}' held {holds} in training, but now has '{text:.80}'. Give the"
            " same, or None if it is unknown."
        )


def is_missing(given: object) -> bool:
    """Whether it is None, NaN, NaT or pandas' NA, which is known by name to spare the import."""
    if isinstance(given, float | np.floating | np.datetime64):
        return bool(given != given)
    return given is None or type(given).__name__ in ("NAType", "NaTType")


def text_of(given: Any) -> str:
    """Return a value as a file would spell it, without padding."""
    if isinstance(given, str):
        return _HALF_A_PAIR.sub("\ufffd", given.strip(_PADDING))
    if is_missing(given):
        return ""
    if isinstance(given, bytes):
        return text_of(given.decode(errors="replace"))
    if isinstance(given, (*_COLLECTIONS, dict)):
        return json.dumps(given, default=_plain, ensure_ascii=False, separators=(",", ":"))
    if isinstance(given, datetime.timedelta):
        return text_of(given.total_seconds())
    if isinstance(given, np.datetime64 | np.timedelta64):
        return text_of(given.astype(f"{given.dtype.char}8[us]").item())
    if isinstance(given, datetime.datetime):
        return str(given).removesuffix(" 00:00:00")
    return (
        str(given).lower() if isinstance(given, bool | np.bool_) else str(given).removesuffix(".0")
    )


def _plain(value: Any) -> Any:
    if isinstance(value, Set):
        return sorted(value, key=str)
    return value.tolist() if hasattr(value, "tolist") else text_of(value)


def _number(text: str) -> float:
    if _NUMBER.fullmatch(text):
        return float(text)
    return {"true": 1.0, "false": 0.0}.get(text.lower(), math.nan)


def one_cell(column: Input, values: Sequence[str], given: Any) -> float:
    """Return a number, a date's days, the index of one of the nominal ``values``, or NaN."""
    text = text_of(given)
    if column.kind == "category" and text in values:
        return values.index(text)
    if column.lacks(text):
        return math.nan
    if column.kind == "date":
        return _days(column, text)
    number = _number(text)
    if column.kind == "number" and any(_number(word) == number for word in column.missing):
        return math.nan
    if not values:
        if not math.isfinite(number):
            raise column.wrong("numbers", text)
        return number
    if values == _ZERO_ONE and not math.isnan(number):
        return number != 0
    # Spreadsheets rewrite true as TRUE and 2.0 as 2.
    for index, value in enumerate(values):
        if value.lower() == text.lower() or _number(value) == number:
            return index
    warnings.warn(
        f"Column '{column.name}' has values that were not in the training data."
        " They count as missing.",
        NoticeWarning,
        stacklevel=2,
    )
    return math.nan


def _with_month_as_number(text: str) -> str:
    for form in _NAMED:
        if date := re.fullmatch(form, text, re.ASCII):
            year, month = int(date["year"]), _MONTHS.index(date["month"].lower()) + 1
            whole = 1969 + (year - 1969) % 100 if year < 100 else year
            return f"{whole}-{month}-{date['day']}{date['time']}"
    return text


def _days(column: Input, text: str) -> float:
    if found := _YEAR_FIRST.fullmatch(_with_month_as_number(text)) or _COMPACT.fullmatch(text):
        date = found.group(1, 2, 3)
    elif column.day_first is not None and (found := _YEAR_LAST.fullmatch(text)):
        date = found.group(3, 2, 1) if column.day_first else found.group(3, 1, 2)
    else:
        raise column.wrong("dates, such as 2024-01-31,", text)
    hour, minute, second, fraction, half, sign, *offset = found.groups("0")[3:]
    hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half == "PM")
    year, month, day = map(int, date)
    try:
        micros = int(fraction.ljust(6, "0")[:6])
        moment = datetime.datetime(year, month, day, hours, int(minute), int(second), micros)
    except ValueError:
        raise column.wrong("dates", text) from None
    ahead = datetime.timedelta(hours=int(offset[0]), minutes=int(offset[1]))
    since = moment - datetime.datetime(1970, 1, 1) - (-ahead if sign == "-" else ahead)
    return since // datetime.timedelta(microseconds=1) / 86_400e6


def list_cells(column: Input, features: Mapping[str, int], given: Any) -> list[tuple[int, float]]:
    """Return the features of a list's items, which ``features`` has by item."""
    items: Iterable[Any]
    if isinstance(given, _COLLECTIONS):
        items = given
    elif column.lacks(text := text_of(given)):
        items = ()
    else:
        items = _items(text[1:-1]) if text[0] + text[-1] == "[]" else re.split("[,;|]", text)
    return [(features[item], 1.0) for item in set(map(text_of, items)) if item in features]


def _items(listed: str) -> Iterator[str]:
    for double, single, bare in _ITEM.findall(listed):
        if not bare:
            quoted = (double or single).replace("\\/", "/")
            plain = _ESCAPE.sub(lambda own: own[0].encode().decode("unicode_escape"), quoted)
            yield plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            continue
        # NumPy prints numbers without commas.
        for own in bare.split() if re.fullmatch(r"[-+.\deE\s]+", bare) else [bare.strip()]:
            if own not in ("null", "None", "nan", "NaN"):
                whole = re.sub(r"^(-?\d+)\.0$", r"\1", own)
                yield whole.lower() if whole in ("True", "False") else whole


def vector_cells(column: Input, features: Mapping[int, int], given: Any) -> list[tuple[int, float]]:
    """Return the cells of a vector's places, whose features ``features`` has by place."""
    if not isinstance(given, _COLLECTIONS):
        if column.lacks(text := text_of(given)):
            return [(feature, math.nan) for feature in features.values()]
        words = re.findall(r"[^,;\s]+", text[1:-1] if text[0] + text[-1] == "[]" else text)
        given = [math.nan if column.lacks(word) else word for word in words]
    try:
        numbers = np.asarray(given, np.float64)
    except (TypeError, ValueError):
        numbers = np.empty(0)
    if numbers.shape != (column.width,) or np.isinf(numbers).any():
        raise column.wrong(f"vectors of {column.width} numbers", text_of(given))
    return list(zip(features.values(), numbers[list(features)].tolist(), strict=True))
