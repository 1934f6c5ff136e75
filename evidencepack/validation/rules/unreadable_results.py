"""A results file cannot be read as the eval describes it.

Own results are recomputed from the cases, so the cases must be kept with the pack.

It fires when the file is absent, empty or malformed, lacks a column, holds a value of the wrong type, or lies
outside the pack's directory and its git work tree once symbolic links are resolved. It also fires when two entries
of one eval read the same row, or differ in their scale or in the k of pass^k, and when the results of one model or
period are a copy of another's.

Bad:

    evals: [{id: routing, results: [{model: marlin, file: ../downloads/routing.csv}]}]

Good:

    evals: [{id: routing, results: [{model: marlin, file: routing.csv}]}]
"""

from collections.abc import Iterator
from pathlib import Path

from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each read error, located in the results file if it has a position there."""
    for key_path, error in context.inputs.failures.items():
        location = error.location
        if location.line or location.position_label:
            yield Violation(key_path, error.message, error.help, location)
        else:
            prefix = "" if location.file == str(context.loaded.path) else f"{quote_value(Path(location.file).name)}: "
            yield Violation(key_path, prefix + error.message, error.help)


RULE = PackRule(
    id="unreadable-results",
    severity="error",
    waivable=False,
    documentation=__doc__,
    requires=("models.*.id", "models.*.version"),
    check=find_violations,
)
