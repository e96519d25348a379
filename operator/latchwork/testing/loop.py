"""An event loop whose clock jumps to the next timer whenever there is nothing else to do."""

import asyncio
import selectors
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")


class _Selector(selectors.DefaultSelector):
    def __init__(self) -> None:
        super().__init__()
        self.now = 0.0
        self.horizon = float("inf")
        self.outside_tasks = 0
        self.on_standstill: Callable[[], None] = lambda: None

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if self.outside_tasks:
            return super().select(0 if timeout == 0 else None)
        if timeout is None or self.now + timeout > self.horizon:
            self.on_standstill()
        else:
            self.now += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    """An event loop whose clock jumps to the next timer instead of waiting for it."""

    def __init__(self) -> None:
        self._time = _Selector()
        super().__init__(self._time)
        self._time.on_standstill = self.stop
        # The resolution must be coarser than the rounding of a float that has counted up to years.
        self._clock_resolution = 1e-6

    def time(self) -> float:
        return self._time.now

    def run_for(self, seconds: float) -> None:
        """Lets that much time pass. With 0, it does all that is due now."""
        self._time.horizon = self._time.now + seconds
        self.run_forever()

    def pass_time(self, seconds: float) -> None:
        self.call_later(seconds, lambda: None)
        self.run_for(seconds + self._clock_resolution)

    def stop_time(self) -> None:
        """Ends the current run of the loop once all that is due now has been done."""
        self._time.horizon = self._time.now

    def hold_time(self, tasks: int) -> None:
        """Counts work in other threads, which takes no virtual time."""
        self._time.outside_tasks += tasks

    def run_in_executor(self, executor: Any, func: Callable[[*Args], T], *args: *Args) -> asyncio.Future[T]:
        """Runs the function at once on this thread, so that the order of events does not depend on threads."""
        result = self.create_future()
        try:
            result.set_result(func(*args))
        except Exception as error:
            result.set_exception(error)
        return result
