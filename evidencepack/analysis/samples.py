"""Converts rows to one value per case: applies the pass mark and the missing-data policy, and combines repeats."""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evidencepack.analysis.cases import Cases
from evidencepack.pack.schema.metric import Metric
from evidencepack.stats.intervals import Clusters, Values

type MissingPolicy = Literal["fail", "exclude", "pass"] | None
"""`pass` gives a blank the best value. It is used only to test whether exclusions could change a verdict."""


class Sample(NamedTuple):
    """Parallel arrays with one entry per observation."""

    values: Values
    rows: NDArray[np.intp]
    """The row of `Cases` from which the observation comes, or the first of them."""
    case_codes: NDArray[np.integer]
    labels: Values | None = None
    clusters: Clusters = None
    weights: Values | None = None
    denominators: Values | None = None

    @property
    def units(self) -> NDArray[np.integer]:
        """The code of each observation's independent unit, which is its cluster or else its case."""
        return self.case_codes if self.clusters is None else self.clusters

    def take(self, indices: NDArray[np.intp] | NDArray[np.bool_]) -> Sample:
        """Return the observations that the index array or mask `indices` selects."""
        positions = np.flatnonzero(indices) if indices.dtype == bool else indices
        return Sample._make(None if array is None else array.take(positions) for array in self)


def build_sample(cases: Cases, metric: Metric, missing: MissingPolicy) -> Sample:
    """Return one observation of `metric` per case, or per repeat for a quantile."""
    return combine_repeats(score_rows(cases, metric, missing), cases, metric)


def score_rows(cases: Cases, metric: Metric, missing: MissingPolicy) -> Sample:
    """Return one observation per row and rater, with blanks replaced or dropped according to `missing`."""
    values = cases.values[metric.id]
    sample = Sample(
        values,
        np.arange(len(values)),
        cases.ids.codes,
        cases.labels.get(metric.id),
        cases.clusters.codes if cases.clusters else None,
        cases.weights,
        cases.denominators.get(metric.id),
    )
    if values.ndim == 2:
        sample = sample.take(np.repeat(sample.rows, values.shape[1]))._replace(values=values.ravel())
    if mark := metric.pass_if:
        excess = (sample.values - mark.value) * (1 if mark.at_least else -1)
        sample = sample._replace(values=np.heaviside(excess + 1e-12 * abs(mark.value), 1))
    is_blank = find_blanks(cases, metric).ravel()
    if not is_blank.any():
        return sample
    if missing in ("fail", "pass"):
        return _replace_blanks(sample, cases, metric, is_failure=missing == "fail")
    return sample.take(~is_blank)


def find_blanks(cases: Cases, metric: Metric) -> NDArray[np.bool_]:
    """Return a mask, in the shape of the values of `metric`, of the blank or errored cells."""
    is_blank = np.isnan(cases.values[metric.id])
    return is_blank | np.isnan(cases.denominators[metric.id]) if metric.id in cases.denominators else is_blank


def combine_repeats(sample: Sample, cases: Cases, metric: Metric) -> Sample:
    """Reduce the observations in `sample` to one per case. A quantile keeps them all, clustered by case."""
    if cases.repeats or metric.columns:
        _, first_indices, codes = np.unique(sample.case_codes, return_index=True, return_inverse=True)
        if metric.statistic_type.quantile:
            return sample._replace(clusters=sample.units)
        counts = np.bincount(codes)

        def average_by_case(array: Values) -> Values:
            return np.bincount(codes, array) / counts

        sample = sample.take(first_indices)._replace(
            values=average_by_case(sample.values),
            weights=None if sample.weights is None else average_by_case(sample.weights),
            denominators=None if sample.denominators is None else average_by_case(sample.denominators),
        )
    if metric.repeats == "mean":
        return sample
    return sample._replace(values=(sample.values == 1 if metric.repeats == "all" else sample.values > 0).astype(float))


def _replace_blanks(sample: Sample, cases: Cases, metric: Metric, *, is_failure: bool) -> Sample:
    is_highest = is_failure == (metric.direction == "lower")
    replacement: float | Values
    if sample.labels is not None:
        replacement = 1 - sample.labels if is_failure else sample.labels
        if not metric.statistic_type.predicts_class:
            replacement = np.where(replacement > 0, math.inf, -math.inf)
    else:
        replacement = cases.get_value_range(metric)[is_highest]
        if is_failure and metric.worst and math.isinf(replacement):  # some cell is worse than `worst`
            replacement = float((np.nanmax if is_highest else np.nanmin)(sample.values))
    sample = sample._replace(values=np.where(np.isnan(sample.values), replacement, sample.values))
    if sample.denominators is None:
        return sample
    denominator = 0 if is_highest else np.fmax.reduce(sample.denominators)
    return sample._replace(denominators=np.where(np.isnan(sample.denominators), denominator, sample.denominators))
