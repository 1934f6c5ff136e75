"""Classification of a number by the tokens around it."""

import re
from bisect import bisect_left
from collections.abc import Container
from itertools import takewhile
from typing import Literal

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.vocabulary import (
    BENCHMARK,
    METRICS,
    MODEL_NAME,
    NAMED_METRICS,
    OTHER_TOPICS,
    SCORE_WORDS,
    get_words,
)

type Role = Literal[
    "score",
    "rank",
    "difference",
    "bound",
    "margin",  # follows a plus-minus sign
    "threshold",  # a requirement or a target
    "quantity",  # has a unit
    "share",  # a percentage of something, not attributed to a model
    "aside",  # measures cost, speed or another topic
    "integer",  # an integer with no unit, noun or cue
    "other",
]

_WINDOW = 12
_POINTS, _RATE_NOUNS = get_words("points"), get_words("rate_nouns")
_PHRASE_ENDS = get_words("phrase_ends") | {BENCHMARK}
_SCORE_FOLLOWERS = METRICS | get_words("points", "score_followers")
"""Any other English word after a number is what the number counts, as in "100% reproducible"."""
_NON_NOUNS = _SCORE_FOLLOWERS | _PHRASE_ENDS | {"of", "out"}
_METRIC_KEYS, _BENCHMARK_NOUNS = NAMED_METRICS | {"avg", "@"}, {BENCHMARK, "benchmark", "leaderboard"}
_CAPITALIZED_WORD = compile_lazily(r"[A-Z][A-Za-z]*(?:-[a-z]+)?\s\Z")
_TARGET_LABEL = compile_lazily(
    r"\W*(?:\w+ )?(?:target|goal|aim|objective|expected|success criteri)[\w ]{0,25}:(?!.*\b\w+(?:ed|has)\b)",
    re.IGNORECASE,
)
_CONDITION = compile_lazily(r"^\W*[Ii]f\b[^,]*\Z|(?:[<>≥≤]=?|above|below|over|under|exceeds?) ?\Z")
_MINUS_SIGN = compile_lazily(r"[\s(:=]-\d")
_SCALE = compile_lazily(r"\b(?:scale|scaled|ranges?|ranging|normali[sz]ed|receives?|assigned|awarded|maximum)\b")


