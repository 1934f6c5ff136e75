"""Matters for the reviewer: every finding, waiver and computed fact that counts against the recommendation."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain, groupby
from typing import NamedTuple

from evidencepack.diagnostics.findings import Finding
from evidencepack.diagnostics.rule import Seriousness
from evidencepack.diagnostics.text_formatting import format_count, format_list
from evidencepack.document.assessments import get_assessed_quantity
from evidencepack.document.change_wording import format_metric_change
from evidencepack.document.number_format import PLAIN, format_date
from evidencepack.document.pack_index import PackIndex
from evidencepack.document.text import (
    Alert,
    Identifier,
    Prose,
    Reference,
    Stated,
    Strong,
    Text,
    Verbatim,
    format_id_as_title,
    join_list,
    join_text,
    quote_list,
    quote_sentence,
    quote_value,
)
from evidencepack.document.wording import describe_estimate, describe_result, describe_slice
from evidencepack.history.changes import PackChanges
from evidencepack.provenance.git_records import GitState
from evidencepack.provenance.review_log import build_findings_log
from evidencepack.validation.rules import metric_without_criterion, rival_leads, slice_not_met

_LABELS = frozendict(
    {
        Seriousness.FAILED_CRITERION: "Criterion not met",
        Seriousness.FAILED_SLICE: "Failing slice",
        Seriousness.OVERDUE_MONITORING: "Overdue monitoring",
        Seriousness.OPEN_REVIEW: "Open review item",
        Seriousness.INCONCLUSIVE_CRITERION: "Inconclusive",
        Seriousness.MISSING_CRITERION: "No effective criterion",
        Seriousness.OMITTED_DATA: "Test design",
        Seriousness.GRADER_QUALITY: "Grader quality",
        Seriousness.RIVAL_LEAD: "A rival’s lead",
        Seriousness.CHANGED_CRITERION: "Criterion history",
        Seriousness.EVIDENCE_QUALITY: "Evidence quality",
        Seriousness.UNTESTED_RISK: "Missing evidence",
        Seriousness.WAIVER: "Waiver",
        Seriousness.PUBLIC_RESULT: "Public results",
    }
)
_ERROR_RANK = -1
_MIN_RATER_AGREEMENT = 2 / 3
MAX_QUOTED_NOTES = 3


class Matter(NamedTuple):
    number: int
    label: str
    text: Text
    rule: str | None = None
    """The id of the rule that reported it, if one did."""

    @property
    def is_public_note(self) -> bool:
        return self.label == _LABELS[Seriousness.PUBLIC_RESULT]


class _Candidate(NamedTuple):
    rank: int
    label: str
    text: Text
    rule: str | None = None


def list_matters(
    index: PackIndex, git: GitState | None = None, changes: PackChanges | None = None
) -> tuple[Matter, ...]:
    """List the matters of the pack in `index`, most serious first. `git` and `changes` add what its history shows."""
    candidates = chain(
        _list_findings(index),
        _list_open_conditions(index),
        _list_weak_slices(index),
        _list_earlier_breaches(index),
        _list_regressions(index, changes),
        _list_results_without_criterion(index),
        _list_evidence_limits(index, git),
        _list_weak_agreement(index),
        _list_rival_estimates(index),
        _list_untested_risks(index),
        _list_unstated_facts(index),
        _list_waivers(index),
        _list_public_notes(index),
    )
    ordered = sorted(candidates, key=lambda candidate: candidate.rank)
    return tuple(Matter(number, *candidate[1:]) for number, candidate in enumerate(ordered, 1))


def is_public_finding(index: PackIndex, finding: Finding) -> bool:
    """Return True if `finding` is a warning about a public benchmark result."""
    is_of_figure = finding.target in index.figure_anchors and not index.pack.get_evaluation(finding.target or "")
    return finding.severity == "warning" and is_of_figure


def find_late_commits(index: PackIndex, git: GitState) -> list[str]:
    """Return the metrics whose criterion took its present value in a commit dated after the run."""
    run_dates = {
        row.result.ref: row.evaluation.date for row in index.criterion_rows if isinstance(row.evaluation.date, date)
    }
    return [
        origin.ref
        for origin in git.criteria
        if origin.committed_on and origin.committed_on > run_dates.get(origin.ref, date.max)
    ]


def _create_candidate(seriousness: Seriousness, text: Text, label: str = "", rule: str | None = None) -> _Candidate:
    return _Candidate(seriousness, label or _LABELS[seriousness], text, rule)


def _list_findings(index: PackIndex) -> Iterator[_Candidate]:
    for finding in index.checked.findings:
        if is_public_finding(index, finding):
            continue
        anchor = index.anchors.get(finding.metric_ref or finding.target or "")
        text = join_text([index.describe_finding(finding), Reference(anchor) if anchor else None], "")
        if finding.severity == "error":
            yield _Candidate(_ERROR_RANK, "Error", text, finding.rule)
        else:
            rule = index.rules.get(finding.rule)
            yield _create_candidate(rule.seriousness if rule else Seriousness.EVIDENCE_QUALITY, text, rule=finding.rule)


def _list_open_conditions(index: PackIndex) -> Iterator[_Candidate]:
    """Yield each condition of an approval that no review has closed, except those that `overdue-condition` reports."""
    for entry in build_findings_log(index.checked.reviews, index.pack):
        if entry.kind == "condition" and entry.status != "closed" and not entry.is_overdue(index.checked.today):
            due = f" It is due on {format_date(entry.due)}." if entry.due else ""
            text = t"Condition {entry.id} by {Verbatim(entry.raised_in.reviewer)} has not been closed by a reviewer"
            yield _create_candidate(Seriousness.OPEN_REVIEW, text + t"{Reference('findings-log')}.{due}")


def _list_weak_slices(index: PackIndex) -> Iterator[_Candidate]:
    """Yield the slices whose estimate misses the threshold, except those that `slice-not-met` reports."""
    reported = {finding.metric_ref for finding in index.checked.findings if finding.rule == slice_not_met.RULE.id}
    for row in index.criterion_rows:
        if (threshold := row.metric.threshold) is None:
            continue
        is_reported = row.result.ref in reported and row.result.verdict != "not-met"
        shortfalls = {
            part: (threshold - part.estimate.value) * row.metric.sign
            for part in row.result.slices
            if part.estimate.value is not None and not (part.fails_adjusted and is_reported)
        }
        if not (weak := [part for part, shortfall in shortfalls.items() if shortfall > 1e-12]):
            continue
        worst = max(weak, key=shortfalls.__getitem__)
        count = format_count(len(weak), "further slice" if is_reported else "slice")
        text = t"In {index.cite_result(row)}, the estimate misses the threshold in {count}: "
        text += t"{'the worst is ' * (len(weak) > 1)}{describe_slice(row, worst)}."
        if any(part.fails_adjusted for part in weak):
            yield _create_candidate(Seriousness.FAILED_SLICE, text)
        else:
            text += t" Once adjusted for the number of slices, that is not significant."
            yield _create_candidate(Seriousness.INCONCLUSIVE_CRITERION, text, "Weak slice")


def _list_earlier_breaches(index: PackIndex) -> Iterator[_Candidate]:
    for row in index.criterion_rows:
        breaches: list[Text] = []
        for result in row.result.periods[:-1]:
            if result.verdict == "not-met":
                value = get_assessed_quantity(index, row, result.assessment, result.estimate).formatted.value
                breaches.append(t"{index.describe_period(row, result.period)}, with {Strong(value)}")
        if breaches:
            criterion = Stated(index.describe_criterion(row.metric))
            text = t"{index.cite_result(row)} did not meet its criterion of {criterion} in {join_text(breaches, '; ')}."
            yield _create_candidate(Seriousness.INCONCLUSIVE_CRITERION, text, "Earlier breach")


def _list_regressions(index: PackIndex, changes: PackChanges | None) -> Iterator[_Candidate]:
    """Yield each deciding result that `changes` shows to be significantly worse than in the earlier version."""
    rows = {(row.result.ref, row.result.model, row.result.stage): row for row in index.relevant_rows}
    for change in changes.moves if changes else ():
        if change.direction == "worse" and (row := rows.get((change.ref, change.model, change.stage))):
            formatted = format_metric_change(change)
            text = t"{index.cite_result(row)} is significantly worse than in the earlier version: it was "
            text += t"{formatted.was}, and is {formatted.now}{Reference('changes')}."
            yield _create_candidate(Seriousness.INCONCLUSIVE_CRITERION, text, "Regression")


def _list_weak_agreement(index: PackIndex) -> Iterator[_Candidate]:
    for row in index.relevant_rows:
        agreement = row.result.rater_agreement
        if agreement and agreement.alpha.value is not None and agreement.alpha.value < _MIN_RATER_AGREEMENT:
            alpha = describe_estimate(agreement.alpha, PLAIN, 0)
            text = t"The {agreement.rater_count} raters of {index.cite_result(row)} often disagree: alpha is {alpha}, "
            yield _create_candidate(Seriousness.GRADER_QUALITY, text + t"where 0 is chance and 1 is perfect.")


def _list_rival_estimates(index: PackIndex) -> Iterator[_Candidate]:
    """Yield each rival whose estimate is the better one on a metric that `rival-leads` does not report."""
    recommended = index.pack.decision.recommend
    reported = {finding.metric_ref for finding in index.checked.findings if finding.rule == rival_leads.RULE.id}
    groups: dict[tuple[str, bool], list[str]] = {}
    for comparison in index.comparisons:
        is_new = comparison.ref not in reported and not index.find_original_metric(comparison.ref)
        if (
            is_new
            and recommended in (comparison.first, comparison.second)
            and comparison.leader not in (None, recommended)
        ):
            groups.setdefault((str(comparison.leader), comparison.is_significant), []).append(comparison.ref)
    for (rival, is_significant), refs in groups.items():
        test = "statistically significant" if is_significant else "not significant at 5%"
        text = t"{index.get_model_name(rival)} has the better estimate on {index.cite_items(refs, len(refs))}: {test}."
        yield _create_candidate(Seriousness.RIVAL_LEAD, text, "" if is_significant else "A rival’s estimate")


def _list_unstated_facts(index: PackIndex) -> Iterator[_Candidate]:
    """Yield the governance facts that a medium-risk or high-risk pack omits."""
    deployment = index.pack.deployment
    criteria = [metric.criterion for _, metric in index.metrics.values() if metric.criterion]
    is_stated = {
        "reason for its risk tier": deployment.risk_tier_rationale,
        "prohibited use": deployment.prohibited_uses,
        "owner for any criterion": not criteria or any(criterion.set_by for criterion in criteria),
        "monitoring plan with an action on a breach": deployment.monitoring_plan,
    }
    if deployment.risk_tier != "low" and (names := [f"no {name}" for name, value in is_stated.items() if not value]):
        yield _create_candidate(Seriousness.UNTESTED_RISK, f"The pack gives {format_list(names)}.", "Not stated")


def _list_results_without_criterion(index: PackIndex) -> Iterator[_Candidate]:
    """Yield the results that the table of criteria omits and that no warning reports."""
    reported = {each.metric_ref for each in index.checked.findings if each.rule == metric_without_criterion.RULE.id}
    rows = [row for row in index.relevant_rows if not row.metric.criterion and row.result.ref not in reported]
    if rows:
        results = join_text((t"{index.cite_result(row)}: {describe_result(row)}" for row in rows), "; ")
        yield _create_candidate(Seriousness.MISSING_CRITERION, t"{results}.", "Reported with no criterion")


def _list_evidence_limits(index: PackIndex, git: GitState | None) -> Iterator[_Candidate]:
    if git and (refs := find_late_commits(index, git)):
        count = format_count(len(refs), "criterion", "criteria")
        text = (
            t"{count} entered version control after the run, so git cannot confirm the stated date{Reference('git')}."
        )
        yield _create_candidate(Seriousness.CHANGED_CRITERION, text)
    decision = index.pack.decision
    attempts = [(decision.runs_tried, "run"), (decision.prompt_variants_tried, "prompt variant")]
    if tried := [format_count(count, noun) for count, noun in attempts if count and count > 1]:
        text = t"The author tried {format_list(tried)}. No interval is adjusted for reporting the best of them."
        yield _create_candidate(Seriousness.EVIDENCE_QUALITY, text)
    if stages := [stage.name for stage in index.analysis.stages if not stage.results]:
        text = t"No result covers these stages of the pipeline: {format_list(stages)}{Reference('stages')}."
        yield _create_candidate(Seriousness.UNTESTED_RISK, text)


def _list_untested_risks(index: PackIndex) -> Iterator[_Candidate]:
    measured_topics = {risk.topic for risk in index.analysis.coverage if risk.refs}
    for status, label in (("untested", "Untested risk"), ("not-applicable", "Not applicable")):
        for gap in index.pack.gaps:
            if gap.status == status:
                due = t"Due {quote_value(gap.due)}." if gap.due else None
                text = join_text([f"{format_id_as_title(gap.topic)}.", quote_sentence(gap.reason), due])
                is_partial = status == "untested" and gap.topic in measured_topics
                yield _create_candidate(Seriousness.UNTESTED_RISK, text, "Partly tested risk" if is_partial else label)
    if omissions := list(dict.fromkeys([*evaluation.not_covered for evaluation in index.pack.evals])):
        yield _create_candidate(Seriousness.UNTESTED_RISK, quote_list(omissions), "Outside the evals")


def _list_waivers(index: PackIndex) -> Iterator[_Candidate]:
    for waiver, findings in index.applied_waivers:
        terms = t"{Alert('Waived')} ({Identifier(waiver.rule)}) for {index.cite_item(waiver.target)}"
        terms += t" by {quote_value(waiver.owner)} until {quote_value(waiver.expires)}:"
        text = join_text([*map(index.describe_finding, findings), terms, Prose(waiver.reason)])
        yield _create_candidate(Seriousness.WAIVER, text, rule=waiver.rule)


def _list_public_notes(index: PackIndex) -> Iterator[_Candidate]:
    """Yield one matter for each rule with warnings on public results, and one for reversed rankings."""
    findings = [finding for finding in index.checked.findings if is_public_finding(index, finding)]
    for rule, group in groupby(sorted(findings, key=lambda finding: finding.rule), lambda finding: finding.rule):
        yield _create_candidate(Seriousness.PUBLIC_RESULT, _describe_group(index, list(group)), rule=rule)
    if contrasts := [contrast for contrast in index.analysis.orders if contrast.disagrees]:
        figures = index.cite_items([contrast.figure for contrast in contrasts])
        refs = join_list(map(index.name_item, dict.fromkeys(contrast.ref for contrast in contrasts)))
        text = t"The order of the models on {figures} disagrees with their order on {refs}."
        yield _create_candidate(Seriousness.PUBLIC_RESULT, text)


def _describe_group(index: PackIndex, findings: Sequence[Finding]) -> Text:
    """Quote a few `findings` of one rule, or summarise many. The appendix then quotes them."""
    targets = [finding.target or "" for finding in findings]
    if len(findings) <= MAX_QUOTED_NOTES:
        notes = zip(findings, targets, strict=True)
        return join_text(t"{index.describe_finding(each)}{Reference(index.anchors[target])}" for each, target in notes)
    summary = index.rules[findings[0].rule].summary.replace("`", "").replace("a figure", "a public result")
    return t"{summary} This applies to {index.cite_items(targets, limit=len(targets))}."
