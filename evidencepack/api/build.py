"""`evidencepack.build`"""

from contextlib import nullcontext
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal

from evidencepack.diagnostics.errors import CannotRun, Refused
from evidencepack.diagnostics.findings import Report
from evidencepack.fileio.parallel import prepare_in_background
from evidencepack.fileio.paths import StrPath
from evidencepack.output.pdf import load_weasyprint, render_pdf
lazy from evidencepack.output.house_style import load_style
lazy from evidencepack.pipeline.build import BuildOptions, build_packs
lazy from evidencepack.pipeline.documents import ValidationOptions
lazy from evidencepack.provenance.output_directory import OutputChanges, serialize_output_changes


@dataclass(frozen=True, kw_only=True)
class BuildReport(Report):
    """The files that `build` wrote, removed or moved."""

    written: tuple[Path, ...] = ()
    removed: tuple[Path, ...] = ()
    """Unedited outputs of an earlier run that this one does not replace, such as a draft."""
    superseded: tuple[Path, ...] = ()
    """The new paths of the edited, signed or reviewed files that were moved into `superseded/`."""

    def serialize_extra_fields(self) -> dict[str, object]:
        return serialize_output_changes(OutputChanges(self.written, self.removed, self.superseded))


def build(
    *packs: StrPath,
    out: StrPath,
    to: Literal["pdf", "html"] = "pdf",
    review_kit: bool = False,
    draft: bool = False,
    strict: bool = False,
    gate: bool = False,
    today: date | None = None,
    policy: StrPath | None = None,
    since: str | None = None,
    style: StrPath | None = None,
    paper: Literal["a4", "letter"] | None = None,
) -> BuildReport:
    """Write pack.pdf, pack.html, pack.json and manifest.json into `out`, or into `out/<pack id>` for several `packs`.

    `review_kit` adds review.html and cases.xlsx. Raise Refused if any pack has errors; for that pack nothing is
    written or, with `draft`, only a watermarked draft. Without Pango, write all but the PDF and raise CannotRun.
    """
    if not packs:
        raise CannotRun("`packs` is empty.", 'Pass at least one path, as in build("my-pack", out="out").')
    if to not in ("pdf", "html"):
        raise CannotRun(f"Invalid `to`: {to!r}.", "Pass 'pdf' or 'html'.")
    # For one PDF, a subprocess loads WeasyPrint while this process imports the pipeline and validates the pack.
    is_one_pdf = to == "pdf" and len(packs) == 1
    with prepare_in_background(load_weasyprint, render_pdf) if is_one_pdf else nullcontext(render_pdf) as renderer:
        options = BuildOptions(
            validation=ValidationOptions(strict=strict, gate=gate, today=today, policy=policy),
            style=load_style(style, paper),
            with_pdf=to == "pdf",
            with_review_kit=review_kit,
            allow_draft=draft,
            since=since,
        )
        result, changes = build_packs(packs, Path(out), options, renderer)
    report = BuildReport(
        findings=result.findings,
        waived=result.waived,
        files=result.files,
        written=changes.written,
        removed=changes.removed,
        superseded=changes.superseded,
    )
    if report.errors:
        raise Refused(report)
    return report
