"""Detection of the models that a cited statement names, whether or not the pack has them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from evidencepack.catalogue.benchmark import normalize_benchmark_name as normalize_name
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.sentences import cites_evaluation_metric, split_sentences
from evidencepack.linter.detection.vocabulary import MODEL_NAME, find_names, get_words, lower_text, tokenize_text

_VARIANT = compile_lazily(
    r"[ -](?:v?\d{1,2}(?:\.\d)?[Bb]?(?= [a-z]+(?<! on)(?<! and)(?<! to)(?<! vs)(?<! of) |'s| \||:)"
    r"|(?:Mini|Nano|Lite|Flash|Max|Pro|Ultra)\b)"
)
"""A suffix that names another model: the 3 of "Larkspur 3 scores", or the Mini of "Marlin Mini"."""
_SUBJECT = compile_lazily(
    r"(?:^|(?<=, ))([A-Z][a-z]\w+)(?: [A-Z\d][\w.]*)? (?:scor(?:es|ed)|ha[sd]|reache[sd]|achieve[sd]|got|gets)\b"
)
_OPPONENT_PREFIX = compile_lazily(
    r"\b(?:against|by|baseline|judge[sd]?|over|vs|versus|than|under|with|to|unlike|not)\b.{0,12}\Z", re.IGNORECASE
)
_PRONOUN = compile_lazily(r"\b(?:its?|th(?:e|is|at) model)\b(?! (?:is|was) \w+ (?:that|to)\b)", re.IGNORECASE)


class ModelMention(NamedTuple):
    start: int
    end: int
    name: str
    model_id: str | None
    """None for a model that the pack does not have."""


class ModelFinder:
    def __init__(self, model_names: Mapping[str, Sequence[str]]) -> None:
        self._ids_by_name: dict[str, set[str]] = {}
        for model_id, names in model_names.items():
            for name in filter(normalize_name, names):
                self._ids_by_name.setdefault(normalize_name(name), set()).add(model_id)
        longest_first = sorted({*names for names in model_names.values()}, key=len, reverse=True)
        patterns = (r"[\W_]?".join(map(re.escape, re.findall(r"[^\W_]+|\+", name))) for name in longest_first)
        self._pattern = rf"(?i)(?<![\w@])(?:{'|'.join(filter(None, patterns)) or '(?!)'})(?!\w|\.\d)"

    def find_mentions(self, text: str, preceding_text: str = "") -> list[ModelMention]:
        """Return the models that `text` names. A leading pronoun refers to the last subject in `preceding_text`."""
        mentions = self.find_pack_models(text) or _find_other_models(text)
        pronoun = _PRONOUN.search(text, 0, mentions[0].start if mentions else len(text))
        if pronoun and (subject := self.find_last_subject(preceding_text)):
            return [subject._replace(start=pronoun.start(), end=pronoun.end()), *mentions]
        return mentions

    def find_pack_models(self, text: str) -> list[ModelMention]:
        return [mention for match in re.finditer(self._pattern, text) if (mention := self._resolve_name(match))]

    def find_last_subject(self, text: str) -> ModelMention | None:
        """Return the first model that is not a grammatical object in the last sentence of `text` that names any.

        A sentence such as "It beats Marlin" keeps the subject of the one before.
        """
        for start, end in reversed(list(split_sentences(text))):
            sentence = text[start:end]
            mentions = self.find_pack_models(sentence)
            if subject := next((item for item in mentions if not is_object(sentence, item)), None):
                return subject
            if mentions and not _PRONOUN.search(sentence, 0, mentions[0].start):
                return mentions[0]
        return None

    def _resolve_name(self, match: re.Match[str]) -> ModelMention | None:
        """Return None for a name that several models share, such as that of their family."""
        if len(match[0]) == 1 and match[0].islower():
            return None  # the article, not a model whose id is `a`
        variant = _VARIANT.match(match.string, match.end())
        if variant and not any(normalize_name(match[0] + variant[0]) in name for name in self._ids_by_name):
            return ModelMention(match.start(), variant.end(), match[0] + variant[0], None)
        ids = self._ids_by_name.get(normalize_name(match[0]), set())
        return ModelMention(*match.span(), match[0], *ids) if len(ids) == 1 else None


def _find_other_models(text: str) -> list[ModelMention]:
    subject = _SUBJECT.search(text)
    if (
        subject
        and find_names(subject[1])
        and not subject[1].endswith("s")
        and (" scor" in subject[0] or not cites_evaluation_metric(text))
    ):
        return [ModelMention(*subject.span(1), subject[1], None)]
    spans = (match.span() for match in MODEL_NAME.finditer(lower_text(text)))
    return [ModelMention(start, end, text[start:end], None) for start, end in spans if not _is_opponent(text, start)]


def is_object(text: str, mention: ModelMention) -> bool:
    """Return True for the B of "A beats B" or "unlike B", unless a relative clause or a possessive follows it."""
    previous = tokenize_text(text[: mention.start][-15:])[-1:]
    is_continued = text.startswith(("'s", ", which", " which"), mention.end)
    return not is_continued and not get_words("comparison_words").isdisjoint(previous)


def _is_opponent(text: str, offset: int) -> bool:
    return bool(_OPPONENT_PREFIX.search(text, max(0, offset - 25), offset))
