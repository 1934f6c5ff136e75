"""A fact about a figure or an eval is declared unknown.

That is allowed, and a reviewer should see it before weighing the number.

Bad:

    figures: [{id: arena-hard, judge: {name: {unknown: The table omits the snapshot.}}}]

Good:

    figures: [{id: arena-hard, judge: {name: gpt-4-1106-preview}}]
"""

from collections.abc import Iterator

from evidencepack.diagnostics.rule import Seriousness
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.pack.schema.values import Unknown
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.messages import get_model_name
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each `unknown` value in a figure or an eval."""
    for key_path, value in context.pack_values:
        if isinstance(value, Unknown) and key_path[0] in ("figures", "evals"):
            field = " ".join(map(str, key_path[2:])).replace("_", " ")
            if key_path[2] == "scores":
                score = context.pack.figures[int(key_path[1])].scores[int(key_path[3])]
                field = f"confidence interval of {get_model_name(context.pack, score.model)}"
            entry = f"{str(key_path[0]).removesuffix('s')} {quote_value(context.loaded.get_waiver_target(key_path))}"
            hint = "Give the value if the source can supply it. Until then, your reason is printed."
            yield Violation(key_path, f"In {entry}, the {field} is unknown.", hint)


RULE = PackRule(
    id="undisclosed",
    severity="warning",
    seriousness=Seriousness.UNTESTED_RISK,
    requires=("figures.*.scores.*.model", "models.*.name"),
    documentation=__doc__,
    check=find_violations,
)
