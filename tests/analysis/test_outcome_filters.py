import json

import pytest

TABLE = {
    "x": [1] * 200 + [0] * 100,
    "status": ["OK"] * 200 + ["timeout"] * 100,
    "timed_out": ["false"] * 200 + ["true"] * 100,
    "Status Label": [200] * 200 + [504] * 100,
    "is_valid": ["true"] * 200 + ["false"] * 100,
    "validation_set": ["a"] * 200 + ["b"] * 100,
    "split": ["test"] * 200 + ["train"] * 100,
}


@pytest.mark.parametrize(
    ("select", "verdict"),
    [
        ({"status": "ok"}, "inconclusive"),
        ({"timed_out": "false"}, "inconclusive"),
        ({"X": "1"}, "inconclusive"),
        ({"Status Label": "200"}, "inconclusive"),
        ({"is_valid": "true"}, "inconclusive"),
        ({"validation_set": "a"}, "met"),
        ({"split": "test"}, "met"),
    ],
)
def test_rows_selected_by_outcome_cannot_meet_a_criterion(runner, select, verdict):
    runner.write_table("all.csv", TABLE)
    results = [{"model": "lark", "file": "all.csv", "cases": 200, "select": select}]
    result = runner.get_result(criterion={"at_least": "90%"}, results=results)
    assert result.verdict == verdict
    assert verdict == "met" or "the other 100." in result.verdict_note


def test_outcome_filter_that_drops_no_row_has_no_effect(runner):
    runner.write_table("all.csv", {name: cells[:200] for name, cells in TABLE.items()})
    results = [{"model": "lark", "file": "all.csv", "cases": 200, "select": {"status": "ok"}}]
    assert runner.get_result(criterion={"at_least": "90%"}, results=results).verdict == "met"


def test_rows_that_share_a_line_are_counted_separately(runner):
    rows = [{"case": index, "x": 1, "status": "ok", "arm": arm} for arm in ("lark", "marlin") for index in range(200)]
    (runner.directory / "all.json").write_text(json.dumps(rows), "utf-8")
    results = [
        {"model": arm, "file": "all.json", "cases": 200, "select": {"arm": arm, "status": "ok"}}
        for arm in ("lark", "marlin")
    ]
    analysis = runner.analyze(criterion={"at_least": "90%"}, results=results)
    assert [row_filter.unread_rows for row_filter in analysis.row_filters] == [0, 0]
    assert [result.verdict for result in analysis.results] == ["met", "met"]


@pytest.mark.parametrize(
    ("filtered_model", "select", "dataset_count", "is_supported"),
    [
        ("lark", {"status": "ok"}, 200, False),
        ("lark", {"split": "test"}, 300, False),
        ("lark", {"split": "test"}, 200, True),
        ("marlin", {"status": "ok"}, 200, True),
    ],
)
def test_leader_that_omits_cases_has_no_supported_claim(runner, filtered_model, select, dataset_count, is_supported):
    scores = {"lark": TABLE["x"], "marlin": [1] * 150 + [0] * 150}
    results = []
    for model, outcomes in scores.items():
        row_count = 300 if model == filtered_model else 200
        runner.write_table(f"{model}.csv", {key: cells[:row_count] for key, cells in (TABLE | {"x": outcomes}).items()})
        results.append({"model": model, "file": f"{model}.csv", "cases": 200, "select": select})
    dataset = {"name": "Tickets", "version": "1", "cases": dataset_count, "sampling": "Drawn at random."}
    report = runner.check(results=results, dataset=dataset, claims=[{"better": "lark", "than": "marlin", "by": "e.m"}])
    messages = [error.message for error in report.errors if error.rule == "unsupported-claim"]
    assert report.analysis.claims[0].supported == is_supported
    assert ["omitted cases" in message for message in messages] == [True] * (not is_supported)
