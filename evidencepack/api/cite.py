"""`evidencepack.cite`: write a copy of a document in which each citation is a numbered note."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from evidencepack.diagnostics.findings import Report
from evidencepack.fileio.garbage_collection import pause_garbage_collection
from evidencepack.fileio.paths import StrPath
lazy from evidencepack.linter.notes.writer import check_paths, write_cited_copy
lazy from evidencepack.linter.settings import find_settings, select_pack_paths
lazy from evidencepack.pipeline.citations import create_citation_matcher, load_cited_packs
lazy from evidencepack.pipeline.cite import create_note_lookup


@dataclass(frozen=True, kw_only=True)
class CiteReport(Report):
    """The copy that `cite` wrote."""

    written: tuple[Path, ...]
    notes: int
    """The number of notes."""
    backup: Path | None
    """The new path of a different file that was at `out`."""

    def serialize_extra_fields(self) -> dict[str, object]:
        backup = str(self.backup) if self.backup else None
        return {"written": list(map(str, self.written)), "notes": self.notes, "backup": backup}


@pause_garbage_collection()
def cite(
    document: StrPath,
    *,
    out: StrPath,
    pack: StrPath | Sequence[StrPath] | None = None,
    strict: bool = False,
    today: date | None = None,
) -> CiteReport:
    """Copy the Markdown or Word `document` to `out`, with a numbered note for each citation of `pack`.

    `pack` is one pack or several, and defaults to the lint settings. Raise Refused if a pack has errors, or if
    `document` fails the lint.
    """
    source, output = Path(document), Path(out)
    check_paths(source, output)
    settings = find_settings([source])
    packs = load_cited_packs(select_pack_paths(pack, settings, required_by="cite"), today)
    find_note = create_note_lookup(packs)
    matcher = create_citation_matcher(packs, settings.benchmarks)
    copy = write_cited_copy(source, output, matcher, find_note, strict=strict)
    return CiteReport(
        findings=copy.warnings, files=(str(source),), written=(output,), notes=copy.note_count, backup=copy.backup
    )
