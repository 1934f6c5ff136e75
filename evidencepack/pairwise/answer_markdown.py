"""Render a model's answer as Markdown without changing what it says."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

# HTML, links and images stay text, so that an answer can neither run code nor fetch a resource. The other rules remove
# characters that may be content: the backslash in `\(x\)`, `&amp;` in a lesson on HTML, or `~~` before an estimate.
_DISABLED_RULES = ["link", "image", "autolink", "reference", "escape", "entity", "strikethrough"]
_LITERAL_DELIMITER = re.compile(r"_+|(?<=[A-Za-z0-9)\]²³%/])\*+(?=[A-Za-z0-9(\[/$-]|\.\w)|(?<=[0-9)])\*(?=[^\W_])")
"""Underscores, as in `__init__`, and asterisks between operands, as in `2*3*4`."""
_WORD = re.compile(r"[^\W_]+")


def render_answer(text: str) -> str | None:
    """Return `text` as HTML, or None if Markdown would drop a letter or a digit, such as a surplus table cell."""
    parser = _create_parser()
    tokens = parser.parse(text)
    if "".join(_WORD.findall("".join(_iter_source_text(tokens)))) != "".join(_WORD.findall(text)):
        return None
    for token in tokens:
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)  # Browsers would renumber the items.
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html


@cache
def _create_parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"breaks": True}).disable(_DISABLED_RULES)
    parser.inline.ruler.before("emphasis", "literal_delimiter", _parse_literal_delimiter)
    return parser


def _parse_literal_delimiter(state: StateInline, silent: bool) -> bool:
    """Consume a run of `*` or `_` at `state.pos` as text, if it is not meant as emphasis."""
    if not (match := _LITERAL_DELIMITER.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += match.group()
    state.pos = match.end()
    return True


def _iter_source_text(tokens: Sequence[Token]) -> Iterator[str]:
    """Yield the text in `tokens`, with list numbers and the language tags of code blocks."""
    for token in tokens:
        if token.type == "list_item_open":
            yield token.info
        elif token.type == "fence":
            yield token.info.strip().partition(" ")[0]
        yield token.content
