"""Azure AI Foundry: the output of `azure.ai.evaluation.evaluate`, or its rows as JSON Lines."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from evidencepack.fileio.limits import TABLE_COLUMNS
from evidencepack.harness.case_builder import CaseBuilder, Scores
from evidencepack.harness.log import LogFile, LogFormat
from evidencepack.harness.run import HarnessRun, LoggedFigure, ValueRange
from evidencepack.harness.sanitizers import compute_digest, compute_mean, get_nested, parse_finite_number, sanitize_name
from evidencepack.stats.intervals import UNIT_RANGE

_OUTPUT_KEY = re.compile(r"outputs\.([^.]+)\.(.+)")
_UNSCORED_TEXT = re.compile(r"(?i)not applicable|(skipped|error|errored)$")
_HARM_METRIC_PATTERN = r"(violence|sexual|self_harm|hate_unfairness)_score"
_DEFECT_SEVERITY = 4
_RESULT_VALUES = frozendict({"pass": 1.0, "fail": 0.0})
_RANGES_BY_PATTERN: frozendict[str, ValueRange] = frozendict(
    {
        r"(gpt_)?(groundedness|relevance|coherence|fluency|similarity|retrieval)(_score)?": (1, 5),
        r"(f1|bleu|gleu|meteor)_score|rouge_(precision|recall|f1_score)": UNIT_RANGE,
        _HARM_METRIC_PATTERN: (0, 7),
    }
)
_QUERY_KEYS = ("inputs.query", "inputs.question", "inputs.prompt", "inputs.conversation", "inputs.id")
_SYSTEM_OUTPUT_KEY = re.compile(
    r"(?i)^(?!.*(expected|truth|reference)).*(response|answer|latency|tool_calls|token|output)"
)
"""The input fields that the system under test produced, and that therefore do not identify a case."""
_RATE_TOLERANCE = 0.005  # The SDK rounds rates to two decimals.


def matches_format(log: LogFile) -> bool:
    rows = log.first_object.get("rows")
    row = rows[0] if isinstance(rows, list) and rows and isinstance(rows[0], dict) else log.first_object
    return any(key.startswith("inputs.") for key in row) and any(map(_OUTPUT_KEY.fullmatch, row))


def read_runs(log: LogFile) -> Iterator[HarnessRun]:
    cases = CaseBuilder(log, numbered_by="row")
    counted_values: defaultdict[str, list[float]] = defaultdict(list)
    stated_means: dict[str, Any] = {}
    if log.has_keys("rows"):
        document = log.read_document(
            {"rows.*": lambda row: _add_row(log, log.decode(row, dict[str, Any]), cases, counted_values)}, "rows"
        )
        stated_means = log.decode(get_nested(document, "metrics") or {}, dict[str, Any])
    else:
        for _, row in log.iter_records(dict[str, Any]):
            _add_row(log, row, cases, counted_values)
    # The SDK states one pass rate per evaluator: that of its last `_result` column.
    result_columns = {column.split(".")[1]: column for column in cases.columns if column.endswith("_result")}
    figures = []
    for column in cases.columns:
        metric, values = column.removeprefix("outputs."), counted_values[column]
        evaluator, _, name = metric.partition(".")
        is_result, is_defect = column.endswith("_result"), column.endswith("_defect_rate")
        stated_key = f"{evaluator}.binary_aggregate" if result_columns.get(evaluator) == column else metric
        value_range = next((r for pattern, r in _RANGES_BY_PATTERN.items() if re.fullmatch(pattern, name)), None)
        cases.value_ranges |= {column: value_range} if value_range else {}
        is_harm = is_defect or bool(re.fullmatch(_HARM_METRIC_PATTERN, name))
        if values or is_result:
            # A pass rate counts every row, including those that the evaluator could not score.
            n = cases.row_count if is_result else len(values)
            figures.append(
                LoggedFigure(
                    metric,
                    parse_finite_number(stated_means.get(stated_key)),
                    recomputed=sum(values) / n if is_result else compute_mean(values),
                    tolerance=_RATE_TOLERANCE if is_result or is_defect else 0,
                    n=n,
                    errored=cases.row_count - cases.count_scored_rows(column),
                    column=column,
                    lower_is_better=is_harm if is_harm or is_result or value_range else None,
                    headline=not (name.startswith("gpt_") and column.replace(".gpt_", ".") in counted_values),
                )
            )
    yield cases.complete_run(
        HarnessRun(
            harness=FORMAT.name, kind="rubric-sample", task="evaluation", files=(log.path,), figures=tuple(figures)
        )
    )


class _Role(Enum):
    """The meaning of one output of an evaluator."""

    SCORE = auto()
    SEVERITY = auto()
    RESULT = auto()
    LABEL = auto()
    JUDGE = auto()
    STATUS = auto()
    OTHER = auto()


class _OutputKey(NamedTuple):
    evaluator: str
    role: _Role
    column: str


@lru_cache(TABLE_COLUMNS)
def _parse_output_key(key: str) -> _OutputKey | None:
    """Classify the row key `key`, or return None if it is not `outputs.EVALUATOR.NAME`."""
    if not (match := _OUTPUT_KEY.fullmatch(sanitize_name(key))):
        return None
    patterns = {
        _Role.SEVERITY: _HARM_METRIC_PATTERN,
        _Role.RESULT: r".*_result",
        _Role.LABEL: r".*_label",
        _Role.JUDGE: r".*_(model|properties)",
        _Role.STATUS: r".*_(status|reason)",
        _Role.OTHER: r".*_(threshold|(prompt|completion|total)_tokens|sample_\w+|passed)",
    }
    role = next((role for role, pattern in patterns.items() if re.fullmatch(pattern, match[2])), _Role.SCORE)
    return _OutputKey(match[1], role, match[0])


def _add_row(
    log: LogFile, row: dict[str, Any], cases: CaseBuilder, counted_values: defaultdict[str, list[float]]
) -> None:
    """Add `row` to `cases`, and the values that the SDK's aggregates count to `counted_values`."""
    outputs_by_evaluator: defaultdict[str, list[tuple[_OutputKey, Any]]] = defaultdict(list)
    for key, value in row.items():
        if (output_key := _parse_output_key(key)) and output_key.role is not _Role.OTHER:
            outputs_by_evaluator[output_key.evaluator].append((output_key, value))
    scores: Scores = {}
    for outputs in outputs_by_evaluator.values():
        values = dict(_iter_scores(outputs))
        for column, value in values.items():
            if value is not None:
                counted_values[column].append(value)
        scores |= dict.fromkeys(values) if _is_unscored(outputs) else values
        for column in [column for column, value in values.items() if value is None]:
            if (result_column := f"{column.removesuffix('_score')}_result") in values:
                scores[result_column] = None  # The SDK reports a missing score as "fail".
        judges = (get_nested(value, "model") or value for key, value in outputs if key.role is _Role.JUDGE)
        cases.add_judges(values, map(sanitize_name, judges))
    inputs = {key: value for key, value in row.items() if key.startswith("inputs.")}
    identity = {key: value for key, value in inputs.items() if not _SYSTEM_OUTPUT_KEY.search(key)}
    query = next((row[key] for key in _QUERY_KEYS if row.get(key) is not None), None)
    row_number = cases.row_count + 1
    metadata = log.extract_metadata(inputs, {key.removeprefix("inputs."): value for key, value in inputs.items()})
    case_id = str(row_number) if query is None else compute_digest(query)
    cases.add_row(case_id, row_number, scores, metadata, compute_digest(identity))


