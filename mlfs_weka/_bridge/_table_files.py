"""Opens workbooks, Parquet, MATLAB and SKOS files for the core, which has no readers for them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import jpype
import numpy as np

from mlfs_weka._bridge._java import java
from mlfs_weka._bridge._tables import Table
from mlfs_weka._errors import InputError


def convert(file: Any, options: Any, expected: Any, job: Any) -> Any:
    """Return a file's ``TableReader``. Java calls this, on a thread of its own."""
    path, reading = Path(str(file)), java("mlfs.io.ReadOptions")
    sheet = None if options.get(reading.SHEET) is None else str(options.get(reading.SHEET))
    with _as_input_errors(path):
        if path.suffix.lower() not in (".mat", ".parquet", ".pq", ".feather"):
            return _of_sheet(file, sheet, options, expected, job)
        for option in reading.SKIP_ROWS, reading.DELIMITER:
            if expected.isTraining() and options.has(option):
                raise InputError(f"{path} is no CSV file or sheet. Leave out {option}.")
        if path.suffix.lower() == ".mat":
            return _of_matlab(path, sheet, expected, job)
        return _of_columns(path, job)


def skos_facts(file: Any, options: Any) -> Any:
    """Return a ``TableReader`` of what a SKOS file says. Java calls this too."""
    from mlfs_weka._rdf._skos import facts

    path, option = Path(str(file)), java("mlfs.io.ReadOptions").ENCODING
    with _as_input_errors(path):
        found = facts(path, str(options.get(option).name()) if options.changes(option) else None)
        table = Table(str(path), len(found))
        for name, cells in zip(("concept", "fact", "value"), zip(*found, strict=True), strict=True):
            table.add_texts(name, list(cells), "UNTYPED")
        return table.handle.reader()


@contextmanager
def _as_input_errors(path: Path) -> Iterator[None]:
    try:
        yield
        return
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


def _of_matlab(path: Path, part: str | None, expected: Any, job: Any) -> Any:
    from mlfs_weka._bridge import _matlab

    X, Y = _matlab.read(path, part, expected.isTraining(), expected.matrixWidth(), job.notice)
    table = Table(str(path), X.shape[0])
    for prefix, cells in ("x", X), ("y", Y):
        cells.eliminate_zeros()
        cells.sort_indices()
        names = [f"{prefix}{index}" for index in range(cells.shape[1])]
        table.add_sparse(names, np.diff(cells.indptr), cells.indices, cells.data)
    return table.handle.labelsLast(Y.shape[1]).reader()


def _of_columns(path: Path, job: Any) -> Any:
    from mlfs_weka._bridge._arrow_files import ArrowFile

    file = ArrowFile(path)
    batches = None

    def following(columns: Any, whole: Any) -> Any:
        nonlocal batches
        with _as_input_errors(path):
            batches = batches or file.batches([int(index) for index in columns], bool(whole))
            return next(batches, None)

    source = jpype.JProxy("mlfs.io.table.BatchedTable$Source", dict={"next": following})
    return java("mlfs.io.table.BatchedTable")(file.header(), source, job)


def _of_sheet(file: Any, sheet: str | None, options: Any, expected: Any, job: Any) -> Any:
    """Titles and headers are found in a sheet as in any table, so the CSV reader takes it."""
    from mlfs_weka._bridge._workbooks import sheet_as_csv

    path, reading = Path(str(file)), java("mlfs.io.ReadOptions")
    parts = sheet_as_csv(path, sheet, not options.get(reading.NO_HEADER), job.notice)

    def following() -> Any:
        with _as_input_errors(path):
            part = next(parts, "")
        return jpype.JString(part.encode(errors="replace").decode())

    source = jpype.JProxy("java.util.function.Supplier", dict={"get": following})
    text = java("mlfs.io.source.TextFile")(file, source, job)
    with_commas = options.withText(reading.DELIMITER, ",")
    return java("mlfs.io.csv.CsvReader")(text, with_commas, expected, job)
