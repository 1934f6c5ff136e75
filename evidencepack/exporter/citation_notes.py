"""The notes that `cite` writes: the results and the caveats of each figure and own metric."""

from collections.abc import Iterator
from datetime import date

from evidencepack.analysis.figure_logs import list_figure_scores
from evidencepack.document.assessments import get_assessed_quantity
from evidencepack.document.number_format import format_date, format_published_number
from evidencepack.document.pack_index import PackIndex, ResultRow
from evidencepack.document.sections.evaluations import describe_grader, list_evaluation_facts
from evidencepack.document.sections.public_results import list_figure_facts
from evidencepack.document.text import format_plain_text
from evidencepack.exporter.facts import describe_sample, format_facts, format_statement
from evidencepack.linter.notes.note import Note
from evidencepack.pack.schema.figure import Figure
from evidencepack.validation.rules import criterion_inconclusive, criterion_not_met, style_uncontrolled

_EVAL_LABELS = ("Dataset", "Not covered")
"""The facts of an eval that a note repeats. A fault in any other, such as its configuration, is a warning."""
_RESTATED_RULES = frozenset(rule.RULE.id for rule in (criterion_inconclusive, criterion_not_met, style_uncontrolled))
"""Rules whose warnings repeat a verdict or a caveat of the note."""


def create_notes(index: PackIndex, pack_digest: str) -> Iterator[Note]:
    """Yield a note for each citable item of the pack in `index`, whose inputs have `pack_digest`."""
    pack = index.pack
    for figure in pack.figures:
        fields = format_facts(list_figure_facts(index, figure)) | _describe_warnings(index, figure.id)
        if not any(order.disagrees for order in index.analysis.orders if order.figure == figure.id):
            fields.pop("Rank agreement", None)
        yield Note(figure.id, pack.id, pack_digest, _describe_scores(index, figure), fields)
    for ref, (evaluation, metric) in pack.index_metrics_by_ref().items():
        results = "; ".join(
            _describe_result(index, row) for row in index.get_rows(evaluation.id) if row.result.ref == ref
        )
        fields = {"Criterion": index.describe_criterion(metric)} if metric.requirement else {}
        fields |= format_facts(fact for fact in list_evaluation_facts(index, evaluation) if fact.label in _EVAL_LABELS)
        fields |= _describe_warnings(index, evaluation.id, ref)
        run_date = format_date(evaluation.date) if isinstance(evaluation.date, date) else "an unknown date"
        grader = format_plain_text(describe_grader(evaluation.rubric)) if evaluation.rubric else ""
        title = f"Own eval: {index.get_metric_title(ref)}, run on {run_date}. {grader} {results}"
        yield Note(ref, pack.id, pack_digest, title, fields)


def _describe_scores(index: PackIndex, figure: Figure) -> str:
    scores = (
        f"{index.get_model_name(score.model)}: {format_published_number(score.value, figure)}"
        for score in list_figure_scores(figure, index.analysis.recomputed)
    )
    return f"Public result on {figure.benchmark}, {figure.metric}. {'; '.join(scores)}"


def _describe_result(index: PackIndex, row: ResultRow) -> str:
    """Describe the value and the verdict of `row`, with the difference, slice or count that decided the verdict."""
    verdict = f", {row.result.verdict.replace('-', ' ')}" if row.result.verdict else ""
    quantity = get_assessed_quantity(index, row, row.result.assessment, row.result.estimate)
    if quantity.name or quantity.formatted.value != row.formatted.value:
        interval = quantity.formatted.interval and f"95% interval {quantity.formatted.interval}"
        verdict += f" ({', '.join(filter(None, (quantity.name, quantity.formatted.value, interval)))})"
    details = f"95% interval {row.formatted.interval}, n = {describe_sample(row)}"
    return f"{row.subject}: {row.formatted.value} ({details}){verdict}"


def _describe_warnings(index: PackIndex, target_id: str, metric_ref: str | None = None) -> dict[str, str]:
    """Return the pack's notice, and its warnings and waived errors about the figure or eval `target_id`.

    Those about a metric other than `metric_ref` are omitted.
    """
    checked = index.checked
    findings = [
        finding
        for finding in (*checked.warnings, *checked.waived)
        if finding.target == target_id and finding.metric_ref in (None, metric_ref)
        if finding.rule not in _RESTATED_RULES
    ]
    warnings = " ".join(checked.redact_message(finding).replace("`", "") for finding in findings)
    fields = {"Warnings": warnings, "Notice": format_statement(index.pack.notice or "")}
    return {label: text for label, text in fields.items() if text}
