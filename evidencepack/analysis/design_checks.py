"""Checks on how an eval's cases were assigned: arm sizes, matching ids and filtered rows."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from evidencepack.analysis.cases import Cases
from evidencepack.analysis.results import ArmBalance, IdOverlap, Result, RowFilter
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.pack.schema.evaluation import Eval
from evidencepack.pack.schema.pack import Pack
from evidencepack.pack.schema.period import Period
from evidencepack.stats.differences import compute_sample_ratio_p_value
from evidencepack.tables.table import normalize_column_name

_FAILURE_COLUMN = compile_lazily(
    r"error|exception|time.?out|timed.?out|fail|succe[se]|complete|finish|(?:status|response).?code|http|stop.?reason"
    r"|skipped|crash|abort|truncated|(?<![a-z])(?:in|un)?(?:valid|parsed|answered|scored|graded)(?![a-z])"
)
_SUCCESS_LABELS = frozenset(("ok", "success", "successful", "succeeded", "complete", "completed", "finished", "done"))


def check_arm_balance(evaluation: Eval, results: Sequence[Result]) -> ArmBalance | None:
    """Test the arm sizes of an A/B `evaluation` against their planned shares, in clusters if it has any."""
    arms = [result for result in results if result.ref == evaluation.ref(evaluation.metrics[0])]
    if evaluation.kind != "ab-test" or not 1 < len(arms) == len(set(map(evaluation.get_subject, evaluation.results))):
        return None
    planned = [share.value if (share := evaluation.results[arm.source_index].share) else 1 for arm in arms]
    if not all(0 < share <= 100 for share in planned):
        return None
    names = tuple(arm.model or arm.stage or "" for arm in arms)
    sizes = tuple(arm.estimate.clusters or arm.total for arm in arms)
    shares = tuple(share / sum(planned) for share in planned)
    return ArmBalance(evaluation.id, names, sizes, shares, compute_sample_ratio_p_value(sizes, shares))


def find_id_overlaps(evaluation: Eval, cases_by_index: Mapping[int, Cases]) -> Iterator[IdOverlap]:
    """Yield one overlap for each two models of `evaluation` that have a period in common.

    It is that of the latest period whose ids match only in part, or else of the latest period.
    """
    if evaluation.kind == "ab-test" or evaluation.pairwise:
        return
    entries = [
        (period or evaluation.results[index].period, index, model, part)
        for index, cases in cases_by_index.items()
        if (model := evaluation.results[index].model)
        for period, part in cases.split_periods()
    ]
    overlaps: dict[frozenset[str], IdOverlap] = {}
    for period in sorted({entry[0] for entry in entries}, key=lambda period: [period] if period else []):
        group = [entry[1:] for entry in entries if entry[0] == period]
        for first, second in combinations(group, 2):
            overlap, key = _compute_overlap(evaluation.id, first, second), frozenset((first[1], second[1]))
            if overlap.is_partial or not (key in overlaps and overlaps[key].is_partial):
                overlaps[key] = overlap
    yield from overlaps.values()


def _compute_overlap(eval_id: str, first: tuple[int, str, Cases], second: tuple[int, str, Cases]) -> IdOverlap:
    (first_index, first_model, first_cases), (second_index, second_model, second_cases) = first, second
    matches = first_cases.match_ids(second_cases)
    first_only = np.flatnonzero(np.bincount(matches[matches >= 0], minlength=len(first_cases.ids.texts)) == 0)
    second_only = np.flatnonzero(matches < 0)
    first_example, second_example = (
        cases.format_case_id(cases.ids.find_first_row(int(codes[0]))) if len(codes) else None
        for cases, codes in ((first_cases, first_only), (second_cases, second_only))
    )
    return IdOverlap(
        eval=eval_id,
        first=first_model,
        second=second_model,
        first_index=first_index,
        second_index=second_index,
        shared_count=len(matches) - len(second_only),
        first_only_count=len(first_only),
        second_only_count=len(second_only),
        first_example=first_example,
        second_example=second_example,
    )


def find_row_filters(pack: Pack, cases_by_index: Mapping[tuple[int, int], Cases]) -> Iterator[RowFilter]:
    """Yield the effect of each `select` that drops rows of a table. The keys are (eval index, results index)."""
    for (i, j), cases in cases_by_index.items():
        if cases.total_rows is None or cases.total_rows == len(cases.table.lines):
            continue
        source = pack.evals[i].results[j]
        yield RowFilter(
            eval=pack.evals[i].id,
            source_index=j,
            file=source.file or "",
            select=frozendict(source.select),
            total_rows=cases.total_rows,
            selected_rows=len(cases.table.lines),
            unread_rows=_count_unread_rows(cases_by_index, (i, j)),
        )


def describe_selection_bias(
    evaluation: Eval, cases_by_index: Mapping[tuple[int, int], Cases], key: tuple[int, int]
) -> str | None:
    """Return a note if the `select` of the entry `key` leaves unread the rows that could overturn a met criterion."""
    if period := _find_dropped_period(cases_by_index, key):
        return (
            f"`select` drops rows of the later period {period}, which no results entry reads. "
            "The latest period decides, so its rows are needed."
        )
    column = _find_outcome_filter(evaluation, evaluation.results[key[1]].select)
    if column and key in cases_by_index and (unread_count := _count_unread_rows(cases_by_index, key)):
        return (
            f"`select` keeps rows by their outcome, in {quote_value(column)}, and no results entry reads the other "
            f"{unread_count:,}. Every case needs a row, with a blank cell if it has no score."
        )
    return None


def _find_outcome_filter(evaluation: Eval, select: Mapping[str, str]) -> str | None:
    """Return a column of `select` that a metric reads, or that records whether a request was completed."""
    metric_columns = {normalize_column_name(metric.column or "") for metric in evaluation.metrics}
    for column, label in select.items():
        is_status = _FAILURE_COLUMN.search(column.lower()) or label.strip().lower() in _SUCCESS_LABELS
        is_http_status = label.strip() == "200" and "status" in column.lower()
        if is_status or is_http_status or normalize_column_name(column) in metric_columns:
            return column
    return None


def _find_dropped_period(cases_by_index: Mapping[tuple[int, int], Cases], key: tuple[int, int]) -> Period | None:
    """Return the last period after those of the results entry `key` that has rows which no entry reads."""
    if not (key in cases_by_index and (later_rows := cases_by_index[key].later_period_rows)):
        return None
    is_read = _mark_read_rows(cases_by_index, key)
    return max((period for period, rows in later_rows.items() if not is_read[rows].all()), default=None)


def _count_unread_rows(cases_by_index: Mapping[tuple[int, int], Cases], key: tuple[int, int]) -> int:
    return max(0, (cases_by_index[key].total_rows or 0) - int(np.count_nonzero(_mark_read_rows(cases_by_index, key))))


def _mark_read_rows(cases_by_index: Mapping[tuple[int, int], Cases], key: tuple[int, int]) -> NDArray[np.bool_]:
    """Return a mask of the rows that any results entry reads from the unfiltered table of the entry `key`."""
    own = cases_by_index[key]
    rows = [cases.table.get_row_indices() for cases in cases_by_index.values() if cases.table_key == own.table_key]
    return np.bincount(np.concatenate(rows), minlength=own.total_rows or 0) > 0
