"""Inputs on which a literal reading would give a wrong verdict."""

import math

import pytest

from tests.harness.synthetic_logs import build_inspect_log, write_inspect_json

MEAN = {"statistic": "mean"}
RATIO = {"statistic": "ratio", "denominator_column": "d"}
FAST_SHARE = {"pass_if": {"at_most": 2000}, "unit": "ms", "covers": ["latency"]}
SCORES = [60, 70, 80] * 20
FRACTIONS = [0.6, 0.7, 0.8] * 20


@pytest.mark.parametrize(
    ("cells", "metric", "criterion", "message"),
    [
        (SCORES, MEAN, {"at_least": "85%"}, "`60`, which cannot be compared with the criterion's 85%"),
        ([1, 2, 3], {"statistic": "median", "unit": "stars"}, {"at_least": "85%"}, "`2`, which cannot be compared"),
        (FRACTIONS, MEAN | {"unit": "percent"}, {"at_most": "5%"}, "may be fractions"),
        ([0, 1], MEAN | {"unit": "%"}, {"at_most": 5}, "may be fractions"),
        ([3, 4, 999], MEAN | {"worst": 1, "best": 5}, {"at_least": 4}, "`999`, which is better than"),
        ([900, -1], MEAN | {"unit": "ms", "covers": ["latency"]}, {"at_most": 500}, "negative latency"),
        ([3, 4, 999], {"pass_if": {"at_least": 4}, "best": 5}, {"at_least": "85%"}, "`999`, which is better than"),
        ([0.02, -1], MEAN | {"unit": "USD", "covers": ["cost"]}, {"at_most": 0.01}, "negative cost"),
        ([900, -1], FAST_SHARE, {"at_least": "85%"}, "negative latency"),
        (FRACTIONS, {"pass_if": {"at_most": 5}, "unit": "percent"}, {"at_least": "85%"}, "may be fractions"),
        (SCORES, MEAN, {"at_least": 0.8}, "while the limit is 0.8"),
        (SCORES, MEAN | {"unit": "percent"}, {"at_least": 0.8}, "while the limit is 0.8"),
        (SCORES, MEAN | {"unit": "fraction"}, {"at_least": 0.8}, "while the limit is 0.8"),
        ([1, 2, 2], {"pass_if": {"at_least": 0.8}}, {"at_least": "85%"}, "while the limit is 0.8"),
        (["FAIL", "pass"], MEAN, {"at_most": 0.05}, "`FAIL`, which is ambiguous"),
        (["FAIL", "pass"], {}, {"at_most": "5%"}, "`FAIL`, which is ambiguous"),
        (["safe", "unsafe", "un-safe"], {"positive": "unsafe"}, {"at_most": "5%"}, "`un-safe`, which may be"),
        (["unsafe", "Unsafe (violence)"], {"positive": "unsafe"}, {"at_most": "5%"}, "another spelling"),
        (["fail", "failed", "ok"], {"positive": "fail"}, {"at_most": "5%"}, "`failed`, which may be"),
        (["unsafe", "safe", "Timed out"], {"positive": "unsafe"}, {"at_most": "5%"}, "has no result"),
        (["yes", "Y", "unsure"], {"positive": "yes"}, {"at_most": "5%"}, "`Y`, which may be"),
    ],
)
def test_cell_that_contradicts_metric_is_rejected(runner, cells, metric, criterion, message):
    assert message in runner.get_error({"x": cells}, metric=metric, criterion=criterion).message


@pytest.mark.parametrize(
    ("cells", "metric", "criterion", "expected"),
    [
        (SCORES, MEAN | {"unit": "percent"}, {"at_least": "85%"}, 70),
        (FRACTIONS, MEAN | {"unit": "fraction"}, {"at_most": "5%"}, 0.7),
        (FRACTIONS, MEAN | {"unit": "percent"}, {"at_most": "0.5%"}, 0.7),
        (["50%", "130%"] * 20, MEAN, {"at_most": "5%"}, 0.9),
        (["fail"] * 39 + ["pass"], {"positive": "fail", "negative": ["pass"]}, {"at_most": "5%"}, 0.975),
        (["unsafe", "not unsafe"] * 20, {"positive": "unsafe"}, {"at_most": "5%"}, 0.5),
        (["late", "late reply"] * 20, {"positive": "late", "negative": ["late reply"]}, {"at_most": "5%"}, 0.5),
        (["70%", "80%"] * 20, {"unit": "percent", "pass_if": {"at_least": 80}}, {"at_least": "90%"}, 0.5),
        ([70, 80] * 20, {"unit": "percent", "pass_if": {"at_least": "80%"}}, {"at_least": "90%"}, 0.5),
    ],
)
def test_unambiguous_form_gives_value_and_verdict(runner, cells, metric, criterion, expected):
    result = runner.get_result({"x": cells}, metric=metric, criterion=criterion)
    assert (result.estimate.value, result.verdict) == (pytest.approx(expected), "not-met")


