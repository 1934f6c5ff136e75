"""What the pack states differs from what its results file contains.

A missing row may be a deleted failure, and a typed score may be from another run.

The rule fires when a file's case count differs from `cases`, or when `reported` differs from the recomputed value at
the precision that was typed. For a harness's log it also fires when the run was cancelled, stopped or ruled invalid,
when the row count differs from the one that the log states, when a stated aggregate differs from its rows, and
when the run is older than its `period`. For an extract it fires when the file was edited. For a figure with a `log`
it fires when a typed score is not the log's.

Bad:

    evals:
      - id: routing
        metrics: [{id: correct, reported: {marlin: 99.9%}}]

Good:

    evals:
      - id: routing
        metrics: [{id: correct, reported: {}}]
"""

from collections.abc import Iterator
from datetime import date

from evidencepack.diagnostics.text_formatting import format_count, quote_value
from evidencepack.pack.schema.evaluation import Eval
from evidencepack.pack.schema.period import Period
from evidencepack.stats.rounding import is_valid_rounding
from evidencepack.tables.table import normalize_column_name
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.logged_runs import list_metric_columns
from evidencepack.validation.pack_rule import PackRule
lazy from evidencepack.harness.run import HarnessRun

_MAX_DECIMALS = 12


def find_violations(context: RuleContext) -> Iterator[Violation]:
    invalid_subjects = set()
    for (evaluation_index, source_index), cases in context.inputs.cases.items():
        evaluation = context.pack.evals[evaluation_index]
        source, source_path = evaluation.results[source_index], ("evals", evaluation_index, "results", source_index)
        stated_count, file_name = evaluation.get_case_count(source), quote_value(source.file)
        if cases.run and (errors := _list_log_errors(cases.run, evaluation)):
            invalid_subjects.add((evaluation.id, source.model))
            hint = "Run the harness to completion, and use its files unmodified."
            yield Violation((*source_path, "file"), f"{file_name}: {' '.join(errors)}", hint)
        elif (run_date := cases.run and cases.run.date) and _precedes_period(run_date, source.period):
            message = f"{file_name} is a run of {run_date}, before its period {source.period} began."
            yield Violation((*source_path, "period"), message, "Name the log of that period, or correct `period`.")
        elif (
            stated_count is not None and not cases.matches_count(stated_count) and not len(cases.find_duplicate_rows())
        ):
            invalid_subjects.add((evaluation.id, source.model))
            parent_path = ("evals", evaluation_index, "dataset") if source.cases is None else source_path
            actual = format_count(cases.case_count, "case")
            message = f"{file_name} contains {actual}, and the pack states {stated_count:,}."
            hint = "Restore the rows, leaving a failed case's cell blank, or correct `cases`."
            yield Violation((*parent_path, "cases"), message, hint)
    yield from _compare_reported_values(context, invalid_subjects)
    yield from _compare_figure_scores(context)


def _precedes_period(run_date: date, period: Period | None) -> bool:
    """Return True if `run_date` is before the start of `period` in every time zone."""
    return period is not None and (period.start - run_date).days > 1


def _list_log_errors(run: HarnessRun, evaluation: Eval) -> list[str]:
    """Return the integrity errors of `run`, and its disagreements in the columns that `evaluation` uses."""
    keys = set(map(normalize_column_name, list_metric_columns(evaluation)))
    figures = (figure for figure in run.figures if figure.column and normalize_column_name(figure.column) in keys)
    return [*run.integrity_errors, *filter(None, (figure.disagreement for figure in figures))]


def _format_value(value: float | None, decimals: int, suffix: str = "") -> str:
    return "no value" if value is None else f"{value:.{min(_MAX_DECIMALS, decimals)}f}{suffix}"


def _compare_reported_values(
    context: RuleContext, invalid_subjects: set[tuple[str, str | None]]
) -> Iterator[Violation]:
    metrics = context.pack.index_metrics_by_ref()
    for result in context.analysis.results:
        evaluation, metric = metrics[result.ref]
        subject, value = result.model or result.stage or "", result.estimate.value
        if (reported := metric.reported.get(subject)) is None or (evaluation.id, result.model) in invalid_subjects:
            continue
        if value is not None and reported.percent:
            value /= metric.one_percent
        if value is None or not is_valid_rounding(value, reported.value, reported.decimals):
            actual = _format_value(value, max(2, reported.decimals + 1), "%" if reported.percent else "")
            message = (
                f"{quote_value(result.ref)} of {quote_value(subject)} is reported as {reported}, "
                f"and its file gives {actual}."
            )
            hint = "Check that the file is from the intended run. Then correct `reported`, or delete it."
            yield Violation((*context.pack.get_metric_key_path(result.ref), "reported", subject), message, hint)


def _compare_figure_scores(context: RuleContext) -> Iterator[Violation]:
    recomputed_by_figure = {recomputed.figure: recomputed for recomputed in context.analysis.recomputed}
    for figure_index, figure in enumerate(context.pack.figures):
        if not (recomputed := recomputed_by_figure.get(figure.id)):
            continue
        values = {score.model: score.estimate.value for score in recomputed.scores}
        for score_index, score in enumerate(figure.scores):
            value = values.get(score.model, score.value.value)
            if value is None or not is_valid_rounding(value, score.value.value, score.value.decimals):
                message = (
                    f"In {quote_value(figure.id)}, {quote_value(score.model)} has {score.value}, "
                    f"and the vote log gives {_format_value(value, max(1, score.value.decimals + 1))}."
                )
                hint = "Check the log's filters, anchor and style control, or delete the score to use the log's."
                yield Violation(("figures", figure_index, "scores", score_index, "value"), message, hint)


RULE = PackRule(id="result-mismatch", severity="error", waivable=False, documentation=__doc__, check=find_violations)
