"""Counts finished steps towards `maxTransitions`: in the nearest item around them, or else in the run's own list."""

from dataclasses import replace
from typing import Any

from latchwork.api.failures import over_limit
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.outputs import Outputs
from latchwork.engine.run.step import StepContext
from latchwork.model.checkpoint.frame import Scope


def counting_seq(owner: StepContext[Any] | None) -> int:
    """The frame whose scope counts the steps below `owner`, or 0 for the run."""
    while owner and not owner.frame.is_item:
        owner = owner.owner
    return owner.frame.seq if owner else 0


def has_room(run: RunContext, owner: StepContext[Any] | None, under_way: int = 0) -> bool:
    return Outputs.scope_of(run, counting_seq(owner)).transitions + under_way < run.limits.max_transitions


def check(run: RunContext, owner: StepContext[Any] | None, under_way: int = 0) -> None:
    if not has_room(run, owner, under_way):
        raise over_limit("maxTransitions", run.limits.max_transitions, "the run would take another step")


def count(run: RunContext, owner: StepContext[Any] | None) -> None:
    scope = Outputs.scope_of(run, seq := counting_seq(owner))
    set_scope(run, seq, replace(scope, transitions=scope.transitions + 1))


def set_scope(run: RunContext, owner: int, scope: Scope) -> None:
    if owner:
        run.put_frames(replace(run.tree.by_seq[owner], scope=scope))
    else:
        run.record.scope = scope
