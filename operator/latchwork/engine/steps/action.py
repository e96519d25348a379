"""A step that is one action."""

from latchwork.api.actions import Action
from latchwork.api.base import Json
from latchwork.api.phases import Phase
from latchwork.engine import attempts
from latchwork.engine.effects import Failed, Succeeded
from latchwork.engine.failure import StepFailure
from latchwork.engine.step import RunTurn, StepKind


def advance(turn: RunTurn, action: Action) -> Json | None:
    result = attempts.advance(turn, action, turn.memo.get("slot", {}))
    if isinstance(result, Succeeded):
        return result.output
    if isinstance(result, Failed):
        raise StepFailure(result.reason, result.message)
    turn.remember(slot=result)
    turn.report(Phase.RUNNING, attempts.trouble(turn, action, result) or f"running {action.title}")
    return None


KIND = StepKind(advance, acts=True)
