"""Parquet and Feather files, read in batches and only in the columns that are wanted."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from mlfs_weka._bridge._arrow_columns import add_array, characters, declared_by, longest_string
from mlfs_weka._bridge._tables import Table, check_limit

_STREAMED_ROWS, _HELD_ROWS = 1 << 13, 1 << 16
_STREAMED_SIZE, _HELD_SIZE = 1 << 21, 1 << 23
_BYTES_A_CHARACTER = 4
_PROBED_ROWS = 8


class ArrowFile:
    """A file's columns. A named index of pandas comes first, and an unnamed one is none."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = _Feather(path) if path.suffix.lower() == ".feather" else _Parquet(path)
        schema = self._file.schema
        told = schema.pandas_metadata or {}
        indexes = told.get("index_columns", [])
        names = schema.names
        stored = sorted(range(len(names)), key=lambda place: names[place] not in indexes)
        #: For each column its place in the file, or the range that pandas saved in its stead.
        self._columns: list[Any] = [
            *(
                own
                for own in indexes
                if isinstance(own, dict) and own["name"] not in (None, *names)
            ),
            *(place for place in stored if not names[place].startswith("__index_level_")),
        ]
        self._categories = {
            own["field_name"]
            for own in told.get("columns", [])
            if own["pandas_type"] == "categorical"
        }

    def header(self) -> Any:
        table = Table(str(self._path), 0)
        for column in self._columns:
            field = None if isinstance(column, dict) else self._file.schema.field(column)
            if field is None:
                table.add_numbers([str(column["name"])], np.empty((1, 0)))
            else:
                declared = "CATEGORY" if field.name in self._categories else declared_by(field.type)
                table.add_numbers([field.name], np.empty((1, 0)), declared)
        return table.handle

    def batches(self, wanted: list[int], whole: bool) -> Iterator[Any]:
        """Yield a ``MemoryTable`` of the wanted columns for each batch of rows."""
        columns = [self._columns[index] for index in wanted]
        places = sorted(own for own in columns if not isinstance(own, dict))
        rows, size = (_HELD_ROWS, _HELD_SIZE) if whole else (_STREAMED_ROWS, _STREAMED_SIZE)
        first, lengths = 0, np.zeros(len(places), np.int64)
        for count, arrays in self._file.batches(places, rows, size):
            sizes = np.array(list(map(characters, arrays)), np.int64)
            lengths += sizes
            if whole:
                check_limit("TEXT_LENGTH", lengths.max(initial=0), str(self._path))
            pieces = max(1, -(-count // rows), int(sizes.sum()) // size)
            step = max(1, -(-count // pieces))
            for start in range(0, count, step):
                piece = [array.slice(start, step) for array in arrays]
                for own_count, own in self._bounded(min(step, count - start), piece, 2 * size):
                    yield self._table(
                        columns, dict(zip(places, own, strict=True)), first, own_count
                    )
                    first += own_count

    def _bounded(self, count: int, arrays: list[Any], size: int) -> Iterator[tuple[int, list[Any]]]:
        """Halve rows until they are of this size, which a few long ones may upset."""
        length = sum(map(characters, arrays))
        if count == 1:
            check_limit("LINE_LENGTH", length, str(self._path))
        if count == 1 or length <= size:
            yield count, arrays
        else:
            half = count // 2
            yield from self._bounded(half, [array.slice(0, half) for array in arrays], size)
            yield from self._bounded(count - half, [array.slice(half) for array in arrays], size)

    def _table(self, columns: list[Any], arrays: dict[int, Any], first: int, count: int) -> Any:
        table = Table(str(self._path), count)
        for own in columns:
            if isinstance(own, dict):
                numbers = own["start"] + own["step"] * np.arange(first, first + count)
                table.add_numbers([""], numbers[None])
            else:
                add_array(table, "", arrays[own])
        return table.handle


class _Feather:
    def __init__(self, path: Path) -> None:
        self._source = pa.memory_map(str(path))
        if self._source.read(4) == b"FEA1":
            self._source = _as_version_2(path)
        self.schema = pa.ipc.open_file(self._source).schema

    def batches(self, places: list[int], rows: int, size: int) -> Iterator[tuple[int, list[Any]]]:
        only = pa.ipc.IpcReadOptions(included_fields=places or [0])
        with self._source:
            file = pa.ipc.open_file(self._source, options=only)
            for batch in map(file.get_batch, range(file.num_record_batches)):
                yield batch.num_rows, batch.columns[: len(places)]


def _as_version_2(path: Path) -> Any:
    """The first version of Feather has neither batches nor compression."""
    from pyarrow import feather

    sink = pa.BufferOutputStream()
    feather.write_feather(feather.read_table(path), sink, "uncompressed")
    return pa.BufferReader(sink.getvalue())


class _Parquet:
    """A string that many rows share is stored once, so a tiny file may unpack to any size."""

    def __init__(self, path: Path) -> None:
        self._path = str(path)
        with pq.ParquetFile(path) as file:
            self.schema, self._metadata = file.schema_arrow, file.metadata
        check_limit("ROWS", self._metadata.num_rows, self._path)
        check_limit("COLUMNS", self._metadata.num_columns, self._path)
        self._first_leaves = np.cumsum([0, *(_leaf_count(field.type) for field in self.schema)])

    def batches(self, places: list[int], rows: int, size: int) -> Iterator[tuple[int, list[Any]]]:
        leaves = [leaf for at in places for leaf in range(*self._first_leaves[at : at + 2])]
        for number in range(self._metadata.num_row_groups):
            group = self._metadata.row_group(number)
            chunks = {leaf: group.column(leaf) for leaf in leaves}
            a_row = sum(map(_size, chunks.values())) // max(1, group.num_rows) + 1
            check_limit("LINE_LENGTH", a_row // _BYTES_A_CHARACTER, self._path)
            strings = {at: own for at, own in chunks.items() if own.physical_type == "BYTE_ARRAY"}
            # A small column stays a dictionary. A large one would grow that with every batch.
            packed = [at for at, own in strings.items() if _has_dictionary(own) and _is_small(own)]
            a_row += sum(self._longest(number, at, strings[at]) for at in strings.keys() - packed)
            for batch in self._read(number, leaves, packed, max(1, min(rows, 8 * size // a_row))):
                yield batch.num_rows, batch.columns

    def _read(self, group: int, leaves: list[int], packed: list[int], rows: int) -> Iterator[Any]:
        options = {"read_dictionary": packed, "buffer_size": 1 << 20, "pre_buffer": False}
        with pq.ParquetFile(self._path, metadata=self._metadata, **options) as file:
            yield from file.reader.iter_batches(rows, [group], leaves, use_threads=False)

    def _longest(self, group: int, leaf: int, chunk: Any) -> int:
        """Return the length of the longest string in a column's dictionary, or its first rows."""
        first = next(self._read(group, [leaf], [leaf] * _has_dictionary(chunk), _PROBED_ROWS), None)
        return 0 if first is None else longest_string(first.column(0))


def _has_dictionary(chunk: Any) -> bool:
    return bool(chunk.has_dictionary_page) and not any("DELTA" in own for own in chunk.encodings)


def _is_small(chunk: Any) -> bool:
    return bool(chunk.total_uncompressed_size < _HELD_SIZE)


def _size(chunk: Any) -> int:
    """Runs of one value take almost no bytes, so the values count too."""
    return int(max(chunk.total_uncompressed_size, _BYTES_A_CHARACTER * chunk.num_values))


def _leaf_count(kind: Any) -> int:
    own = getattr(kind, "storage_type", kind)
    return sum(_leaf_count(own.field(at).type) for at in range(own.num_fields)) or 1
