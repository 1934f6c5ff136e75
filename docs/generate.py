"""Write the files that are derived from the source: `python -m docs.generate`. A test fails when one is stale."""

import annotationlib
import ast
import dataclasses
import inspect
import json
import re
import textwrap
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

import evidencepack
from evidencepack.diagnostics.registry import load_all_rules
from evidencepack.pack.json_schema import build_pack_schema
from evidencepack.validation.explanation import format_severity

ROOT = Path(__file__).parent.parent
NOTE = "<!-- Generated from the source by `python -m docs.generate`. -->\n"

FORMAT_INTRODUCTION = """\
# The pack format

A pack is a directory that holds `pack.yaml` and the results files that it names. Unknown and repeated keys are refused.
Values are typed by this format and not by YAML, so `1.10` stays `1.10`, `no` stays a language code and `82.0` keeps its
precision. Choices match in any letter case. A key with no value counts as absent. Anchors and aliases may be used.

A field marked † also takes `{unknown: <the reason>}`, which is printed and warned of. Write dates as `2026-09-10`;
other spellings are read if they can mean only one day. In any statement, `[@arena-hard]` cites a figure and
`[@answers.grounded]` an own metric.

For completion in an editor, point it at [pack.schema.json](../schemas/pack.schema.json), as the first line of
[the full sample](../samples/card-support/pack.yaml) does.
"""

RULES_INTRODUCTION = """\
# Rules

Errors stop a build. Warnings are printed on the first page, and `--strict` makes them errors. A waiver turns an error
on one target into a printed exception until it expires. `evidencepack explain RULE` prints any of these entries.
"""

API_INTRODUCTION = """\
# API reference

Every name that `evidencepack` exports. [The Python API](python.md) has an example. `StrPath` is a string or a path.
"""


def generate_files() -> dict[str, str]:
    schema = build_pack_schema()
    return {
        "schemas/pack.schema.json": json.dumps(schema, indent=2, ensure_ascii=False) + "\n",
        "docs/pack-format.md": "\n".join(
            [NOTE, FORMAT_INTRODUCTION, *_format_schema_block(schema, schema["$defs"], {"Unknown"})]
        ),
        "docs/rules.md": "\n".join([NOTE, RULES_INTRODUCTION, *_format_rules()]),
        "docs/api.md": "\n".join([NOTE, API_INTRODUCTION, *_format_api()]),
    }


def _format_schema_block(block: dict[str, Any], definitions: dict[str, Any], visited: set[str]) -> Iterator[str]:
    yield f"## {block['title']}\n\n{block['description']}\n\n| Field | Takes | Required | Meaning |\n|---|---|---|---|"
    for name, field in block["properties"].items():
        required = "yes" * (name in block.get("required", ()))
        yield f"| `{name}` | {_format_field_type(field)} | {required} | {field['description']} |"
    yield ""
    for name in re.findall(r"#/\$defs/(\w+)", json.dumps(block["properties"])):
        if name not in visited:
            visited.add(name)
            yield from _format_schema_block(definitions[name], definitions, visited)


def _format_field_type(field: dict[str, Any]) -> str:
    if reference := field.get("$ref"):
        name = reference.rpartition("/")[2]
        return "†" if name == "Unknown" else f"[{name}](#{name.lower()})"
    if choices := field.get("oneOf"):
        return " or ".join(map(_format_field_type, choices)).replace(" or †", " †")
    if "enum" in field:
        return ", ".join(f"`{choice}`" for choice in field["enum"])
    if field.get("type") == "array":
        return f"list of {_format_field_type(field['items'])}"
    if "pattern" in field:
        return "number"
    words = {"object": "free keys", "integer": "whole number", "boolean": "`true`, `false`"}
    return str(field.get("format") or words.get(str(field["type"]), "text"))


def _format_rules() -> Iterator[str]:
    rules = sorted(load_all_rules().values(), key=lambda rule: rule.severity)
    yield "| Rule | Severity | Fires when |\n|---|---|---|"
    yield from (f"| [`{rule.id}`](#{rule.id}) | {format_severity(rule)} | {rule.summary} |" for rule in rules)
    yield from (f"\n## {rule.id}\n\n{_fence_examples(rule.documentation)}" for rule in rules)
    yield ""


def _fence_examples(documentation: str) -> str:
    def fence_example(example: re.Match[str]) -> str:
        return f"{example[1]}:\n\n```\n{textwrap.dedent(example[2]).strip()}\n```"

    return re.sub(r"^(Bad|Good):\n((?:\n*    .*)+)", fence_example, documentation, flags=re.M)


def _format_api() -> Iterator[str]:
    """Yield a section for each exported function, and then for each exported class and each returned report type."""
    exported = [getattr(evidencepack, name) for name in evidencepack.__all__]
    classes = [*filter(inspect.isclass, exported)]
    for function in filter(inspect.isfunction, exported):
        signature = inspect.signature(function, annotation_format=annotationlib.Format.STRING)
        text = signature.format(max_width=110 - len(function.__name__), quote_annotation_strings=False)
        text = text.replace(repr(evidencepack.RankSettings()), "RankSettings()")
        yield f"## {function.__name__}\n\n```python\ndef {function.__name__}{text}\n```\n\n{inspect.getdoc(function)}\n"
        returned = getattr(inspect.getmodule(function), signature.return_annotation, None)
        classes += [returned] * dataclasses.is_dataclass(returned)
    for cls in dict.fromkeys(classes):
        lines = _list_members(cls)
        base = "" if cls.__base__ in (object, tuple) else f"({cls.__base__.__name__})"
        body = "".join(f"\n    {line}" for line in lines) or " ..."
        yield f"## {cls.__name__}\n\n```python\nclass {cls.__name__}{base}:{body}\n```\n\n{inspect.getdoc(cls)}\n"


def _list_members(cls: type) -> list[str]:
    """Return a line for each field and property of `cls`, with a field's docstring as a comment."""
    (definition,) = ast.parse(inspect.getsource(cls)).body
    lines = []
    for node, following in zip_longest(definition.body, definition.body[1:]):
        if isinstance(node, ast.AnnAssign):
            comment = f"  # {' '.join(following.value.value.split())}" if isinstance(following, ast.Expr) else ""
            lines.append(ast.unparse(node) + comment)
        elif isinstance(node, ast.FunctionDef) and isinstance(getattr(cls, node.name), property):
            lines.append(f"{node.name}: {ast.unparse(node.returns)}")
    return lines


if __name__ == "__main__":
    for name, text in generate_files().items():
        (ROOT / name).write_text(text, "utf-8")
