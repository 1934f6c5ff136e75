"""Numbers for sections and tables.

A number depends only on position in the list of entries, and the list holds every section and table that a pack could
have, printed or not. Tables are lettered within their subsection. A change to one eval therefore renumbers no other.
`PackIndex.assign_slots` keeps the positions of reviewed evals, metrics and figures when others are added or removed.
"""

from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

UNUSED_ANCHOR = "unused"
"""The anchor of an entry that only reserves the number of a removed item."""


class Level(IntEnum):
    SECTION = 2
    SUBSECTION = 3
    TABLE = 4
    SUBTABLE = 5
    """A table that belongs to the one before it, such as 3.1.A2."""
    PASSAGE = 6
    """A link target with no number, which is cited by that of its heading."""


class Entry(NamedTuple):
    level: Level
    anchor: str
    title: str = ""
    """A heading with no title is numbered, but left out of the contents."""


class Heading(NamedTuple):
    level: Level
    anchor: str
    number: str
    title: str


class Outline:
    """The numbers of `entries`, which are in document order."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.headings: list[Heading] = []
        self.numbers: dict[str, str] = {}
        """By anchor, as printed in a heading or a caption: `3.1` or `Table 3.1.A`."""
        self.labels = {"summary": "Summary", "criteria": "Summary", "exceptions": "Summary", "questions": "Questions"}
        """By anchor, as printed in a reference: `§3.1` or `Table 3.1.A`."""
        counts = dict.fromkeys(Level, 0)
        for level, anchor, title in entries:
            counts[level] += 1
            counts.update({lower: 0 for lower in Level if lower > level})
            number = ".".join(str(count) for count in (counts[Level.SECTION], counts[Level.SUBSECTION]) if count)
            if level in (Level.TABLE, Level.SUBTABLE):
                suffix = f"{_format_letters(counts[Level.TABLE])}{counts[Level.SUBTABLE] or ''}"
                self.numbers[anchor] = self.labels[anchor] = f"Table\u00a0{number}.{suffix}"
            else:
                self.numbers[anchor], self.labels[anchor] = number, f"§{number}"
            if level <= Level.SUBSECTION and title:
                self.headings.append(Heading(level, anchor, number, title))
        self.titles = {heading.anchor: heading.title for heading in self.headings}


def merge_entries(bundled: Sequence[Entry], rendered: Iterable[Entry], anchors: Collection[str]) -> list[Entry]:
    """Apply a house style's headings and captions to the `bundled` entries.

    `rendered` holds every heading and caption of the styled document, in order, and `anchors` every id in it. A
    bundled heading that the style removed is dropped, and a new entry follows whatever belongs to the one before it.
    """
    merged = [
        entry for entry in bundled if entry.anchor in anchors or entry.level > Level.SUBSECTION or not entry.title
    ]
    index = -1
    for entry in rendered:
        existing = next((i for i, other in enumerate(merged) if other.anchor == entry.anchor), None)
        if existing is None:
            boundary = min(entry.level, Level.SUBSECTION)
            index = next((i for i in range(index + 1, len(merged)) if merged[i].level <= boundary), len(merged))
            merged.insert(index, entry)
        else:
            index = existing
            if entry.title:
                merged[index] = entry
    return merged


def _format_letters(count: int) -> str:
    """Convert `count` to A to Z, then AA."""
    return _format_letters((count - 1) // 26) + chr(ord("A") + (count - 1) % 26) if count else ""
