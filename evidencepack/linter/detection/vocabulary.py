"""Tokenization, and the word lists of `data/words.yaml`."""

import re
from functools import cache, lru_cache
from pathlib import Path

import yaml

from evidencepack.diagnostics.lazy_regex import compile_lazily

BENCHMARK = "\ue000"
"""The token that replaces a benchmark name, so that its digits are not parsed as numbers."""
TOKEN = compile_lazily(r"[a-zà-ÿµ][a-zà-ÿ\d_]*+|\d++(?:\.\d++)*+|\S")
_NAME = compile_lazily(
    r"(?<![A-Za-z])(?:[A-Z][A-Za-z]{2,}|[A-Z](?=\d|:)|[a-z]{2,}(?=[\d.]*-[a-z]*\d)|[a-z]{3,}(?=-[a-z]+-[a-z]))"
)
_COMMON_SUFFIX = compile_lazily(r"(?:age|[ae]nce|[cl]y|ed|ing|ity|ive|ment|ness|[st]ion)\Z")
_ASCII_LETTERS = bytes(ord(chr(byte).lower()) if byte < 128 and chr(byte).isalpha() else 32 for byte in range(256))


@cache
def load_data_file(name: str) -> dict[str, str]:
    """Parse `data/<name>.yaml`, a mapping of names to strings."""
    return dict(yaml.load((Path(__file__).parents[1] / "data" / f"{name}.yaml").read_bytes(), yaml.CSafeLoader))


@cache
def get_words(*list_names: str) -> frozenset[str]:
    """Return the union of the word lists in `list_names`."""
    return frozenset(word for name in list_names for word in load_data_file("words")[name].split())


def join_words(list_name: str) -> str:
    """Return a regular expression that matches any word of the list `list_name`."""
    return f"(?:{'|'.join(sorted(get_words(list_name), key=lambda word: (-len(word), word)))})"


def tokenize_text(text: str) -> list[str]:
    """Split `text` into lower-case words, numbers and single symbols. Each CJK character is one token."""
    return TOKEN.findall(text.lower())


@lru_cache(maxsize=2)  # Consecutive steps split the same block.
def split_ascii_words(text: str) -> list[str]:
    """Return the runs of ASCII letters in `text`, in lower case. This runs on every block, so it uses no regex."""
    return text.encode(errors="replace").translate(_ASCII_LETTERS).decode().split()


def lower_text(text: str) -> str:
    """Convert `text` to lower case without changing any character offset."""
    return text.replace("İ", "I").lower()


def find_names(text: str) -> set[str]:
    """Return the words of `text` that can name a model, in lower case: capitalized or hyphenated, and not common."""
    words = {word.lower() for word in _NAME.findall(text)}
    common = get_words("common_words", "named_metrics", "averages", "counts", "settings", "resources", "other_topics")
    names = {word for word in words - common if not _COMMON_SUFFIX.search(word)}
    return names | get_words("model_families").intersection(tokenize_text(text))


NAMED_METRICS = get_words("named_metrics")
METRICS = get_words("named_metrics", "averages")
SCORE_WORDS = get_words("named_metrics", "averages", "scoring_verbs")
OTHER_TOPICS = get_words("resources", "other_topics", "retention_words")
MODEL_NAME = compile_lazily(rf"\b{join_words('model_families')}(?![a-z])")
"""Apply it to lower-case text. With `re.IGNORECASE` it would be several times slower."""
INTERNAL_EVALUATION = compile_lazily(
    r"\b(?=[oihp])(?:our own|own (?:eval|test|data)\w*|in-house|internal|held[- ]out|private"
    r"|(?:on|of|in) (?:our|my|the team's)(?! (?:main )?(?:experiments|paper|report)\b))\b"
    r"(?!(?: \w++){0,2} (?:harness|scaffold|reproduction|implementation))",  # a team's run of a public benchmark
    re.IGNORECASE,
)
