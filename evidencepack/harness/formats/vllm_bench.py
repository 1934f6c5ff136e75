"""vLLM's serving benchmark: one object per run, with per-request lists if `--save-detailed` was set."""

import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from msgspec import Struct

from evidencepack.fileio.json_stream import drop_value, read_json_documents
from evidencepack.harness.case_builder import CaseBuilder, build_token_scores, describe_row_count_mismatch
from evidencepack.harness.conditions import extract_conditions
from evidencepack.harness.log import LogFile, LogFormat
from evidencepack.harness.run import HarnessRun, LoggedFigure
from evidencepack.harness.sanitizers import parse_count, parse_finite_number, parse_log_date, sanitize_name

_THROUGHPUT_UNITS = frozendict(
    request_throughput="requests/s",
    request_goodput="requests/s",
    input_throughput="tokens/s",
    output_throughput="tokens/s",
    total_token_throughput="tokens/s",
)
_QUANTILES = frozendict(median=0.5, p90=0.9, p95=0.95, p99=0.99)
_LATENCY_PATTERN = r"(mean|median|p[\d.]+)_((?:ttft|tpot|itl|e2el|e2e_latency)_ms)"


class _Benchmark(Struct):
    """The counts and the per-request lists of one run. Times are in seconds."""

    completed: int
    failed: int | None = None
    num_prompts: Any = None
    """The command-line option, which need not be the number of requests sent. 0 or less means the whole dataset."""
    ttfts: list[float] | None = None
    itls: list[float] | None = None
    """The sum of each request's inter-token latencies."""
    input_lens: list[Any] | None = None
    output_lens: list[Any] | None = None
    errors: list[bool] | None = None


def matches_format(log: LogFile) -> bool:
    return log.has_keys("completed", "request_throughput")


def read_runs(log: LogFile) -> Iterator[HarnessRun]:
    prefix = "*." if log.head.startswith("[") else ""

    def check_length(times: object) -> object:
        log.check_run_size(len(times) if isinstance(times, list) else 0, 0)
        return times

    projection = {
        f"{prefix}ttfts": check_length,
        f"{prefix}generated_texts.*": drop_value,
        f"{prefix}errors.*": bool,
        f"{prefix}itls.*": lambda gaps: sum(log.decode(gaps, list[float]), 0.0),
    }
    documents = read_json_documents(log.path, projection)
    objects = [*(document if isinstance(document, list) else [document]) for document in documents]
    for run_number, fields in enumerate(log.decode(objects, list[dict[str, Any]]), 1):
        benchmark = log.decode(fields, _Benchmark)
        cases = _build_cases(log, benchmark)
        request_count = _count_requests(benchmark, cases.row_count)
        failed_count = None if request_count is None else request_count - benchmark.completed
        limit_note = f"Only {benchmark.completed:,} of {request_count or 0:,} requests completed."
        yield cases.complete_run(
            HarnessRun(
                harness=FORMAT.name,
                kind="operational",
                task=f"run {run_number}",
                files=(log.path,),
                select={"run": str(run_number)},
                figures=tuple(_build_figures(fields, cases, benchmark.completed, failed_count)),
                model=sanitize_name(fields.get("model_id")),
                date=parse_log_date(fields.get("date")),
                conditions=extract_conditions(fields),
                integrity_errors=describe_row_count_mismatch(
                    request_count if cases.row_count else None, cases.row_count, "request"
                ),
                limit_note=limit_note if failed_count and not cases.row_count else None,
            )
        )


def _count_requests(benchmark: _Benchmark, row_count: int) -> int | None:
    """Return the number of requests sent. Only versions without `failed` fall back on `num_prompts`."""
    if benchmark.failed is not None:
        return benchmark.completed + benchmark.failed
    prompt_count = parse_count(benchmark.num_prompts)
    if prompt_count and prompt_count >= benchmark.completed:
        return prompt_count
    return max(row_count, benchmark.completed) if row_count else None


def _build_cases(log: LogFile, benchmark: _Benchmark) -> CaseBuilder:
    """Return one row per request. A request without output has a first-token time of 0, which is not a latency."""
    cases, row_count = CaseBuilder(log, numbered_by="request", has_repeats=False), len(benchmark.ttfts or ())
    columns: list[list[Any]] = [
        benchmark.ttfts or [],
        benchmark.itls or [math.nan] * row_count,
        benchmark.input_lens or [None] * row_count,
        benchmark.output_lens or [],
        benchmark.errors or [False] * row_count,
    ]
    if row_count and any(len(column) != row_count for column in columns):
        raise log.create_error(f"`ttfts` has {row_count:,} items, and another per-request list has a different length.")
    rows = zip(*columns, strict=False)
    for row_number, (first_token_time, remaining_time, input_length, output_length, is_error) in enumerate(rows, 1):
        token_count = parse_count(output_length) or 0
        is_completed = bool(token_count and first_token_time) and not is_error
        latencies = {
            "ttft_ms": first_token_time * 1000,
            "tpot_ms": remaining_time * 1000 / (token_count - 1) if token_count > 1 else None,
            "e2el_ms": (first_token_time + remaining_time) * 1000,
        }
        scores = {column: parse_finite_number(value) if is_completed else None for column, value in latencies.items()}
        scores |= {"completed": float(is_completed)} | build_token_scores(input_length, token_count)
        cases.add_row(str(row_number), row_number, scores)
    return cases


def _build_figures(
    fields: dict[str, Any], cases: CaseBuilder, completed_count: int, failed_count: int | None
) -> Iterator[LoggedFigure]:
    for key, value in fields.items():
        metric, stated = sanitize_name(key).rstrip(":"), parse_finite_number(value)
        if stated is not None and (unit := _THROUGHPUT_UNITS.get(metric)):
            yield LoggedFigure(
                metric, stated, n=completed_count, errored=failed_count, unit=unit, lower_is_better=False
            )
        # If no request completed, vLLM writes 0 for every latency.
        elif stated is not None and completed_count and (match := re.fullmatch(_LATENCY_PATTERN, metric)):
            statistic, column = match.groups()
            is_supported = statistic in ("mean", *_QUANTILES)
            # Only the first-token time is stored as measured. The other latencies are rebuilt from the gaps.
            is_exact = is_supported and column == "ttft_ms" and cases.count_scored_rows(column) == completed_count
            yield LoggedFigure(
                metric,
                stated,
                recomputed=_compute_statistic(cases, column, statistic) if is_exact else None,
                n=completed_count,
                errored=failed_count,
                column=column if is_supported else None,
                statistic=statistic,
                unit="ms",
                lower_is_better=True,
                headline=statistic != "mean" and column != "itl_ms",
            )


def _compute_statistic(cases: CaseBuilder, column: str, statistic: str) -> float | None:
    if statistic == "mean":
        return cases.compute_mean(column)
    return parse_finite_number(np.nanquantile(cases.get_row_values(column), _QUANTILES[statistic]))


FORMAT = LogFormat(name="vLLM serving benchmark", matches_format=matches_format, read_runs=read_runs)
