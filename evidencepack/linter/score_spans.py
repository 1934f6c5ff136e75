"""The spans of public scores in a text field of a pack, from which summaries and exports are redacted."""

import re
from collections.abc import Iterator
from typing import NamedTuple
lazy from html import unescape

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.citations.matching import CitationMatcher, StatedNumber, is_supported
from evidencepack.linter.citations.values import matches_benchmark
from evidencepack.linter.detection.claims import find_statements
from evidencepack.linter.detection.numbers import NumberMention
from evidencepack.linter.detection.prose import parse_numbers
from evidencepack.linter.detection.vocabulary import INTERNAL_EVALUATION
from evidencepack.linter.document import INVISIBLE_CHARACTERS, Block, DocumentBuilder
from evidencepack.linter.statement import Statement

_MARKUP = compile_lazily(rf"(?P<entity>&#?\w{{1,32}};)|[*`\\{INVISIBLE_CHARACTERS}]|(?<![^\W_])_|_(?![^\W_])")
"""The report prints whatever these marks enclose, so in a pack even code is text."""
_SCORE_ROLES = ("score", "rank", "bound", "margin", "difference", "share")


class ScoreSpan(NamedTuple):
    start: int
    end: int
    figure_ids: tuple[str, ...] = ()
    """The figures that the score is quoted from. It is empty for a benchmark that the pack has no figure of."""


def parse_field_text(text: str) -> list[Block]:
    """Return the blocks of the pack field `text` without Markdown marks. Their source offsets refer to `text`."""
    builder, consumed = DocumentBuilder(), 0
    for markup in _MARKUP.finditer(text):
        builder.add_text(text[consumed : markup.start()], consumed)
        if markup["entity"]:
            decoded = unescape(markup[0]).strip(INVISIBLE_CHARACTERS)
            builder.add_text(decoded, markup.start())
        consumed = markup.end()
    builder.add_text(text[consumed:], consumed)
    return builder.build_document("").blocks


def find_score_spans(text: str, matcher: CitationMatcher) -> tuple[ScoreSpan, ...]:
    """Return the spans of `text` that state a public score, rank, bound or lead, in order.

    A number that may be either public or an own result is included, unless a cited own metric supports it.
    """
    spans = []
    for statement in find_statements(parse_field_text(text), matcher.benchmark_finder, every_cell=True):
        for number, figure_ids in _find_public_numbers(statement, matcher):
            start, end = statement.block.get_source_span(statement.start + number.start, statement.start + number.end)
            entity = re.match(r"&#?\w{1,32};", text[end - 1 :])
            spans.append(ScoreSpan(start, end - 1 + entity.end() if entity else end, figure_ids))
    return tuple(spans)


def _find_public_numbers(
    statement: Statement, matcher: CitationMatcher
) -> Iterator[tuple[NumberMention, tuple[str, ...]]]:
    cited = matcher.get_targets(statement.refs)
    figures = [target for target in matcher.index.targets.values() if target.benchmark]
    named = [
        figure
        for figure in figures
        if figure in cited or any(matches_benchmark(figure, mention) for mention in statement.mentions)
    ]
    is_public = bool(named or statement.scores or any(not mention.is_ambiguous for mention in statement.mentions))
    is_mixed = any(not target.benchmark for target in cited) or bool(INTERNAL_EVALUATION.search(statement.text))
    scores = {score.number: score.benchmark for score in statement.scores}
    internal_numbers = {
        stated.number
        for stated in matcher.find_stated_numbers(statement)
        if any(not target.benchmark and is_supported(stated, target) for target in stated.targets)
    }
    for number in statement.numbers or parse_numbers(statement):
        stated = StatedNumber(number, scores.get(number), (), (), statement.text, (0, 0))
        sources = [figure for figure in named or figures if figure.values and is_supported(stated, figure)]
        if not is_public:  # Only a value with three or more digits identifies a figure by itself.
            sources = (
                sources
                if sum(map(str.isdigit, number.text)) > 2 and number.role in ("score", "integer", "other")
                else []
            )
        is_probable = number in scores or (is_public and not is_mixed and number.role in _SCORE_ROLES)
        if (sources or is_probable) and number not in internal_numbers:
            about = [figure for figure in named if matches_benchmark(figure, scores.get(number))]
            yield number, tuple(figure.ref for figure in sources or about)
