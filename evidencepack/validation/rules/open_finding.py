"""A reviewer's finding has not been closed by a reviewer.

The author's response, even "Noted.", does not show that the problem is resolved.

A later review closes it, on the review page or with `review --close`. `--gate` makes this an error, except for a
finding that came with an approval and is not overdue.

Bad:

    responses: [{finding: R1.1, response: The suite has now been run.}]
    # reviews/review-1.yaml
    {review_version: 2, number: 1, pack: example, pack_digest: 5d41, manifest_digest: 7c21, reviewer: Model risk,
     date: 2026-12-20, decision: return, findings: [{number: 1, text: The abuse suite was not run.}]}

Good:

    # reviews/review-1.yaml
    {review_version: 2, number: 1, pack: example, pack_digest: 5d41, manifest_digest: 7c21, reviewer: Model risk,
     date: 2026-12-20, decision: return, findings: [{number: 1, text: The abuse suite was not run.}]}
    # reviews/review-2.yaml
    {review_version: 2, number: 2, pack: example, pack_digest: 9e10, manifest_digest: 3b5d, reviewer: Model risk,
     date: 2026-12-22, decision: approve, closes: [R1.1]}
"""

from collections.abc import Iterator

from evidencepack.diagnostics.rule import Seriousness
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each finding in `context` that no later review closes, unless a record is unreadable."""
    for entry in context.findings_log:
        if entry.kind == "finding" and entry.status != "closed" and not context.reviews.errors:
            is_overdue = entry.is_overdue(context.today)
            rating = f", of {entry.severity} severity," if entry.severity else ""
            overdue = f" It was due on {entry.due}." * is_overdue
            message = (
                f"Finding {entry.id} by {entry.raised_in.reviewer}{rating} has not been closed by a reviewer.{overdue}"
            )
            hint = f"Resolve it, then have a reviewer close it on the review page or with `review --close {entry.id}`."
            yield Violation(("responses",), message, hint, gated=is_overdue or not entry.raised_in.is_approval)


RULE = PackRule(
    id="open-finding",
    severity="warning",
    waivable=False,
    gated=True,
    seriousness=Seriousness.OPEN_REVIEW,
    documentation=__doc__,
    check=find_violations,
)
