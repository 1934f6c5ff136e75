"""Text words a win rate or a rating as accuracy or correctness.

A win rate says how often a judge preferred one answer to another, and a rating orders such preferences. Both answers
may have been wrong.

Bad:
    Marlin is 82% accurate on Arena-Hard [@arena-hard].

Good:
    Marlin has an 82% win rate against gpt-4-0314 on Arena-Hard [@arena-hard].
"""

import re
from collections.abc import Iterator

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.linter.context import LintContext
from evidencepack.linter.detection.negation import is_negated
from evidencepack.linter.detection.vocabulary import INTERNAL_EVALUATION, lower_text
from evidencepack.linter.statement import Statement, TextViolation
from evidencepack.linter.text_rule import TextRule

_MAX_DISTANCE = 45
"""In characters, between a score and a word that describes it."""
_RELATIVE_MEASURES = ("win-rate", "rating")
_ACCURACY = compile_lazily(
    r"\b(?:accura(?:cy|te|tely)|acc|correct(?:ly|ness)?|(?:error|success|pass) rate|solve[sd]"
    r"|right answers?|(?:is|are) true"
    r"|incorrect(?:ly)?|wrong(?= (?:\w+ )?\d)|pass(?:es|ed)(?= \S+ of)"
    r"|(?:is|was|are|gets?|got)\b[^.,;]{0,40}?\bright(?! (?:behind|after|at|now|below|above)))\b"
)
_WIN_RATE = compile_lazily(r"\bwin[- ]?rate|\belo\b")
_EQUIVALENCE = compile_lazily(
    r"\b(?:mean(?:s|ing)|so|i\.e|that is|in other words|show(?:s|ing)|equals?|tells us|therefore|mak(?:es|ing))\b"
)
_CLAUSE_END = compile_lazily(r";|\b(?:and|but|while|whereas|although|though)\b")


def find_violations(context: LintContext) -> Iterator[TextViolation]:
    for statement in context.statements:
        if statement.block.kind == "table":
            worded = (
                score
                for score in statement.scores
                if not score.number.end
                and score.benchmark.measure in _RELATIVE_MEASURES
                and _ACCURACY.search(score.labels.lower())
            )
            if score := next(worded, None):
                yield _create_violation(statement, 0, 0, score.labels, f"a score on {score.benchmark.name}")
            continue
        text = lower_text(statement.text)
        if not (statement.scores or statement.mentions or statement.refs or "win" in text):
            continue
        for word in _ACCURACY.finditer(text):
            if not is_negated(text, word.end()) and (name := _find_relative_measure(context, statement, word)):
                yield _create_violation(statement, *word.span(), word[0], name)
                break


def _find_relative_measure(context: LintContext, statement: Statement, word: re.Match[str]) -> str | None:
    """Return a description of the win rate or rating that the accuracy `word` in `statement` describes."""
    text = word.string
    start = max((end.end() for end in _CLAUSE_END.finditer(text, 0, word.start())), default=0)
    end = following.start() if (following := _CLAUSE_END.search(text, word.end())) else len(text)
    if INTERNAL_EVALUATION.search(text, start, end):
        return None
    cited = context.get_cited_targets(statement)
    cites_relative = bool(cited) and all(target.measure in _RELATIVE_MEASURES for target in cited)
    named = _WIN_RATE.search(text, start, word.start())
    is_equated = bool(named and _EQUIVALENCE.search(text, named.end(), word.start()))
    if scores := [score for score in statement.scores if start <= score.number.start < end]:
        gaps = {max(number.start - word.end(), word.start() - number.end): benchmark for number, benchmark, _ in scores}
        gap, nearest = min(gaps.items())
        is_relative = nearest.measure in _RELATIVE_MEASURES or cites_relative
        return (
            f"a score on {nearest.name}"
            if is_equated or (is_relative and (gap < _MAX_DISTANCE or _EQUIVALENCE.search(text, start, word.start())))
            else None
        )
    for mention in statement.mentions:
        before, after = text[mention.end : word.start()], text[word.end() : mention.start]
        is_attached = before == " " or after in (" on ", " on the ")
        if mention.measure in _RELATIVE_MEASURES and is_attached:
            return f"a score on {mention.name}"
    has_percentage = "%" in text[start:end]
    return "a win rate" if has_percentage and (is_equated or cites_relative) else None


def _create_violation(statement: Statement, start: int, end: int, wording: str, measure: str) -> TextViolation:
    message = f"{quote_value(wording)} words {measure} as accuracy, but it measures preference."
    return TextViolation(
        statement, start, end, message, "Call it a win rate, and name the baseline, or call it a rating."
    )


RULE = TextRule(id="win-rate-as-accuracy", severity="error", documentation=__doc__, check=find_violations)
