"""How a run ends: its steps reach an outcome, what it started is stopped, then compensations and `finally` run."""

from dataclasses import replace

from latchwork.api.failures import StepFailure, one_line
from latchwork.api.phases import Phase, Reason
from latchwork.engine.history import details
from latchwork.engine.run import frames
from latchwork.engine.run.context import RunContext
from latchwork.model.checkpoint.fields import NOTHING
from latchwork.model.checkpoint.frame import (
    COMPENSATIONS,
    FINALLY,
    FRAME_VALUES,
    SELECTED_MEMBERS,
    STEPS,
    STOPPING,
    Scope,
)
from latchwork.model.checkpoint.record import STATE_BEFORE_FINALLY, Resume
from latchwork.model.family.steering import Stop
from latchwork.model.history.entries import DETAIL_LOG, FUNCTION_LOGS, HISTORY_LOG
from latchwork.model.reports import CancelReason
from latchwork.model.views.stored_run import DEFINITION_VALUE

_KEPT_LOGS = (HISTORY_LOG, DETAIL_LOG, FUNCTION_LOGS)
# The failures that stop a run's descendants too, with what those are told.
STOPS_TREE: dict[str, str] = {
    Reason.DEADLINE_EXCEEDED: "its deadline has passed",
    Reason.BUDGET_EXCEEDED: "its budget is spent",
}


def end_unbegun(run: RunContext, phase: Phase, reason: str, message: str, resume: Resume | None) -> None:
    """Nothing has run, so there is nothing to clean up, and a retry begins from the template and input again."""
    record = run.record
    record.values, record.plan, record.resume = NOTHING, None, resume
    _finish(run, phase, reason, message)


def fail(run: RunContext, failure: StepFailure) -> None:
    """Ends the current section with its list's failure, or with one that concerns the run as a whole."""
    record = run.record
    if record.scope.failure and record.section in (STEPS, FINALLY) and failure.reason not in STOPS_TREE:
        outcome = {"phase": Phase.FAILED, **record.scope.failure, "message": one_line(record.scope.failure["message"])}
    else:
        step = record.step
        outcome = _outcome(Phase.FAILED, step, failure.reason, (f"step {step}: " if step else "") + failure.message)
        _leave_the_path(run)
    if failure.reason in STOPS_TREE:
        reason = CancelReason.TIMEOUT if failure.reason == Reason.DEADLINE_EXCEEDED else CancelReason.CANCELLED
        _begin_stopping(run, outcome, Stop(run.key.name, STOPS_TREE[failure.reason], run.now, reason=reason))
        return
    frames.halt_all(run, record.frames, Phase.FAILED)
    if record.section == STOPPING:
        return  # The outcome stands.
    if record.section != STEPS:
        _fail_cleanup(run, outcome)
    elif run.plan.definition.compensate_on_failure:
        _begin_stopping(run, outcome, Stop(run.key.name, "it has failed", run.now))
    else:
        record.outcome = outcome
        _after_steps(run)


def _outcome(phase: str, step: str, reason: str, message: str) -> dict[str, str]:
    return {"phase": phase, "step": step, "reason": reason, "message": one_line(message)}


def _leave_the_path(run: RunContext) -> None:
    """Changes later idempotency keys, unless an action is open: its retry must reuse the key. See `durability.py`."""
    record = run.record
    steps = (run.plan.step_at(frame.path) for frame in record.frames)
    if record.section == STEPS and not any(step.body is step or step.for_each or step.parallel for step in steps):
        record.key_epoch += 1


def _fail_cleanup(run: RunContext, outcome: dict[str, str]) -> None:
    record = run.record
    if record.outcome["phase"] == Phase.COMPLETED:
        record.outcome, record.failed_frames = outcome, record.frames
        done = replace(record.scope, done=run.plan.lists[STEPS].everything, failure=NOTHING)
        record.resume = Resume(done, needs_ancestor=run.plan.definition.compensate_on_failure)
    else:
        record.add_to_outcome(f"then {outcome['message']}")
        frames.forget(run, list(record.frames))
    record.frames = ()
    _finish_with_outcome(run)


