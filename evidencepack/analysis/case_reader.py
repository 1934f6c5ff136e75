"""Reads one `results` entry of an eval into typed columns."""

import re
from dataclasses import replace
from pathlib import Path
from typing import cast

import numpy as np

from evidencepack.analysis.cases import Cases
from evidencepack.analysis.design_columns import (
    find_later_period_rows,
    read_clusters,
    read_periods,
    read_slice_column,
    read_weights,
)
from evidencepack.analysis.metric_columns import read_classes, read_denominators, read_true_labels, read_values
from evidencepack.analysis.scale_checks import check_time_unit
from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.text_formatting import format_count, quote_value
from evidencepack.harness import read_harness_cases
from evidencepack.pack.pack_files import PackFiles
from evidencepack.pack.schema.evaluation import Eval, ResultsSource
from evidencepack.pack.schema.metric import Metric
from evidencepack.stats.intervals import UNIT_RANGE, Values
from evidencepack.tables import read_table
from evidencepack.tables.cell_parsing import reject_summary_row
from evidencepack.tables.labels import read_ids
from evidencepack.tables.selection import select_rows
from evidencepack.tables.table import Table, normalize_column_name
lazy from evidencepack.harness.run import CASE_COLUMN, HarnessRun

_RETRIEVAL_MEASURE = re.compile(r"(?:recall|precision|ndcg|mrr|map)(?:@\d+)?", re.I)
_MIN_TRIAL_ROWS = 5
_MIN_TRIAL_BALANCE = 0.9


def read_cases(evaluation: Eval, source: ResultsSource, path: Path, files: PackFiles) -> Cases:
    """Read the columns that `evaluation` names from `path`, a table or a harness's log."""
    qrels = files.register_by_name(source.qrels) if source.qrels else None
    column_names = _list_column_names(evaluation)
    run = read_harness_cases(path, source.select, qrels, column_names, files.register_file)
    if not (run and run.table):
        table = read_table(path, [*column_names, *source.select], source.sheet)
        cases = _parse_cases(select_rows(table, source.select), evaluation, None)
        return _record_dropped_rows(cases, table, evaluation, source)
    cases = _parse_cases(run.table, evaluation, run)
    logged_ranges = {
        metric.id: value_range
        for metric in evaluation.metrics
        if (value_range := run.value_ranges.get(normalize_column_name(metric.column or "")))
    }
    caveats = tuple(filter(None, (run.limit_note, *run.notes)))
    value_ranges = {**cases.value_ranges, **logged_ranges}
    cases = replace(cases, run=replace(run, unfiltered_table=None), caveats=caveats, value_ranges=value_ranges)
    return _record_dropped_rows(cases, run.unfiltered_table or run.table, evaluation, source)


def _record_dropped_rows(cases: Cases, table: Table, evaluation: Eval, source: ResultsSource) -> Cases:
    """Add to `cases` what `source.select` dropped from the unfiltered `table`."""
    latest = cases.periods.periods[-1] if cases.periods else source.period
    if latest and len(table.lines) > len(cases.table.lines):
        rows = find_later_period_rows(table, evaluation.period_column, source.select, latest)
        cases = replace(cases, later_period_rows=rows)
    return replace(cases, total_rows=len(table.lines))


def _list_column_names(evaluation: Eval) -> list[str]:
    names = [evaluation.case_column or CASE_COLUMN, *evaluation.all_slice_columns, *evaluation.review_columns]
    optional = [evaluation.cluster_column, evaluation.repeat_column, evaluation.weight_column, evaluation.period_column]
    for metric in evaluation.metrics:
        optional += [
            metric.column,
            *metric.columns,
            metric.label_column,
            metric.since_column,
            metric.denominator_column,
        ]
    return [*names, *filter(None, optional)]


