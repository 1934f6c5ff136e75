"""Finds results that are a copy of those of another model, stage or period.

Two runs can give the same score in every case, as a deterministic model does. They cannot take the same time in
every case, or write the same dated log.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from evidencepack.analysis.cases import Cases, is_continuous
from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.fileio.digests import digest_file
from evidencepack.pack.schema.evaluation import Eval
from evidencepack.pack.schema.period import Period
from evidencepack.stats.intervals import Values
from evidencepack.tables.table import Column

_TIMING_COLUMN = r"(?i)latenc|elapsed|ttft|tpot|e2el|(?:response|inference|generation|execution|wall|run)[ _-]?time"
"""A bare `duration` or `time` is not matched, because it may describe the case, as the length of a call does."""

type ColumnReader = Callable[[int, tuple[str, ...]], Cases]
"""Reads the results entry at an index again, with the named columns as its `review_columns`."""


class _Run(NamedTuple):
    """The cases of one results entry in one period."""

    entry_index: int
    period: Period | None
    """Set only if it comes from the eval's `period_column`."""
    cases: Cases


def find_copied_results(
    evaluation: Eval, cases_by_index: Mapping[int, Cases], read_columns: ColumnReader
) -> dict[int, InvalidInputError]:
    """Return, by its index, an error for each results entry of `evaluation` that repeats an earlier run."""

    @cache
    def read_timing_columns(index: int) -> dict[Period | None, Mapping[str, Column]]:
        names = tuple(name for name in cases_by_index[index].table.header if re.search(_TIMING_COLUMN, name))
        with suppress(InvalidInputError):  # an extract may list a column without its cells
            parts = read_columns(index, names).split_periods() if names else []
            return {period: cases.review_columns for period, cases in parts}
        return {}

    def list_timings(run: _Run) -> Iterator[tuple[str, Values]]:
        yield from ((m.column or m.id, run.cases.values[m.id]) for m in evaluation.metrics if m.is_latency)
        for name, column in read_timing_columns(run.entry_index).get(run.period, {}).items():
            yield name, _encode_cells(column)

    def format_label(run: _Run) -> str:
        source = evaluation.results[run.entry_index]
        period = run.period or source.period
        return quote_value(evaluation.get_subject(source)) + (f" in {period}" if period else "")

    errors: dict[int, InvalidInputError] = {}
    runs = [_Run(index, *part) for index, cases in cases_by_index.items() for part in cases.split_periods()]
    for group in _group_by_scores(runs):
        originals: dict[Hashable, _Run] = {}
        for run in group:
            for key, evidence in _iter_fingerprints(run, list_timings(run)):
                if (original := originals.setdefault(key, run)) is not run:
                    message = f"The results of {format_label(run)} are a copy of those of {format_label(original)}: "
                    hint = "Give each model and period the results of its own run."
                    errors.setdefault(
                        run.entry_index, InvalidInputError(message + evidence, hint, Location(run.cases.table.file))
                    )
                    break
    return errors


def _group_by_scores(runs: Iterable[_Run]) -> Iterator[Sequence[_Run]]:
    """Yield the groups of `runs` whose scores have one checksum. It does not depend on the order of the rows."""
    groups: dict[Hashable, list[_Run]] = {}
    for run in runs:
        checksums = (int(values.view(np.uint64).sum()) for values in run.cases.values.values())
        groups.setdefault((len(run.cases.ids.codes), *checksums), []).append(run)
    return (group for group in groups.values() if len(group) > 1)


def _iter_fingerprints(run: _Run, timings: Iterable[tuple[str, Values]]) -> Iterator[tuple[Hashable, str]]:
    """Yield each key that only a copy of `run` can share, with a sentence that describes what is shared."""
    cases = run.cases
    if (log := cases.run) and log.date:
        digest = digest_file(Path(cases.table.file)).normalized_sha256
        rows = cases.table.get_row_indices().tobytes()
        yield (digest, log.date, log.model, frozendict(log.select), rows), "the two logs are identical."
    for name, times in timings:
        if is_continuous(times):
            cells = np.column_stack([times, *cases.values.values()])
            evidence = f"all {len(cells):,} rows have the same scores and the same time in {quote_value(name)}."
            yield cells[np.lexsort(cells.T)].tobytes(), evidence


def _encode_cells(column: Column) -> Values:
    """Return a number for each cell of `column` that is equal for equal cells of any file, as `12` and `12.0` are."""

    def encode_cell(text: str) -> float:
        with suppress(ValueError):
            return float(text.replace(",", ".") or "nan")
        return float(hash(text))

    return np.array(list(map(encode_cell, column.texts)))[column.codes]
