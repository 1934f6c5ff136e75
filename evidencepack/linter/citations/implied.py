"""The citations that a sentence implies by naming an own eval, as in "on the routing eval it scored 92.5%"."""

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.citations.cited_sentence import HYPOTHETICAL
from evidencepack.linter.citations.matching import CitationMatcher, StatedNumber
from evidencepack.linter.detection.numbers import NumberMention
from evidencepack.linter.detection.prose import parse_numbers
from evidencepack.linter.detection.sentences import find_citations
from evidencepack.linter.detection.vocabulary import join_words, lower_text
from evidencepack.linter.statement import Statement

_NAMED_EVALUATION = compile_lazily(r"\b(?:in|on) (?:the|our) (?:own )?([\w-]+(?: [\w-]+)?) eval(?:uation)?\b")
_OTHER_SUBJECT = compile_lazily(
    r"\b(?:last|previous\w*|earlier|before|old|former\w*|from|(?:19|20)\d\d|grader|judge|raters?|agree\w*)\b"
)
"""An earlier run, or the check of a grader."""
_SHARE_OF_CASES = compile_lazily(
    rf" of (?:the |our |all )?{join_words('case_nouns')}\b(?! (?:are|were|is|c[ao]me|have|had|in|with|that)\b)"
)
"""It excludes "20% of tickets are in French", which describes the cases."""


def cite_statement(statement: Statement, refs: list[str]) -> Statement:
    """Return `statement` as it would be parsed with a citation of `refs` at its end."""
    text = f"{statement.text} {format_citation(refs)}"
    cited = statement._replace(text=text, citations=find_citations(text))
    return cited if statement.block.kind == "table" else cited._replace(numbers=parse_numbers(cited))


def format_citation(refs: list[str]) -> str:
    return f"[{'; '.join(f'@{ref}' for ref in refs)}]"


def find_uncited_results(statement: Statement, matcher: CitationMatcher, preceding_text: str) -> list[StatedNumber]:
    """Return the percentages that the uncited `statement` gives as present results of the one eval that it names."""
    lower = lower_text(statement.text)
    names = _NAMED_EVALUATION.findall(lower) if statement.block.kind != "table" and not statement.scores else ()
    if len(names) != 1 or HYPOTHETICAL.search(lower) or _OTHER_SUBJECT.search(lower):
        return []
    evaluation_id = names[0].replace(" ", "-")
    refs = [
        ref
        for ref in matcher.list_unique_refs()
        if not matcher.index.targets[ref].benchmark and ref.rpartition(".")[0].lower() == evaluation_id
    ]
    if not refs or not all(target.is_proportion for target in matcher.get_targets(refs)):
        return []  # "95% of requests" can describe a quantile.
    numbers = matcher.find_stated_numbers(cite_statement(statement, refs), preceding_text)
    return [stated for stated in numbers if _is_result(stated.number, lower)]


def _is_result(number: NumberMention, lower: str) -> bool:
    is_share = lower.startswith(" of ", number.end)
    return number.unit == "%" and bool(_SHARE_OF_CASES.match(lower, number.end) if is_share else number.role == "score")
