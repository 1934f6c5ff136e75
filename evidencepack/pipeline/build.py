"""The stages of `build`: validate and render each pack, in parallel, and then write the outputs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from evidencepack.diagnostics.errors import CannotRun, Refused
from evidencepack.diagnostics.findings import Report, merge_reports
from evidencepack.diagnostics.severity_policy import apply_severity_policy
from evidencepack.fileio.parallel import count_usable_processes, map_in_subprocesses
from evidencepack.fileio.paths import StrPath
from evidencepack.output.pdf import MissingPangoError, PdfRenderer, load_weasyprint
from evidencepack.output.style import Style
from evidencepack.pack.discovery import find_pack
from evidencepack.pack.input_file import require_unchanged_files
from evidencepack.pipeline.documents import ValidationOptions, create_build_context, validate_for_output
from evidencepack.pipeline.manifests import create_manifest
from evidencepack.pipeline.rendering import render_outputs
from evidencepack.provenance.manifest import MANIFEST_NAME, PACK_HTML
from evidencepack.provenance.output_directory import (
    DRAFT_NAMES,
    OutputChanges,
    write_build_outputs,
    write_unlisted_outputs,
)
lazy from evidencepack.pipeline.review_kit import render_review_kit


@dataclass(frozen=True, kw_only=True)
class BuildOptions:
    validation: ValidationOptions
    style: Style
    with_pdf: bool
    with_review_kit: bool
    allow_draft: bool
    since: str | None


class _RenderedPack(NamedTuple):
    """The result of one worker process."""

    report: Report
    pack_id: str | None = None
    files: dict[str, bytes] | None = None


def build_packs(
    packs: Sequence[StrPath], output_directory: Path, options: BuildOptions, renderer: PdfRenderer
) -> tuple[Report, OutputChanges]:
    """Build `packs` into `output_directory`, with a subdirectory for each if there are several.

    If the PDF library cannot be loaded, the other outputs are written and then CannotRun is raised.
    """
    pack_files = [find_pack(pack) for pack in packs]
    pdf_error = None
    try:
        rendered_packs = _render_packs(pack_files, options, renderer)
    except MissingPangoError as error:
        rendered_packs, pdf_error = _render_packs(pack_files, replace(options, with_pdf=False), renderer), error
    directories = _assign_directories(rendered_packs, output_directory)
    changes = [
        write_build_outputs(directory, files, keep_pdf=bool(pdf_error))
        if MANIFEST_NAME in files
        else write_unlisted_outputs(directory, files, [name for name in DRAFT_NAMES if name not in files])
        for (_, _, files), directory in zip(rendered_packs, directories, strict=True)
        if files
    ]
    report = merge_reports([rendered.report for rendered in rendered_packs])
    merged_changes = OutputChanges(*(tuple(chain(*column)) for column in zip(*changes, strict=True)))
    if pdf_error and not report.errors:
        documents = ", ".join(str(path) for path in merged_changes.written if path.name == PACK_HTML)
        kept = " The earlier build is in `superseded/`." * bool(merged_changes.superseded)
        raise CannotRun(f"Wrote {documents}, but no PDF. {pdf_error.message}{kept}", pdf_error.help)
    return report, merged_changes


def _render_packs(pack_files: Sequence[Path], options: BuildOptions, renderer: PdfRenderer) -> list[_RenderedPack]:
    if options.with_pdf and len(pack_files) > 1:
        load_weasyprint()  # Once, before the workers fork.
    render_pack = partial(_render_pack, options=options, renderer=renderer)
    return list(map_in_subprocesses(render_pack, pack_files, count_usable_processes()))


def _render_pack(pack_file: Path, options: BuildOptions, renderer: PdfRenderer) -> _RenderedPack:
    try:
        checked = validate_for_output(pack_file, options.validation)
    except Refused as refusal:
        return _RenderedPack(refusal.report)
    report = Report(findings=checked.findings, waived=checked.waived, files=checked.files)
    if checked.errors and not (options.allow_draft and checked.complete):
        return _RenderedPack(report, checked.pack.id if checked.complete else None)
    context = create_build_context(checked, options.since)
    files, findings = render_outputs(context, options.style, with_pdf=options.with_pdf, renderer=renderer)
    findings = apply_severity_policy(findings, strict=checked.strict).findings
    report = replace(report, findings=(*report.findings, *findings))
    if checked.draft:
        files = {name.replace("pack.", "pack.draft."): content for name, content in files.items()}
    elif report.errors:
        return _RenderedPack(report, checked.pack.id)
    else:
        files |= render_review_kit(context, options.style, files) if options.with_review_kit else {}
        files[MANIFEST_NAME] = create_manifest(checked, context, files)
    require_unchanged_files([*checked.inputs, *(file for review in checked.reviews for file in review.files)])
    return _RenderedPack(report, checked.pack.id, files)


def _assign_directories(packs: Sequence[_RenderedPack], output_directory: Path) -> list[Path]:
    if len(packs) == 1:
        return [output_directory]
    directories = [output_directory / re.sub(r"[/:]", "-", pack.pack_id or "") for pack in packs]
    owners: dict[str, _RenderedPack] = {}
    for pack, directory in zip(packs, directories, strict=True):
        if pack.pack_id and (owner := owners.setdefault(directory.name.casefold(), pack)) is not pack:
            message = f"{owner.report.files[0]} and {pack.report.files[0]} would both be written to {directory}."
            raise CannotRun(message, "Give each pack a different `id`.")
    return directories
