"""Compare a figure's scores with its saved source."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from evidencepack.catalogue.model_labels import match_model_label
from evidencepack.diagnostics.findings import KeyPath
from evidencepack.diagnostics.text_formatting import format_list, format_suggestion, quote_value
from evidencepack.pack.schema.figure import Figure, PublishedInterval, PublishedScore, Source, get_unit_kind
from evidencepack.pack.schema.numbers import Number
from evidencepack.pack.schema.pack import Model
from evidencepack.published.lookup import create_series_query, find_model_score, find_series
from evidencepack.published.series import ScoreSeries, SeriesScore

_SCALE_FACTORS = {("fraction", "percent"): 100, ("percent", "fraction"): 0.01}
_CORRECTION_HINT = "Copy the value from the source, or save the copy of the source that you mean."


class Mismatch(NamedTuple):
    key_path: KeyPath
    """Relative to the figure."""
    message: str
    hint: str


def compare_figure(
    figure: Figure, source: Source, models: Sequence[Model], series_list: Sequence[ScoreSeries]
) -> Iterator[Mismatch]:
    """Yield each way in which `figure` differs from `series_list`, the content of its `source`."""
    candidates = find_series(series_list, create_series_query(figure, source.label))
    if figure.scores and not candidates:
        hint = format_suggestion(source.label or figure.benchmark, (series.label for series in series_list))
        yield Mismatch(
            ("source", "label") if source.label else ("benchmark",),
            f"{quote_value(source.file)} lacks the benchmark, version or metric of {quote_value(figure.id)}.",
            hint if series_list else "Save the table as Markdown, HTML, CSV, JSON or xlsx, or delete `source.file`.",
        )
        return
    for index, score in enumerate(figure.scores):
        if model := next((model for model in models if model.id == score.model), None):
            mismatch = _check_chosen_label(model, models, source) or _compare_score(
                figure, source, score, model, candidates
            )
            if mismatch:
                yield mismatch._replace(key_path=("scores", index, *mismatch.key_path))


def _check_chosen_label(model: Model, models: Sequence[Model], source: Source) -> Mismatch | None:
    """Return a mismatch if `source.names` gives `model` a label that identifies only another of `models`."""
    label = source.names.get(model.id)
    owners = [
        other.id for other in models if label and match_model_label([label], other.version, other.name).candidates
    ]
    if not owners or model.id in owners:
        return None
    message = f"`source.names` gives {quote_value(model.id)} the label of {quote_value(owners[0])}."
    return Mismatch(("model",), message, "Give each model its own label.")


def _compare_score(
    figure: Figure, source: Source, score: PublishedScore, model: Model, candidates: list[ScoreSeries]
) -> Mismatch | None:
    file, subject = quote_value(source.file), f"{quote_value(model.id)} in figure {quote_value(figure.id)}"
    matches: list[tuple[ScoreSeries, SeriesScore]] = []
    for series in candidates:
        source_score, label_match = find_model_score(series, model, source.names.get(model.id))
        if source_score:
            matches.append((series, source_score))
        elif label_match.candidates:
            choices = format_list(map(quote_value, label_match.candidates), "or")
            return Mismatch(
                ("model",),
                f"In {file}, {subject} could be {choices}.",
                f"Choose with `source.names: {{{model.id}: LABEL}}`.",
            )
    if not matches:
        labels = dict.fromkeys(other.model for series in candidates for other in series.scores)
        hint = f"If it has another label there, add `source.names: {{{model.id}: LABEL}}`. "
        hint += format_suggestion(model.version, labels)
        return Mismatch(("model",), f"{file} has no score for {subject}.", hint)
    if len({source_score.value for _, source_score in matches}) > 1:
        choices = format_list((quote_value(series.label, 100) for series, _ in matches), "or")
        return Mismatch(("value",), f"{file} has several scores for {subject}.", f"Set `source.label` to {choices}.")
    series, source_score = matches[0]
    factor = _SCALE_FACTORS.get((series.unit or "", get_unit_kind(figure.unit) or ""), 1)
    if not _is_rounded_value(score.value, source_score.value * factor):
        message = f"The score of {subject} is {score.value}, but {file} gives {source_score.value * factor:.10g}."
        is_unscaled = series.unit is None and _is_rounded_value(score.value, source_score.value * 100)
        hint = "The source does not say that this is a fraction. Write it as the source does, with `unit: fraction`."
        return Mismatch(("value",), message, hint if is_unscaled else _CORRECTION_HINT)
    if isinstance(score.interval, PublishedInterval) and (interval := source_score.interval):
        low, high = interval.low * factor, interval.high * factor
        if not (_is_rounded_value(score.interval.low, low) and _is_rounded_value(score.interval.high, high)):
            message = f"The interval of {subject} differs from that in {file}, which is {low:.7g} to {high:.7g}."
            return Mismatch(("interval",), message, _CORRECTION_HINT)
    return None


def _is_rounded_value(number: Number, value: float) -> bool:
    """Return True if `value` rounds to `number` at the precision with which `number` is written."""
    return abs(number.value - value) <= 0.5 * 10.0 ** -max(number.decimals, 0) + 1e-9
