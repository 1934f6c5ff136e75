"""Infer the case ids, metrics and models of a plain table of per-case results."""

import math
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.harness.run import CASE_COLUMN, REPEAT_COLUMN, HarnessRun, LoggedFigure
from evidencepack.tables import read_table
from evidencepack.tables.cell_parsing import (
    has_percentages,
    parse_binary_column,
    parse_numeric_column,
    reject_summary_row,
)
from evidencepack.tables.columns import build_column
from evidencepack.tables.labels import fold_case
from evidencepack.tables.table import Table, normalize_column_name, resembles_data

PERIOD_COLUMNS = frozenset({"period", "week", "month", "quarter"})
_COMMON_NAMES = ("id", "case", "case_id", "model", "correct", "pass", "score")
_ID_COLUMN = re.compile(r"(?:.*[ _])?(?:id|case|key|uuid|ticket|index)")
_REPEAT_COLUMN = re.compile(r"(?:trial|epoch|repeat|attempt|rater|seed)(?:[ _](?:id|no|number))?")
_RUN_NUMBER_COLUMN = re.compile(r"(?:run|iteration|repetition|rep)(?:[ _](?:no|number))?")
"""It identifies repeats only if its cells are integers, because a run may also be named after its model."""
_WEIGHT_COLUMN = re.compile(r"(?:(?:sample|sampling|survey|case)[ _])?weight")
_CLUSTER_COLUMN = re.compile(r"cluster(?:[ _]id)?")
_MODEL_COLUMN = re.compile(r"(?:model|system|arm|variant)(?:[ _](?:id|name))?")
_TEXT_COLUMN = re.compile(r"(?:.*[ _])?(?:prompt|input|output|response|completion|question|context|text|comment)s?")
"""Columns that are never read, because they are large and may hold customers' text."""
_NON_METRIC_COLUMN = re.compile(
    r"(?:.*[ _])?(?:year|quarter|month|week|date|time_?stamp|period|weight|cluster|row)|unnamed.*"
)
_UNIT_SUFFIX = re.compile(r"[ _(](ms|s|seconds|minutes|usd|eur|gbp|tokens)\)?$")
_LOWER_IS_BETTER = re.compile(r"latency|cost|duration")
_MAX_MODEL_COUNT = 20
_MAX_ID_LENGTH = 100
_MAX_SPARSITY = 1.5
"""The combinations of case, model and repeat, divided by the rows."""


@dataclass(frozen=True, kw_only=True)
class TableRun(HarnessRun):
    """The rows of one model in a plain table. `table` also has the key columns under the names `case` and `repeat`."""

    case_column: str
    repeat_column: str | None = None
    model_column: str | None = None
    period_column: str | None = None
    """Set only if the case ids recur in each of its values."""
    weight_column: str | None = None
    cluster_column: str | None = None


def read_table_runs(
    path: Path, named_columns: Collection[str], kept_columns: Collection[str], sheet: str | None
) -> list[TableRun]:
    """Return a run for each model in the table `path`, or an empty list if it has no column of interest.

    Numeric and binary columns are metrics, as are `named_columns` whatever they are called. `kept_columns`, such as
    a classifier's labels, are read for an extract or an update.
    `sheet` names the worksheet of a workbook.
    """
    named_keys = set(map(normalize_column_name, named_columns))
    header = read_table(path, [*_COMMON_NAMES, *named_columns], sheet).header
    if len(header) < 2:
        return []
    names = {normalize_column_name(name): name for name in header}
    names = {key: name for key, name in names.items() if key in named_keys or not _TEXT_COLUMN.fullmatch(key)}
    table = read_table(path, [*names.values(), *kept_columns], sheet)
    if resembles_data(header) or (table.columns and not table.printable_header):
        message = "The first row of the table looks like data, not column names."
        raise InvalidInputError(message, "Add a header row.", table.header_location)
    model_key = next(
        (key for key in names if _MODEL_COLUMN.fullmatch(key) and len(table.columns[key].texts) <= _MAX_MODEL_COUNT),
        None,
    )
    repeat_key = _find_repeat_column(table, list(names))
    weight_key = next((key for key in names if _WEIGHT_COLUMN.fullmatch(key) and key not in named_keys), None)
    cluster_keys = filter(_CLUSTER_COLUMN.fullmatch, names)
    cluster_key = next((key for key in cluster_keys if len(table.columns[key].texts) < len(table.lines)), None)
    reserved_keys = (model_key, repeat_key, weight_key, cluster_key)
    candidates = [key for key in names if key not in reserved_keys and key in table.columns]
    grouping_keys = [key for key in (model_key, repeat_key) if key]
    case_key, period_key = _find_case_column(table, candidates, grouping_keys), None
    if case_key is None and (period_key := next((key for key in candidates if key in PERIOD_COLUMNS), None)):
        candidates.remove(period_key)
        case_key = _find_case_column(table, candidates, [*grouping_keys, period_key])
    metric_names = [
        names[key]
        for key in candidates
        if key != case_key
        and (key in named_keys or not (_ID_COLUMN.fullmatch(key) or _NON_METRIC_COLUMN.fullmatch(key)))
    ]
    metric_names = [figure.metric for figure in _iter_figures(table, metric_names, named_keys)]
    if not metric_names and not any(normalize_column_name(name) in table.columns for name in kept_columns):
        return []
    if case_key is None:
        hint = "Add a column named `id`, with one row for each case and model."
        raise InvalidInputError("No column of the table identifies its cases.", hint, table.header_location)
    reject_summary_row(table, case_key)
    design_keys = filter(None, (period_key, weight_key, cluster_key))
    read_keys = map(normalize_column_name, (*metric_names, *kept_columns, *design_keys))
    columns = {key: table.columns[key] for key in read_keys if key in table.columns} | {
        CASE_COLUMN: table.get_required_column(case_key)
    }
    columns |= {REPEAT_COLUMN: table.columns[repeat_key]} if repeat_key else {}
    models = fold_case(table.get_required_column(model_key)) if model_key else None
    table = table._replace(columns=columns)
    parts = (
        {model: table.filter_rows(models.codes == code) for code, model in enumerate(models.texts)}
        if models
        else {"": table}
    )
    return [
        TableRun(
            harness="table",
            task=path.stem,
            files=(path,),
            figures=tuple(_iter_figures(part, metric_names, named_keys)),
            table=_strip_percent_signs(part, metric_names),
            score_columns=tuple(metric_names),
            select={key: value for key, value in (("model", model), ("sheet", sheet)) if value},
            model=model or None,
            is_model_label=True,
            case_column=names[case_key],
            repeat_column=names.get(repeat_key or ""),
            model_column=names.get(model_key or ""),
            period_column=names.get(period_key or ""),
            weight_column=weight_key and names[weight_key],
            cluster_column=cluster_key and names[cluster_key],
        )
        for model, part in parts.items()
    ]


