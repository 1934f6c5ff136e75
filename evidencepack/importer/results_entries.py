"""The file of a `results` entry: the log itself, or an extract of it."""

from pathlib import Path

from evidencepack.diagnostics.errors import CannotRun
from evidencepack.fileio.digests import digest_bytes
from evidencepack.harness.extract import EXTRACT_SUFFIX, serialize_extract
from evidencepack.harness.run import HarnessRun
from evidencepack.importer.naming import create_slug, get_system_name, list_task_words, strip_directories
from evidencepack.importer.options import ImportOptions
from evidencepack.importer.pack_edit import PackEdit
from evidencepack.importer.plain_tables import TableRun
from evidencepack.importer.yaml_writer import YamlEntry
from evidencepack.tables.table import normalize_column_name

_EXTRACT_DIRECTORY = "results"


def create_extract(run: HarnessRun, options: ImportOptions, directory: Path) -> tuple[Path, bytes]:
    """Return a path in `directory` for the extract of `run`, and its content, on which the name depends."""
    columns = run.table.columns if run.table else {}
    design_names = (run.period_column, run.weight_column, run.cluster_column) if isinstance(run, TableRun) else ()
    names = (*options.keep, *options.optional_columns, *design_names)
    kept_columns = [name for name in dict.fromkeys(names) if name and normalize_column_name(name) in columns]
    content = serialize_extract(run, kept_columns)
    words = [run.task] if isinstance(run, TableRun) else list_task_words(run)
    slug = create_slug([*words, (get_system_name(run) or "").rpartition("/")[2]])
    return directory / f"{slug}-{digest_bytes(content).sha256[:8]}{EXTRACT_SUFFIX}", content


def needs_extract(edit: PackEdit, run: HarnessRun) -> bool:
    """Return True if `--extract` is set, or if the pack could only name `run` by a path that may name a user."""
    if run.source_digests:
        return False  # it is an extract already
    has_local_path = any(strip_directories(value) != value for value in run.select.values())
    paths = (*run.files, *filter(None, [run.qrels]))
    return edit.options.extract or has_local_path or not all(map(edit.can_reference, paths))


def locate_results(edit: PackEdit, run: HarnessRun, *, is_extracted: bool) -> YamlEntry:
    """Return the `file`, `select` and `qrels` that identify `run`. Plan its extract if `is_extracted`."""
    if is_extracted:
        path = edit.add_file(*create_extract(run, edit.options, edit.directory / _EXTRACT_DIRECTORY))
        return {"file": edit.get_relative_name(path), "select": None, "qrels": None}
    if not edit.can_reference(run.files[0]):
        message = f"{run.files[0]} is outside the pack's directory and its git work tree."
        raise CannotRun(message, "Copy it into the pack's directory, and import the copy.")
    select = {key: value for key, value in run.select.items() if value}
    if isinstance(run, TableRun):
        select = {run.model_column: run.select["model"]} if run.model_column else {}
    return {
        "file": edit.get_relative_name(run.files[0]),
        "select": None if select.get("relevance_level") == "1" else select or None,
        "sheet": run.select.get("sheet"),
        "qrels": run.qrels and edit.get_relative_name(run.qrels),
    }
