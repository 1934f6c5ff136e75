"""Reads every file that a pack references, and keeps each error for the rules to report."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from evidencepack.analysis.case_reader import read_cases
from evidencepack.analysis.cases import Cases, GraderLabels
from evidencepack.analysis.entry_checks import find_entry_errors
from evidencepack.analysis.pack_inputs import PackInputs
from evidencepack.analysis.results import RecomputedFigure
from evidencepack.analysis.saved_sources import read_saved_sources
from evidencepack.diagnostics.errors import InvalidInputError
from evidencepack.diagnostics.findings import KeyPath
from evidencepack.pack.loaded_pack import LoadedPack
from evidencepack.pack.pack_files import PackFiles
from evidencepack.pack.schema.evaluation import AgreementFile, Eval, ResultsSource
from evidencepack.pack.schema.pack import Pack
lazy from evidencepack.analysis.copied_results import find_copied_results
lazy from evidencepack.analysis.grader_labels import read_grader_labels
lazy from evidencepack.analysis.pack_votes import read_prompt_scores, recompute_figure

_READER_KEYS = (
    "case_column",
    "cluster_column",
    "repeat_column",
    "weight_column",
    "period_column",
    "slice_columns",
    "pairwise",
)
"""The fields of an eval without which its files would be misread."""


def read_pack_inputs(loaded: LoadedPack) -> PackInputs:
    """Read the results, reference labels and vote logs that the valid parts of `loaded` name."""
    files = PackFiles(loaded.path)
    cases: dict[tuple[int, int], Cases] = {}
    grader_labels: dict[int, GraderLabels] = {}
    recomputed: list[RecomputedFigure] = []
    failures: dict[KeyPath, InvalidInputError] = {}

    @contextmanager
    def record_error(*key_path: str | int) -> Iterator[None]:
        try:
            yield
        except InvalidInputError as error:
            failures[key_path] = error

    for i, evaluation in enumerate(loaded.pack.evals):
        agreement = evaluation.rubric.agreement if evaluation.rubric else None
        if isinstance(agreement, AgreementFile) and loaded.is_subtree_valid("evals", i, "rubric", "agreement"):
            with record_error("evals", i, "rubric", "agreement", "file"):
                grader_labels[i] = read_grader_labels(agreement, files.register_by_name(agreement.file))
        readable = _select_readable_metrics(loaded, i)
        for j, source in enumerate(evaluation.results):
            if readable and source.file is not None and loaded.is_subtree_valid("evals", i, "results", j):
                with record_error("evals", i, "results", j, "file"):
                    cases[i, j] = _read_source(loaded.pack, readable, source, source.file, files)
        cases_by_index = {key[1]: each for key, each in cases.items() if key[0] == i}
        for j, error in _find_conflicts(loaded.pack, readable, cases_by_index, files).items() if readable else ():
            failures["evals", i, "results", j, "file"] = error
            del cases[i, j]
    for i, figure in enumerate(loaded.pack.figures):
        if figure.log and figure.resolved_measure and loaded.is_subtree_valid("figures", i):
            with record_error("figures", i, "log"):
                recomputed.append(recompute_figure(loaded.pack, figure, figure.log, files))
    saved_sources = read_saved_sources(loaded, files, failures)
    return PackInputs(cases, grader_labels, tuple(recomputed), failures, tuple(files.registered_files), saved_sources)


def _find_conflicts(
    pack: Pack, evaluation: Eval, cases_by_index: Mapping[int, Cases], files: PackFiles
) -> dict[int, InvalidInputError]:
    """Return, by its index, the error of each results entry of `evaluation` that conflicts with or copies a run."""

    def read_columns(index: int, names: tuple[str, ...]) -> Cases:
        source, extended = evaluation.results[index], evaluation.model_copy(update={"review_columns": names})
        return _read_source(pack, extended, source, source.file or "", files)

    errors = find_entry_errors(evaluation, cases_by_index)
    if errors or evaluation.pairwise or sum(len(cases.split_periods()) for cases in cases_by_index.values()) < 2:
        return errors
    return find_copied_results(evaluation, cases_by_index, read_columns)


def _read_source(pack: Pack, evaluation: Eval, source: ResultsSource, file_name: str, files: PackFiles) -> Cases:
    if evaluation.pairwise:
        cases = read_prompt_scores(pack, evaluation, evaluation.pairwise, source, files)
        part: Hashable = source.model, frozendict(source.select)
    else:
        cases = read_cases(evaluation, source, files.register_by_name(file_name), files)
        part = cases.table.sheet, cases.run and (frozendict(cases.run.select), cases.run.qrels)
    return replace(cases, table_key=(files.identify_file(file_name), part))


def _select_readable_metrics(loaded: LoadedPack, index: int) -> Eval | None:
    """Return the eval at `index` with only its valid metrics, or None if its files cannot be read."""
    evaluation = loaded.pack.evals[index]
    metrics = tuple(
        m for k, m in enumerate(evaluation.metrics) if loaded.is_subtree_valid("evals", index, "metrics", k)
    )
    if not (metrics and all(loaded.is_subtree_valid("evals", index, key) for key in _READER_KEYS)):
        return None
    if evaluation.pairwise and not loaded.has_valid_subjects(index):
        return None
    return evaluation.model_copy(update={"metrics": metrics})
