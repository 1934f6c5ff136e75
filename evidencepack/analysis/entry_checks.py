"""Checks that the results entries of one eval are separate runs, measured alike."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from evidencepack.analysis.cases import Cases
from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.text_formatting import format_count, quote_value
from evidencepack.pack.schema.evaluation import Eval
from evidencepack.pack.schema.figure import get_unit_kind
from evidencepack.pack.schema.metric import Metric

_MIN_PERCENT_SCALE_VALUE = 10


class _Entry(NamedTuple):
    position: int
    """Its index in the eval's `results`."""
    label: str
    cases: Cases


type _Conflict = tuple[_Entry, str, str]
"""The entry that is rejected, the message and the hint."""


def find_entry_errors(evaluation: Eval, cases_by_index: Mapping[int, Cases]) -> dict[int, InvalidInputError]:
    """Return, by its index, the error of each results entry of `evaluation` that conflicts with another."""
    entries = []
    for index, cases in cases_by_index.items():
        source = evaluation.results[index]
        label = quote_value(evaluation.get_subject(source)) + (f" in {source.period}" if source.period else "")
        entries.append(_Entry(index, label, cases))
    if len(entries) < 2:
        return {}
    conflicts = list(_find_shared_rows(entries))
    for metric in evaluation.metrics:
        conflicts += [*_find_unequal_trials(entries, metric), *_find_unequal_scales(entries, metric)]
    return {
        entry.position: InvalidInputError(message, hint, Location(entry.cases.table.file))
        for entry, message, hint in reversed(conflicts)
    }


def _find_shared_rows(entries: list[_Entry]) -> Iterator[_Conflict]:
    """Yield each of `entries` that reads a row which an earlier one reads."""
    groups: dict[Hashable, list[_Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.cases.table_key, []).append(entry)
    for group in (group for group in groups.values() if len(group) > 1):
        row_lists = [entry.cases.table.get_row_indices() for entry in group]
        readers = np.full(max(rows[-1] for rows in row_lists) + 1, -1)
        for index, (entry, rows) in enumerate(zip(group, row_lists, strict=True)):
            if len(shared := rows[readers[rows] >= 0]):
                labels = f"{group[readers[shared[0]]].label} and {entry.label}"
                hint = "Give each entry its own `file`, `sheet` or `select`. A row is the result of one run."
                yield entry, f"{labels} read the same rows, {len(shared):,} in all.", hint
            readers[rows] = index


def _find_unequal_trials(entries: list[_Entry], metric: Metric) -> Iterator[_Conflict]:
    """Yield each of `entries` whose pass^k or pass@k on `metric` has another k than that of the first."""
    if metric.repeats == "mean":
        return
    counts = [
        (entry, len(cases.ids.codes) // len(cases.ids.texts))
        for entry in entries
        if not len(entry.cases.find_duplicate_rows())
        for _, cases in entry.cases.split_periods()
    ]
    for entry, count in counts[1:]:
        first, first_count = counts[0]
        if count != first_count:
            message = (
                f"Metric {quote_value(metric.id)} has `repeats: {metric.repeats}`, but each case has "
                f"{format_count(first_count, 'trial')} for {first.label} and {count:,} for {entry.label}."
            )
            yield entry, message, "Run every model and period with the same number of trials."


def _find_unequal_scales(entries: list[_Entry], metric: Metric) -> Iterator[_Conflict]:
    """Yield each of `entries` whose cells of `metric` resemble fractions while another's resemble percentages."""
    is_score = get_unit_kind(metric.unit) or not (metric.unit or {"cost", "latency"} & set(metric.covers))
    if not is_score or (metric.is_proportion and not metric.pass_if):
        return
    columns = [(entry, entry.cases.values[metric.id]) for entry in entries]
    percent_entries = (
        entry
        for entry, values in columns
        if np.count_nonzero(values > _MIN_PERCENT_SCALE_VALUE) > np.count_nonzero(values <= _MIN_PERCENT_SCALE_VALUE)
    )
    if other := next(percent_entries, None):
        for entry, values in columns:
            if 0 < np.fmax.reduce(values, axis=None) <= 1:
                message = (
                    f"For metric {quote_value(metric.id)}, no value of {entry.label} is over 1, and most of "
                    f"{other.label} are over {_MIN_PERCENT_SCALE_VALUE}, so they may be on different scales."
                )
                yield entry, message, "Write both on one scale. If they are counts or amounts, state their `unit`."
