"""Resolution of the file names in a pack, which must stay inside its directory or its git work tree."""

import os
from collections.abc import Hashable
from pathlib import Path

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.paths import find_work_tree, make_relative
from evidencepack.diagnostics.text_formatting import find_closest_match, quote_value
from evidencepack.pack.input_file import InputFile, record_input_file


class PackFiles:
    """The registry of a pack's input files. Register each file before reading it."""

    def __init__(self, pack_file: Path) -> None:
        self._pack_file = pack_file
        directory = pack_file.parent.resolve()
        self._root = find_work_tree(directory) or directory
        self._files = {pack_file: record_input_file(pack_file)}

    @property
    def registered_files(self) -> tuple[InputFile, ...]:
        """pack.yaml, then the other files in order of registration."""
        return tuple(self._files.values())

    def register_by_name(self, name: str) -> Path:
        """Register the file that the pack calls `name`, and return its path."""
        return self.register_file(self.resolve_path(name), name)

    def resolve_path(self, name: str) -> Path:
        """Return the path of the file or directory that the pack calls `name`, without registering it."""
        path = join_pack_path(self._pack_file, name)
        self._check_path(path, name)
        return path

    def identify_file(self, name: str) -> Hashable:
        """Return a key that is equal for every `name` of one file, whatever its spelling or the links on its path."""
        path = self.resolve_path(name)
        status = path.stat()
        return status.st_dev, status.st_ino or os.path.realpath(path)  # A network drive may have no inode numbers.

    def register_file(self, path: Path, name: str | None = None, *, alias: str | None = None) -> Path:
        """Hash `path` if it is a file, and return it.

        Errors call the file `name`. Outputs call it `alias`, which defaults to its path from the pack's directory.
        """
        self._check_path(path, name or path.name)
        if path.is_file():
            file = self._files.get(path) or record_input_file(path, get_relative_name(path, self._pack_file))
            self._files[path] = file._replace(alias=alias or file.alias)
        return path

    def _check_path(self, path: Path, name: str) -> None:
        location = Location(str(self._pack_file))
        real_path = Path(os.path.realpath(path))
        if not real_path.is_relative_to(self._root) or ".git" in real_path.relative_to(self._root).parts:
            message = f"{quote_value(name)} is outside the pack's directory and its git work tree."
            raise InvalidInputError(message, "Copy it into the pack's directory.", location)
        if not path.exists():
            siblings = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
            match = find_closest_match(path.name, siblings)
            hint = f"Did you mean {quote_value(match)}?" if match else "Give its path relative to pack.yaml."
            raise InvalidInputError(f"There is no file {quote_value(name)}.", hint, location)


def join_pack_path(pack_file: Path, name: str) -> Path:
    """Return the path that `pack_file` calls `name`, which may have Windows separators. It need not exist."""
    return pack_file.parent / name.replace("\\", "/").replace("\0", "")


def get_relative_name(path: Path, pack_file: Path) -> str:
    """Return `path` as a POSIX path from the directory of `pack_file`, or whole if it is on another drive."""
    return make_relative(path, pack_file.parent).as_posix()
