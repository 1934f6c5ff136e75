"""`evidencepack.diff`"""

import os
from dataclasses import dataclass
from pathlib import Path

from evidencepack.diagnostics.findings import Report
from evidencepack.fileio.garbage_collection import pause_garbage_collection
from evidencepack.fileio.paths import StrPath
from evidencepack.history.changes import PackChanges, serialize_changes
lazy from evidencepack.output.change_report import format_changes_as_markdown, format_changes_as_text
lazy from evidencepack.pipeline.snapshots import compare_versions


@dataclass(frozen=True, kw_only=True)
class DiffReport(Report):
    """The changes that `diff` found. `text` and `markdown` format them as the command does."""

    changes: PackChanges

    def serialize_extra_fields(self) -> dict[str, object]:
        return serialize_changes(self.changes) or {}

    @property
    def text(self) -> str:
        return format_changes_as_text(self.changes)

    @property
    def markdown(self) -> str:
        return format_changes_as_markdown(self.changes)


@pause_garbage_collection()
def diff(old: StrPath, new: StrPath, *, pack: StrPath | None = None) -> DiffReport:
    """Compare the versions `old` and `new`. Each is a pack, a build directory or a git revision.

    In a revision, the pack is at `pack`, or else at the path of the other version, or else in the current directory.
    """
    return DiffReport(changes=compare_versions(os.fspath(old), os.fspath(new), None if pack is None else Path(pack)))