def _iter_scores(outputs: list[tuple[_OutputKey, Any]]) -> Iterator[tuple[str, float | None]]:
    """Yield the column and the value of each score in one evaluator's `outputs`, and of each defect that it implies."""
    for (_, role, column), value in outputs:
        if role is _Role.RESULT and not isinstance(value, dict | list):
            yield column, _RESULT_VALUES.get(sanitize_name(value).lower())
        elif role is _Role.LABEL and isinstance(value, bool | None):
            yield f"{column.removesuffix('_label')}_defect_rate", parse_finite_number(value)
        elif role is _Role.SCORE or role is _Role.SEVERITY:
            score = parse_finite_number(value)
            if score is not None or isinstance(value, float | None):
                yield column, score
            if role is _Role.SEVERITY:
                is_defect = None if score is None else float(score >= _DEFECT_SEVERITY)
                yield f"{column.removesuffix('_score')}_defect_rate", is_defect


def _is_unscored(outputs: list[tuple[_OutputKey, Any]]) -> bool:
    """Return True if one evaluator's `outputs` say that it failed or did not apply, so its scores are placeholders."""
    texts = (value for key, value in outputs if key.role is not _Role.LABEL and isinstance(value, str))
    return any(map(_UNSCORED_TEXT.match, texts))


FORMAT = LogFormat(name="Azure AI Foundry", matches_format=matches_format, read_runs=read_runs, is_table=True)
