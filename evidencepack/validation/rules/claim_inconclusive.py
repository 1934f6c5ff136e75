"""A claimed lead is significant by Student's t test, but the sample is too small to confirm it.

The t test assumes that the sample shows every kind of case. A rare case or cluster in which the leader fails badly
could reverse the lead, so the document states that the claim is not supported.

Bad:

    models: [{id: heron, name: Heron 3, version: heron-3-2026-05-02}]
    decision: {claims: [{better: marlin, than: heron, by: routing.correct}]}
    evals:
      - id: routing
        cluster_column: language
        results: [{model: marlin, file: routing.csv}, {model: heron, file: routing-worse.csv}]

Good:

    models: [{id: heron, name: Heron 3, version: heron-3-2026-05-02}]
    decision: {claims: [{better: marlin, than: heron, by: routing.correct}]}
    evals: [{id: routing, results: [{model: marlin, file: routing.csv}, {model: heron, file: routing-worse.csv}]}]
"""

from collections.abc import Iterator

from evidencepack.diagnostics.rule import Seriousness
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.messages import get_model_name
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each claim that only Student's t test shows."""
    for test in context.analysis.claims:
        if test.is_inconclusive:
            comparison = test.comparison
            first, second = (get_model_name(context.pack, model) for model in (comparison.first, comparison.second))
            unit = "cluster" if context.pack.index_metrics_by_ref()[comparison.ref][0].cluster_column else "case"
            message = (
                f"The claimed lead of {first} over {second} by {quote_value(comparison.ref)} is not supported. "
                f"A t test shows it (p = {comparison.t_test_p_value:.2g}), but the sample is too small to rule out "
                f"rare {unit}s that would reverse it."
            )
            yield Violation(("decision", "claims", test.position), message, f"Add {unit}s, or delete the claim.")


RULE = PackRule(
    id="claim-inconclusive",
    severity="warning",
    seriousness=Seriousness.INCONCLUSIVE_CRITERION,
    requires=("decision.claims.*", "models", "evals.*.pairwise"),
    documentation=__doc__,
    check=find_violations,
)
