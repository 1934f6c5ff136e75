"""The benchmark catalogue, as named tuples, so that `lint` can read it without importing pydantic."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import yaml

from evidencepack.diagnostics.lazy_regex import compile_lazily

Measure = Literal["absolute", "win-rate", "rating", "rank"]
JudgeKind = Literal["llm", "crowd", "human", "reference", "instrument"]
Status = Literal["verified", "corroborated"]
"""Verified was read at the source. Corroborated was read in a third party's copy, and is printed as such."""

_DIRECTORY = Path(__file__).parent / "benchmarks"
_IGNORED_CHARACTERS = re.compile(r"[^\w+]|_")


class BenchmarkLimit(NamedTuple):
    text: str
    source: str
    status: Status
    topic: Literal["judge", "prompts", "baseline", "contamination", "reading"]
    """One of the four exclusions, or `reading` for any other limit on how to read a score."""


class Version(NamedTuple):
    name: str
    date: str | None = None
    """A day or a month. `dated_by` says what happened then: announced, paper, deadline…"""
    dated_by: str | None = None
    items: int | None = None
    judge: str | None = None
    baseline: str | None = None
    note: str | None = None
    status: Status = "verified"


class BenchmarkMetric(NamedTuple):
    """One metric of a benchmark. Bounds are on the published scale, so a percentage runs from 0 to 100."""

    name: str
    measure: Measure
    aliases: tuple[str, ...] = ()
    percentage: bool = False
    low: float | None = None
    high: float | None = None


class Benchmark(NamedTuple):
    id: str
    name: str
    aliases: tuple[str, ...]
    summary: str
    source: str
    family: Literal["crowd-arena", "model-judged", "answer-key", "system"]
    judge_kinds: tuple[JudgeKind, ...]
    metrics: tuple[BenchmarkMetric, ...]
    """The headline metric comes first."""
    versions: tuple[Version, ...]
    never_exercises: tuple[str, ...]
    """Deployment traits. This is the project's reading of the published method."""
    limits: tuple[BenchmarkLimit, ...]
    """Within a topic, the most important comes first."""

    def find_metric(self, name: str) -> BenchmarkMetric | None:
        """Return the metric that has `name` as its name or alias."""
        key = normalize_benchmark_name(name)
        matches = (each for each in self.metrics if key in map(normalize_benchmark_name, (each.name, *each.aliases)))
        return next(matches, None)


def normalize_benchmark_name(name: str) -> str:
    """Remove case, spaces and punctuation from `name`. A plus sign is kept, because it names another benchmark."""
    return _IGNORED_CHARACTERS.sub("", name.casefold())


@cache
def load_benchmark_names() -> frozendict[str, str]:
    """Return the benchmark id of every name and alias. Only the lines above each file's `summary` are parsed."""
    paths = sorted(_DIRECTORY.glob("*.yaml"))
    headers = (path.read_bytes().partition(b"\nsummary:")[0] for path in paths)
    documents = yaml.load_all(b"\n---\n".join(headers), yaml.CBaseLoader)
    return frozendict(
        (name, path.stem)
        for path, header in zip(paths, documents, strict=True)
        for name in (header["name"], *header["aliases"])
    )


@cache
def load_benchmark(benchmark_id: str) -> Benchmark:
    """Parse the catalogue file of `benchmark_id`."""
    fields = yaml.load((_DIRECTORY / f"{benchmark_id}.yaml").read_bytes(), yaml.CSafeLoader)
    fields["metrics"] = [BenchmarkMetric(**freeze_lists(item)) for item in fields["metrics"]]
    fields["versions"] = [Version(**item) for item in fields["versions"]]
    fields["limits"] = [BenchmarkLimit(**item) for item in fields["limits"]]
    return Benchmark(id=benchmark_id, **freeze_lists(fields))


def load_benchmarks() -> tuple[Benchmark, ...]:
    """Parse every catalogue file. `load_benchmark_names` is much cheaper where names suffice."""
    return tuple(map(load_benchmark, dict.fromkeys(load_benchmark_names().values())))


def freeze_lists(fields: dict[str, Any]) -> dict[str, Any]:
    """Return `fields` with each list value converted to a tuple."""
    return {key: tuple(value) if isinstance(value, list) else value for key, value in fields.items()}


_QUALIFIER = compile_lazily(
    r"""(?: \([^()]*\)                                    # (5-shot)
          | (?<![^\W_]) (?: (?:\d+|zero|few)[\s_-]?shot | cot | pass[@^]\d+ | benchmark | leaderboard
                          | retail | airline | telecom )
          | (?:v\.?\s?)? \d[\d.-]*                        # v2.0, 2024
        )$""",
    re.IGNORECASE | re.VERBOSE,
)
# Benchmarks outside the catalogue, whose names parse as a catalogue name with a qualifier.
_LOOKALIKES = frozenset({"mtbench101", "mmlucf", "gsm8kplatinum", "livecodebenchpro", "ocrbenchv2", "gaia2"})


@lru_cache(maxsize=1024)
def find_benchmark(name: str) -> Benchmark | None:
    """Return the entry that `name` denotes, ignoring case, punctuation and a trailing version or setting."""
    name = name[:200].strip(" \t\n_,:-")
    if (key := normalize_benchmark_name(name)) in _LOOKALIKES:
        return None
    if benchmark_id := _index_benchmark_ids().get(key):
        return load_benchmark(benchmark_id)
    unqualified = _QUALIFIER.sub("", name)
    return find_benchmark(unqualified) if unqualified != name else None


@cache
def _index_benchmark_ids() -> frozendict[str, str]:
    return frozendict(
        (normalize_benchmark_name(alias), benchmark_id)
        for name, benchmark_id in load_benchmark_names().items()
        for alias in (name, benchmark_id)
    )
