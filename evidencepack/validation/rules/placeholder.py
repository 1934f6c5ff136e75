"""A text is blank or a placeholder.

A caveat that says “TBD” looks answered to a tool and tells a reviewer nothing.

It fires on blank text, punctuation, the prompts that `init` and `import` leave, and the likes of “n/a”, “see
above”, “lorem ipsum”, “latest” and “an LLM”. No words are counted, so a short or non-English statement is fine.

Bad:

    figures: [{id: arena-hard, prompt_set: {version: latest}}]

Good:

    figures: [{id: arena-hard, prompt_set: {version: {unknown: The table does not give it.}}}]
"""

import re
import unicodedata
from collections.abc import Iterator

from evidencepack.diagnostics.errors import PlaceholderValueError
from evidencepack.diagnostics.findings import KeyPath
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.pack.traversal import format_key_path, is_reference
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule

_TEMPLATE_PATTERN = re.compile(
    r"(?-i:\W*(?:TODO|TBD|TBC|FIXME|XXX)\b).*|\W*(?:to-?do|tbd|tbc|fixme) ?[:(–—-].*|.*\blorem ipsum\b.*"
    r"|<[a-z ,'’-]+>|\[[a-z ,'’-]+\]|\{\{[\w .]+\}\}",
    re.IGNORECASE | re.DOTALL,
)
_PENDING_PATTERN = re.compile(
    r"\b(?:details )?(?:to ?do|t ?b ?[dca]|fix ?me|wip|x{2,}|pending|later|coming soon|placeholder(?: text)?|change ?me"
    r"|to (?:follow|come|be (?:determined|decided|defined|confirmed|completed|added|done|written|filled in))|foo|asdf"
    r"|(?:fill|insert|add|write|enter|your)(?: me| this| it)?(?: in)?(?: \w+)? here|fill(?: me| this| it)? in)\b"
)
_NON_ANSWER_PATTERN = re.compile(
    r"\b(?:(?:see|as|same as)(?: the)? (?:above|below|before|previous|earlier|elsewhere)"
    r"|see(?: the)? (?:docs|documentation|appendix|paper|notes?)"
    r"|(?:the )?(?:latest|current|newest|most recent)(?: version| release| model| snapshot| one)?"
    r"|not (?:applicable|known|sure)|no comment|n ?a|none|null|nil|nothing|no|yes|ok"
    r"|unknown|various|misc|etc|ditto|idem|same)\b"
    r"|^(?:an? |the |some |another )?(?:llm|ai|(?:ai |language |large language )?model|judge|llm (?:as (?:a )?)?judge)$"
)
_UNDISCLOSED_PATTERN = re.compile(r"\b(?:not (?:available|specified|stated|disclosed)|unspecified|undisclosed)\b")
"""Not an answer, but a valid reason under `unknown`."""
_ANSWER_KEYS = {
    *("title", "owner", "task", "name", "version", "rationale", "reason", "benchmark", "metric", "citation", "bias"),
    *("baseline", "statement", "not_covered", "sampling", "description", "agreement", "labelled_by", "unknown"),
    *("topic", "covers", "inventory_id", "risk_tier_rationale", "limitation", "on_breach", "set_by"),
}
"""Keys that need a substantive value. For any other key, `none` or `no` may be true."""
_USER_KEYED_BLOCKS = {"conditions", "select"}


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each `TODO` that the loader rejected, and each string that is a placeholder."""
    for error in context.loaded.errors:
        if isinstance(error, PlaceholderValueError):
            yield Violation((), error.message, error.help, error.location)
    for key_path, text in context.pack_values:
        if isinstance(text, str) and _is_placeholder(key_path, text):
            problem = f"is {quote_value(text)}, which answers nothing" if text else "is blank"
            hint = (
                "Write the real answer. Where the format allows it, `{unknown: <the reason>}` is accepted and printed."
            )
            if text.lower().startswith("todo"):
                problem, hint = "is still `TODO`", "Replace it with your answer."
            yield Violation(key_path, f"{quote_value(format_key_path(key_path))} {problem}.", hint)


def _is_placeholder(key_path: KeyPath, text: str) -> bool:
    key = next(step for step in reversed(key_path) if isinstance(step, str))
    text = unicodedata.normalize("NFKC", text)
    if is_reference(key_path) or (key_path[0] == "figures" and key == "unit" and not text):
        return not text or text.startswith("TODO")
    needs_answer = key in _ANSWER_KEYS and _USER_KEYED_BLOCKS.isdisjoint(key_path)
    words = " ".join(re.findall(r"[^\W_]+", text.casefold()))
    remainder = _PENDING_PATTERN.sub("", words)
    if needs_answer:
        remainder = _NON_ANSWER_PATTERN.sub("", remainder)
    if needs_answer and key != "unknown":
        remainder = _UNDISCLOSED_PATTERN.sub("", remainder)
    return bool(_TEMPLATE_PATTERN.fullmatch(text) or ((words or needs_answer) and not remainder.strip()))


RULE = PackRule(id="placeholder", severity="error", waivable=False, documentation=__doc__, check=find_violations)
