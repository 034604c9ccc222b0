"""Opens workbooks, Parquet and MATLAB files for the core, which has no readers for them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import jpype

from mlfs_weka._bridge import _matlab, _tables
from mlfs_weka._bridge._java import java
from mlfs_weka._errors import InputError


def convert(file: Any, options: Any, training: bool, job: Any) -> Any:
    """Return a file's ``TableReader``. Java calls this, on a thread of its own."""
    path, reading = Path(str(file)), java("mlfs.io.ReadOptions")
    sheet = None if options.get(reading.SHEET) is None else str(options.get(reading.SHEET))
    try:
        if path.suffix.lower() == ".mat":
            return _of_matlab(path, *_matlab.read(path, sheet, bool(training), job.notice)).reader()
        if path.suffix.lower() in (".parquet", ".pq", ".feather"):
            return _of_columns(path).reader()
        cells, has_header = (
            _sheet_as_csv(path, sheet, job.notice),
            not options.get(reading.NO_HEADER),
        )
        return java("mlfs.io.csv.CsvReader").ofSheet(file, cells, has_header, job)
    except (jpype.JException, MemoryError):
        raise
    except InputError as error:
        message = str(error)
    except ImportError as error:
        message = f"Cannot read {path} without another package. {error}"
    except Exception as error:
        # Each library fails in ways of its own on bytes that make no sense.
        message = (
            f"Cannot read {path} as a {path.suffix} file: {str(error).rstrip('.')}. "
            "Check that it is whole, and of the kind that its name says."
        )
    raise java("mlfs.common.InputException")(message)


def _of_matlab(path: Path, X: Any, Y: Any) -> Any:
    table = _tables.empty(str(path), X.shape[0])
    _tables.add_numbers(table, [f"x{index}" for index in range(X.shape[1])], X)
    _tables.add_numbers(table, [f"y{index}" for index in range(Y.shape[1])], Y)
    return table.labelsLast(Y.shape[1]) if Y.shape[1] else table


def _of_columns(path: Path) -> Any:
    import pandas as pd

    read = pd.read_feather if path.suffix.lower() == ".feather" else pd.read_parquet
    frame = read(path, dtype_backend="numpy_nullable")
    return _tables.of_frame(frame.reset_index() if any(frame.index.names) else frame, str(path))


def _sheet_as_csv(path: Path, sheet: str | None, tell: Callable[[str], None]) -> str:
    import pandas as pd

    with pd.ExcelFile(path) as book:
        names = [str(name) for name in book.sheet_names]
        if sheet is not None and sheet not in names:
            raise InputError(f"{path} has no sheet '{sheet}'. Choose from {', '.join(names)}.")
        if sheet is None and len(names) > 1:
            tell(f"Read the sheet '{names[0]}' of {path.name}. --sheet names another: {names[1:]}.")
        # The cells stay as they are: whether NA is a tag or a missing number is the core's to say.
        cells = pd.read_excel(book, sheet or names[0], header=None, dtype=object, na_filter=False)
    # Empty rows stay, so that messages count lines as the sheet does.
    cells = cells.loc[:, (cells != "").any()]
    if cells.empty:
        raise InputError(
            f"The sheet '{sheet or names[0]}' of {path} is empty. Name one with --sheet."
        )
    return str(cells.map(_tables.text_of).to_csv(header=False, index=False))
