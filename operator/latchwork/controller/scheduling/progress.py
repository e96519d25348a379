"""When progress is written. It blocks nothing, and a write that waits is often superseded and so never made."""

from collections.abc import Callable
from functools import partial

from latchwork.controller.reconcile.tracked import TrackedObject
from latchwork.controller.scheduling.queue import Priority, Queue
from latchwork.controller.scheduling.timers import Timers

_LAG, _LONGEST_LAG = 0.1, 3.0
# It lags by more for a larger object, so that the bytes spent on it grow with time and not with size too.
_BYTES_PER_SECOND = 100_000
# And by about the time that the work in hand will take.
_LAG_PER_JOB = 0.005


class Progress:
    def __init__(self, queue: Queue, timers: Timers, wake: Callable[[TrackedObject, Priority], None]) -> None:
        self._queue, self._timers, self._wake = queue, timers, wake
        self._unstored_since: dict[TrackedObject, float] = {}

    def __contains__(self, tracked: TrackedObject) -> bool:
        return tracked in self._unstored_since

    def add(self, tracked: TrackedObject) -> None:
        if tracked not in self._unstored_since:
            self._unstored_since[tracked] = self._timers.now()
            self._timers.after((tracked, "progress"), _LAG, partial(self._look, tracked))

    def discard(self, tracked: TrackedObject) -> None:
        if self._unstored_since.pop(tracked, None) is not None:
            self._timers.cancel((tracked, "progress"))

    def is_due(self, tracked: TrackedObject, priority: Priority) -> bool:
        # An object that is woken all the time would never get its turn at the lowest priority.
        patience = 0 if priority is Priority.PROGRESS else _LONGEST_LAG / 3
        return tracked in self._unstored_since and self._time_left(tracked) + patience <= 0

    def _time_left(self, tracked: TrackedObject) -> float:
        load = self._queue.depth + len(self._unstored_since)
        lag = min(_LAG + tracked.stored_bytes / _BYTES_PER_SECOND + load * _LAG_PER_JOB, _LONGEST_LAG)
        return self._unstored_since[tracked] + lag - self._timers.now()

    def _look(self, tracked: TrackedObject) -> None:
        """It goes on looking until the write is made, as the load may have changed by the entry's turn."""
        time_left = self._time_left(tracked)
        if time_left <= 0 and not tracked.failures:
            self._wake(tracked, Priority.PROGRESS)
        pause = min(time_left, 5 * _LAG) if time_left > 0 else 5 * _LAG
        self._timers.after((tracked, "progress"), pause, partial(self._look, tracked))
