"""Numbering, signing and storing a reviewer's decision on a build."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from evidencepack.diagnostics.errors import CannotRun, InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.exporter.pack_json import read_pack_json
from evidencepack.fileio.atomic_write import lock_directory, write_file
from evidencepack.fileio.digests import digest_bytes
from evidencepack.fileio.limits import DOCUMENT_BYTES, MB, YAML_BYTES
from evidencepack.fileio.text import open_bytes
from evidencepack.pack.loader import load_pack
from evidencepack.provenance.criterion_definitions import extract_definitions
from evidencepack.provenance.manifest import PACK_HTML, PACK_JSON, PACK_PDF
from evidencepack.provenance.review_download import ReviewDownload
from evidencepack.provenance.review_loader import load_reviews
from evidencepack.provenance.review_paths import (
    REVIEWS_DIRECTORY,
    format_record_name,
    get_attachment_path,
    get_signature_path,
    get_snapshot_path,
    parse_record_number,
)
from evidencepack.provenance.review_record import REVIEW_VERSION, Review, serialize_review
from evidencepack.provenance.review_validation import create_review
from evidencepack.provenance.signatures import REVIEW_NAMESPACE, create_signature
from evidencepack.verification.report import VerifyReport
from evidencepack.verification.verifier import require_verified_build


class FilingResult(NamedTuple):
    record: Review
    fingerprint: str | None
    written: tuple[Path, ...]


def file_review(
    directory: Path,
    entry: Mapping[str, Any] | ReviewDownload,
    *,
    pack: Path | None,
    attachments: Sequence[Path],
    key: Path | None,
    today: date,
) -> FilingResult:
    """Write the reviewer's `entry` as a record into the build `directory` and, if given, the reviews of `pack`.

    Without `pack`, the file name gets a suffix from the record's digest, because another reviewer may take its number.
    """
    with ExitStack() as locks:
        locks.enter_context(lock_directory(directory))
        given_files = [*attachments, *([entry.path] if isinstance(entry, ReviewDownload) else [])]
        report = require_verified_build(directory, given_files)
        pack_directories = [_find_reviews_directory(pack, report.pack_id)] if pack else []
        for reviews_directory in pack_directories:
            locks.enter_context(lock_directory(reviews_directory))
        pack_json = read_pack_json(directory / PACK_JSON)
        earlier_records = _collect_earlier_records(report, pack_json, pack_directories)
        numbers = [*(record.number for record in earlier_records), *map(parse_record_number, report.manifest.reviews)]
        attached_files = _read_attachments(attachments)
        metadata = {
            "review_version": REVIEW_VERSION,
            "number": max(filter(None, numbers), default=0) + 1,
            "pack": report.pack_id,
            "pack_digest": report.pack_digest,
            "manifest_digest": report.manifest_digest,
            "snapshot_sha256": report.manifest.outputs[PACK_JSON].normalized_sha256,
            "attachments": [_describe_attachment(name, content) for name, content in attached_files.items()],
            "criteria": extract_definitions(pack_json["pack"]),
            "item_ids": _extract_item_ids(pack_json["pack"]),
        }
        if isinstance(entry, ReviewDownload):
            _require_same_build(entry, directory, report, earlier_records)
            metadata["import_checksum"] = entry.checksum
            entry = entry.fields
        record = create_review(entry, metadata, earlier_records)
        if not pack:
            record = record.model_copy(update={"suffix": hashlib.sha256(_dump_record(record)).hexdigest()[:6]})

        name, fingerprint, record_content = Path(format_record_name(record.label)), None, _dump_record(record)
        if len(record_content) > YAML_BYTES:  # Every later build would fail to read it.
            message = f"The review record would be over the limit of {YAML_BYTES // MB} MB."
            raise CannotRun(message, "Shorten the `owner` and `section` of its findings and conditions.")
        files = {get_attachment_path(name, attached): content for attached, content in attached_files.items()}
        if key:
            files[get_signature_path(name)], fingerprint = _sign_record(record, key, report, today)
        files[name] = record_content  # Last, so that an interrupted run leaves no record without its signature.
        snapshot = {get_snapshot_path(name): (directory / PACK_JSON).read_bytes()}
        contents = {
            parent / path: content for parent in pack_directories for path, content in (snapshot | files).items()
        }
        contents |= {directory / path: content for path, content in files.items()}
        for path, content in contents.items():
            path.parent.mkdir(exist_ok=True)
            write_file(path, content)
    return FilingResult(record, fingerprint, tuple(contents))


def _extract_item_ids(pack_data: Mapping[str, Any]) -> dict[str, list[str]]:
    """Return the ids of the evals, the figures and each eval's metrics in `pack_data`, by the name of their list."""
    lists = {name: pack_data.get(name, ()) for name in ("evals", "figures")}
    lists |= {f"evals.{evaluation['id']}": evaluation.get("metrics", ()) for evaluation in lists["evals"]}
    return {name: [item["id"] for item in items] for name, items in lists.items()}


