"""Build dictionary-encoded columns from batches of cells."""

import math
import struct
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import compress, count
from operator import itemgetter
from pathlib import Path
from types import NoneType

import numpy as np
from numpy.typing import NDArray
lazy import msgspec

from evidencepack.fileio.limits import COLUMN_DISTINCT_VALUES, TABLE_DISTINCT_VALUES, TABLE_ROWS, check_count_limit
from evidencepack.tables.nested import NESTED_PLACEHOLDER
from evidencepack.tables.table import Column
lazy from evidencepack.tables.plain_rows import PaddedCells, encode_padded_cells

_INTEGER_BATCH_SIZE = 100_000
_MAX_PADDED_WORDS = 500_000
_PADDED_WORDS_PER_VALUE = 30
_FIRST_UNIQUENESS_CHECK = 1_200_000
_UNIQUENESS_SAMPLE_SIZE = 2000


def format_cell(value: object) -> str:
    """Convert the typed cell `value` to its CSV text, so that one parser serves every format."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return "" if math.isnan(value) else str(int(value)) if value.is_integer() else repr(value)
    if isinstance(value, dict | list):
        return NESTED_PLACEHOLDER
    return "" if value is None else str(value)


class ColumnBuilder:
    """Accumulates batches of cells into a `Column`."""

    def __init__(self) -> None:
        self._codes_by_text: defaultdict[str, int] = defaultdict(count().__next__)
        self._code_batches: list[NDArray[np.integer]] = [np.empty(0, np.int32)]
        self._pending_integers: list[NDArray[np.int64]] = []
        self._pending_padded: list[PaddedCells] = []
        self._unencoded_texts: list[str] = []
        """The leading cells, while they appear to be unique, as ids are. Encoding those saves nothing."""
        self._unencoded_hashes: list[NDArray[np.int64]] = []
        """Their hashes, computed while each batch is in the processor's cache."""
        self._next_uniqueness_check = _FIRST_UNIQUENESS_CHECK

    def __len__(self) -> int:
        return len(self._codes_by_text) + len(self._unencoded_texts)

    def count_distinct_values(self) -> int:
        """Return the exact count, of which `len` is an upper bound. The deferred cells are encoded if any repeats."""
        if self._unencoded_texts and count_distinct_hashes(self._unencoded_hashes) < len(self._unencoded_texts):
            self._encode_texts(())
        return len(self)

    def add_texts(self, cells: Iterable[str]) -> None:
        """Append `cells`."""
        self._flush_buffers()
        texts = tuple(cells)
        sample = texts[:_UNIQUENESS_SAMPLE_SIZE]
        if len(self._unencoded_texts) >= self._next_uniqueness_check:
            self._next_uniqueness_check *= 2
            self.count_distinct_values()
        if not self._codes_by_text and len(set(sample)) == len(sample):
            stripped_texts = list(map(str.strip, texts))
            self._unencoded_texts += stripped_texts
            self._unencoded_hashes.append(hash_texts(stripped_texts))
        else:
            self._encode_texts(texts)

    def add_coded(self, texts: Sequence[str], codes: NDArray[np.integer]) -> None:
        """Append dictionary-encoded cells, whose `codes` index `texts`. `texts` may have unused values."""
        if len(codes) <= len(texts) and np.array_equal(codes, np.arange(len(codes))):
            self.add_texts(texts if len(codes) == len(texts) else texts[: len(codes)])
            return
        self._flush_buffers()
        self._encode_texts(())
        codes, is_used = codes.astype(np.intp, copy=False), np.zeros(len(texts), bool)
        is_used[codes] = True
        new_codes = np.zeros(len(texts), np.int32)
        new_codes[is_used] = list(map(self._codes_by_text.__getitem__, compress(texts, is_used.tolist())))
        # Narrow codes reduce the page faults on a large table.
        self._code_batches.append(new_codes.astype(np.min_scalar_type(len(self._codes_by_text))).take(codes))

    def add_integers(self, cells: NDArray[np.int64]) -> None:
        """Buffer `cells`, and convert distinct values to strings in batches of `_INTEGER_BATCH_SIZE`."""
        self._pending_integers.append(cells)
        if len(self._pending_integers) * len(cells) >= _INTEGER_BATCH_SIZE:
            self._flush_buffers()

    def add_padded(self, cells: PaddedCells) -> None:
        """Buffer `cells`. Each value is decoded once per batch, so a batch grows with the number of encoded values."""
        pending = self._pending_padded
        pending.append(cells)
        word_count = max(map(len, pending)) * sum(batch.shape[1] for batch in pending)
        if word_count >= min(_MAX_PADDED_WORDS, _PADDED_WORDS_PER_VALUE * len(self._codes_by_text)):
            self._flush_buffers()

    def add_values(self, cells: Sequence[object]) -> None:
        """Append `cells` of any type."""
        is_float_batch = len(cells) > 100 and set(map(type, cells)) <= {float, NoneType}
        if is_float_batch and math.inf not in cells and -math.inf not in cells:
            # msgspec formats floats ten times as fast as `repr`.
            text = f"{msgspec.json.encode(cells).decode()[1:-1]},".replace(".0,", ",").replace("null", "")
            self.add_texts(text.split(",")[:-1])
        else:
            self.add_texts([cell if type(cell) is str else format_cell(cell) for cell in cells])

    def build_column(self) -> Column:
        """Return the appended cells as a `Column`."""
        self._flush_buffers()
        self.count_distinct_values()
        if self._unencoded_texts:
            return Column(self._unencoded_texts, np.arange(len(self._unencoded_texts), dtype=np.int32))
        return strip_column(list(self._codes_by_text), np.concatenate(self._code_batches, dtype=np.int32))

    def _encode_texts(self, cells: Sequence[str]) -> None:
        """Encode the deferred cells, followed by `cells`."""
        texts = (*self._unencoded_texts, *cells) if self._unencoded_texts else cells
        self._unencoded_texts, self._unencoded_hashes = [], []
        # One `itemgetter` call and one `pack` call for the batch are much faster than a call per cell.
        lookup = self._codes_by_text
        codes = itemgetter(*texts)(lookup) if len(texts) > 1 else [lookup[text] for text in texts]
        self._code_batches.append(np.frombuffer(struct.pack(f"{len(texts)}i", *codes), np.int32))

    def _flush_buffers(self) -> None:
        if self._pending_padded:
            batches, self._pending_padded = self._pending_padded, []
            self.add_coded(*encode_padded_cells(batches))
        if not self._pending_integers:
            return
        cells, self._pending_integers = np.concatenate(self._pending_integers), []
        if cells.min(initial=0) >= 0 and cells.max(initial=0) < len(cells):  # counting is faster than sorting
            is_present = np.bincount(cells) > 0
            distinct_values, codes = np.flatnonzero(is_present), (np.cumsum(is_present) - 1).take(cells)
        else:
            distinct_values, codes = np.unique(cells, return_inverse=True)
        if len(distinct_values) == len(cells):
            self.add_texts(map(str, cells.tolist()))
        else:
            self.add_coded(list(map(str, distinct_values.tolist())), codes)


