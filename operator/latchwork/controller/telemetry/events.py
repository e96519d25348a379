"""Warning Events about runs, groups, schedules and triggers. An Event that cannot be delivered is dropped."""

import logging
from contextlib import suppress
from functools import partial

from latchwork.api.kinds import KINDS
from latchwork.api.names import API_VERSION, GROUPS, TRIGGERS
from latchwork.api.phases import Phase, Reason
from latchwork.api.times import timestamp, whole_seconds
from latchwork.api.triggers import MAX_CHAIN
from latchwork.controller.cache.namespace_storage import WARNING_SHARE
from latchwork.controller.cache.objects import Cache
from latchwork.controller.controller import Controller
from latchwork.controller.scheduling.queue import Priority, Queue
from latchwork.controller.scheduling.timers import Timers
from latchwork.kube.api import Api, ApiError
from latchwork.model.snapshot import Snapshot

logger = logging.getLogger(__name__)

_BURST, _PER_SECOND = 25, 1
# Objects that are applied together arrive one by one, so a block is reported only once it has lasted this long.
_SETTLE_SECONDS = 3
# Events use these fixed texts. A status message may quote a handler's error, and so the run's state, and more people
# can read Events than runs.
BLOCKED: dict[str, str] = {
    Reason.TEMPLATE_NOT_FOUND: "its template does not exist",
    Reason.QUEUE_NOT_FOUND: "its queue does not exist",
    Reason.DEPENDENCY_MISSING: "it waits for something that does not exist",
    Reason.MEMBER_REFUSED: "the API server refuses to create a member",
    Reason.STORAGE_FULL: "its namespace has no storage left for a new run",
    Reason.INVALID_SCHEDULE: "its schedule or time zone is invalid",
    Reason.FORBIDDEN: "it is skipping ticks behind an unfinished run",
    Reason.UNREADABLE: "the operator cannot read it, and has left it alone",
}
_TRIGGER_BLOCKED = BLOCKED | {
    Reason.RUN_REFUSED: "the API server refuses to create its run, or to mark the run that ended",
    Reason.INVALID_DEFINITION: "its spec is invalid",
}
_SKIPPED: dict[str, str] = {
    Reason.CHAIN_TOO_LONG: f"a chain of triggered runs stops at {MAX_CHAIN}",
    Reason.EXPRESSION_ERROR: "`when` could not be evaluated",
    Reason.RUN_REFUSED: "the API server refused the new run",
}
_FAILED: dict[str, str] = {
    Reason.DEADLOCK: "it failed, as it was one of a circle of runs that waited for each other",
    Reason.DEPENDENCY_FAILED: "it failed, as too few of those that it depends on can complete",
    Reason.BUDGET_EXCEEDED: "it failed, as its budget is spent",
    Reason.DEADLINE_EXCEEDED: "it failed, as its deadline passed",
    Reason.TIMEOUT: "it failed, as a step timed out",
}


def report_events(controller: Controller, api: Api) -> None:
    """Sends Events about the controller's objects from now on."""
    events = Events(api, controller.queue, controller.timers)
    controller.cache.listeners.append(Troubles(events, controller.cache, controller.timers).on_change)
    storage = controller.namespace_storage
    nearly_full = (
        f"the namespace's runs and chunks take {WARNING_SHARE:.0%} of the operator's --namespace-storage of "
        f"{storage.limit:,} bytes: delete finished runs, or new ones will have to wait"
    )
    storage.on_nearly_full = lambda snapshot: events.warn(snapshot, "StorageNearlyFull", nearly_full)
    controller.reconciler.on_held_up = lambda snapshot, status: events.warn(
        snapshot,
        "RequestsFailing",
        f"the API server answers requests for it with HTTP {status}: it goes on when that ends",
    )


