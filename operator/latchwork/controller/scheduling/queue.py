"""Decides whose work goes to the API server next. Namespaces take turns, and wake-ups go ahead of bulk work."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from enum import IntEnum
from math import inf
from typing import Any, TypeVar

logger = logging.getLogger(__name__)
T = TypeVar("T")
# A job runs synchronously. If it returns a coroutine, that coroutine occupies a concurrency slot until it ends.
Job = Callable[[], Coroutine[Any, Any, None] | None]

_SLOTS = 64
_SLOTS_PER_NAMESPACE = 32
# A namespace gets fewer slots while another has had urgent work lately, because an urgent write waits in the API server
# behind the writes in flight.
_SLOTS_WHEN_SHARED, _SHARED_SECONDS = 3, 2.0
# A burst of 429s within _SLOW_DOWN_SECONDS halves a limit only once. Every _THROTTLED_SECONDS, a namespace whose 429s
# have stopped gets all of its slots back.
_SLOW_DOWN_SECONDS, _THROTTLED_SECONDS = 0.25, 10.0
_FEWEST_SLOTS = 8
# A job that takes this long gives up its slot, so that requests that hang keep no others waiting.
_STALLED_SECONDS, _STALLED_PER_NAMESPACE = 2.0, 96
_JOBS_PER_SLICE = 8
# A job that has waited this long alternates with more urgent jobs, so that it cannot starve.
_STARVATION_SECONDS = 2.0


class Priority(IntEnum):
    """The order of a namespace's jobs: wake-ups, then bulk work, then writes that only report progress."""

    URGENT = 0
    BULK = 1
    PROGRESS = 2


class _Limit:
    """A number of slots that a 429 halves, and that each round of jobs raises by one."""

    def __init__(self, fewest: int, most: int) -> None:
        self.slots, self._fewest, self._most = float(most), fewest, most
        self.halved_at = -inf

    def halve(self, in_use: int, now: float) -> None:
        if now - self.halved_at >= _SLOW_DOWN_SECONDS:
            self.slots, self.halved_at = max(self._fewest, min(self.slots, in_use) / 2), now

    def grow(self) -> None:
        self.slots = min(self.slots + 1 / self.slots, self._most)


class _Lane:
    """The jobs of one namespace."""

    def __init__(self) -> None:
        self.waiting: tuple[deque[tuple[float, Job]], ...] = tuple(deque() for _ in Priority)
        self.running = self.stalled = 0
        self._favour_oldest = False

    @property
    def slots_taken(self) -> int:
        return self.running - min(self.stalled, _STALLED_PER_NAMESPACE)

    def pop(self, now: float) -> Job:
        lines = [line for line in self.waiting if line]
        self._favour_oldest = not self._favour_oldest
        if self._favour_oldest and len(lines) > 1:
            lines = [line for line in reversed(lines) if now - line[0][0] > _STARVATION_SECONDS] or lines
        return lines[0].popleft()[1]


