"""`import_results`: show what result files hold, and add them to a pack."""

import datetime
from collections.abc import Collection, Mapping
from pathlib import Path

from evidencepack.fileio.paths import StrPath
from evidencepack.importer.options import ImportOptions, parse_period_option
from evidencepack.importer.report import ImportReport
from evidencepack.importer.runner import run_import


def import_results(
    *paths: StrPath,
    into: StrPath | None = None,
    select: Mapping[str, str] | None = None,
    metrics: Collection[str] = (),
    model: str | None = None,
    benchmarks: Collection[str] = (),
    names: Mapping[str, str] | None = None,
    unit: str | None = None,
    facts: StrPath | None = None,
    extract: bool = False,
    keep: Collection[str] = (),
    period: str | None = None,
    update: bool = False,
    evals: Collection[str] = (),
    model_version: str | None = None,
) -> ImportReport:
    """Read harness output, tables of cases and published scores from `paths`, and add them to the pack `into`.

    `select` chooses runs, `metrics` and `benchmarks` choose figures, and `model` is the pack's id for the model that
    was run. For published scores, `names` maps a model id to its label in the source, `unit` applies where the source
    gives none, and `facts` is a file to hold the facts for several packs. `extract` writes per-case scores without
    prompts or outputs, plus the metadata columns `keep`. `period` is the monitoring period of the runs. `update` points
    existing evals, or only `evals`, at the runs; `model_version` is the version that was run, if the files do not name
    it. Given published scores, `update` replaces the scores and the source of existing figures.

    Raise `CannotRun`, and change nothing, if a choice is ambiguous.
    """
    options = ImportOptions(
        select=select or {},
        metrics=metrics,
        model=model,
        benchmarks=benchmarks,
        names=names or {},
        unit=unit,
        facts=None if facts is None else Path(facts),
        extract=extract,
        keep=keep,
        period=parse_period_option(period),
        update=update,
        evals=evals,
        model_version=model_version,
    )
    return run_import(list(map(Path, paths)), None if into is None else Path(into), options, datetime.date.today())
