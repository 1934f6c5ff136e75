"""Parse logs with a row for each vote: the LMSYS and LMArena datasets, MT-Bench judgments and plain tables."""

import re
from datetime import UTC

import numpy as np
from numpy.typing import NDArray

from evidencepack.catalogue.model_names import normalize_model_name
from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.text_formatting import format_list, quote_value
from evidencepack.fileio.dates import parse_datetime
from evidencepack.fileio.limits import RANKED_MODELS
from evidencepack.pairwise.readers.fields import expand_column_aliases, find_column_name, merge_model_names
from evidencepack.pairwise.votes import LOSS, NO_VERDICT, TIE, WIN, Votes
from evidencepack.tables.cell_parsing import (
    MISSING_VALUES,
    create_cell_error,
    parse_binary_column,
    parse_numeric_column,
)
from evidencepack.tables.columns import build_column
from evidencepack.tables.table import Column, Table

_DISPLAYED_NAME_COLUMNS = ("models.0", "models.1")
_SIDE_COLUMNS = (
    ("model_a", "model_b"),
    ("left", "right"),
    ("model_1", "model_2"),
    ("states.0.model_name", "states.1.model_name"),
    _DISPLAYED_NAME_COLUMNS,
)
_WINNER_COLUMNS = ("winner", "verdict", "vote")
_COUNT_COLUMNS = ("count", "counts", "votes")
_ONE_HOT_COLUMNS = frozendict(winner_model_a=WIN, winner_model_b=LOSS, winner_tie=TIE)
_BOTH_ORDER_COLUMNS = ("g1_winner", "g2_winner")
_VERDICT_COLUMNS = (*_WINNER_COLUMNS, *_ONE_HOT_COLUMNS, *_BOTH_ORDER_COLUMNS)
_NON_VOTE_EVENTS = frozenset({"chat", "upvote", "downvote", "flag", "share"})
_ANONYMOUS_LABEL = re.compile(r"(?:#* *Model [AB])?")
_INCONSISTENT_LABEL = "tieinconsistent"
_OUTCOMES_BY_LABEL = {
    **dict.fromkeys(("modela", "a", "left", "leftvote", "model1"), WIN),
    **dict.fromkeys(("modelb", "b", "right", "rightvote", "model2"), LOSS),
    **dict.fromkeys(("tie", "draw", "tievote", "bothbad", "tiebothbad", "bothbadvote", _INCONSISTENT_LABEL), TIE),
    "withdrawn": NO_VERDICT,
}
_UNKNOWN_LABEL = np.iinfo(np.int8).min
_MAX_VOTES_PER_ROW = 1e12
_MAX_SPELLINGS_PER_MODEL = 10

COLUMNS = expand_column_aliases(*(*pair for pair in _SIDE_COLUMNS), *_VERDICT_COLUMNS, *_COUNT_COLUMNS, "type")
TIME_COLUMNS = ("tstamp", "timestamp")


def normalize_server_log(table: Table) -> Table:
    """If `table` is a FastChat server log, return its vote events with an `anony` column. Otherwise return `table`.

    A server log's `models` holds the labels that the voter saw, which are blank or "Model A" in a blind vote.
    """
    if find_column_name(table, *_VERDICT_COLUMNS) or not find_column_name(table, "type"):
        return table
    events = table.get_column("type")
    table = table.filter_rows(np.array([text not in _NON_VOTE_EVENTS for text in events.texts], bool)[events.codes])
    labels = [table.columns[name] for name in _DISPLAYED_NAME_COLUMNS if name in table.columns]
    if "anony" in table.columns or not labels:
        return table
    is_blind = np.all(
        [
            np.array([bool(_ANONYMOUS_LABEL.fullmatch(text)) for text in label.texts], bool)[label.codes]
            for label in labels
        ],
        axis=0,
    )
    return table._replace(
        columns={**table.columns, "anony": build_column(np.where(is_blind, "true", "false").tolist())}
    )


def parse_vote_rows(table: Table) -> Votes:
    """Return the models, outcome and count of each row of `table`."""
    first, second = _read_side_columns(table)
    if (name_count := max(len(first.texts), len(second.texts))) > _MAX_SPELLINGS_PER_MODEL * RANKED_MODELS:
        check_model_count(name_count, Location(table.file))  # Before the names are normalized, which is slow.
    models, (first_indices, second_indices) = merge_model_names(first.texts, second.texts)
    a, b = first_indices.take(first.codes), second_indices.take(second.codes)
    votes = Votes(models, a, b, np.empty(0, np.int8), _parse_vote_counts(table))
    if all(name in table.columns for name in _BOTH_ORDER_COLUMNS):
        game_1, game_2 = (_parse_verdicts(table, name, votes) for name in _BOTH_ORDER_COLUMNS)
        # MT-Bench's rule: a win must hold in both orders, and anything else is a tie.
        outcome = np.where(
            np.minimum(game_1, game_2) == NO_VERDICT, NO_VERDICT, np.where(game_1 == game_2, game_1, TIE)
        )
        return votes._replace(
            outcome=outcome.astype(np.int8),
            first_score=(game_1 + WIN - game_2) / 4,
            consistent=(game_1 == game_2).astype(float),
        )
    if all(name in table.columns for name in _ONE_HOT_COLUMNS) and not find_column_name(table, *_WINNER_COLUMNS):
        return votes._replace(outcome=_parse_one_hot_verdicts(table))
    name = find_column_name(table, *_WINNER_COLUMNS, "type") or _WINNER_COLUMNS[0]
    votes = votes._replace(outcome=_parse_verdicts(table, name, votes))
    labels = table.get_column(name)
    is_consistent = np.array([_normalize_verdict(text) != _INCONSISTENT_LABEL for text in labels.texts], float)
    if is_consistent.all():
        return votes
    return votes._replace(consistent=is_consistent[labels.codes], first_score=np.full(len(a), np.nan))


