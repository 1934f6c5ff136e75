"""Evidence is over a year old, or the pack is past its next review date.

Models, prompts and leaderboards change, so an old result may describe a system that no longer exists.

Age is counted to today, so an old `date` on the pack does not hide it. Figures with one source give one finding. A
monitored eval is as recent as its latest period. A source is also stale if it is dated before the date in a scored
model's version, unless `source.model_versions` says which version it scored.

Bad:

    evals: [{id: routing, date: 2025-03-01}]

Good:

    evals: [{id: routing, date: 2026-11-20}]
"""

from collections.abc import Iterator
from datetime import date

from evidencepack.diagnostics.findings import KeyPath
from evidencepack.diagnostics.text_formatting import format_list, quote_value
from evidencepack.pack.schema.figure import Figure
from evidencepack.pack.schema.pack import Pack
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.dates import add_months, find_version_date, iter_measurement_dates
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield a past `review_by`, each old eval, and each old source of figures."""
    pack = context.pack
    if pack.review_by and pack.review_by < context.today:
        message = f"The pack was due for review on {pack.review_by}."
        yield Violation(("review_by",), message, "Review its evidence, and set a new date.")
    figure_paths_by_source: dict[tuple[str | None, date, str], list[KeyPath]] = {}
    for key_path, day in iter_measurement_dates(pack, context.analysis):
        is_old = add_months(day, 12) < context.today
        if key_path[0] == "figures":
            figure = pack.figures[int(key_path[1])]
            reason = "over a year ago" if is_old else _describe_later_versions(pack, figure, day)
            if reason and figure.source:
                figure_paths_by_source.setdefault((figure.source.citation, day, reason), []).append(key_path)
        elif is_old:
            message = f"Eval {quote_value(context.loaded.get_waiver_target(key_path))} is dated {day}, over a year ago."
            yield Violation(key_path, message, "Run the eval again.")
    for (_, day, reason), key_paths in figure_paths_by_source.items():
        figure_ids = format_list(map(quote_value, filter(None, map(context.loaded.get_waiver_target, key_paths))))
        yield Violation(key_paths[0], f"The source of {figure_ids} is dated {day}, {reason}.", "Use a current source.")


def _describe_later_versions(pack: Pack, figure: Figure, day: date) -> str | None:
    """Return a clause that names the models of `figure` whose version is dated after `day`, or None."""
    stated_ids = figure.source.model_versions if figure.source else {}
    models = filter(None, (pack.get_model(score.model) for score in figure.scores if score.model not in stated_ids))
    names = [model.name for model in models if (find_version_date(model.version) or date.min) > day]
    return f"before the pack's version of {format_list(names)}, so it may have scored an earlier one" if names else None


RULE = PackRule(id="stale-evidence", severity="warning", documentation=__doc__, check=find_violations)
