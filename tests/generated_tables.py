"""Seeded tables with every kind of column, and the ways in which people save and hold them."""

import csv
import datetime
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.feather
import pyarrow.parquet

Rows = list[dict[str, Any]]

SCHEMA = pa.schema(
    {
        "ticket": pa.int64(),
        "weight": pa.float64(),
        "share": pa.float32(),
        "visits": pa.int32(),
        "paid": pa.bool_(),
        "region": pa.string(),
        "zip": pa.string(),
        "colour": pa.dictionary(pa.int8(), pa.string()),
        "note": pa.string(),
        "opened": pa.date32(),
        "seen": pa.timestamp("ms"),
        "products": pa.list_(pa.string()),
        "shelves": pa.list_(pa.int64()),
        "embedding": pa.list_(pa.float32()),
        "tags": pa.list_(pa.string()),
    }
)
KINDS = {
    **dict.fromkeys(["weight", "share", "visits", "paid"], "number"),
    **dict.fromkeys(["region", "zip", "colour"], "category"),
    "note": "text",
    **dict.fromkeys(["opened", "seen"], "date"),
    **dict.fromkeys(["products", "shelves"], "list"),
    "embedding": "vector",
}
_WORDS = (
    "refund",
    "crash",
    "Straße",
    "slow",
    "card",
    "it's",
    '"login"',
    "a,b",
    "NA",
    "蜂蜜",
    "two\nlines",
)
_PRODUCTS = "router", "tv, large", "mödem", "it's", 'a "b"', "null"


def generated(seed: int, count: int) -> Rows:
    random = np.random.default_rng(seed)

    def some(choices: Any, most: int) -> list[Any]:
        return [choices[at] for at in random.permutation(len(choices))[: random.integers(most + 1)]]

    def one(*choices: Any) -> Any:
        return choices[random.integers(len(choices))]

    def short(low: float, high: float) -> float:
        return float(str(np.float32(random.uniform(low, high))))

    rows = []
    for number in range(count):
        start = datetime.datetime(2024, 1, 1)
        row = {
            "weight": round(random.normal() * 100, int(random.integers(9))),
            "share": short(0, 1),
            "visits": int(random.integers(-1, 6)),
            "paid": one(True, False),
            "region": one("NA", "EU", "APAC"),
            "zip": one("01001", "02134", "94105", "0"),
            "colour": one("red", "None", "grün", "Na"),
            "note": " ".join(one(*_WORDS) for _ in range(6)),
            "opened": (start + datetime.timedelta(int(random.integers(300)))).date(),
            "seen": start + datetime.timedelta(seconds=int(random.integers(10**7))),
            "products": some(_PRODUCTS, 3),
            "shelves": some((0, 3, 17, 250), 2),
            "embedding": [short(-1, 1) for _ in range(4)],
        }
        causes = {
            "network": "router" in row["products"] or 17 in row["shelves"],
            "late": row["opened"].month > 6 or row["seen"].month == 1,
            "abroad": row["region"] == "NA" or row["zip"] == "01001" or row["colour"] == "None",
            "near": row["embedding"][2] + row["share"] + row["weight"] / 200 > 0.7,
            "billing": "refund" in row["note"] and (row["paid"] or row["visits"] > 3),
        }
        row = {name: None if random.random() < 0.08 else cell for name, cell in row.items()}
        tags = [tag for tag, holds in causes.items() if holds]
        rows.append({"ticket": 5000 + 3 * number + number % 2, **row, "tags": tags})
    return rows


def spelled(cell: Any, as_list: Callable[[Any], str] = json.dumps) -> str:
    return "" if cell is None else as_list(cell) if isinstance(cell, list) else str(cell)


def _delimited(rows: Rows, path: Path, delimiter: str, as_list: Callable[[Any], str]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerows([SCHEMA.names, *([spelled(c, as_list) for c in r.values()] for r in rows)])


def _json_lines(rows: Rows, path: Path) -> None:
    # The first row has every key, so that the columns keep their order.
    known = ({k: v for k, v in row.items() if v is not None or row is rows[0]} for row in rows)
    path.write_text("".join(json.dumps(row, default=str) + "\n" for row in known))


def _workbook(rows: Rows, path: Path) -> None:
    book = openpyxl.Workbook()
    book.active.append(SCHEMA.names)
    for row in rows:
        book.active.append([spelled(c) if isinstance(c, list) else c for c in row.values()])
    book.save(path)


def arrow(rows: Rows) -> pa.Table:
    return pa.Table.from_pylist(rows, SCHEMA)


FILES: dict[str, Callable[[Rows, Path], Any]] = {
    "json-cells.csv": lambda rows, path: _delimited(rows, path, ",", json.dumps),
    "python-cells.tsv": lambda rows, path: _delimited(rows, path, "\t", repr),
    "semicolons.txt": lambda rows, path: _delimited(rows, path, ";", json.dumps),
    "pandas.csv": lambda rows, path: pd.DataFrame(rows).to_csv(path, index=False),
    "lines.jsonl": _json_lines,
    "sheet.xlsx": _workbook,
    "arrow.parquet": lambda rows, path: pa.parquet.write_table(arrow(rows), path, 37),
    "pandas.parquet": lambda rows, path: arrow(rows).to_pandas().to_parquet(path),
    "polars.parquet": lambda rows, path: pl.from_arrow(arrow(rows)).write_parquet(path),
    "arrow.feather": lambda rows, path: pa.feather.write_feather(arrow(rows), path, chunksize=50),
    "polars.feather": lambda rows, path: pl.from_arrow(arrow(rows)).write_ipc(path),
}
FRAMES: dict[str, Callable[[Rows], Any]] = {
    "pandas": pd.DataFrame,
    "pandas of objects": lambda rows: pd.DataFrame(rows, dtype=object),
    "pandas, nullable": lambda rows: pd.DataFrame(rows).convert_dtypes(),
    "pandas on Arrow": lambda rows: arrow(rows).to_pandas(types_mapper=pd.ArrowDtype),
    "Polars": lambda rows: pl.from_arrow(arrow(rows)),
    "Arrow table": arrow,
    "Arrow batch": lambda rows: arrow(rows).to_batches()[0],
}
