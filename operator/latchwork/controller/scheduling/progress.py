"""Delays status writes that only report progress. Nothing waits for them, and a later write often replaces them."""

from collections.abc import Callable
from functools import partial
from math import inf

from latchwork.controller.reconcile.tracked import TrackedObject
from latchwork.controller.scheduling.queue import Priority, Queue
from latchwork.controller.scheduling.timers import Timers

_LAG, _LONGEST_LAG = 0.1, 3.0
# A larger object's write is delayed longer, so that the bytes written per second do not grow with its size.
_BYTES_PER_SECOND = 100_000
# Each queued job adds to the delay, so that the write comes at about the time when the backlog is done.
_LAG_PER_JOB = 0.005


class Progress:
    """Tracks the objects with unwritten progress, and wakes each one when its write is due."""

    def __init__(self, queue: Queue, timers: Timers, wake: Callable[[TrackedObject, Priority], None]) -> None:
        self._queue, self._timers, self._wake = queue, timers, wake
        self._unstored_since: dict[TrackedObject, float] = {}

    def __contains__(self, tracked: TrackedObject) -> bool:
        return tracked in self._unstored_since

    def add(self, tracked: TrackedObject) -> None:
        if tracked not in self._unstored_since:
            self._unstored_since[tracked] = self._timers.now()
            self._timers.after((tracked, "progress"), _LAG, partial(self._check, tracked))

    def discard(self, tracked: TrackedObject) -> None:
        if self._unstored_since.pop(tracked, None) is not None:
            self._timers.cancel((tracked, "progress"))

    def hurry(self, tracked: TrackedObject) -> None:
        """Makes the object's write due now, if it has one to make."""
        if tracked in self._unstored_since and not tracked.failures:
            self._unstored_since[tracked] = -inf
            self._wake(tracked, Priority.URGENT)

    def is_due(self, tracked: TrackedObject, priority: Priority) -> bool:
        # Let an overdue write go at a higher priority too. An object that is woken constantly would never be reconciled
        # at the lowest one.
        extra_lag = 0 if priority is Priority.PROGRESS else _LONGEST_LAG / 3
        return tracked in self._unstored_since and self._time_left(tracked) + extra_lag <= 0

    def _time_left(self, tracked: TrackedObject) -> float:
        load = self._queue.depth + len(self._unstored_since)
        lag = min(_LAG + tracked.stored_bytes / _BYTES_PER_SECOND + load * _LAG_PER_JOB, _LONGEST_LAG)
        return self._unstored_since[tracked] + lag - self._timers.now()

    def _check(self, tracked: TrackedObject) -> None:
        """Wakes the object if its write is due.

        Checks repeat until the write is made, because the load may have changed by the time that the object is
        reconciled.
        """
        time_left = self._time_left(tracked)
        if time_left <= 0 and not tracked.failures:
            self._wake(tracked, Priority.PROGRESS)
        pause = min(time_left, 5 * _LAG) if time_left > 0 else 5 * _LAG
        self._timers.after((tracked, "progress"), pause, partial(self._check, tracked))
