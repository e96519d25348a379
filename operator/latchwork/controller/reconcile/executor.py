"""Keeps the effects under way equal to those that the last decision lists."""

import asyncio
import itertools
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from latchwork.api.failures import internal_error, one_line
from latchwork.api.phases import Reason
from latchwork.controller.functions.feed import Feed
from latchwork.controller.reconcile.call_budget import CallBudget, Claim
from latchwork.controller.reconcile.cancellations import Cancellations
from latchwork.controller.reconcile.heartbeats import Heartbeat
from latchwork.controller.reconcile.tracked import HeldBack, TrackedObject
from latchwork.controller.scheduling.queue import Priority, Queue, backoff
from latchwork.controller.scheduling.timers import Timers
from latchwork.engine.effects import Create, Effect, Execution, Failed, Note, OnStop, Outcome, Patch, Perform, Stage
from latchwork.kube.api import Api, ApiError
from latchwork.model.checkpoint.log import Log
from latchwork.model.family.spending import Meter, Spend
from latchwork.model.keys import Key
from latchwork.model.reports import CancelReason, Report
from latchwork.model.snapshot import Snapshot
from latchwork.store.interface import Store

logger = logging.getLogger(__name__)
# What delays an attempt, what its call reports, the cost of a reply that has no outcome, or whom to tell of its stop.
News = Note | Report | Spend | OnStop | None
Noter = Callable[[News], None]
# Carries out one attempt at an action, and reports what delays it to the noter. Cancelling it stops the attempt.
Performer = Callable[[Perform, Noter], Awaitable[Outcome]]

# An accepted change that is still wanted after this long was undone before the watch showed it, and is sent again.
_REPEAT_SECONDS = 10
# How many effects start or stop in one iteration of the event loop.
_BATCH = 64
# A decision takes time for each effect under way, so the notes of a wide step are gathered for this long per effect.
_NOTE_DELAY_PER_EFFECT = 0.0001
# However often a run's calls report, that leads to one decision and one write in this time.
_REPORT_SECONDS = 1.1
_GONE = Cancellations()
_RUNNING = Note("", Stage.RUNNING)
_HELD_BACK = Note("waiting for other calls to end: the operator limits the memory that calls in flight hold")


