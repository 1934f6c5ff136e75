"""Read Parquet files. Arrays reach numpy as raw buffers, because `to_numpy` imports pandas."""

from collections.abc import Collection, Iterator
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow
from numpy.typing import NDArray
from pyarrow.parquet import ParquetFile

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.fileio.progress import show_progress
from evidencepack.tables.columns import ColumnBuilder, check_table_limits
from evidencepack.tables.grid import find_column_indices
from evidencepack.tables.nested import NESTED_PLACEHOLDER, extract_nested_cells, get_subkeys
from evidencepack.tables.table import Table, normalize_column_name

_ARRAY_BATCH_SIZE = 1 << 20
_OBJECT_BATCH_SIZE = 2000
_MIN_PLAIN_STRING_BYTES = 4  # the length prefix
_VALIDITY_BUFFER, _VALUE_BUFFER = 0, 1


def read_parquet_table(path: Path, column_names: Collection[str]) -> Table:
    """Read `column_names` from the Parquet file `path`."""
    location, keys = Location(str(path)), set(map(normalize_column_name, column_names))
    builders: dict[str, ColumnBuilder] = {}
    try:
        with ParquetFile(path) as file:
            schema, metadata = file.schema_arrow, file.metadata
        check_table_limits(metadata.num_rows, (), path)
        find_column_indices(schema.names, column_names, location)
        fields = list(_iter_requested_fields(schema, keys, ""))
        repetitive_names = _list_repetitive_columns(metadata)
        string_fields = [
            name for name, field_type in fields if _is_string_type(field_type) and name in repetitive_names
        ]
        with (
            ParquetFile(path, metadata=metadata, read_dictionary=string_fields) as file,
            show_progress(path.name, len(fields), "column") as report_progress,
        ):
            for field_count, (name, field_type) in enumerate(fields, 1):
                is_plain_string = _is_string_type(field_type) and name not in string_fields
                batch_size = _OBJECT_BATCH_SIZE if is_plain_string else _ARRAY_BATCH_SIZE
                builders = _read_field(file, name, field_type, batch_size, keys, path) | builders
                check_table_limits(0, builders.values(), path)
                report_progress(field_count)
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        raise InvalidInputError("The Parquet file is corrupt or truncated.", "Export it again.", location) from error
    columns = {key: builders.pop(key).build_column() for key in list(builders)}
    return Table(str(path), tuple(schema.names), columns, range(1, metadata.num_rows + 1), "row")


def _list_repetitive_columns(metadata: Any) -> set[str]:
    """Return the columns whose first row group is stored in so few bytes that it must repeat its values.

    Reading any other string column as a dictionary would hash every value, at several times the cost.
    """
    groups = map(metadata.row_group, range(min(1, metadata.num_row_groups)))
    chunks = (group.column(index) for group in groups for index in range(group.num_columns))
    return {c.path_in_schema for c in chunks if c.total_uncompressed_size < _MIN_PLAIN_STRING_BYTES * c.num_values}


def _iter_requested_fields(fields: Any, keys: Collection[str], prefix: str) -> Iterator[tuple[str, Any]]:
    """Yield the dotted name and type of each of `fields` that `keys` address, descending into structs."""
    for field in fields:
        name = prefix + field.name
        key = normalize_column_name(name)
        subkeys = get_subkeys(keys, key)
        is_expanded = _is_expanded_struct(field.type, subkeys)
        if key in keys or (subkeys and pyarrow.types.is_nested(field.type) and not is_expanded):
            yield name, field.type
        if is_expanded:
            yield from _iter_requested_fields(field.type, keys, f"{name}.")


def _is_expanded_struct(field_type: Any, subkeys: Collection[str]) -> bool:
    """Return True if `field_type` is a struct whose members are read as separate fields."""
    return bool(pyarrow.types.is_struct(field_type) and "*" not in subkeys)


