"""The life of a run: `decide` makes moves until one has to wait, and says what to store and to do.

A move begins the run, opens a step, advances an open step or ends a section. A move that needs a lookup is rolled
back, and is made again once the answer is there.
"""

from copy import copy
from dataclasses import replace
from typing import Any

from latchwork.api.failures import StepFailure, over_limit
from latchwork.api.json_values import check_nesting
from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.api.names import GROUP_LABEL
from latchwork.api.phases import FINAL, Phase, Reason
from latchwork.api.steps.step import Step
from latchwork.api.times import seconds
from latchwork.engine import durability, requests
from latchwork.engine.cluster_view import ClusterView, Inbox, NeedsLookup
from latchwork.engine.decision import Decision, Subject
from latchwork.engine.durability import Write
from latchwork.engine.run import ending, frames, job_pods, pending_requests, retrying, ttl_protection
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.step import Done, StepContext, Waiting
from latchwork.engine.steps import KINDS
from latchwork.model.checkpoint.frame import COMPENSATIONS, FINALLY, STEPS, STOPPING
from latchwork.model.checkpoint.record import Resume, RunRecord
from latchwork.model.steering import Stop

# A run that never has to wait gives the others a turn after this many moves. A move counts once more for each
# `_KEYS_PER_MOVE` inline keys of the state, because merging an output copies them.
_MAX_MOVES, _KEYS_PER_MOVE = 200, 2000
_SUSPENDED = Waiting(Phase.SUSPENDED, "suspended: set spec.suspend to false to go on")


def decide(subject: Subject, record: RunRecord, cluster: ClusterView, inbox: Inbox, now: float) -> Decision[RunRecord]:
    run = RunContext(subject, record, cluster, inbox, now)
    if record.is_speculative:
        # The watches of the unstored moves are dropped once those are stored.
        run.decision.only_watch = set()
        run.is_replayable = not inbox.deleted
    try:
        retrying.retry_if_asked(run)
    except NeedsLookup as needed_lookup:
        return Decision(record, needed_lookup=needed_lookup.detached())
    moves_left = 1 if inbox.one_move else _MAX_MOVES
    while moves_left > 0 and run.record.phase not in FINAL and _move_or_roll_back(run):
        moves_left -= 1 + len(run.record.state.inline) // _KEYS_PER_MOVE
    if run.decision.needed_lookup and run.record.plan is None and run.record.retries > record.retries:
        # The retry waits for the lookup too: without the plan, its status could not say what clean-up it owes.
        run.record = copy(record)
    if moves_left <= 0 and run.record.phase not in FINAL:
        run.report(Phase.RUNNING, "")
        run.wake_at(run.now)
    if run.record.pending_requests:
        pending_requests.send(run)
    run.record.owes_cleanup = _owes_cleanup(run.record)

    decision = run.conclude()
    is_candidate, needs_lookup = decision.write is Write.FIRST and run.is_replayable, decision.needed_lookup is not None
    if is_candidate and durability.may_speculate(record, decision.record, decision.effects, needs_lookup):
        decision.write, decision.record.is_speculative = Write.LATER, True
    return decision


def _owes_cleanup(record: RunRecord) -> bool:
    if record.phase in FINAL or record.started_at is None:
        return False
    if (plan := record.plan) is None:
        return record.owes_cleanup
    if record.section == COMPENSATIONS or record.undo_head or plan.finally_steps:
        return True
    return any(plan.step_at(frame.path).compensate for frame in record.frames)


def _move_or_roll_back(run: RunContext) -> bool:
    """Makes one move. Returns whether the run can make another."""
    inbox, decision = run.inbox, run.decision
    before, was_replayable, verdicts = copy(run.record), run.is_replayable, (inbox.deadlock, inbox.refusal)
    decision.wake_at = None
    try:
        waiting = _move(run)
        if waiting is None:
            decision.wake_at = None
            return True
        _wait(run, waiting)
        before, was_replayable, verdicts = run.record, run.is_replayable, (None, None)
        ttl_protection.work_out(run)
    except NeedsLookup as needed_lookup:
        if before.started_at is not None:
            before.plan = run.record.plan
        run.record, run.is_replayable, decision.needed_lookup = before, was_replayable, needed_lookup.detached()
        inbox.deadlock, inbox.refusal = verdicts
    return False


def _wait(run: RunContext, waiting: Waiting) -> None:
    run.report(waiting.phase, waiting.message, waiting.reason)
    run.record.waiting_for = waiting.waiting_for or ()
    run.decision.effects.update(waiting.effects)
    run.decision.blocked = waiting.blocked
    if waiting.wake_at is not None:
        run.wake_at(waiting.wake_at)
    run.is_replayable &= waiting.is_replayable


def _move(run: RunContext) -> Waiting | None:
    """Returns what the run waits for, if it cannot move."""
    record, context, step = run.record, None, None
    refusal, run.inbox.refusal = run.inbox.refusal, None
    if record.started_at is None:
        return _begin(run, refusal)
    run.plan = run.running_plan()
    try:
        run.cluster.catch_up(run.key.namespace, record.logs.values())
        if record.frames:
            context = frames.context_of(run, record.frames[0])
            step = context.step
        elif record.section != STOPPING:
            step = frames.next_step(run)
        if refusal:
            raise refusal
        if record.section == STOPPING:
            return _stop(run, context)
        if _is_cancelled_or_paused(run, step):
            return None
        if step is None:
            run.is_replayable = False
            ending.end_section(run)
            return None
        frames.show(run, step)
        return _advance(context) if context else _open(run, step)
    except StepFailure as failure:
        run.is_replayable = False
        ending.fail(run, context, step, failure)
        return None


