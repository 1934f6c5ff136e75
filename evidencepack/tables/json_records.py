"""Read JSON and JSON Lines. A column name may address a nested value, as `scores.accuracy` does."""

import json
import struct
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import batched, islice
from pathlib import Path
from typing import IO, Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.fileio.json_stream import JsonStream, iter_item_counts, open_json
from evidencepack.fileio.limits import DATA_BYTES, RECORD_BYTES, TABLE_COLUMNS, check_count_limit
from evidencepack.fileio.parallel import count_usable_processes, map_in_subprocesses
from evidencepack.fileio.progress import show_progress
from evidencepack.fileio.text import decode_stream, open_bytes, read_line_chunks
from evidencepack.tables.columns import ColumnBuilder, check_table_limits
from evidencepack.tables.grid import find_column_indices
from evidencepack.tables.nested import extract_nested_cells, get_subkeys
from evidencepack.tables.table import Column, Table, normalize_column_name
lazy from evidencepack.tables.json_shapes import RecordDecoder, TypedCells
lazy from evidencepack.tables.packed_columns import PackedColumn, check_packed_limits, pack_column

_CHUNK_SIZE = 100_000  # The decoded records of a chunk stay in the processor's cache.
_MIN_BYTES_PER_PROCESS = 10_000_000
_RECORD_BATCH_SIZE = 2000
_INVALID_JSON_HINT = "Export the file again; it may have been truncated or edited."

type Chunk = tuple[bytes, Sequence[int]]
"""Records as UTF-8 JSON Lines, and the line number in the file at which each starts."""


