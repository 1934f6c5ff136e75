"""Public benchmark results. This is the only section that prints a public score, and each stands with its caveats."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from evidencepack.analysis.figure_logs import list_figure_scores
from evidencepack.analysis.results import RecomputedFigure
from evidencepack.diagnostics.text_formatting import format_count, format_list
from evidencepack.document.blocks import Fact, TableView, create_facts
from evidencepack.document.numbering import UNUSED_ANCHOR, Entry, Level
from evidencepack.document.pack_index import PackIndex
from evidencepack.document.sections.figure_scores import (
    build_score_table,
    describe_scores,
    list_ranked_scores,
    list_score_notes,
)
from evidencepack.document.sections.intended_use import TRAIT_NAMES
from evidencepack.document.text import (
    Alert,
    Cited,
    Prose,
    Reference,
    Stated,
    Strong,
    Text,
    Verbatim,
    format_plain_text,
    join_list,
    join_paragraphs,
    join_text,
    quote_list,
    quote_sentence,
    quote_value,
)
from evidencepack.document.wording import describe_judge, describe_judge_bias
from evidencepack.pack.schema.figure import Figure
from evidencepack.pack.schema.values import Month, Unknown
from evidencepack.pack.traversal import format_key_path

type Exposure = Literal["before", "after", "unknown"]

_MAX_FULL_RESULTS = 3
"""With more results on the shortlist than this, all share the table, so that the section stays short."""
_MIN_SHARED_LENGTH = 60
"""A statement of this many characters is printed once, and referred to by the results that share it."""
_CLASSES = frozendict(
    {
        "benchmark": "Run independently.",
        "vendor-claim": "The vendor’s own claim.",
        "observed-pattern": "An observed pattern, not a measurement.",
    }
)
_ROLES = frozendict(shortlist="Used to shortlist.", context="Given as context.", excluded="Excluded from the choice.")
_RELEVANCE = frozendict(
    near="Near to the intended use, so of high relevance.",
    partial="Partly like the intended use, so of some relevance.",
    far="Far from the intended use, so of low relevance.",
)


@dataclass(frozen=True, kw_only=True)
class FigureView:
    figure: Figure
    """As the author wrote it, for a house style's templates."""
    anchor: str
    title: str
    description: Text
    """What the catalogue says the benchmark is."""
    scores: TableView | None
    """None in a draft that withholds them."""
    score_lines: Text
    """The same scores as text, for a row of the shared table."""
    score_note: Text
    source: tuple[Fact, ...]
    caveats: tuple[Fact, ...]
    audit: tuple[Fact, ...]
    companion_evals: tuple[Fact, ...]
    catalogue_limits: Text


@dataclass(frozen=True, kw_only=True)
class PublicResults:
    introduction: Text
    facts: tuple[Fact, ...]
    quoted_scores: tuple[Fact, ...]
    """The author's texts that other sections print without their public scores."""
    shortlist: tuple[FigureView, ...]
    others: tuple[FigureView, ...]
    entries: tuple[Entry, ...]


