"""Redaction of the rejected scores in a pack that has errors, so that neither a draft nor the API shows them."""

import re
from collections.abc import Collection
from dataclasses import replace

from evidencepack.analysis.figure_logs import list_figure_scores
from evidencepack.analysis.results import Analysis
from evidencepack.diagnostics.findings import KeyPath
from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.pack.loaded_pack import LoadedPack
from evidencepack.pack.schema.figure import Figure
from evidencepack.pack.schema.numbers import Number
from evidencepack.pack.traversal import is_reference, rewrite_texts, walk_values
from evidencepack.stats.rounding import is_valid_rounding
from evidencepack.validation.checked_pack import CheckedPack
from evidencepack.validation.context import RuleContext
from evidencepack.validation.pack_text import replace_spans

WITHHELD = "(withheld)"
_NUMBER_PATTERN = compile_lazily(r"\[@[^\]]*\]|`[\w.@:/+-]*[^\W\d_][\w.@:/+-]*`|(?P<number>\d+(?:[.,]\d+)*%?)")
"""Citations and quoted ids are matched only to skip their digits."""


def can_render_draft(loaded: LoadedPack) -> bool:
    """Return True if `loaded` has no placeholder, other than in a figure's scores, which a draft omits."""
    if not loaded.invalid_paths:
        return True
    present_paths = {key_path for key_path, value in walk_values(loaded.pack) if value not in (None, (), {})}
    return all(key_path[:3:2] == ("figures", "scores") for key_path in loaded.invalid_paths & present_paths)


def redact_rejected_scores(checked: CheckedPack, context: RuleContext) -> CheckedPack:
    """Return `checked` without the scores that its errors reject.

    Any error rejects a figure. Only an unwaivable error rejects an eval, because a failed criterion must still show.
    """
    loaded, errors = context.loaded, checked.errors
    invalid_targets = set(map(loaded.get_waiver_target, loaded.invalid_paths))
    figure_ids = invalid_targets | {error.target for error in errors}
    rejected_ids = invalid_targets | {error.target for error in errors if not context.rules[error.rule].waivable}
    evaluation_ids = {evaluation.id for evaluation in checked.pack.evals} - rejected_ids
    rejected_paths = {key_path for finding, key_path in context.text.findings.items() if finding in errors}

    # A rejected value is also removed where nothing marks it as a score, such as in a URL.
    rejected_values = [
        value.value
        for figure in checked.pack.figures
        if figure.id in figure_ids
        for key_path, value in walk_values(list_figure_scores(figure, checked.analysis.recomputed))
        if isinstance(value, Number) and key_path[-1] != "level"
    ]

    def redact_text(key_path: KeyPath, text: str) -> str:
        if is_reference(key_path) or "conditions" in key_path:
            return text
        if key_path in rejected_paths:
            return _mask_numbers(text)
        spans = checked.score_spans.get(key_path, ())
        text = replace_spans(text, [span for span in spans if figure_ids.intersection(span.figure_ids)], WITHHELD)
        return _mask_numbers(text, rejected_values)

    figures = tuple(_remove_numbers(figure) if figure.id in figure_ids else figure for figure in checked.pack.figures)
    pack = rewrite_texts(checked.pack.model_copy(update={"figures": figures}), redact_text)
    analysis = _filter_analysis(checked.analysis, evaluation_ids, {figure.id for figure in figures} - figure_ids)
    gap_reasons = {
        gap.topic: " ".join(other.reason for other in pack.gaps if other.topic == gap.topic) for gap in pack.gaps
    }
    return replace(
        checked,
        pack=pack,
        analysis=analysis._replace(
            coverage=tuple(row._replace(gap=gap_reasons.get(row.topic)) for row in checked.analysis.coverage)
        ),
        cases={key: cases for key, cases in checked.cases.items() if pack.evals[key[0]].id in evaluation_ids},
        applied_waivers=tuple(
            applied._replace(waiver=pack.waivers[checked.pack.waivers.index(applied.waiver)])
            for applied in checked.applied_waivers
        ),
        context=None,
    )


def redact_error_messages(checked: CheckedPack) -> CheckedPack:
    """Return `checked` without numbers, hints and excerpts in its errors, which may quote a rejected score."""
    findings = (
        finding._replace(
            message=_mask_numbers(finding.message), help="", location=finding.location._replace(excerpt=None)
        )
        if finding.severity == "error"
        else finding
        for finding in checked.findings
    )
    return replace(checked, findings=tuple(findings))


def _filter_analysis(analysis: Analysis, evaluation_ids: Collection[str], figure_ids: Collection[str]) -> Analysis:
    """Return the parts of `analysis` that concern only `evaluation_ids` and `figure_ids`.

    The result is built from an empty `Analysis`, so a field that is not listed here is omitted from a draft.
    """
    refs = {result.ref for result in analysis.results if result.eval in evaluation_ids}
    return Analysis(
        results=tuple(result for result in analysis.results if result.ref in refs),
        comparisons=tuple(comparison for comparison in analysis.comparisons if comparison.ref in refs),
        claims=tuple(claim for claim in analysis.claims if claim.comparison.ref in refs),
        grader_checks=tuple(check for check in analysis.grader_checks if check.eval in evaluation_ids),
        arm_balances=tuple(balance for balance in analysis.arm_balances if balance.eval in evaluation_ids),
        stages=tuple(
            stage._replace(results=tuple(result for result in stage.results if result.ref in refs))
            for stage in analysis.stages
        ),
        orders=tuple(order for order in analysis.orders if order.ref in refs and order.figure in figure_ids),
        id_overlaps=tuple(overlap for overlap in analysis.id_overlaps if overlap.eval in evaluation_ids),
        row_filters=tuple(entry for entry in analysis.row_filters if entry.eval in evaluation_ids),
        recomputed=tuple(entry for entry in analysis.recomputed if entry.figure in figure_ids),
    )


def _remove_numbers(figure: Figure) -> Figure:
    """Return `figure` with every field that contains a number reset to its default."""
    field_names = {str(key_path[0]) for key_path, value in walk_values(figure) if isinstance(value, Number)}
    return figure.model_copy(update={name: Figure.model_fields[name].default for name in field_names})


def _mask_numbers(text: str, values: Collection[float] | None = None) -> str:
    """Replace each number in `text` that is a rounding of one of `values`, or every number if `values` is None."""

    def mask_match(match: re.Match[str]) -> str:
        return WITHHELD if match["number"] and (values is None or _is_rounding(match["number"], values)) else match[0]

    return _NUMBER_PATTERN.sub(mask_match, text)


def _is_rounding(literal: str, values: Collection[float]) -> bool:
    """Return True if `literal` gives one of `values` to two or more digits, with either decimal mark or scale."""
    for normalized in (literal.replace(",", ""), literal.replace(".", "").replace(",", ".")):
        integer_part, _, decimals = normalized.rstrip("%").partition(".")
        if "." not in decimals and len((integer_part + decimals).lstrip("0")) > 1:
            number = float(f"{integer_part}.{decimals}")
            scaled_values = (abs(value) * factor for value in values for factor in (1, 100, 0.01))
            if any(is_valid_rounding(value, number, len(decimals)) for value in scaled_values):
                return True
    return False
