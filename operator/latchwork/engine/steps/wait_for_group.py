"""`waitForWorkflowGroup` and `waitForAgentGroup`: wait for the members of a group."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from latchwork.api.failures import StepFailure
from latchwork.api.names import GROUPS
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps.waits import WaitForWorkflowGroup
from latchwork.engine.run.step import Done, Environment, StepContext, StepKind, Waiting
from latchwork.engine.waits.dependencies import DependencyTracker, WaitState
from latchwork.engine.waits.wait import Wait
from latchwork.model.checkpoint.fields import stored
from latchwork.model.checkpoint.frame import Summary
from latchwork.model.family.lineage import Roster
from latchwork.model.keys import Key


@dataclass(frozen=True, slots=True)
class GroupWaitState(WaitState):
    """A wait for a group by name also remembers which group it found."""

    roster: Sequence[Any] = stored("group", ())
    # The group's own mode and quorum.
    rule: Sequence[Any] = stored("rule", ())


def advance(context: StepContext[GroupWaitState], step: WaitForWorkflowGroup) -> Done | Waiting:
    if step.name and not context.saved.roster and (missing := _pin_group(context, step, step.name)):
        return missing
    roster = Roster(*context.saved.roster) if step.name else _started_under(context, step.group_key or "")
    wait: Wait | None = context.frame.cache.content
    if wait is None or wait.tracker.group != roster:
        context.run.check_items(roster.size, "dependencies")
        wait = context.frame.cache.content = Wait.of(step, DependencyTracker(context, roster.members(), roster))
        if step.name and step.mode is None:
            wait.mode, wait.quorum = context.saved.rule
    return wait.advance(context)


def _pin_group(context: StepContext[GroupWaitState], step: WaitForWorkflowGroup, name: str) -> Waiting | None:
    key = context.run.key.sibling(GROUPS, name)
    group, context.summary = context.run.observe(key), Summary(group=name)
    if group and group.group:
        context.save(roster=group.group.roster.saved(), rule=[group.group.mode, group.group.quorum])
        # The pin is not stored yet, so nothing may start speculatively on the strength of it.
        context.run.record.has_unstored_pins = True
        return None
    if step.if_missing == "Fail" and not context.is_paused:
        context.run.cluster.confirm([key])
        raise StepFailure(Reason.DEPENDENCY_FAILED, f"the group {name} (missing) does not exist")
    message = f"waiting for group {name} (missing)"
    return context.waiting(Phase.WAITING_FOR_WORKFLOWS, message, [name], reason=Reason.DEPENDENCY_MISSING)


def _started_under(context: StepContext[GroupWaitState], group_key: str) -> Roster:
    if roster := context.group_started_under(group_key):
        return Roster(*roster)
    started = ", ".join(context.run.record.scope.latest_groups()) or "none"
    message = f"no group was started with groupKey {group_key} by a step before this one (started: {started})"
    raise StepFailure(Reason.INVALID_REFERENCE, message)


def depends_on(environment: Environment, step: WaitForWorkflowGroup) -> Iterator[Key]:
    """A group that the run started has no TTL of its own. One that a fork took over goes with the original's TTL."""
    run = environment.run
    if step.name:
        yield run.key.sibling(GROUPS, step.name)
    elif "forkFrom" in run.controls and (roster := run.record.scope.latest_groups().get(step.group_key or "")):
        yield run.key.sibling(GROUPS, Roster(*roster).name)


KIND = StepKind(advance, GroupWaitState, advances_while_paused=True, depends_on=depends_on)
