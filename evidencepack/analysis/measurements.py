"""One metric of one model or stage in one period, estimated on demand."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evidencepack.analysis.cases import Cases, group_rows
from evidencepack.analysis.estimates import create_estimate, summarize_fit
from evidencepack.analysis.results import Estimate
from evidencepack.analysis.samples import MissingPolicy, Sample, build_sample, combine_repeats, find_blanks, score_rows
from evidencepack.analysis.statistics import create_statistic
from evidencepack.analysis.statistics.rate import fit_binomial_rate
from evidencepack.analysis.statistics.statistic import Statistic
from evidencepack.pack.schema.evaluation import Eval, ResultsSource
from evidencepack.pack.schema.metric import Metric
from evidencepack.pack.schema.period import Period
from evidencepack.stats.intervals import ConfidenceCurve, count_clusters
from evidencepack.tables.labels import normalize_label


class CurveEstimate(NamedTuple):
    """A confidence curve, and its 95% estimate."""

    curve: ConfidenceCurve
    estimate: Estimate


@dataclass(frozen=True, kw_only=True, eq=False)
class Measurement:
    """The data behind one result. An A/B arm that is given as `counts` has no `cases`."""

    evaluation: Eval
    source: ResultsSource
    metric: Metric
    cases: Cases | None
    period: Period | None
    missing: MissingPolicy
    expected_slices: tuple[str, ...] = ()
    """Labels that earlier periods had in the criterion's column. One that is now absent has no estimate."""
    selection_bias: str | None = None
    """On the latest measurement: why the rows that `select` drops prevent a criterion from being met."""

    @property
    def subject(self) -> str:
        """The model id, or else the stage."""
        return self.evaluation.get_subject(self.source)

    @property
    def case_count(self) -> int:
        """The number of cases, including those that are excluded."""
        return self.cases.case_count if self.cases else self.evaluation.get_case_count(self.source) or 0

    @property
    def curve(self) -> ConfidenceCurve:
        """The bounds at every confidence level."""
        return self._summary.curve

    @property
    def estimate(self) -> Estimate:
        """The value with its 95% confidence interval."""
        return self._summary.estimate

    @cached_property
    def statistic(self) -> Statistic:
        """The metric's statistic, for the value range of these cases."""
        return create_statistic(self.metric, self.cases.get_value_range(self.metric) if self.cases else None)

    @cached_property
    def sample(self) -> Sample | None:
        """One observation per scored case."""
        return build_sample(self.cases, self.metric, self.missing) if self.cases else None

    @cached_property
    def blank_rows(self) -> NDArray[np.intp]:
        """The row of each blank or errored cell."""
        return np.nonzero(find_blanks(self.cases, self.metric))[0] if self.cases else np.empty(0, np.intp)

    @property
    def missing_count(self) -> int:
        """The number of cases with a blank or errored cell."""
        return count_clusters(self.cases.ids.codes[self.blank_rows]) if self.cases else 0

    @cached_property
    def balanced(self) -> Measurement:
        """This measurement with the same number of trials for every case, which is itself if that is so.

        A mean of trials is biased if their number depends on their outcome, as when only failed cases are run again.
        """
        rows = self.cases.find_common_trials() if self.cases else None
        return replace(self, cases=self.cases.take_rows(rows)) if self.cases and rows is not None else self

    @property
    def extra_trial_count(self) -> int:
        """The number of rows that `balanced` omits."""
        balanced_cases = self.balanced.cases
        return len(self.cases.ids.codes) - len(balanced_cases.ids.codes) if self.cases and balanced_cases else 0

    def replace_missing_policy(self, missing: MissingPolicy) -> Measurement:
        """Return this measurement with its blank cells counted according to `missing`, or itself if that is so."""
        return replace(self, missing=missing) if len(self.blank_rows) and missing != self.missing else self

    def estimate_curve(self, sample: Sample) -> ConfidenceCurve:
        """Return the statistic's curve for `sample`, which is `curve` if `sample` has this measurement's data."""
        if self.sample is not None and all(map(_is_same_array, self.sample, sample, strict=True)):
            return self.curve
        return self.statistic.estimate(sample).curve

    def count_failures(self) -> tuple[int, int]:
        """Return the number of failed cases and the number of scored cases, for a pass rate."""
        if self.sample is None:
            count = self.source.counts[self.metric.id]
            return count if self.metric.direction == "lower" else self.case_count - count, self.case_count
        failures = self.statistic.find_failures(self.sample)
        return 0 if failures is None else int(failures.sum()), len(self.sample.values)

    def summarize_slices(self, name: str) -> Mapping[str, CurveEstimate]:
        """Return the estimate of each label of the slice column `name`, from the rows that have the label."""
        key = name.casefold()
        if self.cases and key not in self._slice_summaries:
            column = next(column for other, column in self.cases.slices.items() if other.casefold() == key)
            rows = score_rows(self.cases, self.metric, self.missing)
            groups = dict(zip(column.texts, group_rows(column.codes[rows.rows], len(column.texts)), strict=True))
            if self.metric.requirement and (self.metric.requirement.slice_column or "").casefold() == key:
                present = set(map(normalize_label, groups))
                absent = (label for label in self.expected_slices if normalize_label(label) not in present)
                groups |= dict.fromkeys(absent, np.empty(0, np.intp))
            self._slice_summaries[key] = {
                label or "(blank)": self._summarize(combine_repeats(_take_slice(rows, group), self.cases, self.metric))
                for label, group in groups.items()
            }
        return self._slice_summaries.get(key, {})

    @cached_property
    def _slice_summaries(self) -> dict[str, Mapping[str, CurveEstimate]]:
        return {}

    @cached_property
    def _summary(self) -> CurveEstimate:
        if self.sample is not None:
            return self._summarize(self.sample)
        count = self.source.counts[self.metric.id]
        curve, method = fit_binomial_rate(count, self.case_count, self.metric.sign, self.metric.threshold)
        return CurveEstimate(curve, create_estimate(curve.compute_interval(), self.case_count, method, "fraction", ""))

    def _summarize(self, sample: Sample) -> CurveEstimate:
        fit, is_clustered = self.statistic.estimate(sample), bool(self.cases and self.cases.clusters)
        return CurveEstimate(fit.curve, summarize_fit(fit, sample, self.statistic, is_clustered=is_clustered))


