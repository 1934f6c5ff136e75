"""Rejects cells that contradict the scale or the direction that their metric states."""

import re

import numpy as np
from numpy.typing import NDArray

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.pack.schema.figure import get_unit_kind
from evidencepack.pack.schema.metric import SECONDS_PER_UNIT, Metric
from evidencepack.stats.intervals import Values
from evidencepack.tables.cell_parsing import VERDICT_WORDS, create_cell_error, has_percentages, normalize_keyword
from evidencepack.tables.table import Table

_TOLERANCE = 1e-6
"""A cosine similarity in single precision can exceed 1 by rounding."""
_TIME_SUFFIX = compile_lazily(
    r"(?<![a-z])(?:(?P<ms>ms|msecs?|millis|milliseconds)|(?P<s>s|secs?|seconds)|(?P<min>mins|minutes)"
    r"|(?P<h>hrs|hours)|(?P<days>days))\W*$"
)
"""The unit at the end of a column's name. `min` alone may mean a minimum."""
_MAX_OUTCOME_SPELLINGS = 100


def check_numeric_scale(table: Table, name: str, metric: Metric, values: Values) -> None:
    """Raise `InvalidInputError` if `values`, parsed from column `name`, are not on the scale of `metric`.

    The cells are compared with the metric's `pass_if` if it has one, and otherwise with its criterion.
    """
    mark = metric.pass_if.number if metric.pass_if else None
    if (metric.is_proportion and not mark) or metric.statistic_type.needs_denominator:
        return
    if metric.best and not (mark and mark.percent != metric.best.percent):
        is_beyond_best = metric.cell_sign * (values - metric.convert_to_scale(metric.best)) > _TOLERANCE
        hint = "Correct `best`. If the value is a code for no result, leave the cell blank."
        _reject_rows(table, name, is_beyond_best, f"is better than the metric's `best: {metric.best}`", hint)
    is_cost = "cost" in metric.covers and metric.cell_sign < 0 and not metric.best
    if metric.is_latency or is_cost:
        hint = "If the value is a code for a failed request, leave the cell blank and set `missing`."
        _reject_rows(table, name, values < 0, f"is a negative {'latency' if metric.is_latency else 'cost'}", hint)
    limits = [number for key_path, number in metric.get_numbers().items() if key_path[0] == "criterion"]
    _reject_fractional_minimum(table, name, metric, values)
    if has_percentages(table, name) or (mark and mark.percent):
        return
    if get_unit_kind(metric.unit) == "percent":
        magnitude = np.fmax.reduce(np.abs(values))
        if 0 < magnitude <= 1 + _TOLERANCE and any(limit.value >= 1 for limit in ([mark] if mark else limits)):
            raise InvalidInputError(
                f"Metric {quote_value(metric.id)} has `unit: {metric.unit}`, but no value in column "
                f"{quote_value(name)} is over 1, so they may be fractions.",
                "For fractions, use `unit: fraction` and a limit with a percent sign. For small percentages, "
                "delete `unit` and write the limit as a plain number.",
                table.header_location,
            )
    elif not mark and (percentage := next((limit for limit in limits if limit.percent), None)):
        hint = "Set `unit: percent` if the column is out of 100. Otherwise write the criterion as a plain number."
        _reject_rows(
            table, name, values > 1 + _TOLERANCE, f"cannot be compared with the criterion's {percentage}", hint
        )


def _reject_fractional_minimum(table: Table, name: str, metric: Metric, values: Values) -> None:
    """Raise `InvalidInputError` if the cells must reach a fraction, such as 0.8, and most of them are over 1."""
    limits = metric.pass_if or metric.criterion
    minimum = limits and (limits.at_least or limits.at_most)
    is_scale_stated = not get_unit_kind(metric.unit) and (metric.unit or metric.best)
    if not minimum or minimum.percent or not 0 < minimum.value < 1 or metric.cell_sign < 0 or is_scale_stated:
        return
    if np.count_nonzero(is_over_one := values > 1 + _TOLERANCE) > np.count_nonzero(values <= 1):
        hint = (
            "Write the limit on the column's scale, such as `80%` with `unit: percent`. If it is on that scale, "
            "give it a percent sign, or state the metric's `best` or its own `unit`."
        )
        _reject_rows(table, name, is_over_one, f"is over 1, as most cells are, while the limit is {minimum}", hint)


def find_column_unit(name: str, logged_unit: str | None) -> str | None:
    """Return `logged_unit`, or else the unit of time at the end of the column's `name`, if it has one."""
    suffix = _TIME_SUFFIX.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return logged_unit or (suffix.lastgroup if suffix else None)


def check_time_unit(table: Table, name: str, metric: Metric, logged_unit: str | None) -> None:
    """Raise `InvalidInputError` if `logged_unit`, or the end of the column's `name`, contradicts `metric.unit`."""
    if metric.since_column or not (expected := SECONDS_PER_UNIT.get((metric.unit or "").lower())):
        return
    column_unit = find_column_unit(name, logged_unit)
    if SECONDS_PER_UNIT.get((column_unit or "").lower(), expected) != expected:
        raise InvalidInputError(
            f"Metric {quote_value(metric.id)} has `unit: {metric.unit}`, but column {quote_value(name)} is in "
            f"{column_unit}.",
            f"Cells are not converted. Use `unit: {column_unit}`, and write the limits in that unit.",
            table.header_location,
        )


def check_outcome_direction(table: Table, name: str, metric: Metric) -> None:
    """Raise `InvalidInputError` if lower is better for `metric`, and column `name` would count `pass` as 1."""
    if metric.direction == "lower" and (metric.statistic_type.is_plain_rate or not metric.is_proportion):
        for code, text in enumerate(table.get_column(name).texts[:_MAX_OUTCOME_SPELLINGS]):
            if (word := normalize_keyword(text)) in VERDICT_WORDS:
                failure, success = ("failed", "passed") if word.endswith("ed") else ("fail", "pass")
                hint = f"To count the failures, use a `rate` with `positive: {failure}` and `negative: [{success}]`."
                raise create_cell_error(table, name, code, "is ambiguous where lower is better", hint)


def _reject_rows(table: Table, name: str, is_invalid: NDArray[np.bool_], problem: str, hint: str) -> None:
    if is_invalid.any():
        raise create_cell_error(table, name, int(table.get_column(name).codes[is_invalid.argmax()]), problem, hint)
