"""Parsing of the numbers and ranks in a sentence."""

import re
from itertools import islice
from typing import NamedTuple

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.ranks import CARDINALS, ORDINALS, find_ranks
from evidencepack.linter.detection.roles import NumberContext, Role
from evidencepack.linter.detection.vocabulary import BENCHMARK, TOKEN, get_words, lower_text, tokenize_text
from evidencepack.linter.document import SUPERSCRIPT


class NumberMention(NamedTuple):
    start: int
    end: int
    text: str
    value: float
    decimals: int
    unit: str
    """`%`, the unit word of a quantity, or an empty string."""
    role: Role
    has_cue: bool = False
    """A metric name, a scoring verb or a benchmark name is attached to the number."""


_MAX_NUMBERS = 40
"""The limit per sentence, which bounds the time spent on a data dump."""
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBER_WORDS = get_words("number_words", "rank_words").union(ORDINALS, _TENS) - {"no"}  # "No. 1" has a digit.
_SCORE_DIGITS = compile_lazily(
    r"[\d第](?<![A-Za-z\d]\d)(?<!\d\.\d)(?<![A-Za-z]-\d)"
    r"(?:(?<=第)|(?<=#.)|(?<=o\. .)|[.,]\d| ?[%/\\位위]|(?!(?<=2)0[12]\d)\d{1,3}\b(?!-[a-z]{4}\b))"
)
"""It excludes a year and `25-shot`."""
_NUMBER = compile_lazily(
    rf"(?=[\d.]) (?<![A-Za-z\d_@^.{SUPERSCRIPT}])"
    r"""(?<![A-Za-z]-) (?<!\d[,:]) (?<![A-Za-z]-\d-) (?<!-[A-Za-z]/)
    (?<!\d-\d\d-)  # part of a date or a time
    (?: (?P<grouped> [1-9]\d{0,2} (?:,\d{3}){1,4} (?!\d) (?:\.\d{1,9})? )
      | (?P<plain> \d{1,12}+ (?:[.,]\d{1,17}+)?+ | \.\d{1,9}+ ) )
    (?![.,:]?\d) (?!\.[a-z]{2,5}\b)  # part of a version or of a file name
    (?P<percent> \s? (?:\\?% | per\s?cent\b | pct\b | Prozent | por\ ciento | pour\ cent) )?""",
    re.VERBOSE,
)
_NEXT_BENCHMARK = compile_lazily(rf" on {BENCHMARK}[\w ]{{0,40}}?(?:,| and|, and) ~?")
"""The separator in "leads by 3% on A and 5% on B"."""
_SPELLED = compile_lazily(
    rf"({'|'.join(_TENS)})(?:[- ]({'|'.join(CARDINALS)}))?(?: per ?cent\b|(?= on (?:the )?{BENCHMARK}))"
)


def may_contain_score(text: str, words: list[str]) -> bool:
    """Return False if `text`, whose ASCII words are `words`, certainly has no score or rank."""
    return not _NUMBER_WORDS.isdisjoint(words) or bool(_SCORE_DIGITS.search(text))


def find_numbers(sentence: str) -> list[NumberMention]:
    """Return the numbers of `sentence` in order. Its benchmark names must be masked with `BENCHMARK`."""
    lower = lower_text(sentence)
    numbers = [
        NumberMention(start, end, sentence[start:end], rank, 0, "", "rank", has_cue)
        for start, end, rank, has_cue in find_ranks(lower)
    ]
    for match in _SPELLED.finditer(lower) if "ty" in lower else ():
        value: float = 20 + 10 * _TENS.index(match[1]) + (CARDINALS.index(match[2]) + 1 if match[2] else 0)
        numbers.append(NumberMention(*match.span(), match[0], value, 0, "%", "score"))
    consumed = {offset for number in numbers for offset in range(number.start, number.end)}
    matches = [match for match in islice(_NUMBER.finditer(sentence), _MAX_NUMBERS) if match.start() not in consumed]
    tokens = list(TOKEN.finditer(lower, 0, matches[-1].end() + 150)) if matches else []
    offsets, words = [token.start() for token in tokens], [token[0] for token in tokens]
    previous = None
    for match in matches:
        value, decimals = parse_decimal(match["plain"] or match["grouped"].replace(",", ""))
        context = NumberContext(match, offsets, words, value, decimals)
        role, has_cue = context.find_explicit_role(), False
        if previous and not role:
            role, has_cue = _inherit_role(previous, lower[previous.end : match.start()], context), previous.has_cue
        if not role:
            role, has_cue = context.infer_role()
        numbers.append(previous := NumberMention(*match.span(), match[0], value, decimals, context.unit, role, has_cue))
    return sorted(numbers)


def parse_decimal(digits: str) -> tuple[float, int]:
    """Return the value of `digits`, which has a decimal point or comma, and its count of decimal digits."""
    digits = digits.replace(",", ".")
    return float(digits), len(digits.partition(".")[2])


def _inherit_role(previous: NumberMention, separator: str, context: NumberContext) -> Role | None:
    """Return the role of `previous` if the number in `context` continues its list or range."""
    if context.opens_range():
        return "bound"
    if previous.role == "difference" and _NEXT_BENCHMARK.fullmatch(separator):
        return "difference"
    joiners = [token for token in tokenize_text(separator[:20]) if token != previous.unit]
    if previous.role == "threshold" and "vs" in joiners:
        return None
    if not joiners or not get_words("list_joiners").issuperset(joiners):
        return None
    has_same_form = (previous.unit, bool(previous.decimals)) == (context.unit, bool(context.decimals))
    return previous.role if has_same_form or previous.role in ("bound", "difference", "threshold", "aside") else None