def read_json_table(path: Path, column_names: Collection[str]) -> Table:
    """Read `column_names` from the JSON or JSON Lines file `path`."""
    if not _is_json_lines(path):
        with open_json(path) as stream:
            if stream.peek_character() == "[":
                table = _build_table(stream.iterate_json_lines(), path, column_names)
            else:
                table = _read_json_object(stream, path, column_names)
            stream.expect_end()
        return table
    part_count = min(count_usable_processes(), path.stat().st_size // _MIN_BYTES_PER_PROCESS)
    if part_count < 2:
        return _build_table(_iter_chunks(path), path, column_names)
    read_part = partial(_read_packed_part, path, column_names, part_count)
    parts = list(map_in_subprocesses(read_part, range(part_count), part_count))
    check_packed_limits([columns for _, columns in parts], path)
    builder = _TableBuilder(path, column_names)
    while parts:
        builder.add_table(*parts.pop(0))
    return builder.build_table()


def iter_record_batches(path: Path, *, in_a_list: bool) -> Iterator[tuple[Sequence[int], list[Any]]]:
    """Yield batches of line numbers and records from `path`: a JSON list if `in_a_list`, otherwise JSON Lines."""
    with open_json(path) as stream:
        for chunk, lines in stream.iterate_json_lines() if in_a_list else _iter_chunks(path):
            yield _parse_lines(chunk, lines, path)


def iter_line_counts(path: Path) -> Iterator[int]:
    """Yield the number of lines in each chunk of `path`, without parsing them."""
    return (len(lines) for _, lines in _iter_chunks(path))


def iter_record_counts(path: Path) -> Iterator[int]:
    """Yield the sizes of the batches of records in `path`, if it is JSON Lines or a JSON list."""
    yield from iter_line_counts(path) if _is_json_lines(path) else iter_item_counts(path, "", {})


def _read_packed_part(
    path: Path, column_names: Collection[str], part_count: int, part_index: int
) -> tuple[Table, dict[str, PackedColumn]]:
    """Read part `part_index` of `path`. Return its table without columns, and the columns."""
    table = _build_table(_iter_chunks(path, part_count, part_index), path, column_names)
    return table._replace(columns={}), {key: pack_column(column) for key, column in table.columns.items()}


def _build_table(chunks: Iterator[Chunk], path: Path, column_names: Collection[str]) -> Table:
    builder = _TableBuilder(path, column_names)
    decoder, miss_count = None, 0
    for chunk, lines in chunks:
        if decoder and (columns := decoder.decode_columns(chunk, len(lines))) is not None:
            builder.add_columns(columns, lines)
            continue
        record_lines, records = _parse_lines(chunk, lines, path)
        builder.add_records(records, record_lines)
        # Building a decoder costs about as much as parsing a chunk, so back off exponentially.
        miss_count += 1
        if len(chunk) > _CHUNK_SIZE // 2 and miss_count.bit_count() == 1:
            decoder = RecordDecoder(records, builder.keys)
    return builder.build_table()


class _TableBuilder:
    """Accumulates records into a `Table`. A column that a record lacks is blank in that row."""

    def __init__(self, path: Path, column_names: Collection[str]) -> None:
        self.keys = frozenset(map(normalize_column_name, column_names))
        self._path, self._row_count = path, 0
        self._header: set[str] = set()
        self._builders: dict[str, ColumnBuilder] = {}
        self._line_batches = [np.empty(0, np.int64)]

    def add_records(self, records: Sequence[Any], lines: Sequence[int]) -> None:
        if set(map(type, records)) - {dict}:
            line = next(line for line, record in zip(lines, records, strict=True) if not isinstance(record, dict))
            hint = 'Write each row as {"column": value, …}.'
            raise InvalidInputError("This row is not a JSON object.", hint, Location(str(self._path), line))
        self._header.update(*records)
        check_count_limit(len(self._header), TABLE_COLUMNS, self._path, "columns")
        columns = extract_nested_cells(records, self.keys)
        self.add_columns({key: (object, cells) for key, cells in columns.items()}, lines)

    def add_table(self, table: Table, columns: Mapping[str, PackedColumn]) -> None:
        self._header.update(table.header)
        self.add_columns({key: (Column, column.unpack()) for key, column in columns.items()}, table.lines)

    def add_columns(self, columns: Mapping[str, TypedCells], lines: Sequence[int] | NDArray[np.int64]) -> None:
        for key in columns.keys() - self._builders.keys():
            self._builders[key] = ColumnBuilder()
            self._builders[key].add_texts([""] * self._row_count)
        for key, builder in self._builders.items():
            cell_type, cells = columns.get(key) or (str, [""] * len(lines))
            if cell_type is Column:
                builder.add_coded(*cells)
            elif cell_type is int:
                builder.add_integers(np.frombuffer(struct.pack(f"{len(cells)}q", *cells), np.int64))
            else:
                (builder.add_texts if cell_type is str else builder.add_values)(cells)
        self._line_batches.append(
            np.arange(lines.start, lines.stop) if isinstance(lines, range) else np.array(lines, np.int64)
        )
        self._row_count += len(lines)
        check_table_limits(self._row_count, self._builders.values(), self._path)

    def build_table(self) -> Table:
        columns = {key: self._builders.pop(key).build_column() for key in sorted(self._builders)}
        return Table(str(self._path), tuple(sorted(self._header)), columns, np.concatenate(self._line_batches))


def _iter_chunks(path: Path, part_count: int = 1, part_index: int = 0) -> Iterator[Chunk]:
    """Yield the chunks of part `part_index`, when `path` is divided into `part_count` parts of equal size."""
    first_line, current_part, file_size = 1, 0, path.stat().st_size
    with (
        open_bytes(path, DATA_BYTES) as file,
        decode_stream(file, path) as text,
        show_progress(path.name, file_size // part_count) as report_progress,
    ):
        source: IO[Any] = file if text.encoding == "utf-8" else text  # decoding would take a fifth of the time
        for content in read_line_chunks(source, _CHUNK_SIZE, path):
            chunk = content if source is file else content.encode()
            if current_part == part_index and not chunk.isascii():
                chunk.decode()  # `decode_stream` converts a decoding error into a located one
            if b"\r" in chunk:
                chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            line_count = int(np.count_nonzero(np.frombuffer(chunk, np.uint8)[:-1] == ord("\n"))) + 1
            if current_part == part_index:
                yield chunk, range(first_line, first_line + line_count)
                report_progress(file.tell() - file_size * part_index // part_count)
            first_line += line_count
            current_part = min(part_count - 1, file.tell() * part_count // file_size)
            if current_part > part_index:
                return


def _parse_lines(chunk: bytes, lines: Sequence[int], path: Path) -> tuple[Sequence[int], list[Any]]:
    """Return those of `lines` that are not blank in `chunk`, and the JSON value on each."""
    with suppress(msgspec.DecodeError, RecursionError):
        if len(records := msgspec.json.Decoder().decode_lines(chunk)) == len(lines):
            return lines, records
    # The chunk has blank lines, a bare NaN, or a syntax error that needs a location.
    texts = {line: text for line, text in zip(lines, chunk.decode().split("\n"), strict=False) if text.strip()}
    return list(texts), [_parse_line(text, path, line) for line, text in texts.items()]


def _parse_line(text: str, path: Path, line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        message = f"This is not valid JSON: {error.msg.lower().removesuffix(' at')}."
        raise InvalidInputError(message, _INVALID_JSON_HINT, Location(str(path), line, error.colno)) from error
    except (ValueError, RecursionError) as error:
        message = "The JSON is nested too deeply, or a number is too long."
        raise InvalidInputError(message, _INVALID_JSON_HINT, Location(str(path), line)) from error


def _is_json_lines(path: Path) -> bool:
    with open_bytes(path, DATA_BYTES) as file, decode_stream(file, path) as text:
        lines = iter(lambda: text.readline(RECORD_BYTES), "")
        first_lines = [line.strip() for line in islice(filter(str.strip, lines), 2)]
    first, second = [*first_lines, "", ""][:2]
    # A truncated first line is still a record, but one that ends in a comma or an opening bracket continues.
    is_continued = first.endswith((",", "[", "{")) or not second.startswith("{")
    return bool(second) and first.startswith("{") and (first.endswith("}") or not is_continued)


def _read_json_object(stream: JsonStream, path: Path, column_names: Collection[str]) -> Table:
    """Read `column_names` from a top-level object that wraps a list of records, or has a `_iter_records` layout."""
    keys = set(map(normalize_column_name, column_names))
    members: dict[str, Any] = {}
    tables = []
    for name in stream.iterate_members():
        key = normalize_column_name(name)
        if key not in keys and not get_subkeys(keys, key) and stream.is_at_object_list():
            tables.append(_build_table(stream.iterate_json_lines(), path, column_names))
        else:
            members[name] = stream.read_value({})
    matching_tables = [table for table in tables if table.columns]
    if len(matching_tables) > 1:
        message = "The file has more than one list of rows with these columns."
        raise InvalidInputError(message, "Save the intended list as a separate file.", Location(str(path)))
    has_column_member = not keys.isdisjoint(map(normalize_column_name, members))
    is_columnar = has_column_member and all(isinstance(value, dict | list) for value in members.values())
    if not is_columnar and (matching_tables or (tables and not has_column_member)):
        table = (matching_tables or tables)[0]
    else:
        builder = _TableBuilder(path, column_names)
        for records in batched(
            _iter_records(members, path, column_names, is_columnar), _RECORD_BATCH_SIZE, strict=False
        ):
            builder.add_records(records, range(len(records)))
        table = builder.build_table()
    return table._replace(lines=range(1, len(table.lines) + 1), numbered_by="record")


def _iter_records(
    members: dict[str, Any], path: Path, column_names: Collection[str], is_columnar: bool
) -> Iterable[dict[str, Any]]:
    """Return the records of an object: pandas' `split` layout, a column per member if `is_columnar`, or itself."""
    match members:
        case {"columns": [*header], "data": [*rows]} if all(isinstance(row, list) for row in rows):
            names = list(map(str, header))
            find_column_indices(names, column_names, Location(str(path)))
            for number, row in enumerate(rows, 1):
                if len(row) != len(names):
                    message = f"This row has {len(row)} values, and `columns` has {len(names)}."
                    location = Location(str(path), position_label=f"record {number}")
                    raise InvalidInputError(message, _INVALID_JSON_HINT, location)
            return (dict(zip(names, row, strict=True)) for row in rows)
    if not is_columnar:
        return [members]
    columns = {name: cells if isinstance(cells, dict) else dict(enumerate(cells)) for name, cells in members.items()}
    row_keys = {row_key: None for cells in columns.values() for row_key in cells}
    return ({name: cells.get(row_key) for name, cells in columns.items()} for row_key in row_keys)
