import numpy as np
import pytest
from scipy import stats

from evidencepack.stats.means import estimate_bounded_rate
from evidencepack.stats.quantiles import estimate_quantile


@pytest.mark.parametrize("n", [5, 6, 71, 72, 400])
@pytest.mark.parametrize("level", [0.5, 0.95])
def test_independent_bounds_match_scipy(n, level):
    values = np.random.default_rng(n).lognormal(size=n)
    low, high = stats.quantile_test(values, p=level).confidence_interval()
    expected = (np.quantile(values, level), np.nan_to_num(low, nan=-np.inf), np.nan_to_num(high, nan=np.inf))
    assert estimate_quantile(values, level).compute_interval()[:3] == pytest.approx(expected)
    singletons = estimate_quantile(values, level, clusters=np.arange(n))
    assert singletons.compute_interval()[:3] == pytest.approx(expected)


def test_weighted_quantile_equals_that_of_the_expanded_sample():
    rng = np.random.default_rng(0)
    values, weights = rng.lognormal(size=200), rng.integers(1, 5, 200)
    expected = np.quantile(np.repeat(values, weights), 0.9, method="inverted_cdf")
    interval = estimate_quantile(values, 0.9, weights=weights.astype(float)).compute_interval()
    assert interval.low < interval.value == expected < interval.high


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("level", [0.5, 0.9, 0.99])
def test_weighted_quantile_of_tied_values_matches_numpy(seed, level):
    rng = np.random.default_rng(seed)
    values, weights = rng.integers(0, 30, 100).astype(float), rng.choice([0.5, 1, 2.5][: seed + 1], 100)
    expected = np.quantile(values, level, weights=weights, method="inverted_cdf")
    assert estimate_quantile(values, level, weights=weights).value == expected


@pytest.mark.parametrize(("failed_count", "is_finite"), [(2, True), (10, False)])
def test_infinite_values_move_the_quantile(failed_count, is_finite):
    values = np.append(np.arange(100.0 - failed_count), np.full(failed_count, np.inf))
    assert np.isfinite(estimate_quantile(values, 0.95).value) == is_finite


@pytest.mark.parametrize("seed", range(12))
def test_bounds_equal_a_scan_of_the_mean_bounds_at_every_rank(seed):
    rng = np.random.default_rng(seed)
    n, level = int(rng.choice([3, 40, 250])), rng.choice([0.5, 0.9])
    values, weights = np.sort(rng.lognormal(size=n).round(rng.integers(4))), rng.uniform(0.5, 4, n)
    clusters = None if seed % 2 else 2 * rng.integers(n // 2 + 1, size=n)
    order = np.argsort(values)  # The order of tied values is the sort's own.
    shares = [
        estimate_bounded_rate(1.0 * np.isin(np.arange(n), order[:rank]), clusters=clusters, weights=weights)
        for rank in range(n + 1)
    ]
    intervals, statistics = [share.compute_interval() for share in shares], [-np.inf, *values, np.inf]
    expected_low = statistics[sum(interval.high <= level for interval in intervals)]
    expected_high = statistics[sum(interval.low < level for interval in intervals)]
    interval = estimate_quantile(values, level, clusters=clusters, weights=weights).compute_interval()
    assert (interval.low, interval.high) == (expected_low, expected_high)
