"""A response refers to a finding or condition that no review record has.

A reviewer must see the question beside the answer.

Bad:

    responses: [{finding: R1.7, response: The suite has now been run.}]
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

from evidencepack.diagnostics.text_formatting import format_suggestion, quote_value
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule
lazy from evidencepack.provenance.review_log import index_item_ids


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each response in `context` whose `finding` matches no id, unless a record is unreadable."""
    records = [review.record for review in context.reviews.filed]
    ids = index_item_ids(records) if records else {}
    for index, response in enumerate(context.pack.responses):
        if response.finding.upper() not in ids and not context.reviews.errors:
            hint = "Put the reviewer's record in the directory `reviews`, beside pack.yaml."
            hint = format_suggestion(response.finding, sorted(set(ids.values()))) if ids else hint
            yield Violation(
                ("responses", index, "finding"), f"No review has a finding {quote_value(response.finding)}.", hint
            )


RULE = PackRule(id="unknown-finding", severity="error", waivable=False, documentation=__doc__, check=find_violations)
