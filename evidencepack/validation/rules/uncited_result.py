"""The title or the rationale gives a result with no citation.

A cited number is checked against the results. An uncited one is printed on the first page on the author's word alone.

It fires on a sentence with a percentage, a count of cases, a latency, a decimal score or a claim of significance, and
on a statement that every criterion is met when one is not. A requirement and a fact about the traffic are not results.

Bad:

    decision: {rationale: It routes up to 99% of our tickets correctly.}

Good:

    decision: {rationale: "It routes 92.5% of our tickets correctly [@routing.correct]."}
"""

import re
from collections.abc import Iterator

from evidencepack.diagnostics.findings import KeyPath
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.sentences import split_sentences
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule

_RESULT_PATTERN = compile_lazily(
    r"(?<![\w.,-])(?:\d+(?:[.,]\d+)?\s?(?:%|per ?cent\b|(?:percentage )?points?\b|pp\b|ms\b|milliseconds\b)"
    r"|0\.\d\d+\b|\d[\d,]*(?: (?:out )?of (?:the |our )?| in )\d[\d,]*\d\b|\d+(?:\.\d+)?(?:[x×]| times) (?:fast|slow"
    r"|cheap|bett|few|more|less)\w*)"
    r"|\b(?:significantly|statistically) (?:better|higher|lower|faster|cheaper|more|less|fewer|ahead|outperform\w*"
    r"|significant)\b",
    re.IGNORECASE,
)
_NON_RESULT_PREFIX_PATTERN = compile_lazily(
    r"\b(?:must|should|needs?|needed|requir\w+|target\w*|aim\w*|threshold|criterion|floor|ceiling|margin|budget|limit"
    r"|bar|sla|if|unless"
    r"|makes? up|made up|accounts? for|temperature|top.p|roll\w* out|sampl\w+|will|not|never"
    r"|neither)\b(?:\W+\w+){0,3}\W*$",
    re.IGNORECASE,
)
_NON_RESULT_SUFFIX_PATTERN = compile_lazily(
    r"\s(?:threshold|criterion|floor|ceiling|margin|budget|limit|bar|target|confidence|level|rollout|sample)\b"
    r"|\sof (?:\S+ ){1,3}(?:are in|is in|comes?|came|arrive\w*|will)\b|\sof (?:the |our |live )*(?:traffic|volume)\b",
    re.IGNORECASE,
)
_ALL_MET_PATTERN = compile_lazily(
    r"\b(?:meets?|met|pass(?:es|ed)?|clear(?:s|ed)?|satisfie[sd]) (?:every|all|each)\b(?: \w+){0,3} (?:criteri\w+"
    r"|thresholds?)"
    r"|\b(?:every|all)\b(?: \w+){0,3} (?:criteri\w+|thresholds?) (?:is|are|was|were) (?:met|passed)",
    re.IGNORECASE,
)


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield one violation per field, quoting its first uncited result."""
    pack = context.pack
    has_unmet_criterion = any(result.verdict not in ("met", None) for _, _, result in context.iter_deciding_results())
    fields: dict[KeyPath, str] = {("title",): pack.title, ("decision", "rationale"): pack.decision.rationale}
    for key_path, text in fields.items():
        if phrase := next(_find_uncited_phrases(context, text), None):
            message = f"The {key_path[-1]} gives a result, “{phrase}”, with no citation, so it was not checked."
            yield Violation(
                key_path, message, "Cite the metric in that sentence, as `[@eval.metric]`, or delete the result."
            )
        elif has_unmet_criterion and (match := _ALL_MET_PATTERN.search(text)) and not _is_hypothetical(text, match):
            message = f"The {key_path[-1]} says “{match[0]}”, but not every criterion is met."
            yield Violation(key_path, message, "Say which criteria are met, and cite each as `[@eval.metric]`.")


def _find_uncited_phrases(context: RuleContext, text: str) -> Iterator[str]:
    """Yield each result in a sentence of `text` that has no citation. Other rules report public scores."""
    if not _RESULT_PATTERN.search(text):
        return
    score_spans = context.text.score_locator.find_spans(text)
    for start, end in split_sentences(text):
        if "[@" in text[start:end]:
            continue
        for match in _RESULT_PATTERN.finditer(text, start, end):
            is_public = any(span.start < match.end() and match.start() < span.end for span in score_spans)
            if not (is_public or _is_hypothetical(text, match) or _NON_RESULT_SUFFIX_PATTERN.match(text, match.end())):
                yield match[0]


def _is_hypothetical(text: str, match: re.Match[str]) -> bool:
    clause = re.split(r"[.;:!?]\s|\b(?:and|but)\b", text[max(0, match.start() - 80) : match.start()])[-1]
    return bool(_NON_RESULT_PREFIX_PATTERN.search(clause))


RULE = PackRule(id="uncited-result", severity="warning", documentation=__doc__, check=find_violations)
