"""The summary: what is asked of the reviewer, and everything computed that counts against it."""

from dataclasses import dataclass
from itertools import groupby

from evidencepack.diagnostics.text_formatting import format_count
from evidencepack.document.assessments import get_assessed_quantity
from evidencepack.document.blocks import ColumnView, Fact, Row, TableView, create_facts
from evidencepack.document.build_context import BuildContext
from evidencepack.document.charts import create_estimate_axis, plot_estimate
from evidencepack.document.number_format import format_integer
from evidencepack.document.pack_index import PackIndex, ResultRow
from evidencepack.document.sections.history import describe_review_status
from evidencepack.document.sections.matters import Matter, list_matters
from evidencepack.document.text import (
    Alert,
    Paragraphs,
    Prose,
    Quiet,
    Reference,
    Stated,
    Status,
    Strong,
    Text,
    Verbatim,
    join_paragraphs,
    join_text,
    quote_list,
    quote_value,
)
from evidencepack.document.wording import count_verdicts, quote_settings

_CRITERIA_COLUMNS = (
    ColumnView("Metric"),
    ColumnView("Criterion"),
    ColumnView("Result, 95% confidence interval"),
    ColumnView("n", "numeric"),
    ColumnView("Plot", "plot"),
    ColumnView("Verdict"),
)


@dataclass(frozen=True, kw_only=True)
class Summary:
    draft_notice: str
    identity: tuple[Fact, ...]
    status: tuple[Fact, ...]
    """Computed lines that precede the author's text, so that no length of text can push them off page one."""
    proposal: tuple[Fact, ...]
    criteria: TableView | None
    matters: tuple[Matter, ...]
    public_notes: tuple[Matter, ...]
    """The matters that concern public benchmark results, which come last."""


def build_summary(index: PackIndex, context: BuildContext) -> Summary:
    """Build the summary of the pack in `index`. Nothing in it is shortened."""
    pack, deployment, policy = index.pack, index.pack.deployment, index.checked.policy
    matters = list_matters(index, context.git, context.changes)
    identity: dict[str, Text] = {
        "Owner": Verbatim(pack.owner),
        "Risk tier": Stated(deployment.risk_tier.capitalize()),
        "Policy applied": Verbatim(policy.name) if policy else "None",
        "Evidence as of": quote_value(pack.date),
        "Next review date": quote_value(pack.review_by) if pack.review_by else "Not set",
    }
    matter_count = f"{format_count(len(matters), 'matter')} for the reviewer." if matters else None
    status = {
        "Review status": describe_review_status(index, context.digest),
        "Criteria": join_text([tally_criteria(index), matter_count]),
    }
    proposal = {
        "Intended use": Prose(deployment.task),
        "Prohibited uses": quote_list(deployment.prohibited_uses) if deployment.prohibited_uses else None,
        "Configuration": quote_settings(deployment.conditions),
        "Model version" if index.recommended else "Models tested": _describe_models(index),
        "The author’s recommendation": _quote_recommendation(index),
    }
    rows = tuple(_build_criterion_row(index, row) for row in index.criterion_rows)
    return Summary(
        draft_notice=_describe_draft(index),
        identity=create_facts(identity),
        status=create_facts(status),
        proposal=create_facts(proposal),
        criteria=TableView(columns=_CRITERIA_COLUMNS, rows=rows) if rows else None,
        matters=tuple(matter for matter in matters if not matter.is_public_note),
        public_notes=tuple(matter for matter in matters if matter.is_public_note),
    )


