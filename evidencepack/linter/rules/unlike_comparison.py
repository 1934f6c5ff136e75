"""One sentence ranks scores from two figures of one benchmark that differ in version, judge, baseline or style control.

A change of prompts, judge or baseline can move a score by more than the gap between two models, so the order says
nothing about them.

Without a pack, only the versions, judges and style control that the sentence itself gives can be compared.

Bad:
    Marlin's 82.0% [@arena-hard] beats Larkspur's 61.2% [@arena-hard-v2].

Good:
    Marlin's 82.0% is above Larkspur's 78.4% [@arena-hard].
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import format_list
from evidencepack.linter.context import LintContext
from evidencepack.linter.detection.mention import compute_benchmark_key, normalize_version
from evidencepack.linter.detection.negation import is_negated
from evidencepack.linter.detection.vocabulary import lower_text
from evidencepack.linter.statement import Statement, TextViolation
from evidencepack.linter.text_rule import TextRule

_RANKING_WORD = compile_lazily(
    r"\b(?:beat(?:s|en|ing)?|out(?:perform|scor|rank|do)\w*|surpass\w*|exceed\w*|lead(?:s|ing)?|led|trail\w*|tops"
    r"|lag(?:s|ged|ging)?|edges?|ahead|behind|above|below|better|worse|higher|lower|stronger|weaker|superior|inferior"
    r"|than|versus|vs|compared (?:to|with)|(?:up|down) from|improv\w+|rose|fell|wins|against(?= (?:\S+ ){1,2}\d))\b"
)
_SETTING_PATTERNS = {
    "version": compile_lazily(r"\b(?:on|under) (?:the )?v(?:ersion )?(\d+(?:\.\d+)?)"),
    "judge": compile_lazily(r"\b(?:judged|graded) by ([\w-]+(?:\.\d+)?)"),
    "style control": compile_lazily(r"\b(with|without) style[- ]control"),
}
_DISCLAIMER = compile_lazily(r"\b(?:not|cannot|never)\b[^.;]{0,25}\bcompar|\bincomparable")


def find_violations(context: LintContext) -> Iterator[TextViolation]:
    for statement in context.statements:
        if statement.block.kind == "table" or (len(statement.citations) < 2 and len(statement.scores) < 2):
            continue
        if difference := _describe_figure_difference(context, statement) or _describe_stated_difference(statement):
            text = lower_text(statement.text)
            match = next((word for word in _RANKING_WORD.finditer(text) if not is_negated(text, word.start())), None)
            if match and not _DISCLAIMER.search(text):
                hint = "Compare scores within one figure, or say that these cannot be compared."
                yield TextViolation(statement, *match.span(), f"This ranks {difference}.", hint)


def _describe_figure_difference(context: LintContext, statement: Statement) -> str | None:
    figures = [
        (compute_benchmark_key(target.benchmark), target)
        for target in context.get_cited_targets(statement)
        if target.benchmark
    ]
    for (key, first), (other_key, second) in combinations(figures, 2):
        differing = [name for name, value in first.setup.items() if value != second.setup[name]]
        if key == other_key and differing:
            return f"[@{first.ref}] against [@{second.ref}], which differ in {format_list(differing)}"
    return None


def _describe_stated_difference(statement: Statement) -> str | None:
    """Describe a setting that `statement` itself gives differently for two scores of one benchmark."""
    benchmarks = [score.benchmark for score in statement.scores]
    for key in (key for key, count in Counter(mention.key for mention in benchmarks).items() if count > 1):
        for name, pattern in _SETTING_PATTERNS.items():
            values = set(map(normalize_version, pattern.findall(statement.text.lower())))
            if name == "version":
                values.update(mention.version for mention in benchmarks if mention.key == key and mention.version)
            if len(values) > 1:
                return f"scores of one benchmark that differ in {name}"
    return None


RULE = TextRule(id="unlike-comparison", severity="error", documentation=__doc__, check=find_violations)
