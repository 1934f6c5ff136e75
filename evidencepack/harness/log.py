"""Access to a file that may be a harness log, and the interface of a log format."""

import io
import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple
lazy import zlib

lazy import msgspec
lazy from pydantic_core import from_json

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.fileio.limits import DATA_BYTES, LOG_CELLS, LOG_ROWS, LOG_RUNS, check_count_limit
from evidencepack.fileio.text import open_bytes
from evidencepack.tables.table import normalize_column_name
lazy from evidencepack.fileio.json_stream import Projection, iter_item_counts, read_json_documents
lazy from evidencepack.harness.run import HarnessRun
lazy from evidencepack.harness.sanitizers import sanitize_label
lazy from evidencepack.tables.json_records import iter_line_counts, iter_record_batches

GZIP_MAGIC = b"\x1f\x8b"
UNMODIFIED_LOG_HINT = "Use the file as the harness wrote it; it may have been truncated or edited."
_HEAD_BYTES = 4_000_000
"""Enough to reach the identifying keys that follow a long prompt in the first row."""
_FIRST_LINES_LENGTH = 20_000
_COUNT_AHEAD_FRACTION = 0.01
"""Past this fraction of a limit, the file's rows are counted in a separate pass. Smaller logs are spared its cost."""


class LogFile:
    """A file and the request that is made of it."""

    def __init__(
        self,
        path: Path,
        select: Mapping[str, str] | None = None,
        qrels: Path | None = None,
        required_columns: Collection[str] | None = None,
        kept_columns: Collection[str] = (),
        register_file: Callable[[Path], object] | None = None,
    ) -> None:
        """Open `path`.

        `required_columns` are the columns that a pack uses; None requests every score column. `kept_columns` are
        metadata columns to read as well. The values of other metadata are never read. `register_file` is called
        with each companion file before it is read.
        """
        self.path, self.qrels, self._register_file = path, qrels, register_file
        self.select = {normalize_column_name(key): value for key, value in (select or {}).items()}
        self.named_columns = frozenset(map(normalize_column_name, (*(required_columns or ()), *kept_columns)))
        self.required_columns = None if required_columns is None else self.named_columns
        self._run_count = self._file_row_count = 0
        self._iter_row_counts: Callable[[], Iterator[int]] | None = None
        with open_bytes(path, DATA_BYTES) as file:
            self.head_bytes = file.read(_HEAD_BYTES)

    def count_run(self) -> None:
        """Count one more run of this file, and raise InvalidInputError if that exceeds the limit."""
        self._run_count += 1
        check_count_limit(self._run_count, LOG_RUNS, self.path, "runs")

    def check_run_size(self, row_count: int, score_column_count: int) -> None:
        """Raise InvalidInputError if the file is past the limit on rows or cells, given the part that has been read.

        Counting the unread rows is far quicker than reading them, so an oversized log is refused near its start.
        """
        cell_count = row_count * score_column_count
        if row_count <= LOG_ROWS * _COUNT_AHEAD_FRACTION and cell_count <= LOG_CELLS * _COUNT_AHEAD_FRACTION:
            return
        if iter_row_counts := self._iter_row_counts:
            self._iter_row_counts = None
            for batch_size in iter_row_counts():
                self._file_row_count += batch_size
                self.check_run_size(row_count, score_column_count)
        row_count = max(row_count, self._file_row_count)
        check_count_limit(row_count, LOG_ROWS, self.path, "rows")
        check_count_limit(row_count * score_column_count, LOG_CELLS, self.path, "cells (rows times score columns)")

    def open_companion(self, path: Path) -> LogFile:
        """Open another file of the same run, at `path`, with the same request."""
        if self._register_file:
            self._register_file(path)
        return LogFile(path, self.select, self.qrels, self.required_columns, self.named_columns, self._register_file)

    @cached_property
    def head(self) -> str:
        """The start of the file as text with universal newlines, and with undecodable bytes replaced."""
        content = self.head_bytes
        if content.startswith(GZIP_MAGIC):
            with suppress(zlib.error):
                content = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(content, _HEAD_BYTES)
        return io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content[:4]), "replace").read().lstrip()

    @cached_property
    def first_lines(self) -> list[str]:
        return [line for line in self.head[:_FIRST_LINES_LENGTH].splitlines() if line.strip()]

    @cached_property
    def first_object(self) -> dict[str, Any]:
        """The part of the first JSON object that is in `head`: the document, its first line or its first item."""
        text = self.head.removeprefix("[").lstrip()
        if not text.startswith("{"):
            return {}
        try:
            # The parser rejects a lone surrogate, which a truncated model output can contain.
            return dict(from_json(text.replace("\\ud", "\\u0"), allow_partial=True))
        except ValueError:
            return {}

    @cached_property
    def header_candidates(self) -> list[str]:
        """The keys or cells near the start of the file that may be column names."""
        if self.head.startswith(("[", "{")):
            return list(self.first_object)
        return [cell.strip('" ') for line in self.first_lines[:10] for cell in re.split("[,;\t|]", line)]

    def has_keys(self, *keys: str) -> bool:
        """Return True if the first JSON object has all of `keys`."""
        return all(key in self.first_object for key in keys)

    def is_flat_table_with(self, column: str) -> bool:
        """Return True if the file has `column` and no nested values, which identifies a plain table."""
        is_nested = any(isinstance(value, dict | list) for value in self.first_object.values())
        return not is_nested and normalize_column_name(column) in map(normalize_column_name, self.header_candidates)

    def decode[T](self, value: object, record_type: type[T], line: int | None = None) -> T:
        """Convert the JSON `value` to `record_type`, or raise InvalidInputError at `line`."""
        try:
            return msgspec.convert(value, record_type, strict=False)
        except msgspec.ValidationError as error:
            # The message names types and field paths, and never quotes a value.
            raise self.create_error(f"The log has an unexpected structure. {error}.", line=line) from error
        except UnicodeError as error:
            raise self.create_error("The log has a key or a number that is not valid Unicode.", line=line) from error

    def read_document(self, projection: Projection = frozendict(), rows_key: str | None = None) -> Any:
        """Read the file as one JSON document, applying `projection` while it is parsed.

        `rows_key` is the dotted key of the list whose items `check_run_size` counts as rows.
        """
        if rows_key:
            self._iter_row_counts = partial(iter_item_counts, self.path, rows_key, projection)
        documents = read_json_documents(self.path, projection)
        if len(documents) != 1:
            raise self.create_error(f"Expected one JSON document; found {len(documents):,}.")
        return documents[0]

    def iter_batches(self) -> Iterator[tuple[Sequence[int], list[Any]]]:
        """Yield the line numbers and the items of a JSON list or a JSON Lines file, in batches."""
        in_a_list, row_count = self.head.startswith("["), 0
        self._file_row_count = 0
        self._iter_row_counts = (
            partial(iter_item_counts, self.path, "", {}) if in_a_list else partial(iter_line_counts, self.path)
        )
        for lines, values in iter_record_batches(self.path, in_a_list=in_a_list):
            self.check_run_size(row_count := row_count + len(lines), 0)
            yield lines, values

    def iter_records[T](self, record_type: type[T]) -> Iterator[tuple[int, T]]:
        """Yield the line number of each item and the item as `record_type`."""
        for lines, values in self.iter_batches():
            for line, value in zip(lines, values, strict=True):
                yield line, self.decode(value, record_type, line)

    def is_selected(self, labels: Mapping[str, str]) -> bool:
        """Return True if `select` does not exclude a run with these `labels`."""
        return all(
            normalize_column_name(self.select.get(key, value)) == normalize_column_name(value)
            for key, value in labels.items()
        )

    def extract_metadata(self, *sources: object) -> dict[str, str]:
        """Return the scalar fields of the mappings in `sources`. Fields outside `named_columns` have the value ""."""
        return {
            name: sanitize_label(value) if normalize_column_name(name) in self.named_columns else ""
            for source in sources
            if isinstance(source, dict)
            for name, value in source.items()
            if not isinstance(value, dict | list)
        }

    def create_error(self, message: str, hint: str = UNMODIFIED_LOG_HINT, line: int | None = None) -> InvalidInputError:
        """Create an error that is located at `line` of this file."""
        return InvalidInputError(message, hint, Location(str(self.path), line))


type _RunReader = Callable[[LogFile], Iterable[HarnessRun]]


class LogFormat(NamedTuple):
    """A log format. Each module of `formats` exports one as `FORMAT`."""

    name: str
    matches_format: Callable[[LogFile], bool]
    """Inspects only the start of the file, since it is called for files of every format."""
    read_runs: _RunReader
    is_table: bool = False
    """Whether the file is also a plain table, so that a pack can name any of its raw columns."""
