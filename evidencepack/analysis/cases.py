"""The typed columns of one results file."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.pack.schema.metric import Metric
from evidencepack.pack.schema.period import Period
from evidencepack.stats.intervals import UNBOUNDED, Bounds, Values
from evidencepack.tables.table import Column, Table
lazy from evidencepack.harness.run import HarnessRun
lazy from evidencepack.tables.columns import hash_texts

type _HarnessRun = HarnessRun

_PRINTABLE_ID = compile_lazily(r"[\w.:/#+=|-]{1,64}")
"""Anything else may be a prompt or an email address."""
_DIGEST_ID = compile_lazily(r"[0-9a-f]{16}")
"""The id that a log reader derives from a case's input. It pairs runs, but it appears nowhere in the log."""
_MIN_CONTINUOUS_VALUES = 20


class PeriodColumn(NamedTuple):
    """The monitoring period of each row."""

    periods: tuple[Period, ...]
    """In time order."""
    codes: NDArray[np.int32]


class ClassColumns(NamedTuple):
    """The true and the predicted class of each row, as indices into `labels`."""

    labels: tuple[str, ...]
    actual: NDArray[np.intp]
    predicted: NDArray[np.intp]
    """`len(labels)` is a label that no true class has, and `len(labels) + 1` is a blank."""


class Ratings(NamedTuple):
    """Individual raters' scores, with one entry per rating."""

    values: Values
    items: NDArray[np.integer]
    """A code for the output that was rated."""
    units: NDArray[np.integer]
    """A code for its independent case or cluster."""
    rater_count: int


