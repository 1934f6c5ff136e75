"""The result of running the rules on a pack."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from evidencepack.analysis.cases import Cases
from evidencepack.analysis.results import Analysis
from evidencepack.diagnostics.findings import Finding, KeyPath, Report
from evidencepack.diagnostics.rule import Rule
from evidencepack.linter.score_spans import ScoreSpan
from evidencepack.linter.text_rule import TextRule
from evidencepack.pack.applied_policy import AppliedPolicy
from evidencepack.pack.input_file import InputFile
from evidencepack.pack.schema.figure import Figure
from evidencepack.pack.schema.pack import Pack, Waiver
from evidencepack.provenance.filed_review import FiledReview
from evidencepack.provenance.git_records import CriterionHistory
from evidencepack.validation.context import RuleContext
from evidencepack.validation.pack_text import ScoreLocator, iter_text_fields, replace_spans

REDACTED_SCORE = "[…]"


class AppliedWaiver(NamedTuple):
    """An active waiver, and the errors that it waived."""

    waiver: Waiver
    findings: tuple[Finding, ...]


@dataclass(frozen=True, kw_only=True)
class InvalidPackReport(Report):
    """The findings for a pack.yaml that cannot be parsed, or in which a required value is invalid."""

    pack: None = None
    analysis: Analysis = field(default_factory=Analysis)


@dataclass(frozen=True, kw_only=True)
class CheckedPack(Report):
    """A pack with its results and its findings. It is the only input that can be rendered.

    If it has errors it is a draft, from which `validation.draft` has removed the rejected scores.
    """

    pack: Pack
    path: Path
    analysis: Analysis
    cases: Mapping[tuple[int, int], Cases] = field(repr=False)
    """By the index of the eval and of its `results` entry."""
    today: date
    rules: tuple[Rule, ...] = field(repr=False)
    """Every rule that was applied."""
    applied_waivers: tuple[AppliedWaiver, ...]
    inputs: tuple[InputFile, ...]
    """pack.yaml, followed by every file that was read for it."""
    complete: bool
    """False if `pack` contains a placeholder for an invalid required value. Not even a draft is rendered then."""
    strict: bool
    gate: bool
    policy: AppliedPolicy | None
    reviews: tuple[FiledReview, ...]
    criterion_history: CriterionHistory
    score_locator: ScoreLocator = field(repr=False, compare=False)
    context: RuleContext | None = field(repr=False, compare=False)
    """The input of the rules, to run them again for another date. None in a draft, because it is not redacted."""

    @property
    def draft(self) -> bool:
        """Whether the pack has errors."""
        return bool(self.errors)

    @cached_property
    def score_spans(self) -> Mapping[KeyPath, tuple[ScoreSpan, ...]]:
        """The public scores in each text field of `pack`, by key path."""
        return frozendict({key_path: self.find_score_spans(text) for key_path, text in iter_text_fields(self.pack)})

    def find_score_spans(self, text: str) -> tuple[ScoreSpan, ...]:
        """Return the spans of the public scores in `text`, which may be a field of the pack or any other text."""
        return self.score_locator.find_spans(text)

    def redact_scores(self, text: str) -> str:
        """Return `text` with each public score replaced by `[…]`."""
        return replace_spans(text, self.find_score_spans(text), REDACTED_SCORE)

    def redact_message(self, finding: Finding) -> str:
        """Return the message of `finding` without public scores. The computed results of an eval are kept."""
        quotes_text = any(isinstance(rule, TextRule) and rule.id == finding.rule for rule in self.rules)
        is_computed = finding.target is not None and self.pack.get_evaluation(finding.target) and not quotes_text
        return finding.message if is_computed else self.redact_scores(finding.message)

    def get_quoted_figures(self, text: str) -> list[Figure]:
        """Return the figures whose scores `text` quotes, in the pack's order."""
        figure_ids = {*span.figure_ids for span in self.find_score_spans(text)}
        return [figure for figure in self.pack.figures if figure.id in figure_ids]
