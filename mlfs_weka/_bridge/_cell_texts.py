"""Single values of Python and NumPy, as a file would spell them."""

import datetime
import json
from collections.abc import Set
from typing import Any

import numpy as np

COLLECTIONS = list, tuple, Set, dict, np.ndarray
_EXACT_POWERS = 22
_FLOAT32_DIGITS = range(6, 10)


def text_of(cell: Any) -> str | None:
    """Return a cell as a CSV file would hold it, or None if it is missing."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, COLLECTIONS):
        return json.dumps(cell, default=_plain, ensure_ascii=False, separators=(",", ":"))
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


def as_written(numbers: np.ndarray) -> np.ndarray:
    """Return numbers as doubles. A float32 becomes its shortest decimal: 0.7, not 0.699999988."""
    wide = numbers.astype(np.float64, order="C")
    if numbers.dtype != np.float32:
        return wide
    cells = wide.reshape(-1)
    open_ = np.flatnonzero(np.isfinite(cells) & (cells != 0))
    magnitudes = np.floor(np.log10(np.abs(cells[open_]))).astype(np.int8)
    powers = 10.0 ** np.arange(_EXACT_POWERS + 1)
    for digits in _FLOAT32_DIGITS:
        own, shift = cells[open_], digits - 1 - magnitudes
        up, down = powers.take(shift, mode="clip"), powers.take(-shift, mode="clip")
        rounded = np.rint(own * up / down) * down / up
        with np.errstate(over="ignore"):
            fits = (rounded.astype(np.float32) == own) & (np.abs(shift) <= _EXACT_POWERS)
        cells[open_[fits]] = rounded[fits]
        open_, magnitudes = open_[~fits], magnitudes[~fits]
    cells[open_] = cells[open_].astype(np.float32).astype(str).astype(np.float64)
    return wide
