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
        return Done(result.output)
    if isinstance(result, Failed):
        raise StepFailure(result.reason, result.message)
    context.saved, is_first = result, result.number == 1
    context.summary = Summary(attempt=result.number)
    return context.waiting(Phase.RUNNING, call.trouble(result) or f"running {action.title}", is_replayable=is_first)


def wind_down(context: StepContext[Attempt], action: Action) -> Done | Waiting | None:
    """Takes a result that is there. An action that can be undone gets time to finish, so that its output is known."""
    result, call, stop = advance(context, action), Call(context, action), context.run.record.stops_children
    assert stop
    if isinstance(result, Done):
        return result
    stop_at = stop.at + (_FINISH_SECONDS if context.step.compensate else 0)
    if call.is_running(context.saved) and (context.is_before(stop_at) or call.awaits_log(context.saved, stop_at)):
        return context.waiting(Phase.RUNNING, result.message)
    return None


def partial_output(context: StepContext[Attempt], action: Action, is_stopped: bool) -> Json | None:
    """An action that was stopped may have done its work without its result being recorded."""
    return {"_interrupted": True} if is_stopped else None


KIND = StepKind(
    advance, Attempt, has_actions=True, advances_while_paused=True, wind_down=wind_down, partial_output=partial_output
)
