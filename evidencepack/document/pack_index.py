"""Look-ups on a checked pack that several sections, and the exports, share."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple

from evidencepack.analysis.results import Comparison, Estimate, Result
from evidencepack.diagnostics.findings import Finding, KeyPath
from evidencepack.document.number_format import FormattedEstimate, get_number_format
from evidencepack.document.text import (
    Identifier,
    Reference,
    Text,
    capitalize_first,
    format_id_as_title,
    join_list,
    join_text,
)
from evidencepack.pack.criteria.requirement import VERDICTS_WORST_FIRST
from evidencepack.pack.schema.criterion import Criterion
from evidencepack.pack.schema.evaluation import Eval
from evidencepack.pack.schema.metric import Metric
from evidencepack.pack.schema.numbers import is_same_setting
from evidencepack.pack.schema.pack import Pack
from evidencepack.pack.schema.period import Period
from evidencepack.pack.traversal import rewrite_texts, walk_values
from evidencepack.validation.checked_pack import AppliedWaiver, CheckedPack

_ACRONYM_PATTERN = re.compile(r"\b(?:auc|mrr|pii|ttft|[Nn]dcg|Auc|Mrr|Pii|Ttft)\b")
_RULES_THAT_QUOTE_FILES = ("unreadable-results", "duplicate-cases")
"""Their messages may hold a path of the build machine or a cell of a results file."""


@dataclass(frozen=True, kw_only=True)
class ResultRow:
    """A result with the entries of the pack that define it."""

    result: Result
    evaluation: Eval
    metric: Metric
    subject: str
    """The name of the model, the stage or both."""
    is_decision_relevant: bool
    is_recommended: bool

    @property
    def formatted(self) -> FormattedEstimate:
        return get_number_format(self.metric).format_estimate(self.result.estimate, self.metric.threshold)

    @property
    def heading(self) -> str:
        """`subject` at the start of a row or a sentence. A model's name keeps its case."""
        return self.subject if self.result.model else capitalize_first(self.subject.removeprefix("the "))

    @property
    def statistic(self) -> str:
        """The statistic in words, such as `weighted rate`."""
        name = self.metric.describe_statistic(self.result.trial_count)
        return f"weighted {name}" if self.evaluation.weight_column else name

    @property
    def is_self_reported(self) -> bool:
        return self.result.origin != "recomputed"


class ConfigurationDifference(NamedTuple):
    """How an eval's stated configuration departs from the deployment's."""

    changed: dict[str, str]
    """Production's values for the keys that the eval omits or changes."""
    extra: dict[str, str]
    """The eval's values for keys that production lacks."""

    def __bool__(self) -> bool:
        return bool(self.changed or self.extra)


class QuotedScores(NamedTuple):
    """A text of the pack that holds public scores."""

    key_path: KeyPath
    text: str


