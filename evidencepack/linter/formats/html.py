"""HTML, alone or inside Markdown. A regular expression tokenizes it, because `html.parser` is half as fast."""

import re
from pathlib import Path
lazy from html import unescape

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.fileio.limits import DOCUMENT_BYTES
from evidencepack.fileio.text import read_text
from evidencepack.linter.document import HARD_BREAK, DocumentBuilder, SourceDocument
from evidencepack.linter.formats.html_styles import HiddenElementMatcher, list_hiding_properties
from evidencepack.linter.suppressions import is_suppression

_TOKEN = compile_lazily(
    r"""(?P<space>\s*+)(?:
        <(?P<closing>/?)(?P<tag>[A-Za-z][\w:-]*+)(?P<attributes>(?:[^<>"]++|"[^"<]*+"|")*+)>
      | (?P<text>[^<&\s](?:[^<&\s]++|[ ](?=[^<&\s]))*+)
      | <!--(?P<comment>.*?)(?:-->|\Z)
      | <[!?][^<>]*+>
      | (?P<entity>&\#?\w{1,32};|[<&])
      | \Z
    )""",
    re.DOTALL | re.VERBOSE,
)
_CELL_SPAN = compile_lazily(r"""(col|row)span\s*=\s*["']?(\d{1,4})""", re.IGNORECASE)
_HIDDEN_ATTRIBUTE = compile_lazily(r"""(?:[^"]|"[^"]*+")*?\shidden(?![\w-])""", re.IGNORECASE)
_NOTE_ID = r"(?:user-content-)?(?:fn(?!ref)|footnote(?![-_]?(?:ref|anchor)|s\b)|_?ftn(?!ref)|sdfootnote)[\w:-]*?"
_NOTE_LINK = compile_lazily(rf"""href=["']?#_?({_NOTE_ID})(?:sym)?["'\s]""")
_NOTE_TARGET = compile_lazily(rf"""\sid=["']?({_NOTE_ID})["'\s]""")
_NON_TEXT_TAGS = {"script", "style", "pre", "svg", "template", "textarea"}
_CODE_TAGS = {"code", "kbd", "samp", "tt"}
_VOID_TAGS = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_BLOCK_TAGS = {
    *("address", "article", "aside", "blockquote", "body", "caption", "center", "details", "div", "dl", "dt"),
    *("figcaption", "figure", "footer", "header", "hr", "main", "nav", "p", "section", "summary", "title"),
}
_IMPLIED_END_TAGS = {"p", "li", "tr", "td", "th", "dd", "dt"}
_CONTAINER_TAGS = {"table", "ul", "ol", "dl", "div", "section", "body"}


def read_document(path: Path) -> SourceDocument:
    source, builder = read_text(path, DOCUMENT_BYTES), DocumentBuilder()
    HtmlReader(builder).feed_html(source)
    return builder.build_document(str(path), source)


