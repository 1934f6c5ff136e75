"""Detection of benchmark names: listed names in any spelling, and names with a suffix such as Bench or QA."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate
from string import ascii_lowercase

from evidencepack.catalogue.benchmark import (
    find_benchmark,
    load_benchmark,
    load_benchmark_names,
    normalize_benchmark_name,
)
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.mention import BenchmarkMention, normalize_version
from evidencepack.linter.detection.vocabulary import (
    get_words,
    join_words,
    load_data_file,
    lower_text,
    split_ascii_words,
)
from evidencepack.linter.document import SUPERSCRIPT

_MAX_NAME_LENGTH = 100
_PART = compile_lazily(r"[a-z]+|\d+|[^\W_]|\+")
_CAMEL_CASE_PART = compile_lazily(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W_]|\+")
_SEPARATORS = {"", " ", "-", "_", "–", "'", "/", "^", ".", ". ", " - ", " / ", "- ", SUPERSCRIPT}
_SCORE_SUFFIX = compile_lazily(r"\d(?:%|\.\d\d|\.\d%)")
_BENCHMARK_NOUN = compile_lazily(
    r"[ -](?:(?P<explicit>benchmark|leaderboard|elo)|dataset|score|accuracy|rating|(?:test|dev) set)\b"
    r"| ?[\u3040-\u30ff\u4e00-\u9fff]{0,5}(?:基准|榜|测试|ベンチマーク)"
)
_VERSION = compile_lazily(r"(?:[ (-]v(?:ersion )?(\d[\d.]*\d|\d)|[ -]([0-4]\.\d)|[ -]?(20\d\d))(?![\d%]|\.\d)")
_VARIANT = compile_lazily(r"(?: \(?|-)([A-Z][a-z]+|pro|lite|verified|diamond)\b")
_MODEL_SUFFIX = compile_lazily(rf"[-_](?:distil)?{join_words('encoder_families')}")
"""In "ms-marco-MiniLM", the benchmark's name is part of a model's."""
_AFTER_ON = compile_lazily(r"\b[Oo]n (?:the )?\Z")
_SUFFIXES = ("Bench", "bench", "BENCH", "Eval", "QA", "Arena", "Gym", "NLI", "MMLU", "GLUE", "MTEB")
_SUFFIX = compile_lazily("|".join(f"{suffix}(?!mark)" for suffix in _SUFFIXES))
_SUFFIXED_NAME = compile_lazily(
    rf"(?<![\w/∞-])(?!(?i:{join_words('tool_prefixes')}[-_]?(?:bench|eval)))[A-Za-z\d∞][\w∞-]{{1,40}}?"
    rf"(?:(?:{'|'.join(_SUFFIXES)})(?![A-Za-z])|(?<=[A-Z][a-z]{{2}}) Bench\b)(?:-[A-Z][A-Za-z]*)?",
    re.ASCII,
)
_PRIVATE = compile_lazily(r"\b(?:our|my|your|own|internal|in-house|private|held-out|custom)\s\Z", re.IGNORECASE)

type _CatalogueIds = dict[str, str | None]
type _Continuations = dict[str, frozenset[str]]
"""For each prefix of a name, the words that can follow it. A prefix is searched only if one is in the text."""


class BenchmarkFinder:
    """Finds the names of the catalogue, of `data/benchmark_names.yaml` and of `extra_names`."""

    def __init__(self, extra_names: Iterable[str] = ()) -> None:
        catalogue_ids, continuations, self._ambiguous_names = _index_listed_names()
        self._catalogue_ids, self._continuations = dict(catalogue_ids), dict(continuations)
        extra = {name: entry.id if (entry := find_benchmark(name)) else None for name in extra_names}
        _index_names(extra, self._catalogue_ids, self._continuations)
        self._non_letter_starts = [
            key for key in self._continuations if key[0] not in ascii_lowercase and _PART.fullmatch(key)
        ]

    def find_mentions(self, text: str) -> list[BenchmarkMention]:
        """Return every benchmark name in `text`, in order, except for a negated one such as "not MMLU"."""
        words, text = set(split_ascii_words(text)), text.replace("\n", " ")
        lower = lower_text(text)
        if not (candidates := [*self._find_listed(text, lower, words), *_find_suffixed(text)]):
            return []
        mentions: list[BenchmarkMention] = []
        for mention in sorted(candidates, key=lambda item: item.start):
            if not mentions or mention.start >= mentions[-1].end:
                mentions.append(mention)
            elif mentions[-1].is_ambiguous:
                mentions[-1] = mention
        affirmed = (item for item in mentions if not lower.endswith(("(not ", " no ", ", not ", "--"), 0, item.start))
        return [_attach_qualifiers(item, text, lower) for item in affirmed if not _MODEL_SUFFIX.match(lower, item.end)]

    def _find_listed(self, text: str, lower: str, words: set[str]) -> Iterator[BenchmarkMention]:
        prefixes = [key for key in self._continuations.keys() & words if not self._continuations[key].isdisjoint(words)]
        for key in filter(lower.__contains__, self._non_letter_starts):
            prefixes += [key] * (key in self._continuations[key] or not self._continuations[key].isdisjoint(words))
        end = 0
        for start in sorted({*_find_word_offsets(lower, prefix) for prefix in prefixes}) if prefixes else ():
            match = self._match_longest_name(lower, start) if start >= end else None
            if match and (mention := self._create_mention(text, lower, start, *match)):
                end = mention.end
                yield mention

    def _match_longest_name(self, lower: str, start: int) -> tuple[int, str] | None:
        """Return the end offset and the normalized form of the longest name at offset `start` of `lower`."""
        prefix, end, longest = "", start, None
        for part in _PART.finditer(lower, start, start + _MAX_NAME_LENGTH):
            prefix += part[0]
            separator, end = lower[end : part.start()], part.end()
            if prefix not in self._continuations or separator not in _SEPARATORS or (separator and part[0] == "+"):
                break
            if prefix in self._catalogue_ids and not (separator == " " and _SCORE_SUFFIX.match(lower, end - 1)):
                longest = end, prefix
        return longest

    def _create_mention(self, text: str, lower: str, start: int, end: int, key: str) -> BenchmarkMention | None:
        """Accept a name that is also an ordinary word only in its usual letter case, or before "benchmark"."""
        catalogue_id = self._catalogue_ids[key]
        mention = BenchmarkMention(start, end, text[start:end], load_benchmark(catalogue_id) if catalogue_id else None)
        if not (usual_form := self._ambiguous_names.get(key)):
            return mention
        if noun := _BENCHMARK_NOUN.match(lower, end):
            is_word = mention.name.islower() or (mention.name.istitle() and mention.name != usual_form)
            return mention if not is_word or (noun["explicit"] and usual_form.isupper()) else None
        is_part_of_name = text[start - 1 : start] in ("-", "_", ".") or text[end : end + 1] in ("_", "-")
        if is_part_of_name or mention.name not in (usual_form, usual_form.upper()):
            return None
        return mention._replace(is_ambiguous=not _AFTER_ON.search(text, max(0, start - 8), start))


def _find_suffixed(text: str) -> Iterator[BenchmarkMention]:
    first = _SUFFIX.search(text)  # The full pattern is slow, so it starts at most a name's length before this.
    for match in _SUFFIXED_NAME.finditer(text, max(0, first.start() - _MAX_NAME_LENGTH)) if first else ():
        if not _PRIVATE.search(text, max(0, match.start() - 10), match.start()):
            yield BenchmarkMention(*match.span(), match[0], is_ambiguous=match[0].islower())


def _find_word_offsets(lower: str, word: str) -> Iterator[int]:
    offset, size, is_alphabetic = lower.find(word), len(word), word[0] in ascii_lowercase
    while offset >= 0:
        continues = is_alphabetic and "a" <= lower[offset + size : offset + size + 1] <= "z"
        if not (continues or "a" <= lower[offset - 1 : offset] <= "z" or lower.startswith("'s ", offset - 1)):
            yield offset
        offset = lower.find(word, offset + size)


def _attach_qualifiers(mention: BenchmarkMention, text: str, lower: str) -> BenchmarkMention:
    """Return `mention` with the variant and the version that follow it in `text`."""
    if (variant := _VARIANT.match(text, mention.end)) and variant[1].lower() in get_words("benchmark_variants"):
        mention = mention._replace(variant=variant[1])
    match = _VERSION.search(lower, mention.start, mention.end + 16)
    if not match or match.start() > mention.end + 1:
        return mention
    return mention._replace(version=normalize_version(match[match.lastindex or 0]))


def _index_names(names: _CatalogueIds, catalogue_ids: _CatalogueIds, continuations: _Continuations) -> None:
    """Add `names` to `catalogue_ids` in normalized form, and their prefixes to `continuations`."""
    for name, catalogue_id in names.items():
        prefix, parts = "", [lower_text(part) for part in _CAMEL_CASE_PART.findall(name)]
        for index, part in enumerate(parts, 1):
            prefix += part
            remaining = [later for later in parts[index:] if later[0] in ascii_lowercase]
            continuations[prefix] = continuations.get(prefix, frozenset()).union(accumulate(remaining or [prefix]))
        if prefix:
            catalogue_ids[prefix] = catalogue_id


@cache
def _index_listed_names() -> tuple[_CatalogueIds, _Continuations, dict[str, str]]:
    """Return the two indexes of the listed names, and the usual letter case of each ambiguous name."""
    lists = {key: names.split(", ") for key, names in load_data_file("benchmark_names").items()}
    entries: _CatalogueIds = dict.fromkeys([*lists["distinctive"], *lists["ambiguous"]])
    entries |= load_benchmark_names()
    entries |= {alias: entries[name] for alias, name in (pair.split(" = ") for pair in lists["abbreviations"])}
    indexes: tuple[_CatalogueIds, _Continuations] = {}, {}
    _index_names(entries, *indexes)
    return *indexes, {normalize_benchmark_name(name): name for name in lists["ambiguous"]}
