"""The YAML of imported figures: the facts that the source and the catalogue give, and prompts for the rest."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from evidencepack.catalogue.versions import find_version, list_version_facts
from evidencepack.importer.evaluations import BETTER_BY_LOWER_FLAG
from evidencepack.importer.naming import strip_directories
from evidencepack.importer.series_selection import ChosenSeries
from evidencepack.importer.yaml_writer import YamlEntry, format_prompt
from evidencepack.pack.schema.figure import OPINION_JUDGES, Figure, get_benchmark_kind
from evidencepack.published.labels import find_entry
from evidencepack.published.lookup import SeriesQuery, find_series
from evidencepack.published.series import ScoreSeries, SeriesScore
from evidencepack.tables.columns import format_cell

_CLASSES_BY_SELF_REPORT = frozendict(
    {True: "vendor-claim", False: "benchmark", None: format_prompt("benchmark (independently run) or vendor-claim")}
)
_MAX_DECIMALS = 4


def build_facts(chosen: ChosenSeries, figure_id: str, *, is_saved: bool) -> YamlEntry:
    """Return the fields of the figure `figure_id` that are specific to its series, except `scores`."""
    series, entry = chosen.series, find_entry(chosen.series.benchmark)
    benchmark, version_name, facts = series.benchmark or "", series.version, {}
    if entry:
        version = find_version(entry, version_name or benchmark)
        version = version or (entry.versions[0] if len(entry.versions) == 1 and not version_name else None)
        version_name = version_name or (version.name if version else None)
        facts = list_version_facts(entry, version)
    choices = " or ".join(version.name for version in entry.versions) if entry else ""
    judge_kind = series.judge_kind or facts.get(("judge", "kind"))
    judge_name = series.judge_name or facts.get(("judge", "name")) or format_prompt("the judge's exact snapshot")
    matches = find_series(chosen.source_series, SeriesQuery(benchmark, series.metric, version_name or ""))
    figure: YamlEntry = {
        "id": figure_id,
        "benchmark": benchmark,
        "metric": series.metric,
        "unit": series.unit or format_prompt("percent, fraction, points or another unit"),
        "better": BETTER_BY_LOWER_FLAG[series.lower_is_better] if series.is_logged else None,
        "source": {"label": series.label} if is_saved and len(matches) > 1 else None,
        "prompt_set": {
            "version": version_name or format_prompt(choices or "the release of the prompts"),
            "date": _get_prompt_set_date(series, version_name, facts),
        },
        "judge": {
            "kind": judge_kind or format_prompt("reference (an answer key), llm, crowd or human"),
            "name": judge_name if judge_kind == "llm" else None,
        },
    }
    measure = Figure.model_construct(benchmark=benchmark, metric=series.metric, unit=series.unit or "").resolved_measure
    if measure == "absolute" and judge_kind in OPINION_JUDGES and not entry:
        figure["measure"] = format_prompt("absolute, win-rate, rating or rank")
    if measure == "win-rate":
        figure["baseline"] = facts.get(("baseline",)) or format_prompt("the opponent")
    if measure == "win-rate" or (measure == "rating" and judge_kind == "crowd"):
        figure["style_control"] = series.style_control or format_prompt("true or false")
    return figure


def _get_prompt_set_date(series: ScoreSeries, version_name: str | None, facts: Mapping[tuple[str, ...], str]) -> object:
    if version_name == "live":
        return series.date or format_prompt("the date of the snapshot")
    entry = None if version_name else find_entry(series.benchmark)
    if entry and (dates := [f"{version.date} for {version.name}" for version in entry.versions if version.date]):
        return format_prompt(" or ".join(dates))
    return facts.get(("prompt_set", "date"))


def build_source_facts(series: ScoreSeries, file_name: str | None, original_path: Path) -> YamlEntry:
    """Return the `class` and `source` of `series`, whose saved copy is `file_name`."""
    citation = series.citation or f"{series.format_name} in {original_path.name}"
    return {
        "class": _CLASSES_BY_SELF_REPORT[series.is_self_reported],
        "source": {
            "citation": strip_directories(citation),
            "date": series.date or format_prompt("when it was published or read"),
            "url": series.url,
            "file": file_name,
        },
    }


def build_scores(chosen: ChosenSeries, *, needs_interval: bool, by_label: bool = False) -> list[YamlEntry]:
    """Return the `scores` of `chosen`. Each names its model by id or, for a facts file, `by_label`."""
    return [
        _build_score(score.model if by_label else model_id, score, needs_interval=needs_interval)
        for model_id, score in chosen.scores.items()
    ]


def _build_score(model: str, score: SeriesScore, *, needs_interval: bool) -> YamlEntry:
    decimals = score.decimals
    if decimals is not None and decimals > _MAX_DECIMALS:  # a float that was exported unrounded
        decimals = _MAX_DECIMALS if abs(score.value) <= 1 else 2 if abs(score.value) <= 100 else 1

    def format_number(value: float) -> str:
        return format_cell(value) if decimals is None else f"{value:.{decimals}f}"

    interval: YamlEntry | None = {"unknown": "The source gives no interval."} if needs_interval else None
    if score.interval:
        low, high, level = score.interval
        format_bound = format_number if decimals != score.decimals else format_cell
        interval = {"low": format_bound(low), "high": format_bound(high), "level": format_cell(float(level))}
    return {"model": model, "value": format_number(score.value), "interval": interval}


def build_fact_prompts(figures: Sequence[YamlEntry]) -> list[YamlEntry]:
    """Return `ids` entries that ask once for each fact that several of `figures` lack."""
    undated_ids = [figure["id"] for figure in figures if figure["prompt_set"]["date"] is None]
    date = {"unknown": format_prompt("say why, or give each figure the date of its prompts")}
    bias = {"bias": format_prompt("what the judge favours")}
    return [
        *([{"ids": undated_ids, "prompt_set": {"date": date}}] if undated_ids else []),
        *({"ids": ids, "judge": bias} for ids in _group_ids_by_kind(_list_opinion_figures(figures), by_judge=True)),
    ]


def build_judgement_prompts(figures: Sequence[YamlEntry]) -> tuple[YamlEntry, list[YamlEntry]]:
    """Return the prompts for the author's judgements on `figures`: those for all, and `ids` entries for each kind."""
    mismatch = {
        "distance": format_prompt("near, partial or far"),
        "statement": format_prompt("how the task differs from the deployment's"),
    }
    kinds = _group_ids_by_kind(figures)
    shared_fields = {
        "role": format_prompt("shortlist, context or excluded"),
        "not_covered": [format_prompt("what these scores say nothing about")],
        "alongside": [format_prompt("the ids of the own evals that stand beside them")],
        "task_mismatch": mismatch if len(kinds) == 1 else None,
    }
    opinion_ids = _group_ids_by_kind(_list_opinion_figures(figures), by_judge=True)
    direction = {"bias_direction": format_prompt("inflates, deflates or unclear")}
    entries = {tuple(ids): {"ids": ids, "task_mismatch": mismatch} for ids in kinds if len(kinds) > 1}
    for ids in opinion_ids:
        entries.setdefault(tuple(ids), {"ids": ids})["judge"] = direction
    return shared_fields, list(entries.values())


