"""Classification of the header of a table row or column."""

from functools import cached_property, lru_cache

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.names import BenchmarkFinder
from evidencepack.linter.detection.roles import Role
from evidencepack.linter.detection.sentences import cites_evaluation_metric
from evidencepack.linter.detection.vocabulary import (
    METRICS,
    MODEL_NAME,
    NAMED_METRICS,
    OTHER_TOPICS,
    get_words,
    tokenize_text,
)

_MAX_HEADER_LENGTH = 200
_TEX = compile_lazily(r"\$([A-Za-z\\][^$]*)\$")
_RESULT_WORDS = NAMED_METRICS | {"resolved", "solved"}
_METRIC_WORDS = METRICS | _RESULT_WORDS | {"rank", "ranking", "@"}
_OFF_TOPIC_WORDS = OTHER_TOPICS | {"ms", "#", "$"}
_COLUMN_ROLES: tuple[Role, ...] = ("bound", "threshold", "difference")


class TableHeader:
    def __init__(self, text: str, finder: BenchmarkFinder) -> None:
        self.text = text[:_MAX_HEADER_LENGTH]
        mentions = finder.find_mentions(self.text) or finder.find_mentions(self.text.upper() * self.text.islower())
        self.benchmark = min(mentions, key=lambda mention: mention.is_ambiguous, default=None)
        remainder = self.text.replace(self.benchmark.name, " ") if self.benchmark else self.text
        self.words = frozenset(tokenize_text(_TEX.sub(r" \1 ", remainder).replace("_", " ")))
        self.has_metric = not self.words.isdisjoint(_METRIC_WORDS)
        self.has_named_metric = "@" in self.words or not self.words.isdisjoint(NAMED_METRICS)

    @cached_property
    def names_model(self) -> bool:
        return bool(MODEL_NAME.search(self.text.lower()))

    @cached_property
    def is_off_topic(self) -> bool:
        """True if the cells under this header are not public scores: prices, sizes, settings or own results."""
        if cites_evaluation_metric(self.text):
            return True
        if not self.words.isdisjoint(_OFF_TOPIC_WORDS):
            is_scored = self.benchmark and self.words & NAMED_METRICS
            return not (is_scored or (self.names_model and self.words.isdisjoint(get_words("resources"))))
        is_condition = self.text[:1].isdigit()  # "50 steps"
        return bool(self.words & get_words("settings")) and not (is_condition or self._is_result)

    @cached_property
    def is_count(self) -> bool:
        return bool(self.words & get_words("counts")) and not self._is_result

    @cached_property
    def role(self) -> Role:
        """The role of the cells under this header. "Score (95% CI)" and "o3 (high)" are headers of scores."""
        roles = (role for role in _COLUMN_ROLES if self.words & get_words(f"{role}_headers"))
        return "score" if self.words & NAMED_METRICS or self.names_model else next(roles, "score")

    @property
    def _is_result(self) -> bool:
        return bool(self.benchmark or self.words & _RESULT_WORDS or self.names_model)


@lru_cache(maxsize=2048)
def parse_header(text: str, finder: BenchmarkFinder) -> TableHeader:
    """Classify the header `text`. Results are cached, because the tables of a repository repeat their headers."""
    return TableHeader(text, finder)
