"""`runWorkflow`"""

from latchwork.api.base import Json
from latchwork.api.children import RunWorkflow
from latchwork.api.names import WORKFLOWS
from latchwork.engine import children, outbox
from latchwork.engine.step import RunTurn, StepKind
from latchwork.engine.tally import Tally
from latchwork.engine.waiting import Wait


def advance(turn: RunTurn, step: RunWorkflow) -> Json | None:
    key = children.child_key(turn, WORKFLOWS)
    if not turn.memo.get("parked") and children.existing_child(turn, key) is None:
        if not turn.paused:
            inherited = children.inheritance(turn, step, step.result_key or "")
            children.start(turn, key, 1, {"templateName": step.template_name}, inherited)
        return None
    if turn.record.scratch is None:
        turn.record.scratch = Wait(Tally(turn, [key.name]), step)
    wait: Wait = turn.record.scratch
    return wait.advance(turn)


def on_cancel(turn: RunTurn, step: RunWorkflow) -> None:
    name = children.child_key(turn, WORKFLOWS).name
    if turn.memo.get("parked"):
        outbox.cancel_run(turn, name)
    else:
        outbox.cancel_child(turn, name)


KIND = StepKind(advance, on_cancel=on_cancel, observes=True)
