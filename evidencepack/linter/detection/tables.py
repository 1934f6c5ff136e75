"""The cells of a table that can be scores. The benchmark can be named by a column, a row or the table's context."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain, filterfalse, islice

from evidencepack.diagnostics.lazy_regex import compile_lazily
from evidencepack.linter.detection.cues import Candidate, collect_cues, find_form_cues
from evidencepack.linter.detection.headers import TableHeader, parse_header
from evidencepack.linter.detection.names import BenchmarkFinder
from evidencepack.linter.detection.numbers import NumberMention, parse_decimal
from evidencepack.linter.detection.outline import Topic
from evidencepack.linter.detection.prose import find_sentence_candidates, parse_numbers
from evidencepack.linter.detection.sentences import cites_evaluation_metric, split_sentences
from evidencepack.linter.detection.vocabulary import INTERNAL_EVALUATION, MODEL_NAME, get_words
from evidencepack.linter.statement import ScoreMention, Statement

_NUMERIC_CELL = compile_lazily(
    r"""[^\w$€£+±\#↑↓-]{0,4} (?:\$(?=.{1,30}\$))? (?P<rank>\#)?
    (?P<digits> \d{1,4} (?:[.,]\d{1,17})? | \.\d{1,9} ) (?: [-–] (?!\d\d?[-–]) [\d.]{1,5} (?<!\d{4}) )?  # a range
    (?P<percent> \ ?\\?% )?
    (?: \ ?[^\w\s,.:×€-].{0,60} | \ \d[\d.\ %]{0,60} | \ (?:points|pts|[Ee][Ll][Oo]) | st|nd|rd|th )?  # a suffix
    """,
    re.VERBOSE,
)
_THOUSANDS = compile_lazily(r"[1-9]\d{0,2},\d{3}")
_SCORE_HINT = compile_lazily(r"[.%](?<=\d.)|#\d| (?:score|Elo|rank)")
_LOCAL_CONTEXT_CUES = frozenset(("other_topic_in_heading", "target_title"))
"""The only cues of its table's context that apply to a cell whose own header names a benchmark."""
_SAMPLE_ROW_COUNT = 20
_MAX_COLUMN_COUNT = 200


@lru_cache(maxsize=4096)  # Scores have few digits, so most cells recur.
def parse_cell(text: str) -> NumberMention | None:
    """Return the number that the cell `text` starts with, or None if the cell is not numeric."""
    if not (match := _NUMERIC_CELL.fullmatch(text)):
        return None
    digits, unit = match["digits"], "%" if match["percent"] else ""
    value, decimals = parse_decimal(digits.replace(",", "") if _THOUSANDS.fullmatch(digits) else digits)
    return NumberMention(0, 0, digits + unit, value, decimals, unit, "rank" if match["rank"] else "score", has_cue=True)


def find_table_candidates(
    table: Statement, finder: BenchmarkFinder, topic: Topic | None, context_cues: set[str]
) -> Iterator[Candidate]:
    """Yield the numbers in `table` that can be scores on a benchmark that it names, or else on `topic`."""
    return _ScoreTable(table, finder, context_cues).find_candidates(topic) if table.block.rows else iter(())


def take_first_scores(scores: Iterator[ScoreMention]) -> Iterator[ScoreMention]:
    """Yield the `scores` of a table, and stop at a second row if its benchmark is not one that the row names."""
    first_row = None
    for score in scores:
        row = score.labels.partition(" | ")[0]
        if row != (first_row := first_row or row) and score.benchmark.name not in row:
            return
        yield score


class _ScoreTable:
    def __init__(self, table: Statement, finder: BenchmarkFinder, context_cues: set[str]) -> None:
        self._table, self._finder, self._context_cues = table, finder, context_cues
        first, *rest = self._rows = table.block.rows
        headers = [first] * (len(first) != 2 or not any(map(_NUMERIC_CELL.fullmatch, first)))  # or a list of pairs
        for row in rest[:3] if headers else ():
            is_spanned = len(set(first) - {""}) < len(first) - (not first[0]) or len(row) < len(first) or not row[0]
            if not is_spanned or _get_row_title(row) or any(map(_NUMERIC_CELL.fullmatch, row)):
                break
            headers.append(row)
        self._body = self._rows[bool(headers) :]
        width = min(max(map(len, self._rows)), _MAX_COLUMN_COUNT)
        stacks = (dict.fromkeys(row[index] for row in headers if index < len(row)) for index in range(width))
        self._columns = [parse_header(" ".join(stack), finder) for stack in stacks]
        label_columns = self._columns[: 2 if first[0].lower() in ("#", "rank") else 1]
        self._has_model_rows = any(column.words & get_words("model_headers") for column in label_columns)
        name_headers = get_words("benchmark_headers", "dataset_headers")
        self._name_columns = [
            index for index, column in enumerate(self._columns) if column.words and column.words <= name_headers
        ]

    def find_candidates(self, topic: Topic | None) -> Iterator[Candidate]:
        if corner := self._columns[0].benchmark:
            topic = Topic(corner, "name_in_lead_in")
        elif topic and INTERNAL_EVALUATION.search(" ".join(self._rows[0])):
            topic = None
        for cell in self._rows[0] if len(self._body) < len(self._rows) else ():
            if " " in cell and _SCORE_HINT.search(cell):  # A layout table has sentences in its first row.
                yield from self._find_text_candidates(cell, blank := parse_header("", self._finder), blank, None)
        for cells in self._body:
            if (title := _get_row_title(cells)) and (group := parse_header(title, self._finder).benchmark):
                topic = Topic(group, "name_in_lead_in")
            row = None
            for cell, column in zip(cells, self._columns, strict=False):
                number = parse_cell(cell)
                is_text = " " in cell and not (number and len(cell) < 12) and _SCORE_HINT.search(cell)
                if number and (column.is_off_topic or cites_evaluation_metric(cell)):
                    number = None
                if number or is_text:
                    row = row or self._parse_row_header(cells)
                    cell_topic = self._find_cell_topic(row, column, topic)
                    if number and cell_topic and (candidate := self._create_candidate(number, row, column, cell_topic)):
                        yield candidate
                    if is_text:
                        yield from self._find_text_candidates(cell, row, column, cell_topic)

    def _parse_row_header(self, cells: list[str]) -> TableHeader:
        labels = (cell for cell, column in zip(cells[1:], self._columns[1:], strict=False) if not column.is_off_topic)
        texts = islice(filterfalse(_NUMERIC_CELL.fullmatch, filter(None, chain(cells[:1], labels))), 2)
        names = (cells[index] for index in self._name_columns if index < len(cells))
        return parse_header(" ".join(dict.fromkeys([*texts, *names])), self._finder)

    def _find_cell_topic(self, row: TableHeader, column: TableHeader, topic: Topic | None) -> Topic | None:
        """Return the benchmark of the cell at `row` and `column`. In a row of a model, a name can be the model's."""
        is_introduced = topic and topic.cue in ("name_in_lead_in", "name_in_heading")
        is_doubtful = row.benchmark and row.benchmark.is_ambiguous and not self._name_columns
        is_model_name = self._has_model_rows and (is_introduced or is_doubtful)
        benchmark = column.benchmark or (None if is_model_name else row.benchmark)
        return Topic(benchmark, "name_in_header") if benchmark else topic

    def _get_context_cues(self, topic: Topic | None) -> set[str]:
        is_local = topic and topic.cue == "name_in_header"
        return self._context_cues & _LOCAL_CONTEXT_CUES if is_local else self._context_cues

    def _create_candidate(
        self, number: NumberMention, row: TableHeader, column: TableHeader, topic: Topic
    ) -> Candidate | None:
        """Return None for a number that is too small or too large to be a score."""
        cues, is_integer = find_form_cues(number, topic.benchmark), number.text.isdigit()
        if "large_number" in cues and column.words & {"elo", "rating"}:
            cues = {"benchmark_scale"}
        is_small = is_integer and number.value <= 10 and number.role != "rank"
        if "large_number" in cues or (is_small and column.words.isdisjoint(("rank", "ranking"))):
            return None
        has_metric = row.has_named_metric or column.has_named_metric
        is_split = not get_words("split_headers").isdisjoint(self._columns[0].words | column.words)
        cues |= {"cell", topic.cue} | self._table_cues | self._get_context_cues(topic)
        cues |= collect_cues(
            metric_header=has_metric,
            count_header=is_integer and (row.is_count or column.is_count or is_split),
            other_topic_header=row.is_off_topic and not self._has_model_rows,
            near_zero=number.value < 0.1,
            unconfirmed_name=topic.benchmark.is_ambiguous and not has_metric and "model_table" not in cues,
        )
        number = number if number.role == "rank" else number._replace(role=column.role)
        return ScoreMention(number, topic.benchmark, f"{row.text} | {column.text}"), cues

    def _find_text_candidates(
        self, cell: str, row: TableHeader, column: TableHeader, topic: Topic | None
    ) -> Iterator[Candidate]:
        """Parse `cell` as sentences."""
        is_off_topic = column.is_off_topic or column.role != "score" or (row.is_off_topic and len(cell) < 30)
        extra_cues = collect_cues(text_cell=True, other_topic_header=is_off_topic)
        for start, end in split_sentences(cell):
            text = cell[start:end]
            sentence = self._table._replace(text=text, mentions=self._finder.find_mentions(text), citations=())
            if sentence.mentions or topic:
                sentence = sentence._replace(numbers=parse_numbers(sentence))
                for score, cues in find_sentence_candidates(sentence, topic, self._get_context_cues(topic)):
                    yield score._replace(labels=f"{row.text} | {cell[:200]}"), cues | extra_cues

    @cached_property
    def _table_cues(self) -> set[str]:
        words = frozenset().union(*(column.words for column in self._columns))
        sample = " ".join(chain(self._rows[0], *(row[:2] for row in self._rows[1:_SAMPLE_ROW_COUNT])))
        return collect_cues(
            model_table=words & get_words("model_headers") or MODEL_NAME.search(sample.lower()),
            benchmark_table=words & get_words("benchmark_headers"),
        )


def _get_row_title(row: list[str]) -> str | None:
    """Return the text of a row that has only one distinct cell, and so introduces the rows below it."""
    texts = set(row) - {""}
    return texts.pop() if len(texts) == 1 else None