class Events:
    """Sends Events, with a rate limit for each namespace."""

    def __init__(self, api: Api, queue: Queue, timers: Timers) -> None:
        self._api, self._queue, self._timers = api, queue, timers
        # For each namespace, the time at which it may send a full burst again.
        self._refilled_at: dict[str, float] = {}

    def warn(self, about: Snapshot, reason: str, message: str) -> None:
        """Logs a warning, and sends it as an Event within the rate limit. `message` must not quote a run's state."""
        key, now = about.key, self._timers.now()
        fields = {"kind": KINDS[key.kind].name, "namespace": key.namespace, "object": key.name, "reason": reason}
        logger.warning("%s %s/%s: %s: %s", *fields.values(), message, extra=fields)
        refilled_at = max(now, self._refilled_at.get(key.namespace, 0)) + 1 / _PER_SECOND
        if refilled_at - now <= _BURST / _PER_SECOND:
            self._refilled_at[key.namespace] = refilled_at
            self._timers.at((self, key.namespace), refilled_at, partial(self._forget, key.namespace))
            self._queue.submit(key.namespace, Priority.PROGRESS, partial(self._send, about, reason, message, now))

    def _forget(self, namespace: str) -> None:
        del self._refilled_at[namespace]

    async def _send(self, about: Snapshot, reason: str, message: str, at: float) -> None:
        key, when = about.key, whole_seconds(timestamp(at))
        subject = {"apiVersion": API_VERSION, "kind": KINDS[key.kind].name, "uid": about.uid}
        event = {
            "apiVersion": "v1",
            "kind": "Event",
            "metadata": {"generateName": f"{key.name}-"},
            "involvedObject": subject | {"namespace": key.namespace, "name": key.name},
            "type": "Warning",
            "reason": reason,
            "message": message,
            "source": {"component": "latchwork"},
            "firstTimestamp": when,
            "lastTimestamp": when,
            "count": 1,
        }
        with suppress(ApiError):
            await self._api.create(key.sibling("v1/events", ""), event)


class Troubles:
    """Sends an Event when an object fails, becomes blocked, or skips a tick or an ending.

    Only changes count, and a first list has none, so a restart repeats no Event.
    """

    def __init__(self, events: Events, cache: Cache, timers: Timers) -> None:
        self._events, self._cache, self._timers = events, cache, timers

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        if old is None or new is None:
            return
        if new.key.kind == TRIGGERS:
            self._report_skipped_ending(old, new)
        if new.phase == Phase.FAILED and old.phase != Phase.FAILED:
            # Whether failed members matter to a run that started their group is for that run's wait to decide.
            if not (new.key.kind == GROUPS and new.origin.by and new.reason == Reason.DEPENDENCY_FAILED):
                self._report(new, _FAILED.get(new.reason, "it failed"))
        elif new.reason == Reason.TICK_SKIPPED and new.message != old.message:
            self._events.warn(new, new.reason, new.message)
        elif new.reason != old.reason and new.reason in _blocks_of(new):
            self._timers.after((self, new.key), _SETTLE_SECONDS, partial(self._report_if_still_blocked, new))

    def _report_skipped_ending(self, old: Snapshot, new: Snapshot) -> None:
        before, skipped = (trigger.body().get("status", {}).get("lastSkipped") for trigger in (old, new))
        if skipped and skipped != before and not old.is_left_alone:
            cause = _SKIPPED.get(skipped["reason"], "its state could not be passed on")
            message = f"the end of {skipped['run']} started no run, as {cause}: see status.lastSkipped"
            self._events.warn(new, skipped["reason"], message)

    def _report_if_still_blocked(self, then: Snapshot) -> None:
        now = self._cache.get(then.key)
        if now and (now.uid, now.reason) == (then.uid, then.reason):
            self._report(now, _blocks_of(now)[now.reason])

    def _report(self, snapshot: Snapshot, what: str) -> None:
        self._events.warn(snapshot, snapshot.reason or snapshot.phase, f"{what}: see status.message")


def _blocks_of(snapshot: Snapshot) -> dict[str, str]:
    return _TRIGGER_BLOCKED if snapshot.key.kind == TRIGGERS else BLOCKED