class NumberContext:
    """The tokens on each side of one number, nearest first."""

    def __init__(self, match: re.Match[str], offsets: list[int], words: list[str], value: float, decimals: int) -> None:
        self._sentence, self._start, self._value, self.decimals = match.string, match.start(), value, decimals
        first, last = bisect_left(offsets, match.start()), bisect_left(offsets, match.end())
        self.before = [*words[max(0, first - _WINDOW) : first][::-1], "", ""]
        self.after = [*words[last : last + _WINDOW], "", "", "", "", ""]
        if self.before[0] == self.after[0] == "$":  # TeX delimiters, not a price
            del self.before[0], self.after[0]
        if self.after[0] == "+":  # "85+"
            del self.after[0]
        self._head = next(word for word in self.before if word not in get_words("fillers"))
        is_attached = offsets[last : last + 1] == [match.end()]
        self.unit = "%" if match["percent"] else self._find_unit(is_attached=is_attached)
        if self.after[0] in ("-", "–") and self.after[2] in ("%", *get_words("units")):  # "41-55%"
            self.unit = self.after[2]
            del self.after[: 2 + (self.unit == "%")]
        self._is_quantity = self.unit not in ("", "%")
        following = takewhile(lambda word: word not in ("(", "→"), self.after[self._is_quantity : 4])
        self._following = _take_phrase(list(following), 3)

    def find_explicit_role(self) -> Role | None:
        """Return the role of a number whose wording marks it as something other than a score."""
        if self._is_identifier():
            return "other"
        if self._is_off_topic():
            return "aside"
        if self.before[0] == "±" or self.before[:3] == ["-", "/", "+"]:
            return "margin"
        if self._is_bound():
            return "bound"
        if self._is_threshold():
            return "threshold"
        return "difference" if self._is_difference() else None

    def infer_role(self) -> tuple[Role, bool]:
        """Return the role of any other number, and whether a scoring word or a benchmark name is attached to it."""
        if self._is_quantity:
            is_solved_count = self.after[1:3] == ["out", "of"] and not SCORE_WORDS.isdisjoint(self.before[:5])
            return ("score", True) if is_solved_count else ("quantity", False)
        is_handled_count = self._head in get_words("handling_verbs") and not (self.decimals or self.unit)
        is_scale_end = self._value in (0, 1, 10, 100) and _SCALE.search(self._sentence)
        if is_handled_count or is_scale_end or (not self.unit and self._is_version()):
            return "other", False
        if not (self.unit or self.decimals):
            return self._infer_integer_role()
        if self._is_share():
            return "share", False
        is_direct = self._follows_metric() or self._precedes_link() or BENCHMARK in (self._head, self.after[0])
        if self.unit or self._is_in_score_range(is_direct=is_direct):
            return "score", is_direct or self._find_topic() in SCORE_WORDS
        return "other", False

    def opens_range(self) -> bool:
        return self.before[0] in ("(", "[") and self.after[0] in ("to", "-", "–", ",")

    def _find_unit(self, *, is_attached: bool) -> str:
        if self.before[0] in get_words("currencies"):
            return self.before[0]
        word = self.after[self.after[0] == "-"]
        is_suffix = is_attached and word.isascii() and word[:1].isalpha() and word not in (*_POINTS, "pp")
        return word if is_suffix or word in get_words("units") else ""

    def _is_identifier(self) -> bool:
        if self.unit == "%":
            return self.after[0] in (*get_words("bounds"), "confidence", "credible")
        label = self.before[self.before[0] in (".", ":", "=", "/", "<")]
        is_setting = ("_" in label or self.before[0] == "=") and label[:1].isalpha() and label not in _METRIC_KEYS
        return self.before[0] == "#" or label in get_words("identifier_labels") or is_setting

    def _is_off_topic(self) -> bool:
        is_human = not get_words("human_subjects").isdisjoint(_take_phrase(self.before, 5, {":"}))
        if is_human or not get_words("agreement_words").isdisjoint(self.before):
            return "matthews" not in self.before
        is_attached = BENCHMARK in (self.before[0], self.after[0]) and self._head not in get_words("retention_words")
        return (self.after[0] if is_attached else self._find_topic()) in OTHER_TOPICS

    def _find_topic(self) -> str:
        """Return the nearest word that names what the number measures."""
        following = [] if self._following == ["of", "the", "time"] else self._following
        nearby = following + _take_phrase(self.before, 7, {":", "as", "by", "at", "in", BENCHMARK})
        return next((word for word in nearby if word in SCORE_WORDS or word in OTHER_TOPICS), "")

    def _is_bound(self) -> bool:
        labels = {self._head, *_take_phrase(self.before, 4, {","})}
        return self.before[0] == "between" or bool(get_words("bounds") & labels)

    def _is_threshold(self) -> bool:
        is_quoted = self.before[0] == "(" and BENCHMARK in self.after[:2]  # "Quality is required (84% MTEB)"
        if is_quoted or self.before[0] == "vs" or self.before[:2] == ["was", "("] or self.after[0] == "→":
            return False
        before = self.before[self.before[0] == ":" :]
        is_inequality = before[0] in ("≥", "≤") or before[:2] in (["least", "at"], ["most", "at"])
        if is_inequality and get_words("scoring_verbs").union(("scored", "scores")).isdisjoint(before[:6]):
            return True
        following = [word for word in self._following if word not in ("that", "we", "was", "is")][:1]
        words = get_words("thresholds") & {*_take_phrase(before, 6, {"at", "for", "on", BENCHMARK}), *following}
        is_named = words or (get_words("modals") & set(before[:3]) and not self.decimals)  # not "You should get 88.6"
        prefix = self._sentence[: self._start]
        is_conditional = not get_words("conditionals").isdisjoint(before) and _CONDITION.search(prefix)
        return "achieved" not in before[:3] and bool(is_named or is_conditional or _TARGET_LABEL.match(prefix))

    def _is_difference(self) -> bool:
        if self.before[0] in ("+", "↑", "↓", "δ") or _MINUS_SIGN.match(self._sentence, max(0, self._start - 2)):
            return True
        if self.after[0] in (BENCHMARK, "vs", "versus", "is", "was", "→") or self.before[:2] == ["of", "score"]:
            return False
        if self._head in get_words("changes_before") and self.before[0] not in ("to", "到"):
            return True
        if self.before[0] in NAMED_METRICS and self.before[1] in get_words("change_verbs"):  # "lifts accuracy 23%"
            return True
        is_gap = self.after[0] in _POINTS and not get_words("gaps").isdisjoint(self.before)
        words = [word for word in self._following if word not in ("", "-", *_POINTS)]
        return is_gap or not get_words("changes_after").isdisjoint(words[:1] + words[-1:])

    def _is_version(self) -> bool:
        before, value = self.before, self._value
        if before[0] in (BENCHMARK, "/") and BENCHMARK in before[:2]:  # "Common Voice 9.0", "Kinetics-400/600"
            return self.decimals < 2 and (value < 5 or (value.is_integer() and not 20 < value <= 100))
        if value >= (10 if self.decimals else 100) or value < 1 or before[0] in NAMED_METRICS:
            return False
        return before[0] in ("in", "see") or bool(_CAPITALIZED_WORD.search(self._sentence[: self._start][-20:]))

    def _follows_metric(self) -> bool:
        return self._head in SCORE_WORDS or "@" in self.before[:4]

    def _precedes_link(self) -> bool:
        """Return True for "82 on MMLU", "82 F1", "85 BFCL score" and "8/10"."""
        first, second, third, *_ = [word for word in self.after if word != "the" and word not in _POINTS]
        is_fraction = (first, second) == ("out", "of") or (first == "/" and third not in ("/", BENCHMARK))
        linked = _take_phrase(self.after[1:], 5, {BENCHMARK, "on"}) if first == "on" else [second]
        is_linked = first in get_words("benchmark_links") and not _BENCHMARK_NOUNS.isdisjoint(linked)
        return is_linked or is_fraction or (second if first == BENCHMARK else first) in METRICS

    def _infer_integer_role(self) -> tuple[Role, bool]:
        following, value = self.after[0], self._value
        if value > 4000 or (1990 <= value <= 2040 and self._head not in ("elo", "rating", "rated")):
            return "other", False
        has_noun = not get_words("counts").isdisjoint(_take_phrase(self.after[following == BENCHMARK :], 6))
        is_count = (following.isalpha() and following not in _NON_NOUNS) or (following == BENCHMARK and has_noun)
        is_plural = is_count and (has_noun or following.endswith("s")) and self.before[:2] != ["of", "score"]
        if self._follows_metric():
            is_score = (value > 10 or self._precedes_link()) and not is_plural
        elif self._head == BENCHMARK:
            is_assigned = self.before[0] in (":", "=", "~", "≈", "is", "was", "of")
            is_split = following == "/" and self.after[1] != "100"  # "GSM8K 80/20"
            is_score = not (is_plural or is_split) and (value > 10 if is_assigned else 30 < value <= 100)
        else:
            is_score = value > 10 and self._precedes_link()
        return ("score", True) if is_score else ("other" if is_count else "integer", False)

    def _is_share(self) -> bool:
        before, after = self.before, self.after
        if after[0] == "of":
            is_earned = bool(get_words("scoring_verbs", "success_words") & {*before[:4], *after[:7]})
            is_earned = is_earned or (BENCHMARK in after[3:6] and after[after.index(BENCHMARK) - 1] == "on")
            return after[1:3] != ["the", "time"] and ("performance" in after[:7] or not is_earned)
        has_noun = after[0].isascii() and after[0].isalpha() and after[0] not in _SCORE_FOLLOWERS
        names_metric = self._follows_metric() or after[1] in _METRIC_KEYS or after[0] in _RATE_NOUNS
        is_owned = self._head == BENCHMARK or before[0] == "the" or before[:2] in (["s", "'"], [":", ")"])
        is_lower_case = len(after[0].removesuffix("ed")) > 4 and f" {after[0]}" in self._sentence
        is_english = is_lower_case or not get_words("english_function_words").isdisjoint(before + after)
        is_modifier = has_noun and (is_english or self._value == 100)  # "100% OFFLINE"
        return is_modifier and not (names_metric or is_owned or MODEL_NAME.match(after[0]))

    def _is_in_score_range(self, *, is_direct: bool) -> bool:
        """Return True for 10 to 100, or two decimals. Few versions, dates and settings have that form."""
        is_typical = self._value >= 10 or self.decimals > 1 or self.before[0] in (":", "(")
        return is_direct or (is_typical and self._value <= 100)


def _take_phrase(words: list[str], limit: int, skipped_ends: Container[str] = ()) -> list[str]:
    """Return at most `limit` of `words`, up to the first phrase boundary that is not in `skipped_ends`."""
    for index, word in enumerate(phrase := words[:limit]):
        if word in _PHRASE_ENDS and word not in skipped_ends:
            return phrase[:index]
    return phrase
