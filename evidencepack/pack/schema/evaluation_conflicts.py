"""Checks on fields of an eval or a metric that require or exclude each other."""

import math
from collections.abc import Iterator

from evidencepack.diagnostics.text_formatting import format_list, quote_value
from evidencepack.pack.criteria import KINDS, get_criterion_keys
from evidencepack.pack.criteria.requirement import Conflict
from evidencepack.pack.schema.evaluation import Eval, ResultsSource
from evidencepack.pack.schema.figure import get_unit_kind
from evidencepack.pack.schema.metric import SECONDS_PER_UNIT, Metric
from evidencepack.pack.schema.statistic_types import STATISTIC_TYPES

_TABLE_KEYS = ("cluster_column", "repeat_column", "weight_column", "period_column", "slice_columns")


def find_evaluation_conflicts(evaluation: Eval) -> Iterator[Conflict]:
    """Yield the conflicts among the fields of `evaluation`, other than those of one metric."""
    for index, source in enumerate(evaluation.results):
        for conflict in _find_source_conflicts(evaluation, source, evaluation.results[:index]):
            yield conflict._replace(key_path=("results", index, *conflict.key_path))
    if evaluation.case_column is None and evaluation.reads_columns:
        message = f"Eval {quote_value(evaluation.id)} lacks `case_column`."
        yield Conflict(("case_column",), message, "Name the column of case ids.")
    if len({source.share is None for source in evaluation.results}) > 1:
        yield Conflict(("results",), "Only some arms have a `share`.", "Give every arm its share, or none.")
    for key in _TABLE_KEYS if evaluation.pairwise else ():
        if getattr(evaluation, key):
            yield Conflict((key,), f"A pairwise eval takes no `{key}`.", "Delete it. Votes are grouped by prompt.")


def _find_source_conflicts(
    evaluation: Eval, source: ResultsSource, earlier_sources: tuple[ResultsSource, ...]
) -> Iterator[Conflict]:
    subject = evaluation.get_subject(source)
    if not subject:
        yield Conflict((), "These results do not say what was run.", "Add `model`, or `stage` for a pipeline stage.")
    elif evaluation.pairwise and source.model in (None, evaluation.pairwise.against):
        message = "Votes need a `model` other than `pairwise.against`."
        yield Conflict((), message, "Name the model whose win rate this is.")
    if (source.file is None) == (not source.counts):
        yield Conflict((), "Results need a `file`.", "Name the per-case file. Only an A/B arm may give `counts`.")
    elif source.counts:
        yield from _find_count_conflicts(evaluation, source)
    if source.period and evaluation.period_column:
        yield Conflict(("period",), "The eval has `period_column`, and this entry has `period`.", "Keep only one.")
    for other in earlier_sources:
        if not subject or evaluation.get_subject(other) != subject:
            continue
        if not (source.period and other.period):
            hint = "Delete one entry, or give each its own `period`."
            yield Conflict((), f"{quote_value(subject)} is used twice.", hint)
            break
        if source.period.overlaps(other.period):
            message = f"Period {source.period} of {quote_value(subject)} overlaps its period {other.period}."
            yield Conflict(("period",), message, "Give each entry of a model a separate period.")
            break


def _find_count_conflicts(evaluation: Eval, source: ResultsSource) -> Iterator[Conflict]:
    needs_rows = any(getattr(evaluation, key) for key in _TABLE_KEYS if key != "repeat_column")
    metrics = evaluation.metrics
    if evaluation.kind != "ab-test" or needs_rows or evaluation.all_slice_columns:
        message = "`counts` is only for an A/B arm with no clusters, weights, slices or `period_column`."
        yield Conflict(("counts",), message, "Give the per-case `file` instead.")
    elif source.counts.keys() != {m.id for m in metrics} or not all(m.statistic_type.is_plain_rate for m in metrics):
        message = "`counts` must give one count for each metric, and each metric must be a rate."
        yield Conflict(("counts",), message, f"The metrics are {format_list(quote_value(m.id) for m in metrics)}.")


