"""An eval was not run on the model version that the pack names.

A result for the previous version is not evidence for the new one.

It fires when the latest results entry of a model has another `model_version` than the model, or when the model's
version contains a date after the run. Earlier monitoring periods may keep the version that they measured.

Bad:

    models: [{id: marlin, version: marlin-pro-2026-12-01}]
    evals: [{id: routing, date: 2026-11-20}]

Good:

    models: [{id: marlin, version: marlin-pro-2026-12-01}]
    evals: [{id: routing, date: 2026-12-07}]
"""

from collections.abc import Iterator
from datetime import date

from evidencepack.analysis.results import Result
from evidencepack.diagnostics.rule import Seriousness
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.pack.schema.evaluation import Eval
from evidencepack.pack.schema.pack import Model
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.dates import find_version_date
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each results entry that supplies a model's current result and measured an earlier version."""
    pack = context.pack
    for evaluation_index, evaluation in enumerate(pack.evals):
        latest_results = {
            result.source_index: result for result in context.analysis.results if result.eval == evaluation.id
        }
        for source_index, result in latest_results.items():
            if (model := pack.get_model(result.model)) and (reason := _describe_mismatch(evaluation, result, model)):
                message = f"Eval {quote_value(evaluation.id)} was not run on {quote_value(model.version)}: {reason}."
                hint = (
                    f"Add a period that measured that version of {model.name}. If it is not in production yet, keep "
                    f"the earlier periods and waive this rule for {quote_value(evaluation.id)} until one is due."
                    if result.period
                    else f"Run it again on that version of {model.name}, or remove its results and declare the risk "
                    "under `gaps`."
                )
                yield Violation(("evals", evaluation_index, "results", source_index), message, hint)


def _describe_mismatch(evaluation: Eval, result: Result, model: Model) -> str | None:
    if tested_version := evaluation.results[result.source_index].model_version:
        is_same = tested_version.casefold() == model.version.casefold()
        return None if is_same else f"its results are for {quote_value(tested_version)}"
    run_date = result.period.end if result.period else evaluation.date
    if isinstance(run_date, date) and (find_version_date(model.version) or date.min) > run_date:
        return f"its results date from {result.period or run_date}, before that version"
    return None


RULE = PackRule(
    id="outdated-eval",
    severity="error",
    seriousness=Seriousness.FAILED_CRITERION,
    requires=("models", "evals.*.date", "evals.*.results"),
    documentation=__doc__,
    check=find_violations,
)
