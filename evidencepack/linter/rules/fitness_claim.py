"""Text concludes fitness or approval from a public score.

Public figures shortlist, and own evals decide. A score on someone else's task cannot show that a model is fit for
yours, however well it is caveated.

A denial, such as "this does not show that it is fit", is not a claim.

Bad:
    Marlin scored 82% on Arena-Hard [@arena-hard], so it is fit for our use case.

Good:
    Marlin scored 82% on Arena-Hard [@arena-hard], so we shortlisted it for our own eval.
"""

import re
from collections.abc import Iterator

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.linter.context import LintContext
from evidencepack.linter.detection.negation import is_negated
from evidencepack.linter.detection.vocabulary import INTERNAL_EVALUATION, get_words, lower_text, split_ascii_words
from evidencepack.linter.statement import Statement, TextViolation
from evidencepack.linter.text_rule import TextRule

_FITNESS = compile_lazily(
    r"""\b(?:
      (?:fit|suitable|suited|ready|safe|adequate|appropriate|qualifie[sd]|cleared|acceptable|sufficient|reliable
        |ideal|recommended|validate[sd]|(?:right|best)\ (?:choice|model)) (?:\ it)? \ (?:for|to)
      \ (?:production|deploy|launch|release|roll|go[- ]live|ship|us|be\ (?:used|deployed)|purpose|customer|our|this
        |approval|the\ (?:task|job|use|deploy))\w*
    | (?:is|are|it's|be|it)\ (?:\w+\ )? (?:fit|suitable|compliant|safe|(?:well[- ])?suited|appropriate(?=\ for)
        |ready(?=\W*$)|an?\ \w+\ fit(?!\ for\ (?!our|us|th|production)))\b (?!\ to\ (?:say|assume))
    | (?:good|accurate|reliable|safe|strong|capable)\ enough | (?:production|deployment|enterprise)[- ](?:ready|grade)
    | (?<!must\ )(?<!still\ ) approv(?:e[sd]?|ing)\b (?!\ (?:every|each|all|any|its\ (?!use|deploy|release)))
    | (?:justif|warrant|support|merit|earn|recommend|grant)\w*\ (?:its\ )?(?:approval|deploy\w+) | sign(?:ed)?[- ]off
    | settles\ the\ (?:question|matter|choice) | put\ it\ (?:in\ front\ of|before)\ (?:our\ )?(?:customers|users)
    | good\ to\ go | go-ahead | green[- ]?li(?:ght|t) | (?:do|up\ to)\ the\ (?:job|task)
    | (?:demonstrat|prov|show|establish|confirm|indicat|evidence\ of)\w*\ (?:[\w'-]+\ ){0,2}
      (?:compliance|fitness|suitability|readiness)
    | (?:can|will)\ (?:handle|(?:do|perform|work)\ (?:well\ )?(?:on|for|in))\ (?:our|us|production)\b
    | (?:meets?|satisfies)\ (?:our|the|all)\ (?:[\w-]+\ )?(?:requirements|bar|needs) | complies\ with
    | passes\ (?:our|the)\ (?:[\w-]+\ ){0,2}review
    | (?:can|should|will|may)\ (?:\w+\ )?
      (?:be\ (?:\w+ly\ )?(?:deployed|trusted|relied|shipped|rolled\ out|used\ in\ production)|deploy|ship
        |go\ (?:live|(?:in)?to\ production))
    | (?P<choice> we\ (?:\w+\ )?(?:recommend|cho+se|select(?:ed)?|adopt(?:ed)?|going\ with|(?:can|should)\ use)\b
        (?!\ (?:caution|against|that|\w+(?<!deploy)(?<!adopt)(?<!us)ing\b)))
    | (?P<waiver> no\ (?:further|need\ for\ (?:further|more))\ (?:test|eval|valid)\w*
        | (?:do\ not|don't)\ need\ (?:\w+\ ){0,3}(?:test|eval|valid)\w*
        | (?:test|eval|valid)\w*\ is\ (?:unnecessary|not\ (?:needed|necessary|required)))
    )""",
    re.VERBOSE,
)
_INFERENCE = compile_lazily(
    r"\b(?:so|therefore|thus|hence|because|since|given|based on|consequently|accordingly|as a result|thanks to|due to"
    r"|basis|mean(?:s|ing)?|mak(?:es?|ing)|show(?:s|ing|ed)?|prov(?:es?|ing|ed)|demonstrat\w+|confirm\w*|indicat\w+"
    r"|justif\w+|establish\w+|suggest\w*|qualif\w+|which is why|enough|warrants?|supports?|strength of)\b|^with\b"
)
_CONSEQUENCE_PREFIX = compile_lazily(
    r"\W*(?:so|this|that|these|hence|it|we|consequently|accordingly|as a result|given|based on|on th\w+)\b"
    r"|.{0,40}\b(?:therefore|thus)\b"
)
_CONTRAST = compile_lazily(
    r"^(?:although|though|while|despite|even)\b[^,]*,|\b(?:but|yet|however|(?<=, )(?:al)?though)\b"
)
_REASON = compile_lazily(r"\b(?:because|since|on the (?:strength|basis) of|based on)\b")
_TESTING_PURPOSE = compile_lazily(r" [^.;,]{0,30}?\b(?:short-?list|evaluation|eval|testing|trial)")
_PUBLIC_EVIDENCE = compile_lazily(
    r"\b(?:leaderboard|public (?:score|benchmark|figure|ranking|board)|benchmark (?:score|result))"
)


