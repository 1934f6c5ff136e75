"""Matching of the word classes and patterns of `data/caveats.yaml`, whose header describes the pattern syntax."""

import re
from functools import cache, lru_cache
from itertools import chain, groupby, repeat

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.names import BenchmarkFinder
from evidencepack.linter.detection.vocabulary import BENCHMARK, MODEL_NAME, load_data_file

_TOKEN = compile_lazily(r"[^\W\d_]++(?:(?!-20\d\d)-?\d(?:[\w.-]*\w)?)?|\d(?:[\d,.]*\d)?(?:%|\w*+)|(?!\b-\b)[^\s^$]")
_SHAPE = compile_lazily(
    r"(?P<YEAR>20[12]\d)|(?P<COUNT>[1-9][\d,]*\d|\d+k)|(?P<DECIMAL>\d+(?:\.\d+)+)|(?P<PERCENT>[\d.]+%)|(?P<DIGIT>\d)"
    rf"|(?P<VERSION>[vV]\d.*)|(?P<NAME>[A-Z].+)|(?P<BENCHMARK>{BENCHMARK})|(?P<PAST>\w\w+[^e]ed)|(?P<PUNCTUATION>\W)"
)

type _Token = tuple[set[str], set[str], list[tuple[str, list[str]]]]
"""The tags of a token, and the second words, the classes and the remaining words of the phrases that it starts."""
type _Item = tuple[int, bool, set[str], list[str]]
"""The maximum gap before the item, whether it is negated, and its alternatives: tags, then names of patterns."""
type _Alternative = tuple[list[tuple[set[str], list[str]]], list[_Item], list[tuple[str, list[_Item]]]]
"""The items that must each occur in the sentence, the first sequence, and each operator with its sequence."""


class TaggedSentence:
    """A sentence in which a set of tokens is a bit mask, so that a pattern is matched in a few integer operations."""

    def __init__(self, text: str, finder: BenchmarkFinder | None = None) -> None:
        """With `finder`, a benchmark name without spaces is one token."""
        chunks = map(_classify_chunk, text.split(), repeat(finder))
        tokens = [_classify_token("^"), *chain.from_iterable(chunks), _classify_token("$")]
        self._token_tags = token_tags = [token[0] for token in tokens]
        self._all = (1 << len(tokens)) - 1
        self._tags = {"_"}.union(*token_tags)
        self._phrase_masks: dict[str, int] = {}
        for index, (_, second_words, phrases) in enumerate(tokens):
            if phrases and not second_words.isdisjoint(token_tags[index + 1]):
                for name, words in phrases:
                    if all(word in token_tags[position] for position, word in enumerate(words, index + 1)):
                        self._phrase_masks[name] = self._phrase_masks.get(name, 0) | (2 << len(words)) - 1 << index
        self._tags.update(self._phrase_masks)
        self._masks = {"_": self._all}
        self._matches: dict[str, int] = {}
        self.neighbours: dict[str, TaggedSentence | None] = {}

    def match_pattern(self, name: str) -> int:
        """Return the bit mask of the tokens at which the first sequence of a match of the pattern `name` ends."""
        if name in self._matches:
            return self._matches[name]
        if ":" in name:
            side, name = name.split(":")
            return self._all if (neighbour := self.neighbours[side]) and neighbour.match_pattern(name) else 0
        result, is_absent = 0, self._tags.isdisjoint
        for required, first, conditions in _parse_pattern(name):
            for tags, patterns in required:
                if is_absent(tags) and not (patterns and any(map(self.match_pattern, patterns))):
                    break
            else:
                mask = self._match_sequence(first)
                for operator, sequence in conditions:
                    if found := mask and self._match_sequence(sequence):
                        found = self._all if operator in "+-" else self._expand_to_clauses(found)
                    mask &= found if operator in "+&" else ~found
                result |= mask
        self._matches[name] = result
        return result

    def _match_sequence(self, sequence: list[_Item]) -> int:
        mask = -1
        for gap, is_negated, tags, patterns in sequence:
            reachable, found = mask << 1 | (mask < 0), 0
            for _ in range(gap):
                reachable |= reachable << 1
            for tag in self._tags.intersection(tags):
                if tag not in self._masks:
                    bits = [1 << index for index, token_tags in enumerate(self._token_tags) if tag in token_tags]
                    self._masks[tag] = sum(bits) | self._phrase_masks.get(tag, 0)
                found |= self._masks[tag]
            for name in patterns:
                found |= self.match_pattern(name)
            if not (mask := reachable & (self._all ^ found if is_negated else found)):
                break
        return mask

    def _expand_to_clauses(self, mask: int) -> int:
        """Return the bit mask of each clause that has a token in `mask`."""
        result, start, boundaries = 0, 1, self.match_pattern("clause_start") | self._all + 1
        while boundaries:
            end = boundaries & -boundaries
            result |= end - start if mask & end - start else 0
            start, boundaries = end, boundaries ^ end
        return result


