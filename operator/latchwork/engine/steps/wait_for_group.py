"""`waitForWorkflowGroup` and `waitForAgentGroup`"""

from collections.abc import Iterator

from latchwork.api.base import Json
from latchwork.api.names import GROUPS
from latchwork.api.phases import Phase, Reason
from latchwork.api.waits import WaitForWorkflowGroup
from latchwork.engine.failure import StepFailure
from latchwork.engine.lineage import Roster
from latchwork.engine.seen import Key
from latchwork.engine.step import RunTurn, StepKind
from latchwork.engine.tally import Tally
from latchwork.engine.waiting import Wait


def advance(turn: RunTurn, step: WaitForWorkflowGroup) -> Json | None:
    if step.name and "group" not in turn.memo:
        _pin_group(turn, step, step.name)
        if "group" not in turn.memo:
            return None
    roster = Roster(*turn.memo["group"]) if step.name else _started_under(turn, step.group_key or "")
    if turn.record.scratch is None or turn.record.scratch.tally.group != roster:
        turn.check_items(roster.size, "dependencies")
        turn.record.scratch = Wait.of(step, Tally(turn, roster.members(), roster))
        if step.name and step.mode is None:
            turn.record.scratch.mode, turn.record.scratch.quorum = turn.memo["rule"]
    wait: Wait = turn.record.scratch
    return wait.advance(turn)


def _pin_group(turn: RunTurn, step: WaitForWorkflowGroup, name: str) -> None:
    key = turn.key.sibling(GROUPS, name)
    group = turn.see(key)
    if group and group.group:
        turn.remember(group=group.group.roster.saved(), rule=[group.group.mode, group.group.quorum])
        turn.store_first()
    elif step.if_missing == "Fail" and not turn.paused:
        turn.world.confirm([key])
        raise StepFailure(Reason.DEPENDENCY_FAILED, f"the group {name} (missing) does not exist")
    else:
        turn.park(Phase.WAITING_FOR_WORKFLOWS, f"waiting for group {name} (missing)", [name], Reason.DEPENDENCY_MISSING)


def _started_under(turn: RunTurn, group_key: str) -> Roster:
    if group_key not in turn.record.groups:
        started = ", ".join(turn.record.groups) or "none"
        raise StepFailure(
            Reason.INVALID_REFERENCE, f"no group was started with groupKey {group_key} (started: {started})"
        )
    return Roster(*turn.record.groups[group_key])


def depends_on(turn: RunTurn, step: WaitForWorkflowGroup) -> Iterator[Key]:
    yield turn.key.sibling(GROUPS, step.name or _started_under(turn, step.group_key or "").name)


KIND = StepKind(advance, depends_on=depends_on, observes=True)
