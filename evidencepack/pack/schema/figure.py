"""The schema of a public figure. Caveats are optional here, so that one rule can list every missing one."""

from collections.abc import Collection
from typing import Any, Literal

from pydantic import ConfigDict, Field

from evidencepack.catalogue.benchmark import (
    Benchmark,
    BenchmarkMetric,
    Measure,
    find_benchmark,
    normalize_benchmark_name,
)
from evidencepack.catalogue.versions import find_version, list_version_facts
from evidencepack.diagnostics.text_formatting import format_list
from evidencepack.pack.schema.values import (
    AnyCase,
    Date,
    DayOrMonth,
    Id,
    Many,
    NumberLiteral,
    OrUnknown,
    Record,
    Text,
    require_in_json_schema,
)

Better = AnyCase[Literal["higher", "lower"]]
OPINION_JUDGES = ("llm", "crowd", "human")

_UNITS = {"%": "percent", "percentage": "percent", "percent": "percent", "fraction": "fraction", "rank": "rank"}
_FAMILIES_BY_JUDGE = {"llm": "model-judged", "crowd": "crowd-arena", "human": "crowd-arena", "instrument": "system"}
_MEASURE_WORDS: dict[str, Measure] = {"winrate": "win-rate", "rating": "rating", "elo": "rating", "rank": "rank"}


def get_unit_kind(unit: str | None) -> str | None:
    """Return `percent`, `fraction` or `rank` for any spelling of these in `unit`, and None for any other unit."""
    return _UNITS.get((unit or "").lower())


def get_benchmark_kind(benchmark: str, judge_kind: str | None) -> str:
    """Return the catalogue family of `benchmark` or, if it has none, the family that `judge_kind` implies."""
    entry = find_benchmark(benchmark)
    return entry.family if entry else _FAMILIES_BY_JUDGE.get(judge_kind or "", "answer-key")


class Source(Record):
    """Where the scores were read."""

    model_config = require_in_json_schema("citation", "date")

    citation: Text | None = Field(None, description="The table, paper or model card, so that a reviewer can find it.")
    date: Date | None = Field(None, description="When it was published or read.")
    url: Text | None = Field(None, description="Its address. It is printed and never fetched.")
    file: Text | None = Field(
        None,
        description="A saved copy, relative to the pack. It enters the manifest, and scores are checked against it.",
    )
    label: Text | None = Field(
        None, description="The figure's row or column header in `file`, if `benchmark` and `metric` match several."
    )
    names: dict[str, Text] = Field(
        {}, description="A model's id to its label in `file`, where that is neither its name nor its version."
    )
    model_versions: dict[str, Text] = Field(
        {}, description="A model's id to the version that was scored. `import --update` writes it on a new version."
    )


class PromptSet(Record):
    """The prompts on which the scores were measured."""

    model_config = require_in_json_schema("version", "date")

    version: OrUnknown[Text] | None = Field(None, description="The release, or `live` for a live arena.")
    date: OrUnknown[DayOrMonth] | None = Field(
        None, description="The day or month of release, such as `2024-04`, or a live arena's snapshot date."
    )


class Judge(Record):
    """Who or what decided that an answer was good."""

    model_config = ConfigDict(
        json_schema_extra={
            "required": ["kind"],
            "allOf": [
                {"if": {"properties": {"kind": {"const": "llm"}}}, "then": {"required": ["name"]}},
                {
                    "if": {"properties": {"kind": {"enum": list(OPINION_JUDGES)}}},
                    "then": {"required": ["bias_direction", "bias"]},
                },
            ],
        }
    )

    kind: AnyCase[Literal["llm", "crowd", "human", "reference", "instrument"]] | None = Field(
        None, description="`reference` is an answer key or tests, and `instrument` a load generator."
    )
    name: OrUnknown[Text] | None = Field(None, description="The judge's exact snapshot. An `llm` judge needs it.")
    bias_direction: AnyCase[Literal["inflates", "deflates", "unclear"]] | None = Field(
        None, description="The judge's effect on the score as evidence for this deployment."
    )
    bias: Text | None = Field(None, description="What the judge favours. An `llm`, `crowd` or `human` judge needs it.")

    @property
    def required_fields(self) -> tuple[str, ...]:
        """The fields that are required for this `kind`."""
        return ("kind", *["name"] * (self.kind == "llm"), *["bias_direction", "bias"] * (self.kind in OPINION_JUDGES))


