"""The stages of `check`: load the pack, read its inputs, analyse them and run the rules."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from datetime import date
from functools import partial
from pathlib import Path

from evidencepack.diagnostics.errors import InvalidInputError, Refused
from evidencepack.diagnostics.paths import find_work_tree
from evidencepack.fileio.garbage_collection import pause_garbage_collection
from evidencepack.fileio.parallel import compute_in_background
from evidencepack.fileio.paths import StrPath
from evidencepack.provenance.criterion_history import read_criterion_history
from evidencepack.provenance.git_records import CriterionHistory
lazy from evidencepack.analysis.inputs import read_pack_inputs
lazy from evidencepack.analysis.pack import analyze_pack
lazy from evidencepack.analysis.pack_inputs import PackInputs
lazy from evidencepack.analysis.results import Analysis
lazy from evidencepack.pack.applied_policy import AppliedPolicy
lazy from evidencepack.pack.discovery import find_pack
lazy from evidencepack.pack.loaded_pack import LoadedPack
lazy from evidencepack.pack.loader import load_pack
lazy from evidencepack.pack.policy import load_policy
lazy from evidencepack.provenance.filed_review import LoadedReviews
lazy from evidencepack.provenance.review_loader import load_reviews
lazy from evidencepack.provenance.review_paths import REVIEWS_DIRECTORY
lazy from evidencepack.validation.checked_pack import CheckedPack, InvalidPackReport
lazy from evidencepack.validation.context import RuleContext, get_valid_results
lazy from evidencepack.validation.engine import apply_policy_to_rules, get_pack_rules, run_rules
lazy from evidencepack.validation.pack_text import PackText
lazy from evidencepack.validation.rules import invalid_pack


def check(
    pack: StrPath,
    *,
    strict: bool = False,
    gate: bool = False,
    today: date | None = None,
    policy: StrPath | None = None,
) -> CheckedPack | InvalidPackReport:
    """Run every rule on `pack`, which is a pack.yaml or its directory, and return the findings.

    `strict` makes every warning an error, and `gate` those on failed criteria and overdue items. `today` replaces the
    clock. `policy` is a policy file, or `starter`. The report's `pack` is None if a required value is invalid.
    """
    try:
        checked = load_and_validate_pack(pack, strict=strict, gate=gate, today=today, policy=policy)
    except Refused as refusal:
        return InvalidPackReport(findings=refusal.report.findings, files=refusal.report.files)
    if checked.complete:
        return checked
    return InvalidPackReport(findings=checked.findings, waived=checked.waived, files=checked.files)


@pause_garbage_collection()
def load_and_validate_pack(
    pack: StrPath,
    *,
    strict: bool = False,
    gate: bool = False,
    today: date | None = None,
    policy: StrPath | None = None,
) -> CheckedPack:
    """Load `pack` and run the rules with the options of `check`. Raise Refused if pack.yaml cannot be parsed."""
    file = find_pack(pack)
    # In a work tree, git is read on another core while this process loads and analyses the pack.
    is_in_git = find_work_tree(file.parent.resolve()) is not None
    read_history = partial(read_criterion_history, file)
    with compute_in_background(read_history) if is_in_git else nullcontext(read_history) as wait_for_history:
        try:
            loaded = load_pack(file)
        except InvalidInputError as error:
            report = InvalidPackReport(findings=(error.create_finding(invalid_pack.RULE),), files=(str(file),))
            raise Refused(report) from error
        risk_tier = loaded.pack.deployment.risk_tier
        applied_policy = None if policy is None else load_policy(Path(policy), risk_tier, get_pack_rules())
        return validate_pack(
            loaded,
            load_reviews(file.parent / REVIEWS_DIRECTORY),
            applied_policy if loaded.is_value_valid("deployment", "risk_tier") else None,
            today or date.today(),
            get_history=wait_for_history,
            strict=strict,
            gate=gate,
        )


def validate_pack(
    loaded: LoadedPack,
    reviews: LoadedReviews,
    policy: AppliedPolicy | None,
    today: date,
    *,
    get_history: Callable[[], CriterionHistory],
    strict: bool,
    gate: bool,
) -> CheckedPack:
    """Analyse `loaded` and run the rules, with the `reviews`, `policy` and date that are given.

    `get_history` returns the git history. It may block, so it is called as late as possible.
    """
    inputs, analysis = analyze_pack_inputs(loaded, policy.required_topics if policy else ())
    context = RuleContext(
        loaded=loaded,
        inputs=inputs,
        analysis=analysis,
        text=PackText(loaded, analysis._replace(results=get_valid_results(loaded, inputs, analysis))),
        today=today,
        rules=apply_policy_to_rules(policy, get_pack_rules()),
        policy=policy,
        reviews=reviews,
        criterion_history=get_history(),
    )
    return run_rules(context, strict=strict, gate=gate)


def analyze_pack_inputs(loaded: LoadedPack, policy_topics: Sequence[str] = ()) -> tuple[PackInputs, Analysis]:
    """Read the files that `loaded` names and compute its results. `policy_topics` are additional required risks."""
    inputs = read_pack_inputs(loaded)
    return inputs, analyze_pack(loaded, inputs, policy_topics)
