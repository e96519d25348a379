"""How a run ends: its steps reach an outcome, what it started is stopped, then compensations and `finally` run."""

from typing import Any

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure, one_line
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps.step import Step
from latchwork.engine.run import compensation, frames
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.descendants import Descendants
from latchwork.engine.run.step import Done, StepContext, Waiting
from latchwork.engine.steps import KINDS
from latchwork.model.checkpoint.fields import NOTHING
from latchwork.model.checkpoint.frame import COMPENSATIONS, FINALLY, SELECTED_MEMBERS, STEPS, STOPPING
from latchwork.model.checkpoint.record import Resume
from latchwork.model.steering import Stop

STATE_BEFORE_FINALLY = "resume.state"
_NEVER_CAUGHT = (Reason.DEADLINE_EXCEEDED, Reason.LIMIT_EXCEEDED, Reason.INTERNAL_ERROR)


def end_unbegun(run: RunContext, phase: Phase, reason: str, message: str, resume: Resume | None) -> None:
    """Nothing has run, so there is nothing to clean up, and a retry begins from the template and input again."""
    record = run.record
    record.values, record.plan, record.resume = NOTHING, None, resume
    _finish(run, phase, reason, message)


def fail(run: RunContext, context: StepContext[Any] | None, step: Step | None, failure: StepFailure) -> None:
    """Deals with the failure of an open step, of a step that could not be opened, or of the run as a whole."""
    record = run.record
    if record.section == STOPPING:
        # The outcome stands. The step that was winding down, if any, is over.
        if context:
            _close_unfinished(context, Phase.FAILED, is_stopped=False, is_kept=True)
        return
    _leave_the_path(run)
    if step and step.continue_on_failure and failure.reason not in _NEVER_CAUGHT and can_load_state(run):
        record.state = record.state.merged({"_error": _error(step, failure)})
        _close_failed(run, context, step, is_kept=False)
        frames.move_on(run)
        return
    message = f"step {step.label}: {failure.message}" if step else failure.message
    outcome = _outcome(Phase.FAILED, step, failure.reason, message)
    if record.section != STEPS:
        _fail_cleanup(run, context, step, outcome)
    elif failure.reason == Reason.DEADLINE_EXCEEDED:
        _begin_stopping(run, outcome, Stop(run.key.name, "its deadline has passed", run.now))
    else:
        frames.show(run, step)
        if context:
            _close_unfinished(context, Phase.FAILED, is_stopped=False, is_kept=True)
        if run.plan.definition.compensate_on_failure:
            _begin_stopping(run, outcome, Stop(run.key.name, "it has failed", run.now))
        else:
            record.outcome = outcome
            _after_steps(run)


def _error(step: Step, failure: StepFailure) -> Json:
    return {"step": step.label, "reason": failure.reason, "message": failure.message}


def _outcome(phase: str, step: Step | None, reason: str, message: str) -> dict[str, str]:
    return {"phase": phase, "step": step.label if step else "", "reason": reason, "message": one_line(message)}


def _leave_the_path(run: RunContext) -> None:
    """Changes later idempotency keys, unless an action is open: its retry must reuse the key. See `durability.py`."""
    record = run.record
    in_action = any(KINDS[run.plan.step_at(frame.path).kind].has_actions for frame in record.frames)
    if record.section == STEPS and not in_action:
        record.key_epoch += 1


def _close_failed(run: RunContext, context: StepContext[Any] | None, step: Step, is_kept: bool) -> None:
    if context:
        _close_unfinished(context, Phase.FAILED, is_stopped=False, is_kept=is_kept)
    else:
        frames.pass_over(run, step, Phase.FAILED)


def _close_unfinished(context: StepContext[Any], outcome: str, is_stopped: bool, is_kept: bool) -> None:
    """Closes a step that did not complete. The part that it did is compensated, unless a retry will finish it."""
    run, step = context.run, context.step
    partial_output, to_undo = KINDS[step.kind].partial_output, None
    if step.compensate and partial_output and (not is_kept or _compensates(run, run.record.outcome)):
        try:
            to_undo = partial_output(context, step.body, is_stopped)
        except StepFailure:
            to_undo = {"_interrupted": True}
    frames.close(context, outcome, to_undo, is_kept)


def _compensates(run: RunContext, outcome: Any) -> bool:
    phase = outcome.get("phase", Phase.FAILED)
    return bool(phase == Phase.CANCELLED or (phase == Phase.FAILED and run.plan.definition.compensate_on_failure))


def _fail_cleanup(run: RunContext, context: StepContext[Any] | None, step: Step | None, outcome: Json) -> None:
    record = run.record
    is_compensation, has_completed = record.section == COMPENSATIONS, record.outcome["phase"] == Phase.COMPLETED
    if context and is_compensation:
        compensation.note_failure(run, context.frame.seq)
    if step:
        _close_failed(run, context, step, is_kept=has_completed)
    if has_completed:
        record.outcome = outcome
        record.resume = Resume(len(run.plan.steps), needs_ancestor=run.plan.definition.compensate_on_failure)
    else:
        _add_to_message(run, f"then {outcome['message']}")
    if context and is_compensation:
        # One compensation that fails is no reason to leave the earlier steps standing.
        frames.move_on(run)
    else:
        _finish_with_outcome(run)


