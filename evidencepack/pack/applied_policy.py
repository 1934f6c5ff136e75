"""The requirements that a policy sets for one pack, as the rules read them and a build stores them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from evidencepack.diagnostics.findings import Severity
from evidencepack.diagnostics.text_formatting import format_count, format_list, quote_value


@dataclass(frozen=True, kw_only=True)
class AppliedPolicy:
    """The requirements of a policy for one pack's tier. The manifest stores them under these field names."""

    name: str
    sha256: str
    tier: str
    severities: dict[str, Severity] = field(default_factory=dict)
    unwaivable: tuple[str, ...] = ()
    required_topics: tuple[str, ...] = ()
    required_fields: tuple[str, ...] = ()
    min_cases: int | None = None
    max_evidence_age_days: int | None = None
    max_waiver_days: int | None = None

    def describe_changes(self) -> Iterator[str]:
        """Yield one sentence for each requirement that the policy adds to the rules."""
        if self.severities:
            yield f"Errors, where they would be warnings: {format_list(self.severities)}."
        if self.unwaivable:
            yield f"No waiver may cover {format_list(self.unwaivable)}."
        if self.required_topics:
            yield f"A measurement or a declared gap is required for {format_list(self.required_topics)}."
        if self.required_fields:
            yield f"The pack must give {format_list(map(quote_value, self.required_fields))}."
        if self.min_cases is not None:
            yield f"Each own result needs at least {format_count(self.min_cases, 'scored case')}."
        if self.max_evidence_age_days is not None:
            yield f"No evidence may be over {format_count(self.max_evidence_age_days, 'day')} old at build time."
        if self.max_waiver_days is not None:
            yield f"No waiver may run over {format_count(self.max_waiver_days, 'day')} past the pack’s date."


def serialize_policy(policy: AppliedPolicy | None) -> dict[str, object] | None:
    """Return `policy` as the manifest and pack.json store it."""
    if policy is None:
        return None
    return {
        "name": policy.name,
        "sha256": policy.sha256,
        "tier": policy.tier,
        "severities": policy.severities,
        "unwaivable": policy.unwaivable,
        "required_topics": policy.required_topics,
        "required_fields": policy.required_fields,
        "min_cases": policy.min_cases,
        "max_evidence_age_days": policy.max_evidence_age_days,
        "max_waiver_days": policy.max_waiver_days,
    }
