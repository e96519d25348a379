"""Notices code that holds the worker's event loop. It looks from a thread, since that loop can do nothing meanwhile."""

import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from types import FrameType

from latchwork.worker.functions.locations import locate, stack
from latchwork.worker.functions.loop import ReplayLoop

# A blocking call is timed in looks and a computation in CPU time, so a paused or starved process is taken for neither.
LOOK_SECONDS = 0.25
_BLOCKING_LOOKS = 8
_COMPUTING_LOOKS = 40
# As shares of the time between two looks: the CPU time of code that polls, and the delay of a look that is on time.
_POLLING = 0.02
_ON_TIME = 0.1
# Modules that may take their time: the first import of a large library, and a debugger at a breakpoint.
_EXCUSED = ("importlib._bootstrap", "bdb", "pydevd", "_pydevd")


@dataclass(slots=True)
class _Watched:
    on_blocked: Callable[[str], None]
    cpu_clock: Callable[[], float]
    # The frame that has run the code since it was last at rest, or None if the last look did not find the code running.
    turn: FrameType | None = None
    cpu_at_first_look: float = 0
    cpu_at_last_look: float = 0
    blocked_looks: int = 0

    def has_overrun(self, turn: FrameType, is_on_time: bool) -> bool:
        """Counts a look that found the code running."""
        cpu = self.cpu_clock()
        used, self.cpu_at_last_look = cpu - self.cpu_at_last_look, cpu
        if turn is not self.turn:
            self.turn, self.cpu_at_first_look, self.blocked_looks = turn, cpu, 1
            return False
        # Code that gets little CPU time is either polling or starved. If it is starved, the look is late too.
        is_blocked = not used or (is_on_time and used < _POLLING * LOOK_SECONDS)
        self.blocked_looks = self.blocked_looks + 1 if is_blocked else 0
        return self.blocked_looks >= _BLOCKING_LOOKS or cpu - self.cpu_at_first_look >= _COMPUTING_LOOKS * LOOK_SECONDS


_lock = threading.Lock()
_watched: dict[FrameType, _Watched] = {}
_thread: threading.Thread | None = None


class Watch:
    """Watches what the enclosing function calls or awaits. `on_blocked` gets the line, once, on another thread."""

    def __init__(self, on_blocked: Callable[[str], None]) -> None:
        self._on_blocked = on_blocked

    def __enter__(self) -> None:
        global _thread
        self._frame = sys._getframe(1)
        with _lock:
            _watched[self._frame] = _Watched(self._on_blocked, _cpu_clock())
            if _thread is None:
                _thread = threading.Thread(target=_keep_looking, name="watchdog", daemon=True)
                _thread.start()

    def __exit__(self, *_: object) -> None:
        with _lock:
            _watched.pop(self._frame, None)
        del self._frame


def _cpu_clock() -> Callable[[], float]:
    """Lets another thread read this one's CPU time. Where Python cannot, the whole process's time stands in."""
    if sys.platform == "linux":
        return partial(time.clock_gettime, time.pthread_getcpuclockid(threading.get_ident()))
    return time.process_time


def _keep_looking() -> None:
    global _thread
    running: list[_Watched] = []
    while True:
        due = time.monotonic() + LOOK_SECONDS
        time.sleep(LOOK_SECONDS)
        with _lock:
            if not _watched:
                _thread = None
                return
            running_before, running = running, _look(time.monotonic() - due < _ON_TIME * LOOK_SECONDS)
        for watched in running_before:
            if not any(watched is each for each in running):
                watched.turn = None


def _look(is_on_time: bool) -> list[_Watched]:
    """Counts a look for each watched frame that is on a thread's stack, and returns those."""
    running = []
    for innermost in sys._current_frames().values():
        frames = list(stack(innermost))
        marker = next((frame for frame in frames if frame in _watched), None)
        if marker is None or any(str(frame.f_globals.get("__name__")).startswith(_EXCUSED) for frame in frames):
            continue
        # A replay hands over many results at once. Each is timed alone, as it was in the live run.
        turn = next((frame for frame in frames if frame.f_code is ReplayLoop.run_until_rest.__code__), marker)
        running.append(watched := _watched[marker])
        if watched.has_overrun(turn, is_on_time):
            del _watched[marker]
            watched.on_blocked(locate(frames))
    return running
