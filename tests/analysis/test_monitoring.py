import json
from datetime import date

import numpy as np
import pytest

from evidencepack.analysis.inputs import read_pack_inputs
from evidencepack.analysis.pack import analyze_pack
from evidencepack.pack.loader import load_pack
from tests.analysis.outcomes import create_groups, create_outcomes

FLOOR = {"at_least": "90%"}
GOOD, BAD = create_outcomes(245, 5), create_outcomes(195, 55)


def create_months(outcomes_by_month):
    months = [month for month, outcomes in outcomes_by_month.items() for _ in outcomes]
    return {"x": np.concatenate(list(outcomes_by_month.values())), "month": months}


def write_entries(runner, *entries):
    return [
        {
            "model": model,
            "file": name,
            "cases": runner.write_table(name, table),
            **({"period": period} if period else {}),
        }
        for index, (model, period, table) in enumerate(entries)
        for name in [f"{index}.csv"]
    ]


@pytest.mark.parametrize(
    "labels",
    [
        ("2026-10", "2026-09", "2026-08"),
        ("Oct 2026", "9/2026", "august 2026"),
        ("2026-10-01", "2026-09-01", "2026-08-01"),
    ],
)
def test_latest_period_decides_whatever_the_order_and_spelling(runner, labels):
    table = create_months(dict(zip(labels, (BAD, GOOD, GOOD), strict=True)))
    result = runner.get_result(table, criterion=FLOOR, period_column="month")
    assert (result.estimate.value, result.estimate.n, result.verdict) == (0.78, 250, "not-met")
    assert result.period.end == date(2026, 10, 31)
    verdicts = [(str(entry.period), entry.verdict) for entry in result.periods]
    assert verdicts == [("2026-08", "met"), ("2026-09", "met"), ("2026-10", "not-met")]


def test_results_entries_give_the_same_periods_as_a_column(runner):
    from_column = runner.get_result(
        create_months({"2026-08": GOOD, "2026-09": BAD}), criterion=FLOOR, period_column="month"
    )
    entries = write_entries(runner, ("lark", "2026-09", {"x": BAD}), ("lark", "2026-08", {"x": GOOD}))
    (from_entries,) = runner.analyze(criterion=FLOOR, results=entries).results
    assert (from_entries.periods, from_entries.source_index) == (from_column.periods, 0)


def test_case_id_may_recur_in_each_period_but_not_within_one(runner):
    table = create_months({"2026-08": GOOD, "2026-09": GOOD}) | {"case": np.arange(500) % 250}
    assert runner.get_result(table, criterion=FLOOR, period_column="month").total == 250
    table["case"][-1] = 0
    assert "duplicate-cases" in [error.rule for error in runner.check(table, period_column="month").errors]


def test_earlier_period_does_not_stand_in_for_an_unreadable_one(runner):
    entries = write_entries(runner, ("lark", "2026-08", {"x": GOOD}), ("lark", "2026-09", {"x": ["maybe"]}))
    loaded = load_pack(runner.write_pack(criterion=FLOOR, results=entries))
    assert analyze_pack(loaded, read_pack_inputs(loaded)).results == ()


def test_slice_that_disappears_makes_each_inconclusive(runner):
    both, english = create_groups(en=(245, 5), cy=(99, 1)), create_groups(en=(245, 5))
    entries = write_entries(
        runner, ("lark", "2026-08", english), ("lark", "2026-09", both), ("lark", "2026-10", english)
    )
    result = runner.get_result(criterion=FLOOR | {"each": "group"}, results=entries)
    assert [entry.verdict for entry in result.periods] == ["met", "met", "inconclusive"]
    assert "`cy`" in result.verdict_note


def test_each_period_is_compared_with_the_reference_of_its_time(runner):
    entries = write_entries(
        runner,
        *[("lark", month, {"x": BAD}) for month in ("2026-08", "2026-09", "2026-10")],
        ("marlin", "2026-08", {"x": BAD}),
        ("marlin", "2026-09", {"x": GOOD}),
    )
    analysis = runner.analyze(criterion={"no_worse_than": "marlin", "margin": "2%"}, results=entries)
    assert [entry.verdict for entry in analysis.results[0].periods] == ["met", "not-met", "not-met"]
    assert analysis.comparisons[0].difference.value == pytest.approx(-0.2)


@pytest.mark.parametrize(
    ("months", "expected"),
    [(["2026-08", "last month"], "is not a period"), (["2026-Q3", "2026-08"], "overlaps"), (["2026-08", ""], "blank")],
)
def test_invalid_period_cell_is_a_located_error(runner, months, expected):
    error = runner.get_error({"x": [1, 1], "month": months}, period_column="month")
    assert (expected in error.message, error.location.line) == (True, 3)


def test_week_that_ends_on_the_first_of_a_month_stays_a_week(runner):
    assert str(runner.get_result({"x": [1], "month": ["2026-W44"]}, period_column="month").period) == "2026-W44"


def test_too_many_periods_are_refused(runner):
    days = np.arange(1001).astype("datetime64[D]")
    assert "limit of 1,000" in runner.get_error({"x": np.ones(1001), "month": days}, period_column="month").message


@pytest.mark.parametrize(
    ("entries", "period_column", "verdict"),
    [
        ([{"select": {"status": "ok"}}], "month", "inconclusive"),
        ([{"select": {"month": "2026-09"}}], "month", "inconclusive"),
        ([{"select": {"month": "2026-09"}, "period": "2026-09"}], None, "inconclusive"),
        ([{"select": {"month": "2026-09"}}], None, "met"),
        ([{"select": {"status": "ok"}}, {"model": "marlin", "select": {"status": "error"}}], "month", "met"),
    ],
)
def test_select_that_drops_the_latest_period_cannot_meet_a_criterion(runner, entries, period_column, verdict):
    table = create_months({"2026-08": GOOD, "2026-09": GOOD, "2026-10": BAD})
    runner.write_table("all.csv", table | {"status": ["ok"] * 500 + ["error"] * 250})
    results = [{"model": "lark", "file": "all.csv", "cases": 250} | entry for entry in entries]
    fields = {"period_column": period_column} if period_column else {}
    result = runner.get_result(criterion=FLOOR, results=results, **fields)
    assert result.verdict == verdict
    assert verdict == "met" or "later period 2026-10" in result.verdict_note


def test_dropped_period_is_found_in_json_on_one_line(runner):
    table = create_months({"2026-09": GOOD, "2026-10": BAD})
    rows = [{"case": index, "x": x, "month": table["month"][index]} for index, x in enumerate(table["x"])]
    (runner.directory / "all.json").write_text(json.dumps(rows))
    results = [{"model": "lark", "file": "all.json", "cases": 250, "select": {"month": "2026-09"}}]
    result = runner.get_result(criterion=FLOOR, results=results, period_column="month")
    assert result.verdict == "inconclusive"
    assert "later period 2026-10" in result.verdict_note
