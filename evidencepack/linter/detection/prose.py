"""The numbers of a sentence that can be scores, with their cues."""

from collections.abc import Iterator

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.cues import FORM_CUES, Candidate, collect_cues, find_form_cues
from evidencepack.linter.detection.mention import BenchmarkMention
from evidencepack.linter.detection.numbers import NumberMention, find_numbers
from evidencepack.linter.detection.outline import Topic
from evidencepack.linter.detection.sentences import describes_internal_evaluation
from evidencepack.linter.detection.vocabulary import (
    BENCHMARK,
    INTERNAL_EVALUATION,
    MODEL_NAME,
    SCORE_WORDS,
    find_names,
    get_words,
    split_ascii_words,
    tokenize_text,
)
from evidencepack.linter.statement import ScoreMention, Statement, assign_owners

_CLAUSE_BREAK = compile_lazily(r"[;,\]]| (?:and|but|while) ")
_DESCRIPTION = compile_lazily(
    r" (?:is (?:an?|mostly|mainly|largely)|has|contains|consists|covers|comprises|includes)\b"
)
"""In "MMLU is mostly science (60%)", the number describes the benchmark."""
_DATASET_STATISTIC = compile_lazily(r"\b(?:avg|average|mean)\.? \d[\d.]*+(?:, max| [a-z-]+ [a-z]+s\b)|\d avg \w+s\b")
_VERSION = compile_lazily(r" v\d++(?:\.\d++)*+")
_NAME_TO_VALUE = compile_lazily(r"(?: \([^()]*\))? ?(?::|=|from) ?")
_RANGE = compile_lazily(r"\d%?(?:[-–]\d|\+)")
_DOUBTFUL_ROLES = ("integer", "share", "other")
_IMPLIED_CUES = {"score_wording", "long_sentence", "other_topic_in_heading", *FORM_CUES}
"""The cues that do not apply to a number that is worded as a score in a sentence that names a benchmark."""
_MAX_TERSE_WORD_COUNT = 18
_MAX_NAME_GAP = 50
_STRONG_SCORE_WORDS = SCORE_WORDS - get_words("weak_score_words")


def parse_numbers(statement: Statement) -> list[NumberMention]:
    """Return the numbers of `statement`, excluding the digits of its benchmark names and citations."""
    text = statement.text
    for mention in statement.mentions:
        version = _VERSION.match(text, mention.end)
        end = version.end() if version else mention.end
        text = text[: mention.start] + BENCHMARK.ljust(end - mention.start) + text[end:]
    for start, end, _ in statement.citations:
        text = text[:start] + " " * (end - start) + text[end:]
    return find_numbers(text)


def find_sentence_candidates(sentence: Statement, topic: Topic | None, context_cues: set[str]) -> Iterator[Candidate]:
    """Yield the numbers of `sentence` that can be scores on a benchmark that it names, or else on `topic`."""
    text, mentions = sentence.text, sentence.mentions
    numbers = [number for number in sentence.numbers if _is_score_shaped(number, sentence)]
    if not numbers or not (mentions or topic):
        return
    worded = [number for number in numbers if number.role not in _DOUBTFUL_ROLES]
    owners = dict(zip(numbers, assign_owners(text, numbers, mentions), strict=True))
    owners |= zip(worded, assign_owners(text, worded, mentions), strict=True)
    words = split_ascii_words(text)
    is_statistic = not get_words("averages").isdisjoint(words) and _DATASET_STATISTIC.search(text)
    shared = context_cues | collect_cues(
        model_name=not get_words("model_families").isdisjoint(words),
        result_verb=not get_words("result_verbs").isdisjoint(words),
        long_sentence=len(words) > _MAX_TERSE_WORD_COUNT,
        dataset_description=is_statistic or (mentions and _DESCRIPTION.match(text, mentions[0].end)),
    )
    if "result_verb" in shared or "has" in words:  # A list of goals can report a result.
        shared.discard("target_title")
    for number in numbers:
        if mentions and not _is_internal_result(number, benchmark := owners[number][0], sentence):
            cues = shared | _find_number_cues(sentence, number, benchmark)
            if number in worded and "bare_rank" not in cues:
                cues = (cues - _IMPLIED_CUES) | {"stated_score"}
            is_far = max(benchmark.start - number.end, number.start - benchmark.end) > _MAX_NAME_GAP
            yield ScoreMention(number, benchmark), cues | collect_cues(name_far=is_far)
        elif topic and not mentions and not describes_internal_evaluation(text[: number.end + 80]):
            cues = shared | _find_number_cues(sentence, number, topic.benchmark)
            yield ScoreMention(number, topic.benchmark), cues | {topic.cue}


