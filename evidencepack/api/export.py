"""`evidencepack.export`"""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal

from evidencepack.diagnostics.errors import CannotRun, Refused
from evidencepack.diagnostics.findings import Report
from evidencepack.fileio.garbage_collection import pause_garbage_collection
from evidencepack.fileio.paths import StrPath
from evidencepack.provenance.output_directory import OutputChanges, serialize_output_changes, write_unlisted_outputs
lazy from evidencepack.pipeline.documents import ValidationOptions, validate_for_output
lazy from evidencepack.pipeline.export import EXPORT_FORMATS, render_exports


@dataclass(frozen=True, kw_only=True)
class ExportReport(Report):
    """The files that `export` wrote or moved."""

    written: tuple[Path, ...]
    superseded: tuple[Path, ...]
    """The new paths of the edited or signed exports that were moved into `superseded/`."""

    def serialize_extra_fields(self) -> dict[str, object]:
        return serialize_output_changes(OutputChanges(self.written, (), self.superseded))


@pause_garbage_collection()
def export(
    pack: StrPath,
    *,
    out: StrPath,
    to: Literal["cyclonedx", "markdown"] | None = None,
    strict: bool = False,
    gate: bool = False,
    today: date | None = None,
    policy: StrPath | None = None,
) -> ExportReport:
    """Write both exports of `pack` into `out`, or the one that `to` names. Raise Refused if it has errors."""
    if to is not None and to not in EXPORT_FORMATS:
        raise CannotRun(f"Invalid `to`: {to!r}.", "Pass 'cyclonedx' or 'markdown'.")
    checked = validate_for_output(pack, ValidationOptions(strict=strict, gate=gate, today=today, policy=policy))
    if checked.errors:
        raise Refused(checked)
    changes = write_unlisted_outputs(Path(out), render_exports(checked, [to] if to else EXPORT_FORMATS))
    return ExportReport(
        findings=checked.findings,
        waived=checked.waived,
        files=checked.files,
        written=changes.written,
        superseded=changes.superseded,
    )
