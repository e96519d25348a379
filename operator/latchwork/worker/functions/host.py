"""What the functions of one worker share."""

import asyncio
import contextvars
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from typing import TypeVar

from latchwork.worker.runner import Runner

T = TypeVar("T")


class Hold:
    """Entered while users' code is under way. It does nothing in a worker, and in the Sandbox it stops the clock."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        pass

    def on_report(self) -> None:
        """The code has sent a heartbeat."""


class Host:
    """Runs users' code on `handler_loop`, for sessions that live on another loop."""

    def __init__(self, runner: Runner, handler_loop: asyncio.AbstractEventLoop) -> None:
        self.runner, self.handler_loop = runner, handler_loop
        self._line = asyncio.Lock()

    def hold(self, heartbeat_timeout: str | None = None) -> Hold:
        return Hold()

    def submit(self, code: Callable[[], T]) -> asyncio.Future[T]:
        """Calls `code` on the handlers' loop, outside any task, since it runs tasks of its own."""
        done = Future[T]()
        done.set_running_or_notify_cancel()

        def run() -> None:
            try:
                done.set_result(code())
            except Exception as error:
                done.set_exception(error)

        held = ExitStack()
        held.enter_context(self.hold())
        self.handler_loop.call_soon_threadsafe(run, context=contextvars.Context())
        result = asyncio.wrap_future(done)
        result.add_done_callback(lambda _: held.close())
        return result

    async def wait_for_place(self, on_waiting: Callable[[str], None]) -> None:
        """Returns when a place is free, to steps in the order of their arrival. A function itself holds none."""
        if self.runner.is_full or self._line.locked():
            on_waiting(f"the worker is at its concurrency limit of {self.runner.concurrency}")
        async with self._line:
            await self.runner.wait_for_place()
