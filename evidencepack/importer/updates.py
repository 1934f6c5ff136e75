"""Point the existing evals of a pack at newer runs, and keep the author's statements and criteria."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from evidencepack.catalogue.model_names import NameMatch, compare_model_names, is_same_model
from evidencepack.diagnostics.errors import CannotRun
from evidencepack.diagnostics.findings import KeyPath
from evidencepack.diagnostics.text_formatting import format_list, quote_value
from evidencepack.harness.extract import EXTRACT_SUFFIX
from evidencepack.harness.run import CASE_COLUMN, HarnessRun
from evidencepack.importer.discovery import check_names
from evidencepack.importer.naming import SYSTEM_KEYS, create_slug, get_system_name, list_task_words
from evidencepack.importer.pack_edit import PackEdit
from evidencepack.importer.periods import find_named_period, find_next_period, get_run_date
from evidencepack.importer.plain_tables import TableRun
from evidencepack.importer.results_entries import locate_results, needs_extract
from evidencepack.importer.yaml_writer import YamlEntry, format_prompt
from evidencepack.pack.schema.evaluation import AgreementFile, Eval, ResultsSource
from evidencepack.pack.schema.numbers import is_same_setting
from evidencepack.pack.schema.pack import Model, Pack
from evidencepack.pack.schema.period import Period
from evidencepack.tables.table import normalize_column_name

_SNAPSHOT_SUFFIX = re.compile(r"[-@_ ](?:\d{4}-?\d\d-?\d\d|\d\d-\d{4}|\d{3,4})$")

type _Target = tuple[int, int, Period | None]


class _Update(NamedTuple):
    run: HarnessRun
    evaluation_index: int
    source_index: int
    model: Model | None
    period: Period | None = None

    @property
    def target(self) -> _Target:
        """The results entry that the run replaces or, for a new period, adds."""
        return self.evaluation_index, self.source_index, self.period


def list_metadata_columns(pack: Pack) -> list[str]:
    """Return the columns that the evals of `pack` read, which a new extract must keep."""
    columns: list[str | None] = []
    for evaluation in pack.evals:
        columns += [*evaluation.all_slice_columns, evaluation.cluster_column]
        columns += [evaluation.weight_column, evaluation.period_column]
        columns += [*source.select for source in evaluation.results]
        columns += _list_metric_columns(evaluation)
    return list(dict.fromkeys(filter(None, columns)))


def update_evaluations(edit: PackEdit, runs: Sequence[HarnessRun]) -> None:
    """Point the results entries of `edit` at the `runs` that supersede them, and record each new model version."""
    check_names(edit.options.evals, [evaluation.id for evaluation in edit.pack.evals], "The pack has no eval {}.")
    updates = [
        _assign_period(edit, _plan_update(edit, run, index)) for run in runs for index in _find_evaluations(edit, run)
    ]
    # The latest run is applied last, so the eval ends with its date and conditions.
    updates.sort(key=lambda update: (update.period.start if update.period else date.min, update.run.date or date.min))
    if not updates and edit.options.period:
        message = "No eval of the pack has an entry for each period and the columns of these runs."
        raise CannotRun(message, "Start a monitoring eval by leaving out `--update`.")
    if not updates:
        hint = "Name the eval with `--eval`, or import the run as a new eval without `--update`."
        raise CannotRun("No eval of the pack has the task and the columns of these runs.", hint)
    unused_files = {run.files[0].name for run in runs} - {update.run.files[0].name for update in updates}
    updates = _drop_superseded_runs(edit, updates)
    _reject_competing_runs(edit, updates)
    versions = _find_model_versions(edit, updates)
    for update in updates:
        _repoint_source(edit, update, versions.get(update.model.id) if update.model else None)
    for model_index, model in enumerate(edit.pack.models):
        if versions.get(model.id, model.version) != model.version:
            edit.document.set_value(("models", model_index, "version"), versions[model.id])
            edit.updated.append(f"models.{model.id}")
            _pin_previous_version(edit, model, updates)
            _pin_scored_version(edit, model)
    if unused_files:
        edit.notes.append(f"No eval matches {format_list(sorted(unused_files))}. Add a new eval without `--update`.")


def _find_evaluations(edit: PackEdit, run: HarnessRun) -> list[int]:
    """Return the indices of the evals that `run` is a new run of. Several must all read the same results."""
    evaluations = edit.pack.evals
    indices = [
        index
        for index, evaluation in enumerate(evaluations)
        if evaluation.id in (edit.options.evals or [evaluation.id]) and _can_read(evaluation, run)
        if edit.options.evals or not _has_other_task(evaluation, run)
    ]
    monitored_indices = [index for index in indices if any(source.period for source in evaluations[index].results)]
    if edit.options.period or (monitored_indices and not edit.options.evals and find_named_period(edit, run)):
        indices = monitored_indices
    if edit.options.evals:
        return indices
    indices = [index for index in indices if _has_same_task(evaluations[index], run)] or indices
    if len({frozenset(source.file for source in evaluations[index].results) for index in indices}) > 1:
        choices = format_list((quote_value(evaluations[index].id) for index in indices), "or")
        raise CannotRun(f"{run.files[0]} could be a new run of {choices}.", "Name the eval with `--eval`.")
    return indices


def _can_read(evaluation: Eval, run: HarnessRun) -> bool:
    """Return True if `run` has every column that the metrics of `evaluation` name, or can compute it."""
    if not evaluation.reads_columns or run.table is None:
        return False
    if run.kind == "retrieval":  # its measures, such as `recall@7`, are computed on request
        return evaluation.kind == "retrieval"
    available_keys = {*map(normalize_column_name, run.table.header), *run.table.columns}
    return available_keys.issuperset(map(normalize_column_name, _list_metric_columns(evaluation)))


def _list_metric_columns(evaluation: Eval) -> list[str]:
    names = [
        *(metric.column, metric.label_column, metric.denominator_column, metric.since_column, *metric.columns)
        for metric in evaluation.metrics
    ]
    return list(filter(None, names))


def _has_other_task(evaluation: Eval, run: HarnessRun) -> bool:
    """Return True if a `select` of `evaluation` gives one of the task labels of `run` another value."""
    return any(
        run.select.get(key := normalize_column_name(name), value).casefold() != value.casefold()
        and key not in SYSTEM_KEYS
        for source in evaluation.results
        for name, value in source.select.items()
    )


def _has_same_task(evaluation: Eval, run: HarnessRun) -> bool:
    """Return True if `evaluation` has the dataset name of `run`, or an id that the run's task or file name contains."""
    if run.dataset and evaluation.dataset and evaluation.dataset.name == run.dataset:
        return True
    return evaluation.id == create_slug(list_task_words(run)) or f"-{evaluation.id}-" in f"-{create_slug([run.task])}-"


