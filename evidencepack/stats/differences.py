"""Differences between two estimates, on paired cases or on independent samples."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evidencepack.stats.distributions import compute_chi_square_p_value
from evidencepack.stats.intervals import Bounds, ConfidenceCurve, Interval, SamplingVariance, Values
from evidencepack.stats.means import estimate_exact_rate, estimate_unit_mean


class Influence(NamedTuple):
    """The linear approximation of a statistic, with one entry per case."""

    value: float
    contributions: Values
    """Each case's term in the estimation error. They sum to 0."""
    leverages: Values
    """The change in the statistic per unit change in the case's outcome."""

    def sum_by_unit(self, units: NDArray[np.integer], unit_count: int) -> Influence:
        """Sum the entries of the cases that share a code in `units`."""
        contributions, leverages = (np.bincount(units, entries, unit_count) for entries in self[1:])
        return Influence(self.value, contributions.astype(float), leverages.astype(float))


def linearize_mean(values: Values, weights: Values | None) -> Influence | None:
    """Return the influence of each of `values` on their weighted mean, or None if that is undefined."""
    weights = np.ones(len(values)) if weights is None else weights
    if not (weights.any() and np.isfinite(values).all()):
        return None
    mean, leverages = float(np.average(values, weights=weights)), weights / weights.sum()
    return Influence(mean, (values - mean) * leverages, leverages)


def subtract_intervals(first: Interval, second: Interval, correlation: float = 0) -> Interval:
    """Return the interval of `first` minus `second` by recovering variances from their bounds (MOVER)."""
    difference = first.value - second.value
    if not math.isfinite(difference):
        return Interval()

    def combine_margins(a: float, b: float) -> float:
        return math.inf if math.isinf(a + b) else math.sqrt(max(0, a * a + b * b - 2 * correlation * a * b))

    return Interval(
        difference,
        difference - combine_margins(first.value - first.low, second.high - second.value),
        difference + combine_margins(first.high - first.value, second.value - second.low),
    )


def find_largest_difference(
    minuends: Sequence[Interval], subtrahends: Sequence[Interval], bound: Literal["low", "high"]
) -> tuple[float, int, int]:
    """Return the largest `bound` that `subtract_intervals` gives for two different indices, and those indices."""
    first, second = (np.array([interval[:3] for interval in intervals]).T for intervals in (minuends, subtrahends))
    sign = 1 if bound == "high" else -1
    with np.errstate(invalid="ignore"):
        margins = np.hypot.outer(first[1 + (sign > 0)] - first[0], second[1 + (sign < 0)] - second[0])
        bounds = np.subtract.outer(first[0], second[0]) + sign * margins
    bounds = np.nan_to_num(bounds, nan=sign * math.inf, posinf=math.inf, neginf=-math.inf)
    np.fill_diagonal(bounds, -math.inf)
    row, column = divmod(int(bounds.argmax()), len(subtrahends))
    return float(bounds[row, column]), row, column


def subtract_curves(first: ConfidenceCurve, second: ConfidenceCurve, correlation: float = 0) -> ConfidenceCurve:
    """Apply `subtract_intervals` to `first` and `second` at every confidence level."""

    def compute_bounds(alpha: float, growth: float) -> Bounds:
        a, b = (curve.conservative.compute_interval(alpha, growth) for curve in (first, second))
        return subtract_intervals(a, b, correlation)[1:3]

    difference = first.value - second.value
    if not math.isfinite(difference):
        return ConfidenceCurve()
    variance = SamplingVariance() if correlation else first.variance.add_independent(second.variance)
    return ConfidenceCurve(difference, compute_bounds, variance=variance)