def find_metric_conflicts(evaluation: Eval, metric: Metric) -> Iterator[Conflict]:
    """Yield the conflicts among the fields of `metric`, and between them and `evaluation`."""
    yield from [*_find_column_conflicts(evaluation, metric)] or _find_self_comparisons(metric)
    yield from _find_scoring_conflicts(metric)
    yield from _find_criterion_conflicts(evaluation, metric)


def _find_column_conflicts(evaluation: Eval, metric: Metric) -> Iterator[Conflict]:
    name, traits = f"Metric {quote_value(metric.id)}", metric.statistic_type
    statistic = f"`statistic: {metric.statistic}`"
    if not (metric.column or metric.columns) and evaluation.reads_columns:
        yield Conflict(("column",), f"{name} lacks `column`.", "Name the column that holds its per-case values.")
    if metric.columns:
        if metric.column:
            yield Conflict(("columns",), f"{name} has both `column` and `columns`.", "Keep only one.")
        elif len({column.casefold() for column in metric.columns}) < max(2, len(metric.columns)):
            message = f"{name} needs at least two `columns`, each listed once."
            yield Conflict(("columns",), message, "List one column per rater, or use `column`.")
        elif traits.needs_labels or traits.needs_denominator or traits.needs_votes or metric.since_column:
            message = f"{name} has `columns`, which needs a rate, mean or quantile of ratings."
            yield Conflict(("columns",), message, "Use `column`.")
    if traits.needs_votes != bool(evaluation.pairwise):
        hint = "An eval of votes has `pairwise: {against: …}`, and `win-rate` is its only statistic."
        yield Conflict(("statistic",), f"{name} cannot be a {metric.statistic} in this eval.", hint)
    if traits.needs_labels != (metric.label_column is not None):
        names = format_list(key for key, other in STATISTIC_TYPES.items() if other.needs_labels)
        hint = f"{names} need the column of true labels, and no other statistic takes it."
        yield Conflict(("label_column",), f"`label_column` and {statistic} do not fit.", hint)
    elif metric.label_column and evaluation.repeat_column:
        yield Conflict(("statistic",), "Labels cannot be averaged over repeats.", "Give one prediction per case.")
    if traits.needs_denominator != (metric.denominator_column is not None):
        hint = "A `ratio` needs `denominator_column`, and no other statistic takes it."
        yield Conflict(("denominator_column",), f"`denominator_column` and {statistic} do not fit.", hint)
    elif traits.needs_denominator and get_unit_kind(metric.unit) == "percent":
        message = f"{name} has `unit: {metric.unit}`, but a ratio is not multiplied by 100."
        yield Conflict(("unit",), message, "Delete `unit`, and write the criterion with a percent sign, as `5%`.")
    is_numeric = not metric.is_proportion or metric.pass_if
    if metric.since_column and not (is_numeric and (metric.unit or "").lower() in SECONDS_PER_UNIT):
        hint = f"Use a mean, a quantile or `pass_if`, with a `unit` of {format_list(SECONDS_PER_UNIT, 'or')}."
        yield Conflict(("since_column",), f"{name} is a duration, so it needs a unit of time.", hint)


def _find_self_comparisons(metric: Metric) -> Iterator[Conflict]:
    for key in ("label_column", "denominator_column", "since_column"):
        if metric.column and metric.column.casefold() == (getattr(metric, key) or "").casefold():
            message = f"Metric {quote_value(metric.id)} has one column as `column` and as `{key}`."
            yield Conflict((key,), message, "Name the other column. Otherwise every case has the same result.")


