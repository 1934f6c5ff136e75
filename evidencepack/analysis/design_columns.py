"""Parses the columns that describe how cases were sampled: slices, clusters, weights and periods."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from evidencepack.analysis.cases import PeriodColumn
from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.fileio.limits import PERIODS, SLICE_LABEL_LENGTH, SLICES
from evidencepack.pack.schema.metric import Metric
from evidencepack.pack.schema.period import Period, create_month, parse_period, parse_short_months
from evidencepack.stats.intervals import Values
from evidencepack.tables.cell_parsing import create_cell_error, parse_numeric_column
from evidencepack.tables.labels import count_groups, fold_case, read_ids
from evidencepack.tables.table import Column, Table, normalize_column_name


def read_slice_column(table: Table, name: str, metrics: Sequence[Metric]) -> Column:
    """Return column `name` of `table` as categories, of which it must have enough for the criteria of `metrics`."""
    column = table.get_column(name)
    # A slice's label is printed, so a column of prompts or answers must be refused.
    if len(column.texts) > SLICES or max(map(len, column.texts)) > SLICE_LABEL_LENGTH:
        raise InvalidInputError(
            f"Column {quote_value(name)} has over {SLICES:,} distinct values, "
            f"or one of over {SLICE_LABEL_LENGTH} characters.",
            "Slice by a column of categories, such as the language.",
            table.header_location,
        )
    column = fold_case(column)
    group_count = count_groups(column.texts)
    for requirement in filter(None, (metric.requirement for metric in metrics)):
        if (requirement.slice_column or "").casefold() == name.casefold() and group_count < requirement.min_slices:
            raise InvalidInputError(
                f"Column {quote_value(name)} has {'only one' if group_count else 'no'} group, so the criterion "
                f"of metric {quote_value(requirement.metric.id)} cannot be evaluated.",
                "Add cases from the other groups, or name another column. A blank cell is not a group.",
                table.header_location,
            )
    return column


def read_clusters(table: Table, name: str) -> Column:
    """Return column `name` of `table` as clusters. Labels that differ only in letter case are one cluster."""
    column = read_ids(table, name)
    return fold_case(column) if len(set(map(str.casefold, column.texts))) < len(column.texts) else column


def read_weights(table: Table, name: str) -> Values:
    """Return column `name` of `table` as positive sampling weights."""
    weights = parse_numeric_column(table, name)
    if len(invalid_rows := np.flatnonzero(~(weights > 0))):
        code = int(table.get_column(name).codes[invalid_rows[0]])
        hint = "Give every case a weight above 0: the number of cases in the population that it represents."
        raise create_cell_error(table, name, code, "is not a positive weight", hint)
    return weights


def read_periods(table: Table, name: str) -> PeriodColumn:
    """Return column `name` of `table` as periods that do not overlap."""
    column = table.get_required_column(name)
    if len(column.texts) > PERIODS:
        message = f"Column {quote_value(name)} has {len(column.texts):,} values, over the limit of {PERIODS:,} periods."
        raise InvalidInputError(message, "Use a column of weeks or months, such as 2026-08.", table.header_location)
    periods = parse_short_months(column.texts) or [
        _parse_period_cell(table, name, code, text) for code, text in enumerate(column.texts)
    ]
    # A spreadsheet turns 2026-08 into 1 August.
    if all(period.start == period.end and period.end.day == 1 for period in periods):
        periods = [create_month(period.start.year, period.start.month) for period in periods]
    ordered = tuple(sorted(set(periods)))
    for earlier, later in pairwise(ordered):
        if earlier.overlaps(later):
            hint = "Use one kind of period, such as months, in every row."
            raise create_cell_error(table, name, periods.index(later), f"overlaps the period {earlier}", hint)
    indices = {period: index for index, period in enumerate(ordered)}
    return PeriodColumn(ordered, np.array([indices[period] for period in periods], np.int32)[column.codes])


def find_later_period_rows(
    table: Table, period_column: str | None, select: Mapping[str, str], latest: Period
) -> dict[Period, NDArray[np.intp]]:
    """Return the row indices of `table` for the first periods after `latest`.

    Without `period_column`, the periods are in the column of `select` whose value lies within `latest`.
    """
    names = (
        [period_column]
        if period_column
        else [
            name
            for name, value in select.items()
            if any(
                period and latest.start <= period.start and period.end <= latest.end
                for period in _parse_periods([value])
            )
        ]
    )
    if not names or (column := table.columns.get(normalize_column_name(names[0]))) is None:
        return {}
    codes_by_period: dict[Period, list[int]] = {}
    for code, period in enumerate(_parse_periods(column.texts)):
        if period and period.start > latest.end:
            codes_by_period.setdefault(period, []).append(code)
    rows = table.get_row_indices()
    return {
        period: rows[np.isin(column.codes, codes_by_period[period])] for period in sorted(codes_by_period)[:PERIODS]
    }


def _parse_periods(texts: Sequence[str]) -> Sequence[Period | None]:
    """Parse each of `texts`, with None for one that is not a period."""
    periods: list[Period | None] = [None] * len(texts)
    for index, text in enumerate(texts):
        with suppress(ValueError):
            periods[index] = parse_period(text)
    return parse_short_months(texts) or periods


def _parse_period_cell(table: Table, name: str, code: int, text: str) -> Period:
    try:
        return parse_period(text)
    except ValueError as error:
        raise create_cell_error(table, name, code, "is not a period", str(error)) from error
