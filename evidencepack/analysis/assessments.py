"""Evaluates a metric's criterion, and finds the sample size that an inconclusive one requires."""

import math
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evidencepack.analysis.cases import is_continuous
from evidencepack.analysis.comparisons import Difference, subtract_measurements
from evidencepack.analysis.estimates import create_estimate
from evidencepack.analysis.measurements import Measurement
from evidencepack.analysis.results import Assessment, Estimate
from evidencepack.diagnostics.text_formatting import format_count, quote_value
from evidencepack.pack.criteria.requirement import Outcome, Requirement
from evidencepack.stats.intervals import ConfidenceCurve
lazy from evidencepack.analysis.interpretations import Interpretation, iter_interpretations

_SAMPLE_SIZES = (*range(1, 10), *(digits * 10**power for power in range(8) for digits in range(10, 100)))
"""Every number below a billion that has at most two significant digits."""


@dataclass(frozen=True)
class MeasuredEvidence:
    """The `Evidence` protocol of pack/criteria, implemented on measurements."""

    measurement: Measurement
    reference: Measurement | None
    optimistic: Measurement | None = None
    """`measurement` with its blank cells counted in its favour, when it counts them against it."""

    @cached_property
    def difference(self) -> Difference | None:
        """The measurement minus the reference, if the reference could be read."""
        return subtract_measurements(self.measurement, self.reference) if self.reference else None

    def get_curve(self) -> ConfidenceCurve:
        """Return the metric's own estimate."""
        return self.measurement.curve

    def get_slice_curves(self, column: str, *, optimistic: bool = False) -> Mapping[str, ConfidenceCurve]:
        """Return the estimate of each slice of `column`."""
        measurement = self.optimistic if optimistic and self.optimistic else self.measurement
        return {label: summary.curve for label, summary in measurement.summarize_slices(column).items()}

    def get_difference_curve(self) -> ConfidenceCurve:
        """Return the model's estimate minus that of the reference model."""
        return self.difference.curve if self.difference else ConfidenceCurve()

    def count_failures(self) -> tuple[int, int]:
        """Return the number of failed cases and the number of scored cases."""
        return self.measurement.count_failures()


def assess_criterion(measurement: Measurement, reference: Measurement | None) -> Assessment | None:
    """Evaluate the criterion of `measurement`, or return None if it has no valid one or is itself the `reference`."""
    requirement = measurement.metric.requirement
    if requirement is None or requirement.reference_model == measurement.subject or not _has_valid_limit(requirement):
        return None
    evidence = MeasuredEvidence(measurement, reference)
    outcome = requirement.evaluate(evidence)
    estimate = _create_tested_estimate(requirement, outcome, evidence)
    assessment = Assessment(
        kind=requirement.kind,
        verdict=outcome.verdict,
        estimate=estimate,
        slice_labels=outcome.slice_labels,
        failure_count=outcome.failure_count,
    )
    if outcome.verdict == "met" and (
        note := describe_omitted_cases(measurement)
        or _describe_missing_data_risk(requirement, evidence)
        or _describe_rerun_risk(measurement, reference)
        or _describe_identical_scores(evidence)
    ):
        return assessment._replace(verdict="inconclusive", note=note)
    if outcome.verdict == "met" and (interpretation := _find_failing_interpretation(requirement, evidence)):
        note = f"It would not be met if {interpretation.assumption}."
        return assessment._replace(verdict="inconclusive", note=note, remedy=interpretation.remedy)
    if outcome.verdict == "inconclusive":
        required_cases, note = _find_required_sample_size(requirement, outcome, evidence)
        return assessment._replace(note=note, required_cases=required_cases)
    return assessment


def _has_valid_limit(requirement: Requirement) -> bool:
    """Return False for a number that the rule `impossible-value` reports."""
    metric = requirement.metric
    numbers = (metric.convert_to_scale(number) for path, number in metric.get_numbers().items() if len(path) > 1)
    return all(0 <= number <= 1 if metric.is_proportion else math.isfinite(number) for number in numbers)


def _create_tested_estimate(requirement: Requirement, outcome: Outcome, evidence: MeasuredEvidence) -> Estimate | None:
    if outcome.interval is None:
        return None
    if requirement.reference_model:
        return evidence.difference.estimate if evidence.difference else None
    if requirement.slice_column is None:
        return evidence.measurement.estimate
    summaries = evidence.measurement.summarize_slices(requirement.slice_column)
    estimates = [summaries[label].estimate for label in outcome.slice_labels]
    if len(estimates) < 2:
        return estimates[0] if estimates else None
    reason = next((estimate.unavailable for estimate in estimates if estimate.unavailable), None)
    n, unit = sum(estimate.n for estimate in estimates), estimates[0].unit
    return create_estimate(outcome.interval, n, "MOVER, Bonferroni-adjusted", unit, reason or "A slice is too small.")


def describe_omitted_cases(measurement: Measurement) -> str | None:
    """Return a note if `measurement` lacks cases that may have failed. An arm, a period or votes may be a subset."""
    if measurement.selection_bias:
        return measurement.selection_bias
    evaluation, cases = measurement.evaluation, measurement.cases
    is_partial_by_design = evaluation.kind == "ab-test" or evaluation.pairwise or measurement.period
    if is_partial_by_design or not (cases and measurement.source.model and evaluation.dataset):
        return None
    if cases.case_count >= (dataset_count := evaluation.dataset.cases or 0):
        return None
    return (
        f"The results have only {cases.case_count:,} of the dataset’s {dataset_count:,} cases, and the others may have "
        "failed. Every case needs a row, with a blank cell if it has no score."
    )


