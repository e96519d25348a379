"""`startWorkflows` and `startAgents`: start a group with one run for each item, and go on."""

from latchwork.api.base import Json
from latchwork.api.names import GROUPS
from latchwork.api.steps.children import StartWorkflows
from latchwork.engine import children
from latchwork.engine.run.step import Done, Stateless, StepContext, StepKind, Waiting
from latchwork.model.references import list_at


def advance(context: StepContext[Stateless], step: StartWorkflows) -> Done | Waiting:
    key = children.child_key(context, GROUPS)
    children.existing_child(context, key)
    if done := _done_if_started(context, step):
        return done
    if context.is_overdue:
        children.abandon(context, key)

    state = context.state
    items = list_at(state, step.items_from)
    context.run.check_items(len(items), f"items in {step.items_from}")
    source = step.items_from if step.items_from in state else step.items_from.partition(".")[0]
    spec: Json = {"templateName": step.template_name, "payloadKey": step.payload_key}
    if step.parallelism:
        spec["parallelism"] = step.parallelism
    inherited = children.inheritance(context, step, source, step.result_key)
    return children.start(context, key, len(items), spec, inherited, items, step.detach)


def _done_if_started(context: StepContext[Stateless], step: StartWorkflows) -> Done | None:
    group, record = children.own_child(context, children.child_key(context, GROUPS)), context.run.record
    if not (group and group.group):
        return None
    roster = group.group.roster
    if step.group_key:
        record.groups = {**record.groups, step.group_key: roster.saved()}
    return Done({step.result_key: roster.members()})


KIND = StepKind(advance, Stateless, wind_down=_done_if_started)
