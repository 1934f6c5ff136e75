"""GitHub-flavoured Markdown with embedded HTML, MkDocs admonitions and tabs, and MDX."""

import re
from pathlib import Path
from typing import Any

import pyromark

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.fileio.limits import DOCUMENT_BYTES
from evidencepack.fileio.text import read_text
from evidencepack.linter.document import CITED_NOTE, HARD_BREAK, DocumentBuilder, SourceDocument
from evidencepack.linter.formats.html import HtmlReader
from evidencepack.linter.formats.markdown_dialects import ConvertedMarkdown

PARSER_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES
_FRONT_MATTER = compile_lazily(r"(---|\+\+\+) *\n(?=[\w#-]+ *[:=]|#)(?s:.*?)\n\1 *(?:\n|\Z)")
_RENDERED_FIELD = compile_lazily(r"^(?:title|subtitle|description|excerpt|summary) *[:=] *(.+)", re.MULTILINE)
_NOTE_DEFINITION = compile_lazily(r"^\[\^([^\]\s]+)\]: (.*)", re.MULTILINE)


def read_document(path: Path) -> SourceDocument:
    return parse_markdown(read_text(path, DOCUMENT_BYTES), path)


def parse_markdown(source: str, path: Path) -> SourceDocument:
    """Parse `source`, the text of the Markdown or MDX file at `path`."""
    builder = DocumentBuilder()
    body_start = find_body_start(source)
    for field in _RENDERED_FIELD.finditer(source, 0, body_start) if body_start else ():
        builder.add_text(field[1], field.start(1))
        builder.begin_block()
    MarkdownReader(builder, source[body_start:], body_start, is_mdx=path.suffix.lower() == ".mdx").add_blocks()
    return builder.build_document(str(path), source)


def find_body_start(source: str) -> int:
    """Return the offset in `source` that follows the front matter."""
    front_matter = _FRONT_MATTER.match(source) if source.startswith(("---", "+++")) else None
    return front_matter.end() if front_matter else 0


class MarkdownReader:
    """Adds the blocks of `markdown`, which starts at `base_offset` of the source, to `builder`."""

    def __init__(self, builder: DocumentBuilder, markdown: str, base_offset: int = 0, *, is_mdx: bool = False) -> None:
        self._builder, self._html = builder, HtmlReader(builder)
        self._converted, self._base_offset = ConvertedMarkdown(markdown, is_mdx=is_mdx), base_offset
        self._utf8 = self._converted.text.encode(errors="replace")
        self._byte_offset = self._character_offset = 0
        definitions = _NOTE_DEFINITION.findall(markdown) if "[^" in markdown else ()
        self._cited_refs = {label: cited[1] for label, text in definitions if (cited := CITED_NOTE.search(text))}

    def add_blocks(self) -> None:
        builder, html = self._builder, self._html
        for event, span in self.parse_events():
            name, content = (event, "") if isinstance(event, str) else event.popitem()
            if name == "Text" and not html.skipped_tag:  # A table is located as a whole, so its cells need no offset.
                builder.add_text(content, 0 if builder.column_span else self.get_source_offset(span["start"]))
            elif name == "Start":
                if content == "TableCell":
                    builder.begin_cell()
                elif content != "Strong":
                    self._start_element(content, span)
            elif name == "End":
                if html.skipped_tag or content not in ("TableCell", "Strong", "Link", "TableRow"):
                    self._end_element(content if isinstance(content, str) else next(iter(content)), span)
            elif name != "Html":
                self._add_inline(name, content, self.get_source_offset(span["start"]))

    def parse_events(self) -> Any:
        """Return the parser's events, each with its range in UTF-8 bytes."""
        return pyromark.events_with_range(self._utf8.decode(), options=PARSER_OPTIONS)

    def get_source_offset(self, byte_offset: int) -> int:
        """Convert the parser's `byte_offset` to a character offset in the source. Calls must be in ascending order."""
        if byte_offset > self._byte_offset:
            self._character_offset += len(self._utf8[self._byte_offset : byte_offset].decode())
            self._byte_offset = byte_offset
        return self._base_offset + self._converted.get_source_offset(self._character_offset)

    def _add_inline(self, name: str, content: Any, offset: int) -> None:
        if name in ("SoftBreak", "HardBreak", "Rule"):
            self._builder.add_text(HARD_BREAK if name == "HardBreak" else "\n", offset)
        elif name == "Code":
            self._builder.add_code(content, offset + 1)
        elif name == "Text" and self._html.skipped_tag == "code":
            self._builder.add_code(content, offset)
        elif name == "InlineHtml":
            self._html.feed_html(content, offset)
        elif name == "FootnoteReference":
            self._builder.reference_note(content.lower())
            if ref := self._cited_refs.get(content):
                self._builder.add_text(f" [@{ref}]", offset)

    def _start_element(self, element: Any, span: dict[str, int]) -> None:
        if element == "TableRow":
            self._builder.begin_row()
        elif element in ("Paragraph", "Item"):
            self._html.begin_text_block()
        elif element == "HtmlBlock":
            self._html.begin_text_block()
            self._html.feed_html(
                self._utf8[span["start"] : span["end"]].decode(), self.get_source_offset(span["start"])
            )
        elif isinstance(element, dict):
            self._start_element_with_details(*element.popitem(), span["start"])

    def _start_element_with_details(self, element: str, details: Any, byte_offset: int) -> None:
        if element == "Heading":
            self._html.skipped_tag = None
            self._builder.end_table(self.get_source_offset(byte_offset))  # an unclosed HTML table
            self._builder.begin_block("heading", int(details["level"][1]))
        elif element == "Table":
            self._builder.begin_table(self.get_source_offset(byte_offset))
        elif element == "List":
            self._html.list_depth += 1
        elif element == "Image":
            self._html.skipped_tag = self._html.skipped_tag or "img"
        elif element == "FootnoteDefinition":
            self._builder.switch_to_note(details.lower())
        elif element == "CodeBlock":
            self._html.begin_text_block()
            self._builder.add_marker("code")
            self._html.skipped_tag = self._html.skipped_tag or "pre"

    def _end_element(self, element: str, span: dict[str, int]) -> None:
        html = self._html
        if element in ("Paragraph", "Item", "Heading", "CodeBlock", "TableCell", "Image"):
            if html.skipped_tag not in ("div", "section", "details"):  # Only a block element spans Markdown blocks.
                html.skipped_tag = None
            if element not in ("TableCell", "Image"):
                html.begin_text_block()
        elif element == "Table":
            self._builder.end_table(self.get_source_offset(span["end"] - (self._utf8[span["end"] - 1] == ord("\n"))))
        elif element == "List":
            html.list_depth = max(0, html.list_depth - 1)
        elif element == "FootnoteDefinition":
            self._builder.switch_to_note(None)
