"""YAML as a tree of text with positions. Scalars are left for a schema to type, so `1.10` and `no` survive."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import yaml

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import KeyPath, Location
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.fileio.limits import YAML_DEPTH, YAML_ENTRIES, YAML_VALUES

_NULLS = {"", "~", "null", "Null", "NULL"}
_SINGLE_EVENT_NODES = (yaml.ScalarEvent, yaml.AliasEvent)
_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_NUMBER_SIGN = re.compile(r" (#\d+)")
_PASTED_SPACE = compile_lazily(r"[ -]*(?:[\w-]+:)?\xa0")
_SYNTAX_HINT = "Check the indentation (spaces, not tabs), and put quotes around text that holds `: `, `#` or brackets."


@dataclass
class Node:
    value: str | list[Node] | dict[str, Node] | None
    location: Location
    key_location: Location | None = None
    """The location of the mapping key whose value is this node."""

    def to_python(self, *, keep_empty: bool = False) -> Any:
        """Convert the node to dicts, lists and strings. Keys with no value are omitted unless `keep_empty` is set."""
        if isinstance(self.value, dict):
            entries = ((key, node) for key, node in self.value.items() if keep_empty or node.value is not None)
            return {key: node.to_python(keep_empty=keep_empty) for key, node in entries}
        if isinstance(self.value, list):
            return [node.to_python(keep_empty=keep_empty) for node in self.value]
        return self.value

    def get_child(self, step: str | int) -> Node | None:
        if isinstance(self.value, dict):
            return self.value.get(str(step))
        if isinstance(self.value, list) and isinstance(step, int) and step < len(self.value):
            return self.value[step]
        return None

    def find_nearest_node(self, path: KeyPath) -> Node:
        """Return the node at `path`, or its deepest existing ancestor."""
        child = self.get_child(path[0]) if path else None
        return child.find_nearest_node(path[1:]) if child else self

    def locate_key_path(self, path: KeyPath) -> Location:
        """Return the location of the scalar at `path`, or of the key of the collection there."""
        node = self.find_nearest_node(path)
        return node.location if isinstance(node.value, str) else node.key_location or node.location


class YamlTree(NamedTuple):
    root: Node
    errors: list[InvalidInputError]
    """Non-fatal errors: duplicate keys, and scalars that YAML would truncate."""


def parse_yaml(text: str, file: str) -> YamlTree:
    """Parse `text` into a tree whose locations name `file`. Raise InvalidInputError on a syntax error."""
    return _TreeBuilder(text, file).build_tree()


class _TreeBuilder:
    """A builder that consumes parser events, so that it can limit depth and alias expansion."""

    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file
        self.lines = _LINE_BREAK.split(text)
        self.events: Iterator[Any] = yaml.parse(text, yaml.CSafeLoader)
        self.anchors: dict[str, Node] = {}
        self.errors: list[InvalidInputError] = []
        self.count = 0

    def build_tree(self) -> YamlTree:
        try:
            roots = [
                self._build_node(next(self.events), 0) for e in self.events if isinstance(e, yaml.DocumentStartEvent)
            ]
        except yaml.MarkedYAMLError as error:
            problem = " ".join(part for part in (error.problem, error.context) if part)
            location = self._create_location(error.problem_mark, error.problem_mark)
            raise InvalidInputError(f"This is not valid YAML: {problem}.", self._get_syntax_hint(), location) from error
        except yaml.reader.ReaderError as error:
            location = Location(self.file, self.text.encode()[: error.position].count(b"\n") + 1)
            raise InvalidInputError("YAML does not allow this control character.", "Delete it.", location) from error
        roots = [root for root in roots if root.value is not None]
        if len(roots) > 1:
            raise InvalidInputError(
                "The file holds a second YAML document.", "Delete the `---` above it.", roots[1].location
            )
        return YamlTree(roots[0] if roots else Node(None, Location(self.file, 1, 1)), self.errors[:YAML_ENTRIES])

    def _get_syntax_hint(self) -> str:
        """Return the remedy for a syntax error, which names any trace of a copy from a web page or a chat."""
        if self.text.lstrip().startswith("```"):
            return "Delete the Markdown code fence around the text."
        if line := next((number for number, text in enumerate(self.lines, 1) if _PASTED_SPACE.match(text)), None):
            return f"Line {line} has a no-break space where YAML needs an ordinary one. Replace it."
        return _SYNTAX_HINT

    def _build_node(self, event: Any, depth: int) -> Node:
        scalar = isinstance(event, _SINGLE_EVENT_NODES)
        location = self._create_location(event.start_mark, event.end_mark if scalar else None)
        self._check_limits(location, depth)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                message = f"The alias {quote_value(f'*{event.anchor}')} names no anchor above it."
                raise InvalidInputError(
                    message, "Define the anchor, or put quotes around text that starts with `*`.", location
                )
            return replace(self._copy_node(self.anchors[event.anchor], location, depth), location=location)
        if event.tag:
            message = f"YAML reads {quote_value(event.tag)} as a tag, and tags are not supported."
            raise InvalidInputError(message, "Delete it, or put quotes around text that starts with `!`.", location)
        if isinstance(event, yaml.ScalarEvent):
            node = Node(None if not event.style and event.value in _NULLS else event.value, location)
            if not event.style and event.value and (comment := _NUMBER_SIGN.match(self._get_trailing_text(location))):
                message = f"YAML reads everything from {quote_value(comment[1])} as a comment, which truncates it."
                self.errors.append(InvalidInputError(message, "Put quotes around the text.", location))
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node(list(self._build_children(depth, YAML_ENTRIES)), location)
        else:
            node = Node(self._build_mapping(depth), location)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def _build_children(self, depth: int, remaining_count: int) -> Iterator[Node]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            if (remaining_count := remaining_count - 1) < 0:
                message = f"This list or block is over the limit of {YAML_ENTRIES:,} entries."
                raise InvalidInputError(
                    message, "Keep per-case results in files.", self._create_location(event.start_mark, None)
                )
            yield self._build_node(event, depth + 1)

    def _build_mapping(self, depth: int) -> dict[str, Node]:
        merged: dict[str, Node] = {}
        explicit: dict[str, Node] = {}
        children = self._build_children(depth, 2 * YAML_ENTRIES)
        for key, value in zip(children, children, strict=True):
            if not isinstance(key.value, str):
                raise InvalidInputError(
                    "A key must be plain text.", "Put quotes around text that holds braces.", key.location
                )
            value.key_location = key.location
            if value.value is None and not self._get_trailing_text(key.location).lstrip().startswith(":"):
                message = f"The comma before {quote_value(key.value)} ends the value, so it would be truncated."
                self.errors.append(
                    InvalidInputError(message, "Put quotes around text, and no comma in a number.", key.location)
                )
            elif key.value == "<<" and isinstance(value.value, dict):
                merged |= value.value
            elif first := explicit.get(key.value):
                message = (
                    f"The key {quote_value(key.value)} is repeated; it first occurs on line {first.location.line}."
                )
                self.errors.append(InvalidInputError(message, "Keep one of the two.", key.location))
            else:
                explicit[key.value] = value
        return merged | explicit

    def _copy_node(self, node: Node, alias_location: Location, depth: int) -> Node:
        self._check_limits(alias_location, depth)
        if isinstance(node.value, dict):
            return replace(
                node, value={k: self._copy_node(v, alias_location, depth + 1) for k, v in node.value.items()}
            )
        if isinstance(node.value, list):
            return replace(node, value=[self._copy_node(item, alias_location, depth + 1) for item in node.value])
        self.count += len(node.value or "") // 100  # Bounds the expansion of an alias to a long scalar.
        return replace(node)

    def _check_limits(self, location: Location, depth: int) -> None:
        self.count += 1
        if depth > YAML_DEPTH:
            raise InvalidInputError(f"The nesting is over the limit of {YAML_DEPTH} levels.", "Flatten it.", location)
        if self.count > YAML_VALUES:
            message = f"With its aliases expanded, the file is over the limit of {YAML_VALUES:,} values."
            raise InvalidInputError(
                message, "Use fewer aliases, and keep per-case results in files of their own.", location
            )

    def _get_trailing_text(self, scalar: Location) -> str:
        """Return the text that follows `scalar` on its last line."""
        start = (scalar.end_column or 1) - 1
        return self.lines[min(scalar.end_line or 1, len(self.lines)) - 1][start : start + 200]

    def _create_location(self, start: Any, end: Any) -> Location:
        line = min(start.line, len(self.lines) - 1)
        end_line, end_column = (end.line + 1, end.column + 1) if end else (None, None)
        return Location(self.file, line + 1, start.column + 1, end_line, end_column, excerpt=self.lines[line])
