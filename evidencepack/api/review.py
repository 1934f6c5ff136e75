"""`evidencepack.review`"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from evidencepack.diagnostics.errors import CannotRun
from evidencepack.diagnostics.findings import Report
from evidencepack.fileio.paths import StrPath
from evidencepack.provenance.review_download import read_review_download
from evidencepack.provenance.review_record import Review, ReviewDecision, serialize_review
from evidencepack.verification.review_filing import file_review


@dataclass(frozen=True, kw_only=True)
class ReviewReport(Report):
    """The record that `review` filed, and its files."""

    record: Review
    key: str | None
    """The fingerprint of the key that signed the record."""
    written: tuple[Path, ...]

    def serialize_extra_fields(self) -> dict[str, object]:
        return {"review": serialize_review(self.record), "key": self.key, "written": list(map(str, self.written))}


def review(
    directory: StrPath,
    *,
    pack: StrPath | None,
    reviewer: str | None = None,
    decision: ReviewDecision | None = None,
    findings: Sequence[str | Mapping[str, object]] = (),
    conditions: Sequence[str | Mapping[str, object]] = (),
    closes: Sequence[str] = (),
    independent: bool | None = None,
    import_file: StrPath | None = None,
    attachments: Sequence[StrPath] = (),
    key: StrPath | None = None,
    today: date | None = None,
) -> ReviewReport:
    """Record a decision on the build in `directory`, and file it with `pack` unless that is None.

    Pass `reviewer` and `decision`, or the `import_file` that review.html downloaded. A finding or condition is a text,
    or a mapping of `text`, `section`, `due` and, for a finding, `severity` and `owner`. `closes` lists the ids of
    earlier ones. `key` or `attachments` attest the record. Raise Refused if the build does not verify.
    """
    if import_file is None and (reviewer is None or decision is None):
        raise CannotRun("A review needs `--reviewer` and `--decision`.", "Give both, or `--import FILE`.")
    if import_file is not None and any((reviewer, decision, findings, conditions, closes, independent is not None)):
        message = "`--import` files the record as the reviewer wrote it, so it cannot be changed."
        raise CannotRun(message, "Pass only `--pack`, `--detached`, `--attach` and `--key` with it.")
    today = today or date.today()
    entry = {
        "reviewer": reviewer,
        "independent": independent,
        "date": today.isoformat(),
        "decision": decision,
        "findings": findings,
        "conditions": conditions,
        "closes": closes,
    }
    result = file_review(
        Path(directory),
        entry if import_file is None else read_review_download(Path(import_file)),
        pack=None if pack is None else Path(pack),
        attachments=[Path(attachment) for attachment in attachments],
        key=None if key is None else Path(key),
        today=today,
    )
    return ReviewReport(record=result.record, key=result.fingerprint, written=result.written)
