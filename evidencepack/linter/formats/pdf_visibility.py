"""Finds the white or transparent text of a PDF page that has a white background.

The background may be a fill, a gradient or an image, so a page that has such text is rendered to see it.
"""

import re
from contextlib import closing
from ctypes import c_uint
from typing import Any

from pypdfium2 import raw as pdfium

_MIN_WHITE_LEVEL = 245
"""Out of 255."""
_MIN_WHITE_SHARE = 0.75
"""A table's border or an underline can darken the rest of an invisible word's box."""
_BITMAP_SIZE = 800
"""In pixels, along the longer edge of the page."""
_WORD = re.compile(r"\S+")


def blank_invisible_words(text: str, page: Any, characters: Any) -> str:
    """Return `text`, which has one character for each of `characters`, with spaces for those that `page` hides."""
    color = [c_uint() for _ in "rgba"]

    def is_white_or_transparent(index: int) -> bool:
        if not pdfium.FPDFText_GetFillColor(characters.raw, index, *color):
            return False
        red, green, blue, alpha = color
        return not alpha.value or min(red.value, green.value, blue.value) >= _MIN_WHITE_LEVEL

    spans = [
        match.span()
        for match in _WORD.finditer(text)
        if is_white_or_transparent(match.start()) and is_white_or_transparent(match.end() - 1)
    ]
    if not spans:
        return text
    visible_text = list(text)
    with closing(page.render(_BITMAP_SIZE / max(page.get_size()), grayscale=True)) as bitmap:
        pixels, converter = bytes(bitmap.buffer), bitmap.get_posconv(page)
        for start, end in spans:
            first, last = (characters.get_charbox(index, loose=True) for index in (start, end - 1))
            xs, ys = zip(converter.to_bitmap(*first[:2]), converter.to_bitmap(*last[2:]), strict=True)
            left, right = max(0, min(xs)), min(bitmap.width, max(0, max(xs) + 1))
            rows = range(max(0, min(ys)), min(bitmap.height, max(ys) + 1))
            box = b"".join(pixels[row * bitmap.stride + left : row * bitmap.stride + right] for row in rows)
            if len(box.translate(None, bytes(range(_MIN_WHITE_LEVEL)))) >= _MIN_WHITE_SHARE * len(box):
                visible_text[start:end] = " " * (end - start)
    return "".join(visible_text)
