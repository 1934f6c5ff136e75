"""A date cannot be right.

Dates tell a reviewer which prompts a score was measured on, and whether the evidence existed when the pack was
written.

It fires on evidence or a training cut-off dated after the pack, a pack dated over a day ahead of today, a monitoring
period that has not begun, and a score older than its prompt set.

Bad:

    date: 2026-12-14
    figures: [{id: arena-hard, source: {date: 2099-01-01}}]

Good:

    date: 2026-12-14
    figures: [{id: arena-hard, source: {date: 2026-09-10}}]
"""

from collections.abc import Iterator
from datetime import date, timedelta

from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.pack.traversal import format_key_path
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule

_TIME_ZONE_TOLERANCE = timedelta(days=1)


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each date that is inconsistent with today, with the pack's date or with its prompt set."""
    pack = context.pack
    if pack.date - context.today > _TIME_ZONE_TOLERANCE:
        message = f"The pack is dated {pack.date}, and today is {context.today}."
        yield Violation(("date",), message, "Give the date on which its evidence was complete.")
    latest_date = pack.date if context.loaded.is_value_valid("date") else date.max
    for key_path, value in context.pack_values:
        if isinstance(value, date) and key_path[0] in ("models", "figures", "evals") and value > latest_date:
            message = f"{quote_value(format_key_path(key_path))} is {value}, after the pack's own date of {pack.date}."
            yield Violation(key_path, message, "Correct it, or update the pack's `date`.")
    for index, figure in enumerate(pack.figures):
        score_date, release_date = figure.source and figure.source.date, figure.prompt_set and figure.prompt_set.date
        if isinstance(score_date, date) and isinstance(release_date, date) and score_date < release_date <= latest_date:
            message = f"Figure {quote_value(figure.id)} is dated {score_date}, before its prompt set of {release_date}."
            hint = "Check both dates; the score may be from an earlier version."
            yield Violation(("figures", index, "source", "date"), message, hint)
    for result in context.analysis.results:
        if result.period and result.period.start - context.today > _TIME_ZONE_TOLERANCE:
            message = f"Eval {quote_value(result.eval)} has results for {result.period}, which has not begun."
            key_path = (*pack.get_metric_key_path(result.ref)[:2], "results", result.source_index)
            yield Violation(key_path, message, "Correct the period. The latest period decides the verdict.")


RULE = PackRule(id="impossible-date", severity="error", waivable=False, documentation=__doc__, check=find_violations)
