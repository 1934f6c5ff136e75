"""Means, rates and ratios of independent, clustered or weighted cases.

The bounds follow Gaffke: a quantile of the Dirichlet-weighted mean of the independent units plus one
pseudo-unit at the extreme value, approximated by the beta distribution with the same mean, variance and support.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from evidencepack.stats.distributions import compute_beta_quantile, compute_t_critical_value
from evidencepack.stats.intervals import (
    UNBOUNDED,
    UNIT_RANGE,
    Bounds,
    Clusters,
    ConfidenceCurve,
    SamplingVariance,
    Values,
    compute_wilson_interval,
)

MIN_UNITS_WITHOUT_RANGE = 20
"""Fewer cases or clusters show too little of a distribution's tail to stand in for a known limit."""
_RELATIVE_TOLERANCE = 1e-9


class UnitMoments(NamedTuple):
    """What the bounds need of independent units. A share is a unit's part of the total size."""

    unit_count: int
    largest_share: float
    concentration: float
    """Σ share²."""
    cross_term: float
    """Σ share² · residual, where a residual is the unit's mean minus the overall mean."""
    variance: float
    """Σ share² · residual²."""
    lowest_residual: float
    highest_residual: float


def estimate_mean(
    values: Values, *, clusters: Clusters = None, weights: Values | None = None, value_range: Bounds = UNBOUNDED
) -> ConfidenceCurve:
    """Estimate the weighted mean of `values`, which are known to lie in `value_range`."""
    if not len(values) or not np.isfinite(values).all():
        return ConfidenceCurve()
    weighted_values = values if weights is None else values * weights
    value = float(weighted_values.sum() / (len(values) if weights is None else weights.sum()))
    if clusters is None:
        return estimate_unit_mean(value, values, np.ones(len(values)) if weights is None else weights, value_range)
    sizes, totals = np.bincount(clusters, weights).astype(float), np.bincount(clusters, weighted_values)
    return estimate_unit_mean(value, totals[sizes > 0] / sizes[sizes > 0], sizes[sizes > 0], value_range)


def estimate_unit_mean(value: float, means: Values, sizes: Values, value_range: Bounds) -> ConfidenceCurve:
    """Bound `value`, the mean of independent units that have the given `means` and positive `sizes`."""
    shares, residuals = sizes / sizes.sum(), means - value
    extremes = float(residuals.min()), float(residuals.max())
    errors = np.multiply(residuals, shares, out=residuals)
    # Unlike BLAS, `einsum` gives the same sum for any number of threads.
    sums = (float(np.einsum("i,i", a, b)) for a, b in ((shares, shares), (shares, errors), (errors, errors)))
    return estimate_from_moments(
        value, UnitMoments._make((len(means), float(shares.max()), *sums, *extremes)), value_range
    )


def estimate_from_moments(value: float, moments: UnitMoments, value_range: Bounds) -> ConfidenceCurve:
    """Bound `value`, the mean of independent units that have the given `moments`.

    The pseudo-unit is as large as the largest unit. Where `value_range` is infinite, it lies one sample range beyond
    the extreme, the bound is at least as wide as Student's t, and a small or constant sample gives no bound.
    """
    unit_count, largest_share, concentration, cross_term, variance = moments[:5]
    lowest, highest = min(0.0, moments.lowest_residual), max(0.0, moments.highest_residual)
    has_spread = highest - lowest > _RELATIVE_TOLERANCE * abs(value)

    def estimate_variance(growth: float) -> SamplingVariance:
        df = max(1.0, growth / concentration - 1)
        return SamplingVariance(variance / growth * (df + 1) / df, df)

    def compute_margin(sign: int, alpha: float, growth: float) -> float:
        limit = sign * (value_range[sign > 0] - value)
        near, far = (highest, -lowest) if sign > 0 else (-lowest, highest)
        if math.isinf(limit) and not (has_spread and unit_count * growth >= MIN_UNITS_WITHOUT_RANGE):
            return math.inf
        extreme = near + highest - lowest if math.isinf(limit) else max(limit, near)
        total = growth + largest_share
        shift = largest_share * extreme / total
        squares = growth * (variance - 2 * shift * sign * cross_term + shift**2 * concentration)
        squares += (largest_share * (extreme - shift)) ** 2
        dirichlet_variance = squares / (total**2 + growth * concentration + largest_share**2)
        margin = -compute_matched_quantile(-shift, dirichlet_variance, (-extreme, far), alpha / 2)
        if math.isfinite(limit):
            return margin
        sampling_variance, df = estimate_variance(growth)
        return max(margin, compute_t_critical_value(df, alpha) * math.sqrt(sampling_variance))

    def compute_bounds(alpha: float, growth: float) -> Bounds:
        low, high = value - compute_margin(-1, alpha, growth), value + compute_margin(1, alpha, growth)
        if value_range[0] <= value + lowest + _RELATIVE_TOLERANCE:
            low = max(low, value_range[0])
        if value_range[1] >= value + highest - _RELATIVE_TOLERANCE:
            high = min(high, value_range[1])
        return low, high

    effective_n = None
    if value_range == UNIT_RANGE:
        is_estimable = variance > 0 and concentration < 1 and has_spread
        effective_n = value * (1 - value) * (1 - concentration) / variance if is_estimable else 1 / concentration
    sampling_variance = estimate_variance(1) if has_spread else SamplingVariance()
    return ConfidenceCurve(value, compute_bounds, effective_n, variance=sampling_variance)


