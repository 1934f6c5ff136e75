"""MLflow: the result table of `mlflow.genai.evaluate`, exported traces, and `eval_results_table.json`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import msgspec
from msgspec import Struct

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.text_formatting import format_count
from evidencepack.fileio.limits import MLFLOW_TABLE_BYTES, check_size_limit
from evidencepack.harness.case_builder import (
    CaseBuilder,
    Scores,
    build_token_scores,
    collect_notes,
    name_score_column,
)
from evidencepack.harness.conditions import extract_conditions
from evidencepack.harness.log import LogFile, LogFormat
from evidencepack.harness.run import HarnessRun, LoggedFigure
from evidencepack.harness.sanitizers import (
    compute_digest,
    compute_mean,
    get_nested,
    parse_finite_number,
    parse_log_date,
    sanitize_name,
)
from evidencepack.stats.intervals import UNIT_RANGE
from evidencepack.tables import read_table
from evidencepack.tables.nested import NESTED_PLACEHOLDER
from evidencepack.tables.table import Table

_TRACE_COLUMN = "trace"
_INPUT_COLUMNS = ("request", "inputs")
_SCORE_COLUMN_PATTERN = r"(?i)(?!expected_).+/value|.+/v\d+/score"
_LIKERT_COLUMN_PATTERN = r"(answer_(similarity|correctness|relevance)|faithfulness|relevance)/v1/score"
_BUILT_IN_JUDGE_PATTERN = r"(correctness|safety|relevance_to_query|(expectations_)?guidelines|retrieval_\w+)/value"
_LATENCY_COLUMN = "latency_ms"
_LEGACY_COLUMNS = ("latency", "token_count")
_RATING_VALUES = frozendict(yes=1.0, no=0.0)
_MODEL_SPAN_TYPES = ("CHAT_MODEL", "LLM")


class _Source(Struct):
    source_type: Any = None
    source_id: Any = None


class _Feedback(Struct):
    value: Any = None
    error: Any = None


class _Assessment(Struct):
    assessment_name: Any
    source: _Source = msgspec.field(default_factory=_Source)
    feedback: _Feedback | None = None
    expectation: Any = None
    metadata: Any = None
    overrides: Any = None
    create_time: str = ""
    valid: Any = True

    @property
    def run_id(self) -> str:
        """The evaluation run that wrote this assessment, or "" if a person or other code logged it."""
        return sanitize_name(get_nested(self.metadata, "mlflow.assessment.sourceRunId"))


class _TraceInfo(Struct):
    request_time: Any = None
    state: Any = None
    execution_duration_ms: Any = None
    request_preview: Any = None
    trace_metadata: dict[str, Any] = {}
    tags: dict[str, Any] = {}
    assessments: list[_Assessment] = []


class _Span(Struct):
    parent_span_id: Any = None
    attributes: dict[str, Any] = {}

    def get_attribute(self, key: str) -> Any:
        return _parse_embedded_json(self.attributes.get(key))


class _TraceData(Struct):
    spans: list[_Span] = []


class _Trace(Struct):
    info: _TraceInfo
    data: _TraceData | None = None


@dataclass
class _RunBuilder:
    cases: CaseBuilder
    counted_values: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """The values that MLflow averages, by column."""
    numeric_columns: set[str] = field(default_factory=set)
    """The columns with a value other than a boolean, `yes` or `no`."""
    source_run_ids: set[str] = field(default_factory=set)
    partial_count: int = 0
    """The number of traces that MLflow failed to store completely, which happens when its database is locked."""
    override_count: int = 0
    rescored_count: int = 0
    latest_date: date | None = None

    def add_score(self, column: str, value: object) -> float | None:
        """Record `value` in `column`, and return it as a number, or None if MLflow would not average it."""
        is_rating = isinstance(value, bool) or sanitize_name(value).lower() in (*_RATING_VALUES, "true", "false")
        score = parse_finite_number(_RATING_VALUES.get(value.lower(), value) if isinstance(value, str) else value)
        if score is not None:
            self.counted_values[column].append(score)
            self.numeric_columns |= set() if is_rating else {column}
        return score


def matches_format(log: LogFile) -> bool:
    if _is_trace_list(log) or _is_trace(log.first_object):
        return True
    names = _list_column_names(log)
    has_scores = any(re.fullmatch(_SCORE_COLUMN_PATTERN, name) for name in names)
    return (has_scores and not {"trace_id", *_INPUT_COLUMNS}.isdisjoint(names)) or {"trace", "assessments"} <= {*names}


def _is_trace(value: object) -> bool:
    return get_nested(value, "info", "trace_id") is not None and get_nested(value, "info", "state") is not None


def _is_trace_list(log: LogFile) -> bool:
    traces = log.first_object.get("traces")
    return isinstance(traces, list) and bool(traces) and _is_trace(traces[0])


def _list_column_names(log: LogFile) -> list[str]:
    names = log.first_object.get("columns")  # pandas's `split` layout
    return [sanitize_name(name).lower() for name in (names if isinstance(names, list) else log.header_candidates)]


def read_runs(log: LogFile) -> Iterator[HarnessRun]:
    builder = _RunBuilder(CaseBuilder(log, numbered_by="row"))
    errors: tuple[str, ...] = ()
    if _is_trace_list(log):
        document = log.read_document({"traces.*": lambda trace: _add_trace(log, trace, builder)}, "traces")
        if get_nested(document, "next_page_token"):
            errors = ("The export has a `next_page_token`, so it contains only the first page of the traces.",)
    elif _is_trace(log.first_object):
        for _, trace in log.iter_records(dict[str, Any]):
            _add_trace(log, trace, builder)
    else:
        _add_table(log, builder)
    if len(builder.source_run_ids) > 1:
        message = f"The file contains traces of {len(builder.source_run_ids):,} runs."
        raise log.create_error(message, "Export each run to its own file, with `mlflow traces search --run-id`.")
    yield _complete_run(log, builder, errors)


def _complete_run(log: LogFile, builder: _RunBuilder, errors: tuple[str, ...]) -> HarnessRun:
    cases, figures = builder.cases, []
    for column in cases.columns:
        if column in (_LATENCY_COLUMN, *_LEGACY_COLUMNS):
            unit = {_LATENCY_COLUMN: "ms", "latency": "s"}.get(column, "tokens")
            figures.append(cases.summarize_column(column, headline=False, lower_is_better=True, unit=unit))
            continue
        values, is_rating = builder.counted_values[column], column not in builder.numeric_columns
        is_likert = bool(re.fullmatch(_LIKERT_COLUMN_PATTERN, column))
        if is_rating or is_likert:
            cases.value_ranges[column] = (1, 5) if is_likert else UNIT_RANGE
        figures.append(
            LoggedFigure(
                re.sub("/(value|score)$", "", column),
                recomputed=compute_mean(values),
                n=len(values),
                errored=cases.row_count - cases.count_scored_rows(column),
                column=column,
                lower_is_better=False if is_likert or re.fullmatch(_BUILT_IN_JUDGE_PATTERN, column) else None,
                headline=bool(values),
            )
        )
    overrides, superseded = (format_count(count, "score") for count in (builder.override_count, builder.rescored_count))
    partial = format_count(builder.partial_count, "trace")
    return cases.complete_run(
        HarnessRun(
            harness=FORMAT.name,
            task="evaluation",
            files=(log.path,),
            figures=tuple(figures),
            date=builder.latest_date,
            integrity_errors=errors,
            notes=collect_notes(
                (builder.partial_count, f"MLflow stored {partial} incompletely, so it may have lost others."),
                (builder.override_count, f"The log records overrides of {overrides} after the run."),
                (builder.rescored_count, f"Only the latest evaluation's scores are used, which excludes {superseded}."),
            ),
        )
    )


def _parse_embedded_json(value: object) -> Any:
    """Return the JSON value in the text `value`, or `value` itself if it is not JSON text."""
    try:
        return json.loads(value) if isinstance(value, str) else value
    except ValueError, RecursionError:
        return value


def _list_cells(table: Table, name: str) -> list[str]:
    column = table.get_column(name)
    return [column.texts[code] for code in column.codes.tolist()]


def _add_table(log: LogFile, builder: _RunBuilder) -> None:
    """Add the rows of a saved data frame, from its `trace` column if that contains JSON, otherwise from its scores."""
    check_size_limit(log.path.stat().st_size, MLFLOW_TABLE_BYTES, log.path, "The MLflow table")
    names = [name for name in _list_column_names(log) if re.fullmatch(_SCORE_COLUMN_PATTERN, name)]
    table = read_table(log.path, [_TRACE_COLUMN, *names, *log.named_columns])
    metadata_cells = {key: _list_cells(table, key) for key in log.named_columns & table.columns.keys()}
    metadata = [{key: cells[index] for key, cells in metadata_cells.items()} for index in range(len(table.lines))]
    traces = _list_cells(table, _TRACE_COLUMN) if _TRACE_COLUMN in table.columns else []
    if any(text.startswith("{") and text != NESTED_PLACEHOLDER for text in traces):
        for index, text in enumerate(traces):
            if not _is_trace(trace := _parse_embedded_json(text)):
                hint = "Save `result_df` again, and do not open it in a spreadsheet, which truncates long cells."
                raise InvalidInputError("This row's `trace` is not a complete trace.", hint, table.locate_row(index))
            _add_trace(log, trace, builder, metadata[index])
        return
    names = [name for name in table.header if re.fullmatch(_SCORE_COLUMN_PATTERN, name) or name in _LEGACY_COLUMNS]
    table = read_table(log.path, [*names, *_INPUT_COLUMNS])
    log.check_run_size(len(table.lines), len(names))
    score_cells = {name_score_column(name): _list_cells(table, name) for name in names}
    inputs = next((_list_cells(table, name) for name in _INPUT_COLUMNS if name in table.columns), [])
    has_text_inputs = bool(inputs) and NESTED_PLACEHOLDER not in inputs
    for index in range(len(table.lines)):
        scores = {column: builder.add_score(column, cells[index]) for column, cells in score_cells.items()}
        case_id = compute_digest(inputs[index]) if has_text_inputs else str(index + 1)
        builder.cases.add_row(
            case_id, index + 1, scores, log.extract_metadata(dict.fromkeys(table.header), metadata[index])
        )


def _add_trace(log: LogFile, value: object, builder: _RunBuilder, row_metadata: object = None) -> None:
    trace = log.decode(value, _Trace)
    info, spans = trace.info, trace.data.spans if trace.data else []
    builder.source_run_ids |= {sanitize_name(info.trace_metadata.get("mlflow.sourceRun"))} - {""}
    builder.partial_count += not info.trace_metadata
    cases, is_error = builder.cases, info.state == "ERROR"
    scores = _read_feedback(info.assessments, builder)
    scores[_LATENCY_COLUMN] = parse_finite_number(info.execution_duration_ms)
    usage = _parse_embedded_json(info.trace_metadata.get("mlflow.trace.tokenUsage"))
    scores |= build_token_scores(*(get_nested(usage, f"{key}_tokens") for key in ("input", "output", "total")))
    root = next((span for span in spans if not span.parent_span_id), _Span())
    inputs = root.get_attribute("mlflow.spanInputs") or _parse_embedded_json(
        info.trace_metadata.get("mlflow.traceInputs") or info.request_preview
    )
    expectations = {
        sanitize_name(item.assessment_name): item.expectation for item in info.assessments if item.expectation
    }
    tags = {key: tag for key, tag in info.tags.items() if not key.startswith(("mlflow.", "eval."))}
    row_number = cases.row_count + 1
    cases.add_row(
        compute_digest(inputs) if inputs else str(row_number),
        row_number,
        dict.fromkeys(scores) if is_error else scores,
        log.extract_metadata(inputs, tags, row_metadata),
        compute_digest(expectations, tags),
    )
    for span in () if is_error else spans:  # A failed call records the requested alias, not the snapshot.
        if span.get_attribute("mlflow.spanType") in _MODEL_SPAN_TYPES:
            cases.add_model_call(*_read_model_call(span))
    builder.latest_date = max(filter(None, (builder.latest_date, parse_log_date(info.request_time))), default=None)


def _read_feedback(assessments: list[_Assessment], builder: _RunBuilder) -> Scores:
    """Return the score of each valid feedback. Feedback items with one name, such as one per chunk, are averaged."""
    values: defaultdict[str, list[float | None]] = defaultdict(list)
    by_time = sorted(assessments, key=lambda assessment: assessment.create_time)
    latest_run_ids = {sanitize_name(item.assessment_name): item.run_id for item in by_time if item.run_id}
    for assessment in assessments:
        if assessment.feedback is None:
            continue
        name = sanitize_name(assessment.assessment_name)
        column = f"{name}/value"
        # The `trace` column of a result table keeps other runs' scores, which that run's own metrics leave out.
        if not assessment.overrides and assessment.run_id != latest_run_ids.get(name, ""):
            builder.rescored_count += 1
            continue
        if assessment.source.source_type == "LLM_JUDGE":
            builder.cases.add_judges([column], [_remove_uri_scheme(assessment.source.source_id)])
        if assessment.valid is not False:
            builder.override_count += bool(assessment.overrides)
            values[column].append(
                None if assessment.feedback.error else builder.add_score(column, assessment.feedback.value)
            )
            if len(values[column]) > 1 and column not in builder.numeric_columns:
                builder.cases.pass_rate_columns.add(column)
    return {column: None if None in cells else compute_mean(cells) for column, cells in values.items()}


def _remove_uri_scheme(model_uri: object) -> str:
    """Convert a model URI such as `openai:/NAME` to `openai/NAME`."""
    return re.sub(r"^(\w+):/(?!/)", r"\1/", sanitize_name(model_uri))


def _read_model_call(span: _Span) -> tuple[str, dict[str, str]]:
    """Return the model and the conditions of `span`. The response names the snapshot that an alias resolved to."""
    request = span.get_attribute("mlflow.spanInputs")
    parameters = span.get_attribute("invocation_params")  # LangChain
    names = (
        get_nested(span.get_attribute("mlflow.spanOutputs"), "model"),
        span.get_attribute("mlflow.llm.model"),
        get_nested(request, "model"),
        get_nested(parameters, "model"),
    )
    return next(filter(None, map(sanitize_name, names)), ""), extract_conditions(parameters, request)


FORMAT = LogFormat(name="MLflow", matches_format=matches_format, read_runs=read_runs, is_table=True)
