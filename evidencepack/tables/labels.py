"""Categorical columns. Labels are compared without letter case, and 4 equals 4.0."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import find_closest_match, quote_value
from evidencepack.tables.cell_parsing import MISSING_VALUES, create_cell_error, normalize_keyword, parse_boolean
from evidencepack.tables.table import Column, Table
lazy from evidencepack.tables.columns import build_column

_MISSING_LABELS = MISSING_VALUES - {"none"}  # `none` is a common category
_MISSING_GROUPS = _MISSING_LABELS - {"na", "error", "errored"}  # a region, and an outcome by which to group
_UNSCORED_LABEL = compile_lazily(r"[-–—?]+|timed?[ _-]?out|skipped|pending|tbd|unknown|not[ _-](?:run|scored|graded)")
_NEGATIVE_HINT = "If it is another outcome, list the column's other labels in `negative`."
_WORD = compile_lazily(r"[^\W_]+")
_INTEGER = compile_lazily(r"-?\d+(?:[.,]00?)?")
"""Three zeros may follow a thousands separator."""
_TRAILING_ZEROS = compile_lazily(r"^(-?\d+)[.,]0+$")


def normalize_label(text: str) -> str:
    """Return the key by which the label `text` is compared."""
    return _TRAILING_ZEROS.sub(r"\1", normalize_keyword(text))


def count_groups(labels: Iterable[str]) -> int:
    """Return the number of distinct `labels`, other than blanks and missing values."""
    return len(set(map(normalize_label, labels)) - _MISSING_GROUPS)


def fold_case(column: Column) -> Column:
    """Merge the values of `column` that are the same label, keeping the first form of each."""
    categories: dict[str, tuple[int, str]] = {}
    codes = [categories.setdefault(normalize_label(text), (len(categories), text))[0] for text in column.texts]
    return Column([text for _, text in categories.values()], np.array(codes, np.int32)[column.codes])


def read_ids(table: Table, name: str) -> Column:
    """Return column `name` of `table` as ids. If all are integers, `1.0` is read as `1`, as pandas saves it either way.

    Otherwise they stay text, so the section numbers `1`, `1.0`, `1.1` and `1.10` are distinct.
    """
    column = table.get_required_column(name)
    if not column.texts or not column.texts[0].lstrip("-")[:1].isdigit():
        return column
    joined = "".join(column.texts)
    if ("." not in joined and "," not in joined) or not all(map(_INTEGER.fullmatch, column.texts)):
        return column
    merged = build_column([text.replace(",", ".").partition(".")[0] for text in column.texts])
    return Column(merged.texts, merged.codes[column.codes])


def match_label(table: Table, name: str, label: str) -> NDArray[np.float64]:
    """Return 1 where column `name` of `table` equals `label`, 0 where it has another label, and NaN where missing.

    In a boolean column, `1`, `TRUE` and `yes` are one label.
    """
    column, label_key = table.get_column(name), normalize_label(label)
    keys = list(map(normalize_label, column.texts))
    if _is_boolean_label(column, label):
        is_match = [parse_boolean(key) is parse_boolean(label) for key in keys]
    else:
        is_match = [key == label_key for key in keys]
    is_missing = [key in _MISSING_LABELS and key != label_key for key in keys]
    values: NDArray[np.float64] = np.where(is_missing, np.nan, is_match)
    return values[column.codes]


def match_positive_label(
    table: Table, name: str, positive: str, negative: Collection[str] = (), label_column: str | None = None
) -> NDArray[np.float64]:
    """Return `match_label` for a metric's `positive` label, unless the column may use another word for it.

    If `negative` lists the other labels, every cell must have a listed label. Otherwise `positive` must occur, be a
    boolean in a boolean column, or occur in the true labels of `label_column`, whose vocabulary the column shares.
    """
    matches, column = match_label(table, name, positive), table.get_column(name)
    if negative:
        is_unlisted = np.logical_and.reduce([matches == 0, *(match_label(table, name, one) == 0 for one in negative)])
        if is_unlisted.any():
            code, hint = int(column.codes[is_unlisted.argmax()]), "Add the label to `negative`, or correct the cell."
            raise create_cell_error(table, name, code, "is neither `positive` nor in `negative`", hint)
        return matches
    if (matches == 1).any() or _is_boolean_label(column, positive):
        return matches
    if label_column:
        true_labels = set(map(normalize_label, table.get_column(label_column).texts))
        if {normalize_label(positive), *map(normalize_label, column.texts)} - _MISSING_LABELS <= true_labels:
            return matches
    closest = find_closest_match(positive, column.texts[:1000])
    raise InvalidInputError(
        f"No cell of column {quote_value(name)} has the `positive` label {quote_value(positive)}.",
        (f"Did you mean {quote_value(closest)}?" if closest else "Correct `positive`.")
        + " If no case has this outcome, list the column's other labels in `negative`.",
        table.header_location,
    )


def reject_ambiguous_labels(table: Table, name: str, positive: str, known_labels: Iterable[str] = ()) -> None:
    """Raise `InvalidInputError` if a label in column `name` may mean `positive`, or that there is no result.

    Each of `known_labels` is taken to be a class of its own.
    """
    positive_key, truth_value = normalize_label(positive), parse_boolean(positive)
    column, words = table.get_column(name), _WORD.findall(positive_key)
    if not words or _is_boolean_label(column, positive):
        return
    spellings = {"".join(words) + suffix for suffix in ("", "d", "ed", "s", "ure")}
    known_keys = {positive_key, *map(normalize_label, known_labels)}
    for code, key in enumerate(map(normalize_label, column.texts)):
        if key in known_keys:
            continue
        key_words = _WORD.findall(key)
        is_respelled = positive_key[0].isalpha() and (
            "".join(key_words) in spellings or key_words[: len(words)] == words
        )
        is_synonym = truth_value is not None and parse_boolean(key) is truth_value
        if (is_respelled or is_synonym) and key not in _MISSING_LABELS:
            problem = f"may be another spelling of the `positive` label {quote_value(positive)}"
            raise create_cell_error(table, name, code, problem, f"Use one spelling. {_NEGATIVE_HINT}")
        if _UNSCORED_LABEL.fullmatch(key):
            hint = f"Leave the cell blank, and set `missing`. {_NEGATIVE_HINT}"
            raise create_cell_error(table, name, code, "may mean that the case has no result", hint)


def _is_boolean_label(column: Column, label: str) -> bool:
    """Return True if `label` and every value of `column` that is not missing are booleans."""
    labels = (text for text in column.texts if normalize_label(text) not in _MISSING_LABELS)
    return parse_boolean(label) is not None and all(parse_boolean(text) is not None for text in labels)


def encode_categories(table: Table, names: Sequence[str]) -> list[NDArray[np.float64]]:
    """Encode the columns `names` of `table` with one shared numbering of labels, and NaN for a missing value."""
    indices: dict[str, int] = {}
    encoded_columns = []
    for column in map(table.get_column, names):
        keys = map(normalize_label, column.texts)
        values = [np.nan if key in _MISSING_LABELS else indices.setdefault(key, len(indices)) for key in keys]
        encoded_columns.append(np.array(values)[column.codes])
    return encoded_columns
