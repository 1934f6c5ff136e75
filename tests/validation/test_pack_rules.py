"""Each case edits the full sample, and lists every finding that must result: one per violation."""

from datetime import date

import pytest

JUDGE = {"kind": "llm", "name": "heron-3-2026-05-02", "bias_direction": "inflates", "bias": "It passes guesses."}
CRITERION = "evals.1.metrics.0.criterion"
ZERO_TEMPERATURE = {"evals.0.conditions.temperature": 0}


def create_waiver(rule, target, expires=date(2027, 3, 1)):
    return {
        "waivers": [
            {"rule": rule, "target": target, "reason": "It is booked.", "owner": "Platform", "expires": expires}
        ]
    }


def create_claim(better, than, by):
    return {"decision.claims": [{"better": better, "than": than, "by": by}]}


KEY_PATHS_BY_RULE = {
    "bare-score": "figures.0.class figures.0.role figures.0.source figures.0.source.date figures.0.prompt_set "
    "figures.0.prompt_set.version figures.0.prompt_set.date figures.0.judge figures.0.judge.kind figures.0.judge.name "
    "figures.1.judge.bias figures.1.judge.bias_direction figures.2.task_mismatch figures.2.task_mismatch.distance "
    "figures.2.not_covered figures.2.alongside",
    "unanchored-score": "figures.0.baseline figures.0.style_control figures.1.style_control "
    "figures.1.scores.0.interval",
    "incomplete-eval": "evals.0.task evals.0.dataset evals.0.dataset.sampling evals.0.rubric "
    "evals.0.conditions evals.0.results",
    "invalid-pack": "schema_version title date deployment deployment.risk_tier models models.0.version "
    "decision.rationale evals.3.kind "
    "figures.0.unit figures.0.scores figures.0.scores.0.value evals.0.id evals.0.kind evals.0.date evals.0.case_column "
    "evals.0.metrics evals.0.metrics.0.column evals.2.metrics.0.statistic evals.0.metrics.0.covers gaps.0.topic "
    f"evals.0.results.0.model evals.0.results.0.file {CRITERION}.set_on {CRITERION}.at_least",
    "leaderboard-substitution": "decision.rests_on",
    "conditions-differ": "evals.1.conditions.system_prompt",
    "uncovered-risk": "gaps.0 gaps.1",
}

