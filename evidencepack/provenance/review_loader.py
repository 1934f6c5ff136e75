"""Loading of the review records in a directory."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.fileio.limits import DOCUMENT_BYTES
from evidencepack.pack.input_file import record_input_file
from evidencepack.provenance.filed_review import FiledReview, LoadedReviews
from evidencepack.provenance.review_paths import (
    REVIEWS_DIRECTORY,
    format_record_name,
    get_signature_path,
    get_snapshot_path,
    list_misnamed_record_files,
    list_record_files,
    parse_record_number,
)
lazy from evidencepack.pack.versioned_record import load_record
lazy from evidencepack.provenance.review_download import read_review_download
lazy from evidencepack.provenance.review_record import REVIEW_VERSION, Review

_RESTORE_HINT = "Restore the record as its reviewer wrote it."


def load_reviews(directory: Path) -> LoadedReviews:
    """Load every record in `directory`, in order of number. An unreadable record is returned as an error."""
    reviews, errors = [], []
    for path in list_record_files(directory):
        try:
            reviews.append(_load_review(path))
        except InvalidInputError as error:
            errors.append(error)
    if directory.name == REVIEWS_DIRECTORY:  # In a build directory, `verify` reports them as extra files.
        errors += _find_unfiled_records(directory, reviews)
    return LoadedReviews(tuple(reviews), tuple(errors))


def _find_unfiled_records(directory: Path, reviews: Sequence[FiledReview]) -> Iterator[InvalidInputError]:
    """Yield an error for each decision in `directory` that is not among `reviews`, and so would be ignored."""
    for path in list_misnamed_record_files(directory):
        hint = "Restore its original name. If another record has that name, record this decision again with `review`."
        yield InvalidInputError(f"{path.name} is not a valid name for a review record.", hint, Location(str(path)))
    checksums = {review.record.import_checksum for review in reviews}
    for path in sorted(directory.glob("review-*.json")):
        with suppress(InvalidInputError):  # Any other JSON file is not a decision.
            if not parse_record_number(path.name) and read_review_download(path).checksum not in checksums:
                hint = f"File it with `evidencepack review DIR --import {path.name}`."
                yield InvalidInputError(
                    f"{path.name} is from the review page, and was not imported.", hint, Location(str(path))
                )


def _load_review(path: Path) -> FiledReview:
    if path.is_symlink():
        raise InvalidInputError("The review record is a symlink.", "Replace it with the file.", Location(str(path)))
    companions = [file for file in (get_signature_path(path), get_snapshot_path(path)) if file.is_file()]
    files = tuple(record_input_file(file, size_limit=DOCUMENT_BYTES) for file in (path, *companions))
    record, root = load_record(Review, path, "review", REVIEW_VERSION)
    if format_record_name(record.label) != path.name:
        message = f"{path.name} contains review {record.label}."
        raise InvalidInputError(message, _RESTORE_HINT, root.locate_key_path(("number",)))
    if len(record.index_items_by_id()) != len(record.findings) + len(record.conditions):
        message = "Two findings or two conditions have the same `number`."
        raise InvalidInputError(message, _RESTORE_HINT, root.locate_key_path(("findings",)))
    return FiledReview(record, path, files)
