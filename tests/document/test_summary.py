import re
from datetime import date

import pytest

from evidencepack.document.sections.matters import list_matters
from tests.builds import build_pack, record_review
from tests.documents import GERMAN, JAPANESE, RenderedDocument, create_metric, format_csv
from tests.packs import EditablePack

PUBLIC_SCORES = ("78.4", "82.0", "1391", "1396", "81.3")


def list_labels(document):
    return [matter.label for matter in list_matters(document.view.index)]


def write_routing(pack, failures_by_team, case_count=100):
    """Replace the minimal sample's results with `case_count` cases for each team."""
    rows = [
        (f"{team}{i}", team, int(i >= count)) for team, count in failures_by_team.items() for i in range(case_count)
    ]
    pack.write("routing.csv", format_csv("ticket,team,correct", rows))
    return pack.edit({"evals.0.dataset.cases": len(rows), "evals.0.slice_columns": ["team"]})


def test_summary_states_identity_proposal_and_criteria(sample):
    for fact in (
        "Policy applied",
        sample.context.digest,
        "No review of this version of the pack is on record.",
        "larkspur-2-2026-08-04",
        "system_prompt = support-v7",
        "at least 90% 97.5% (92.9 to 99.1) 120 ◆ Met",
        "Untested risk: Safety. The abuse and self-harm suite",
        "instructions injected through retrieved articles",
    ):
        assert fact in sample.summary
    assert "complete" not in sample.summary


def test_summary_counts_stage_criteria_apart_from_model(sample):
    assert "Larkspur 2: 4 met. Pipeline stages: 1 met." in sample.summary


def test_summary_counts_criterion_that_only_rival_was_measured_on(pack):
    document = RenderedDocument(pack.edit({"evals.2.results.0.model": "marlin"}))
    assert "2 not computed for Larkspur 2" in document.summary
    assert document.get_answer("bounds clear").startswith("No, not for")


def test_summary_lists_failed_criteria_first(varied):
    assert re.findall(r"[▼△◆] (\w+)", varied.summary)[:3] == ["Not", "Inconclusive", "Met"]


def test_matters_include_every_finding_in_order_of_seriousness(varied):
    matters, labels = list_matters(varied.view.index), list_labels(varied)
    assert {finding.rule for finding in varied.context.checked.findings} <= {matter.rule for matter in matters}
    expected_order = ["Criterion not met", "Inconclusive", "Untested risk", "Waiver", "Public results"]
    assert sorted(expected_order, key=labels.index) == expected_order
    assert labels[-1] == "Public results"


def test_matters_give_waiver_with_finding_owner_and_reason(varied):
    assert "by Model risk until 31 Mar 2099: The classifier is always called at temperature zero." in varied.summary
    assert "No result covers these stages of the pipeline: generation" in varied.summary


def test_matters_group_warnings_on_public_results_by_rule(varied):
    assert varied.summary.count("This applies to Arena-Hard-Auto (§4.1), Chatbot Arena (§4.2) and MMLU-Pro") == 1


def test_summary_is_never_shortened(crowded):
    assert crowded.summary.count(GERMAN) >= 63 + 78
    assert JAPANESE * 10 in crowded.summary


def test_summary_omits_public_score_and_section_four_quotes_it(varied):
    assert not [score for score in PUBLIC_SCORES if score in varied.summary]
    assert "94.0% of cases [Table 3.1.A]" in varied.summary
    assert "Public scores are printed only beside their caveats (§4)" in varied.summary
    quotation = varied.get_section("figures")
    assert "Marlin Pro scores 82.0% on Arena-Hard [§4.1]" in quotation
    assert "Judge bias: It inflates the score." in quotation


def test_summary_omits_score_of_benchmark_outside_catalogue(minimal_pack):
    rationale = (
        "Marlin scored 87.5% on WinoGrande, prompt set v1.1, April 2024. Its prompts are far from our task. "
        "Our own held-out eval of 200 tickets carries the decision."
    )
    document = RenderedDocument(minimal_pack.edit({"decision.rationale": rationale}))
    assert "87.5" not in document.summary
    assert rationale in document.get_section("figures")


