"""Phrases that more than one section prints."""

from collections import Counter
from collections.abc import Iterable, Mapping

from evidencepack.analysis.results import Comparison, Estimate, Slice
from evidencepack.diagnostics.text_formatting import format_count
from evidencepack.document.number_format import NBSP, NumberFormat, format_integer, format_p_value, get_number_format
from evidencepack.document.pack_index import PackIndex, ResultRow
from evidencepack.document.text import (
    NOT_STATED,
    Alert,
    Stated,
    Strong,
    Text,
    Verbatim,
    join_text,
    quote_sentence,
    quote_value,
    truncate_text,
)
from evidencepack.pack.schema.figure import Judge
from evidencepack.stats.intervals import ALPHA
from evidencepack.validation.messages import describe_worst_case

_JUDGE_KINDS = frozendict(
    llm="a language model",
    crowd="a crowd of voters",
    human="people",
    reference="an answer key or tests",
    instrument="a measuring instrument",
)
_BIAS_DIRECTIONS = frozendict(
    inflates="It inflates the score.", deflates="It deflates the score.", unclear="Its direction is unclear."
)


def describe_judge(judge: Judge | None) -> Text:
    """Describe the kind of `judge`, with its name if it has or needs one."""
    if judge is None or judge.kind is None:
        return t"a judge that is {NOT_STATED}"
    kind = Stated(_JUDGE_KINDS[judge.kind])
    if isinstance(judge.name, str):
        return t"{kind}, {Verbatim(judge.name)}"
    return t"{kind}, whose name is {quote_value(judge.name)}" if judge.name or judge.kind == "llm" else kind


def describe_judge_bias(judge: Judge | None) -> Text:
    """Quote the bias of `judge` and its direction. Return an empty string if it neither has nor needs one."""
    if judge is None or not (judge.bias or judge.bias_direction or "bias" in judge.required_fields):
        return ""
    direction = Stated(_BIAS_DIRECTIONS[judge.bias_direction]) if judge.bias_direction else None
    return join_text([direction, quote_sentence(judge.bias)])


def quote_settings(settings: Mapping[str, str]) -> Text:
    """Quote `settings` as `key = value; key = value`."""
    pairs = "; ".join(f"{key}{NBSP}={' ' if len(value) > 20 else NBSP}{value}" for key, value in settings.items())
    return Verbatim(pairs) if pairs else NOT_STATED


def describe_estimate(estimate: Estimate, number_format: NumberFormat, line: float | None = None) -> Text:
    """Describe `estimate` as `94.0% (90.1 to 96.4)`, precisely enough to tell it from `line`."""
    formatted = number_format.format_estimate(estimate, line)
    interval = f" ({formatted.interval})" if estimate.value is not None else ""
    return t"{Strong(formatted.value)}{interval}"


def describe_result(row: ResultRow) -> Text:
    """Describe the estimate of `row`, and say so if it rests on self-reported counts."""
    if row.is_self_reported:
        return t"{Stated(row.formatted.value)} ({row.formatted.interval}; self-reported)"
    return describe_estimate(row.result.estimate, get_number_format(row.metric), row.metric.threshold)


def format_slice_name(column: str, label: str) -> str:
    """Name the slice in which `column` has the value `label`."""
    return f"{truncate_text(column, 40)} “{truncate_text(label, 60)}”"


def describe_slice(row: ResultRow, part: Slice) -> Text:
    """Describe the slice `part` of `row` with its estimate and size."""
    estimate = describe_estimate(part.estimate, get_number_format(row.metric), row.metric.threshold)
    return t"{format_slice_name(part.column, part.label)}, {estimate} on {format_count(part.estimate.n, 'case')}"


def describe_clusters(estimate: Estimate) -> str:
    """Describe the clusters and the effective sample size of `estimate`, if it has fewer independent cases than n."""
    clusters = f" in {format_count(estimate.clusters, 'cluster')}" if estimate.clusters else ""
    is_reduced = estimate.effective_n and (estimate.clusters or round(estimate.effective_n) < estimate.n)
    return clusters + (f", effective sample size {format_integer(estimate.effective_n or 0)}" if is_reduced else "")


def describe_missing_data(row: ResultRow) -> Text:
    """Say how many cases of `row`, which has missing data, had no score, and what they counted as."""
    result = row.result
    count = f"{result.missing:,} of {format_count(result.total, 'case')} blank or errored"
    if result.row_count != result.total:
        scores = format_count(result.missing_rows, "blank or errored score")
        count = f"{scores} in {result.missing:,} of {format_count(result.total, 'case')}"
    if row.evaluation.missing == "fail":
        return Strong(f"{count}, counted as the worst outcome")
    is_partial = result.excluded_cases != result.missing
    return Alert(f"{count}, excluded" + f" ({format_count(result.excluded_cases, 'case')} wholly)" * is_partial)


def describe_sign_test(index: PackIndex, comparison: Comparison) -> str:
    """State a significant sign test of `comparison`, if the size of the difference is not itself significant."""
    test = comparison.sign_test
    if test is None or test.p_value >= ALPHA or comparison.is_significant:
        return ""
    first, second = index.get_model_name(comparison.first), index.get_model_name(comparison.second)
    return (
        f"{first} does better in {format_count(test.first_wins, test.unit)} and {second} in {test.second_wins:,}, "
        f"which is significant by a sign test ({format_p_value(test.p_value)})."
    )


def qualify_lead(index: PackIndex, comparison: Comparison) -> str:
    """Return the clause that follows "significant" if the lead in `comparison` fails its worst case, or else ""."""
    return f", but not {describe_worst_case(index.pack, comparison)}" if comparison.fails_worst_case else ""


def count_verdicts(rows: Iterable[ResultRow]) -> str:
    """Count the verdicts of `rows` in order of first appearance, as `1 not met, 3 met`."""
    counts = Counter(row.result.verdict for row in rows if row.result.verdict)
    return ", ".join(f"{count} {verdict.replace('-', ' ')}" for verdict, count in counts.items())
