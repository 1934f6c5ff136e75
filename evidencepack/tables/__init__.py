"""Read plain tables: delimited text, JSON, JSON Lines, xlsx and Parquet. The format is detected from the content."""

import re
from collections.abc import Collection
from functools import cache
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path

from evidencepack.diagnostics.errors import CannotRun, InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.fileio.limits import DATA_BYTES, TABLE_ROWS, check_count_limit
from evidencepack.fileio.text import decode_stream, open_bytes
lazy from evidencepack.tables.delimited import iter_row_counts, read_delimited_table
lazy from evidencepack.tables.json_records import iter_record_counts, read_json_table
lazy from evidencepack.tables.parquet import read_parquet_table
lazy from evidencepack.tables.table import Table
lazy from evidencepack.tables.workbook import read_workbook_table

_JSON_START = re.compile(r'\s*(?:\[\s*(?:[{\[\]]|$)|\{\s*(?:["}]|$))')
_WRAPPER_START = re.compile(r'\s*(?:```|(?:(?:#|//).*\n\s*+)++\[?\s*\{\s*")')
_PREFIX_LENGTH = 1000
_REUSED_BLOCK_BYTES = 16_000_000
_PARQUET_SIGNATURE = b"PAR1"
_ZIP_SIGNATURE = b"PK\x03\x04"


def read_table(path: Path, column_names: Collection[str], sheet: str | None = None) -> Table:
    """Read from `path` those of `column_names` that the file has.

    The header is the first row that contains most of `column_names`. `sheet` names the worksheet of a workbook.
    """
    _raise_allocator_thresholds()
    with open_bytes(path, DATA_BYTES) as file:
        signature = file.read(4)
    if signature == _ZIP_SIGNATURE:
        _require_extra(path, "python_calamine", "xlsx")
        return read_workbook_table(path, column_names, sheet)
    if sheet is not None:
        message = f"`sheet` is {quote_value(sheet)}, but the file is not an xlsx workbook."
        raise InvalidInputError(message, "Delete `sheet`.", Location(str(path)))
    if signature == _PARQUET_SIGNATURE:
        _require_extra(path, "pyarrow", "parquet")
        return read_parquet_table(path, column_names)
    with open_bytes(path, DATA_BYTES) as file, decode_stream(file, path) as text:
        prefix = text.read(_PREFIX_LENGTH)
    if not prefix.strip() and len(prefix) < _PREFIX_LENGTH:
        raise InvalidInputError("The file is empty.", "Export the rows again.", Location(str(path)))
    if _WRAPPER_START.match(prefix):
        message = "The data is inside a Markdown code fence, or is JSON below a comment."
        raise InvalidInputError(message, "Delete the fence or the comment.", Location(str(path), 1))
    is_json = _JSON_START.match(prefix)
    # Counting rows is far quicker than parsing them, so a file that may be past the limit is counted first.
    if path.stat().st_size * prefix.count("{" if is_json else "\n") / len(prefix) > TABLE_ROWS / 2:
        for row_count in accumulate(iter_record_counts(path) if is_json else iter_row_counts(path)):
            check_count_limit(row_count, TABLE_ROWS, path, "rows")
    return read_json_table(path, column_names) if is_json else read_delimited_table(path, column_names)


@cache
def _raise_allocator_thresholds() -> None:
    """Allocate and free a large block, whose pages are never touched.

    glibc then reuses freed blocks up to that size (see M_MMAP_THRESHOLD in mallopt(3)). Otherwise it returns the
    temporary arrays of each batch to the kernel, and the page faults of the next batch take a quarter of the time.
    """
    bytes(_REUSED_BLOCK_BYTES)


def _require_extra(path: Path, module_name: str, extra_name: str) -> None:
    """Raise `CannotRun` if `module_name`, which the extra `extra_name` installs, is missing."""
    if find_spec(module_name) is None:
        raise CannotRun(
            f"Reading {path} needs {module_name}, which is not installed.",
            f"Install evidencepack with its `{extra_name}` extra, or save the table as CSV.",
        )
