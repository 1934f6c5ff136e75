"""A monitoring period: a day, an ISO week, a month, a quarter, a half-year or a year."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import Annotated
lazy import calendar

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.fileio.dates import parse_datetime

_YEAR = r"(?P<year>[12]\d{3})"
_PART = r"(?:(?P<unit>[qhw])(?P<index>\d\d?)|(?P<month>\d\d?|[a-z]{3,9})\.?)"
_PATTERNS = (_YEAR, rf"{_YEAR}(?:[-/ _年]|m?(?=\d\d)|\.(?!1$)|(?=[a-z])){_PART}月?", rf"{_PART}(?:[-/. _]|, ){_YEAR}")
"""`2026.1` is not matched: it may be October, stored as a number."""
_SHORT_MONTH = compile_lazily(r"([A-Za-z]{3})[- ](\d\d)")
_MAX_SHORT_MONTH_GAP_DAYS = 184
_MONTHS_PER_UNIT = frozendict(q=3, h=6)
_HINT = "Write a period as 2026-08, 2026-Q3, 2026-W33, 2026-H2, 2026 or 2026-08-14."


@dataclass(frozen=True, order=True)
class Period:
    """A range of days, from `start` to `end` inclusive."""

    start: date
    end: date
    label: str = field(compare=False)

    def __str__(self) -> str:
        return self.label

    def overlaps(self, other: Period) -> bool:
        """Return True if this period and `other` share a day."""
        return self.start <= other.end and other.start <= self.end


def parse_period(text: object) -> Period:
    """Parse `text` as a period. The message of a ValueError is the remedy."""
    normalized = text.strip().lower() if isinstance(text, str) else ""
    match = next(filter(None, (re.fullmatch(pattern, normalized) for pattern in _PATTERNS)), None)
    with suppress(ValueError):
        if match:
            return _create_period(**match.groupdict())
        day = parse_datetime(normalized.upper()).date()
        return Period(day, day, day.isoformat())
    raise ValueError(_HINT)


def parse_short_months(texts: Sequence[str]) -> list[Period] | None:
    """Parse `texts` as months in the form `Aug-26`, which Excel writes, or return None if one is not.

    Also return None if two successive months are over half a year apart, because the numbers may then be days.
    """
    matches = [match for text in texts if (match := _SHORT_MONTH.fullmatch(text))]
    with suppress(ValueError):
        periods = [parse_period(f"{match[1]} 20{match[2]}") for match in matches]
        gaps = ((later.start - earlier.start).days for earlier, later in pairwise(sorted(periods)))
        if len(periods) == len(texts) and max(gaps, default=0) <= _MAX_SHORT_MONTH_GAP_DAYS:
            return periods
    return None


def create_month(year: int, month: int) -> Period:
    """Return the period of one calendar `month` in `year`."""
    return _span_months(year, month, month, f"{year}-{month:02}")


def _create_period(year: str, unit: str | None = None, index: str | None = None, month: str | None = None) -> Period:
    if month:
        return create_month(int(year), int(month) if month.isdigit() else parse_datetime(f"1 {month} {year}").month)
    if unit is None or index is None:
        return _span_months(int(year), 1, 12, year)
    if unit == "w":
        monday, sunday = (date.fromisocalendar(int(year), int(index), weekday) for weekday in (1, 7))
        return Period(monday, sunday, f"{year}-W{int(index):02}")
    last = int(index) * _MONTHS_PER_UNIT[unit]
    return _span_months(int(year), last - _MONTHS_PER_UNIT[unit] + 1, last, f"{year}-{unit.upper()}{int(index)}")


def _span_months(year: int, first: int, last: int, label: str) -> Period:
    return Period(date(year, first, 1), date(year, last, calendar.monthrange(year, last)[1]), label)


PeriodLiteral = Annotated[
    Period, PlainValidator(parse_period), PlainSerializer(str), WithJsonSchema({"type": ["string", "integer"]})
]
