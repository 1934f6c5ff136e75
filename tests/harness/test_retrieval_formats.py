import gzip

import pytest

from evidencepack.diagnostics.errors import InvalidInputError
from tests.harness import synthetic_logs as logs
from tests.harness.reading import index_figures, list_cells, list_runs, read_cases


def test_ragas_cases_pair_by_question_and_summary_has_no_cases(tmp_path):
    (tmp_path / "a").write_text("Results\n\nquestion;faithfulness\nx;0,5\ny;\n")
    (tmp_path / "b").write_text("question,faithfulness\ny,1\nx,1\n")
    (tmp_path / "c").write_text("Metric,Score\nFaithfulness,0.9\n")
    first, second = read_cases(tmp_path / "a", "faithfulness"), read_cases(tmp_path / "b")
    assert list_cells(first, "case") == list_cells(second, "case")[::-1]
    assert index_figures(first) == {"faithfulness": (None, 0.5, 1)}
    assert index_figures(list_runs(tmp_path / "c")[0]) == {"Faithfulness": (0.9, None, None)}


@pytest.mark.parametrize(
    ("metric", "score", "expected_range"),
    [
        ("tool_call_accuracy", 1, (0, 1)),
        ("agent_goal_accuracy", 0, (0, 1)),
        ("rouge_score(mode=fmeasure)", 0.5, (0, 1)),
        ("faithfulness", 1.0000000000000002, (0, 1.0000000000000002)),
        ("answer_relevancy", -0.1, None),
        ("domain_specific_rubrics", 1, None),
    ],
)
def test_ragas_built_in_metric_has_its_known_range(tmp_path, metric, score, expected_range):
    (tmp_path / "scores").write_text(f"user_input,{metric}\nWhy?,{score}\n")
    (run,) = list_runs(tmp_path / "scores")
    assert (run.figures[0].headline, run.value_ranges.get(metric)) == (True, expected_range)


def test_ragas_reports_empty_row_that_may_be_an_unscored_case(tmp_path):
    (tmp_path / "scores").write_text("faithfulness,context_recall\n1,1\n,\n0,1\n")
    assert "1 empty row" in read_cases(tmp_path / "scores", "faithfulness").notes[0]


def test_ragas_rejects_summary_row(tmp_path):
    (tmp_path / "scores.csv").write_text("user_input,faithfulness\nWhy?,0.5\nHow?,1\nTotal,1.5\n")
    with pytest.raises(InvalidInputError, match=r"scores\.csv:4"):
        read_cases(tmp_path / "scores.csv", "faithfulness")


def test_trec_reads_gzip_beir_qrels_any_depth_and_relevance_level(tmp_path):
    (tmp_path / "run").write_bytes(gzip.compress(b"q Q0 a 1 1.0 tag\nq Q0 b#1 2 1.0 tag and more\n"))
    (tmp_path / "qrels").write_text("query-id\tcorpus-id\tscore\nq\ta\t2\nq\tb#1\t1\n")
    run = read_cases(tmp_path / "run", "P@7", "mrr", qrels=tmp_path / "qrels", relevance_level="2")
    assert (list_cells(run, "p@7"), list_cells(run, "mrr")) == ([str(1 / 7)], ["0.5"])
    assert run.value_ranges["p@7"] == (0, 1)


@pytest.mark.parametrize(
    ("extra_line", "has_qrels", "expected_message"),
    [("q0 Q0 right 2 1 bm25\n", True, "twice"), ("q0 Q0 x\n", True, "run:8"), ("", False, "without its qrels")],
)
def test_trec_rejects_what_trec_eval_rejects(tmp_path, extra_line, has_qrels, expected_message):
    path, qrels = logs.write_trec(tmp_path)
    path.write_text(path.read_text() + extra_line)
    with pytest.raises(InvalidInputError, match=expected_message):
        read_cases(path, "map", qrels=qrels if has_qrels else None)


def test_trec_rejects_gzip_bomb(tmp_path):
    path, qrels = logs.write_trec(tmp_path)
    path.write_bytes(gzip.compress(path.read_bytes() + b" " * 30_000_000))
    with pytest.raises(InvalidInputError, match="100 times its size"):
        read_cases(path, "map", qrels=qrels)


@pytest.mark.parametrize(("run_size", "qrels_size"), [(4, 3), (3, 4)])
def test_trec_file_with_too_many_queries_is_rejected_before_its_end(tmp_path, monkeypatch, run_size, qrels_size):
    monkeypatch.setattr("evidencepack.harness.log.LOG_ROWS", 3)
    run, qrels = tmp_path / "run", tmp_path / "qrels"
    run.write_text("".join(f"{query} Q0 d 1 1 tag\n" for query in range(run_size)) + "damaged\n")
    qrels.write_text("".join(f"{query} 0 d 1\n" for query in range(qrels_size)))
    with pytest.raises(InvalidInputError, match="limit of 3 rows"):
        list_runs(run, qrels)
