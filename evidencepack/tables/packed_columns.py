"""Columns in a form that a worker process sends quickly, and that is checked against the limits without unpacking."""

import marshal
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evidencepack.tables.columns import check_distinct_counts, count_distinct_hashes, hash_texts
from evidencepack.tables.table import Column

_MARSHAL_VERSION = 2  # Later versions, like pickle, keep a slow table of the objects that they have written.


class PackedColumn(NamedTuple):
    marshalled_texts: bytes
    text_hashes: NDArray[np.int64]
    codes: NDArray[np.integer]

    def unpack(self) -> tuple[list[str], NDArray[np.integer]]:
        """Return the texts and the codes of the column."""
        return marshal.loads(self.marshalled_texts), self.codes


def pack_column(column: Column) -> PackedColumn:
    """Return `column` with marshalled texts, and codes of the narrowest type."""
    codes = column.codes.astype(np.min_scalar_type(len(column.texts)))
    return PackedColumn(marshal.dumps(column.texts, _MARSHAL_VERSION), hash_texts(column.texts), codes)


def check_packed_limits(parts: Sequence[Mapping[str, PackedColumn]], path: Path) -> None:
    """Raise `InvalidInputError` if the `parts` of `path` together have too many distinct values."""
    keys = {*part for part in parts}
    hashes_by_column = ([part[key].text_hashes for part in parts if key in part] for key in keys)
    check_distinct_counts(list(map(count_distinct_hashes, hashes_by_column)), path)
