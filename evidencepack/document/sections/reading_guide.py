"""The reading guide and the glossary. Only the terms that this pack's document uses are defined."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from evidencepack.document.blocks import Fact
from evidencepack.document.numbering import Entry, Level
from evidencepack.document.pack_index import PackIndex
from evidencepack.document.text import Status, Text
from evidencepack.document.wording import describe_clusters

ENTRIES = (Entry(Level.SECTION, "reading", "Reading guide and glossary"),)
_GLOSSARY_FILE = Path(__file__).parent.parent / "glossary.yaml"
_GUIDE = (
    t"In a plot the dot is the estimate, the bar its confidence interval and the dashed line the limit: a threshold, "
    t"a margin, zero for a difference or a draw for a win rate. An open square was copied, not recomputed. A "
    t"criterion is {Status('met')} when the confidence bound on its worse side clears the limit, "
    t"{Status('not-met')} when even the other bound fails it, and otherwise {Status('inconclusive')}."
)


@dataclass(frozen=True, kw_only=True)
class ReadingGuide:
    guide: Text
    glossary: tuple[Fact, ...]


def build_reading_guide(index: PackIndex) -> ReadingGuide:
    """Build the guide, with the glossary of the terms that apply to the pack in `index`."""
    results, figures = index.analysis.results, index.pack.figures
    metrics = [metric for _, metric in index.metrics.values()]
    statistics = {metric.statistic for metric in metrics}
    kinds = {metric.requirement.kind for metric in metrics if metric.requirement}
    evaluation_kinds = {evaluation.kind for evaluation in index.pack.evals}
    measures = {figure.resolved_measure for figure in figures}
    is_used = {
        "Baseline": "win-rate" in measures,
        "Confusion matrix": any(result.confusion for result in results),
        "Contamination": bool(figures),
        "Effective sample size": any(describe_clusters(result.estimate) for result in results),
        "F1, AUC": bool(statistics & {"f1", "auc"}),
        "Kappa, alpha": bool(index.analysis.grader_checks) or any(result.rater_agreement for result in results),
        "Limit on failures": "failure-count" in kinds,
        "Non-inferiority": "non-inferiority" in kinds,
        "Held-out": "held-out" in evaluation_kinds,
        "Red-team": "red-team" in evaluation_kinds,
        "Precision, recall": bool(statistics & {"precision", "recall"}),
        "Recall at k, nDCG": any(
            (metric.column or "").casefold().startswith(("recall@", "ndcg")) for metric in metrics
        ),
        "Slice": any(result.slices for result in results),
        "pass^k, pass@k": any(metric.repeats in ("all", "any") for metric in metrics),
        "Percentile": any(metric.statistic_type.quantile for metric in metrics),
        "Rating, rank": bool(measures & {"rating", "rank"}),
        "Required sample size": any(result.verdict == "inconclusive" for result in results),
        "Sample-ratio test": bool(index.analysis.arm_balances),
        "Statistically significant": bool(index.comparisons),
        "Win rate": "win-rate" in measures or "win-rate" in statistics,
    }
    definitions = yaml.load(_GLOSSARY_FILE.read_bytes(), yaml.CSafeLoader)
    glossary = tuple(Fact(term, definition) for term, definition in definitions.items() if is_used.get(term, True))
    return ReadingGuide(guide=_GUIDE, glossary=glossary)
