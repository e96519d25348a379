"""Wall-clock timers. They live in memory only, and are set again from stored state after a restart."""

import asyncio
import heapq
import itertools
from collections.abc import Callable, Hashable

Clock = Callable[[], float]


class Timers:
    """Named one-shot timers that share one alarm on the event loop."""

    # The wall clock is read at least this often, because the loop's clock misses its jumps and a machine's sleep.
    longest_sleep = 5.0

    def __init__(self, clock: Clock) -> None:
        self.now = clock
        self._set: dict[Hashable, tuple[float, int, Callable[[], None]]] = {}
        # The heap holds serial numbers, not names: a cancelled timer stays in the heap for a while, and its name could
        # keep a run's state in memory.
        self._heap: list[tuple[float, int]] = []
        self._names: dict[int, Hashable] = {}
        self._serial = itertools.count()
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = 0.0

    def __contains__(self, name: Hashable) -> bool:
        return name in self._set

    def at(self, name: Hashable, time: float | None, callback: Callable[[], None]) -> None:
        """Sets or replaces the timer of that name. A `time` of None cancels the timer."""
        if name in self._set and self._set[name][0] == time:
            return
        self.cancel(name)
        if time is None:
            return
        serial = next(self._serial)
        self._set[name] = time, serial, callback
        self._names[serial] = name
        heapq.heappush(self._heap, (time, serial))
        if len(self._heap) > 2 * len(self._set) + 1000:
            self._heap = sorted((time, serial) for time, serial, _ in self._set.values())
        if self._alarm is None or time < self._alarm_at:
            self._arm()

    def after(self, name: Hashable, delay: float, callback: Callable[[], None]) -> None:
        self.at(name, self.now() + delay, callback)

    def cancel(self, name: Hashable) -> None:
        if timer := self._set.pop(name, None):
            del self._names[timer[1]]

    def stop(self) -> None:
        self._set.clear()
        self._names.clear()
        self._arm()

    def _arm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None
        if self._set:
            now = self.now()
            self._alarm_at = min(self._heap[0][0], now + self.longest_sleep)
            self._alarm = asyncio.get_running_loop().call_later(max(self._alarm_at - now, 0.001), self._ring)

    def _ring(self) -> None:
        now = self.now()
        try:
            while self._heap and self._heap[0][0] <= now:
                _, serial = heapq.heappop(self._heap)
                if serial in self._names:
                    self._set.pop(self._names.pop(serial))[2]()
        finally:
            self._arm()
