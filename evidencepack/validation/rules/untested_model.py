"""An eval has results for other models, and none for the recommended one.

Its table looks like evidence for the recommendation, and deleting one line of `results` would hide a failure.

It applies to an eval that is in `rests_on` or has a criterion. `--gate` makes it an error if the eval has a
criterion, which the recommended model has then not met.

Bad:

    models: [{id: heron, name: Heron 3, version: heron-3-2026-05-02}]
    evals: [{id: routing, results: [{model: heron, file: routing-worse.csv}]}]

Good:

    models: [{id: heron, name: Heron 3, version: heron-3-2026-05-02}]
    evals: [{id: routing, results: [{model: marlin, file: routing.csv}, {model: heron, file: routing-worse.csv}]}]
"""

from collections.abc import Iterator

from evidencepack.diagnostics.rule import Seriousness
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each deciding eval that omits the recommended model."""
    pack = context.pack
    if not (model := pack.get_model(pack.decision.recommend)):
        return
    for index, evaluation in enumerate(pack.evals):
        tested_ids = {source.model for source in evaluation.results if source.model}
        if evaluation.pairwise:
            tested_ids.add(evaluation.pairwise.against)
        has_criterion = any(metric.criterion for metric in evaluation.metrics)
        is_deciding = evaluation.id in pack.decision.rests_on or has_criterion
        if is_deciding and tested_ids and model.id not in tested_ids and context.loaded.has_valid_subjects(index):
            message = f"Eval {quote_value(evaluation.id)} has no results for {model.name}, the recommended model."
            hint = f"Run it on {model.name}, and add those results."
            yield Violation(("evals", index, "results"), message, hint, gated=has_criterion)


RULE = PackRule(
    id="untested-model",
    severity="warning",
    gated=True,
    seriousness=Seriousness.OMITTED_DATA,
    requires=("models", "evals.*.pairwise"),
    documentation=__doc__,
    check=find_violations,
)
