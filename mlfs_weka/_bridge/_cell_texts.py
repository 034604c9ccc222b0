"""Single values of Python and NumPy, as a file would spell them."""

import datetime
import json
from collections.abc import Set
from typing import Any

import numpy as np

COLLECTIONS = list, tuple, Set, dict, np.ndarray
_POWERS = np.array([float(10**power) for power in range(20)])


def text_of(cell: Any) -> str | None:
    """Return a cell as a CSV file would hold it, or None if it is missing."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, COLLECTIONS):
        return _JSON.encode(cell)
    # NaN and NaT differ from themselves, and pandas' NA will not say.
    if cell is None or type(cell).__name__ == "NAType" or cell != cell:
        return None
    if isinstance(cell, bool | np.bool_):
        return str(cell).lower()
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if isinstance(cell, datetime.datetime):
        return str(cell).removesuffix(" 00:00:00")
    return str(cell).removesuffix(".0")


def _plain(value: Any) -> Any:
    if isinstance(value, Set):
        return sorted(value, key=str)
    if isinstance(value, np.ndarray | np.generic):
        return (as_written(np.asarray(value)) if value.dtype == np.float32 else value).tolist()
    return text_of(value)


_JSON = json.JSONEncoder(default=_plain, ensure_ascii=False, separators=(",", ":"))


def as_written(numbers: np.ndarray) -> np.ndarray:
    """Return numbers as doubles. A float32 becomes its shortest decimal: 0.7, not 0.699999988."""
    wide = numbers.astype(np.float64, order="C")
    if numbers.dtype != np.float32:
        return wide
    cells = wide.reshape(-1)
    sizes = np.abs(cells)
    # Here a power of ten is exact, so one division rounds as reading the decimal would.
    is_usual = (sizes > 1e-13) & (sizes < 1e6)
    others = np.flatnonzero(~is_usual & (sizes > 0))
    cells[others] = cells[others].astype(np.float32).astype(str).astype(np.float64)
    places = np.flatnonzero(is_usual)
    own = cells[places]
    scales = _POWERS[5 - np.floor(np.log10(sizes[places])).astype(np.intp)]
    shortest, narrow = own.copy(), own.astype(np.float32)
    for more_digits in 1000, 100, 10, 1:
        scale = scales * more_digits
        rounded = np.rint(own * scale) / scale
        np.copyto(shortest, rounded, where=rounded.astype(np.float32) == narrow)
    cells[places] = shortest
    return wide
