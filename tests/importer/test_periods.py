"""Monitoring periods, and a pack's year through `import`."""

from datetime import date

import pytest

from evidencepack import CannotRun, build, check, diff, import_results, review
from tests.importer.helpers import answer_prompts, check_pack, replace_last, write_inspect_log

PLAN = "  monitoring_plan: [{metric: %s, frequency: monthly, owner: Card team, on_breach: Answer by hand.}]\nmodels:"
NEW_VERSION = "acme/larkspur-2-2026-10-05"


def write_table(directory, name, pass_count=98, case_count=100):
    rows = "".join(f"{name}{case},{int(case < pass_count)}\n" for case in range(case_count))
    (directory / name).write_text(f"ticket,resolved\n{rows}")
    return directory / name


def list_periods(pack_file):
    return [(str(source.period), source.file) for source in check_pack(pack_file).pack.evals[-1].results]


def list_gate_errors(pack_file, today):
    return {error.rule for error in check(pack_file, gate=True, today=today).errors}


@pytest.fixture
def monitored_pack(pack_file, log_directory):
    """Return a pack dated 1 September, whose eval `monitoring` has the period 2026-08."""
    replace_last(pack_file, "date: 2026-12-14", "date: 2026-09-01")
    replace_last(pack_file, "date: 2026-11-20", "date: 2026-08-20")
    replace_last(pack_file, "set_on: 2026-10-01", "set_on: 2026-08-01")
    assert import_results(write_table(log_directory, "2026-08.csv"), into=pack_file).added == ("evals.monitoring",)
    answer_prompts(pack_file)
    replace_last(pack_file, "better: higher", "criterion: {at_least: 85%, set_on: 2026-08-01}")
    return pack_file


def test_pack_goes_through_monitoring_a_breach_and_a_vendor_update(monitored_pack, log_directory, tmp_path):
    replace_last(monitored_pack, "models:", PLAN % "monitoring.resolved")
    assert list_gate_errors(monitored_pack, date(2026, 9, 2)) == set()
    build(monitored_pack, out=tmp_path / "approved", to="html", today=date(2026, 9, 2))
    assert list_gate_errors(monitored_pack, date(2026, 10, 8)) == {"overdue-period"}

    tables = [write_table(log_directory, "2026-10.csv", 70), write_table(log_directory, "2026-09.csv", 118, 120)]
    assert import_results(*tables, into=monitored_pack, update=True).updated == ("date", "evals.monitoring")
    assert import_results(*tables, into=monitored_pack, update=True).updated == ()
    replace_last(monitored_pack, f"date: {date.today()}", "date: 2026-12-01")
    assert list_gate_errors(monitored_pack, date(2026, 12, 1)) == {"criterion-not-met"}

    (rerun := log_directory / "rerun.csv").write_text("case,right\na,1\nb,1\n")
    import_results(rerun, into=monitored_pack, update=True, model_version=NEW_VERSION)
    answer_prompts(monitored_pack)
    assert list_gate_errors(monitored_pack, date(2026, 12, 1)) == {"criterion-not-met", "outdated-eval"}
    import_results(write_table(log_directory, "latest.csv"), into=monitored_pack, update=True, period="Nov 2026")
    assert "placeholder" in list_gate_errors(monitored_pack, date(2026, 12, 1))
    replace_last(monitored_pack, "TODO the version that was running in this period", NEW_VERSION)
    assert list_gate_errors(monitored_pack, date(2026, 12, 1)) == set()

    changes = diff(tmp_path / "approved", monitored_pack).changes.changes
    assert [change.subject for change in changes if change.attention] == [
        "monitoring.resolved, larkspur, 2026-10",
        "larkspur",
    ]


def test_redating_approved_pack_does_not_postpone_first_period(monitored_pack, log_directory, tmp_path):
    replace_last(monitored_pack, "models:", PLAN % "answers.right")
    build(monitored_pack, out=tmp_path / "out", to="html", today=date(2026, 9, 2))
    review(tmp_path / "out", pack=monitored_pack, reviewer="Model risk", decision="approve", today=date(2026, 9, 3))
    replace_last(monitored_pack, "date: 2026-09-01", "date: 2026-12-01")
    assert list_gate_errors(monitored_pack, date(2026, 12, 1)) == {"overdue-period"}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("live_2026_09.csv", "2026-09"),
        ("Sample September 2026.csv", "2026-09"),
        ("2026-09-14.csv", None),
        ("2026-q3.csv", None),
        ("2026-13.csv", None),
        ("2026-09 to 2026-10.csv", None),
    ],
)
def test_update_takes_only_unambiguous_period_from_name(monitored_pack, log_directory, name, expected):
    import_results(write_table(log_directory, name), into=monitored_pack, update=True)
    assert f"period: {expected or 'TODO'}" in monitored_pack.read_text()


