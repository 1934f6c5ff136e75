"""Detection of denied, doubted, prohibited and conditional assertions."""

from evidencepack.diagnostics.lazy_regex import compile_lazily

_NEGATION = compile_lazily(
    r"\b(?:(?<!reason )not(?! only)|no(?!\. ?\d| doubt| reason not| wonder)|never|nothing|neither|nor|none|cannot"
    r"|hardly|(?<!question of )whether|if|unless|until|before|(?:rather|(?<!is )more) than(?! \d| enough| good)"
    r"|instead of|wrong to|mistake|misleading|false|insufficient|(?<!a )little|avoid|far from|fail\w* to|tempting"
    r"|without (?:\w+ing|evidence|proof)|too \w+ to|too (?:weak|early|soon)"
    r"|prohibit\w*|forbid\w*|bars|barred|rule[sd]? out|preclud\w+|disallow\w*|(?:warn|caution)\w* against)\b|n't\b"
)
_SCOPE_END = compile_lazily(
    r"[;:]|\b(?:but|yet|so(?=,| [a-z]+ )(?! that| much)|therefore|thus|hence|and(?= is| makes))\b|, (?:and|which)\b"
)
_RETRACTION = compile_lazily(
    r" is (?:not|never|prohibited|forbidden)\b|[^;]{0,60}?(?:(?:not|n't) follow|would be (?:wrong|a mistake)"
    r"|only (?:after|if|once|when)\b|\b(?:remains?|is|was|are) (?:still )?"
    r"(?:un(?:tested|proven|known|supported)|to be|an? (?:separate|open|different) |not (?:shown|established)))"
)


def is_negated(sentence: str, offset: int) -> bool:
    """Return True if the clause of the lower-case `sentence` that reaches `offset` denies, doubts or asks."""
    start = max((boundary.end() for boundary in _SCOPE_END.finditer(sentence, 0, offset)), default=0)
    is_question = sentence.rstrip().endswith("?")
    return bool(is_question or _NEGATION.search(sentence, start, offset) or _RETRACTION.match(sentence, offset))
