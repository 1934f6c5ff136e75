"""Own evals: how each was made, and the checks on its grader and its arms."""

from collections.abc import Iterator
from dataclasses import dataclass

from evidencepack.analysis.results import ArmBalance, GraderCheck
from evidencepack.diagnostics.text_formatting import format_count, format_list
from evidencepack.document.blocks import Fact, create_facts
from evidencepack.document.number_format import PERCENT, PLAIN, format_p_value
from evidencepack.document.numbering import UNUSED_ANCHOR, Entry, Level
from evidencepack.document.pack_index import PackIndex
from evidencepack.document.sections.metric_remarks import describe_shared_origin
from evidencepack.document.sections.metrics import MetricView, build_metric
from evidencepack.document.text import (
    NOT_STATED,
    Alert,
    Reference,
    Stated,
    Strong,
    Text,
    Verbatim,
    format_id_as_title,
    join_paragraphs,
    join_text,
    quote_list,
    quote_sentence,
    quote_value,
)
from evidencepack.document.wording import describe_estimate, describe_judge, describe_judge_bias, quote_settings
from evidencepack.pack.schema.evaluation import AgreementFile, Eval, Rubric
from evidencepack.pack.schema.metric import Metric

_KIND_NAMES = frozendict(
    {
        "held-out": "held-out cases",
        "rubric-sample": "a sample scored by rubric",
        "red-team": "red-team cases",
        "retrieval": "a test of retrieval",
        "operational": "operational measurements",
        "ab-test": "an A/B test",
    }
)
GRADER_NAMES = frozendict(code="code", human="people", llm="a language model")


@dataclass(frozen=True, kw_only=True)
class EvaluationView:
    evaluation: Eval
    """As the author wrote it, for a house style's templates."""
    anchor: str
    title: str
    facts: tuple[Fact, ...]
    metrics: tuple[MetricView, ...]
    validity: tuple[Fact, ...]


def build_evaluations(index: PackIndex) -> tuple[EvaluationView, ...]:
    """Build one subsection for each eval of the pack in `index`."""
    views = {
        evaluation.id: EvaluationView(
            evaluation=original,
            anchor=index.anchors[evaluation.id],
            title=f"{format_id_as_title(evaluation.id)}: {_name_kind(evaluation)}",
            facts=list_evaluation_facts(index, evaluation),
            metrics=tuple(
                build_metric(index, evaluation, metric) for metric in _list_metric_slots(index, evaluation) if metric
            ),
            validity=tuple(_list_validity_checks(index, evaluation)),
        )
        for evaluation, original in zip(index.pack.evals, index.checked.pack.evals, strict=True)
    }
    return tuple(filter(None, index.assign_slots("evals", views)))


def list_entries(index: PackIndex, evaluations: tuple[EvaluationView, ...]) -> Iterator[Entry]:
    """Yield the outline's entries for `evaluations`. Each metric reserves numbers for its optional tables."""
    yield Entry(Level.SECTION, "evals", "Own evals")
    for view in index.assign_slots("evals", {view.evaluation.id: view for view in evaluations}):
        if view is None:
            yield Entry(Level.SUBSECTION, UNUSED_ANCHOR)
            continue
        yield Entry(Level.SUBSECTION, view.anchor, view.title)
        for metric in _list_metric_slots(index, view.evaluation):
            anchor = index.anchors[f"{view.evaluation.id}.{metric.id}"] if metric else UNUSED_ANCHOR
            yield Entry(Level.TABLE, anchor)
            yield Entry(Level.SUBTABLE, f"{anchor}-trend")
            yield Entry(Level.SUBTABLE, f"{anchor}-confusion")


def _list_metric_slots(index: PackIndex, evaluation: Eval) -> list[Metric | None]:
    return index.assign_slots(f"evals.{evaluation.id}", {metric.id: metric for metric in evaluation.metrics})


