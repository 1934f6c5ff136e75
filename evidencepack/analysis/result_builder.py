"""Assembles the `Result` of one model or stage from its measurements."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from evidencepack.analysis.assessments import assess_criterion
from evidencepack.analysis.confusion import build_confusion_matrix
from evidencepack.analysis.measurements import Measurement
from evidencepack.analysis.rater_agreement import compute_rater_agreement
from evidencepack.analysis.results import PeriodResult, Result, Slice
from evidencepack.pack.criteria.requirement import compute_verdict
from evidencepack.pack.schema.metric import Metric
from evidencepack.stats.intervals import ALPHA, count_clusters
from evidencepack.tables.table import normalize_column_name
lazy from evidencepack.harness.run import HarnessRun

MAX_FAILED_CASE_IDS = 50


def build_result(series: Sequence[Measurement], references: Sequence[Measurement | None]) -> Result:
    """Build the result of `series`, the measurements of one subject in time order, each with its reference."""
    assessments = list(map(assess_criterion, series, references, strict=True))
    latest = series[-1]
    evaluation, source, metric = latest.evaluation, latest.source, latest.metric
    cases, sample = latest.cases, latest.sample
    run = cases.run if cases else None
    failures = None if sample is None else latest.statistic.find_failures(sample)
    failed_rows = [] if sample is None or failures is None else sample.rows[failures][:MAX_FAILED_CASE_IDS].tolist()
    return Result(
        ref=evaluation.ref(metric),
        eval=evaluation.id,
        metric=metric.id,
        model=source.model,
        stage=evaluation.get_stage(source),
        estimate=latest.estimate,
        origin="recomputed" if cases else "typed-counts",
        assessment=assessments[-1],
        source_index=next(index for index, other in enumerate(evaluation.results) if other is source),
        total=latest.case_count,
        row_count=cases.values[metric.id].size if cases else latest.case_count,
        missing=latest.missing_count,
        missing_rows=len(latest.blank_rows),
        excluded_cases=0 if sample is None else latest.case_count - count_clusters(sample.case_codes),
        slices=tuple(_build_slices(latest, has_verdict=assessments[-1] is not None)),
        period=latest.period,
        periods=tuple(
            PeriodResult(each.period, each.estimate, assessment, each.case_count, each.missing_count)
            for each, assessment in zip(series, assessments, strict=True)
            if each.period
        ),
        trial_count=_count_trials(latest),
        failed_count=None if sample is not None and failures is None else latest.count_failures()[0],
        failed_cases=tuple(map(cases.format_case_id, failed_rows)) if cases else (),
        rater_agreement=compute_rater_agreement(latest),
        confusion=build_confusion_matrix(latest),
        harness=run.title if run else None,
        logged_model=run.model if run else None,
        stated=_get_stated_value(run, metric) if run else None,
        against=evaluation.pairwise.against if evaluation.pairwise else None,
    )


def _build_slices(measurement: Measurement, *, has_verdict: bool) -> Iterator[Slice]:
    sign, threshold = measurement.metric.sign, measurement.metric.threshold if has_verdict else None
    columns = {
        name: measurement.summarize_slices(name) for name in (measurement.cases.slices if measurement.cases else ())
    }
    adjusted_alpha = ALPHA / max(1, sum(map(len, columns.values())))
    for name, summaries in columns.items():
        slices = []
        for label, (curve, estimate) in summaries.items():
            verdict, fails_adjusted = None, False
            if threshold is not None:
                verdict = compute_verdict(curve.compute_interval(), threshold, sign)
                if verdict == "not-met":
                    adjusted = curve.conservative.compute_interval(adjusted_alpha)
                    fails_adjusted = compute_verdict(adjusted, threshold, sign) == "not-met"
            slices.append(Slice(name, label, estimate, verdict, fails_adjusted))
        # A slice with no estimate sorts first: its cases failed or were excluded.
        yield from sorted(
            slices, key=lambda s: (-math.inf if s.estimate.value is None else sign * s.estimate.value, s.label)
        )


def _count_trials(measurement: Measurement) -> int | None:
    cases = measurement.cases
    counts = np.bincount(cases.ids.codes) if cases and cases.repeats else np.ones(1, np.intp)
    trial_count = int(counts[0]) * (len(measurement.metric.columns) or 1)
    return trial_count if trial_count > 1 and counts.min() == counts.max() else None


def _get_stated_value(run: HarnessRun, metric: Metric) -> float | None:
    """Return the aggregate that the log states for the same column and statistic as `metric`."""
    if metric.pass_if or metric.repeats != "mean":
        return None
    statistic = "mean" if metric.statistic_type.is_plain_rate else metric.statistic
    expected = (normalize_column_name(metric.column or ""), statistic)
    figures = (
        figure for figure in run.figures if (normalize_column_name(figure.column or ""), figure.statistic) == expected
    )
    return next((figure.stated for figure in figures), None)
