"""A claimed lead is reversed, not statistically significant, or taken from a public benchmark result.

A difference that chance could have produced is not a lead, and a public score cannot choose between finalists.

The test is two-sided at 5%, paired on shared cases, and Holm-adjusted across the pack's claims. The lead
must also hold with every blank or errored case counted against it, and without trials that only some cases have. Like a
criterion, it fails if the leader's results omit cases, or if it depends on an ambiguous unit or code. A lead
that only Student's t test shows is `claim-inconclusive` instead.

Bad:

    models: [{id: heron, name: Heron 3, version: heron-3-2026-05-02}]
    decision: {claims: [{better: marlin, than: heron, by: arena-hard}]}

Good:

    models: [{id: heron, name: Heron 3, version: heron-3-2026-05-02}]
    decision: {claims: [{better: marlin, than: heron, by: routing.correct}]}
    evals: [{id: routing, results: [{model: marlin, file: routing.csv}, {model: heron, file: routing-worse.csv}]}]
"""

from collections.abc import Iterator

from evidencepack.analysis.results import TestedClaim
from evidencepack.diagnostics.rule import Seriousness
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.pack.schema.pack import Claim, Pack
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.messages import describe_worst_case, get_model_name
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each claim that its test does not support, or that cannot be tested."""
    pack = context.pack
    tests = {test.position: test for test in context.analysis.claims}
    for index, claim in enumerate(pack.decision.claims):
        failure = (
            _describe_failed_test(pack, tests[index]) if index in tests else _describe_untested_claim(context, claim)
        )
        if failure:
            reason, hint = failure
            models = f"{get_model_name(pack, claim.better)} over {get_model_name(pack, claim.than)}"
            yield Violation(
                ("decision", "claims", index), f"The lead of {models} by {quote_value(claim.by)} {reason}.", hint
            )


def _describe_failed_test(pack: Pack, test: TestedClaim) -> tuple[str, str] | None:
    """Return the reason and the hint for an unsupported `test`, or None. An inconclusive one has its own rule."""
    comparison = test.comparison
    if test.supported or test.is_inconclusive:
        return None
    rival = get_model_name(pack, comparison.second)
    if comparison.leader == comparison.second:
        return f"is reversed: {rival} did better", "Delete or reverse the claim."
    worst_case = describe_worst_case(pack, comparison)
    if test.fails_worst_case:
        hint = "Run those cases again so that each has a score and the same number of trials, or delete the claim."
        remedy = comparison.worst_case.remedy if comparison.worst_case else None
        return f"is not significant at 5% {worst_case}", remedy or hint
    hint = "Delete the claim, or run more cases. This does not show that the two are equal."
    if test.adjusted_p is None:
        return "cannot be tested on these cases", hint
    details = f"{comparison.difference.method}, adjusted p = {test.adjusted_p:.2g}"
    if worst_case:
        details += f", {worst_case}"
    return f"is not significant at 5% ({details})", hint


def _describe_untested_claim(context: RuleContext, claim: Claim) -> tuple[str, str] | None:
    """Return the reason and the hint for an untested `claim`, or None if another rule reports the cause."""
    pack = context.pack
    if pack.get_figure(claim.by):
        return "relies on a public benchmark result", "Name one of your own metrics in `by`, as `eval.metric`."
    if claim.better == claim.than:
        return "compares a model with itself", "Name the other model in `than`."
    evaluation, _ = pack.index_metrics_by_ref().get(claim.by, (None, None))
    if evaluation and context.loaded.has_valid_subjects(pack.evals.index(evaluation)):
        tested_ids = {
            evaluation.pairwise and evaluation.pairwise.against,
            *(source.model for source in evaluation.results),
        }
        for model_id in (claim.better, claim.than):
            if pack.get_model(model_id) and model_id not in tested_ids:
                return f"has no results for {get_model_name(pack, model_id)}", "Run both models on the same cases."
    return None


RULE = PackRule(
    id="unsupported-claim",
    severity="error",
    seriousness=Seriousness.RIVAL_LEAD,
    requires=("decision.claims.*", "models", "evals.*.pairwise"),
    documentation=__doc__,
    check=find_violations,
)