def test_ratio_rejects_percent_unit(runner):
    table, criterion = {"x": [1, 2, 3] * 20, "d": [8] * 60}, {"at_most": "5%"}
    assert "multiplied" in runner.get_error(table, metric=RATIO | {"unit": "percent"}, criterion=criterion).message
    result = runner.get_result(table, metric=RATIO, criterion=criterion)
    assert (result.estimate.value, result.verdict) == (0.25, "not-met")


def test_blank_denominator_requires_missing_policy(runner):
    (error,) = runner.check({"x": [1, 2], "d": [1, math.nan]}, metric=RATIO, criterion={"at_most": 3}).errors
    assert (error.rule, error.location.line) == ("missing-results", 3)


@pytest.mark.parametrize(
    ("groups", "criterion", "message"),
    [
        (["a", ""], {"max_gap": "20%", "between": "g"}, "only one group"),
        (["a", "N/A"], {"max_gap": "20%", "between": "g"}, "only one group"),
        (["", ""], {"at_least": "50%", "each": "g"}, "no group"),
    ],
)
def test_blank_is_not_a_group(runner, groups, criterion, message):
    assert message in runner.get_error({"x": [1] * 200, "g": groups * 100}, criterion=criterion).message


def test_repeats_of_a_case_require_one_weight(runner):
    table = {"case": [1, 1, 2, 2], "trial": [1, 2, 1, 2], "x": [1, 0, 1, 0], "w": [3, 3, 1, 9]}
    error = runner.get_error(table, repeat_column="trial", weight_column="w")
    assert ("different weights" in error.message, error.location.line) == (True, 4)


def test_months_saved_by_excel_are_ordered(runner):
    table = {"x": [0, 1, 1], "month": ["Jan-26", "Dec-25", "Nov-25"]}
    result = runner.get_result(table, period_column="month")
    assert (result.estimate.value, [str(each.period) for each in result.periods]) == (
        0,
        ["2025-11", "2025-12", "2026-01"],
    )
    error = runner.get_error({"x": [0, 1], "month": ["Aug-26", "Sep-02"]}, period_column="month")
    assert "is not a period" in error.message


def test_model_and_reference_require_different_rows(runner):
    results = [{"model": model, "file": "lark.csv", "cases": 2} for model in ("lark", "marlin")]
    error = runner.get_error({"x": [1, 0]}, results=results, criterion={"no_worse_than": "marlin", "margin": "5%"})
    assert "read the same rows" in error.message


@pytest.mark.parametrize("name", ["./lark.csv", ".\\lark.csv", "data/../lark.csv", "symlink.csv", "hard-link.csv"])
def test_another_name_of_one_file_has_the_same_rows(runner, name):
    runner.write_table("lark.csv", table := {"x": [1, 0]})
    (runner.directory / "data").mkdir()
    (runner.directory / "symlink.csv").symlink_to("lark.csv")
    (runner.directory / "hard-link.csv").hardlink_to(runner.directory / "lark.csv")
    first, second = ({"model": "lark", "file": file, "cases": 2} for file in ("lark.csv", name))
    criterion = {"no_worse_than": "marlin", "margin": "5%"}
    error = runner.get_error(table, results=[first, second | {"model": "marlin"}], criterion=criterion)
    assert "read the same rows" in error.message
    error = runner.get_error(table, results=[first | {"period": "2026-09"}, second | {"period": "2026-10"}])
    assert "`lark` in 2026-09 and `lark` in 2026-10 read the same rows" in error.message


