"""Format the result of `import` for a terminal."""

from collections.abc import Sequence
from itertools import groupby

from evidencepack.diagnostics.text_formatting import align_columns, format_count, format_list
from evidencepack.harness.run import CASE_COLUMN, REPEAT_COLUMN, HarnessRun
from evidencepack.importer.plain_tables import TableRun
from evidencepack.importer.report import ImportReport
from evidencepack.published.series import ScoreSeries

_MAX_SHOWN_NAMES = 12
_MAX_SHOWN_MODELS = 12
_MAX_SHOWN_SERIES = 80


def format_import_summary(report: ImportReport, into: str | None) -> str:
    """Return what the files of `report` hold, followed by what was written to the pack `into`."""
    blocks = [_format_runs(list(runs)) for _, runs in groupby(report.runs, lambda run: run.files[0])]
    if into is None:
        blocks += [_format_series(list(series)) for _, series in groupby(report.series, lambda one: one.files[0])]
    lines = [f"Wrote {path}." for path in report.written]
    lines += [
        f"{verb} {format_list(names)}."
        for verb, names in (("Added", report.added), ("Updated", report.updated))
        if names
    ]
    lines += report.notes
    if report.added or report.updated:
        lines.append(f"Next, run `evidencepack check {into}`, which lists any TODO or error.")
    elif into:
        lines.append("The pack was not changed." if report.errors else "The pack already has all of this.")
    return "\n\n".join(filter(None, (*blocks, "\n".join(lines)))) or (
        "" if report.findings else "The file holds no figures."
    )


def _format_runs(runs: Sequence[HarnessRun]) -> str:
    """Format the `runs` of one file, stating the facts that they share once."""
    shared_facts = [
        fact for fact in _list_facts(runs[0]) if all(fact in _list_facts(run) for run in runs if run.select)
    ]
    lines = [f"{runs[0].files[0]}: {runs[0].title}", *(f"  {fact}" for fact in shared_facts)]
    for run in runs:
        figures = [figure for figure in run.figures if figure.headline]
        if run.figures and not figures and not run.select:
            continue
        labels = " ".join(f"{key}={value}" for key, value in run.select.items() if value)
        size = format_count(run.case_count, "case") if run.case_count else "no per-case results"
        task = "" if run.task in labels or run.task.replace(" ", "=") in labels else run.task
        lines += ["", f"  {' '.join(filter(None, (task, labels)))}: {size}"]
        lines += [f"    {fact}" for fact in _list_facts(run) if fact not in shared_facts]
        rows = [
            (figure.metric, *map(_format_number, (figure.stated, figure.recomputed, figure.n, figure.errored)))
            for figure in figures
        ]
        lines += _format_table([("metric", "stated", "recomputed", "n", "errored"), *rows]) if rows else []
        secondary_metrics = [figure.metric for figure in run.figures if not figure.headline]
        lines += _describe_names("other metrics, for `--metric`", secondary_metrics)
        lines += _describe_names("metadata columns", _list_metadata_columns(run))
    return "\n".join(lines)


def _format_series(series_list: Sequence[ScoreSeries]) -> str:
    """Format the series of one file, with a table for each run of series that have the same models."""
    lines = [f"{series_list[0].files[0]}: {series_list[0].format_name}"]
    shown_series = [series for series in series_list if series.is_headline][:_MAX_SHOWN_SERIES]
    for _, group in groupby(shown_series, lambda series: series.sections[-1:]):
        table = list(group)
        models = list(dict.fromkeys(score.model for series in table for score in series.scores))
        values = [{score.model: score.value for score in series.scores} for series in table]
        labels = [f"{series.label} [{series.unit or 'no unit'}]" for series in table]
        rows = [
            ("", *labels),
            *(
                (model, *(_format_number(scores.get(model)) for scores in values))
                for model in models[:_MAX_SHOWN_MODELS]
            ),
        ]
        lines += ["", *_format_table(list(zip(*rows, strict=True)) if len(table) > len(rows) / 3 else rows)]
        lines += _describe_omitted(max(0, len(models) - _MAX_SHOWN_MODELS), "model")
    return "\n".join([*lines, *_describe_omitted(len(series_list) - len(shown_series))])


def _list_facts(run: HarnessRun) -> list[str]:
    conditions = ", ".join(f"{key} {value}" for key, value in run.conditions.items())
    facts = {"model": run.model_version, "judge": run.judge, "date": run.date, "conditions": conditions}
    return [f"{label}: {value}" for label, value in facts.items() if value] + [f"note: {note}" for note in run.remarks]


def _list_metadata_columns(run: HarnessRun) -> list[str]:
    """List the columns of `run` that are neither ids nor scores, which a pack can slice or cluster by."""
    key_columns = (
        (run.case_column, run.repeat_column, run.model_column)
        if isinstance(run, TableRun)
        else (CASE_COLUMN, REPEAT_COLUMN)
    )
    header = run.table.printable_header if run.table else ()
    return [name for name in header if name and name not in (*key_columns, *run.score_columns)]


def _describe_names(label: str, names: Sequence[str]) -> list[str]:
    omitted_count = len(names) - _MAX_SHOWN_NAMES
    ending = f" and {omitted_count:,} more" * (omitted_count > 0)
    return [f"    {label}: {', '.join(names[:_MAX_SHOWN_NAMES])}{ending}"] if names else []


def _describe_omitted(count: int, noun: str = "figure") -> list[str]:
    return [f"    and {format_count(count, f'more {noun}')}, which `--format json` lists"] if count else []


def _format_table(rows: Sequence[Sequence[str]]) -> list[str]:
    return [f"    {line}" for line in align_columns(rows)]


def _format_number(value: float | None) -> str:
    return "-" if value is None else f"{value:,.0f}" if 1e4 <= abs(value) < 1e15 else f"{value:.4g}"
