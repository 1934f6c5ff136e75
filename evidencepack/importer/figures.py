"""Add published scores to a pack as a group of figures, with a saved copy of their source."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from evidencepack.catalogue.versions import find_version
from evidencepack.diagnostics.errors import CannotRun
from evidencepack.diagnostics.findings import KeyPath
from evidencepack.importer.figure_templates import (
    build_fact_prompts,
    build_facts,
    build_judgement_prompts,
    build_scores,
    build_source_facts,
    merge_id_entries,
)
from evidencepack.importer.naming import create_unique_id
from evidencepack.importer.pack_edit import UNKNOWN_MODEL_ID, PackEdit, get_resolved_name
from evidencepack.importer.series_selection import ChosenSeries
from evidencepack.importer.yaml_editor import YamlDocument
from evidencepack.importer.yaml_writer import YamlEntry, format_block, format_prompt
from evidencepack.published import mteb
from evidencepack.published.labels import find_entry
from evidencepack.published.series import ScoreSeries

SOURCE_DIRECTORY = "sources"
CONFIRMATION_PROMPT = format_prompt("true, once you have checked these facts from the source and the catalogue")
_FACTS_HEADER = "# Facts about published scores. A pack includes them under `sources`, and adds its own judgements.\n"


class _NewFigure(NamedTuple):
    source_facts: YamlEntry
    fields: YamlEntry


def add_figures(edit: PackEdit, chosen_series: Sequence[ChosenSeries]) -> None:
    """Add `chosen_series` to `edit`: as a new group, or as further scores of figures that were imported before."""
    facts_path = edit.options.facts
    facts_document = _open_facts(edit, facts_path) if facts_path else None
    document = facts_document or edit.document
    used_ids = edit.entry_ids | {str(fields.get("id")) for _, fields in _iter_written_figures(document)}
    pack_ids = {figure.id for figure in edit.pack.figures}
    new_figures: list[_NewFigure] = []
    included_figures: list[YamlEntry] = []
    for chosen in chosen_series:
        saved_path = save_source(edit, chosen, (facts_path.parent if facts_path else edit.directory / SOURCE_DIRECTORY))
        file_name = get_resolved_name(saved_path, document.path) if saved_path else None
        source_facts = build_source_facts(chosen.series, file_name, chosen.series.files[0])
        fields = build_facts(chosen, "", is_saved=bool(saved_path))
        needs_interval = fields["judge"]["kind"] == "crowd" and "baseline" not in fields
        scores = build_scores(chosen, needs_interval=needs_interval, by_label=bool(facts_path))
        if written := _find_written_figure(document, fields, file_name, scores):
            _add_missing_scores(edit, document, *written, scores)
            included_figures += [written[1]] if facts_path and written[1]["id"] not in pack_ids else []
        else:
            fields["id"] = create_unique_id(_list_id_words(chosen.series, chosen_series), used_ids)
            new_figures.append(_NewFigure(source_facts, fields | {"scores": scores}))
    figures = [*included_figures, *(figure.fields for figure in new_figures)]
    if not figures:
        return
    judgements, judgement_entries = build_judgement_prompts(figures)
    if edit.options.names:
        judgements["source"] = {"names": dict(edit.options.names)}
    facts = _build_facts_block(new_figures, is_shared=not (facts_document and facts_document.data))
    if facts_document:
        _write_facts(edit, facts_document, facts)
        ids = [figure["id"] for figure in figures]
        group = {
            "include": edit.get_relative_name(facts_document.path),
            "only": ids,
            **judgements,
            "figures": judgement_entries or None,
        }
    else:
        source = facts.get("source", {}) | judgements.pop("source", {})
        entries = facts.pop("figures")
        group = (
            facts
            | {"source": source or None}
            | judgements
            | {"figures": merge_id_entries([*judgement_entries, *entries])}
        )
    edit.document.append_item(("sources",), group)
    edit.added += [f"figures.{figure['id']}" for figure in figures]


def _open_facts(edit: PackEdit, path: Path) -> YamlDocument:
    existing_parent = next(parent for parent in (path, *path.absolute().parents) if parent.exists())
    if not edit.can_reference(existing_parent):
        message = f"The facts file {path} is outside the pack's directory and its git work tree."
        raise CannotRun(message, "Give `--facts` a path in the git repository that holds the packs.")
    document = edit.facts_documents[path] = YamlDocument(path, None if path.exists() else "")
    if not isinstance(document.data or {}, dict) or "schema_version" in (document.data or {}):
        raise CannotRun(f"{path} is not a facts file.", "Give `--facts` a new path, or that of a facts file.")
    return document


def _write_facts(edit: PackEdit, document: YamlDocument, facts: YamlEntry) -> None:
    """Start the facts file `document` with `facts`, or append their figures to it."""
    if not document.data:
        edit.facts_documents[document.path] = YamlDocument(
            document.path, _FACTS_HEADER + "\n".join(format_block(facts, ""))
        )
    elif facts["figures"]:
        for entry in facts["figures"]:
            document.append_item(("figures",), entry)
        document.set_value(("confirmed",), CONFIRMATION_PROMPT)


def _build_facts_block(figures: Sequence[_NewFigure], *, is_shared: bool) -> YamlEntry:
    """Return a group with the facts of `figures`, stating each source once.

    If `is_shared` and there is one source, it goes at the top. Otherwise each source is an `ids` entry.
    """
    sources: dict[str, YamlEntry] = {}
    for figure in figures:
        sources.setdefault(str(figure.source_facts), {"ids": [], **figure.source_facts})["ids"].append(
            figure.fields["id"]
        )
    has_one_source = is_shared and len(sources) == 1
    entries = [figure.fields for figure in figures]
    return {
        **(figures[0].source_facts if has_one_source else {}),
        "confirmed": CONFIRMATION_PROMPT,
        "figures": [*([] if has_one_source else sources.values()), *build_fact_prompts(entries), *entries],
    }


def save_source(edit: PackEdit, chosen: ChosenSeries, directory: Path) -> Path | None:
    """Return the path of the saved source of `chosen`, planning a dated copy in `directory` if the pack needs one.

    A harness's log is never copied, because it may hold keys, and it cannot be checked unless it names one model.
    """
    series, path = chosen.series, chosen.series.files[0]
    if series.format_name == mteb.FORMAT_NAME:
        copy_directory = directory / f"mteb-{edit.today}"
        for file in dict.fromkeys(Path(score.location.file) for score in chosen.scores.values()):
            for member in (
                file,
                *(other for other in series.files if other == file.with_name(mteb.MODEL_METADATA_FILE)),
            ):
                edit.add_file(copy_directory.joinpath(*mteb.get_layout_parts(member)), member.read_bytes())
        return copy_directory
    is_checkable = (
        len(series.files) == 1
        and UNKNOWN_MODEL_ID not in chosen.scores
        and not (series.is_logged and edit.options.model)
    )
    if not is_checkable or not all(score.model for score in series.scores):
        return None
    if edit.can_reference(path):
        return path
    if series.is_logged and series.is_self_reported is None:
        return None
    content = path.read_bytes()
    copies = (
        copy for copy in sorted(directory.glob("*")) if copy.name.startswith(f"{path.stem}.saved-") and copy.is_file()
    )
    earlier_copy = next((copy for copy in copies if copy.read_bytes() == content), None)
    return earlier_copy or edit.add_file(directory / f"{path.stem}.saved-{edit.today}{path.suffix}", content)


def _list_id_words(series: ScoreSeries, chosen_series: Sequence[ChosenSeries]) -> list[str | None]:
    """Return the words of the figure id for `series`, with the metric if another chosen series has its benchmark."""
    name = series.task or series.benchmark or ""
    if series.is_logged or sum((other.series.task or other.series.benchmark) == name for other in chosen_series) > 1:
        return [name, series.metric]
    entry = None if series.task else find_entry(name)
    version = find_version(entry, name) if entry else None
    return [entry.id, version and version.name] if entry else [name]


def _iter_written_figures(document: YamlDocument) -> Iterator[tuple[KeyPath, YamlEntry]]:
    """Yield each figure that is written in `document`, a pack or a facts file, with the `source` that it inherits."""
    data = document.data or {}
    groups = {(): data} | {("sources", index): group for index, group in enumerate(data.get("sources") or ())}
    for key_path, group in groups.items():
        entries = [entry if isinstance(entry, dict) else {} for entry in group.get("figures") or ()]
        for index, entry in enumerate(entries):
            layers = [group, *(other for other in entries if entry.get("id", "") in other.get("ids", ())), entry]
            source = {**layer["source"] for layer in layers if isinstance(layer.get("source"), dict)}
            if "benchmark" in entry and "id" in entry:
                yield (*key_path, "figures", index), entry | {"source": source}


def _find_written_figure(
    document: YamlDocument, fields: YamlEntry, file_name: str | None, scores: list[YamlEntry]
) -> tuple[KeyPath, YamlEntry] | None:
    """Return the figure in `document` for the same series: one from `file_name`, or one with the same `scores`."""
    for key_path, written in _iter_written_figures(document):
        if (written["benchmark"], written.get("metric")) != (fields["benchmark"], fields["metric"]):
            continue
        is_same_series = (written["source"].get("file"), written["source"].get("label")) == (
            file_name,
            (fields["source"] or {}).get("label"),
        )
        written_values = {score.get("value") for score in written.get("scores") or () if isinstance(score, dict)}
        if (file_name and is_same_series) or (
            not written["source"].get("file") and {score["value"] for score in scores} <= written_values
        ):
            return key_path, written
    return None


def _add_missing_scores(
    edit: PackEdit, document: YamlDocument, key_path: KeyPath, written: YamlEntry, scores: list[YamlEntry]
) -> None:
    """Append to the figure `written`, which has a saved source, those of `scores` whose models it lacks."""
    written_models = {score.get("model") for score in written.get("scores") or () if isinstance(score, dict)}
    missing_scores = [
        score for score in scores if score["model"] not in written_models and written["source"].get("file")
    ]
    for score in missing_scores:
        document.append_item((*key_path, "scores"), score)
    if missing_scores:
        edit.updated.append(f"figures.{written['id']}")
        if edit.options.names and document is edit.document:
            source = document.data
            for key in key_path:
                source = source[key]
            names = written["source"].get("names", {}) | dict(edit.options.names)
            document.set_value((*key_path, "source"), source.get("source", {}) | {"names": names})
