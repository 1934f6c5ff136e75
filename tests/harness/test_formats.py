from functools import partialmethod

import pytest

import evidencepack
from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.harness import read_harness_cases
from evidencepack.harness.case_builder import CaseBuilder
from evidencepack.harness.formats import mlperf
from tests.harness import synthetic_logs as logs
from tests.harness.reading import index_figures, list_cells, list_runs, read_cases

EXPECTED_FIGURES = {
    logs.write_lm_eval: ("acc", 0.75, 0.75, 8),
    logs.write_inspect_json: ("match accuracy", 0.75, 0.75, 8),
    logs.write_inspect_eval: ("match accuracy", 0.75, 0.75, 8),
    logs.write_promptfoo: ("pass", 0.75, 0.75, 8),
    logs.write_deepeval: ("Bias pass", 0.75, 0.75, 8),
    logs.write_ragas: ("faithfulness", None, 0.75, 8),
    logs.write_helm: ("exact_match", 0.75, 0.75, 8),
    logs.write_garak: ("leak.Number", 0.75, 0.75, 16),
    logs.write_trec: ("mrr", None, 0.75, 8),
    logs.write_retrieved_ids: ("map", None, 0.75, 8),
    logs.write_vllm: ("median_ttft_ms", 250, 250, 6),
    logs.write_mlflow_traces: ("correctness", None, 0.75, 8),
    logs.write_mlflow_csv: ("correctness", None, 0.75, 8),
    logs.write_mlflow_table: ("faithfulness/v1", None, 4, 8),
    logs.write_azure: ("quality.relevance_result", 0.75, 0.75, 8),
    logs.write_bedrock: ("Builtin.Correctness", None, 0.75, 8),
    logs.write_openai_evals: ("pass", None, 0.75, 8),
    logs.write_junit: ("pass", None, 0.75, 8),
    logs.write_mlperf: ("Samples per second", 120.5, None, None),
    logs.write_model_card: ("accuracy", 75, None, None),
    logs.write_eval_results: ("main", 75, None, None),
    logs.write_every_eval_ever: ("accuracy", 0.75, None, 8),
    logs.write_lighteval: ("em", 0.75, None, 8),
}


@pytest.mark.parametrize("write_log", logs.PER_CASE_WRITERS + logs.AGGREGATE_WRITERS)
def test_read_runs_gives_expected_figure_without_keys_or_prompts(tmp_path, write_log):
    runs = list_runs(*write_log(tmp_path))
    metric, *expected = EXPECTED_FIGURES[write_log]
    assert index_figures(runs[0])[metric] == tuple(expected)
    assert not runs[0].integrity_errors
    assert "SYNTHETIC" not in repr(runs)
    assert "CONFIDENTIAL" not in repr(runs)


@pytest.mark.parametrize("write_log", logs.PER_CASE_WRITERS + logs.AGGREGATE_WRITERS)
def test_import_gives_same_runs_for_directory_and_files(tmp_path, write_log):
    report = evidencepack.import_results(*write_log(tmp_path))
    assert not report.findings
    assert [run.figures for run in evidencepack.import_results(tmp_path).runs] == [run.figures for run in report.runs]


@pytest.mark.parametrize(
    "text",
    [
        "case,faithfulness\na,1\n",
        "ticket,exact_match\na,1\n",
        '{"doc_id": 1, "target": "a", "acc": 1}\n{"doc_id": 2, "target": "b", "acc": 0}\n',
        '{"results": [{"case": 1, "prompt": "a", "success": true}]}',
        '{"case": 1, "retrieved": ["a"], "relevant": ["a"], "hit": 1}\n',
        '{"rows": [{"case": 1, "hit": 1}], "metrics": {}}',
        "<html><testsuite/></html>",
        "",
    ],
)
def test_read_harness_cases_ignores_plain_table(tmp_path, text):
    (tmp_path / "table").write_text(text)
    assert read_cases(tmp_path / "table", "hit") is None


def test_read_harness_cases_ignores_flat_table_with_case_column(tmp_path):
    path = logs.write_lines(tmp_path / "t.jsonl", [{"id": index, "entry_type": "eval", "ok": 1} for index in range(2)])
    assert read_harness_cases(path, {}, None, ["id", "ok"]) is None


def test_read_harness_cases_lists_choices_for_several_runs(tmp_path):
    (path,) = logs.write_lm_eval(tmp_path)
    with pytest.raises(InvalidInputError, match=r"2 runs.*\{task: cards, filter: strict\}.*filter: loose"):
        read_cases(path, "acc")
    with pytest.raises(InvalidInputError, match="No run"):
        read_cases(path, "acc", filter="exact")