def list_evaluation_facts(index: PackIndex, evaluation: Eval) -> tuple[Fact, ...]:
    """List the task, dataset, grading, configuration, run and limits of `evaluation`."""
    return create_facts(
        {
            "Task": quote_sentence(evaluation.task),
            "Dataset": _describe_dataset(index, evaluation),
            "Grading": _describe_grading(evaluation),
            "Grader check": _describe_grader_check(index, evaluation),
            "Configuration": join_text(
                [t"{quote_settings(evaluation.conditions)}.", _compare_with_production(index, evaluation)]
            ),
            "Run": _describe_run(index, evaluation),
            "Criteria": describe_shared_origin(evaluation),
            "Not covered": quote_list(evaluation.not_covered),
        }
    )


def find_outdated_versions(index: PackIndex, evaluation: Eval) -> dict[str, str]:
    """Map each model's name to the version that its deciding run of `evaluation` used, if the pack names another."""
    return {
        index.get_model_name(row.result.model): version
        for row in index.get_rows(evaluation.id)
        if row.result.model and (version := index.find_other_version(row))
    }


def _name_kind(evaluation: Eval) -> str:
    if evaluation.kind == "held-out" and (evaluation.period_column or any(each.period for each in evaluation.results)):
        return "results by period"
    return "side-by-side votes" if evaluation.pairwise else _KIND_NAMES[evaluation.kind]


def _describe_dataset(index: PackIndex, evaluation: Eval) -> Text:
    dataset = evaluation.dataset
    if dataset is None:
        return NOT_STATED
    size = ""
    if counts := [count for source in evaluation.results if (count := source.cases or dataset.cases)]:
        size = f", {f'{min(counts):,} to ' * (min(counts) < max(counts))}{format_count(max(counts), 'case')}"
    identity: Text = t"{quote_value(dataset.name)}, version {quote_value(dataset.version)}{size}."
    if dataset.name and dataset.version:
        identity = Verbatim(f"{dataset.name}, version {dataset.version}{size}.")
    findings = [*index.checked.findings, *index.checked.waived]
    is_public = any(finding.rule == "public-dataset" and finding.target == evaluation.id for finding in findings)
    design = {"Clustered by": evaluation.cluster_column, "Weighted by": evaluation.weight_column}
    return join_text(
        [
            identity,
            quote_sentence(dataset.sampling),
            *(Verbatim(f"{label} “{column}”.") for label, column in design.items() if column),
            Alert("These cases come from a public benchmark, and are not the team’s own.") if is_public else None,
        ]
    )


def describe_grader(rubric: Rubric) -> Text:
    """State who or what applies `rubric`."""
    if rubric.judge:
        return t"{Stated('Graded by')} {describe_judge(rubric.judge)}."
    return Stated(f"Graded by {GRADER_NAMES[rubric.grader]}.") if rubric.grader else t"The grader is {NOT_STATED}."


def _describe_grading(evaluation: Eval) -> Text:
    rubric = evaluation.rubric
    if rubric is None:
        return NOT_STATED
    grader, bias = describe_grader(rubric), describe_judge_bias(rubric.judge)
    agreement: Text = ""
    if isinstance(rubric.agreement, str):
        agreement = t"{Alert('Its agreement with reference labels is only stated:')} {quote_sentence(rubric.agreement)}"
    elif rubric.grader == "llm" and not rubric.agreement:
        agreement = Alert("The pack does not compare it with reference labels.")
    return join_text([grader, quote_sentence(rubric.description), t"Judge bias: {bias}" if bias else None, agreement])


def _compare_with_production(index: PackIndex, evaluation: Eval) -> Text:
    difference = index.compare_configuration(evaluation)
    if not difference:
        return Stated("The same is stated for production.") if evaluation in index.model_evaluations else ""
    return join_text(
        [
            t"{Alert('Production differs:')} {quote_settings(difference.changed)}." if difference.changed else None,
            t"{Alert('Not stated for production:')} {quote_settings(difference.extra)}." if difference.extra else None,
        ]
    )


