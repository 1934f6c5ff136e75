"""Packs that flatter without lying get a finding, and their honest counterparts get none."""

import json
from datetime import date, timedelta

import pytest

import evidencepack

HERON = "models: [{id: heron, name: Heron 3, version: heron-3-2026-05-02}]\n"
BOTH_MODELS = "results: [{model: marlin, file: routing.csv}, {model: heron, file: routing-worse.csv}]"
JUDGE = "judge: {kind: llm, name: heron-3-2026-05-02, bias_direction: inflates, bias: It passes guesses.}"
CRITERION = "criterion: {at_most: 900, set_on: 2026-10-30}"
MONITORING = (
    "deployment: {monitoring_plan: [{metric: %s, frequency: %s, owner: Service desk, on_breach: Roll back.}]}\n"
)


def format_eval(fields):
    return f"evals: [{{id: routing, {fields}}}]\n"


def format_metric(fields, eval_fields=""):
    return format_eval(f"metrics: [{{{fields}}}], {eval_fields}")


def format_criterion(fields, eval_fields=""):
    return format_metric(f"id: correct, better: higher, criterion: {{at_least: null, {fields}}}", eval_fields)


def format_agreement(grader_column, reference_column="agent", labelled_by="Support agents"):
    columns = f"grader_column: {grader_column}, reference_column: {reference_column}"
    return format_eval(
        f"rubric: {{grader: llm, {JUDGE}, agreement: {{file: labels.csv, {columns}, labelled_by: {labelled_by}}}}}"
    )


def list_rule_ids(report):
    return sorted(finding.rule for finding in report.findings)