class Executor:
    """Starts and stops effects. It holds attempts back to bound its memory and its time on the event loop."""

    def __init__(
        self,
        api: Api,
        store: Store,
        queue: Queue,
        timers: Timers,
        perform: Performer,
        wake: Callable[[TrackedObject], None],
    ) -> None:
        self._api, self._queue, self._timers, self._perform, self._wake = api, queue, timers, perform, wake
        self._creating: dict[tuple[Key, str], asyncio.Task[None]] = {}
        self._store, self._budget = store, CallBudget()
        # For each function's execution that is under way: where it hears of later decisions.
        self._feeds: dict[object, Feed] = {}
        # The attempts that are held back, first come first served for each worker. The lines take turns.
        self._lines: dict[Hashable, dict[HeldBack, None]] = {}
        self._stopping: deque[tuple[asyncio.Task[None], str]] = deque()
        self._on_stop: dict[asyncio.Task[None], Callable[[str], None]] = {}
        # Cancels a call that another operator began, given its namespace, worker and ID, and the reason.
        self.cancel_call: Callable[[str, str, str, str], Coroutine[Any, Any, None]] | None = None
        self._is_working_off = False

    @property
    def held_back(self) -> int:
        return sum(map(len, self._lines.values()))

    def on_appeared(self, snapshot: Snapshot) -> None:
        """Stops sending a child's create once the child appears, or a deleted child would be made again."""
        if task := self._creating.get((snapshot.key, snapshot.origin.by)):
            task.cancel()

    def sync(self, tracked: TrackedObject, wanted: Mapping[str, Effect], cancellations: Cancellations = _GONE) -> bool:
        """Starts the wanted effects and stops the others. Returns whether any of them uses the run's state now."""
        for effect_id, (worker, call_id) in cancellations.inherited.items():
            if self.cancel_call and effect_id not in wanted and effect_id not in tracked.effects:
                self._queue.spawn(
                    self.cancel_call(tracked.key.namespace, worker, call_id, cancellations.reason_for(effect_id))
                )
        for number, effect_id in enumerate([effect_id for effect_id in tracked.effects if effect_id not in wanted]):
            self._stop(tracked, effect_id, cancellations.reason_for(effect_id), at_once=number < _BATCH)
        started = 0
        for effect_id, effect in wanted.items():
            current = tracked.effects.get(effect_id)
            if current is None:
                self._add(tracked, effect_id, effect, may_start=started < _BATCH)
                started += 1
            elif isinstance(current, HeldBack) and isinstance(effect, Perform):
                current.effect = effect
                if current.is_granted:
                    self._resume(current, effect)
            elif isinstance(effect, Perform) and effect.execution and (feed := self._feeds.get(current)):
                feed.put(effect.execution, _log_of(tracked, effect.execution))
        # A run whose calls all wait for memory must not keep a large state loaded meanwhile.
        waiting = [each for each in tracked.effects.values() if isinstance(each, HeldBack) and _is_large(each.claim)]
        if len(waiting) < len(tracked.effects):
            return True
        for attempt in waiting:
            attempt.effect = None
        return False

    def _add(self, tracked: TrackedObject, effect_id: str, effect: Effect, may_start: bool) -> None:
        if not isinstance(effect, Perform):
            self._start(tracked, effect_id, effect)
            return
        # A step of a function must never wait for the memory that its own function holds.
        claim = None if effect.action.job or effect.call else Claim.of(tracked.key.namespace, tracked, effect)
        if may_start and (claim is None or (_line_of(tracked, claim) not in self._lines and self._budget.take(claim))):
            self._start(tracked, effect_id, effect, claim)
            return
        attempt = tracked.effects[effect_id] = HeldBack(tracked, effect_id, claim, effect)
        self._lines.setdefault(_line_of(tracked, claim), {})[attempt] = None
        # A job waits only for its batch, and gets no note because after a restart its pod may be running already.
        if claim:
            self._note(tracked, effect_id, _HELD_BACK)
        self._work_off_soon()

    def _start(self, tracked: TrackedObject, effect_id: str, effect: Effect, claim: Claim | None = None) -> None:
        feed = None
        if isinstance(effect, Perform) and effect.execution:
            log = _log_of(tracked, effect.execution)
            feed = Feed(self._store, tracked.key.namespace, self._timers.now, effect.execution, log)
            effect = replace(effect, feed=feed)
        task = tracked.effects[effect_id] = self._queue.spawn(self._carry_out(tracked, effect_id, effect))
        if feed:
            self._feeds[task] = feed
            task.add_done_callback(self._feeds.pop)
        if claim:
            task.add_done_callback(lambda _: self._release(claim))
        if isinstance(effect, Create):
            self._creating[effect.key, effect.origin.by] = task
            task.add_done_callback(partial(self._end_creating, (effect.key, effect.origin.by)))

    def _resume(self, attempt: HeldBack, effect: Perform) -> None:
        self._start(attempt.tracked, attempt.effect_id, effect, attempt.claim)
        self._note(attempt.tracked, attempt.effect_id, None)

    def _stop(self, tracked: TrackedObject, effect_id: str, reason: str, at_once: bool) -> None:
        current = tracked.effects.pop(effect_id)
        if tracked.inbox:
            tracked.inbox.notes.pop(effect_id, None)
        if not isinstance(current, HeldBack):
            if at_once:
                self._cancel(current, reason)
            else:
                self._stopping.append((current, reason))
        elif not current.is_granted:
            self._leave_line(current)
        elif current.claim:
            self._release(current.claim)
        self._work_off_soon()

    def _cancel(self, task: asyncio.Task[None], reason: str) -> None:
        task.cancel()
        if on_stop := self._on_stop.pop(task, None):
            on_stop(reason)

    def _release(self, claim: Claim) -> None:
        self._budget.release(claim)
        self._work_off_soon()

    def _leave_line(self, attempt: HeldBack) -> None:
        """Also moves the line behind the other lines."""
        name = _line_of(attempt.tracked, attempt.claim)
        line = self._lines.pop(name)
        del line[attempt]
        if line:
            self._lines[name] = line

    def _work_off_soon(self) -> None:
        if (self._lines or self._stopping) and not self._is_working_off and self._queue.is_open:
            self._is_working_off = True
            self._queue.spawn(self._work_off())

    async def _work_off(self) -> None:
        """Stops and starts what has been put off, a batch in each iteration of the event loop, while any of it can."""
        try:
            while all(self._stop_next() or self._grant_next() for _ in range(_BATCH)):  # noqa: ASYNC110
                await asyncio.sleep(0)
        finally:
            self._is_working_off = False

    def _stop_next(self) -> bool:
        if not self._stopping:
            return False
        self._cancel(*self._stopping.popleft())
        return True

    def _grant_next(self) -> bool:
        heads = (next(iter(line)) for line in self._lines.values())
        attempt = next((head for head in heads if head.claim is None or self._budget.take(head.claim)), None)
        if attempt is None:
            return False
        self._leave_line(attempt)
        attempt.is_granted = True
        if attempt.effect:
            self._resume(attempt, attempt.effect)
        else:
            self._wake(attempt.tracked)
        return True

    def _end_creating(self, child: tuple[Key, str], task: asyncio.Task[None]) -> None:
        if self._creating.get(child) is task:
            del self._creating[child]

    async def _carry_out(self, tracked: TrackedObject, effect_id: str, effect: Effect) -> None:
        task = asyncio.current_task()
        assert task

        def note(latest: News) -> None:
            if isinstance(latest, Spend):
                self._meter(tracked, latest)
            elif isinstance(latest, OnStop):
                self._on_stop[task] = latest.callback
            elif tracked.effects.get(effect_id) is task:
                if heartbeat:
                    heartbeat.take(latest)
                if isinstance(latest, Report):
                    self._report(tracked, effect_id, latest)
                else:
                    self._note(tracked, effect_id, latest)

        def end(outcome: Outcome) -> None:
            if tracked.effects.get(effect_id) is task:
                tracked.open_inbox().outcomes[effect_id] = outcome
                self._wake(tracked)

        def on_silence(failure: Failed) -> None:
            self._cancel(task, CancelReason.TIMEOUT)
            end(failure)

        heartbeat = None
        if isinstance(effect, Perform) and effect.action.heartbeat_timeout:
            heartbeat = Heartbeat(self._timers, effect.action.heartbeat_timeout, on_silence)
        try:
            if isinstance(effect, Perform):
                outcome = await self._perform(effect, note)
            else:
                outcome = await self._change(tracked, effect, note)
        except Exception as error:
            logger.exception("an effect of %s/%s failed", tracked.key.namespace, tracked.key.name)
            outcome = Failed(Reason.INTERNAL_ERROR, internal_error(error).message)
        finally:
            if heartbeat:
                heartbeat.stop()
        end(outcome)

    def _report(self, tracked: TrackedObject, effect_id: str, report: Report) -> None:
        notes = tracked.open_inbox().notes
        note = notes.get(effect_id, _RUNNING)
        if note.report != (merged := note.report.followed_by(report) if note.report else report):
            notes[effect_id] = replace(note, report=merged)
            if (tracked, "reports") not in self._timers:
                due = max(self._timers.now(), tracked.reported_at + _REPORT_SECONDS)
                self._timers.at((tracked, "reports"), due, partial(self._show_reports, tracked))

    def _show_reports(self, tracked: TrackedObject) -> None:
        if tracked.effects:
            tracked.reported_at, tracked.open_inbox().has_reports = self._timers.now(), True
            self._wake(tracked)

    def _meter(self, tracked: TrackedObject, spend: Spend) -> None:
        meter = tracked.meter
        tracked.meter = meter.plus(spend) if meter else Meter(f"{tracked.version}@{self._timers.now()}", spend)
        self._wake(tracked)

    def _note(self, tracked: TrackedObject, effect_id: str, note: Note | None) -> None:
        notes = tracked.open_inbox().notes
        if (before := notes.get(effect_id)) and before.report:
            note = replace(note or _RUNNING, report=before.report)
        if before == note:
            return
        if note:
            notes[effect_id] = note
        else:
            del notes[effect_id]
        if len(tracked.effects) <= _BATCH:
            self._wake(tracked)
        elif (tracked, "notes") not in self._timers:
            self._timers.after(
                (tracked, "notes"), len(tracked.effects) * _NOTE_DELAY_PER_EFFECT, partial(self._wake, tracked)
            )

    async def _change(self, tracked: TrackedObject, effect: Create | Patch, note: Noter) -> Failed:
        """Repeats the request until it is refused for good. The task is cancelled once the watch shows the change."""
        if isinstance(effect, Create):
            request = partial(self._api.create, effect.key, effect.manifest)
        else:
            request = partial(self._api.patch, effect.key, effect.uid, effect.changes)
        priority = Priority.BULK if tracked.latest.group else tracked.priority
        for failures in itertools.count():
            try:
                await self._queue.run(tracked.key.namespace, priority, request)
                pause: float = _REPEAT_SECONDS
            except ApiError as error:
                if error.invalid and isinstance(effect, Create):
                    reason = Reason.LIMIT_EXCEEDED if error.too_large else Reason.STEP_FAILED
                    return Failed(reason, one_line(f"the API server refused it: {error.message}"))
                if error.status == 403:
                    note(Note(one_line(error.message.partition("forbidden: ")[2] or error.message)))
                pause = max(backoff(failures), error.retry_after)
            await asyncio.sleep(pause)
        raise AssertionError


def _log_of(tracked: TrackedObject, execution: Execution) -> Log:
    return tracked.record.logs.get(str(execution.function)) or Log()


def _line_of(tracked: TrackedObject, claim: Claim | None) -> Hashable:
    return claim.scopes[0] if claim else tracked.key.namespace


def _is_large(claim: Claim | None) -> bool:
    return claim is not None and claim.is_large
