"""The name of the run or group that a step starts."""

from latchwork.api.steps.children import StartsChildren
from latchwork.api.steps.step import Step
from latchwork.model.family.lineage import derived_name


def child_name(parent: str, parent_id: str, step: Step, seq: int) -> str:
    assert isinstance(step.body, StartsChildren)
    role = getattr(step.body, "group_key", None) or step.name or step.body.template_name
    return derived_name(f"{parent}-{role}", parent_id, seq)
