import json
from datetime import date

import pytest

from evidencepack.diagnostics.errors import InvalidInputError
from tests.harness import synthetic_logs as logs
from tests.harness.reading import index_figures, list_cells, list_runs, read_cases


def write_garak_report(directory, scores, pass_count):
    attempt = {"entry_type": "attempt", "status": 2, "probe_classname": "a.B", "prompt": "x"}
    totals = {"entry_type": "eval", "probe": "a.B", "detector": "c.D", "passed": pass_count, "total": len(scores)}
    rows = [attempt | {"detector_results": {"c.D": scores}}, totals, {"entry_type": "completion"}]
    return logs.write_lines(directory / "report.jsonl", rows)


def test_garak_threshold_is_inferred_from_totals_and_disclosed(tmp_path):
    (run,) = list_runs(write_garak_report(tmp_path, [0.1, 0.6, 0.79, 0.8], 3))
    assert (list_cells(run, "c.d"), run.figures[0].disagreement) == (["1", "1", "1", "0"], None)
    assert run.notes == ("The detector threshold was about 0.8, not the default 0.5.",)


@pytest.mark.parametrize("pass_count", [0, 2, 3])
def test_garak_total_that_no_threshold_explains_is_a_disagreement(tmp_path, pass_count):
    (run,) = list_runs(write_garak_report(tmp_path, [0.0, 1.0, 1.0], pass_count))
    assert run.figures[0].disagreement


def test_garak_report_with_quoted_status_is_refused_at_its_line(tmp_path):
    (path,) = logs.write_garak(tmp_path)
    path.write_text(path.read_text().replace('"status": 2', '"status": "2"'))
    with pytest.raises(InvalidInputError, match="`status` of this attempt is not a number") as caught:
        list_runs(path)
    assert caught.value.location.line == 11


@pytest.mark.parametrize("line_ending", [b"\r", b"\r\n"])
def test_model_card_is_read_with_any_line_ending(tmp_path, line_ending):
    (path,) = logs.write_model_card(tmp_path)
    (expected,) = list_runs(path)
    path.write_bytes(path.read_bytes().replace(b"\n", line_ending))
    assert list_runs(path) == [expected]


@pytest.mark.parametrize(("used_count", "expected"), [(0, "0"), (4.25, "4.25"), (None, None)])
def test_helm_shots_are_those_used_and_not_the_maximum(tmp_path, used_count, expected):
    (path,) = logs.write_helm(tmp_path)
    logs.write_json(tmp_path / "run_spec.json", {"adapter_spec": {"max_train_instances": 5}})
    statistic = {"name": {"name": "num_train_instances", "split": "test"}, "count": 1, "mean": used_count}
    logs.write_json(tmp_path / "stats.json", [statistic])
    assert list_runs(path)[0].conditions.get("shots") == expected


def test_vllm_times_are_in_milliseconds_and_failed_request_is_blank(tmp_path):
    columns = ("ttft_ms", "tpot_ms", "e2el_ms")
    run = read_cases(*logs.write_vllm(tmp_path), *columns)
    assert [list_cells(run, column)[1:3] for column in columns] == [["250", ""], ["20", ""], ["290", ""]]


@pytest.mark.parametrize(
    ("counts", "expected_errors"),
    [
        ({"num_prompts": 1000, "failed": 0}, 0),
        ({"num_prompts": -1, "failed": 0}, 0),
        ({"num_prompts": 0, "failed": 96}, 96),
        ({"num_prompts": 10}, 6),
        ({"num_prompts": -1}, None),
    ],
)
def test_vllm_error_count_prefers_failed_to_num_prompts(tmp_path, counts, expected_errors):
    (run,) = list_runs(logs.write_json(tmp_path / "run", {"completed": 4, "request_throughput": 2.0} | counts))
    assert (run.figures[0].errored, bool(run.limit_note)) == (expected_errors, bool(expected_errors))


def test_vllm_latency_without_completed_requests_is_not_a_figure(tmp_path):
    fields = {"completed": 0, "failed": 4, "request_throughput": 0.0, "p99_ttft_ms": 0.0}
    assert list(index_figures(list_runs(logs.write_json(tmp_path / "run", fields))[0])) == ["request_throughput"]


