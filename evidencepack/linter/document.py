"""The representation that every format is read into: headings, paragraphs, list items, tables and footnotes."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, count
from operator import add
from typing import Literal

from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.lazy_regex import compile_lazily

type BlockKind = Literal["heading", "paragraph", "item", "table", "note", "code", "suppression"]

HARD_BREAK = "\v"
"""Ends a sentence inside a block. A line feed is a soft wrap."""
CODE = "\ufffc"
"""Replaces inline code."""
SUPERSCRIPT = "\u2063"
"""Precedes superscript text in an Office file or a PDF, so that a note mark is not a digit of the preceding number."""
CITED_NOTE = compile_lazily(r"\bItem (\S+) of evidence pack\b")
"""Identifies a footnote that `cite` wrote, and captures the citation that it replaced."""

_NAME_OR_NUMBER = compile_lazily(r"[A-Za-z](?:[\w+-]|\.\d)*+|\d++(?:\.\d++%?|%)")
_URL_OR_TEMPLATE = compile_lazily(
    r"(?:https?://|www\.)(?:[.,;:!?]*+[#-&*+/-9=@-Z^-~-])++|\{[{%][^{}]*+\}\}?"
    r"|\{[:.#a-z -]++=[^{}]*+\}",  # attributes, as in { width=50% }
    re.ASCII,
)
INVISIBLE_CHARACTERS = "\xad\u200b\u200c\u200d\u2060\ufeff"
_REPLACEMENTS = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys("\xa0\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\u2010\u2011\u2212", "-"),
    **dict.fromkeys(INVISIBLE_CHARACTERS, ""),
    "’": "'",
}
_REPLACEABLE = compile_lazily(f"[{''.join(_REPLACEMENTS)}]")
_MAX_EXCERPT_LENGTH = 10_000
_MAX_COLUMN_SPAN = 50
_MAX_NOTE_BLOCKS = 200
"""How many blocks of a footnote are copied to each further reference."""


@dataclass
class Block:
    kind: BlockKind
    text: str
    pieces: list[str]
    """The runs of source text that make up `text`."""
    offsets: list[int]
    """The source offset of each piece. For a table, its start and end offsets."""
    level: int = 0
    """The level of a heading, or the nesting depth of a list item."""
    position_label: str | None = None
    """The position in a format without lines, such as "slide 2"."""
    rows: list[list[str]] = field(default_factory=list)
    note_ids: list[str] = field(default_factory=list)
    """The footnotes that the block references."""
    is_caveat_only: bool = False
    """The block can give caveats but makes no claim: a footnote at a second reference, or one that `cite` wrote."""

    def get_source_span(self, start: int, end: int) -> tuple[int, int]:
        """Return the source offsets of `text[start:end]`. For a table, return those of the whole table."""
        if self.kind == "table":
            return self.offsets[0], self.offsets[-1]
        return self._get_source_offset(start), self._get_source_offset(end - 1) + 1

    def _get_source_offset(self, offset: int) -> int:
        index = bisect_right(self._piece_starts, offset) - 1
        return self.offsets[index] + offset - self._piece_starts[index]

    @cached_property
    def _piece_starts(self) -> list[int]:
        return list(accumulate(map(len, self.pieces[:-1]), initial=0))


@dataclass
class SourceDocument:
    file: str
    blocks: list[Block]
    source: str = ""
    """Empty for a format without lines, whose blocks have a `position_label`."""

    def locate_text(self, block: Block, start: int, end: int) -> Location:
        """Return the location of `block.text[start:end]`."""
        if block.position_label:
            return Location(self.file, position_label=block.position_label)
        return self.locate_span(*block.get_source_span(start, end))

    def locate_span(self, start: int, end: int) -> Location:
        """Return the location of `source[start:end]`."""
        starts = self._line_starts
        line, end_line = bisect_right(starts, start), bisect_right(starts, max(start, end - 1))
        column, end_column = start - starts[line - 1] + 1, end - starts[end_line - 1] + 1
        excerpt = self._lines[line - 1] if len(self._lines[line - 1]) <= _MAX_EXCERPT_LENGTH else None
        return Location(self.file, line, column, end_line, end_column, excerpt=excerpt)

    def get_offset(self, line: int, column: int) -> int:
        """Return the source offset of `line` and `column`, which count from 1."""
        return min(self._line_starts[min(line, len(self._line_starts)) - 1] + column - 1, len(self.source))

    @cached_property
    def _lines(self) -> list[str]:
        return self.source.split("\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(map(add, accumulate(map(len, self._lines[:-1]), initial=0), count()))


class DocumentBuilder:
    """Collects the blocks that a format reader emits. Calls may come in any order, because real markup is malformed."""

    def __init__(self) -> None:
        self.position_label: str | None = None
        self._body: list[Block] = []
        self._notes: dict[str, list[Block]] = {}
        self._blocks = self._body
        """The list that receives finished blocks: the body, or an open footnote."""
        self._kind: BlockKind = "paragraph"
        self._level = 0
        self._pieces: list[str] = []
        self._offsets: list[int] = []
        self._note_ids: list[str] = []
        self._table: Block | None = None
        self.column_span = 0
        """The number of columns that the open cell covers, or 0 between cells."""

    def add_text(self, text: str, offset: int = 0) -> None:
        self._pieces.append(text)
        self._offsets.append(offset)

    def add_code(self, code: str, offset: int = 0) -> None:
        """Add a placeholder for `code`, unless it is a single name or decimal, such as `gsm8k` or `88.1%`."""
        self.add_text(code if _NAME_OR_NUMBER.fullmatch(code) else CODE, offset)

    def begin_block(self, kind: BlockKind = "paragraph", level: int = 0) -> None:
        """Finish the open block, and start one of `kind`. Inside a table cell, add a space instead."""
        if self.column_span:
            self.add_text(" ")
            return
        if self._pieces:
            pieces, offsets, self._pieces, self._offsets = self._pieces, self._offsets, [], []
            if (text := _normalize_text("".join(pieces))).strip():
                self._append_block(Block(self._kind, text, pieces, offsets, self._level, self.position_label))
        self._kind, self._level = kind, level

    def add_marker(self, kind: BlockKind, text: str = "", offset: int = 0) -> None:
        """Add a code block, a suppression or an untitled heading. It precedes any block that is still open."""
        self._blocks.append(Block(kind, text, [text], [offset], position_label=self.position_label))

    def reference_note(self, note_id: str) -> None:
        self._note_ids.append(note_id)

    def switch_to_note(self, note_id: str | None) -> None:
        """Send the following blocks to the footnote `note_id`, or to the body if it is None."""
        self.begin_block()
        self._blocks = self._body if note_id is None else self._notes.setdefault(note_id, [])

    def begin_table(self, offset: int = 0) -> None:
        self.end_table(offset)
        self.begin_block()
        self._table = Block("table", "", [], [offset], position_label=self.position_label, rows=[[]])

    def begin_row(self) -> None:
        self.end_cell()
        if self._table and self._table.rows[-1]:
            self._table.rows.append([])

    def begin_cell(self, column_span: int = 1) -> None:
        if self.column_span:
            self.end_cell()
        if self._table:
            if self._pieces:
                self.begin_block()
            self.column_span = 1 if column_span <= 1 else min(column_span, _MAX_COLUMN_SPAN)

    def end_cell(self) -> None:
        if self._table and self.column_span:
            cell = " ".join(_normalize_text("".join(self._pieces)).split())
            self._table.rows[-1] += [cell] * self.column_span
            self._pieces, self._offsets, self.column_span = [], [], 0

    def end_table(self, offset: int = 0) -> None:
        self.end_cell()
        if table := self._table:
            self.begin_block()
            table.rows = [row for row in table.rows if row]
            table.text = "\n".join(map(" | ".join, table.rows))
            table.offsets.append(offset)
            self._append_block(table)
            self._table = None

    def add_table(self, rows: list[list[str]], start: int = 0, end: int = 0) -> None:
        self.begin_table(start)
        for row in rows:
            self.begin_row()
            for cell in row:
                self.begin_cell()
                self.add_text(cell)
        self.end_table(end)

    def build_document(self, file: str, source: str = "") -> SourceDocument:
        """Return the document, with each footnote moved to just after the blocks that reference it."""
        self.end_table(len(source))
        self.switch_to_note(None)
        if not self._notes:
            return SourceDocument(file, self._body, source)
        seen: set[str] = set()
        blocks = [*(block, *self._iter_notes(block.note_ids, seen)) for block in self._body]
        for note_id in self._notes:
            if note_id not in seen:  # An unreferenced footnote is a section of its own.
                blocks += (Block("heading", "", [""], [0]), *self._iter_notes([note_id], seen))
        return SourceDocument(file, blocks, source)

    def _append_block(self, block: Block) -> None:
        block.note_ids, self._note_ids = self._note_ids, []
        self._blocks.append(block)

    def _iter_notes(self, note_ids: list[str], seen: set[str]) -> Iterator[Block]:
        """Yield the blocks of the footnotes `note_ids`, and of those that they reference. Add their ids to `seen`."""
        nested = [*block.note_ids for note_id in note_ids for block in self._notes.get(note_id, [])[:_MAX_NOTE_BLOCKS]]
        for note_id in dict.fromkeys([*note_ids, *nested]):
            blocks = self._notes.get(note_id, [])[: _MAX_NOTE_BLOCKS if note_id in seen else None]
            is_caveat_only = note_id in seen or any(CITED_NOTE.search(block.text) for block in blocks)
            seen.add(note_id)
            for block in blocks:
                kind = "note" if block.kind in ("paragraph", "item", "heading") else block.kind
                if not (is_caveat_only and kind == "suppression"):
                    yield replace(block, kind=kind, is_caveat_only=is_caveat_only)


def _normalize_text(text: str) -> str:
    """Mask URLs and template tags in `text`, and convert digits, spaces and hyphens to their ASCII forms."""
    if not text.isascii():
        text = _REPLACEABLE.sub(lambda match: _REPLACEMENTS[match[0]], text)
    if "://" in text or "www." in text or "{" in text:
        text = _URL_OR_TEMPLATE.sub(lambda match: CODE.ljust(len(match[0])), text)
    return text
