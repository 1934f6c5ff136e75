"""A public score is for another version of the model than the one that the pack names.

The document would print it under the model's name, as if the current version had earned it.

It fires when `source.model_versions` gives a scored model another version than its own. `import --update` writes that
field when it changes a model's version.

Bad:

    figures: [{id: arena-hard, source: {model_versions: {marlin: marlin-pro-2026-01-15}}}]

Good:

    models: [{id: previous, name: Marlin Pro (January), version: marlin-pro-2026-01-15}]
    figures: [{id: arena-hard, scores: [{model: previous, value: 82.0}]}]
"""

from collections.abc import Iterator

from evidencepack.analysis.figure_logs import list_figure_scores
from evidencepack.diagnostics.rule import Seriousness
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each score whose entry in `source.model_versions` is not its model's version."""
    for index, figure in enumerate(context.pack.figures):
        versions = figure.source.model_versions if figure.source else {}
        for score in list_figure_scores(figure, context.analysis.recomputed) if versions else ():
            model, version = context.pack.get_model(score.model), versions.get(score.model)
            if model and version and version.casefold() != model.version.casefold():
                message = (
                    f"In figure {quote_value(figure.id)}, the score of {model.name} is for {quote_value(version)}, "
                    f"and the pack's version is {quote_value(model.version)}."
                )
                hint = (
                    "Import the current version's scores with `evidencepack import CARD --into PACK --update`, or "
                    "delete the score, or list the earlier version under `models` and give the score that id. "
                    "If you have replaced it by hand, delete this entry."
                )
                yield Violation(("figures", index, "source", "model_versions", model.id), message, hint)


RULE = PackRule(
    id="outdated-score",
    severity="error",
    waivable=False,
    seriousness=Seriousness.PUBLIC_RESULT,
    requires=("models", "figures.*.scores"),
    documentation=__doc__,
    check=find_violations,
)
