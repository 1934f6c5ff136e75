"""Conversion of MkDocs and MDX syntax to CommonMark, with a map from the converted text back to the source."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from evidencepack.diagnostics.lazy_regex import compile_lazily

_CONTAINER = compile_lazily(r"""(?:(?:!!!|\?\?\?\+?) +[\w-][\w -]*?|===[!+]{0,2})(?: +"(?P<title>.*)")? *$""")
_TAB = compile_lazily(r'===[!+]{0,2} +"')
_FENCE = compile_lazily(r"`{3,}|~{3,}")
_MDX_SYNTAX = compile_lazily(
    r"^(?P<fence>```|~~~)(?s:.*?)(?:^(?P=fence)|\Z)|`[^`\n]+`"
    r"|(?P<code>^(?:import|export) .*(?:\n.+)*|\{/\*(?s:.{0,5000}?)\*/\}"
    r"""|</?[A-Z][\w.]*+(?:[^<>{}"]++|"[^"]*+"|\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\})*+>)""",
    re.MULTILINE,
)
_MDX_COMMENT = compile_lazily(r"\{/\*(.*)\*/\}", re.DOTALL)
_LIST_MARKER = compile_lazily(r"(?:[-*+]|\d+[.)]) ")


class ConvertedMarkdown:
    """The CommonMark form of `source`. Without conversion, indented content would be parsed as a code block."""

    def __init__(self, source: str, *, is_mdx: bool = False) -> None:
        self.text = _MDX_SYNTAX.sub(_mask_mdx_syntax, source) if is_mdx else source
        self._line_starts: list[int] = []
        self._shifts: list[int] = []
        if is_mdx or "!!! " in source or "???" in source or _TAB.search(source):
            lines, source_offset, offset = [], 0, 0
            for line, removed_count, converted in _dedent_lines(self.text.split("\n"), is_mdx=is_mdx):
                self._line_starts.append(offset)
                self._shifts.append(source_offset + removed_count - offset)
                lines.append(converted)
                source_offset, offset = source_offset + len(line) + 1, offset + len(converted) + 1
            self.text = "\n".join(lines)

    def get_source_offset(self, offset: int) -> int:
        """Return the source offset of the character at `offset` of `text`."""
        return offset + self._shifts[bisect_right(self._line_starts, offset) - 1] if self._shifts else offset


def _mask_mdx_syntax(match: re.Match[str]) -> str:
    """Replace an import, a comment or a component tag with text of the same length. A comment becomes an HTML one."""
    if not match["code"]:
        return match[0]
    if (comment := _MDX_COMMENT.fullmatch(match[0])) and comment[1].startswith(" evidencepack"):
        return f"<!--{comment[1][1:]}-->"
    return re.sub(r"[^\n]", " ", match[0])


def _dedent_lines(lines: list[str], *, is_mdx: bool) -> Iterator[tuple[str, int, str]]:
    """Yield each of `lines`, the number of characters removed from its start, and its converted text."""
    container_indents: list[int] = []
    fence, list_indent = "", None
    for line in lines:
        content = line.lstrip(" \t")
        indent = len(line[: len(line) - len(content)].expandtabs(4))
        while content and container_indents and indent < container_indents[-1]:
            container_indents.pop()
        removed = container_indents[-1] if container_indents else 0
        if is_mdx and content:  # MDX has no indented code, so only indentation inside a list is significant.
            if list_indent is None or indent <= list_indent:
                list_indent = indent if _LIST_MARKER.match(content) else None
            removed = indent if list_indent is None else list_indent
        if marker := _FENCE.match(content):
            fence = "" if fence and content.startswith(fence) else fence or marker[0]
        if not fence and (container := _CONTAINER.match(content)):
            container_indents.append(indent + 4)
            title = container["title"] or ""
            yield line, len(line) - len(content) + max(0, container.start("title")) - 1, f"\n{title}\n"
        else:
            converted = " " * max(0, indent - removed) + content
            yield line, len(line) - len(converted), converted
