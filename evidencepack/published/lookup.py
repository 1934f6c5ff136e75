"""Find a figure's scores in the series of its saved source."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from evidencepack.catalogue.benchmark import normalize_benchmark_name
from evidencepack.catalogue.model_labels import LabelMatch, match_model_label
from evidencepack.catalogue.versions import find_version, find_years
from evidencepack.pack.schema.figure import Figure
from evidencepack.pack.schema.pack import Model
from evidencepack.published.labels import find_catalogue_metric, find_entry, get_benchmark_key
from evidencepack.published.matrix import ModelPredicate
from evidencepack.published.series import ScoreSeries, SeriesScore


class SeriesQuery(NamedTuple):
    """The fields of a figure that identify a series."""

    benchmark: str
    metric: str
    version: str = ""
    label: str | None = None


def create_series_query(figure: Figure, label: str | None = None) -> SeriesQuery:
    """Return the query for the series of `figure`, which has the header `label` if that is given."""
    version = figure.prompt_set.version if figure.prompt_set else None
    return SeriesQuery(figure.benchmark, figure.metric, version if isinstance(version, str) else "", label)


def find_series(series_list: Sequence[ScoreSeries], query: SeriesQuery) -> list[ScoreSeries]:
    """Return the items of `series_list` that best match `query`. None contradicts its benchmark, version or metric."""
    matches = [series for series in series_list if has_benchmark(series, query.benchmark, query.version)]
    matches = [series for series in matches if not _has_other_metric(series, query.metric)]
    if query.label is not None:
        return [series for series in matches if is_same_name(series.label, query.label)]
    matches = [series for series in matches if is_same_name(series.benchmark, query.benchmark)] or matches
    return [series for series in matches if is_same_name(series.metric, query.metric)] or matches


def has_benchmark(series: ScoreSeries, benchmark: str, version: str = "") -> bool:
    """Return True if `series` can be `version` of `benchmark`."""
    entry = find_entry(benchmark)
    if series.benchmark is None or (series.is_benchmark_implied and entry is None):
        return True
    if get_benchmark_key(series.benchmark) != get_benchmark_key(benchmark):
        return False
    years = find_years(series.benchmark), find_years(benchmark)
    if all(years) and years[0] != years[1]:
        return False
    source_version = entry and find_version(entry, series.benchmark)
    stated_versions = {find_version(entry, text) for text in (benchmark, version)} if entry else set()
    return not source_version or stated_versions <= {source_version, None}


def find_model_score(
    series: ScoreSeries, model: Model, chosen_label: str | None
) -> tuple[SeriesScore | None, LabelMatch]:
    """Return the score of `model` in `series`, if exactly one label identifies it, and the match of labels."""
    match = match_model_label((score.model for score in series.scores), model.version, model.name, chosen_label)
    return next((score for score in series.scores if score.model == match.label), None), match


def create_model_predicate(models: Sequence[Model], chosen_labels: Sequence[str] = ()) -> ModelPredicate:
    """Return a function that tells whether a header is one of `models` or of `chosen_labels`."""

    @cache
    def is_pack_model(label: str) -> bool:
        if any(is_same_name(label, chosen_label) for chosen_label in chosen_labels):
            return True
        return any(match_model_label([label], model.version, model.name).candidates for model in models)

    return is_pack_model


def is_same_name(first: str | None, second: str) -> bool:
    """Return True if the names `first` and `second` differ only in letter case, spacing and punctuation."""
    return first is not None and normalize_benchmark_name(first) == normalize_benchmark_name(second)


def _has_other_metric(series: ScoreSeries, metric: str) -> bool:
    """Return True if `metric` is known to differ from that of `series`, as `pass@1` does from `cons@64`."""
    samplings = [re.findall(r"[a-z]+ ?[@^] ?\d+", text.lower()) for text in (series.metric, metric)]
    if all(samplings) and not is_same_name(samplings[0][0], samplings[1][0]):
        return True
    known_metrics = {find_catalogue_metric(series.benchmark, text) for text in (series.metric, metric)}
    return len(known_metrics - {None}) > 1
