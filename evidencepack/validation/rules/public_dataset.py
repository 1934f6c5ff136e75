"""An own eval's cases come from a public benchmark.

Running a public set yourself does not make it your task, and the model may have been trained on it.

It fires when the dataset's `name` is a known benchmark, or when `sampling` says that cases were drawn from one. A
denial (“none comes from GSM8K”) and a comparison (“harder than GSM8K”) do not fire it.

Bad:

    evals: [{id: routing, dataset: {name: Word problems, sampling: Drawn at random from the GSM8K test split.}}]

Good:

    evals: [{id: routing, dataset: {name: Closed tickets, sampling: Drawn at random from the quarter.}}]
"""

import re
from collections.abc import Iterator
from functools import cache

from evidencepack.catalogue.benchmark import find_benchmark
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.diagnostics.text_formatting import quote_value
from evidencepack.linter.detection.names import BenchmarkFinder
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule

_SUBSET_WORDS_PATTERN = compile_lazily(
    r"^[\w-]+/|\b(?:an?|the|our|of|from|random|test|dev|validation|split|set|subset|sample|dataset|items|questions)\b",
    re.IGNORECASE,
)
_CLAUSE_BREAK_PATTERN = compile_lazily(
    r"[;:]|[.!?](?:\s|$)|\b(?:but|while|whereas|although|because|so|then)\b|, (?:and|with|which)\b"
)
_NEGATION_PATTERN = compile_lazily(
    r"\b(?:no|not|none|never|nothing|neither|nor|without|unlike|instead|rather|than|like|as in|as with|against|versus"
    r"|vs"
    r"|similar|resembl\w*|modell?ed|inspired|style|format|compar\w*|differ\w*|distinct|separate\w*|disjoint"
    r"|independent\w*"
    r"|overlap\w*|exclud\w*|remov\w*|dedup\w*|decontamin\w*|follow\w*|absent)\b|n['’]t\b",
    re.IGNORECASE,
)
_ORIGIN_PATTERN = compile_lazily(
    r"(?:^|\b(?:from|of|in|uses?|used|using|is|are|reuses?|reused|takes?|took|plus|and))\s*"
    r"(?:(?:the|a|an|all|whole|full|entire|public|official|original|first|random|\d[\d,]*)\s+|[\w-]+/)*$",
    re.IGNORECASE,
)
_DATASET_SUFFIX_PATTERN = compile_lazily(r" (?:benchmark|dataset|(?:test|dev|validation|train\w*) (?:set|split))\b")
_NON_ORIGIN_SUFFIX_PATTERN = compile_lazily(
    r"[ -](?:style|like|inspired|format)\b|(?: \w+){0,3} (?:(?:was|were|is|are) (?:not|never|excluded|removed|dropped"
    r"|left))\b",
    re.IGNORECASE,
)


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each eval whose dataset name or sampling statement identifies a public benchmark."""
    hint = "Build the eval from your own inputs, and list this result under `figures`."
    for index, evaluation in enumerate(context.pack.evals):
        if not (dataset := evaluation.dataset):
            continue
        subject, name = f"Eval {quote_value(evaluation.id)}", dataset.name or ""
        if benchmark := _find_named_benchmark(name):
            yield Violation(
                ("evals", index, "dataset", "name"), f"{subject} runs {benchmark}, a public benchmark.", hint
            )
        elif benchmark := _find_sampled_benchmark(dataset.sampling or ""):
            message = f"{subject} draws its cases from {benchmark}, a public benchmark."
            yield Violation(("evals", index, "dataset", "sampling"), message, hint)


def _find_named_benchmark(dataset_name: str) -> str | None:
    """Return the name of the benchmark of which `dataset_name` is the whole or a part, or None."""
    base_name = _SUBSET_WORDS_PATTERN.sub("", re.split("[,:;]", dataset_name)[0]).strip()
    if benchmark := find_benchmark(dataset_name) or find_benchmark(base_name):
        return benchmark.name
    mentions = _get_finder().find_mentions(base_name)
    return next((mention.name for mention in mentions if mention.name == base_name and not mention.is_ambiguous), None)


@cache
def _get_finder() -> BenchmarkFinder:
    return BenchmarkFinder()


def _find_sampled_benchmark(sampling: str) -> str | None:
    """Return the name of the benchmark that `sampling` gives as the origin of the cases, or None."""
    for mention in _get_finder().find_mentions(sampling):
        start, end = mention.start, mention.end
        if mention.is_ambiguous and not (mention.entry and _DATASET_SUFFIX_PATTERN.match(sampling, end)):
            continue
        clause = _CLAUSE_BREAK_PATTERN.split(sampling[max(0, start - 200) : start])[-1].lstrip()
        is_origin = _ORIGIN_PATTERN.search(clause) and not _NEGATION_PATTERN.search(clause)
        if is_origin and not _NON_ORIGIN_SUFFIX_PATTERN.match(sampling, end):
            return mention.entry.name if mention.entry else mention.name
    return None


RULE = PackRule(id="public-dataset", severity="error", documentation=__doc__, check=find_violations)
