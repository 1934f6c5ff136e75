"""An open finding of a review that returned or rejected the pack has no response.

A reviewer who meets the same problem again, unanswered, returns the pack again.

A finding that came with an approval needs no response, since adding one changes the approved pack.

Bad:

    # reviews/review-1.yaml
    {review_version: 2, number: 1, pack: example, pack_digest: 5d41, manifest_digest: 7c21, reviewer: Model risk,
     date: 2026-12-20, decision: return, findings: [{number: 1, text: The abuse suite was not run.}]}

Good:

    responses: [{finding: R1.1, response: The suite has now been run.}]
    # reviews/review-1.yaml
    {review_version: 2, number: 1, pack: example, pack_digest: 5d41, manifest_digest: 7c21, reviewer: Model risk,
     date: 2026-12-20, decision: return, findings: [{number: 1, text: The abuse suite was not run.}]}
"""

from collections.abc import Iterator

from evidencepack.diagnostics.rule import Seriousness
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each finding in `context` that blocked an approval and has neither a response nor a closing review."""
    for entry in context.findings_log:
        if entry.status == "open" and not entry.raised_in.is_approval:
            hint = f"Under `responses`, add `{{finding: {entry.id}, response: …}}`."
            yield Violation(("responses",), f"The reviewer's finding {entry.id} has no response.", hint)


RULE = PackRule(
    id="unanswered-finding",
    severity="warning",
    seriousness=Seriousness.OPEN_REVIEW,
    documentation=__doc__,
    check=find_violations,
    requires=("responses",),
)
