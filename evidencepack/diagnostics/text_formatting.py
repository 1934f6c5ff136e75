"""Formatting of values, lists and suggestions for messages."""

from collections.abc import Iterable, Sequence
from unicodedata import category, east_asian_width
lazy from difflib import get_close_matches

from evidencepack.diagnostics.lazy_regex import compile_lazily

_CONTROL_CHARACTERS = compile_lazily("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MAX_LISTED_CHOICES = 25


def replace_control_characters(text: str) -> str:
    """Replace control and bidirectional characters in `text` with U+FFFD."""
    return _CONTROL_CHARACTERS.sub("\ufffd", text)


def quote_value(text: object, limit: int = 60) -> str:
    """Return `text` in backticks, on one line and truncated to `limit` characters."""
    line = " ".join(str(text).split())
    return f"`{line if len(line) <= limit else line[: limit - 1] + '…'}`"


def format_list(items: Iterable[str], joiner: str = "and") -> str:
    """Join `items` with commas, and with `joiner` before the last."""
    *leading, last = list(items) or [""]
    return f"{', '.join(leading)} {joiner} {last}" if leading else last


def format_count(count: int, noun: str, plural: str | None = None) -> str:
    """Return `count` followed by `noun` or its `plural`, which defaults to `noun` + "s"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def measure_width(text: str) -> int:
    """Return the width of `text` in terminal cells: two for a Han or kana character, and none for a combining mark."""
    if text.isascii():
        return len(text)
    visible = (character for character in text if category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in visible)


def align_columns(rows: Sequence[Sequence[str]], text_column: int = 0) -> list[str]:
    """Return a line for each of `rows`. The column at index `text_column` is left-aligned, and the others right."""
    columns = []
    for index, cells in enumerate(zip(*rows, strict=True)):
        column_width = max(widths := list(map(measure_width, cells)))
        padded = ((cell, " " * (column_width - width)) for cell, width in zip(cells, widths, strict=True))
        columns.append([cell + padding if index == text_column else padding + cell for cell, padding in padded])
    return ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]


def find_closest_match(word: str, choices: Iterable[str]) -> str | None:
    """Return the item of `choices` that is most similar to `word`, ignoring case, or None if none is similar."""
    choices_by_key = {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word.casefold()[:100], choices_by_key, n=1, cutoff=0.7)
    return choices_by_key[matches[0]] if matches else None


def format_suggestion(word: str, choices: Iterable[str]) -> str:
    """Return a hint that names the closest match to `word` in `choices`, or else lists `choices`."""
    names = list(choices)
    if match := find_closest_match(word, names):
        return f"Did you mean {quote_value(match)}?"
    if not names:
        return "There are none to choose from."
    ending = ", …" if len(names) > _MAX_LISTED_CHOICES else "."
    return f"Choose from {', '.join(map(quote_value, names[:_MAX_LISTED_CHOICES]))}{ending}"
