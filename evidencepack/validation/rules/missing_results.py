"""Some cases have no result, and the eval does not say what they count as.

Cases that time out or error are often the hard ones, so dropping them silently overstates the result.

Bad:

    evals: [{id: routing, results: [{model: marlin, file: routing-with-blanks.csv}]}]

Good:

    evals: [{id: routing, results: [{model: marlin, file: routing-with-blanks.csv}], missing: fail}]
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from evidencepack.diagnostics.rule import Seriousness
from evidencepack.diagnostics.text_formatting import format_count, quote_value
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield the first blank row of each results file whose eval does not set `missing`."""
    for (index, _), cases in context.inputs.cases.items():
        evaluation = context.pack.evals[index]
        columns = (*cases.values.values(), *cases.denominators.values())
        if evaluation.missing is None and len(rows := _find_blank_rows(columns)):
            message = f"This case has no result; the file has {format_count(len(rows), 'blank or errored row')}."
            hint = f"Score them, or set `missing: fail` or `missing: exclude` in eval {quote_value(evaluation.id)}."
            yield Violation(("evals", index, "missing"), message, hint, cases.table.locate_row(int(rows[0])))


def _find_blank_rows(columns: Iterable[NDArray[np.float64]]) -> NDArray[np.intp]:
    """Return the rows with a NaN in any of `columns`, each of which may have one sub-column per rater."""
    rows = np.concatenate([np.nonzero(np.isnan(column))[0] for column in columns])
    return np.flatnonzero(np.bincount(rows))  # `np.unique` would import numpy.ma, which adds 2% to `check`.


RULE = PackRule(
    id="missing-results",
    severity="error",
    waivable=False,
    seriousness=Seriousness.OMITTED_DATA,
    documentation=__doc__,
    check=find_violations,
)
