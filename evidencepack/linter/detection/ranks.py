"""Detection of leaderboard ranks, written in digits or in words."""

from collections.abc import Iterator

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.vocabulary import BENCHMARK, get_words, split_ascii_words

CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_VALUES = {word: value for words in (ORDINALS, CARDINALS, "一二三四五") for value, word in enumerate(words, 1)}

_COUNT = rf"(?:\d{{1,3}}|{'|'.join(CARDINALS)})\b(?![.,]\d| ?%)"
_ORDINAL = rf"(?:\d{{1,3}}(?:st|nd|rd|th)|{'|'.join(ORDINALS)})\b"
_NUMBERED = rf"(?:#|no\. ?|number ){_COUNT}"
_BOARD = rf"(?:the\s)?(?:[a-z]{{4,}}\s){{0,2}}?{BENCHMARK}"
_NOT_AN_ISSUE = r"(?<![\w/&])(?<!issue )(?<!pr )(?<!see )(?<!fix )(?<!fixe[sd] )(?<!close[sd] )"
_ON_BOARD = rf"(?=\s(?:\w+\s)?(?:on|in|of)\s{_BOARD})"
_AFTER_COPULA = r"(?:(?<=\bis )|(?<=\bwas )|(?<=\bnow )|(?<=: ))"
_RANK_FORMS = (
    rf"{_NOT_AN_ISSUE}{_NUMBERED}"
    rf"(?=\s(?:on|in|at|among|across|overall|spot|place|position|rank|open|model|{BENCHMARK}))",
    rf"{_AFTER_COPULA}(?:{_NUMBERED}|{_ORDINAL}(?:{_ON_BOARD}|(?=\W*$)))",
    r"\b(?:rank(?:s|ed|ing)?|plac(?:es|ed|ing)|finish(?:es|ed)|c[ao]m(?:es?|ing)|sits)\s(?:(?:the|at|as|in)\s)?"
    rf"(?:{_ORDINAL}|{_NUMBERED}|top[- ]?{_COUNT}|\d{{1,3}}(?=\s(?:on|in|of|out|among)\b))",
    rf"(?:(?<={BENCHMARK})\s+rank(?::| is| of)|\b(?:platz|rang|puesto|posto))\s{_COUNT}",
    rf"\b{_ORDINAL}(?:[- ](?:places?|position|rank|spot)\b(?<!in the first place)|(?:[- ]best|(?<=\d..)){_ON_BOARD})",
    rf"(?:^|{_AFTER_COPULA})(?=\d){_ORDINAL}[- ](?:overall|best)\b",
    rf"\b(?:(?<=the )top|(?:(?<=in the )|(?<=to the )|(?<=to ))top[- ]{_COUNT})(?=\s(?:on|in|of)\s{_BOARD})",
    rf"(?<={BENCHMARK})\s+(?:(?:ranks|places|puts|has)\s\w+\s(?:at\s{_NUMBERED}|{_ORDINAL}(?=\W*$|,))"
    r"|#[1-9](?:\b(?![.,]\d)|\d(?= vs\b)))",
    r"\btop[- ]spot\b",
    rf"(?P<bare>{_NOT_AN_ISSUE}#[1-9]\d?\b(?![.,]\d|%))",
    r"\b(?:(?:top|highest)[- ]r(?:anked|ated)|(?:(?<=is )|(?<=the ))top[- ]?1(?= (?!acc))(?:\s\w+)??)"
    rf"{_ON_BOARD}",
    rf"\b(?:top(?:s|ped)(?=\s{_BOARD})|leads(?=\s{_BOARD}\s+leaderboard(?![^.]*\d)))",
    r"(?:\b(?:currently|t(?:ook|akes?)|h[eo]lds?|hits?|reach(?:e[sd])?)\s|\brank(?:ing)?\s\()" + _NUMBERED,
    r"(?:排名|位列|位居|排行|榜单?|[取获夺]得了?)\s?第\s?[一二三四五\d]|第[一二三四五\d]名|(?<!\d)\d\d?(?:位[をにでと]|위)",
)
_RANK = compile_lazily(rf"(?!(?<=[a-z])[a-z])(?:{'|'.join(_RANK_FORMS)})")  # No form starts inside a word.
_RANK_WORDS = frozenset((*ORDINALS, *get_words("rank_words")))
_VALUE = compile_lazily(rf"\d+|{'|'.join(_VALUES)}")


def find_ranks(lower: str) -> Iterator[tuple[int, int, int, bool]]:
    """Yield the span and value of each rank in the masked, lower-case sentence `lower`, and if it is worded."""
    has_hint = not _RANK_WORDS.isdisjoint(split_ascii_words(lower)) or any(mark in lower for mark in "#第位위")
    for match in _RANK.finditer(lower) if has_hint else ():
        rank = next(iter(_VALUE.findall(match[0])), "1")
        yield match.end() - len(match[0].lstrip()), match.end(), _VALUES.get(rank) or int(rank), not match["bare"]