def find_violations(context: LintContext) -> Iterator[TextViolation]:
    statements = sorted(context.statements, key=lambda statement: statement.block.kind == "note")
    for previous, statement in zip([None, *statements], statements, strict=False):
        if statement.block.kind == "table":
            continue
        premise = (
            previous
            if previous and _is_adjacent(context, previous, statement) and _is_public(context, previous)
            else None
        )
        if premise or _is_public(context, statement) or _may_name_public_evidence(statement):
            conclusions = _find_conclusions(lower_text(statement.text))
            if match := next(
                (item for item in conclusions if _rests_on_public_score(context, statement, item, premise)), None
            ):
                message = f"{quote_value(match[0])} is concluded from a public score."
                hint = "Say what the score was used for, and rest the conclusion on an own eval."
                yield TextViolation(statement, *match.span(), message, hint)


def _may_name_public_evidence(statement: Statement) -> bool:
    text = statement.text
    has_hint = not get_words("fitness_hints").isdisjoint(split_ascii_words(text))
    return has_hint and bool(statement.mentions or _PUBLIC_EVIDENCE.search(text.lower()))


def _find_conclusions(text: str) -> Iterator[re.Match[str]]:
    for match in _FITNESS.finditer(text):
        offset = match.start() if match["waiver"] else match.end()  # A waiver of tests contains its own "no".
        if not (is_negated(text, offset) or _TESTING_PURPOSE.match(text, match.end())):
            yield match


def _rests_on_public_score(
    context: LintContext, statement: Statement, conclusion: re.Match[str], premise: Statement | None
) -> bool:
    """Return True if `conclusion` rests on a public score. `premise` is the previous sentence, if it states one."""
    text, grounds = conclusion.string, _find_grounds(conclusion)
    has_inference = bool(_INFERENCE.search(text))
    if _cites_evaluation(statement, grounds) or (conclusion["choice"] and not has_inference):
        return False
    figures = {target.ref for target in context.get_cited_targets(statement) if target.benchmark}
    cites_figure = any(citation.start in grounds for citation in statement.citations if citation.ref in figures)
    if cites_figure or any(score.number.start in grounds for score in statement.scores):
        return True
    is_named = any(mention.start in grounds and not mention.is_ambiguous for mention in statement.mentions)
    if is_named or _PUBLIC_EVIDENCE.search(text, grounds.start, grounds.stop):
        return has_inference
    if not premise or grounds.start or _cites_evaluation(premise, range(len(premise.text))):
        return False
    subject = premise.text.partition(" ")[0]
    return bool(_CONSEQUENCE_PREFIX.match(text)) or (subject != "The" and statement.text.startswith(f"{subject} is "))


def _find_grounds(conclusion: re.Match[str]) -> range:
    """Return the offsets that `conclusion` rests on: the reason that follows it, or else its side of any "but"."""
    text, (start, end) = conclusion.string, conclusion.span()
    if (reason := _REASON.search(text, end)) and (conclusion["choice"] or not _INFERENCE.search(text, 0, start)):
        return range(reason.start(), len(text))
    cuts = [contrast.end() for contrast in _CONTRAST.finditer(text)]
    return range(
        max((cut for cut in cuts if cut <= start), default=0), next((cut for cut in cuts if cut > end), len(text))
    )


def _cites_evaluation(statement: Statement, span: range) -> bool:
    if any(citation.is_evaluation_metric and citation.start in span for citation in statement.citations):
        return True
    # "Fit for our own use" and "will do well on our task" name a use, and no evidence.
    text = lower_text(statement.text)
    starts = (match.start() for match in INTERNAL_EVALUATION.finditer(text, span.start, span.stop))
    return any(
        not (text.endswith(("for ", "well ", "without ", "no ", "need ", "skip "), 0, start)) for start in starts
    )


def _is_public(context: LintContext, statement: Statement) -> bool:
    return bool(statement.scores) or any(target.benchmark for target in context.get_cited_targets(statement))


def _is_adjacent(context: LintContext, previous: Statement, statement: Statement) -> bool:
    if previous.block_index == statement.block_index:
        return previous.start + len(previous.text) == statement.start
    between = context.blocks[previous.block_index + 1 : statement.block_index]
    return (
        not statement.start
        and previous.block_index < statement.block_index
        and all(block.kind == "note" for block in between)
    )


RULE = TextRule(id="fitness-claim", severity="error", documentation=__doc__, check=find_violations)
