"""The dictionary-encoded table that every reader of results or votes returns."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import find_closest_match, format_suggestion, quote_value

_DATA_CELL = compile_lazily(r"^[-+]?[\d.,]+%?$|\d(?:[ -]?\d){8}|\w@[^\W\d]|.{61}", re.DOTALL)
"""A number, a long digit sequence, an email address or a long text."""


def normalize_column_name(name: str) -> str:
    """Return the lookup key of column `name`, which ignores letter case and surrounding whitespace."""
    return name.strip().casefold()


def resembles_data(names: Sequence[str]) -> bool:
    """Return True if any of `names` is more likely a cell value than a column name."""
    return any(map(_DATA_CELL.search, names))


class Column(NamedTuple):
    """Cells as text. Each distinct value is stored, and therefore parsed, once. A blank cell is ""."""

    texts: list[str]
    """The distinct values, stripped of surrounding whitespace. Each occurs in at least one row."""
    codes: NDArray[np.int32]
    """For each row, the index of its value in `texts`."""

    def find_first_row(self, code: int) -> int:
        """Return the index of the first row whose value is `texts[code]`."""
        return int(np.argmax(self.codes == code))

    def take_rows(self, rows: NDArray[np.bool_] | NDArray[np.intp]) -> Column:
        """Return the cells that the mask or index array `rows` selects, without unused values."""
        codes = self.codes[rows]
        is_used = np.bincount(codes, minlength=len(self.texts)) > 0
        new_codes = np.cumsum(is_used, dtype=np.int32) - 1
        return Column([self.texts[code] for code in np.flatnonzero(is_used)], new_codes[codes])


class Table(NamedTuple):
    """The requested columns of one file."""

    file: str
    header: tuple[str, ...]
    """The name of every column of the file. Use `printable_header` in messages."""
    columns: Mapping[str, Column]
    """The requested columns that the file has, keyed by `normalize_column_name`."""
    lines: Sequence[int] | NDArray[np.int64]
    """For each row, its line number in the file, or the ordinal that `numbered_by` names."""
    numbered_by: str = "line"
    header_line: int | None = None
    separator: str | None = None
    """The field separator of delimited text."""
    pass_rate_columns: frozenset[str] = frozenset()
    """The keys of the columns that hold, for each case, the fraction of its repeats that passed."""
    decimal_marks: frozenset[str] = frozenset()
    """The decimal marks that the numeric columns of delimited text use, including columns that were not requested."""
    sheet: str | None = None
    """The worksheet that was read."""
    row_indices: NDArray[np.intp] | None = None
    """For each row, its index before `filter_rows` dropped any. Unlike `lines`, it is unique in every format."""

    @property
    def header_location(self) -> Location:
        return Location(self.file, self.header_line)

    @property
    def printable_header(self) -> tuple[str, ...]:
        """The column names, or an empty tuple if the header may be a row of data, which must not reach a message."""
        if self.header_line is None:
            return () if len(self.lines) < 2 and resembles_data(self.header) else self.header
        repeats_in_column = any(key in map(normalize_column_name, column.texts) for key, column in self.columns.items())
        return () if not self.columns or repeats_in_column or resembles_data(self.header) else self.header

    def locate_row(self, row_index: int) -> Location:
        """Return the location in the file of the row at `row_index`."""
        number = int(self.lines[row_index])
        if self.numbered_by == "line":
            return Location(self.file, number)
        return Location(self.file, position_label=f"{self.numbered_by} {number}")

    def get_column(self, name: str) -> Column:
        """Return column `name`, or raise `InvalidInputError` if the file lacks it."""
        if (column := self.columns.get(normalize_column_name(name))) is not None:
            return column
        # A name that is close to `name` discloses nothing that the caller does not already have.
        if self.printable_header or find_closest_match(name, self.header):
            hint = format_suggestion(name, self.header)
        else:
            hint = "Check the name, and add a header row if the file has none."
        raise InvalidInputError(f"The file has no column {quote_value(name)}.", hint, self.header_location)

    def get_required_column(self, name: str) -> Column:
        """Return column `name`, or raise `InvalidInputError` at its first blank cell."""
        column = self.get_column(name)
        if "" in column.texts:
            location = self.locate_row(column.find_first_row(column.texts.index("")))
            message = f"Column {quote_value(name)} is blank in this row."
            raise InvalidInputError(message, "Fill in the cell, or delete the row.", location)
        return column

    def get_row_indices(self) -> NDArray[np.intp]:
        """Return the index that each row had before `filter_rows` dropped any."""
        return np.arange(len(self.lines)) if self.row_indices is None else self.row_indices

    def filter_rows(self, mask: NDArray[np.bool_]) -> Table:
        """Return a table of the rows for which `mask` is true."""
        if mask.all():
            return self
        columns = {key: column.take_rows(mask) for key, column in self.columns.items()}
        row_indices = self.get_row_indices()[mask]
        return self._replace(columns=columns, lines=np.asarray(self.lines)[mask], row_indices=row_indices)
