import numpy as np
import pytest
from scipy import stats

CLAIM = {"better": "lark", "than": "marlin", "by": "e.m"}
SCORE = {"statistic": "mean", "unit": "fraction"}


def create_scores(rng, lead, case_count=25):
    base = rng.uniform(0.3, 0.7, case_count)
    return {"x": (base + rng.normal(lead, 0.05, case_count)).round(4)}, {"x": base.round(4)}


def list_claim_rules(report):
    return [finding.rule for finding in report.findings if "claim" in finding.rule]


@pytest.mark.parametrize(
    ("lead", "case_count", "rules"),
    [
        (0.05, 25, ["claim-inconclusive"]),
        (0.05, 1000, []),
        (0.0, 25, ["unsupported-claim"]),
        (-0.05, 25, ["unsupported-claim"]),
    ],
)
def test_lead_that_only_a_t_test_shows_is_never_supported(runner, rng, lead, case_count, rules):
    report = runner.check(*create_scores(rng, lead, case_count), metric=SCORE, claims=[CLAIM])
    assert list_claim_rules(report) == rules
    assert report.analysis.claims[0].supported == (not rules)


def test_lead_with_blank_cases_is_an_error(runner, rng):
    first, second = create_scores(rng, 0.05)
    first["x"][0] = np.nan
    report = runner.check(first, second, metric=SCORE, claims=[CLAIM], missing="exclude")
    assert list_claim_rules(report) == ["unsupported-claim"]


def test_paired_t_test_on_cluster_means_matches_scipy(runner, rng):
    tables = [table | {"group": np.arange(60) // 5} for table in create_scores(rng, 0.02, 60)]
    (comparison,) = runner.analyze(*tables, metric=SCORE, cluster_column="group").comparisons
    expected = stats.ttest_rel(*(table["x"].reshape(12, 5).mean(axis=1) for table in tables))
    assert comparison.t_test_p_value == pytest.approx(expected.pvalue)


@pytest.mark.parametrize("metric", [SCORE, {"statistic": "mean"}])
def test_unpaired_t_test_matches_scipy(runner, rng, metric):
    first, second = rng.uniform(0.3, 0.9, 25).round(4), rng.uniform(0.4, 0.6, 40).round(4)
    tables = {"x": first}, {"x": second, "case": range(100, 140)}
    (comparison,) = runner.analyze(*tables, metric=metric, kind="ab-test").comparisons
    assert comparison.t_test_p_value == pytest.approx(stats.ttest_ind(first, second, equal_var=False).pvalue)
