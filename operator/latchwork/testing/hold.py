"""Stops virtual time while a user's code runs."""

import asyncio
import time

from latchwork.api.times import seconds
from latchwork.testing.loop import VirtualLoop
from latchwork.worker.functions.host import Hold


class VirtualHold(Hold):
    """Holds virtual time during a call, until the code has been silent for its `heartbeatTimeout` of real time."""

    def __init__(self, loop: VirtualLoop, real: asyncio.AbstractEventLoop, heartbeat_timeout: str | None) -> None:
        self._loop, self._real, self._heartbeat_timeout = loop, real, heartbeat_timeout
        self._watching: asyncio.Task[None] | None = None
        self._is_held = False
        self._heard_at = 0.0

    def __enter__(self) -> None:
        self._loop.hold_time(1)
        self._is_held, self._heard_at = True, time.monotonic()
        if self._heartbeat_timeout:
            self._watching = asyncio.create_task(self._release_on_silence(seconds(self._heartbeat_timeout)))

    def __exit__(self, *_: object) -> None:
        if self._watching:
            self._watching.cancel()
        self._release()

    def on_report(self) -> None:
        self._heard_at = time.monotonic()

    async def _release_on_silence(self, limit: float) -> None:
        while (left := self._heard_at + limit - time.monotonic()) > 0:
            await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(asyncio.sleep(left), self._real))
        self._release()

    def _release(self) -> None:
        if self._is_held:
            self._is_held = False
            self._loop.hold_time(-1)
