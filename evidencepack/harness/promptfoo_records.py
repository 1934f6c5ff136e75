"""The parts of promptfoo's output that are read, and their loading from every layout."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import Struct, field

from evidencepack.fileio.json_stream import drop_value
from evidencepack.harness.case_builder import Scores, build_token_scores, name_score_column
from evidencepack.harness.conditions import extract_conditions
from evidencepack.harness.log import LogFile
from evidencepack.harness.sanitizers import compute_digest, get_nested, parse_count, parse_finite_number, sanitize_name

BUILT_IN_COLUMNS = ("pass", "score", "latency_ms", "cost")
_ERROR_FAILURE_REASON = 2
_SCRIPT_PATTERN = r"(file|exec|python|golang|ruby|package|webhook|https?|wss?|websocket)(:|$)|.*\.([cm]?[jt]s|py)$"
_MODEL_GRADED_PATTERN = (
    r"rubric|model-graded|factuality|g-eval|relevance|context-|select-best|similar|moderation|redteam"
)
_GRADER_ERROR_PATTERN = r"API (call )?error|Could not extract JSON|No output$"
"""The reasons of a failed judge call, in versions that do not set `graderError`."""
_VOLATILE_KEYS = ("sessionId", "conversationId", "repeatIndex")


class _Assertion(Struct):
    assertion_type: Any = field(name="type", default=None)
    metric: Any = None
    provider: Any = None


class _Grading(Struct, rename="camel"):
    passed: Any = field(name="pass", default=None)
    reason: Any = None
    metadata: Any = None
    assertion: _Assertion | None = None
    component_results: list[_Grading] | None = None


class _TestCase(Struct, rename="camel"):
    variables: dict[str, Any] | None = field(name="vars", default=None)
    assertions: list[Any] | None = field(name="assert", default=None)
    description: Any = None
    options: dict[str, Any] | None = None
    metadata: dict[str, Any] | None = None
    provider_output: Any = None
    threshold: Any = None


class _Result(Struct, rename="camel"):
    success: Any
    prompt_idx: Any = None
    repeat_group_id: str | None = None
    provider: Any = None
    prompt: Any = None
    response: Any = None
    test_case: _TestCase | None = None
    variables: dict[str, Any] | None = field(name="vars", default=None)
    grading_result: _Grading | None = None
    failure_reason: Any = None
    named_scores: dict[str, Any] | None = None
    score: Any = None
    latency_ms: Any = None
    cost: Any = None
    cached: Any = None
    token_usage: Any = None


class _TableRow(Struct):
    outputs: list[Any]
    variables: Any = field(name="vars", default=None)
    test: Any = None


class PromptTotals(Struct, rename="camel"):
    score: Any = None
    test_pass_count: Any = None
    test_fail_count: Any = None
    test_error_count: Any = None
    named_scores: dict[str, Any] | None = None
    named_scores_count: dict[str, Any] | None = None
    named_score_weights: dict[str, Any] | None = None


class PromptColumn(Struct):
    """One provider and prompt pair."""

    label: Any = None
    raw: Any = None
    provider: Any = None
    metrics: PromptTotals | None = None


class _TableHead(Struct):
    prompts: list[PromptColumn | str] = []


class _Table(Struct):
    head: _TableHead | None = None


class PromptfooSummary(Struct):
    prompts: list[PromptColumn] | None = None
    table: _Table | None = None
    stats: Any = None
    timestamp: Any = None

    def list_columns(self) -> list[PromptColumn]:
        heads = self.prompts or (self.table.head.prompts if self.table and self.table.head else [])
        return [PromptColumn(label=head) if isinstance(head, str) else head for head in heads]


class PromptfooTrial(NamedTuple):
    """One result row, without its prompt and output."""

    column_key: int | str
    """The column's index or, in a layout without one, a digest of the provider and the prompt."""
    prompt_digest: str
    case_id: str
    variant: str
    """A digest of the test's remaining fields, which distinguishes tests with the same `case_id`."""
    repeat_group: str | None
    provider_id: str
    provider_label: str
    conditions: dict[str, str]
    """The settings with which the prompt or the test overrides the provider's."""
    judges_by_column: dict[str, set[str]]
    passed: bool
    score: float
    is_error: bool
    has_assertions: bool
    is_cached: bool
    scores: Scores
    metadata: dict[str, str]


