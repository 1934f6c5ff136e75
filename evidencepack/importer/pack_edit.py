"""A pending change to a pack. Nothing is written until every part of it has been planned."""

import datetime
import re
from pathlib import Path

from evidencepack.catalogue.model_names import NameMatch, compare_model_names
from evidencepack.diagnostics.errors import CannotRun, InvalidInputError
from evidencepack.diagnostics.paths import get_repository_path
from evidencepack.diagnostics.text_formatting import format_suggestion, quote_value
from evidencepack.fileio.atomic_write import write_file
from evidencepack.importer.naming import create_slug, create_unique_id
from evidencepack.importer.options import ImportOptions
from evidencepack.importer.yaml_editor import YamlDocument
from evidencepack.importer.yaml_writer import YamlEntry, format_prompt
from evidencepack.pack.loaded_pack import LoadedPack
from evidencepack.pack.loader import load_pack
from evidencepack.pack.pack_files import PackFiles
from evidencepack.pack.schema.pack import Model

UNKNOWN_MODEL_ID = "TODO"
_SNAPSHOT_DATE = re.compile(r"(?<=.)[-@_]20\d\d-?[01]\d-?[0-3]\d$")
_SHORT_SNAPSHOT_DATE = re.compile(r"(?<=.)-(?:(?:0[1-9]|1[0-2])[0-3]\d|2[3-9](?:0[1-9]|1[0-2]))$")
"""MMDD or YYMM. Only the id omits it, because a leaderboard uses the undated name for an earlier model."""


def get_resolved_name(path: Path, yaml_file: Path) -> str:
    """Return `path` relative to the directory of `yaml_file`, with the links in both directories resolved."""
    return get_repository_path(path, yaml_file.parent.resolve())


def _check_structure(loaded: LoadedPack) -> None:
    """Raise InvalidInputError if a block of `loaded` that an import edits has the wrong form. It may be absent."""
    data = loaded.tree.to_python()
    for block in ("models", "figures", "evals", "decision"):
        entries = [data.get(block, {})] if block == "decision" else data.get(block, [])
        if not (isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)):
            hint = "Correct it before importing. `evidencepack check` describes the error."
            raise InvalidInputError(f"`{block}` has the wrong form.", hint, loaded.tree.locate_key_path((block,)))


class PackEdit:
    """The pack at `pack_file`, and the edits and new files that an import with `options` makes."""

    def __init__(self, pack_file: Path, options: ImportOptions, today: datetime.date) -> None:
        self.options, self.today = options, today
        self.loaded = load_pack(pack_file)
        self.pack = self.loaded.pack
        self.document = YamlDocument(pack_file)
        _check_structure(self.loaded)
        self.models = [
            model for index, model in enumerate(self.pack.models) if self.loaded.is_value_valid("models", index, "id")
        ]
        self.entry_ids = {figure.id for figure in self.pack.figures} | {evaluation.id for evaluation in self.pack.evals}
        self.used_model_ids: set[str] = set()
        """The existing models that the import refers to."""
        self.added: list[str] = []
        self.updated: list[str] = []
        self.notes: list[str] = []
        self.new_files: dict[Path, bytes] = {}
        self.facts_documents: dict[Path, YamlDocument] = {}
        model_ids = [model.id for model in self.models]
        for model_id in filter(None, (options.model, *options.names)):
            if model_id not in model_ids:
                raise CannotRun(
                    f"The pack has no model {quote_value(model_id)}.", format_suggestion(model_id, model_ids)
                )

    @property
    def directory(self) -> Path:
        return self.document.path.parent

    def add_entry(self, block: str, entry: YamlEntry) -> None:
        """Append `entry` to the top-level list `block`."""
        self.document.append_item((block,), entry)
        self.added.append(f"{block}.{entry['id']}")

    def note_change(self, name: str, old_value: object, new_value: object) -> None:
        """Add a note that the field `name` was changed from `old_value` to `new_value`."""
        self.notes.append(f"{quote_value(name)} changed from {quote_value(old_value)} to {quote_value(new_value)}.")

    def advance_date(self, day: datetime.date) -> None:
        """Set the pack's `date` to today if its evidence now extends to the later `day`."""
        if self.loaded.is_value_valid("date") and self.pack.date < day <= self.today and "date" not in self.updated:
            self.document.set_value(("date",), self.today)
            self.updated.append("date")

    def find_model(self, system_name: str | None) -> list[Model]:
        """Return the models that best match `system_name`, or the one that `--model` names."""
        if self.options.model:
            return [model for model in self.models if model.id == self.options.model]
        levels = [compare_model_names(system_name or "", model.version, model.name) for model in self.models]
        best_level = max([*levels, NameMatch.LESS_SPECIFIC])
        return [model for model, level in zip(self.models, levels, strict=True) if level == best_level]

    def find_or_add_model(self, system_name: str | None, version: str | None) -> Model | None:
        """Return the model for `system_name`, adding it with `version` if the pack lacks it. None if it is unclear."""
        matches = self.find_model(system_name)
        self.used_model_ids.update(model.id for model in matches)
        if matches or not system_name:
            return matches[0] if len(matches) == 1 else None
        name, used_ids = system_name.rpartition("/")[2] or system_name, {model.id for model in self.models}
        undated_name = _SNAPSHOT_DATE.sub("", name)  # The id and the name outlive the snapshot.
        name = name if create_slug([undated_name]) in used_ids else undated_name
        short_name = _SHORT_SNAPSHOT_DATE.sub("", name)
        model_id = create_unique_id([name if create_slug([short_name]) in used_ids else short_name], used_ids)
        entry = {"id": model_id, "name": name, "version": version or format_prompt("the exact snapshot that was run")}
        self.add_entry("models", entry)
        self.models.append(Model.model_validate(entry))
        return self.models[-1]

    def get_relative_name(self, path: Path) -> str:
        """Return the name by which the pack refers to `path`."""
        return get_resolved_name(path, self.document.path)

    def can_reference(self, path: Path) -> bool:
        """Return True if `path` exists in the pack's directory or git work tree, so that `check` may read it."""
        try:
            PackFiles(self.document.path).resolve_path(self.get_relative_name(path))
        except InvalidInputError:
            return False
        return True

    def add_file(self, path: Path, content: bytes) -> Path:
        """Plan to write `content` to `path`, or to a numbered name if other content is there. Return the path."""
        name, dot, suffix = path.name.partition(".")
        number = 1
        while (existing := self.new_files.get(path, path.read_bytes() if path.is_file() else content)) != content:
            number += 1
            path = path.with_name(f"{name}-{number}{dot}{suffix}")
        if not path.exists():
            self.new_files[path] = existing
        return path

    def write_files(self) -> tuple[Path, ...]:
        """Write the new files, then the edited ones with pack.yaml last. Return the paths other than pack.yaml."""
        documents = [document for document in (*self.facts_documents.values(), self.document) if document.is_modified]
        contents = self.new_files | {document.path: document.encode() for document in documents}
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_file(path, content)
        return tuple(path for path in contents if path != self.document.path)