def cancel(run: RunContext, stop: Stop | None) -> None:
    """Begins to end the run as Cancelled: on a person's `cancel`, or on the `stop` of an ancestor."""
    step = run.record.step
    at_step = f" at step {step}" if step else ""
    message = f"{stop}; it was{at_step}" if stop and step else str(stop or f"cancelled{at_step}")
    run.record.stopped = stop
    _leave_the_path(run)
    passed_on = (
        Stop(stop.by, stop.why, run.now, reason=stop.reason)
        if stop
        else Stop(run.key.name, "it was cancelled", run.now)
    )
    _begin_stopping(run, _outcome(Phase.CANCELLED, step, Phase.CANCELLED, message), passed_on)


def _begin_stopping(run: RunContext, outcome: dict[str, str], stop: Stop) -> None:
    record = run.record
    record.section, record.outcome, record.stops_children = STOPPING, outcome, stop
    record.ttl_protected = record.cache = None


def end_section(run: RunContext) -> None:
    record = run.record
    if record.section == STEPS:
        record.outcome = _outcome(Phase.COMPLETED, "", Phase.COMPLETED, "")
    if record.section in (STEPS, STOPPING):
        _after_steps(run)
    elif record.section == COMPENSATIONS and not record.has_run_finally:
        _begin_finally(run)
    else:
        _finish_with_outcome(run)


def _after_steps(run: RunContext) -> None:
    record, definition = run.record, run.plan.definition
    record.failed_frames, record.frames = record.frames, ()
    record.ttl_protected = record.cache = None
    record.waiting_for, record.has_stale_watches = (), True
    run.report(Phase.RUNNING, "")
    has_failed = record.outcome["phase"] == Phase.FAILED
    if record.undo_head and (
        record.outcome["phase"] == Phase.CANCELLED or (has_failed and definition.compensate_on_failure)
    ):
        record.section = COMPENSATIONS
        return
    if has_failed or record.stopped:
        needs_ancestor = bool(record.stopped) or definition.compensate_on_failure
        record.resume = Resume(replace(record.scope, failure=NOTHING), needs_ancestor)
    _begin_finally(run)


def _can_load_state(run: RunContext) -> bool:
    try:
        run.load(run.record.state)
    except StepFailure:
        return False
    return True


def _begin_finally(run: RunContext) -> None:
    record = run.record
    if not run.plan.finally_steps:
        _finish_with_outcome(run)
    elif not _can_load_state(run):
        record.add_to_outcome("finally had no state to run on")
        _finish_with_outcome(run)
    else:
        record.attach(STATE_BEFORE_FINALLY, record.state)
        record.state = record.state.merged({"_outcome": dict(record.outcome)})
        record.section, record.scope, record.ttl_protected = FINALLY, Scope(groups=record.scope.latest_groups()), None


def _finish_with_outcome(run: RunContext) -> None:
    record = run.record
    outcome = record.outcome
    if record.section == FINALLY and _can_load_state(run):
        record.state = record.state.merged({}, dropping=("_outcome",))
    record.detach(f"{FRAME_VALUES}{FINALLY}.")
    record.step = outcome["step"]
    _finish(run, outcome["phase"], outcome["reason"], outcome["message"])


def _finish(run: RunContext, phase: str, reason: str, message: str) -> None:
    record = run.record
    run.report(phase, message, "" if reason == phase else reason)
    record.finished_at, record.outcome, record.ttl_protected, record.waiting_for = run.now, NOTHING, (), ()
    record.section, record.scope, record.has_run_finally, record.has_stale_watches = STEPS, Scope(), False, True
    if record.resume is None:
        _forget_all_but_the_failure(run)


def _forget_all_but_the_failure(run: RunContext) -> None:
    """No retry will go on from here. The frames that failed stay, with a selector's members, for `why`.

    The history stays too, with the copy of a template's definition, which a fork takes over.
    """
    record = run.record
    details.keep_from_frames(run, record.failed_frames, has_completed=False)
    record.failed_frames = record.failed_frames if record.phase == Phase.FAILED else ()
    kept = {DEFINITION_VALUE, *(frame.value_name(SELECTED_MEMBERS) for frame in record.failed_frames)}
    record.values = {name: value for name, value in record.values.items() if name in kept}
    record.logs = {name: log for name, log in record.logs.items() if name.startswith(_KEPT_LOGS)}
    record.key_epoch = record.undo_head = record.undo_bytes = 0