@pytest.mark.parametrize(
    ("failure_count", "expected_labels"), [(10, []), (18, ["Weak slice"]), (35, ["Failing slice"])]
)
def test_matters_report_slice_below_threshold(minimal_pack, failure_count, expected_labels):
    document = RenderedDocument(write_routing(minimal_pack, dict.fromkeys("abcd", 1) | {"e": failure_count}))
    assert [label for label in list_labels(document) if "slice" in label] == expected_labels
    assert f"team “e”, {100 - failure_count}" in document.get_answer("worst slice")


def test_matters_give_result_without_criterion_once(minimal_pack):
    rows = [(i, 1, int(i < 80)) for i in range(200)]
    minimal_pack.write("routing.csv", format_csv("ticket,correct,polite", rows))
    for topic in ("correctness", "tone"):
        document = RenderedDocument(minimal_pack.edit({"evals.0.metrics.1": create_metric("polite", covers=topic)}))
        assert document.summary.count("40.0%") == 1


def test_matters_attribute_earlier_breach_to_version_that_ran(complaints):
    assert "at least 90% in 2026-10 (on version larkspur-2-2026-05-12), with 81.0%" in complaints.summary


@pytest.mark.parametrize(("variant_count", "is_reported"), [(1, False), (12, True)])
def test_matters_report_choice_among_variants(minimal_pack, variant_count, is_reported):
    document = RenderedDocument(minimal_pack.edit({"decision.prompt_variants_tried": variant_count}))
    assert ("The author tried 12 prompt variants" in document.summary) == is_reported
    assert document.get_answer("variants") == f"Runs tried: not stated. Prompt variants tried: {variant_count}."


def test_matters_keep_reason_of_risk_declared_not_applicable(minimal_pack):
    document = RenderedDocument(
        minimal_pack.edit({"gaps.0.status": "not-applicable", "gaps.1.status": "untested", "gaps.1.due": "2099-03-01"})
    )
    assert "Not applicable: Grounding. Nothing is retrieved." in document.summary
    assert "Untested risk: Refusal. Every ticket must go to some queue. Due 1 Mar 2099." in document.summary


def test_summary_shows_tested_quantity_of_each_criterion_kind(complaints):
    for quantity in (
        "weakest slice: language",
        "; overall",
        "difference from that reference",
        "widest gap:",
        "0 failures",
    ):
        assert quantity in complaints.summary
    assert "pass^4, the share of cases that pass in all 4 trials" in complaints.summary
    assert complaints.html.partition("<nav")[0].count('<svg class="strip"') == len(
        complaints.view.summary.criteria.rows
    )


def test_summary_without_recommendation_names_each_model(tmp_path):
    summary = RenderedDocument(EditablePack(tmp_path / "pack", "catalogue-search")).summary
    assert "No model is recommended." in summary
    assert re.search(r"all-MiniLM-L6-v2: \d not met.*e5-small-v2: \d", summary)
    assert "required sample size" in summary


def test_review_status_shows_rejection_beside_later_approval(minimal_pack, tmp_path):
    directory = build_pack(minimal_pack, tmp_path / "out")
    record_review(directory, minimal_pack, "reject", reviewer="Legal")
    record_review(directory, minimal_pack, "approve", independent=True)
    document = RenderedDocument(minimal_pack)
    assert re.search(
        r"Reject, recorded by Legal .* this version; not attested.*Approve, recorded by Model risk", document.summary
    )
    decision = document.get_section("decision")
    assert "Reject, recorded on 2 Jan 2027" in decision
    assert "Signature and date" not in decision
    assert document.get_answer("reviewer independent").count("declares independence") == 1


def test_review_status_marks_decision_on_earlier_version_as_superseded(minimal_pack, tmp_path):
    record_review(build_pack(minimal_pack, tmp_path / "out"), minimal_pack, reviewer="Service desk team")
    document = RenderedDocument(minimal_pack.edit({"title": "Another title"}))
    assert "No review of this version of the pack is on record. Superseded: Approve" in document.summary
    assert "Signature and date" in document.get_section("decision")
    assert "is the pack’s owner" in document.get_answer("reviewer independent")


