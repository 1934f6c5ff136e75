"""`--gate` passes only if the recommended model met every criterion."""

import pytest

from tests.validation.examples import check_overlay

OVERLAY = """
    models: [{{id: heron, name: Heron 3, version: heron-3-2026-05-02}}]
    evals:
      - id: routing
        results: [{{model: heron, file: routing.csv}}]
        metrics: [{{id: correct, better: higher{criterion}}}]
"""


@pytest.mark.parametrize(("criterion", "severity"), [("", "error"), (", criterion: null", "warning")])
def test_criterion_without_a_result_fails_the_gate(tmp_path, criterion, severity):
    report = check_overlay(tmp_path, OVERLAY.format(criterion=criterion), gate=True)
    assert [finding.severity for finding in report.findings if finding.rule == "untested-model"] == [severity]


def test_absent_cases_fail_the_gate(tmp_path):
    overlay = "evals: [{id: routing, dataset: {cases: 300}, results: [{model: marlin, file: routing.csv, cases: 200}]}]"
    error, warning = check_overlay(tmp_path, overlay, gate=True).findings
    assert (error.rule, error.severity, warning.rule) == ("criterion-inconclusive", "error", "filtered-rows")
    assert "only 200 of the dataset's 300" in warning.message
