"""The records that analysis computes from a pack's evals."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from evidencepack.pack.criteria.requirement import Verdict as Verdict
from evidencepack.pack.schema.period import Period
from evidencepack.stats.intervals import ALPHA
lazy from evidencepack.pairwise.ratings import AuditMeasure

type Audit = tuple[AuditMeasure, ...]


class Estimate(NamedTuple):
    """A computed number with its 95% confidence interval. `unavailable` explains any of the three that is None."""

    value: float | None
    low: float | None
    high: float | None
    n: int
    method: str
    unit: str
    """`fraction` for a proportion or a difference of two, and otherwise the metric's unit or ""."""
    unavailable: str | None = None
    clusters: int | None = None
    effective_n: float | None = None
    """The number of independent cases that would give a clustered or weighted rate the same variance."""


class Assessment(NamedTuple):
    """The outcome of a criterion."""

    kind: str
    verdict: Verdict
    note: str | None = None
    """For an inconclusive verdict, a sentence that states what is needed."""
    required_cases: int | None = None
    estimate: Estimate | None = None
    """The quantity that was compared with the limit: the metric, a slice, a difference or a gap."""
    slice_labels: tuple[str, ...] = ()
    """The deciding slice, or the higher and the lower slice of the deciding gap."""
    failure_count: int | None = None
    remedy: str | None = None
    """What the pack's author should do about an inconclusive verdict, if another run would not help."""


class Slice(NamedTuple):
    """The estimate for the rows that have one `label` in one `column`."""

    column: str
    label: str
    estimate: Estimate
    verdict: Verdict | None = None
    """This slice alone against the metric's threshold."""
    fails_adjusted: bool = False
    """Whether it fails the threshold even with a Bonferroni adjustment for all slices of the result."""


class PeriodResult(NamedTuple):
    """The result of one monitoring period."""

    period: Period
    estimate: Estimate
    assessment: Assessment | None
    total: int
    missing: int

    @property
    def verdict(self) -> Verdict | None:
        """The criterion's verdict in this period."""
        return self.assessment.verdict if self.assessment else None


class RaterAgreement(NamedTuple):
    """Krippendorff's alpha among the raters of a metric."""

    alpha: Estimate
    scale: Literal["nominal", "ordinal", "interval"]
    rater_count: int


class ConfusionMatrix(NamedTuple):
    """Unweighted case counts by true class and predicted class, and the recall of each true class."""

    labels: tuple[str, ...]
    predicted_labels: tuple[str, ...]
    """`labels`, then "(other)" and "(blank)" if they occur."""
    counts: tuple[tuple[int, ...], ...]
    """Indexed by true class, then by predicted class."""
    recalls: tuple[Estimate, ...]


@dataclass(frozen=True, kw_only=True)
class Result:
    """One metric of one model or stage. With periods, every field but `periods` describes the latest."""

    ref: str
    """`eval.metric`"""
    eval: str
    metric: str
    model: str | None
    stage: str | None
    estimate: Estimate
    origin: Literal["recomputed", "typed-counts"]
    assessment: Assessment | None
    source_index: int
    """The index of its entry in the eval's `results`."""
    total: int
    """Cases, including those that were excluded."""
    row_count: int = 0
    """Rows, or ratings where the metric has one column per rater."""
    missing: int = 0
    """Cases with at least one blank or errored cell. The eval's `missing` says what those count as."""
    missing_rows: int = 0
    """How many of `row_count` are blank or errored."""
    excluded_cases: int = 0
    """Cases that were left out entirely."""
    slices: tuple[Slice, ...] = ()
    """By column, worst first."""
    period: Period | None = None
    periods: tuple[PeriodResult, ...] = ()
    """In time order."""
    trial_count: int | None = None
    """The repeats or ratings of each case, if every case has the same number and it is more than one."""
    failed_count: int | None = None
    """None for a statistic under which a single case cannot fail."""
    failed_cases: tuple[str, ...] = ()
    """The printable ids of the first failed cases."""
    rater_agreement: RaterAgreement | None = None
    confusion: ConfusionMatrix | None = None
    harness: str | None = None
    """The harness whose log the cases were read from."""
    logged_model: str | None = None
    """The model that the log records."""
    stated: float | None = None
    """The value that the log states, under the harness's own treatment of errors."""
    against: str | None = None
    """The opponent, for a win rate."""

    @property
    def verdict(self) -> Verdict | None:
        """The criterion's verdict, or None if no criterion applies."""
        return self.assessment.verdict if self.assessment else None

    @property
    def verdict_note(self) -> str | None:
        """For an inconclusive verdict, a sentence that states what is needed."""
        return self.assessment.note if self.assessment else None

    @property
    def part_estimates(self) -> list[Estimate]:
        """The estimate of each slice and of each period."""
        return [*(each.estimate for each in self.slices), *(each.estimate for each in self.periods)]


