"""Checks of who signed a build and its review records, and of what each review covers."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Finding, Location
from evidencepack.fileio.digests import digest_file
from evidencepack.provenance.filed_review import FiledReview
from evidencepack.provenance.manifest import MANIFEST_NAME, PACK_JSON, RESEND_HINT, Manifest
from evidencepack.provenance.output_directory import find_superseded_build
from evidencepack.provenance.review_log import is_later_decision
from evidencepack.provenance.review_paths import get_attachment_path, parse_record_number
from evidencepack.provenance.signatures import REVIEW_NAMESPACE, Signature, TrustedSigners, verify_signatures
from evidencepack.verification.report import ReviewStatus
from evidencepack.verification.rules import (
    altered_file,
    broken_signature,
    invalid_manifest,
    missing_file,
    missing_signature,
    self_approval,
    stale_review,
    unreviewed_build,
)
lazy from evidencepack.exporter.pack_json import read_pack_json


class _PrintedReview(msgspec.Struct):
    number: int
    pack_digest: str
    decision: str


class _PrintedReviews(msgspec.Struct):
    """The part of pack.json that lists the review records."""

    reviews: list[_PrintedReview] = []


def get_review_statuses(
    reviews: Sequence[FiledReview], pack_digest: str | None, manifest_digest: str, signers: TrustedSigners | None
) -> tuple[ReviewStatus, ...]:
    """Verify the signatures of `reviews`. Identical copies in the build and in the pack count once."""
    statuses: list[ReviewStatus] = []
    for review in reviews:
        record, content = review.record, review.files[0].read_content()
        signatures = verify_signatures(review.path, content, REVIEW_NAMESPACE, signers, record.date)
        if not any((status.record, status.signatures) == (record, signatures) for status in statuses):
            is_stale, is_on_this_build = record.pack_digest != pack_digest, record.manifest_digest == manifest_digest
            statuses.append(ReviewStatus(review, is_stale, is_on_this_build, signatures))
    return tuple(sorted(statuses, key=lambda status: status.record.number))


def check_signatures(file: Path, signatures: Sequence[Signature], *, is_required: bool) -> Iterator[Finding]:
    """Yield the broken `signatures` of `file`, and a finding if one `is_required` and none is by a listed signer."""
    for signature in signatures:
        if signature.key is None:
            message = f"{signature.file} is not a valid signature of the current content of {file.name}."
            location = Location(str(file.with_name(signature.file)))
            yield broken_signature.RULE.create_finding(message, "Ask the signer for both files again.", location)
    if not is_required or any(signature.signer for signature in signatures):
        return
    hint = "Have a listed signer sign it, with `evidencepack sign` or `evidencepack review --key`."
    if revoked := next((signature for signature in signatures if signature.is_revoked), None):
        message = f"{file.name} is signed with {revoked.key}, which is revoked."
    elif key := next((signature.key for signature in signatures if signature.key), None):
        message = f"{file.name} is signed with {key}, which `--signers` does not allow for this file on that date."
        hint = "Find out whose key that is before you list it."
    elif not signatures:
        message = f"{file.name} is not signed."
    else:
        return
    yield missing_signature.RULE.create_finding(message, hint, Location(str(file)))


def check_reviews(
    statuses: Sequence[ReviewStatus], build_signatures: Sequence[Signature], *, has_signers: bool
) -> Iterator[Finding]:
    """Yield the findings on the signatures of `statuses`, on self-approval, and on a version with no review."""
    for status in statuses:
        for finding in check_signatures(status.review.path, status.signatures, is_required=has_signers):
            is_historical = status.stale and finding.rule == missing_signature.RULE.id
            yield finding._replace(severity="warning") if is_historical else finding
    for status in list_effective_reviews(statuses):
        if status.record.is_approval and (identity := _find_shared_identity(status.signatures, build_signatures)):
            message = f"Review {status.record.label} approves the build, and {identity} signed both."
            hint = "Have an independent reviewer decide. A reviewer signs only the record, with `review --key`."
            finding = self_approval.RULE.create_finding(message, hint, Location(str(status.review.path)))
            yield finding if has_signers else finding._replace(severity="warning")
    if statuses and all(status.stale for status in statuses):
        message = f"Review {statuses[-1].record.label} is superseded: it is of another version of the pack."
        hint = "Show the reviewer what changed with `evidencepack diff`, and have them record a new decision."
        yield stale_review.RULE.create_finding(message, hint, Location(str(statuses[-1].review.path)))


def check_reviewed_build(
    directory: Path, manifest: Manifest, statuses: Sequence[ReviewStatus], build_signatures: Sequence[Signature]
) -> Iterator[Finding]:
    """Yield a finding for each effective review that is of another build than the one in `directory`.

    That is a review in `statuses`, or a signed approval that the build prints and whose record is absent.

    If a listed signer who did not sign this build reviewed it, later reviews of other builds do not affect it.
    """
    independent_numbers = [
        status.record.number
        for status in statuses
        if status.on_this_build
        and any(signature.signer for signature in status.signatures)
        and not _find_shared_identity(status.signatures, build_signatures)
    ]
    last_number = max(independent_numbers, default=math.inf)
    for status in list_effective_reviews([status for status in statuses if status.record.number <= last_number]):
        if not status.on_this_build:
            message = (
                f"Review {status.record.label} is of another build, and this one was not reproduced from the pack."
            )
            reviewed_build = find_superseded_build(directory, status.record.manifest_digest) or "the reviewed build"
            hint = f"Verify {reviewed_build}, or reproduce this one with `--pack` and the release that built it."
            yield unreviewed_build.RULE.create_finding(message, hint, Location(str(status.review.path)))
    if not independent_numbers:
        for number in sorted(_read_printed_approvals(directory, manifest) - {each.record.number for each in statuses}):
            message = f"The document prints review {number}, which approves another build. This one was not reproduced."
            hint = "Verify the reviewed build, or reproduce this one with `--pack` and the release that built it."
            yield unreviewed_build.RULE.create_finding(message, hint, Location(str(directory / MANIFEST_NAME)))


def _read_printed_approvals(directory: Path, manifest: Manifest) -> set[int]:
    """Return the numbers of the signed approvals of this version that were filed before `directory` was built."""
    numbers = {parse_record_number(name.removesuffix(".sig")) for name in manifest.reviews if name.endswith(".sig")}
    return {
        review.number
        for review in _read_printed_reviews(directory)
        if review.number in numbers
        and review.pack_digest == manifest.pack.digest
        and review.decision.startswith("approve")
    }


def _read_printed_reviews(directory: Path) -> list[_PrintedReview]:
    try:
        return msgspec.convert(read_pack_json(directory / PACK_JSON), _PrintedReviews).reviews
    except InvalidInputError, msgspec.ValidationError:
        return []  # `check_build_directory` reports a missing or altered pack.json


def check_listed_reviews(directory: Path, manifest: Manifest) -> Iterator[Finding]:
    """Yield a finding for each review that the build in `directory` prints and that `manifest` does not list."""
    listed_numbers = {parse_record_number(name) for name in manifest.reviews if name.endswith(".yaml")}
    for number in sorted({review.number for review in _read_printed_reviews(directory)} - listed_numbers):
        message = f"The document prints review {number}, which the manifest does not list under `reviews`."
        yield invalid_manifest.RULE.create_finding(message, RESEND_HINT, Location(str(directory / MANIFEST_NAME)))


def check_attachments(reviews: Sequence[FiledReview]) -> Iterator[Finding]:
    """Compare the attachments of `reviews` with the digests in their records."""
    for review in reviews:
        for attachment in review.record.attachments:
            path = get_attachment_path(review.path, attachment.file)
            location, hint = Location(str(path)), f"Restore the file whose SHA-256 is {attachment.sha256}."
            if not path.is_file():
                message = f"{path.name}, which attests review {review.record.label}, is missing."
                yield missing_file.RULE.create_finding(message, hint, location)._replace(severity="warning")
            elif digest_file(path).normalized_sha256 != (attachment.sha256_lf or attachment.sha256):
                yield altered_file.RULE.create_finding(f"{path.name} was altered.", hint, location)


def list_effective_reviews(statuses: Sequence[ReviewStatus]) -> list[ReviewStatus]:
    """Return the reviews of this version that the same reviewer has not replaced under the same signature."""
    current = [status for status in statuses if not status.stale]
    return [
        earlier
        for earlier in current
        if not any(
            is_later_decision(later.record, earlier.record)
            and (not earlier.signatures or _find_shared_identity(later.signatures, earlier.signatures))
            for later in current
        )
    ]


def _find_shared_identity(first: Sequence[Signature], second: Sequence[Signature]) -> str | None:
    """Return a key or a signer that appears in both lists. A wildcard principal does not identify anyone."""
    first_identities, second_identities = (
        {identity for signature in signatures for identity in (signature.signer, signature.key) if identity}
        for signatures in (first, second)
    )
    return max((name for name in first_identities & second_identities if not {"*", "?"} & set(name)), default=None)