def _is_score_shaped(number: NumberMention, sentence: Statement) -> bool:
    if number.unit in get_words("throughput_units"):
        return any(mention.entry and mention.entry.family == "system" for mention in sentence.mentions)
    if number.role == "rank":
        return True
    is_version = sentence.block.kind == "heading" and number.value <= 10  # "Common Voice 5.1"
    is_denominator = not number.decimals and sentence.text.endswith("/", 0, number.start)
    is_plausible = number.decimals or number.unit or (800 if number.role == "other" else 10) < number.value < 1990
    is_doubtful = number.role in _DOUBTFUL_ROLES and number.unit in ("", "%") and is_plausible
    return bool(number.role == "score" or is_doubtful) and not (is_version or is_denominator)


def _find_number_cues(sentence: Statement, number: NumberMention, benchmark: BenchmarkMention) -> set[str]:
    """Return the cues in the form of `number` and in the text next to it."""
    text = sentence.text
    before, after = text[max(0, number.start - 80) : number.start].rstrip(), text[number.end : number.end + 5].lstrip()
    words = split_ascii_words(before)
    is_labelled = before.endswith(":") and get_words("counts", "settings").isdisjoint(words)
    is_range = _RANGE.search(text, max(0, number.start - 3), number.end + 2)
    is_planned = not get_words("plan_words").isdisjoint(words[-5:])
    return find_form_cues(number, benchmark) | collect_cues(
        round_estimate=not number.value % 5 and (is_range or is_planned or before.endswith(("~", "→"))),
        score_wording=number.role not in _DOUBTFUL_ROLES,
        scoring_word=number.has_cue,
        labelled_integer=number.role == "integer" and is_labelled and find_names(before),
        comparison=before.endswith(("→", " vs")) or after.startswith(("→", "vs ")),
        inequality=before.endswith(("<", ">")),
        unconfirmed_name=benchmark.is_ambiguous and not _confirms_name(sentence, number, benchmark),
    )


def _confirms_name(sentence: Statement, number: NumberMention, benchmark: BenchmarkMention) -> bool:
    """Return True if `sentence` clearly presents `number` as a score on `benchmark`, whose name is also a word."""
    text = sentence.text
    is_attached = benchmark in sentence.mentions and (
        _NAME_TO_VALUE.fullmatch(text, benchmark.end, number.start) or text.startswith(")", benchmark.end)
    )
    return bool(is_attached or _STRONG_SCORE_WORDS.intersection(tokenize_text(text)) or MODEL_NAME.search(text.lower()))


def _is_internal_result(number: NumberMention, benchmark: BenchmarkMention, statement: Statement) -> bool:
    """Return True if `number` is separated from `benchmark`, and is described or cited as an own result."""
    text = statement.text
    between = text[min(number.end, benchmark.end) : max(number.start, benchmark.start)]
    is_separated = bool(_CLAUSE_BREAK.search(between)) and text[: benchmark.start] not in ("On ", "On the ")
    citation = next((citation for citation in statement.citations if citation.start > number.start), None)
    if number.start < benchmark.start:
        description = text[: benchmark.start] * is_separated
    else:
        following = text[number.end : number.end + 50].partition(",")[0]
        description = between + following * (is_separated or following.startswith(" on our "))
    return bool(
        (citation and citation.is_evaluation_metric and is_separated) or INTERNAL_EVALUATION.search(description)
    )