def check_table_limits(row_count: int, builders: Collection[ColumnBuilder], path: Path) -> None:
    """Raise `InvalidInputError` for `path` if `row_count` or the distinct values in `builders` exceed a limit."""
    check_count_limit(row_count, TABLE_ROWS, path, "rows")
    upper_bounds = list(map(len, builders))
    if max(upper_bounds, default=0) <= COLUMN_DISTINCT_VALUES and sum(upper_bounds) <= TABLE_DISTINCT_VALUES:
        return
    check_distinct_counts([builder.count_distinct_values() for builder in builders], path)


def check_distinct_counts(distinct_counts: Collection[int], path: Path) -> None:
    """Raise `InvalidInputError` for `path` if `distinct_counts`, one for each column, exceed a limit."""
    check_count_limit(max(distinct_counts, default=0), COLUMN_DISTINCT_VALUES, path, "distinct values in one column")
    check_count_limit(sum(distinct_counts), TABLE_DISTINCT_VALUES, path, "distinct values in the requested columns")


def hash_texts(texts: Collection[str]) -> NDArray[np.int64]:
    """Return the hash of each of `texts`. A forked process computes the same hashes."""
    return np.fromiter(map(hash, texts), np.int64, len(texts))


def count_distinct_hashes(batches: Sequence[NDArray[np.int64]]) -> int:
    """Return the number of distinct items in `batches`."""
    hashes = np.concatenate(batches)
    hashes.sort()
    return len(hashes) - int(np.count_nonzero(hashes[1:] == hashes[:-1]))


def strip_column(texts: list[str], codes: NDArray[np.int32]) -> Column:
    """Build a column from `texts` and `codes`, merging values that differ only in surrounding whitespace."""
    stripped_texts = list(map(str.strip, texts))
    if stripped_texts == texts:
        return Column(texts, codes)
    merged = build_column(stripped_texts)
    return Column(merged.texts, merged.codes[codes])


def build_column(cells: Sequence[object]) -> Column:
    """Build a column from `cells` of any type."""
    builder = ColumnBuilder()
    builder.add_values(cells)
    return builder.build_column()
