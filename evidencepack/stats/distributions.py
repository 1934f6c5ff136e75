"""Quantiles and tail probabilities of the distributions that the intervals use."""

lazy from statistics import NormalDist

from evidencepack.stats.scipy_loader import load_special_function

Z95 = 1.959963984540054
_MIN_SERIES_DF = 100


def compute_normal_critical_value(alpha: float) -> float:
    """Return the z that leaves `alpha` / 2 in each tail."""
    return -NormalDist().inv_cdf(alpha / 2)


def compute_t_critical_value(df: float, alpha: float = 0.05) -> float:
    """Return the t with `df` degrees of freedom that leaves `alpha` / 2 in each tail."""
    if df < _MIN_SERIES_DF or alpha != 0.05:
        return -float(load_special_function("stdtrit")(df, alpha / 2))
    # The Cornish-Fisher series for `alpha` = 0.05 is exact to 1e-9 here, and saves `rank` the import of scipy.
    return Z95 + (2.3722712303 + (2.8224986157 + (2.5558496795 + 1.5895340534 / df) / df) / df) / df


def compute_t_p_value(statistic: float, df: float) -> float:
    """Return the two-sided p-value of the t `statistic` with `df` degrees of freedom."""
    return 2 * float(load_special_function("stdtr")(df, -abs(statistic)))


def compute_beta_quantile(a: float, b: float, probability: float) -> float:
    """Return the `probability` quantile of Beta(`a`, `b`), which is 0 if `a` is 0 and 1 if `b` is 0."""
    return 0.0 if a <= 0 else 1.0 if b <= 0 else float(load_special_function("betaincinv")(a, b, probability))


def compute_sign_p_value(wins: int, losses: int) -> float:
    """Return the two-sided exact p-value of `wins` against `losses`, if each is equally likely."""
    if wins == losses:
        return 1.0
    return min(1.0, 2 * float(load_special_function("betainc")(max(wins, losses), min(wins, losses) + 1, 0.5)))


def compute_chi_square_p_value(statistic: float, df: int) -> float:
    """Return the upper tail probability of `statistic` with `df` degrees of freedom."""
    return float(load_special_function("chdtrc")(df, statistic))
