"""Another model is significantly better than the recommended one on a metric that the decision relies on.

The recommendation may still be right, on cost or on another metric, and the reviewer must see what it gives up.

It fires if the difference is significant at 5%, or if a sign test on the paired cases or clusters is. The second test
is there because the first is conservative, which here would favour the author.

Bad:

    models: [{id: heron, name: Heron 3, version: heron-3-2026-05-02}]
    decision: {recommend: heron}
    evals: [{id: routing, results: [{model: marlin, file: routing.csv}, {model: heron, file: routing-worse.csv}]}]

Good:

    models: [{id: heron, name: Heron 3, version: heron-3-2026-05-02}]
    decision: {recommend: marlin}
    evals: [{id: routing, results: [{model: marlin, file: routing.csv}, {model: heron, file: routing-worse.csv}]}]
"""

from collections.abc import Iterator

from evidencepack.analysis.results import Comparison
from evidencepack.diagnostics.rule import Seriousness
from evidencepack.diagnostics.text_formatting import format_count
from evidencepack.stats.intervals import ALPHA
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.messages import describe_metric, format_value, get_model_name
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each comparison in an eval of `rests_on` that the recommended model loses significantly."""
    pack = context.pack
    if not (recommended_id := pack.decision.recommend):
        return
    values = {(result.ref, result.model): result.estimate.value for result in context.analysis.results}
    metrics = pack.index_metrics_by_ref()
    for comparison in context.analysis.comparisons:
        evaluation, metric = metrics[comparison.ref]
        is_deciding = evaluation.id in pack.decision.rests_on and evaluation.id in context.valid_evaluation_ids
        if not is_deciding or recommended_id not in (comparison.first, comparison.second):
            continue
        if not (rival_id := comparison.leader) or rival_id == recommended_id:
            continue
        rival_value, recommended_value = (
            values.get((comparison.ref, model_id)) for model_id in (rival_id, recommended_id)
        )
        if evaluation.pairwise and (rival_value is None) != (recommended_value is None):
            win_rate = rival_value if recommended_value is None else 1 - recommended_value
            numbers = f"a win rate of {format_value(metric, win_rate)}"
        else:
            numbers = f"{format_value(metric, rival_value)} against {format_value(metric, recommended_value)}"
        rival = get_model_name(pack, rival_id)
        scope = f"the recommended {get_model_name(pack, recommended_id)} on {describe_metric(evaluation, metric)}"
        if comparison.is_significant:
            message = f"{rival} is significantly better than {scope}: {numbers}."
        elif sign_test := _describe_sign_test(comparison):
            message = f"{rival} leads {scope}: {numbers}. {sign_test}"
        else:
            continue
        hint = "Recommend the better model. If the trade-off is intended, keep this warning for the reviewer."
        yield Violation(pack.get_metric_key_path(comparison.ref), message, hint)


def _describe_sign_test(comparison: Comparison) -> str | None:
    """Return a sentence on the sign test of `comparison` if it significantly favours the leader, or else None."""
    if not (test := comparison.sign_test) or test.p_value >= ALPHA:
        return None
    win_count, loss_count = test.first_wins, test.second_wins
    if comparison.leader == comparison.second:
        win_count, loss_count = loss_count, win_count
    if win_count <= loss_count:
        return None
    p_value = "p < 0.001" if test.p_value < 0.001 else f"p = {test.p_value:.3f}"
    return (
        f"It is better in {format_count(win_count, test.unit)} and worse in {loss_count:,} (sign test, {p_value}), "
        "although the confidence interval of the difference includes zero."
    )


RULE = PackRule(
    id="rival-leads",
    severity="warning",
    seriousness=Seriousness.RIVAL_LEAD,
    requires=("models",),
    documentation=__doc__,
    check=find_violations,
)
