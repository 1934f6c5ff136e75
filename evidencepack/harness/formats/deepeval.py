"""DeepEval: a saved test run."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from evidencepack.harness.case_builder import (
    CaseBuilder,
    Scores,
    build_token_scores,
    describe_row_count_mismatch,
    name_score_column,
)
from evidencepack.harness.conditions import extract_conditions
from evidencepack.harness.identity import remove_parentheticals
from evidencepack.harness.log import LogFile, LogFormat
from evidencepack.harness.run import HarnessRun, LoggedFigure
from evidencepack.harness.sanitizers import (
    compute_digest,
    compute_mean,
    compute_ratio,
    parse_count,
    parse_finite_number,
    sanitize_name,
)
from evidencepack.stats.intervals import UNIT_RANGE

_DEFAULT_NAME_PATTERN = r"(conversational_)?test_case_\d+"
"""The name that DeepEval derives from a test's position, which does not identify the test."""


class _MetricResult(Struct, rename="camel"):
    name: Any = None
    metric: Any = None
    score: Any = None
    success: Any = None
    error: Any = None
    evaluation_model: Any = None


class _Turn(Struct):
    role: Any = None
    content: Any = None
    user_input: Any = field(name="input", default=None)


class _TestCase(Struct, rename="camel"):
    name: Any = None
    user_input: Any = field(name="input", default=None)
    scenario: Any = None
    turns: list[_Turn] | None = None
    expected_output: Any = None
    expected_outcome: Any = None
    expected_tools: Any = None
    context: Any = None
    retrieval_context: Any = None
    tags: Any = None
    metadata: Any = None
    additional_metadata: Any = None
    success: Any = None
    metrics_data: list[_MetricResult] | None = None
    metrics_metadata: list[_MetricResult] | None = None
    input_token_count: Any = None
    output_token_count: Any = None


class _MetricTotals(Struct):
    metric: Any
    scores: list[Any] | None = None
    passes: Any = None
    fails: Any = None


class _TestRun(Struct, rename="camel"):
    test_passed: Any = None
    test_failed: Any = None
    metrics_scores: list[_MetricTotals] | None = None
    hyperparameters: dict[str, Any] | None = None
    dataset_alias: Any = None
    model: Any = None


def matches_format(log: LogFile) -> bool:
    run = log.first_object.get("testRunData", log.first_object)
    if not isinstance(run, dict) or not isinstance(rows := run.get("testCases"), list):
        return False
    first_row = rows[0] if rows and isinstance(rows[0], dict) else {}
    return "testRunData" in log.first_object or "conversationalTestCases" in run or "actualOutput" in first_row


def read_runs(log: LogFile) -> Iterator[HarnessRun]:
    cases = CaseBuilder(log, numbered_by="test case")
    counted_values: defaultdict[str, list[float]] = defaultdict(list)
    merged_ids = set()

    def add_test_case(value: object) -> None:
        test = log.decode(value, _TestCase)
        merged_ids.add(compute_digest(test.name, test.user_input))
        _add_test_case(log, test, cases, counted_values)

    prefix = "testRunData." if "testRunData" in log.first_object else ""
    document = log.read_document(
        {f"{prefix}{key}.*": add_test_case for key in ("testCases", "conversationalTestCases")}, f"{prefix}testCases"
    )
    run = log.decode(log.decode(document, dict[str, Any]).get("testRunData", document), _TestRun)
    stated_means = _read_stated_means(run)
    # A test case that no metric reached is in neither count, so only a shortfall of rows is an error.
    stated_count = max(stated_means["pass"][1], cases.row_count)
    integrity_errors = describe_row_count_mismatch(stated_count, cases.row_count, "test case")
    figures = []
    for column in dict.fromkeys([*stated_means, *cases.columns]):
        stated, n = stated_means.get(column, (None, 0))
        values, is_pass = counted_values[column], column == "pass" or column.endswith(" pass")
        cases.value_ranges[column] = UNIT_RANGE
        figures.append(
            LoggedFigure(
                column,
                stated,
                # The totals also count the metrics of spans and turns, which are not test cases.
                recomputed=compute_mean(values) if n in (0, len(values)) and not integrity_errors else None,
                n=n or len(values),
                errored=cases.count_unscored_cases(column) if column in cases.columns else None,
                column=column,
                lower_is_better=False if is_pass else None,
                headline=is_pass,
            )
        )
    settings = {key.lower(): value for key, value in (run.hyperparameters or {}).items()}
    yield cases.complete_run(
        HarnessRun(
            harness=FORMAT.name,
            kind="rubric-sample",
            task=sanitize_name(run.dataset_alias) or "test run",
            files=(log.path,),
            figures=tuple(figures),
            model=sanitize_name(settings.get("model") or run.model),
            dataset=sanitize_name(run.dataset_alias),
            conditions=extract_conditions(settings),
            integrity_errors=integrity_errors,
            merged_case_count=len(merged_ids),
        )
    )