def measure_periods(evaluation: Eval, source: ResultsSource, metric: Metric, cases: Cases | None) -> list[Measurement]:
    """Return a measurement of `metric` for each period of `source` in time order, or one if it has no periods."""
    parts = cases.split_periods() if cases else [(None, None)]
    return [
        Measurement(
            evaluation=evaluation,
            source=source,
            metric=metric,
            cases=part,
            period=period or source.period,
            missing=evaluation.missing,
        )
        for period, part in parts
    ]


def measure_cases(evaluation: Eval, source: ResultsSource, metric: Metric, cases: Cases) -> Measurement:
    """Return the measurement of `metric` on the latest period of `cases`."""
    return measure_periods(evaluation, source, metric, cases)[-1]


def invert_win_rate(measurement: Measurement, opponent: str) -> Measurement:
    """Return the votes of `measurement` from the side of `opponent`, which has no results of its own."""
    cases, metric_id = measurement.cases, measurement.metric.id
    return replace(
        measurement,
        source=measurement.source.model_copy(update={"model": opponent}),
        cases=cases and replace(cases, values={metric_id: 1 - cases.values[metric_id]}),
    )


def _is_same_array(first: NDArray[Any] | None, second: NDArray[Any] | None) -> bool:
    return first is second or (first is not None and second is not None and np.array_equal(first, second))


def _take_slice(sample: Sample, indices: NDArray[np.intp]) -> Sample:
    """Select `indices`, renumbering the codes of a small slice so that its cost is independent of the file's size."""
    part = sample.take(indices)
    if len(indices) * 20 > len(sample.values):
        return part
    return part._replace(
        case_codes=np.unique(part.case_codes, return_inverse=True)[1],
        clusters=None if part.clusters is None else np.unique(part.clusters, return_inverse=True)[1],
    )
