"""Linting of many files: fixes, worker processes and the baseline."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Finding
from evidencepack.fileio.limits import MB
from evidencepack.fileio.parallel import map_in_subprocesses
from evidencepack.fileio.progress import show_progress
from evidencepack.linter.baseline import Baseline
from evidencepack.linter.detection.names import BenchmarkFinder
from evidencepack.linter.runner import lint_batch
lazy from evidencepack.linter.autofix import add_citations
lazy from evidencepack.linter.citations.matching import CitationMatcher

MIN_PARALLEL_BYTES = MB
"""Less input is linted faster than worker processes start."""
_MAX_BATCH_BYTES = 400_000


class BatchResult(NamedTuple):
    findings: list[Finding]
    suppressed_findings: list[Finding]
    baselined_count: int


def fix_files(files: Sequence[Path], matcher: CitationMatcher) -> int:
    """Add citations to `files`, and return their count."""
    count = 0
    for file in files:
        with suppress(InvalidInputError):  # The lint that follows reports an unreadable file.
            count += add_citations(file, matcher)
    return count


def lint_files(
    files: Sequence[Path],
    finder: BenchmarkFinder,
    matcher: CitationMatcher | None,
    *,
    baseline: Baseline | None,
    update_baseline: bool,
    jobs: int,
) -> BatchResult:
    """Lint `files` in up to `jobs` processes, leaving out the findings that `baseline` accepts."""
    sizes = [file.stat().st_size if os.access(file, os.R_OK) else 0 for file in files]
    jobs = jobs if sum(sizes) >= MIN_PARALLEL_BYTES else 1
    findings: list[Finding] = []
    suppressed_findings: list[Finding] = []
    baselined_count = 0
    batches = list(_split_into_batches(files, sizes, jobs))
    results_by_batch = map_in_subprocesses(partial(lint_batch, finder=finder, matcher=matcher), batches, jobs)
    with show_progress("Linting", len(files), "file") as set_progress:
        for index, (results, file) in enumerate(zip(chain.from_iterable(results_by_batch), files, strict=True)):
            set_progress(index)
            suppressed_findings += (result.finding for result in results if result.is_suppressed)
            active = [result for result in results if not result.is_suppressed]
            if baseline and update_baseline:
                baseline.accept_results(file, active)
            new = baseline.filter_new_results(file, active) if baseline else active
            baselined_count += len(active) - len(new)
            findings += (result.finding for result in new)
    if baseline and update_baseline:
        baseline.save_updates()
    return BatchResult(findings, suppressed_findings, baselined_count)


def _split_into_batches(files: Sequence[Path], sizes: Sequence[int], jobs: int) -> Iterator[Sequence[Path]]:
    """Yield consecutive runs of `files`. They shrink towards the end, so that `jobs` processes finish together."""
    start, batch_bytes, remaining_bytes = 0, 0, sum(sizes)
    for end, size in enumerate(sizes, 1):
        batch_bytes, remaining_bytes = batch_bytes + size, remaining_bytes - size
        if batch_bytes >= min(_MAX_BATCH_BYTES, remaining_bytes // jobs):
            yield files[start:end]
            start, batch_bytes = end, 0