class SignTest(NamedTuple):
    """The exact test of which of two models is better on more of the independent units."""

    first_wins: int
    second_wins: int
    unit: Literal["case", "cluster"]
    p_value: float


class WorstCase(NamedTuple):
    """The test of a lead with every blank counted against it, with and without the extra trials of some cases."""

    p_value: float
    """The larger of the two p-values, or 1 if the lead ends."""
    leading_blank_count: int
    """The leader's cases with an excluded cell, which is counted at the worst value."""
    trailing_blank_count: int
    """The other model's cases with a blank or errored cell, which is counted at the best value."""
    extra_trial_count: int
    condition: str | None = None
    """A clause that states another condition under which the lead is not shown. The counts are then 0."""
    remedy: str | None = None


class Comparison(NamedTuple):
    """A two-sided test of `first` minus `second`. `p_value` is below 0.05 exactly when the interval excludes 0."""

    ref: str
    first: str
    second: str
    difference: Estimate
    p_value: float | None
    paired: bool
    leader: str | None
    """The model with the better estimate, whether or not the difference is significant."""
    lift: Estimate | None
    """For separate arms of a rate: the difference as a fraction of `second`."""
    sign_test: SignTest | None = None
    """For a paired rate or mean. It can show a consistent lead too small to bound, but never supports a claim."""
    t_test_p_value: float | None = None
    """For means with no blanks or extra trials. It makes a claim inconclusive, and never supports one."""
    worst_case: WorstCase | None = None
    """Set for a significant lead that blank cells or unequal numbers of trials could have helped."""

    @property
    def is_significant(self) -> bool:
        """Whether the difference is statistically significant at 5%."""
        return self.p_value is not None and self.p_value < ALPHA

    @property
    def fails_worst_case(self) -> bool:
        """Whether the lead is significant as stated, and not under `worst_case`."""
        return self.worst_case is not None and self.worst_case.p_value >= ALPHA


class TestedClaim(NamedTuple):
    """The test of one entry of `decision.claims`."""

    position: int
    """Its index in `decision.claims`."""
    comparison: Comparison
    """`first` is the model that is claimed to be better."""
    adjusted_p: float | None
    """The larger of the comparison's two p-values, Holm-adjusted across the pack's claims."""
    supported: bool
    fails_worst_case: bool = False
    """Whether it is unsupported only because of the comparison's `worst_case`."""
    is_inconclusive: bool = False
    """Whether it is unsupported, although Student's t test with the same adjustment shows the lead."""


class GraderCheck(NamedTuple):
    """A grader's agreement with reference labels."""

    eval: str
    agreement: Estimate
    kappa: Estimate
    false_pass: Estimate
    """Of the cases that the reference labels fail, the share that the grader passes."""
    unlabelled: int
    false_fail: Estimate
    """Of the cases that the reference labels pass, the share that the grader fails."""
    overturned: tuple[tuple[str, str | None], ...]
    """The ref and model of each met criterion that is no longer met once corrected for those two error rates."""

    @property
    def is_better_than_chance(self) -> bool:
        """Whether the lower confidence bound of kappa is above 0."""
        return self.kappa.low is not None and self.kappa.low > 0


