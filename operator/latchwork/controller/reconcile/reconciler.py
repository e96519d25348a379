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
from latchwork.controller.cleanup.chunks import Collector
from latchwork.controller.cleanup.unexamined import Unexamined
from latchwork.controller.reconcile import drivers
from latchwork.controller.reconcile.drivers import DRIVERS
from latchwork.controller.reconcile.executor import Executor, Performer
from latchwork.controller.reconcile.lookups import Lookups, Sources
from latchwork.controller.reconcile.tracked import Entry
from latchwork.controller.scheduling.progress import Progress
from latchwork.controller.scheduling.queue import Priority, backoff
from latchwork.controller.scheduling.timers import Timers
from latchwork.engine.cluster_view import News, NotYet
from latchwork.engine.decision import Decision
from latchwork.engine.durability import Write
from latchwork.engine.effects import Create
from latchwork.kube.api import ApiError
from latchwork.model.checkpoint.record import RunRecord
from latchwork.model.checkpoint.status import left_alone
from latchwork.model.snapshot import UNKNOWN, Key, Seen, see

logger = logging.getLogger(__name__)
Work = Coroutine[Any, Any, None]

_MAX_REFUSALS = 3
_FAILURES_BEFORE_WARNING = 5
# The pause when the API server calls even the status that explains a refusal invalid.
_ALL_REFUSED_SECONDS = 15