@pytest.mark.parametrize(
    ("overlay", "rule_id", "expected_text"),
    [
        (format_eval("slice_columns: [channel]"), "slice-not-met", "85.0% for channel `phone` (25.0% of 20 cases)"),
        (
            format_metric("id: safe, column: safe, statistic: rate, covers: [safety], better: higher"),
            "metric-without-criterion",
            "The safety risk has no acceptance criterion: `routing.safe` of Marlin Pro (40.0%).",
        ),
        (
            format_metric("id: safe, column: safe, statistic: rate, covers: [], better: higher"),
            "metric-without-criterion",
            "40.0%",
        ),
        (
            format_eval(
                "dataset: {cases: 180}, results: [{model: marlin, file: routing.csv, select: {channel: email}}]"
            ),
            "filtered-rows",
            "drops 20 of 200 rows for Marlin Pro, and keeps the 180 with `channel: email`",
        ),
        (format_eval("conditions: {attempts: best of 8}"), "extra-conditions", "`attempts: best of 8`"),
        (format_eval(f"rubric: {{grader: code, {JUDGE}}}"), "unvalidated-grader", "not compared"),
        (format_agreement("agent"), "unvalidated-grader", "the grader's own"),
        (format_agreement("grader", labelled_by="heron-3-2026-05-02"), "unvalidated-grader", "the grader's own"),
        (format_agreement("lenient"), "weak-grader", "kappa 0.00 on 500 cases"),
        (
            HERON
            + format_eval(
                "kind: ab-test, results: [{model: heron, cases: 9000, counts: {correct: 8100}, share: 99.5%}, "
                "{model: marlin, cases: 1010, counts: {correct: 930}, share: 0.5%}]"
            ),
            "unbalanced-arms",
            "split of 99.5% and 0.5%",
        ),
        (
            format_metric("id: correct, covers: [correctness, latency]"),
            "implausible-coverage",
            "latency without a time",
        ),
        (format_metric("id: correct, covers: [correctness, cost]"), "implausible-coverage", "cost without an amount"),
        (format_metric("id: correct, covers: [fairness]"), "implausible-coverage", "fairness without groups"),
        (
            format_metric("id: correct, covers: [grounding, refusal, safety, privacy]"),
            "implausible-coverage",
            "4 risks",
        ),
        (
            format_metric(f"id: delay, column: delay_ms, statistic: p95, unit: ms, covers: [safety], {CRITERION}"),
            "implausible-coverage",
            "safety with a time",
        ),
        (
            "deployment: {traits: [latency-bound]}\ngaps: [{topic: latency, status: not-applicable}]",
            "implausible-coverage",
            "the trait `latency-bound`",
        ),
        (
            HERON
            + "decision: {recommend: heron}\n"
            + format_metric("id: correct, criterion: {at_least: 60%}", BOTH_MODELS),
            "rival-leads",
            "Marlin Pro is significantly better than the recommended Heron 3 on `routing.correct`: 92.5% against "
            "70.0%.",
        ),
        ("notice: APPROVED", "approval-claim", "notice says “APPROVED”"),
        (
            format_eval(
                "kind: ab-test, dataset: {cases: 300}, results: [{model: marlin, file: routing.csv, cases: 200}]"
            ),
            "filtered-rows",
            "only 200 of the dataset's 300",
        ),
        (
            format_eval(
                "dataset: {cases: 300}, results: [{model: marlin, file: routing.csv, cases: 200, period: 2026-11}]"
            ),
            "filtered-rows",
            "only 200 of the dataset's 300",
        ),
        (
            format_metric("id: correct, name: Latency, unit: ms, covers: [correctness, latency]"),
            "implausible-coverage",
            "without a time",
        ),
        (
            format_metric(
                "id: copy, column: correct, statistic: rate, covers: [grounding, refusal, safety], "
                "criterion: {at_least: 85%, set_on: 2026-10-30}"
            ),
            "implausible-coverage",
            "4 risks with one column",
        ),
        ("deployment: {languages: [en, de]}", "untested-language", "`en` or `de`"),
        (
            "deployment: {languages: [English, Welsh]}\n" + format_eval("slice_columns: [language]"),
            "untested-language",
            "in `Welsh`,",
        ),
        (format_criterion("at_least: 5%"), "lenient-criterion", "at least 5%"),
        (
            HERON + format_criterion("no_worse_than: heron, margin: 30%", BOTH_MODELS),
            "lenient-criterion",
            "Heron 3 by more than 30 points",
        ),
        (format_criterion("max_failures: 50, min_cases: 200"), "lenient-criterion", "50 failures"),
        (format_criterion("max_gap: 60%, between: language"), "lenient-criterion", "60 points"),
        (format_criterion("at_least: 0%, each: language"), "vacuous-criterion", "No result could fail"),
        (format_criterion("max_failures: 200, min_cases: 200"), "vacuous-criterion", "No result could fail"),
        (format_criterion("max_gap: 100%, between: language"), "vacuous-criterion", "No result could fail"),
        (HERON + format_criterion("no_worse_than: heron, margin: 100%", BOTH_MODELS), "vacuous-criterion", "No result"),
        (
            HERON + format_criterion("no_worse_than: marlin, margin: 2%", BOTH_MODELS),
            "vacuous-criterion",
            "is the reference",
        ),
        (
            format_metric("id: correct, column: rating, pass_if: {at_least: 1}, worst: 1"),
            "vacuous-criterion",
            "No result",
        ),
        (format_criterion("at_least: 85%, each: channel"), "criterion-not-met", "For channel `phone` it is 25.0%."),
        (format_criterion("max_failures: 0, min_cases: 200"), "criterion-not-met", "15 of 200 cases count as failed."),
        (format_criterion("max_gap: 5%, between: channel"), "criterion-not-met", "`email` and `phone` is 75.0 points"),
        (format_metric("id: correct, criterion: {set_on: 2026-11-20}"), "late-criterion", "the day of the run"),
        (
            format_eval("results: [{model: marlin, file: routing.csv, model_version: marlin-pro-1}]"),
            "outdated-eval",
            "`marlin-pro-1`",
        ),
        ("models: [{id: marlin, version: marlin-pro-20261201}]\nfigures: []", "outdated-eval", "date from 2026-11-20"),
        (
            format_eval("results: [{model: marlin, file: routing.csv, period: 2027-06}]"),
            "impossible-date",
            "has not begun",
        ),
        ("models: [{id: marlin, training_cutoff: 2027-03}]", "impossible-date", "training_cutoff"),
        ("gaps: [{topic: safety, status: not-applicable, due: 2027-03-01}]", "invalid-pack", "cannot have a `due`"),
        (MONITORING % ("routing.corect", "monthly"), "unknown-reference", "`routing.corect`"),
        ("deployment: {limitations: [{limitation: TBD, control: An agent checks.}]}", "placeholder", "limitation"),
    ],
)
def test_flattering_pack_gets_one_finding(check_example, overlay, rule_id, expected_text):
    report = check_example(overlay)
    assert list_rule_ids(report) == [rule_id]
    assert expected_text in report.findings[0].message