def is_script_provider(provider_id: str) -> bool:
    """Return True if `provider_id` is a script or an endpoint, which does not identify a model."""
    return bool(re.match(_SCRIPT_PATTERN, provider_id))


def get_provider_id(provider: object) -> str:
    return sanitize_name(get_nested(provider, "id") or get_nested(provider, "modelName") or provider)


def resolve_model(provider_id: str, config: object) -> str:
    """Return the model behind `provider_id` with the settings `config`, or "" if neither names one."""
    settings = (get_nested(config, "model"), get_nested(config, "modelName"), get_nested(config, "body", "model"))
    configured_model = next((name for name in map(sanitize_name, settings) if name and "{{" not in name), "")
    if is_script_provider(provider_id) or provider_id.endswith("sdk"):
        return configured_model
    # An id that ends in a version takes precedence. Otherwise it may name only an API, as `openai:chat` does.
    return provider_id if re.search(r"\d", provider_id) else configured_model or provider_id


def load_promptfoo_log(log: LogFile) -> tuple[Any, PromptfooSummary, list[PromptfooTrial]]:
    """Return the document of `log` without its rows, its summary and its trials."""
    result_trials: list[PromptfooTrial] = []
    table_trials: list[PromptfooTrial] = []

    def add_result(result: _Result) -> None:
        result_trials.append(_summarize_result(log, result))
        log.check_run_size(len(result_trials), len(result_trials[-1].scores))

    if "results" not in log.first_object:
        for _, result in log.iter_records(_Result):
            add_result(result)
        return None, PromptfooSummary(), result_trials
    prefix = "results." if isinstance(log.first_object["results"], dict) else ""
    document = log.read_document(
        {
            f"{prefix}results.*": lambda row: add_result(log.decode(row, _Result)),
            f"{prefix}table.body.*": lambda row: table_trials.extend(_summarize_table_row(log, row)),
            "config.tests.*": drop_value,
        },
        f"{prefix}results",
    )
    summary = log.decode(get_nested(document, "results") if prefix else document, PromptfooSummary)
    return document, summary, table_trials or result_trials


def _summarize_table_row(log: LogFile, value: object) -> Iterator[PromptfooTrial]:
    """Yield a trial per cell. Before layout 3 only the table gives the column; in layout 1 its cells are bare text."""
    row = log.decode(value, _TableRow)
    for index, cell in enumerate(row.outputs):
        if isinstance(cell, dict):
            fields = cell | {"promptIdx": index, "success": cell.get("pass"), "testCase": row.test}
            yield _summarize_result(log, log.decode(fields, _Result), row.variables)


def _remove_volatile_keys(fields: dict[str, Any] | None) -> dict[str, Any]:
    return {key: value for key, value in (fields or {}).items() if key[:1] != "_" and key not in _VOLATILE_KEYS}


