"""A metric: one statistic of an eval's results, with its acceptance criterion."""

import math
from typing import Literal

from pydantic import Field

from evidencepack.diagnostics.findings import KeyPath
from evidencepack.pack.criteria import create_requirement
from evidencepack.pack.criteria.requirement import Requirement
from evidencepack.pack.schema.criterion import Criterion
from evidencepack.pack.schema.figure import Better, get_unit_kind
from evidencepack.pack.schema.numbers import Number
from evidencepack.pack.schema.statistic_types import STATISTIC_TYPES, StatisticName, StatisticType
from evidencepack.pack.schema.values import AnyCase, Id, Many, NumberLiteral, Record, Text, Topic

SECONDS_PER_UNIT: frozendict[str, float] = frozendict(
    ms=0.001, s=1, seconds=1, min=60, minutes=60, h=3600, hours=3600, days=86400
)
_UNIT_RANGES: frozendict[str | None, tuple[float, float]] = frozendict({"percent": (0, 100), "fraction": (0, 1)})


class PassMark(Record):
    """The condition under which a numeric cell counts towards a rate. Give one of the two."""

    at_least: NumberLiteral | None = Field(None, description="The lowest value that counts.")
    at_most: NumberLiteral | None = Field(None, description="The highest value that counts.")

    @property
    def number(self) -> Number | None:
        """The pass mark as written."""
        return self.at_least or self.at_most

    @property
    def value(self) -> float:
        """The pass mark, with a percentage converted to a fraction."""
        return self.number.value / (100 if self.number.percent else 1) if self.number else math.nan

    def __str__(self) -> str:
        return f"at {'least' if self.at_least else 'most'} {self.number}"


class Metric(Record):
    """One statistic of one column."""

    id: Id = Field(description="Text cites it as `[@eval.id]`.")
    name: Text | None = Field(None, description="A readable name, printed in place of the id.")
    column: Text | None = Field(None, description="The column of per-case values. Counts and votes need none.")
    columns: Many[Text] = Field(
        (), description="In place of `column`: one column per rater, read as repeats. Their agreement is computed."
    )
    statistic: AnyCase[StatisticName] = Field(description="How the cases are summarised.")
    covers: Many[Topic] = Field(description="The risk topics that it measures, such as `grounding` or `latency`.")
    unit: Text | None = Field(None, description="Printed after the value, such as `ms`.")
    better: Better | None = Field(None, description="May be left out when `at_least` or `at_most` implies it.")
    criterion: Criterion | None = Field(None, description="The acceptance criterion.")
    reported: dict[str, NumberLiteral] = Field(
        {}, description="Model or stage to a self-reported value, which is checked against the file."
    )
    worst: NumberLiteral | None = Field(
        None, description="The worst possible value of a case. It bounds a mean, and a missing case counts as this."
    )
    best: NumberLiteral | None = Field(
        None, description="The best possible value of a case, such as 5 for a rating. It bounds a mean."
    )
    pass_if: PassMark | None = Field(None, description="Turns a numeric column into a rate.")
    repeats: AnyCase[Literal["mean", "all", "any"]] = Field(
        "mean", description="How a rate combines the trials of a case: `mean`, `all` (pass^k) or `any` (pass@k)."
    )
    denominator_column: Text | None = Field(None, description="A `ratio` divides the total of `column` by this total.")
    since_column: Text | None = Field(
        None, description="Makes each value the time from this column's timestamp to `column`'s, in `unit`."
    )
    label_column: Text | None = Field(None, description="The true labels, for accuracy, precision, recall, F1 and AUC.")
    positive: Text | None = Field(None, description="The positive label, where labels are not 1/0 or true/false.")
    negative: Many[Text] = Field(
        (), description="The column's other labels. Needed when no case has the positive label, to rule out a typo."
    )

    @property
    def title(self) -> str:
        """The name to print."""
        return self.name or self.id

    @property
    def statistic_type(self) -> StatisticType:
        """The traits of `statistic`."""
        return STATISTIC_TYPES[self.statistic]

    @property
    def is_proportion(self) -> bool:
        """Whether the value lies between 0 and 1."""
        return self.statistic_type.is_proportion

    @property
    def requirement(self) -> Requirement | None:
        """The meaning of `criterion`, or None if it is absent or malformed."""
        return create_requirement(self)

    @property
    def direction(self) -> Literal["higher", "lower"]:
        """Which values are better."""
        return self.better or ("lower" if self.criterion and self.criterion.at_most else "higher")

    @property
    def sign(self) -> int:
        """1 if higher is better, and -1 if lower is."""
        return 1 if self.direction == "higher" else -1

    @property
    def cell_sign(self) -> int:
        """1 if a higher cell gives a better result, and -1 if a lower one does. `pass_if` can reverse `sign`."""
        return -self.sign if self.pass_if and self.pass_if.at_most else self.sign

    @property
    def is_latency(self) -> bool:
        """Whether each cell is a time that measures latency."""
        is_numeric = not self.is_proportion or self.pass_if is not None
        return is_numeric and "latency" in self.covers and (self.unit or "").lower() in SECONDS_PER_UNIT

    @property
    def one_percent(self) -> float:
        """The value of `1%` on this metric's scale."""
        return 1 if not self.is_proportion and get_unit_kind(self.unit) == "percent" else 0.01

    @property
    def threshold(self) -> float | None:
        """The criterion's limit on the metric's own value, if it has one."""
        return self.requirement.threshold if self.requirement else None

    @property
    def value_range(self) -> tuple[float, float]:
        """The limits that the statistic, the unit, `worst` and `best` imply. An unknown limit is infinite."""
        if self.is_proportion:
            return 0, 1
        is_non_negative = (self.unit or "").lower() in SECONDS_PER_UNIT or {"latency", "cost"} & set(self.covers)
        low, high = _UNIT_RANGES.get(get_unit_kind(self.unit), (0 if is_non_negative else -math.inf, math.inf))
        lowest, highest = (self.worst, self.best)[:: self.sign]
        return self.convert_to_scale(lowest) if lowest else low, self.convert_to_scale(highest) if highest else high

    def convert_to_scale(self, number: Number) -> float:
        """Convert `number`, which may be a percentage, to the scale of this metric's values."""
        return number.value / (1 / self.one_percent) if number.percent else number.value

    def get_numbers(self) -> dict[KeyPath, Number]:
        """Return each number that is written on this metric's scale, by its key path relative to the metric."""
        numbers: dict[KeyPath, Number | None] = {("worst",): self.worst, ("best",): self.best}
        numbers = {} if self.pass_if else numbers
        numbers |= {("criterion", key): value for key, value in self.criterion or () if isinstance(value, Number)}
        return {key_path: number for key_path, number in numbers.items() if number}

    def describe_statistic(self, trial_count: int | None = None) -> str:
        """Name the statistic in words, with the pass mark and the rule that combines `trial_count` trials."""
        k = trial_count or "k"
        unit = f" {self.unit}" if self.unit else ""
        outcome = f"score {self.pass_if}{unit}" if self.pass_if else "pass" if self.sign > 0 else "have the outcome"
        trials = "ratings" if self.columns else "trials"
        if self.repeats == "all":
            return f"pass^{k}, the share of cases that {outcome} in all {k} {trials}"
        if self.repeats == "any":
            return f"pass@{k}, the share of cases that {outcome} in at least one of {k} {trials}"
        if self.pass_if:
            return f"share of {trials if trial_count or self.columns else 'cases'} that {outcome}"
        if self.denominator_column:
            return f"total {self.column} divided by total {self.denominator_column}"
        return self.statistic_type.label