def _read_stated_means(run: _TestRun) -> dict[str, tuple[float | None, int]]:
    """Return the stated mean and its denominator for each column."""
    test_count = (parse_count(run.test_passed) or 0) + (parse_count(run.test_failed) or 0)
    means = {"pass": (compute_ratio(run.test_passed or 0, test_count), test_count)}
    for totals in run.metrics_scores or ():
        column, scores = name_score_column(totals.metric, ("pass",)), totals.scores or []
        judged_count = (parse_count(totals.passes) or 0) + (parse_count(totals.fails) or 0)
        means[f"{column} pass"] = (compute_ratio(totals.passes, judged_count), judged_count)
        means[column] = (compute_mean(map(parse_finite_number, scores)), len(scores))
    return means


def _add_test_case(
    log: LogFile, test: _TestCase, cases: CaseBuilder, counted_values: defaultdict[str, list[float]]
) -> None:
    """Add `test` to `cases`, and the values that DeepEval's totals count to `counted_values`.

    `success` is used as logged, because some metrics pass at or below their threshold.
    """
    values: defaultdict[str, list[float | None]] = defaultdict(list)
    results = test.metrics_data or test.metrics_metadata or []
    for result in results:
        column, score = name_score_column(result.name or result.metric, ("pass",)), parse_finite_number(result.score)
        passed = None if score is None else parse_finite_number(result.success)
        for name, value in {f"{column} pass": passed, column: score}.items():
            values[name].append(None if result.error else value)
            counted_values[name] += [] if value is None else [value]
        judge = remove_parentheticals(sanitize_name(result.evaluation_model))
        cases.add_judges(("pass", column, f"{column} pass"), [judge])
        if len(values[column]) > 1:  # DeepEval pools metrics that share a name.
            cases.pass_rate_columns.add(f"{column} pass")
    passed = parse_finite_number(test.success)
    counted_values["pass"] += [] if passed is None else [passed]
    failures = [result for result in results if parse_finite_number(result.success) == 0]
    is_judge_error = not passed and bool(failures) and all(map(_is_metric_error, failures))
    scores: Scores = {"pass": None if is_judge_error else passed}
    scores |= {column: None if None in cells else compute_mean(cells) for column, cells in values.items()}
    scores |= build_token_scores(test.input_token_count, test.output_token_count)
    metadata = log.extract_metadata(test.additional_metadata, test.metadata)
    cases.add_row(_compute_case_id(test), cases.row_count + 1, scores, metadata, _compute_variant(test))


def _is_metric_error(result: _MetricResult) -> bool:
    return bool(result.error) or parse_finite_number(result.score) is None


def _list_user_turns(test: _TestCase) -> list[Any]:
    return [turn.user_input or turn.content for turn in test.turns or () if turn.role != "assistant"]


def _compute_case_id(test: _TestCase) -> str:
    """Return a digest of the test's input. A simulated user's turns vary by run, so a scenario takes precedence."""
    return compute_digest(test.user_input or test.scenario or _list_user_turns(test))


def _compute_variant(test: _TestCase) -> str:
    """Return a digest of the fields that distinguish tests with the same input."""
    name = None if re.fullmatch(_DEFAULT_NAME_PATTERN, sanitize_name(test.name)) else test.name
    expectations = (test.expected_output, test.expected_outcome, test.expected_tools)
    contexts = (test.context, test.retrieval_context)
    metrics = sorted(sanitize_name(result.name) for result in test.metrics_data or ())
    labels = (test.tags, test.metadata, test.additional_metadata)
    return compute_digest(name, expectations, contexts, metrics, labels, _list_user_turns(test))


FORMAT = LogFormat(name="DeepEval", matches_format=matches_format, read_runs=read_runs)
