import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar

import evidencepack
from tests.analysis.outcomes import create_outcomes, create_pairs


def shuffle_rows(table, rng):
    order = rng.permutation(len(table["x"]))
    return {"case": order} | {name: np.asarray(cells)[order] for name, cells in table.items()}


def test_cases_are_paired_by_id_and_not_by_row(runner, rng):
    first, second = create_pairs(100, 15, 4, 30)
    (comparison,) = runner.analyze(first, shuffle_rows(second, rng)).comparisons
    assert comparison.p_value == pytest.approx(mcnemar([[100, 15], [4, 30]]).pvalue, rel=1e-4)
    assert (comparison.paired, comparison.leader, comparison.difference.n) == (True, "lark", 149)


@pytest.mark.parametrize("kind", ["held-out", "ab-test"])
@pytest.mark.parametrize("statistic", ["mean", "median", "p90", "ratio", "auc"])
@pytest.mark.parametrize(("shift", "is_significant"), [(0, False), (1, True)])
def test_difference_combines_clusters_and_weights(runner, rng, kind, statistic, shift, is_significant):
    shared = {"group": np.arange(1200) // 3, "weight": rng.choice([1, 2], 1200), "flag": (rng.random(1200) < 0.7) * 1}
    base = rng.normal(20, 1, 1200)
    first, second = (shared | {"x": base + rng.normal(gain * shared["flag"], 0.3)} for gain in (4 * shift, 0))
    columns = {"ratio": {"denominator_column": "flag"}, "auc": {"label_column": "flag"}}.get(statistic, {})
    settings = {"metric": {"statistic": statistic, **columns}, "cluster_column": "group", "weight_column": "weight"}
    analysis = runner.analyze(first, shuffle_rows(second, rng), kind=kind, **settings)
    (comparison,), values = analysis.comparisons, {r.model: r.estimate.value for r in analysis.results}
    assert comparison.difference.value == pytest.approx(values[comparison.first] - values[comparison.second])
    assert (comparison.paired, comparison.is_significant) == (kind == "held-out", is_significant)
    assert is_significant == (comparison.difference.low > 0 or comparison.difference.high < 0)


@pytest.mark.parametrize(("kind", "reference"), [("held-out", stats.ttest_rel), ("ab-test", stats.ttest_ind)])
def test_difference_of_means_approaches_the_t_test_in_large_samples(runner, rng, kind, reference):
    first = rng.uniform(10, 11, 20_000)
    second = first + rng.uniform(-0.5, 0.5, 20_000)
    (comparison,) = runner.analyze({"x": first}, {"x": second}, metric={"statistic": "mean"}, kind=kind).comparisons
    low, high = reference(first, second).confidence_interval()
    assert high - low < comparison.difference.high - comparison.difference.low < 1.1 * (high - low)


def test_constant_difference_of_unknown_range_has_no_test(runner, rng):
    values = rng.normal(100, 10, 50)
    (comparison,) = runner.analyze({"x": values + 1}, {"x": values}, metric={"statistic": "mean"}).comparisons
    assert (comparison.difference[:3], comparison.p_value) == ((pytest.approx(1), None, None), None)


@pytest.mark.parametrize(("better", "wins"), [("higher", (1, 12)), ("lower", (12, 1))])
def test_sign_test_shows_a_consistent_lead_that_is_too_small_to_bound(runner, better, wins):
    tables = (table | {"group": np.arange(300) % 60} for table in create_pairs(287, 1, 12))
    (comparison,) = runner.analyze(*tables, metric={"better": better}, cluster_column="group").comparisons
    assert comparison.sign_test == (*wins, "cluster", pytest.approx(stats.binomtest(1, 13).pvalue))
    assert not comparison.is_significant


def test_partly_matching_ids_are_reported_and_compared_on_all_cases(runner):
    first = {"case": [f"{index:03}" for index in range(1, 201)], "x": create_outcomes(0, 40).tolist() + [1] * 160}
    second = {"case": range(1, 201), "x": create_outcomes(188, 12)}
    analysis = runner.analyze(first, second)
    (overlap,), (comparison,) = analysis.id_overlaps, analysis.comparisons
    assert (overlap.is_partial, overlap.shared_count, overlap.first_example, overlap.second_example) == (
        True,
        101,
        "001",
        "1",
    )
    assert (comparison.paired, comparison.leader, comparison.difference.value) == (
        False,
        "marlin",
        pytest.approx(-0.14),
    )


def test_disjoint_ids_are_reported_outside_an_ab_test(runner):
    tables = {"case": ["a", "b"], "x": [1, 0]}, {"case": ["c", "d"], "x": [1, 0]}
    assert [overlap.is_disjoint for overlap in runner.analyze(*tables).id_overlaps] == [True]
    assert runner.analyze(*tables, kind="ab-test").id_overlaps == ()


def test_claims_are_holm_adjusted_together(runner):
    first, second = create_pairs(100, 10, 2, 30)
    claims = [{"better": "lark", "than": model, "by": "e.m"} for model in ("marlin", "wren")]
    (alone,), (together, _) = (runner.analyze(first, second, second, claims=claims[:n]).claims for n in (1, 2))
    assert (alone.supported, together.supported) == (True, False)
    assert together.adjusted_p == pytest.approx(2 * alone.adjusted_p)


def test_ab_test_gives_the_same_from_rows_and_from_counts(runner):
    arms = {"lark": (2900, 100), "marlin": (2400, 200)}
    counts = [{"model": model, "counts": {"m": each[0]}, "cases": sum(each)} for model, each in arms.items()]
    from_rows = runner.analyze(*({"x": create_outcomes(*each)} for each in arms.values()), kind="ab-test")
    from_counts = runner.analyze(kind="ab-test", results=counts)
    assert from_rows.comparisons == from_counts.comparisons
    assert from_counts.comparisons[0].lift.value == pytest.approx((24 / 26) / (29 / 30) - 1)
    assert from_counts.arm_balances[0].p_value == pytest.approx(stats.chisquare([3000, 2600]).pvalue)
    planned = [entry | {"share": share} for entry, share in zip(counts, ("54%", "46%"), strict=True)]
    assert not runner.analyze(kind="ab-test", results=planned).arm_balances[0].is_unbalanced


@pytest.mark.parametrize(("models", "unread_rows"), [(["lark"], 7), (["lark", "marlin"], 2)])
def test_row_filter_counts_rows_that_no_entry_reads(runner, models, unread_rows):
    runner.write_table("all.csv", {"x": np.ones(12), "arm": ["lark"] * 5 + ["marlin"] * 5 + ["timeout"] * 2})
    results = [{"model": model, "file": "all.csv", "select": {"arm": model}, "cases": 5} for model in models]
    row_filter = runner.analyze(results=results).row_filters[0]
    assert (row_filter.total_rows, row_filter.selected_rows, row_filter.unread_rows) == (12, 5, unread_rows)


@pytest.mark.parametrize(
    ("blank_count", "missing", "is_supported"),
    [(2, "fail", True), (2, "exclude", True), (26, "fail", False), (30, "fail", False)],
)
def test_blanks_of_the_rival_cannot_support_a_claim(runner, blank_count, missing, is_supported):
    first, second = create_pairs(100, 30, 2, 20)
    second["x"][100 : 100 + blank_count] = np.nan
    report = runner.check(first, second, claims=[{"better": "lark", "than": "marlin", "by": "e.m"}], missing=missing)
    (claim,) = report.analysis.claims
    errors = [error for error in report.errors if error.rule == "unsupported-claim"]
    assert (claim.comparison.is_significant, claim.supported, not errors) == (True, is_supported, is_supported)
    if blank_count < 30:
        assert claim.adjusted_p == pytest.approx(mcnemar([[100, 30 - blank_count], [2, 20]]).pvalue, rel=1e-4)
    for error in errors:
        assert f"with the {blank_count} blank or errored cases of Marlin counted in its favour" in error.message
        assert "Run those cases again" in error.help


def test_lead_that_reverses_without_the_blanks_is_not_supported(runner):
    first, second = create_pairs(100, 80, 30, 20)
    second["x"][100:180] = np.nan
    claims = [{"better": "lark", "than": "marlin", "by": "e.m"}]
    (claim,) = runner.analyze(first, second, claims=claims, missing="fail").claims
    assert (claim.supported, claim.fails_worst_case, claim.adjusted_p) == (False, True, 1)


def test_blanks_of_the_rival_cannot_support_a_claim_on_a_lower_is_better_mean(runner, rng):
    first, second = ({"x": rng.uniform(1, 2, 200)} for _ in range(2))
    second["x"][:60] = np.nan
    metric = {"statistic": "mean", "unit": "s", "better": "lower", "worst": "10"}
    claims = [{"better": "lark", "than": "marlin", "by": "e.m"}]
    (claim,) = runner.analyze(first, second, metric=metric, claims=claims, missing="fail").claims
    assert (claim.comparison.is_significant, claim.supported, claim.fails_worst_case) == (True, False, True)


@pytest.mark.parametrize(("blank_count", "is_supported"), [(3, True), (30, False)])
def test_excluded_cases_of_the_leader_count_against_its_claim(runner, blank_count, is_supported):
    first, second = create_pairs(100, 30, 2, 20)
    first["x"][:blank_count] = np.nan
    report = runner.check(first, second, claims=[{"better": "lark", "than": "marlin", "by": "e.m"}], missing="exclude")
    (claim,) = report.analysis.claims
    assert (claim.comparison.is_significant, claim.supported) == (True, is_supported)
    expected_p_value = mcnemar([[100 - blank_count, 30], [2 + blank_count, 20]]).pvalue if is_supported else 1
    assert claim.adjusted_p == pytest.approx(expected_p_value, rel=1e-4)
    messages = [error.message for error in report.errors if error.rule == "unsupported-claim"]
    assert ["30 excluded cases of Lark counted against it" in each for each in messages] == [True] * (not is_supported)


def test_recommended_arm_is_compared_with_every_other_arm(runner):
    arms = [{"x": np.arange(1000) < count} for count in (200, 300, 500)]
    pack_file = runner.write_pack(*arms, kind="ab-test", criterion={"at_least": "20%"})
    pack_file.write_text(pack_file.read_text().replace('"recommend": "lark"', '"recommend": "marlin"'))
    report = evidencepack.check(pack_file)
    pairs = [(each.first, each.second, round(each.difference.value, 6)) for each in report.analysis.comparisons]
    assert pairs == [("marlin", "lark", 0.1), ("wren", "lark", 0.3), ("marlin", "wren", -0.2)]
    (finding,) = (finding for finding in report.findings if finding.rule == "rival-leads")
    assert finding.message.startswith("Wren is significantly better than the recommended Marlin")
