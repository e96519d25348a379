"""Drives each run and group: decide, store if the decision says so, and only then act."""

import logging
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure, Unreadable, internal_error
from latchwork.api.phases import FINAL, Phase, Reason
from latchwork.controller.cache.index import Index
from latchwork.controller.cleanup.chunks import ChunkCollector
from latchwork.controller.cleanup.unexamined import Unexamined
from latchwork.controller.reconcile import drivers
from latchwork.controller.reconcile.cancellations import Cancellations
from latchwork.controller.reconcile.drivers import DRIVERS
from latchwork.controller.reconcile.executor import Executor, Performer
from latchwork.controller.reconcile.lookups import Lookups, Sources
from latchwork.controller.reconcile.tracked import TrackedObject
from latchwork.controller.scheduling.progress import Progress
from latchwork.controller.scheduling.queue import Priority, backoff
from latchwork.controller.scheduling.timers import Timers
from latchwork.engine.cluster_view import Inbox, NeedsLookup
from latchwork.engine.decision import Decision
from latchwork.engine.durability import Write
from latchwork.engine.effects import Create
from latchwork.kube.api import ApiError
from latchwork.model.checkpoint.record import RunRecord
from latchwork.model.checkpoint.status import left_alone
from latchwork.model.keys import UNKNOWN, Key
from latchwork.model.snapshot import Snapshot, parse_snapshot

logger = logging.getLogger(__name__)
Work = Coroutine[Any, Any, None]

_MAX_REFUSALS = 3
_FAILURES_BEFORE_WARNING = 5
# The pause when the API server calls even the status that explains a refusal invalid.
_ALL_REFUSED_SECONDS = 15


