"""The stages of `import`: read the files, then show them, extract them or edit a pack."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from evidencepack.diagnostics.errors import CannotRun, InvalidInputError
from evidencepack.diagnostics.findings import Finding, Location
from evidencepack.fileio.atomic_write import lock_directory, write_file
from evidencepack.harness.run import HarnessRun
from evidencepack.importer.discovery import ImportedFiles, check_names, filter_run_metrics, read_import_paths
from evidencepack.importer.evaluations import add_evaluations, list_case_figures
from evidencepack.importer.figure_updates import update_figures
from evidencepack.importer.figures import add_figures
from evidencepack.importer.naming import strip_run_directories
from evidencepack.importer.options import ImportOptions
from evidencepack.importer.pack_edit import PackEdit
from evidencepack.importer.plain_tables import TableRun
from evidencepack.importer.report import ImportReport
from evidencepack.importer.results_entries import create_extract
from evidencepack.importer.scaffold import remove_examples
from evidencepack.importer.series_selection import choose_scores, filter_series
from evidencepack.importer.updates import list_metadata_columns, update_evaluations
from evidencepack.pack.discovery import find_pack
from evidencepack.pack.loader import load_pack
from evidencepack.published.logged import iter_run_series
from evidencepack.published.lookup import create_model_predicate
from evidencepack.published.series import ScoreSeries, merge_series
from evidencepack.validation.rules import result_mismatch, unreadable_results

_SERIES_SELECT_KEYS = ("benchmark", "task")


def run_import(paths: Sequence[Path], into: Path | None, options: ImportOptions, today: datetime.date) -> ImportReport:
    """Read `paths` and, if they have no errors, add them to the pack `into` or write their extracts."""
    _check_options(into, options)
    pack_file = find_pack(into) if into else None
    pack = load_pack(pack_file).pack if pack_file else None
    if pack and options.update:
        options = replace(options, optional_columns=list_metadata_columns(pack))
    imported = read_import_paths(
        paths, options, create_model_predicate(pack.models if pack else (), [*options.names.values()])
    )
    options = _check_selection(imported, options)
    runs = filter_run_metrics(imported.runs, options.metrics) if options.metrics else imported.runs
    findings = [error.create_finding(unreadable_results.RULE) for error in imported.errors]
    findings += [*_iter_run_findings(run, is_error=bool(into) or options.extract) for run in runs]
    has_logged_series = any(not list_case_figures(run) for run in runs)
    shown_series = (
        imported.series if has_logged_series or not imported.series else filter_series(imported.series, options)
    )
    report = ImportReport(runs=tuple(runs), series=tuple(shown_series), findings=tuple(dict.fromkeys(findings)))
    if report.errors:
        return report
    if pack_file is None:
        return replace(report, written=_write_extracts(runs, options)) if options.extract else report
    with ExitStack() as locks:  # parallel jobs may import into one pack, or into one facts file
        for directory in sorted({path.parent.resolve() for path in (pack_file, options.facts) if path}):
            locks.enter_context(lock_directory(directory))
        edit = PackEdit(pack_file, options, today)
        _edit_pack(edit, list(map(strip_run_directories, runs)), imported)
        written = edit.write_files()
    return replace(
        report, added=tuple(edit.added), updated=tuple(edit.updated), notes=tuple(edit.notes), written=written
    )


def _check_options(into: Path | None, options: ImportOptions) -> None:
    requirements = (
        ("--update", options.update, "--into", into),
        ("--period", options.period, "--into", into),
        ("--facts", options.facts, "--into", into),
        ("--eval", options.evals, "--update", options.update),
        ("--model-version", options.model_version, "--update", options.update),
    )
    for name, value, required_name, required_value in requirements:
        if value and not required_value:
            raise CannotRun(f"`{name}` needs `{required_name}`.", f"Add `{required_name}`, or leave out `{name}`.")


def _check_selection(imported: ImportedFiles, options: ImportOptions) -> ImportOptions:
    """Raise CannotRun if `options` name a key, metric or column that `imported` lacks. Return the options to apply."""
    if imported.series and not imported.runs:  # `--select task=NAME` means the same for a table as for a log
        check_names(options.select, _SERIES_SELECT_KEYS, "Published scores cannot be selected by {}.")
        options = replace(options, benchmarks=[*options.benchmarks, *options.select.values()])
    elif imported.runs:
        check_names(
            options.select, list({*run.select for run in imported.runs}), "These runs cannot be selected by {}."
        )
    if imported.runs or imported.series:
        metrics = [*(figure.metric for figure in run.figures) for run in imported.runs]
        metrics += [*(series.metric, series.label) for series in imported.series]
        check_names(options.metrics, dict.fromkeys(metrics), "There is no metric {}.")
    if headers := [*run.table.header for run in imported.runs if run.table]:
        check_names(options.keep, dict.fromkeys(headers), "There is no column {} to keep.")
    return options


def _iter_run_findings(run: HarnessRun, *, is_error: bool) -> Iterator[Finding]:
    """Yield a finding for each sign that `run` is incomplete or contradicts its own rows."""
    for message in (*run.integrity_errors, *filter(None, (figure.disagreement for figure in run.figures))):
        hint = "Run the harness to completion, and use its files as it wrote them."
        finding = result_mismatch.RULE.create_finding(message, hint, Location(str(run.files[0])))
        yield finding._replace(severity="error" if is_error else "warning")


def _write_extracts(runs: Sequence[HarnessRun], options: ImportOptions) -> tuple[Path, ...]:
    """Write an extract of each of `runs` that has cases to the current directory, and return the paths."""
    extracts = dict(create_extract(run, options, Path()) for run in map(strip_run_directories, runs) if run.case_count)
    if not extracts:
        raise CannotRun(
            "The files have no per-case results to extract.", "Run the harness with per-case logging enabled."
        )
    for path, content in extracts.items():
        write_file(path, content)
    return tuple(extracts)


def _edit_pack(edit: PackEdit, runs: list[HarnessRun], imported: ImportedFiles) -> None:
    """Plan an eval for the `runs` that have cases, and figures for the others and for the published series."""
    case_runs = [run for run in runs if list_case_figures(run) or (edit.options.update and isinstance(run, TableRun))]
    for error in edit.loaded.errors if edit.options.update else ():
        hint = f"`--update` needs a valid pack. `evidencepack check {edit.directory}` gives each remedy."
        raise InvalidInputError(error.message, hint, error.location)
    if not case_runs and edit.options.period:
        message = "`--period` needs per-case results, and these files have none."
        raise CannotRun(message, "Import public scores without `--period`.")
    if edit.options.update and case_runs:
        update_evaluations(edit, case_runs)
        if imported.series:
            edit.notes.append(f"{imported.series[0].files[0].name} was not used. Update public scores on their own.")
        return
    series_list = filter_series(
        _merge_all_series([run for run in runs if not list_case_figures(run)], imported), edit.options
    )
    if not case_runs and not any(series.is_headline for series in series_list):
        raise CannotRun("There are no figures to add.", "Run `evidencepack import` without `--into` to see why.")
    all_series = _merge_all_series(list(map(strip_run_directories, imported.runs)), imported)
    if edit.options.update:
        update_figures(edit, series_list, all_series)
        return
    add_evaluations(edit, case_runs)
    add_figures(edit, choose_scores(edit, series_list, all_series))
    remove_examples(edit)


def _merge_all_series(runs: Sequence[HarnessRun], imported: ImportedFiles) -> list[ScoreSeries]:
    """Return the series of `runs` and `imported`, merged across models where each file holds one model."""
    mergeable_series = [*iter_run_series(run) for run in runs] + [series for series in imported.series if series.task]
    return [*merge_series(mergeable_series), *(series for series in imported.series if not series.task)]