def _plan_update(edit: PackEdit, run: HarnessRun, evaluation_index: int) -> _Update:
    """Choose the results entry of the eval at `evaluation_index` that `run` supersedes."""
    evaluation = edit.pack.evals[evaluation_index]
    # The last entry of a model stands for it, because earlier ones are earlier periods.
    indices_by_subject = {evaluation.get_subject(source): index for index, source in enumerate(evaluation.results)}
    models = [model for model in edit.pack.models if model.id in indices_by_subject]
    if not models and len(indices_by_subject) == 1:
        return _Update(run, evaluation_index, len(evaluation.results) - 1, None)
    system_name = get_system_name(run)
    matches = [model for model in edit.find_model(system_name) if model in models]
    if not matches and not edit.options.model:
        matches = _find_other_versions(edit.pack, models, system_name) if system_name else models
    if len(matches) != 1:
        choices = format_list((quote_value(model.id) for model in models), "or")
        hint = f"Name the model whose results it replaces with `--model`: {choices}."
        subject = quote_value(system_name) if system_name else "an unnamed model"
        raise CannotRun(
            f"{run.files[0]} is a run of {subject}, which is not one model of eval {quote_value(evaluation.id)}.", hint
        )
    return _Update(run, evaluation_index, indices_by_subject[matches[0].id], matches[0])


