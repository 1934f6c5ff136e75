"""Scaffolding an eval from a table of cases."""

import pytest
from openpyxl import Workbook

from evidencepack import CannotRun, import_results
from tests.importer.helpers import PACK_TEXT, answer_prompts, check_pack

TABLE = "Ticket;Prompt;Passed;Latency (ms);Coverage;Language\n" + "".join(
    f"T{index};CONFIDENTIAL;{'WAHR' if index else 'FALSCH'};{100 + index},5;{40 + index}%;de\n" for index in range(4)
)


def get_values(pack_file):
    answer_prompts(pack_file)
    checked = check_pack(pack_file)
    assert checked.errors == ()
    return {(result.metric, result.model): result.estimate.value for result in checked.analysis.results[1:]}


@pytest.mark.parametrize("extract", [False, True])
def test_import_table_infers_case_column_metrics_and_units(pack_file, log_directory, extract):
    (table := log_directory / "routing.csv").write_text(TABLE)
    report = import_results(table, into=pack_file, extract=extract)
    assert report.added == ("evals.routing",)
    assert get_values(pack_file) == {
        ("passed", "larkspur"): 0.75,
        ("latency-ms", "larkspur"): 102,
        ("coverage", "larkspur"): 41.5,
    }
    metrics = check_pack(pack_file).pack.evals[1].metrics
    assert [(metric.statistic, metric.unit) for metric in metrics] == [
        ("rate", None),
        ("mean", "ms"),
        ("mean", "percent"),
    ]
    assert not any("CONFIDENTIAL" in path.read_text() for path in (pack_file, *report.written))


def test_import_table_splits_models_and_finds_repeats(pack_file, log_directory):
    rows = (
        f"{case},{model},{trial},{int(model == 'larkspur' or trial == 1)}\n"
        for case in "abc"
        for model in ("larkspur", "marlin-pro")
        for trial in (1, 2)
    )
    (table := log_directory / "runs.csv").write_text("id,Model,trial,ok\n" + "".join(rows))
    assert import_results(table, into=pack_file).added == ("models.marlin-pro", "evals.runs")
    assert get_values(pack_file) == {("ok", "larkspur"): 1, ("ok", "marlin-pro"): 0.5}
    assert import_results(table, into=pack_file).added == ()


@pytest.mark.parametrize(
    ("content", "message"),
    [("T1,CONFIDENTIAL text,1\nT2,b,0\n", "looks like data"), ("language,ok\nde,1\nde,0\n", "identifies its cases")],
)
def test_import_table_rejects_table_without_header_or_ids(pack_file, log_directory, content, message):
    (table := log_directory / "t.csv").write_text(content)
    (error,) = import_results(table, into=pack_file).errors
    assert (message in error.message, "CONFIDENTIAL" in error.message) == (True, False)
    assert pack_file.read_text() == PACK_TEXT


def test_import_table_rejects_file_without_scores(log_directory):
    (table := log_directory / "t.csv").write_text("id,language\na,de\nb,fr\n")
    with pytest.raises(CannotRun, match="No results were found"):
        import_results(table)


def test_import_table_takes_named_sheet(pack_file, log_directory):
    workbook = Workbook()
    for name, outcome in (("Old", 0), ("New", 1)):
        sheet = workbook.create_sheet(name)
        for row in (["id", "ok"], ["a", outcome], ["b", 1]):
            sheet.append(row)
    workbook.save(path := log_directory / "runs.xlsx")
    assert "--select sheet=NAME" in import_results(path, into=pack_file).errors[0].help
    import_results(path, into=pack_file, select={"sheet": "New"})
    assert get_values(pack_file) == {("ok", "larkspur"): 1}


def test_summary_lists_metadata_columns_of_table(tmp_path, run):
    (tmp_path / "live.csv").write_text("Claim no;Language;Routed\nC1;en;yes\nC2;fr;no\n")
    assert "metadata columns: Language\n" in run("import", tmp_path / "live.csv").stdout


@pytest.mark.parametrize("extract", [False, True])
@pytest.mark.parametrize("repeat_column", ["trial", "Run"])
def test_import_table_prefers_recurring_id_to_row_number(pack_file, log_directory, repeat_column, extract):
    rows = (f"{case * 3 + trial},q{case},{trial},{int(case > 0)}\n" for case in range(8) for trial in range(3))
    (table := log_directory / "routing.csv").write_text(f"id,question_id,{repeat_column},ok\n" + "".join(rows))
    import_results(table, into=pack_file, extract=extract)
    assert get_values(pack_file) == {("ok", "larkspur"): 7 / 8}
    assert check_pack(pack_file).analysis.results[-1].estimate.n == 8


@pytest.mark.parametrize("extract", [False, True])
def test_import_table_applies_its_weights_and_clusters(pack_file, log_directory, extract):
    rows = (f"{case},{1 if case else 5},c{case // 2},{int(case > 0)}\n" for case in range(6))
    (table := log_directory / "routing.csv").write_text("id,Sampling weight,cluster_id,ok\n" + "".join(rows))
    import_results(table, into=pack_file, extract=extract)
    assert get_values(pack_file) == {("ok", "larkspur"): pytest.approx(0.5)}
    assert check_pack(pack_file).analysis.results[-1].estimate.clusters == 3
