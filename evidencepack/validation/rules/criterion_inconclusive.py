"""A result neither meets nor fails its criterion.

The sample is consistent with a true value on either side of the threshold.

It applies to the recommended model and to pipeline stages, or to every model if none is recommended, and gives the
required sample size.

Bad:

    evals:
      - id: routing   # 185 of 200, with a confidence interval of 88.0% to 95.4%
        metrics: [{id: correct, criterion: {at_least: 90%}}]

Good:

    evals:
      - id: routing   # 925 of 1,000, with a confidence interval of 90.7% to 94.0%
        dataset: {cases: 1000}
        results: [{model: marlin, file: routing-1000.csv}]
        metrics: [{id: correct, criterion: {at_least: 90%}}]
"""

from collections.abc import Iterator

from evidencepack.diagnostics.rule import Seriousness
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.messages import describe_assessment, describe_criterion, describe_result
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each deciding result whose verdict is inconclusive."""
    pack = context.pack
    for key_path, metric, result in context.iter_deciding_results():
        if result.verdict == "inconclusive":
            sentences = (
                f"{describe_result(pack, result)} is inconclusive against its criterion of "
                f"{describe_criterion(pack, metric)}.",
                describe_assessment(pack, metric, result),
                result.verdict_note,
            )
            hint = "Run the eval again on a sample whose size you choose in advance, and score every case."
            remedy = result.assessment.remedy if result.assessment else None
            yield Violation((*key_path, "criterion"), " ".join(filter(None, sentences)), remedy or hint)


RULE = PackRule(
    id="criterion-inconclusive",
    severity="warning",
    gated=True,
    seriousness=Seriousness.INCONCLUSIVE_CRITERION,
    documentation=__doc__,
    check=find_violations,
)
