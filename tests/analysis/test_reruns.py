"""Trials that only some cases have cannot make a criterion met or support a claim."""

import numpy as np
import pytest

CLAIMS = [{"better": "lark", "than": "marlin", "by": "e.m"}]


def retry_failures(first_run, second_run):
    """Return a table with `first_run` for every case, and the start of `second_run` for those that failed it."""
    failed = np.flatnonzero(first_run == 0)
    return {
        "case": [*range(len(first_run)), *failed],
        "run": [1] * len(first_run) + [2] * len(failed),
        "x": [*first_run, *second_run[: len(failed)]],
    }


def create_outcomes(pass_count, case_count):
    return (np.arange(case_count) < pass_count).astype(int)


@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
@pytest.mark.parametrize(("pass_count", "verdict"), [(328, "inconclusive"), (370, "met")])
def test_retried_failures_cannot_meet_a_criterion(runner, step, pass_count, verdict):
    table = retry_failures(create_outcomes(pass_count, 400), create_outcomes(60, 72))
    table = {name: cells[::step] for name, cells in table.items()}
    result = runner.get_result(table, repeat_column="run", criterion={"at_least": "85%"})
    assert (result.estimate.low > 0.85, result.verdict) == (True, verdict)
    assert ("without the 72 extra trials" in (result.verdict_note or "")) == (verdict != "met")


def test_retried_failures_cannot_support_a_claim(runner):
    outcomes = create_outcomes(328, 400)
    rival = {"run": [1] * 400, "x": outcomes}
    report = runner.check(retry_failures(outcomes, create_outcomes(60, 72)), rival, repeat_column="run", claims=CLAIMS)
    (claim,) = report.analysis.claims
    assert (claim.comparison.is_significant, claim.supported, claim.adjusted_p) == (True, False, 1)
    assert any("with the 72 extra trials of some cases left out" in error.message for error in report.errors)
