"""A model's version is an alias that can come to mean another model.

The vendor can then change the deployed model without any change to the pack, and the evidence no longer describes it.

It fires on a component such as `latest`, `stable` or `main`. For the recommended model it also fires on a version with
no digit, and on a `gpt` name with no date.

Bad:

    models: [{id: marlin, version: marlin-pro-latest}]

Good:

    models: [{id: marlin, version: marlin-pro-2026-06-11}]
"""

import re
from collections.abc import Iterator

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule
from evidencepack.validation.rules.vague_judge import SNAPSHOT_PATTERN

_ALIAS_PATTERN = compile_lazily(
    r"\blatest\b|[-_:@/](?:stable|nightly|current|newest|default|auto|main|master|head|prod|production)$", re.IGNORECASE
)
_DIGEST_PATTERN = compile_lazily(r"(?:@|sha256:)[0-9a-f]{7,}", re.IGNORECASE)
_UNDATED_ALIAS_PATTERN = compile_lazily(r"^\D*$|(?:^|/)(?:(?:chat)?gpt-|o\d\b)", re.IGNORECASE)


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each model whose `version` is not a fixed snapshot."""
    for index, model in enumerate(context.pack.models):
        version = model.version
        is_undated = _UNDATED_ALIAS_PATTERN.search(version) and not SNAPSHOT_PATTERN.search(version)
        is_alias = _ALIAS_PATTERN.search(version.replace("_", "-")) and not _DIGEST_PATTERN.search(version)
        if is_alias or (is_undated and model.id == context.pack.decision.recommend):
            message = f"The version of {model.name}, {quote_value(version)}, is not a fixed snapshot."
            hint = "Give the dated snapshot or the revision that was tested, and deploy that one."
            yield Violation(("models", index, "version"), message, hint)


RULE = PackRule(
    id="unpinned-model", severity="warning", requires=("models.*",), documentation=__doc__, check=find_violations
)
