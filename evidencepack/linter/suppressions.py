"""Parsing of `<!-- evidencepack: ignore RULE -- REASON -->`, which suppresses a rule in the next block."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.document import Block

_PREFIX = compile_lazily(r"\s*(?:<!--|<![–—]|\.\.)\s*evidencepack\s*:\s*ignore\b", re.IGNORECASE)
_DASH = compile_lazily(r"--|[–—]")


class Suppression(NamedTuple):
    block: Block
    block_index: int
    rule_ids: list[str]
    reason: str
    covered_indexes: range


def is_suppression(text: str) -> bool:
    return bool(_PREFIX.match(text))


def find_suppressions(blocks: Sequence[Block]) -> Iterator[Suppression]:
    """Yield the suppressions in `blocks`, last first. Consecutive ones cover the same block."""
    covered = range(0)
    for index in reversed(range(len(blocks))):
        block = blocks[index]
        if block.kind == "suppression" and (prefix := _PREFIX.match(block.text)):
            if index + 1 < len(blocks) and blocks[index + 1].kind != "suppression":
                covered = _get_covered_indexes(blocks, index)
            rules, *rest = _DASH.split(block.text[prefix.end() :].strip().removesuffix("-->"), maxsplit=1)
            reason = rest[0].strip() if rest and any(map(str.isalnum, rest[0])) else ""
            yield Suppression(block, index, rules.lower().replace(",", " ").split(), reason, covered)


def _get_covered_indexes(blocks: Sequence[Block], index: int) -> range:
    """Return the blocks that the suppression at `index` covers: a whole list from above it, and else one block."""
    end = index + 2
    if blocks[index + 1].kind == "item" and not (index and blocks[index - 1].kind == "item"):
        while end < len(blocks) and blocks[end].kind in ("item", "note"):
            end += 1
    return range(index + 1, end)
