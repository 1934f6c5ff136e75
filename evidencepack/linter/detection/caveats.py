"""Recognition of the caveats in a section, from a labelled block or from running English (`data/caveats.yaml`)."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import filterfalse, zip_longest
from typing import Literal, get_args

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.mention import BenchmarkMention
from evidencepack.linter.detection.names import BenchmarkFinder
from evidencepack.linter.detection.sentences import split_sentences
from evidencepack.linter.detection.tagged_sentence import TaggedSentence
from evidencepack.linter.detection.vocabulary import get_words, load_data_file, lower_text, split_ascii_words
from evidencepack.linter.document import Block

type Caveat = Literal["prompt_set", "judge", "bias", "mismatch", "own_eval"]

CAVEATS: tuple[Caveat, ...] = get_args(Caveat.__value__)
_TOPICS = {caveat: f"{caveat}_topic" for caveat in CAVEATS}
_PROSE = compile_lazily(r"[ (](?:[a-z]{2,}+[\s.,;:)]|[a-z]{3,}+\Z|[vV]\d)")  # Absent from a row of names and numbers.
_SEPARATOR = compile_lazily(r"[:|=–—\t]| - ")
_SCORE_ROW = compile_lazily(r"[^|]*+(?:\| [^|a-z]*+){3,}")


class SectionCaveats:
    """The caveats of each section of `blocks`.

    A section runs from a heading to the next heading of the same or a higher level. A level-1 heading is a title, and
    its section ends at the next heading of any level.
    """

    def __init__(self, blocks: Sequence[Block], finder: BenchmarkFinder) -> None:
        self._blocks, self._finder = blocks, finder
        self._section_starts: list[int] = []
        for index, block in enumerate(blocks):
            self._section_starts.append(index if block.kind == "heading" or not index else self._section_starts[-1])
        self._cache: dict[tuple[int, bool], tuple[set[Caveat], set[str]]] = {}

    def find_missing(
        self, block_index: int, claim: str, benchmarks: Sequence[BenchmarkMention], *, is_judged: bool
    ) -> list[Caveat]:
        """Return the caveats that `claim`, a statement about `benchmarks` in block `block_index`, still needs."""
        key = self._section_starts[block_index], is_judged
        if key not in self._cache:
            self._cache[key] = self._scan_section(*key)
        missing, versioned = self._cache[key]
        if all(mention.version or mention.key in versioned or _is_dated(mention, claim) for mention in benchmarks):
            missing = missing - {"prompt_set"}
        return [caveat for caveat in CAVEATS if caveat in missing]

    def _scan_section(self, start: int, is_judged: bool) -> tuple[set[Caveat], set[str]]:
        """Return the caveats that the section at `start` lacks, and the keys of the benchmarks that have a version."""
        missing: set[Caveat] = set(CAVEATS) if is_judged else {"prompt_set", "mismatch", "own_eval"}
        versioned: set[str] = set()
        for line, next_line in self._iter_lines(start):
            words = split_ascii_words(line)
            if "v" in words or "version" in words:
                versioned.update(mention.key for mention in self._finder.find_mentions(line) if mention.version)
            if not get_words("label_keywords").isdisjoint(words) and (len(line) < 80 or _SEPARATOR.search(line)):
                labelled, line = _parse_labelled_fields(line, next_line)
                missing -= labelled
            # A cell of one or two words is a name or a number, not prose.
            line = " | ".join([cell for cell in line.split(" | ") if cell.count(" ") > 1]) if " | " in line else line
            spans = split_sentences(line) if missing and _PROSE.search(line) else ()
            sentences = (TaggedSentence(line[slice(*span)], self._finder) for span in spans)
            previous, sentence = None, next(sentences, None)
            while sentence:
                sentence.neighbours = {"previous": previous, "next": (following := next(sentences, None))}
                for caveat in tuple(missing):
                    if sentence.match_pattern(_TOPICS[caveat]) and sentence.match_pattern(caveat):
                        missing.remove(caveat)
                sentence.neighbours = {}  # Otherwise a reference cycle keeps every sentence in memory.
                previous, sentence = sentence, following
        return missing, versioned

    def _iter_lines(self, start: int) -> Iterator[tuple[str, str]]:
        """Yield each paragraph and table row of the section at `start`, with the text that it can be the label of."""
        heading = self._blocks[start]
        level = heading.level if heading.kind == "heading" and heading.level > 1 else float("inf")
        for index in range(start, len(self._blocks)):
            block, *following = self._blocks[index : index + 2]
            if index > start and block.kind == "heading" and block.level <= level:
                return
            if block.kind == "table":
                is_wide = len(block.rows) > 1 and len(block.rows[0]) > 2  # Its labels are the column headers.
                rows = [*zip(*block.rows[:2], strict=False), *block.rows[1:]] if is_wide else block.rows
                lines = (" | ".join(dict.fromkeys(row)) for row in rows)
                yield from ((line, "") for line in filterfalse(_SCORE_ROW.fullmatch, lines))
            elif block.kind != "suppression":
                children = (item for item in following if block.kind != "item" or item.level > block.level)
                yield block.text, next((item.text for item in children if item.kind != "heading"), "")


def _parse_labelled_fields(line: str, next_line: str) -> tuple[set[Caveat], str]:
    """Return the caveats that `line` gives as `Label: value`, and `line` with its labels and empty values blanked.

    A label alone on its line, as in a definition list, takes `next_line` as its value.
    """
    caveats: set[Caveat] = set()
    labels, characters = list(_compile_label_pattern().finditer(lower_text(line))), list(line)
    for label, next_label in zip_longest(labels, labels[1:]):
        end = next_label.start() if next_label else len(line)
        caveat = next(caveat for caveat in CAVEATS if label[caveat] is not None)
        is_term = label.span() == (0, len(line)) and not _compile_label_pattern().match(next_line.lower())
        if _is_statement((next_line if is_term else line[label.end() : end])[:2000], caveat):
            caveats.add(caveat)
            end = label.end()
        characters[label.start() : end] = " " * (end - label.start())
    return caveats, "".join(characters)


def _is_statement(value: str, caveat: Caveat) -> bool:
    """Return False if the labelled `value` of `caveat` is empty, a placeholder, a question or a promise."""
    if re.match(r"[^.;?]*\?\W*$|\s*[<\[{][^>\]}]*[>\]}]\W*$", value):
        return False
    first_clause = TaggedSentence(re.split(r"[,;:(]\B|\.(?!\w)|\s[-–—|]\s|\sbecause\s", value, maxsplit=1)[0] or value)
    veto = "absent_eval_value" if caveat == "own_eval" else "deferred_value"
    return not first_clause.match_pattern(veto) and bool(TaggedSentence(value).match_pattern("informative_value"))


def _is_dated(benchmark: BenchmarkMention, claim: str) -> bool:
    """Return True for "MMLU (2020)" and "the 2020 MMLU"."""
    before, after = claim[: benchmark.start][-9:], claim[benchmark.end : benchmark.end + 30].lower()
    month = r"(?:\d\d? )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?: \d\d?,?)? "
    return bool(
        re.match(rf"[ ,(]+(?:from |of )?(?:{month})?20[0-3]\d\b", after) or re.fullmatch(r"the 20\d\d ", before)
    )


@cache
def _compile_label_pattern() -> re.Pattern[str]:
    data = load_data_file("caveats")
    labels = "|".join(f"(?P<{caveat}>{data[f'{caveat}_labels']})" for caveat in CAVEATS).replace("\n", "")
    start = r"(?:^\W*|(?<=[.;,|] )|(?<=[\n\v(]))(?=\w)"
    return re.compile(rf"{start}(?:the )?(?:{labels})(?: \([^()]{{1,40}}\))?(?:\s*[:|=]|\s+[-–—]\s|\s*[—\t]|\s*$)\s*")