def _assign_period(edit: PackEdit, update: _Update) -> _Update:
    """Return `update` with the period of its run, and with the results entry of that period if there is one."""
    evaluation = edit.pack.evals[update.evaluation_index]
    latest = evaluation.results[update.source_index]
    if not latest.period or not (period := find_next_period(edit, update.run, latest.period)):
        return update
    for index, source in enumerate(evaluation.results):
        if source.period == period and evaluation.get_subject(source) == evaluation.get_subject(latest):
            return update._replace(period=period, source_index=index)
    return update._replace(period=period)


def _find_other_versions(pack: Pack, models: list[Model], system_name: str) -> list[Model]:
    """Return those of `models` of which `system_name` is the id or another snapshot, except a criterion's reference."""
    criteria = [*(metric.criterion for metric in evaluation.metrics) for evaluation in pack.evals]
    reference_ids = {criterion.no_worse_than for criterion in criteria if criterion}
    base_name = _SNAPSHOT_SUFFIX.sub("", system_name)
    matches = [
        model for model in models if model.id == system_name or is_same_model(base_name, model.version, model.name)
    ]
    return [model for model in matches if model.id not in reference_ids] or matches


def _drop_superseded_runs(edit: PackEdit, updates: list[_Update]) -> list[_Update]:
    """Return `updates` without each run that is no later than its eval's `date` and has a later run for its entry.

    A harness's log directory keeps every earlier log.
    """
    latest_dates: dict[_Target, date] = {}
    for update in updates:
        latest_dates[update.target] = max(latest_dates.get(update.target, date.min), update.run.date or date.min)

    def is_superseded(update: _Update) -> bool:
        run_date, evaluation_date = update.run.date, edit.pack.evals[update.evaluation_index].date
        if run_date is None or not isinstance(evaluation_date, date):
            return False
        return run_date <= evaluation_date and run_date < latest_dates[update.target]

    return [update for update in updates if not is_superseded(update)]


def _reject_competing_runs(edit: PackEdit, updates: list[_Update]) -> None:
    runs_by_target: dict[_Target, HarnessRun] = {}
    for update in updates:
        other_run = runs_by_target.setdefault(update.target, update.run)
        if other_run is not update.run:
            files = format_list(dict.fromkeys(str(one.files[0]) for one in (other_run, update.run)))
            evaluation_id = quote_value(edit.pack.evals[update.evaluation_index].id)
            message = f"Several runs in {files} could replace the results of {evaluation_id}."
            raise CannotRun(message, "Name one file, or choose a run with `--select`.")


def _find_model_versions(edit: PackEdit, updates: list[_Update]) -> dict[str, str]:
    """Return the version that each model of `updates` has after them."""
    versions: dict[str, str] = {}
    for run, _, _, model, _ in updates:
        if model is None:
            continue
        logged_version = None if run.is_model_label else run.model_version
        is_new = (
            logged_version and compare_model_names(logged_version, model.version, model.name) == NameMatch.DIFFERENT
        )
        version = edit.options.model_version or (logged_version if is_new else None) or model.version
        if not (logged_version or edit.options.model_version):
            continue
        first_version = versions.setdefault(model.id, version)
        # Two harnesses can log one version with different provider prefixes.
        if first_version != version and compare_model_names(version, first_version) != NameMatch.EXACT:
            names = format_list(map(quote_value, (first_version, version)))
            message = f"The runs are of two versions of {quote_value(model.id)}: {names}."
            raise CannotRun(message, "Name only the runs of the new version.")
    if edit.options.model_version and len(versions) > 1:
        raise CannotRun(
            "`--model-version` applies to one model, but the runs are of several.", "Update one model at a time."
        )
    return {update.model.id: update.model.version for update in updates if update.model} | versions


