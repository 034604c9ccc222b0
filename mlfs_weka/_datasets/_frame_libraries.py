"""Tells data frames from arrays, and turns those of Polars, Arrow and others into pandas."""

import sys
from collections.abc import Collection
from typing import Any

import numpy as np


def is_frame(table: Any) -> bool:
    # Whoever has a data frame has imported pandas, so nobody else need wait for it.
    return "pandas" in sys.modules and isinstance(table, sys.modules["pandas"].DataFrame)


def in_pandas(table: Any, only: Collection[str] | None = None) -> Any:
    """Return another library's frame or series in pandas, and anything else as it is.

    ``only`` names the columns of a frame that are worth converting.
    """
    other = _wrapped(table)
    if other is None:
        return table
    import pandas as pd

    if (names := names_of(table)) is None:
        return _column(other)
    names = [name for name in names if only is None or name in only]
    other = other.collect() if hasattr(other, "collect") else other
    columns = {name: _column(other.get_column(name)) for name in names}
    return pd.DataFrame(columns, index=pd.RangeIndex(len(other)))


def names_of(table: Any) -> list[str] | None:
    """Return the column names of another library's frame, and None for anything else."""
    other = _wrapped(table)
    return list(other.collect_schema()) if hasattr(other, "collect_schema") else None


def select(frame: Any, names: list[str]) -> Any:
    """Return some columns of another library's frame, as a frame of that library."""
    return _wrapped(frame).select(names).to_native()


def _wrapped(table: Any) -> Any:
    if type(table).__module__.partition(".")[0] in ("builtins", "numpy", "scipy", "pandas"):
        return None
    import narwhals as nw

    # Narwhals knows Arrow's tables, but not its batches.
    if type(table).__module__.startswith("pyarrow") and type(table).__name__.startswith("RecordB"):
        table = sys.modules["pyarrow"].table(table)
    other = nw.from_native(table, pass_through=True, allow_series=True)
    is_known = isinstance(other, nw.DataFrame | nw.LazyFrame | nw.Series)
    return other if is_known and not other.implementation.is_pandas() else None


def _column(series: Any) -> Any:
    import narwhals as nw
    import pandas as pd

    kind = series.dtype
    if kind in (nw.List, nw.Array, nw.Struct) or (kind.is_integer() and series.null_count()):
        return pd.Series(pd.arrays.ArrowExtensionArray(series.to_arrow()), name=series.name)
    if (
        kind.is_numeric()
        or kind in (nw.Date, nw.Datetime, nw.Duration)
        or (kind == nw.Boolean and not series.null_count())
    ):
        return pd.Series(series.to_numpy(), name=series.name)
    cells = pd.Series(np.fromiter(series.to_list(), object, len(series)), name=series.name)
    if kind == nw.Enum:
        return cells.astype(pd.CategoricalDtype(kind.categories))
    return cells.astype("category") if kind == nw.Categorical else cells
