import logging
import random
import re

import pytest

from evidencepack.output.pdf import lay_out_pages

STYLE = """<style>
@page { size: 60mm 40mm; margin: 0 }
a::after { content: " " attr(href) "=" target-counter(attr(href), page)
  " " target-counter(attr(href), page, upper-roman) }
</style>"""


@pytest.mark.parametrize("seed", range(5))
def test_references_give_true_pages_when_their_text_moves_the_targets(seed):
    rng = random.Random(seed)
    paragraphs = (
        f'<p id="p{index}">{"word " * rng.randrange(1, 12)}<a href="#p{rng.randrange(30)}">see</a></p>'
        for index in range(30)
    )
    pages = lay_out_pages(f"{STYLE}<body>{''.join(paragraphs)}").pages
    true_pages = {anchor: number for number, page in reversed([*enumerate(pages, 1)]) for anchor in page.anchors}
    text = " ".join(getattr(box, "text", "") for page in pages for box in page._page_box.descendants())
    references = re.findall(r"#(p\d+)=(\d+)", text)
    assert len(references) == 30
    assert [int(number) for _, number in references] == [true_pages[anchor] for anchor, _ in references]


def test_page_with_forward_reference_is_laid_out_twice(caplog):
    with caplog.at_level(logging.INFO, "weasyprint.progress"):
        lay_out_pages(f'{STYLE}<body><a href="#end">see</a><p id="end" style="break-before: page">End</p>')
    assert [message[-1] for message in caplog.messages if re.search(r"Page \d$", message)] == ["1", "2", "1"]
