"""`waitForWorkflow`, `waitForWorkflows` and `waitForAgents`"""

from collections.abc import Iterator
from dataclasses import replace

from latchwork.api.base import Json
from latchwork.api.waits import WaitForWorkflow, WaitForWorkflows
from latchwork.engine.references import name_at, names_at
from latchwork.engine.seen import Key
from latchwork.engine.selection import Selection
from latchwork.engine.step import RunTurn, StepKind
from latchwork.engine.tally import Tally
from latchwork.engine.waiting import Wait


def _names(turn: RunTurn, step: WaitForWorkflow | WaitForWorkflows) -> list[str]:
    if isinstance(step, WaitForWorkflow):
        return [step.name or name_at(turn.state, step.name_from or "")]
    if step.selector:
        return []
    return names_at(turn.state, step.names_from or "") if step.names is None else step.names


def _begin(turn: RunTurn, step: WaitForWorkflow | WaitForWorkflows) -> Wait:
    if isinstance(step, WaitForWorkflows) and step.selector:
        turn.check_items(step.size or 0, "dependencies")
        selection = Selection(turn, step.selector, step.size or 0, step.since or "0s")
        return replace(Wait.of(step, Tally(turn, selection.members)), selection=selection)
    names = list(dict.fromkeys(_names(turn, step)))
    turn.check_items(len(names), "dependencies")
    return Wait.of(step, Tally(turn, names))


def advance(turn: RunTurn, step: WaitForWorkflow | WaitForWorkflows) -> Json | None:
    if turn.record.scratch is None:
        turn.record.scratch = _begin(turn, step)
    wait: Wait = turn.record.scratch
    return wait.advance(turn)


def depends_on(turn: RunTurn, step: WaitForWorkflow | WaitForWorkflows) -> Iterator[Key]:
    return map(turn.key.resolve, _names(turn, step))


KIND = StepKind(advance, depends_on=depends_on, observes=True)
