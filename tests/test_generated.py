import pytest

from docs.generate import ROOT, generate_files


@pytest.mark.parametrize(("name", "text"), generate_files().items(), ids=generate_files())
def test_generated_file_is_current(name, text):
    assert (ROOT / name).read_text("utf-8") == text, "Run `python -m docs.generate`."


def test_api_reference_has_no_default_dataclass_docstring():
    assert "(*, findings:" not in generate_files()["docs/api.md"]
