"""Verification of what a cited sentence asserts about two models: their order, and whether they differ."""

import re
from itertools import combinations

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.linter.citations.cited_sentence import CRITERION, CitedSentence, Problem
from evidencepack.linter.citations.targets import CitationTarget, TargetValue
from evidencepack.linter.citations.values import find_polarities, get_title_stems, matches_benchmark
from evidencepack.linter.citations.verdicts import check_verdicts
from evidencepack.linter.detection.vocabulary import OTHER_TOPICS, get_words, split_ascii_words

COMPARATIVE = compile_lazily(
    r"\b(?:(?P<better>beat(?:s|en)?|out(?:perform|scor|rank)\w*|surpass\w+|le(?:ads?|d)(?! to)|ahead|better|stronger"
    r"|superior|best|tops|w(?:ins|on) (?:against|over))"
    r"|(?P<worse>trail(?:s|ed)|lag(?:s|ged)|behind|worse|worst|weaker|inferior|los(?:es|t) to)"
    r"|(?P<higher>higher|highest|above|more|exceed(?:s|ed)|slower|dearer)"
    r"|(?P<lower>lower(?! (?:bound|end|limit))|lowest|below|less|fewer|faster|cheaper)"
    r"|(?P<equal>equal|equivalent|identical|the same|tied?|ties|no differen(?:t|ce))"
    r"|(?P<similar>as (?:good|well) as|on (?:a )?par|similar(?:ly)?|comparable|indistinguishable))\b"
)
_ABSOLUTE_WORDS = {"leads", "led", "lead", "best", "worst", "highest", "lowest", "tops", "ahead", "trails", "behind"}
SIGNIFICANCE = compile_lazily(r"\b(?P<prefix>in|non-?)?significan(?:t|tly)\b")
_WORST_CASE_QUALIFIER = compile_lazily(r"\b(?:not|only)\b.*\b(?:blanks?|errored|excluded|unscored|extra trials?)\b")
NON_INFERIORITY = compile_lazily(
    r"(?:\b(?:no|not)|n't) (?:any )?(?:worse|weaker|inferior)\b|\bnon-?inferior\b|\bat least as (?:good|well)\b"
)


def check_non_inferiority(sentence: CitedSentence, match: re.Match[str], target: CitationTarget) -> Problem:
    start, end = sentence.get_clause(match)
    if sentence.is_negated(match) or not _compares_metric(sentence, match, target):
        return None
    subjects, objects = sentence.find_subjects(match)[-1:], sentence.find_objects(match)
    if target.reference_model and all(model.model_id == target.reference_model for model in objects):
        items = [item for item in sentence.select_values(match, target, subjects) if item.verdict]
        is_met_by_any = not subjects and any(item.verdict == "met" for item in items)
        return None if is_met_by_any else check_verdicts(match[0], {"met"}, items, target)
    if not (subjects and objects) or re.search(r"\b(?:by|within|margin)\b", sentence.lower[start:end]):
        return None
    for first, second in sentence.pair_values(match, target, subjects, objects):
        if first.value != second.value and (first.value > second.value) != target.higher_is_better:
            return _describe_contradiction(match[0], target, first, second), "Correct the comparison."
    return None


def check_order(sentence: CitedSentence, match: re.Match[str], target: CitationTarget) -> Problem:
    if any(each.start() <= match.start() < each.end() for each in NON_INFERIORITY.finditer(sentence.lower)):
        return None
    pairs = _find_pairs(sentence, match, target)
    if not pairs or sentence.is_negated(match) or not _compares_metric(sentence, match, target):
        return None
    start, end = sentence.get_clause(match)
    named = [
        mention
        for mention in sentence.statement.mentions
        if start <= mention.start < end and sentence.lower[mention.start] != " "
    ]
    if named and not any(matches_benchmark(target, mention) for mention in named):
        return (
            f"[@{target.ref}] is not a result on the benchmark that this comparison names.",
            "Cite a figure of that benchmark.",
        )
    for first, second in pairs:
        if not _holds(sentence, match, target, first, second):
            hint = " A difference that is not significant does not show equality." if match["equal"] else ""
            return _describe_contradiction(match[0], target, first, second), f"Correct the comparison.{hint}"
    return None


def check_significance(sentence: CitedSentence, match: re.Match[str], target: CitationTarget) -> Problem:
    start, end = sentence.get_clause(match)
    words = set(split_ascii_words(sentence.lower[match.end() : end])[:3])
    if re.search(CRITERION, sentence.lower[match.end() : end]) or _names_other_topic(words, target):
        return None
    subjects, objects = sentence.find_subjects(match)[-1:], sentence.find_objects(match)
    pairs = sentence.pair_values(match, target, subjects, objects) if subjects and objects else []
    quantifier = all if pairs else any
    if not pairs:
        models = sentence.models if len({model.model_id for model in sentence.models}) > 1 else ()
        pairs = [
            (a, b) for a, b in combinations(sentence.select_values(match, target, models), 2) if a.model != b.model
        ]
    claims_significance = not (match["prefix"] or sentence.is_negated(match))
    if not pairs and (not claims_significance or sentence.lower[start:end].count("%") > 1):
        return None
    if not quantifier(_is_significant(target, *pair) == claims_significance for pair in pairs):
        finding = "shows no significant difference" if claims_significance else "shows a significant difference"
        hint = "State the result of the pack's test."
    elif claims_significance and not _WORST_CASE_QUALIFIER.search(sentence.lower):
        conditions = [_find_failed_worst_case(target, *pair) for pair in pairs if _is_significant(target, *pair)]
        if quantifier(condition is None for condition in conditions):
            return None
        finding = f"shows no significant difference {next(filter(None, conditions))}"
        hint = "Score every case the same number of times, or state that condition in the sentence."
    else:
        return None
    return f"{quote_value(match[0])} is not supported: [@{target.ref}] {finding}.", hint


