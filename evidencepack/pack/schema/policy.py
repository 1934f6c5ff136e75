"""The schema of a policy: a risk function's additional requirements for the packs in each risk tier."""

from typing import Literal

from pydantic import Field

from evidencepack.pack.schema.values import AnyCase, Many, Record, Text, Topic

POLICY_VERSION = 1
RequirableField = Literal[
    "review_by",
    "deployment.inventory_id",
    "deployment.risk_tier_rationale",
    "deployment.prohibited_uses",
    "deployment.limitations",
    "deployment.monitoring_plan",
    "models.training_cutoff",
    "decision.runs_tried",
    "decision.prompt_variants_tried",
    "decision.omitted_benchmarks",
    "evals.metrics.criterion.set_by",
    "evals.metrics.criterion.rationale",
    "gaps.due",
]


class TierRequirements(Record):
    """The requirements of one tier. Each setting can only make a pack harder to pass."""

    severities: dict[str, AnyCase[Text]] = Field(
        {}, description="Rule name to `error`, for warnings that must stop it."
    )
    unwaivable: Many[AnyCase[Text]] = Field((), description="Rules that no waiver may cover.")
    required_topics: Many[Topic] = Field((), description="Further risks that need a measurement or a declared gap.")
    required_fields: Many[RequirableField] = Field((), description="Optional fields that a pack must give.")
    min_cases: int | None = Field(None, ge=1, description="The fewest scored cases in each result of an own eval.")
    max_evidence_age_days: int | None = Field(None, ge=0, description="The greatest age of a figure or an eval.")
    max_waiver_days: int | None = Field(None, ge=0, description="How long past the pack's date a waiver may run.")


class Tiers(Record):
    """A tier that is left out has no further requirements."""

    low: TierRequirements | None = Field(None, description="For packs with `risk_tier: low`.")
    medium: TierRequirements | None = Field(None, description="For packs with `risk_tier: medium`.")
    high: TierRequirements | None = Field(None, description="For packs with `risk_tier: high`.")


class Policy(Record):
    """A policy file."""

    policy_version: int = Field(ge=1, le=POLICY_VERSION, description="The version of this format, which is 1.")
    name: Text = Field(description="The name that the document prints, with its edition.")
    tiers: Tiers = Field(description="The requirements under `low`, `medium` and `high`.")
