"""Readers for the output of evaluation harnesses. The format of a file is detected from its content."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path

from evidencepack.diagnostics.text_formatting import format_list
from evidencepack.harness import formats
from evidencepack.harness.log import LogFile, LogFormat
from evidencepack.tables import read_table
from evidencepack.tables.selection import select_rows
from evidencepack.tables.table import Table, normalize_column_name
lazy from evidencepack.harness.run import HarnessRun
lazy from evidencepack.harness.sanitizers import NestingDepthError

_MAX_LISTED_CHOICES = 12


@cache
def load_formats() -> tuple[LogFormat, ...]:
    """Import every module of `formats` and return their `FORMAT` constants."""
    modules = pkgutil.iter_modules(formats.__path__)
    return tuple(import_module(f"{formats.__name__}.{module.name}").FORMAT for module in modules)


def list_format_names() -> list[str]:
    """Return the names of the supported formats, in alphabetical order."""
    return sorted((log_format.name for log_format in load_formats()), key=str.casefold)


def detect_format(log: LogFile) -> LogFormat | None:
    """Return the format of `log`, or None if it has no known format."""
    return next((log_format for log_format in load_formats() if log_format.matches_format(log)), None)


def read_runs(log: LogFile) -> list[HarnessRun] | None:
    """Read every run in `log`, or return None if it has no known format."""
    log_format = detect_format(log)
    return None if log_format is None else _read_with_format(log, log_format)


def _read_with_format(log: LogFile, log_format: LogFormat) -> list[HarnessRun]:
    try:
        return list(log_format.read_runs(log))
    except NestingDepthError as error:
        raise log.create_error("The log has a value that is nested too deeply.") from error


def read_harness_cases(
    path: Path,
    select: Mapping[str, str],
    qrels: Path | None,
    required_columns: Sequence[str],
    register_file: Callable[[Path], object] | None = None,
) -> HarnessRun | None:
    """Read the run that `select` identifies in `path`, with its case table. Return None if `path` is a plain table.

    `required_columns` starts with the case column. Keys of `select` that do not distinguish runs filter rows.
    `register_file` is called with each other file of the run before it is read, so that a caller can hash it.
    """
    log = LogFile(path, select, qrels, [*required_columns, *select], register_file=register_file)
    is_plain_table = required_columns and not qrels and log.is_flat_table_with(required_columns[0])
    log_format = None if is_plain_table else detect_format(log)
    runs = _read_with_format(log, log_format) if log_format else []
    if qrels and not (runs and runs[0].qrels):
        hint = "Name the run as `file`, or delete `qrels`."
        raise log.create_error("`qrels` is set, but this file is not a TREC run.", hint)
    if log_format is None:
        return None
    runs = select_runs(runs, log)
    if log_format.is_table and _has_raw_columns(log, runs, required_columns):
        if len(runs) != 1:
            return None
        run, table = runs[0], read_table(path, [*required_columns, *select])
        run_labels = {key: value for key, value in select.items() if normalize_column_name(key) in run.select}
        table = select_rows(table, run_labels)
    else:
        run, table = _get_only_run(runs, log)
    row_filter = {key: value for key, value in select.items() if normalize_column_name(key) not in run.select}
    return replace(run, table=select_rows(table, row_filter), unfiltered_table=table)


def _has_raw_columns(log: LogFile, runs: list[HarnessRun], required_columns: Sequence[str]) -> bool:
    """Return True if the case tables of `runs` lack a requested column, and the raw rows of `log` have them all."""
    keys = {*map(normalize_column_name, required_columns), *log.select}
    if any(run.table and keys <= {*run.table.columns, *run.select} for run in runs):
        return False
    return keys <= read_table(log.path, keys).columns.keys()


def _get_only_run(runs: list[HarnessRun], log: LogFile) -> tuple[HarnessRun, Table]:
    runs_with_cases = [(run, run.table) for run in runs if run.table and run.case_count]
    if not runs_with_cases:
        raise log.create_error(
            " ".join(["The file has no per-case results.", *(runs[0].integrity_errors if runs else ())]),
            "Run the harness with per-case logging enabled, and keep its output files in one directory.",
        )
    if len(runs_with_cases) > 1:
        hint = f"Choose one with `select`: {_format_choices([run for run, _ in runs_with_cases])}."
        raise log.create_error(f"The file contains {len(runs_with_cases)} runs.", hint)
    return runs_with_cases[0]


def select_runs(runs: list[HarnessRun], log: LogFile) -> list[HarnessRun]:
    """Return the `runs` that match `log.select`, or raise InvalidInputError if none does."""
    run_keys = log.select.keys() & {*run.select for run in runs}
    selected_runs = [run for run in runs if log.is_selected(run.select) and run_keys <= run.select.keys()]
    if runs and not selected_runs:
        raise log.create_error("No run in the file matches `select`.", f"Choose from {_format_choices(runs)}.")
    return selected_runs


def _format_choices(runs: list[HarnessRun]) -> str:
    labels = [", ".join(f"{key}: {value}" for key, value in run.select.items() if value) for run in runs if run.select]
    choices = [f"`{{{label}}}`" for label in labels[:_MAX_LISTED_CHOICES]]
    if omitted_count := len(labels) - len(choices):
        choices.append(f"one of {omitted_count} more that `evidencepack import` lists")
    return format_list(choices, "or")
