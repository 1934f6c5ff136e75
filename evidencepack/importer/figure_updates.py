"""Replace the scores and the source of existing figures with a newer edition's, and keep the author's statements."""

from collections.abc import Sequence
from functools import reduce
from operator import getitem
from typing import NamedTuple

from evidencepack.diagnostics.errors import CannotRun
from evidencepack.diagnostics.findings import KeyPath
from evidencepack.diagnostics.text_formatting import format_list, quote_value
from evidencepack.importer.figure_templates import build_facts, build_scores, build_source_facts
from evidencepack.importer.figures import CONFIRMATION_PROMPT, SOURCE_DIRECTORY, save_source
from evidencepack.importer.pack_edit import PackEdit
from evidencepack.importer.series_selection import ChosenSeries, choose_series_scores
from evidencepack.pack.schema.figure import Figure
from evidencepack.published.lookup import create_series_query, find_series, is_same_name
from evidencepack.published.series import ScoreSeries


class _FigureUpdate(NamedTuple):
    figure: Figure
    chosen: ChosenSeries


def update_figures(edit: PackEdit, series_list: Sequence[ScoreSeries], all_series: Sequence[ScoreSeries]) -> None:
    """Give the figures of `edit` that `series_list` reports its scores. They must have one source."""
    figures_by_block: dict[KeyPath, list[Figure]] = {}
    for index, figure in enumerate(edit.pack.figures):
        figures_by_block.setdefault(edit.loaded.get_figure_block(index), []).append(figure)
    updates_by_block = {
        block: updates
        for block, figures in figures_by_block.items()
        if (
            updates := [update for figure in figures if (update := _plan_update(edit, figure, series_list, all_series))]
        )
    }
    _require_one_source([*updates for updates in updates_by_block.values()])
    for block, updates in updates_by_block.items():
        updated_ids = {update.figure.id for update in updates}
        if missing_ids := [quote_value(each.id) for each in figures_by_block[block] if each.id not in updated_ids]:
            message = (
                f"There is no new score for {format_list(missing_ids)}, and the figures of a group have one source."
            )
            raise CannotRun(message, "Add it with `--benchmark`, delete the figure, or move it to a group of its own.")
        _update_block(edit, block, updates)


def _plan_update(
    edit: PackEdit, figure: Figure, series_list: Sequence[ScoreSeries], all_series: Sequence[ScoreSeries]
) -> _FigureUpdate | None:
    """Return the one item of `series_list` that has the benchmark and metric of `figure` and a model of the pack."""
    matches = [] if figure.log else find_series(series_list, create_series_query(figure))
    candidates = [chosen for series in matches if (chosen := choose_series_scores(edit, series, all_series))]
    if len(candidates) > 1:
        labels = format_list((quote_value(chosen.series.label, 100) for chosen in candidates), "or")
        raise CannotRun(f"Figure {quote_value(figure.id)} could be {labels}.", "Choose with `--benchmark NAME`.")
    return _FigureUpdate(figure, candidates[0]) if candidates else None


def _require_one_source(updates: Sequence[_FigureUpdate]) -> None:
    """Raise CannotRun unless `updates` replace exactly one source with one other."""
    if not updates:
        raise CannotRun(
            "No figure of the pack has a benchmark and a model of this source.", "Import it without `--update`."
        )
    if len({(figure.source and figure.source.citation, chosen.series.files[0]) for figure, chosen in updates}) > 1:
        ids = format_list(quote_value(update.figure.id) for update in updates)
        hint = "Name one file, and the benchmarks of one source with `--benchmark`. Or import it without `--update`."
        raise CannotRun(f"The figures {ids} do not have one source, and `--update` replaces one at a time.", hint)


def _update_block(edit: PackEdit, block: KeyPath, updates: Sequence[_FigureUpdate]) -> None:
    """Edit the figure, or the group of figures, at `block`."""
    document, is_group = edit.document, block[0] == "sources"
    data = document.data[block[0]][block[1]]
    if "include" in data:
        message = f"The scores of {quote_value(updates[0].figure.id)} are in {data['include']}, which packs share."
        raise CannotRun(message, "Import the file with another `--facts` file and without `--update`.")
    saved_paths = [save_source(edit, update.chosen, edit.directory / SOURCE_DIRECTORY) for update in updates]
    file_name = edit.get_relative_name(saved_paths[0]) if saved_paths[0] else None
    if all(_is_unchanged(update, file_name) for update in updates):
        return
    series = updates[0].chosen.series
    facts = build_source_facts(series, file_name, series.files[0])
    facts["source"]["names"] = dict(edit.options.names) or None
    figure_paths = {} if is_group else {updates[0].figure.id: block}
    for index, entry in enumerate(data["figures"] if is_group else ()):
        figure_paths |= {entry["id"]: (*block, "figures", index)} if "id" in entry else {}
        for key in facts:  # These would override the group's new values.
            document.set_value((*block, "figures", index, key), None)
    for key, value in (facts | ({"confirmed": CONFIRMATION_PROMPT} if is_group else {})).items():
        _replace_value(edit, (*block, key), value)
    for update in updates:
        _update_figure(edit, figure_paths[update.figure.id], update, is_saved=bool(file_name), is_grouped=is_group)


def _replace_value(edit: PackEdit, key_path: KeyPath, value: object) -> None:
    """Set `key_path` to `value`. An existing mapping is edited key by key, which keeps its layout."""
    old_value = reduce(getitem, key_path[:-1], edit.document.data).get(key_path[-1])
    if isinstance(value, dict) and isinstance(old_value, dict):
        for key in value | old_value:
            edit.document.set_value((*key_path, key), value.get(key))
    else:
        edit.document.set_value(key_path, value)


def _is_unchanged(update: _FigureUpdate, file_name: str | None) -> bool:
    """Return True if the figure of `update` already names `file_name`, and has the scores in it."""
    figure, chosen = update
    new_values = {score["model"]: float(score["value"]) for score in build_scores(chosen, needs_interval=False)}
    is_same_file = (figure.source and figure.source.file) == file_name
    return is_same_file and all(new_values.get(score.model) == score.value.value for score in figure.scores)


def _update_figure(
    edit: PackEdit, key_path: KeyPath, update: _FigureUpdate, *, is_saved: bool, is_grouped: bool
) -> None:
    figure, chosen = update
    facts = build_facts(chosen, figure.id, is_saved=is_saved)
    needs_interval = any(score.interval for score in figure.scores)
    edit.document.set_value((*key_path, "scores"), build_scores(chosen, needs_interval=needs_interval))
    if facts["source"] and is_grouped:
        edit.document.set_value((*key_path, "source"), facts["source"])
    elif facts["source"]:
        edit.document.set_value((*key_path, "source", "label"), facts["source"]["label"])
    if facts["prompt_set"]["version"] == "live":
        _replace_value(edit, (*key_path, "prompt_set"), facts["prompt_set"])
    for key, old_value in (("benchmark", figure.benchmark), ("unit", figure.unit)):
        if not is_same_name(old_value, facts[key]):
            edit.document.set_value((*key_path, key), facts[key])
            edit.note_change(f"{figure.id}.{key}", old_value, facts[key])
    if removed_ids := [quote_value(score.model) for score in figure.scores if score.model not in chosen.scores]:
        edit.notes.append(
            f"The new source does not score {format_list(removed_ids)}, so {quote_value(figure.id)} no longer does."
        )
    edit.updated.append(f"figures.{figure.id}")
