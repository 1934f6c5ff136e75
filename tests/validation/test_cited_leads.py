"""A cited lead is checked as the pack's own claims are."""

import pytest

import evidencepack
from tests.analysis.conftest import EvalRunner

MARGIN = {"no_worse_than": "marlin", "margin": "2%"}


def create_table(pass_count, blank_count=0):
    cells = [1] * pass_count + [""] * blank_count + [0] * (200 - pass_count - blank_count)
    return {"x": cells, "language": ["Welsh", "Polish"] * 100}


@pytest.fixture
def list_mismatches(tmp_path):
    def check_rationale(text, *tables, **settings):
        runner = EvalRunner(tmp_path)
        pack_file = runner.write_pack(*tables, **{"criterion": {"at_least": "60%"}} | settings)
        pack_file.write_text(pack_file.read_text().replace("It is simulated.", text))
        return [error.message for error in evidencepack.check(pack_file).errors if error.rule == "citation-mismatch"]

    return check_rationale


@pytest.mark.parametrize("scope", ["", " in Welsh"])
@pytest.mark.parametrize(("blank_count", "is_supported"), [(0, True), (2, True), (70, False)])
def test_significant_lead_must_hold_without_the_blanks(list_mismatches, scope, blank_count, is_supported):
    text = f"Lark is significantly better than Marlin{scope} [@e.m]."
    tables = create_table(190), create_table(120, blank_count)
    messages = list_mismatches(text, *tables, missing="fail", slice_columns=["language"])
    assert ["blank or errored cases" in message for message in messages] == [True] * (not is_supported)


def test_lead_may_be_cited_with_its_condition(list_mismatches):
    text = "Lark is significantly better than Marlin [@e.m], but not with its blank cases counted as passes."
    assert list_mismatches(text, create_table(190), create_table(120, 70), missing="fail") == []


@pytest.mark.parametrize(
    ("text", "wren_pass_count", "is_supported"),
    [
        ("Lark is significantly better than Marlin and Wren [@e.m].", 150, True),
        ("Lark is significantly better than Marlin and Wren [@e.m].", 178, False),
        ("Lark leads Marlin and Wren [@e.m].", 178, True),
        ("Lark leads Marlin and Wren [@e.m].", 190, False),
        ("Lark leads Marlin [@e.m], and Wren is not offered in Europe.", 190, True),
        ("Lark is no worse than Wren [@e.m].", 180, True),
        ("Lark is no worse than Wren [@e.m].", 190, False),
        ("Lark is at least as good as Marlin [@e.m].", 190, True),
    ],
)
def test_comparison_holds_for_every_named_model(list_mismatches, text, wren_pass_count, is_supported):
    assert len(list_mismatches(text, *map(create_table, (180, 120, wren_pass_count)))) == (not is_supported)


@pytest.mark.parametrize(
    "text",
    [
        "Lark is no worse than Marlin [@e.m].",
        "Lark is non-inferior to Marlin [@e.m].",
        "Lark is at least as good as Marlin [@e.m].",
        "It is not worse than the incumbent [@e.m].",
    ],
)
@pytest.mark.parametrize(("rival_pass_count", "is_met"), [(160, True), (183, False)])
def test_non_inferiority_needs_a_met_criterion(list_mismatches, text, rival_pass_count, is_met):
    messages = list_mismatches(text, create_table(180), create_table(rival_pass_count), criterion=MARGIN)
    assert ["the verdict `inconclusive`" in message for message in messages] == [True] * (not is_met)
