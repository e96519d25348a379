"""For each kind that the operator drives: the engine's functions, and how its record is written."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.names import CRONS, GROUPS, TRIGGERS, WORKFLOWS
from latchwork.api.phases import Phase, Reason
from latchwork.controller.reconcile.tracked import TrackedObject
from latchwork.engine import cron, triggers
from latchwork.engine.cluster_view import ClusterView, Inbox
from latchwork.engine.decision import Decision, Subject
from latchwork.engine.group import lifecycle as group
from latchwork.engine.run import lifecycle as run
from latchwork.kube.api import Api, ApiError
from latchwork.model.checkpoint import cron_record, status, trigger_record
from latchwork.model.checkpoint.extension import change_between
from latchwork.model.checkpoint.fields import NOTHING
from latchwork.model.checkpoint.frame import CHILD_VALUES
from latchwork.model.checkpoint.record import Record, RunRecord
from latchwork.model.snapshot import Snapshot
from latchwork.store.interface import Placement, Store

# Below this size, writing the whole object costs little more than creating and deleting a chunk.
_EXTEND_ABOVE = 24 * 2**10


@dataclass(frozen=True)
class Driver:
    read: Callable[[Snapshot, Json], Any]
    decide: Callable[[Subject, Any, ClusterView, Inbox, float], Decision[Any]]
    status: Callable[[Any, str], Json]


DRIVERS = {
    WORKFLOWS: Driver(status.read_run, run.decide, status.run_status),
    GROUPS: Driver(status.read_group, group.decide, status.group_status),
    CRONS: Driver(cron_record.read_cron, cron.decide, cron_record.cron_status),
    TRIGGERS: Driver(trigger_record.read_trigger, triggers.decide, trigger_record.trigger_status),
}


def adopt(tracked: TrackedObject) -> bool:
    """Takes in a version that is newer than our last write. True if its status is another's, which drops ours."""
    body = tracked.latest.body()
    status.check_readable(tracked.latest, body)
    stored = body.get("status", {})
    checkpoint = hash(stored.get("checkpoint"))
    is_anothers = tracked.record is None or checkpoint != tracked.checkpoint
    if is_anothers:
        tracked.record = None
        tracked.record = DRIVERS[tracked.key.kind].read(tracked.latest, stored)
        tracked.checkpoint, tracked.stored_bytes = checkpoint, len(tracked.latest.raw)
        # The other operator's next write may still be on its way. Only a status write of our own rules that out.
        tracked.has_doubtful_write = True
    tracked.subject, tracked.version = Subject.of(tracked.latest, body["spec"]), tracked.latest.version
    return is_anothers


async def extend(store: Store, tracked: TrackedObject, record: RunRecord) -> RunRecord | None:
    """Stores only what has changed inside the record's open steps, if the store can. Returns the record as stored."""
    length = record.extension_length
    # A status write that got no reply may have landed, and then it has ended the extension.
    if not record.extension or length is None or tracked.has_doubtful_write:
        return None
    change = change_between(tracked.record, record)
    if change is None or not await store.extend(tracked.latest, record.extension, length, change):
        return None
    record = copy(record)
    record.extension_length = length + 1
    record.logs = {name: replace(log, unstored=NOTHING) for name, log in record.logs.items()}
    return record


async def write(api: Api, store: Store, tracked: TrackedObject, record: Record) -> Record:
    """Stores a record, its large values and logs first. Returns it as stored."""
    try:
        return await _write(api, store, tracked, record, Placement.BY_SIZE)
    except ApiError as error:
        if not error.too_large:
            raise
    try:
        return await _write(api, store, tracked, record, Placement.ALL_OUTSIDE)
    except ApiError as error:
        if error.too_large:
            raise StepFailure(Reason.LIMIT_EXCEEDED, "the object is over the API server's limit of 1.5 MiB") from None
        raise


def _has_failed(record: Record) -> bool:
    """Whether the record holds a failure, which a full quota must not keep from being stored."""
    if not isinstance(record, RunRecord):
        return False
    scopes = (record.scope, *(frame.scope for frame in record.frames))
    has_ended_badly = record.outcome.get("phase", record.phase) in (Phase.FAILED, Phase.CANCELLED)
    # A step that fails while its item or block is being stopped leaves no failure in its scope.
    has_failed_step = any(frame.halted == Phase.FAILED for frame in record.frames)
    return has_ended_badly or has_failed_step or any(scope and scope.failure for scope in scopes)


async def _write(api: Api, store: Store, tracked: TrackedObject, record: Record, placement: Placement) -> Record:
    owner, version, record = tracked.latest, tracked.version, copy(record)
    tracked.has_doubtful_write = True
    # What a failure had to leave in the status must not block its retry either.
    must_be_stored = _has_failed(record) or _has_failed(tracked.record)
    own_placement = Placement.BEST_EFFORT if placement is Placement.BY_SIZE and must_be_stored else placement
    if isinstance(record, RunRecord):
        record.state = await store.offload(owner, version, record.state, own_placement)
        record.logs = {
            name: await store.flush(owner, version, name, log, own_placement) for name, log in record.logs.items()
        } or NOTHING
        may_extend = tracked.stored_bytes > _EXTEND_ABOVE and any(
            frame.summary.total or frame.parent or frame.scope for frame in record.frames
        )
        record.extension, record.extension_length = store.extension_name(owner, version) if may_extend else "", 0
    if record.values:
        # A child's large input cannot be passed on while it is inline.
        record.values = {
            name: await store.offload(
                owner, version, value, placement if name.endswith(CHILD_VALUES) else own_placement
            )
            for name, value in record.values.items()
        }
    written = DRIVERS[tracked.key.kind].status(record, owner.created)
    encoded = orjson.dumps(written)
    tracked.version = await api.replace_status(tracked.key, owner.uid, version, encoded)
    tracked.checkpoint, tracked.has_doubtful_write = hash(written["checkpoint"]), False
    tracked.refresh_subject()
    tracked.stored_bytes = max(len(encoded), len(owner.raw))
    record.has_unstored_pins = record.is_speculative = False
    return record