def check_model_count(model_count: int, location: Location) -> None:
    """Raise InvalidInputError at `location` if `model_count` is past the limit of a ranking."""
    if model_count > RANKED_MODELS:
        message = f"The votes name {model_count:,} models, over the limit of {RANKED_MODELS:,}."
        hint = "Check that the model columns hold names, or keep fewer with --where."
        raise InvalidInputError(message, hint, location)


def parse_vote_times(table: Table) -> NDArray[np.float64] | None:
    """Return the time of each row of `table` in seconds, from numbers or dates, or None if it has no time column."""
    if (name := find_column_name(table, *TIME_COLUMNS)) is None:
        return None
    column = table.get_required_column(name)
    if re.fullmatch(r"[\d ]+([.,]\d+)?([eE]\+?\d+)?", column.texts[0]):
        return parse_numeric_column(table, name)
    seconds = np.empty(len(column.texts))
    for code, text in enumerate(column.texts):
        try:
            time = parse_datetime(text)
        except ValueError as error:
            raise create_cell_error(table, name, code, "is not an unambiguous date and time", str(error)) from error
        seconds[code] = time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    return seconds[column.codes]


def _read_side_columns(table: Table) -> tuple[Column, Column]:
    for pair in _SIDE_COLUMNS:
        first, second = (find_column_name(table, name) for name in pair)
        if first and second:
            return table.get_required_column(first), table.get_required_column(second)
    names = format_list(map(quote_value, table.printable_header[:12]))
    raise InvalidInputError(
        "No columns name the two models." + (f" The file has {names}." if names else ""),
        "Call them `model_a` and `model_b`, or `left` and `right`, beside a `winner` column.",
        table.header_location,
    )


def _normalize_verdict(label: str) -> str:
    return re.sub(r"[\s_()-]", "", label.casefold())


def _parse_verdicts(table: Table, name: str, votes: Votes) -> NDArray[np.int8]:
    """Return the outcomes in column `name`, whose labels name either a side or one of the row's models in `votes`."""
    column = table.get_column(name)
    outcomes_by_code = [
        NO_VERDICT
        if text.casefold() in MISSING_VALUES
        else _OUTCOMES_BY_LABEL.get(_normalize_verdict(text), _UNKNOWN_LABEL)
        for text in column.texts
    ]
    outcomes = np.array(outcomes_by_code, np.int8).take(column.codes)
    model_indices = {normalize_model_name(model): index for index, model in enumerate(votes.models)}
    winners_by_code = np.array([model_indices.get(normalize_model_name(text), -1) for text in column.texts])
    if (winners_by_code >= 0).any():
        winners = winners_by_code[column.codes]
        by_name = np.where(winners == votes.a, WIN, np.where(winners == votes.b, LOSS, outcomes)).astype(np.int8)
        if (is_ambiguous := (by_name != outcomes) & (outcomes != _UNKNOWN_LABEL) & (votes.a != votes.b)).any():
            row = int(is_ambiguous.argmax())
            message = f"The verdict {quote_value(column.texts[column.codes[row]])} names both a side and a model."
            hint = "Write `model_a` for the first side and `model_b` for the second."
            raise InvalidInputError(message, hint, table.locate_row(row))
        outcomes = by_name
    if outcomes.min() == _UNKNOWN_LABEL:
        row = int(outcomes.argmin())
        raise InvalidInputError(
            f"{quote_value(column.texts[column.codes[row]], 24)} in column {quote_value(name)} is not a verdict.",
            "Write `model_a`, `model_b`, `left`, `right`, `tie`, `both_bad` or the winner's name, or leave it blank.",
            table.locate_row(row),
        )
    return outcomes


def _parse_one_hot_verdicts(table: Table) -> NDArray[np.int8]:
    flags = np.array([parse_binary_column(table, name) == 1 for name in _ONE_HOT_COLUMNS])
    if (has_several := flags.sum(axis=0) > 1).any():
        hint = f"Put 1 in only one of {format_list(map(quote_value, _ONE_HOT_COLUMNS))}."
        raise InvalidInputError(
            "This row has more than one verdict.", hint, table.locate_row(int(has_several.argmax()))
        )
    return np.select(list(flags), list(_ONE_HOT_COLUMNS.values()), NO_VERDICT).astype(np.int8)


def _parse_vote_counts(table: Table) -> NDArray[np.float64]:
    if (name := find_column_name(table, *_COUNT_COLUMNS)) is None:
        return np.ones(len(table.lines))
    counts = parse_numeric_column(table, name)
    if (is_invalid := ~((counts >= 0) & (counts <= _MAX_VOTES_PER_ROW) & (counts == np.floor(counts)))).any():
        code = int(table.get_column(name).codes[is_invalid.argmax()])
        raise create_cell_error(table, name, code, "is not a number of votes", "Write 0 or a positive integer.")
    return counts
