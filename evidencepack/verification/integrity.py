"""Comparison of files with the digests that a manifest or a review record lists."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Finding, Location
from evidencepack.fileio.digests import Digest, digest_file
from evidencepack.pack.input_file import InputFile, compute_pack_digest
from evidencepack.pack.pack_files import PackFiles
from evidencepack.provenance.filed_review import FiledReview
from evidencepack.provenance.manifest import MANIFEST_NAME, Manifest
from evidencepack.provenance.output_directory import DIGEST_LIST_NAME, SUPERSEDED_DIRECTORY
from evidencepack.provenance.review_paths import get_attachment_path, list_record_files
from evidencepack.provenance.signatures import list_signature_files
from evidencepack.verification.rules import altered_file, extra_file, line_endings, missing_file

_RESTORE_HINT = "Restore it from the archived build. If the change is intended, build and review again."
_METADATA_NAMES = frozenset({".ds_store", ".localized", ".directory", "thumbs.db", "ehthumbs.db", "desktop.ini"})
_SIDECAR_NAME = re.compile(r"(?:\._|~\$)(.+)|\.~lock\.(.+)#|(.+)[:\uf03a]Zone\.Identifier")
"""An AppleDouble file, an office program's lock file or a Windows zone marker. The group names its subject."""


def check_build_directory(directory: Path, manifest: Manifest, reviews: Sequence[FiledReview]) -> Iterator[Finding]:
    """Yield the altered, missing and extra files in `directory`, whose own review records are `reviews`.

    The records that `manifest` lists belong to the pack, so they may be absent here, but not altered.
    """
    names = {entry.name for entry in directory.iterdir()}
    copies = {name: digest for name, digest in manifest.reviews.items() if name in names}
    yield from check_listed_files(directory, manifest.outputs | copies)
    signable_files = [directory / MANIFEST_NAME, *list_record_files(directory)]
    expected = {path.name for file in signable_files for path in (file, *list_signature_files(file))}
    expected |= {*manifest.outputs, *copies, DIGEST_LIST_NAME}
    expected |= {get_attachment_path(r.path, a.file).name for r in reviews for a in r.record.attachments}
    if (directory / SUPERSEDED_DIRECTORY).is_dir():
        expected.add(SUPERSEDED_DIRECTORY)
    for name in sorted(names - expected):
        if not _is_system_metadata(directory / name, expected):
            message, location = f"{name} is not part of this build.", Location(str(directory / name))
            yield extra_file.RULE.create_finding(message, "Move it out of the directory.", location)


def check_listed_files(directory: Path, digests: Mapping[str, Digest]) -> Iterator[Finding]:
    """Compare each file named in `digests` with its digest. A symlink counts as altered."""
    for name, expected in digests.items():
        path = directory / name
        location = Location(str(path))
        if path.is_symlink() or (path.exists() and not path.is_file()):
            yield altered_file.RULE.create_finding(f"{name} is not a regular file.", _RESTORE_HINT, location)
        elif not path.exists():
            yield missing_file.RULE.create_finding(f"{name} is missing.", _RESTORE_HINT, location)
        else:
            yield from _compare_digests(name, path, digest_file(path), expected)


def check_input_files(pack_file: Path, manifest: Manifest, inputs: Sequence[InputFile]) -> Iterator[Finding]:
    """Compare `inputs`, which were read for `pack_file`, with the inputs and the pack digest in `manifest`.

    A listed file that this release does not read is opened only if the pack would be allowed to read it.
    """
    files = {_find_listed_name(file, manifest): file for file in inputs}
    real_digests = {}
    for name, expected in manifest.inputs.items():
        if file := files.get(name) or _find_unread_input(pack_file, name):
            real_digests[file.relative_name] = expected.sha256
            yield from _compare_digests(name, file.path, file.digest, expected)
        else:
            location = Location(str(pack_file.parent / name))
            yield missing_file.RULE.create_finding(f"{name} is missing.", _RESTORE_HINT, location)
    for name, file in files.items():
        if name not in manifest.inputs:
            message = f"The pack reads {name}, and the build did not."
            yield extra_file.RULE.create_finding(message, _RESTORE_HINT, Location(str(file.path)))
    if len(real_digests) == len(manifest.inputs) and compute_pack_digest(real_digests) != manifest.pack.digest:
        message = "The pack digest in the manifest does not match the names and contents of the pack's files."
        yield altered_file.RULE.create_finding(message, _RESTORE_HINT, Location(str(pack_file)))


def _find_listed_name(file: InputFile, manifest: Manifest) -> str:
    """Return the name of `file` in `manifest`. An alias depends on the line endings, and release 0.1.0 has none."""
    if not manifest.pack.has_aliases:
        return file.relative_name
    if not file.alias or file.alias in manifest.inputs:
        return file.name
    matches = (name for name, digest in manifest.inputs.items() if digest.compare_with(file.digest) != "altered")
    return next(matches, file.name)


def _find_unread_input(pack_file: Path, name: str) -> InputFile | None:
    try:
        registry = PackFiles(pack_file)
        path = registry.register_by_name(name)
    except InvalidInputError:
        return None
    return next((file for file in registry.registered_files if file.path == path), None)


def _is_system_metadata(path: Path, expected_names: Collection[str]) -> bool:
    if not path.is_file():
        return False
    if match := _SIDECAR_NAME.fullmatch(path.name):
        subject = next(filter(None, match.groups()))
        return subject in expected_names or subject.lower() in _METADATA_NAMES
    return path.name.lower() in _METADATA_NAMES


def _compare_digests(name: str, path: Path, actual: Digest, expected: Digest) -> Iterator[Finding]:
    match actual.compare_with(expected):
        case "altered":
            message = f"{name} was altered: its SHA-256 is {actual.sha256[:12]}…, expected {expected.sha256[:12]}…."
            yield altered_file.RULE.create_finding(message, _RESTORE_HINT, Location(str(path)))
        case "line-endings":
            message = f"{name} has other line endings, and is otherwise the same."
            hint = "To stop git converting them, add `* -text` to the directory's .gitattributes."
            yield line_endings.RULE.create_finding(message, hint, Location(str(path)))
