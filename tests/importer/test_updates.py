"""`import --update`."""

import pytest

from evidencepack import CannotRun, import_results
from tests.harness import synthetic_logs as logs
from tests.importer.helpers import answer_prompts, check_pack, get_errors, replace_last, write_inspect_log

NEW_VERSION = "acme/larkspur-2-2026-12-01"
NEW_RUN = {"model": NEW_VERSION, "created": "2026-12-10T10:00:00+00:00"}


@pytest.fixture
def new_log(pack_file, log_directory):
    """Return a run of a newer version, after adding the eval `cards` from the older one, with a criterion."""
    import_results(write_inspect_log(log_directory), into=pack_file)
    answer_prompts(pack_file)
    replace_last(pack_file, "better: higher", "criterion: {at_least: 20%, set_on: 2026-10-01}  # agreed")
    return write_inspect_log(log_directory, "new.json", **NEW_RUN)


def test_update_changes_only_facts_and_invalidates_eval_that_was_not_rerun(pack_file, new_log):
    before = pack_file.read_text().splitlines()
    report = import_results(new_log, into=pack_file, update=True)
    assert report.updated == ("evals.cards", "models.larkspur")
    assert "`answers`" in report.notes[0]
    assert [new.strip() for old, new in zip(before, pack_file.read_text().splitlines(), strict=True) if old != new] == [
        f"- {{id: larkspur, name: Larkspur 2, version: {NEW_VERSION}}}  # and this one",
        f"results: [{{model: larkspur, file: answers.csv, model_version: {logs.MODEL}}}]",
        "date: 2026-12-10",
        f"model_version: {NEW_VERSION}",
        "file: logs/new.json",
    ]
    (error,) = check_pack(pack_file).errors
    assert (error.rule, error.target) == ("outdated-eval", "answers")
    assert import_results(new_log, into=pack_file, update=True).updated == ()


def test_update_from_table_needs_date_and_restores_validity(pack_file, new_log, log_directory):
    import_results(new_log, into=pack_file, update=True)
    (table := log_directory / "rerun.csv").write_text("case,right\na,1\nb,1\nc,0\n")
    assert import_results(table, into=pack_file, update=True).updated == ("evals.answers",)
    assert answer_prompts(pack_file) == 1
    checked = check_pack(pack_file)
    assert (checked.errors, checked.analysis.results[0].estimate.n) == ((), 3)


def test_update_from_table_takes_model_version(pack_file, new_log, log_directory):
    (table := log_directory / "rerun.csv").write_text("case,right\na,1\nb,1\n")
    import_results(table, into=pack_file, update=True, model_version="larkspur-3")
    answer_prompts(pack_file)
    assert [error.target for error in check_pack(pack_file).errors if error.rule == "outdated-eval"] == ["cards"]


def test_update_of_same_version_keeps_other_evals_valid(pack_file, new_log, log_directory):
    rerun = write_inspect_log(log_directory, "rerun.json", created=NEW_RUN["created"])
    assert import_results(rerun, into=pack_file, update=True).updated == ("evals.cards",)
    assert get_errors(pack_file) == {}


def test_update_records_changed_condition(pack_file, new_log, log_directory):
    (log,) = logs.write_inspect_json(log_directory, plan={"config": {"temperature": 1}})
    assert "from `0.2` to `1`" in import_results(log, into=pack_file, update=True).notes[0]
    assert "deployment" in get_errors(pack_file)["conditions-differ"]


def test_update_replaces_extract_with_extract_that_keeps_slices(pack_file, log_directory):
    samples = [sample | {"metadata": {"language": "cy"}} for sample in logs.build_inspect_log()["samples"]]
    import_results(
        *logs.write_inspect_json(log_directory, samples=samples), into=pack_file, extract=True, keep=["language"]
    )
    answer_prompts(pack_file)
    replace_last(pack_file, "case_column: case", "case_column: case\n    slice_columns: [language]")
    changes = {"samples": samples, "eval": logs.build_inspect_log()["eval"] | {"created": NEW_RUN["created"]}}
    (extract,) = import_results(*logs.write_inspect_json(log_directory, **changes), into=pack_file, update=True).written
    checked = check_pack(pack_file)
    assert checked.pack.evals[1].results[0].file == f"results/{extract.name}"
    assert [item.label for item in checked.analysis.results[1].slices] == ["cy"]


