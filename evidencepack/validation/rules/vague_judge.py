"""A model judge is named by its family, not by its snapshot.

A score can change by tens of points with the judge, and a family's name does not identify the judge.

Bad:

    figures: [{id: arena-hard, judge: {name: GPT-4-class}}]

Good:

    figures: [{id: arena-hard, judge: {name: gpt-4-1106-preview}}]
"""

import re
from collections.abc import Iterator

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.rule import Seriousness
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule

_VAGUE_WORD_PATTERN = compile_lazily(
    r"\b(?:class|like|level|grade|tier|family|series|style|similar|equivalent|frontier|latest)\b", re.IGNORECASE
)
_FAMILY_PATTERN = compile_lazily(
    r"gpt|claude|gemini|grok|llama|qwen|mistral|deepseek|sonnet|opus|haiku|\bo\d\b", re.IGNORECASE
)
SNAPSHOT_PATTERN = compile_lazily(r"\d{3}|\d\d-\d\d|\d ?b\b|@\w+", re.IGNORECASE)
"""A date, a build number, a revision, or the size that names a set of open weights."""


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each judge name that is approximate or has no snapshot."""
    for key_path, name, _ in context.pack.iter_model_judges():
        lacks_snapshot = not SNAPSHOT_PATTERN.search(name) and (
            _FAMILY_PATTERN.search(name) or not re.search(r"\d", name)
        )
        if lacks_snapshot or _VAGUE_WORD_PATTERN.search(name):
            hint = "Give the dated snapshot."
            yield Violation(key_path, f"The judge {quote_value(name)} is a family, not a snapshot.", hint)


RULE = PackRule(
    id="vague-judge",
    severity="warning",
    seriousness=Seriousness.GRADER_QUALITY,
    documentation=__doc__,
    check=find_violations,
)