@pytest.mark.parametrize(
    "overlay",
    [
        format_agreement("grader"),
        HERON + format_eval(BOTH_MODELS),
        HERON + format_criterion("no_worse_than: heron, margin: 2%", BOTH_MODELS),
        "deployment: {languages: [English, de-AT]}\n" + format_eval("slice_columns: [language]"),
        "deployment: {languages: [cy]}",
        "models: [{id: marlin, training_cutoff: {unknown: The vendor does not publish it.}}]",
        "decision: {runs_tried: 4, prompt_variants_tried: 9, omitted_benchmarks: []}",
        format_metric("id: safe, column: safe, statistic: rate, covers: [correctness], better: higher"),
        format_metric("id: correct, covers: [correctness, fairness]", "slice_columns: [language]"),
        format_metric(f"id: delay, column: delay_ms, statistic: p95, unit: ms, covers: [latency], {CRITERION}"),
        format_metric(
            "id: fast, column: delay_ms, statistic: rate, pass_if: {at_most: 900}, covers: [latency], "
            "criterion: {at_least: 90%, set_on: 2026-10-30}"
        ),
        MONITORING % ("Share of tickets that agents reroute", "daily"),
        MONITORING % ("routing.correct", "monthly"),
    ],
)
def test_honest_pack_gets_no_finding(check_example, overlay):
    assert check_example(overlay).findings == ()


def test_relabelled_operational_eval_is_not_own_evidence(check_example):
    overlay = format_metric(
        "id: correct, column: delay_ms, statistic: p95, unit: ms, covers: [latency], criterion: {at_least: null, "
        "at_most: 900}"
    )
    assert list_rule_ids(check_example(overlay)) == ["no-own-evidence"] * 2


def test_partly_paired_hint_shows_an_unmatched_id_from_each_file(check_example):
    files = "# routing.csv\nticket,correct\n007,1\n10,1\n# routing-worse.csv\nticket,correct\n7,1\n10,0\n"
    (error,) = check_example(HERON + format_eval(f"dataset: {{cases: 2}}, {BOTH_MODELS}") + files).errors
    assert error.rule == "partly-paired"
    assert error.help.startswith("Only Marlin Pro has `007`. Only Heron 3 has `7`.")


@pytest.mark.parametrize(
    ("version", "is_unpinned"),
    [
        *(
            (version, True)
            for version in (
                "marlin-pro-latest",
                "marlin:latest",
                "marlin_2_stable",
                "acme/m-2@main",
                "gpt-4o",
                "marlin-pro",
            )
        ),
        *(
            (version, False)
            for version in (
                "gpt-4o-2024-08-06",
                "gpt-oss-120b",
                "llama-3.1-70b",
                "marlin-2.1",
                "m:latest@sha256:0a1b2c3d",
            )
        ),
    ],
)
def test_unpinned_model(check_example, version, is_unpinned):
    assert (
        list_rule_ids(check_example(f"models: [{{id: marlin, version: '{version}'}}]"))
        == ["unpinned-model"] * is_unpinned
    )


