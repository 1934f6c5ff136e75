"""Parse a column of text as binary outcomes or numbers."""

import re
from contextlib import suppress
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray
lazy import msgspec

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.tables.number_formats import (
    AMBIGUOUS_NUMBER,
    find_decimal_mark,
    parse_localized_number,
    strip_percent_sign,
)
from evidencepack.tables.table import Table

MISSING_VALUES = frozenset(
    {"", "nan", "na", "n/a", "<na>", "null", "none", "error", "errored"}
    | {"#n/a", "#nv", "#n/d", "#n/b", "#div/0!", "#¡div/0!", "#ref!", "#name?", "#num!", "#zahl!"}
    | {"#value!", "#wert!", "#valeur!", "#¡valor!"}
)
_BOOLEAN_PAIRS = (
    "TRUE/FALSE T/F YES/NO Y/N "
    # Spreadsheets export booleans in the language of their user interface.
    "WAHR/FALSCH VRAI/FAUX VERDADERO/FALSO VERO/FALSO VERDADEIRO/FALSO WAAR/ONWAAR SANT/FALSKT SAND/FALSK SANN/USANN "
    "TOSI/EPÄTOSI PRAWDA/FAŁSZ PRAVDA/NEPRAVDA IGAZ/HAMIS DOĞRU/YANLIŞ ИСТИНА/ЛОЖЬ"
)
_BOOLEANS = {
    word: is_true
    for pair in _BOOLEAN_PAIRS.casefold().split()
    for word, is_true in zip(pair.split("/"), (True, False), strict=True)
}
VERDICT_WORDS = frozendict({"pass": 1.0, "passed": 1.0, "fail": 0.0, "failed": 0.0})
_OUTCOMES = {
    **{word: float(is_true) for word, is_true in _BOOLEANS.items()},
    **VERDICT_WORDS,
    **dict.fromkeys(MISSING_VALUES, np.nan),
}
_SUMMARY_LABELS = {"total", "totals", "grand total", "sum", "mean", "average"}
_ONE_OR_ZERO = re.compile(r"[01](?:[.,]0+)?(?:e[-+]?0+)?|(?:100|0)(?:[.,]0+)? ?%")
_SENSITIVE_CELL = re.compile(r".{25}|\d(?:[ -]?\d){10}|\w@\w", re.DOTALL)
"""A cell that may be a prompt, a key, an account number or an email address."""
_BATCH_PARSING_MIN_COUNT = 20_000
_MAX_MAGNITUDE = 1e150
"""Larger values overflow when they are squared."""


def normalize_keyword(text: str) -> str:
    """Return `text` without letter case, character width, surrounding whitespace and a trailing period."""
    word = normalize("NFKC", text).strip().casefold()
    return word[:-1] if word.endswith(".") and word[-2:-1].isalpha() else word


def parse_boolean(text: str) -> bool | None:
    """Return the truth value of `text`, such as `1`, `Y` or `WAHR`, or None if it has none."""
    word = normalize_keyword(text)
    return word[0] == "1" if _ONE_OR_ZERO.fullmatch(word) else _BOOLEANS.get(word)


def parse_binary_column(table: Table, name: str) -> NDArray[np.float64]:
    """Parse column `name` of `table` as 1 and 0, with NaN for a missing value."""
    column = table.get_column(name)
    values = []
    for code, text in enumerate(column.texts):
        is_true = parse_boolean(text)
        value = _OUTCOMES.get(normalize_keyword(text)) if is_true is None else float(is_true)
        if value is None:
            hint = "Write 1/0, true/false, yes/no or pass/fail. For graded scores, use `statistic: mean`."
            raise create_cell_error(table, name, code, "is neither a pass nor a fail", hint)
        values.append(value)
    return np.array(values).take(column.codes)


def parse_numeric_column(table: Table, name: str, *, percent: float | None = 0.01) -> NDArray[np.float64]:
    """Parse column `name` of `table` as finite numbers, with NaN for a missing value.

    `percent` is the value of the cell `1%`. If it is None, a percentage is an error.
    """
    return parse_distinct_numbers(table, name, percent=percent).take(table.get_column(name).codes)


def parse_distinct_numbers(table: Table, name: str, *, percent: float | None = 0.01) -> NDArray[np.float64]:
    """Parse column `name` of `table` as `parse_numeric_column` does, with one item for each of its `texts`."""
    column = table.get_column(name)
    decimal_mark = _infer_decimal_mark(table, name)
    values = _parse_plain_numbers(column.texts) if decimal_mark == "." else None
    if values is None:
        values = _scale_percentages(table, name, _parse_formatted_numbers(table, name, decimal_mark), percent)
    if len(overflowing_codes := np.flatnonzero(np.abs(values) > _MAX_MAGNITUDE)):
        hint = "Correct the cell, or leave it blank."
        raise create_cell_error(table, name, int(overflowing_codes[0]), "is not a finite number", hint)
    return values