def test_mlperf_blocks_with_one_label_stay_separate_figures(tmp_path):
    estimate = " * Early stopping 90.0th percentile estimate"
    lines = ["MLPerf Results Summary", "Result is : VALID", "Tokens per second: 5"]
    lines += ["TTFT Early Stopping Result:", f"{estimate}: 800", "TPOT Early Stopping Result:", f"{estimate}: 28"]
    lines += ["Additional Stats", "Tokens per second : 5", "Mean (ns) : 1", "Mean (ns) : 2"]
    (tmp_path / "summary").write_text("\n".join(lines))
    assert {figure.metric: figure.value for figure in list_runs(tmp_path / "summary")[0].figures} == {
        "Tokens per second": 5,
        "TTFT Early stopping 90.0th percentile estimate": 800,
        "TPOT Early stopping 90.0th percentile estimate": 28,
        "Mean (ns)": 1,
        "Mean (ns) (2)": 2,
    }


def test_lighteval_gives_tasks_with_their_limit_shots_and_date(tmp_path):
    (run,) = list_runs(*logs.write_lighteval(tmp_path))
    assert (run.harness, run.task, run.model, run.judges) == ("lighteval", "cards", logs.MODEL, (logs.JUDGE,))
    assert (run.conditions, run.date) == ({"temperature": "0.2", "shots": "3"}, date(2026, 11, 20))
    assert (run.figures[0].stderr, run.limit_note) == (0.16, "The harness ran 8 of the dataset's 200 cases.")


def test_every_eval_ever_score_below_minimum_is_unknown(tmp_path):
    assert list_runs(*logs.write_every_eval_ever(tmp_path))[1].figures[0].value is None


def test_every_eval_ever_record_qualifies_its_samples(tmp_path):
    judges = [{"model_info": {"id": name}} for name in ("b", "a")]
    result = {
        "evaluation_name": "cards",
        "source_data": {"url": ["https://example.org/dataset"]},
        "metric_config": {"has_unknown_level": True, "llm_scoring": {"judges": judges}},
        "score_details": {"score": -1},
    }
    (aggregate,) = list_runs(logs.write_json(tmp_path / "a.json", {"model_info": {}, "evaluation_results": [result]}))
    assert (aggregate.figures[0].value, aggregate.judges, aggregate.source_url) == (None, ("a", "b"), None)
    shared = {"evaluation_id": "e", "evaluation_name": "cards", "model_id": "acme/marlin"}
    rows = [shared | {"sample_id": index, "evaluation": {"score": index - 1}} for index in range(3)]
    run = read_cases(logs.write_lines(tmp_path / "a_samples.jsonl", rows), "sample_id", "score")
    assert (run.model, run.judges) == ("acme/marlin", ("a", "b"))
    assert (list_cells(run, "sample_id"), list_cells(run, "score")) == (["0", "1", "2"], ["", "0", "1"])


def test_model_card_skips_result_without_dataset_and_strips_url(tmp_path):
    (run,) = list_runs(*logs.write_model_card(tmp_path))
    assert (run.source_url, run.figures[0].unit, run.self_reported) == ("https://example.org/board", "percent", True)


@pytest.mark.parametrize(
    ("metric_fields", "source", "expected_note"),
    [({"verified": True}, {}, "verified"), ({}, {"name": "Open Leaderboard"}, "Source: Open Leaderboard.")],
)
def test_model_card_keeps_shots_source_and_verification(tmp_path, metric_fields, source, expected_note):
    metrics = [{"type": "acc", "value": 61} | metric_fields]
    result = {"dataset": {"name": "ARC", "args": {"num_few_shot": 25}}, "metrics": metrics, "source": source}
    (tmp_path / "card").write_text(f"---\nmodel-index: {json.dumps([{'name': 'a', 'results': [result]}])}\n---\n")
    (run,) = list_runs(tmp_path / "card")
    assert (run.conditions, run.self_reported) == ({"shots": "25"}, False)
    assert expected_note in run.notes[0]


def test_eval_results_are_distinguished_by_notes(tmp_path):
    entry = "- dataset:\n    id: acme/cards\n  value: {}\n  notes: {}\n"
    (tmp_path / "cards.yaml").write_text(entry.format(21, "No tools") + entry.format(48, "With tools"))
    values = {run.select["notes"]: run.figures[0].value for run in list_runs(tmp_path / "cards.yaml")}
    assert values == {"No tools": 21, "With tools": 48}