EDITS = [
    ("invalid-pack", {"schema_version": 2}),
    (
        "invalid-pack",
        {
            "models.1": {"id": "marlin", "name": "Marlin", "version": "m-1"},
            "models.2": {"id": "marlin", "name": "M", "version": "m-2"},
        },
    ),
    ("invalid-pack", {"figures.2.id": "answers"}),
    ("invalid-pack", {"figures.0.scores.1.model": "larkspur"}),
    ("invalid-pack", {"figures.0.judge": "gpt-4"}),
    ("invalid-pack", {"figures.0.judge.kind": "robot"}),
    ("invalid-pack", {"figures.0.source.date": "01/02/2026"}),
    ("invalid-pack", {"figures.1.scores.0.value": "1,391"}),
    ("invalid-pack", {"figures.0.scores.0.interval.low": "n/a"}),
    ("invalid-pack", {"figures": "none"}),
    ("invalid-pack", {f"{CRITERION}.each": ""}),
    ("invalid-pack", {"evals.2.metrics.1.statistic": "ratio", "evals.2.metrics.1.denominator_column": ""}),
    ("invalid-pack", {"evals": {"id": "answers"}}),
    ("invalid-pack", {"evals.0.not_covered": []}),
    ("invalid-pack", {"evals.2.metrics.0.better": "higher"}),
    ("invalid-pack", {f"{CRITERION}.at_most": "99%"}),
    ("invalid-pack", {"evals.1.metrics.0.statistic": "f1"}),
    ("unknown-reference", {"figures.0.alongside": ["answer"]}),
    ("unknown-reference", {"decision.recommend": "larkspurr"}),
    ("unknown-reference", {"figures.0.scores.0.model": "heron"}),
    ("unknown-reference", {"evals.0.results.0.model": "lark"}),
    ("unknown-reference", {"evals.0.metrics.0.reported": {"heron": "94%"}}),
    ("unknown-reference", create_claim("larkspur", "marlin", "answers.ground")),
    ("unknown-reference", create_waiver("no-criterion", "nothing")),
    ("unknown-reference", {"frameworks": ["iso-9001"]}),
    ("bare-score", {"figures.0.alongside": []}),
    ("bare-score", {"figures.0.judge": None}),
    *(
        ("placeholder", {"figures.0.judge.bias": text})
        for text in (
            "",
            " ",
            "…",
            "N/A",
            "tbd.",
            "TODO: say",
            "See above",
            "Lorem ipsum dolor",
            "<your text>",
            "ｔｂｄ",
            "\u200b",
        )
    ),
    ("placeholder", {"figures.0.prompt_set.version": "Latest"}),
    ("placeholder undisclosed", {"figures.0.prompt_set.version": {"unknown": "?"}}),
    ("placeholder", {"figures.0.not_covered": ["none"]}),
    *(("placeholder", {"figures.0.judge.bias": text}) for text in ("N/A - see above", "Details TBD", "Not stated.")),
    ("placeholder", {"evals.0.conditions.system_prompt": "TBD"}),
    ("undisclosed", {"figures.0.judge.name": {"unknown": "Not stated."}, "evals.0.dataset.version": "default"}),
    ("invalid-waiver", create_waiver("placeholder", "arena")),
    ("invalid-pack", {"evals.2.metrics.1.id": "first-token"}),
    ("vacuous-criterion", {"evals.3.metrics.0.statistic": "mean", "evals.3.metrics.0.criterion.at_least": 0}),
    ("placeholder", {"deployment.monitoring": "TBD"}),
    ("placeholder", {"figures.0.judge.name": "an LLM"}),
    (
        "",
        {
            "figures.0.judge.bias": "Todo es relativo.",
            "figures.0.contamination": "none",
            "figures.1.judge.bias": "冗長",
        },
    ),
    ("impossible-value", {"figures.2.scores.0.value": 820}),
    ("impossible-value", {"figures.2.scores.0.value": float("nan")}),
    ("impossible-value", {"figures.2.unit": "fraction"}),
    ("impossible-value", {"figures.1.scores.0.value": "1391%"}),
    (
        "impossible-value",
        {
            "figures.2.benchmark": "MT-Bench",
            "figures.2.metric": "score",
            "figures.2.unit": "points",
            "figures.2.judge": JUDGE,
        },
    ),
    ("impossible-value", {"figures.0.scores.0.interval": {"low": 80.5, "high": 76.1, "level": 95}}),
    ("impossible-value", {"figures.0.scores.0.value": 88.4}),
    ("impossible-value", {"figures.0.scores.0.interval.level": 950}),
    ("impossible-value", {f"{CRITERION}.at_least": 90}),
    ("", {"figures.2.unit": "fraction", "figures.2.scores.0.value": 0.813, "figures.0.scores.0.value": "78.4%"}),
    ("impossible-date", {"figures.0.prompt_set.date": date(2099, 1, 1)}),
    ("impossible-date", {"evals.0.date": date(2026, 12, 15)}),
    ("impossible-date", {"date": date(2027, 1, 4)}),
    ("impossible-date", {"figures.1.source.date": date(2026, 9, 11)}),
    ("", {"date": date(2027, 1, 3), "figures.0.source.date": "10 September 2026", "figures.0.role": "ShortList"}),
    ("", {"figures.0.prompt_set.date": "2024-04"}),
    ("impossible-date", {"figures.0.prompt_set.date": "2026-10"}),
    ("contradicts-catalogue", {"figures.0.judge": {"kind": "reference"}}),
    ("contradicts-catalogue", {"figures.0.metric": "Accuracy"}),
    ("contradicts-catalogue", {"figures.0.measure": "absolute"}),
    ("unanchored-score", {"figures.0.benchmark": "LedgerChat", "figures.0.metric": "score"}),
    ("", {"figures.0.benchmark": "LedgerChat"}),
    ("no-own-evidence", {"figures.0.alongside": ["serving", "retriever"]}),
    ("no-own-evidence", {"decision.rests_on": ["serving"]}),
    ("invalid-pack no-criterion", {CRITERION: None}),
    ("metric-without-criterion no-criterion", {CRITERION: None, "evals.1.metrics.0.better": "higher"}),
    ("leaderboard-substitution", {"decision.rests_on": []}),
    ("leaderboard-substitution", {"decision.rests_on": ["answers", "arena"]}),
    ("leaderboard-substitution", {"figures.0.role": "decision"}),
    ("unsupported-claim", create_claim("marlin", "larkspur", "answers.grounded")),
    ("unsupported-claim", create_claim("larkspur", "marlin", "refusals.handed-over")),
    ("unsupported-claim", create_claim("larkspur", "marlin", "serving.cost")),
    ("unsupported-claim", create_claim("marlin", "larkspur", "arena-hard")),
    ("uncovered-risk uncovered-risk untested-model", {"evals.2.results.0.model": "marlin"}),
    ("incomplete-eval unvalidated-grader", {"evals.0.rubric.grader": "llm"}),
    ("unvalidated-grader", {"evals.0.rubric.grader": "llm", "evals.0.rubric.judge": JUDGE}),
    (
        "unvalidated-grader",
        {
            "evals.0.rubric.grader": "llm",
            "evals.0.rubric.judge": JUDGE,
            "evals.0.rubric.agreement": "91 of 100 agreed.",
        },
    ),
    *(("public-dataset", {"evals.0.dataset.name": name}) for name in ("gsm8k", "MMLU test split", "openai/gsm8k")),
    ("conditions-differ", ZERO_TEMPERATURE),
    (
        "",
        {
            "evals.0.conditions.temperature": "0.20",
            "evals.0.conditions.context_tokens": "8e3",
        },
    ),
    ("unreadable-results", {"evals.3.results.0.file": "results/retrieve.csv"}),
    ("unreadable-results", {"evals.3.results.0.file": "results"}),
    ("unreadable-results", {"evals.3.metrics.0.column": "hits"}),
    ("result-mismatch", {"evals.3.dataset.cases": 251}),
    ("result-mismatch", {"evals.0.metrics.0.reported.larkspur": "94.1%"}),
    ("result-mismatch", {"evals.2.metrics.0.reported": {"larkspur": 481}}),
    ("", {"evals.0.metrics.0.reported.larkspur": 0.9, "evals.2.metrics.0.reported": {"larkspur": 480}}),
    ("vacuous-criterion", {f"{CRITERION}.at_least": "0%"}),
    ("vacuous-criterion", {CRITERION: {"at_most": "100%", "set_on": date(2026, 1, 1)}}),
    ("vacuous-criterion", {"evals.2.metrics.0.criterion": {"at_least": 0, "set_on": date(2026, 1, 1)}}),
    ("invalid-waiver", create_waiver("bare-score", "arena")),
    ("invalid-waiver", create_waiver("no-such-rule", "arena")),
    (
        "conditions-differ invalid-waiver",
        ZERO_TEMPERATURE | create_waiver("conditions-differ", "answers", date(2027, 1, 1)),
    ),
    ("", ZERO_TEMPERATURE | create_waiver("conditions-differ", "answers", date(2027, 1, 2))),
    ("conditions-differ unused-waiver", ZERO_TEMPERATURE | create_waiver("conditions-differ", "refusals")),
    ("undisclosed", {"figures.0.style_control": {"unknown": "The table does not say."}}),
    *(
        ("vague-judge", {"figures.0.judge.name": name})
        for name in ("GPT-4-class", "GPT-4", "Claude 3.5 Sonnet", "Heron")
    ),
    ("same-family-judge", {"figures.0.judge.name": "marlin-ultra-2026-05-02"}),
    ("same-family-judge", {"models.0.family": "OpenAI"}),
    ("style-uncontrolled", {"figures.1.style_control": False}),
    (
        "copied-caveat",
        {"figures.0.task_mismatch.statement": "Not our task.", "figures.1.task_mismatch.statement": "not our task"},
    ),
    ("understated-mismatch", {"figures.0.task_mismatch.distance": "near"}),
    ("stale-evidence", {"figures.2.source.date": date(2026, 1, 1)}),
    ("stale-evidence", {"review_by": date(2027, 1, 1)}),
    (
        "",
        {
            "figures.2.source.date": date(2026, 1, 2),
            "review_by": date(2027, 1, 2),
            "models.0.version": "larkspur-2-0102",
        },
    ),
    ("late-criterion", {f"{CRITERION}.set_on": date(2026, 11, 24)}),
    ("criterion-not-met", {f"{CRITERION}.at_least": "99.9%"}),
    ("criterion-inconclusive", {f"{CRITERION}.at_least": "95%"}),
    ("criterion-inconclusive criterion-inconclusive", {"decision.recommend": None}),
    (
        "bare-score conditions-differ invalid-pack",
        {"figures.0.judge": None, "figures.0.scores.0.value": "eighty"} | ZERO_TEMPERATURE,
    ),
]


