"""`at_least` or `at_most`, on the whole sample or on `each` slice of a column."""

import math
from collections.abc import Iterator, Mapping
from typing import cast, override

from evidencepack.pack.criteria.requirement import (
    VERDICTS_WORST_FIRST,
    Conflict,
    Evidence,
    Outcome,
    Requirement,
    compute_verdict,
)
from evidencepack.pack.schema.numbers import Number


class Threshold(Requirement):
    """Met when the worse confidence bound clears the threshold.

    With `each`, every slice must clear it. That is an intersection-union test, so "met" needs no adjustment.
    """

    kind = "threshold"
    key_sets = ({"at_least"}, {"at_most"}, {"at_least", "each"}, {"at_most", "each"})

    @property
    def _number(self) -> Number:
        return cast(Number, self.criterion.at_least or self.criterion.at_most)

    @property
    def _sign(self) -> int:
        return 1 if self.criterion.at_least else -1

    @property
    @override
    def limit(self) -> float:
        return self.metric.convert_to_scale(self._number)

    @property
    @override
    def threshold(self) -> float:
        return self.limit

    @property
    @override
    def slice_column(self) -> str | None:
        return self.criterion.each

    @override
    def describe(self, model_names: Mapping[str, str] = frozendict()) -> str:
        unit = "" if self.metric.is_proportion or self._number.percent else self.metric.unit or ""
        # Beside a result of 3.0%, a limit of 0.5 would be read as 0.5%.
        is_fraction = self.metric.statistic_type.is_percentage and not self._number.percent
        number = f"{100 * self.limit:.10g}%" if is_fraction else self._number
        text = f"at {'least' if self._sign > 0 else 'most'} {number} {unit}".strip()
        return f"{text} for each {self.slice_column}" if self.slice_column else text

    @override
    def evaluate(self, evidence: Evidence, growth: float = 1) -> Outcome:
        if self.slice_column is None:
            interval = evidence.get_curve().compute_interval(growth=growth)
            return Outcome(compute_verdict(interval, self.limit, self._sign), interval)
        outcomes: list[tuple[int, float, str, Outcome]] = []
        for label, curve in evidence.get_slice_curves(self.slice_column).items():
            interval = curve.compute_interval(growth=growth)
            verdict = compute_verdict(interval, self.limit, self._sign)
            score = -math.inf if math.isnan(interval.value) else self._sign * interval.value
            outcomes.append((VERDICTS_WORST_FIRST.index(verdict), score, label, Outcome(verdict, interval, (label,))))
        return min(outcomes)[-1]

    @override
    def is_vacuous(self, value_range: tuple[float, float] | None = None) -> bool:
        worst = (value_range or self.metric.value_range)[self._sign < 0]
        return self._sign * (worst - self.limit) >= 0

    @override
    def get_strictness(self) -> Mapping[str, float]:
        scopes = ("all cases", *filter(None, [self.slice_column]))
        return {f"threshold for {scope.casefold()}": self._sign * self.limit for scope in scopes}

    @override
    def find_conflicts(self) -> Iterator[Conflict]:
        if self.limit and self.metric.sign != self._sign:
            message = f"The metric has `better: {self.metric.better}`, but its criterion is “{self.describe()}”."
            yield Conflict(("criterion",), message, "Use `at_least` if higher is better, and `at_most` if lower is.")