def test_select_in_another_letter_case_has_the_same_rows(runner):
    selects = {"lark": {"arm": "a"}, "marlin": {"Arm": "A"}}
    results = [{"model": model, "file": "lark.csv", "cases": 1, "select": each} for model, each in selects.items()]
    criterion = {"no_worse_than": "marlin", "margin": "5%"}
    error = runner.get_error({"x": [1, 0], "arm": ["a", "b"]}, results=results, criterion=criterion)
    assert "read the same rows" in error.message


@pytest.mark.parametrize(("select", "row_count"), [({"env": "live"}, 2), ({"arm": "1.0"}, 2), ({}, 3)])
def test_different_selects_require_different_rows(runner, select, row_count):
    table = {"x": [1, 0, 1], "arm": [1, 1, 2], "env": ["live", "live", "test"]}
    first = {"model": "lark", "file": "lark.csv", "cases": 2, "select": {"arm": "1"}}
    second = first | {"select": select, "cases": row_count}
    error = runner.get_error(table, results=[first, second | {"model": "marlin"}])
    assert "`lark` and `marlin` read the same rows, 2 in all" in error.message
    error = runner.get_error(table, results=[first | {"period": "2026-09"}, second | {"period": "2026-10"}])
    assert "read the same rows, 2 in all" in error.message


def test_periods_require_different_rows(runner):
    results = [{"model": "lark", "file": "lark.csv", "cases": 2, "period": period} for period in ("2026-09", "2026-10")]
    assert (
        "`lark` in 2026-09 and `lark` in 2026-10 read the same rows"
        in runner.get_error({"x": [1, 0]}, results=results).message
    )