def build_public_results(index: PackIndex) -> PublicResults:
    """Build the section on the public benchmark results of the pack in `index`."""
    slots = index.assign_slots("figures", {figure.id: figure for figure in index.pack.figures})
    figures = list(filter(None, slots))
    anchors = [index.figure_anchors[figure.id] if figure else UNUSED_ANCHOR for figure in slots]
    shortlist = [figure for figure in figures if figure.role == "shortlist"]
    shortlist = shortlist if len(shortlist) <= _MAX_FULL_RESULTS else []
    ordered = [*shortlist, *(figure for figure in figures if figure not in shortlist)]
    views = [_build_figure(index, figure, ordered[:position]) for position, figure in enumerate(ordered)]
    titles = {view.anchor: view.title for view in views[: len(shortlist)]}
    introduction = (
        "Others measured these scores, on prompts that are not this task’s. They can put a model on a shortlist, but "
        "cannot show that it will do this work. Scores can be compared only within one result."
    )
    return PublicResults(
        introduction=introduction if figures else "The pack quotes no public benchmark result.",
        facts=create_facts(
            {"Seen and left out": describe_omitted_benchmarks(index), "Never exercised": _describe_blind_spots(index)}
        ),
        quoted_scores=tuple(
            Fact(
                "The author’s recommendation"
                if quoted.key_path == ("decision", "rationale")
                else format_key_path(quoted.key_path),
                quote_with_caveats(index, quoted.text),
            )
            for quoted in index.quoted_scores
        ),
        shortlist=tuple(views[: len(shortlist)]),
        others=tuple(views[len(shortlist) :]),
        entries=(
            Entry(Level.SECTION, "figures", "Public benchmark results"),
            Entry(Level.TABLE, "register"),
            Entry(Level.PASSAGE, "quoted-scores"),
            *(Entry(Level.SUBSECTION, anchor, titles.get(anchor, "")) for anchor in anchors),
        ),
    )


def list_figure_facts(index: PackIndex, figure: Figure) -> tuple[Fact, ...]:
    """List the source and every caveat of `figure`, with no statement abbreviated."""
    return _list_source(index, figure, ()) + _list_caveats(index, figure, ()) + _list_companion_evals(index, figure)


def quote_with_caveats(index: PackIndex, text: str) -> Text:
    """Quote `text` whole, followed by the caveats of each of the pack's figures whose score it holds."""
    notes = []
    for quoted in index.checked.get_quoted_figures(text):
        figure = index.pack.get_figure(quoted.id) or quoted
        facts = _list_caveats(index, figure, ()) + _list_companion_evals(index, figure)[:1]
        caveats = join_text(t"{fact.label}: {fact.value}" for fact in facts)
        notes.append(t"{Strong('Caveats of')} {index.cite_item(figure.id)}. {caveats}")
    return join_paragraphs([Prose(text), *notes])


def describe_omitted_benchmarks(index: PackIndex) -> Text:
    """Quote the benchmarks that the author saw and left out. Return an empty string if the pack does not say."""
    omitted = index.pack.decision.omitted_benchmarks
    if omitted is None:
        return ""
    reasons = join_text(t"{Verbatim(f'{entry.benchmark}:')} {quote_sentence(entry.reason)}" for entry in omitted)
    return reasons or Stated("None, the author states.")


def is_live(figure: Figure) -> bool:
    """Return True if `figure` has no fixed prompt set, so that its date is that of a snapshot."""
    version = figure.prompt_set and figure.prompt_set.version
    return isinstance(version, str) and version.casefold() == "live"


def compare_with_cutoff(figure: Figure, cutoff: date | Unknown | None) -> Exposure:
    """Say whether the prompts of `figure` were public before the training cut-off `cutoff`."""
    released = figure.prompt_set and figure.prompt_set.date
    if not (isinstance(released, date) and isinstance(cutoff, date)) or is_live(figure):
        return "unknown"
    is_imprecise = isinstance(released, Month) or isinstance(cutoff, Month)
    if is_imprecise and (released.year, released.month) == (cutoff.year, cutoff.month):
        return "unknown"
    return "before" if released <= cutoff else "after"


def _describe_blind_spots(index: PackIndex) -> Text:
    """Name the task's features that, by the catalogue, none of the quoted benchmarks exercises."""
    entries = [figure.catalogue_entry for figure in index.pack.figures]
    traits = [
        TRAIT_NAMES[trait]
        for trait in index.pack.deployment.traits
        if entries and all(entry and trait in entry.never_exercises for entry in entries)
    ]
    return Cited(f"No benchmark here tests {format_list(traits, 'or')}, which this use involves.") if traits else ""