class ArmBalance(NamedTuple):
    """The sample-ratio test of an A/B test's arms."""

    eval: str
    arms: tuple[str, ...]
    sizes: tuple[int, ...]
    planned_shares: tuple[float, ...]
    p_value: float

    @property
    def is_unbalanced(self) -> bool:
        """Whether the sizes differ from the plan at the 0.1% level."""
        return self.p_value < 0.001


class IdOverlap(NamedTuple):
    """How the case ids of two models' results match, where they are expected to."""

    eval: str
    first: str
    second: str
    first_index: int
    """The index of the first model's entry in the eval's `results`."""
    second_index: int
    shared_count: int
    first_only_count: int
    second_only_count: int
    first_example: str | None
    """A printable id that only the first model's results have."""
    second_example: str | None

    @property
    def is_partial(self) -> bool:
        """Whether some ids match and others do not."""
        return self.shared_count > 0 and self.first_only_count + self.second_only_count > 0

    @property
    def is_disjoint(self) -> bool:
        """Whether no id matches."""
        return self.shared_count == 0


class RowFilter(NamedTuple):
    """The effect of one results entry's `select` on a table."""

    eval: str
    source_index: int
    file: str
    select: Mapping[str, str]
    total_rows: int
    selected_rows: int
    unread_rows: int
    """Rows of the table that no results entry of the pack reads."""


class Coverage(NamedTuple):
    """Whether a risk topic is measured."""

    topic: str
    status: Literal["measured", "gap", "not-covered"]
    required: bool
    refs: tuple[str, ...]
    """The metrics that measure it on the recommended model or a stage."""
    gap: str | None
    """The author's reason, if a gap is declared."""


class Stage(NamedTuple):
    """The results of one pipeline stage."""

    name: str
    results: tuple[Result, ...]
    """Empty for a stage that nothing measures."""
    weakest: bool


class OrderContrast(NamedTuple):
    """The models that a public figure and a metric share, best first by each."""

    figure: str
    ref: str
    public_order: tuple[str, ...]
    evaluation_order: tuple[str, ...]
    disagrees: bool
    """Whether some pair is reversed, and differs significantly both in the figure and on the metric."""


class RecomputedScore(NamedTuple):
    """One model's score, computed from a figure's votes."""

    model: str
    estimate: Estimate
    typed: bool
    """Whether the pack also states a score."""


class RecomputedFigure(NamedTuple):
    """A public figure, computed from its raw votes. Values are in the figure's unit."""

    figure: str
    scores: tuple[RecomputedScore, ...]
    method: str
    interval: str
    judges: tuple[str, ...]
    """As the log names them, unless they are many."""
    votes: int
    limits: tuple[str, ...]
    caveats: tuple[str, ...]
    """Sentences on the votes that were left out."""
    audit: Audit
    """Its models and directions use the pack's model ids."""


class Analysis(NamedTuple):
    """Everything that is computed for a pack."""

    results: tuple[Result, ...] = ()
    comparisons: tuple[Comparison, ...] = ()
    """The recommended model, or else the first, against each other. In an A/B test, also each arm against the first."""
    claims: tuple[TestedClaim, ...] = ()
    grader_checks: tuple[GraderCheck, ...] = ()
    arm_balances: tuple[ArmBalance, ...] = ()
    coverage: tuple[Coverage, ...] = ()
    stages: tuple[Stage, ...] = ()
    orders: tuple[OrderContrast, ...] = ()
    recomputed: tuple[RecomputedFigure, ...] = ()
    id_overlaps: tuple[IdOverlap, ...] = ()
    row_filters: tuple[RowFilter, ...] = ()
