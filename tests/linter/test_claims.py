import random

import pytest

from evidencepack.linter.detection.names import BenchmarkFinder
from tests.linter.helpers import read_corpus

CLAIMS, NON_CLAIMS = read_corpus("claims"), read_corpus("non_claims")


@pytest.mark.parametrize("text", CLAIMS)
def test_claim_gets_one_finding(list_rule_ids, text):
    assert list_rule_ids(text) == ["uncaveated-score"]


@pytest.mark.parametrize("text", NON_CLAIMS)
def test_other_number_gets_no_finding(list_rule_ids, text):
    assert list_rule_ids(text) == []


def test_block_can_start_or_end_at_any_word(lint_text):
    sentences = [text.split() for text in (*CLAIMS, *NON_CLAIMS) if "\n" not in text and not set(text) & set("<>`")]
    blocks = [
        " ".join(part) for words in sentences for cut in range(1, len(words)) for part in (words[:cut], words[cut:])
    ]
    random.Random(0).shuffle(blocks)
    findings = lint_text("\n\n".join(blocks))
    assert len(findings) > len(CLAIMS)
    assert {finding.location.excerpt for finding in findings} <= set(blocks)


def test_each_list_item_and_sentence_is_a_claim(lint_text):
    text = "## MMLU\n\n- Marlin: 88.1%\n- Larkspur: 86.0%\n\nHeron scored 70%. Tern scored 60% vs. 55% before.\n"
    assert [finding.location[1:3] for finding in lint_text(text)] == [(3, 11), (4, 13), (6, 14), (6, 31)]


def test_message_names_the_benchmark_of_the_number(lint_text):
    (finding,) = lint_text("Unlike on MMLU, Marlin scored 82% on Arena-Hard.")
    assert finding.message.startswith("`82%` is a score on Arena-Hard.")


def test_message_attributes_no_number_to_several_benchmarks(lint_text):
    (finding,) = lint_text("Marlin scored 88.1% on MMLU and has an 82% win rate on Arena-Hard.")
    assert finding.message.startswith("This sentence gives scores on MMLU and Arena-Hard.")


def test_benchmark_name_applies_only_within_distance_limit(list_rule_ids):
    opening, filler = "We ran MMLU, GSM8K and GPQA.", "The weather held. "
    assert list_rule_ids(f"{opening} {filler * 5}Marlin scored 82%.") == ["uncaveated-score"]
    assert list_rule_ids(f"{opening} {filler * 200}Marlin scored 82%.") == []


@pytest.mark.parametrize("name", ["123", "20 Riddles", "24/7 Tickets", "3.5 Riddles", "账本测试"])
def test_listed_name_can_start_with_digits_or_another_script(name):
    mentions = BenchmarkFinder([name]).find_mentions(f"In 2021 Marlin scored 82% on {name}.")
    assert [mention.name for mention in mentions] == [name]
