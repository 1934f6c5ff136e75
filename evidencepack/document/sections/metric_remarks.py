"""The sentences under a metric's table: conclusions, failed cases, missing data and methods."""

from collections.abc import Iterator, Sequence

from evidencepack.analysis.results import Comparison
from evidencepack.diagnostics.text_formatting import format_count, format_list
from evidencepack.document.number_format import (
    LIFT,
    PLAIN,
    format_date,
    format_p_value,
    get_number_format,
)
from evidencepack.document.pack_index import PackIndex, ResultRow, compare_with_run_date
from evidencepack.document.text import (
    Alert,
    Strong,
    Text,
    Verbatim,
    join_text,
    quote_sentence,
    truncate_text,
)
from evidencepack.document.wording import (
    describe_clusters,
    describe_estimate,
    describe_missing_data,
    describe_sign_test,
    qualify_lead,
)
from evidencepack.pack.schema.criterion import Criterion
from evidencepack.pack.schema.evaluation import Eval
from evidencepack.pack.schema.metric import Metric
from evidencepack.validation.messages import describe_worst_case


def list_conclusions(index: PackIndex, rows: Sequence[ResultRow], comparisons: Sequence[Comparison]) -> Iterator[Text]:
    """Yield what `comparisons`, the author's claims and any inconclusive verdict among `rows` show."""
    for comparison in comparisons:
        first, second = index.get_model_name(comparison.first), index.get_model_name(comparison.second)
        if comparison.is_significant and comparison.leader and len(comparisons) <= 3:
            leader, other = (first, second) if comparison.leader == comparison.first else (second, first)
            test = f"significant ({format_p_value(comparison.p_value)}){qualify_lead(index, comparison)}"
            yield Strong(f"{leader} leads {other}, and the lead is {test}.")
        yield describe_sign_test(index, comparison)
        if comparison.lift:
            yield t"Relative lift of {first} over {second}: {describe_estimate(comparison.lift, LIFT)}."
    if any(comparison.p_value is not None and not comparison.is_significant for comparison in comparisons):
        subject = (
            "The difference is not significant at 5%, which"
            if len(comparisons) == 1
            else "A difference that is not significant at 5%"
        )
        yield f"{subject} does not show that the models are equal."
    for claim in index.analysis.claims:
        if rows and claim.comparison.ref == rows[0].result.ref:
            leader, other = index.get_model_name(claim.comparison.first), index.get_model_name(claim.comparison.second)
            outcome = "is supported" if claim.supported else Alert("is not supported")
            adjustment = f" after Holm’s adjustment for {len(index.analysis.claims)} claims" * (
                len(index.analysis.claims) > 1
            )
            test = format_p_value(claim.adjusted_p) + adjustment
            if claim.comparison.worst_case:
                test += f", {describe_worst_case(index.pack, claim.comparison)}"
            yield t"The author’s claim that {leader} leads {other} {outcome} ({test})."
    yield from _explain_unsettled_results(rows)
    for row in rows:
        if agreement := row.result.rater_agreement:
            alpha = describe_estimate(agreement.alpha, PLAIN, 0)
            raters = f"Agreement among the {agreement.rater_count} raters" + f" of {row.subject}" * (len(rows) > 1)
            yield t"{raters}: Krippendorff’s {agreement.scale} alpha is {alpha}."


def _explain_unsettled_results(rows: Sequence[ResultRow]) -> Iterator[str]:
    """Yield why each of `rows` is inconclusive or unavailable. Unavailable rows with one reason share a sentence."""
    headings_by_reason: dict[str, list[str]] = {}
    for row in rows:
        reason, note = row.result.estimate.unavailable, row.result.verdict_note
        if note and _has_own_explanation(row, rows):
            reasons = " ".join(dict.fromkeys(filter(None, (reason, note)))).replace("`", "")
            yield f"{row.heading} is inconclusive against the criterion. {reasons}"
        elif reason and _has_own_explanation(row, rows):
            headings_by_reason.setdefault(reason, []).append(row.heading)
    yield from (f"{format_list(headings)}: {reason}" for reason, headings in headings_by_reason.items())


def _describe_interval_methods(rows: Sequence[ResultRow]) -> str:
    methods = dict.fromkeys(row.result.estimate.method for row in rows)
    parts = [*row.result.part_estimates for row in rows]
    others = dict.fromkeys(part.method for part in parts if part.n and part.method not in methods)
    exceptions = [f"for some slices or periods, {format_list(others, 'or')}"] if others else []
    return f"Interval: {'; '.join([*methods, *exceptions])}."


