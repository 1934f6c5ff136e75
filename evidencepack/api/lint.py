"""`evidencepack.lint`: find uncaveated benchmark scores in documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from evidencepack.diagnostics.errors import CannotRun
from evidencepack.diagnostics.findings import Report
from evidencepack.diagnostics.severity_policy import apply_severity_policy
from evidencepack.fileio.parallel import count_usable_processes
from evidencepack.fileio.paths import StrPath
from evidencepack.linter.baseline import Baseline
from evidencepack.linter.batch import fix_files, lint_files
from evidencepack.linter.detection.names import BenchmarkFinder
from evidencepack.linter.discovery import find_documents
from evidencepack.linter.settings import find_settings, select_pack_paths
lazy from evidencepack.pipeline.citations import create_citation_matcher, list_saved_sources, load_cited_packs


@dataclass(frozen=True, kw_only=True)
class LintReport(Report):
    """The result of `lint`. `waived` holds the suppressed findings."""

    baselined: int = 0
    """The number of findings that the baseline accepts."""
    fixed: int = 0
    """The number of citations that `fix` added."""

    def serialize_extra_fields(self) -> dict[str, object]:
        return {"files": len(self.files), "baselined": self.baselined, "fixed": self.fixed}


def lint(
    *paths: StrPath,
    pack: StrPath | Sequence[StrPath] | None = None,
    fix: bool = False,
    baseline: StrPath | None = None,
    update_baseline: bool = False,
    force_exclude: bool = False,
    jobs: int | None = None,
    strict: bool = False,
    today: date | None = None,
) -> LintReport:
    """Lint the files and directories in `paths`, by default the current directory. Arguments override the settings.

    `pack` is one pack or several, against which citations are checked. `fix` first adds citations to text files. A
    large batch of files is linted in up to `jobs` processes, by default one per core up to 8.
    """
    roots = [Path(path) for path in paths or (".",)]
    settings = find_settings(roots)
    files = find_documents(roots, settings, force_exclude=force_exclude)
    pack_paths, baseline_path = (
        select_pack_paths(pack, settings, required_by="--fix" if fix else None),
        baseline or settings.baseline,
    )
    if update_baseline and not baseline_path:
        raise CannotRun(
            "`--update-baseline` needs a file.", "Pass `--baseline FILE`, or set `baseline` in the settings."
        )
    accepted = Baseline(Path(baseline_path), must_exist=not update_baseline) if baseline_path else None
    matcher = None
    if pack_paths:
        packs = load_cited_packs(pack_paths, today)
        matcher = create_citation_matcher(packs, settings.benchmarks)
        # A publisher's scores are not the author's claims, and `fix` must not edit an input of the pack.
        named_files = set() if force_exclude or fix else set(roots)
        saved_sources = list_saved_sources(packs)
        files = [file for file in files if file.resolve() not in saved_sources or file in named_files]
    finder = matcher.benchmark_finder if matcher else BenchmarkFinder(settings.benchmarks)
    fixed_count = fix_files(files, matcher) if fix and matcher else 0
    jobs = jobs or count_usable_processes(limit=8)
    result = lint_files(files, finder, matcher, baseline=accepted, update_baseline=update_baseline, jobs=jobs)
    return LintReport(
        findings=apply_severity_policy(result.findings, strict=strict).findings,
        waived=tuple(result.suppressed_findings),
        files=tuple(map(str, files)),
        baselined=result.baselined_count,
        fixed=fixed_count,
    )
