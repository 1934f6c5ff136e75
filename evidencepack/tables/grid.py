"""Convert rows of cells to a table: locate the header below a title, and skip empty rows."""

from collections.abc import Collection, Sequence
from operator import itemgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.text_formatting import format_count, quote_value
from evidencepack.tables.columns import ColumnBuilder, check_table_limits
from evidencepack.tables.table import Table, normalize_column_name
lazy from evidencepack.tables.plain_rows import has_blank_cell, split_plain_rows

HEADER_SEARCH_ROWS = 100


def score_header(cells: Sequence[str], column_names: Collection[str]) -> tuple[int, bool]:
    """Rank `cells` as a header: the number of `column_names` it has, then whether it has several names."""
    keys = set(map(normalize_column_name, cells)) - {""}
    return len(keys.intersection(map(normalize_column_name, column_names))), len(keys) > 1


def find_column_indices(header: Sequence[str], column_names: Collection[str], location: Location) -> dict[str, int]:
    """Map the key of each of `column_names` in `header` to its index. Report a duplicate name at `location`."""
    keys = list(map(normalize_column_name, header))
    for name in column_names:
        if keys.count(normalize_column_name(name)) > 1:
            raise InvalidInputError(
                f"More than one column is named {quote_value(name)}.", "Rename all but one.", location
            )
    return {key: keys.index(key) for key in map(normalize_column_name, column_names) if key in keys}


class GridBuilder:
    """Accumulates the rows below a header into a `Table` of the requested columns."""

    def __init__(self, path: Path, header: Sequence[str], header_line: int, column_names: Collection[str]) -> None:
        self._path, self._header, self._header_line = path, header, header_line
        self._indices = find_column_indices(header, column_names, Location(str(path), header_line))
        self._first_index = min(self._indices.values(), default=0)
        self._builders = {key: ColumnBuilder() for key in self._indices}
        self._line_batches, self._row_count = [np.empty(0, np.int64)], 0

    def add_rows(self, rows: list[list[str]], lines: Sequence[int]) -> None:
        """Append the non-empty `rows`, whose line numbers are `lines`."""
        if (
            set(map(len, rows)) != {len(self._header)}
            or not self._header
            or not all(map(itemgetter(self._first_index), rows))
        ):
            indices = [index for index, row in enumerate(rows) if self._is_data_row(row, lines[index])]
            rows, lines = [rows[index] for index in indices], [lines[index] for index in indices]
        for key, index in self._indices.items():
            self._builders[key].add_texts(map(itemgetter(index), rows))
        self._add_lines(np.fromiter(lines, np.int64))

    def add_plain_text(self, text: str, separator: str, first_line: int) -> int:
        """Append the lines of the delimited `text`, and return the row count.

        If any line may be empty, or needs the `csv` module, append nothing and return 0.
        """
        columns = split_plain_rows(text, separator, len(self._header), {self._first_index, *self._indices.values()})
        if not columns or has_blank_cell(columns[self._first_index]):
            return 0
        for key, index in self._indices.items():
            self._builders[key].add_padded(columns[index])
        row_count: int = columns[self._first_index].shape[1]
        self._add_lines(np.arange(first_line, first_line + row_count))
        return row_count

    def build_table(self) -> Table:
        """Return the appended rows as a `Table`."""
        columns = {key: builder.build_column() for key, builder in self._builders.items()}
        check_table_limits(self._row_count, self._builders.values(), self._path)  # with the cells that were buffered
        return Table(
            str(self._path),
            tuple(name.strip() for name in self._header if name.strip()),
            columns,
            np.concatenate(self._line_batches),
            header_line=self._header_line,
        )

    def _add_lines(self, lines: NDArray[np.int64]) -> None:
        self._line_batches.append(lines)
        self._row_count += len(lines)
        check_table_limits(self._row_count, self._builders.values(), self._path)

    def _is_data_row(self, row: list[str], line: int) -> bool:
        """Return False if `row` is empty. Raise `InvalidInputError` at `line` if it does not fit the header."""
        if not "".join(row).strip():
            return False
        has_extra_cells = "".join(row[len(self._header) :]).strip()
        if has_extra_cells or len(row) <= max(self._indices.values(), default=0):
            raise InvalidInputError(
                f"This row has {format_count(len(row), 'cell')}, and the header has {len(self._header)}.",
                "Put quotes around a cell that contains the separator, such as a number with a decimal comma."
                if has_extra_cells
                else "Complete the row or, if it is a note or a total, delete it.",
                Location(str(self._path), line),
            )
        return True
