"""`lint --fix`: insertion of a citation where a bare number matches exactly one item of the pack."""

import re
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from evidencepack.fileio.atomic_write import write_file
from evidencepack.linter.citations.implied import cite_statement, format_citation
from evidencepack.linter.citations.matching import CitationMatcher
from evidencepack.linter.citations.values import get_title_stems
from evidencepack.linter.context import LintContext
from evidencepack.linter.detection.sentences import CITATION_GROUP
from evidencepack.linter.document import SourceDocument
from evidencepack.linter.formats import get_format, read_document
from evidencepack.linter.rules import uncaveated_score
from evidencepack.linter.rules.citation_mismatch import find_mismatches
from evidencepack.linter.source_edits import Edit, EditableText
from evidencepack.linter.statement import Statement
from evidencepack.linter.suppressions import find_suppressions

TEXT_FORMATS = ("markdown", "html", "plain", "rst")
_FINAL_PUNCTUATION = re.compile(r"[\s.!?:;。]*\Z")
_CLOSING_MARKUP = re.compile(r"(?:(?<=&)#?\w+;|[*_`]+|\]\([^()\s]*\)|\]\[[\w -]*\]|</(?:a|b|i|em|strong|code|span)>)*")


def add_citations(path: Path, matcher: CitationMatcher) -> int:
    """Add citations to the text file at `path`, and return their count. Nothing else in the file changes."""
    if get_format(path) not in TEXT_FORMATS:
        return 0
    text, document = EditableText(path), read_document(path)
    context = LintContext(document.blocks, matcher.benchmark_finder, matcher)
    edits = list(_plan_edits(document, context, matcher, can_edit_tables=get_format(path) in ("markdown", "html")))
    if not edits:
        return 0
    content = text.apply_edits(edits)
    with TemporaryDirectory() as directory:
        (copy := Path(directory, path.name)).write_bytes(content)
        is_text_unchanged = _strip_citations(read_document(copy)) == _strip_citations(document)
    if not is_text_unchanged or path.read_bytes() != text.original_bytes:
        return 0
    write_file(path, content)
    return len(edits)


def _plan_edits(
    document: SourceDocument, context: LintContext, matcher: CitationMatcher, *, can_edit_tables: bool
) -> Iterator[Edit]:
    suppressed = {*suppression.covered_indexes for suppression in find_suppressions(document.blocks)}
    bare = {id(violation.statement) for violation in uncaveated_score.find_violations(context)}
    for statement in context.statements:
        is_table, is_bare = statement.block.kind == "table", id(statement) in bare
        if statement.refs or statement.block_index in suppressed or (is_table and not (can_edit_tables and is_bare)):
            continue
        preceding_text = context.get_preceding_text(statement)
        refs = (
            _match_figures(statement, matcher, preceding_text)
            if is_bare
            else _match_evaluation_metric(statement, matcher, preceding_text)
        )
        if refs and (offset := _find_insertion_offset(statement, document.source)):
            yield Edit(offset, offset, " " + format_citation(refs))


def _match_figures(claim: Statement, matcher: CitationMatcher, preceding_text: str) -> list[str]:
    """Return the figures to cite if each score of `claim` matches exactly one, and the cited claim is correct."""
    numbers = matcher.find_stated_numbers(claim, preceding_text)
    matches = [matcher.find_matching_refs(stated) for stated in numbers if stated.benchmark]
    refs = list(dict.fromkeys([*match for match in matches]))
    is_unique = all(len(match) == 1 for match in matches)
    is_correct = refs and is_unique and not find_mismatches(cite_statement(claim, refs), matcher, preceding_text)
    return refs if is_correct else []


def _match_evaluation_metric(statement: Statement, matcher: CitationMatcher, preceding_text: str) -> list[str]:
    """Return the only own metric that `statement` names, together with a model, and gives the correct value of."""
    if (
        statement.scores
        or statement.block.kind == "heading"
        or not matcher.model_finder.find_pack_models(statement.text)
    ):
        return []
    refs = []
    for ref in matcher.list_unique_refs():
        target = matcher.index.targets[ref]
        if (
            target.values
            and not target.benchmark
            and any(stem in statement.text.lower() for stem in get_title_stems(target))
        ):
            cited = cite_statement(statement, [ref])
            numbers = [stated.number for stated in matcher.find_stated_numbers(cited, preceding_text)]
            has_value = any(number.role != "threshold" and (number.unit or number.decimals) for number in numbers)
            if has_value and not find_mismatches(cited, matcher, preceding_text):
                refs.append(ref)
    return refs if len(refs) == 1 else []


def _find_insertion_offset(statement: Statement, source: str) -> int | None:
    """Return the offset in `source` before a sentence's final punctuation, or after a table's benchmark or score."""
    if statement.block.kind == "table":
        start, end = statement.block.get_source_span(0, 0)
        anchors = (re.escape(statement.scores[0].benchmark.name), re.escape(statement.scores[0].number.text))
        patterns = (re.compile(rf"(?<![\w/.-]){anchor}[^|<\n]*?(?=\s*(?:[|<]|$))", re.MULTILINE) for anchor in anchors)
        match = next(filter(None, (pattern.search(source, start, end) for pattern in patterns)), None)
        return match.end() if match else None
    punctuation = _FINAL_PUNCTUATION.search(statement.text)
    length = punctuation.start() if punctuation else len(statement.text)
    _, end = statement.block.get_source_span(statement.start, statement.start + length)
    markup = _CLOSING_MARKUP.match(source, end)
    return markup.end() if markup else end


def _strip_citations(document: SourceDocument) -> list[str]:
    return ["".join(CITATION_GROUP.sub("", block.text).split()) for block in document.blocks]
