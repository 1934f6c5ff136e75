"""The parts of an Inspect log that are read, and their loading from a `.json` log or an `.eval` archive."""

from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct, field

from evidencepack.fileio.json_stream import Projection, drop_value
from evidencepack.harness.conditions import extract_conditions
from evidencepack.harness.log import LogFile
from evidencepack.harness.sanitizers import get_nested, sanitize_label, sanitize_name
lazy from evidencepack.harness.archive import open_archive

_UNPARSED_GRADE_PREFIX = "Grade not found in model output"


class InspectMetric(Struct):
    value: Any = None
    params: Any = None
    options: Any = None


class ScoreSummary(Struct):
    name: Any
    scorer: Any = None
    reducer: str | None = None
    scored_samples: Any = None
    params: dict[str, Any] | None = None
    metrics: dict[str, InspectMetric] | None = None


class ReducedScore(Struct):
    sample_id: Any = None
    value: Any = None


class Reduction(Struct):
    scorer: Any
    samples: list[ReducedScore]
    reducer: str | None = None


class EarlyStopping(Struct):
    early_stops: list[Any] = []


class Results(Struct):
    total_samples: Any = None
    completed_samples: Any = None
    early_stopping: EarlyStopping | None = None
    scores: list[ScoreSummary] | None = None
    metrics: dict[str, InspectMetric] | None = None
    """The metrics of the only scorer, in the earliest logs."""
    sample_reductions: list[Reduction] | None = None


class ScorerSpec(Struct):
    metrics: Any = None


class EvalSpec(Struct):
    task: Any
    model: Any
    created: Any = None
    dataset: Any = None
    packages: Any = None
    config: Any = None
    model_args: Any = None
    model_generate_config: Any = None
    model_roles: dict[str, Any] | None = None
    metrics: Any = None
    scorers: list[ScorerSpec] | None = None


class PlanStep(Struct):
    solver: Any = None
    params: Any = None


class Plan(Struct):
    config: Any = None
    steps: list[PlanStep] = []


class Header(Struct):
    spec: EvalSpec = field(name="eval")
    status: str | None = None
    invalidated: Any = None
    plan: Plan | None = None
    results: Results | None = None
    reductions: list[Reduction] | None = None


class _Event(Struct):
    event: Any = None
    span_type: Any = field(name="type", default=None)
    name: Any = None
    action: Any = None
    event_id: str | None = field(name="id", default=None)
    parent_id: str | None = None
    span_id: str | None = None
    model: Any = None
    role: Any = None
    config: Any = None


class _Score(Struct):
    value: Any = None
    explanation: Any = None
    history: list[Any] | None = None


class _Sample(Struct):
    sample_id: Any = field(name="id")
    scores: dict[str, _Score] | None = None
    score: _Score | None = None
    error: Any = None
    metadata: Any = None
    total_time: Any = None
    model_usage: dict[str, Any] | None = None
    events: list[_Event] | None = None


class InspectTrial(NamedTuple):
    """One epoch of one sample, without its transcript."""

    case_id: str
    values: dict[str, Any]
    """The score value of each scorer."""
    failed_scorers: set[str]
    """The scorers whose value reflects an error, not the model's answer."""
    edited_count: int
    metadata: dict[str, str]
    total_time: Any
    model_usage: dict[str, Any]
    solver_calls: list[tuple[str, dict[str, str]]]
    """The model and the conditions of each call that is not made by a scorer or a named role."""
    judges_by_scorer: dict[str, set[str]]


def is_archive(log: LogFile) -> bool:
    return log.head_bytes.startswith(b"PK\x03\x04")


def load_inspect_log(log: LogFile) -> tuple[Header, list[InspectTrial]]:
    """Read the header and the trials of `log`."""
    return _load_archive(log) if is_archive(log) else _load_json(log)


def _project_reductions(prefix: str) -> Projection:
    return {f"{prefix}*.samples.*": lambda score: {key: get_nested(score, key) for key in ("sample_id", "value")}}


def _load_json(log: LogFile) -> tuple[Header, list[InspectTrial]]:
    trials: list[InspectTrial] = []

    def add_sample(sample: object) -> None:
        trials.append(_summarize_sample(log, log.decode(sample, _Sample)))
        log.check_run_size(len(trials), len(trials[-1].values))

    projection = {
        "samples.*": add_sample,
        "logging.*": drop_value,
        **_project_reductions("reductions."),
        **_project_reductions("results.sample_reductions."),
    }
    return log.decode(log.read_document(projection, "samples"), Header), trials


def _load_archive(log: LogFile) -> tuple[Header, list[InspectTrial]]:
    transcript_projection: Projection = {
        "events.*": partial(log.decode, record_type=_Event),
        **dict.fromkeys(("messages.*", "attachments.*", "events_data.*.*"), drop_value),
    }
    with open_archive(log) as archive:
        # A run that never ended has no header.
        header_name = "header.json" if "header.json" in archive.member_names else "_journal/start.json"
        header = archive.read_member(header_name, Header)
        sample_names = [name for name in archive.member_names if name.startswith("samples/") and name.endswith(".json")]
        trials = []
        for name in sample_names:
            trials.append(_summarize_sample(log, archive.read_member(name, _Sample, transcript_projection)))
            log.check_run_size(len(sample_names), len(trials[-1].values))
        if "reductions.json" in archive.member_names:
            header.reductions = archive.read_member("reductions.json", list[Reduction], _project_reductions(""))
    return header, trials


def _summarize_sample(log: LogFile, sample: _Sample) -> InspectTrial:
    scores = sample.scores or ({"score": sample.score} if sample.score else {})
    solver_calls, judges_by_scorer = _attribute_model_calls(sample.events or [])
    return InspectTrial(
        case_id=sanitize_label(sample.sample_id),
        values={scorer: score.value for scorer, score in scores.items()},
        failed_scorers={scorer for scorer, score in scores.items() if sample.error or _is_unparsed_grade(score)},
        edited_count=sum(bool(score.history) for score in scores.values()),
        metadata=log.extract_metadata(sample.metadata),
        total_time=sample.total_time if scores and not sample.error else None,
        model_usage=sample.model_usage or {},
        solver_calls=solver_calls,
        judges_by_scorer=judges_by_scorer,
    )


def _is_unparsed_grade(score: _Score) -> bool:
    """Return True if a model-graded scorer recorded "incorrect" because its judge gave no grade."""
    is_unparsed = isinstance(score.explanation, str) and score.explanation.startswith(_UNPARSED_GRADE_PREFIX)
    return is_unparsed and not score.history


def _attribute_model_calls(events: list[_Event]) -> tuple[list[tuple[str, dict[str, str]]], dict[str, set[str]]]:
    """Split the model calls in `events` into the solver's and each scorer's. Older logs have steps, not spans."""
    solver_calls = []
    judges_by_scorer: dict[str, set[str]] = {}
    scorers_by_span: dict[str | None, str] = {}
    step_scorer = None
    for event in events:
        if event.event == "span_begin":
            scorer = sanitize_name(event.name) if event.span_type == "scorer" else scorers_by_span.get(event.parent_id)
            if scorer and event.event_id:
                scorers_by_span[event.event_id] = scorer
        elif event.event == "step" and event.span_type == "scorer":
            step_scorer = sanitize_name(event.name) if event.action == "begin" else None
        elif event.event == "model":
            if scorer := scorers_by_span.get(event.span_id, step_scorer):
                judges_by_scorer.setdefault(scorer, set()).add(sanitize_name(event.model))
            elif not event.role:
                solver_calls.append((sanitize_name(event.model), extract_conditions(event.config)))
    return solver_calls, judges_by_scorer
