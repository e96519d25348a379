"""How a run takes, keeps and leaves its places in WorkflowQueues.

Every decision claims each place that the run holds or waits for, and the cluster view says which are granted. The
claims become the record's `places`, a stored field that no extension carries. So a place is in the status before its
attempt starts, it stays there until the write that ends the attempt, and a new operator finds every holder in its list.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import floor
from typing import Any

from latchwork.api.failures import StepFailure
from latchwork.api.names import QUEUES
from latchwork.api.phases import FINAL, Phase, Reason
from latchwork.api.queues import QueueUse
from latchwork.api.times import instant
from latchwork.engine.decision import Blocked
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.step import StepContext, Waiting
from latchwork.model.checkpoint.fields import NOTHING
from latchwork.model.family.steering import Stop
from latchwork.model.places import Place, key_digest, own_place_id


def key_of(use: QueueUse, evaluate: Callable[[str], Any]) -> str:
    if use.key is None:
        return ""
    try:
        key = evaluate(use.key)
    except StepFailure as failure:
        raise StepFailure(failure.reason, f"the key for the queue {use.name}: {failure.message}") from None
    if not isinstance(key, str | int):
        message = f"the key for the queue {use.name}: `{use.key}` must be a string, an integer or a boolean"
        raise StepFailure(Reason.EXPRESSION_ERROR, message)
    return key_digest(str(key).lower() if isinstance(key, bool) else str(key))


def claim(run: RunContext, place_id: str, place: Place) -> Place:
    """Returns the place as it now stands.

    A stored place that the cluster view does not grant is waited for again. It comes from a restore, or from a write
    that landed after its operator had died, and the place may have been given to another since.
    """
    is_granted = run.cluster.claim(place_id, place)
    return place if is_granted == bool(place.taken_at) else replace(place, taken_at=run.now if is_granted else 0)


def explain(run: RunContext, queue: str) -> tuple[str, str]:
    """A waiter's message and reason. Neither says who is ahead, since each change would cost every waiter a write."""
    if run.cluster.get(run.key.sibling(QUEUES, queue)) is None:
        return f"the WorkflowQueue {queue} does not exist: apply it, and this will go on", Reason.QUEUE_NOT_FOUND
    return f"waiting for a place in the queue {queue}", ""


def step_waiting(context: StepContext[Any], message: str, may_deadlock: bool, **more: Any) -> Waiting:
    """The answer of a step with open attempts. `may_deadlock` says that only a place can make the step go on."""
    run = context.run
    awaited = {place_id: place for place_id, place in context.claims.items() if not place.taken_at}
    if awaited:
        more["reason"] = explain(run, next(iter(awaited.values())).queue)[1]
    if awaited and may_deadlock:
        if run.inbox.deadlock and run.inbox.deadlock_frame == context.frame.seq:
            raise StepFailure(Reason.DEADLOCK, f"its place can never come: {run.inbox.deadlock}")
        more["blocked"] = _blocked(run, list(awaited), context.frame.seq, True, context.step.continue_on_failure)
    return context.waiting(Phase.RUNNING, message, **more)


def _blocked(run: RunContext, place_ids: Sequence[str], frame: int, can_fail: bool, forgiving: bool = False) -> Blocked:
    return Blocked(1, partial(run.cluster.lines_awaited, place_ids), forgiving, can_fail, frame)


def own_place(run: RunContext) -> Place | None:
    return run.record.places.get(own_place_id(run.record.retries))


def await_own_place(run: RunContext, is_stopping: bool = False) -> Waiting | None:
    """Claims the place of the run as a whole, and returns what the run waits for unless it holds that place."""
    record, use, before = run.record, run.plan.definition.queue, own_place(run)
    assert use
    place_id = own_place_id(record.retries)
    # Runs arrive in the order of their creation, also those that were created while no operator ran.
    arrived_at = floor(record.retried_at) or instant(run.snapshot.created)
    place = before or Place(use.name, record.queue_key, use.priority, arrived_at, run.snapshot.version, is_for_run=True)
    if not place.taken_at:
        is_suspended = run.controls.get("suspend", False) and not is_stopping
        place = replace(place, is_suspended=is_suspended, supersedes=use.supersede and not is_suspended)
    place = claim(run, place_id, place)
    if place != before:
        record.places = {**record.places, place_id: place}
    if place.taken_at:
        return None
    if place.is_suspended:
        return Waiting(Phase.SUSPENDED, f"suspended in the queue {use.name}: set spec.suspend to false to go on")
    return Waiting(Phase.QUEUED, *explain(run, use.name), blocked=_blocked(run, [place_id], 0, can_fail=is_stopping))


def leave_own_place(run: RunContext) -> None:
    run.record.places = {place_id: place for place_id, place in run.record.places.items() if not place.is_for_run}


def supersession(run: RunContext) -> Stop | None:
    """The stop that a later run of the same key asks for, if there is one."""
    place = own_place(run)
    later = place and run.cluster.superseded_by(own_place_id(run.record.retries))
    return Stop(later, f"it supersedes this run in the queue {place.queue}", run.now) if place and later else None


def record_claims(run: RunContext) -> None:
    """Makes the claims of the frames that are still open the record's places. An incomplete decision frees none."""
    record = run.record
    if record.phase in FINAL:
        record.places = NOTHING
    elif run.decision.is_complete and (run.claims or record.places):
        # An attempt under way keeps its place, even if its step has reused the effect of an earlier decision.
        effects = run.decision.effects
        places = {name: place for name, place in record.places.items() if place.is_for_run or name in effects}
        for frame in record.frames:
            if not frame.halted:
                places |= run.claims.get(frame.seq, NOTHING)
        record.places = places or NOTHING
