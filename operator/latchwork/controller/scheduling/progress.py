"""When progress is written. It blocks nothing, and a write that waits is often superseded and so never made."""

from collections.abc import Callable
from functools import partial

from latchwork.controller.reconcile.tracked import Entry
from latchwork.controller.scheduling.queue import Priority, Queue
from latchwork.controller.scheduling.timers import Timers

_LAG, _LONGEST_LAG = 0.1, 3.0
# It lags by more for a larger object, so that the bytes spent on it grow with time and not with size too.
_BYTES_PER_SECOND = 100_000
# And by about the time that the work in hand will take.
_LAG_PER_JOB = 0.005


class Progress:
    def __init__(self, queue: Queue, timers: Timers, wake: Callable[[Entry, Priority], None]) -> None:
        self._queue, self._timers, self._wake = queue, timers, wake
        self._unstored_since: dict[Entry, float] = {}

    def __contains__(self, entry: Entry) -> bool:
        return entry in self._unstored_since

    def add(self, entry: Entry) -> None:
        if entry not in self._unstored_since:
            self._unstored_since[entry] = self._timers.now()
            self._timers.after((entry, "progress"), _LAG, partial(self._look, entry))

    def discard(self, entry: Entry) -> None:
        if self._unstored_since.pop(entry, None) is not None:
            self._timers.cancel((entry, "progress"))

    def is_due(self, entry: Entry, priority: Priority) -> bool:
        # An object that is woken all the time would never get its turn at the lowest priority.
        patience = 0 if priority is Priority.PROGRESS else _LONGEST_LAG / 3
        return entry in self._unstored_since and self._time_left(entry) + patience <= 0

    def _time_left(self, entry: Entry) -> float:
        load = self._queue.depth + len(self._unstored_since)
        lag = min(_LAG + entry.stored_bytes / _BYTES_PER_SECOND + load * _LAG_PER_JOB, _LONGEST_LAG)
        return self._unstored_since[entry] + lag - self._timers.now()

    def _look(self, entry: Entry) -> None:
        """It goes on looking until the write is made, as the load may have changed by the entry's turn."""
        time_left = self._time_left(entry)
        if time_left <= 0 and not entry.failures:
            self._wake(entry, Priority.PROGRESS)
        pause = min(time_left, 5 * _LAG) if time_left > 0 else 5 * _LAG
        self._timers.after((entry, "progress"), pause, partial(self._look, entry))
