"""`import --update` of published scores. Every model and score here is synthetic."""

import json

import pytest

from evidencepack import CannotRun, import_results
from tests.harness import synthetic_logs as logs
from tests.importer.helpers import answer_prompts, check_pack, get_errors, replace_last, write_inspect_log
from tests.importer.test_published import ARENA, CARD, MARLIN, get_scores

NEW_CARD = CARD.replace("**88.0**", "89.4").replace("81.5", "84.5")


def write_card(pack_file, name, text):
    (pack_file.parent / name).write_text(text)
    return pack_file.parent / name


@pytest.fixture
def card(pack_file):
    """Return a card from which the pack has the figures `mmlu` and `arena-hard`."""
    path = write_card(pack_file, "card.md", CARD)
    import_results(path, into=pack_file, benchmarks=["MMLU", "Arena-Hard v0.1"])
    answer_prompts(pack_file)
    return path


@pytest.mark.parametrize("name", ["new.md", "card.md"])
def test_new_card_replaces_scores_and_keeps_statements(pack_file, card, name):
    before = check_pack(pack_file).pack.get_figure("arena-hard")
    report = import_results(write_card(pack_file, name, NEW_CARD), into=pack_file, update=True)
    assert (report.added, report.updated) == ((), ("figures.mmlu", "figures.arena-hard"))
    assert answer_prompts(pack_file) == 3  # The class, the source's date and the confirmation.
    assert get_scores(pack_file) == {"mmlu": {"larkspur": "89.4"}, "arena-hard": {"larkspur": "84.5"}}
    after = check_pack(pack_file).pack.get_figure("arena-hard")
    assert (after.source.file, after.judge, after.task_mismatch) == (name, before.judge, before.task_mismatch)


def test_only_new_card_clears_outdated_score(pack_file, card, log_directory):
    import_results(write_inspect_log(log_directory), into=pack_file)
    answer_prompts(pack_file)
    import_results(
        write_inspect_log(log_directory, "new.json", model="larkspur-2-2026-11-01"), into=pack_file, update=True
    )
    assert import_results(card, into=pack_file, update=True).updated == ()
    assert "outdated-score" in get_errors(pack_file)
    import_results(write_card(pack_file, "new.md", NEW_CARD), into=pack_file, update=True)
    answer_prompts(pack_file)
    assert set(get_errors(pack_file)) == {"outdated-eval"}


def test_changed_variant_and_removed_model_are_reported(pack_file, card):
    replace_last(pack_file, "decision:", MARLIN)
    import_results(card, into=pack_file, benchmarks=["MMLU"])
    new_card = NEW_CARD.replace("Marlin Pro", "Tern 4").replace("MMLU (Pass@1)", "MMLU (0-shot)")
    notes = " ".join(import_results(write_card(pack_file, "new.md", new_card), into=pack_file, update=True).notes)
    assert "to `MMLU (0-shot)`" in notes
    assert "does not score `marlin`" in notes


@pytest.mark.parametrize(
    ("new_card", "message"),
    [
        (NEW_CARD.replace("ArenaHard", "GSM8K"), "no new score for `arena-hard`"),
        (NEW_CARD.replace("Larkspur 2", "Tern 4"), "No figure of the pack"),
        (NEW_CARD + "| ArenaHard | 50.0 | 70.0 | 71.0 |\n", "could be"),
    ],
)
def test_incomplete_or_ambiguous_card_changes_nothing(pack_file, card, new_card, message):
    before = pack_file.read_text()
    with pytest.raises(CannotRun, match=message):
        import_results(write_card(pack_file, "new.md", new_card), into=pack_file, update=True)
    assert pack_file.read_text() == before


def test_figures_of_another_source_are_not_replaced(pack_file, card):
    import_results(write_card(pack_file, "board.md", CARD), into=pack_file, benchmarks=["MMLU-Pro"])
    answer_prompts(pack_file)
    new_card = write_card(pack_file, "new.md", NEW_CARD)
    with pytest.raises(CannotRun, match="do not have one source"):
        import_results(new_card, into=pack_file, update=True)
    import_results(new_card, into=pack_file, update=True, benchmarks=["MMLU", "Arena-Hard"])
    answer_prompts(pack_file)
    assert [figure.source.file for figure in check_pack(pack_file).pack.figures] == ["new.md", "new.md", "board.md"]


def test_shared_facts_are_not_replaced(pack_file):
    card = write_card(pack_file, "card.md", CARD)
    import_results(card, into=pack_file, benchmarks=["MMLU"], facts=(facts := pack_file.parent / "facts.yaml"))
    answer_prompts(pack_file)
    answer_prompts(facts)
    with pytest.raises(CannotRun, match="which packs share"):
        import_results(write_card(pack_file, "new.md", NEW_CARD), into=pack_file, update=True)


def test_new_leaderboard_replaces_interval_and_asks_for_snapshot_date(pack_file):
    import_results(write_card(pack_file, "old.json", json.dumps(ARENA)), into=pack_file)
    answer_prompts(pack_file)
    board = {"full": {logs.MODEL: {"rating": 1410.5, "rating_q025": 1405.5, "rating_q975": 1415.5}}}
    import_results(write_card(pack_file, "new.json", json.dumps(board)), into=pack_file, update=True)
    assert "TODO the date of the snapshot" in pack_file.read_text()
    answer_prompts(pack_file)
    checked = check_pack(pack_file)
    assert (checked.errors, str(checked.pack.figures[0].scores[0].interval.low)) == ((), "1405.5")


def test_handwritten_figure_gets_saved_source(minimal_pack):
    card = write_card(minimal_pack.file, "new.md", CARD.replace("82.0", "83.0"))
    assert import_results(card, into=minimal_pack.file, update=True).updated == ("figures.arena-hard",)
    minimal_pack.edit({"figures.0.class": "vendor-claim", "figures.0.source.date": "2026-12-01"})
    assert get_scores(minimal_pack.file) == {"arena-hard": {"marlin": "83.0"}}


def test_update_of_pack_with_unanswered_prompt_names_check(pack_file, card, run):
    import_results(write_card(pack_file, "new.md", NEW_CARD), into=pack_file, update=True)
    result = run("import", card, "--into", pack_file, "--update")
    assert result.exit_code == 2
    assert "`evidencepack check " in result.stderr
