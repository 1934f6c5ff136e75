"""The state that a pack's review records add up to: the findings log and each reviewer's latest decision."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from evidencepack.pack.schema.pack import Pack
from evidencepack.provenance.filed_review import FiledReview
from evidencepack.provenance.review_record import FindingSeverity, Review, ReviewFinding


@dataclass(frozen=True, kw_only=True)
class LogEntry:
    """A finding or a condition, with the author's responses and the review that closed it."""

    id: str
    kind: Literal["finding", "condition"]
    text: str
    section: str | None
    severity: FindingSeverity | None
    owner: str | None
    due: date | None
    raised_in: Review
    responses: tuple[str, ...]
    closed_in: Review | None

    @property
    def status(self) -> Literal["open", "answered", "closed"]:
        """A response makes an entry `answered`. Only a later review closes it."""
        return "closed" if self.closed_in else "answered" if self.responses else "open"

    def is_overdue(self, today: date) -> bool:
        """Return True if the entry is not closed and its due date is before `today`."""
        return self.closed_in is None and self.due is not None and self.due < today


class ReviewerDecision(NamedTuple):
    review: FiledReview
    is_current: bool
    """Whether it concerns the current pack digest."""


def index_item_ids(records: Sequence[Review]) -> dict[str, str]:
    """Map each accepted upper-case spelling of an item id in `records` to the id.

    The suffix of a detached record may be omitted while no other record has the same number.
    """
    numbers = [record.number for record in records]
    ids: dict[str, str] = {}
    for record in records:
        for item_id in record.index_items_by_id():
            ids[item_id.upper()] = item_id
            if numbers.count(record.number) == 1:
                ids[item_id.replace(record.label, str(record.number), 1)] = item_id
    return ids


def build_findings_log(reviews: Sequence[FiledReview], pack: Pack) -> tuple[LogEntry, ...]:
    """Return every finding and condition of `reviews` in order, with the responses in `pack`."""
    records = [review.record for review in reviews]
    ids = index_item_ids(records)
    responses: dict[str | None, list[str]] = {}
    for response in pack.responses:
        responses.setdefault(ids.get(response.finding.upper()), []).append(response.response)
    closing_records: dict[str | None, list[Review]] = {}
    for record in records:
        for closed_id in record.closes:
            closing_records.setdefault(ids.get(closed_id.upper()), []).append(record)
    return tuple(
        LogEntry(
            id=item_id,
            kind="finding" if isinstance(item, ReviewFinding) else "condition",
            text=item.text,
            section=item.section,
            severity=item.severity if isinstance(item, ReviewFinding) else None,
            owner=item.owner if isinstance(item, ReviewFinding) else None,
            due=item.due,
            raised_in=record,
            responses=tuple(responses.get(item_id, ())),
            closed_in=next((later for later in closing_records.get(item_id, ()) if later.number > record.number), None),
        )
        for record in records
        for item_id, item in record.index_items_by_id().items()
    )


def is_later_decision(later: Review, earlier: Review) -> bool:
    """Return True if `later` names the same reviewer as `earlier` and was recorded after it."""
    return later.number > earlier.number and later.reviewer.casefold().split() == earlier.reviewer.casefold().split()


def get_latest_decisions(reviews: Sequence[FiledReview], pack_digest: str) -> tuple[ReviewerDecision, ...]:
    """Return each reviewer's latest decision in `reviews`, with rejections and returns first.

    An unsigned record does not replace a signed one, and one on another version does not replace one on `pack_digest`.
    """
    decisions = [ReviewerDecision(review, review.record.pack_digest == pack_digest) for review in reviews]

    def is_replaced(earlier: ReviewerDecision) -> bool:
        return any(
            is_later_decision(later.review.record, earlier.review.record)
            and later.review.signed >= earlier.review.signed
            and later.is_current >= earlier.is_current
            for later in decisions
        )

    latest = [decision for decision in decisions if not is_replaced(decision)]
    return tuple(sorted(latest, key=lambda decision: (decision.review.record.is_approval, not decision.is_current)))


def serialize_log_entry(entry: LogEntry) -> dict[str, object]:
    """Return `entry` as a JSON object."""
    return {
        "id": entry.id,
        "kind": entry.kind,
        "text": entry.text,
        "section": entry.section,
        "severity": entry.severity,
        "owner": entry.owner,
        "due": entry.due and entry.due.isoformat(),
        "status": entry.status,
        "reviewer": entry.raised_in.reviewer,
        "review": entry.raised_in.label,
        "responses": list(entry.responses),
        "closed_by": entry.closed_in and entry.closed_in.reviewer,
        "closed_in": entry.closed_in and entry.closed_in.label,
    }