def merge_id_entries(entries: Sequence[YamlEntry]) -> list[YamlEntry]:
    """Merge those of `entries` that have the same `ids`, and their `judge` blocks, into the first of them."""
    merged: dict[object, YamlEntry] = {}
    for index, entry in enumerate(entries):
        key = tuple(entry["ids"]) if "ids" in entry else index
        earlier = merged.get(key, {})
        merged[key] = earlier | entry
        if earlier.get("judge") and entry.get("judge"):
            merged[key]["judge"] = earlier["judge"] | entry["judge"]
    return list(merged.values())


def _list_opinion_figures(figures: Sequence[YamlEntry]) -> list[YamlEntry]:
    return [figure for figure in figures if (figure.get("judge") or {}).get("kind") in OPINION_JUDGES]


def _group_ids_by_kind(figures: Sequence[YamlEntry], *, by_judge: bool = False) -> list[list[str]]:
    """Group the ids of `figures` by the kind of their judge if `by_judge`, otherwise by the kind of their benchmark."""
    ids_by_kind: dict[str, list[str]] = {}
    for figure in figures:
        judge_kind = (figure.get("judge") or {}).get("kind", "")
        kind = judge_kind if by_judge else get_benchmark_kind(figure["benchmark"], judge_kind)
        ids_by_kind.setdefault(kind, []).append(figure["id"])
    return list(ids_by_kind.values())