def _find_reviews_directory(pack: Path, pack_id: str) -> Path:
    pack_file = pack / "pack.yaml" if pack.is_dir() else pack
    hint = "Name the pack with `--pack`, so that its next build lists the review. Without its files, use `--detached`."
    if not pack_file.is_file():
        raise CannotRun(f"There is no {pack_file}.", hint)
    if (actual_id := load_pack(pack_file).pack.id) != pack_id:
        raise CannotRun(
            f"{pack_file} is the pack {quote_value(actual_id)}; the build is of {quote_value(pack_id)}.", hint
        )
    return pack_file.parent / REVIEWS_DIRECTORY


def _collect_earlier_records(
    report: VerifyReport, pack_json: Mapping[str, Any], pack_directories: Sequence[Path]
) -> list[Review]:
    """Return the records that the document lists, that are beside it, or that are in `pack_directories`."""
    records = [
        Review.model_validate({field: value for field, value in stored.items() if field in Review.model_fields})
        for stored in pack_json.get("reviews", ())
    ]
    records += [status.record for status in report.reviews]
    for reviews in map(load_reviews, pack_directories):
        for error in reviews.errors:
            if parse_record_number(Path(error.location.file).name):  # Its number or its findings would be overlooked.
                raise error
        records += [review.record for review in reviews.filed]
    return list({record.label: record for record in records}.values())


def _require_same_build(
    download: ReviewDownload, directory: Path, report: VerifyReport, records: Sequence[Review]
) -> None:
    location = Location(str(download.path))
    document = PACK_PDF if PACK_PDF in report.manifest.outputs else PACK_HTML
    expected = report.manifest.outputs.get(document)
    hint = (
        "Name the build that the reviewer was sent. If it is gone, check out its commit and build it again as before."
    )
    if download.pack != report.pack_id:
        message = (
            f"The record is of the pack {quote_value(download.pack)}; {directory} is {quote_value(report.pack_id)}."
        )
        raise InvalidInputError(message, hint, location)
    if download.pack_digest != report.pack_digest:
        digests = f"{quote_value(download.pack_digest[:12])}; {directory} has {quote_value(report.pack_digest[:12])}"
        raise InvalidInputError(f"The record is of another version, with pack digest {digests}.", hint, location)
    if not expected or download.document_sha256 != expected.sha256:
        message = f"The record is of another build of this version: {directory / document} is not what was reviewed."
        raise InvalidInputError(message, hint, location)
    if duplicate := next((record for record in records if record.import_checksum == download.checksum), None):
        raise InvalidInputError(
            f"The record is already filed as review {duplicate.label}.", "Nothing more is needed.", location
        )


def _read_attachments(paths: Sequence[Path]) -> dict[str, bytes]:
    """Return the content of `paths` under neutral names, since a file name can identify a person."""
    contents = {}
    for number, path in enumerate(paths, 1):
        suffix = path.suffix.lower() if re.fullmatch(r"\.[0-9a-z]{1,10}", path.suffix.lower()) else ""
        with open_bytes(path, DOCUMENT_BYTES) as file:
            contents[f"attachment-{number}{suffix}"] = content = file.read()
        if not content:
            raise InvalidInputError(
                "The attachment is empty.", "Attach the signed PDF or the e-mail.", Location(str(path))
            )
    return contents


def _describe_attachment(name: str, content: bytes) -> dict[str, str | None]:
    digest = digest_bytes(content)
    return {"file": name, "sha256": digest.sha256, "sha256_lf": digest.sha256_lf}


def _sign_record(record: Review, key: Path, report: VerifyReport, today: date) -> tuple[bytes, str]:
    signature, fingerprint = create_signature(_dump_record(record), key, REVIEW_NAMESPACE, today)
    if record.is_approval and any(existing.key == fingerprint for existing in report.signatures):
        raise CannotRun(
            f"The key {key} signed this build, so it cannot sign an approval of it.",
            "Have an independent reviewer sign the record with their key.",
        )
    return signature, fingerprint


def _dump_record(record: Review) -> bytes:
    """Return `record` as YAML, without the fields that have no value."""

    def drop_nulls(value: object) -> object:
        if isinstance(value, dict):
            return {field: drop_nulls(item) for field, item in value.items() if item is not None}
        return list(map(drop_nulls, value)) if isinstance(value, list) else value

    return yaml.safe_dump(drop_nulls(serialize_review(record)), sort_keys=False, allow_unicode=True).encode()
