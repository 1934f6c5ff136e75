"""Expand the `sources` block of pack.yaml, and the facts files that it includes, into plain `figures`.

Expansion works on YAML nodes, before schema validation, so every value keeps the file and line where it is written.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from posixpath import dirname, join, normpath
from typing import NamedTuple

from evidencepack.diagnostics.errors import InvalidInputError, PlaceholderValueError
from evidencepack.diagnostics.findings import KeyPath, Location
from evidencepack.diagnostics.text_formatting import format_list, format_suggestion, quote_value
from evidencepack.fileio.limits import GROUPED_FIGURES, YAML_BYTES, check_count_limit
from evidencepack.fileio.text import read_text
from evidencepack.fileio.yaml_tree import Node, parse_yaml
from evidencepack.pack.pack_files import PackFiles
lazy from evidencepack.catalogue.model_labels import match_model_label

_GROUP_KEYS = ("include", "only", "confirmed", "figures")
_UNSHARED_KEYS = ("id", "ids", "scores", "log")
_PACK_ONLY_PATHS = (
    *(("role",), ("task_mismatch",), ("alongside",), ("judge", "bias_direction")),
    *(("source", "names"), ("source", "model_versions"), ("log",), ("include",), ("only",)),
)
"""Judgements about one deployment, and references to one pack's ids and files."""
_OBJECTIVE_JUDGES = ("reference", "instrument")


class Expansion(NamedTuple):
    root: Node
    """The pack without `sources`, whose figures follow those of `figures`."""
    included_files: tuple[Path, ...] = ()
    group_indices: Mapping[int, int] = frozendict()
    """For the index of each expanded figure, the index of its group in `sources`."""
    errors: tuple[InvalidInputError, ...] = ()
    """Errors that do not prevent expansion."""


class _Group(NamedTuple):
    """A group in a pack, or the top level of a facts file."""

    shared_fields: Node
    subset_entries: list[tuple[list[Node], Node]]
    """Each entry that has `ids`: those ids, and its other fields."""
    entries: list[Node]

    def list_layers(self, figure_id: str | None) -> list[Node]:
        """Return the `subset_entries` that apply to `figure_id`."""
        return [fields for ids, fields in self.subset_entries if figure_id in (node.value for node in ids)]


def expand_figure_groups(root: Node, pack_file: Path) -> Expansion:
    """Expand the groups in `root`, the content of `pack_file`. Raise InvalidInputError if one is malformed."""
    members = _get_mapping(root)
    if "sources" not in members:
        return Expansion(root)
    expander = _Expander(root, pack_file)
    figures = list(_get_items(members.get("figures"), "figures"))
    group_indices = {}
    for group_index, group in enumerate(_get_items(members["sources"], "sources")):
        for figure in expander.iter_figures(group):
            group_indices[len(figures)] = group_index
            figures.append(figure)
            check_count_limit(len(group_indices), GROUPED_FIGURES, pack_file, "figures in `sources`")
    figures_node = replace(members.get("figures", members["sources"]), value=figures)
    expanded_root = replace(root, value={**_omit_keys(members, ["sources"]), "figures": figures_node})
    return Expansion(expanded_root, tuple(expander.facts_by_file), group_indices, tuple(expander.errors))


def list_included_files(pack_file: Path) -> list[str]:
    """Return the pack-relative names of the facts files that `pack_file` includes, without opening them."""
    root = parse_yaml(read_text(pack_file, YAML_BYTES), str(pack_file)).root
    groups = _get_items(root.get_child("sources"), "sources")
    return [name for group in groups if (name := _get_text(group, "include"))]