def _find_pairs(
    sentence: CitedSentence, match: re.Match[str], target: CitationTarget
) -> list[tuple[TargetValue, TargetValue]]:
    """Return the values of the subject and the object of the comparative `match`, paired by slice."""
    before, objects = sentence.find_subjects(match), sentence.find_objects(match)
    subjects = before[-1:]
    if match["equal"] or match["similar"]:
        subjects, objects = (subjects, objects) if objects else (before[-2:-1], before[-1:])
    elif objects and re.search(r",|\band\b", sentence.lower[match.end() : objects[0].start]):
        objects = []
    is_absolute = match[0] in _ABSOLUTE_WORDS and not re.match(
        rf"(?: \S+){{0,4}} {CRITERION}", sentence.lower[match.end() :]
    )
    if not subjects or not (objects or is_absolute):
        return []
    return sentence.pair_values(match, target, subjects, objects)


def _compares_metric(sentence: CitedSentence, match: re.Match[str], target: CitationTarget) -> bool:
    """Return False if the comparative `match` is about something else, as in "Marlin writes more words"."""
    words = set(split_ascii_words(sentence.lower[match.end() :])[:2])
    if match[0] in ("faster", "slower", "cheaper", "dearer"):
        return (
            not target.is_proportion
            and not target.benchmark
            and (target.unit in ("ms", "s", "seconds")) == (match[0] in ("faster", "slower"))
        )
    if match[0] in ("more", "less", "fewer"):
        is_named = any(stem in word for word in words for stem in get_title_stems(target))
        return is_named or bool(words & get_words("case_nouns", "named_metrics", "frequency_words"))
    return not _names_other_topic(words, target)


def _names_other_topic(words: set[str], target: CitationTarget) -> bool:
    return bool({word[:4] for word in words & OTHER_TOPICS} - get_title_stems(target)) and target.is_proportion


def _holds(
    sentence: CitedSentence, match: re.Match[str], target: CitationTarget, first: TargetValue, second: TargetValue
) -> bool:
    if match["equal"] or match["similar"]:
        is_hedged = match["similar"] or re.search(
            r"statistically|about|roughly|almost|nearly|effectively", sentence.lower
        )
        return not _is_significant(target, first, second) if is_hedged else first.value == second.value
    if match["better"] or match["worse"]:
        expects_higher = bool(match["better"]) == target.higher_is_better
    else:
        start, end = sentence.get_clause(match)
        is_complement = find_polarities(target, sentence.lower[start:end]) == (True,)
        is_position = match[0] in ("above", "below") and target.measure == "rank"
        expects_higher = bool(match["higher"]) != (is_complement or is_position)
    is_passive = bool(re.match(r" by (?![\d.]|an? |about|only|just|far)", sentence.lower[match.end() :])) and match[
        0
    ].endswith(("ed", "en"))
    return first.value != second.value and (first.value > second.value) == (expects_higher != is_passive)


def _describe_contradiction(wording: str, target: CitationTarget, first: TargetValue, second: TargetValue) -> str:
    values = " and ".join(f"{target.format_value(item.value)} for {item.model}" for item in (first, second))
    return f"{quote_value(wording)} contradicts [@{target.ref}], which has {values}."


def _is_significant(target: CitationTarget, first: TargetValue, second: TargetValue) -> bool:
    """Return the result of the pack's test, or else whether the intervals of `first` and `second` are disjoint."""
    pair = frozenset(filter(None, (first.model, second.model)))
    if pair in target.significance and not first.slice_key:
        return target.significance[pair]
    has_intervals = len(first.bounds) == len(second.bounds) == 2
    return has_intervals and (first.bounds[0] > second.bounds[1] or second.bounds[0] > first.bounds[1])


def _find_failed_worst_case(target: CitationTarget, first: TargetValue, second: TargetValue) -> str | None:
    """Return the clause under which the significant difference of `first` and `second` ends, or None if it holds."""
    pair = frozenset(filter(None, (first.model, second.model)))
    if pair in target.significance and not first.slice_key:
        return target.failed_worst_cases.get(pair)
    lower, higher = (first, second) if first.value < second.value else (second, first)
    is_disjoint = lower.bounds[1] + lower.blank_margins[1] < higher.bounds[0] - higher.blank_margins[0]
    return None if is_disjoint else "with the blank or errored cases counted against it"
