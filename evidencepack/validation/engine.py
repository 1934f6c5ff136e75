"""Runs the pack rules and the text rules, and applies the severity policy to their findings."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from evidencepack.diagnostics.findings import Finding, KeyPath
from evidencepack.diagnostics.registry import load_rules
from evidencepack.diagnostics.rule import Rule
from evidencepack.diagnostics.severity_policy import apply_severity_policy, matches_waiver
from evidencepack.linter.text_rule import TextRule
from evidencepack.pack.applied_policy import AppliedPolicy
from evidencepack.pack.loaded_pack import LoadedPack
from evidencepack.validation.checked_pack import AppliedWaiver, CheckedPack
from evidencepack.validation.context import RuleContext
from evidencepack.validation.draft import can_render_draft, redact_rejected_scores
from evidencepack.validation.pack_rule import PackRule
from evidencepack.validation.rules import invalid_pack, placeholder
from evidencepack.validation.shared_findings import merge_shared_findings

_IMPLIED_REQUIREMENTS = ("figures.*.id", "evals.*.id", "evals.*.metrics.*.id")
"""Messages name the entry that contains the violation."""


def get_pack_rules() -> dict[str, Rule]:
    """Return every rule that applies to a pack, including the text rules, by id."""
    return {**load_rules("evidencepack.linter.rules", TextRule), **load_rules("evidencepack.validation.rules")}


def apply_policy_to_rules(policy: AppliedPolicy | None, rules: Mapping[str, Rule]) -> dict[str, Rule]:
    """Return the `rules` that apply under `policy`, with the severity and waivability that it gives them."""
    applicable_rules = [
        rule
        for rule in rules.values()
        if not (isinstance(rule, PackRule) and rule.policy_setting)
        or getattr(policy, rule.policy_setting, None) not in (None, ())
    ]
    return {rule.id: _apply_policy_to_rule(policy, rule) if policy else rule for rule in applicable_rules}


def _apply_policy_to_rule(policy: AppliedPolicy, rule: Rule) -> Rule:
    severity = policy.severities.get(rule.id, rule.severity)
    return replace(rule, severity=severity, waivable=rule.waivable and rule.id not in policy.unwaivable)


def run_rules(context: RuleContext, *, strict: bool, gate: bool) -> CheckedPack:
    """Run the rules of `context`, and return the checked pack, redacted if it has errors."""
    waivers = [waiver for _, waiver in context.iter_active_waivers()]
    report = apply_severity_policy(
        _collect_findings(context),
        strict=strict,
        gate=gate,
        error_rule_ids=context.policy.severities if context.policy else (),
        waivers=waivers,
    )
    pack_file = str(context.loaded.path)
    waived = _sort_findings(report.waived, pack_file)
    checked = CheckedPack(
        findings=_sort_findings(report.findings, pack_file),
        waived=waived,
        files=(pack_file,),
        pack=context.pack,
        path=context.loaded.path,
        analysis=context.analysis,
        cases=context.inputs.cases,
        today=context.today,
        rules=tuple(context.rules.values()),
        applied_waivers=tuple(
            AppliedWaiver(waiver, tuple(finding for finding in waived if matches_waiver(finding, waiver)))
            for waiver in waivers
        ),
        inputs=context.inputs.files,
        complete=can_render_draft(context.loaded),
        strict=strict,
        gate=gate,
        policy=context.policy,
        reviews=context.reviews.filed,
        criterion_history=context.criterion_history,
        score_locator=context.text.score_locator,
        context=context,
    )
    checked = redact_rejected_scores(checked, context) if checked.errors else checked
    # Waivers and redaction need a finding for each figure, so shared findings are merged last.
    return replace(checked, findings=merge_shared_findings(checked.findings, context.loaded))


def _collect_findings(context: RuleContext) -> list[Finding]:
    rules = [rule for rule in context.rules.values() if isinstance(rule, PackRule)]
    findings = [*_run_rule(rule, context) for rule in rules if not rule.reads_findings]
    findings += context.text.findings
    # A placeholder is reported once, and not again for what it would mean as a real value.
    placeholder_locations = {finding.location for finding in findings if finding.rule == placeholder.RULE.id}
    findings = [
        finding
        for finding in findings
        if finding.rule in (placeholder.RULE.id, invalid_pack.RULE.id) or finding.location not in placeholder_locations
    ]
    context = replace(context, findings=tuple(findings))
    findings += [*_run_rule(rule, context) for rule in rules if rule.reads_findings]
    return list(dict.fromkeys(findings))


def _run_rule(rule: PackRule, context: RuleContext) -> Iterator[Finding]:
    loaded = context.loaded
    for violation in rule.check(context):
        key_path = violation.key_path
        if _has_valid_inputs(rule, key_path, loaded):
            location = violation.location or loaded.tree.locate_key_path(key_path)
            finding = rule.create_finding(
                violation.message, violation.hint, location, loaded.get_waiver_target(key_path)
            )
            yield finding._replace(metric_ref=loaded.get_metric_ref(key_path), gated=rule.gated and violation.gated)


def _has_valid_inputs(rule: PackRule, key_path: KeyPath, loaded: LoadedPack) -> bool:
    """Return True if every value that `rule` read for a violation at `key_path` is valid."""
    if not loaded.invalid_paths:
        return True
    implied_paths = (_bind_wildcards(pattern, key_path) for pattern in _IMPLIED_REQUIREMENTS)
    if not all(loaded.is_value_valid(*path) for path in (key_path, *implied_paths) if "*" not in path):
        return False
    return not any(
        all(step in ("*", invalid_step) for step, invalid_step in zip(required_path, invalid_path, strict=False))
        for required_path in (_bind_wildcards(pattern, key_path) for pattern in rule.requires)
        for invalid_path in loaded.invalid_paths
    )


def _bind_wildcards(pattern: str, key_path: KeyPath) -> KeyPath:
    """Split the dotted `pattern`, and replace each `*` with the index in `key_path` as far as the two agree."""
    steps: list[str | int] = [*pattern.split(".")]
    for position, (step, actual_step) in enumerate(zip(steps, key_path, strict=False)):
        if step not in ("*", actual_step):
            break
        steps[position] = actual_step
    return tuple(steps)


def _sort_findings(findings: Iterable[Finding], pack_file: str) -> tuple[Finding, ...]:
    def get_sort_key(finding: Finding) -> tuple[str, bool, str, int]:
        location = finding.location
        return finding.severity, location.file != pack_file, location.file, location.line or 0

    return tuple(sorted(findings, key=get_sort_key))
