"""Read xlsx workbooks as their user sees them: visible sheets, merged cells and percentages."""

import re
import zlib
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import batched, islice
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.text_formatting import find_closest_match, format_list, format_suggestion, quote_value
from evidencepack.tables.columns import format_cell
from evidencepack.tables.grid import HEADER_SEARCH_ROWS, GridBuilder, find_column_indices, score_header
from evidencepack.tables.table import Table, normalize_column_name
from evidencepack.tables.workbook_xml import check_workbook_limits, read_cell_formats

_ROW_BATCH_SIZE = 2000
_CORRUPT_FILE_ERRORS = (BadZipFile, zlib.error, EOFError, RuntimeError, CalamineError, ParseError, KeyError, ValueError)


class _SheetHeader(NamedTuple):
    """The row of a sheet that best matches the requested columns."""

    score: tuple[int, bool]
    sheet_name: str
    row_index: int
    cells: list[str]


def read_workbook_table(path: Path, column_names: Collection[str], sheet_name: str | None) -> Table:
    """Read `column_names` from the sheet `sheet_name` of `path`, or else from the visible sheet that has them."""
    try:
        check_workbook_limits(path)
        with path.open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)
        sheet, header = _select_sheet(workbook, column_names, sheet_name, path)
        column_indices = find_column_indices(header.cells, column_names, Location(str(path), header.row_index + 1))
        formats = read_cell_formats(path, sheet.name, set(column_indices.values()))
    except _CORRUPT_FILE_ERRORS as error:
        message = "The file is a zip archive, but not a workbook that can be read."
        raise InvalidInputError(message, "Save it again as xlsx or CSV.", Location(str(path))) from error
    if formulas := [cell for cell in formats.uncalculated_formulas if cell[0] > header.row_index]:
        row_index, column_index = min(formulas)
        raise InvalidInputError(
            f"Column {quote_value(header.cells[column_index])} has a formula whose result was never calculated.",
            "Open the workbook in a spreadsheet application, recalculate it and save it, or write values for formulas.",
            Location(str(path), row_index + 1),
        )
    grid = GridBuilder(path, header.cells, header.row_index + 1, column_names)
    rows = _iter_data_rows(sheet, header, list(column_indices.values()), formats.percent_factors)
    for batch in batched(rows, _ROW_BATCH_SIZE, strict=False):
        grid.add_rows([cells for _, cells in batch], [line for line, _ in batch])
    return grid.build_table()._replace(sheet=sheet.name)


def _select_sheet(
    workbook: CalamineWorkbook, column_names: Collection[str], sheet_name: str | None, path: Path
) -> tuple[CalamineSheet, _SheetHeader]:
    """Return the sheet to read and its header. Raise `InvalidInputError` if another sheet could be meant."""
    best: tuple[CalamineSheet, _SheetHeader] | None = None
    headers = []
    for name in _list_candidate_sheets(workbook, sheet_name, path):
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        if header := _find_header(sheet, column_names):
            headers.append(header)
            best = best if best and best[1].score >= header.score else (sheet, header)
    if best is None:
        message = f"The sheet {quote_value(sheet_name)} is empty." if sheet_name else "Every visible sheet is empty."
        raise InvalidInputError(message, "Export the rows again.", Location(str(path)))
    rivals = [header.sheet_name for header in headers if _has_same_table(header, best[1], column_names)]
    if len(rivals) > 1:
        raise InvalidInputError(
            f"The sheets {format_list(map(quote_value, rivals))} could each hold the rows.",
            "Name one with `sheet` in the `results` entry or `import --select sheet=NAME`, or save it separately.",
            Location(str(path)),
        )
    return best


def _list_candidate_sheets(workbook: CalamineWorkbook, sheet_name: str | None, path: Path) -> list[str]:
    """Return the worksheet that `sheet_name` names, even if it is hidden, or else every visible worksheet."""
    worksheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if sheet_name is None:
        return [sheet.name for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible]
    key = normalize_column_name(sheet_name)
    if names := [sheet.name for sheet in worksheets if normalize_column_name(sheet.name) == key]:
        return names
    hint = format_suggestion(sheet_name, (sheet.name for sheet in worksheets))
    raise InvalidInputError(f"The workbook has no sheet {quote_value(sheet_name)}.", hint, Location(str(path)))


def _iter_rows(sheet: CalamineSheet) -> Iterator[Sequence[object]]:
    """Yield the rows of `sheet` from cell A1. calamine yields leading empty rows, but omits leading empty columns."""
    if sheet.start:
        padding = [""] * sheet.start[1]
        yield from ([*padding, *row] for row in sheet.iter_rows())


def _find_header(sheet: CalamineSheet, column_names: Collection[str]) -> _SheetHeader | None:
    """Return the first row of `sheet` that has most of `column_names`, without its trailing blank cells."""
    rows = (list(map(format_cell, row)) for row in islice(_iter_rows(sheet), HEADER_SEARCH_ROWS))
    candidates = (
        _SheetHeader(score_header(row, column_names), sheet.name, index, row) for index, row in enumerate(rows)
    )
    header = max(candidates, key=lambda candidate: candidate.score, default=None)
    while header and len(header.cells) > 1 and not header.cells[-1].strip():
        header.cells.pop()
    return header


def _has_same_table(header: _SheetHeader, best: _SheetHeader, column_names: Collection[str]) -> bool:
    """Return True if `header` could head the same kind of rows as `best`, so that skipping its sheet may lose rows."""
    keys = set(map(normalize_column_name, column_names))
    if not header.score[0]:
        return False
    if best.score[0] < len(keys):  # the requested names include alternatives, as those of a vote file do
        return header.score[0] >= min(2, best.score[0])
    names = [re.sub(r"\W", "", cell) for cell in header.cells]
    return all(find_closest_match(re.sub(r"\W", "", key), names) is not None for key in keys)


def _iter_data_rows(
    sheet: CalamineSheet, header: _SheetHeader, column_indices: list[int], percent_factors: dict[tuple[int, int], int]
) -> Iterator[tuple[int, list[str]]]:
    """Yield the row number and cells of each row below `header`. Each cell of a merged range has the range's value."""
    merged_ranges: dict[int, list[tuple[int, int, int]]] = {}
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        merged_ranges.setdefault(top, []).append((left, bottom, right))
    header_bottom = max((bottom for _, bottom, _ in merged_ranges.get(header.row_index, ())), default=header.row_index)
    merged_cells: dict[int, tuple[int, str]] = {}  # column index to the last row and the value of its latest range
    for row_index, row in islice(enumerate(_iter_rows(sheet)), header_bottom + 1, None):
        cells = list(map(format_cell, row[: len(header.cells)]))
        for index in column_indices if percent_factors else ():
            if (factor := percent_factors.get((row_index, index))) and type(row[index]) in (int, float):
                cells[index] = f"{(Decimal(cells[index]) * factor).normalize():f}%"
        for left, bottom, right in merged_ranges.get(row_index, ()):
            merged_cells |= {index: (bottom, cells[left]) for index in column_indices if left <= index <= right}
        for index, (bottom, value) in merged_cells.items():
            if row_index <= bottom:
                cells[index] = value
        yield row_index + 1, cells
