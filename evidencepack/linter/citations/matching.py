"""Matching of the numbers in a sentence or a table against the values of cited items."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.citations.model_mentions import ModelFinder, ModelMention
from evidencepack.linter.citations.targets import CitationIndex, CitationTarget, TargetValue
from evidencepack.linter.citations.values import find_polarities, get_title_stems, matches_benchmark, select_values
from evidencepack.linter.detection.headers import parse_header
from evidencepack.linter.detection.mention import BenchmarkMention
from evidencepack.linter.detection.names import BenchmarkFinder
from evidencepack.linter.detection.numbers import NumberMention, find_numbers
from evidencepack.linter.detection.sentences import CITATION_GROUP, find_citations
from evidencepack.linter.detection.tables import parse_cell
from evidencepack.linter.detection.vocabulary import lower_text
from evidencepack.linter.statement import Statement, assign_owners
from evidencepack.stats.rounding import is_valid_rounding

CONTRAST = compile_lazily(
    r";|\b(?:but|yet|while|whereas|(?:al)?though|including|except|because)\b|\band (?:is|was|has|had)\b"
)
_SEPARATOR = compile_lazily(r",(?!\d)|\b(?:and|against|versus|vs|than|compared)\b")
_SECONDS_PER_UNIT = {"ms": 0.001, "milliseconds": 0.001, "s": 1, "sec": 1, "second": 1, "seconds": 1}
_FULL_SCALE = {"percent": 100, "fraction": 1}
_DERIVED_ROLES = ("bound", "margin", "threshold", "difference")
_FACT_VERB = compile_lazily(r"(?: \S+){1,5}? (?:are|were|is|contains?|comes?|came|have|had)\b")
_TOTAL = compile_lazily(r"(?: (?:out )?of (?:the )?|/)(\d[\d,]{0,12})(?![\d%]|\.\d)")
_AMONG_CANDIDATES = compile_lazily(
    r"\b(?:(?:of|among) (?:the|these|our) (?:two|three|four|models)|candidates?|shortlist)"
)
_COMPARISON_PREFIX = compile_lazily(
    r"(?:\b(?:above|below|under|over|exceeds?|clears?|against|than)(?: the| our)?|[<>≤≥]=?) ?\Z"
)
"""In "it stayed above 85%", the number can be a threshold without being called one."""
_BOUND_PREFIX = compile_lazily(r"(?<!and )\b(lower|upper) (?:bound|end|limit)(?: is| was| of|:)? \Z")


class StatedNumber(NamedTuple):
    """A number, with everything that its statement says about it."""

    number: NumberMention
    benchmark: BenchmarkMention | None
    models: Sequence[ModelMention]
    """The number can belong to any of these."""
    targets: Sequence[CitationTarget]
    """The cited items that can support it."""
    text: str
    """Its sentence, or the headers of its cell."""
    clause: tuple[int, int]
    """The span of `text` that describes this number."""
    total: int | None = None
    """The 300 of "282 of 300"."""

    def select_values(self, target: CitationTarget) -> list[TargetValue]:
        lower, (start, end) = mask_citations(self.text), self.clause
        return select_values(target, self.models, lower[start:end].strip(), lower[:start])


class CitationMatcher:
    """Matches statements against `index`. `benchmark_names` are searched for in addition to those of its figures."""

    def __init__(self, index: CitationIndex, benchmark_names: Sequence[str] = ()) -> None:
        self.index = index
        self.model_finder = ModelFinder(index.model_names)
        self.benchmark_finder = BenchmarkFinder([*benchmark_names, *index.benchmarks])

    def get_targets(self, refs: Sequence[str]) -> list[CitationTarget]:
        return [self.index.targets[ref] for ref in dict.fromkeys(refs) if ref in self.index.targets]

    def find_supporting_targets(self, statement: Statement, offset: int) -> list[CitationTarget]:
        """Return the items that support the text at `offset`: the next citation, and the previous one in its clause."""
        groups = list(CITATION_GROUP.finditer(statement.text))
        previous = [group for group in groups if group.end() <= offset][-1:]
        following = [group for group in groups if group.end() > offset]
        if following and previous and _SEPARATOR.search(statement.text[previous[0].end() : offset] + " "):
            previous = []
        if any(group.end() < number.start for group in following[:1] for number in statement.numbers):
            following = following[:1]
        refs = [citation.ref for group in (*previous, *following) for citation in find_citations(group[0])]
        return self.get_targets(refs or statement.refs)

    def find_stated_numbers(self, statement: Statement, preceding_text: str = "") -> Iterator[StatedNumber]:
        """Yield the numbers of `statement` that its citations must support. `preceding_text` resolves its subject."""
        if statement.block.kind == "table":
            yield from self._find_stated_cells(statement, preceding_text)
            return
        text, models = statement.text, self.find_models(statement, preceding_text)
        benchmarks = {score.number: score.benchmark for score in statement.scores}
        numbers = sorted(
            {*benchmarks, *self._select_checkable_numbers(statement, has_model=any(model.end for model in models))}
        )
        values = [number for number in numbers if number.role not in _DERIVED_ROLES]
        descriptions = dict(
            zip(
                values, zip(assign_owners(text, values, models), _split_clauses(text, values), strict=True), strict=True
            )
        )
        owners: Sequence[ModelMention] = models if len(models) == 1 else ()
        clause = (0, len(text))
        for number in numbers:
            owners, clause = descriptions.get(number, (owners, clause))
            benchmark = benchmarks.get(number)
            if benchmark and statement.citations and not _is_named_in(benchmark, statement):
                benchmark = None  # A citation overrides a benchmark that only the context names.
            total = None if number.decimals or number.unit else _TOTAL.match(text, number.end)
            yield StatedNumber(
                number,
                benchmark,
                (models if len(models) > 1 else ()) if number.role == "difference" else owners,
                self.find_supporting_targets(statement, number.start),
                text,
                clause,
                int(total[1].replace(",", "")) if total else None,
            )

    def find_models(self, statement: Statement, preceding_text: str) -> list[ModelMention]:
        """Return the models of a sentence. A list item that names none is about the only model of its lead-in."""
        models = self.model_finder.find_mentions(statement.text, preceding_text)
        return models or (self._find_sole_model(preceding_text) if statement.block.kind == "item" else [])

    def find_matching_refs(self, stated: StatedNumber) -> list[str]:
        """Return the ref of every item in the index that supports `stated`."""
        targets = self.get_targets(self.list_unique_refs())
        return [target.ref for target in targets if target.values and is_supported(stated, target)]

    def list_unique_refs(self) -> list[str]:
        """Return one ref per item: the qualified form only if the short one is ambiguous."""
        return [ref for ref in self.index.targets if ref.partition(":")[2] not in self.index.targets]

    def _find_sole_model(self, text: str) -> list[ModelMention]:
        models = self.model_finder.find_pack_models(text)
        return [models[0]._replace(start=0, end=0)] if len({model.model_id for model in models}) == 1 else []

    def _select_checkable_numbers(self, statement: Statement, *, has_model: bool) -> list[NumberMention]:
        """Return the numbers that can be values of a cited item.

        A sentence may also give a cost or a share ("20% of the tickets are..."). Such a number is checked only if the
        sentence has its own citation and no other number.
        """
        targets, text = self.get_targets(statement.refs), statement.text
        certain, possible = [], []
        for number in statement.numbers:
            has_unit = number.unit == "%" or any(get_scale_factors(number, target) for target in targets)
            is_result = statement.citations or has_model or ":" in text[: number.start] or number.has_cue
            if number.role == "other" or not has_unit or not is_result:
                continue
            if "%" in text and any(
                number.value in item.sizes for target in targets for item in target.values or () if not number.unit
            ):
                continue  # "300 of 12,000 tickets" describes the sample.
            if number.role == "integer" and not _TOTAL.match(text, number.end):
                values = [item.value for target in targets for item in target.values or ()]
                possible += [number] * any(0.7 * value < number.value < 1.3 * value and value > 10 for value in values)
            elif number.role == "aside":
                possible += [number] * any(not target.benchmark for target in targets)
            elif number.role == "share" and (
                _FACT_VERB.match(text, number.end) or not (statement.citations or has_model)
            ):
                possible.append(number)
            else:
                certain.append(number)
        return certain or (possible[-1:] if statement.citations else [])

    def _find_stated_cells(self, statement: Statement, preceding_text: str) -> Iterator[StatedNumber]:
        default_models = self._find_sole_model(preceding_text)
        for number, benchmark, labels in statement.scores:
            models = self.model_finder.find_mentions(labels) or default_models
            yield StatedNumber(number, benchmark, models, self.get_targets(statement.refs), labels, (0, len(labels)))
        checked = {(score.number.text, score.labels.rpartition(" | ")[2]) for score in statement.scores}
        for cell, column, labels, targets in self.iter_cited_cells(statement):
            header, first = parse_header(column, self.benchmark_finder), parse_cell(cell)
            is_cited_here = "[@" in cell + column
            if header.is_off_topic and first and not is_cited_here:
                targets = [
                    target for target in targets if any(stem in column.lower() for stem in get_title_stems(target))
                ]
            if header.is_count or (first and (first.text, header.text) in checked):
                continue
            numbers = find_numbers(CITATION_GROUP.sub("", cell))
            numbers = [first, *(number for number in numbers[1:] if number.role == "bound")] if first else numbers[:1]
            for number in numbers:
                is_value = (
                    number.unit
                    or number.decimals
                    or (
                        first
                        and number.value > 10
                        and "/" not in cell
                        and (number.value <= 100 or not any(target.is_proportion for target in targets))
                    )
                )
                if is_value and number.role != "other" and any(get_scale_factors(number, target) for target in targets):
                    role = number.role if header.role == "score" else header.role
                    models = self.model_finder.find_mentions(labels) or default_models
                    yield StatedNumber(number._replace(role=role), None, models, targets, labels, (0, len(labels)))

    def iter_cited_cells(self, table: Statement) -> Iterator[tuple[str, str, str, list[CitationTarget]]]:
        """Yield the text, column header, labels and cited items of each cell of `table` that a citation covers.

        The nearest citation applies: that of the cell, its column, its row, the corner cell or the lead-in.
        """
        headers, *rows = table.block.rows or [[]]
        for row in rows if table.refs else ():
            row_label = " | ".join(cell for cell in row[:3] if cell and not parse_cell(cell))
            row_refs = " ".join(cell for cell in row if not parse_cell(cell))
            for cell, column in zip(row[1:], headers[1:], strict=False):
                citations = next(
                    filter(None, map(find_citations, (cell, column, row_refs, headers[0]))), table.inherited_citations
                )
                if targets := self.get_targets([citation.ref for citation in citations]):
                    yield cell, column, f"{row_label} | {column}", targets


def mask_citations(text: str) -> str:
    """Return `text` in lower case with its citations blanked, so that the words of an id are not read as prose."""
    return CITATION_GROUP.sub(lambda group: " " * len(group[0]), lower_text(text))


def is_supported(stated: StatedNumber, target: CitationTarget) -> bool:
    """Return True if `stated` is a value of `target`, at the precision written."""
    number = stated.number
    if not matches_benchmark(target, stated.benchmark):
        return False
    if number.role == "rank" and target.measure != "rank":
        # A figure has only some of a leaderboard's models, so it gives their order but no rank on the leaderboard.
        order = sorted((item.value for item in target.values or ()), reverse=target.higher_is_better)
        ranks = [order.index(item.value) + 1 for item in stated.select_values(target)]
        return bool(_AMONG_CANDIDATES.search(stated.text.lower())) and number.value in ranks
    if target.values is None:
        return True
    factors = get_scale_factors(number, target)
    if stated.total and target.is_proportion:
        factors = (stated.total / _FULL_SCALE[target.unit],)
    expected = get_expected_values(stated, target)
    return any(
        is_valid_rounding(value * factor, number.value, number.decimals) for value in expected for factor in factors
    )


def get_expected_values(stated: StatedNumber, target: CitationTarget) -> list[float]:
    """Return the values of `target` that `stated` can equal, given its model, slice, role and polarity."""
    items, lower, start = stated.select_values(target), mask_citations(stated.text), stated.number.start
    thresholds = [] if target.threshold is None else [target.threshold]
    match stated.number.role:
        case "threshold":
            return thresholds
        case "margin":
            half_widths = [(max(item.bounds) - min(item.bounds)) / 2 for item in items if item.bounds]
            return half_widths + [abs(bound - item.value) for item in items for bound in item.bounds]
        case "difference":
            values = [*(item.value for item in items), *(thresholds if len(stated.models) < 2 else ())]
            return [abs(first - second) for first, second in combinations(values, 2)]
        case "bound":
            prefix = _BOUND_PREFIX.search(lower, max(0, start - 40), start)
            ends = {"lower": slice(1), "upper": slice(-1, None)}[prefix[1]] if prefix else slice(None)
            values = [*item.bounds[ends] for item in items]
        case _:
            values = [item.value for item in items]
    polarities = find_polarities(target, lower[slice(*stated.clause)])
    values = [
        _FULL_SCALE[target.unit] - value if is_complement else value for value in values for is_complement in polarities
    ]
    return values + (thresholds if _COMPARISON_PREFIX.search(lower, max(0, start - 20), start) else [])


def get_scale_factors(number: NumberMention, target: CitationTarget) -> tuple[float, ...]:
    """Return the factors that convert a value of `target` to the unit of `number`, or none if the units differ."""
    unit = target.unit.lower()
    if number.unit == "%":
        return (100 / _FULL_SCALE[unit],) if unit in _FULL_SCALE else ()
    if not number.unit:
        return {"percent": (1, 0.01) if number.decimals > 1 else (1,), "fraction": (1, 100)}.get(unit, (1,))
    if number.unit in _SECONDS_PER_UNIT and unit in _SECONDS_PER_UNIT:
        return (_SECONDS_PER_UNIT[unit] / _SECONDS_PER_UNIT[number.unit],)
    return (1,) if unit.startswith(number.unit) or (number.unit, unit) in (("$", "usd"), ("€", "eur")) else ()


def _is_named_in(benchmark: BenchmarkMention, statement: Statement) -> bool:
    return benchmark in statement.mentions and not any(
        start <= benchmark.start < end for start, end, _ in statement.citations
    )


def _split_clauses(text: str, numbers: Sequence[NumberMention]) -> list[tuple[int, int]]:
    """Return, for each of `numbers`, the span of `text` that describes it and no other."""
    cuts = [0, len(text), *(contrast.start() for contrast in CONTRAST.finditer(text))]
    for first, second in pairwise(numbers):
        if not any(first.end <= cut <= second.start for cut in cuts):
            cuts += [separator.start() for separator in _SEPARATOR.finditer(text, first.end, second.start)][-1:]
    return [
        (max(cut for cut in cuts if cut <= number.start), min(cut for cut in cuts if cut > number.start))
        for number in numbers
    ]
