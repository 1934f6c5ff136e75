"""The check of `unknown-reference` on the ids in a pack. The rule on citations in text holds the documentation."""

from collections.abc import Collection, Iterator

from evidencepack.catalogue.framework import find_framework, load_frameworks
from evidencepack.diagnostics.findings import KeyPath
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import format_suggestion, quote_value
from evidencepack.linter.rules import unknown_reference
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule

_METRIC_REF_PATTERN = compile_lazily(r"[\w-]+\.[\w.@-]*\w")


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each id that names no model, eval, metric, waiver target or framework."""
    pack, loaded = context.pack, context.loaded
    known_ids: dict[str, tuple[Collection[str], tuple[str, ...]]] = {
        "model": ([model.id for model in pack.models], ("models",)),
        "own eval": ([evaluation.id for evaluation in pack.evals], ("figures", "evals")),
        "metric": (pack.index_metrics_by_ref(), ("evals",)),
        "waiver target": (pack.list_waiver_targets(), ("figures", "evals")),
    }
    for key_path, reference, kind in _iter_references(context):
        choices, blocks = known_ids[kind]
        # Other rules report a figure in the decision.
        is_figure = key_path[0] == "decision" and kind != "model" and pack.get_figure(reference)
        if reference not in choices and not is_figure and all(map(loaded.has_valid_ids, blocks)):
            yield Violation(
                key_path, f"The pack has no {kind} {quote_value(reference)}.", format_suggestion(reference, choices)
            )
    yield from _check_reported_subjects(context)
    for index, name in enumerate(pack.frameworks):
        if not find_framework(name):
            message = f"There is no regulatory mapping for {quote_value(name)}."
            yield Violation(("frameworks", index), message, format_suggestion(name, load_frameworks()))


def _iter_references(context: RuleContext) -> Iterator[tuple[KeyPath, str, str]]:
    """Yield the key path, the value and the expected kind of each reference in the pack of `context`."""
    kinds = {
        **dict.fromkeys(("recommend", "than", "against", "no_worse_than"), "model"),
        **dict.fromkeys(("rests_on", "alongside"), "own eval"),
        "by": "metric",
        "target": "waiver target",
    }
    for key_path, value in context.pack_values:
        if not isinstance(value, str):
            continue
        match [step for step in key_path if isinstance(step, str)]:
            case ["decision", "claims", "better"] | ["figures", "scores", "model"] | ["evals", "results", "model"]:
                yield key_path, value, "model"
            case ["figures", "log", "names", model_id]:
                yield key_path, model_id, "model"
            case ["deployment", "monitoring_plan", "metric"] if _METRIC_REF_PATTERN.fullmatch(value):
                yield key_path, value, "metric"
            case [*parents, key] if key in kinds and not {"conditions", "select"}.intersection(parents):
                yield key_path, value, kinds[key]


def _check_reported_subjects(context: RuleContext) -> Iterator[Violation]:
    for key_path, evaluation, metric in context.pack.iter_metrics():
        subjects = [source.model or evaluation.get_stage(source) or "" for source in evaluation.results]
        for name in metric.reported:
            if name not in subjects and context.loaded.has_valid_subjects(int(key_path[1])):
                message = f"Eval {quote_value(evaluation.id)} has no results for {quote_value(name)}."
                yield Violation((*key_path, "reported", name), message, format_suggestion(name, subjects))


RULE = PackRule(
    id="unknown-reference",
    severity="error",
    waivable=False,
    documentation=unknown_reference.RULE.documentation,
    check=find_violations,
)
