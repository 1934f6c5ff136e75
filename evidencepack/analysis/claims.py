"""Tests the leads that `decision.claims` states."""

from collections.abc import Iterator, Mapping

from evidencepack.analysis.assessments import describe_omitted_cases
from evidencepack.analysis.comparisons import compare_measurements
from evidencepack.analysis.measurements import Measurement
from evidencepack.analysis.results import Comparison, TestedClaim, WorstCase
from evidencepack.stats.differences import adjust_p_values_holm
from evidencepack.stats.intervals import ALPHA
lazy from evidencepack.analysis.interpretations import iter_interpretations


def add_lead_conditions(comparison: Comparison, first: Measurement, second: Measurement) -> Comparison:
    """Return `comparison` with a failed `worst_case` if omitted cases or ambiguous cells could explain its lead."""
    if not comparison.is_significant:
        return comparison
    leading, trailing = (first, second) if comparison.leader == first.subject else (second, first)
    # `result-mismatch` reports a file that has another count than the one stated for it.
    stated_count = leading.evaluation.get_case_count(leading.source)
    has_stated_count = leading.period or stated_count == leading.case_count
    if has_stated_count and (note := describe_omitted_cases(leading)):
        return _reject_lead(comparison, "with allowance for the omitted cases", note)
    for sides, assumption, remedy, _ in iter_interpretations([leading, trailing], uses_criterion=False):
        other = compare_measurements(leading.evaluation, leading.metric, *sides)
        if not other.is_significant or other.leader != comparison.leader:
            return _reject_lead(comparison, f"if {assumption}", remedy)
    return comparison


def _reject_lead(comparison: Comparison, condition: str, remedy: str) -> Comparison:
    return comparison._replace(worst_case=WorstCase(1, 0, 0, 0, condition, remedy), t_test_p_value=None)


def assess_claims(comparisons: Mapping[int, Comparison]) -> Iterator[TestedClaim]:
    """Yield the test of each claim in `comparisons`, by position. A lead must also hold in its worst case."""
    stated = [_fill_p_value(each.p_value) for each in comparisons.values()]
    worst_cases, lenient = [], []
    for p_value, each in zip(stated, comparisons.values(), strict=True):
        worst_cases.append(max(p_value, each.worst_case.p_value) if each.worst_case else p_value)
        lenient.append(min(worst_cases[-1], _fill_p_value(each.t_test_p_value)))
    for (position, comparison), stated_p, adjusted_p, lenient_p in zip(
        comparisons.items(), *map(adjust_p_values_holm, (stated, worst_cases, lenient)), strict=True
    ):
        has_lead = comparison.leader == comparison.first
        yield TestedClaim(
            position=position,
            comparison=comparison,
            adjusted_p=None if comparison.p_value is None else adjusted_p,
            supported=has_lead and adjusted_p < ALPHA,
            fails_worst_case=has_lead and comparison.worst_case is not None and stated_p < ALPHA <= adjusted_p,
            is_inconclusive=has_lead and comparison.t_test_p_value is not None and lenient_p < ALPHA <= adjusted_p,
        )


def _fill_p_value(p_value: float | None) -> float:
    return 1.0 if p_value is None else p_value
