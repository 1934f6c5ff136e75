"""Conversion of a document's blocks to statements, with the scores that each states."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.cues import Candidate, select_scores
from evidencepack.linter.detection.names import BenchmarkFinder
from evidencepack.linter.detection.numbers import may_contain_score
from evidencepack.linter.detection.outline import Outline, Topic
from evidencepack.linter.detection.prose import find_sentence_candidates, parse_numbers
from evidencepack.linter.detection.repeats import DISTINCTIVE_DIGITS, NO_TOPIC, RepeatIndex
from evidencepack.linter.detection.sentences import describes_internal_evaluation, find_citations, split_sentences
from evidencepack.linter.detection.tables import find_table_candidates, take_first_scores
from evidencepack.linter.detection.vocabulary import get_words, split_ascii_words
from evidencepack.linter.document import Block
from evidencepack.linter.statement import ScoreMention, Statement

_SCORE_HINT = compile_lazily(
    r"\d(?:[.,]\d| ?%|st|nd|rd|th|/| out|\d\W*$|\d+ (?:on|[Pp]|E))|#\d|rank|plac|per ?cent|[分第]"
)
"""A sentence that names no benchmark is parsed only if it has one of these."""
_PUBLIC_WORDS = frozenset(("benchmark", "leaderboard", "leaderboards", "public", "win", "elo"))
_MAX_NAME_DISTANCE = 1500
"""In characters. Text without line breaks is a single paragraph of any length."""


def find_statements(blocks: Sequence[Block], finder: BenchmarkFinder, *, every_cell: bool) -> list[Statement]:
    """Return the sentences and tables of `blocks` that a rule can apply to.

    Unless `every_cell` is set, a table has only enough scores to name each of its benchmarks.
    """
    outline = Outline(blocks, finder)
    statements = list(_parse_blocks(outline, every_cell=every_cell))
    repeats = RepeatIndex(statements, outline, lambda table: select_scores(_find_candidates(table, outline)))
    for index, statement in enumerate(statements):
        if statement.scores or statement.refs:
            continue
        neighbours = statements[max(0, index - 1) : index + 2]
        is_beside_claim = any(other.scores and _are_adjacent_items(other, statement) for other in neighbours)
        if is_beside_claim or repeats.has_repeat(statement):
            statement = _attach_numbers(statement)
            candidates = _find_candidates(statement, outline, NO_TOPIC, {"beside_claim"} if is_beside_claim else set())
            scores = select_scores(repeats.add_cues(statement, candidates))
            statements[index] = _attach_scores(statement, scores, every_cell=every_cell)
    return statements


def _parse_blocks(outline: Outline, *, every_cell: bool) -> Iterator[Statement]:
    hints, follows_claim = get_words("fitness_hints", "accuracy_hints"), False
    for index, block in enumerate(outline.blocks):
        if block.kind == "table":
            citations, inherited = find_citations(block.text), outline.find_inherited_citations(index)
            table = Statement(block, index, 0, block.text, (), (), (), citations, inherited)
            yield _attach_scores(table, select_scores(_find_candidates(table, outline)), every_cell=every_cell)
        elif block.kind not in ("code", "suppression") and not block.is_caveat_only:
            words, statements = split_ascii_words(block.text), []
            is_cited = "[@" in block.text or (every_cell and outline.find_inherited_citations(index))
            if is_cited or not hints.isdisjoint(words) or may_contain_score(block.text, words):
                is_relevant = every_cell or is_cited or follows_claim or not _PUBLIC_WORDS.isdisjoint(words)
                if is_relevant or outline.get_mentions(index) or _has_possible_score(outline, index):
                    statements = list(_parse_sentences(outline, index))
            follows_claim = any(item.scores for item in statements) or (follows_claim and block.kind == "note")
            yield from statements


def _has_possible_score(outline: Outline, index: int) -> bool:
    """Return True if block `index`, which names no benchmark, can repeat a score or take a name from its context."""
    text = outline.blocks[index].text
    return bool(DISTINCTIVE_DIGITS.search(text) or (_SCORE_HINT.search(text) and outline.find_topic(index)))


def _parse_sentences(outline: Outline, index: int) -> Iterator[Statement]:
    block, block_mentions = outline.blocks[index], outline.get_mentions(index)
    inherited = outline.find_inherited_citations(index)
    for start, end in split_sentences(block.text):
        text = block.text[start:end].replace("\n", " ")
        inside = block_mentions[bisect_left(block_mentions, (start,)) : bisect_left(block_mentions, (end,))]
        mentions = [mention._replace(start=mention.start - start, end=mention.end - start) for mention in inside]
        sentence = Statement(block, index, start, text, mentions, (), (), find_citations(text), inherited)
        if mentions:
            has_score = may_contain_score(text, split_ascii_words(text))
        else:
            has_score = bool(_SCORE_HINT.search(text) and _find_topic(sentence, outline))
        if has_score or sentence.citations or inherited:
            sentence = _attach_numbers(sentence)
            sentence = _attach_scores(sentence, select_scores(_find_candidates(sentence, outline)), every_cell=True)
        yield sentence


def _find_topic(statement: Statement, outline: Outline) -> Topic | None:
    """Return the last benchmark that the paragraph names before `statement`, or its first, or that of its context."""
    if statement.block.kind != "table":
        mentions = outline.get_mentions(statement.block_index)
        position = bisect_left(mentions, (statement.start,))
        start = max(statement.start - _MAX_NAME_DISTANCE, mentions[position - 1].end if position else 0)
        if describes_internal_evaluation(statement.block.text[start : statement.start]):
            return None
        for mention in (*mentions[max(0, position - 5) : position][::-1], *mentions[position : position + 5]):
            if not mention.is_ambiguous and abs(mention.start - statement.start) < _MAX_NAME_DISTANCE:
                return Topic(mention, "name_in_paragraph")
    return outline.find_topic(statement.block_index)


def _find_candidates(
    statement: Statement, outline: Outline, default_topic: Topic | None = None, extra_cues: set[str] | None = None
) -> Iterator[Candidate]:
    topic = None if statement.mentions and statement.block.kind != "table" else _find_topic(statement, outline)
    cues = outline.find_cues(statement.block_index) | (extra_cues or set())
    if statement.block.kind == "table":
        return find_table_candidates(statement, outline.finder, topic or default_topic, cues)
    return find_sentence_candidates(statement, topic or default_topic, cues)


def _attach_numbers(statement: Statement) -> Statement:
    is_parsed = statement.numbers or statement.block.kind == "table"
    return statement if is_parsed else statement._replace(numbers=parse_numbers(statement))


def _attach_scores(statement: Statement, scores: Iterator[ScoreMention], *, every_cell: bool) -> Statement:
    if statement.block.kind != "table":
        return statement._replace(scores=list(scores))
    cells = list(scores if every_cell else take_first_scores(scores))
    benchmarks = {cell.benchmark.key: cell.benchmark for cell in cells}
    return statement._replace(scores=cells, mentions=list(benchmarks.values()))


def _are_adjacent_items(first: Statement, second: Statement) -> bool:
    return first.block.kind == second.block.kind == "item" and abs(first.block_index - second.block_index) == 1
