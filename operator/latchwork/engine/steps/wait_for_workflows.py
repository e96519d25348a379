"""`waitForWorkflow`, `waitForWorkflows` and `waitForAgents`"""

from collections.abc import Iterator

from latchwork.api.base import Json
from latchwork.api.waits import WaitForWorkflow, WaitForWorkflows
from latchwork.engine.references import name_at, names_at
from latchwork.engine.seen import Key
from latchwork.engine.step import RunTurn, StepKind
from latchwork.engine.tally import Tally
from latchwork.engine.waiting import Wait


def _names(turn: RunTurn, step: WaitForWorkflow | WaitForWorkflows) -> list[str]:
    if isinstance(step, WaitForWorkflow):
        return [step.name or name_at(turn.state, step.name_from or "")]
    return names_at(turn.state, step.names_from or "") if step.names is None else step.names


def advance(turn: RunTurn, step: WaitForWorkflow | WaitForWorkflows) -> Json | None:
    if turn.record.scratch is None:
        names = list(dict.fromkeys(_names(turn, step)))
        turn.check_items(len(names), "dependencies")
        turn.record.scratch = Wait.of(step, Tally(turn, names))
    wait: Wait = turn.record.scratch
    return wait.advance(turn)


def depends_on(turn: RunTurn, step: WaitForWorkflow | WaitForWorkflows) -> Iterator[Key]:
    return map(turn.key.resolve, _names(turn, step))


KIND = StepKind(advance, depends_on=depends_on, observes=True)