@dataclass(frozen=True, eq=False, repr=False)
class Cases:
    """One row per case, repeat and period."""

    table: Table
    """Locates a row in its file. It holds no columns."""
    ids: Column
    values: Mapping[str, Values]
    """By metric id, before `pass_if`. NaN is a blank or errored cell. For `columns`, the shape is (rows, raters)."""
    labels: Mapping[str, Values]
    """By metric id: the true labels, as 1 and 0, of the metrics that have them."""
    clusters: Column | None
    repeats: Column | None
    slices: Mapping[str, Column]
    run: _HarnessRun | None = None
    """Set when the cases come from a harness's log."""
    caveats: tuple[str, ...] = ()
    """Sentences with which the file qualifies its own result."""
    weights: Values | None = None
    denominators: Mapping[str, Values] = frozendict()
    periods: PeriodColumn | None = None
    classes: Mapping[str, ClassColumns] = frozendict()
    value_ranges: Mapping[str, Bounds] = frozendict()
    """By metric id: the limits that the file's format implies."""
    review_columns: Mapping[str, Column] = frozendict()
    table_key: Hashable = None
    """Equal for all entries that read one table. Each sheet of a workbook, and each run of a log, is a table."""
    total_rows: int | None = None
    """The table's row count before `select`."""
    later_period_rows: Mapping[Period, NDArray[np.intp]] = frozendict()
    """The indices of the rows that `select` drops, for each period after the last one that it keeps."""
    votes: Ratings | None = None
    """For a pairwise eval with several voters: the votes that `values` averages."""

    @property
    def case_count(self) -> int:
        """The number of cases. An id that recurs in several periods counts once in each."""
        return sum(len(cases.ids.texts if self.repeats else cases.ids.codes) for _, cases in self.split_periods())

    def matches_count(self, expected: int) -> bool:
        """Return True if `expected` is the number of cases in the file, or in every one of its periods."""
        if expected == self.case_count or self.is_merged_count(expected):
            return True
        return all(cases.case_count == expected for _, cases in self.split_periods())

    def is_merged_count(self, expected: int | None) -> bool:
        """Return True if `expected` is too low only because it groups a log's tests by their name and input."""
        return (
            expected is not None and self.run is not None and self.run.merged_case_count == expected < self.case_count
        )

    def split_periods(self) -> list[tuple[Period | None, Cases]]:
        """Return the cases of each period in time order, or one entry with no period."""
        return self._period_cases if self.periods else [(None, self)]

    def find_duplicate_rows(self) -> NDArray[np.intp]:
        """Return the rows whose case, repeat and period an earlier row already has."""
        return self._duplicate_rows

    def find_common_trials(self) -> NDArray[np.intp] | None:
        """Return the rows of each case's first k trials, where k is the fewest that a case has.

        Return None if every case has k. The first trials are those whose repeat label is the most frequent.
        """
        if self.repeats is None or (trial_counts := np.bincount(self.ids.codes)).min() == trial_counts.max():
            return None
        label_counts = np.bincount(self.repeats.codes)
        order = np.lexsort((-label_counts[self.repeats.codes], self.ids.codes))
        starts = trial_counts.cumsum() - trial_counts
        return np.sort(order[starts[:, None] + np.arange(trial_counts.min())], axis=None)

    def format_case_id(self, row: int) -> str:
        """Return the id of the case in `row`, or its position in the file if the id is free text or a digest."""
        text: str = self.ids.texts[self.ids.codes[row]]
        is_printed = _PRINTABLE_ID.fullmatch(text) and not (self.run and _DIGEST_ID.fullmatch(text))
        if is_printed:
            return text
        if self._has_shared_lines:
            return f"record {self._row_indices[row] + 1}"
        return f"{self.table.numbered_by} {self.table.lines[row]}"

    def get_value_range(self, metric: Metric) -> Bounds:
        """Return the known limits of the cells of `metric`. A limit that a cell exceeds is treated as unknown."""
        if metric.is_proportion:
            return metric.value_range
        values = self.values[metric.id]
        lowest, highest = (float(reduce(values, axis=None)) for reduce in (np.fmin.reduce, np.fmax.reduce))
        lows, highs = zip(metric.value_range, self.value_ranges.get(metric.id, UNBOUNDED), strict=True)
        return (
            max((low for low in lows if not lowest < low), default=-math.inf),
            min((high for high in highs if not highest > high), default=math.inf),
        )

    def match_ids(self, other: Cases) -> NDArray[np.intp]:
        """Return, for each id code of `other`, the code of the same id in these cases, or -1."""
        if other not in self._id_matches:
            texts, other_texts = self.ids.texts, other.ids.texts
            if texts == other_texts:
                self._id_matches[other] = np.arange(len(texts))
            else:
                # Joining on 64-bit hashes is several times as fast as a dict, and a collision is negligibly likely.
                hashes, other_hashes = hash_texts(texts), hash_texts(other_texts)
                order, other_order = np.argsort(hashes), np.argsort(other_hashes)
                positions = np.searchsorted(hashes.take(order), other_hashes.take(other_order))
                nearest = np.empty_like(other_order)
                nearest[other_order] = order.take(positions, mode="clip")
                self._id_matches[other] = np.where(hashes.take(nearest) == other_hashes, nearest, -1)
        return self._id_matches[other]

    @cached_property
    def _id_matches(self) -> WeakKeyDictionary[Cases, NDArray[np.intp]]:
        return WeakKeyDictionary()

    @cached_property
    def _duplicate_rows(self) -> NDArray[np.intp]:
        if len(self.ids.texts) == len(self.ids.codes):
            return np.empty(0, np.intp)
        keys = self.ids.codes.astype(np.int64)
        for column in (self.repeats, self.periods):
            if column:
                keys = keys * (int(column.codes.max()) + 1) + column.codes
        return np.delete(np.arange(len(keys)), np.unique(keys, return_index=True)[1])

    @cached_property
    def _period_cases(self) -> list[tuple[Period | None, Cases]]:
        periods, codes = self.periods or PeriodColumn((), self.ids.codes)
        groups = zip(periods, group_rows(codes, len(periods)), strict=True)
        return [(period, self.take_rows(rows)) for period, rows in groups]

    @cached_property
    def _lines(self) -> NDArray[np.int64]:
        return np.asarray(self.table.lines)

    @cached_property
    def _row_indices(self) -> NDArray[np.intp]:
        return self.table.get_row_indices()

    @cached_property
    def _has_shared_lines(self) -> bool:
        """Whether one line holds several cases, as in JSON or XML without line breaks."""
        return bool(((np.diff(self._lines) == 0) & (np.diff(self.ids.codes) != 0)).any())

    def take_rows(self, rows: NDArray[np.intp]) -> Cases:
        """Return the cases in `rows`, which must all belong to one period."""

        def take_arrays(arrays: Mapping[str, Values]) -> dict[str, Values]:
            return {key: array[rows] for key, array in arrays.items()}

        def take_columns(columns: Mapping[str, Column]) -> dict[str, Column]:
            return {key: column.take_rows(rows) for key, column in columns.items()}

        return replace(
            self,
            table=self.table._replace(lines=self._lines[rows], row_indices=self._row_indices[rows]),
            ids=self.ids.take_rows(rows),
            values=take_arrays(self.values),
            labels=take_arrays(self.labels),
            clusters=self.clusters and self.clusters.take_rows(rows),
            repeats=self.repeats and self.repeats.take_rows(rows),
            slices=take_columns(self.slices),
            weights=None if self.weights is None else self.weights[rows],
            denominators=take_arrays(self.denominators),
            periods=None,
            classes={key: ClassColumns(c.labels, c.actual[rows], c.predicted[rows]) for key, c in self.classes.items()},
            review_columns=take_columns(self.review_columns),
        )


class GraderLabels(NamedTuple):
    """Two labellings of the same cases, as category codes. With `pass_or_fail`, a pass is 1."""

    grader: NDArray[np.int64]
    reference: NDArray[np.int64]
    pass_or_fail: bool
    unlabelled: int
    """Rows left out because one of the two labels is blank."""


def is_continuous(values: Values) -> bool:
    """Return True if `values` have so many distinct values that another sample cannot equal them by chance."""
    return len(np.unique(values)) >= _MIN_CONTINUOUS_VALUES


def group_rows(codes: NDArray[np.integer], group_count: int) -> list[NDArray[np.intp]]:
    """Return the indices at which `codes` has each value from 0 to `group_count` - 1, which is below 65,536."""
    order = np.argsort(codes.astype(np.uint16), kind="stable")  # numpy uses a radix sort for 16-bit keys
    return np.split(order, np.bincount(codes, minlength=group_count).cumsum()[:-1])
