"""pack.json: a checked pack for programs. Each public score is inside its figure, with the caveats."""

import json
from pathlib import Path
from typing import Any

import msgspec

from evidencepack.analysis.figure_logs import merge_figure_scores
from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Finding, Location
from evidencepack.diagnostics.formats.json import serialize_finding
from evidencepack.document.build_context import BuildContext
from evidencepack.exporter.analysis_json import serialize_analysis
from evidencepack.fileio.limits import DOCUMENT_BYTES
from evidencepack.fileio.text import open_bytes
from evidencepack.fileio.versions import check_format_version
from evidencepack.history.changes import serialize_changes
from evidencepack.pack.applied_policy import serialize_policy
from evidencepack.pack.pack_files import get_relative_name
from evidencepack.provenance.git_records import serialize_git_state
from evidencepack.provenance.review_log import build_findings_log, serialize_log_entry
from evidencepack.provenance.review_record import serialize_review

FORMAT_VERSION = 1


def render_pack_json(document: BuildContext) -> str:
    """Return the text of pack.json for `document`."""
    checked = document.checked
    pack = merge_figure_scores(checked.pack, checked.analysis.recomputed)

    def serialize_with_relative_path(finding: Finding) -> dict[str, object]:
        return serialize_finding(finding) | {"file": get_relative_name(Path(finding.location.file), checked.path)}

    content = {
        "format_version": FORMAT_VERSION,
        "tool_version": document.tool_version,
        "pack_digest": document.digest,
        "inputs": dict(document.inputs),
        "pack": pack.model_dump(mode="json", exclude_defaults=True),
        **serialize_analysis(checked.analysis),
        "findings": list(map(serialize_with_relative_path, checked.findings)),
        "waived": list(map(serialize_with_relative_path, checked.waived)),
        "git": document.git and serialize_git_state(document.git),
        "policy": serialize_policy(checked.policy),
        "reviews": [
            serialize_review(review.record) | {"stale": review.record.pack_digest != document.digest}
            for review in checked.reviews
        ],
        "findings_log": list(map(serialize_log_entry, build_findings_log(checked.reviews, checked.pack))),
        "changes": serialize_changes(document.changes),
    }
    return json.dumps(content, indent=1, ensure_ascii=False, allow_nan=False) + "\n"


def read_pack_json(file: Path) -> dict[str, Any]:
    """Parse the pack.json at `file`, and refuse a newer format version."""
    location = Location(str(file))
    with open_bytes(file, DOCUMENT_BYTES) as stream:
        try:
            content = msgspec.json.decode(stream.read(), type=dict[str, Any])
        except (ValueError, RecursionError) as error:
            message = f"Cannot parse {file.name} as JSON: {error}."
            raise InvalidInputError(message, "Build the pack again.", location) from error
    check_format_version("built pack", content.get("format_version"), FORMAT_VERSION, location)
    return content
