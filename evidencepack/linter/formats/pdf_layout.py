"""Reconstruction of paragraphs and table rows from the geometry of the text on a PDF page.

Converters write a table cell by cell, so the lines of a wrapped cell are consecutive in the content stream.
"""

import re
from collections.abc import Iterator
from contextlib import closing
from ctypes import c_double
from math import hypot
from typing import Any, NamedTuple

from pypdfium2 import raw as pdfium

from evidencepack.linter.document import SUPERSCRIPT
from evidencepack.linter.formats.pdf_visibility import blank_invisible_words

# These four are multiples of the line height.
_PARAGRAPH_GAP = 0.55
_CELL_GAP = 0.6
_UNSPACED_CELL_GAP = 0.2
_SUPERSCRIPT_RISE = 0.15
_MAX_ROW_DISPLACEMENT = 200
_BULLET = re.compile(r"[•◦▪●■–o\ue000-\uf8ff-]|\d\d?[.)]")
"""Word's bullets are private-use characters."""
_FIRST_CJK_CHARACTER = "\u2e80"
"""CJK text has gaps without spaces inside a sentence."""
_WORD = re.compile(r"\S+")
_MAY_CHANGE_BASELINE = re.compile(r"[\d-]")


class TextLine(NamedTuple):
    """Words on one baseline with no wide gap between them. Coordinates are in points, and y increases upwards."""

    text: str
    left: float
    bottom: float
    right: float
    top: float

    @property
    def height(self) -> float:
        return self.top - self.bottom


type TextBox = list[TextLine]
"""The lines of a paragraph or of a table cell."""


def extract_rows(page: Any) -> list[list[TextBox]]:
    """Return the text boxes of `page`, grouped into rows. A paragraph is a row of one box."""
    rows: list[list[TextBox]] = []
    for line in _attach_bullets(list(_iter_lines(page))):
        row = rows[-1] if rows else []
        if row and _continues_box(row, line):
            row[-1].append(line)
        elif row and (index := _find_cell_start(row, line)) is not None:
            if index:  # The lines before `index` are a paragraph above the table.
                rows[-1:] = [[row[0][:index]], [row[0][index:]]]
            rows[-1].append([line])
        else:
            rows.append([[line]])
    return _sort_rows(rows)


def compute_extent(row: list[TextBox]) -> TextLine:
    """Return the bounding box of `row`, with no text."""
    _, lefts, bottoms, rights, tops = zip(*(line for box in row for line in box), strict=True)
    return TextLine("", min(lefts), min(bottoms), max(rights), max(tops))


def _sort_rows(rows: list[list[TextBox]]) -> list[list[TextBox]]:
    """Move each of `rows` before any earlier row that lies directly below it. Side-by-side columns keep their order."""
    ordered: list[tuple[TextLine, list[TextBox]]] = []
    for row in rows:
        extent, first = compute_extent(row), max(0, len(ordered) - _MAX_ROW_DISPLACEMENT)
        below = (
            index
            for index, (other, _) in enumerate(ordered[first:], first)
            if other.top <= extent.bottom + 2 and other.left < extent.right and extent.left < other.right
        )
        ordered.insert(next(below, len(ordered)), (extent, row))
    return [row for _, row in ordered]


def _continues_box(row: list[TextBox], line: TextLine) -> bool:
    """Return True if `line` is the next line of the last box in `row`."""
    above = row[-1][-1]
    is_next_line = 0.5 * above.height < above.top - line.top < above.height * (1 + _PARAGRAPH_GAP)
    is_same_column = line.left < above.right and (len(row) == 1 or line.left > max(item.right for item in row[-2]))
    return is_next_line and is_same_column and abs(line.height - above.height) < 0.1 * above.height


def _find_cell_start(row: list[TextBox], line: TextLine) -> int | None:
    """Return the index of the first line of the last box in `row` that is beside `line`, or None if there is none."""
    box = row[-1]
    index = next((index + 1 for index in reversed(range(len(box))) if box[index].right > line.left), 0)
    if index == len(box) or (index and len(row) > 1):
        return None
    top, bottom = max(cell[index if cell is box else 0].top for cell in row), min(cell[-1].bottom for cell in row)
    is_beside = line.top > bottom + 0.3 * line.height and line.bottom < top + 3 * line.height
    return index if is_beside and len(box) - index < 25 else None