@pytest.mark.parametrize(
    ("write_log", "expected_text"),
    [
        (lambda directory: logs.write_lm_eval(directory, logs.build_lm_eval_rows()[1:]), "8 rows but contains 7"),
        (lambda directory: logs.write_inspect_json(directory, status="cancelled"), "cancelled"),
        (lambda directory: logs.write_inspect_json(directory, samples=[{"id": 1}]), "16 rows but contains 1"),
        (lambda directory: logs.write_inspect_eval(directory, is_finished=False), "not finished"),
        (lambda directory: logs.write_helm(directory, logs.PASSES[:5]), "contains 5"),
        (lambda directory: logs.write_helm(directory, [1] * 8), "states 0.75 for `exact_match`, but its rows give 1"),
        (lambda directory: logs.write_garak(directory, is_finished=False), "ends before"),
        (lambda directory: logs.write_mlperf(directory, "INVALID"), "INVALID"),
        (lambda directory: logs.write_mlflow_traces(directory, next_page_token="a"), "first page"),
        (lambda directory: logs.write_azure(directory, metrics={"quality.relevance": 4.5}), "states 4.5"),
        (lambda directory: logs.write_junit(directory, '<testcase name="a"/>'), "2 failed tests but contains 0"),
        (lambda directory: logs.write_junit(directory, attributes='tests="9"'), "9 tests but contains 8"),
    ],
)
def test_import_reports_incomplete_run(tmp_path, write_log, expected_text):
    (finding,) = evidencepack.import_results(*write_log(tmp_path)).findings
    assert expected_text in finding.message


@pytest.mark.parametrize(("write_log", "select"), [(logs.write_lm_eval, {"filter": "strict"}), (logs.write_helm, {})])
def test_companion_files_are_registered_before_they_are_read(tmp_path, write_log, select):
    (path,) = write_log(tmp_path)
    contents = {file: file.read_bytes() for file in tmp_path.iterdir() if file != path}
    for file in contents:
        file.write_text("{")
    run = read_harness_cases(
        path, select, None, ["case"], lambda file: file == path or file.write_bytes(contents[file])
    )
    assert (set(run.files), run.figures[0].stated) == ({path, *contents}, 0.75)


def test_invalid_json_error_has_line(tmp_path):
    (tmp_path / "log").write_text('{"testRunData":\n{"testCases": [1,,]}}')
    (finding,) = evidencepack.import_results(tmp_path / "log").errors
    assert finding.location.line == 2


def test_structure_error_names_field_and_quotes_no_value(tmp_path):
    with pytest.raises(InvalidInputError, match=r"Expected `array \| null`, got `str` - at `\$.results.scores`"):
        list_runs(*logs.write_inspect_json(tmp_path, results={"scores": logs.KEY}))


@pytest.mark.parametrize("error_type", [AttributeError, KeyError, RecursionError, TypeError, ValueError])
def test_reader_defect_is_not_reported_as_invalid_log(tmp_path, monkeypatch, error_type):
    def raise_error(*_arguments):
        raise error_type

    monkeypatch.setattr(mlperf, "_build_figures", raise_error)
    with pytest.raises(error_type):
        list_runs(*logs.write_mlperf(tmp_path))


@pytest.mark.parametrize(
    ("write_log", "limit_name", "expected_text"),
    [
        (logs.write_bedrock, "log.LOG_CELLS", "0 cells"),
        (logs.write_azure, "log.LOG_ROWS", "0 rows"),
        (logs.write_azure, "case_builder.TABLE_DISTINCT_VALUES", "0 distinct values"),
        (logs.write_openai_evals, "log.LOG_RUNS", "0 runs"),
        (logs.write_junit, "formats.junit.JUNIT_TESTS", "0 tests"),
        (logs.write_mlflow_csv, "formats.mlflow.MLFLOW_TABLE_BYTES", "0 MB"),
    ],
)
def test_log_over_limit_is_rejected(tmp_path, monkeypatch, write_log, limit_name, expected_text):
    monkeypatch.setattr(f"evidencepack.harness.{limit_name}", 0)
    with pytest.raises(InvalidInputError, match=f"limit of {expected_text}"):
        list_runs(*write_log(tmp_path))


@pytest.mark.parametrize(
    "write_log",
    [
        logs.write_azure,
        logs.write_bedrock,
        logs.write_deepeval,
        logs.write_inspect_json,
        logs.write_mlflow_traces,
        logs.write_openai_evals,
    ],
)
def test_log_over_row_limit_is_rejected_before_its_rows_are_read(tmp_path, monkeypatch, write_log):
    arguments, row_counts = write_log(tmp_path), []
    row_count = sum(len(run.table.lines) for run in list_runs(*arguments))
    monkeypatch.setattr("evidencepack.harness.log.LOG_ROWS", row_count)
    assert list_runs(*arguments)
    monkeypatch.setattr("evidencepack.harness.log.LOG_ROWS", row_count - 1)
    monkeypatch.setattr(CaseBuilder, "_check_limits", partialmethod(_record_and_check, row_counts))
    with pytest.raises(InvalidInputError, match=f"limit of {row_count - 1} rows"):
        list_runs(*arguments)
    assert max(row_counts, default=0) <= 1


def _record_and_check(cases, row_counts, check_limits=CaseBuilder._check_limits):
    row_counts.append(cases.row_count)
    check_limits(cases)


@pytest.mark.parametrize("write_log", [logs.write_mlflow_traces, logs.write_openai_evals])
def test_token_usage_gives_columns_and_secondary_figures(tmp_path, write_log):
    (run,) = list_runs(*write_log(tmp_path))
    usage = {figure.column: figure.value for figure in run.figures if figure.unit == "tokens" and not figure.headline}
    assert usage == {"input_tokens": 20, "output_tokens": 3, "total_tokens": 23}
    assert set(list_cells(run, "total_tokens")) == {"23"}
