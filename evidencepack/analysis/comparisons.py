"""The difference between two models on one metric."""

from typing import NamedTuple

import numpy as np

from evidencepack.analysis.estimates import create_estimate, get_unit
from evidencepack.analysis.measurements import Measurement
from evidencepack.analysis.results import Comparison, Estimate, SignTest, WorstCase
from evidencepack.analysis.samples import Sample
from evidencepack.analysis.statistics import create_statistic
from evidencepack.pack.schema.evaluation import Eval
from evidencepack.pack.schema.metric import Metric
from evidencepack.stats.differences import compute_relative_lift, subtract_curves
from evidencepack.stats.distributions import compute_sign_p_value
from evidencepack.stats.intervals import ConfidenceCurve, count_clusters

_UNAVAILABLE_REASON = "The cases are too few, or too alike, to bound the difference."


class Difference(NamedTuple):
    """One measurement minus another."""

    curve: ConfidenceCurve
    estimate: Estimate
    pairs: tuple[Sample, Sample] | None
    """The shared cases, or None if the comparison is unpaired."""


def compare_measurements(evaluation: Eval, metric: Metric, first: Measurement, second: Measurement) -> Comparison:
    """Test `first` minus `second`. A significant lead is tested again under its `WorstCase`."""
    comparison = _test_difference(evaluation, metric, first, second)
    if not comparison.is_significant:
        return comparison
    leading, trailing = (first, second) if comparison.leader == first.subject else (second, first)
    variants = dict.fromkeys([(leading, trailing), (leading.balanced, trailing.balanced)])
    pairs = [(a.replace_missing_policy("fail"), b.replace_missing_policy("pass")) for a, b in variants]
    tests = [_test_difference(evaluation, metric, *pair) for pair in pairs if pair != (leading, trailing)]
    if not tests:
        return comparison
    worst_case = WorstCase(
        p_value=max(t.p_value if t.p_value is not None and t.leader == comparison.leader else 1.0 for t in tests),
        leading_blank_count=0 if leading.missing == "fail" else leading.missing_count,
        trailing_blank_count=trailing.missing_count,
        extra_trial_count=leading.extra_trial_count + trailing.extra_trial_count,
    )
    return comparison._replace(worst_case=worst_case)


def _test_difference(evaluation: Eval, metric: Metric, first: Measurement, second: Measurement) -> Comparison:
    curve, estimate, pairs = subtract_measurements(first, second)
    leader = None
    if estimate.value:
        leader = (first if metric.sign * estimate.value > 0 else second).subject
    is_complete = not any(len(side.blank_rows) or side.extra_trial_count for side in (first, second))
    return Comparison(
        ref=evaluation.ref(metric),
        first=first.subject,
        second=second.subject,
        difference=estimate,
        p_value=curve.compute_p_value(),
        paired=pairs is not None,
        leader=leader,
        lift=_estimate_lift(first, second) if metric.statistic_type.is_pass_rate and not pairs else None,
        sign_test=_run_sign_test(metric, *pairs) if pairs and first.statistic.is_mean else None,
        t_test_p_value=curve.variance.compute_p_value(curve.value) if is_complete else None,
    )


def subtract_measurements(first: Measurement, second: Measurement) -> Difference:
    """Estimate `first` minus `second`: paired if both hold the same case ids, and otherwise on all cases of each."""
    pairs = None if first.evaluation.kind == "ab-test" else _pair_samples(first, second)
    if pairs:
        lows, highs = zip(first.statistic.value_range, second.statistic.value_range, strict=True)
        curve, method = create_statistic(first.metric, (min(lows), max(highs))).subtract_paired(
            *pairs, lambda: (first.estimate_curve(pairs[0]), second.estimate_curve(pairs[1]))
        )
        n = count_clusters(pairs[0].case_codes)
    else:
        curve, method = subtract_curves(first.curve, second.curve), "MOVER"
        n = first.estimate.n + second.estimate.n
    has_values = first.estimate.value is not None and second.estimate.value is not None
    reason = _UNAVAILABLE_REASON if has_values else "One of the two results is unavailable."
    estimate = create_estimate(curve.compute_interval(), n, method, get_unit(first.metric), reason)
    if pairs and first.estimate.clusters:
        estimate = estimate._replace(clusters=count_clusters(pairs[0].units))
    return Difference(curve, estimate, pairs)


def _pair_samples(first: Measurement, second: Measurement) -> tuple[Sample, Sample] | None:
    """Return the cases that both measurements scored, in one order and with the codes of `first`."""
    if not (first.cases and second.cases) or first.sample is None or second.sample is None:
        return None
    matches, id_count = first.cases.match_ids(second.cases), len(first.cases.ids.texts)
    if len(matches) != id_count or (matches < 0).any():
        return None
    samples = [first.sample, second.sample._replace(case_codes=matches.take(second.sample.case_codes))]
    if not np.array_equal(samples[0].case_codes, samples[1].case_codes):
        is_shared = np.logical_and(*(np.bincount(sample.case_codes, minlength=id_count) for sample in samples))
        orders = (np.argsort(sample.case_codes) for sample in samples)
        samples = [s.take(order[is_shared[s.case_codes[order]]]) for s, order in zip(samples, orders, strict=True)]
    a, b = samples
    if not len(a.values):
        return None
    if a.clusters is None:
        return a, b._replace(clusters=None if b.clusters is None else b.case_codes)
    cluster_by_case = np.zeros(id_count, a.clusters.dtype)
    cluster_by_case[a.case_codes] = a.clusters
    a, b = (sample._replace(clusters=cluster_by_case.take(sample.case_codes)) for sample in (a, b))
    return a, b


def _run_sign_test(metric: Metric, first: Sample, second: Sample) -> SignTest | None:
    if not (np.isfinite(first.values).all() and np.isfinite(second.values).all()):
        return None
    differences = metric.sign * (first.values - second.values) * (1 if first.weights is None else first.weights)
    totals, tolerances = np.bincount(first.units, differences), 1e-9 * np.bincount(first.units, np.abs(differences))
    wins, losses = int((totals > tolerances).sum()), int((totals < -tolerances).sum())
    return SignTest(wins, losses, "case" if first.clusters is None else "cluster", compute_sign_p_value(wins, losses))


def _estimate_lift(first: Measurement, second: Measurement) -> Estimate:
    lift = compute_relative_lift(*(side.curve.conservative.compute_interval() for side in (first, second)))
    n = first.estimate.n + second.estimate.n
    return create_estimate(lift, n, "MOVER", "fraction", "The second arm has too few cases with the outcome.")
