"""Accumulation of a log's rows into the case table of a run."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from evidencepack.diagnostics.text_formatting import format_count
from evidencepack.fileio.limits import TABLE_COLUMNS, TABLE_DISTINCT_VALUES, check_count_limit
from evidencepack.harness.conditions import merge_conditions
from evidencepack.harness.log import LogFile
from evidencepack.harness.run import CASE_COLUMN, REPEAT_COLUMN, HarnessRun, LoggedFigure, ValueRange
from evidencepack.harness.sanitizers import compute_digest, parse_count, parse_finite_number, sanitize_name
from evidencepack.tables.columns import build_column
from evidencepack.tables.table import Table, normalize_column_name

type Scores = dict[str, float | None]

TOKEN_COLUMNS = ("input_tokens", "output_tokens", "total_tokens")
_CASE_COLUMN_ALIASES = frozenset(
    (
        "id",
        "doc_id",
        "sample_id",
        "instance_id",
        "query",
        "query_id",
        "qid",
        "testidx",
        "uuid",
        "seq",
        "data_source_idx",
    )
)
"""The harnesses' names for a case id, which a pack can use as `case_column`."""
_RANGE_TOLERANCE = 1e-6


class CaseBuilder:
    """A sparse table with one row per trial."""

    def __init__(self, log: LogFile, *, numbered_by: str = "line", has_repeats: bool = True) -> None:
        """Start a table for `log`, whose rows are located by the unit `numbered_by`.

        With `has_repeats`, rows with one id are trials of one case. Without it, they are left as duplicates for
        validation to report.
        """
        log.count_run()
        self._log, self._numbered_by, self._has_repeats = log, numbered_by, has_repeats
        self._case_indices: dict[tuple[str, str], int] = {}
        self._case_keys: list[tuple[str, str]] = []
        self._row_cases, self._lines = array("q"), array("q")
        self._scores: defaultdict[str, tuple[array[int], array[float]]] = defaultdict(lambda: (array("q"), array("d")))
        self._metadata: defaultdict[str, dict[int, str]] = defaultdict(dict)
        self._judges: defaultdict[str, set[str]] = defaultdict(set)
        self._call_counts: Counter[str] = Counter()
        self._call_conditions: defaultdict[str, set[frozendict[str, str]]] = defaultdict(set)
        self.value_ranges: dict[str, ValueRange] = {}
        self.pass_rate_columns: set[str] = set()
        """The columns in which a fraction is the share of a row's checks that passed."""

    @property
    def case_count(self) -> int:
        return len(self._case_keys)

    @property
    def row_count(self) -> int:
        return len(self._lines)

    @property
    def columns(self) -> list[str]:
        """The score columns, without token counts."""
        return [column for column in self._scores if column not in TOKEN_COLUMNS]

    def add_row(
        self,
        case_id: str,
        line: int,
        scores: Mapping[str, float | None],
        metadata: Mapping[str, str] = frozendict(),
        variant: str = "",
    ) -> None:
        """Add one trial. Rows with one `case_id` and different values of `variant` belong to different cases."""
        row_index, case_index, key = len(self._lines), len(self._case_keys), (case_id, variant)
        if self._has_repeats:
            case_index = self._case_indices.setdefault(key, case_index)
        if case_index == len(self._case_keys):
            self._case_keys.append(key)
        self._row_cases.append(case_index)
        self._lines.append(line)
        for column, score in scores.items():
            row_indices, values = self._scores[column]
            if score is not None:
                row_indices.append(row_index)
                values.append(score)
        for column, label in metadata.items():
            labels = self._metadata[column]
            if label:
                labels[row_index] = label
        self._check_limits()

    def add_cases(
        self,
        case_ids: list[str],
        lines: Sequence[int],
        scores: Mapping[str, list[float | None]],
        metadata: Mapping[str, list[str]],
    ) -> None:
        """Add one case per item of `case_ids`, column by column. The builder must not have repeats."""
        start = self.row_count
        self._case_keys += [(case_id, "") for case_id in case_ids]
        self._row_cases.extend(range(start, start + len(case_ids)))
        self._lines.extend(lines)
        for column, cells in scores.items():
            row_indices, values = self._scores[column]
            row_indices.fromlist([index for index, score in enumerate(cells, start) if score is not None])
            values.fromlist([score for score in cells if score is not None])
        for column, labels in metadata.items():
            self._metadata[column].update((index, label) for index, label in enumerate(labels, start) if label)
        self._check_limits()

    def add_task(self, task: str, cases: CaseBuilder) -> None:
        """Append `cases`, which has no repeats, with `task` as an id prefix and as a metadata column."""
        rows = range(cases.row_count)
        scores = {
            column: list(map(parse_finite_number, cases.get_row_values(column).tolist())) for column in cases.columns
        }
        metadata = {column: [labels.get(row, "") for row in rows] for column, labels in cases._metadata.items()}
        lines = range(self.row_count + 1, self.row_count + cases.row_count + 1)
        case_ids = [f"{task}/{case_id}" for case_id, _ in cases._case_keys]
        self.add_cases(case_ids, lines, scores, metadata | {"task": [task] * len(rows)})

    def _check_limits(self) -> None:
        check_count_limit(len(self._scores) + len(self._metadata), TABLE_COLUMNS, self._log.path, "columns")
        self._log.check_run_size(len(self._lines), len(self._scores))

    def add_judges(self, columns: Iterable[str], judges: Iterable[str]) -> None:
        """Record that the non-empty names in `judges` graded each of `columns`."""
        if names := set(filter(None, judges)):
            for column in columns:
                self._judges[column] |= names

    def add_model_call(self, model: str, conditions: Mapping[str, str]) -> None:
        """Record that the system under test called `model`, which is "" if unknown, under `conditions`."""
        self._call_counts[model] += 1
        self._call_conditions[model].add(frozendict(conditions))

    def drop_column(self, column: str) -> None:
        self._scores.pop(column, None)

    def get_row_values(self, column: str) -> NDArray[np.float64]:
        """Return the score of each row in `column`, with NaN for a blank."""
        row_values = np.full(self.row_count, np.nan)
        if column in self._scores:
            row_indices, values = self._scores[column]
            row_values[np.asarray(row_indices)] = values
        return row_values

    def count_scored_rows(self, column: str) -> int:
        return len(self._scores[column][0]) if column in self._scores else 0

    def count_scored_cases(self, column: str) -> int:
        return len(self._compute_case_means(column))

    def count_unscored_cases(self, column: str) -> int:
        return self.case_count - self.count_scored_cases(column)

    def compute_mean(self, column: str) -> float | None:
        """Return the mean of `column` over the scored cases, after averaging each case's trials."""
        means = self._compute_case_means(column).tolist()
        return parse_finite_number(sum(means) / len(means)) if means else None

    def _compute_case_means(self, column: str) -> NDArray[np.float64]:
        row_indices, values = self._scores.get(column, (array("q"), array("d")))
        case_indices = np.asarray(self._row_cases)[np.asarray(row_indices)]
        counts = np.bincount(case_indices)
        means: NDArray[np.float64] = np.bincount(case_indices, values)[counts > 0] / counts[counts > 0]
        return means

    def summarize_column(
        self, column: str, *, headline: bool = True, lower_is_better: bool | None = None, unit: str | None = None
    ) -> LoggedFigure:
        """Return the mean of `column` as a figure with no stated value."""
        scored_count = self.count_scored_cases(column)
        return LoggedFigure(
            column,
            recomputed=self.compute_mean(column),
            n=scored_count,
            errored=self.case_count - scored_count,
            column=column,
            headline=headline,
            lower_is_better=lower_is_better,
            unit=unit,
        )

    def complete_run(self, run: HarnessRun) -> HarnessRun:
        """Return `run` with this builder's table, ranges, judges, model calls and token usage.

        The `column` of each figure is replaced by its name in the table, or by None if the table lacks it.
        """
        names = self._name_columns()
        token_figures = [
            self.summarize_column(column, headline=False, lower_is_better=True, unit="tokens")
            for column in TOKEN_COLUMNS
            if self.count_scored_rows(column) and all(figure.column != column for figure in run.figures)
        ]
        figures = (replace(figure, column=names.get(figure.column or "")) for figure in (*run.figures, *token_figures))
        keys = {column: normalize_column_name(name) for column, name in names.items()}
        models = [model for model, _ in self._call_counts.most_common() if model]
        model = run.model if run.model in models or not models else models[0]
        call_conditions = merge_conditions(self._call_conditions[model or ""] | self._call_conditions[""])
        return replace(
            run,
            figures=tuple(figures),
            table=self._build_table(names) if self.row_count else None,
            score_columns=tuple(names.values()),
            value_ranges={
                keys[column]: fitted_range
                for column, value_range in self.value_ranges.items()
                if column in keys and (fitted_range := fit_range(value_range, self.get_row_values(column)))
            },
            judges=tuple(sorted({*run.judges, *(judge for judges in self._judges.values() for judge in judges)})),
            judges_by_column={keys[key]: tuple(sorted(judges)) for key, judges in self._judges.items() if key in keys},
            model=model,
            other_models=tuple(sorted({*run.other_models, *models} - {model})),
            conditions={**run.conditions, **call_conditions},
        )

    def _name_columns(self) -> dict[str, str]:
        """Map each score column to its table name. Names that differ only in letter case are all numbered."""
        groups: defaultdict[str, list[str]] = defaultdict(list)
        for column in self._scores:
            groups[normalize_column_name(column)].append(column)
        return {
            column: column if len(group) == 1 else f"{column} ({sorted(group).index(column) + 1})"
            for group in groups.values()
            for column in group
        }

    def _list_case_ids(self) -> list[str]:
        if not any(variant for _, variant in self._case_keys):
            return [case_id for case_id, _ in self._case_keys]
        counts = Counter(case_id for case_id, _ in self._case_keys)
        return [key[0] if counts[key[0]] == 1 else compute_digest(*key) for key in self._case_keys]

    def _number_trials(self) -> list[int]:
        counts = [0] * self.case_count
        numbers = []
        for case_index in self._row_cases:
            counts[case_index] += 1
            numbers.append(counts[case_index])
        return numbers

    def _build_table(self, names: Mapping[str, str]) -> Table:
        log, case_ids = self._log, self._list_case_ids()
        columns = {CASE_COLUMN: build_column([case_ids[index] for index in self._row_cases])}
        if self.row_count > self.case_count:
            columns[REPEAT_COLUMN] = build_column(self._number_trials())
        header = dict.fromkeys((*columns, *names.values(), *map(sanitize_name, self._metadata)))
        keys = {column: normalize_column_name(name) for column, name in names.items()}
        keys = {
            column: key for column, key in keys.items() if log.required_columns is None or key in log.required_columns
        }
        if self.row_count * (len(keys) + 1) > TABLE_DISTINCT_VALUES:
            distinct_count = self.case_count + sum(len(np.unique(self._scores[column][1])) for column in keys)
            check_count_limit(
                distinct_count, TABLE_DISTINCT_VALUES, log.path, "distinct values in the requested columns"
            )
        for column, key in keys.items():
            columns[key] = build_column(self.get_row_values(column).tolist())
        for column, labels in self._metadata.items():
            if (key := normalize_column_name(column)) in log.named_columns and key not in columns:
                columns[key] = build_column([labels.get(index) for index in range(self.row_count)])
        for alias in _CASE_COLUMN_ALIASES & log.named_columns:
            columns.setdefault(alias, columns[CASE_COLUMN])
        rate_keys = frozenset(normalize_column_name(names[column]) for column in self.pass_rate_columns & names.keys())
        return Table(str(log.path), tuple(header), columns, self._lines, self._numbered_by, pass_rate_columns=rate_keys)