def has_percentages(table: Table, name: str) -> bool:
    """Return True if the numeric column `name` of `table` holds percentages, which cannot mix with plain numbers."""
    return any(text.endswith(("%", "％")) for text in table.get_column(name).texts[:100])


def _parse_plain_numbers(texts: list[str]) -> NDArray[np.float64] | None:
    """Parse `texts` as float literals, or return None if one is not."""
    if len(texts) > _BATCH_PARSING_MIN_COUNT:
        with suppress(msgspec.DecodeError):  # msgspec is several times as fast as `float`
            values = msgspec.json.decode(f"[{','.join([text or 'null' for text in texts])}]", type=list[float | None])
            if len(values) == len(texts):
                return np.array(values, np.float64)
    try:
        return None if "_" in "".join(texts) else np.array([float(text or "nan") for text in texts])
    except ValueError:
        return None


def _parse_formatted_numbers(table: Table, name: str, decimal_mark: str) -> NDArray[np.float64]:
    """Parse the distinct values of column `name` under `decimal_mark`, ignoring percent signs."""
    texts = table.get_column(name).texts
    if all(text.casefold() in _OUTCOMES for text in texts):
        return np.array([_OUTCOMES[text.casefold()] for text in texts])
    values = np.empty(len(texts))
    for code, text in enumerate(map(strip_percent_sign, texts)):
        value = np.nan if text.casefold() in MISSING_VALUES else parse_localized_number(text, decimal_mark)
        if value is None:
            hint = f"Write a plain number with no unit, such as 1234{decimal_mark}5, or leave the cell blank."
            raise create_cell_error(table, name, code, "is not a number", hint)
        values[code] = value
    return values


def _scale_percentages(
    table: Table, name: str, values: NDArray[np.float64], percent: float | None
) -> NDArray[np.float64]:
    """Multiply `values` by `percent` if column `name` holds percentages. Reject a mix with plain numbers."""
    is_percentage = np.array([text.endswith(("%", "％")) for text in table.get_column(name).texts], bool)
    if not is_percentage.any():
        return values
    if len(plain_codes := np.flatnonzero(~is_percentage & (np.abs(values) > 0))):
        problem = "is ambiguous: other cells of the column are percentages"
        hint = "Write every cell of the column as a percentage, or none."
        raise create_cell_error(table, name, int(plain_codes[0]), problem, hint)
    if percent is None:
        problem = "is a percentage, unlike the metric's `unit` or threshold"
        raise create_cell_error(table, name, int(is_percentage.argmax()), problem, "Set `unit: percent`.")
    return values / (1 / percent)


def _infer_decimal_mark(table: Table, name: str) -> str:
    """Return the decimal mark of column `name`, from its cells, else from other columns, else from the separator."""
    texts = table.get_column(name).texts
    column_mark = find_decimal_mark(texts)
    if column_mark == "." or (column_mark and table.separator):
        return column_mark
    ambiguous_cells = {
        code: number
        for code, text in enumerate(texts)
        if ("." in text or "," in text) and AMBIGUOUS_NUMBER.fullmatch(number := strip_percent_sign(text))
    }
    if column_mark:  # a format with typed numbers writes a decimal point, whatever its text cells use
        ambiguous_cells = {code: number for code, number in ambiguous_cells.items() if "." in number}
    if not ambiguous_cells:
        return column_mark or "."
    if len(table.decimal_marks) == 1:
        return next(iter(table.decimal_marks))
    code, number = next(iter(ambiguous_cells.items()))
    mark = number[-4]
    # No formatter writes both `1.500` and `987` for decimals, but every one does for thousands.
    resembles_thousands = any(cell.endswith("0") for cell in ambiguous_cells.values()) and any(
        text.isdigit() and len(text) == 3 for text in texts
    )
    is_default_mark = mark == ("," if table.separator == ";" else ".")
    if is_default_mark and not (column_mark or table.decimal_marks or resembles_thousands):
        return mark
    hint = "Save the numbers without thousands separators, or with a number of decimals other than three."
    raise create_cell_error(table, name, code, f"is ambiguous: “{mark}” may mark decimals or thousands", hint)


def reject_summary_row(table: Table, name: str) -> None:
    """Raise `InvalidInputError` if the last cell of column `name` labels a total or an average."""
    column = table.get_column(name)
    if len(column.codes) and normalize_keyword(label := column.texts[column.codes[-1]]).rstrip(":") in _SUMMARY_LABELS:
        message = f"The row {quote_value(label)} sums up the other rows."
        raise InvalidInputError(message, "Delete the row.", table.locate_row(len(column.codes) - 1))


def create_cell_error(table: Table, name: str, code: int, problem: str, hint: str) -> InvalidInputError:
    """Create an error at the first cell of column `name` whose value has index `code`. `problem` is a predicate."""
    column = table.get_column(name)
    text = column.texts[code]
    value = "a value that is not shown here" if _SENSITIVE_CELL.search(text) else quote_value(text)
    location = table.locate_row(column.find_first_row(code))
    return InvalidInputError(f"Column {quote_value(name)} holds {value}, which {problem}.", hint, location)
