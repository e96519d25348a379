"""The one event loop, in a thread, on which clients do their I/O.

So a client belongs to no loop of the user's: the blocking API works inside a running one, such as a notebook's, and
the async API across any number of them.
"""

import asyncio
import functools
import os
import threading
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# Each process has its own loop, because a fork inherits no thread.
_loops: dict[int, asyncio.AbstractEventLoop] = {}


def loop() -> asyncio.AbstractEventLoop:
    if os.getpid() not in _loops:
        fresh = asyncio.new_event_loop()
        if _loops.setdefault(os.getpid(), fresh) is fresh:
            threading.Thread(target=fresh.run_forever, name="latchwork", daemon=True).start()
        else:
            fresh.close()
    return _loops[os.getpid()]


def wait_for(work: Coroutine[Any, Any, T]) -> T:
    future = asyncio.run_coroutine_threadsafe(work, loop())
    try:
        return future.result()
    finally:
        future.cancel()  # Stops the work if Ctrl-C has interrupted the wait.


def in_background(function: Callable[P, Coroutine[Any, Any, T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    @functools.wraps(function)
    async def hand_over(*args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(function(*args, **kwargs), loop()))

    return hand_over


def blocking(method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]) -> Callable[Concatenate[Any, P], T]:
    """Returns the blocking form of a method, for a class that holds its async twin as `aio`."""

    def call(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return wait_for(method(self.aio, *args, **kwargs))

    functools.update_wrapper(call, method)
    return call
