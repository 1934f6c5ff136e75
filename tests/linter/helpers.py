"""A synthetic pack index, and the loader of the labelled corpus."""

from pathlib import Path

from evidencepack.linter.citations.matching import CitationMatcher
from evidencepack.linter.citations.targets import CitationIndex, CitationTarget, SliceKey, TargetValue
from evidencepack.linter.detection.names import BenchmarkFinder
from evidencepack.linter.runner import lint_batch


def create_figure(ref, benchmark, unit, measure, *values, version="v0.1"):
    setup = {"version": version, "judge": "gpt-4-1106-preview"}
    return CitationTarget(ref, unit, values, None, benchmark, measure, setup, version)


BOTH_MODELS = frozenset(("larkspur", "marlin"))
TARGETS = [
    create_figure(
        "arena-hard",
        "Arena-Hard-Auto",
        "percent",
        "win-rate",
        TargetValue("larkspur", 78.4, (76.1, 80.5)),
        TargetValue("marlin", 82.0, (79.9, 84.0)),
    ),
    create_figure("arena-hard-v2", "Arena-Hard", "percent", "win-rate", TargetValue("larkspur", 61.2), version="v2.0"),
    create_figure(
        "arena",
        "Chatbot Arena",
        "points",
        "rating",
        TargetValue("larkspur", 1391),
        TargetValue("marlin", 1396, (1390, 1403)),
    ),
    create_figure("mmlu-pro", "MMLU-Pro", "percent", "absolute", TargetValue("larkspur", 81.3)),
    create_figure("ledger", "Ledger Sums", "fraction", "absolute", TargetValue("marlin", 0.714)),
    create_figure("swe", "SWE-bench", "percent", "absolute", TargetValue("marlin", 64.5), version="Verified"),
    create_figure("aime", "AIME 2024", "percent", "absolute", TargetValue("marlin", 73.3), version="2024"),
    CitationTarget("gsm8k", "percent", None, benchmark="GSM8K", violated_rule="bare-score"),
    CitationTarget(
        "answers.grounded",
        "fraction",
        [
            TargetValue("larkspur", 0.94, (0.8747, 0.9724), (300, 60), "met"),
            TargetValue("larkspur", 0.98, (0.95, 0.99), (250,), "met", SliceKey("language", "en")),
            TargetValue("larkspur", 0.74, (0.60, 0.84), (50,), "not-met", SliceKey("language", "de")),
            TargetValue("larkspur", 0.90, (0.82, 0.95), (100,), "inconclusive", SliceKey("topic", "refunds")),
            TargetValue("marlin", 0.82, (0.74, 0.88), (300, 60), "inconclusive"),
            TargetValue("marlin", 0.80, (0.67, 0.89), (50,), "inconclusive", SliceKey("language", "de")),
        ],
        0.85,
        significance={BOTH_MODELS: True},
    ),
    CitationTarget(
        "refusals.handed-over",
        "fraction",
        [
            TargetValue("larkspur", 0.975, (0.929, 0.991), (120,), "met"),
            TargetValue("marlin", 0.95, (0.895, 0.977), (120,), "inconclusive"),
        ],
        0.9,
        significance={BOTH_MODELS: False},
    ),
    CitationTarget(
        "serving.first-token",
        "ms",
        [
            TargetValue("larkspur", 480.485, (462.4, 530.7), (400,), "met"),
            TargetValue("marlin", 910, (850, 990), (400,), "not-met"),
        ],
        700,
        higher_is_better=False,
    ),
    CitationTarget("retriever.hit", "fraction", [TargetValue(None, 0.92)]),
]
MODEL_NAMES = {"larkspur": ["larkspur", "Larkspur 2"], "marlin": ["marlin", "Marlin Pro"]}
MATCHER = CitationMatcher(CitationIndex({target.ref: target for target in TARGETS}, MODEL_NAMES))
FINDER = BenchmarkFinder()


def lint_path(path, matcher=None):
    [results] = lint_batch([path], matcher.benchmark_finder if matcher else FINDER, matcher)
    return [result.finding for result in results if not result.is_suppressed]


def read_corpus(name):
    """Return the documents in `corpus/<name>.txt`, which has one per line."""
    lines = (Path(__file__).parent / "corpus" / f"{name}.txt").read_text("utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines if line and not line.startswith("//")]
