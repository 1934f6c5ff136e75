"""A TREC run with its qrels, scored as `trec_eval -c` scores it."""

import re
import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
lazy import gzip

from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import Location
from evidencepack.diagnostics.text_formatting import format_count, quote_value
from evidencepack.fileio.limits import DATA_BYTES, GZIP_ALLOWANCE, check_compression_ratio
from evidencepack.fileio.progress import show_progress
from evidencepack.fileio.text import decode_stream, open_bytes, read_line_chunks
from evidencepack.harness.case_builder import collect_notes
from evidencepack.harness.log import GZIP_MAGIC, LogFile, LogFormat
from evidencepack.harness.retrieval import RetrievalScorer
from evidencepack.harness.run import HarnessRun
from evidencepack.harness.sanitizers import parse_finite_number, sanitize_label, sanitize_name
from evidencepack.stats.retrieval import sort_by_score

_HEADER_PATTERN = r"(?i)(?:q|query|topic)[-_]?(?:id)? (?:\S+ )?(?:doc|document|corpus|p)[-_]?(?:id|no)? [a-z]\D*"
_CHUNK_SIZE = 1 << 20


def matches_format(log: LogFile) -> bool:
    fields = _get_first_row(log)
    has_score = len(fields) >= 6 and parse_finite_number(fields[4]) is not None
    return has_score and (bool(log.qrels) or fields[1] in ("Q0", "q0", "0"))


def is_qrels(log: LogFile) -> bool:
    """Return True if `log` starts like a file of relevance judgements."""
    fields = _get_first_row(log)
    is_judgement = re.fullmatch(r"\S+ (Q0|[\d.]+) \S+ -?\d+(\.\d+)?", " ".join(fields))
    return bool(is_judgement) or (len(fields) <= 4 and _is_header(fields))


def read_runs(log: LogFile) -> Iterator[HarnessRun]:
    if not log.qrels:
        raise log.create_error("A TREC run cannot be scored without its qrels.", "Give the qrels file with the run.")
    scorer = RetrievalScorer(log, "query")
    grades_by_query, documents_by_query = _read_qrels(log.qrels, scorer), _read_run(log, scorer)
    if grades_by_query.keys().isdisjoint(documents_by_query):
        raise log.create_error("The run and the qrels share no query.", "Check that they are for the same topics.")
    for query_number, (query, grades) in enumerate(grades_by_query.items(), 1):
        scores, joined_ids = documents_by_query.get(query, ((), b""))
        documents, query_id = bytes(joined_ids).split(), sanitize_label(query)
        if len(set(documents)) < len(documents):
            raise log.create_error(f"Query {quote_value(query_id)} lists a document twice.", "Keep its best score.")
        scorer.add_query(query_id, query_number, sort_by_score(zip(scores, documents, strict=True)), grades)
    missing_count = len(grades_by_query.keys() - documents_by_query.keys())
    unjudged_count = len(documents_by_query.keys() - grades_by_query.keys())
    missing, unjudged = (format_count(count, "query", "queries") for count in (missing_count, unjudged_count))
    yield scorer.complete_run(
        HarnessRun(
            harness=FORMAT.name,
            task=sanitize_name(_get_first_row(log)[5]),
            files=(log.path, log.qrels),
            qrels=log.qrels,
            figures=(),
            notes=collect_notes(
                (missing_count, f"The run lacks {missing} of the qrels, scored as zero."),
                (unjudged_count, f"The qrels lack {unjudged} of the run, excluded."),
            ),
        )
    )


def _is_header(fields: list[str]) -> bool:
    return bool(re.fullmatch(_HEADER_PATTERN, " ".join(fields)))


def _get_first_row(log: LogFile) -> list[str]:
    rows = (line.split() for line in log.first_lines if not line.startswith("#"))
    return [] if log.first_object else next(rows, [])


def _read_qrels(path: Path, scorer: RetrievalScorer) -> dict[str, dict[bytes, float]]:
    grades_by_query: defaultdict[str, dict[bytes, float]] = defaultdict(dict)
    for line, fields in _iter_rows(path):
        if len(fields) not in (3, 4) or (grade := parse_finite_number(fields[-1])) is None:
            if _is_header(fields):
                continue
            hint = "Write `query 0 document grade`."
            raise InvalidInputError("This is not a line of qrels.", hint, Location(str(path), line))
        if fields[0] not in grades_by_query:
            scorer.check_query_count(len(grades_by_query) + 1)
        if grades_by_query[fields[0]].setdefault(fields[-2].encode(), grade) != grade:
            raise InvalidInputError("This document already has another grade.", "Keep one.", Location(str(path), line))
    return grades_by_query


def _read_run(log: LogFile, scorer: RetrievalScorer) -> dict[str, tuple[array[float], bytearray]]:
    """Return each query's scores and space-separated document ids, which is compact enough for millions of lines."""
    documents: defaultdict[str, tuple[array[float], bytearray]] = defaultdict(lambda: (array("d"), bytearray()))
    for line, fields in _iter_rows(log.path):
        if len(fields) < 6 or (score := parse_finite_number(fields[4])) is None:
            hint = "Write `query Q0 document rank score tag`."
            raise log.create_error("This is not a line of a TREC run.", hint, line)
        scores, joined_ids = documents[fields[0]]
        if not scores:
            scorer.check_query_count(len(documents))
        scores.append(score)
        joined_ids += f"{fields[2]} ".encode()
    return documents


def _iter_rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the fields of each line of `path`, which may be gzipped, except blanks and comments."""
    with open_bytes(path, DATA_BYTES) as file, show_progress(path.name, path.stat().st_size) as report_progress:
        source = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(GZIP_MAGIC) else file
        first_line = 1
        try:
            with decode_stream(source, path) as text:  # type: ignore[arg-type]
                for chunk in read_line_chunks(text, _CHUNK_SIZE, path):
                    check_compression_ratio(source.tell(), file.tell(), GZIP_ALLOWANCE, path)
                    lines = chunk.removesuffix("\n").split("\n")
                    for line_number, line in enumerate(lines, first_line):
                        if (fields := line.split()) and line[0] != "#":
                            yield line_number, fields
                    first_line += len(lines)
                    report_progress(file.tell())
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise InvalidInputError("The gzip file is corrupt.", "Copy it again.", Location(str(path))) from error


FORMAT = LogFormat(name="TREC", matches_format=matches_format, read_runs=read_runs)