class _Expander:
    def __init__(self, root: Node, pack_file: Path) -> None:
        self._pack_file = pack_file
        models = root.get_child("models")
        self._models = models.value if models and isinstance(models.value, list) else []
        self.facts_by_file: dict[Path, _Group] = {}
        self.errors: list[InvalidInputError] = []

    def iter_figures(self, node: Node) -> Iterator[Node]:
        """Yield the figures of the group `node`. A more specific entry overrides a more general one."""
        group, include = self._parse_group(node), node.get_child("include")
        facts = self._read_facts(include) if include else _Group(replace(node, value={}), [], [])
        fact_entries = _select_entries(facts.entries, node.get_child("only"))
        fact_ids = {_get_text(entry, "id") for entry in fact_entries}
        overrides = {_get_text(entry, "id"): entry for entry in reversed(group.entries)}
        _check_subset_ids(group, [*fact_entries, *group.entries])
        entry_pairs = [(entry, overrides.get(_get_text(entry, "id"))) for entry in fact_entries]
        local_entries = [
            entry
            for entry in group.entries
            if _get_text(entry, "id") not in fact_ids or entry is not overrides[_get_text(entry, "id")]
        ]
        figure_count = 0
        for fact_entry, entry in (*entry_pairs, *((None, entry) for entry in local_entries)):
            figure_id = _get_text(entry or fact_entry, "id")
            fact_layers = [facts.shared_fields, *facts.list_layers(figure_id), fact_entry] if fact_entry else []
            layers = [*fact_layers[:1], group.shared_fields, *fact_layers[1:], *group.list_layers(figure_id), entry]
            figure = _merge_layers([layer for layer in layers if layer], (entry or node).location)
            if fact_entry and not (entry and entry.get_child("scores")):
                self._resolve_score_models(figure)
                if not _get_items(figure.get_child("scores"), "scores"):
                    continue
            figure_count += 1
            yield figure
        if not figure_count:
            message = (
                "This facts file has no score for any model of the pack." if include else "This group has no `figures`."
            )
            hint = "Check the models' names, map them with `source: {names: {ID: LABEL}}`, or delete the group."
            raise InvalidInputError(
                message, hint if include else "List its figures, or delete it.", (include or node).location
            )

    def _parse_group(self, node: Node) -> _Group:
        members = _get_mapping(node)
        for key in _UNSHARED_KEYS:
            if key in members:
                message = f"`{key}` cannot be shared by a group."
                raise InvalidInputError(message, "Move it to an entry of `figures`.", node.locate_key_path((key,)))
        if "confirmed" in members and str(members["confirmed"].value).lower() not in ("true", "yes"):
            hint = "Check the imported facts against the source, correct any that differ, then write `confirmed: true`."
            self.errors.append(
                PlaceholderValueError(
                    "The imported facts are not yet `confirmed`.", hint, members["confirmed"].location
                )
            )
        group = _Group(replace(node, value=_omit_keys(members, _GROUP_KEYS)), [], [])
        for entry in _get_items(members.get("figures"), "figures"):
            fields = _get_mapping(entry)
            if "ids" in fields:
                group.subset_entries.append(
                    (_get_ids(fields["ids"]), replace(entry, value=_omit_keys(fields, ["ids"])))
                )
            else:
                group.entries.append(entry)
        return group

    def _read_facts(self, include: Node) -> _Group:
        """Read the facts file that the node `include` names, and make its file names relative to the pack."""
        if not isinstance(include.value, str):
            raise InvalidInputError(
                "`include` must name one file.", "Write a group for each facts file.", include.location
            )
        try:
            path = PackFiles(self._pack_file).resolve_path(include.value)
        except InvalidInputError as error:
            raise InvalidInputError(error.message, error.help, include.location) from error
        if path not in self.facts_by_file:
            tree = parse_yaml(read_text(path, YAML_BYTES), str(path))
            self.errors += tree.errors
            facts = self.facts_by_file[path] = self._parse_group(tree.root)
            _check_subset_ids(facts, facts.entries)
            for node in (tree.root, *_get_items(tree.root.get_child("figures"), "figures")):
                _reject_pack_only_fields(node)
                if (file := _find_node(node, ("source", "file"))) and isinstance(file.value, str):
                    file.value = normpath(join(dirname(include.value.replace("\\", "/")), file.value))
        return self.facts_by_file[path]

    def _resolve_score_models(self, figure: Node) -> None:
        """Replace the source's model labels in the scores of `figure` with the pack's ids, and drop other scores."""
        scores = {_get_text(score, "model") or "": score for score in _get_items(figure.get_child("scores"), "scores")}
        resolved_scores = []
        for model in self._models:
            model_id, version, name = (_get_text(model, key) or "" for key in ("id", "version", "name"))
            match = match_model_label(
                scores, version, name, _get_text(_find_node(figure, ("source", "names")), model_id)
            )
            if match.label is not None:
                score = scores[match.label]
                model_node = Node(model_id, score.locate_key_path(("model",)))
                resolved_scores.append(replace(score, value={**_get_mapping(score), "model": model_node}))
            elif match.candidates:
                raise InvalidInputError(
                    f"Model {quote_value(model_id)} could be {format_list(map(quote_value, match.candidates), 'or')}.",
                    f"Choose with `source: {{names: {{{model_id}: LABEL}}}}` in the group.",
                    figure.location,
                )
        _get_mapping(figure)["scores"] = replace(figure.find_nearest_node(("scores",)), value=resolved_scores)


