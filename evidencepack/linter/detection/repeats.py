"""The cues of a score that is repeated away from its benchmark's name, as in a recommendation."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.cues import Candidate, collect_cues
from evidencepack.linter.detection.mention import BenchmarkMention
from evidencepack.linter.detection.outline import Outline, Topic
from evidencepack.linter.detection.sentences import describes_internal_evaluation
from evidencepack.linter.detection.vocabulary import find_names
from evidencepack.linter.statement import ScoreMention, Statement

DISTINCTIVE_DIGITS = compile_lazily(r"\d(?<![\w.,].)(?:\d\.\d+|\.\d\d+|\d(?=%)|(?<=1)\d{3})(?!\w|\.\d)")
"""A number by which a repeated score can be recognised."""
NO_TOPIC = Topic(BenchmarkMention(0, 0, ""), "no_name")
"""The topic of a candidate that has a benchmark only if it repeats a score."""
_MAX_ORIGIN_COUNT = 5

type _CellLister = Callable[[Statement], Iterable[ScoreMention]]


class RepeatIndex:
    """The values of the claims among `statements`. `list_cells` yields every score of a table.

    A value that the document also reports as an own result is ambiguous, and is left out.
    """

    def __init__(self, statements: Sequence[Statement], outline: Outline, list_cells: _CellLister) -> None:
        self._list_cells, self._find_values = list_cells, cache(_find_values)
        self._cells: dict[int, dict[float, ScoreMention]] = {}
        self._claims: defaultdict[float, list[Statement]] = defaultdict(list)
        for claim in (statement for statement in statements if statement.scores):
            for value in self._find_values(claim.text):
                self._claims[value].append(claim)
        for statement in (item for item in statements if not item.scores and self.has_repeat(item)):
            if outline.is_internal(statement.block_index) or describes_internal_evaluation(statement.text):
                for value in self._find_values(statement.text):
                    self._claims.pop(value, None)

    def has_repeat(self, statement: Statement) -> bool:
        return bool(self._claims) and not self._claims.keys().isdisjoint(self._find_values(statement.text))

    def add_cues(self, statement: Statement, candidates: Iterable[Candidate]) -> Iterator[Candidate]:
        """Yield the `candidates` of `statement` that have a benchmark. One that repeats a score takes that score's."""
        for score, cues in candidates:
            value = score.number.value
            origins = [
                (origin, origin.labels or claim.text)
                for claim in self._claims.get(value, [])[:_MAX_ORIGIN_COUNT]
                if score.number.role in ("score", "integer", "share") and (origin := self._find_origin(claim, value))
            ]
            if origins:
                names = find_names(score.labels or statement.text)
                shared = [origin for origin, text in origins if names & find_names(text)]
                digit_count = len(f"{value:g}".replace(".", "").lstrip("0"))
                is_precise = value % 1 and digit_count > 2 and (shared or "cell" not in cues)
                is_short = not is_precise and value % 5  # A multiple of 5 often recurs by chance.
                cues = cues | collect_cues(precise_repeat=is_precise, repeat=is_short, repeat_with_name=shared)
                if not (statement.mentions or "name_in_header" in cues):
                    score = score._replace(benchmark=(shared or origins[0])[0].benchmark)
            if score.benchmark.name:
                yield score, cues

    def _find_origin(self, claim: Statement, value: float) -> ScoreMention | None:
        if claim.block.kind != "table":
            return next((score for score in claim.scores if score.number.value == value), None)
        if claim.block_index not in self._cells:
            self._cells[claim.block_index] = {score.number.value: score for score in self._list_cells(claim)}
        return self._cells[claim.block_index].get(value)


def _find_values(text: str) -> set[float]:
    return set(map(float, DISTINCTIVE_DIGITS.findall(text)))
