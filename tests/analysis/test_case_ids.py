import json

import pytest

from tests.analysis.outcomes import create_pairs


@pytest.mark.parametrize("suffix", [".0", ".00"])
def test_integer_ids_saved_as_floats_are_paired(runner, suffix):
    first, second = create_pairs(both=150, only_first=12, neither=38)
    (expected,) = runner.analyze(first, second).comparisons
    (actual,) = runner.analyze(first, second | {"case": [f"{index}{suffix}" for index in range(200)]}).comparisons
    assert (actual, actual.paired) == (expected, True)


@pytest.mark.parametrize("ids", [["1", "1.0", "1.1", "1.10"], ["1", "1.000", "2", "2.000"], ["1", "01", "v1", "v1.0"]])
def test_other_ids_stay_distinct(runner, ids):
    assert runner.get_result({"case": ids, "x": [0] * 4}).failed_cases == tuple(ids)


def test_appended_export_with_float_ids_has_duplicates(runner):
    errors = runner.check({"case": ["1", "2", "1.0", "2.0"], "x": [1] * 4}).errors
    assert "duplicate-cases" in {error.rule for error in errors}


def test_cluster_saved_as_integer_and_float_is_one_cluster(runner):
    table = {"x": [1, 0] * 20, "article": [f"{index % 10}{'.0' * (index >= 20)}" for index in range(40)]}
    assert runner.get_result(table, cluster_column="article").estimate.clusters == 10


def test_free_text_ids_on_one_line_are_named_by_record(runner):
    rows = [{"case": f"Where is card {index}?", "x": index % 2, "arm": "ab"[index < 1]} for index in range(5)]
    (runner.directory / "rows.json").write_text(json.dumps(rows))
    result = runner.get_result(results=[{"model": "lark", "file": "rows.json", "select": {"arm": "a"}, "cases": 4}])
    assert result.failed_cases == ("record 3", "record 5")


def test_row_number_is_refused_as_the_case_id_of_trials(runner):
    table = {"x": [1] * 40, "trial": [1, 2, 3, 4] * 10}
    assert "every trial would count as an independent case" in runner.get_error(table, repeat_column="trial").message
    last_attempts = {"x": [1] * 40, "trial": [1] * 30 + [2] * 10}
    assert runner.get_result(last_attempts, repeat_column="trial").estimate.n == 40
