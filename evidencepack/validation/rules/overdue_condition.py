"""The due date of a condition of approval has passed, and no reviewer has closed it.

The approval was given on the understanding that the condition would be met by then.

`--gate` makes this an error. To extend a due date, a reviewer closes the condition and sets a new one.

Bad:

    # reviews/review-1.yaml
    {review_version: 2, number: 1, pack: example, pack_digest: 5d41, manifest_digest: 7c21, reviewer: Model risk,
     date: 2026-12-20, decision: approve-with-conditions,
     conditions: [{number: 1, text: The abuse suite is run., due: 2026-12-21}]}

Good:

    # reviews/review-1.yaml
    {review_version: 2, number: 1, pack: example, pack_digest: 5d41, manifest_digest: 7c21, reviewer: Model risk,
     date: 2026-12-20, decision: approve-with-conditions,
     conditions: [{number: 1, text: The abuse suite is run., due: 2026-12-21}]}
    # reviews/review-2.yaml
    {review_version: 2, number: 2, pack: example, pack_digest: 9e10, manifest_digest: 3b5d, reviewer: Model risk,
     date: 2026-12-21, decision: approve, closes: [R1.C1]}
"""

from collections.abc import Iterator

from evidencepack.diagnostics.rule import Seriousness
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each unclosed condition in `context` that was due before today, unless a record is unreadable."""
    for entry in context.findings_log:
        if entry.kind == "condition" and entry.is_overdue(context.today) and not context.reviews.errors:
            reviewer = entry.raised_in.reviewer
            message = f"Condition {entry.id} of the approval by {reviewer} was due on {entry.due}, and is not closed."
            hint = f"Meet it, then have a reviewer close it on the review page or with `review --close {entry.id}`."
            yield Violation(("responses",), message, hint)


RULE = PackRule(
    id="overdue-condition",
    severity="warning",
    waivable=False,
    gated=True,
    seriousness=Seriousness.OPEN_REVIEW,
    documentation=__doc__,
    check=find_violations,
)
