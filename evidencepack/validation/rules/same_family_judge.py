"""A model judge is of the same family as a model that it scored.

Judges may favour answers that resemble their own, which biases the comparison.

For a public result, whose judge the author did not choose, a `bias` statement that discloses the relation clears it.

Bad:

    figures: [{id: arena-hard, judge: {name: marlin-ultra-2026-05-02, bias: It rewards long answers.}}]

Good:

    figures: [{id: arena-hard, judge: {name: marlin-ultra-2026-05-02, bias: It may favour its own family.}}]
"""

import re
from collections.abc import Iterator

from evidencepack.analysis.figure_logs import list_figure_scores
from evidencepack.catalogue.model_names import is_same_family
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.rule import Seriousness
from evidencepack.diagnostics.text_formatting import format_list, quote_value
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule

_DISCLOSURE_PATTERN = compile_lazily(
    r"\b(?:family|same (?:vendor|provider|developer|lab|maker|model)|its own|itself|self[- ](?:prefer|enhanc|bias)\w*"
    r"|related|sibling)\b",
    re.IGNORECASE,
)


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each judge that shares a family with a model that it scored."""
    pack = context.pack
    for key_path, judge_name, model_ids in pack.iter_model_judges():
        hint = "Grade again with a judge of another family."
        if key_path[0] == "figures":
            figure = pack.figures[int(key_path[1])]
            if figure.judge and _DISCLOSURE_PATTERN.search(figure.judge.bias or ""):
                continue
            hint = "State in `bias` that the judge is of the same family, or quote a score from an unrelated judge."
            model_ids = [score.model for score in list_figure_scores(figure, context.analysis.recomputed)]
        related_names = [
            model.name
            for model in pack.models
            if model.id in model_ids and is_same_family(judge_name, model.family or model.name)
        ]
        if related_names:
            message = f"The judge {quote_value(judge_name)} is of the same family as {format_list(related_names)}."
            yield Violation(key_path, message, hint)


RULE = PackRule(
    id="same-family-judge",
    severity="warning",
    seriousness=Seriousness.GRADER_QUALITY,
    requires=("models",),
    documentation=__doc__,
    check=find_violations,
)
