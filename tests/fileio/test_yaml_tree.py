from contextlib import suppress

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.fileio.yaml_tree import parse_yaml

TEXTS = st.text(st.characters(exclude_categories=["Cs"]), max_size=8)
TREES = st.recursive(TEXTS, lambda inner: st.lists(inner) | st.dictionaries(st.text("abc:# "), inner), max_leaves=12)


@given(TREES)
def test_parse_yaml_round_trips_text(tree):
    assert parse_yaml(yaml.safe_dump({"top": tree}), "f").root.to_python() == {"top": tree}


@given(st.text("a1:-[]{},&*!|>'\"#? \n\t<%", max_size=30))
def test_parse_yaml_raises_only_invalid_input_error(text):
    with suppress(InvalidInputError):
        assert parse_yaml(text, "f").root.location.line >= 1


def test_aliases_and_merge_keys_expand():
    tree = parse_yaml("a: &x {t: 1, u: 2}\nb: *x\nc: {<<: *x, u: 3}", "f")
    assert tree.root.to_python() == {"a": {"t": "1", "u": "2"}, "b": {"t": "1", "u": "2"}, "c": {"t": "1", "u": "3"}}


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(20))


@pytest.mark.parametrize(
    ("text", "cause"),
    [(BOMB, "values"), ("[" * 100_000, "nesting"), ("a: &a [*a]", "anchor"), ("a: !!python/name:x", "tag")],
    ids=["aliases", "depth", "cycle", "tag"],
)
def test_parse_yaml_enforces_limits(text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        parse_yaml(text, "f")


def test_parse_yaml_locates_first_entry_over_limit():
    with pytest.raises(InvalidInputError, match=r"pack\.yaml:5001:.*5,000 entries"):
        parse_yaml("- x\n" * 6000, "pack.yaml")


@pytest.mark.parametrize(
    ("text", "hint"),
    [("```yaml\na: 1\n```", "code fence"), ("a:\n  b:\xa01\n  c: 2\n", "Line 2 has a no-break space")],
)
def test_syntax_error_in_pasted_text_names_its_cause(text, hint):
    with pytest.raises(InvalidInputError, match=hint):
        parse_yaml(text, "pack.yaml")
