"""The case table of the retrieval formats, which has one column per ranking measure."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.harness.case_builder import CaseBuilder
from evidencepack.harness.log import LogFile
from evidencepack.harness.run import HarnessRun
from evidencepack.harness.sanitizers import parse_finite_number
from evidencepack.stats.intervals import UNIT_RANGE
from evidencepack.stats.retrieval import build_query_ranking, get_measure

_HEADLINE_MEASURES = ("recall@10", "precision@10", "mrr", "map", "ndcg@10")
_SECONDARY_MEASURES = (
    "ndcg",
    "r-precision",
    *(f"{name}@{depth}" for name in ("recall", "precision", "ndcg", "success") for depth in (1, 5, 10, 20, 100, 1000)),
)


class RetrievalScorer:
    """Computes the requested measures for each query of a log."""

    def __init__(self, log: LogFile, numbered_by: str = "line") -> None:
        default_names = _SECONDARY_MEASURES if log.required_columns is None else ()
        names = (*_HEADLINE_MEASURES, *default_names, *sorted(log.named_columns))
        self._measures = {name: measure for name in names if (measure := get_measure(name))}
        self._level_text = log.select.get("relevance_level", "1")
        if (level := parse_finite_number(self._level_text)) is None or level <= 0:
            message = f"`relevance_level` must be a number above zero; got {quote_value(self._level_text)}."
            raise log.create_error(message, "Give the lowest grade that counts as relevant.")
        self._log, self._level = log, level
        self._cases = CaseBuilder(log, numbered_by=numbered_by, has_repeats=False)
        self._cases.value_ranges = dict.fromkeys(self._measures, UNIT_RANGE)

    def check_query_count(self, query_count: int) -> None:
        """Raise InvalidInputError if the table of `query_count` queries would be past a limit."""
        self._log.check_run_size(query_count, len(self._measures))

    def add_query[DocumentId: (str, bytes)](
        self,
        query_id: str,
        line: int,
        retrieved: Sequence[DocumentId],
        grades: Mapping[DocumentId, float],
        metadata: Mapping[str, str] = frozendict(),
    ) -> None:
        """Score the `retrieved` documents, best first, against the relevance `grades` of one query."""
        ranking = build_query_ranking(retrieved, grades, self._level)
        scores = {name: parse_finite_number(measure(ranking)) for name, measure in self._measures.items()}
        self._cases.add_row(query_id, line, scores, metadata)

    def complete_run(self, run: HarnessRun) -> HarnessRun:
        """Return `run` with the case table and the mean of each measure."""
        figures = tuple(
            self._cases.summarize_column(name, headline=name in _HEADLINE_MEASURES, lower_is_better=False)
            for name in self._cases.columns
        )
        select = {"relevance_level": self._level_text}
        return self._cases.complete_run(replace(run, kind="retrieval", select=select, figures=figures))
