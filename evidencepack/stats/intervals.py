"""Confidence intervals, and confidence curves that give an interval at any level."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evidencepack.stats.distributions import compute_normal_critical_value, compute_t_critical_value, compute_t_p_value

type Values = NDArray[np.float64]
type Clusters = NDArray[np.integer] | None
"""A small non-negative cluster code for each case, or None for independent cases."""
type Bounds = tuple[float, float]

ALPHA = 0.05
UNBOUNDED: Bounds = (-math.inf, math.inf)
UNIT_RANGE: Bounds = (0.0, 1.0)
_MIN_P_VALUE = 1e-12
_P_VALUE_ITERATIONS = 20


class Interval(NamedTuple):
    """An estimate and its bounds. An unavailable value is NaN, and an unavailable bound is infinite."""

    value: float = math.nan
    low: float = -math.inf
    high: float = math.inf
    effective_n: float | None = None


class SamplingVariance(NamedTuple):
    """The variance of an estimate, infinite if unavailable, and its degrees of freedom."""

    variance: float = math.inf
    df: float = 1

    def compute_interval(self, value: float) -> Interval:
        """Return the 95% Student's t interval centred on `value`."""
        margin = compute_t_critical_value(self.df) * math.sqrt(self.variance)
        return Interval(value, value - margin, value + margin)

    def compute_p_value(self, value: float) -> float | None:
        """Return the p-value of Student's t test that `value` is 0, or None if the variance is 0 or unavailable."""
        return compute_t_p_value(value / math.sqrt(self.variance), self.df) if 0 < self.variance < math.inf else None

    def add_independent(self, other: SamplingVariance) -> SamplingVariance:
        """Return the variance of a sum or a difference with the independent `other`, with Welch's `df`."""
        total = self.variance + other.variance
        if not 0 < total < math.inf:
            return SamplingVariance()
        return SamplingVariance(total, 1 / sum((each.variance / total) ** 2 / each.df for each in (self, other)))


_UNAVAILABLE_VARIANCE = SamplingVariance()


@dataclass(frozen=True)
class ConfidenceCurve:
    """An estimate with its bounds at every confidence level.

    Intervals, p-values and required sample sizes all derive from `compute_bounds`, so they cannot disagree.
    """

    value: float = math.nan
    compute_bounds: Callable[[float, float], Bounds] | None = None
    """Takes the two-sided `alpha`, and the `growth` factor by which the sample is replicated."""
    effective_n: float | None = None
    exact: ConfidenceCurve | None = None
    """Set on Wilson's curve, which is too narrow for differences and for levels far beyond 95%."""
    variance: SamplingVariance = _UNAVAILABLE_VARIANCE
    """For a mean of independent units: the basis of Student's t, which assumes that no extreme unit is unseen."""

    @property
    def conservative(self) -> ConfidenceCurve:
        """The exact curve if there is one, and otherwise this curve."""
        return self.exact or self

    def compute_interval(self, alpha: float = ALPHA, growth: float = 1) -> Interval:
        """Return the 1 - `alpha` interval that `growth` copies of the sample would give."""
        low, high = self.compute_bounds(alpha, growth) if self.compute_bounds else UNBOUNDED
        return Interval(self.value, min(low, self.value), max(high, self.value), self.effective_n)

    def compute_p_value(self) -> float | None:
        """Return the smallest alpha at which the interval excludes 0, or None if the relevant bound is unavailable."""

        def excludes_zero(alpha: float) -> bool:
            interval = self.compute_interval(alpha)
            return interval.low > 0 or interval.high < 0

        interval = self.compute_interval()
        if not math.isfinite(interval.low if self.value >= 0 else interval.high):
            return None
        low, high = (_MIN_P_VALUE, ALPHA) if excludes_zero(ALPHA) else (ALPHA, 1.0)
        if high == 1 and not excludes_zero(1 - 1e-6):
            return 1.0
        for _ in range(_P_VALUE_ITERATIONS):
            middle = math.sqrt(low * high)
            low, high = (low, middle) if excludes_zero(middle) else (middle, high)
        return math.sqrt(low * high)

    def widen(self, other: ConfidenceCurve) -> ConfidenceCurve:
        """Return the curve that has, on each side, the wider of this curve's bound and that of `other`."""

        def compute_bounds(alpha: float, growth: float) -> Bounds:
            a, b = self.compute_interval(alpha, growth), other.compute_interval(alpha, growth)
            return min(a.low, b.low), max(a.high, b.high)

        return ConfidenceCurve(self.value, compute_bounds, variance=self.variance)

    def transform(self, function: Callable[[float], float]) -> ConfidenceCurve:
        """Apply the increasing `function` to the value and to both bounds."""
        if self.compute_bounds is None:
            return ConfidenceCurve(function(self.value))

        def compute_bounds(alpha: float, growth: float) -> Bounds:
            interval = self.compute_interval(alpha, growth)
            return function(interval.low), function(interval.high)

        exact = self.exact and self.exact.transform(function)
        return ConfidenceCurve(function(self.value), compute_bounds, self.effective_n, exact)


def compute_wilson_interval(rate: float, n: float, alpha: float = ALPHA) -> Interval:
    """Return Wilson's 1 - `alpha` interval for `rate` observed in `n` independent cases."""
    if n <= 0:
        return Interval()
    z = compute_normal_critical_value(alpha)
    shrinkage = z**2 / n
    centre = (rate + shrinkage / 2) / (1 + shrinkage)
    margin = z * math.sqrt(rate * (1 - rate) / n + shrinkage / (4 * n)) / (1 + shrinkage)
    return Interval(rate, centre - margin if rate > 0 else 0.0, centre + margin if rate < 1 else 1.0, n)


def count_clusters(clusters: NDArray[np.integer]) -> int:
    """Return the number of distinct codes in `clusters`."""
    is_present = np.zeros(int(clusters.max(initial=-1)) + 1, bool)
    is_present[clusters] = True
    return int(np.count_nonzero(is_present))
