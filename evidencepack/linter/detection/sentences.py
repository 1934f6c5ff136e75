"""Sentence splitting and citation parsing. Baselines identify a finding by its sentence, so keep the splits stable."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.vocabulary import INTERNAL_EVALUATION

_MAX_SENTENCE_LENGTH = 2000
_CITATION_GROUP = r"\[@[^\[\]]{1,300}\]"
_SENTENCE_END = compile_lazily(
    r"[.!?。\v\n]"
    rf"""(?:(?<=[.!?])["'”)]*+(?:\s?{_CITATION_GROUP})*+(?:\s++(?![a-z])|\Z)|(?<=[。\v])\s*+"""
    r"|(?<=[\d%]\n)(?=[^\n:]{1,40}:)|(?<=\n)(?=[\u2600-\u27bf\U0001f300-\U0001faff]))"  # "A: 1", or an emoji
)
_ABBREVIATION = compile_lazily(
    r"\b(?:vs|e\.g|i\.e|al|no|fig|approx|avg|acc|cf|v|pp?|mr|ca|tab|sec|jan|feb|apr|aug|sept?|oct|nov|dec)\Z", re.I
)
_OWN_TEST = compile_lazily(
    r"\b(?:audited|checked|compared|completed|piloted|ran|replayed|reviewed|tested|trialled) "
    r"(?:it |them )?(?:on |and got )?(?:a )?(?:\d[\d,]++[ -][a-z]|month|week)"
)
_REFERENCE = compile_lazily(r"@([^\s,;\]]*)")
CITATION_GROUP = compile_lazily(_CITATION_GROUP)


class Citation(NamedTuple):
    start: int
    end: int
    ref: str

    @property
    def is_evaluation_metric(self) -> bool:
        """True if `ref` has the form `eval.metric`, which is recognisable without the pack."""
        return "." in self.ref and self.ref.rpartition(".")[2][:1].isalpha()


def split_sentences(text: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end offsets of each sentence of `text`."""
    start = 0
    for end in _SENTENCE_END.finditer(text):
        if not (end[0][0] == "." and _ABBREVIATION.search(text, max(0, end.start() - 7), end.start())):
            yield from _split_long_span(text, start, end.end())
            start = end.end()
    yield from _split_long_span(text, start, len(text))


def find_citations(text: str) -> list[Citation]:
    """Return the citations in `text`, written as `[@one]` or `[@one; @two]`."""
    groups = CITATION_GROUP.finditer(text) if "[@" in text else ()
    return [Citation(*ref.span(), ref[1]) for group in groups for ref in _REFERENCE.finditer(text, *group.span())]


def cites_evaluation_metric(text: str) -> bool:
    return "[@" in text and any(citation.is_evaluation_metric for citation in find_citations(text))


def describes_internal_evaluation(text: str) -> bool:
    """Return True if `text` cites an own metric or describes an own eval, as in "we tested 600 orders"."""
    return cites_evaluation_metric(text) or bool(INTERNAL_EVALUATION.search(text) or _OWN_TEST.search(text))


def _split_long_span(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > _MAX_SENTENCE_LENGTH:
        limit = start + _MAX_SENTENCE_LENGTH
        split = text.rfind(" ", start + _MAX_SENTENCE_LENGTH // 2, limit) + 1 or limit
        yield start, split
        start = split
    if start < end:
        yield start, end
