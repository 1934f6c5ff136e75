"""The context of a block: the headings above it, the lead-in of its list or table, and a table's caption."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.cues import collect_cues
from evidencepack.linter.detection.mention import BenchmarkMention
from evidencepack.linter.detection.names import BenchmarkFinder
from evidencepack.linter.detection.sentences import Citation, describes_internal_evaluation, find_citations
from evidencepack.linter.detection.vocabulary import get_words, split_ascii_words
from evidencepack.linter.document import Block

_CAPTION = compile_lazily(r"\W*(?:table|tab\.|figure|note|source|表|注)", re.IGNORECASE)
_TARGET_TITLE = compile_lazily(
    r"\b(?:targets?|goals?|objectives|(?:success|acceptance|exit) (?:criteria|metrics)|requirements|thresholds"
    r"|scoring|(?<!model )(?<!trained )weight(?:s|ing)|projections|(?:dataset|corpus) statistics"
    r"|(?:expected|projected|predicted|hypothetical|placeholder|mock)(?: \w+){1,2})(?: \([^()]*\))?\W*$"
)
_MAX_LOOKBACK = 10
_MAX_TITLE_LENGTH = 60


class Topic(NamedTuple):
    """A benchmark that is named outside a statement, and the cue that says where."""

    benchmark: BenchmarkMention
    cue: str


class Outline:
    """The nesting of `blocks`. Benchmark names are searched only in the blocks that a caller asks about."""

    def __init__(self, blocks: Sequence[Block], finder: BenchmarkFinder) -> None:
        self.blocks, self.finder = blocks, finder
        self._mentions: dict[int, list[BenchmarkMention]] = {}
        self._is_internal: dict[int, bool] = {}
        self._title_cues: dict[int, set[str]] = {}
        self._headings: list[int] = []
        """For each block, the index of the heading that it is under, or -1."""
        self._lead_ins: list[int] = []
        """For each block, the index of the paragraph or the list item that introduces it, or -1."""
        previous = -1
        for index, block in enumerate(blocks):
            heading, lead_in = self._find_parents(block, previous) if previous >= 0 else (-1, -1)
            self._headings.append(heading)
            self._lead_ins.append(lead_in)
            previous = previous if block.kind in ("note", "code", "suppression") else index

    def get_mentions(self, index: int) -> list[BenchmarkMention]:
        if index not in self._mentions:
            self._mentions[index] = self.finder.find_mentions(self.blocks[index].text)
        return self._mentions[index]

    def find_topic(self, index: int) -> Topic | None:
        """Return the nearest benchmark in the context of block `index`, unless own evidence is announced nearer."""
        ambiguous, searched = None, [self._headings[index]]
        for source, cue in self._iter_sources(index):
            for mention in self.get_mentions(source)[:-6:-1]:
                if any(map(self._announces_internal_evaluation, searched)):
                    return None
                if not mention.is_ambiguous:
                    return Topic(mention, cue)
                if not ambiguous and cue != "name_in_section":
                    is_title = len(self.blocks[source].text) <= _MAX_TITLE_LENGTH and not mention.start
                    ambiguous = Topic(mention._replace(is_ambiguous=not is_title), cue)
            searched.append(source)
        return ambiguous

    def find_cues(self, index: int) -> set[str]:
        """Return the cues of the nearest lead-in and the nearest heading of block `index`."""
        cues = self._get_title_cues(self._lead_ins[index]) | self._get_title_cues(self._headings[index])
        return cues - {"target_title"} if self.blocks[index].kind == "paragraph" else cues

    def is_internal(self, index: int) -> bool:
        """Return True if the lead-in or a heading of block `index` is about own evidence."""
        sources = (self._lead_ins[index], *_iter_chain(self._headings, index))
        return any(map(self._announces_internal_evaluation, sources))

    def find_inherited_citations(self, index: int) -> list[Citation]:
        """Return the citations that the list item or table at `index` inherits from its lead-in or its caption."""
        if self.blocks[index].kind not in ("item", "table"):
            return []
        sources = self._list_lead_ins(index) or islice(_iter_chain(self._headings, index), 1)
        return next(filter(None, (find_citations(self.blocks[source].text[-400:]) for source in sources)), [])

    def _find_parents(self, block: Block, previous_index: int) -> tuple[int, int]:
        """Return the heading and the lead-in of `block`, which follows the block at `previous_index`."""
        previous = self.blocks[previous_index]
        heading = previous_index if previous.kind == "heading" else self._headings[previous_index]
        if block.kind == "heading":
            while heading >= 0 and self.blocks[heading].level >= block.level:
                heading = self._headings[heading]
            return heading, -1
        lead_in = previous_index if previous.kind in ("paragraph", "item") else -1
        if block.kind == "item":
            while lead_in >= 0 and self.blocks[lead_in].kind == "item" and self.blocks[lead_in].level >= block.level:
                lead_in = self._lead_ins[lead_in]
        elif block.kind != "table" and not (previous.kind == "paragraph" and _is_lead_in(previous.text)):
            lead_in = -1
        return heading, lead_in

    def _iter_sources(self, index: int) -> Iterator[tuple[int, str]]:
        """Yield the index and the cue of each block that can name the benchmark of block `index`, nearest first."""
        yield from ((source, "name_in_lead_in") for source in self._list_lead_ins(index))
        headings, kind = list(_iter_chain(self._headings, index)), self.blocks[index].kind
        yield from ((source, "name_in_heading") for source in headings[:1])
        sections = [*headings, -1][: {"heading": 0, "table": 2}.get(kind, 1)]  # A table often has a heading of its own.
        for source in range(index - 1, max(-1, index - 1 - _MAX_LOOKBACK), -1):
            if self.blocks[source].kind == "paragraph" and self._headings[source] in sections:
                yield source, "name_in_section"
        yield from ((source, "name_in_outer_heading") for source in headings[1:])

    def _list_lead_ins(self, index: int) -> list[int]:
        block, *below = self.blocks[index : index + 2]
        has_caption = block.kind == "table" and any(_CAPTION.match(caption.text[:40]) for caption in below)
        return [index + 1] * has_caption + list(islice(_iter_chain(self._lead_ins, index), 3))

    def _announces_internal_evaluation(self, index: int) -> bool:
        if index >= 0 and index not in self._is_internal:
            is_described = describes_internal_evaluation(self.blocks[index].text)
            self._is_internal[index] = bool(is_described) and not self.get_mentions(index)
        return self._is_internal.get(index, False)

    def _get_title_cues(self, index: int) -> set[str]:
        if index >= 0 and index not in self._title_cues:
            is_heading, text = self.blocks[index].kind == "heading", self.blocks[index].text
            words = split_ascii_words(text[-200:])
            is_scored = "accuracy" in words or "scores" in words
            is_plan = not get_words("plan_words").isdisjoint(words)
            is_off_topic = not (is_scored or get_words("other_titles", "resources").isdisjoint(words))
            self._title_cues[index] = collect_cues(
                plan_in_heading=is_plan and is_heading,
                plan_in_lead_in=is_plan and not is_heading,
                other_topic_in_heading=is_off_topic and is_heading,
                target_title=_TARGET_TITLE.search(text[-80:].lower()),
            )
        return self._title_cues.get(index, set())


def _iter_chain(parents: list[int], index: int) -> Iterator[int]:
    while (index := parents[index]) >= 0:
        yield index


def _is_lead_in(text: str) -> bool:
    end = text[-5:].rstrip()
    return end.endswith(":") or (len(text) <= _MAX_TITLE_LENGTH and not end.endswith("."))
