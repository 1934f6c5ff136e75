"""Computes the `Analysis` of a pack from its inputs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from evidencepack.analysis.assessments import MeasuredEvidence
from evidencepack.analysis.claims import add_lead_conditions, assess_claims
from evidencepack.analysis.comparisons import compare_measurements
from evidencepack.analysis.coverage import compute_coverage
from evidencepack.analysis.design_checks import (
    check_arm_balance,
    describe_selection_bias,
    find_id_overlaps,
    find_row_filters,
)
from evidencepack.analysis.measurements import Measurement, invert_win_rate, measure_periods
from evidencepack.analysis.pack_inputs import PackInputs
from evidencepack.analysis.rank_agreement import compare_rankings
from evidencepack.analysis.result_builder import build_result
from evidencepack.analysis.results import Analysis, Comparison, IdOverlap, Result
from evidencepack.analysis.stages import group_results_by_stage
from evidencepack.pack.loaded_pack import LoadedPack
from evidencepack.pack.schema.metric import Metric
from evidencepack.pack.schema.pack import Pack
from evidencepack.tables.labels import normalize_label
lazy from evidencepack.analysis.grader_check import check_grader

type _SeriesBySubject = Mapping[str, Sequence[Measurement]]
"""One metric's measurements by model or stage, in time order."""


def analyze_pack(loaded: LoadedPack, inputs: PackInputs, policy_topics: Sequence[str] = ()) -> Analysis:
    """Compute every result and comparison of `loaded`. `policy_topics` are further risk topics to cover."""
    pack = loaded.pack
    series_by_ref = {
        evaluation.ref(metric): _measure_metric(pack, inputs, i, metric)
        for i, evaluation in enumerate(pack.evals)
        for k, metric in enumerate(evaluation.metrics)
        if loaded.is_subtree_valid("evals", i, "metrics", k)
    }
    results: list[Result] = []
    met_criteria: dict[str, list[MeasuredEvidence]] = {}
    for series_by_subject in series_by_ref.values():
        for series in series_by_subject.values():
            requirement = series[0].metric.requirement
            reference = requirement.reference_model if requirement else None
            references = [_find_counterpart(measurement, reference, series_by_subject) for measurement in series]
            results.append(result := build_result(series, references))
            if result.verdict == "met":
                met_criteria.setdefault(result.eval, []).append(MeasuredEvidence(series[-1], references[-1]))

    @cache
    def compare_models(ref: str, first: str, second: str) -> Comparison:
        series_by_subject = series_by_ref[ref]
        anchor = series_by_subject[first if first in series_by_subject else second][-1]
        a, b = (_find_counterpart(anchor, model, series_by_subject) or anchor for model in (first, second))
        return add_lead_conditions(compare_measurements(anchor.evaluation, anchor.metric, a, b), a, b)

    models_by_ref = _list_comparable_models(results)
    claimed = {
        position: compare_models(claim.by, claim.better, claim.than)
        for position, claim in enumerate(pack.decision.claims)
        if claim.better != claim.than and {claim.better, claim.than} <= set(models_by_ref.get(claim.by, ()))
    }
    return Analysis(
        results=tuple(results),
        comparisons=tuple(compare_models(*arguments) for arguments in _select_comparisons(pack, models_by_ref)),
        claims=tuple(assess_claims(claimed)),
        grader_checks=tuple(
            check_grader(pack.evals[i], labels, met_criteria.get(pack.evals[i].id, ()))
            for i, labels in inputs.grader_labels.items()
        ),
        arm_balances=tuple(filter(None, (check_arm_balance(evaluation, results) for evaluation in pack.evals))),
        coverage=tuple(compute_coverage(pack, policy_topics)),
        stages=group_results_by_stage(pack, results),
        orders=tuple(compare_rankings(pack, results, inputs.recomputed, compare_models)),
        recomputed=inputs.recomputed,
        id_overlaps=tuple(_find_all_id_overlaps(pack, inputs)),
        row_filters=tuple(find_row_filters(pack, inputs.cases)),
    )