def test_sample_has_no_findings(pack):
    assert pack.list_rule_ids() == []


@pytest.mark.parametrize(
    ("rule", "path"), [(rule, path) for rule, paths in KEY_PATHS_BY_RULE.items() for path in paths.split()]
)
def test_deleting_key_gives_one_finding(pack, rule, path):
    assert pack.edit(drop=[path]).list_rule_ids() == [rule]


@pytest.mark.parametrize(("rules", "changes"), EDITS, ids=lambda value: str(value)[:70])
def test_edit_gives_expected_findings(pack, rules, changes):
    assert pack.edit(changes).list_rule_ids() == rules.split()


@pytest.mark.parametrize(
    ("rule", "pattern", "replacement", "line"),
    [
        ("duplicate-cases", "^P003", "P001", 5),
        ("missing-results", "^P001,1", "P001,", 3),
        ("missing-results", "^P001,1", "P001,NaN", 3),
        ("unreadable-results", "^P001,1", "P001,0.5", 3),
        ("unreadable-results", "^P001,1", ",1", 3),
    ],
)
def test_error_in_results_is_located_in_results_file(pack, rule, pattern, replacement, line):
    (finding,) = pack.substitute("results/retriever.csv", pattern, replacement).check().findings
    assert (finding.rule, finding.location.line, finding.location.excerpt) == (rule, line, None)
    assert finding.location.file.endswith("retriever.csv")