def subtract_paired(first: Influence, second: Influence, span: float) -> ConfidenceCurve:
    """Estimate `first` minus `second`, whose entries are the same independent units.

    `span` is the largest possible difference between two outcomes, and is infinite if unknown.
    """
    sizes, difference = (first.leverages + second.leverages) / 2, first.value - second.value
    total, is_counted = float(sizes.sum()), sizes > 0
    means = difference + (first.contributions - second.contributions)[is_counted] * total / sizes[is_counted]
    if math.isinf(span) and np.ptp(means) <= 1e-9 * (abs(first.value) + abs(second.value)):
        return ConfidenceCurve(difference)
    curve = estimate_unit_mean(difference, means, sizes[is_counted], (-span * total, span * total))
    return replace(curve.transform(lambda bound: min(max(bound, -span), span)), variance=curve.variance)


def subtract_paired_rates(only_first: int, only_second: int, n: int) -> ConfidenceCurve:
    """Estimate a difference of rates from the discordant counts among `n` pairs, matching the exact McNemar test.

    The difference is the share of discordant pairs times their mean sign. Each factor has Clopper-Pearson bounds.
    """
    discordant_count = only_first + only_second
    share, difference = estimate_exact_rate(discordant_count, n), (only_first - only_second) / n

    def compute_low(wins: int, losses: int, alpha: float, growth: float) -> float:
        shares = share.compute_interval(alpha, growth)
        if not discordant_count:
            return -shares.high
        sign = (wins - losses) / discordant_count
        sign_low = 2 * estimate_exact_rate(wins, discordant_count).compute_interval(alpha, growth).low - 1
        share_margin = shares.value - shares.low if sign_low > 0 else shares.high - shares.value
        return max(-1, shares.value * sign - math.hypot(shares.value * (sign - sign_low), sign_low * share_margin))

    def compute_bounds(alpha: float, growth: float) -> Bounds:
        return compute_low(only_first, only_second, alpha, growth), -compute_low(only_second, only_first, alpha, growth)

    return ConfidenceCurve(difference, compute_bounds)


def compute_correlation(first: Influence, second: Influence) -> float:
    """Return the correlation of two estimates on the same units, shrunk by two discordant pseudo-units."""
    a, b = first.contributions, second.contributions
    padding = 2 * float(first.leverages.max()) ** 2
    return float((a * b).sum()) / math.sqrt((float((a * a).sum()) + padding) * (float((b * b).sum()) + padding))


def compute_relative_lift(first: Interval, second: Interval) -> Interval:
    """Return `first` / `second` - 1 for two independent rates.

    The bounds are the ratios r at which the interval of `first` - r * `second` reaches 0, so the lift excludes 0
    exactly when the difference does.
    """
    if not second.value > 0:
        return Interval()

    def solve_ratio(first_bound: float, second_bound: float) -> float:
        product = first.value * second.value
        constant = first_bound * (2 * first.value - first_bound)
        quadratic = second_bound * (2 * second.value - second_bound)
        root = math.sqrt(max(0, product**2 - constant * quadratic))
        if second_bound >= second.value:
            return constant / (product + root) if constant else 0.0
        return (product + root) / quadratic if quadratic > 0 else math.inf

    low, high = solve_ratio(first.low, second.high), solve_ratio(first.high, second.low)
    return Interval(first.value / second.value - 1, low - 1, high - 1)


def compute_sample_ratio_p_value(sizes: Sequence[int], shares: Sequence[float]) -> float:
    """Return the p-value of Pearson's test that arms of `sizes` were drawn with `shares`."""
    expected_sizes = [sum(sizes) * share / sum(shares) for share in shares]
    statistic = sum((size - expected) ** 2 / expected for size, expected in zip(sizes, expected_sizes, strict=True))
    return compute_chi_square_p_value(statistic, len(sizes) - 1)


def adjust_p_values_holm(p_values: Sequence[float]) -> list[float]:
    """Return Holm's step-down adjustment of `p_values`, in the same order."""
    adjusted, running_max = [0.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = running_max = min(1.0, max(running_max, (len(p_values) - rank) * p_values[index]))
    return adjusted
