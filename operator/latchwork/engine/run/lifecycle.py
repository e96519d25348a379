"""The life of a run: `decide` makes moves until every open step has to wait, and says what to store and to do.

A move begins the run, opens or ends a step, or ends a section. A move that needs a lookup is rolled back, and is made
again once the answer is there.
"""

from copy import copy
from dataclasses import replace

from latchwork.api.failures import StepFailure, over_limit
from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.api.names import MAX_NAME
from latchwork.api.phases import FINAL, Phase, Reason
from latchwork.api.times import seconds
from latchwork.engine import durability, queues
from latchwork.engine.cluster_view import ClusterView, Inbox, NeedsLookup
from latchwork.engine.decision import Decision, Subject
from latchwork.engine.durability import Write
from latchwork.engine.run import beginning, budgets, frames, job_pods, pending_requests, ttl_protection
from latchwork.engine.run.context import CutShort, RunContext
from latchwork.engine.run.ending import compensation, outcomes, retrying
from latchwork.engine.run.ending.descendants import Descendants
from latchwork.engine.run.scopes import ScopeRunner
from latchwork.engine.run.step import Done, Halt, Waiting
from latchwork.engine.steps import KINDS
from latchwork.model.checkpoint.extension import apply_change
from latchwork.model.checkpoint.fields import NOTHING
from latchwork.model.checkpoint.frame import COMPENSATIONS, FINALLY, STEPS, STOPPING
from latchwork.model.checkpoint.record import RunRecord


def decide(subject: Subject, record: RunRecord, cluster: ClusterView, inbox: Inbox, now: float) -> Decision[RunRecord]:
    run = RunContext(subject, record, cluster, inbox, now)
    decision = run.decision
    run.is_replayable = not (record.is_speculative and inbox.deleted)
    try:
        _catch_up(run)
        budgets.catch_up(run)
        retrying.retry_if_asked(run)
        run.keep()
        _make_moves(run)
    except NeedsLookup as needed:
        run.roll_back()
        decision.needed_lookup = needed.detached()
        if run.record.plan is None and run.record.retries > record.retries:
            # The retry waits for the lookup too: without the plan, its status could not say what clean-up it owes.
            run.record = copy(record)
    except CutShort:
        run.is_replayable, decision.is_cut_short = False, run.record.phase not in FINAL
    _show(run.record)
    run.record.owes_cleanup = _owes_cleanup(run.record)
    if run.record.pending_requests:
        pending_requests.send(run)

    queues.record_claims(run)
    run.is_replayable &= not (record.places or run.record.places)
    run.conclude()
    is_candidate, needs_lookup = (
        decision.write >= Write.INTERNAL and run.is_replayable,
        decision.needed_lookup is not None,
    )
    if is_candidate and durability.may_speculate(record, decision.record, decision.effects, needs_lookup):
        decision.write, decision.record.is_speculative = Write.LATER, True
    if decision.is_complete and run.record.has_stale_watches:
        _drop_stale_watches(run)
    return decision


def _catch_up(run: RunContext) -> None:
    """Applies the changes that were stored after the checkpoint that the record was read from."""
    record = run.record
    if record.extension and record.extension_length is None:
        changes = run.cluster.read_extension(run.key.namespace, record.extension)
        for change in changes:
            apply_change(record, change)
        record.extension_length = len(changes)
        run.is_replayable &= not changes


def _drop_stale_watches(run: RunContext) -> None:
    """Keeps the watches of this decision and of the open frames. Those of speculative moves stay until the write."""
    record = run.record
    kept = [frame.cache.watched for frame in record.frames if not frame.halted]
    if isinstance(record.cache, Descendants):
        kept.append(record.cache.watched)
    run.decision.only_watch = run.unattributed_watches.union(*kept)
    record.has_stale_watches = run.decision.write is not Write.FIRST and record.is_speculative


def _make_moves(run: RunContext) -> None:
    inbox = run.inbox
    if inbox.refusal and not any(frame.seq == inbox.last_moved and not frame.halted for frame in run.record.frames):
        inbox.last_moved = 0
    while run.record.phase not in FINAL:
        if waiting := _move(run):
            _wait(run, waiting)
            run.keep()
            ttl_protection.work_out(run)
            return
        run.decision.wake_at = None
        run.unattributed_watches.clear()
        run.end_move()


def _wait(run: RunContext, waiting: Waiting) -> None:
    run.report(waiting.phase, waiting.message, waiting.reason)
    run.record.waiting_for = waiting.waiting_for or ()
    run.decision.effects.update(waiting.effects)
    run.decision.blocked = waiting.blocked
    if waiting.wake_at is not None:
        run.wake_at(waiting.wake_at)
    run.is_replayable &= waiting.is_replayable


def _move(run: RunContext) -> Waiting | None:
    """Advances the current section. Returns what the run waits for, or None if it can make another move."""
    if run.record.started_at is None:
        return beginning.begin(run)
    run.plan = run.running_plan()
    if run.plan.definition.queue and (queued := _keep_own_place(run)):
        return queued
    try:
        result = _advance_section(run)
        if run.inbox.refusal or isinstance(result, Done):
            run.raise_refusal(run.inbox.last_moved if run.inbox.refusal else 0)
        if isinstance(result, Waiting) and (held := budgets.enforce(run)):
            result = replace(result, message=held)
    except StepFailure as failure:
        run.is_replayable = False
        _show(run.record)
        if failure.reason != Reason.DEADLINE_EXCEEDED:
            ttl_protection.hold_until_stored(run)
        outcomes.fail(run, failure)
        return None
    if isinstance(result, Waiting):
        return result
    run.is_replayable = False
    if result:
        _show(run.record)
        outcomes.end_section(run)
    return None