def test_deleted_rows_give_one_finding(pack):
    assert pack.substitute("results/answers-larkspur.csv", r"^.*,0\n", "").list_rule_ids() == ["result-mismatch"]


def test_results_must_be_inside_pack_or_work_tree(pack):
    outside = (pack.directory / "results/retriever.csv").rename(pack.directory.parent / "outside.csv")
    (pack.directory / "results/retriever.csv").symlink_to(outside)
    assert pack.list_rule_ids() == ["unreadable-results"]
    (pack.directory.parent / ".git").mkdir()
    assert pack.list_rule_ids() == []


def test_bare_score_lists_every_missing_field(pack):
    (finding,) = pack.edit(drop=["figures.0.class", "figures.0.judge.name", "figures.0.not_covered"]).check().findings
    assert finding.message == "Figure `arena-hard` lacks `class`, `judge.name` and `not_covered`."


def test_strict_and_gate_escalate_to_waivable_errors(pack):
    pack.edit({f"{CRITERION}.at_least": "99.9%", "figures.1.style_control": False})
    assert [error.rule for error in pack.check().errors] == []
    assert [error.rule for error in pack.check(gate=True).errors] == ["criterion-not-met"]
    strict = pack.edit(create_waiver("criterion-not-met", "refusals")).check(strict=True)
    assert ([finding.rule for finding in strict.errors], [finding.rule for finding in strict.waived]) == (
        ["style-uncontrolled"],
        ["criterion-not-met"],
    )
