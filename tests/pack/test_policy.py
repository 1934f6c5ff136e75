import json
from datetime import date
from typing import get_args

import pytest

from evidencepack import CannotRun, check, explain
from evidencepack.api.verify import verify
from evidencepack.pack.schema.policy import RequirableField
from tests.builds import build_pack, list_rule_ids
from tests.packs import SAMPLES

LATE = {"evals.0.metrics.0.criterion.set_on": "2026-12-01"}
WAIVER = {"rule": "conditions-differ", "target": "routing", "reason": "The batch endpoint fixes it.", "owner": "Ops"}
WAIVED = {"evals.0.conditions.temperature": 1, "waivers": [WAIVER | {"expires": "2027-01-13"}]}


@pytest.fixture
def write_policy(tmp_path):
    def write_file(settings, tier="low", version=1):
        text = f"policy_version: {version}\nname: Group standard 7\ntiers:\n  {tier}: {{{settings}}}\n"
        (tmp_path / "policy.yaml").write_text(text)
        return tmp_path / "policy.yaml"

    return write_file


@pytest.mark.parametrize(
    ("changes", "failing", "passing", "rule"),
    [
        (LATE, "severities: {late-criterion: Error}", "severities: {late-criterion: warning}", "late-criterion"),
        ({}, "required_topics: [Fairness]", "required_topics: [correctness, cost]", "uncovered-risk"),
        (
            {"decision.omitted_benchmarks": []},
            "required_fields: [review_by]",
            "required_fields: [decision.omitted_benchmarks]",
            "missing-field",
        ),
        ({}, "min_cases: 201", "min_cases: 200", "small-sample"),
        ({}, "max_evidence_age_days: 113", "max_evidence_age_days: 114", "expired-evidence"),
        ({"evals.0.date": {"unknown": "The log is lost."}}, "max_evidence_age_days: 999", "", "expired-evidence"),
        (WAIVED, "max_waiver_days: 29", "max_waiver_days: 30", "long-waiver"),
    ],
)
def test_setting_applies_at_its_limit_and_only_in_its_tier(minimal_pack, write_policy, changes, failing, passing, rule):
    minimal_pack.edit(changes)
    assert [error.rule for error in minimal_pack.check(policy=write_policy(failing)).errors] == [rule]
    assert not minimal_pack.check(policy=write_policy(passing)).errors
    assert not minimal_pack.check(policy=write_policy(failing, tier="high")).errors


def test_policy_can_forbid_waiver(minimal_pack, write_policy):
    rule_ids = minimal_pack.edit(WAIVED).list_rule_ids(policy=write_policy("unwaivable: [conditions-differ]"))
    assert rule_ids == ["conditions-differ", "invalid-waiver"]


def test_pack_cannot_waive_policy_rule(minimal_pack, write_policy):
    minimal_pack.edit({"waivers": [WAIVER | {"rule": "small-sample", "expires": "2027-02-01"}]})
    assert minimal_pack.list_rule_ids(policy=write_policy("min_cases: 500")) == ["invalid-waiver", "small-sample"]


@pytest.mark.parametrize(
    ("settings", "expected_text"),
    [
        ("severities: {bare-score: off}", "only tighten"),
        ("severities: {bare-score: warning}", "only tighten"),
        ("severities: {conditions-differ: warning}", "only tighten"),
        ("severities: {vague-judge: off}", "only tighten"),
        ("severities: {vague-juge: error}", "Did you mean `vague-judge`"),
        ("unwaivable: [nothing]", "no rule"),
        ("min_case: 5", "Did you mean `min_cases`"),
        ("required_fields: [inventory_id]", "Choose from .*`deployment.inventory_id`"),
        ("min_cases: -1", "cannot be"),
    ],
)
def test_invalid_policy_is_rejected_in_any_tier(minimal_pack, write_policy, settings, expected_text):
    with pytest.raises(CannotRun, match=rf"policy\.yaml:4:.*{expected_text}"):
        minimal_pack.check(policy=write_policy(settings, tier="high"))


def test_newer_or_missing_policy_raises_cannot_run(minimal_pack, write_policy, run):
    with pytest.raises(CannotRun, match="Upgrade"):
        minimal_pack.check(policy=write_policy("more: 1", version=2))
    assert run("check", minimal_pack.directory, "--policy", minimal_pack.directory / "none.yaml").exit_code == 2


def test_build_names_policy_and_verifies_without_its_file(minimal_pack, write_policy, tmp_path):
    file = write_policy(
        "min_cases: 150, max_evidence_age_days: 120, severities: {vague-judge: error, bare-score: error}"
    )
    out = build_pack(minimal_pack, tmp_path / "out", policy=file)
    page = (out / "pack.html").read_text("utf-8")
    for expected_text in ("Group standard 7", "at least 150 scored cases", "would be warnings: vague-judge."):
        assert expected_text in page
    assert json.loads((out / "manifest.json").read_bytes())["policy"]["name"] == "Group standard 7"
    file.unlink()
    assert list_rule_ids(verify(out, pack=minimal_pack.directory)) == []


def test_policy_rule_is_not_applied_without_policy(minimal_pack):
    assert "small-sample" not in [rule.id for rule in minimal_pack.check().rules]


@pytest.mark.parametrize("field", get_args(RequirableField))
def test_every_requirable_field_is_reported_when_missing(minimal_pack, write_policy, field):
    minimal_pack.edit({"gaps.0.status": "untested"})
    errors = minimal_pack.check(policy=write_policy(f"required_fields: [{field}]")).errors
    assert {error.rule for error in errors} == {"missing-field"}
    assert all(error.message.endswith(f"{field.rpartition('.')[2]}`.") for error in errors)
    assert f"`{field}`" in (SAMPLES.parent / "docs/policy.md").read_text("utf-8")


def test_starter_policy_tightens_with_each_tier(minimal_pack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "starter").write_text("policy_version: 1\nname: Lax\ntiers: {}\n")
    minimal_pack.edit({"review_by": "2027-06-14"})
    low, medium, high = (
        {error.message for error in minimal_pack.edit({"deployment.risk_tier": tier}).check(policy="starter").errors}
        for tier in ("low", "medium", "high")
    )
    assert set() == low < medium < high


def test_explain_prints_starter_policy_as_usable_file(minimal_pack, tmp_path):
    (tmp_path / "copy.yaml").write_text(explain("starter-policy").text + "\n", "utf-8")
    assert minimal_pack.check(policy=tmp_path / "copy.yaml").policy == minimal_pack.check(policy="starter").policy


def test_missing_list_names_the_keys_of_an_entry(minimal_pack, write_policy):
    (error,) = minimal_pack.check(policy=write_policy("required_fields: [deployment.monitoring_plan]")).errors
    assert "each entry has `metric`, `frequency`, `owner` and `on_breach`" in error.help


def test_high_risk_sample_satisfies_starter_policy():
    assert check(SAMPLES / "complaints", policy="starter", gate=True, today=date(2027, 1, 5)).findings == ()
