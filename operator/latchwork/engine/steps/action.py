"""A step that is one action: `handler` or `job`."""

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Phase
from latchwork.api.steps.actions import Action
from latchwork.engine.actions.attempts import Attempt, Call
from latchwork.engine.effects import Failed, Succeeded
from latchwork.engine.run.step import Done, StepContext, StepKind, Waiting
from latchwork.model.checkpoint.frame import Summary

# How long an action that has `compensate` may take to finish when its run is stopped.
_FINISH_SECONDS = 30


def advance(context: StepContext[Attempt], action: Action) -> Done | Waiting:
    call, context.attempts = Call(context, action), context.saved.number
    result = call.advance(context.saved)
    if isinstance(result, Succeeded):
        return Done(action.keyed(result.output))
    if isinstance(result, Failed):
        raise StepFailure(result.reason, result.message)
    context.saved, is_first = result, result.number == 1
    context.summary = Summary(attempt=result.number)
    return context.waiting(Phase.RUNNING, call.trouble(result) or f"running {action.title}", is_replayable=is_first)


def wind_down(context: StepContext[Attempt], action: Action) -> Done | Waiting | None:
    """Takes a result that is there. An action that can be undone gets time to finish, so that its output is known."""
    result = advance(context, action)
    if isinstance(result, Done):
        return result
    may_go_on = Call(context, action).may_go_on(context.saved, _FINISH_SECONDS)
    return context.waiting(Phase.RUNNING, result.message) if may_go_on else None


def partial_output(context: StepContext[Attempt], action: Action, is_halted: bool) -> Json | None:
    """An action that was stopped may have done its work without its result being recorded."""
    return {"_interrupted": True} if is_halted else None


KIND = StepKind(
    advance, Attempt, has_actions=True, advances_while_paused=True, wind_down=wind_down, partial_output=partial_output
)
