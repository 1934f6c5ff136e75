"""The stored format of a reviewer's decision. Version 1 is a subset of version 2, with conditions as plain text."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from evidencepack.pack.schema.values import AnyCase, Date, Many, Record, Text
from evidencepack.provenance.review_paths import ATTACHMENT_NAME_PATTERN

REVIEW_VERSION = 2
ReviewDecision = Literal["approve", "approve-with-conditions", "return", "reject"]
FindingSeverity = Literal["high", "medium", "low"]


class ReviewCondition(Record):
    """A condition of an approval."""

    number: int = Field(ge=1, description="Its number among the record's conditions.")
    text: Text = Field(description="The condition, in the reviewer's words.")
    section: Text | None = Field(None, description="The number of the section that it concerns.")
    due: Date | None = Field(None, description="The date by which it must be met.")


class ReviewFinding(Record):
    """A problem that the reviewer raises."""

    number: int = Field(ge=1, description="Its number among the record's findings.")
    text: Text = Field(description="The finding, in the reviewer's words.")
    section: Text | None = Field(None, description="The number of the section that it concerns.")
    severity: AnyCase[FindingSeverity] | None = Field(None, description="How serious the reviewer rates it.")
    owner: Text | None = Field(None, description="Who must resolve it.")
    due: Date | None = Field(None, description="The date by which it must be resolved.")


class ReviewAttachment(Record):
    """A file, such as a signed PDF or an e-mail, that shows that the reviewer made the decision."""

    file: Text = Field(pattern=ATTACHMENT_NAME_PATTERN, description="Its file name, after the record's `review-N.`.")
    sha256: Text = Field(description="Its SHA-256.")
    sha256_lf: Text | None = Field(None, description="For text with CRLF line endings: its SHA-256 with LF.")


def _upgrade_conditions(value: object) -> object:
    """Convert version 1 conditions, which are strings, to numbered objects."""
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list | tuple):
        return value
    return [{"number": number, "text": item} if isinstance(item, str) else item for number, item in enumerate(items, 1)]


class Review(Record):
    """One reviewer's decision on one version of a pack."""

    review_version: int = Field(ge=1, le=REVIEW_VERSION, description="The version of this format.")
    number: int = Field(ge=1, description="Its position among the pack's reviews, as in the file name.")
    suffix: Text | None = Field(None, description="Distinguishes detached records that have the same number.")
    pack: Text = Field(description="The pack's id.")
    pack_digest: Text = Field(description="The digest on page one of the document that was reviewed.")
    manifest_digest: Text = Field(description="The SHA-256 of that build's manifest.")
    reviewer: Text = Field(description="Who decided.")
    independent: bool | None = Field(None, description="Whether the reviewer states independence from the author.")
    date: Date = Field(description="The date of the decision.")
    decision: AnyCase[ReviewDecision] = Field(description="The decision.")
    conditions: Annotated[tuple[ReviewCondition, ...], BeforeValidator(_upgrade_conditions)] = Field(
        (), description="The conditions of an approval."
    )
    findings: tuple[ReviewFinding, ...] = Field((), description="The problems that the reviewer raises.")
    closes: Many[Text] = Field((), description="The ids of earlier findings and conditions that the reviewer closes.")
    attachments: tuple[ReviewAttachment, ...] = Field((), description="Files that attest the decision.")
    snapshot_sha256: Text | None = Field(
        None, description="The SHA-256 of the reviewed pack.json, with LF line endings."
    )
    import_checksum: Text | None = Field(None, description="The checksum of the review page's file, if imported.")
    criteria: dict[str, dict[str, Any]] = Field({}, description="The acceptance criteria of the reviewed version.")
    item_ids: dict[str, tuple[str, ...]] = Field(
        {},
        description="The ids of its `evals`, `figures` and metrics (`evals.ID`), which keep their numbers.",
    )

    @property
    def label(self) -> str:
        """`2`, or `2-3fa9c2` for a detached record."""
        return f"{self.number}-{self.suffix}" if self.suffix else str(self.number)

    @property
    def decision_label(self) -> str:
        return self.decision.replace("-", " ")

    @property
    def is_approval(self) -> bool:
        return self.decision in ("approve", "approve-with-conditions")

    def index_items_by_id(self) -> dict[str, ReviewFinding | ReviewCondition]:
        """Return the findings (`R2.1`) and then the conditions (`R2.C1`) by id."""
        return {
            **{f"R{self.label}.{finding.number}": finding for finding in self.findings},
            **{f"R{self.label}.C{condition.number}": condition for condition in self.conditions},
        }


def serialize_review(record: Review) -> dict[str, object]:
    """Return `record` in the stored format of its own `review_version`."""
    fields: dict[str, object] = {
        "review_version": record.review_version,
        "number": record.number,
        "pack": record.pack,
        "pack_digest": record.pack_digest,
        "manifest_digest": record.manifest_digest,
        "reviewer": record.reviewer,
        "date": record.date.isoformat(),
        "decision": record.decision,
    }
    if record.review_version == 1:
        return fields | {
            "conditions": [condition.text for condition in record.conditions],
            "findings": [{"number": finding.number, "text": finding.text} for finding in record.findings],
        }
    return fields | {
        "conditions": [_serialize_item(condition) for condition in record.conditions],
        "findings": [
            _serialize_item(finding) | {"severity": finding.severity, "owner": finding.owner}
            for finding in record.findings
        ],
        "closes": list(record.closes),
        "independent": record.independent,
        "attachments": [
            {"file": attachment.file, "sha256": attachment.sha256, "sha256_lf": attachment.sha256_lf}
            for attachment in record.attachments
        ],
        "suffix": record.suffix,
        "snapshot_sha256": record.snapshot_sha256,
        "import_checksum": record.import_checksum,
        "criteria": record.criteria,
        **({"item_ids": {name: list(ids) for name, ids in record.item_ids.items()}} if record.item_ids else {}),
    }


def _serialize_item(item: ReviewFinding | ReviewCondition) -> dict[str, object]:
    return {"number": item.number, "text": item.text, "section": item.section, "due": item.due and item.due.isoformat()}
