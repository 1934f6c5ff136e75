"""Opening and decoding input files. Each failure becomes an InvalidInputError with a location."""

import io
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from stat import S_ISREG
from typing import IO

lazy import charset_normalizer

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.fileio.limits import ENCODING_SCAN_BYTES, RECORD_BYTES, check_size_limit

_SAMPLE_SIZE = 1 << 18


@contextmanager
def open_bytes(path: Path, limit: int) -> Iterator[io.BufferedReader]:
    """Open `path` for binary reading, if it is a regular file of at most `limit` bytes."""
    try:
        if not S_ISREG((status := path.stat()).st_mode):
            raise InvalidInputError("The path is not a regular file.", "Name a file.", Location(str(path)))
        check_size_limit(status.st_size, limit, path)
        with path.open("rb") as file:
            yield file
    except OSError as error:
        message = f"The file cannot be read: {error.strerror or error}."
        raise InvalidInputError(message, "Check its path and its permissions.", Location(str(path))) from error


@contextmanager
def decode_stream(file: io.BufferedReader, path: Path) -> Iterator[io.TextIOWrapper]:
    """Decode `file` from its start as UTF-8, UTF-16 or Windows-1252, with universal newlines."""
    text = io.TextIOWrapper(file, detect_encoding(file))
    try:
        yield text
    except UnicodeDecodeError as error:
        offset = file.tell() - len(error.object) + error.start
        file.seek(0)
        raise InvalidInputError(
            "The file is not UTF-8, UTF-16 or Windows-1252 text throughout.",
            "Save it again as UTF-8 (in Excel, choose “CSV UTF-8”).",
            Location(str(path), file.read(max(0, offset)).count(b"\n") + 1),
        ) from error
    finally:
        text.detach()


def detect_encoding(file: io.BufferedReader) -> str:
    """Return the codec of the first non-ASCII block of `file`, and rewind `file`."""
    blocks = (file.read(_SAMPLE_SIZE) for _ in range(ENCODING_SCAN_BYTES // _SAMPLE_SIZE))
    sample = next((block for block in blocks if not block or not block.isascii()), b"")
    if len(sample) == _SAMPLE_SIZE:  # A full block may end inside a character.
        sample = sample[:2] if sample[:2] in (BOM_UTF16_LE, BOM_UTF16_BE) else sample.rstrip(bytes(range(128, 256)))
    file.seek(0)
    if not sample:
        return "utf-8"
    # Plausibility scoring is off, because it takes short UTF-8 tables for Windows-1252 and rejects symbol-heavy ones.
    match = charset_normalizer.from_bytes(
        sample,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        language_threshold=2,
        preemptive_behaviour=False,
    ).best()
    return match.encoding.replace("_", "-") + "-sig" * (match.bom and match.encoding == "utf_8") if match else "utf-8"


def read_line_chunks[T: (str, bytes)](file: IO[T], size: int, path: Path) -> Iterator[T]:
    """Yield chunks of `file` of about `size` characters that end at a line break. A `size` of 0 yields lines."""
    while True:
        start, rest_of_line = file.read(size), file.readline(RECORD_BYTES + 1)
        check_size_limit(len(rest_of_line), RECORD_BYTES, path, "A line")
        if not (start or rest_of_line):
            return
        yield start + rest_of_line


def read_text(path: Path, limit: int) -> str:
    """Return the decoded contents of `path`, which may have at most `limit` bytes."""
    with open_bytes(path, limit) as file, decode_stream(file, path) as text:
        return text.read()
