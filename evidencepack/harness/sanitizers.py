"""Functions through which every value leaves a log. Each accepts any JSON value.

Logs contain prompts and unmasked API keys, so no other code copies text from them.
"""

import hashlib
import json
import math
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any

from evidencepack.fileio.dates import parse_datetime
from evidencepack.tables.columns import format_cell

_MAX_LABEL_LENGTH = 48
_MAX_NAME_LENGTH = 200
_MAX_URL_LENGTH = 500
_MIN_UNIX_SECONDS = 1e9
_BOOLEAN_VALUES = frozendict(true=1.0, false=0.0)
_URL_PATTERN = r"(\w+://)(?:\S*@)?([^\s/?#]*)\S*"
_CREDENTIAL_PATTERN = (
    r"(?i:\b[\w-]*(?:key|token|secret|password)=[^\s,&]+|\bbearer \S+)"
    r"|\b(?:sk-|hf_|gsk_|xai-|nvapi-|ghp_|AIza|AKIA)(?=[\w-]*[A-Z\d])[\w-]{16,}"
)
_encode_canonical_json = json.JSONEncoder(sort_keys=True).encode


class NestingDepthError(Exception):
    """A value of a log is nested too deeply to be serialized."""


def parse_finite_number(value: Any) -> float | None:
    """Convert `value` to a float. Return None for NaN, infinity and anything that is not a number or a boolean."""
    try:
        number = float(value)
    except OverflowError, TypeError, ValueError:
        return _BOOLEAN_VALUES.get(value.lower()) if isinstance(value, str) else None
    return number if math.isfinite(number) else None


def parse_count(value: object) -> int | None:
    """Convert `value` to a non-negative integer, or return None. Harnesses write -1 for an unknown count."""
    number = parse_finite_number(value)
    return round(number) if number is not None and 0 <= number < 2**53 else None


def compute_mean(values: Iterable[float | None]) -> float | None:
    """Return the mean of the `values` that are not None, or None if there are none."""
    numbers = [value for value in values if value is not None]
    return parse_finite_number(sum(numbers) / len(numbers)) if numbers else None


def compute_ratio(numerator: object, denominator: object) -> float | None:
    """Return `numerator / denominator`, or None if either is not a number or `denominator` is zero."""
    dividend, divisor = parse_finite_number(numerator), parse_finite_number(denominator)
    return parse_finite_number(dividend / divisor) if dividend is not None and divisor else None


def sanitize_name(value: object) -> str:
    """Return `value` as a name without credentials, or "" if it is not a scalar. A URL keeps only its host."""
    return _redact_credentials(str(value)[:_MAX_NAME_LENGTH]) if isinstance(value, str | int | float) else ""


@lru_cache(1000)
def _redact_credentials(text: str) -> str:
    text = " ".join(text.encode(errors="replace").decode().split())
    return re.sub(_CREDENTIAL_PATTERN, "…", re.sub(_URL_PATTERN, r"\1\2", text))


def sanitize_url(value: object) -> str | None:
    """Return the HTTP URL `value` without its credentials, query and fragment, or None if it is not one."""
    if not isinstance(value, str):
        return None
    match = re.fullmatch(r"(https?://)(?:\S*@)?([^\s?#]+)\S*", value[:_MAX_URL_LENGTH])
    return (match[1] + match[2]).encode(errors="replace").decode() if match else None


def compute_digest(*parts: object) -> str:
    """Return a 16-digit hash of `parts`, which replaces text that must not be shown and is equal across runs."""
    try:
        return hashlib.sha256(_encode_canonical_json(parts).encode()).hexdigest()[:16]
    except RecursionError as error:
        raise NestingDepthError from error


def sanitize_label(value: object) -> str:
    """Return `value` as a case id or a category. Text that may be a prompt or a credential is replaced by a digest."""
    if type(value) is int:
        return str(value)
    text = format_cell(value).strip()
    is_label = text.isdigit() or (len(text) <= _MAX_LABEL_LENGTH and sanitize_name(text) == text)
    return text if is_label else compute_digest(text)


def parse_log_date(value: object) -> date | None:
    """Parse `value` as Unix seconds, as text that starts like 2026-01-31 or 20260131, or as an unambiguous date."""
    with suppress(ValueError, OverflowError, OSError):
        if (seconds := parse_finite_number(value)) is not None and seconds > _MIN_UNIX_SECONDS:
            return datetime.fromtimestamp(seconds, UTC).date()
        if match := re.match(r"(\d{4})-?(\d\d)-?(\d\d)", format_cell(value)):
            return date(*map(int, match.groups()))
        return parse_datetime(format_cell(value)).date()
    return None


def get_nested(value: Any, *keys: str) -> Any:
    """Return the value under the path `keys` in `value`, or None if the path does not exist."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