def _summarize_result(log: LogFile, result: _Result, table_variables: object = None) -> PromptfooTrial:
    test, grading = result.test_case or _TestCase(), result.grading_result
    variables = test.variables or result.variables
    template = get_nested(result.prompt, "label") or get_nested(result.prompt, "display")
    provider_id, column_index = get_provider_id(result.provider), parse_count(result.prompt_idx)
    is_ungraded = not result.success and not grading and not get_nested(result.response, "output")
    is_error = result.failure_reason == _ERROR_FAILURE_REASON if result.failure_reason else is_ungraded
    is_cached = bool(get_nested(result.response, "cached") or result.cached)
    checks = list(_iter_checks(grading)) if grading else []
    options = {key: value for key, value in (test.options or {}).items() if key != "provider"}
    return PromptfooTrial(
        column_key=compute_digest(provider_id, template) if column_index is None else column_index,
        prompt_digest=compute_digest(template),
        case_id=compute_digest(
            _remove_volatile_keys(variables) or table_variables, test.assertions or None, test.description
        ),
        variant=compute_digest(options, _remove_volatile_keys(test.metadata), test.provider_output, test.threshold),
        repeat_group=result.repeat_group_id,
        provider_id=provider_id,
        provider_label=sanitize_name(get_nested(result.provider, "label")),
        conditions=extract_conditions(get_nested(result.prompt, "config")),
        judges_by_column=_find_judges(log, test),
        passed=bool(result.success),
        score=parse_finite_number(result.score) or 0,
        is_error=is_error,
        has_assertions=not grading or grading.reason != "No assertions",
        is_cached=is_cached,
        scores=dict.fromkeys(("pass", "score")) if is_error else _build_scores(result, checks, is_cached=is_cached),
        metadata=log.extract_metadata(variables, test.metadata),
    )


def _iter_checks(grading: _Grading) -> Iterator[_Grading]:
    """Yield the result of each assertion in `grading`, descending into assertion sets."""
    pending = [grading]
    while pending:
        result = pending.pop()
        if result.component_results:
            pending += result.component_results
        else:
            yield result


def _is_model_graded(assertion: _Assertion | None) -> bool:
    return assertion is not None and bool(re.search(_MODEL_GRADED_PATTERN, sanitize_name(assertion.assertion_type)))


def _is_grader_error(check: _Grading) -> bool:
    has_error_reason = isinstance(check.reason, str) and bool(re.match(_GRADER_ERROR_PATTERN, check.reason))
    is_legacy_error = has_error_reason and not check.passed and _is_model_graded(check.assertion)
    return bool(get_nested(check.metadata, "graderError")) or is_legacy_error


def _build_scores(result: _Result, checks: list[_Grading], *, is_cached: bool) -> Scores:
    """Return the cells of `result`. A cell that depends on a failed judge call is None."""
    scores: Scores = {"pass": float(bool(result.success)), "score": parse_finite_number(result.score)}
    for name, value in (result.named_scores or {}).items():
        scores[name_score_column(name, BUILT_IN_COLUMNS)] = parse_finite_number(value)
    if errored_checks := list(filter(_is_grader_error, checks)):
        metrics = (check.assertion.metric for check in errored_checks if check.assertion and check.assertion.metric)
        scores |= dict.fromkeys(("score", *(name_score_column(metric, BUILT_IN_COLUMNS) for metric in metrics)))
        if not result.success and all(check.passed or _is_grader_error(check) for check in checks):
            scores["pass"] = None
    scores["latency_ms"] = None if is_cached else parse_finite_number(result.latency_ms)
    scores["cost"] = parse_finite_number(result.cost)
    # A cached response logs a total without its parts, or zeros.
    usage = None if is_cached else get_nested(result.response, "tokenUsage") or result.token_usage
    if get_nested(usage, "total"):
        scores |= build_token_scores(*(get_nested(usage, key) for key in ("prompt", "completion", "total")))
    return scores


def _find_judges(log: LogFile, test: _TestCase) -> dict[str, set[str]]:
    """Return the configured judges of the model-graded assertions of `test`, by the columns that they affect."""
    judges_by_column: dict[str, set[str]] = {}
    pending = list(test.assertions or ())
    while pending:
        value = pending.pop()
        if isinstance(children := get_nested(value, "assert"), list):
            pending += children
        assertion = log.decode(value, _Assertion) if isinstance(value, dict) else _Assertion()
        provider = assertion.provider or (_is_model_graded(assertion) and get_nested(test.options, "provider"))
        provider = get_nested(provider, "text") or provider
        if provider and (judge := resolve_model(get_provider_id(provider), get_nested(provider, "config"))):
            named_columns = [name_score_column(assertion.metric, BUILT_IN_COLUMNS)] if assertion.metric else []
            for column in ("pass", "score", *named_columns):
                judges_by_column.setdefault(column, set()).add(judge)
    return judges_by_column
