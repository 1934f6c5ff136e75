"""Read CSV and other delimited text."""

import csv
import io
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, chain, product
from pathlib import Path

import numpy as np

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.fileio.limits import DATA_BYTES, RECORD_BYTES, TABLE_COLUMNS, check_count_limit
from evidencepack.fileio.progress import show_progress
from evidencepack.fileio.text import decode_stream, open_bytes, read_line_chunks
from evidencepack.tables.grid import HEADER_SEARCH_ROWS, GridBuilder, score_header
from evidencepack.tables.number_formats import detect_decimal_marks
from evidencepack.tables.table import Table, normalize_column_name

_SEPARATORS = ",;\t|"
_FIRST_CHUNK_SIZE = 100_000
"""The characters in which the header and the decimal marks are looked for."""
_CHUNK_SIZE = 500_000
_MAX_HEADER_LENGTH = 100_000


def read_delimited_table(path: Path, column_names: Collection[str]) -> Table:
    """Read `column_names` from the delimited text file `path`."""
    csv.field_size_limit(RECORD_BYTES)
    with (
        open_bytes(path, DATA_BYTES) as file,
        decode_stream(file, path) as text,
        show_progress(path.name, path.stat().st_size) as report_progress,
    ):
        next_lines = read_line_chunks(text, 0, path)
        first_lines = _split_lines(next(read_line_chunks(text, _FIRST_CHUNK_SIZE, path)))
        header_index, separator = _find_header(first_lines[:HEADER_SEARCH_ROWS], column_names)
        check_count_limit(first_lines[header_index].count(separator) + 1, TABLE_COLUMNS, path, "columns")
        (header, *rows), lines = _parse_rows(first_lines[header_index:], next_lines, separator, header_index + 1, path)
        decimal_marks = detect_decimal_marks(header, rows)
        grid, line = GridBuilder(path, header, lines[0], column_names), lines[-1]
        grid.add_rows(rows, lines[1:-1])
        for chunk in read_line_chunks(text, _CHUNK_SIZE, path):
            if row_count := grid.add_plain_text(chunk, separator, line):
                line += row_count
            else:
                rows, lines = _parse_rows(_split_lines(chunk), next_lines, separator, line, path)
                grid.add_rows(rows, lines[:-1])
                line = lines[-1]
            report_progress(file.tell())
    return grid.build_table()._replace(separator=separator, decimal_marks=decimal_marks)


def iter_row_counts(path: Path) -> Iterator[int]:
    """Yield the number of line breaks outside quotes in each block of `path`, less the header's."""
    yield -1
    starts_in_quotes = False
    with open_bytes(path, DATA_BYTES) as file:
        while (block := np.frombuffer(file.read(_CHUNK_SIZE), np.uint8)).size:
            is_quoted = np.logical_xor.accumulate(block == ord('"')) ^ starts_in_quotes
            starts_in_quotes = bool(is_quoted[-1])
            yield int(np.count_nonzero((block == ord("\n")) & ~is_quoted))


def _split_lines(chunk: str) -> list[str]:
    return io.StringIO(chunk).readlines()


def _find_header(lines: list[str], column_names: Collection[str]) -> tuple[int, str]:
    """Return the index in `lines` and the separator that give the best header for `column_names`."""

    def score_candidate(candidate: tuple[int, str]) -> tuple[int, bool]:
        index, separator = candidate
        reader = csv.reader([lines[index][:_MAX_HEADER_LENGTH]], delimiter=separator, skipinitialspace=True)
        return (0, False) if lines[index].startswith("sep=") else score_header(next(reader), column_names)

    best_score = len(set(map(normalize_column_name, column_names))), True
    candidates = list(product(range(len(lines)), _SEPARATORS))
    exact = (candidate for candidate in candidates[: len(_SEPARATORS)] if score_candidate(candidate) == best_score)
    return next(exact, None) or max(candidates, key=score_candidate)


def _parse_rows(
    lines: list[str], next_lines: Iterator[str], separator: str, first_line: int, path: Path
) -> tuple[list[list[str]], Sequence[int]]:
    """Parse `lines`, continuing into `next_lines` while a quote is open.

    Return the rows, and the line number at which each row starts, followed by that of the next row.
    """
    rows: list[list[str]] = []
    reader = csv.reader(chain(lines, next_lines), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            rows.append(row)
            if reader.line_num >= len(lines):
                break
    except csv.Error as error:
        raise InvalidInputError(
            f"This row has unbalanced quotes ({error}).",
            'Close the quote, and write a quote inside a quoted cell as "".',
            Location(str(path), _compute_start_lines(rows, first_line)[-1]),
        ) from error
    if len(rows) == reader.line_num:
        return rows, range(first_line, first_line + len(rows) + 1)
    return rows, _compute_start_lines(rows, first_line)


def _compute_start_lines(rows: list[list[str]], first_line: int) -> list[int]:
    return list(accumulate((1 + "".join(row).count("\n") for row in rows), initial=first_line))
