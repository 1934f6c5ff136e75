import shutil

import numpy as np
import pytest

from tests.analysis.outcomes import create_outcomes
from tests.harness import synthetic_logs as logs

MARGIN = {"no_worse_than": "marlin", "margin": "2%"}
OUTCOMES = create_outcomes(540, 60)
TIMES = np.random.default_rng(1).integers(200, 2000, 600)
SCORES = np.random.default_rng(2).random(600).round(3)
MEAN = {"statistic": "mean", "worst": 0, "best": 1}


@pytest.mark.parametrize("column", ["latency_ms", "Response Time", "elapsed"])
def test_copy_for_another_model_is_refused_by_an_unread_timing_column(runner, column):
    table = {"x": OUTCOMES, column: TIMES}
    error = runner.get_error(table, table, criterion=MARGIN)
    assert "`marlin` are a copy of those of `lark`: all 600 rows" in error.message
    assert f"`{column}`" in error.message


def test_copy_is_refused_after_it_is_sorted_renumbered_and_saved_as_floats(runner):
    order = np.argsort(TIMES)
    copy = {"x": OUTCOMES[order], "latency": TIMES[order].astype(float)}
    assert "a copy" in runner.get_error({"x": OUTCOMES, "latency": TIMES}, copy, criterion=MARGIN).message


def test_copy_is_refused_by_a_latency_metric(runner):
    metric = {"statistic": "p95", "unit": "ms", "covers": ["latency"]}
    error = runner.get_error({"x": TIMES}, {"x": TIMES}, metric=metric, criterion={"at_most": 3000})
    assert "the same time in `x`" in error.message


def test_copied_period_of_a_column_is_refused(runner):
    table = {"x": np.tile(OUTCOMES, 2), "latency": np.tile(TIMES, 2), "month": np.repeat(["2026-09", "2026-10"], 600)}
    error = runner.get_error(table, period_column="month")
    assert "`lark` in 2026-10 are a copy of those of `lark` in 2026-09" in error.message


def test_copied_log_is_refused_as_a_new_period(runner):
    (path,) = logs.write_garak(runner.directory)
    shutil.copy(path, runner.directory / "copy.jsonl")
    files = {"2026-10": path.name, "2026-11": "copy.jsonl"}
    results = [{"model": "lark", "file": file, "period": period, "cases": 8} for period, file in files.items()]
    settings = {"results": results, "metric": {"column": "leak.Number"}}
    assert "the two logs are identical" in runner.get_error(**settings).message
    (runner.directory / "copy.jsonl").write_text(path.read_text().replace("T10:00", "T11:00"))
    assert len(runner.get_result(**settings).periods) == 2


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {}),
        ({"latency": TIMES}, {"latency": TIMES + 1}),
        ({"latency": TIMES // 1000}, {"latency": TIMES // 1000}),
        ({"latency": TIMES}, {}),
        ({"call_duration": TIMES, "input_tokens": TIMES}, {"call_duration": TIMES, "input_tokens": TIMES}),
        ({"retrieval_latency": TIMES}, {"retrieval_latency": TIMES, "x": np.roll(OUTCOMES, 1)}),
    ],
)
def test_equal_outcomes_of_separate_runs_meet_a_margin(runner, first, second):
    result = runner.get_result({"x": OUTCOMES} | first, {"x": OUTCOMES} | second, criterion=MARGIN)
    assert result.verdict == "met"


@pytest.mark.parametrize("metric", [MEAN, {"pass_if": {"at_least": 0.1}}])
def test_identical_continuous_scores_do_not_meet_a_margin(runner, metric):
    result = runner.get_result({"x": SCORES}, {"x": SCORES}, metric=metric, criterion=MARGIN)
    assert result.verdict == "inconclusive"
    assert "same score in all 600 cases" in result.verdict_note
    other_scores = np.append(SCORES[:-1], SCORES[-1] - 0.001)
    assert runner.get_result({"x": SCORES}, {"x": other_scores}, metric=metric, criterion=MARGIN).verdict == "met"


def test_identical_ratings_meet_a_margin(runner):
    table = {"x": (SCORES * 4).round() / 4}
    assert runner.get_result(table, table, metric=MEAN, criterion=MARGIN).verdict == "met"


@pytest.mark.parametrize(("period", "is_refused"), [("2026-12", True), ("2026-11-21", False), ("2026-10", False)])
def test_log_is_refused_for_a_period_that_began_after_it(runner, period, is_refused):
    (path,) = logs.write_garak(runner.directory)
    results = [{"model": "lark", "file": path.name, "period": period, "cases": 8}]
    errors = runner.check(results=results, metric={"column": "leak.Number"}).errors
    assert any("is a run of 2026-11-20, before its period" in error.message for error in errors) == is_refused
