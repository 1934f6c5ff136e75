from datetime import date

import pytest

from evidencepack.harness.conditions import extract_conditions, merge_conditions
from evidencepack.harness.sanitizers import parse_log_date, sanitize_name


@pytest.mark.parametrize(
    ("logged", "expected"),
    [
        ("webhook:https://me:secret@example.org:8080/hooks/secret?key=secret", "webhook:https://example.org:8080"),
        ("exec: ask --token=secret", "exec: ask --…"),
        ("proxy sk-Abcdefghijklmnopqrstu", "proxy …"),
        ("acme/larkspur-2-2026-08-04", "acme/larkspur-2-2026-08-04"),
    ],
)
def test_sanitize_name_removes_credentials(logged, expected):
    assert sanitize_name(logged) == expected


def test_extract_conditions_copies_only_allowed_short_values():
    logged = {"temperature": 0.0, "max_gen_toks": 64, "api_key": "a", "seed": "0123456789abcdef0123456789abcdef"}
    expected = {"temperature": "0", "top_p": "0.9", "max_tokens": "64"}
    assert extract_conditions({"temperature": 1, "top_p": 0.9}, logged) == expected


def test_merge_conditions_lists_few_values_and_gives_range_of_many():
    condition_sets = [{"shots": str(5 * (1 + seed % 2)), "seed": str(seed)} for seed in range(12)]
    assert merge_conditions(condition_sets) == {"shots": "5, 10", "seed": "0 to 11"}


@pytest.mark.parametrize(
    ("text", "expected"), [("23 May 2026", date(2026, 5, 23)), ("2026/05/23", date(2026, 5, 23)), ("05/06/2026", None)]
)
def test_parse_log_date_reads_only_unambiguous_spellings(text, expected):
    assert parse_log_date(text) == expected