def _build_figure(index: PackIndex, figure: Figure, earlier: Sequence[Figure]) -> FigureView:
    """Build the view of `figure`. What a figure of `earlier` has already printed is referred to, not repeated."""
    entry = figure.catalogue_entry
    if any(other.catalogue_entry is entry for other in earlier):
        entry = None
    log = next((log for log in index.analysis.recomputed if log.figure == figure.id), None)
    scores = list_ranked_scores(index, figure)
    limits = [
        Cited(f"{limit.text} [{limit.source}{'; via a third party’s copy' * (limit.status == 'corroborated')}]")
        for topic in ("judge", "contamination")
        for limit in [limit for limit in (entry.limits if entry else ()) if limit.topic == topic][:1]
    ]
    withheld = t"{Alert('The scores are withheld, because this result has errors')}{Reference('exceptions')}."
    return FigureView(
        figure=index.checked.pack.get_figure(figure.id) or figure,
        anchor=index.figure_anchors[figure.id],
        title=f"{figure.benchmark}: {figure.metric}",
        description=Cited(f"{entry.summary} [{entry.source}]") if entry else "",
        scores=build_score_table(index, figure, scores, log) if scores else None,
        score_lines=describe_scores(index, figure, scores, log),
        score_note=join_text(list_score_notes(figure, scores)) if scores else withheld,
        source=_list_source(index, figure, earlier),
        caveats=_list_caveats(index, figure, earlier),
        audit=_list_audit(index, log) if log else (),
        companion_evals=_list_companion_evals(index, figure),
        catalogue_limits=join_paragraphs(limits),
    )


def _refer_to_shared(index: PackIndex, figure: Figure, earlier: Sequence[Figure], key: str, text: Text) -> Text:
    """Return `text`, which quotes the field `key` of `figure`, or refer to a figure of `earlier` that shares it."""
    original = next((other for other in earlier if getattr(other, key) == getattr(figure, key)), None)
    if original is None or len(format_plain_text(text)) < _MIN_SHARED_LENGTH:
        return text
    return t"As stated for {Reference(index.figure_anchors[original.id], is_bare=True)}."


def _list_source(index: PackIndex, figure: Figure, earlier: Sequence[Figure]) -> tuple[Fact, ...]:
    source = figure.source
    citation: Text = t"{Alert('Not stated')}."
    if source:
        url = Verbatim(f"{source.url}.") if source.url else None
        citation = join_text([quote_sentence(source.citation), t"{quote_value(source.date)}.", url])
    if any(log.figure == figure.id for log in index.analysis.recomputed):
        origin: Text = Strong("Recomputed from the raw votes.")
    elif figure.is_checked_against_source:
        origin = t"{Strong('Checked against the saved source')}{Reference('files')}."
    else:
        origin = "Self-reported: the author copied the score, and it was not checked against a saved source."
    class_name = _CLASSES[figure.class_] if figure.class_ else "Who ran it is not stated."
    parts = [
        _refer_to_shared(index, figure, earlier, "source", citation),
        Stated(class_name) if figure.class_ == "benchmark" else Alert(Stated(class_name)),
        Stated(_ROLES[figure.role]) if figure.role in _ROLES else Alert("It has no valid role."),
        origin,
        *(
            f"{index.get_model_name(model)} is listed in the source as “{label}”."
            for model, label in (source.names.items() if source else ())
        ),
        f"The source’s label for this result is “{source.label}”." if source and source.label else None,
    ]
    return (Fact("Source", join_text(parts)),)


def _list_caveats(index: PackIndex, figure: Figure, earlier: Sequence[Figure]) -> tuple[Fact, ...]:
    mismatch = figure.task_mismatch
    relevance = (
        Stated(_RELEVANCE[mismatch.distance])
        if mismatch and mismatch.distance
        else Alert("Its relevance is not stated.")
    )
    statement = _refer_to_shared(
        index, figure, earlier, "task_mismatch", quote_sentence(mismatch.statement if mismatch else None)
    )
    return create_facts(
        {
            "Prompt set": _describe_prompt_set(index, figure),
            "Judge": join_text([t"Judged by {describe_judge(figure.judge)}.", _describe_style_control(figure)]),
            "Judge bias": describe_judge_bias(figure.judge),
            "Baseline": _describe_baseline(figure),
            "Task mismatch": join_text([relevance, statement]),
            "Not covered": quote_list(figure.not_covered),
        }
    )


