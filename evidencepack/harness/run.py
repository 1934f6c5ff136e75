"""The format-independent record of one harness run."""

import datetime
import math
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from evidencepack.diagnostics.text_formatting import format_list, quote_value
from evidencepack.tables.table import Table, normalize_column_name

CASE_COLUMN = "case"
REPEAT_COLUMN = "repeat"
_SINGLE_PRECISION = 1e-6

type ValueRange = tuple[float, float]
_UNSUMMARIZED_UNITS = frozendict({("Inspect", "total_time"): "s"})
"""By harness and column, the units of the columns that no figure aggregates."""


def is_same_value(stated: float, recomputed: float, tolerance: float = 0) -> bool:
    """Return True if `stated` and `recomputed` differ by at most `tolerance` plus single-precision error."""
    return math.isclose(stated, recomputed, rel_tol=_SINGLE_PRECISION, abs_tol=tolerance + _SINGLE_PRECISION)


@dataclass(frozen=True)
class LoggedFigure:
    """One aggregate, as the log states it and as recomputed from the log's rows."""

    metric: str
    stated: float | None = None
    _: KW_ONLY
    recomputed: float | None = None
    """Computed by the harness's convention. None if that convention is unknown or rows are missing."""
    tolerance: float = 0
    """The maximum rounding error of `stated`."""
    n: int | None = None
    """The denominator, as the harness counts it."""
    errored: int | None = None
    column: str | None = None
    """The column of the case table that this figure aggregates."""
    statistic: str = "mean"
    stderr: float | None = None
    interval: tuple[float, float] | None = None
    level: float | None = None
    """The confidence level of `interval`."""
    unit: str | None = None
    lower_is_better: bool | None = None
    headline: bool = True
    """False for a secondary figure, which `import` adds to a pack only on request."""

    @property
    def value(self) -> float | None:
        return self.recomputed if self.stated is None else self.stated

    @property
    def disagreement(self) -> str | None:
        """A sentence with both values if `stated` and `recomputed` differ, otherwise None."""
        if self.stated is None or self.recomputed is None:
            return None
        if is_same_value(self.stated, self.recomputed, self.tolerance):
            return None
        metric = quote_value(self.metric)
        return f"The log states {self.stated:.7g} for {metric}, but its rows give {self.recomputed:.7g}."


@dataclass(frozen=True, kw_only=True)
class HarnessRun:
    """One system on one task. It contains no prompt, no output and no setting outside the allow-list."""

    harness: str
    task: str
    files: tuple[Path, ...]
    """Every file that was read. A pack names the first."""
    figures: tuple[LoggedFigure, ...]
    table: Table | None = None
    """One row per trial, or None if the log has only aggregates. An errored or unscored trial has blank cells.

    The table has a `repeat` column if any case has more than one trial.
    """
    unfiltered_table: Table | None = None
    """`table` before `select` filtered its rows."""
    merged_case_count: int | None = None
    """The number of cases if tests that share a name and an input count as one, as release 0.1 wrote in packs."""
    score_columns: tuple[str, ...] = ()
    """The columns of `table` that the harness computed, as opposed to ids and metadata."""
    value_ranges: Mapping[str, ValueRange] = frozendict()
    """The minimum and maximum possible value, by normalized column name, where the harness defines them."""
    select: Mapping[str, str] = frozendict()
    """The labels that distinguish this run from the other runs in its file."""
    qrels: Path | None = None
    version: str | None = None
    model: str | None = None
    other_models: tuple[str, ...] = ()
    """Models that the system under test called less often than `model`."""
    is_model_label: bool = False
    """Whether the log identifies the system only by a script, an endpoint or a user-defined label."""
    model_revision: str | None = None
    adapter: str | None = None
    """The adapter or delta weights that were applied to `model`."""
    judges: tuple[str, ...] = ()
    judges_by_column: Mapping[str, tuple[str, ...]] = frozendict()
    """The judges behind each column, by normalized column name, where the log attributes them."""
    date: datetime.date | None = None
    dataset: str | None = None
    dataset_version: str | None = None
    conditions: Mapping[str, str] = frozendict()
    """A setting that varied within the run lists its values, as in `0, 1`."""
    integrity_errors: tuple[str, ...] = ()
    """One sentence for each sign that the run was truncated, cancelled or ruled invalid."""
    limit_note: str | None = None
    """A sentence, if the harness ran only part of the dataset."""
    notes: tuple[str, ...] = ()
    kind: str = "held-out"
    """The default `kind` of an eval that is imported from this run."""
    source_url: str | None = None
    self_reported: bool | None = None
    source_digests: Mapping[str, str] = frozendict()
    """For an extract, the SHA-256 digest of each original log file, by file name."""

    @property
    def case_count(self) -> int | None:
        """The number of distinct cases, or None without a case table."""
        if self.table is None:
            return None
        has_repeats = {CASE_COLUMN, REPEAT_COLUMN} <= self.table.columns.keys()
        return len(self.table.columns[CASE_COLUMN].texts if has_repeats else self.table.lines)

    @property
    def judge(self) -> str | None:
        """All judges as one phrase, in the form that a pack's `judge.name` accepts."""
        return format_list(self.judges) or None

    @property
    def model_version(self) -> str | None:
        """The model with its adapter, in the form that a pack's `version` accepts."""
        return " + ".join(filter(None, (self.model, self.adapter))) or None

    @property
    def remarks(self) -> tuple[str, ...]:
        return (*self.integrity_errors, *filter(None, [self.limit_note]), *self.notes)

    @property
    def title(self) -> str:
        return f"{self.harness} {self.version}" if self.version else self.harness

    def get_repeat_column(self, declared_column: str | None) -> str | None:
        """Return the column that numbers trials: `declared_column` if the table has it, otherwise the built-in one."""
        columns = self.table.columns if self.table else {}
        candidates = filter(None, (declared_column, REPEAT_COLUMN))
        return next((name for name in candidates if normalize_column_name(name) in columns), None)

    def get_column_unit(self, name: str) -> str | None:
        """Return the unit in which the harness records column `name`, or None if it is unknown."""
        key = normalize_column_name(name)
        units = (figure.unit for figure in self.figures if normalize_column_name(figure.column or "") == key)
        return next(filter(None, units), None) or _UNSUMMARIZED_UNITS.get((self.harness, key))

    def get_column_judges(self, columns: Iterable[str]) -> tuple[str, ...]:
        """Return the judges that the log attributes to any of `columns`."""
        keys = map(normalize_column_name, columns)
        return tuple(sorted({*self.judges_by_column.get(key, ()) for key in keys}))
