"""Decimal marks and thousands separators."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

AMBIGUOUS_NUMBER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
"""Matches 1,234 and 1.234. Each is over a thousand in some locales and about one in others."""
_NUMBER_PATTERNS = {
    decimal_mark: re.compile(
        rf"[-+]?(?=[{decimal_mark}]?\d)(?:[1-9]\d{{0,2}}(?:[{group_mark} '’\xa0\u202f]\d{{3}})+|\d*)"
        rf"(?:[{decimal_mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for decimal_mark, group_mark in (".,", ",.")
}
_ASCII_FORMS = str.maketrans("０１２３４５６７８９．，％－−", "0123456789.,%--")
_GROUP_MARK = re.compile(r"[^-+\deE]")
_IDENTIFIER_COLUMN = re.compile(
    r"(?i)(?<![a-z])(?:id|version|model|section|doc|page|tag|label|date|month|ref)s?(?![a-z])"
)
"""Names of columns in which `3.5` or `1,2` is not a quantity."""
_SAMPLE_ROW_COUNT = 500


def strip_percent_sign(text: str) -> str:
    """Return `text` without a trailing percent sign, and with ASCII digits and signs."""
    return (text if text.isascii() else text.translate(_ASCII_FORMS)).rstrip("%").rstrip()


def parse_localized_number(text: str, decimal_mark: str) -> float | None:
    """Return the value of `text` under `decimal_mark`, or None if it is not a number in that convention."""
    if not _NUMBER_PATTERNS[decimal_mark].fullmatch(text):
        return None
    return float(".".join(_GROUP_MARK.sub("", part) for part in text.split(decimal_mark)))


def find_decimal_mark(texts: Iterable[str]) -> str | None:
    """Return the decimal mark of the first of `texts` that is a number in exactly one convention."""
    for text in texts:
        if ("." in text or "," in text) and not AMBIGUOUS_NUMBER.fullmatch(number := strip_percent_sign(text)):
            marks = [mark for mark, pattern in _NUMBER_PATTERNS.items() if pattern.fullmatch(number)]
            if len(marks) == 1:
                return marks[0]
    return None


def detect_decimal_marks(header: Sequence[str], rows: Sequence[Sequence[str]]) -> frozenset[str]:
    """Return the decimal marks of the numeric columns in the first of `rows`, whose names are `header`."""
    marks = set()
    for name, cells in zip(header, zip_longest(*rows[:_SAMPLE_ROW_COUNT], fillvalue=""), strict=False):
        if (joined := "".join(cells)).isascii() and "." not in joined and "," not in joined:
            continue
        texts = [strip_percent_sign(text.strip()) for text in dict.fromkeys(cells) if any(map(str.isdigit, text))]
        mark = None if _IDENTIFIER_COLUMN.search(name) else find_decimal_mark(texts)
        if mark and all(map(_NUMBER_PATTERNS[mark].fullmatch, texts)):
            marks.add(mark)
    return frozenset(marks)