def _describe_prompt_set(index: PackIndex, figure: Figure) -> Text:
    prompt_set = figure.prompt_set
    if prompt_set is None:
        return t"{Alert('Not stated')}."
    edition = t"Version: {quote_value(prompt_set.version)}; date: {quote_value(prompt_set.date)}."
    if is_live(figure):
        edition = t"{Stated('No fixed set; a snapshot dated')} {quote_value(prompt_set.date)}."
    scored = {score.model for score in list_figure_scores(figure, index.analysis.recomputed)}
    exposed = [
        model.name
        for model in index.pack.models
        if model.id in scored and compare_with_cutoff(figure, model.training_cutoff) == "before"
    ]
    exposure = Alert(f"Public before the training cut-off of {format_list(exposed)}.") if exposed else None
    return join_text([edition, exposure, figure.contamination and quote_sentence(figure.contamination)])


def _describe_style_control(figure: Figure) -> Text:
    match figure.style_control:
        case Unknown():
            return t"Whether length and formatting were controlled is {quote_value(figure.style_control)}."
        case True:
            return Stated("Length and formatting were controlled.")
        case False:
            return Alert("Length and formatting were not controlled.")
    return ""


def _describe_baseline(figure: Figure) -> Text:
    if figure.baseline or figure.resolved_measure == "win-rate":
        return t"{quote_value(figure.baseline)}."
    return "The other models on the leaderboard." if figure.resolved_measure in ("rating", "rank") else ""


def _list_audit(index: PackIndex, log: RecomputedFigure) -> tuple[Fact, ...]:
    sentences: list[Text] = []
    for measure in sorted(log.audit, key=lambda measure: measure.value is None):
        sentences.append(measure.sentence)
        for direction in ("inflates", "deflates"):
            if names := [
                index.get_model_name(model) for model, effect in measure.directions.items() if effect == direction
            ]:
                subject = "Beside them, the judge" if measure.name == "agreement" else "This"
                sentences.append(Strong(f"{subject} {direction} the score of {format_list(names)}."))
    typed = [index.get_model_name(score.model) for score in log.scores if score.typed]
    is_confirmed = typed and not any(
        finding.target == log.figure for finding in (*index.checked.errors, *index.checked.waived)
    )
    method = [
        f"From {format_count(log.votes, 'vote')}, with no correction for bias.",
        f"{log.method}. Intervals are {log.interval}.",
        f"The author’s score for {format_list(typed)} agrees with the votes." if is_confirmed else None,
        *log.limits,
        *log.caveats,
    ]
    return create_facts({"Judge audit": join_text(sentences), "Recomputation": join_text(method)})


def _list_companion_evals(index: PackIndex, figure: Figure) -> tuple[Fact, ...]:
    contrasts = [contrast for contrast in index.analysis.orders if contrast.figure == figure.id]
    groups: dict[str, list[str]] = {"disagrees": [], "differs": [], "same": []}
    for contrast in contrasts:
        outcome = (
            "disagrees"
            if contrast.disagrees
            else "same"
            if contrast.public_order == contrast.evaluation_order
            else "differs"
        )
        groups[outcome].append(contrast.ref)
    disagrees, differs, same = (join_list(map(index.name_item, refs)) for refs in groups.values())
    agreement = [
        disagrees and t"{Alert('The order disagrees')} with that on {disagrees}, and both differences are significant.",
        differs
        and t"The estimates fall in another order on {differs}. That counts as a disagreement only if the public gap "
        t"and the own gap are both significant, which is not shown.",
        same and t"The estimates fall in the same order on {same}.",
    ]
    companions = (
        t"Read it with {index.cite_items(figure.alongside)}." if figure.alongside else t"{Alert('Not stated')}."
    )
    return create_facts({"Own eval": companions, "Rank agreement": join_text(agreement)})