def _add_to_message(run: RunContext, text: str) -> None:
    outcome = run.record.outcome
    run.record.outcome = {**outcome, "message": one_line(f"{outcome['message']}; {text}")}


def cancel(run: RunContext, step: Step | None, stop: Stop | None) -> None:
    """Begins to end the run as Cancelled: on a person's `cancel`, or on the `stop` of an ancestor."""
    at_step = f" at step {step.label}" if step else ""
    message = f"{stop}; it was{at_step}" if stop and step else str(stop or f"cancelled{at_step}")
    run.record.stopped = stop
    _leave_the_path(run)
    passed_on = Stop(stop.by, stop.why, run.now) if stop else Stop(run.key.name, "it was cancelled", run.now)
    _begin_stopping(run, _outcome(Phase.CANCELLED, step, Phase.CANCELLED, message), passed_on)


def _begin_stopping(run: RunContext, outcome: dict[str, str], stop: Stop) -> None:
    record = run.record
    record.progress_text = f"{record.index}/{len(run.plan.steps)}"
    record.section, record.outcome, record.stops_children = STOPPING, outcome, stop
    record.ttl_protected = record.cache = None


def wind_down(context: StepContext[Any]) -> Waiting | None:
    """Gives an open step of a stopping run its chance to finish. Returns None once the step is closed."""
    run, step = context.run, context.step
    kind = KINDS[step.kind]
    result = kind.wind_down(context, step.body) if kind.wind_down else None
    if isinstance(result, Waiting):
        return result
    if isinstance(result, Done):
        frames.complete(context, result)
        run.record.progress_text = f"{run.record.index}/{len(run.plan.steps)}"
    else:
        _close_unfinished(context, run.record.outcome["phase"], is_stopped=True, is_kept=True)
    return None


def stop_descendants(run: RunContext) -> Waiting | None:
    """Returns None once everything that the run started is final."""
    record = run.record
    assert record.stops_children
    if record.cache is None:
        record.cache = Descendants(record.id)
    descendants: Descendants = record.cache
    return descendants.stop(run, record.stops_children)


def end_section(run: RunContext) -> None:
    record = run.record
    if record.section == STEPS:
        frames.show(run, None)
        record.outcome = _outcome(Phase.COMPLETED, None, Phase.COMPLETED, "")
    if record.section in (STEPS, STOPPING):
        _after_steps(run)
    elif record.section == COMPENSATIONS and not record.has_run_finally:
        _begin_finally(run)
    else:
        _finish_with_outcome(run)


def _after_steps(run: RunContext) -> None:
    record = run.record
    record.ttl_protected = record.cache = None
    record.waiting_for, run.decision.only_watch = (), set()
    run.report(Phase.RUNNING, "")
    if _compensates(run, record.outcome) and record.undo_head:
        record.section = COMPENSATIONS
        return
    if record.outcome["phase"] == Phase.FAILED or record.stopped:
        needs_ancestor = bool(record.stopped) or run.plan.definition.compensate_on_failure
        record.resume = Resume(record.index, record.transitions, needs_ancestor)
    _begin_finally(run)


def can_load_state(run: RunContext) -> bool:
    try:
        run.load(run.record.state)
    except StepFailure:
        return False
    return True


def _begin_finally(run: RunContext) -> None:
    record = run.record
    if not run.plan.finally_steps:
        _finish_with_outcome(run)
    elif not can_load_state(run):
        _add_to_message(run, "finally had no state to run on")
        _finish_with_outcome(run)
    else:
        record.attach(STATE_BEFORE_FINALLY, record.state)
        record.state = record.state.merged({"_outcome": dict(record.outcome)})
        record.section, record.index, record.ttl_protected = FINALLY, 0, None


def _finish_with_outcome(run: RunContext) -> None:
    record = run.record
    outcome = record.outcome
    if record.section == FINALLY and can_load_state(run):
        record.state = record.state.merged({}, dropping=("_outcome",))
    record.step = outcome["step"]
    _finish(run, outcome["phase"], outcome["reason"], outcome["message"])


def _finish(run: RunContext, phase: str, reason: str, message: str) -> None:
    record = run.record
    run.report(phase, message, "" if reason == phase else reason)
    record.finished_at, record.outcome, record.ttl_protected, record.waiting_for = run.now, NOTHING, frozenset(), ()
    record.section, record.has_run_finally, run.decision.only_watch = STEPS, False, set()
    if record.resume is None:
        _forget_all_but_the_failure(run)


def _forget_all_but_the_failure(run: RunContext) -> None:
    """No retry will go on from here. The frame that failed stays, with its values, for `why`."""
    record = run.record
    record.failed_frame = record.failed_frame if record.phase == Phase.FAILED else None
    kept = record.failed_frame.value_name(SELECTED_MEMBERS) if record.failed_frame else ""
    record.values = {name: value for name, value in record.values.items() if name == kept}
    record.logs = record.groups = record.rounds = NOTHING
    record.index = record.transitions = record.key_epoch = 0
    record.step_log_length = record.undo_head = record.undo_bytes = 0