def _measure_metric(pack: Pack, inputs: PackInputs, eval_index: int, metric: Metric) -> _SeriesBySubject:
    """Measure `metric` for each subject of an eval.

    A subject is omitted if any of its entries is unreadable or has duplicate rows, blanks with no `missing` policy or
    impossible counts. Rules report those, and an earlier period must not stand in for the latest.
    """
    evaluation = pack.evals[eval_index]
    series_by_subject: dict[str, list[Measurement]] = {}
    omitted = set()
    for index, source in enumerate(evaluation.results):
        cases, total = inputs.cases.get((eval_index, index)), evaluation.get_case_count(source)
        measurements = measure_periods(evaluation, source, metric, cases)
        if cases:
            has_blanks = any(len(measurement.blank_rows) for measurement in measurements)
            is_usable = not len(cases.find_duplicate_rows()) and not (has_blanks and evaluation.missing is None)
        else:
            is_usable = total is not None and total > 0 and 0 <= source.counts.get(metric.id, -1) <= total
        series_by_subject.setdefault(evaluation.get_subject(source), []).extend(measurements)
        if not is_usable:
            omitted.add(evaluation.get_subject(source))
    ordered = {
        subject: _order_series(series) for subject, series in series_by_subject.items() if subject not in omitted
    }
    for series in ordered.values():
        key = eval_index, evaluation.results.index(series[-1].source)
        if note := describe_selection_bias(evaluation, inputs.cases, key):
            series[-1] = replace(series[-1], selection_bias=note)
    return ordered


def _order_series(series: Sequence[Measurement]) -> list[Measurement]:
    """Sort `series` by period, and have each period expect the criterion's slices of the earlier ones."""
    requirement = series[0].metric.requirement
    column_key = (requirement.slice_column or "").casefold() if requirement else ""
    labels: dict[str, str] = {}
    ordered = []
    for measurement in sorted(series, key=lambda each: [each.period] if each.period else []):
        ordered.append(replace(measurement, expected_slices=tuple(labels.values())) if labels else measurement)
        for name, column in measurement.cases.slices.items() if measurement.cases else ():
            if name.casefold() == column_key:
                labels |= {normalize_label(text): text for text in column.texts if text}
    return ordered


def _find_counterpart(
    anchor: Measurement, subject: str | None, series_by_subject: _SeriesBySubject
) -> Measurement | None:
    """Return the measurement of `subject` in the period of `anchor`, or else its last before it, or else its first."""
    if subject and anchor.evaluation.pairwise and subject == anchor.evaluation.pairwise.against:
        return invert_win_rate(anchor, subject)
    if subject is None or (series := series_by_subject.get(subject)) is None:
        return None
    earlier = [each for each in series if not (anchor.period and each.period and each.period.start > anchor.period.end)]
    return earlier[-1] if earlier else series[0]


def _list_comparable_models(results: Sequence[Result]) -> dict[str, list[str]]:
    """Return the models of each ref, followed by a win rate's opponent."""
    models_by_ref: dict[str, dict[str, None]] = {}
    for ref, model in [*((r.ref, r.model) for r in results), *((r.ref, r.against) for r in results)]:
        if model:
            models_by_ref.setdefault(ref, {})[model] = None
    return {ref: list(models) for ref, models in models_by_ref.items()}


def _select_comparisons(pack: Pack, models_by_ref: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str, str]]:
    metrics = pack.index_metrics_by_ref()
    recommended = pack.decision.recommend or ""
    for ref, models in models_by_ref.items():
        if metrics[ref][0].kind == "ab-test":
            control, *arms = models
            yield from ((ref, arm, control) for arm in arms)
            yield from ((ref, recommended, arm) for arm in arms if recommended in arms and arm != recommended)
        else:
            first, *others = sorted(models, key=lambda model: model != recommended)
            yield from ((ref, first, other) for other in others)


def _find_all_id_overlaps(pack: Pack, inputs: PackInputs) -> Iterator[IdOverlap]:
    for eval_index, evaluation in enumerate(pack.evals):
        yield from find_id_overlaps(evaluation, {j: cases for (i, j), cases in inputs.cases.items() if i == eval_index})