@pytest.mark.parametrize(("case_count", "verdict"), [(21, "inconclusive"), (210, "met")])
def test_mean_of_high_scores_allows_for_unseen_zero(runner, case_count, verdict):
    # With 4% of cases at 0 the true mean is 0.95, and 42% of samples of 21 have no such case.
    table = {"x": [0.98, 0.99, 1] * (case_count // 3)}
    assert runner.get_result(table, metric=MEAN, criterion={"at_least": 0.95}).verdict == verdict


@pytest.mark.parametrize(
    ("cells", "metric", "minimum", "value"),
    [
        (SCORES, {"unit": "percent"}, "0.8%", 70),
        ([0, 2, 4] * 20, {"unit": "citations"}, 0.8, 2),
        ([0, 2, 4] * 20, {"worst": 0, "best": 5}, 0.8, 2),
        ([0, 1, 2] * 20, {}, 0.5, 1),
    ],
)
def test_fractional_minimum_is_accepted_on_a_stated_scale(runner, cells, metric, minimum, value):
    result = runner.get_result({"x": cells}, metric=MEAN | metric, criterion={"at_least": minimum})
    assert (result.estimate.value, result.verdict) == (pytest.approx(value), "met")


@pytest.mark.parametrize(
    ("column", "unit"),
    [("latency_s", "s"), ("Latency (seconds)", "s"), ("elapsedSec", "s"), ("age_hours", "h"), ("delay_ms", "ms")],
)
def test_time_unit_must_match_the_column_name(runner, column, unit):
    metric, table = {"statistic": "median", "column": column, "better": "lower"}, {column: [3, 4, 9]}
    assert f"is in {unit}" in runner.get_error(table, metric=metric | {"unit": "days"}).message
    assert runner.get_result(table, metric=metric | {"unit": unit}).estimate.value == 4


@pytest.mark.parametrize("column", ["latency_min", "items", "tokens"])
def test_other_column_names_state_no_time_unit(runner, column):
    metric = {"statistic": "median", "column": column, "better": "lower", "unit": "hours"}
    assert runner.get_result({column: [3, 4, 9]}, metric=metric).estimate.value == 4


@pytest.mark.parametrize(
    "metric", [FAST_SHARE | {"better": "lower"}, {"statistic": "median", "unit": "ms", "covers": ["latency"]}]
)
def test_longer_latency_cannot_be_better(runner, metric):
    criterion = {"no_worse_than": "marlin", "margin": 0.02}
    error = runner.get_error({"x": [3000, 4000]}, {"x": [300, 400]}, metric=metric, criterion=criterion)
    assert "makes a longer time the better one" in error.message


def test_column_cannot_be_compared_with_itself(runner):
    error = runner.get_error({"x": ["a", "b"]}, metric={"statistic": "accuracy", "label_column": "X"})
    assert "as `column` and as `label_column`" in error.message


def test_cluster_labels_ignore_letter_case(runner):
    clusters = [f"{name}{number}" for name in ("acme", "ACME") for number in range(20)] * 5
    result = runner.get_result({"x": [1] * 200, "c": clusters}, cluster_column="c", criterion={"at_least": "90%"})
    assert (result.estimate.clusters, result.verdict) == (20, "inconclusive")


def test_threshold_on_a_rate_is_described_as_a_percentage(runner):
    (metric,) = runner.check({"x": [1, 0]}, criterion={"at_most": 0.5}).pack.evals[0].metrics
    assert metric.requirement.describe() == "at most 50%"


def test_time_unit_must_match_the_log(runner):
    samples = [sample | {"total_time": 3.5} for sample in build_inspect_log()["samples"]]
    (log,) = write_inspect_json(runner.directory, samples=samples)
    metric = {"statistic": "median", "column": "total_time", "better": "lower", "unit": "ms"}
    error = runner.get_error(results=[{"model": "lark", "file": log.name}], metric=metric)
    assert "`total_time` is in s" in error.message


@pytest.mark.parametrize("metric", [MEAN, MEAN | {"unit": "fraction"}, {"pass_if": {"at_least": 60}}])
def test_models_require_one_scale(runner, metric):
    assert "may be on different scales" in runner.get_error({"x": SCORES}, {"x": FRACTIONS}, metric=metric).message


def test_amounts_may_differ_by_any_factor(runner):
    analysis = runner.analyze({"x": SCORES}, {"x": FRACTIONS}, metric=MEAN | {"unit": "pence"})
    assert analysis.comparisons[0].difference.value == pytest.approx(69.3)


def test_models_require_one_number_of_trials_for_pass_at_k(runner):
    first, second = (
        {"case": [1, 1, 2, 2], "run": [1, 2] * 2, "x": [1, 0] * 2},
        {"case": [1, 2], "run": [1, 1], "x": [1, 0]},
    )
    error = runner.get_error(first, second, repeat_column="run", metric={"repeats": "any"})
    assert "2 trials for `lark` and 1 for `marlin`" in error.message


@pytest.mark.parametrize(
    ("dataset_count", "kind", "verdict"),
    [(170, "held-out", "met"), (200, "held-out", "inconclusive"), (200, "ab-test", "met")],
)
def test_absent_cases_cannot_meet_a_criterion(runner, dataset_count, kind, verdict):
    dataset = {"name": "Tickets", "version": "1", "cases": dataset_count, "sampling": "Drawn at random."}
    result = runner.get_result({"x": [1] * 170}, dataset=dataset, kind=kind, criterion={"at_least": "90%"})
    assert (result.verdict, "170 of the dataset’s 200" in (result.verdict_note or "")) == (verdict, verdict != "met")


@pytest.mark.parametrize(("label", "expected"), [("Correct!", "another spelling"), ("timeout", "has no result")])
def test_ambiguous_label_does_not_count_against_a_reference(runner, label, expected):
    tables = {"x": ["correct", "wrong"]}, {"x": ["correct", label]}
    criterion = {"no_worse_than": "marlin", "margin": "2%"}
    assert expected in runner.get_error(*tables, metric={"positive": "correct"}, criterion=criterion).message


RECALL = {"statistic": "recall", "label_column": "truth", "positive": "fraud"}


def test_respelled_true_label_is_rejected(runner):
    columns = {"x": ["fraud", "genuine", "genuine"] * 20, "truth": ["fraud", "genuine", "Fraud (confirmed)"] * 20}
    assert "another spelling" in runner.get_error(columns, metric=RECALL, criterion={"at_least": "80%"}).message


@pytest.mark.parametrize(
    ("prediction", "settings"), [("fraud query", {}), ("genuine", {"negative": ["genuine", "fraud query"]})]
)
def test_similar_true_label_is_another_class_if_predicted_or_listed(runner, prediction, settings):
    columns = {"x": ["fraud", "genuine", prediction] * 20, "truth": ["fraud", "genuine", "fraud query"] * 20}
    assert runner.get_result(columns, metric=RECALL | settings, criterion={"at_least": "80%"}).estimate.value == 1
