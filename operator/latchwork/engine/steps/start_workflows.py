"""`startWorkflows` and `startAgents`: start a group with one run for each item, and go on."""

from dataclasses import dataclass, field
from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.names import GROUPS
from latchwork.api.steps.children import StartWorkflows
from latchwork.engine import children
from latchwork.engine.run.step import Done, Stateless, StepContext, StepKind, Waiting
from latchwork.model.definition.references import list_at

_BATCH, _SHRINK = 250, 16


@dataclass(slots=True)
class _Overlaid:
    """The items that have their `input` so far. They are kept between decisions, as an evaluation may take a lookup."""

    items: list[Any] = field(default_factory=list)
    size: int = 0
    batch_size: int = _BATCH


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
    spec: Json = step.definition | {"payloadKey": step.payload_key}
    if step.parallelism:
        spec["parallelism"] = step.parallelism
    inherited = children.inheritance(context, step, source, step.result_key)
    if step.input:
        items = _with_input(context, step, items)
    return children.start(context, key, len(items), spec, inherited, items, step.detach)


def _with_input(context: StepContext[Stateless], step: StartWorkflows, items: list[Any]) -> list[Any]:
    """Each item as an object with the values of `input` laid over it. One evaluation serves a whole batch of items."""
    assert step.input
    context.frame.cache.content = done = context.frame.cache.content or _Overlaid()
    values = ", ".join(f"(\n{source}\n)" for source in step.input.values())
    source = (
        f"lists.range(size(_items)).map(_at, cel.bind(index, _first + _at, cel.bind(item, _items[_at], [{values}])))"
    )
    while batch := items[len(done.items) : len(done.items) + done.batch_size]:
        try:
            if len(batch) == 1:
                rows = [list(context.evaluate_all(step.input, item=batch[0], index=len(done.items)).values())]
            else:
                rows = context.evaluate(source, _items=batch, _first=len(done.items))
        except StepFailure as failure:
            if len(batch) == 1:
                raise StepFailure(failure.reason, f"item {len(done.items)}: {failure.message}") from None
            # The limits of an expression are for one item, so only a failure of one item alone counts.
            done.batch_size = max(1, len(batch) // _SHRINK)
            continue
        own = (item if isinstance(item, dict) else {step.payload_key: item} for item in batch)
        more = [item | dict(zip(step.input, row, strict=True)) for item, row in zip(own, rows, strict=True)]
        done.size += len(orjson.dumps(more)) - 1
        context.run.check_size(done.size)
        done.items += more
    return list(done.items)


def _done_if_started(context: StepContext[Stateless], step: StartWorkflows) -> Done | None:
    group = children.own_child(context, children.child_key(context, GROUPS))
    if not (group and group.group):
        return None
    roster = group.group.roster
    return Done({step.result_key: roster.members()}, groups={step.group_key: roster.saved()} if step.group_key else {})


KIND = StepKind(advance, Stateless, wind_down=_done_if_started)
