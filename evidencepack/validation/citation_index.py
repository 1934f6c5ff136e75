"""Conversion of a pack and its results to the plain records that cited text is checked against."""

from collections.abc import Iterable, Iterator

from evidencepack.analysis.figure_logs import list_figure_scores
from evidencepack.analysis.results import Analysis, Estimate, Result
from evidencepack.linter.citations.targets import CitationIndex, CitationTarget, SliceKey, TargetValue
from evidencepack.pack.loaded_pack import LoadedPack
from evidencepack.pack.schema.evaluation import Eval
from evidencepack.pack.schema.figure import Figure, PublishedInterval, get_unit_kind
from evidencepack.pack.schema.metric import Metric
from evidencepack.pack.schema.pack import Pack
from evidencepack.validation.messages import describe_worst_case
from evidencepack.validation.rules import invalid_pack
lazy from evidencepack.validation.checked_pack import CheckedPack


def build_citation_index(checked: CheckedPack) -> CitationIndex:
    """Index `checked` for a linted document. An invalid figure or an unreadable result supports no claim."""
    violated_rules = {error.target: error.rule for error in checked.errors}
    # A schema error has no target, so it can be in any figure.
    default_rule = invalid_pack.RULE.id if any(error.rule == invalid_pack.RULE.id for error in checked.errors) else None
    targets = [target._replace(values=target.values or ()) for target in _iter_metrics(checked.pack, checked.analysis)]
    for figure in checked.pack.figures:
        target, rule_id = _convert_figure(figure, checked.analysis), violated_rules.get(figure.id, default_rule)
        targets.append(target._replace(values=None, violated_rule=rule_id) if rule_id else target)
    return _create_index(checked.pack, targets)


def build_internal_citation_index(loaded: LoadedPack, analysis: Analysis) -> CitationIndex:
    """Index `loaded` for its own text. An invalid item has a finding already, so citing it adds none."""
    figures = [_convert_figure(figure, analysis) for figure in loaded.pack.figures]
    figures = [
        target if loaded.is_subtree_valid("figures", index) else target._replace(values=None)
        for index, target in enumerate(figures)
    ]
    return _create_index(loaded.pack, [*figures, *_iter_metrics(loaded.pack, analysis)])


def _create_index(pack: Pack, targets: Iterable[CitationTarget]) -> CitationIndex:
    model_names = {
        model.id: [model.id, model.name, model.version, model.name.partition(" ")[0], *filter(None, [model.family])]
        for model in pack.models
    }
    return CitationIndex({target.ref: target for target in targets}, model_names)


def _convert_figure(figure: Figure, analysis: Analysis) -> CitationTarget:
    values = []
    for score in list_figure_scores(figure, analysis.recomputed):
        interval = score.interval
        bounds = (interval.low.value, interval.high.value) if isinstance(interval, PublishedInterval) else ()
        values.append(TargetValue(score.model, score.value.value, bounds))
    setup = {
        "version": figure.prompt_set and (figure.prompt_set.version, figure.prompt_set.date),
        "judge": figure.judge and (figure.judge.kind, figure.judge.name),
        "baseline": figure.baseline,
        "style control": figure.style_control,
    }
    return CitationTarget(
        figure.id,
        get_unit_kind(figure.unit) or figure.unit,
        values,
        benchmark=figure.benchmark,
        measure=figure.resolved_measure,
        setup={name: str(value).casefold() for name, value in setup.items()},
        version=str(figure.prompt_set.version) if figure.prompt_set else None,
        higher_is_better=figure.direction == "higher",
        title=figure.metric,
    )


def _iter_metrics(pack: Pack, analysis: Analysis) -> Iterator[CitationTarget]:
    for ref, (evaluation, metric) in pack.index_metrics_by_ref().items():
        results = [result for result in analysis.results if result.ref == ref]
        subjects = {(source.model, evaluation.get_stage(source)) for source in evaluation.results}
        is_complete = bool(results) and len(results) >= len(subjects)
        requirement = metric.requirement
        limit = abs(requirement.limit) if requirement and requirement.kind != "failure-count" else None
        comparisons = {
            frozenset((comparison.first, comparison.second)): comparison
            for comparison in (*analysis.comparisons, *(claim.comparison for claim in analysis.claims))
            if comparison.ref == ref
        }
        yield CitationTarget(
            ref,
            "fraction" if metric.is_proportion else get_unit_kind(metric.unit) or metric.unit or "",
            [*_iter_values(result, evaluation, metric) for result in results] if is_complete else None,
            limit if metric.threshold is None else metric.threshold,
            higher_is_better=metric.direction == "higher",
            title=metric.title,
            significance={pair: comparison.is_significant for pair, comparison in comparisons.items()},
            reference_model=requirement.reference_model if requirement else None,
            failed_worst_cases={
                pair: describe_worst_case(pack, comparison)
                for pair, comparison in comparisons.items()
                if comparison.fails_worst_case
            },
        )


def _iter_values(result: Result, evaluation: Eval, metric: Metric) -> Iterator[TargetValue]:
    """Yield the overall value of `result`, then that of each slice and each period."""
    entries: list[tuple[Estimate, str | None, SliceKey | None, int]] = [
        (result.estimate, result.verdict, None, result.missing),
        *((item.estimate, item.verdict, SliceKey(item.column, item.label), result.missing) for item in result.slices),
        *(
            (item.estimate, item.verdict, SliceKey("period", item.period.label), item.missing)
            for item in result.periods
        ),
    ]
    low, high = metric.value_range
    for estimate, verdict, key, blank_count in entries:
        if estimate.value is not None:
            bounds = [bound for bound in (estimate.low, estimate.high) if bound is not None]
            sizes = [estimate.n, *filter(None, [estimate.clusters, *(() if key else (result.total, result.row_count))])]
            margin = (high - low) * blank_count / max(1, estimate.n) if blank_count else 0
            worse_margin, better_margin = 0 if evaluation.missing == "fail" else margin, margin
            margins = (worse_margin, better_margin) if metric.sign > 0 else (better_margin, worse_margin)
            yield TargetValue(result.model, estimate.value, bounds, sizes, verdict, key, margins)
