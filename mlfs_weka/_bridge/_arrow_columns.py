"""Arrow's arrays as columns of the core's table, each with the type that it declares."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from mlfs_weka._bridge._cell_texts import text_of
from mlfs_weka._bridge._tables import MICROS_A_DAY, Declared, Table

_STRINGS = "string", "large_string", "string_view", "binary", "large_binary", "binary_view"


def declared_by(kind: Any) -> Declared:
    if types.is_dictionary(kind):
        return "CATEGORY"
    if types.is_timestamp(kind) or types.is_date(kind):
        return "DATE"
    return "BOOLEAN" if types.is_boolean(kind) else "WORDS" if str(kind) in _STRINGS else "UNTYPED"


def add_array(table: Table, name: str, array: Any) -> None:
    array = array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array
    if isinstance(array, pa.FixedShapeTensorArray):
        array = array.storage
    kind, declared = array.type, declared_by(array.type)
    if types.is_dictionary(kind):
        _add_dictionary(table, name, array)
    elif declared == "DATE":
        micros = array.cast(pa.timestamp("us", getattr(kind, "tz", None)), safe=False)
        table.add_numbers([name], _numbers(micros.cast(pa.int64()))[None] / MICROS_A_DAY, declared)
    elif types.is_duration(kind):
        micros = array.cast(pa.duration("us"), safe=False).cast(pa.int64())
        table.add_numbers([name], _numbers(micros)[None] / 1e6)
    elif types.is_floating(kind) or types.is_boolean(kind) or _is_short_integer(array):
        table.add_numbers([name], _numbers(array)[None], declared)
    elif (vectors := _vectors(array)) is not None:
        table.add_vectors(name, array.is_valid().to_numpy(zero_copy_only=False), vectors)
    else:
        table.add_objects(name, _objects(array), declared)


def _numbers(array: Any) -> np.ndarray:
    numbers = array.cast(pa.int8()) if types.is_boolean(array.type) else array
    return np.asarray(numbers.to_numpy(zero_copy_only=False))


def _is_short_integer(array: Any) -> bool:
    """Beside a null, NumPy would round a long id to a float."""
    if not types.is_integer(array.type):
        return False
    return not array.null_count or not (np.abs(_numbers(array)) >= 2**53).any()


def _add_dictionary(table: Table, name: str, array: Any) -> None:
    # A batch carries the values of all the rows before it.
    indexes = array.indices.cast(pa.int64()).fill_null(-1).to_numpy()
    used, codes = np.unique(indexes, return_inverse=True)
    values = _without_views(array.dictionary).take(pa.array(used, mask=used < 0)).to_pylist()
    table.add_texts(name, [text_of(value) or "" for value in values], "CATEGORY", codes)


def _is_list(kind: Any) -> bool:
    return isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType)


def _vectors(array: Any) -> np.ndarray | None:
    """Return the known rows of a column of floats in lists of one length, or of a fixed size."""
    if not _is_list(array.type) or array.null_count == len(array):
        return None
    items = array.type.value_type
    fixed = types.is_fixed_size_list(array.type) and types.is_integer(items)
    lengths = pc.min_max(pc.list_value_length(array)).as_py()
    if not (fixed or types.is_floating(items)) or not 0 < lengths["min"] == lengths["max"]:
        return None
    return _numbers(array.flatten()).reshape(-1, lengths["max"])


def _objects(array: Any) -> list[Any]:
    if _is_list(array.type) and types.is_dictionary(array.type.value_type):
        # Item by item, a dictionary is slow to read.
        array = array.cast(pa.large_list(_without_views(array.values.dictionary).type))
    cells: list[Any] = array.to_pylist()
    # Python has no float32, whose 0.7 would so become 0.699999988.
    kind = str(array.type)
    return _narrowed(cells) if ": float" in kind and "double" not in kind else cells


def _narrowed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _narrowed(own) for key, own in value.items()}
    if isinstance(value, list | tuple):
        return [_narrowed(own) for own in value]
    return np.float32(value) if isinstance(value, float) else value


def characters(array: Any) -> int:
    """Return about the length of an array's text, without unpacking what its rows share."""
    kind = array.type
    if types.is_dictionary(kind) and str(kind.value_type) in _STRINGS:
        return int(pc.sum(_lengths(array.dictionary).take(array.indices)).as_py() or 0)
    if str(kind) in _STRINGS:
        return int(pc.sum(_lengths(array)).as_py() or 0)
    if types.is_struct(kind):
        return sum(map(characters, array.flatten()))
    if types.is_map(kind):
        return characters(array.cast(pa.list_(kind.field(0))))
    return characters(array.flatten()) if _is_list(kind) else len(array)


def longest_string(array: Any) -> int:
    """Return the length of the longest string that an array of one leaf holds or may refer to."""
    kind = array.type
    if types.is_dictionary(kind):
        return longest_string(array.dictionary)
    if str(kind) in _STRINGS:
        return int(pc.max(_lengths(array)).as_py() or 0)
    if kind.num_fields:
        return longest_string(array.field(0) if types.is_struct(kind) else array.values)
    return 0


def _lengths(strings: Any) -> Any:
    return pc.binary_length(_without_views(strings))


def _without_views(values: Any) -> Any:
    """Few of Arrow's functions take the strings that Polars writes."""
    return values.cast(pa.large_binary()) if str(values.type).endswith("view") else values