def _attach_bullets(lines: list[TextLine]) -> list[TextLine]:
    """Merge each list marker in `lines` into the line on its right. Some converters write the markers last."""
    indexes_by_baseline: dict[int, list[int]] = {}
    for index, line in enumerate(lines):
        indexes_by_baseline.setdefault(round(line.bottom / 4), []).append(index)
    attached = set()
    for index, marker in enumerate(lines):
        key = round(marker.bottom / 4)
        nearby = (
            [*indexes_by_baseline.get(key + offset, [])[:50] for offset in (-1, 0, 1)]
            if _BULLET.fullmatch(marker.text)
            else []
        )
        others = [other for other in nearby if other != index]
        if len(others) == 1 and 0 <= (item := lines[others[0]]).left - marker.right < 3 * item.height:
            lines[others[0]] = item._replace(text=f"- {item.text}", left=marker.left)
            attached.add(index)
    return [line for index, line in enumerate(lines) if index not in attached]


def _iter_lines(page: Any) -> Iterator[TextLine]:
    with closing(page), closing(page.get_textpage()) as characters:
        codes = (pdfium.FPDFText_GetUnicode(characters.raw, index) for index in range(characters.count_chars()))
        # PDFium reports a hyphen at the end of a line as U+0002, with no line break after it.
        text = "".join(
            "-" if code == 2 else chr(code) if code < 0xD800 or 0xE000 <= code < 0x110000 else "\ufffd"
            for code in codes
        )
        text = blank_invisible_words(text, page, characters)
        spaces = [match.start() for match in re.finditer(" ", text)]
        inferred_spaces = {index for index in spaces if pdfium.FPDFText_IsGenerated(characters.raw, index)}
        if len(inferred_spaces) > 0.8 * len(spaces):  # TeX writes no spaces, so their absence marks no cell boundary.
            inferred_spaces = set()
        line = None
        for start, word in _iter_words(text, characters):
            is_unspaced = (
                start - 1 in inferred_spaces and max(text[start - 2 : start + 1], default="") < _FIRST_CJK_CHARACTER
            )
            max_gap = _UNSPACED_CELL_GAP if is_unspaced else _CELL_GAP
            separator = " " if text[start - 1].isspace() else ""
            joined = line and _append_word(line, word, separator, max_gap)
            if line and not joined:
                yield line
            line = joined or word
        yield from filter(None, [line])


def _append_word(line: TextLine, word: TextLine, separator: str, max_gap: float) -> TextLine | None:
    """Return `line` extended by `word`, or None if `word` is on another line or more than `max_gap` heights away."""
    gap, overlap = word.left - line.right, min(line.top, word.top) - max(line.bottom, word.bottom)
    if gap < -line.height or overlap < 0.5 * min(line.height, word.height):
        return None
    if line.text.isdigit() and _is_raised(line, word):  # the number of a footnote
        return word._replace(text=f"{SUPERSCRIPT}{line.text} {word.text}", left=line.left)
    if gap > max_gap * max(line.height, word.height):
        return None
    if word.text[0].isdigit() and _is_raised(word, line):
        return line._replace(text=f"{line.text}{SUPERSCRIPT}{word.text}", right=word.right)
    longer = word if len(word.text) > len(line.text) else line
    return longer._replace(text=f"{line.text}{separator}{word.text}", left=line.left, right=word.right)


def _iter_words(text: str, characters: Any) -> Iterator[tuple[int, TextLine]]:
    """Yield each word of `text` with its index. A word is split where its baseline changes."""
    for match in _WORD.finditer(text):
        start, end = match.span()
        first = previous = _measure_character(characters, start)
        for index in range(start + 1, end) if _MAY_CHANGE_BASELINE.search(match[0]) else ():
            current = _measure_character(characters, index)
            if abs(current.bottom - previous.bottom) > _SUPERSCRIPT_RISE * previous.height:
                yield start, first._replace(text=text[start:index], right=previous.right)
                start, first = index, current
            previous = current
        yield start, first._replace(text=text[start:end], right=characters.get_charbox(end - 1, loose=True)[2])


def _measure_character(characters: Any, index: int) -> TextLine:
    """Return the box of the character at `index`. Glyph boxes vary, so its height comes from the font size."""
    x, y, matrix = c_double(), c_double(), pdfium.FS_MATRIX()
    pdfium.FPDFText_GetCharOrigin(characters.raw, index, x, y)
    pdfium.FPDFText_GetMatrix(characters.raw, index, matrix)
    size = abs(pdfium.FPDFText_GetFontSize(characters.raw, index)) * hypot(matrix.c, matrix.d)
    left, _, right, _ = characters.get_charbox(index, loose=True)
    return TextLine("", left, y.value - 0.25 * size, right, y.value + size)


def _is_raised(mark: TextLine, text: TextLine) -> bool:
    return mark.height < 0.9 * text.height and mark.bottom - text.bottom > _SUPERSCRIPT_RISE * text.height
