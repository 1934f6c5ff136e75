"""The author's text calls the model approved, validated or compliant.

Only a reviewer approves. In the document, the author's word for it would read as the reviewer's decision.

A denial, a condition (“once it is approved”) and a statement about an earlier version or about something else (“each
reply is approved by an agent”) do not fire it.

Bad:

    title: Ticket routing, validated and approved

Good:

    title: Model choice for ticket routing
"""

import re
from collections.abc import Iterator

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.rule import Seriousness
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule

_STATUS = r"(?:approved|validated|certified|compliant|signed[ -]off|cleared for (?:production|use|release|deployment))"
_CLAIM_PATTERN = compile_lazily(
    rf"\b(?:is|are|was|were|been|remains?)\s+(?:(?:\w+ly|now|also|already|therefore|thus|tested and|reviewed and)\s+)*"
    rf"(?:{_STATUS}\b|(?:[\w./-]+ ){{0,3}}[\w./-]+[ -]compliant\b)"
    r"|\b(?:complies|conforms) (?:fully )?(?:with|to)\b|\bin (?:full )?compliance with\b"
    r"|\b(?:passed|has|received) (?:(?:independent|model|risk|regulatory|full) )+(?:validation|approval)\b",
    re.IGNORECASE,
)
_LABEL_PATTERN = compile_lazily(
    rf"\b{_STATUS}(?=\s*(?:$|[.,;:!)\]–—-]|\b(?:and|for|by|with|under|on|model|system|assistant|solution|deployment)\b))",
    re.IGNORECASE,
)
_EXEMPTION_PATTERN = compile_lazily(
    r"\b(?:not|non|no|never|nor|neither|nothing|if|once|until|unless|when|whether|after|before|pending|be|than|against"
    r"|previous\w*|earlier|former\w*|incumbent|existing|old)\b|n['’]t\b",
    re.IGNORECASE,
)
_SUBJECT = r"it|model|llm|system|assistant|solution|deployment|pack|version|use|choice|recommendation"
_LABEL_KEYS = ("title", "notice", "owner")


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield one violation per text field that claims approval."""
    pack = context.pack
    models = [model for model in pack.models if pack.is_decision_relevant(model.id)]
    names = {*(model.id, model.name, model.name.partition(" ")[0]) for model in models} - {""}
    subject_pattern = compile_lazily(
        rf"(?<!\w)(?:{'|'.join([_SUBJECT, *map(re.escape, names)])})(?![\w'’])|^\W*this\s*$", re.IGNORECASE
    )
    for key_path, text in context.pack_values:
        if not isinstance(text, str) or key_path[0] == "figures":
            continue
        is_label = key_path[0] in _LABEL_KEYS or (key_path[0] == "models" and key_path[-1] == "name")
        if (is_label or " " in text) and (phrase := _find_claim(text, subject_pattern, is_label=is_label)):
            field = next(step for step in reversed(key_path) if isinstance(step, str)).replace("_", " ")
            message = f"The author's {field} says “{phrase}”. Only a reviewer can decide that."
            yield Violation(
                key_path, message, "Describe the evidence. `evidencepack review` records the reviewer's decision."
            )


def _find_claim(text: str, subject_pattern: re.Pattern[str], *, is_label: bool) -> str | None:
    """Return the first claim of approval in `text`. With `is_label`, a bare adjective is a claim wherever it stands."""
    for phrase, sentence, clause in _iter_assertions(_CLAIM_PATTERN.finditer(text)):
        subject_words = clause.split()[-3:] or sentence.split()[:3]  # After "and", the subject is the sentence's.
        if subject_pattern.search(" ".join(subject_words)):
            return phrase
    for phrase, sentence, _ in _iter_assertions(_LABEL_PATTERN.finditer(text)):
        if is_label or not sentence.strip():
            return phrase
    return None


def _iter_assertions(matches: Iterator[re.Match[str]]) -> Iterator[tuple[str, str, str]]:
    """Yield each of `matches` that is not exempt, with the preceding text of its sentence and of its clause."""
    for match in matches:
        sentence = re.split(r"[.;!?]\s", match.string[max(0, match.start() - 300) : match.start()])[-1]
        clause = re.split(r",|\b(?:and|but|so|because|while)\b", sentence)[-1]
        if not _EXEMPTION_PATTERN.search(clause + match[0]):
            yield " ".join(match[0].split()), sentence, clause


RULE = PackRule(
    id="approval-claim",
    severity="warning",
    seriousness=Seriousness.EVIDENCE_QUALITY,
    documentation=__doc__,
    check=find_violations,
)
