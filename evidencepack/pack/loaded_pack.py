"""A pack.yaml after schema validation, with its source positions and schema errors."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import KeyPath
from evidencepack.fileio.yaml_tree import Node
from evidencepack.pack.schema.pack import Pack


class LoadedPack(NamedTuple):
    """A partially validated pack, so that an error in one block does not hide those in another."""

    pack: Pack
    path: Path
    tree: Node
    errors: tuple[InvalidInputError, ...]
    invalid_paths: frozenset[KeyPath]
    """The key paths of invalid values. Each was dropped or, if required, replaced by a placeholder."""
    included_files: tuple[Path, ...] = ()
    """The facts files that `sources` includes. Nodes of `tree` may be located in them."""
    group_indices: Mapping[int, int] = frozendict()
    """For the index of each figure that `sources` defines, the index of its group."""

    def is_value_valid(self, *key_path: str | int) -> bool:
        """Return True if neither `key_path` nor any ancestor failed validation."""
        return not any(key_path[:length] in self.invalid_paths for length in range(len(key_path) + 1))

    def is_subtree_valid(self, *key_path: str | int) -> bool:
        """Return True if `key_path`, its ancestors and its descendants are all valid."""
        return self.is_value_valid(*key_path) and not any(
            invalid[: len(key_path)] == key_path for invalid in self.invalid_paths
        )

    def has_valid_ids(self, block: str) -> bool:
        """Return True if every id in `block`, such as `evals`, is valid, so that an unmatched id is an error."""
        return not any(
            key_path[0] == block
            and (len(key_path) < 3 or key_path[-1] == "id" or (key_path[2] == "metrics" and len(key_path) < 5))
            for key_path in self.invalid_paths
        )

    def has_valid_subjects(self, index: int) -> bool:
        """Return True if the `results` of the eval at `index` are valid and name only models of the pack."""
        sources = self.pack.evals[index].results
        pairwise = self.pack.evals[index].pairwise
        model_ids = [*(source.model for source in sources), pairwise.against if pairwise else None]
        are_known = all(model_id is None or self.pack.get_model(model_id) for model_id in model_ids)
        return bool(sources) and are_known and self.is_subtree_valid("evals", index, "results")

    @property
    def has_valid_recommendation(self) -> bool:
        """Whether `decision.recommend` is absent or names a model of the pack."""
        model_id = self.pack.decision.recommend
        return self.is_value_valid("decision", "recommend") and (
            model_id is None or self.pack.get_model(model_id) is not None
        )

    def get_waiver_target(self, key_path: KeyPath) -> str | None:
        """Return the target that a waiver would name for a violation at `key_path`, or None if there is none."""
        match key_path:
            case ("figures", int(index), *_) if self.is_value_valid("figures", index, "id"):
                return self.pack.figures[index].id
            case ("evals", int(index), *_) if self.is_value_valid("evals", index, "id"):
                return self.pack.evals[index].id
            case ("decision" | "deployment" as block, *_):
                return str(block)
        return None

    def get_figure_block(self, index: int) -> tuple[str, int]:
        """Return the key path in pack.yaml of figure `index`, or of the group under `sources` that it comes from."""
        return ("sources", self.group_indices[index]) if index in self.group_indices else ("figures", index)

    def get_metric_ref(self, key_path: KeyPath) -> str | None:
        """Return the `eval.metric` that contains `key_path`, or None if no metric does."""
        match key_path:
            case ("evals", int(evaluation_index), "metrics", int(metric_index), *_):
                evaluation = self.pack.evals[evaluation_index]
                return evaluation.ref(evaluation.metrics[metric_index])
        return None