def _repoint_source(edit: PackEdit, update: _Update, version: str | None) -> None:
    """Replace the file of the results entry in `update`, or add an entry if the eval has one for each period."""
    run, evaluation = update.run, edit.pack.evals[update.evaluation_index]
    source, evaluation_path = evaluation.results[update.source_index], ("evals", update.evaluation_index)
    was_extracted = (source.file or "").endswith(EXTRACT_SUFFIX) and not run.source_digests
    is_extracted = was_extracted or needs_extract(edit, run)
    fields = locate_results(edit, run, is_extracted=is_extracted)
    # Keys of `select` that filter rows are the author's.
    run_keys = {*run.select, *map(normalize_column_name, fields["select"] or ())}
    row_filters = {
        key: value
        for key, value in source.select.items()
        if normalize_column_name(key) not in run_keys and key not in ("task", *SYSTEM_KEYS)
    }
    fields["select"] = (fields["select"] or {}) | row_filters or None
    is_same_run = fields["file"] == source.file and version in (None, update.model and update.model.version)
    if not row_filters and not _has_count_per_period(evaluation, source, run):
        fields["cases"] = None if evaluation.dataset and evaluation.dataset.cases == run.case_count else run.case_count
    fields |= {"model_version": version, "sheet": fields.get("sheet")}
    previous_data = edit.document.data
    is_new_period = source.period and (update.period != source.period if update.period else not is_same_run)
    is_version_known = edit.options.model_version or (run.model_version and not run.is_model_label)
    if source.period and not is_version_known and source.model_version not in (None, version):
        # The model was updated since that period, and the table may have measured either version.
        prompt = format_prompt("the version that was running in this period")
        fields["model_version"] = prompt if is_new_period else source.model_version
    if is_new_period:
        _reject_reused_file(evaluation, fields)
        period = update.period or format_prompt("the period of this run")
        entry = {"model": source.model, "stage": source.stage, "period": period}
        edit.document.append_item((*evaluation_path, "results"), entry | fields)
    else:
        if source.period and fields["file"] != source.file:
            edit.notes.append(f"The results of {quote_value(evaluation.id)} for {source.period} were replaced.")
        for key, value in fields.items():
            edit.document.set_value((*evaluation_path, "results", update.source_index, key), value)
    if is_extracted and isinstance(run, TableRun):
        edit.document.set_value((*evaluation_path, "case_column"), CASE_COLUMN)
    if run.date or is_new_period or not is_same_run:
        _update_dates(edit, update)
    _update_logged_facts(edit, evaluation, evaluation_path, run)
    if edit.document.data != previous_data and f"evals.{evaluation.id}" not in edit.updated:
        edit.updated.append(f"evals.{evaluation.id}")


def _has_count_per_period(evaluation: Eval, source: ResultsSource, run: HarnessRun) -> bool:
    """Return True if the case count of `source` is that of each period in the `period_column` of `run`."""
    column = run.table and run.table.columns.get(normalize_column_name(evaluation.period_column or ""))
    if not evaluation.period_column or not column:
        return bool(evaluation.period_column)
    return (evaluation.get_case_count(source) or 0) * len(column.texts) == run.case_count


def _reject_reused_file(evaluation: Eval, fields: YamlEntry) -> None:
    """Raise CannotRun if the new period's results in `fields` are also those of an earlier period of `evaluation`."""
    for source in evaluation.results:
        if (source.file, source.sheet, source.select or None) == (fields["file"], fields["sheet"], fields["select"]):
            message = f"{source.file} already holds the results of {quote_value(evaluation.id)} for {source.period}."
            raise CannotRun(message, "Keep each period in a file of its own. If that one was overwritten, restore it.")