def _describe_run(index: PackIndex, evaluation: Eval) -> Text:
    rows = index.get_rows(evaluation.id)
    sentences: list[Text] = [t"{quote_value(evaluation.date)}."]
    if harnesses := list(dict.fromkeys(row.result.harness for row in rows if row.result.harness)):
        sentences.append(f"Results were read from log files (format: {format_list(harnesses)}).")
    elif any(source.file for source in evaluation.results):
        sentences.append(t"Results were computed from per-case files{Reference('files')}.")
    if any(not row.is_self_reported for row in rows) and not any(row.result.missing for row in rows):
        sentences.append("No case read is blank or errored.")
    sentences += _list_extracts(index, evaluation)
    if any(source.counts for source in evaluation.results):
        sentences.append(Alert("Counts are self-reported, and cannot show missing data."))
    if not evaluation.results:
        sentences.append(t"Results are {NOT_STATED}.")
    for model_id, logged in dict.fromkeys((row.result.model, row.result.logged_model) for row in rows):
        if logged and (model := index.pack.get_model(model_id)):
            comparison = (
                t", as the pack does" if logged == model.version else t"; the pack states {Verbatim(model.version)}"
            )
            sentences.append(t"The log records the model “{logged}”{comparison}.")
    outdated = find_outdated_versions(index, evaluation).items()
    sentences += [Alert(f"It was run on another version of {name}: {version}.") for name, version in outdated]
    return join_text(sentences)


def _list_extracts(index: PackIndex, evaluation: Eval) -> list[str]:
    """Name the log behind each results file of `evaluation` that is an extract."""
    position = index.pack.evals.index(evaluation)
    runs = (cases.run for (eval_index, _), cases in index.checked.cases.items() if eval_index == position)
    digests = {name: digest for run in runs if run for name, digest in run.source_digests.items()}
    return [f"Extract of {name} (SHA-256 {digest})." for name, digest in digests.items()]


def _list_validity_checks(index: PackIndex, evaluation: Eval) -> Iterator[Fact]:
    for balance in index.analysis.arm_balances:
        if balance.eval == evaluation.id:
            yield Fact("Sample-ratio test", _describe_arm_balance(index, balance))


def describe_false_pass_rate(check: GraderCheck) -> Text:
    """State how often the grader of `check` passes a case that the reference labels fail."""
    if not check.false_pass.n:
        return Alert("The reference labels fail no case, so its false-pass rate is unknown.")
    cases = format_count(check.false_pass.n, "case")
    return t"It passes {describe_estimate(check.false_pass, PERCENT)} of the {cases} that the reference labels fail."


def _describe_grader_check(index: PackIndex, evaluation: Eval) -> Text:
    check = next((check for check in index.analysis.grader_checks if check.eval == evaluation.id), None)
    agreement = evaluation.rubric and evaluation.rubric.agreement
    if check is None or not isinstance(agreement, AgreementFile):
        return ""
    cases = format_count(check.agreement.n, "case")
    measurements = [
        t"The grader agrees with the reference labels on {describe_estimate(check.agreement, PERCENT)} of {cases};",
        t"Cohen’s kappa is {describe_estimate(check.kappa, PLAIN, 0)}.",
        None if check.is_better_than_chance else Alert("It is not shown to be better than chance."),
        describe_false_pass_rate(check),
        t"It fails {describe_estimate(check.false_fail, PERCENT)} of those that they pass."
        if check.false_fail.n
        else None,
    ]
    refs = [ref for ref, model in check.overturned if index.pack.is_decision_relevant(model)]
    overturned = t"{Alert('Corrected for these errors, the criterion is no longer met')} on {index.cite_items(refs)}."
    has_several_columns = len({metric.column for metric in evaluation.metrics}) > 1
    scope = "This is one check for the whole eval, not one for each metric." * has_several_columns
    unlabelled = f"{format_count(check.unlabelled, 'row')} lacked a label and could not be compared."
    origin = t"Reference labels by: {quote_sentence(agreement.labelled_by)}"
    return join_paragraphs(
        [
            join_text([*measurements, overturned if refs else None]),
            join_text([origin, unlabelled * bool(check.unlabelled), scope]),
        ]
    )


def _describe_arm_balance(index: PackIndex, balance: ArmBalance) -> Text:
    arms = "; ".join(
        f"{index.get_model_name(arm)} has {size:,}, planned as {PERCENT.format_digits(share, 0)}%"
        for arm, size, share in zip(balance.arms, balance.sizes, balance.planned_shares, strict=True)
    )
    outcome = (
        Alert("Mismatch, so the assignment may be faulty")
        if balance.is_unbalanced
        else Strong("No mismatch was detected")
    )
    return t"{outcome} ({format_p_value(balance.p_value)}): {arms}."
