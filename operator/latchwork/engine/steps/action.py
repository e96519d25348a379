"""A step that is one action: `handler` or `job`."""

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps.actions import Action
from latchwork.engine import queues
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
        was_waiting = context.saved.waiting_since or (action.queue and not context.saved.opened_at)
        context.is_overdue = result.reason == Reason.TIMEOUT and not was_waiting
        raise StepFailure(result.reason, result.message)
    context.saved, is_first = result, result.number == 1
    activity = call.activity(result)
    context.summary = Summary(attempt=result.number, activity=activity)
    message = call.trouble(result) or f"running {action.title}"
    if doing := str(activity or ""):
        message = "; ".join(filter(None, (f"running {action.title}: {doing}", call.trouble(result))))
    # A place must be claimed in every decision, so an answer under a queue is never reused.
    return queues.step_waiting(context, message, may_deadlock=True, is_replayable=is_first, is_quiet=not action.queue)


def wind_down(context: StepContext[Attempt], action: Action) -> Done | Waiting | None:
    """Takes a result that is there. An action that can be undone gets time to finish, so that its output is known."""
    result = advance(context, action)
    if isinstance(result, Done):
        return result
    may_go_on = Call(context, action).may_go_on(context.saved, _FINISH_SECONDS)
    return context.waiting(Phase.RUNNING, result.message) if may_go_on else None


def partial_output(context: StepContext[Attempt], action: Action, is_cut_off: bool) -> Json | None:
    """An action that was stopped, or timed out at work, may have done its work without its result being recorded."""
    if Call(context, action).has_returned(context.saved):
        return {"_interrupted": True}
    # A sibling can fail in the decision that opens this step, and a queue can hold it, before its first attempt.
    is_blank = not context.frame.state and (action.queue or context.frame.started_at == context.now)
    is_unbegun = context.saved.is_untried or is_blank
    return {"_interrupted": True} if is_cut_off and not is_unbegun else None


KIND = StepKind(
    advance, Attempt, has_actions=True, advances_while_paused=True, wind_down=wind_down, partial_output=partial_output
)