class Reconciler:
    """Keeps an entry for each unfinished object, and runs the engine on it whenever something concerns it."""

    def __init__(self, sources: Sources, timers: Timers, collector: Collector, perform: Performer) -> None:
        self._sources, self._queue, self._timers, self._collector = sources, sources.queue, timers, collector
        self.executor = Executor(sources.api, sources.queue, timers, perform, self.wake)
        self.progress = Progress(sources.queue, timers, self.wake)
        self.entries: dict[Key, Entry] = {}
        # The objects that wake each entry, and those that it will wait for at a later step.
        self.watches: Index[Entry, Key] = Index()
        self.holds: Index[Entry, Key] = Index()
        self.unexamined = Unexamined()
        # Called after each decision that is acted on, and when an entry goes.
        self.observers: list[Callable[[Entry], None]] = []
        # Called with the HTTP status, once, when the requests for an object keep failing.
        self.on_held_up: Callable[[Seen, int], None] = lambda seen, status: None
        self.is_catching_up = True

    def on_change(self, old: Seen | None, new: Seen | None) -> None:
        seen = new or old
        assert seen
        if old is None:
            self.executor.on_appeared(seen)
        for watcher in self.watches.sources(seen.key):
            news = watcher.inbox()
            news.changed.add(seen.key)
            watcher.answers.pop(seen.key, None)
            if new is None:
                news.graves.setdefault(seen.key, []).append(seen)
                self._collector.hold(watcher, seen)
            self.wake(watcher, Priority.URGENT)
        if seen.key.kind in DRIVERS:
            self._track(seen.key, new)

    def notify(self, topic: Key, about: Key | None = None) -> None:
        for watcher in self.watches.sources(topic):
            if about:
                watcher.inbox().changed.add(about)
            self.wake(watcher, Priority.URGENT)

    def _track(self, key: Key, seen: Seen | None) -> None:
        entry = self.entries.get(key)
        if entry and seen and seen.version < max(entry.version, entry.latest.version):
            return  # The event is older than this operator's last read or write.
        if entry and (seen is None or seen.at_rest or seen.deleting):
            self._drop(entry)
        if seen is None or seen.at_rest or seen.deleting:
            return
        if entry is None:
            entry = self.entries[key] = Entry(key, seen)
            self.unexamined.add(entry, self._timers.now())
        if entry.lookup and (seen.generation > entry.latest.generation or seen.control.is_asked_to_stop):
            self._interrupt(entry)
        entry.latest = seen
        # During a write, the event may be that write's own. `_let_go` compares the versions afterwards.
        if seen.version > entry.version and not entry.busy:
            self.wake(entry, Priority.BULK if self.is_catching_up and seen.phase != Phase.PENDING else None)

    def _interrupt(self, entry: Entry) -> None:
        """Wakes the entry and abandons its lookup, so that a `cancel` or a deadline never waits behind a slow one."""
        if entry.lookup:
            entry.lookup.cancel()
        self.wake(entry)

    def _drop(self, entry: Entry) -> None:
        entry.gone = True
        self._interrupt(entry)
        del self.entries[entry.key]
        self.executor.sync(entry, {})
        self._forget(entry)
        self._tell_observers(entry)

    def _forget(self, entry: Entry) -> None:
        self.watches.keep_only(entry)
        self.holds.keep_only(entry)
        self.unexamined.discard(entry)
        self._collector.release(entry)
        self._reserve(entry, None)
        self._timers.cancel((entry, "wake"))
        self.progress.discard(entry)
        entry.blocked = None

    def wake(self, entry: Entry, priority: Priority | None = None) -> None:
        priority = entry.priority if priority is None else priority
        if entry.busy:
            entry.again = priority if entry.again is None else min(entry.again, priority)
        elif not entry.gone and (entry.queued is None or priority < entry.queued):
            entry.queued = priority
            self._queue.submit(entry.key.namespace, priority, partial(self._reconcile, entry, priority))

    def _reconcile(self, entry: Entry, priority: Priority) -> Work | None:
        if entry.gone or entry.queued != priority:
            return None
        entry.queued = None
        news = entry.news or News()
        entry.news = News(notes=news.notes) if news.notes else None
        try:
            decision = self._decide(entry, news)
        except Unreadable as problem:
            return self._while_busy(entry, self._leave_alone(entry, str(problem)))
        except Exception as error:
            return self._while_busy(entry, self._refuse(entry, news, _internal_error(entry, error)))
        if decision.write is Write.FIRST or (not decision.question and self.progress.is_due(entry, priority)):
            return self._while_busy(entry, self._store_and_act(entry, decision, news))
        if decision.write is Write.LOG_FIRST:
            return self._while_busy(entry, self._extend_log_and_act(entry, decision, news))
        if decision.write:
            self.progress.add(entry)
        self._act(entry, decision, news)
        self._let_go(entry)
        return None

    def _decide(self, entry: Entry, news: News) -> Decision[Any]:
        if (entry.latest.version > entry.version or entry.record is None) and drivers.adopt(entry):
            self.progress.discard(entry)
        assert entry.subject
        world = Lookups(self._sources, entry)
        decision = DRIVERS[entry.key.kind].decide(entry.subject, entry.record, world, news, self._timers.now())
        # Watches and holds are registered before the write, so that no change or TTL is missed during it.
        self.watches.add(entry, decision.watch)
        if decision.record.holds is not entry.record.holds:
            self.holds.add(entry, decision.record.holds or ())
        entry.holds_are_known = not (decision.question or self._is_cut_short(decision))
        if not decision.question:
            news.deadlock = news.refusal = None
            effects = decision.effects.values()
            self._reserve(entry, next((e for e in effects if isinstance(e, Create) and e.origin.weight), None))
        return decision

    def _is_cut_short(self, decision: Decision[Any]) -> bool:
        """Whether the engine yielded to other runs before it worked out what the object will wait for."""
        return decision.record.holds is None and decision.wake_at is not None and decision.wake_at <= self._timers.now()

    def _reserve(self, entry: Entry, child: Create | None) -> None:
        if entry.reserved and not (child and child.key == entry.reserved):
            self._sources.family.unreserve(entry.reserved)
        entry.reserved = child.key if child else None
        if child:
            self._sources.family.reserve(child.key, child.origin)

    def _while_busy(self, entry: Entry, work: Work) -> Work:
        entry.busy = True

        async def run() -> None:
            await work
            self._let_go(entry)

        return run()

    def _let_go(self, entry: Entry) -> None:
        question, entry.question, entry.lookup, entry.busy = entry.question, None, None, False
        if entry.gone:
            return
        if question:
            # A lookup waits for places in the queue, so it must not hold one.
            entry.busy, entry.lookup = True, self._queue.spawn(self._look_up(entry, question))
            entry.lookup.add_done_callback(lambda _: self._let_go(entry))
        elif entry.again is not None or entry.latest.version > entry.version:
            again, entry.again = entry.again, None
            self.wake(entry, again)
        else:
            self._tell_observers(entry)

    async def _look_up(self, entry: Entry, question: NotYet) -> None:
        try:
            await question.fetch()
            self.wake(entry)
        except ApiError as error:
            self._retry_later(entry, error)
        except Exception as error:
            await self._refuse(entry, News(one_move=True), _internal_error(entry, error))

    async def _extend_log_and_act(self, entry: Entry, decision: Decision[Any], news: News) -> None:
        extended = await drivers.extend_log(self._sources.store, entry, decision.record)
        if extended is None:
            await self._store_and_act(entry, decision, news)
        elif not entry.gone:
            decision.record = extended
            self.progress.add(entry)
            self._act(entry, decision, news)

    async def _store_and_act(self, entry: Entry, decision: Decision[Any], news: News) -> None:
        try:
            decision.record = await drivers.write(self._sources.api, self._sources.store, entry, decision.record)
        except StepFailure as failure:
            await self._refuse(entry, news, failure)
        except ApiError as error:
            if error.invalid and await self._accepts_stored_status(entry):
                message = f"the API server refused the status (HTTP {error.status})"
                await self._refuse(entry, news, StepFailure(Reason.INTERNAL_ERROR, message))
                return
            _put_back(entry, news)
            await self._recover(entry, error)
        except Exception as error:
            await self._refuse(entry, news, _internal_error(entry, error))
        else:
            self.progress.discard(entry)
            if not entry.gone:
                self._act(entry, decision, news)

    async def _accepts_stored_status(self, entry: Entry) -> bool:
        """Tells a refusal of one status from a refusal of every write, such as a policy's, which is waited out."""
        try:
            await self._replace_status(entry.latest, entry.latest.body().get("status", {}))
        except ApiError:
            return False
        return True

    async def _replace_status(self, seen: Seen, status: Json) -> int:
        return await self._sources.api.replace_status(seen.key, seen.uid, seen.version, orjson.dumps(status))

    def _act(self, entry: Entry, decision: Decision[Any], news: News) -> None:
        before, record = entry.record, decision.record
        entry.record, entry.blocked, entry.refusals = record, decision.blocked, 0
        if isinstance(record, RunRecord) and record.history is not before.history:
            entry.answers.clear()
        if decision.question:
            _put_back(entry, news)
            if record.holds is None:
                self.unexamined.add(entry, self._timers.now())
            entry.question = decision.question
            if decision.wake_at is not None and decision.wake_at > self._timers.now():
                self._timers.at((entry, "wake"), decision.wake_at, partial(self._interrupt, entry))
            return
        is_state_in_use = self.executor.sync(entry, decision.effects)
        entry.answers.clear()
        entry.failures = 0
        if decision.only_watch is not None and not record.is_speculative:
            self.watches.keep_only(entry, decision.only_watch)
        if entry.holds_are_known:
            if record.holds is not before.holds or entry in self.unexamined:
                self.holds.keep_only(entry, record.holds or ())
            self.unexamined.discard(entry)
        else:
            self.unexamined.add(entry, self._timers.now())
        if news.graves and not (entry.news and entry.news.graves):
            self._collector.release(entry)
        if isinstance(record, RunRecord) and not is_state_in_use and entry not in self.progress:
            record.unload()
        if decision.wake_at is not None and decision.wake_at <= self._timers.now():
            self.wake(entry, Priority.BULK)
        else:
            self._timers.at((entry, "wake"), decision.wake_at, partial(self._interrupt, entry))

    def _tell_observers(self, entry: Entry) -> None:
        for observer in self.observers:
            observer(entry)

    async def _recover(self, entry: Entry, error: ApiError) -> None:
        """Handles a write that failed or got no reply. The next decision starts from whatever is stored."""
        if error.outdated:
            try:
                body = await self._sources.api.get(entry.key)
            except ApiError as read_error:
                error = read_error
            else:
                if body is None or body["metadata"]["uid"] != entry.latest.uid:
                    self.executor.sync(entry, {})
                    return
                stored = see(entry.key.kind, body)
                stored.follow(entry.latest)
                if stored.version > entry.version:
                    entry.latest = max(entry.latest, stored, key=lambda seen: seen.version)
                    return
        self._retry_later(entry, error)

    def _retry_later(self, entry: Entry, error: ApiError, at_least: float = 0) -> None:
        entry.failures += 1
        if entry.failures == _FAILURES_BEFORE_WARNING and error.status not in (0, 429) and not error.outdated:
            self.on_held_up(entry.latest, error.status)
        entry.again = None
        pause = max(backoff(entry.failures), error.retry_after, at_least)
        self._timers.after((entry, "wake"), pause, partial(self.wake, entry))

    async def _refuse(self, entry: Entry, news: News, failure: StepFailure) -> None:
        """Fails the step whose decision cannot be made or stored. If that is refused too, leaves the run alone."""
        entry.refusals += 1
        if entry.refusals > _MAX_REFUSALS:
            news.refusal = None
            _put_back(entry, news)
            await self._leave_alone(entry, failure.message)
            return
        # A decision may span many steps. Those before the one at fault keep their results.
        news.refusal, news.one_move = failure if news.one_move else None, True
        _put_back(entry, news)
        self.wake(entry)

    async def _leave_alone(self, entry: Entry, why: str) -> None:
        """Adds the cause to the status. Once that is stored, only an edit or a restart leads to another decision."""
        self.executor.sync(entry, {})
        self._forget(entry)
        seen, entry.record, entry.again = entry.latest, None, None
        entry.version = max(entry.version, seen.version)
        self.holds.add(entry, [UNKNOWN])
        status = seen.body().get("status", {})
        explained = left_alone(status, why)
        if status == explained:
            return
        if not entry.failures:
            logger.warning("leaving %s alone: %s", _name(entry), why)
        if status.get("phase") not in FINAL:
            try:
                entry.version = await self._replace_status(seen, explained)
            except ApiError as error:
                if not error.outdated:
                    self._retry_later(entry, error, _ALL_REFUSED_SECONDS if error.invalid else 0)


def _put_back(entry: Entry, news: News) -> None:
    if entry.news:
        news.notes = entry.news.notes
        news = news.followed_by(entry.news)
    entry.news = news


def _internal_error(entry: Entry, error: Exception) -> StepFailure:
    logger.error("cannot go on with %s", _name(entry), exc_info=error)
    return internal_error(error)


def _name(entry: Entry) -> str:
    return f"{entry.key.kind} {entry.key.namespace}/{entry.key.name}"
