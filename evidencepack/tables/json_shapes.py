"""The fast path for JSON Lines: a typed decoder for records that repeat one schema, which skips unrequested fields."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import Annotated, Any

import msgspec
from msgspec.structs import astuple

from evidencepack.tables.nested import NESTED_PLACEHOLDER, extract_nested_cells, get_subkeys
from evidencepack.tables.table import normalize_column_name

type TypedCells = tuple[type, Sequence[Any]]
"""Cells with their type: `str` or `int` if every cell has that type, otherwise `object`."""

_FIELD_TYPES: dict[type, Any] = {str: str, int: Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]}
_NEEDS_ESCAPING = re.compile(r'["\\\x00-\x1f\ud800-\udfff]')


class RecordDecoder:
    """Decodes `keys` from records that have the same fields and types as the sample `objects`."""

    def __init__(self, objects: list[dict[str, Any]], keys: Collection[str]) -> None:
        names = list(dict.fromkeys(chain.from_iterable(objects)))
        name_keys = set(map(normalize_column_name, names))
        has_collision = len(name_keys) < len(names) or any(get_subkeys(name_keys, key) for key in name_keys)
        if has_collision or _NEEDS_ESCAPING.search("".join(names)):
            names = []  # msgspec cannot distinguish these names, so match no record
        self._keys, self._field_count = keys, len(names)
        self._requested_fields: list[tuple[int, str, set[str], type | RecordDecoder]] = []
        fields: list[Any] = []
        for index, name in enumerate(names):
            key, field_name = normalize_column_name(name), f"f{index}"
            subkeys = get_subkeys(keys, key)
            if key not in keys and not subkeys:
                fields.append((field_name, msgspec.Raw, None))
                continue
            values: list[Any] = [item.get(name) for item in objects]
            value_types = set(map(type, values))
            field_type: type | RecordDecoder = value_types.pop() if len(value_types) == 1 else object
            if field_type is dict and subkeys and "*" not in subkeys:
                field_type = RecordDecoder(values, subkeys)
                fields.append((field_name, field_type._decoder.type))
            elif isinstance(field_type, type) and field_type in _FIELD_TYPES:
                fields.append((field_name, _FIELD_TYPES[field_type]))
            else:
                field_type = object
                fields.append((field_name, Any, None))
            self._requested_fields.append((index, key, subkeys, field_type))
        renames = {f"f{index}": name for index, name in enumerate(names)}
        record = msgspec.defstruct("Record", fields, rename=renames, kw_only=True, forbid_unknown_fields=True, gc=False)
        self._decoder: msgspec.json.Decoder[Any] = msgspec.json.Decoder(record)

    def decode_columns(self, chunk: bytes, row_count: int) -> dict[str, TypedCells] | None:
        """Return the requested cells of `chunk`, or None unless it has `row_count` records of this schema."""
        try:
            records = self._decoder.decode_lines(chunk)
        except msgspec.DecodeError, RecursionError:
            return None
        return dict(self._iter_columns(records)) if len(records) == row_count else None

    def _iter_columns(self, records: Sequence[Any]) -> Iterator[tuple[str, TypedCells]]:
        all_cells = [*astuple(record) for record in records]
        for index, key, subkeys, field_type in self._requested_fields:
            cells: Sequence[Any] = all_cells[index :: self._field_count]
            if isinstance(field_type, RecordDecoder):
                yield from ((f"{key}.{subkey}", column) for subkey, column in field_type._iter_columns(cells))
                field_type, cells = str, [NESTED_PLACEHOLDER] * len(cells)
            elif field_type is object:
                nested_columns = extract_nested_cells(cells, subkeys).items()
                yield from ((f"{key}.{subkey}", (object, nested_cells)) for subkey, nested_cells in nested_columns)
            if key in self._keys:
                yield key, (field_type, cells)
