"""The clauses of a cited sentence, and the models and values that each assertion in it is about."""

import re
from collections.abc import Sequence

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.citations.matching import CONTRAST, CitationMatcher, mask_citations
from evidencepack.linter.citations.model_mentions import ModelMention, is_object
from evidencepack.linter.citations.targets import CitationTarget, TargetValue
from evidencepack.linter.citations.values import select_values
from evidencepack.linter.statement import Statement

type Problem = tuple[str, str] | None
"""The message and the hint of a violation."""

CRITERION = r"(?:criteri(?:on|a)|thresholds?|targets?|bar|requirements?|floor|limit|hurdle|standard)\b"
HYPOTHETICAL = compile_lazily(
    r"\b(?:if|unless|whether|until|must|should|would|could|may|might|will|needs?|ha[sd] to|cannot say)\b"
)
_LIST_ITEM_END = compile_lazily(r"\s*(?:[.,;:(]|$|(?:and|or|on|in|by|at|for|with)\b)")
_NEGATION = compile_lazily(r"(?:\b(?:not|no|never|neither|nor|without)|n't)(?: [\w-]+){0,5} \Z")


class CitedSentence:
    def __init__(self, statement: Statement, matcher: CitationMatcher, models: Sequence[ModelMention]) -> None:
        self.statement, self.matcher, self.models = statement, matcher, models
        self.lower = mask_citations(statement.text)
        boundaries = (*CONTRAST.finditer(self.lower), *re.finditer(r"(?<=\]),? and\b", statement.text))
        self._cuts = [0, *(boundary.start() for boundary in boundaries), len(self.lower)]

    def find_targets(self, match: re.Match[str], *, needs_citation: bool) -> list[CitationTarget]:
        """Return the items that are cited for `match`.

        A hypothetical clause has none. With `needs_citation`, neither has a clause without a citation of its own.
        """
        start, end = self.get_clause(match)
        citations = self.statement.citations
        is_cited = not citations or any(start <= citation.start < end for citation in citations)
        if (needs_citation and not is_cited) or HYPOTHETICAL.search(self.lower, start, match.end()):
            return []
        targets = self.matcher.find_supporting_targets(self.statement, match.start())
        return [] if "?" in self.lower[-3:] or not all(target.values for target in targets) else targets

    def get_clause(self, match: re.Match[str]) -> tuple[int, int]:
        return max(cut for cut in self._cuts if cut <= match.start()), min(
            cut for cut in self._cuts if cut > match.start()
        )

    def select_values(
        self, match: re.Match[str], target: CitationTarget, models: Sequence[ModelMention]
    ) -> list[TargetValue]:
        start, end = self.get_clause(match)
        return select_values(target, models, self.lower[start:end], self.lower[:start])

    def find_subjects(self, match: re.Match[str]) -> list[ModelMention]:
        """Return the models before `match`, without those that are the object of a comparison."""
        before = [model for model in self.models if model.end <= match.start()]
        return [model for model in before if not is_object(self.lower, model)] or before

    def is_negated(self, match: re.Match[str]) -> bool:
        return bool(_NEGATION.search(self.lower, self.get_clause(match)[0], match.start()))

    def find_objects(self, match: re.Match[str]) -> list[ModelMention]:
        """Return the first model after `match` in its clause, and those listed with it, as in "Marlin and Wren"."""
        _, end = self.get_clause(match)
        after = [model for model in self.models if match.end() <= model.start < end]
        objects = [model for model in after[:1] if model.start < match.end() + 60]
        for model in after[1:] if objects else ():
            is_listed = self.lower[objects[-1].end : model.start].strip() in (",", "and", "or", ", and")
            if not (is_listed and _LIST_ITEM_END.match(self.lower, model.end)):
                break
            objects.append(model)
        return objects

    def pair_values(
        self,
        match: re.Match[str],
        target: CitationTarget,
        subjects: Sequence[ModelMention],
        objects: Sequence[ModelMention],
    ) -> list[tuple[TargetValue, TargetValue]]:
        firsts, seconds = (self.select_values(match, target, models) for models in (subjects, objects))
        return [(a, b) for a in firsts for b in seconds if a.model != b.model and a.slice_key == b.slice_key]
