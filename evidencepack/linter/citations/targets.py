"""The citable items of a pack, as plain records that need neither pydantic nor numpy."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class SliceKey(NamedTuple):
    column: str
    label: str


class TargetValue(NamedTuple):
    model: str | None
    """The model's id, or None for a pipeline stage."""
    value: float
    bounds: Sequence[float] = ()
    sizes: Sequence[int] = ()
    """The counts that are correct as its sample size: cases used first, then cases in the file, rows and clusters."""
    verdict: str | None = None
    slice_key: SliceKey | None = None
    """None for the overall result."""
    blank_margins: tuple[float, float] = (0, 0)
    """The most by which other values in its blank cells could lower and raise it."""


class CitationTarget(NamedTuple):
    """A public figure or an own metric."""

    ref: str
    unit: str
    """`percent`, `fraction`, `rank` or free text."""
    values: Sequence[TargetValue] | None
    """None if another finding already reports them as unreadable or invalid. Any number then matches."""
    threshold: float | None = None
    benchmark: str | None = None
    """None for an own metric."""
    measure: str | None = None
    setup: Mapping[str, str] = frozendict()
    """The settings that two figures of one benchmark must share to be comparable."""
    version: str | None = None
    """The version of the prompt set."""
    higher_is_better: bool = True
    violated_rule: str | None = None
    """The id of a pack rule that the figure violates."""
    title: str = ""
    """The name of the metric."""
    significance: Mapping[frozenset[str], bool] = frozendict()
    """For each tested pair of model ids, whether their difference is significant."""
    reference_model: str | None = None
    """The id of the model that a `no_worse_than` criterion names."""
    failed_worst_cases: Mapping[frozenset[str], str] = frozendict()
    """For each significant pair whose lead rests on blank cells or extra trials, the clause under which it ends."""

    @property
    def is_proportion(self) -> bool:
        return self.unit in ("percent", "fraction")

    def format_value(self, value: float) -> str:
        if self.is_proportion:
            return f"{value * (100 if self.unit == 'fraction' else 1):.4g}%"
        return f"{value:.6g} {self.unit}".strip()


class CitationIndex(NamedTuple):
    targets: Mapping[str, CitationTarget]
    model_names: Mapping[str, Sequence[str]]
    """The names of each model, by id."""
    ambiguous_refs: Mapping[str, Sequence[str]] = frozendict()
    """For a ref that differs between packs, its qualified forms."""

    @property
    def benchmarks(self) -> list[str]:
        return [target.benchmark for target in self.targets.values() if target.benchmark]


def qualify_ref(pack_id: str, ref: str) -> str:
    return f"{pack_id}:{ref}"


def merge_citation_indexes(indexes: Mapping[str, CitationIndex]) -> CitationIndex:
    """Merge `indexes`, keyed by pack id. An item is citable as `pack:ref`, and as `ref` unless packs disagree."""
    targets: dict[str, CitationTarget] = {}
    model_names: dict[str, list[str]] = {}
    qualified_refs: dict[str, list[str]] = {}
    ambiguous = set()
    for pack_id, index in indexes.items():
        for model_id, names in index.model_names.items():
            model_names.setdefault(model_id, []).extend(names)
        for ref, target in index.targets.items():
            qualified = qualify_ref(pack_id, ref)
            targets[qualified] = target._replace(ref=qualified)
            qualified_refs.setdefault(ref, []).append(qualified)
            if targets.setdefault(ref, target) != target:
                ambiguous.add(ref)
    unambiguous = {ref: target for ref, target in targets.items() if ref not in ambiguous}
    return CitationIndex(unambiguous, model_names, {ref: qualified_refs[ref] for ref in ambiguous})