def test_findings_log_keeps_answered_finding_open_and_marks_overdue_condition(minimal_pack, tmp_path):
    finding = {"text": "Test Welsh.", "section": "3.1", "severity": "high", "owner": "Desk"}
    options = {"findings": [finding], "conditions": [{"text": "Add a rollback plan.", "due": "2027-01-03"}]}
    record_review(build_pack(minimal_pack, tmp_path / "out"), minimal_pack, "approve-with-conditions", **options)
    minimal_pack.edit({"responses": [{"finding": "R1.1", "response": "Noted."}]})
    log = RenderedDocument(minimal_pack, today=date(2027, 4, 1)).get_section("findings-log")
    assert "R1.1 Test Welsh. Finding; section 3.1; severity high; owner Desk Noted. Answered" in log
    assert "due date 3 Jan 2027 No response Open, overdue" in log


def test_matters_report_failing_slice_of_failed_criterion_and_rival_estimate(tmp_path):
    summary = RenderedDocument(EditablePack(tmp_path / "pack", "visual-rag")).summary
    assert re.search(r"Failing slice: In [^:]*Table 3\.6\.A[^:]*: listed “under 3 days”, 29\.5%", summary)
    assert re.search(r"Marlin Vision has the better estimate on [^:]*Table 3\.6\.A[^:]*: not significant", summary)


def test_matters_report_weak_rater_agreement(complaints, tmp_path):
    assert "often disagree" not in complaints.summary
    assert "often disagree: alpha is 0.51" in RenderedDocument(EditablePack(tmp_path / "pack", "side-by-side")).summary


def test_matters_name_unstated_governance_facts_above_low_tier(complaints, minimal_pack):
    assert "Not stated" not in list_labels(complaints) + list_labels(RenderedDocument(minimal_pack))
    minimal_pack.edit({"deployment.risk_tier": "high", "deployment.prohibited_uses": ["closing a ticket"]})
    assert "gives no reason for its risk tier, no owner for any criterion and" in RenderedDocument(minimal_pack).summary


def test_summary_marks_verdict_that_was_measured_on_another_version(minimal_pack):
    assert "another version" not in RenderedDocument(minimal_pack).summary
    summary = RenderedDocument(minimal_pack.edit({"evals.0.results.0.model_version": "marlin-pro-2025-01-01"})).summary
    assert "1 met. Measured on another version: 1 of 1." in summary
    assert "Run on another version: marlin-pro-2025-01-01" in summary


def test_open_condition_is_one_matter_until_it_is_closed(minimal_pack, tmp_path):
    conditions = [{"text": "Add a rollback plan.", "due": "2027-03-01"}]
    directory = build_pack(minimal_pack, tmp_path / "out")
    record_review(directory, minimal_pack, "approve-with-conditions", conditions=conditions)
    document = RenderedDocument(minimal_pack)
    assert re.search(r"Condition R1.C1 by Model risk has not been closed .* due on 1 Mar 2027", document.summary)
    assert list_labels(RenderedDocument(minimal_pack, today=date(2027, 4, 1))).count("Open review item") == 1
    record_review(directory, minimal_pack, closes=["R1.C1"])
    assert "Open review item" not in list_labels(RenderedDocument(minimal_pack))


def test_each_summary_plot_labels_the_ends_of_its_scale(complaints):
    table = re.search(r'(?s)<table class="data criteria">.*?</table>', complaints.html)[0]
    labels = [re.findall(r">([^<]+)</text>", plot) for plot in re.findall(r"(?s)<svg.*?</svg>", table)]
    assert list(map(len, labels)) == [2] * len(complaints.view.summary.criteria.rows)
    assert ["0", "5"] in labels  # a failure count
    assert any(low.endswith("%") and high == "100%" for low, high in labels)


@pytest.mark.parametrize(("failure_count", "is_reported"), [(3, False), (20, True)])
def test_summary_reports_significant_regression_since_earlier_version(
    minimal_pack, tmp_path, failure_count, is_reported
):
    build_pack(write_routing(minimal_pack, {"north": 2}), tmp_path / "out")
    document = RenderedDocument(write_routing(minimal_pack, {"north": failure_count}), since=str(tmp_path / "out"))
    assert ("significantly worse than in the earlier version: it was 98.0%" in document.summary) == is_reported


def test_summary_calls_risk_with_metric_and_gap_partly_tested(minimal_pack):
    topics = ("correctness", "grounding", "refusal", "safety", "latency", "cost")
    gaps = [{"topic": topic, "reason": "No suite exists yet."} for topic in topics]
    summary = RenderedDocument(minimal_pack.edit({"gaps": gaps})).summary
    assert "Partly tested risk: Correctness." in summary
    assert "Untested risk: Safety." in summary
