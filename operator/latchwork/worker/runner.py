"""Runs users' handlers and steps, in threads or on the handlers' loop, and counts the places that they hold."""

import asyncio
import contextvars
import inspect
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from latchwork.worker.context import Context
from latchwork.worker.current import CURRENT
from latchwork.worker.loop_work import LoopWork

T = TypeVar("T")

STUCK_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Work(Generic[T]):
    """One call of a user's code. `on_output` and `on_error` turn its end into a reply, where the code ran."""

    call: Callable[[], object]
    is_async: bool
    context: Context
    on_output: Callable[[object], T]
    on_error: Callable[[BaseException], T]
    variables: contextvars.Context = field(default_factory=contextvars.copy_context)
    # Entered while the code is on the event loop.
    watch: AbstractContextManager[None] = field(default_factory=nullcontext)


class Runner:
    """Has `concurrency` places. The caller looks for a free one first, and `run` takes it."""

    def __init__(self, concurrency: int) -> None:
        self.concurrency = concurrency
        self._places: set[object] = set()
        # When the caller hung up, for each running call whose result nobody waits for.
        self._abandoned_at: dict[object, float] = {}
        self._on_free: set[Callable[[], object]] = set()
        self._threads = ThreadPoolExecutor(concurrency, thread_name_prefix="handler")
        # Since when a function's own code has held the event loop, once that has been noticed.
        self.blocked_since: float | None = None

    @property
    def running(self) -> int:
        return len(self._places)

    @property
    def is_full(self) -> bool:
        return self.running >= self.concurrency

    @property
    def is_stuck(self) -> bool:
        now, blocked_since = time.monotonic(), self.blocked_since
        overdue = [work for work, since in self._abandoned_at.copy().items() if now - since >= STUCK_SECONDS]
        return (
            len(overdue) >= self.concurrency
            or any(isinstance(work, LoopWork) and work.blocks_loop for work in overdue)
            or (blocked_since is not None and now - blocked_since >= STUCK_SECONDS)
        )

    async def wait_for_place(self) -> None:
        loop, freed = asyncio.get_running_loop(), asyncio.Event()

        def on_free() -> None:
            with suppress(RuntimeError):  # the waiter's loop has closed
                loop.call_soon_threadsafe(freed.set)

        self._on_free.add(on_free)
        try:
            while self.is_full:
                await freed.wait()
                freed.clear()
        finally:
            self._on_free.discard(on_free)

    async def run(self, work: Work[T], loop: asyncio.AbstractEventLoop) -> T:
        """Cancelling this cancels the work. Async code runs on `loop`."""
        variables, place = work.variables.copy(), object()
        variables.run(CURRENT.set, work.context)
        running: Future[Any]
        if work.is_async:
            running = variables.run(_start_on_loop, work, work.call, loop)
        else:
            running = self._threads.submit(variables.run, _run_in_thread, work)
        self._places.add(place)
        try:
            result = await self._supervise(running, work.context)
            if inspect.isawaitable(result):  # as from a lambda, or an async function under a sync decorator
                awaitable = result
                running = variables.run(_start_on_loop, work, lambda: awaitable, loop)
                result = await self._supervise(running, work.context)
            reply: T = result
            return reply
        finally:
            # Hold the place until the code returns, because it still uses the machine after its caller hangs up.
            running.add_done_callback(lambda _: self._free(place))

    def _free(self, place: object) -> None:
        self._places.discard(place)
        for on_free in self._on_free.copy():
            on_free()

    async def _supervise(self, running: Future[Any], context: Context) -> Any:
        try:
            return await asyncio.wrap_future(running)
        except asyncio.CancelledError:
            context.cancel()  # first, so that the code's clean-up sees it
            self._abandoned_at[running] = time.monotonic()
            running.add_done_callback(self._abandoned_at.pop)
            if not running.cancel() and isinstance(running, LoopWork):
                running.interrupt()
            raise


def _start_on_loop(work: Work[T], start: Callable[[], Any], loop: asyncio.AbstractEventLoop) -> LoopWork[T]:
    async def run() -> T:
        try:
            with work.watch:
                output = await start()
            return work.on_output(output)
        except BaseException as error:  # even sys.exit() fails only this call
            if isinstance(error, asyncio.CancelledError) and work.context.cancelled:
                raise
            return work.on_error(error)

    return LoopWork(run, loop)


def _run_in_thread(work: Work[T]) -> T | Awaitable[object]:
    try:
        output = work.call()
        return output if inspect.isawaitable(output) else work.on_output(output)
    except BaseException as error:
        return work.on_error(error)