class TaskMismatch(Record):
    """How the benchmark's task differs from the deployment's."""

    model_config = require_in_json_schema("distance", "statement")

    distance: AnyCase[Literal["near", "partial", "far"]] | None = Field(None, description="How far apart they are.")
    statement: Text | None = Field(None, description="The difference, in the author's words.")


class PublishedInterval(Record):
    """A published interval."""

    low: NumberLiteral = Field(description="The lower end, in the figure's unit.")
    high: NumberLiteral = Field(description="The upper end.")
    level: NumberLiteral = Field(description="The confidence level: 95, 95% or 0.95.")

    @property
    def level_percent(self) -> float:
        return self.level.value * (100 if self.level.value < 1 and not self.level.percent else 1)


class PublishedScore(Record):
    """One model's published score."""

    model: Id = Field(description="The id of one of the pack's models.")
    value: NumberLiteral = Field(description="The score, at its published precision.")
    interval: OrUnknown[PublishedInterval] | None = Field(None, description="A crowd rating needs its interval.")


class Anchor(Record):
    """Shifts every rating so that one model has a given rating, as a published board may do."""

    model: Text = Field(description="Its name in the log.")
    rating: NumberLiteral = Field(description="The rating that it is given.")


class RawLog(Record):
    """The votes or verdicts behind a figure. Paths are relative to the pack, and may be folders."""

    files: Many[Text] = Field(min_length=1, description="Votes or judge logs, in any layout that `rank` reads.")
    where: Many[Text] = Field((), description="Filters, each `COLUMN=VALUE` or `COLUMN!=VALUE`.")
    answers: Text | None = Field(None, description="The models' answers, for style control and length bias.")
    anchor: Anchor | None = Field(None, description="Without it, ratings are centred on 1000.")
    compare: Many[Text] = Field((), description="A second judge's or people's votes on the same pairs, for the audit.")
    names: dict[str, Text] = Field(
        {}, description="A model's id to its name in the log, where that is not its version."
    )


