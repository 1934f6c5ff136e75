"""The registry of criterion kinds. Each module defines one subclass of `Requirement`."""

from evidencepack.pack.criteria.failure_count import FailureCount
from evidencepack.pack.criteria.gap import GroupGap
from evidencepack.pack.criteria.non_inferiority import NonInferiority
from evidencepack.pack.criteria.requirement import Requirement
from evidencepack.pack.criteria.threshold import Threshold
lazy from evidencepack.pack.schema.metric import Metric

KINDS: tuple[type[Requirement], ...] = (Threshold, NonInferiority, FailureCount, GroupGap)


def create_requirement(metric: Metric) -> Requirement | None:
    """Return the requirement that the criterion of `metric` states, or None unless it has exactly one kind's keys."""
    if metric.criterion is None:
        return None
    keys = get_criterion_keys(metric)
    return next((kind(metric, metric.criterion) for kind in KINDS if keys in kind.key_sets), None)


def get_criterion_keys(metric: Metric) -> set[str]:
    """Return the keys of the criterion of `metric` that select its kind."""
    fields = vars(metric.criterion) if metric.criterion else {}
    return {key for key, value in fields.items() if value is not None} - {"set_on", "set_by", "rationale"}