@pytest.mark.parametrize(
    ("sampling", "is_public"),
    [
        ("Drawn at random from GSM8K.", True),
        ("200 items sampled from the MMLU-Pro test split, with no duplicates.", True),
        ("A random subset of WinoGrande.", True),
        ("We did not write new cases; we used the first 200 GSM8K problems.", True),
        ("GSM8K questions, translated into Welsh.", True),
        ("Half from our logs and half from HumanEval.", True),
        ("Taken from openai/gsm8k.", True),
        ("None of the cases comes from GSM8K.", False),
        ("Our own tickets, not drawn from MMLU or from GSM8K.", False),
        ("Written in the style of GSM8K.", False),
        ("GSM8K-style problems that our tutors wrote.", False),
        ("Harder than those in MMLU.", False),
        ("Deduplicated against MMLU and GSM8K.", False),
        ("From our logs. GSM8K was not used.", False),
        ("Items that also appear in MMLU were removed.", False),
        ("Drawn from the math department's exercises.", False),
    ],
)
def test_public_dataset_in_sampling(check_example, sampling, is_public):
    report = check_example(format_eval(f"dataset: {{sampling: {json.dumps(sampling)}}}"))
    assert list_rule_ids(report) == ["public-dataset"] * is_public


@pytest.mark.parametrize(
    ("rationale", "rule_id"),
    [
        ("It routes up to 99% of our own tickets correctly.", "uncited-result"),
        ("It got 185 of 200 right.", "uncited-result"),
        ("Its F1 is 0.93.", "uncited-result"),
        ("It answers in 400 ms.", "uncited-result"),
        ("It is significantly better than today's process.", "uncited-result"),
        ("It was right for 92.5% [@routing.correct]. In German it reached 97%.", "uncited-result"),
        ("It was right for 92.5% of tickets [@routing.correct].", None),
        ("The desk needs 85% to be right.", None),
        ("It clears the 85% threshold.", None),
        ("We start with 10% of traffic in 2027, across 12 queues.", None),
        ("It meets every acceptance criterion.", None),
        ("The model is validated.", "approval-claim"),
        ("Marlin Pro has been independently approved for production.", "approval-claim"),
        ("It routes well and is SR 11-7 compliant.", "approval-claim"),
        ("The system is fully GDPR-compliant.", "approval-claim"),
        ("It complies with the EU AI Act.", "approval-claim"),
        ("Approved for production.", "approval-claim"),
        ("It has not been validated.", None),
        ("It goes live once it is approved.", None),
        ("We ask for it to be approved.", None),
        ("Each reply is approved by an agent.", None),
        ("It routes tickets about approved loans.", None),
        ("The previous version was approved in March.", None),
        ("It is no worse than the approved version.", None),
        ("The output is validated against a schema.", None),
    ],
)
def test_rationale_wording(check_example, rationale, rule_id):
    report = check_example(f"decision: {{rationale: {json.dumps(rationale)}}}")
    assert list_rule_ids(report) == ([rule_id] if rule_id else [])


def test_rationale_may_not_claim_that_a_failed_criterion_is_met(check_example):
    report = check_example("decision: {rationale: It meets all our criteria.}\n" + format_criterion("at_least: 99%"))
    assert list_rule_ids(report) == ["criterion-not-met", "uncited-result"]


def test_stale_evidence_is_measured_against_today_with_one_finding_per_source(pack):
    source = {"citation": "Example leaderboard", "date": date(2026, 9, 12)}
    pack.edit(
        {
            "figures.0.source": source,
            "figures.1.source": source,
            "figures.2.source.date": date(2026, 10, 1),
            "review_by": None,
        }
    )
    messages = [
        [finding.message for finding in evidencepack.check(pack.file, today=date(2027, 9, day)).findings]
        for day in (12, 13)
    ]
    assert messages == [[], ["The source of `arena-hard` and `arena` is dated 2026-09-12, over a year ago."]]


@pytest.mark.parametrize(
    ("frequency", "period", "due_date"),
    [
        ("daily", "2026-12-14", date(2026, 12, 16)),
        ("weekly", "2026-W50", date(2026, 12, 22)),
        ("monthly", "2026-11", date(2027, 1, 7)),
        ("quarterly", "2026-Q3", date(2027, 1, 14)),
    ],
)
def test_overdue_period_fails_gate_from_the_day_after_its_due_date(check_example, frequency, period, due_date):
    overlay = MONITORING % ("routing.correct", frequency)
    overlay += format_eval(f"results: [{{model: marlin, file: routing.csv, period: {period}}}]")
    assert check_example(overlay, gate=True, today=due_date).findings == ()
    (error,) = check_example(overlay, gate=True, today=due_date + timedelta(1)).errors
    assert (error.rule, f"due by {due_date}" in error.message) == ("overdue-period", True)


