"""Changes since an earlier version, reviews, the findings log and the reviewer's decision."""

from dataclasses import dataclass

from evidencepack.diagnostics.text_formatting import format_count
from evidencepack.document.blocks import Fact, TableView, create_facts, create_text_table
from evidencepack.document.build_context import BuildContext
from evidencepack.document.change_wording import format_metric_change
from evidencepack.document.number_format import format_date
from evidencepack.document.numbering import Entry, Level
from evidencepack.document.pack_index import PackIndex
from evidencepack.document.text import (
    Alert,
    Prose,
    Quiet,
    Reference,
    Stated,
    Strong,
    Text,
    Verbatim,
    capitalize_first,
    join_paragraphs,
    join_text,
)
from evidencepack.history.changes import MetricChange, PackChanges
from evidencepack.provenance.filed_review import FiledReview
from evidencepack.provenance.review_log import LogEntry, build_findings_log, get_latest_decisions
from evidencepack.provenance.review_record import Review

NOT_COMPARED = "No earlier version of this pack was supplied for comparison."
_MAX_CHANGE_ROWS = 200
_INDEPENDENCE = frozendict(
    {
        True: "declares independence of the author",
        False: "declares that they are not independent of the author",
        None: "makes no declaration of independence",
    }
)
ENTRIES = (
    Entry(Level.SECTION, "changes", "Changes and reviews"),
    *(Entry(Level.TABLE, anchor) for anchor in ("changes-listed", "changes-moved", "review-records", "findings-log")),
    Entry(Level.PASSAGE, "reviews"),
    Entry(Level.SECTION, "decision", "The reviewer’s decision"),
)


@dataclass(frozen=True, kw_only=True)
class History:
    introduction: Text
    pack_changes: TableView | None
    metric_changes: TableView | None
    reviews: TableView | None
    findings_log: TableView | None
    proposal: str
    decisions: tuple[tuple[Fact, ...], ...]
    """Each reviewer's recorded decision on this version. Empty leaves the form blank."""


def build_history(index: PackIndex, context: BuildContext) -> History:
    """Build the sections on changes, reviews and the decision from `context`."""
    changes, reviews = context.changes, index.checked.reviews
    log = build_findings_log(reviews, index.pack)
    comparison = NOT_COMPARED
    if changes:
        comparison = f"Compared with {changes.old}, whose pack digest is {changes.old_digest[:12]}. {changes.headline}"
        if max(len(changes.changes), len(changes.moves)) > _MAX_CHANGE_ROWS:
            comparison += f" Each table stops at {_MAX_CHANGE_ROWS} rows, and pack.json holds the rest."
    current = [decision.review for decision in get_latest_decisions(reviews, context.digest) if decision.is_current]
    return History(
        introduction=join_text([comparison, None if reviews else "No review is on record."]),
        pack_changes=_build_change_table(index, changes) if changes else None,
        metric_changes=create_text_table(
            "changes-moved",
            "Own results that changed",
            ("Result", "Was", "Now", "Change"),
            (_describe_metric_change(index, change) for change in changes.moves[:_MAX_CHANGE_ROWS]) if changes else (),
            "With 95% confidence intervals.",
        ),
        reviews=create_text_table(
            "review-records",
            "Reviews on record",
            ("Review", "Reviewer", "Decision", "Version reviewed", "Attestation"),
            (_describe_review(index, review, context.digest) for review in reviews),
            "A build does not check who made a record; “evidencepack verify --signers” does.",
        ),
        findings_log=create_text_table(
            "findings-log",
            "Findings log",
            ("No.", "Finding or condition", "The author’s response", "Status"),
            (_describe_log_entry(index, entry) for entry in sorted(log, key=lambda entry: entry.status == "closed")),
            "Only a reviewer closes an entry.",
        ),
        proposal=describe_proposal(index),
        decisions=tuple(_describe_decision(index, review, log) for review in current),
    )


def describe_proposal(index: PackIndex) -> str:
    """State what the reviewer decides on, as a clause that follows `whether`."""
    if model := index.recommended:
        return f"{model.name}, version {model.version}, may serve the intended use in the stated configuration"
    return "the author is right that no model tested should serve the intended use"


