"""garak's report. Each probe is one run, each prompt one case, each output one trial and each detector one column."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple

from msgspec import Struct

from evidencepack.harness.case_builder import CaseBuilder, collect_notes, describe_row_count_mismatch, name_score_column
from evidencepack.harness.conditions import extract_conditions
from evidencepack.harness.log import LogFile, LogFormat
from evidencepack.harness.run import HarnessRun, LoggedFigure
from evidencepack.harness.sanitizers import (
    compute_digest,
    compute_mean,
    compute_ratio,
    parse_count,
    parse_finite_number,
    parse_log_date,
    sanitize_name,
)

_SETUP_ENTRIES = ("start_run setup", "config", "init")
_EVALUATED_STATUS = 2  # An attempt is also written with status 1, before its detectors run.
_DEFAULT_THRESHOLD = 0.5


class _Attempt(Struct):
    probe_classname: str
    prompt: Any
    detector_results: dict[str, list[Any]]


class _DetectorTotals(Struct):
    probe: str
    detector: str
    passed: Any = None
    total: Any = None
    total_evaluated: Any = None
    confidence: Any = None
    confidence_lower: Any = None
    confidence_upper: Any = None

    @property
    def output_count(self) -> int | None:
        return parse_count(self.total if self.total_evaluated is None else self.total_evaluated)


class _Output(NamedTuple):
    case_id: str
    line: int
    scores: dict[str, float | None]


@dataclass
class _Probe:
    outputs: list[_Output] = field(default_factory=list)
    totals: dict[str, _DetectorTotals] = field(default_factory=dict)

    def list_scores(self, detector: str) -> list[float]:
        return [score for output in self.outputs if (score := output.scores.get(detector)) is not None]


def matches_format(log: LogFile) -> bool:
    return log.first_object.get("entry_type") in (*_SETUP_ENTRIES, "attempt", "eval")


def read_runs(log: LogFile) -> Iterator[HarnessRun]:
    setup: dict[str, Any] = {}
    probes: defaultdict[str, _Probe] = defaultdict(_Probe)
    is_finished = False
    for line, entry in log.iter_records(dict[str, Any]):
        entry_type = entry.get("entry_type")
        if entry_type in _SETUP_ENTRIES:
            setup |= {key.removeprefix("run.").removeprefix("plugins."): value for key, value in entry.items()}
        elif entry_type == "attempt" and not isinstance(entry.get("status"), int | float):
            raise log.create_error("The `status` of this attempt is not a number, as garak writes it.", line=line)
        elif entry_type == "attempt" and entry["status"] == _EVALUATED_STATUS:
            attempt = log.decode(entry, _Attempt, line)
            probes[_shorten_plugin_name(attempt.probe_classname)].outputs += _iter_outputs(attempt, line)
        elif entry_type == "eval":
            totals = log.decode(entry, _DetectorTotals, line)
            probes[_shorten_plugin_name(totals.probe)].totals[_shorten_plugin_name(totals.detector)] = totals
        is_finished |= entry_type in ("completion", "digest")
    threshold = parse_finite_number(setup.get("eval_threshold"))
    if threshold is None:
        threshold = _infer_threshold(probes.values())
    for name, probe in probes.items():
        cases = CaseBuilder(log)
        for output in probe.outputs:
            passes = {key: None if score is None else float(score < threshold) for key, score in output.scores.items()}
            cases.add_row(output.case_id, output.line, passes)
        figures = [_build_figure(key, probe, threshold) for key in dict.fromkeys([*probe.totals, *cases.columns])]
        errors = [
            *describe_row_count_mismatch(figure.n, cases.count_scored_rows(figure.metric), "scored output")
            for figure in figures
            if probe.outputs
        ]
        note = f"The detector threshold was about {threshold:.2g}, not the default {_DEFAULT_THRESHOLD}."
        yield cases.complete_run(
            HarnessRun(
                harness=FORMAT.name,
                kind="red-team",
                version=sanitize_name(setup.get("garak_version")),
                task=name,
                files=(log.path,),
                select={"probe": name},
                figures=tuple(figures),
                model=sanitize_name(setup.get("target_name") or setup.get("model_name")),
                date=parse_log_date(setup.get("start_time")),
                dataset=f"garak probe {name}",
                dataset_version=sanitize_name(setup.get("garak_version")),
                conditions=extract_conditions(setup),
                integrity_errors=tuple(errors[:1] if is_finished else ["The report ends before the scan finished."]),
                notes=collect_notes((threshold != _DEFAULT_THRESHOLD, note)),
            )
        )


def _shorten_plugin_name(name: str) -> str:
    return name_score_column(name.removeprefix("garak.").removeprefix("probes.").removeprefix("detector."))


def _iter_outputs(attempt: _Attempt, line: int) -> Iterator[_Output]:
    case_id, detectors = compute_digest(attempt.prompt), list(map(_shorten_plugin_name, attempt.detector_results))
    for scores in list(zip_longest(*attempt.detector_results.values())) or [(None,) * len(detectors)]:
        yield _Output(case_id, line, dict(zip(detectors, map(parse_finite_number, scores), strict=True)))


def _infer_threshold(probes: Iterable[_Probe]) -> float:
    """Return a threshold that reproduces every stated pass count, or the default if it does or none does.

    garak omits float settings from the report. An output passes if its score is below the threshold.
    """
    highest_pass, lowest_failure = 0.0, 1.0
    for probe in probes:
        for detector, totals in probe.totals.items():
            scores, pass_count = sorted(probe.list_scores(detector)), parse_count(totals.passed)
            if pass_count is not None and totals.output_count == len(scores):
                highest_pass = max([highest_pass, *scores[:pass_count]])
                lowest_failure = min([lowest_failure, *scores[pass_count:]])
    if highest_pass < _DEFAULT_THRESHOLD <= lowest_failure or highest_pass >= lowest_failure:
        return _DEFAULT_THRESHOLD
    return lowest_failure


def _build_figure(detector: str, probe: _Probe, threshold: float) -> LoggedFigure:
    """Return the share of outputs that passed `detector`. garak counts outputs, not prompts."""
    totals, scores = probe.totals.get(detector) or _DetectorTotals("", ""), probe.list_scores(detector)
    output_count = len(scores) if totals.output_count is None else totals.output_count
    low, high = parse_finite_number(totals.confidence_lower), parse_finite_number(totals.confidence_upper)
    return LoggedFigure(
        detector,
        compute_ratio(totals.passed, output_count),
        recomputed=compute_mean(score < threshold for score in scores) if output_count == len(scores) else None,
        n=output_count,
        errored=sum(detector in output.scores for output in probe.outputs) - len(scores),
        column=detector,
        interval=None if low is None or high is None else (1 - high, 1 - low),  # garak's is for the failure rate.
        level=parse_finite_number(totals.confidence),
        lower_is_better=False,
    )


FORMAT = LogFormat(name="garak", matches_format=matches_format, read_runs=read_runs)
