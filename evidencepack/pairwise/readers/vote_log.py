"""Read files of votes into one `VoteLog`."""

from collections.abc import Sequence
from pathlib import Path

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.text_formatting import format_list
from evidencepack.pairwise.ratings import RankSettings
from evidencepack.pairwise.readers import ballots, judge_logs, vote_tables
from evidencepack.pairwise.readers.answers import read_answer_style
from evidencepack.pairwise.readers.discovery import expand_paths
from evidencepack.pairwise.readers.duplicates import IDENTITY_COLUMNS, find_duplicate_tables
from evidencepack.pairwise.readers.filters import Filter, create_no_match_error, match_filters, parse_filter
from evidencepack.pairwise.readers.merging import count_dropped, group_dropped_by_reason, merge_votes
from evidencepack.pairwise.readers.vote_file import parse_vote_table, read_vote_table
from evidencepack.pairwise.votes import VoteLog
from evidencepack.tables.table import Table


def read_votes(paths: Sequence[Path], settings: RankSettings) -> VoteLog:
    """Read the files and directories `paths` into one log of the usable votes that pass the filters in `settings`."""
    files, filters = expand_paths(paths), [parse_filter(text) for text in settings.where]
    logs = _parse_tables(_read_tables(files, settings, filters), settings, filters)
    location = Location(logs[0].files[0])
    log = logs[0]._replace(
        votes=merge_votes([part.votes for part in logs]),
        files=tuple(map(str, [*files, *filter(None, [settings.key])])),
        dropped=(*(*part.dropped for part in logs),),
        tokens_estimated=any(part.tokens_estimated for part in logs),
    )
    vote_tables.check_model_count(len(log.votes.models), location)
    if settings.answers:
        answer_files = expand_paths([settings.answers])
        style, is_estimated = read_answer_style(log.votes, answer_files, location)
        all_files = (*log.files, *map(str, answer_files))
        log = log._replace(votes=log.votes._replace(style=style), files=all_files, tokens_estimated=is_estimated)
    if settings.style_control:
        log = _drop_votes_without_style(log, location)
    log = log._replace(dropped=group_dropped_by_reason(log.dropped))
    if not len(log.votes.a):
        reasons = format_list(dropped.reason for dropped in log.dropped) or "every count is 0"
        raise InvalidInputError(f"No vote can be used: {reasons}.", "Check that these are the right files.", location)
    return log._replace(baseline=judge_logs.get_single_baseline(log.votes, location)) if log.is_judge_log else log


def _read_tables(files: list[Path], settings: RankSettings, filters: list[Filter]) -> list[Table]:
    """Return a table of vote rows for each of `files` that has any, with ballot exports joined to their key."""
    key = ballots.read_key(settings.key) if settings.key else None
    extra_columns = [*(condition.column for condition in filters), *(IDENTITY_COLUMNS if len(files) > 1 else ())]
    tables = [read_vote_table(file, settings, extra_columns) for file in files if not (key and file.samefile(key.file))]
    tables = [ballots.join_key_columns(table, key) if ballots.is_ballot(table) else table for table in tables]
    tables = [table for table in map(vote_tables.normalize_server_log, tables) if len(table.lines)]
    if not tables:
        raise InvalidInputError("The file has no votes.", "Check that it is the right file.", Location(str(files[0])))
    return tables


def _parse_tables(tables: list[Table], settings: RankSettings, filters: list[Filter]) -> list[VoteLog]:
    """Return a log for each of `tables` in which some row passes `filters`."""
    # Repeats are found before filtering, so that a filter cannot restore a vote that its voter replaced.
    duplicates, superseded = find_duplicate_tables(tables), ballots.find_superseded_votes(tables)
    table_filters = [[*filters, *judge_logs.build_baseline_filters(table, settings.baseline)] for table in tables]
    masks = [match_filters(table, conditions) for table, conditions in zip(tables, table_filters, strict=True)]
    selected = {index: tables[index].filter_rows(mask) for index, mask in enumerate(masks) if mask.any()}
    if not selected:
        raise create_no_match_error(tables[0], table_filters[0])
    conventions = dict.fromkeys(map(judge_logs.detect_convention, selected.values()))
    if len(conventions) > 1:
        message = f"The files mix logs that follow different rules: {format_list(conventions)}."
        hint = "Rank each kind separately, or give one of them to --compare."
        raise InvalidInputError(message, hint, Location(tables[min(selected)].file))
    logs = []
    for index, table in selected.items():
        if index in duplicates and not ballots.is_ballot(table):
            exclusions = {"another file has the same votes": masks[index][masks[index]]}
        else:
            exclusions = {"the same voter voted on the same pair again": superseded[index][masks[index]]}
        logs.append(parse_vote_table(table, settings, filters, exclusions))
    return logs


def _drop_votes_without_style(log: VoteLog, location: Location) -> VoteLog:
    votes = log.votes
    if votes.style is None:
        raise InvalidInputError(
            "Style control needs the length and Markdown of each answer, but the votes have neither counts nor texts.",
            "Give the models' answers with --answers DIR, or use a log that has `conv_metadata`.",
            location,
        )
    if not (is_missing := votes.lacks_style).any():
        return log
    dropped = count_dropped(votes, is_missing, log.counts, "style control lacks one of the answers", location)
    return log._replace(votes=votes.take_rows(~is_missing), dropped=(*log.dropped, dropped))