def describe_review_status(index: PackIndex, pack_digest: str) -> Text:
    """State each reviewer's latest decision, and whether it is on the version `pack_digest`."""
    decisions = get_latest_decisions(index.checked.reviews, pack_digest)
    lines: list[Text] = []
    if not any(decision.is_current for decision in decisions):
        lines.append("No review of this version of the pack is on record.")
    for decision in decisions:
        record = decision.review.record
        label = t"{'' if decision.is_current else 'Superseded: '}{_describe_outcome(record)}"
        version = "this version" if decision.is_current else "an earlier version"
        details = f"on {format_date(record.date)} for {version}; {decision.review.attestation_label}"
        lines.append(t"{label}, recorded by {Verbatim(record.reviewer)} {details}{Reference('review-records')}.")
    return join_paragraphs(lines)


def describe_independence(index: PackIndex, review: FiledReview) -> Text:
    """State what the reviewer of `review` declared, and whether their name is that of the pack's owner."""
    record = review.record
    declaration = (Stated if record.independent else Alert)(_INDEPENDENCE[record.independent])
    is_owner = record.reviewer.casefold() == index.pack.owner.casefold()
    return join_text([Verbatim(record.reviewer), Alert("is the pack’s owner, and") if is_owner else None, declaration])


def _describe_outcome(record: Review) -> Text:
    return (Strong if record.is_approval else Alert)(capitalize_first(record.decision_label))


def _build_change_table(index: PackIndex, changes: PackChanges) -> TableView | None:
    rows = (
        (
            f"C{number}",
            index.name_item(change.subject),
            join_text([Alert("▲") if change.attention else None, index.replace_quoted_ids(change.text)]),
        )
        for number, change in enumerate(changes.changes[:_MAX_CHANGE_ROWS], 1)
    )
    note = (
        "▲ marks one that relaxes a criterion, removes evidence, breaks a comparison or alters a verdict or the choice."
    )
    return create_text_table("changes-listed", "Changes to the pack", ("No.", "Subject", "Change"), rows, note)


def _describe_metric_change(index: PackIndex, change: MetricChange) -> tuple[Text, ...]:
    subject = ", ".join(filter(None, (change.model and index.get_model_name(change.model), change.stage)))
    text = format_metric_change(change)
    difference = Alert(text.change) if text.needs_attention else text.change
    return (
        join_paragraphs([index.cite_item(change.ref), subject]),
        text.was,
        text.now,
        join_paragraphs([difference, text.criterion]),
    )


def _describe_review(index: PackIndex, review: FiledReview, pack_digest: str) -> tuple[Text, ...]:
    record = review.record
    is_current = record.pack_digest == pack_digest
    return (
        f"{record.label}, {format_date(record.date)}",
        describe_independence(index, review),
        _describe_outcome(record),
        "Current" if is_current else f"Superseded: {record.pack_digest[:12]}",
        capitalize_first(review.attestation_label),
    )


def _quote_reviewer(index: PackIndex, text: str) -> Text:
    return Prose(index.checked.redact_scores(text))


def _describe_log_entry(index: PackIndex, entry: LogEntry) -> tuple[Text, ...]:
    details = {
        "section": entry.section,
        "severity": entry.severity,
        "owner": entry.owner,
        "due date": entry.due and format_date(entry.due),
    }
    detail = "; ".join([entry.kind.capitalize(), *(f"{name} {value}" for name, value in details.items() if value)])
    status: Text = Alert(entry.status.capitalize() + ", overdue" * entry.is_overdue(index.checked.today))
    if entry.closed_in:
        status = f"Closed in review {entry.closed_in.label}"
    responses = join_paragraphs(map(Prose, entry.responses))
    return (
        Strong(entry.id),
        join_paragraphs([_quote_reviewer(index, entry.text), Quiet(detail)]),
        responses or ("None" if entry.closed_in else Alert("No response")),
        status,
    )


def _describe_decision(index: PackIndex, review: FiledReview, log: tuple[LogEntry, ...]) -> tuple[Fact, ...]:
    record = review.record
    entries = [entry for entry in log if entry.raised_in is record]
    conditions = [
        join_text(
            [
                Strong(entry.id),
                _quote_reviewer(index, entry.text),
                f"Due {format_date(entry.due)}." if entry.due else None,
            ]
        )
        for entry in entries
        if entry.kind == "condition"
    ]
    finding_count = len(entries) - len(conditions)
    return create_facts(
        {
            "Decision": t"{_describe_outcome(record)}, recorded on {format_date(record.date)}",
            "Reviewer": describe_independence(index, review),
            "Conditions": join_paragraphs(conditions),
            "Findings": t"{format_count(finding_count, 'finding')}{Reference('findings-log')}"
            if finding_count
            else None,
            "Attestation": capitalize_first(review.attestation_label),
        }
    )