def _merge_layers(layers: Sequence[Node], location: Location) -> Node:
    """Merge the mappings `layers` into one figure at `location`, where its missing fields should be added."""
    figure = Node({}, location)
    for layer in layers:
        figure = _merge_nodes(figure, layer)
    members = _get_mapping(figure)
    if (judge := members.get("judge")) and isinstance(fields := judge.value, dict):
        is_objective = (_get_text(judge, "kind") or "").lower() in _OBJECTIVE_JUDGES
        kind_layer = next((layer for layer in reversed(layers) if _find_node(layer, ("judge", "kind"))), figure)
        if is_objective:  # a bias that the group states is meant for its opinion judges
            inherited_keys = [key for key in ("bias", "bias_direction") if not _find_node(kind_layer, ("judge", key))]
            fields = _omit_keys(fields, [key for key in inherited_keys if not _find_node(layers[-1], ("judge", key))])
        is_in_pack = judge.location.file == location.file
        members["judge"] = replace(judge, value=fields) if is_in_pack else Node(fields, location)
    return Node(members, location)


def _merge_nodes(base: Node, override: Node) -> Node:
    """Return `override`, with the members that only `base` has if both are mappings. An empty member is absent."""
    if not (isinstance(base.value, dict) and isinstance(override.value, dict)):
        return base if override.value is None else override
    members = {
        key: _merge_nodes(base.value[key], node) if key in base.value else node for key, node in override.value.items()
    }
    return replace(override, value=base.value | members)


def _select_entries(entries: list[Node], only: Node | None) -> list[Node]:
    """Return those of `entries` whose ids the node `only` lists, or all if it is absent."""
    if only is None:
        return entries
    _check_ids(_get_ids(only), entries)
    return [entry for entry in entries if _get_text(entry, "id") in (node.value for node in _get_ids(only))]


def _check_subset_ids(group: _Group, entries: list[Node]) -> None:
    _check_ids([*ids for ids, _ in group.subset_entries], entries)


def _check_ids(id_nodes: list[Node], entries: list[Node]) -> None:
    known_ids = [_get_text(entry, "id") or "" for entry in entries]
    for node in id_nodes:
        if node.value not in known_ids:
            figure_id = str(node.to_python())
            message = f"The group has no figure {quote_value(figure_id)}."
            raise InvalidInputError(message, format_suggestion(figure_id, known_ids), node.location)


def _reject_pack_only_fields(node: Node) -> None:
    for key_path in _PACK_ONLY_PATHS:
        if field := _find_node(node, key_path):
            message = f"A facts file cannot have `{'.'.join(key_path)}`, which depends on the pack."
            raise InvalidInputError(
                message, "Move it to the group that includes this file.", field.key_location or field.location
            )


def _get_mapping(node: Node) -> dict[str, Node]:
    if not isinstance(node.value, dict):
        raise InvalidInputError("A block of keys is expected here.", "Write `key: value` lines.", node.location)
    return node.value


def _get_items(node: Node | None, key: str) -> list[Node]:
    if node is None or node.value is None:
        return []
    if not isinstance(node.value, list):
        raise InvalidInputError(
            f"`{key}` must be a list.", "Start each entry with `- `.", node.key_location or node.location
        )
    return node.value


def _get_ids(node: Node) -> list[Node]:
    return node.value if isinstance(node.value, list) else [node]


def _get_text(node: Node | None, key: str) -> str | None:
    child = node.get_child(key) if node else None
    return child.value if child and isinstance(child.value, str) else None


def _find_node(node: Node, key_path: KeyPath) -> Node | None:
    child = node.get_child(key_path[0])
    return _find_node(child, key_path[1:]) if child and key_path[1:] else child


def _omit_keys(members: Mapping[str, Node], keys: Sequence[str]) -> dict[str, Node]:
    return {key: node for key, node in members.items() if key not in keys}
