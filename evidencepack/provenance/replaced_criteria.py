"""The criteria that git or a review record shows in force at the time of a run, and that the pack no longer has."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from evidencepack.pack.schema.metric import Metric
from evidencepack.pack.schema.pack import Pack
from evidencepack.provenance.criterion_definitions import extract_definitions, is_same_criterion, parse_definition
from evidencepack.provenance.criterion_history import parse_run_date
from evidencepack.provenance.filed_review import FiledReview
from evidencepack.provenance.git_records import CriterionHistory


class ReplacedCriterion(NamedTuple):
    ref: str
    metric: Metric
    """The earlier statistic, direction and criterion."""
    source: str
    """`commit 1a2b3c4d5e6f` or `review 2`."""


def find_replaced_criteria(
    history: CriterionHistory, reviews: Sequence[FiledReview], pack: Pack
) -> Iterator[ReplacedCriterion]:
    """Yield each criterion that `history` or `reviews` shows on or after the run date, and that `pack` lacks."""
    candidates = [(entry.ref, entry.definition, f"commit {entry.commit[:12]}") for entry in history.replaced]
    if records := [review.record for review in reviews if review.record.criteria]:
        pack_data = pack.model_dump(mode="json", include={"evals"}, exclude_defaults=True)
        definitions = extract_definitions(pack_data)
        run_dates = {evaluation["id"]: parse_run_date(evaluation) for evaluation in pack_data.get("evals", ())}
        for record in records:
            for ref, definition in record.criteria.items():
                eval_dates = [day for eval_id, day in run_dates.items() if ref.startswith(f"{eval_id}.")]
                run_date = min(eval_dates or run_dates.values(), default=date.min)
                if record.date >= run_date and not is_same_criterion(definition, definitions.get(ref)):
                    candidates.append((ref, definition, f"review {record.label}"))
    for ref, definition, source in candidates:
        if metric := parse_definition(definition):
            yield ReplacedCriterion(ref, metric, source)
