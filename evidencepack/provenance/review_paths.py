"""File names of review records and of the files stored beside them."""

from pathlib import Path

from evidencepack.diagnostics.lazy_regex import compile_lazily

REVIEWS_DIRECTORY = "reviews"
"""Beside pack.yaml. Records are not inputs: otherwise filing one would change the pack digest that it refers to."""

_RECORD_STEM = r"review-(?P<number>[1-9][0-9]{0,5})(?:-[0-9a-f]{6})?"
_RECORD_NAME = compile_lazily(rf"{_RECORD_STEM}\.yaml")
_LISTED_NAME = compile_lazily(rf"{_RECORD_STEM}\.(?:yaml|yaml\.sig|pack\.json)")
ATTACHMENT_NAME_PATTERN = r"^attachment-[0-9]+(\.[0-9a-z]{1,10})?$"


def format_record_name(label: str) -> str:
    """Return the file name of the record with `label`."""
    return f"review-{label}.yaml"


def parse_record_number(name: str) -> int | None:
    """Return the review number in `name`, or None unless it names a record, its signature or its snapshot."""
    match = _LISTED_NAME.fullmatch(name)
    return int(match["number"]) if match else None


def list_record_files(directory: Path) -> list[Path]:
    """Return the review records in `directory`, ordered by number."""
    files = (file for file in directory.glob("review-*.yaml") if _RECORD_NAME.fullmatch(file.name))
    return sorted(files, key=lambda file: (parse_record_number(file.name), file.name))


def list_misnamed_record_files(directory: Path) -> list[Path]:
    """Return the files in `directory` that are named like a copy of a record, such as `review-1 (2).yaml`."""
    files = directory.glob("review-[0-9]*.y*ml", case_sensitive=False)
    return sorted(file for file in files if not _RECORD_NAME.fullmatch(file.name))


def get_signature_path(record_file: Path) -> Path:
    """Return the path of the signature of `record_file`."""
    return record_file.with_suffix(".yaml.sig")


def get_snapshot_path(record_file: Path) -> Path:
    """Return the path of the copy of the pack.json that `record_file` reviews."""
    return record_file.with_suffix(".pack.json")


def get_attachment_path(record_file: Path, attachment_name: str) -> Path:
    """Return the path of the attachment that `record_file` lists as `attachment_name`."""
    return record_file.with_suffix(f".{attachment_name}")
