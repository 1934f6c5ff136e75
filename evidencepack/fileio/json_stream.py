"""A streaming JSON reader for files larger than memory. It accepts NaN and Infinity, as Python writes them."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import accumulate, repeat
from pathlib import Path
from typing import Any

import msgspec

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.fileio.limits import DATA_BYTES, RECORD_BYTES, check_size_limit
from evidencepack.fileio.progress import show_progress
from evidencepack.fileio.text import decode_stream, open_bytes

Projection = Mapping[str, Callable[[Any], object]]
"""For key paths such as `samples.*`, what to keep of each value there. `*` stands for any key or item."""

_CHUNK_SIZE = 1 << 20
_BATCH_SIZE = 120_000
_LONGEST_TOKEN = 40
_MAX_SPLIT_ATTEMPTS = 20
_NOT_SPACE = compile_lazily(r"\S")
_OBJECTS = compile_lazily(r"\[\s*\{")
_FIRST_KEY = compile_lazily(r'\{\s*"[^"]*"')


def drop_value(_value: object) -> None:
    """Discard a value; for use in a projection."""
    return


def read_json_documents(path: Path, projection: Projection) -> list[Any]:
    """Return each top-level value of `path`, reduced by `projection` while it is read."""
    with open_json(path) as stream:
        documents = []
        while stream.peek_character():
            documents.append(stream.read_value(projection))
        return documents


def iter_item_counts(path: Path, list_key: str, projection: Projection) -> Iterator[int]:
    """Yield the size of each batch of items of the list at the dotted `list_key` in `path`, without decoding them.

    `projection` names the other lists that may be too large to decode whole. Its functions are not called.
    """
    projection = dict.fromkeys(projection, drop_value)
    with open_json(path) as stream:
        for step in filter(None, list_key.split(".")):
            for key in stream.iterate_members() if stream.peek_character() == "{" else ():
                if key == step:
                    break
                stream.read_value(_get_child_projection(projection, key))
            else:
                return
            projection = _get_child_projection(projection, step)
        if stream.peek_character() == "[":
            yield from stream.iterate_item_counts()


@contextmanager
def open_json(path: Path) -> Iterator[JsonStream]:
    """Open `path` as a JsonStream with a progress bar."""
    with (
        open_bytes(path, DATA_BYTES) as file,
        decode_stream(file, path) as text,
        show_progress(path.name, path.stat().st_size) as report_progress,
    ):

        def read_chunk(size: int) -> str:
            report_progress(file.tell())
            return text.read(size)

        yield JsonStream(read_chunk, path)


class JsonStream:
    """A cursor that steps through the containers on a projected path, and decodes other values in one call."""

    def __init__(self, read_chunk: Callable[[int], str], path: Path) -> None:
        self._read_chunk, self._path = read_chunk, path
        self._decode = json.JSONDecoder().raw_decode
        self._text, self._offset = "", 0
        self._line, self._counted_offset = 1, 0

    def read_value(self, projection: Projection) -> Any:
        """Read the next value, applying `projection` to the values under it."""
        if "" in projection:
            return projection[""](self._decode_value())
        if not projection or self.peek_character() not in ("[", "{"):
            return self._decode_value()
        if self.peek_character() == "[":
            item_projection = _get_child_projection(projection, "*")
            return [self.read_value(item_projection) for _ in self.iterate_members()]
        return {key: self.read_value(_get_child_projection(projection, key)) for key in self.iterate_members()}

    def iterate_members(self) -> Iterator[str]:
        """Yield each key of the next object, or an empty key for each item of a list. The caller reads each value."""
        closing = "]" if self._expect_character("[{") == "[" else "}"
        if self.peek_character() == closing:
            self._expect_character(closing)
            return
        while True:
            key = "" if closing == "]" else str(self._decode_value())
            if closing == "}":
                self._expect_character(":")
            yield key
            if self._expect_character("," + closing) == closing:
                return

    def iterate_json_lines(self) -> Iterator[tuple[bytes, list[int]]]:
        """Yield the items of the next list as chunks of JSON Lines, with the source line of each item."""
        chunks: list[bytes] = []
        lines: list[int] = []
        size = 0
        for _ in self.iterate_members():
            if not chunks and (batch := self._read_object_batch()):
                chunks, lines, size = [batch[0]], batch[1], _BATCH_SIZE
            lines.append(self.get_line_number())
            chunks.append(json.dumps(self._decode_value()).encode())
            if (size := size + len(chunks[-1])) > _BATCH_SIZE:
                yield b"\n".join(chunks), lines
                chunks, lines, size = [], [], 0
        if chunks:
            yield b"\n".join(chunks), lines

    def iterate_item_counts(self) -> Iterator[int]:
        """Skip the items of the next list in batches, and yield the size of each batch."""
        miss_count = 0
        for _ in self.iterate_members():
            items: list[msgspec.Raw] = []
            if miss_count.bit_count() <= 1:  # A failed split costs as much as a batch, so back off exponentially.
                self._offset, items = self._find_object_batch()
            miss_count = 0 if items else miss_count + 1
            self._decode_value()
            yield len(items) + 1

    def _find_object_batch(self) -> tuple[int, list[msgspec.Raw]]:
        """Return the offset of a later item with the next item's first key, and the undecoded items before it."""
        self.peek_character()
        opening, end = _FIRST_KEY.match(self._text, self._offset), self._offset + _BATCH_SIZE
        for _ in range(_MAX_SPLIT_ATTEMPTS):  # The key may also start a nested object.
            if not opening or (end := self._text.rfind(opening[0], self._offset + 1, end)) < 0:
                break
            batch = f"[{self._text[self._offset : end]}0]".replace("\n", " ").encode()
            with suppress(msgspec.DecodeError, RecursionError):
                return end, msgspec.json.decode(batch, type=list[msgspec.Raw])[:-1]
        return self._offset, []

    def _read_object_batch(self) -> tuple[bytes, list[int]] | None:
        """Read a batch of objects by splitting at their common first key; return None if that split is wrong."""
        first_line = self.get_line_number()
        opening, (end, items) = _FIRST_KEY.match(self._text, self._offset), self._find_object_batch()
        if not (opening and items):
            return None
        if len(parts := self._text[self._offset : end].split(opening[0])[1:]) != len(items):
            return None
        self._offset, within_opening = end, opening[0].count("\n")
        breaks = map(within_opening.__add__, map(str.count, parts[:-1], repeat("\n")))
        return b"\n".join(items), list(accumulate(breaks, initial=first_line))

    def is_at_object_list(self) -> bool:
        """Return True if the next value is a list of objects."""
        if self.peek_character() == "[" and len(self._text) - self._offset < _BATCH_SIZE:
            self._extend_buffer()
        return bool(_OBJECTS.match(self._text, self._offset))

    def expect_end(self) -> None:
        """Raise InvalidInputError if any text remains."""
        if self.peek_character():
            raise self._create_syntax_error(self._offset)

    def peek_character(self) -> str:
        """Skip white space and return the next character, or an empty string at the end."""
        while not (match := _NOT_SPACE.search(self._text, self._offset)):
            self._offset = len(self._text)
            if not self._extend_buffer():
                return ""
        self._offset = match.start()
        return match[0]

    def get_line_number(self) -> int:
        self.peek_character()
        self._count_lines()
        return self._line

    def _expect_character(self, expected: str) -> str:
        if not (character := self.peek_character()) or character not in expected:
            raise self._create_syntax_error(self._offset)
        self._offset += 1
        return character

    def _decode_value(self) -> Any:
        self.peek_character()
        while True:
            try:
                value, end = self._decode(self._text, self._offset)
            except json.JSONDecodeError as error:
                is_truncated = error.msg.startswith("Unterminated") or len(self._text) - error.pos < _LONGEST_TOKEN
                if not (is_truncated and self._extend_buffer()):
                    raise self._create_syntax_error(error.pos) from error
            except (RecursionError, ValueError) as error:  # nested too deeply, or a number too long
                raise self._create_syntax_error(self._offset) from error
            else:
                if len(self._text) - end > _LONGEST_TOKEN or not self._extend_buffer():  # A number may continue.
                    self._offset = end
                    return value

    def _extend_buffer(self) -> bool:
        buffered_size = len(self._text) - self._offset
        check_size_limit(buffered_size, RECORD_BYTES, self._path, "One record")
        if more := self._read_chunk(max(_CHUNK_SIZE, min(3 * buffered_size, RECORD_BYTES - buffered_size))):
            self._count_lines()
            self._text, self._offset, self._counted_offset = self._text[self._offset :] + more, 0, 0
        return bool(more)

    def _count_lines(self) -> None:
        self._line += self._text.count("\n", self._counted_offset, self._offset)
        self._counted_offset = self._offset

    def _create_syntax_error(self, position: int) -> InvalidInputError:
        line = self._line + self._text.count("\n", self._counted_offset, position)
        hint = "Export the file again; it may have been cut short or edited."
        return InvalidInputError(
            "This is not valid JSON: it breaks off, or is malformed or nested too deeply.",
            hint,
            Location(str(self._path), line),
        )


def _get_child_projection(projection: Projection, key: str) -> Projection:
    """Return the part of `projection` that applies under `key`."""
    steps = ((path.partition("."), transform) for path, transform in projection.items())
    return {rest: transform for (step, _, rest), transform in steps if step in (key, "*")}
