"""The facts that every export prints, as plain text. Their wording comes from the document's view models."""

from collections.abc import Iterable

from evidencepack.diagnostics.text_formatting import format_count
from evidencepack.document.blocks import Fact
from evidencepack.document.pack_index import PackIndex, ResultRow
from evidencepack.document.sections.matters import list_matters
from evidencepack.document.text import Prose, format_plain_text


def format_statement(markdown: str) -> str:
    """Convert the author's `markdown` to one line, with its citations written out."""
    return format_plain_text(Prose(markdown))


def format_facts(facts: Iterable[Fact]) -> dict[str, str]:
    """Return the plain text of each of `facts` by its label."""
    return {fact.label: format_plain_text(fact.value) for fact in facts}


def list_limitations(index: PackIndex) -> list[str]:
    """Return the summary's matters for the reviewer, most serious first."""
    return [f"{matter.label}: {format_plain_text(matter.text)}" for matter in list_matters(index)]


def describe_sample(row: ResultRow) -> str:
    """Describe the size, period, missing cases and origin of the result in `row`."""
    result = row.result
    parts = (
        f"{result.estimate.n:,}",
        result.period and f"period {result.period}",
        result.missing and f"{format_count(result.missing, 'case')} with a blank or an error",
        row.is_self_reported and "self-reported",
    )
    return ", ".join(str(part) for part in parts if part)
