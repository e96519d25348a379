"""Notices code that holds the worker's event loop. It looks from a thread, since that loop can do nothing meanwhile."""

import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType

from latchwork.worker.functions.locations import locate, stack

# Time is counted in looks, so that a process which was paused as a whole is not taken for blocked.
LOOK_SECONDS = 0.25
_LOOKS_AT_ONE_CALL = 8
_LOOKS_AT_COMPUTATION = 40
# Modules that may take their time: the first import of a large library, and a debugger at a breakpoint.
_EXCUSED = ("importlib._bootstrap", "bdb", "pydevd", "_pydevd")


@dataclass(slots=True)
class _Watched:
    on_blocked: Callable[[str], None]
    # How many looks in a row found the code running, and how many of those found it at `instruction`.
    looks: int = 0
    looks_at_instruction: int = 0
    instruction: tuple[object, int] | None = None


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
            _watched[self._frame] = _Watched(self._on_blocked)
            if _thread is None:
                _thread = threading.Thread(target=_keep_looking, name="watchdog", daemon=True)
                _thread.start()

    def __exit__(self, *_: object) -> None:
        with _lock:
            _watched.pop(self._frame, None)
        del self._frame


def _keep_looking() -> None:
    global _thread
    running: list[_Watched] = []
    while True:
        time.sleep(LOOK_SECONDS)
        with _lock:
            if not _watched:
                _thread = None
                return
            running = _look(running)


def _look(running_before: list[_Watched]) -> list[_Watched]:
    """Counts a look for each watched frame that is on a thread's stack, and returns those."""
    running = []
    for innermost in sys._current_frames().values():
        frames = list(stack(innermost))
        marker = next((frame for frame in frames if frame in _watched), None)
        if marker is None or any(str(frame.f_globals.get("__name__")).startswith(_EXCUSED) for frame in frames):
            continue
        watched, instruction = _watched[marker], (innermost.f_code, innermost.f_lasti)
        if not any(watched is earlier for earlier in running_before):
            watched.looks, watched.instruction = 0, None
        watched.looks += 1
        watched.looks_at_instruction = watched.looks_at_instruction + 1 if instruction == watched.instruction else 1
        watched.instruction = instruction
        running.append(watched)
        if watched.looks_at_instruction >= _LOOKS_AT_ONE_CALL or watched.looks >= _LOOKS_AT_COMPUTATION:
            del _watched[marker]
            watched.on_blocked(locate(frames))
    return running