class HtmlReader:
    def __init__(self, builder: DocumentBuilder) -> None:
        self.builder = builder
        self.skipped_tag: str | None = None
        """The tag of the open element whose content is not visible text."""
        self.list_depth = 0
        self._skip_depth = 0
        self._has_zero_font_size = False
        """Whether that is the only reason to skip the element, so that a descendant can be visible."""
        self._styles = HiddenElementMatcher()
        self._note_tag: str | None = None
        """The tag of the open element that holds a footnote."""
        self._note_depth = 0
        self._column = 0
        self._remaining_row_spans: dict[int, int] = {}

    def feed_html(self, html: str, base_offset: int = 0) -> None:
        """Add the content of `html`, which starts at `base_offset` of the source, to the builder."""
        builder = self.builder
        self._styles.add_style_elements(html)
        for token in _TOKEN.finditer(html):
            space, closing, tag, attributes, text, comment, entity = token.groups()
            offset = base_offset + token.end(1)
            if self._has_zero_font_size and self.skipped_tag and tag and not closing:
                self._end_skip_at_visible_child(tag.lower(), attributes)
            if self.skipped_tag and self._skip_token(bool(closing), tag and tag.lower(), text, offset):
                continue
            if space:
                builder.add_text(" ", offset - 1)
            if text or entity:
                builder.add_text(text or unescape(entity), offset)
            elif closing:
                self._close_element(tag.lower(), base_offset + token.end())
            elif tag:
                self._open_element(tag.lower(), attributes, offset)
            elif comment and is_suppression(token[0]):
                builder.add_marker("suppression", token[0].lstrip(), offset)

    def begin_text_block(self) -> None:
        self.builder.begin_block("item" if self.list_depth else "paragraph", self.list_depth)

    def _end_skip_at_visible_child(self, tag: str, attributes: str) -> None:
        """Resume reading if the element has its own font size. Layouts set 0 on a container to remove its gaps."""
        if self._styles.has_absolute_font_size(tag, attributes):
            self.skipped_tag = None

    def _skip_token(self, is_closing: bool, tag: str | None, text: str | None, offset: int) -> bool:
        """Consume a token inside a skipped element. Return False if it implies the end of that element."""
        if self.skipped_tag in _IMPLIED_END_TAGS:
            if tag in _CONTAINER_TAGS:
                self._skip_depth += -1 if is_closing else 1
            if self._skip_depth < 0 or (not self._skip_depth and (tag == self.skipped_tag or tag in _HEADING_LEVELS)):
                self.skipped_tag = None
                return False
        elif tag == self.skipped_tag:
            self._skip_depth += -1 if is_closing else tag not in _NON_TEXT_TAGS
            if self._skip_depth < 0:
                self.skipped_tag = None
        elif text and self.skipped_tag in _CODE_TAGS:
            self.builder.add_code(text, offset)
        return True

    def _open_element(self, tag: str, attributes: str, offset: int) -> None:
        if attributes and ("fn" in attributes or "ftn" in attributes or "footnote" in attributes):
            self._track_footnote(tag, attributes + " ")
        self._note_depth += tag == self._note_tag
        is_non_text = tag in _NON_TEXT_TAGS or tag in _CODE_TAGS
        properties = set() if is_non_text or tag in _VOID_TAGS else self._find_hiding_properties(tag, attributes)
        if is_non_text or properties:
            self._has_zero_font_size = properties == {"font-size"}
            self._skip_element(tag, attributes)
        elif tag in ("td", "th"):
            self._begin_cell(attributes)
        elif tag == "tr":
            self.builder.begin_row()
            self._column = 0
        elif tag == "table":
            self.builder.begin_table(offset)
            self._remaining_row_spans.clear()
        elif tag in ("br", "sup"):  # A footnote mark is not a digit of the preceding number.
            self.builder.add_text(HARD_BREAK if tag == "br" else "^", offset)
        elif tag in _HEADING_LEVELS:
            self.builder.begin_block("heading", _HEADING_LEVELS[tag])
        elif tag in ("li", "dd"):
            self.builder.begin_block("item", max(1, self.list_depth))
        elif tag in ("ul", "ol") or tag in _BLOCK_TAGS:
            self.list_depth += tag not in _BLOCK_TAGS
            self.begin_text_block()

    def _find_hiding_properties(self, tag: str, attributes: str) -> set[str]:
        if attributes and _HIDDEN_ATTRIBUTE.match(attributes):
            return {"display"}
        if attributes and (properties := list_hiding_properties(attributes)):
            return properties
        properties = self._styles.enter_element(tag, attributes) if self._styles.selectors_by_name else set()
        return set() if tag in ("html", "body") else properties  # A script shows a page that is hidden while it loads.

    def _track_footnote(self, tag: str, attributes: str) -> None:
        if tag == "a" and (link := _NOTE_LINK.search(attributes)):
            self.builder.reference_note(link[1])
        elif tag in ("li", "div", "p", "aside") and (target := _NOTE_TARGET.search(attributes)):
            self.builder.switch_to_note(target[1])
            self._note_tag, self._note_depth = tag, 0

    def _skip_element(self, tag: str, attributes: str) -> None:
        if tag in ("td", "th"):
            self._begin_cell(attributes)
        if not attributes.endswith("/"):
            self.skipped_tag, self._skip_depth = tag, 0
        if tag == "pre":
            self.begin_text_block()
            self.builder.add_marker("code")

    def _close_element(self, tag: str, end: int) -> None:
        if self._styles.selectors_by_name:
            self._styles.leave_element(tag)
        self._note_depth -= tag == self._note_tag
        if self._note_tag and (not self._note_depth or tag in ("section", "body")):
            self.builder.switch_to_note(None)
            self._note_tag = None
        if tag in ("td", "th"):
            self.builder.end_cell()
        elif tag == "table":
            self.builder.end_table(end)
        elif tag in ("ul", "ol"):
            self.list_depth = max(0, self.list_depth - 1)
            self.begin_text_block()
        elif tag in _BLOCK_TAGS or tag in _HEADING_LEVELS:
            self.begin_text_block()

    def _begin_cell(self, attributes: str) -> None:
        while self._remaining_row_spans.get(self._column):
            self._remaining_row_spans[self._column] -= 1
            self._column += 1
            self.builder.begin_cell()
        spans = {axis.lower(): max(1, int(size)) for axis, size in _CELL_SPAN.findall(attributes)} if attributes else {}
        if "row" in spans and self._column < 50:
            self._remaining_row_spans[self._column] = spans["row"] - 1
        self._column += spans.get("col", 1)
        self.builder.begin_cell(spans.get("col", 1))