def _find_scoring_conflicts(metric: Metric) -> Iterator[Conflict]:
    name, is_rate = f"Metric {quote_value(metric.id)}", metric.statistic_type.is_plain_rate
    if pass_if := metric.pass_if:
        if not is_rate or metric.positive:
            message = f"{name} has `pass_if`, which needs `statistic: rate` and no `positive`."
            yield Conflict(("pass_if",), message, "Change the statistic, or delete `pass_if`.")
        elif (pass_if.at_least and pass_if.at_most) or not math.isfinite(pass_if.value):
            yield Conflict(("pass_if",), "`pass_if` needs one finite number.", "Give `at_least` or `at_most`.")
    if metric.repeats != "mean" and not is_rate:
        message = f"{name} has `repeats: {metric.repeats}`, which needs `statistic: rate`."
        yield Conflict(("repeats",), message, "Delete `repeats`, or make it a rate with `pass_if`.")
    elif metric.repeats == "all" and metric.direction == "lower":
        message = f"{name} counts a bad outcome, so `repeats: all` would count only cases that have it in every trial."
        yield Conflict(("repeats",), message, "Use `repeats: any` to require every trial to be free of it.")
    # A `better` that contradicts the threshold, or is missing, has a conflict of its own.
    is_direction_stated = not any(metric.requirement.find_conflicts()) if metric.requirement else metric.better
    if metric.is_latency and metric.cell_sign > 0 and is_direction_stated:
        message = f"{name} is a latency, but its `better`, criterion or `pass_if` makes a longer time the better one."
        hint = (
            "With `pass_if: {at_most: …}` the metric is the share of fast cases, so higher is better."
            if metric.pass_if
            else "Use `better: lower` and `at_most`. If it is not a latency, correct `covers`."
        )
        yield Conflict(("better" if metric.better else "criterion",), message, hint)
    low, high = metric.value_range
    if metric.best and low >= high:
        message = f"{name} has `best: {metric.best}`, which is no better than its worst value."
        yield Conflict(("best",), message, f"Check `best` and `worst`: {metric.direction} is better.")


def _find_criterion_conflicts(evaluation: Eval, metric: Metric) -> Iterator[Conflict]:
    if metric.criterion is None:
        if metric.better is None:
            message = f"Metric {quote_value(metric.id)} does not say which way is better."
            yield Conflict(("better",), message, "Add `better`, or a `criterion`.")
        return
    if (requirement := metric.requirement) is None:
        yield _describe_malformed_criterion(get_criterion_keys(metric))
        return
    yield from requirement.find_conflicts()
    if requirement.slice_column and evaluation.pairwise:
        yield Conflict(("criterion",), "Votes have no slices for this criterion.", "Use a plain `at_least`.")
    opponent = evaluation.pairwise.against if evaluation.pairwise else None
    subjects = dict.fromkeys(filter(None, (*map(evaluation.get_subject, evaluation.results), opponent)))
    if (reference := requirement.reference_model) and subjects and (reference not in subjects or len(subjects) < 2):
        message = f"`no_worse_than` needs results for {quote_value(reference)} and for another model in this eval."
        names = format_list(map(quote_value, subjects))
        hint = f"The eval has results for {names}. Correct the id, or add a `results` entry."
        yield Conflict(("criterion", "no_worse_than"), message, hint)


def _describe_malformed_criterion(keys: set[str]) -> Conflict:
    def format_keys(names: set[str]) -> str:
        return format_list(f"`{name}`" for name in sorted(names))

    completions = [key_set - keys for kind in KINDS for key_set in kind.key_sets if keys and keys < key_set]
    if completions:
        lacking = format_list(map(format_keys, completions), "or")
        return Conflict(("criterion",), f"A criterion with {format_keys(keys)} also needs {lacking}.", "Add it.")
    message = f"A criterion cannot combine {format_keys(keys)}." if keys else "The criterion requires nothing."
    hint = "Give one of `at_least`, `at_most`, `no_worse_than`, `max_failures` and `max_gap`. For two, use two metrics."
    return Conflict(("criterion",), message, hint)