def _read_field(
    file: Any, name: str, field_type: Any, batch_size: int, keys: Collection[str], path: Path
) -> dict[str, ColumnBuilder]:
    """Read field `name` of `file`, and return a builder for each of `keys` that it supplies."""
    key, builder = normalize_column_name(name), ColumnBuilder()
    subkeys = get_subkeys(keys, key)
    if not pyarrow.types.is_nested(field_type):
        for array in _iter_arrays(file, name, batch_size):
            _add_array(builder, array)
            check_table_limits(0, [builder], path)
        return {key: builder}
    if not subkeys or _is_expanded_struct(field_type, subkeys):
        builder.add_coded([NESTED_PLACEHOLDER], np.zeros(file.metadata.num_rows, np.int32))
        return {key: builder}
    builders, row_count = {key: builder} if key in keys else {}, 0
    for array in _iter_arrays(file, name, _OBJECT_BATCH_SIZE):
        values = array.to_pylist()
        nested_columns = extract_nested_cells(values, subkeys)
        columns = {key: values} | {f"{key}.{subkey}": cells for subkey, cells in nested_columns.items()}
        for new_key in (columns.keys() & keys) - builders.keys():
            builders[new_key] = ColumnBuilder()
            builders[new_key].add_texts(repeat("", row_count))
        for column_key, column_builder in builders.items():
            column_builder.add_values(columns.get(column_key) or [None] * len(values))
        row_count += len(values)
        check_table_limits(0, builders.values(), path)
    return builders


def _iter_arrays(file: Any, name: str, batch_size: int) -> Iterator[Any]:
    """Yield field `name` of `file` in arrays of at most `batch_size` rows."""
    for row_group in range(file.num_row_groups):  # pyarrow cannot join nested dictionaries across row groups
        for batch in file.iter_batches(batch_size, [row_group], [name], use_threads=False):
            array, array_name = batch.column(0), batch.schema.names[0]
            while array_name != name:
                array_name, array = f"{array_name}.{array.type[0].name}", array.flatten()[0]
            yield array


def _add_array(builder: ColumnBuilder, array: Any) -> None:
    if pyarrow.types.is_signed_integer(array.type) and not array.null_count:
        builder.add_integers(_view_integers(array).astype(np.int64))
        return
    if pyarrow.types.is_boolean(array.type):
        texts, codes = ["false", "true"], _unpack_bits(array, _VALUE_BUFFER)
    elif pyarrow.types.is_dictionary(array.type) and _is_string_type(array.type.value_type):
        texts, codes = array.dictionary.to_pylist(), _view_integers(array.indices)
    else:
        if pyarrow.types.is_float32(array.type):  # as a double, 0.7 would become 0.699999988 and miss a pass mark
            array = array.cast(pyarrow.string()).cast(pyarrow.float64())
        for offset in range(0, len(array), _OBJECT_BATCH_SIZE):
            builder.add_values(array.slice(offset, _OBJECT_BATCH_SIZE).to_pylist())
        return
    if array.null_count:
        codes = np.where(_unpack_bits(array, _VALIDITY_BUFFER), codes, np.int64(len(texts)))
    builder.add_coded([*texts, ""], codes)


def _is_string_type(field_type: Any) -> bool:
    return bool(pyarrow.types.is_string(field_type) or pyarrow.types.is_large_string(field_type))


def _view_integers(array: Any) -> NDArray[np.integer]:
    dtype = np.dtype(str(array.type))
    return np.frombuffer(array.buffers()[_VALUE_BUFFER], dtype, len(array), array.offset * dtype.itemsize)


def _unpack_bits(array: Any, buffer_index: int) -> NDArray[np.integer]:
    """Return the bitmap in buffer `buffer_index` of the Arrow `array`, with one element per row."""
    bits = np.unpackbits(np.frombuffer(array.buffers()[buffer_index], np.uint8), bitorder="little")
    return bits[array.offset : array.offset + len(array)]
