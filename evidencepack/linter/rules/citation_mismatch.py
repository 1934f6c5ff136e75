"""A cited statement disagrees with the pack.

A citation tells the reader that the statement was checked, so a stale or mistyped one is worse than none.

Each number must match a cited item at the precision written, for the model, the slice and the benchmark that are named.
A bound, a threshold, a difference or a complement matches only when it is worded as one. Sample sizes, verdicts, the
order of two models and claims of significance are checked too. A percentage that a sentence gives “on the routing
eval” is checked against that eval even without a citation.

Bad:
    Marlin has an 89% win rate on Arena-Hard [@arena-hard].

Good:
    Marlin has an 82% win rate on Arena-Hard [@arena-hard], and leads Larkspur by 3.6 points.
"""

from collections.abc import Iterable, Iterator

from evidencepack.diagnostics.text_formatting import format_list, quote_value
from evidencepack.linter.context import LintContext
from evidencepack.linter.statement import Statement, TextViolation
from evidencepack.linter.text_rule import TextRule
lazy from evidencepack.linter.citations.assertions import find_false_assertions
lazy from evidencepack.linter.citations.implied import find_uncited_results
lazy from evidencepack.linter.citations.matching import CitationMatcher, StatedNumber, get_expected_values, is_supported
lazy from evidencepack.linter.citations.values import matches_benchmark


def find_violations(context: LintContext) -> Iterator[TextViolation]:
    for statement in context.statements:
        if context.matcher and statement.refs and len(context.get_cited_targets(statement)) == len(statement.refs):
            yield from find_mismatches(statement, context.matcher, context.get_preceding_text(statement))
        elif context.matcher and not statement.refs and "eval" in statement.text.lower():
            results = find_uncited_results(statement, context.matcher, context.get_preceding_text(statement))
            yield from _find_unsupported_numbers(statement, results)


def find_mismatches(statement: Statement, matcher: CitationMatcher, preceding_text: str) -> list[TextViolation]:
    """Return the wrong numbers of `statement` or, if there are none, its other false assertions."""
    violations = list(_find_unsupported_numbers(statement, matcher.find_stated_numbers(statement, preceding_text)))
    return violations or list(find_false_assertions(statement, matcher, preceding_text))


def _find_unsupported_numbers(statement: Statement, numbers: Iterable[StatedNumber]) -> Iterator[TextViolation]:
    for stated in numbers:
        if not any(is_supported(stated, target) for target in stated.targets):
            number, subject = stated.number, f" for {stated.models[0].name}" if stated.models else ""
            sources = format_list((f"[@{target.ref}]" for target in stated.targets), "or")
            message = f"{quote_value(number.text)}{subject} does not match {sources}."
            yield TextViolation(statement, number.start, number.end, message, _build_hint(stated))


def _build_hint(stated: StatedNumber) -> str:
    targets = [target for target in stated.targets if matches_benchmark(target, stated.benchmark)]
    if not targets:
        actual = format_list(f"[@{target.ref}] is {target.benchmark or 'an own metric'}" for target in stated.targets)
        return f"The text names another benchmark, version or variant: {actual}. Cite a figure of the one it names."
    if stated.number.role == "rank" and all(target.measure != "rank" for target in targets):
        return 'The figure has scores, not leaderboard ranks. Give the score, or a rank "among the candidates".'
    values = [target.format_value(value) for target in targets for value in get_expected_values(stated, target)]
    role = stated.number.role if stated.number.role in ("bound", "threshold", "difference", "margin") else "value"
    if not values:
        return f"The pack has no such {role}. Check the model, the slice and the citation."
    return f"For the model, slice and wording used here, the pack's {role} is {format_list(values[:6], 'or')}."


RULE = TextRule(
    id="citation-mismatch",
    severity="error",
    waivable=False,
    documentation=__doc__,
    check=find_violations,
    needs_pack=True,
)