@lru_cache(maxsize=20_000)
def _classify_chunk(chunk: str, finder: BenchmarkFinder | None) -> list[_Token]:
    """Return the tokens of `chunk`, a run of text without spaces."""
    may_be_name = not (chunk[1:].islower() or (chunk.isascii() and chunk == chunk.lower()))
    for mention in reversed(finder.find_mentions(chunk) if finder and may_be_name else []):
        chunk = chunk[: mention.start] + BENCHMARK + chunk[mention.end :]
    chunk = chunk.replace("’", "'").replace("n't", " not").replace("cannot", "can not")
    return list(map(_classify_token, _TOKEN.findall(chunk)))


@lru_cache(maxsize=20_000)
def _classify_token(token: str) -> _Token:
    word, terms = token.lower(), _load_terms()
    forms = [word] * (word in terms) + [form for form in _index_stems().get(word[:3], ()) if word.startswith(form[:-1])]
    entries = [entry for form in forms for entry in terms[form]]
    match = _SHAPE.fullmatch(word if word in terms else token)  # A word of the data file is never a NAME.
    shape = "MODEL" if MODEL_NAME.match(word) else match and match.lastgroup
    phrases = [(name, words) for name, words in entries if words]
    tags = {*forms, *filter(None, [shape]), *(name for name, words in entries if not words)}
    return tags, {words[0] for _, words in phrases}, phrases


@cache
def _load_terms() -> dict[str, list[tuple[str, list[str]]]]:
    """Map each word of the data file to the class and the remaining words of each term that starts with it."""
    data = load_data_file("caveats")
    terms: dict[str, list[tuple[str, list[str]]]] = {
        word: [] for word in re.findall(r"[a-z]+\*?|[^\w\s]", " ".join(data.values()))
    }
    for name in filter(str.isupper, data):
        for first, *words in map(str.split, data[name].split(",")):
            terms[first].append((name, words))
    return terms


@cache
def _index_stems() -> dict[str, list[str]]:
    """Group the terms such as `favo*` by their first three letters."""
    stems = sorted(term for term in _load_terms() if len(term) > 3 and term.endswith("*"))
    return {start: list(group) for start, group in groupby(stems, lambda stem: stem[:3])}


@cache
def _parse_pattern(name: str) -> list[_Alternative]:
    alternatives = []
    for line in [name] if name.isupper() else load_data_file("caveats")[name].splitlines():
        parts = ["+", *re.split(r" ([-+&!]) ", line)]
        sequences = [(operator, _parse_sequence(part)) for operator, part in zip(parts[::2], parts[1::2], strict=True)]
        items = [item for operator, sequence in sequences if operator in "+&" for item in sequence]
        required = sorted((item[2:] for item in items if not item[1]), key=lambda item: len(item[1]))
        alternatives.append((required, sequences[0][1], sequences[1:]))
    return alternatives


def _parse_sequence(source: str) -> list[_Item]:
    return [
        (int(gap or 0), bool(sign), {tag for tag in item.split("|") if tag[0] != "<"}, re.findall(r"<(.+?)>", item))
        for gap, sign, item in re.findall(r"(?:~(\d+) )?(-?)(\S+)", source)
    ]
