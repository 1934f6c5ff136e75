"""The fast path for delimited text: numpy finds and compares the cells, so only distinct values become strings."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

type PaddedCells = NDArray[np.uint64]
"""A matrix with one column per cell: its UTF-8 bytes in 8-byte words, padded with zeros."""

_LINE_FEED, _QUOTE = b'\n"'
_WORD = np.dtype("<u8")
_WORD_MASKS = np.frombuffer(b"".join((b"\xff" * length).ljust(8, b"\0") for length in range(9)), _WORD)
"""Item n keeps the first n bytes of a word."""
_HASH_MULTIPLIER = 0x9E3779B97F4A7C15  # Fibonacci hashing
_MAX_PADDING_RATIO = 8


def split_plain_rows(
    text: str, separator: str, column_count: int, indices: Iterable[int]
) -> dict[int, PaddedCells] | None:
    """Return the cells of `text` in the columns at `indices`.

    Return None unless each line has `column_count` cells, none of which contains a quote or `separator`.
    """
    content = text.encode()
    if b"\0" in content or not content.endswith(b"\n"):
        return None
    characters = np.frombuffer(content, np.uint8)
    is_line_end = characters == _LINE_FEED
    ends = np.flatnonzero(is_line_end | (characters == ord(separator)))
    row_count = np.count_nonzero(is_line_end)
    if len(ends) != row_count * column_count or not is_line_end[ends[column_count - 1 :: column_count]].all():
        return None
    starts = np.concatenate([[0], ends[:-1] + 1])
    if _QUOTE in content:
        is_quoted = (characters.take(starts) == _QUOTE) & (characters.take(ends - 1) == _QUOTE) & (ends - starts > 1)
        if 2 * np.count_nonzero(is_quoted) != np.count_nonzero(characters == _QUOTE):
            return None
        starts, ends = starts + is_quoted, ends - is_quoted
    words_by_offset: NDArray[np.uint64] = np.ndarray(len(content), _WORD, content + bytes(_WORD.itemsize), strides=(1,))
    columns = {}
    for index in indices:
        lengths = ends[index::column_count] - starts[index::column_count]
        if (max_length := int(lengths.max())) * row_count > _MAX_PADDING_RATIO * len(content):
            return None
        offsets = np.arange(0, max_length or 1, _WORD.itemsize)[:, None]
        words = words_by_offset[np.minimum(starts[index::column_count] + offsets, len(content) - 1)]
        columns[index] = words & _WORD_MASKS.take(lengths - offsets, mode="clip")
    return columns


def has_blank_cell(cells: PaddedCells) -> bool:
    """Return True if any of `cells` is empty or only whitespace."""
    first_bytes = cells[0].astype(np.uint8)
    candidates = cells.compress((first_bytes <= ord(" ")) | (first_bytes > ord("~")), axis=1)
    return not all(map(str.strip, _decode_cells(candidates)))


def encode_padded_cells(batches: Sequence[PaddedCells]) -> tuple[list[str], NDArray[np.intp]]:
    """Return the values in `batches` in order of first occurrence, and the index of each cell's value.

    A value is repeated for each of its cells if its hash collides with that of an earlier value.
    """
    word_count = max(map(len, batches))
    cells = np.hstack([b if len(b) == word_count else np.pad(b, ((0, word_count - len(b)), (0, 0))) for b in batches])
    rows, hashes = np.arange(cells.shape[1]), cells[0] * _HASH_MULTIPLIER
    for words in cells[1:]:
        hashes ^= words
        hashes *= _HASH_MULTIPLIER
    slot_bits = len(rows).bit_length()
    hashes >>= 64 - slot_bits
    slots, first_row_by_slot = hashes.view(np.int64), np.full(1 << slot_bits, len(rows))
    np.minimum.at(first_row_by_slot, slots, rows)
    first_rows = first_row_by_slot.take(slots)
    np.copyto(first_rows, rows, where=(cells.take(first_rows, axis=1) != cells).any(axis=0))
    value_rows, codes = np.flatnonzero(first_rows == rows), np.empty_like(rows)
    codes[value_rows] = rows[: len(value_rows)]
    return _decode_cells(cells.take(value_rows, axis=1)), codes.take(first_rows)


def _decode_cells(cells: PaddedCells) -> list[str]:
    lines = np.full((cells.shape[1], len(cells) + 1), _LINE_FEED, _WORD)
    lines[:, :-1] = cells.T
    texts = lines.tobytes().translate(None, b"\0").decode().split("\n")
    texts.pop()
    return texts
