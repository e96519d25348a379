"""`function`: runs a workflow's code on a worker, and makes each of its calls durable.

Each decision takes in the worker's news, advances the open calls, logs those that end, and says whether the code is
still needed on the worker. The effect that says so also says how long the log is, and an effect changes only after the
write. So the code never sees a result that is not stored.
"""

from latchwork.api.failures import StepFailure, clip_traceback, one_line
from latchwork.api.phases import Phase, Reason
from latchwork.engine.decision import Blocked
from latchwork.engine.effects import Failed, Succeeded
from latchwork.engine.functions import replays, resuming
from latchwork.engine.functions.calls import Calls
from latchwork.engine.functions.execution import Executions
from latchwork.engine.functions.news import News
from latchwork.engine.functions.state import FunctionContext, FunctionState
from latchwork.engine.history import entries
from latchwork.engine.run import frames
from latchwork.engine.run.step import Done, StepKind, Waiting
from latchwork.engine.run.together import together
from latchwork.model.functions.protocol import Raised


def advance(context: FunctionContext, name: str) -> Done | Waiting:
    return wind_down(context, name) or frames.SUSPENDED


def wind_down(context: FunctionContext, name: str) -> Done | Waiting | None:
    executions = Executions.of(context)
    executions.note_if_inherited()
    if not context.saved.is_begun:
        resuming.begin(context)
        context.update_frame()
    if call := _disproven_call(context, executions.news):
        resuming.drop_unproven(context, call)
        context.update_frame()
    calls = Calls(context, executions.news)
    try:
        result = _advance(context, executions, calls)
    except StepFailure:
        calls.give_up_all()
        replays.keep_log(context)
        raise
    if not isinstance(result, Waiting):
        replays.keep_log(context)
    elif (log := context.run.record.logs.get(context.frame.log_name)) and log.archive.entries:
        # A replay reads the log page by page, so the older results need not stay in memory.
        context.run.record.logs = {**context.run.record.logs, context.frame.log_name: log.unloaded()}
    return result


def _advance(context: FunctionContext, executions: Executions, calls: Calls) -> Done | Waiting | None:
    end = executions.news.end
    calls.advance()
    failed_calls = end.calls if isinstance(end, Raised) and end.error.reason != Reason.CODE_CHANGED else ()
    if not calls.is_up_to_date:
        context.wake(context.now)
    elif isinstance(end, Raised):
        resuming.note_for_retry(context, failed_calls)
        calls.forget_failures(failed_calls)
        if traceback := clip_traceback(end.error.traceback or ""):
            failed = Failed(end.error.reason, one_line(end.error.message), traceback=traceback)
            entries.note_error(context, None, 1, context.frame.started_at, failed)
        raise StepFailure(end.error.reason, end.error.message)
    elif isinstance(end, Succeeded) and not calls.waiting:
        return Done(context.step.keyed(end.output), groups=_groups(context))
    else:
        executions.count_loss()
    is_idle = executions.keep_going(calls)
    if context.halt and calls.is_up_to_date and not (calls.waiting or context.effects):
        return None
    return _waiting(context, calls, is_idle, executions.trouble(context.saved.attempt))


def _disproven_call(context: FunctionContext, news: News) -> int | None:
    if isinstance(news.end, Raised) and news.end.error.reason == Reason.CODE_CHANGED:
        return next((call for call in news.end.calls if 0 < context.saved.unproven_from <= call), None)
    return None


def _groups(context: FunctionContext) -> dict[str, list[object]]:
    scope = context.run.tree.by_seq[context.frame.seq].scope
    return scope.latest_groups() if scope else {}


def _waiting(context: FunctionContext, calls: Calls, is_idle: bool, trouble: str | None) -> Waiting:
    """While the code only waits, the step shows what it waits for. It is stuck only if each of those waits is."""
    own = context.waiting(Phase.RUNNING, trouble or f"running {context.step.function}")
    if not calls.waiting:
        return own
    # A sleep beside another wait is that wait's time limit, so the other wait gives the phase.
    numbers = sorted(calls.waiting, key=lambda number: (calls.waiting[number][1].phase == Phase.DELAYED, number))
    answers = [calls.waiting[number] for number in numbers]
    joint = together(context.run, context.frame.seq, answers)
    stuck = [answer.blocked for _, answer in answers if answer.blocked]
    is_stuck = is_idle and len(stuck) == len(answers)
    return Waiting(
        joint.phase if is_idle and joint.phase != Phase.SUSPENDED else Phase.RUNNING,
        (not is_idle and trouble) or (joint.phase != Phase.SUSPENDED and joint.message) or own.message,
        joint.reason,
        joint.waiting_for,
        {**own.effects, **joint.effects},
        min((time for time in (own.wake_at, joint.wake_at) if time is not None), default=None),
        Blocked.by_parts(context.run.key, context.frame.seq, 1, stuck) if is_stuck else None,
    )


def partial_output(context: FunctionContext, name: str, is_cut_off: bool) -> dict[str, bool] | None:
    """A function that did not return has no output, but any of its calls may have acted."""
    return {"_interrupted": True} if context.saved.last_call or is_cut_off else None


KIND = StepKind(
    advance,
    FunctionState,
    has_actions=True,
    advances_while_paused=True,
    wind_down=wind_down,
    partial_output=partial_output,
)