class PackIndex:
    """Index `checked` by id. `pack` has no public score in any text: `quoted_scores` holds the originals."""

    def __init__(self, checked: CheckedPack) -> None:
        self.checked, self.pack, self.analysis = checked, _redact_pack(checked), checked.analysis
        self.recommended = self.pack.get_model(self.pack.decision.recommend)
        self.metrics = self.pack.index_metrics_by_ref()
        self.model_names = {model.id: model.name for model in self.pack.models}
        self.rules = {rule.id: rule for rule in checked.rules}
        self.rows = tuple(map(self._create_row, self.analysis.results))
        self.relevant_rows = tuple(row for row in self.rows if row.is_decision_relevant)
        assessed = (row for row in self.relevant_rows if row.result.verdict)
        self.criterion_rows = sorted(assessed, key=lambda row: VERDICTS_WORST_FIRST.index(row.result.verdict))
        self.model_evaluations = [
            evaluation for evaluation in self.pack.evals if any(source.model for source in evaluation.results)
        ]
        # Anchors are numbered, because an id may hold characters that a URL fragment may not.
        self.figure_anchors = {figure.id: f"figure-{number}" for number, figure in enumerate(self.pack.figures, 1)}
        self.anchors = {
            **self.figure_anchors,
            **{ref: f"metric-{number}" for number, ref in enumerate(self.metrics, 1)},
            **{evaluation.id: f"eval-{number}" for number, evaluation in enumerate(self.pack.evals, 1)},
        }

    def _create_row(self, result: Result) -> ResultRow:
        evaluation, metric = self.metrics[result.ref]
        models = " against ".join(self.get_model_name(model) for model in (result.model, result.against) if model)
        stage = result.stage and f"{result.stage} stage"
        return ResultRow(
            result=result,
            evaluation=evaluation,
            metric=metric,
            subject=f"{models}, {result.stage} stage"
            if models and stage
            else models or (f"the {stage}" if stage else "the system"),
            is_decision_relevant=self.pack.is_decision_relevant(result.model),
            is_recommended=self.recommended is not None and result.model == self.recommended.id,
        )

    def get_model_name(self, model_id: str) -> str:
        """Return the name of the model `model_id`, or `model_id` itself if it names a stage."""
        return self.model_names.get(model_id, model_id)

    def get_rows(self, ref: str) -> list[ResultRow]:
        """Return the results of the metric, or of the whole eval, that `ref` names."""
        return [row for row in self.rows if ref in (row.result.ref, row.result.eval)]

    def assign_slots[T](self, list_name: str, items_by_id: Mapping[str, T]) -> list[T | None]:
        """Return the items of the list `list_name` in the order in which they are numbered.

        Reviewed items keep their positions, with None for each that was removed, and new items follow them.
        """
        reviewed_ids = [*review.record.item_ids.get(list_name, ()) for review in self.checked.reviews]
        return [items_by_id.get(item_id) for item_id in dict.fromkeys([*reviewed_ids, *items_by_id])]

    @cached_property
    def _metric_titles(self) -> dict[str, str]:
        titles = {
            ref: metric.name or _ACRONYM_PATTERN.sub(lambda word: word[0].upper(), format_id_as_title(metric.id))
            for ref, (_, metric) in self.metrics.items()
        }
        counts = Counter(titles.values())
        return {
            ref: f"{title} in {self.metrics[ref][0].id}" if counts[title] > 1 else title
            for ref, title in titles.items()
        }

    def get_metric_title(self, ref: str) -> str:
        """Return the readable name of the metric `ref`, with its eval's id if another metric has that name."""
        return self._metric_titles.get(ref, ref)

    def find_original_metric(self, ref: str) -> str | None:
        """Return the earlier metric whose measurement `ref` repeats in order to set a second criterion on it."""
        evaluation, metric = self.metrics[ref]
        labels = {"id", "name", "covers", "criterion", "better", "reported"}
        definition = metric.model_dump(exclude=labels), metric.direction
        for other in evaluation.metrics:
            if other is metric:
                break
            if metric.column and (other.model_dump(exclude=labels), other.direction) == definition:
                return evaluation.ref(other)
        return None

    def describe_criterion(self, metric: Metric) -> str:
        """Describe the criterion of `metric`, such as `at least 85% for each language`."""
        return metric.requirement.describe(self.model_names) if metric.requirement else "none"

    def cite_item(self, item_id: str) -> Text:
        """Name the metric, eval or figure `item_id`, with a reference to its table or section."""
        anchor = self.anchors.get(item_id)
        return join_text([self.name_item(item_id), Reference(anchor) if anchor else None], "")

    def cite_items(self, item_ids: list[str] | tuple[str, ...], limit: int = 8) -> Text:
        """Cite each distinct id of `item_ids`, up to `limit` of them."""
        return join_list(map(self.cite_item, dict.fromkeys(item_ids)), limit)

    def cite_result(self, row: ResultRow) -> Text:
        """Cite the metric of `row`, with its model or stage unless that is simply the recommended model."""
        subject = "" if row.is_recommended and not row.result.against else f" for {row.subject}"
        return t"{self.cite_item(row.result.ref)}{subject}"

    def describe_period(self, row: ResultRow, period: Period) -> str:
        """Name `period` of `row`, with the version that was run if it is not the one that the pack states."""
        version = self.find_other_version(row, period)
        return f"{period} (on version {version})" if version else str(period)

    def find_other_version(self, row: ResultRow, period: Period | None = None) -> str | None:
        """Return the version that `period` of `row` (by default the latest) was run on, if it is not the pack's."""
        model = self.pack.get_model(row.result.model)
        versions = (
            source.model_version
            for source in row.evaluation.results
            if (source.model, source.stage or row.result.stage) == (row.result.model, row.result.stage)
            and source.period in (period or row.result.period, None)
        )
        version = next(versions, None)
        return version if model and version and version.casefold() != model.version.casefold() else None

    def name_item(self, item_id: str) -> Text:
        """Return the readable name of the metric, figure or model `item_id`. Any other id is set as an identifier."""
        if item_id in self.metrics:
            return f"“{self.get_metric_title(item_id)}”"
        if item_id in self.figure_anchors and not self.pack.get_evaluation(item_id):
            return self.get_figure_name(item_id)
        return self.model_names.get(item_id) or Identifier(item_id)

    def get_figure_name(self, figure_id: str) -> str:
        """Return the benchmark of the figure `figure_id`, with its metric if another figure has that benchmark."""
        figure = next(figure for figure in self.pack.figures if figure.id == figure_id)
        is_shared = sum(other.benchmark == figure.benchmark for other in self.pack.figures) > 1
        return f"{figure.benchmark}, {figure.metric}" if is_shared else figure.benchmark

    def describe_finding(self, finding: Finding) -> Text:
        """Return the message of `finding` without public scores, and with names in place of quoted ids."""
        is_private = finding.rule in _RULES_THAT_QUOTE_FILES
        message = self.rules[finding.rule].summary if is_private else self.checked.redact_message(finding)
        return self.replace_quoted_ids(message)

    def replace_quoted_ids(self, message: str) -> Text:
        """Replace each id that `message` quotes in backticks with its readable name."""
        parts = re.split(r"(?:\b[Ff]igure )?`([^`]*)`", message)
        return join_text((self.name_item(part) if position % 2 else part for position, part in enumerate(parts)), "")

    def compare_configuration(self, evaluation: Eval) -> ConfigurationDifference:
        """Compare the configuration of `evaluation` with production's. An eval of a stage may omit or add keys."""
        production = self.pack.deployment.conditions
        stated = {key.casefold(): value for key, value in evaluation.conditions.items()}
        is_of_model = any(source.model for source in evaluation.results)
        changed = {
            key: value
            for key, value in production.items()
            if (is_of_model or key.casefold() in stated) and not is_same_setting(stated.get(key.casefold(), ""), value)
        }
        production_keys = {key.casefold() for key in production}
        extra = {key: value for key, value in evaluation.conditions.items() if key.casefold() not in production_keys}
        return ConfigurationDifference(changed, extra if is_of_model else {})

    @cached_property
    def comparisons(self) -> tuple[Comparison, ...]:
        """Each tested pair once, in one orientation, so that a difference has the same sign wherever it is printed."""
        pairs: dict[tuple[str, frozenset[str]], Comparison] = {}
        for comparison in (*self.analysis.comparisons, *(claim.comparison for claim in self.analysis.claims)):
            requirement = self.metrics[comparison.ref][1].requirement
            is_reversed = requirement is not None and requirement.reference_model == comparison.first
            key = comparison.ref, frozenset((comparison.first, comparison.second))
            pairs.setdefault(key, _reverse_comparison(comparison) if is_reversed else comparison)
        return tuple(pairs.values())

    @cached_property
    def applied_waivers(self) -> list[AppliedWaiver]:
        """The waivers in force, with no public score in their texts."""
        redacted = dict(zip(self.checked.pack.waivers, self.pack.waivers, strict=True))
        return [applied._replace(waiver=redacted[applied.waiver]) for applied in self.checked.applied_waivers]

    @cached_property
    def quoted_scores(self) -> tuple[QuotedScores, ...]:
        """The texts from which `pack` had public scores removed."""
        return tuple(
            QuotedScores(key_path, text)
            for key_path, text in walk_values(self.checked.pack)
            if isinstance(text, str) and self.checked.score_spans.get(key_path)
        )


def compare_with_run_date(evaluation: Eval, criterion: Criterion) -> Literal["before", "after", "same-day", "unknown"]:
    """Say when `criterion` was set relative to the run of `evaluation`, by the author's dates."""
    if not isinstance(run_date := evaluation.date, date):
        return "unknown"
    return "before" if criterion.set_on < run_date else "after" if criterion.set_on > run_date else "same-day"


def _redact_pack(checked: CheckedPack) -> Pack:
    spans = checked.score_spans
    return rewrite_texts(checked.pack, lambda path, text: checked.redact_scores(text) if spans.get(path) else text)


def _reverse_comparison(comparison: Comparison) -> Comparison:
    difference: Estimate = comparison.difference
    value, low, high = (None if x is None else -x for x in (difference.value, difference.high, difference.low))
    test = comparison.sign_test
    reversed_difference = difference._replace(value=value, low=low, high=high)
    return comparison._replace(
        first=comparison.second,
        second=comparison.first,
        difference=reversed_difference,
        lift=None,
        sign_test=test and test._replace(first_wins=test.second_wins, second_wins=test.first_wins),
    )