class Queue:
    """The controller's work queue. It also owns the background tasks, and cancels them when it stops."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._lanes: dict[str, _Lane] = {}
        # The namespaces that have a job waiting and a slot for it, in the order of their turns.
        self._turns: dict[str, None] = {}
        self._tasks: dict[asyncio.Task[None], None] = {}
        self._running = 0
        self._limit = _Limit(_FEWEST_SLOTS, _SLOTS)
        self._throttled: dict[str, _Limit] = {}
        # The two namespaces that most recently submitted urgent work, and when each did.
        self._urgent_at: dict[str, float] = {}
        self.is_open = self._is_scheduled = False
        self.depth = 0

    def open(self) -> None:
        self.is_open = True
        self._schedule()

    async def stop(self) -> None:
        self.is_open = False
        tasks = list(self._tasks)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def submit(self, namespace: str, priority: Priority, job: Job) -> None:
        lane = self._lanes.get(namespace) or self._lanes.setdefault(namespace, _Lane())
        lane.waiting[priority].append((self._loop.time(), job))
        self.depth += 1
        if priority is Priority.URGENT:
            if self._urgent_at.pop(namespace, None) is None and len(self._urgent_at) > 1:
                del self._urgent_at[next(iter(self._urgent_at))]
            self._urgent_at[namespace] = self._loop.time()
        self._update_lane(namespace, lane)

    def slow_down(self, namespace: str) -> None:
        """Halves a namespace's slots after a 429, and the total too if another namespace has had one lately."""
        now, lane = self._loop.time(), self._lanes.get(namespace)
        if namespace not in self._throttled:
            self._throttled[namespace] = _Limit(1, _SLOTS_PER_NAMESPACE)
            self._loop.call_later(_THROTTLED_SECONDS, self._end_throttling, namespace)
        self._throttled[namespace].halve(lane.running if lane else 0, now)
        if len(self._throttled) > 1:
            self._limit.halve(self._running, now)

    def _end_throttling(self, namespace: str) -> None:
        if self._loop.time() - self._throttled[namespace].halved_at < _THROTTLED_SECONDS / 2:
            self._loop.call_later(_THROTTLED_SECONDS, self._end_throttling, namespace)
        else:
            del self._throttled[namespace]

    async def run(self, namespace: str, priority: Priority, request: Callable[[], Awaitable[T]]) -> T:
        """Queues a request and awaits its reply. Cancellation drops a queued request, and lets a sent one finish."""
        result: asyncio.Future[T] = self._loop.create_future()

        async def make_request() -> None:
            try:
                reply = await request()
            except Exception as error:
                if not result.done():
                    result.set_exception(error)
            else:
                if not result.done():
                    result.set_result(reply)

        self.submit(namespace, priority, lambda: None if result.done() else make_request())
        return await result

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Runs a background task that takes no slot, until the task ends or the queue stops."""
        task = self._loop.create_task(work)
        self._tasks[task] = None
        task.add_done_callback(self._reap)
        return task

    def _reap(self, task: asyncio.Task[None]) -> None:
        del self._tasks[task]
        if not task.cancelled() and task.exception():
            logger.error("a background task failed", exc_info=task.exception())

    def _update_lane(self, namespace: str, lane: _Lane) -> None:
        if not any(lane.waiting):
            if not lane.running:
                del self._lanes[namespace]
        elif self._has_slot(namespace, lane.slots_taken):
            self._turns[namespace] = None
        self._schedule()

    def _has_slot(self, namespace: str, taken: int) -> bool:
        slots = self._throttled[namespace].slots if namespace in self._throttled else _SLOTS_PER_NAMESPACE
        return taken < slots and (taken < _SLOTS_WHEN_SHARED or self._is_alone(namespace))

    def _is_alone(self, namespace: str) -> bool:
        since = self._loop.time() - _SHARED_SECONDS
        return all(other == namespace or at < since for other, at in self._urgent_at.items())

    def _schedule(self) -> None:
        if self._turns and self.is_open and not self._is_scheduled and self._running < self._limit.slots:
            self._is_scheduled = True
            self._loop.call_soon(self._dispatch)

    def _dispatch(self) -> None:
        for _ in range(_JOBS_PER_SLICE):
            if not (self._turns and self.is_open and self._running < self._limit.slots):
                break
            namespace = next(iter(self._turns))
            del self._turns[namespace]
            lane = self._lanes[namespace]
            job = lane.pop(self._loop.time())
            self.depth -= 1
            lane.running += 1
            try:
                work = job()
            except Exception:
                logger.exception("a job failed")
                work = None
            if work:
                self._running += 1
                self.spawn(self._run_in_slot(namespace, lane, work))
            else:
                lane.running -= 1
            self._update_lane(namespace, lane)
        self._is_scheduled = False
        self._schedule()

    async def _run_in_slot(self, namespace: str, lane: _Lane, work: Coroutine[Any, Any, None]) -> None:
        is_stalled = False

        def stall() -> None:
            nonlocal is_stalled
            is_stalled = True
            self._running -= 1
            lane.stalled += 1
            self._update_lane(namespace, lane)

        alarm = self._loop.call_later(_STALLED_SECONDS, stall)
        try:
            await work
        finally:
            alarm.cancel()
            self._running -= not is_stalled
            lane.stalled -= is_stalled
            lane.running -= 1
            self._limit.grow()
            if namespace in self._throttled:
                self._throttled[namespace].grow()
            self._update_lane(namespace, lane)


def backoff(failures: int) -> float:
    return float(min(0.05 * 2 ** min(failures, 10), 5))
