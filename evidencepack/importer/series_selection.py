"""Choose the published series, and the scores in them, that an import adds to a pack."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from evidencepack.catalogue.versions import find_version
from evidencepack.diagnostics.errors import CannotRun
from evidencepack.diagnostics.text_formatting import format_list, format_suggestion, quote_value
from evidencepack.importer.options import ImportOptions
from evidencepack.importer.pack_edit import UNKNOWN_MODEL_ID, PackEdit
from evidencepack.published.labels import find_entry
from evidencepack.published.lookup import find_model_score, has_benchmark, is_same_name
from evidencepack.published.series import ScoreSeries, SeriesScore

_MAX_UNREQUESTED_COUNT = 10
_MAX_UNREQUESTED_LOGGED_COUNT = 25
"""One run of a harness may report several metrics for each task."""
_MAX_LISTED_COUNT = 40


class ChosenSeries(NamedTuple):
    series: ScoreSeries
    scores: dict[str, SeriesScore]
    """By the id of the pack's model."""
    source_series: Sequence[ScoreSeries]
    """Every series of the same files, among which `check` must find this one."""


def filter_series(series_list: Sequence[ScoreSeries], options: ImportOptions) -> list[ScoreSeries]:
    """Return the items of `series_list` that the `benchmarks` and `metrics` of `options` ask for."""
    if options.metrics:
        series_list = [
            replace(series, is_headline=True)
            for series in series_list
            if any(is_same_name(name, metric) for metric in options.metrics for name in (series.metric, series.label))
        ]
    if not options.benchmarks:
        return list(series_list)
    return [*_find_requested_series(series_list, name) for name in options.benchmarks]


def _find_requested_series(series_list: Sequence[ScoreSeries], name: str) -> list[ScoreSeries]:
    """Return the series that `--benchmark name` selects, with the version or the benchmark that `name` adds."""
    if matches := [series for series in series_list if is_same_name(series.label, name)]:
        return [replace(series, is_headline=True) for series in matches]
    candidates = [series for series in series_list if series.is_headline]
    entry = find_entry(name)
    matches = (
        [series for series in candidates if is_same_name(series.benchmark, name)]
        or [series for series in candidates if is_same_name(series.task, name)]
        or [
            series
            for series in candidates
            if series.benchmark and (entry or not series.is_benchmark_implied) and has_benchmark(series, name)
        ]
    )
    if not matches and len({series.benchmark for series in candidates}) == 1:  # `name` says what a leaderboard measures
        matches = [
            replace(series, benchmark=name)
            for series in candidates
            if series.is_benchmark_implied and has_benchmark(series, name)
        ]
    if not matches:
        labels = [series.label for series in candidates]
        raise CannotRun(f"There is no benchmark {quote_value(name)} in the source.", format_suggestion(name, labels))
    version = find_version(entry, name) if entry else None
    return [replace(series, version=series.version or (version.name if version else None)) for series in matches]


def choose_scores(
    edit: PackEdit, series_list: Sequence[ScoreSeries], all_series: Sequence[ScoreSeries]
) -> list[ChosenSeries]:
    """Match the pack's models to the labels in `series_list`. Raise CannotRun if a choice is the author's to make."""
    headline_series = list({id(series.scores): series for series in series_list if series.is_headline}.values())
    return [_create_choice(edit, *match, all_series) for match in _match_models(edit, headline_series)]


def choose_series_scores(edit: PackEdit, series: ScoreSeries, all_series: Sequence[ScoreSeries]) -> ChosenSeries | None:
    """Match the pack's models to the labels in `series`, and add none. Return None if it scores none of them."""
    scores = _match_pack_models(edit, series)
    return _create_choice(edit, series, scores, all_series) if scores else None


def _create_choice(
    edit: PackEdit, series: ScoreSeries, scores: dict[str, SeriesScore], all_series: Sequence[ScoreSeries]
) -> ChosenSeries:
    source_series = [other for other in all_series if set(other.files) & set(series.files)]
    return ChosenSeries(_require_unit(edit, series), scores, source_series)


