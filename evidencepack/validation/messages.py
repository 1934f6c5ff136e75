"""Phrases for the messages of pack rules, which the reviewer's document prints verbatim."""

from evidencepack.analysis.results import Comparison, Result
from evidencepack.diagnostics.text_formatting import format_count, format_list, quote_value
from evidencepack.pack.partial_validation import TEXT_PLACEHOLDER
from evidencepack.pack.schema.evaluation import Eval
from evidencepack.pack.schema.figure import get_unit_kind
from evidencepack.pack.schema.metric import Metric
from evidencepack.pack.schema.pack import Pack


def get_model_name(pack: Pack, model_id: str) -> str:
    """Return the readable name of `model_id`, or the quoted id if `pack` has no valid name for it."""
    model = pack.get_model(model_id)
    return model.name if model and model.name != TEXT_PLACEHOLDER else quote_value(model_id)


def describe_metric(evaluation: Eval, metric: Metric) -> str:
    """Return the quoted name of `metric`, or its `eval.metric` if it has no name."""
    return f"“{metric.name}”" if metric.name else quote_value(evaluation.ref(metric))


def describe_criterion(pack: Pack, metric: Metric) -> str:
    """Return the criterion of `metric` in words, with the readable name of any reference model."""
    model_names = {model.id: get_model_name(pack, model.id) for model in pack.models}
    return metric.requirement.describe(model_names) if metric.requirement else ""


def describe_result(pack: Pack, result: Result, *, with_value: bool = True, with_period: bool = True) -> str:
    """Return a noun phrase for `result`, such as "“Accuracy” of Marlin Pro in 2026-11 (92.5%)"."""
    evaluation, metric = pack.index_metrics_by_ref()[result.ref]
    subject = get_model_name(pack, result.model) if result.model else f"the {result.stage} stage"
    phrase = f"{describe_metric(evaluation, metric)} of {subject}"
    if with_period and result.period:
        phrase += f" in {result.period}"
    return f"{phrase} ({format_value(metric, result.estimate.value)})" if with_value else phrase


def describe_assessment(pack: Pack, metric: Metric, result: Result) -> str:
    """Return a sentence with the quantity that decided the verdict of `result`, or "" if that is its own value."""
    assessment, requirement = result.assessment, metric.requirement
    if assessment is None or requirement is None:
        return ""
    if assessment.failure_count is not None:
        return f"{assessment.failure_count:,} of {result.total:,} cases count as failed."
    if assessment.estimate is None or (value := assessment.estimate.value) is None:
        return ""
    labels = [quote_value(label, 30) for label in assessment.slice_labels]
    if requirement.reference_model:
        relation = "below" if value < 0 else "above"
        return (
            f"It is {_format_distance(metric, value)} {relation} {get_model_name(pack, requirement.reference_model)}."
        )
    if len(labels) == 2:
        return f"The gap between {labels[0]} and {labels[1]} is {_format_distance(metric, value)}."
    return f"For {requirement.slice_column} {labels[0]} it is {format_value(metric, value)}." if labels else ""


def describe_worst_case(pack: Pack, comparison: Comparison) -> str:
    """Return the conditional clause that states the `worst_case` of `comparison`, or "" if it has none."""
    if (worst_case := comparison.worst_case) is None:
        return ""
    if worst_case.condition:
        return worst_case.condition
    leading_id, trailing_id = sorted((comparison.first, comparison.second), key=lambda one: one != comparison.leader)
    changes = [
        (worst_case.leading_blank_count, "excluded case", f"of {get_model_name(pack, leading_id)} counted against it"),
        (
            worst_case.trailing_blank_count,
            "blank or errored case",
            f"of {get_model_name(pack, trailing_id)} counted in its favour",
        ),
        (worst_case.extra_trial_count, "extra trial", "of some cases left out"),
    ]
    return "with " + format_list(
        f"the {format_count(count, noun)} {change}" for count, noun, change in changes if count
    )


def format_value(metric: Metric, value: float | None) -> str:
    """Format `value`, which is on the scale of `metric`, with its unit."""
    if value is None:
        return "no value"
    if metric.statistic_type.is_percentage:
        # Extra digits keep a rare failure from being rounded to 0.0% or 100.0%.
        return f"{value:.{3 if 0 < min(value, 1 - value) < 0.0005 else 1}%}"
    number = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    if metric.is_proportion or not metric.unit or get_unit_kind(metric.unit) == "fraction":
        return number
    return f"{number}%" if get_unit_kind(metric.unit) == "percent" else f"{number} {metric.unit}"


def _format_distance(metric: Metric, difference: float) -> str:
    text = format_value(metric, abs(difference))
    return f"{text.removesuffix('%')} points" if text.endswith("%") else text
