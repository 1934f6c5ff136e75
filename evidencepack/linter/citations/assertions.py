"""Verification of what a cited statement asserts besides its values: sample sizes, verdicts, order and significance."""

import re
from collections.abc import Iterator

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import format_list
from evidencepack.linter.citations.cited_sentence import CitedSentence, Problem
from evidencepack.linter.citations.comparisons import (
    COMPARATIVE,
    NON_INFERIORITY,
    SIGNIFICANCE,
    check_non_inferiority,
    check_order,
    check_significance,
)
from evidencepack.linter.citations.matching import CitationMatcher, mask_citations
from evidencepack.linter.citations.targets import CitationTarget, TargetValue
from evidencepack.linter.citations.values import select_values
from evidencepack.linter.citations.verdicts import VERDICT, check_verdict, check_verdicts
from evidencepack.linter.detection.vocabulary import join_words, split_ascii_words
from evidencepack.linter.statement import Statement, TextViolation

_COUNT = r"(?P<count>(?!(?:19|20)\d\d\b)\d[\d,]*\d)(?![\d%]|[.,]\d)"
_CASE_NOUN = join_words("case_nouns")
_SAMPLE_SIZE = compile_lazily(
    rf"(?:(?P<total>(?:%|\d|percent|cent) (?:out )?of|\bn ?=|\bsample (?:size )?(?:of|is|was)|(?<=\d)/)"
    r" ?(?:the |our |all |its )?"
    rf"|\b(?:of|on|in|across|over|among) (?:the |our |all |its )?(?=[\d,]+(?: [a-z-]+){{0,2}} {_CASE_NOUN}\b)"
    rf"|\b(?=[\d,]+-(?:case|ticket|item|prompt|question|request)\b)){_COUNT}"
)
_VERDICT_CELLS = {"met": "met", "pass": "met", "passed": "met", "not met": "not-met", "fail": "not-met"}
_VERDICT_CELLS |= {"failed": "not-met", "inconclusive": "inconclusive"}


def find_false_assertions(
    statement: Statement, matcher: CitationMatcher, preceding_text: str
) -> Iterator[TextViolation]:
    """Yield a violation for each assertion in `statement` that the cited items contradict or do not support."""
    if statement.block.kind == "table":
        for problem in filter(None, _check_cells(statement, matcher)):
            yield TextViolation(statement, 0, 0, *problem)
        return
    sentence = CitedSentence(statement, matcher, matcher.find_models(statement, preceding_text))
    for pattern, check in (
        (_SAMPLE_SIZE, _check_sample_size),
        (VERDICT, check_verdict),
        (NON_INFERIORITY, check_non_inferiority),
        (COMPARATIVE, check_order),
        (SIGNIFICANCE, check_significance),
    ):
        for match in pattern.finditer(sentence.lower):
            targets = sentence.find_targets(match, needs_citation=pattern in (COMPARATIVE, NON_INFERIORITY))
            problems = [check(sentence, match, target) for target in targets]
            if problems and all(problems) and problems[0]:
                yield TextViolation(statement, *match.span("count" if pattern is _SAMPLE_SIZE else 0), *problems[0])
                return


def _check_sample_size(sentence: CitedSentence, match: re.Match[str], target: CitationTarget) -> Problem:
    count, items = int(match["count"].replace(",", "")), sentence.select_values(match, target, sentence.models)
    stated = {number.value for number in sentence.statement.numbers}
    sizes = {*item.sizes for item in items}
    if not match["total"]:  # It can be the overall size, or a count of passes or failures.
        sizes |= {*item.sizes for item in target.values or () if not item.slice_key}
        counts = [(round(item.value * item.sizes[0]), item.sizes[0]) for item in items if item.sizes]
        sizes |= {
            *(passed, total - passed) for passed, total in counts if target.is_proportion and "%" not in sentence.lower
        }
    is_sample_of_population = match["total"] and match["total"][0].isdigit() and sizes & stated and count > max(sizes)
    return None if is_sample_of_population and "%" in sentence.lower else _check_size(count, sizes, items, target)


def _check_size(count: int, sizes: set[int], items: list[TargetValue], target: CitationTarget) -> Problem:
    actual = sorted({item.sizes[0] for item in items if item.sizes})
    if not actual or count in sizes:
        return None
    message = f"The sample size {count:,} is not that of [@{target.ref}]."
    return message, f"The pack has {format_list((f'{size:,}' for size in actual), 'or')} cases."


def _check_cells(table: Statement, matcher: CitationMatcher) -> Iterator[Problem]:
    """Yield the result of checking each cell of `table` that holds a verdict or a sample size."""
    for cell, column, labels, targets in matcher.iter_cited_cells(table):
        verdict = _VERDICT_CELLS.get(" ".join(split_ascii_words(mask_citations(cell))))
        is_size = re.fullmatch(rf"n|sample size|(?:no\. of |number of )?{_CASE_NOUN}", column.lower()) and re.fullmatch(
            r"\d[\d,]{0,12}", cell
        )
        if verdict or is_size:
            models = matcher.model_finder.find_mentions(labels)
            selections = [(select_values(target, models, mask_citations(labels)), target) for target in targets]
            problems = [
                check_verdicts(
                    cell,
                    {verdict},
                    items
                    if models
                    else [item for item in items if not any(other.verdict == verdict for other in items)],
                    target,
                )
                if verdict
                else _check_size(int(cell.replace(",", "")), {*item.sizes for item in items}, items, target)
                for items, target in selections
            ]
            yield problems[0] if all(problems) else None
