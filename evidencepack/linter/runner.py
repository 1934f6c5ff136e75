"""Linting of documents: locate each violation, then apply and check the suppressions."""

import os
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Finding, Location
from evidencepack.diagnostics.text_formatting import format_suggestion, quote_value
from evidencepack.linter.context import LintContext, get_statement_rules
from evidencepack.linter.detection.names import BenchmarkFinder
from evidencepack.linter.document import SourceDocument
from evidencepack.linter.formats import get_format, read_document
from evidencepack.linter.rules import invalid_suppression, unreadable_document, unused_suppression
from evidencepack.linter.suppressions import Suppression, find_suppressions
lazy from evidencepack.linter.citations.matching import CitationMatcher


class LintResult(NamedTuple):
    finding: Finding
    text: str = ""
    """The offending sentence or table, by which a baseline identifies the finding."""
    is_suppressed: bool = False


def lint_batch(
    paths: Sequence[Path], finder: BenchmarkFinder, matcher: CitationMatcher | None
) -> list[list[LintResult]]:
    """Return the results for each of `paths`.

    Each stage runs on every file before the next one starts, which keeps its code and word lists in the CPU's cache.
    """
    results_by_stage = zip_longest(*(_lint_in_stages(path, finder, matcher) for path in paths), fillvalue=[])
    return [list(chain.from_iterable(results)) for results in zip(*results_by_stage, strict=True)]


def _lint_in_stages(path: Path, finder: BenchmarkFinder, matcher: CitationMatcher | None) -> Iterator[list[LintResult]]:
    """Yield the results of each stage. Any failure becomes a finding, so that the other files are still checked."""
    try:
        document = read_document(path)
        yield [_report_missing_text(path)] if not document.blocks and get_format(path) == "pdf" else []
        context = LintContext(document.blocks, finder, matcher)
        yield []
        yield _apply_rules(document, context)
    except InvalidInputError as error:
        yield [LintResult(error.create_finding(unreadable_document.RULE))]
    except Exception as error:
        if os.environ.get("EVIDENCEPACK_DEBUG"):
            raise
        message = f"Internal error ({type(error).__name__}); the file was not checked."
        hint = "Set EVIDENCEPACK_DEBUG=1 for a traceback, and report it."
        yield [LintResult(unreadable_document.RULE.create_finding(message, hint, Location(str(path))))]


def _report_missing_text(path: Path) -> LintResult:
    message, hint = "The PDF has no text, and images are not checked.", "Lint the document that it was exported from."
    finding = unreadable_document.RULE.create_finding(message, hint, Location(str(path)))
    return LintResult(finding._replace(severity="warning"))


def _apply_rules(document: SourceDocument, context: LintContext) -> list[LintResult]:
    """Return the results for `document`, in reading order."""
    suppressions = list(find_suppressions(document.blocks))
    active = {
        (index, rule_id): suppression
        for suppression in suppressions
        if suppression.reason
        for rule_id in suppression.rule_ids
        for index in suppression.covered_indexes
    }
    used: set[tuple[range, str]] = set()
    results: list[tuple[tuple[int, int], LintResult]] = []
    for rule, (statement, start, end, message, hint) in context.find_violations():
        location = document.locate_text(statement.block, statement.start + start, statement.start + end)
        if applied := active.get((statement.block_index, rule.id)):
            used.add((applied.covered_indexes, rule.id))
            hint = f"Suppressed: {applied.reason}"
        result = LintResult(rule.create_finding(message, hint, location), statement.text, is_suppressed=bool(applied))
        results.append(((statement.block_index, statement.start + start), result))
    for suppression in suppressions:
        for finding in _check_suppression(suppression, used, document, has_pack=bool(context.matcher)):
            results.append(((suppression.block_index, 0), LintResult(finding, suppression.block.text)))
    return [result for _, result in sorted(results, key=itemgetter(0))]


def _check_suppression(
    suppression: Suppression, used: set[tuple[range, str]], document: SourceDocument, *, has_pack: bool
) -> Iterator[Finding]:
    location = document.locate_text(suppression.block, 0, len(suppression.block.text))
    if not (suppression.reason and suppression.rule_ids):
        message = f"This suppression has no {'reason' if suppression.rule_ids else 'rule id'}, so it has no effect."
        hint = "Write `<!-- evidencepack: ignore RULE -- REASON -->`."
        yield invalid_suppression.RULE.create_finding(message, hint, location)
        return
    rules = get_statement_rules()
    for rule_id in suppression.rule_ids:
        if rule_id not in rules:
            message = f"{quote_value(rule_id)} is not the id of a text rule."
            yield invalid_suppression.RULE.create_finding(message, format_suggestion(rule_id, rules), location)
        elif (suppression.covered_indexes, rule_id) not in used and (has_pack or not rules[rule_id].needs_pack):
            message = f"The next block does not violate {quote_value(rule_id)}."
            hint = "Delete the suppression, or move it to just above its block."
            yield unused_suppression.RULE.create_finding(message, hint, location)