def compute_matched_quantile(mean: float, variance: float, support: Bounds, probability: float) -> float:
    """Return the `probability` quantile of the beta distribution on `support` that has `mean` and `variance`."""
    low, high = support
    if variance <= 0 or not low < mean < high:
        return mean
    precision = max((mean - low) * (high - mean) / variance - 1, _RELATIVE_TOLERANCE) / (high - low)
    return low + (high - low) * compute_beta_quantile((mean - low) * precision, (high - mean) * precision, probability)


def estimate_bounded_rate(
    values: Values, *, clusters: Clusters = None, weights: Values | None = None
) -> ConfidenceCurve:
    """Estimate the mean of `values` in [0, 1], with an effective sample size of at most their number."""
    curve = estimate_mean(values, clusters=clusters, weights=weights, value_range=UNIT_RANGE)
    return replace(curve, effective_n=curve.effective_n and min(curve.effective_n, float(len(values))))


def is_binomial(values: Values, clusters: Clusters, weights: Values | None) -> bool:
    """Return True if `values` are unweighted, independent outcomes of 0 or 1."""
    return clusters is None and weights is None and bool(((values == 0) | (values == 1)).all())


def estimate_binomial_rate(count: int, n: int) -> ConfidenceCurve:
    """Return Wilson's bounds for `count` outcomes in `n` independent cases."""
    rate = count / n

    def compute_bounds(alpha: float, growth: float) -> Bounds:
        return compute_wilson_interval(rate, n * growth, alpha)[1:3]

    return ConfidenceCurve(rate, compute_bounds, n, exact=estimate_exact_rate(count, n))


def estimate_exact_rate(count: float, n: float) -> ConfidenceCurve:
    """Return the Clopper-Pearson bounds for `count` outcomes in `n` independent cases."""

    def compute_bounds(alpha: float, growth: float) -> Bounds:
        successes, failures = count * growth, (n - count) * growth
        return (
            compute_beta_quantile(successes, failures + 1, alpha / 2),
            1 - compute_beta_quantile(failures, successes + 1, alpha / 2),
        )

    return ConfidenceCurve(count / n, compute_bounds, n)


def estimate_ratio(
    numerators: Values, denominators: Values, *, clusters: Clusters = None, weights: Values | None = None
) -> ConfidenceCurve:
    """Estimate the ratio of the weighted sums of `numerators` and of the non-negative `denominators`.

    The ratio's error is the mean residual over the mean denominator, so each bound of the residual's mean is divided
    by the lower bound of the denominator's.
    """
    denominator = estimate_mean(denominators, clusters=clusters, weights=weights, value_range=(0, math.inf))
    if not (denominator.value > 0 and np.isfinite(numerators).all()):
        return ConfidenceCurve()
    ratio = float(np.average(numerators, weights=weights)) / denominator.value
    residuals = numerators - ratio * denominators
    if np.abs(residuals).max() <= _RELATIVE_TOLERANCE * np.abs(numerators).max():
        return ConfidenceCurve(ratio)
    residual = estimate_mean(residuals, clusters=clusters, weights=weights)
    floor = 0.0 if numerators.min() >= 0 else -math.inf

    def compute_bounds(alpha: float, growth: float) -> Bounds:
        divisor, error = denominator.compute_interval(alpha, growth).low, residual.compute_interval(alpha, growth)
        if divisor <= 0:
            return floor, math.inf
        return max(floor, ratio + error.low / divisor), ratio + error.high / divisor

    return ConfidenceCurve(ratio, compute_bounds)
