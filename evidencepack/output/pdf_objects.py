"""Serialization of each PDF object once. pydyf would repeat it, with the compression, for the file identifier."""

from typing import Any

import pydyf


class _SerializedObject(pydyf.Object):  # type: ignore[misc]
    data, compressible = b"", False  # These hide the base class's read-only properties.

    def __init__(self, source: Any) -> None:
        super().__init__()
        self.number, self.generation = source.number, source.generation
        self.data, self.compressible = source.data, source.compressible


def serialize_objects(_document: Any, pdf: Any) -> None:
    """Replace each object of `pdf` that is in use with its bytes. This is a `finisher` for WeasyPrint."""
    pdf.objects[:] = [item if item.free == "f" else _SerializedObject(item) for item in pdf.objects]