def _parse_cases(table: Table, evaluation: Eval, run: HarnessRun | None) -> Cases:
    if not len(table.lines):
        raise InvalidInputError("The file holds no cases.", "Export the rows again.", table.header_location)
    case_column, metrics = evaluation.case_column or CASE_COLUMN, evaluation.metrics
    reject_summary_row(table, case_column)
    ids = read_ids(table, case_column)
    values = {metric.id: read_values(table, metric) for metric in metrics}
    for metric in metrics:
        for name in filter(None, (metric.column, *metric.columns)):
            check_time_unit(table, name, metric, run.get_column_unit(name) if run else None)
    repeat_column = run.get_repeat_column(evaluation.repeat_column) if run else evaluation.repeat_column
    labels = {metric.id: array for metric in metrics if (array := read_true_labels(table, metric)) is not None}
    cases = Cases(
        table=table._replace(columns={}),  # the cells as text would take most of the memory
        ids=ids,
        values=values,
        labels=labels,
        clusters=read_clusters(table, evaluation.cluster_column) if evaluation.cluster_column else None,
        repeats=read_ids(table, repeat_column) if repeat_column else None,
        slices={name: read_slice_column(table, name, metrics) for name in evaluation.all_slice_columns},
        weights=read_weights(table, evaluation.weight_column) if evaluation.weight_column else None,
        denominators={m.id: read_denominators(table, m.denominator_column) for m in metrics if m.denominator_column},
        periods=read_periods(table, evaluation.period_column) if evaluation.period_column else None,
        classes={m.id: classes for m in metrics if (classes := read_classes(table, m, values[m.id], labels.get(m.id)))},
        value_ranges={m.id: UNIT_RANGE for m in metrics if _RETRIEVAL_MEASURE.fullmatch(m.column or "")},
        review_columns={name: table.get_column(name) for name in evaluation.review_columns},
    )
    if repeat_column:
        _reject_row_ids(cases, case_column, repeat_column)
    if evaluation.weight_column and cases.repeats:
        _check_case_weights(cases, evaluation.weight_column)
    for metric in metrics:
        if metric.repeats != "mean" and not len(cases.find_duplicate_rows()):
            _check_trial_counts(cases, metric)
    return cases


def _reject_row_ids(cases: Cases, case_column: str, repeat_column: str) -> None:
    """Reject a `case_column` that is unique in every row of a period whose trials are equally frequent."""
    for _, part in cases.split_periods():
        if part.repeats and len(part.repeats.texts) > 1 and len(part.ids.texts) == len(part.ids.codes):
            counts = np.bincount(part.repeats.codes)
            if counts.min() >= max(_MIN_TRIAL_ROWS, _MIN_TRIAL_BALANCE * counts.max()):
                raise InvalidInputError(
                    f"Column {quote_value(repeat_column)} has {len(counts):,} trials, but no id in column "
                    f"{quote_value(case_column)} recurs, so every trial would count as an independent case.",
                    "Set `case_column` to a column that is the same in all trials of a case. If each case was run "
                    "once, delete `repeat_column`.",
                    cases.table.header_location,
                )


def _check_case_weights(cases: Cases, name: str) -> None:
    """Require one value of the weight column `name` for all repeats of a case in a period."""
    for _, part in cases.split_periods():
        weights, case_weights = cast(Values, part.weights), np.empty(len(part.ids.texts))
        case_weights[part.ids.codes] = weights
        if len(rows := np.flatnonzero(~np.isclose(weights, case_weights[part.ids.codes], atol=0))):
            message = f"Column {quote_value(name)} gives the repeats of this case different weights."
            hint = "Give every row of a case the same weight: the number of cases that it represents."
            raise InvalidInputError(message, hint, part.table.locate_row(int(rows[0])))


def _check_trial_counts(cases: Cases, metric: Metric) -> None:
    """Require the same number of trials for every case of a period, without which pass^k and pass@k have no k."""
    setting = f"Metric {quote_value(metric.id)} has `repeats: {metric.repeats}`"
    if cases.repeats is None:
        if metric.columns or normalize_column_name(metric.column or "") in cases.table.pass_rate_columns:
            return
        hint = "Name the column that identifies each trial as the eval's `repeat_column`, or delete `repeats`."
        raise InvalidInputError(f"{setting}, but the cases have no repeats.", hint, cases.table.header_location)
    for _, part in cases.split_periods():
        counts = np.bincount(part.ids.codes)
        usual_count = int(np.bincount(counts).argmax())
        if len(irregular := np.flatnonzero(counts != usual_count)):
            trials = format_count(int(counts[irregular[0]]), "trial")
            raise InvalidInputError(
                f"{setting}, but this case has {trials} where most have {usual_count}.",
                "Give every case the same number of rows. Leave the score blank for a trial that did not finish.",
                part.table.locate_row(part.ids.find_first_row(int(irregular[0]))),
            )
