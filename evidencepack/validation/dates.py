"""Date arithmetic for the rules on the age of evidence."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
lazy import calendar

from evidencepack.analysis.results import Analysis
from evidencepack.diagnostics.findings import KeyPath
from evidencepack.pack.schema.pack import Pack

_VERSION_DATE = re.compile(r"(?<!\d)20\d\d(-?)\d\d\1\d\d(?!\d)")


def add_months(day: date, month_count: int) -> date:
    """Return the date `month_count` months after `day`. The last day of a month maps to the last day of a month."""
    year, month_index = divmod(day.year * 12 + day.month - 1 + month_count, 12)
    if year > date.max.year:
        return date.max
    last_day = calendar.monthrange(year, month_index + 1)[1]
    is_month_end = day.day == calendar.monthrange(day.year, day.month)[1]
    return date(year, month_index + 1, last_day if is_month_end else min(day.day, last_day))


def find_version_date(version: str) -> date | None:
    """Return the date that a model's `version` contains, as in `marlin-2026-06-11` or `marlin-20260611`."""
    with suppress(ValueError):
        return date.fromisoformat(match[0]) if (match := _VERSION_DATE.search(version)) else None
    return None


def iter_measurement_dates(pack: Pack, analysis: Analysis) -> Iterator[tuple[KeyPath, date]]:
    """Yield the key path and the value of each figure's source date and each eval's run date, where known.

    A monitored eval is dated by the end of its latest period, if that is after its `date`.
    """
    for index, figure in enumerate(pack.figures):
        if figure.source and figure.source.date:
            yield ("figures", index, "source", "date"), figure.source.date
    for index, evaluation in enumerate(pack.evals):
        dates = [
            result.period.end
            for result in analysis.results
            if result.eval == evaluation.id and result.period and pack.is_decision_relevant(result.model)
        ]
        if isinstance(evaluation.date, date):
            dates.append(evaluation.date)
        if dates:
            yield ("evals", index, "date"), max(dates)
