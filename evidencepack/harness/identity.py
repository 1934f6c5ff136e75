"""Comparison of the model and judges that a run records with those that a pack states."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from evidencepack.catalogue.model_names import NameMatch, compare_model_names, split_model_list
from evidencepack.diagnostics.text_formatting import format_list, quote_value
lazy from evidencepack.harness.run import HarnessRun

_MIN_REVISION_LENGTH = 7


class IdentityCheck(NamedTuple):
    """The result of a comparison. Each text is a predicate whose subject is the log."""

    conflict: str | None = None
    """Set if the log contradicts the pack."""
    caveats: tuple[str, ...] = ()
    """What the log leaves unconfirmed."""


def check_model_identity(run: HarnessRun, version: str, display_name: str) -> IdentityCheck:
    """Compare the model of `run` with a pack's `version`, which may list several parts, as in `base + adapter`."""
    parts, expected = list(dict.fromkeys([version, *split_model_list(version)])), quote_value(version)
    if not run.model:
        caveat = f"records only a script or an endpoint, so it does not confirm {expected}."
        return IdentityCheck(caveats=(caveat,) if run.is_model_label else ())
    names_adapter = bool(run.adapter) and _find_best_match([run.adapter or ""], parts) == NameMatch.EXACT
    if names_adapter and len(parts) == 1:
        return IdentityCheck()
    match = _find_best_match([run.model, *run.other_models], parts, display_name)
    logged = quote_value(run.model)
    if match == NameMatch.DIFFERENT and not run.is_model_label:
        return IdentityCheck(f"records the model {logged}, and the pack states {expected}.")
    caveats = []
    if match != NameMatch.EXACT and not _is_revision_of(run.model_revision, version):
        caveats.append(f"records the model only as {logged}, so it does not confirm {expected}.")
    if run.adapter and not names_adapter:
        caveats.append(f"records the adapter {quote_value(run.adapter)}, which the version {expected} omits.")
    unnamed_models = [model for model in (run.model, *run.other_models) if not _find_best_match([model], parts)]
    if run.other_models and unnamed_models:
        caveats.append(f"also records calls to {format_list(map(quote_value, unnamed_models))}.")
    return IdentityCheck(caveats=tuple(caveats))


def check_judge_identity(run: HarnessRun, columns: Sequence[str], stated_judges: str | None) -> IdentityCheck:
    """Compare the judges behind `columns` of `run` with `stated_judges`, which may list a panel."""
    judges = run.get_column_judges(columns)
    if stated_judges is None:
        caveat = f"was graded by {format_list(map(quote_value, judges))}, and the evaluation names no model judge."
        return IdentityCheck(caveats=(caveat,) if judges else ())
    if not (judges := judges or run.judges):
        return IdentityCheck()
    names = split_model_list(remove_parentheticals(stated_judges))
    expected = quote_value(stated_judges, 200)
    matches = {judge: _find_best_match([judge], [stated_judges, *names]) for judge in judges}
    has_absent_judge = len(names) > 1 and not all(_find_best_match(run.judges, [name]) for name in names)
    if NameMatch.DIFFERENT in matches.values() or has_absent_judge:
        return IdentityCheck(f"was graded by {format_list(map(quote_value, judges))}, and the pack states {expected}.")
    return IdentityCheck(
        caveats=tuple(
            f"records the judge only as {quote_value(judge)}, so it does not confirm {expected}."
            for judge, match in matches.items()
            if match == NameMatch.LESS_SPECIFIC
        )
    )


def remove_parentheticals(judge_name: str) -> str:
    """Return `judge_name` without remarks in parentheses, such as the provider in DeepEval's `NAME (Gemini)`."""
    return re.sub(r" \([^()]*\)", "", judge_name)


def _find_best_match(logged_names: Sequence[str], versions: Sequence[str], display_name: str = "") -> NameMatch:
    matches = (compare_model_names(name, version, display_name) for name in logged_names for version in versions)
    return max(matches, default=NameMatch.DIFFERENT)


def _is_revision_of(revision: str | None, version: str) -> bool:
    """Return True if `version` ends with `revision`, or with an abbreviation of that commit hash."""
    suffix = version.replace("@", " ").split()[-1]
    return revision is not None and len(suffix) >= _MIN_REVISION_LENGTH and revision.startswith(suffix)
