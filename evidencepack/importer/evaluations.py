"""Add an eval for runs with per-case results: each fact that the files give, and a prompt for each statement."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from evidencepack.analysis.coverage import REQUIRED_TOPICS
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.harness.run import CASE_COLUMN, HarnessRun, LoggedFigure
from evidencepack.importer.naming import SYSTEM_KEYS, create_unique_id, get_system_name, list_task_words
from evidencepack.importer.pack_edit import UNKNOWN_MODEL_ID, PackEdit
from evidencepack.importer.periods import find_named_period, get_run_date, list_initial_periods, remove_period
from evidencepack.importer.plain_tables import PERIOD_COLUMNS, TableRun
from evidencepack.importer.results_entries import locate_results, needs_extract
from evidencepack.importer.yaml_writer import YamlEntry, format_prompt
from evidencepack.pack.schema.period import Period
from evidencepack.tables.table import normalize_column_name

BETTER_BY_LOWER_FLAG = frozendict({True: "lower", False: "higher", None: format_prompt("higher or lower")})
_GRADERS_BY_KIND = frozendict({"rubric-sample": "llm", "retrieval": "code", "operational": "code"})


class _LocatedRun(NamedTuple):
    run: HarnessRun
    period: Period | None
    location: YamlEntry


def list_case_figures(run: HarnessRun) -> list[LoggedFigure]:
    """Return the headline figures of `run` that can be recomputed from its cases."""
    return [figure for figure in run.figures if figure.headline and figure.column and run.case_count]


def add_evaluations(edit: PackEdit, runs: Sequence[HarnessRun]) -> None:
    """Add an eval to `edit` for each group of comparable `runs` that the pack does not have yet."""
    periods = dict(zip(map(id, runs), list_initial_periods(edit, runs), strict=True))
    for group in _group_comparable_runs(runs, periods, is_one_model=bool(edit.options.model)):
        is_extracted = any(needs_extract(edit, run) for run in group)
        if is_extracted and not edit.options.extract:
            edit.notes.append(f"The pack cannot name {group[0].files[0].name} where it is, so it names an extract.")
        new_runs = []
        for run in group:
            location = locate_results(edit, run, is_extracted=is_extracted)
            if existing := _find_results(edit, location):
                _complete_entry(edit, *existing)
            else:
                new_runs.append(_LocatedRun(run, periods[id(run)], location))
        if new_runs:
            edit.add_entry("evals", entry := _build_evaluation(edit, new_runs, is_extracted=is_extracted))
            for run, period, _ in new_runs:
                if period and (day := get_run_date(edit, run, period)):
                    edit.advance_date(day)
            edit.notes += _iter_monitoring_notes(edit, new_runs[0], f"{entry['id']}.{entry['metrics'][0]['id']}")


def _find_results(edit: PackEdit, location: YamlEntry) -> tuple[int, int] | None:
    """Return the indices of the eval and the results entry that already read the file and selection in `location`."""
    selection, file = (location["select"] or {}).items(), (location["file"], location.get("sheet"))
    for evaluation_index, evaluation in enumerate(edit.pack.evals):
        for source_index, source in enumerate(evaluation.results):
            if (source.file, source.sheet) == file and source.select.items() <= selection:
                return evaluation_index, source_index
    return None


def _complete_entry(edit: PackEdit, evaluation_index: int, source_index: int) -> None:
    """Give an existing results entry the `--model` and `--period` that its first import lacked."""
    key_path = ("evals", evaluation_index, "results", source_index)
    evaluation = edit.document.data["evals"][evaluation_index]
    entry = evaluation["results"][source_index]
    missing_values = {
        "model": edit.options.model if entry.get("model") == UNKNOWN_MODEL_ID else None,
        "period": None if "period" in entry or "period_column" in evaluation else edit.options.period,
    }
    for key, value in missing_values.items():
        if value:
            edit.document.set_value((*key_path, key), value)
            edit.updated += {f"evals.{evaluation.get('id')}"} - {*edit.updated}


def _iter_monitoring_notes(edit: PackEdit, located_run: _LocatedRun, metric_ref: str) -> Iterator[str]:
    """Yield the next steps if the eval of `located_run` has periods, or if its table may hold monitoring results."""
    run, period, _ = located_run
    if period:
        yield (
            f"Give a metric such as {quote_value(metric_ref)} a `criterion` and an entry in "
            "`deployment.monitoring_plan`, so that `--gate` fails on a breach or a late period."
        )
    elif isinstance(run, TableRun) and run.table and not run.period_column:
        for name in run.table.header:
            if normalize_column_name(name) in PERIOD_COLUMNS:
                yield (
                    f"All values of {quote_value(name)} are pooled. If they are monitoring periods, name that column "
                    "as the eval's `period_column`, so that each gets its own verdict."
                )
        if named_period := find_named_period(edit, run):
            yield f"If this is a monitoring period, import it again with `--period {named_period}`."


def _group_comparable_runs(
    runs: Iterable[HarnessRun], periods: Mapping[int, Period | None], *, is_one_model: bool
) -> list[list[HarnessRun]]:
    """Group the `runs` of different systems or `periods` (by `id` of the run) on one task under the same conditions."""

    def can_join(group: list[HarnessRun], run: HarnessRun) -> bool:
        rivals = [other for other in group if periods[id(other)] == periods[id(run)]]
        return not rivals or (not is_one_model and _are_distinct_systems([*rivals, run]))

    groups_by_key: dict[object, list[list[HarnessRun]]] = {}
    for run in runs:
        labels = tuple(value for key, value in run.select.items() if key not in SYSTEM_KEYS)
        metrics = tuple(figure.metric for figure in list_case_figures(run))
        columns = (run.case_column, run.repeat_column) if isinstance(run, TableRun) else ()
        task = (run.harness, run.qrels, run.dataset, run.dataset_version, labels, metrics, columns)
        groups = groups_by_key.setdefault((*task, run.judges, *run.conditions.items()), [])
        group = next((group for group in groups if can_join(group, run)), None)
        if group is None:
            groups.append(group := [])
        group.append(run)
    return [*groups for groups in groups_by_key.values()]


def _are_distinct_systems(runs: list[HarnessRun]) -> bool:
    """Return True if `runs` name different systems, or are unlabelled tables of the same cases."""
    systems = list(map(get_system_name, runs))
    if not any(systems) and all(isinstance(run, TableRun) for run in runs):
        return len({frozenset(run.table.columns[CASE_COLUMN].texts) for run in runs if run.table}) == 1
    return all(systems) and len(set(systems)) == len(systems)


def _build_evaluation(edit: PackEdit, located_runs: list[_LocatedRun], *, is_extracted: bool) -> YamlEntry:
    runs, periods = [each.run for each in located_runs], {each.period for each in located_runs}
    first_run, metric_ids = runs[0], set[str]()
    has_models = first_run.kind != "retrieval" or len(runs) > 1 or bool(edit.options.model)
    results = [
        (_identify_model(edit, run, is_only_run=len(runs) == len(periods)) if has_models else {})
        | {"period": period}
        | location
        | {"cases": None if run.case_count == first_run.case_count else run.case_count}
        for run, period, location in located_runs
    ]
    metrics = [
        {
            "id": create_unique_id(
                [
                    figure.metric if figure.column == f"{figure.metric}/value" else figure.column,
                    None if figure.statistic in ("mean", "rate") else figure.statistic,
                ],
                metric_ids,
            )
        }
        | _build_metric(figure, runs)
        for figure in list_case_figures(first_run)
    ]
    table_run = first_run if isinstance(first_run, TableRun) else None
    dates = [day.isoformat() for run, period, _ in located_runs if (day := get_run_date(edit, run, period))]
    id_words = [table_run.task] if table_run else list_task_words(first_run)
    if any(periods):
        id_words = [*map(remove_period, id_words), "monitoring"]
    deployment_keys = edit.pack.deployment.conditions if has_models else {}
    conditions = {
        key: format_prompt("its value in this run")
        for key in deployment_keys
        if key.casefold() not in first_run.conditions
    }
    has_blanks = any(
        figure.errored if table_run else "" in _list_values(run, figure)
        for run in runs
        for figure in list_case_figures(run)
    )
    missing_prompt = "fail or exclude: what an errored or unscored case counts as"
    if any(metric["statistic"] == "mean" for metric in metrics):
        missing_prompt += ". With fail, give each mean its `worst` value"
    return {
        "id": create_unique_id(id_words, edit.entry_ids),
        "kind": first_run.kind,
        "task": format_prompt("what the system was asked to do"),
        "date": max(dates) if dates else format_prompt("the date of the run"),
        "dataset": {
            "name": first_run.dataset or format_prompt("the dataset's name"),
            "version": first_run.dataset_version or format_prompt("which edition was used"),
            "cases": first_run.case_count,
            "sampling": format_prompt(f"how the cases were drawn. {first_run.limit_note or ''}".strip()),
        },
        "rubric": _build_rubric(first_run),
        "conditions": conditions | dict(first_run.conditions) or {"settings": format_prompt("the settings of the run")},
        "not_covered": [format_prompt("what this eval says nothing about")],
        "case_column": table_run.case_column if table_run and not is_extracted else CASE_COLUMN,
        "repeat_column": table_run.repeat_column if table_run and not is_extracted else None,
        "period_column": table_run and table_run.period_column,
        "weight_column": table_run and table_run.weight_column,
        "cluster_column": table_run and table_run.cluster_column,
        "missing": format_prompt(missing_prompt) if has_blanks else None,
        "results": results,
        "metrics": metrics,
    }


def _identify_model(edit: PackEdit, run: HarnessRun, *, is_only_run: bool) -> YamlEntry:
    """Return the `model` and `model_version` of the results entry for `run`."""
    system_name = get_system_name(run)
    if isinstance(run, TableRun) and not edit.options.model:  # a table may use the pack's ids, in a column or its name
        words = f"-{(system_name or run.task).casefold().replace('_', '-')}-"
        named_models = [model for model in edit.models if f"-{model.id.casefold()}-" in words]
        if len(named_models) == 1 and (not system_name or words.strip("-") == named_models[0].id.casefold()):
            system_name = named_models[0].version
        elif not system_name and is_only_run and len(edit.models) == 1:
            return {"model": edit.models[0].id}
    model = edit.find_or_add_model(system_name, None if run.is_model_label else run.model_version)
    if model is None:
        return {"model": UNKNOWN_MODEL_ID}
    return {"model": model.id, "model_version": None if model.version.startswith("TODO") else model.version}


def _build_rubric(run: HarnessRun) -> YamlEntry:
    grader = "llm" if run.judge else _GRADERS_BY_KIND.get(run.kind)
    judge = {
        "kind": "llm",
        "name": run.judge or format_prompt("the judge's exact snapshot"),
        "bias_direction": format_prompt("inflates, deflates or unclear"),
        "bias": format_prompt("what the judge favours"),
    }
    return {
        "grader": grader or format_prompt("code, human or llm"),
        "description": format_prompt("what counts as a good answer"),
        "judge": judge if grader == "llm" else None,
    }


def _build_metric(figure: LoggedFigure, runs: list[HarnessRun]) -> YamlEntry:
    is_rate = figure.statistic in ("mean", "rate") and all(_holds_outcomes(run, figure) for run in runs)
    return {
        "column": figure.column,
        "statistic": "rate" if is_rate else figure.statistic.replace("rate", "mean"),
        "unit": figure.unit,
        "better": BETTER_BY_LOWER_FLAG[figure.lower_is_better],
        "covers": [format_prompt(f"correctness or {' or '.join(REQUIRED_TOPICS)} or another risk")],
    }


def _holds_outcomes(run: HarnessRun, figure: LoggedFigure) -> bool:
    """Return True if the column of `figure` holds passes and failures in `run`, or each case's share of passes."""
    if isinstance(run, TableRun):
        return any(other.column == figure.column and other.statistic == "rate" for other in run.figures)
    is_pass_rate = run.table and normalize_column_name(figure.column or "") in run.table.pass_rate_columns
    return bool(is_pass_rate) or set(_list_values(run, figure)) <= {"0", "1", ""}


def _list_values(run: HarnessRun, figure: LoggedFigure) -> list[str]:
    return run.table.get_column(figure.column).texts if run.table and figure.column else []
