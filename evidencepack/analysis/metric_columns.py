"""Parses the columns that a metric names: its values, true labels, classes and denominators."""

import numpy as np

from evidencepack.analysis.cases import ClassColumns
from evidencepack.analysis.scale_checks import check_numeric_scale, check_outcome_direction
from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.fileio.limits import SLICE_LABEL_LENGTH
from evidencepack.pack.schema.figure import get_unit_kind
from evidencepack.pack.schema.metric import SECONDS_PER_UNIT, Metric
from evidencepack.stats.intervals import Values
from evidencepack.tables.cell_parsing import (
    create_cell_error,
    has_percentages,
    parse_binary_column,
    parse_numeric_column,
)
from evidencepack.tables.labels import encode_categories, match_label, match_positive_label, reject_ambiguous_labels
from evidencepack.tables.table import Table, normalize_column_name
lazy from evidencepack.tables.timestamps import compute_durations

MAX_CLASSES = 50
"""A metric with more true classes gets no confusion matrix."""


def read_values(table: Table, metric: Metric) -> Values:
    """Return the cells of `metric` with NaN for a blank, in the shape (rows, raters) if it has `columns`."""
    if metric.columns:
        return np.column_stack([_read_column(table, metric, name) for name in metric.columns])
    return _read_column(table, metric, metric.column or metric.id)


def _read_column(table: Table, metric: Metric, name: str) -> Values:
    traits = metric.statistic_type
    if metric.since_column:
        return compute_durations(table, metric.since_column, name) / SECONDS_PER_UNIT[(metric.unit or "s").lower()]
    if metric.pass_if:
        values = _read_marked_column(table, metric, name)
        check_numeric_scale(table, name, metric, values)
        return values
    if traits.is_pass_rate and metric.label_column:
        actual, predicted = _encode_classes(table, metric.label_column, name)
        return np.where(np.isnan(predicted), np.nan, actual == predicted)
    if traits.is_pass_rate or traits.predicts_class:
        if metric.positive:
            matches = match_positive_label(table, name, metric.positive, metric.negative, metric.label_column)
            # A miscounted label helps the model if the outcome is bad, or if it is in the reference's results.
            has_reference = metric.criterion and metric.criterion.no_worse_than
            if (metric.direction == "lower" or has_reference) and not (metric.negative or metric.label_column):
                reject_ambiguous_labels(table, name, metric.positive)
            return matches
        is_share = traits.is_pass_rate and normalize_column_name(name) in table.pass_rate_columns
        if is_share:
            return parse_numeric_column(table, name)
        outcomes = parse_binary_column(table, name)
        check_outcome_direction(table, name, metric)
        return outcomes
    # A percentage is ambiguous beside another unit, or beside a limit that only makes sense out of 100.
    has_large_limit = any(not number.percent and number.value > 1 for number in metric.get_numbers().values())
    accepts_percent = metric.is_proportion or get_unit_kind(metric.unit) or not (metric.unit or has_large_limit)
    values = parse_numeric_column(table, name, percent=metric.one_percent if accepts_percent else None)
    check_numeric_scale(table, name, metric, values)
    check_outcome_direction(table, name, metric)
    return values


def _read_marked_column(table: Table, metric: Metric, name: str) -> Values:
    """Read column `name` on the scale of the metric's `pass_if`."""
    number = metric.pass_if.number if metric.pass_if else None
    is_percentage = bool(number and number.percent)
    if get_unit_kind(metric.unit) == "percent":
        values = parse_numeric_column(table, name, percent=1)
        if has_percentages(table, name) or np.fmax.reduce(values) > 1:
            return values / 100 if is_percentage else values
    values = parse_numeric_column(table, name, percent=0.01 if is_percentage else None)
    if is_percentage and not has_percentages(table, name) and len(rows := np.flatnonzero(values > 1)):
        code, hint = int(table.get_column(name).codes[rows[0]]), "Write `pass_if` as a plain number on its scale."
        raise create_cell_error(table, name, code, f"cannot be compared with the pass mark {number}", hint)
    return values


def read_true_labels(table: Table, metric: Metric) -> Values | None:
    """Return the `label_column` of a binary classifier's `metric` as 1 and 0, or None if it has no such labels."""
    if (name := metric.label_column) is None or metric.statistic_type.is_pass_rate:
        return None
    labels = match_label(table, name, metric.positive) if metric.positive else parse_binary_column(table, name)
    _reject_blank_labels(table, name, labels)
    if metric.positive and not labels.any():
        message = f"No case has the label {quote_value(metric.positive)} in column {quote_value(name)}."
        raise InvalidInputError(message, "Correct `positive`.", table.header_location)
    if metric.positive and metric.statistic_type.predicts_class:  # A respelled positive would hide a miss from recall.
        predicted_labels = table.get_column(metric.column or metric.id).texts
        reject_ambiguous_labels(table, name, metric.positive, [*metric.negative, *predicted_labels])
    return labels


def read_classes(table: Table, metric: Metric, values: Values, labels: Values | None) -> ClassColumns | None:
    """Return the classes of `metric`, given its parsed `values` and binary `labels`.

    Return None if it predicts no class, or if its labels are so varied that they may be reference answers.
    """
    if not (metric.label_column and metric.column and metric.statistic_type.predicts_class):
        return None
    actual, predicted = _encode_classes(table, metric.label_column, metric.column)
    if labels is not None and (actual.max() < 2 or not metric.positive):
        actual, predicted = labels, values
    codes, first_rows = np.unique(actual, return_index=True)
    column = table.get_column(metric.label_column)
    names = [column.texts[code] for code in column.codes[first_rows[: MAX_CLASSES + 1]]]
    if not 1 < len(codes) <= min(MAX_CLASSES, len(actual) / 2) or max(map(len, names)) > SLICE_LABEL_LENGTH:
        return None
    order = sorted(range(len(names)), key=lambda index: names[index].casefold())
    ranks = np.append(np.argsort(order), [len(codes), len(codes) + 1])
    predicted = np.where(np.isnan(predicted), len(codes) + 1, np.minimum(predicted, len(codes)))
    return ClassColumns(
        tuple(names[index] for index in order), ranks[actual.astype(np.intp)], ranks[predicted.astype(np.intp)]
    )


def read_denominators(table: Table, name: str) -> Values:
    """Return column `name` of `table` as non-negative numbers, with NaN for a blank."""
    denominators = parse_numeric_column(table, name, percent=None)
    if len(negative_rows := np.flatnonzero(denominators < 0)):
        code = int(table.get_column(name).codes[negative_rows[0]])
        raise create_cell_error(table, name, code, "is negative", "A ratio's denominator is a count or an amount.")
    return denominators


def _encode_classes(table: Table, label_column: str, prediction_column: str) -> tuple[Values, Values]:
    """Encode the classes of both columns alike. The true classes come first, and 1, TRUE and yes are one class."""
    try:
        actual, predicted = (parse_binary_column(table, name) for name in (label_column, prediction_column))
    except InvalidInputError:
        actual, predicted = encode_categories(table, (label_column, prediction_column))
    _reject_blank_labels(table, label_column, actual)
    return actual, predicted


def _reject_blank_labels(table: Table, name: str, labels: Values) -> None:
    if len(blank_rows := np.flatnonzero(np.isnan(labels))):
        code = int(table.get_column(name).codes[blank_rows[0]])
        raise create_cell_error(table, name, code, "is not a label", "Give every case its true label.")
