"""Schema errors that involve more than one value: duplicate ids, and fields that require or exclude each other."""

from collections.abc import Iterable, Iterator

from evidencepack.diagnostics.findings import KeyPath
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.pack.criteria.requirement import Conflict
from evidencepack.pack.loaded_pack import LoadedPack
from evidencepack.pack.schema.evaluation_conflicts import find_evaluation_conflicts, find_metric_conflicts
from evidencepack.pack.schema.figure import Figure
from evidencepack.pack.schema.metric import Metric
from evidencepack.pack.traversal import walk_values


def find_inconsistencies(loaded: LoadedPack) -> Iterator[Conflict]:
    """Yield the conflicts in `loaded`, with absolute key paths. An entry with an invalid value is not examined."""
    yield from _find_duplicate_ids(loaded)
    pack = loaded.pack
    for index, figure in enumerate(pack.figures):
        if all(
            loaded.is_subtree_valid("figures", index, key) for key in ("id", "log", "metric", "measure", "benchmark")
        ):
            yield from _prefix_key_paths(("figures", index), _find_figure_conflicts(figure))
    for index, evaluation in enumerate(pack.evals):
        if loaded.is_subtree_valid("evals", index):
            yield from _prefix_key_paths(("evals", index), find_evaluation_conflicts(evaluation))
            for metric_index, metric in enumerate(evaluation.metrics):
                conflicts = [*_find_blank_columns(metric)] or find_metric_conflicts(evaluation, metric)
                yield from _prefix_key_paths(("evals", index, "metrics", metric_index), conflicts)
    for index, gap in enumerate(pack.gaps):
        if gap.status == "not-applicable" and gap.due:
            hint = "Delete `due`, or write `status: untested`."
            yield Conflict(("gaps", index, "due"), "A risk that is not applicable cannot have a `due` date.", hint)


def _prefix_key_paths(prefix: KeyPath, conflicts: Iterable[Conflict]) -> Iterator[Conflict]:
    return (conflict._replace(key_path=(*prefix, *conflict.key_path)) for conflict in conflicts)


def _find_duplicate_ids(loaded: LoadedPack) -> Iterator[Conflict]:
    pack = loaded.pack
    entries: list[tuple[str, KeyPath, str]] = []  # The namespace, the key path and the id.
    entries += (("models", ("models", index, "id"), model.id) for index, model in enumerate(pack.models))
    for index, figure in enumerate(pack.figures):
        entries.append(("evidence", ("figures", index, "id"), figure.id))
        entries += (
            (f"scores {index}", ("figures", index, "scores", score_index, "model"), score.model)
            for score_index, score in enumerate(figure.scores)
        )
    entries += (("evidence", ("evals", index, "id"), evaluation.id) for index, evaluation in enumerate(pack.evals))
    entries += ((f"metrics {key_path[1]}", (*key_path, "id"), metric.id) for key_path, _, metric in pack.iter_metrics())
    seen = set()
    for namespace, key_path, entry_id in entries:
        if (namespace, entry_id) in seen:
            yield Conflict(
                key_path, f"{quote_value(entry_id)} is used twice.", "Give each entry its own id, or delete one."
            )
        seen.add((namespace, entry_id))


def _find_blank_columns(metric: Metric) -> Iterator[Conflict]:
    for key_path, value in walk_values(metric):
        if value == "" and key_path[-1] in ("denominator_column", "label_column", "each", "between"):
            yield Conflict(key_path, f"`{key_path[-1]}` is blank.", "Name a column, or delete the key.")


def _find_figure_conflicts(figure: Figure) -> Iterator[Conflict]:
    subject = f"Figure {quote_value(figure.id)}"
    if not figure.scores and not figure.log:
        yield Conflict(("scores",), f"{subject} has no `scores`.", "List each model's as `{model: …, value: …}`.")
    if figure.log and figure.resolved_measure not in ("win-rate", "rating", None):
        yield Conflict(("log",), f"{subject} is not a win rate or a rating, so votes cannot give it.", "Delete `log`.")
    elif figure.log and figure.log.anchor and figure.resolved_measure == "win-rate":
        yield Conflict(("log", "anchor"), "An anchor shifts ratings, and this is a win rate.", "Delete `anchor`.")