def _match_models(edit: PackEdit, series_list: list[ScoreSeries]) -> list[tuple[ScoreSeries, dict[str, SeriesScore]]]:
    matches = [
        (series, _match_logged_models(edit, series) if series.is_logged else _match_pack_models(edit, series))
        for series in series_list
    ]
    matches = [(series, scores) for series, scores in matches if scores]
    is_requested = edit.options.benchmarks or edit.options.metrics or edit.options.select
    is_logged = all(series.is_logged for series in series_list)
    if len(matches) > (_MAX_UNREQUESTED_LOGGED_COUNT if is_logged else _MAX_UNREQUESTED_COUNT) and not is_requested:
        labels = [series.label for series, _ in matches]
        raise CannotRun(
            f"The source has {len(labels):,} benchmarks and metrics.",
            f"Choose with `--benchmark NAME`: {_format_choices(labels)}.",
        )
    unmatched_names = [
        name
        for name in edit.options.benchmarks
        if not any(
            series.label == other.label for series, _ in matches for other in _find_requested_series(series_list, name)
        )
    ]
    if series_list and (not matches or unmatched_names):
        subject = f" for {quote_value(unmatched_names[0])}" if unmatched_names else ""
        labels = list(dict.fromkeys(score.model for series in series_list for score in series.scores))
        suggestion = format_suggestion(edit.models[0].version if edit.models else "", labels)
        raise CannotRun(
            f"The source has no score{subject} of any model in the pack.",
            f"Add the model to `models`, or give its label with `--name ID=LABEL`. {suggestion}",
        )
    return matches


def _match_pack_models(edit: PackEdit, series: ScoreSeries) -> dict[str, SeriesScore]:
    """Return the scores in `series` of the pack's models."""
    scores: dict[str, SeriesScore] = {}
    file_name = series.files[0].name
    for model in edit.models:
        if edit.options.model not in (None, model.id):
            continue
        score, match = find_model_score(series, model, edit.options.names.get(model.id))
        if score is None and match.candidates:
            message = f"In {file_name}, model {quote_value(model.id)} could be {_format_choices(match.candidates)}."
            raise CannotRun(message, f'Choose with `--name "{model.id}=LABEL"`.')
        if score is None:
            continue
        if other_id := next((other_id for other_id, other_score in scores.items() if other_score is score), None):
            message = (
                f"The label {quote_value(score.model)} could be {quote_value(other_id)} or {quote_value(model.id)}."
            )
            raise CannotRun(message, "Choose with `--model ID`.")
        scores[model.id] = score
    return scores


def _match_logged_models(edit: PackEdit, series: ScoreSeries) -> dict[str, SeriesScore]:
    """Return the scores in `series`, which a harness logged, adding any model that the pack lacks."""
    models = [edit.find_or_add_model(score.model, score.model) for score in series.scores]
    return {model.id if model else UNKNOWN_MODEL_ID: score for model, score in zip(models, series.scores, strict=True)}


def _require_unit(edit: PackEdit, series: ScoreSeries) -> ScoreSeries:
    """Return `series` with the unit and the benchmark that a table leaves open, or raise CannotRun to ask for them."""
    if series.benchmark is None:
        raise CannotRun(
            f"{series.files[0].name} does not say which benchmark it reports.", "Name it with `--benchmark NAME`."
        )
    if series.unit is None and edit.options.unit is None and not series.is_logged:
        message = f"{series.files[0].name} gives no unit for {quote_value(series.label)}."
        raise CannotRun(message, "Choose with `--unit`: `percent`, `fraction`, `points` or another unit.")
    return replace(series, unit=series.unit or edit.options.unit)


def _format_choices(labels: Sequence[str]) -> str:
    choices = [quote_value(label, 100) for label in labels[:_MAX_LISTED_COUNT]]
    omitted_count = len(labels) - len(choices)
    return format_list([*choices, *([f"one of {omitted_count:,} more"] if omitted_count else [])], "or")
