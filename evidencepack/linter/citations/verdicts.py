"""Verification of the verdicts that a cited sentence states."""

import re

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.linter.citations.cited_sentence import CRITERION, CitedSentence, Problem
from evidencepack.linter.citations.targets import CitationTarget, TargetValue

VERDICT = compile_lazily(
    r"\b(?:(?P<inconclusive>inconclusive)"
    r"|(?P<negation>(?:not|\w+n't|never|fail(?:s|ed)? to) (?:\w+ly |been |yet )?)?(?:"
    r"(?P<met>me(?:t|ets?)|pass(?:e[sd])?"
    r"|clear(?:s|ed)?|satisf(?:y|ie[sd]))|fail(?:s|ed)?|miss(?:e[sd])?|breach(?:e[sd])?|f[ae]lls? short of)"
    rf"(?:(?= (?:the|our|its|that|this|both|all|every) (?:[\w.%-]+ ){{0,3}}?(?:{CRITERION}|eval\b|test\b))"
    r"|(?:(?<=met)|(?<=passed)|(?<=failed))(?=\s*(?:[.,;]|$)| (?:by|for) [a-z])))\b"
)


def check_verdict(sentence: CitedSentence, match: re.Match[str], target: CitationTarget) -> Problem:
    if target.benchmark:
        return None
    start, end = sentence.get_clause(match)
    before = sentence.find_subjects(match)
    is_joint = len(before) > 1 and sentence.lower[before[-2].end : before[-1].start].strip() in ("and", "nor")
    subjects = before[-1 - is_joint :] or [model for model in sentence.models if model.start < end][-1:]
    is_negated = bool(match["negation"]) or bool(
        re.search(r"\b(?:neither|no model|none)\b", sentence.lower[start : match.start()])
    )
    claimed = "inconclusive" if match["inconclusive"] else "met" if match["met"] else "not-met"
    accepted = {"met", "not-met", "inconclusive"} - {claimed} if is_negated else {claimed}
    items = sentence.select_values(match, target, subjects)
    is_universal = subjects or re.search(
        r"\b(?:both|all|every|each|neither|none)\b", sentence.lower[start : match.start()]
    )
    if not is_universal and any(item.verdict in accepted for item in items):
        return None
    return check_verdicts(match[0], accepted, items, target)


def check_verdicts(wording: str, accepted: set[str], items: list[TargetValue], target: CitationTarget) -> Problem:
    for item in items:
        if item.verdict not in accepted:
            verdict = f"the verdict `{item.verdict}`" if item.verdict else "no verdict"
            subject = item.model or "this stage"
            message = f"{quote_value(wording)} contradicts [@{target.ref}], which has {verdict} for {subject}."
            return message, "State the pack's verdict. A criterion is met only if the whole interval satisfies it."
    return None