def _strip_percent_signs(table: Table, names: list[str]) -> Table:
    """Replace the percentages in the columns `names` with their numbers, as an extract stores them."""
    columns = {
        normalize_column_name(name): build_column(parse_numeric_column(table, name, percent=1).tolist())
        for name in names
        if has_percentages(table, name)
    }
    return table._replace(columns={**table.columns, **columns})


def _find_repeat_column(table: Table, keys: list[str]) -> str | None:
    """Return the first of `keys` that identifies the trials of a case."""
    for key in filter(_RUN_NUMBER_COLUMN.fullmatch, keys):
        texts = table.get_column(key).texts
        if 1 < len(texts) < len(table.lines) and all(map(str.isdigit, texts)):
            return next(filter(_REPEAT_COLUMN.fullmatch, keys), key)
    return next(filter(_REPEAT_COLUMN.fullmatch, keys), None)


def _find_case_column(table: Table, keys: list[str], grouping_keys: list[str]) -> str | None:
    """Return the first of `keys` whose short values are unique within `grouping_keys`.

    Names like `id` are preferred, and among them one whose values recur in most groups, unlike a row number.
    """
    grouping_codes = [table.columns[key].codes for key in grouping_keys]
    group_count = math.prod(len(table.columns[key].texts) for key in grouping_keys)

    def rank_column(key: str) -> tuple[bool, bool]:
        is_recurring = len(table.columns[key].texts) * group_count <= _MAX_SPARSITY * len(table.lines)
        return not _ID_COLUMN.fullmatch(key), not is_recurring

    for key in sorted(keys, key=rank_column):
        column = table.columns[key]
        is_plausible = _ID_COLUMN.fullmatch(key) or key == keys[0]
        if is_plausible and max(map(len, column.texts), default=0) <= _MAX_ID_LENGTH:
            codes = np.stack([column.codes, *grouping_codes])
            if len(column.texts) == len(table.lines) or np.unique(codes, axis=1).shape[1] == len(table.lines):
                return key
    return None


def _iter_figures(table: Table, names: list[str], named_keys: set[str]) -> Iterator[LoggedFigure]:
    """Yield the mean of each column in `names` that is binary or numeric. One in `named_keys` must be."""
    for name in names:
        key, statistic, values = normalize_column_name(name), "rate", None
        is_percentage = has_percentages(table, name)
        with suppress(InvalidInputError):
            values = None if is_percentage else parse_binary_column(table, name)
        if values is None:
            with suppress(*([] if key in named_keys else [InvalidInputError])):
                statistic, values = "mean", parse_numeric_column(table, name, percent=1)
        if values is None or not len(scores := values[~np.isnan(values)]):
            continue
        suffix = _UNIT_SUFFIX.search(key)
        yield LoggedFigure(
            name,
            recomputed=float(scores.mean()),
            n=len(scores),
            errored=len(values) - len(scores),
            column=name,
            statistic=statistic,
            unit="percent" if is_percentage else suffix[1] if suffix else None,
            lower_is_better=True if _LOWER_IS_BETTER.search(key) else None,
        )
