"""A catalogue benchmark is described with the wrong judge or metric.

A judge's preference that is presented as an answer key, or as accuracy, loses the caveats that it needs.

Bad:

    figures: [{id: arena-hard, metric: accuracy, judge: {kind: reference}}]

Good:

    figures: [{id: arena-hard, metric: win-rate, judge: {kind: llm}}]
"""

import re
from collections.abc import Iterator

from evidencepack.catalogue.benchmark import Benchmark
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.rule import Seriousness
from evidencepack.diagnostics.text_formatting import format_list, quote_value
from evidencepack.pack.schema.figure import Figure
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule

_ACCURACY_PATTERN = compile_lazily(r"accura|correct|\bacc\b|pass[ _-]?rate|exact[ _-]?match", re.IGNORECASE)


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each judge kind, metric name and measure that the figure's catalogue entry excludes."""
    for index, figure in enumerate(context.pack.figures):
        if not (benchmark := figure.catalogue_entry):
            continue
        details = f"`evidencepack explain {benchmark.id}` gives the sources. A variant of your own needs its own name."
        if figure.judge and figure.judge.kind and figure.judge.kind not in benchmark.judge_kinds:
            kinds = format_list(map(quote_value, benchmark.judge_kinds), "or")
            message = f"{benchmark.name} has a judge of kind {kinds}, not `{figure.judge.kind}`."
            yield Violation(("figures", index, "judge", "kind"), message, f"Describe the real judge. {details}")
        if key := _find_mislabelled_key(figure, benchmark):
            metrics = format_list((metric.name for metric in benchmark.metrics), "or")
            message = f"{benchmark.name} gives {metrics}, not {quote_value(getattr(figure, key))}."
            yield Violation(("figures", index, key), message, f"Correct `{key}`. {details}")


def _find_mislabelled_key(figure: Figure, benchmark: Benchmark) -> str | None:
    """Return the key of `figure` that presents a relative score as an absolute one, or None."""
    if (figure.scale or benchmark.metrics[0]).measure == "absolute":
        return None
    if _ACCURACY_PATTERN.search(figure.metric):
        return "metric"
    return "measure" if figure.measure == "absolute" else None


RULE = PackRule(
    id="contradicts-catalogue",
    severity="error",
    seriousness=Seriousness.PUBLIC_RESULT,
    documentation=__doc__,
    check=find_violations,
)
