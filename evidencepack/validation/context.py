"""The input and output types of a pack rule."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from evidencepack.analysis.pack_inputs import PackInputs
from evidencepack.analysis.results import Analysis, Result
from evidencepack.diagnostics.findings import Finding, KeyPath, Location
from evidencepack.diagnostics.rule import Rule
from evidencepack.pack.applied_policy import AppliedPolicy
from evidencepack.pack.loaded_pack import LoadedPack
from evidencepack.pack.schema.metric import Metric
from evidencepack.pack.schema.pack import Pack, Waiver
from evidencepack.pack.traversal import walk_values
from evidencepack.provenance.filed_review import LoadedReviews
from evidencepack.provenance.git_records import CriterionHistory
from evidencepack.validation.pack_text import PackText
lazy from evidencepack.provenance.review_log import LogEntry, build_findings_log


class Violation(NamedTuple):
    """One violation of a pack rule, which the engine converts to a finding."""

    key_path: KeyPath
    """The value in pack.yaml that it concerns. It determines the location and the waiver target."""
    message: str
    hint: str
    location: Location | None = None
    """A position in another file, which replaces that of `key_path`."""
    gated: bool = True
    """False exempts this violation of a gated rule from `--gate`."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RuleContext:
    """Everything that a pack rule may read."""

    loaded: LoadedPack
    inputs: PackInputs
    analysis: Analysis
    text: PackText
    today: date
    rules: Mapping[str, Rule]
    """Every rule that is applied, including the text rules, by id."""
    policy: AppliedPolicy | None
    reviews: LoadedReviews
    criterion_history: CriterionHistory
    findings: tuple[Finding, ...] = ()
    """The findings of the other rules. It is filled only for a rule that sets `reads_findings`."""

    @property
    def pack(self) -> Pack:
        """The partially validated pack."""
        return self.loaded.pack

    @cached_property
    def pack_values(self) -> tuple[tuple[KeyPath, object], ...]:
        """The pack and each value in it, with its key path."""
        return tuple(walk_values(self.pack))

    @cached_property
    def findings_log(self) -> tuple[LogEntry, ...]:
        """The findings and conditions of the reviews, with the pack's responses."""
        return build_findings_log(self.reviews.filed, self.pack) if self.reviews.filed else ()

    @cached_property
    def valid_evaluation_ids(self) -> frozenset[str]:
        """The ids of the evals that have results, and no error in their models or case counts."""
        return frozenset(result.eval for result in get_valid_results(self.loaded, self.inputs, self.analysis))

    @cached_property
    def has_all_results(self) -> bool:
        """Whether every eval was read and analysed, so that what the results lack is really untested."""
        computed_refs = {result.ref for result in self.analysis.results if result.eval in self.valid_evaluation_ids}
        is_valid = self.loaded.has_valid_recommendation and self.loaded.is_subtree_valid("evals")
        return is_valid and not self.inputs.failures and computed_refs >= self.pack.index_metrics_by_ref().keys()

    def iter_active_waivers(self) -> Iterator[tuple[int, Waiver]]:
        """Yield the index and the value of each valid, unexpired waiver of a waivable rule."""
        for index, waiver in enumerate(self.pack.waivers):
            rule = self.rules.get(waiver.rule)
            is_current = waiver.expires >= self.today and self.loaded.is_subtree_valid("waivers", index)
            if rule and rule.waivable and is_current:
                yield index, waiver

    def iter_deciding_results(self) -> Iterator[tuple[KeyPath, Metric, Result]]:
        """Yield each result that counts towards the decision, with its metric and the metric's key path."""
        if not self.loaded.has_valid_recommendation:
            return
        results_by_ref: dict[str, list[Result]] = {}
        for result in self.analysis.results:
            if result.eval in self.valid_evaluation_ids and self.pack.is_decision_relevant(result.model):
                results_by_ref.setdefault(result.ref, []).append(result)
        for key_path, evaluation, metric in self.pack.iter_metrics():
            for result in results_by_ref.pop(evaluation.ref(metric), ()):
                yield key_path, metric, result


def get_valid_results(loaded: LoadedPack, inputs: PackInputs, analysis: Analysis) -> tuple[Result, ...]:
    """Return the results of `analysis`, except those of evals whose models or case counts have an error."""
    evaluations = loaded.pack.evals
    invalid_ids = {
        evaluation.id for index, evaluation in enumerate(evaluations) if not loaded.has_valid_subjects(index)
    }
    for (evaluation_index, source_index), cases in inputs.cases.items():
        evaluation = evaluations[evaluation_index]
        stated_count = evaluation.get_case_count(evaluation.results[source_index])
        if stated_count is not None and not cases.matches_count(stated_count):
            invalid_ids.add(evaluation.id)
    return tuple(result for result in analysis.results if result.eval not in invalid_ids)