def test_update_replaces_period_that_exists(monitored_pack, log_directory):
    table = write_table(log_directory, "regraded.csv")
    assert "2026-08 were replaced" in import_results(table, into=monitored_pack, update=True, period="2026-08").notes[0]
    assert list_periods(monitored_pack) == [("2026-08", "logs/regraded.csv")]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("logs/2026-08.csv", {"period": "2026-09"}, "already holds the results of `monitoring` for 2026-08"),
        ("logs/2026-08.csv", {"period": "autumn"}, "Write a period as"),
        ("answers.csv", {"period": "2026-09"}, "leaving out `--update`"),
        ("logs", {}, "Name the tables"),
    ],
)
def test_update_rejects_unusable_period_and_changes_nothing(monitored_pack, name, options, message):
    before = monitored_pack.read_text()
    with pytest.raises(CannotRun, match=message):
        import_results(monitored_pack.parent / name, into=monitored_pack, update=True, **options)
    assert monitored_pack.read_text() == before


def test_names_that_differ_only_in_period_share_an_eval(pack_file, log_directory):
    tables = [write_table(log_directory, f"live-2026-{month}.csv") for month in (10, 11)]
    assert import_results(*tables, into=pack_file).added == ("evals.live-monitoring",)
    answer_prompts(pack_file)
    assert list_periods(pack_file) == [("2026-10", "logs/live-2026-10.csv"), ("2026-11", "logs/live-2026-11.csv")]


def test_log_with_period_leaves_eval_of_same_task_unchanged(pack_file, log_directory):
    import_results(write_inspect_log(log_directory), into=pack_file)
    import_results(write_inspect_log(log_directory, "a.json"), into=pack_file, period="2026-10")
    answer_prompts(pack_file)
    report = import_results(write_inspect_log(log_directory, "b.json"), into=pack_file, update=True, period="2026-11")
    assert report.updated == ("evals.cards-monitoring",)


def test_second_import_supplies_model_and_period(pack_file, log_directory):
    replace_last(pack_file, "decision:", "  - {id: marlin, name: Marlin, version: marlin-2026-06-11}\ndecision:")
    table = write_table(log_directory, "tickets-2026-q3.csv")
    import_results(table, into=pack_file)
    assert "period" not in pack_file.read_text()
    import_results(table, into=pack_file, model="marlin", period="2026-Q3")
    answer_prompts(pack_file)
    (source,) = check_pack(pack_file).pack.evals[-1].results
    assert (source.model, str(source.period)) == ("marlin", "2026-Q3")


def test_import_notes_column_of_periods(pack_file, log_directory):
    (table := log_directory / "live.csv").write_text("ticket,Month,resolved\na,2026-08,1\nb,2026-09,0\n")
    assert "`period_column`" in import_results(table, into=pack_file).notes[0]


@pytest.mark.parametrize("extract", [False, True])
def test_table_whose_ids_recur_in_each_period_is_imported_and_updated(pack_file, log_directory, extract):
    def import_months(name, months, **options):
        rows = "".join(f"T{case},2026-{month},{int(case < month)}\n" for month in months for case in range(20))
        (log_directory / name).write_text(f"ticket,Month,resolved\n{rows}")
        import_results(log_directory / name, into=pack_file, extract=extract, **options)
        answer_prompts(pack_file)
        checked = check_pack(pack_file)
        assert checked.errors == ()
        return str(checked.analysis.results[-1].period), checked.analysis.results[-1].estimate.value

    assert import_months("live.csv", [10, 11]) == ("2026-11", 0.55)
    assert import_months("later.csv", [10, 11, 12], update=True) == ("2026-12", 0.6)


def test_new_monitoring_eval_asks_for_criterion(pack_file, log_directory):
    (note,) = import_results(write_table(log_directory, "2026-08.csv"), into=pack_file).notes
    assert "`criterion`" in note


def test_document_gives_range_of_period_sizes(monitored_pack, log_directory, tmp_path):
    import_results(write_table(log_directory, "2026-09.csv", 118, 120), into=monitored_pack, update=True)
    build(monitored_pack, out=tmp_path / "out", to="html")
    assert "100 to 120 cases" in (tmp_path / "out/pack.html").read_text("utf-8")


def test_period_in_one_file_name_is_suggested_and_applied_by_second_import(pack_file, log_directory):
    table = write_table(log_directory, "live sample 2026-08.csv")
    assert "`--period 2026-08`" in import_results(table, into=pack_file).notes[0]
    import_results(table, into=pack_file, period="2026-08")
    answer_prompts(pack_file)
    assert list_periods(pack_file) == [("2026-08", "logs/live sample 2026-08.csv")]
