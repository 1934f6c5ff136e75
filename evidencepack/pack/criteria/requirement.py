"""The interface that every criterion kind implements, and the evidence on which it is evaluated."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Protocol

from evidencepack.diagnostics.findings import KeyPath
from evidencepack.pack.schema.criterion import Criterion
from evidencepack.pack.schema.figure import get_unit_kind
from evidencepack.pack.schema.numbers import Number
lazy from evidencepack.pack.schema.metric import Metric
lazy from evidencepack.stats.intervals import ConfidenceCurve, Interval

type _Metric = Metric
type Verdict = Literal["met", "not-met", "inconclusive"]
VERDICTS_WORST_FIRST: tuple[Verdict, ...] = ("not-met", "inconclusive", "met")


class Conflict(NamedTuple):
    """Fields that require or exclude each other."""

    key_path: KeyPath
    """Relative to the record that was checked."""
    message: str
    hint: str


class Evidence(Protocol):
    """What analysis computes for one metric of one model. It may count excluded cases against the model."""

    def get_curve(self) -> ConfidenceCurve:
        """Return the metric's own estimate."""

    def get_slice_curves(self, column: str, *, optimistic: bool = False) -> Mapping[str, ConfidenceCurve]:
        """Return the estimate of each slice of `column`. With `optimistic`, excluded cases count in its favour."""

    def get_difference_curve(self) -> ConfidenceCurve:
        """Return the model's estimate minus that of the reference model."""

    def count_failures(self) -> tuple[int, int]:
        """Return the number of failed cases and the number of scored cases."""


class Outcome(NamedTuple):
    """A verdict, and the quantity that decided it."""

    verdict: Verdict
    interval: Interval | None = None
    slice_labels: tuple[str, ...] = ()
    failure_count: int | None = None


@dataclass(frozen=True, repr=False)
class Requirement(ABC):
    """The meaning of a metric's criterion."""

    metric: _Metric
    criterion: Criterion

    kind: ClassVar[str]
    key_sets: ClassVar[tuple[set[str], ...]]
    """Each combination of keys that states this kind."""
    min_slices: ClassVar[int] = 1
    """The number of slices that `slice_column` must have."""
    growth_assumption: ClassVar[str] = "if the estimate held"
    """The condition under which a required sample size applies."""

    @property
    @abstractmethod
    def limit(self) -> float:
        """The value against which `Outcome.interval` or `Outcome.failure_count` is compared."""

    @property
    def threshold(self) -> float | None:
        """The limit on the metric's own value, if this kind has one."""
        return None

    @property
    def slice_column(self) -> str | None:
        """The column whose slices are evaluated."""
        return None

    @property
    def reference_model(self) -> str | None:
        """The id of the model against which the others are evaluated."""
        return None

    @abstractmethod
    def describe(self, model_names: Mapping[str, str] = frozendict()) -> str:
        """State the criterion in words, with the name that `model_names` gives each model id."""

    @abstractmethod
    def evaluate(self, evidence: Evidence, growth: float = 1) -> Outcome:
        """Return the outcome on `evidence`, as if the sample were `growth` times as large."""

    @abstractmethod
    def is_vacuous(self, value_range: tuple[float, float] | None = None) -> bool:
        """Return True if no value in `value_range`, by default the metric's, could fail the criterion."""

    @abstractmethod
    def get_strictness(self) -> Mapping[str, float]:
        """Return a number for each thing that is required. A higher number is stricter, and an absent key is looser."""

    def find_conflicts(self) -> Iterator[Conflict]:
        """Yield the ways in which the criterion does not fit its metric, with key paths relative to the metric."""
        if self.metric.better is None:
            message = f"The criterion “{self.describe()}” needs a direction, and the metric has no `better`."
            yield Conflict(("better",), message, "Add `better: higher` or `better: lower`.")

    def __str__(self) -> str:
        return self.describe()


def compute_verdict(interval: Interval, limit: float, sign: int) -> Verdict:
    """Compare `interval` with `limit`, which is a minimum if `sign` is 1 and a maximum if it is -1."""
    worse, better = (interval.low, interval.high)[::sign]
    return "met" if sign * (worse - limit) >= 0 else "not-met" if sign * (better - limit) < 0 else "inconclusive"


def format_distance(metric: Metric, number: Number) -> str:
    """Format `number`, a difference between two values of `metric`, with its unit."""
    value = metric.convert_to_scale(number)
    if metric.statistic_type.is_percentage or metric.one_percent == 1:
        points = round(value / metric.one_percent, 10)
        return f"{points:g} point{'' if points == 1 else 's'}"
    return f"{value:.10g} {'' if metric.is_proportion else metric.unit or ''}".strip()


def find_distance_conflicts(metric: Metric, key: str, number: Number) -> Iterator[Conflict]:
    """Yield a conflict if `number`, the criterion's `key`, is negative or is a percentage of an unstated base."""
    if number.value < 0:
        yield Conflict(("criterion", key), f"`{key}` is {number}, which is negative.", "Write its size, with no sign.")
    elif number.percent and not metric.is_proportion and metric.unit and not get_unit_kind(metric.unit):
        message = f"`{key}` is {number}, but the metric is measured in {metric.unit}."
        yield Conflict(("criterion", key), message, f"Write `{key}` as a number of {metric.unit}.")