def _keep_own_place(run: RunContext) -> Waiting | None:
    """A run that has begun waits in its queue again after a retry or a restore."""
    record, before = run.record, queues.own_place(run)
    if not (before or record.section == STEPS or record.has_run_finally):
        return None
    is_stopping = bool(run.controls.get("cancel") or (record.section == STEPS and beginning.stop_request(run)))
    queued = queues.await_own_place(run, is_stopping)
    # Cleaning up needs the place, unless its holder is only waiting for this run to end.
    if queued and is_stopping and not record.has_run_finally and (run.inbox.deadlock or not _owes_cleanup(record)):
        if record.section == STEPS:
            outcomes.cancel(run, beginning.stop_request(run))
        queues.leave_own_place(run)
        return None
    if not queued and before and not before.taken_at:
        # The timeouts of the steps that a retry has reopened begin now.
        record.frames = tuple(replace(f, started_at=run.now) if f.is_retried else f for f in record.frames)
    return queued


def _advance_section(run: RunContext) -> Done | Waiting | None:
    record = run.record
    if record.section == STOPPING:
        return _stop(run)
    is_cancelled, stop = run.controls.get("cancel", False), beginning.stop_request(run)
    if record.section == STEPS and (is_cancelled or stop):
        _show(record)
        outcomes.cancel(run, stop)
        return None
    if record.section == STEPS:
        _check_limits(run)
    must_end = is_cancelled or stop or record.stopped or record.outcome.get("reason") in outcomes.STOPS_TREE
    run.is_suspended = run.controls.get("suspend", False) and not must_end
    if record.section != COMPENSATIONS:
        return ScopeRunner(run, KINDS, run.plan.lists[record.section]).advance(None)
    if run.is_out_of_moves and not record.frames:
        return Waiting(Phase.RUNNING, "", wake_at=run.now)
    return compensation.advance(run, KINDS)


def _check_limits(run: RunContext) -> None:
    deadline, record = run.plan.definition.deadline, run.record
    place = queues.own_place(run)
    began_at = place.taken_at if place else record.retried_at or record.started_at or 0
    if deadline and not run.is_before(began_at + seconds(deadline)):
        message = f"the deadline of {deadline} has passed" + frames.aside(record.message)
        raise StepFailure(Reason.DEADLINE_EXCEEDED, message)
    if record.undo_bytes > MAX_STATE_BYTES:
        what = f"the outputs kept for compensations are {record.undo_bytes} bytes"
        raise over_limit("maxStateBytes", MAX_STATE_BYTES, what)


def _stop(run: RunContext) -> Done | Waiting:
    """Winds the open steps down and stops the run's descendants, both at once. Done means that both are over."""
    record, stop = run.record, run.record.stops_children
    assert stop
    run.is_suspended, run.is_replayable, in_steps = False, False, None
    if any(not frame.halted for frame in record.frames):
        record.scope = replace(record.scope, failure=NOTHING)
        in_steps = ScopeRunner(run, KINDS, run.plan.lists[STEPS]).advance(Halt(stop.at, record.outcome["phase"]))
    descendants = record.cache = record.cache or Descendants(record.id)
    with run.watching(descendants):
        for_descendants: Waiting | None = descendants.stop(run, stop)
    if isinstance(in_steps, Waiting) and for_descendants:
        effects = {**in_steps.effects, **for_descendants.effects}
        return replace(for_descendants, effects=effects, wake_at=in_steps.wake_at)
    if isinstance(in_steps, Waiting):
        return replace(in_steps, message=f"stopping: {in_steps.message}", blocked=None)
    # An ancestor begins its own clean-up as soon as this run is final.
    return for_descendants or (job_pods.await_exit(run) if run.snapshot.origin.by else None) or Done({})


def _show(record: RunRecord) -> None:
    """Brings the status's `step` and `progress` up to date."""
    plan = record.plan
    if plan is None or record.started_at is None or record.phase in FINAL or record.section == COMPENSATIONS:
        return
    steps = plan.lists[FINALLY if record.section == FINALLY else STEPS]
    if record.section != FINALLY:
        record.progress_text = f"{record.scope.done.bit_count()}/{len(steps.steps)}"
    if record.section != STOPPING:
        current = sorted(frame.index for frame in record.frames if not frame.parent) or steps.ready(record.scope.done)
        labels = ", ".join(steps.steps[index].label for index in current)
        record.step = labels if len(current) <= 1 or len(labels) <= MAX_NAME else f"{labels[: MAX_NAME - 1]}…"


def _owes_cleanup(record: RunRecord) -> bool:
    if record.phase in FINAL or record.started_at is None:
        return False
    if (plan := record.plan) is None:
        return record.owes_cleanup
    if record.section == COMPENSATIONS or record.undo_head or plan.finally_steps:
        return True
    return any(plan.step_of(frame).compensate for frame in record.frames if not frame.halted)