def name_score_column(score_name: object, built_in_columns: Collection[str] = ()) -> str:
    """Return the column for the user-defined `score_name`, with the suffix ` (score)` if the name is reserved."""
    name = sanitize_name(score_name) or "unnamed"
    key = normalize_column_name(name)
    is_reserved = key in built_in_columns or key in TOKEN_COLUMNS or key in (CASE_COLUMN, REPEAT_COLUMN)
    return f"{name} (score)" if is_reserved else name


def build_token_scores(input_tokens: object, output_tokens: object, total_tokens: object = None) -> Scores:
    """Return the token columns of one row, without unknown counts. `total_tokens` defaults to the sum."""
    counts = [parse_count(input_tokens), parse_count(output_tokens), parse_count(total_tokens)]
    if counts[0] is not None and counts[1] is not None and counts[2] is None:
        counts[2] = counts[0] + counts[1]
    return {column: count for column, count in zip(TOKEN_COLUMNS, counts, strict=True) if count is not None}


def fit_range(value_range: ValueRange, values: NDArray[np.float64]) -> ValueRange | None:
    """Return `value_range`, widened by any rounding error in `values`, or None if a value is really outside it."""
    low, high = value_range
    minimum, maximum = float(np.nanmin(values, initial=low)), float(np.nanmax(values, initial=high))
    return (minimum, maximum) if low - minimum <= _RANGE_TOLERANCE and maximum - high <= _RANGE_TOLERANCE else None


def describe_row_count_mismatch(stated_count: int | None, actual_count: int, noun: str = "row") -> tuple[str, ...]:
    """Return an integrity error if `stated_count` is known and differs from `actual_count`, otherwise nothing."""
    if stated_count is None or stated_count == actual_count:
        return ()
    return (
        f"The log states {format_count(stated_count, noun)} but contains {actual_count:,}, "
        "so it has been truncated or edited.",
    )


def describe_dataset_limit(case_count: int | None, dataset_size: int | None) -> str | None:
    """Return a sentence if `case_count` is less than `dataset_size`, otherwise None."""
    if case_count and dataset_size and case_count < dataset_size:
        return f"The harness ran {case_count:,} of the dataset's {dataset_size:,} cases."
    return None


def collect_notes(*entries: tuple[object, str]) -> tuple[str, ...]:
    """Return the sentence of each `(condition, sentence)` pair in `entries` whose condition is true."""
    return tuple(sentence for condition, sentence in entries if condition)