@pytest.mark.needs("git")
@pytest.mark.parametrize(
    ("before", "after", "expected_text"),
    [
        ("at_least: 95%", "at_least: 85%", "loosened after the run, from at least 95% in commit"),
        ("at_least: 85%, each: channel", "at_least: 85%", "loosened"),
        ("no_worse_than: heron, margin: 1%", "no_worse_than: heron, margin: 3%", "loosened"),
        ("max_failures: 0, min_cases: 200", "max_failures: 15, min_cases: 200", "loosened"),
        ("max_gap: 5%, between: language", "max_gap: 20%, between: language", "loosened"),
        ("max_failures: 0, min_cases: 200", "at_least: 85%", "changed"),
        ("at_least: 80%", "at_least: 85%", None),
    ],
)
def test_loosened_criterion_of_each_kind(check_example, before, after, expected_text):
    commits = (("2026-10-30", before), ("2026-12-14", after))
    overlay = "".join(
        f"# pack.yaml as committed on {day}\n{HERON}{format_criterion(fields, BOTH_MODELS)}" for day, fields in commits
    )
    messages = [finding.message for finding in check_example(overlay).findings if finding.rule == "loosened-criterion"]
    assert [expected_text in message for message in messages] == ([True] if expected_text else [])


@pytest.mark.needs("git")
def test_deleting_a_failed_metric_is_a_loosened_criterion(check_example):
    metric = format_metric(
        "id: safe, column: safe, statistic: rate, covers: [safety], criterion: {at_least: 99%, set_on: 2026-10-30}"
    )
    (finding,) = check_example(
        f"# pack.yaml as committed on 2026-10-30\n{metric}# pack.yaml as committed on 2026-12-14\n"
    ).findings
    assert finding.rule == "loosened-criterion"
    assert finding.message.endswith("was removed after the run.")


@pytest.mark.needs("git")
def test_same_day_criterion_passes_if_git_shows_it_first(check_example):
    overlay = format_metric("id: correct, criterion: {set_on: 2026-11-20}")
    assert check_example(f"# pack.yaml as committed on 2026-11-19\n{overlay}").findings == ()
    assert list_rule_ids(check_example(f"# pack.yaml as committed on 2026-11-20\n{overlay}")) == ["late-criterion"]


@pytest.mark.parametrize(("target", "remaining_refs"), [("routing.safe", ["routing.correct"]), ("routing", [])])
def test_waiver_for_one_metric_waives_only_that_metric(check_example, target, remaining_refs):
    overlay = format_eval(
        "metrics: [{id: correct, criterion: {at_least: 99%}}, "
        "{id: safe, column: safe, statistic: rate, covers: [safety], criterion: {at_least: 99%, set_on: 2026-10-30}}]"
    )
    overlay += f"waivers: [{{rule: criterion-not-met, target: {target}, reason: Under revision., "
    overlay += "owner: Risk, expires: 2027-03-01}]"
    report = check_example(overlay, gate=True)
    assert [finding.metric_ref for finding in report.findings] == remaining_refs
    assert report.applied_waivers[0].findings == report.waived


def test_rival_leads_by_sign_test_when_clustered_interval_includes_zero(check_example):
    rows = [f"T{index},{index // 5}" for index in range(200)]
    files = {"routing.csv": [index % 20 > 0 for index in range(200)], "routing-worse.csv": [True] * 200}
    overlay = HERON + format_eval(f"cluster_column: team, {BOTH_MODELS}")
    for name, outcomes in files.items():
        overlay += f"# {name}\nticket,team,correct\n" + "".join(map("{},{:d}\n".format, rows, outcomes, strict=True))
    (finding,) = (finding for finding in check_example(overlay).findings if finding.rule == "rival-leads")
    assert "100.0% against 95.0%. It is better in 10 clusters and worse in 0 (sign test, p = 0.002)" in finding.message
