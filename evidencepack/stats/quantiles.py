"""Quantiles, bounded by inverting the bounds on the share of values below each order statistic."""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from evidencepack.stats.intervals import UNIT_RANGE, Bounds, Clusters, ConfidenceCurve, Values
from evidencepack.stats.means import UnitMoments, estimate_exact_rate, estimate_from_moments, estimate_unit_mean

type _ShareEstimator = Callable[[int], ConfidenceCurve]
"""Takes a rank, and estimates the population share that so many of the smallest values represent."""


def estimate_quantile(
    values: Values, level: float, *, clusters: Clusters = None, weights: Values | None = None
) -> ConfidenceCurve:
    """Estimate the `level` quantile of `values`. For independent cases the bounds are the exact order statistics."""
    n = len(values)
    if not n:
        return ConfidenceCurve()
    order = np.argsort(values)
    ordered = values.take(order)
    ordered_weights = None if weights is None else weights.take(order)
    estimate_share: _ShareEstimator
    if clusters is not None:
        estimate_share = cache(_create_clustered_estimator(clusters.take(order), ordered_weights))
    elif ordered_weights is not None:
        estimate_share = _create_weighted_estimator(ordered_weights)
    else:
        estimate_share = partial(estimate_exact_rate, n=n)

    def get_order_statistic(rank: int) -> float:
        return -math.inf if rank < 1 else math.inf if rank > n else float(ordered[rank - 1])

    def find_bound(is_reached: Callable[[int], bool]) -> float:
        """Return the order statistic of the first rank that `is_reached`. Bisection ends early among tied values."""
        low, high = 0, n + 1
        while get_order_statistic(low) != get_order_statistic(high):
            middle = (low + high) // 2
            low, high = (low, middle) if is_reached(middle) else (middle + 1, high)
        return get_order_statistic(low)

    def compute_bounds(alpha: float, growth: float) -> Bounds:
        return (
            find_bound(lambda rank: estimate_share(rank).compute_interval(alpha, growth).high > level),
            find_bound(lambda rank: estimate_share(rank).compute_interval(alpha, growth).low >= level),
        )

    return ConfidenceCurve(_select_quantile(ordered, level, ordered_weights), compute_bounds)


def _create_clustered_estimator(clusters: NDArray[np.integer], weights: Values | None) -> _ShareEstimator:
    """Return the estimator for cases that have `clusters` and `weights`, both in order of value."""
    sizes = np.bincount(clusters, weights).astype(float)
    units = clusters if sizes.all() else (np.cumsum(sizes > 0, dtype=np.int32) - 1).take(clusters)
    sizes = sizes[sizes > 0]

    def estimate_share(rank: int) -> ConfidenceCurve:
        above = np.bincount(units[rank:], None if weights is None else weights[rank:], len(sizes))
        return estimate_unit_mean(1 - float(above.sum() / sizes.sum()), 1 - above / sizes, sizes, UNIT_RANGE)

    return estimate_share


def _create_weighted_estimator(weights: Values) -> _ShareEstimator:
    """Return the estimator for independent cases that have `weights`, in order of value. A call takes constant time."""
    shares = weights / weights.sum()
    n, largest_share = len(shares), float(shares.max())
    sums, squares = (np.cumulative_sum(each, include_initial=True) for each in (shares, shares * shares))

    def estimate_share(rank: int) -> ConfidenceCurve:
        value, below, concentration = float(sums[rank] / sums[n]), float(squares[rank]), float(squares[n])
        # The residual is 1 - `value` for each of the first `rank` cases, and -`value` for the others.
        cross_term, variance = (below * (1 - value) ** k + (concentration - below) * (-value) ** k for k in (1, 2))
        moments = UnitMoments(
            n, largest_share, concentration, cross_term, variance, (rank == n) - value, (rank > 0) - value
        )
        return estimate_from_moments(value, moments, UNIT_RANGE)

    return estimate_share


def _select_quantile(ordered: Values, level: float, weights: Values | None) -> float:
    """Return the `level` quantile of the sorted values `ordered`, in which a failed case may be infinite.

    It is interpolated linearly, or with `weights` is the smallest value whose cumulative weight reaches `level`.
    """
    if weights is not None:
        cumulative_weights = np.cumsum(weights)
        cumulative_weights /= cumulative_weights[-1]
        return float(ordered[np.searchsorted(cumulative_weights, level)])
    position = (len(ordered) - 1) * level
    below, above = float(ordered[math.floor(position)]), float(ordered[math.ceil(position)])
    return below if math.isinf(below) or below == above else below + (above - below) * (position % 1)
