"""`cite`: lint a document, replace its citations with notes, lint the copy and write it."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from evidencepack.diagnostics.errors import CannotRun, Refused
from evidencepack.diagnostics.findings import Finding, Report
from evidencepack.diagnostics.severity_policy import apply_severity_policy
from evidencepack.fileio.atomic_write import lock_directory, write_file
from evidencepack.linter.citations.matching import CitationMatcher
from evidencepack.linter.formats import get_format
from evidencepack.linter.notes.note import NoteLookup
from evidencepack.linter.runner import lint_batch
lazy from evidencepack.linter.notes.docx import replace_citations as replace_docx_citations
lazy from evidencepack.linter.notes.markdown import replace_citations as replace_markdown_citations


class CitedCopy(NamedTuple):
    warnings: tuple[Finding, ...]
    note_count: int
    backup: Path | None
    """The new path of a different file that was at the output path."""


def check_paths(document: Path, output: Path) -> None:
    """Raise CannotRun unless `document` is a Markdown or Word file, and `output` is another file of the same format."""
    if not document.is_file():
        raise CannotRun(f"There is no file at {document}.", "Name a Markdown or Word (.docx) document.")
    if get_format(document) not in ("markdown", "docx"):
        raise CannotRun(f"`cite` does not support {document.name}.", "Name a Markdown or Word (.docx) document.")
    if output.is_dir() or get_format(output) != get_format(document):
        raise CannotRun(f"Invalid `--out`: {output}.", f"Name a file that ends in {document.suffix}.")
    if output.exists() and output.samefile(document):
        raise CannotRun(
            f"`--out` names the input, {document}.", "Name another file, because the input is never overwritten."
        )


def write_cited_copy(
    document: Path, output: Path, matcher: CitationMatcher, find_note: NoteLookup, *, strict: bool
) -> CitedCopy:
    """Write `document` to `output` with notes in place of citations. Raise Refused if either fails the lint."""
    with TemporaryDirectory() as directory:
        copy = Path(directory, document.name)
        report = _require_clean_lint(document, document, matcher, use_pack=True, strict=strict)
        replace_citations = replace_docx_citations if get_format(document) == "docx" else replace_markdown_citations
        content, note_count = replace_citations(document, find_note)
        copy.write_bytes(content)
        _require_clean_lint(copy, document, matcher, use_pack=False, strict=False)
    output.parent.mkdir(parents=True, exist_ok=True)
    with lock_directory(output.parent):
        backup = None
        if output.exists() and (previous := output.read_bytes()) != content:
            backups = (output.with_name(f"{output.name}.~{number}~") for number in count(1))
            write_file(backup := next(path for path in backups if not path.exists()), previous)
        write_file(output, content)
    return CitedCopy(report.warnings, note_count, backup)


def _require_clean_lint(
    path: Path, document: Path, matcher: CitationMatcher, *, use_pack: bool, strict: bool
) -> Report:
    """Lint `path`, which is `document` or its copy, and raise Refused if it has errors."""
    [results] = lint_batch([path], matcher.benchmark_finder, matcher if use_pack else None)
    findings = [result.finding for result in results if not result.is_suppressed]
    if not use_pack:
        hint = (
            "This would fail in the copy, because a note cannot replace its citation. Move the citation into the text."
        )
        findings = [item._replace(location=item.location._replace(file=str(document)), help=hint) for item in findings]
    report = Report(findings=apply_severity_policy(findings, strict=strict).findings, files=(str(document),))
    if report.errors:
        raise Refused(report)
    return report
