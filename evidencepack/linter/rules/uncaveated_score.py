"""Text states a benchmark score with neither a citation nor its caveats.

A bare score reads as a measure of fitness, although it was measured on other prompts, for another task, and often by a
biased judge.

Cite a figure of the pack, or put a labelled block in the same section: `Prompt set:`, `Task mismatch:`, `Own eval:`
and, for a judged benchmark, `Judge:` and `Judge bias:`. Caveats in running English are recognised on a best-effort
basis. A citation counts only if `lint` is given the pack and the figure passes the pack's rules.

Bad:
    Marlin scored 82% on Arena-Hard.

Good:
    Marlin has an 82% win rate on Arena-Hard [@arena-hard].
"""

from collections.abc import Iterator, Sequence

from evidencepack.catalogue.benchmark import Version
from evidencepack.diagnostics.text_formatting import format_list, quote_value
from evidencepack.linter.context import LintContext
from evidencepack.linter.detection.caveats import Caveat
from evidencepack.linter.detection.mention import BenchmarkMention, normalize_version
from evidencepack.linter.statement import Statement, TextViolation
from evidencepack.linter.text_rule import TextRule

_DESCRIPTIONS: dict[Caveat, str] = {
    "prompt_set": "the prompt set's version or date",
    "judge": "the judge",
    "bias": "the judge's bias",
    "mismatch": "the task mismatch",
    "own_eval": "the own eval",
}


def find_violations(context: LintContext) -> Iterator[TextViolation]:
    for claim in context.statements:
        numbers = [score.number for score in claim.scores] or [item for item in claim.numbers if item.role == "score"]
        invalid = next((target for target in context.get_cited_targets(claim) if target.violated_rule), None)
        if invalid and numbers:
            message = (
                f"[@{invalid.ref}] cannot caveat {quote_value(numbers[0].text)}: it violates `{invalid.violated_rule}`."
            )
            yield TextViolation(claim, *numbers[0][:2], message, "Run `evidencepack check`, and correct the figure.")
        elif claim.scores and not (context.matcher and claim.refs):
            benchmarks = list({score.benchmark.key: score.benchmark for score in claim.scores}.values())
            is_judged = _is_judged(claim, benchmarks)
            mentions = [score.benchmark for score in claim.scores]
            if missing := context.caveats.find_missing(claim.block_index, claim.text, mentions, is_judged=is_judged):
                hint = _suggest_citation(context, claim) + _format_block(benchmarks, is_judged=is_judged)
                yield TextViolation(claim, *numbers[0][:2], _build_message(claim, benchmarks, missing), hint)


def _is_judged(claim: Statement, benchmarks: Sequence[BenchmarkMention]) -> bool:
    """Return True if a model or people judge one of `benchmarks`. Outside the catalogue, `claim` must say so."""
    is_worded_as_judged = any(word in claim.text[:2000].lower() for word in ("win rate", "win-rate", "judge"))
    return any(benchmark.is_judged if benchmark.entry else is_worded_as_judged for benchmark in benchmarks)


def _build_message(claim: Statement, benchmarks: Sequence[BenchmarkMention], missing: list[Caveat]) -> str:
    names = [" ".join(benchmark.name.split()) for benchmark in benchmarks]
    listed = format_list(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} more"])
    subject = f"{quote_value(claim.scores[0].number.text)} is a score"
    if claim.block.kind == "table" or len(names) > 1:
        subject = f"This {'table' if claim.block.kind == 'table' else 'sentence'} gives scores"
    caveats = format_list(_DESCRIPTIONS[caveat] for caveat in missing)
    return f"{subject} on {listed}. Caveats not recognised in its section: {caveats}."


def _suggest_citation(context: LintContext, claim: Statement) -> str:
    if matcher := context.matcher:
        numbers = matcher.find_stated_numbers(claim, context.get_preceding_text(claim))
        if refs := dict.fromkeys([*matcher.find_matching_refs(stated) for stated in numbers if stated.benchmark]):
            citations = " ".join(f"[@{ref}]" for ref in refs)
            return f"The pack has this score: cite {citations} (in a text file, `--fix` does that). Or"
        return "Add the score to the pack and cite it, as in `[@figure-id]`. Or"
    if claim.refs:
        return "A citation counts only when it is resolved: pass `--pack`, or set `pack` in the settings. Or"
    return "Cite a figure, as in `[@figure-id]`, and pass `--pack`. Or"


def _format_block(benchmarks: Sequence[BenchmarkMention], *, is_judged: bool) -> str:
    """Return the labelled block for `benchmarks`, with the facts that the catalogue has for the named version."""
    prompt_set, judge = "<version or date>", "<who or what judged the answers>"
    if len(benchmarks) == 1 and (entry := benchmarks[0].entry):
        stated = benchmarks[0].version
        versions = [item for item in entry.versions if not stated or stated in normalize_version(item.name)]
        choices = [_format_version(version) for version in versions]
        judges = list(dict.fromkeys(version.judge for version in versions if version.judge))
        prompt_set = _format_choices(choices) or prompt_set
        judge = _format_choices(judges or ["crowd votes"] * (entry.judge_kinds == ("crowd",))) or judge
    lines = [
        f"Prompt set: {prompt_set}",
        *([f"Judge: {judge}", "Judge bias: <what the judge favours>"] if is_judged else []),
        "Task mismatch: <how its task differs from yours>",
        "Own eval: <what you tested, and where the results are>",
    ]
    return " complete this block in the same section:" + "".join(f"\n- {line}" for line in lines)


def _format_version(version: Version) -> str:
    return (
        "<date of the leaderboard snapshot>"
        if version.name == "live"
        else ", ".join(filter(None, (version.name, version.date)))
    )


def _format_choices(choices: Sequence[str]) -> str:
    return f"<{' or '.join(choices[-3:])}>" if len(choices) > 1 else "".join(choices)


RULE = TextRule(id="uncaveated-score", severity="error", waivable=False, documentation=__doc__, check=find_violations)
