import numpy as np
import pytest

RNG = np.random.default_rng(0)
SECONDS = RNG.lognormal(1, 0.4, 400).round(2)
MILLISECONDS = RNG.lognormal(6.5, 0.3, 400).round()
FRACTIONS = RNG.random(400).round(2)
LATENCY = {"statistic": "p95", "unit": "ms", "covers": ["latency"], "better": "lower"}
MEAN = {"statistic": "mean"}
CLAIMS = [{"better": "lark", "than": "marlin", "by": "e.m"}]


def get_claim_error(report):
    (error,) = (error for error in report.errors if error.rule == "unsupported-claim")
    return error


@pytest.mark.parametrize(
    ("metric", "criterion"),
    [
        (LATENCY, {"at_most": 2000}),
        ({"unit": "ms", "covers": ["latency"], "pass_if": {"at_most": 2000}}, {"at_least": "95%"}),
    ],
)
def test_times_that_may_be_seconds_do_not_meet_a_limit_in_milliseconds(runner, metric, criterion):
    result = runner.get_result({"x": SECONDS}, metric=metric, criterion=criterion)
    assert result.verdict == "inconclusive"
    assert "are in seconds" in result.verdict_note
    assert (
        runner.get_result({"x_ms": SECONDS}, metric=metric | {"column": "x_ms"}, criterion=criterion).verdict == "met"
    )


@pytest.mark.parametrize(("times", "limit"), [(SECONDS, 20), (SECONDS, 20_000), (MILLISECONDS + 0.5, 100_000)])
def test_times_meet_a_limit_that_is_near_them_or_holds_in_either_unit(runner, times, limit):
    assert runner.get_result({"x": times}, metric=LATENCY, criterion={"at_most": limit}).verdict == "met"


def test_warning_gives_the_remedy_for_an_ambiguous_unit(runner):
    report = runner.check({"x": SECONDS}, metric=LATENCY, criterion={"at_most": 2000})
    (warning,) = (finding for finding in report.findings if finding.rule == "criterion-inconclusive")
    assert warning.message.endswith("are in seconds.")
    assert warning.help.endswith("end the column’s name with `_ms`.")


def test_seconds_do_not_lead_milliseconds(runner):
    criterion = {"no_worse_than": "marlin", "margin": 1}
    report = runner.check({"x": SECONDS}, {"x": MILLISECONDS}, metric=LATENCY, criterion=criterion, claims=CLAIMS)
    assert report.analysis.results[0].verdict == "inconclusive"
    error = get_claim_error(report)
    assert "is not significant at 5% if the times with a median of" in error.message
    assert "`_ms`" in error.help


def test_lead_in_one_unit_is_supported_whatever_the_limit(runner):
    tables = {"x": SECONDS}, {"x": SECONDS * 2}
    (claim,) = runner.analyze(*tables, metric=LATENCY, criterion={"at_most": 300}, claims=CLAIMS).claims
    assert claim.supported


@pytest.mark.parametrize(
    ("metric", "criterion"),
    [
        (MEAN, {"at_most": 5}),
        (MEAN, {"no_worse_than": "marlin", "margin": 2}),
        (MEAN, {"max_gap": 5, "between": "group"}),
        ({"pass_if": {"at_most": 20}}, {"at_least": "90%"}),
        ({"pass_if": {"at_least": 40}}, {"at_most": "5%"}),
    ],
)
def test_fractions_do_not_meet_a_limit_that_may_be_a_percentage(runner, metric, criterion):
    groups = {"group": np.repeat(["a", "b"], 200)}
    tables = {"x": FRACTIONS * np.repeat([0.9, 0.3], 200)} | groups, {"x": FRACTIONS} | groups
    result = runner.get_result(*tables, metric=metric, criterion=criterion)
    assert result.verdict == "inconclusive"
    assert "is a percentage" in result.verdict_note
    assert runner.get_result(*tables, metric=metric | {"unit": "USD"}, criterion=criterion).verdict == "met"


def test_fractions_meet_a_limit_that_holds_on_either_scale(runner):
    assert runner.get_result({"x": FRACTIONS / 50}, metric=MEAN, criterion={"at_most": 5}).verdict == "met"


@pytest.mark.parametrize(
    ("times", "zero_count", "fields", "verdict"),
    [
        (MILLISECONDS, 80, {}, "inconclusive"),
        (MILLISECONDS, 2, {}, "met"),
        (MILLISECONDS, 80, {"best": 0}, "met"),
        (MILLISECONDS // 100, 80, {}, "met"),
    ],
)
def test_latency_of_zero_may_be_a_failed_request(runner, times, zero_count, fields, verdict):
    table = {"x": np.where(np.arange(400) < zero_count, 0, times)}
    result = runner.get_result(table, metric=LATENCY | fields, criterion={"at_most": 2000})
    assert result.verdict == verdict
    assert verdict == "met" or "a latency of 0, which 80 cells have" in result.verdict_note


def test_codes_below_the_scale_do_not_make_the_reference_worse(runner):
    ratings = np.tile([3, 4, 4, 4], 100)
    tables = {"x": ratings}, {"x": np.where(np.arange(400) < 120, -1, ratings + 1)}
    criterion = {"no_worse_than": "marlin", "margin": 0.1}
    report = runner.check(*tables, metric=MEAN | {"worst": 1, "best": 5}, criterion=criterion, claims=CLAIMS)
    assert report.analysis.results[0].verdict == "inconclusive"
    assert "a value below the scale, which 120 cells have" in get_claim_error(report).message


@pytest.mark.parametrize(
    ("scores", "code", "metric", "criterion"),
    [
        (FRACTIONS * 0.3, -1, MEAN | {"unit": "fraction"}, {"at_most": "10%"}),
        (FRACTIONS * 0.3, -1, {"pass_if": {"at_most": 0.5}}, {"at_least": "95%"}),
        (FRACTIONS * 100, 999, MEAN | {"unit": "percent"}, {"at_least": "80%"}),
        (FRACTIONS.round() + 4, 99, {"pass_if": {"at_least": 4}}, {"at_least": "95%"}),
    ],
)
def test_sentinel_does_not_count_as_the_best_score(runner, scores, code, metric, criterion):
    table = {"x": np.where(np.arange(400) < 100, code, scores)}
    result = runner.get_result(table, metric=metric, criterion=criterion)
    assert result.verdict == "inconclusive"
    assert "such as -1 or 999, which 100 cells have" in result.verdict_note


@pytest.mark.parametrize(
    ("scores", "criterion"),
    [(np.tile([-1, -0.5, 0, 0.5], 100), {"at_most": 0.5}), (np.tile([90, 95, 97, 99], 100), {"at_least": 80})],
)
def test_usual_code_within_the_range_of_scores_is_a_score(runner, scores, criterion):
    assert runner.get_result({"x": scores}, metric=MEAN, criterion=criterion).verdict == "met"
