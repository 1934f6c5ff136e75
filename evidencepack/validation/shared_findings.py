"""Merge the findings that the figures of one `sources` group repeat."""

import re
from collections.abc import Iterable

from evidencepack.diagnostics.findings import Finding
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import format_list, quote_value
from evidencepack.pack.loaded_pack import LoadedPack

_FIGURE_PATH = compile_lazily(r"(?<=`)figures\[(\d+)\](\.)?")
_MAX_LISTED_FIGURES = 8


def merge_shared_findings(findings: Iterable[Finding], loaded: LoadedPack) -> tuple[Finding, ...]:
    """Return `findings` with one finding for each value that several figures of `loaded` inherit."""
    grouped_ids = {loaded.pack.figures[index].id for index in loaded.group_indices}

    def replace_figure_path(match: re.Match[str]) -> str:
        """Remove the index of a grouped figure from a key path, because no file has that path."""
        group_index = loaded.group_indices.get(int(match[1]))
        return match[0] if group_index is None else "" if match[2] else f"sources[{group_index}]"

    duplicates: dict[object, list[Finding]] = {}
    for finding in findings:
        finding = finding._replace(message=_FIGURE_PATH.sub(replace_figure_path, finding.message))
        template = finding.message.replace(quote_value(finding.target), "", 1)
        key = (finding.rule, finding.location, template) if finding.target in grouped_ids else finding
        duplicates.setdefault(key, []).append(finding)
    return tuple(map(_merge_duplicates, duplicates.values()))


def _merge_duplicates(findings: list[Finding]) -> Finding:
    first, *others = findings
    other_ids = [quote_value(finding.target) for finding in others if finding.message != first.message]
    if not other_ids:
        return first
    names = format_list(other_ids) if len(other_ids) <= _MAX_LISTED_FIGURES else f"{len(other_ids)} more figures"
    return first._replace(message=f"{first.message} The same applies to {names}.")