class Figure(Record):
    """One public instrument in one configuration. Only scores within one figure are comparable."""

    model_config = require_in_json_schema(
        "class", "role", "source", "prompt_set", "judge", "task_mismatch", "not_covered", "alongside"
    )

    id: Id = Field(description="The name by which text cites it: `[@id]`.")
    benchmark: Text = Field(description="Matched to the catalogue by alias. One that the catalogue lacks is fine.")
    metric: Text = Field(description="What the number is, such as `win-rate` or `accuracy`.")
    measure: AnyCase[Measure] | None = Field(
        None, description="Needed when a model or people judge, and neither the catalogue nor `metric` settles it."
    )
    class_: AnyCase[Literal["benchmark", "vendor-claim", "observed-pattern"]] | None = Field(
        None, alias="class", description="Independently run, self-reported, or experience that was not measured."
    )
    role: AnyCase[Literal["shortlist", "context", "excluded", "decision"]] | None = Field(
        None,
        description="What the pack uses it for. There is no role that carries the decision.",
        json_schema_extra={"enum": ["shortlist", "context", "excluded"]},
    )
    unit: Text = Field(description="`percent`, `fraction`, `points`, `rank` or free text such as `tokens/s`.")
    better: Better | None = Field(None, description="`higher` unless stated, and `lower` for a rank.")
    source: Source | None = Field(None, description="Where the scores were read.")
    prompt_set: PromptSet | None = Field(None, description="The version and date of the prompts.")
    judge: Judge | None = Field(None, description="Who judged, and which way that moves the score.")
    baseline: OrUnknown[Text] | None = Field(None, description="The opponent. A win rate needs it.")
    style_control: OrUnknown[bool] | None = Field(
        None, description="Whether length and formatting were controlled. A win rate or a crowd rating needs it."
    )
    task_mismatch: TaskMismatch | None = Field(None, description="How its task differs from the deployment's.")
    not_covered: Many[Text] = Field((), description="What the score says nothing about.")
    alongside: Many[Id] = Field((), description="The ids of the own evals that stand beside it.")
    contamination: Text | None = Field(None, description="The author's note, printed beside the catalogue's.")
    log: RawLog | None = Field(None, description="The raw votes of a win rate or a rating, to recompute it from.")
    scores: tuple[PublishedScore, ...] = Field(
        (), description="A score for each model. With a `log` they may be left out."
    )

    @property
    def is_checked_against_source(self) -> bool:
        """Whether `source-mismatch` compares the scores with a saved copy of the source."""
        return bool(self.source and self.source.file and self.scores)

    @property
    def catalogue_entry(self) -> Benchmark | None:
        return find_benchmark(self.benchmark)

    def describe_catalogue_facts(self, key_paths: Collection[str]) -> str:
        """Return a sentence that offers the catalogue's values for the dotted `key_paths`, or "" if it has none.

        The values are those of the version that `prompt_set.version` or `benchmark` names.
        """
        entry, version_name = self.catalogue_entry, self.prompt_set.version if self.prompt_set else None
        version = entry and find_version(entry, version_name if isinstance(version_name, str) else self.benchmark)
        if not entry or not version:
            return ""
        facts = [
            f"`{'.'.join(path)}: {value}`"
            for path, value in list_version_facts(entry, version).items()
            if path[0] in key_paths or ".".join(path) in key_paths
        ]
        subject = f"For {entry.name} {version.name}, the catalogue has"
        return f"{subject} {format_list(facts)}. Use what your source confirms." if facts else ""

    @property
    def implied_measure(self) -> Measure | None:
        """The measure that `unit` or a word of `metric` implies."""
        if get_unit_kind(self.unit) == "rank":
            return "rank"
        words = self.metric.lower().replace("-", " ").replace("_", " ").replace("win rate", "winrate").split()
        return next(
            (_MEASURE_WORDS[word] for word in map(normalize_benchmark_name, words) if word in _MEASURE_WORDS), None
        )

    @property
    def scale(self) -> BenchmarkMetric | None:
        """The catalogue's metric that this figure reports."""
        if not self.catalogue_entry:
            return None
        measure = self.measure or self.implied_measure
        candidates = (scale for scale in self.catalogue_entry.metrics if measure in (None, scale.measure))
        return self.catalogue_entry.find_metric(self.metric) or next(candidates, None)

    @property
    def resolved_measure(self) -> Measure | None:
        """The measure from the catalogue, `measure` or `metric`. None if an opinion judge leaves it open."""
        if self.measure == "rank" or self.implied_measure == "rank":
            return "rank"
        default_measure: Measure | None = None if self.judge and self.judge.kind in OPINION_JUDGES else "absolute"
        return (self.scale and self.scale.measure) or self.measure or self.implied_measure or default_measure

    @property
    def direction(self) -> Literal["higher", "lower"]:
        return self.better or ("lower" if self.resolved_measure == "rank" else "higher")


class FigureGroup(Record):
    """Figures that share fields. Any field of a figure but `id`, `scores` and `log` may be given here for all."""

    model_config = ConfigDict(extra="allow")

    include: Text | None = Field(
        None, description="A facts file, relative to the pack. It has the same form, without the author's judgements."
    )
    only: Many[Id] = Field((), description="The ids of the figures to take from `include`. By default, all.")
    confirmed: bool | None = Field(
        None, description="`import` writes a `TODO` here. Set it to true once you have checked the facts that it wrote."
    )
    figures: tuple[dict[str, Any], ...] = Field(
        (),
        description="Each figure's own fields. An entry with `ids` in place of `id` applies to each of those figures.",
    )
