"""The type of a rule that is checked on text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from evidencepack.diagnostics.rule import Rule
lazy from evidencepack.linter.context import LintContext
lazy from evidencepack.linter.statement import TextViolation

type _Check = Callable[[LintContext], Iterable[TextViolation]]


@dataclass(frozen=True, kw_only=True)
class TextRule(Rule):
    """A rule with a check function that reads the statements of a document."""

    check: _Check
    needs_pack: bool = False
    """Whether the rule can find a violation only when a pack is given."""