def test_update_adds_entry_to_eval_with_periods(pack_file, new_log):
    replace_last(pack_file, "file: logs/log.json", "file: logs/log.json\n        period: 2026-11")
    import_results(new_log, into=pack_file, update=True)
    answer_prompts(pack_file)
    sources = check_pack(pack_file).pack.evals[1].results
    assert [(source.file, source.model_version) for source in sources] == [
        ("logs/log.json", logs.MODEL),
        ("logs/new.json", NEW_VERSION),
    ]


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ([{"model": "acme/marlin-pro"}], {}, "with `--model`: `larkspur`"),
        ([{"task": "loans"}], {}, "No eval of the pack"),
        ([NEW_RUN, NEW_RUN], {}, "Several runs"),
        ([NEW_RUN], {"evals": ["card"]}, "Did you mean `cards`"),
    ],
)
def test_update_rejects_ambiguous_run_and_changes_nothing(pack_file, new_log, log_directory, changes, options, message):
    before = pack_file.read_text()
    paths = [write_inspect_log(log_directory, f"{index}.json", **change) for index, change in enumerate(changes)]
    with pytest.raises(CannotRun, match=message):
        import_results(*paths, into=pack_file, update=True, **options)
    assert pack_file.read_text() == before


@pytest.mark.parametrize("extract", [False, True])
def test_update_from_table_of_class_labels(pack_file, log_directory, extract):
    replace_last(pack_file, "column: right", "column: predicted\n        label_column: queue")
    replace_last(pack_file, "statistic: rate", "statistic: accuracy")
    (table := log_directory / "rerun.csv").write_text(
        "case,queue,predicted\na,fraud,fraud\nb,fees,fraud\nc,fees,fees\nd,limits,limits\n"
    )
    assert import_results(table, into=pack_file, update=True, extract=extract).updated == ("evals.answers",)
    answer_prompts(pack_file)
    checked = check_pack(pack_file)
    assert (checked.errors, checked.analysis.results[0].estimate.value) == ((), 0.75)


@pytest.mark.parametrize(
    ("second_version", "is_same"), [("larkspur-2-2026-12-01", True), ("larkspur-2-2026-12-02", False)]
)
def test_update_of_two_evals_ignores_provider_prefix(pack_file, new_log, log_directory, second_version, is_same):
    import_results(write_inspect_log(log_directory, "loans.json", task="loans"), into=pack_file)
    answer_prompts(pack_file)
    second_log = write_inspect_log(log_directory, "new-loans.json", task="loans", **NEW_RUN | {"model": second_version})
    if is_same:
        report = import_results(new_log, second_log, into=pack_file, update=True)
        assert report.updated == ("evals.cards", "evals.loans", "models.larkspur")
    else:
        with pytest.raises(CannotRun, match="two versions"):
            import_results(new_log, second_log, into=pack_file, update=True)


def test_update_from_log_directory_skips_superseded_runs(pack_file, new_log, log_directory):
    assert import_results(log_directory, into=pack_file, update=True).updated == ("evals.cards", "models.larkspur")
    assert check_pack(pack_file).pack.evals[-1].results[0].file == "logs/new.json"
    report = import_results(log_directory, into=pack_file, update=True)
    assert report.updated == report.notes == ()


def test_update_refuses_to_choose_between_two_new_runs(pack_file, new_log, log_directory):
    write_inspect_log(log_directory, "newer.json", **NEW_RUN | {"created": "2026-12-11T10:00:00+00:00"})
    with pytest.raises(CannotRun, match=r"new\.json and .*newer\.json"):
        import_results(log_directory, into=pack_file, update=True)


def test_update_keeps_latest_date_when_another_model_was_not_rerun(pack_file, log_directory):
    write_inspect_log(log_directory, "b.json")
    write_inspect_log(log_directory, "c.json", model="acme/marlin-2026-06-11")
    import_results(log_directory, into=pack_file)
    answer_prompts(pack_file)
    write_inspect_log(log_directory, "a.json", **NEW_RUN)
    import_results(log_directory, into=pack_file, update=True)
    assert str(check_pack(pack_file).pack.evals[-1].date) == "2026-12-10"


def test_update_with_another_judge_discards_agreement_of_previous_judge(pack_file, log_directory):
    def write_judged_log(name, judge):
        scorers = [
            {"name": "match", "scorer": "match", "params": {"model": judge}, "metrics": {"accuracy": {"value": 0.75}}}
        ]
        results = logs.build_inspect_log()["results"] | {"scores": scorers}

        return logs.write_json(log_directory / name, logs.build_inspect_log(results=results))

    import_results(write_judged_log("old.json", "gannet-1-2026-04-02"), into=pack_file)
    answer_prompts(pack_file)
    agreement = "agreement: {file: labels.csv, grader_column: a, reference_column: b, labelled_by: Agents}"
    replace_last(pack_file, "grader: llm", f"grader: llm\n      {agreement}")
    import_results(write_judged_log("new.json", "gannet-2-2026-10-01"), into=pack_file, update=True)
    assert "rubric.agreement.file" in get_errors(pack_file)["placeholder"]
