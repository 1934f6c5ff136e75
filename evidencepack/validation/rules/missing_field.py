"""The pack lacks a field that the policy requires.

The risk function needs that fact to review a pack in this tier.

It applies only under a policy with `required_fields`. `gaps.due` is not required of a risk that is not applicable, nor
`models.training_cutoff` of a `no_worse_than` reference, which may be a human process. `omitted_benchmarks: []` counts
as an answer.

Bad:

    deployment: {risk_tier: low}

    # policy.yaml
    tiers: {low: {required_fields: [deployment.inventory_id]}}

Good:

    deployment: {risk_tier: low, inventory_id: MDL-0412}

    # policy.yaml
    tiers: {low: {required_fields: [deployment.inventory_id]}}
"""

from collections.abc import Iterator
from typing import get_args, get_origin

from pydantic.fields import FieldInfo

from evidencepack.diagnostics.text_formatting import format_list, quote_value
from evidencepack.pack.schema.pack import Gap
from evidencepack.pack.schema.values import Record
from evidencepack.pack.traversal import format_key_path
from evidencepack.validation.context import RuleContext, Violation
from evidencepack.validation.pack_rule import PackRule


def find_violations(context: RuleContext) -> Iterator[Violation]:
    """Yield each required field that is absent from a block which could have it."""
    pack = context.pack
    reference_ids = {metric.criterion.no_worse_than for _, _, metric in pack.iter_metrics() if metric.criterion}
    exempt_blocks = [model for model in pack.models if model.id in reference_ids]
    blocks = [
        (key_path, block)
        for key_path, block in context.pack_values
        if isinstance(block, Record)
        and block not in exempt_blocks
        and not (isinstance(block, Gap) and block.status == "not-applicable")
    ]
    for name in context.policy.required_fields if context.policy else ():
        *parents, key = name.split(".")
        for key_path, block in blocks:
            if [step for step in key_path if isinstance(step, str)] != parents:
                continue
            field = type(block).model_fields[key]
            if getattr(block, key) == field.default:
                message = f"The policy requires {quote_value(format_key_path((*key_path, key)), 100)}."
                yield Violation((*key_path, key), message, _format_hint(key, field))


def _format_hint(key: str, field: FieldInfo) -> str:
    """Describe `field`, with the required keys of an entry if it is a list of records."""
    hint = f"Add `{key}`. {field.description}"
    for entry_type in get_args(field.annotation):
        if isinstance(entry_type, type) and issubclass(entry_type, Record):
            keys = [name for name, member in entry_type.model_fields.items() if member.is_required()]
            if get_origin(field.annotation) in (list, tuple):
                return f"{hint} It is a list, and each entry has {format_list(map(quote_value, keys))}."
    return hint


RULE = PackRule(
    id="missing-field",
    severity="error",
    waivable=False,
    requires=("gaps.*.status",),
    policy_setting="required_fields",
    documentation=__doc__,
    check=find_violations,
)