def _update_dates(edit: PackEdit, update: _Update) -> None:
    """Advance the dates of the pack and of the eval in `update` to that of its run."""
    day, previous_day = get_run_date(edit, update.run, update.period), edit.pack.evals[update.evaluation_index].date
    if day and update.period and isinstance(previous_day, date):
        day = max(day, previous_day)
    edit.document.set_value(("evals", update.evaluation_index, "date"), day or format_prompt("the date of the new run"))
    if day:
        edit.advance_date(day)


def _update_logged_facts(edit: PackEdit, evaluation: Eval, evaluation_path: KeyPath, run: HarnessRun) -> None:
    """Copy the conditions and the judge of `run` to `evaluation` where they differ, and note each."""
    changes: dict[KeyPath, tuple[object, str]] = {
        ("conditions", key): (value, logged_value)
        for key, value in evaluation.conditions.items()
        if (logged_value := run.conditions.get(key.casefold())) and not is_same_setting(value.casefold(), logged_value)
    }
    judge_name = evaluation.rubric.judge.name if evaluation.rubric and evaluation.rubric.judge else None
    if run.judge and isinstance(judge_name, str) and not is_same_model(run.judge, judge_name):
        changes["rubric", "judge", "name"] = (judge_name, run.judge)
        if evaluation.rubric and evaluation.rubric.agreement:  # It was measured for the previous judge.
            is_file = isinstance(evaluation.rubric.agreement, AgreementFile)
            prompt = format_prompt("the agreement of the new judge with reference labels")
            edit.document.set_value((*evaluation_path, "rubric", "agreement", *["file"] * is_file), prompt)
    for key_path, (old_value, new_value) in changes.items():
        edit.document.set_value((*evaluation_path, *key_path), new_value)
        edit.note_change(".".join(map(str, (evaluation.id, *key_path))), old_value, new_value)


def _pin_previous_version(edit: PackEdit, model: Model, updates: list[_Update]) -> None:
    """Record the previous version of `model` on each of its results entries that `updates` do not replace."""
    updated_indices = {update.evaluation_index for update in updates if update.model == model}
    outdated_ids = []
    for evaluation_index, evaluation in enumerate(edit.pack.evals):
        for source_index, source in enumerate(evaluation.results):
            is_replaced = (evaluation_index, source_index, source.period) in (update.target for update in updates)
            if source.model == model.id and not is_replaced:
                key_path = ("evals", evaluation_index, "results", source_index, "model_version")
                edit.document.set_value(key_path, source.model_version or model.version)
                outdated_ids += [] if evaluation_index in updated_indices else [quote_value(evaluation.id)]
    if outdated_ids:
        names = format_list(dict.fromkeys(outdated_ids))
        edit.notes.append(f"Not run on the new version of {quote_value(model.id)}, so not evidence for it: {names}.")


def _pin_scored_version(edit: PackEdit, model: Model) -> None:
    """Record the previous version of `model` in the `source` of each figure, or group of figures, that scores it."""
    figure_ids = []
    for index, figure in enumerate(edit.pack.figures):
        is_scored = figure.log or any(score.model == model.id for score in figure.scores)
        if not is_scored or (figure.source and model.id in figure.source.model_versions):
            continue
        block, entry_index = edit.loaded.get_figure_block(index)
        source = edit.document.data[block][entry_index].get("source") or {}
        versions = {**(source.get("model_versions") or {}), model.id: model.version}
        if source:
            edit.document.set_value((block, entry_index, "source", "model_versions"), versions)
        else:
            edit.document.set_value((block, entry_index, "source"), {"model_versions": versions})
        figure_ids.append(quote_value(figure.id))
    if figure_ids:
        names = format_list(figure_ids)
        edit.notes.append(f"These public scores are for the previous version of {quote_value(model.id)}: {names}.")
