"""manifest.json: the SHA-256 of every input and output of a build, and the settings needed to reproduce it.

The structs in this module define the stored format. Renaming a field changes that format.
"""

from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path

import msgspec

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.fileio.bundled import get_bundled_directory
from evidencepack.fileio.digests import Digest, digest_bytes
from evidencepack.fileio.limits import YAML_BYTES
from evidencepack.fileio.text import open_bytes
from evidencepack.fileio.versions import check_format_version
from evidencepack.pack.applied_policy import AppliedPolicy, serialize_policy
from evidencepack.pack.input_file import compute_pack_digest
from evidencepack.provenance.git_records import GitState, serialize_git_state
from evidencepack.provenance.review_paths import parse_record_number
from evidencepack.version import __version__

MANIFEST_VERSION = 1
MANIFEST_NAME = "manifest.json"
PACK_JSON, PACK_HTML, PACK_PDF = "pack.json", "pack.html", "pack.pdf"
REVIEW_PAGE, WORKBOOK = "review.html", "cases.xlsx"
OUTPUT_NAMES = (PACK_PDF, PACK_HTML, PACK_JSON, REVIEW_PAGE, WORKBOOK)
RESEND_HINT = "Ask whoever built it for another copy of the directory."
_PACKAGE_DIRECTORY = Path(__file__).parent.parent


class Tool(msgspec.Struct, frozen=True):
    name: str
    version: str
    catalogue: str
    """The digest of the catalogue's files."""
    source: str
    """The digest of the code and the templates, since two commits can share a version and render differently."""


class PackIdentity(msgspec.Struct, frozen=True):
    id: str
    digest: str
    has_aliases: bool = False
    """Whether some inputs are listed under aliases. The digest covers real names, so only the pack can confirm it."""


class BuildSettings(msgspec.Struct, frozen=True):
    strict: bool
    gate: bool
    judged_as_of: date
    """The earliest date that gives the build's findings. The build date would change the manifest every day."""


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    tool: Tool
    pack: PackIdentity
    settings: BuildSettings
    policy: AppliedPolicy | None
    git: GitState
    inputs: dict[str, Digest]
    reviews: dict[str, Digest]
    """The review records that the document lists, with their signatures and snapshots."""
    outputs: dict[str, Digest]
    manifest_version: int


@cache
def describe_current_tool() -> Tool:
    """Return the version of this installation, and the digests of its catalogue and its code."""
    catalogue_files = sorted(_PACKAGE_DIRECTORY.glob("catalogue/*/*.yaml"))
    template_files = sorted(filter(Path.is_file, get_bundled_directory("templates").rglob("*.*")))
    source_files = [*sorted(_PACKAGE_DIRECTORY.rglob("*.py")), *template_files]
    return Tool("evidencepack", __version__, _digest_files(catalogue_files), _digest_files(source_files))


def serialize_manifest(manifest: Manifest) -> bytes:
    """Return the content of manifest.json for `manifest`."""
    fields = {
        "manifest_version": manifest.manifest_version,
        "tool": manifest.tool,
        "pack": manifest.pack,
        "settings": manifest.settings,
        "policy": serialize_policy(manifest.policy),
        "git": serialize_git_state(manifest.git),
        "inputs": _serialize_digests(manifest.inputs),
        "reviews": _serialize_digests(manifest.reviews),
        "outputs": _serialize_digests(manifest.outputs),
    }
    return msgspec.json.format(msgspec.json.encode(fields)) + b"\n"


def read_manifest(directory: Path) -> tuple[Manifest, bytes]:
    """Return the manifest in `directory`, and the bytes that it was parsed from, which a signature must cover."""
    path = directory / MANIFEST_NAME
    location = Location(str(path))
    if path.is_symlink():
        raise InvalidInputError(f"{MANIFEST_NAME} is a symlink.", RESEND_HINT, location)
    with open_bytes(path, YAML_BYTES) as file:
        content = file.read()
    try:
        version = msgspec.json.decode(content, type=dict).get("manifest_version")
        check_format_version("manifest", version, MANIFEST_VERSION, location)
        manifest = msgspec.json.decode(content, type=Manifest)
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"Cannot parse {MANIFEST_NAME}: {error}.", RESEND_HINT, location) from error
    if message := _describe_inconsistency(manifest):
        raise InvalidInputError(message, RESEND_HINT, location)
    return manifest, content


def _digest_files(files: Iterable[Path]) -> str:
    return digest_bytes(b"".join(file.read_bytes() for file in files)).normalized_sha256


def _serialize_digests(digests: dict[str, Digest]) -> dict[str, object]:
    return {name: {"sha256": digest.sha256, "sha256_lf": digest.sha256_lf} for name, digest in digests.items()}


def _describe_inconsistency(manifest: Manifest) -> str | None:
    """Describe the first defect in `manifest`. Output and review names are restricted, since they are opened."""
    for name in manifest.outputs:
        if name not in OUTPUT_NAMES:
            return f"The manifest lists {quote_value(name)} under `outputs`, but no build writes that file."
    for name in manifest.reviews:
        if not parse_record_number(name):
            return f"The manifest lists {quote_value(name)} under `reviews`, but that is not a review record."
    if PACK_JSON not in manifest.outputs or not manifest.inputs:
        return f"The manifest must list its inputs and {PACK_JSON}."
    expected_digest = compute_pack_digest({name: digest.sha256 for name, digest in manifest.inputs.items()})
    if manifest.pack.digest != expected_digest and not manifest.pack.has_aliases:
        return "The manifest's `pack.digest` does not match its `inputs`."
    return None
