"""Loading of a policy file, which may only tighten the rules."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.rule import Rule
from evidencepack.diagnostics.text_formatting import format_suggestion, quote_value
from evidencepack.pack.applied_policy import AppliedPolicy
from evidencepack.pack.schema.policy import POLICY_VERSION, Policy, TierRequirements
from evidencepack.pack.versioned_record import load_record

STARTER_POLICY_NAME = "starter"
STARTER_POLICY_FILE = Path(__file__).with_name("starter_policy.yaml")


def load_policy(file: Path, tier: str, rules: Mapping[str, Rule]) -> AppliedPolicy:
    """Validate every tier of the policy in `file` against `rules`, and return the requirements of `tier`.

    The name `starter` always selects the bundled policy, so that a file in the pack's repository cannot replace it.
    """
    if file == Path(STARTER_POLICY_NAME):
        file = STARTER_POLICY_FILE
    policy, root = load_record(Policy, file, "policy", POLICY_VERSION)
    tiers: dict[str, TierRequirements] = {
        name: requirements or TierRequirements.model_validate({}) for name, requirements in policy.tiers
    }
    for name, requirements in tiers.items():
        for rule_id, severity in requirements.severities.items():
            location = root.locate_key_path(("tiers", name, "severities", rule_id))
            _check_severity_override(_get_rule(rule_id, rules, location), severity, location)
        for index, rule_id in enumerate(requirements.unwaivable):
            _get_rule(rule_id, rules, root.locate_key_path(("tiers", name, "unwaivable", index)))
    requirements = tiers[tier]
    severities = requirements.severities.items()
    return AppliedPolicy(
        name=policy.name,
        sha256=hashlib.sha256(file.read_bytes()).hexdigest(),
        tier=tier,
        severities={rule_id: "error" for rule_id, severity in severities if severity != rules[rule_id].severity},
        unwaivable=tuple(rule_id for rule_id in requirements.unwaivable if rules[rule_id].waivable),
        required_topics=requirements.required_topics,
        required_fields=requirements.required_fields,
        min_cases=requirements.min_cases,
        max_evidence_age_days=requirements.max_evidence_age_days,
        max_waiver_days=requirements.max_waiver_days,
    )


def _get_rule(rule_id: str, rules: Mapping[str, Rule], location: Location) -> Rule:
    if rule_id not in rules:
        message = f"There is no rule {quote_value(rule_id)}."
        raise InvalidInputError(message, format_suggestion(rule_id, rules), location)
    return rules[rule_id]


def _check_severity_override(rule: Rule, severity: str, location: Location) -> None:
    if severity in ("error", rule.severity):
        return
    hint = "Write `error`, or delete the line."
    if rule.severity == "error":
        hint += " A pack may waive it, and the waiver is printed." if rule.waivable else " A pack cannot waive it."
    message = f"A policy can only tighten, so it cannot set `{rule.id}` to {quote_value(severity)}."
    raise InvalidInputError(message, hint, location)