def _describe_missing_data_risk(requirement: Requirement, evidence: MeasuredEvidence) -> str | None:
    """Return a note if the criterion would not be met with the least favourable values in the blank cells.

    Under `missing: fail`, a blank still helps the model if it is the reference's, or lowers the better slice of a gap.
    """
    measurement, reference = evidence.measurement, evidence.reference
    worst_case = MeasuredEvidence(
        measurement.replace_missing_policy("fail"),
        reference and reference.replace_missing_policy("pass"),
        measurement.replace_missing_policy("pass"),
    )
    sides = (reference,) if reference and measurement.missing == "fail" else (measurement, reference)
    affected = [side for side in sides if side and len(side.blank_rows)]
    if not affected or requirement.evaluate(worst_case).verdict == "met":
        return None
    row_count, case_count = sum(len(s.blank_rows) for s in affected), sum(s.missing_count for s in affected)
    state = "excluded" if measurement.missing == "exclude" else "blank"
    blanks = format_count(case_count, f"{state} case")
    if any(side.cases and side.cases.repeats for side in affected) or measurement.metric.columns:
        noun = f"{state} rating" if measurement.metric.columns else f"{state} row"
        blanks = f"{format_count(row_count, noun)} of {format_count(case_count, 'case')}"
    if measurement.missing == "exclude":
        condition = "had gone against the model"
    else:
        condition = "in the reference model’s results had passed" if reference else "had widened the gap"
    return f"It would not be met if the {blanks} {condition}. Every case needs a score."


def _describe_rerun_risk(measurement: Measurement, reference: Measurement | None) -> str | None:
    """Return a note if the criterion would not be met with the same number of trials for every case."""
    extra_count = sum(side.extra_trial_count for side in (measurement, reference) if side)
    assessment = assess_criterion(measurement.balanced, reference and reference.balanced) if extra_count else None
    if assessment is None or assessment.verdict == "met":
        return None
    return (
        f"It would not be met without the {format_count(extra_count, 'extra trial')} that only some cases have. "
        "Every case needs the same number of trials, whatever its outcome."
    )


def _describe_identical_scores(evidence: MeasuredEvidence) -> str | None:
    """Return a note if the model and its reference have the same continuous score in every case."""
    cases, metric_id = evidence.measurement.cases, evidence.measurement.metric.id
    reference_cases = evidence.reference and evidence.reference.cases
    if not (cases and reference_cases and evidence.difference and (pairs := evidence.difference.pairs)):
        return None
    if not np.allclose(pairs[0].values, pairs[1].values, rtol=1e-12, atol=0):
        return None
    for arrays in ((cases.values, reference_cases.values), (cases.denominators, reference_cases.denominators)):
        sorted_cells = [np.sort(each.get(metric_id, ()), axis=None) for each in arrays]
        if not np.array_equal(sorted_cells[0], sorted_cells[1], equal_nan=True):
            return None
    if not is_continuous(cases.values[metric_id]):
        return None
    return (
        f"Both models have exactly the same score in all {cases.case_count:,} cases, so one column is a copy of the "
        "other or does not depend on the model. Each model needs the results of its own run."
    )


def _find_failing_interpretation(requirement: Requirement, evidence: MeasuredEvidence) -> Interpretation | None:
    """Return another interpretation of the cells under which the criterion would not be met."""
    sides = [evidence.measurement, *filter(None, [evidence.reference])]
    for interpretation in iter_interpretations(sides, uses_criterion=True):
        measurement, *references = interpretation.sides
        reinterpreted = MeasuredEvidence(measurement, references[0] if references else None, interpretation.optimistic)
        if requirement.evaluate(reinterpreted).verdict != "met":
            return interpretation
    return None


def _find_required_sample_size(
    requirement: Requirement, outcome: Outcome, evidence: MeasuredEvidence
) -> tuple[int | None, str]:
    """Return the smallest rounded number of cases at which replicating the sample gives a verdict, and a note."""
    measurement = evidence.measurement
    n = measurement.estimate.n
    if not n or (outcome.interval and not math.isfinite(outcome.interval.value)):
        if requirement.slice_column and len(outcome.slice_labels) == 1:
            return None, f"The slice {quote_value(outcome.slice_labels[0])} has no estimate to compare with the limit."
        return None, "There is no estimate to compare with the limit."

    def evaluate_at(size: int) -> Outcome:
        return requirement.evaluate(evidence, size / n)

    sizes = _SAMPLE_SIZES[bisect_left(_SAMPLE_SIZES, n + 1) :]
    index = bisect_left(sizes, True, key=lambda size: evaluate_at(size).verdict != "inconclusive")
    if index == len(sizes):
        interval = evaluate_at(sizes[-1]).interval
        if interval and math.isinf(interval.high - interval.low):
            return None, "The values do not vary and have no known limit, so no sample size would give a verdict."
        return None, "The estimate lies on the limit, so no sample size would give a verdict while that holds."
    size, clusters = sizes[index], measurement.estimate.clusters
    design = f" in {math.ceil(clusters * size / n):,} clusters" if clusters else ""
    design += ", with slices in the same proportions" if requirement.slice_column else ""
    verdict = evaluate_at(size).verdict.replace("-", " ")
    expectation = f"it would then be {verdict}, {requirement.growth_assumption}"
    return size, f"The required sample size is about {size:,} cases{design}: {expectation}."