class Reconciler:
    """Tracks each unfinished object, and runs the engine on it whenever something concerns it."""

    def __init__(self, sources: Sources, timers: Timers, collector: ChunkCollector, perform: Performer) -> None:
        self._sources, self._queue, self._timers, self._collector = sources, sources.queue, timers, collector
        self.executor = Executor(sources.api, sources.store, sources.queue, timers, perform, self.wake)
        self._spending = sources.spending
        self.progress = Progress(sources.queue, timers, self.wake)
        self.tracked_objects: dict[Key, TrackedObject] = {}
        # The objects that wake each tracked object, and those that it will wait for at a later step.
        self.watches: Index[TrackedObject, Key] = Index()
        self.ttl_protected: Index[TrackedObject, Key] = Index()
        self.unexamined = Unexamined()
        # Called after each decision that is acted on, and when an object is no longer tracked.
        self.observers: list[Callable[[TrackedObject], None]] = []
        # Called with the HTTP status, once, when the requests for an object keep failing.
        self.on_held_up: Callable[[Snapshot, int], None] = lambda snapshot, status: None
        self.is_catching_up = True

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        snapshot = new or old
        assert snapshot
        if old is None:
            self.executor.on_appeared(snapshot)
        for watcher in self.watches.sources(snapshot.key):
            inbox = watcher.open_inbox()
            inbox.changed.add(snapshot.key)
            watcher.answers.pop(snapshot.key, None)
            if new is None:
                inbox.deleted.setdefault(snapshot.key, []).append(snapshot)
                self._collector.hold(watcher, snapshot)
            self.wake(watcher, Priority.URGENT)
        if snapshot.key.kind in DRIVERS:
            self._track(snapshot.key, new)

    def notify(self, topic: Key, about: Key | None = None) -> None:
        for watcher in self.watches.sources(topic):
            if about:
                watcher.open_inbox().changed.add(about)
            self.wake(watcher, Priority.URGENT)

    def revisit(self, key: Key) -> None:
        """Decides about an object again, even if it had come to rest."""
        if tracked := self.tracked_objects.get(key):
            self.wake(tracked)
        else:
            self._track(key, self._sources.cache.get(key))

    def wake_by_key(self, key: Key) -> None:
        if tracked := self.tracked_objects.get(key):
            self.wake(tracked, Priority.URGENT)

    def _track(self, key: Key, snapshot: Snapshot | None) -> None:
        tracked = self.tracked_objects.get(key)
        if tracked and snapshot and snapshot.version < max(tracked.version, tracked.latest.version):
            return  # The event is older than this operator's last read or write.
        if snapshot is None or snapshot.deleting or (snapshot.at_rest and not self._spending.is_ahead_of(snapshot)):
            if tracked:
                self._drop(tracked)
            return
        if tracked is None:
            tracked = self.tracked_objects[key] = TrackedObject(key, snapshot)
            self.unexamined.add(tracked, self._timers.now())
        if tracked.lookup and (snapshot.generation > tracked.latest.generation or snapshot.steering.is_asked_to_stop):
            self._interrupt(tracked)
        tracked.latest = snapshot
        tracked.refresh_subject()
        # During a write, the event may be that write's own. `_let_go` compares the versions afterwards.
        if snapshot.version > tracked.version and not tracked.busy:
            self.wake(tracked, Priority.BULK if self.is_catching_up and snapshot.phase != Phase.PENDING else None)

    def _interrupt(self, tracked: TrackedObject) -> None:
        """Wakes the object and abandons its lookup, so that a `cancel` or a deadline never waits behind a slow one."""
        if tracked.lookup:
            tracked.lookup.cancel()
        self.wake(tracked)

    def _drop(self, tracked: TrackedObject) -> None:
        tracked.gone = True
        self._interrupt(tracked)
        del self.tracked_objects[tracked.key]
        self.executor.sync(tracked, {})
        self._forget(tracked)
        self._tell_observers(tracked)

    def _forget(self, tracked: TrackedObject) -> None:
        self.watches.keep_only(tracked)
        self.ttl_protected.keep_only(tracked)
        self.unexamined.discard(tracked)
        self._collector.release(tracked)
        self._reserve(tracked, [])
        self._spending.hold(tracked.key, "")
        self._timers.cancel((tracked, "wake"))
        self.progress.discard(tracked)
        tracked.blocked = None

    def wake(self, tracked: TrackedObject, priority: Priority | None = None) -> None:
        priority = tracked.priority if priority is None else priority
        if tracked.busy:
            tracked.again = priority if tracked.again is None else min(tracked.again, priority)
        elif not tracked.gone and (tracked.queued is None or priority < tracked.queued):
            tracked.queued = priority
            self._queue.submit(tracked.key.namespace, priority, partial(self._reconcile, tracked, priority))

    def _reconcile(self, tracked: TrackedObject, priority: Priority) -> Work | None:
        if tracked.gone or tracked.queued != priority:
            return None
        tracked.queued = None
        inbox = tracked.inbox or Inbox()
        tracked.inbox = Inbox(notes=inbox.notes) if inbox.notes else None
        try:
            decision = self._decide(tracked, inbox)
        except Unreadable as problem:
            return self._while_busy(tracked, self._leave_alone(tracked, str(problem)))
        except Exception as error:
            return self._while_busy(tracked, self._refuse(tracked, inbox, _internal_error(tracked, error)))
        is_due = (inbox.has_reports and decision.write) or self.progress.is_due(tracked, priority)
        if decision.write is Write.FIRST or (decision.is_complete and is_due):
            return self._while_busy(tracked, self._store_and_act(tracked, decision, inbox))
        if decision.write is Write.INTERNAL:
            return self._while_busy(tracked, self._extend_and_act(tracked, decision, inbox))
        if decision.write:
            self.progress.add(tracked)
        self._act(tracked, decision, inbox)
        self._let_go(tracked)
        return None

    def _decide(self, tracked: TrackedObject, inbox: Inbox) -> Decision[Any]:
        if (tracked.latest.version > tracked.version or tracked.record is None) and drivers.adopt(tracked):
            self.progress.discard(tracked)
        assert tracked.subject
        cluster, inbox.meter = Lookups(self._sources, tracked), tracked.meter
        decision = DRIVERS[tracked.key.kind].decide(tracked.subject, tracked.record, cluster, inbox, self._timers.now())
        # Watches and TTL protection are registered before the write, so that no change or TTL is missed during it.
        self.watches.add(tracked, decision.watch)
        if decision.record.ttl_protected is not tracked.record.ttl_protected:
            self.ttl_protected.add(tracked, decision.record.ttl_protected or ())
        tracked.knows_its_dependencies = decision.is_complete
        if decision.is_complete:
            inbox.deadlock = inbox.refusal = None
            effects = decision.effects.values()
            self._reserve(
                tracked, [effect for effect in effects if isinstance(effect, Create) and effect.origin.weight]
            )
        return decision

    def _reserve(self, tracked: TrackedObject, children: list[Create]) -> None:
        if not (children or tracked.reserved):
            return
        index, keys = self._sources.descendant_index, {child.key for child in children}
        for key in tracked.reserved:
            if key not in keys:
                index.unreserve(key)
        tracked.reserved = keys
        for child in children:
            index.reserve(child.key, child.origin)

    def _while_busy(self, tracked: TrackedObject, work: Work) -> Work:
        tracked.busy = True

        async def run() -> None:
            await work
            self._let_go(tracked)

        return run()

    def _let_go(self, tracked: TrackedObject) -> None:
        needed_lookup, tracked.needed_lookup, tracked.lookup, tracked.busy = tracked.needed_lookup, None, None, False
        if tracked.gone:
            return
        if needed_lookup:
            # A lookup waits for places in the queue, so it must not hold one.
            tracked.busy, tracked.lookup = True, self._queue.spawn(self._look_up(tracked, needed_lookup))
            tracked.lookup.add_done_callback(lambda _: self._let_go(tracked))
        elif tracked.again is not None or tracked.latest.version > tracked.version:
            again, tracked.again = tracked.again, None
            self.wake(tracked, again)
        else:
            self._tell_observers(tracked)

    async def _look_up(self, tracked: TrackedObject, needed_lookup: NeedsLookup) -> None:
        try:
            await needed_lookup.fetch()
            self.wake(tracked)
        except ApiError as error:
            self._retry_later(tracked, error)
        except Exception as error:
            await self._refuse(tracked, Inbox(one_move=True), _internal_error(tracked, error))

    async def _extend_and_act(self, tracked: TrackedObject, decision: Decision[Any], inbox: Inbox) -> None:
        extended = await drivers.extend(self._sources.store, tracked, decision.record)
        if extended is None:
            await self._store_and_act(tracked, decision, inbox)
        elif not tracked.gone:
            decision.record = extended
            self.progress.add(tracked)
            self._act(tracked, decision, inbox)

    async def _store_and_act(self, tracked: TrackedObject, decision: Decision[Any], inbox: Inbox) -> None:
        try:
            decision.record = await drivers.write(self._sources.api, self._sources.store, tracked, decision.record)
        except StepFailure as failure:
            await self._refuse(tracked, inbox, failure)
        except ApiError as error:
            if error.invalid and await self._accepts_stored_status(tracked):
                message = f"the API server refused the status (HTTP {error.status})"
                await self._refuse(tracked, inbox, StepFailure(Reason.INTERNAL_ERROR, message))
                return
            if inbox.one_move:
                # The lost decision may have used up a refusal. Meeting that one again must not count as a further one.
                tracked.refusals = min(tracked.refusals, 1)
            _put_back(tracked, inbox)
            await self._recover(tracked, error)
        except Exception as error:
            await self._refuse(tracked, inbox, _internal_error(tracked, error))
        else:
            self.progress.discard(tracked)
            if not tracked.gone:
                self._act(tracked, decision, inbox)

    async def _accepts_stored_status(self, tracked: TrackedObject) -> bool:
        """Tells a refusal of one status from a refusal of every write, such as a policy's, which is waited out."""
        try:
            await self._replace_status(tracked.latest, tracked.latest.body().get("status", {}))
        except ApiError:
            return False
        return True

    async def _replace_status(self, snapshot: Snapshot, status: Json) -> int:
        return await self._sources.api.replace_status(
            snapshot.key, snapshot.uid, snapshot.version, orjson.dumps(status)
        )

    def _act(self, tracked: TrackedObject, decision: Decision[Any], inbox: Inbox) -> None:
        before, record = tracked.record, decision.record
        tracked.record, tracked.blocked, tracked.refusals = record, decision.blocked, 0
        if isinstance(record, RunRecord) and record.history is not before.history:
            tracked.answers.clear()
        if not decision.is_complete:
            inbox.one_move &= not decision.is_cut_short
            _put_back(tracked, inbox)
            if record.ttl_protected is None:
                self.unexamined.add(tracked, self._timers.now())
            tracked.needed_lookup = decision.needed_lookup
            if decision.is_cut_short:
                self.wake(tracked)
            elif decision.wake_at is not None and decision.wake_at > self._timers.now():
                self._timers.at((tracked, "wake"), decision.wake_at, partial(self._interrupt, tracked))
            return
        is_state_in_use = self.executor.sync(tracked, decision.effects, Cancellations.between(before, record, inbox))
        if isinstance(record, RunRecord):
            self._sources.arbiter.sync(tracked.key, record.places)
        tracked.answers.clear()
        tracked.failures = 0
        if isinstance(record, RunRecord):
            self._spending.hold(tracked.key, record.held_by)
        if decision.only_watch is not None and not record.is_speculative:
            self.watches.keep_only(tracked, decision.only_watch)
        if tracked.knows_its_dependencies:
            if record.ttl_protected is not before.ttl_protected or tracked in self.unexamined:
                self.ttl_protected.keep_only(tracked, record.ttl_protected or ())
            self.unexamined.discard(tracked)
        else:
            self.unexamined.add(tracked, self._timers.now())
        if inbox.deleted and not (tracked.inbox and tracked.inbox.deleted):
            self._collector.release(tracked)
        if isinstance(record, RunRecord) and not is_state_in_use and tracked not in self.progress:
            record.unload()
        if decision.wake_at is not None and decision.wake_at <= self._timers.now():
            self.wake(tracked, Priority.BULK)
        else:
            self._timers.at((tracked, "wake"), decision.wake_at, partial(self._interrupt, tracked))

    def _tell_observers(self, tracked: TrackedObject) -> None:
        for observer in self.observers:
            observer(tracked)

    async def _recover(self, tracked: TrackedObject, error: ApiError) -> None:
        """Handles a write that failed or got no reply. The next decision starts from whatever is stored."""
        if error.outdated:
            try:
                body = await self._sources.api.get(tracked.key)
            except ApiError as read_error:
                error = read_error
            else:
                if body is None or body["metadata"]["uid"] != tracked.latest.uid:
                    self.executor.sync(tracked, {})
                    return
                stored = parse_snapshot(tracked.key.kind, body)
                stored.follow(tracked.latest)
                if stored.version > tracked.version:
                    tracked.latest = max(tracked.latest, stored, key=lambda snapshot: snapshot.version)
                    return
        self._retry_later(tracked, error)

    def _retry_later(self, tracked: TrackedObject, error: ApiError, at_least: float = 0) -> None:
        tracked.failures += 1
        if tracked.failures == _FAILURES_BEFORE_WARNING and error.status not in (0, 429) and not error.outdated:
            self.on_held_up(tracked.latest, error.status)
        tracked.again = None
        pause = max(backoff(tracked.failures), error.retry_after, at_least)
        self._timers.after((tracked, "wake"), pause, partial(self.wake, tracked))

    async def _refuse(self, tracked: TrackedObject, inbox: Inbox, failure: StepFailure) -> None:
        """Fails the step whose decision cannot be made or stored. If that is refused too, leaves the run alone."""
        tracked.refusals += 1
        if tracked.refusals > _MAX_REFUSALS:
            inbox.refusal = None
            _put_back(tracked, inbox)
            await self._leave_alone(tracked, failure.message)
            return
        # A decision may span many steps. Those before the one at fault keep their results.
        inbox.refusal, inbox.one_move = failure if inbox.one_move else None, True
        _put_back(tracked, inbox)
        self.wake(tracked)

    async def _leave_alone(self, tracked: TrackedObject, why: str) -> None:
        """Adds the cause to the status. Once that is stored, only an edit or a restart leads to another decision."""
        self.executor.sync(tracked, {})
        if tracked.latest.version < tracked.version:
            # The cache is behind this operator's last write, and the event for that write will wake nothing.
            self._retry_later(tracked, ApiError(409, "the cache is behind"))
            return
        self._forget(tracked)
        snapshot, tracked.record, tracked.again = tracked.latest, None, None
        tracked.version = snapshot.version
        self.ttl_protected.add(tracked, [UNKNOWN])
        if not tracked.gone:
            self._sources.arbiter.leave_alone(snapshot)
        status = snapshot.body().get("status", {})
        explained = left_alone(status, why)
        if status == explained:
            return
        if not tracked.failures:
            logger.warning("leaving %s alone: %s", _name(tracked), why)
        if status.get("phase") not in FINAL:
            try:
                tracked.version = await self._replace_status(snapshot, explained)
            except ApiError as error:
                if not error.outdated:
                    self._retry_later(tracked, error, _ALL_REFUSED_SECONDS if error.invalid else 0)


def _put_back(tracked: TrackedObject, inbox: Inbox) -> None:
    if tracked.inbox:
        inbox.notes = tracked.inbox.notes
        inbox = inbox.followed_by(tracked.inbox)
    tracked.inbox = inbox


def _internal_error(tracked: TrackedObject, error: Exception) -> StepFailure:
    logger.error("cannot go on with %s", _name(tracked), exc_info=error)
    return internal_error(error)


def _name(tracked: TrackedObject) -> str:
    return f"{tracked.key.kind} {tracked.key.namespace}/{tracked.key.name}"
