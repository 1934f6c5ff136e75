"""Verification of a build directory: its files, its signatures, its reviews and, given the pack, its results."""

import os
from collections.abc import Collection
from pathlib import Path

from evidencepack.diagnostics.errors import CannotRun, InvalidInputError, Refused
from evidencepack.diagnostics.findings import Finding, Location, Report
from evidencepack.diagnostics.severity_policy import apply_severity_policy
from evidencepack.fileio.digests import digest_bytes
from evidencepack.fileio.limits import DOCUMENT_BYTES, check_size_limit
from evidencepack.fileio.paths import StrPath
from evidencepack.fileio.versions import UnsupportedVersionError
from evidencepack.provenance.filed_review import FiledReview
from evidencepack.provenance.manifest import (
    MANIFEST_NAME,
    OUTPUT_NAMES,
    PACK_JSON,
    RESEND_HINT,
    Manifest,
    read_manifest,
)
from evidencepack.provenance.review_loader import load_reviews
from evidencepack.provenance.review_paths import REVIEWS_DIRECTORY
from evidencepack.provenance.signatures import MANIFEST_NAMESPACE, TrustedSigners, verify_signatures
from evidencepack.verification.attestation import (
    check_attachments,
    check_listed_reviews,
    check_reviewed_build,
    check_reviews,
    check_signatures,
    get_review_statuses,
)
from evidencepack.verification.integrity import check_build_directory, check_listed_files
from evidencepack.verification.report import VerifyReport
from evidencepack.verification.rules import altered_file, extra_file, invalid_manifest, missing_file
lazy from evidencepack.validation.rules import invalid_review
lazy from evidencepack.verification.reproduction import check_reproduced_outputs, validate_as_built


def verify_build(
    directory: Path,
    pack_file: Path | None = None,
    signers: TrustedSigners | None = None,
    style: StrPath | None = None,
    *,
    strict: bool = False,
) -> VerifyReport:
    """Verify the build in `directory`. Raise Refused if its manifest is missing or invalid."""
    manifest, content = _load_manifest(directory)
    if (pack_json := directory / PACK_JSON).is_file():  # The checks on printed reviews skip an unreadable file.
        check_size_limit(pack_json.stat().st_size, DOCUMENT_BYTES, pack_json)
    reviews, findings = _load_records(directory)
    findings += check_build_directory(directory, manifest, reviews)
    findings += check_listed_reviews(directory, manifest)
    pack_digest: str | None = manifest.pack.digest
    is_reproduced = False
    if pack_file:
        checked, input_findings = validate_as_built(pack_file, manifest)
        pack_reviews, review_findings = _load_records(pack_file.parent / REVIEWS_DIRECTORY)
        reviews += pack_reviews
        findings += [*input_findings, *review_findings]
        findings += check_listed_files(pack_file.parent / REVIEWS_DIRECTORY, manifest.reviews)
        if checked is None:
            pack_digest = None
        elif not any(finding.rule in (altered_file.RULE.id, missing_file.RULE.id) for finding in findings):
            output_findings = list(check_reproduced_outputs(directory, manifest, checked, style))
            findings += output_findings
            is_reproduced = not output_findings
    manifest_file, manifest_digest = directory / MANIFEST_NAME, digest_bytes(content).normalized_sha256
    signatures = verify_signatures(manifest_file, content, MANIFEST_NAMESPACE, signers, manifest.settings.judged_as_of)
    statuses = get_review_statuses(reviews, pack_digest, manifest_digest, signers)
    findings += check_signatures(manifest_file, signatures, is_required=signers is not None)
    findings += [*check_reviews(statuses, signatures, has_signers=signers is not None), *check_attachments(reviews)]
    if signers and not is_reproduced:
        findings += check_reviewed_build(directory, manifest, statuses, signatures)
    return VerifyReport(
        findings=apply_severity_policy(findings, strict=strict).findings,
        files=(str(directory),),
        manifest=manifest,
        manifest_digest=manifest_digest,
        against_pack=pack_file is not None,
        is_reproduced=is_reproduced,
        signatures=signatures,
        reviews=statuses,
    )


def require_verified_build(directory: Path, allowed_files: Collection[Path] = ()) -> VerifyReport:
    """Verify `directory` before it is signed or reviewed. Raise Refused on errors. `allowed_files` may be extra."""
    report = verify_build(directory)
    allowed = {(extra_file.RULE.id, path.resolve()) for path in allowed_files}
    if errors := tuple(
        error for error in report.errors if (error.rule, Path(error.location.file).resolve()) not in allowed
    ):
        raise Refused(Report(findings=errors, files=report.files))
    return report


def _load_manifest(directory: Path) -> tuple[Manifest, bytes]:
    path = directory / MANIFEST_NAME
    if os.path.lexists(path):
        try:
            return read_manifest(directory)
        except UnsupportedVersionError:
            raise
        except InvalidInputError as error:
            finding = error.create_finding(invalid_manifest.RULE)
    elif any((directory / name).exists() for name in OUTPUT_NAMES):
        finding = missing_file.RULE.create_finding(f"{MANIFEST_NAME} is missing.", RESEND_HINT, Location(str(path)))
    else:
        raise CannotRun(f"There is no {path}.", "Name a directory that `evidencepack build` wrote.")
    raise Refused(Report(findings=(finding,), files=(str(directory),)))


def _load_records(directory: Path) -> tuple[list[FiledReview], list[Finding]]:
    reviews = load_reviews(directory)
    for error in reviews.errors:
        if isinstance(error, UnsupportedVersionError):
            raise error
    return list(reviews.filed), [error.create_finding(invalid_review.RULE) for error in reviews.errors]
