"""`startWorkflows` and `startAgents`"""

from latchwork.api.base import Json
from latchwork.api.children import StartWorkflows
from latchwork.api.names import GROUPS
from latchwork.engine import children
from latchwork.engine.references import list_at
from latchwork.engine.step import RunTurn, StepKind


def advance(turn: RunTurn, step: StartWorkflows) -> Json | None:
    key = children.child_key(turn, GROUPS)
    group = children.existing_child(turn, key)
    if group and group.group:
        roster = group.group.roster
        if step.group_key:
            turn.record.groups = {**turn.record.groups, step.group_key: roster.saved()}
        turn.store_first()
        return {step.result_key: roster.members()}

    items = list_at(turn.state, step.items_from)
    turn.check_items(len(items), f"items in {step.items_from}")
    source = step.items_from if step.items_from in turn.state else step.items_from.partition(".")[0]
    spec: Json = {"templateName": step.template_name, "payloadKey": step.payload_key}
    if step.parallelism:
        spec["parallelism"] = step.parallelism
    children.start(turn, key, len(items), spec, children.inheritance(turn, step, source, step.result_key), items)
    return None


KIND = StepKind(advance)
