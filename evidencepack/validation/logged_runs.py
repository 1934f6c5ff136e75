"""The results entries that are harness logs, each compared with the model and judge that the pack states."""

from collections.abc import Iterator
from typing import NamedTuple

from evidencepack.diagnostics.findings import KeyPath
from evidencepack.harness.identity import IdentityCheck, check_judge_identity, check_model_identity
from evidencepack.pack.schema.evaluation import Eval, ResultsSource
from evidencepack.validation.context import RuleContext
lazy from evidencepack.harness.run import HarnessRun

type _HarnessRun = HarnessRun


class LoggedRun(NamedTuple):
    source_path: KeyPath
    evaluation: Eval
    source: ResultsSource
    run: _HarnessRun
    model_check: IdentityCheck
    judge_check: IdentityCheck


def iter_logged_runs(context: RuleContext) -> Iterator[LoggedRun]:
    """Yield each results entry in `context` whose cases were read from a harness log."""
    for (evaluation_index, source_index), cases in context.inputs.cases.items():
        if run := cases.run:
            evaluation = context.pack.evals[evaluation_index]
            source = evaluation.results[source_index]
            model_check = IdentityCheck()
            if model := context.pack.get_model(source.model):
                model_check = check_model_identity(run, source.model_version or model.version, model.name)
            source_path = ("evals", evaluation_index, "results", source_index)
            yield LoggedRun(source_path, evaluation, source, run, model_check, _check_judge(run, evaluation))


def list_metric_columns(evaluation: Eval) -> list[str]:
    """Return the columns that contain the scores of `evaluation`."""
    return [*(metric.columns or [metric.column or metric.id]) for metric in evaluation.metrics]


def _check_judge(run: HarnessRun, evaluation: Eval) -> IdentityCheck:
    if not evaluation.rubric:
        return IdentityCheck()
    name = evaluation.rubric.judge.name if evaluation.rubric.judge else None
    if not isinstance(name, str) and evaluation.rubric.grader == "llm":
        return IdentityCheck()  # The name is missing or declared unknown, which other rules report.
    return check_judge_identity(run, list_metric_columns(evaluation), name if isinstance(name, str) else None)