def tally_criteria(index: PackIndex) -> Text:
    """Count the verdicts of each model, and apart from them those of the pipeline's stages."""

    def get_owner(row: ResultRow) -> tuple[bool, str]:
        model = row.result.model
        return model is None, index.get_model_name(model) if model else "Pipeline stages"

    tallies: list[Text] = []
    for (_, owner), group in groupby(sorted(index.criterion_rows, key=get_owner), get_owner):
        rows = list(group)
        emphasis = Strong if all(row.result.verdict == "met" for row in rows) else Alert
        tallies.append(t"{owner}: {emphasis(count_verdicts(rows))}.")
        if outdated_count := sum(index.find_other_version(row) is not None for row in rows):
            tallies.append(Alert(f"Measured on another version: {outdated_count} of {len(rows)}."))
    assessed_refs = {row.result.ref for row in index.criterion_rows}
    unassessed = [ref for ref, (_, metric) in index.metrics.items() if metric.criterion and ref not in assessed_refs]
    if unassessed:
        subject = f" for {index.recommended.name}" if index.recommended else ""
        tallies.append(t"{Alert(f'{len(unassessed)} not computed{subject}')}: {index.cite_items(unassessed)}.")
    return join_text(tallies) or Alert("The pack sets no acceptance criterion.")


def _describe_draft(index: PackIndex) -> str:
    if not index.checked.draft:
        return ""
    errors = format_count(len(index.checked.errors), "error")
    return f"This draft has {errors}, listed below, and is not fit for review. Refused scores and texts are withheld."


def _describe_models(index: PackIndex) -> Text:
    models = [index.recommended] if index.recommended else index.pack.models
    return join_paragraphs(Verbatim(f"{model.name}, version {model.version}") for model in models)


def _quote_recommendation(index: PackIndex) -> Text:
    choice = f"Use {index.recommended.name}." if index.recommended else "No model is recommended."
    is_redacted = any(quoted.key_path == ("decision", "rationale") for quoted in index.quoted_scores)
    pointer = t"Public scores are printed only beside their caveats{Reference('quoted-scores')}."
    rationale = Prose(index.pack.decision.rationale)
    return join_text([Strong(Verbatim(choice)), rationale, Quiet(pointer) if is_redacted else None])


def _build_criterion_row(index: PackIndex, row: ResultRow) -> Row:
    result, metric = row.result, row.metric
    quantity = get_assessed_quantity(index, row, result.assessment, result.estimate)
    is_count = metric.requirement is not None and metric.requirement.kind == "failure-count"
    statistic = "" if is_count else row.statistic
    is_recommended_model = row.is_recommended and not result.against
    details = [
        None if is_recommended_model else row.subject.removeprefix("the "),
        None if statistic.casefold() in ("rate", index.get_metric_title(result.ref).casefold()) else statistic,
        f"period {result.period}" if result.period else None,
    ]
    title: Text = t"{Strong(index.get_metric_title(result.ref))}{Reference(index.anchors[result.ref])}"
    if detail := "; ".join(filter(None, details)):
        title = t"{title} {Quiet(detail)}" if is_recommended_model else Paragraphs((title, Quiet(detail)))
    if version := index.find_other_version(row):
        title = join_paragraphs([title, t"{Alert('Run on another version:')} {Verbatim(version)}"])
    value = (Stated if row.is_self_reported else Strong)(quantity.formatted.value)
    interval = f" ({quantity.formatted.interval})" if quantity.formatted.interval else ""
    is_difference = metric.requirement is not None and metric.requirement.reference_model is not None
    name = "difference from that reference" if is_difference else quantity.name
    if metric.requirement and metric.requirement.kind == "threshold" and name:
        name += f"; overall {row.formatted.value}"
    effective_size = quantity.estimate.effective_n
    if effective_size and effective_size < 0.9 * quantity.estimate.n:
        name = "; ".join(filter(None, (name, f"effective sample size {format_integer(effective_size)}")))
    qualifier = "; ".join(filter(None, (name, "self-reported counts" * row.is_self_reported)))
    axis = create_estimate_axis([quantity.estimate], quantity.number_format, quantity.limit)
    plot = plot_estimate(axis, quantity.estimate, "reported" if row.is_self_reported else "computed")
    assert result.verdict
    return Row(
        (
            title,
            Stated(index.describe_criterion(metric)),
            join_paragraphs([t"{value}{interval}", Quiet(qualifier) if qualifier else None]),
            format_integer(quantity.estimate.n),
            plot._replace(has_scale=bool(axis.ticks)),
            Status(result.verdict),
        )
    )
