import html

import pytest

from evidencepack.pairwise.answer_markdown import render_answer


@pytest.mark.parametrize(
    "text",
    [
        "2*3*4 = 24",
        "a*b*c and (x+1)*(y+2)*z",
        "2**3 and 4**5",
        "2*-3*.5",
        "Call __init__ on _private_ names",
        r"\(x\) and C:\*\_temp",
        "Write &amp; for &",
        "from ~~5 to 7~~",
        "Match src/*.py or lib/*.js",
    ],
)
def test_render_answer_keeps_literal_characters(text):
    assert html.unescape(render_answer(text)) == f"<p>{text}</p>\n"


def test_render_answer_renders_emphasis():
    assert render_answer("**Fee:** *two*, 这是**重点**内容") == (
        "<p><strong>Fee:</strong> <em>two</em>, 这是<strong>重点</strong>内容</p>\n"
    )


def test_render_answer_keeps_list_numbers():
    assert '<li value="5">b' in render_answer("1. a\n5. b")


@pytest.mark.parametrize("text", ["|a|b|\n|-|-|\n|1|2|lost|", "```python print(1)\n2\n```"])
def test_render_answer_returns_none_if_markdown_drops_text(text):
    assert render_answer(text) is None


def test_render_answer_renders_tables_and_fenced_code():
    assert all(tag in render_answer("|a|b|\n|-|-|\n|1|2|\n\n```python\nx\n```") for tag in ("<table>", "<pre>"))
