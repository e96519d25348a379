"""`startWorkflows` and `startAgents`: start a group with one run for each item, and go on."""

from typing import Any

from latchwork.api.base import Json
from latchwork.api.names import GROUPS
from latchwork.api.steps.children import StartWorkflows
from latchwork.engine import children
from latchwork.engine.run.step import Done, Stateless, StepContext, StepKind, Waiting
from latchwork.model.references import list_at
from latchwork.model.values import Value

_BATCH = 250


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
    if step.input:
        items = _with_input(context, step, items)
    return children.start(context, key, len(items), spec, inherited, items, step.detach)


def _with_input(context: StepContext[Stateless], step: StartWorkflows, items: list[Any]) -> list[Any]:
    """Each item as an object with the values of `input` laid over it. One evaluation serves a whole batch of items."""
    assert step.input
    context.frame.cache.content = overlaid = context.frame.cache.content or []
    values = ", ".join(f"(\n{source}\n)" for source in step.input.values())
    source = (
        f"lists.range(size(_items)).map(_at, cel.bind(index, _first + _at, cel.bind(item, _items[_at], [{values}])))"
    )
    while batch := items[len(overlaid) : len(overlaid) + _BATCH]:
        rows = context.evaluate(source, _items=batch, _first=len(overlaid))
        own = (item if isinstance(item, dict) else {step.payload_key: item} for item in batch)
        more = [item | dict(zip(step.input, row, strict=True)) for item, row in zip(own, rows, strict=True)]
        context.run.check_size(Value({"items": more}).size * len(items) // len(batch))
        overlaid += more
    return list(overlaid)


def _done_if_started(context: StepContext[Stateless], step: StartWorkflows) -> Done | None:
    group = children.own_child(context, children.child_key(context, GROUPS))
    if not (group and group.group):
        return None
    roster = group.group.roster
    return Done({step.result_key: roster.members()}, groups={step.group_key: roster.saved()} if step.group_key else {})


KIND = StepKind(advance, Stateless, wind_down=_done_if_started)