def _begin(run: RunContext, refusal: StepFailure | None) -> Waiting | None:
    record = run.record
    if not run.controls.get("cancel") and (stop := _stop_request(run)):
        record.stopped = stop
        ending.end_unbegun(run, Phase.CANCELLED, "", f"{stop}; it had not started", Resume(needs_ancestor=True))
        return None
    try:
        if refusal:
            raise refusal
        plan = None if run.waits_for_storage() else run.find_plan()
        if plan is None and run.controls.get("cancel"):
            ending.end_unbegun(run, Phase.CANCELLED, "", "cancelled before it started", None)
            return None
        if plan is None:
            return Waiting(Phase.PENDING, record.message, record.reason)
        run.plan, state = plan, run.input()
        run.check(plan)
        check_nesting(state.inline)
        run.check_size(state.size)
    except StepFailure as failure:
        ending.end_unbegun(run, Phase.FAILED, failure.reason, failure.message, Resume())
        return None
    record.state, record.started_at, record.ttl_protected = state, run.now, None
    record.shares_input = bool(state.parts) and GROUP_LABEL in run.snapshot.labels
    run.report(Phase.RUNNING, "")
    return None


def _is_cancelled_or_paused(run: RunContext, step: Step | None) -> bool:
    """Applies a cancel, a stop, the deadline and a suspension. Returns whether the run has begun to stop."""
    record, is_cancelled = run.record, run.controls.get("cancel", False)
    stop = None if is_cancelled else _stop_request(run)
    if record.section == STEPS:
        if is_cancelled or stop:
            run.is_replayable = False
            ending.cancel(run, step, stop)
            return True
        _check_limits(run)
    must_end = is_cancelled or stop or record.stopped or record.outcome.get("reason") == Reason.DEADLINE_EXCEEDED
    run.is_paused = run.controls.get("suspend", False) and not must_end
    return False


def _stop_request(run: RunContext) -> Stop | None:
    record = run.record
    return requests.stop_for(run.snapshot, record.retries, 0 if record.retried_for else record.retried_at, run.cluster)


def _check_limits(run: RunContext) -> None:
    deadline, record = run.plan.definition.deadline, run.record
    if deadline and not run.is_before((record.retried_at or record.started_at or 0) + seconds(deadline)):
        raise StepFailure(Reason.DEADLINE_EXCEEDED, f"the deadline of {deadline} has passed" + _aside(record.message))
    if record.undo_bytes > MAX_STATE_BYTES:
        what = f"the outputs kept for compensations are {record.undo_bytes} bytes"
        raise over_limit("maxStateBytes", MAX_STATE_BYTES, what)


def _aside(message: str) -> str:
    return f" ({message})" if message else ""


def _open(run: RunContext, step: Step) -> Waiting | None:
    record = run.record
    if run.is_paused:
        return _SUSPENDED
    if record.section != STEPS and (for_pods := job_pods.await_exit(run)):
        return for_pods
    # `finally` has an allowance of its own, because nothing else would stop a loop there.
    spent = record.transitions - (run.plan.limits.max_transitions if record.section == FINALLY else 0)
    if spent >= run.limits.max_transitions and record.section != COMPENSATIONS:
        raise over_limit("maxTransitions", run.limits.max_transitions, "the run would take another step")
    if step.when or step.compensate:
        run.is_replayable = False
    if step.when and not run.is_true(step.when):
        frames.pass_over(run, step, frames.SKIPPED)
        frames.move_on(run)
    else:
        frames.open_frame(run)
    return None


def _advance(context: StepContext[Any]) -> Waiting | None:
    run, step = context.run, context.step
    kind = KINDS[step.kind]
    if run.is_paused and not kind.advances_while_paused:
        return _SUSPENDED
    # An action's timeout is for each attempt, and is kept by the attempt.
    if step.timeout and step.body is not step and not run.is_paused:
        context.is_overdue = not run.is_before(context.frame.started_at + seconds(step.timeout))
    result = kind.advance(context, step.body)
    if isinstance(result, Done):
        frames.complete(context, result)
        run.is_replayable &= result.is_replayable
        return None
    if context.is_overdue and not result.outlasts_timeout:
        raise StepFailure(Reason.TIMEOUT, f"timed out after {step.timeout}" + _aside(result.message))
    frames.keep_open(context, parks=result.phase != Phase.RUNNING)
    if not run.is_paused:
        return result
    if result.effects:
        return replace(result, phase=Phase.RUNNING, message=f"suspending: {result.message}", waiting_for=())
    return replace(_SUSPENDED, wake_at=result.wake_at)


def _stop(run: RunContext, context: StepContext[Any] | None) -> Waiting | None:
    """Winds the open step down and stops the run's descendants, both at once. Cleaning up begins when both are over."""
    run.is_paused, run.is_replayable = True, False
    in_step = ending.wind_down(context) if context else None
    if context and in_step is None:
        return None
    for_descendants = ending.stop_descendants(run)
    if context and in_step:
        frames.keep_open(context, parks=False)
        if for_descendants is None:
            return replace(in_step, message=f"stopping: {in_step.message}")
        effects = {**in_step.effects, **for_descendants.effects}
        return replace(for_descendants, effects=effects, wake_at=in_step.wake_at)
    if for_descendants:
        return for_descendants
    # An ancestor begins its own clean-up as soon as this run is final.
    if run.snapshot.origin.by and (for_pods := job_pods.await_exit(run)):
        return for_pods
    ending.end_section(run)
    return None