def _has_own_explanation(row: ResultRow, rows: Sequence[ResultRow]) -> bool:
    return row.is_decision_relevant or len(rows) <= 4


def describe_failed_cases(row: ResultRow) -> Text:
    """List the ids of the failed cases of `row`. Return an empty string if it has none."""
    result = row.result
    if not (result.failed_count and result.failed_cases):
        return ""
    case_ids = [truncate_text(case_id, 40) for case_id in result.failed_cases]
    remainder = result.failed_count - len(case_ids)
    label = Strong(
        f"{format_count(result.failed_count, 'lost case' if result.against else 'failed case')}, {row.subject}:"
    )
    is_averaged = result.row_count > result.total and row.metric.repeats == "mean" and not result.against
    definition = " A case is listed if any of its ratings or trials fails." * is_averaged
    return t"{label} {', '.join(case_ids)}{f' and {remainder:,} more' * bool(remainder)}.{definition}"


def describe_criterion_origin(evaluation: Eval, metric: Metric) -> Text:
    """Quote the reason for the criterion of `metric`, and its origin unless all of `evaluation`'s share one."""
    if metric.criterion is None:
        return ""
    origin = None if describe_shared_origin(evaluation) else Verbatim(_format_origin(evaluation, metric.criterion))
    reason = metric.criterion.rationale
    return join_text([origin, t"Reason for the criterion: {quote_sentence(reason)}" if reason else None])


def describe_shared_origin(evaluation: Eval) -> Text:
    """Quote who set the criteria of `evaluation` and when. Return an empty string if they differ in that."""
    origins = {_format_origin(evaluation, metric.criterion) for metric in evaluation.metrics if metric.criterion}
    return Verbatim(origins.pop()) if len(origins) == 1 else ""


def _format_origin(evaluation: Eval, criterion: Criterion) -> str:
    author = f" by {criterion.set_by}" if criterion.set_by else ""
    timing = {
        "before": ", before the run",
        "after": ", after the run",
        "same-day": ", the day of the run",
        "unknown": "",
    }
    return f"Set{author} on {format_date(criterion.set_on)}{timing[compare_with_run_date(evaluation, criterion)]}."


def list_notes(rows: Sequence[ResultRow], comparisons: Sequence[Comparison]) -> Iterator[Text]:
    """Yield the missing data, effective sample sizes and methods of `rows` and `comparisons`."""
    for row in rows:
        if row.result.missing:
            yield t"Missing data for {row.subject}: {describe_missing_data(row)}."
        if row.is_decision_relevant and row.result.row_count > row.result.total and not row.result.against:
            cases = format_count(row.result.total, "case")
            yield f"{row.heading}: {row.result.row_count:,} ratings or trials of {cases}."
        if row.is_decision_relevant and (clusters := describe_clusters(row.result.estimate)):
            yield f"{row.heading}: {format_count(row.result.estimate.n, 'case')}{clusters}."
        yield _describe_logged_value(row)
    unavailable = [
        *(row.result.estimate for row in rows if not _has_own_explanation(row, rows)),
        *(comparison.difference for comparison in comparisons),
        *(part.estimate for row in rows for part in row.result.slices),
    ]
    for reason in dict.fromkeys(estimate.unavailable for estimate in unavailable if estimate.unavailable):
        yield f"Where a result, a slice or a difference is unavailable: {reason}"
    yield _describe_interval_methods(rows)
    if comparisons:
        methods = "; ".join(dict.fromkeys(comparison.difference.method for comparison in comparisons))
        yield f"Test: {methods}, two-sided{', not adjusted for the number of tests' * (len(comparisons) > 1)}."


def _describe_logged_value(row: ResultRow) -> str:
    """State the value that the harness's log gives for `row`, at the precision of the recomputed value."""
    estimate, logged = row.result.estimate, row.result.stated
    if logged is None:
        return ""
    estimates = [estimate, estimate._replace(value=logged)]
    value = get_number_format(row.metric).format_estimates(estimates, row.metric.threshold)[1].value
    reason = ", by its own way of counting errors" if value != row.formatted.value else ""
    return f"For {row.subject} the log itself states {value}{reason}."
