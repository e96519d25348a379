"""A set of handlers, and calling one of them. HTTP is in server.py."""

import asyncio
import contextvars
import difflib
import inspect
import time
from asyncio import AbstractEventLoop
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from http import HTTPStatus
from types import MappingProxyType
from typing import Any, Protocol, TypeVar, overload

from pydantic import ValidationError

from latchwork.api.errors import LatchworkError
from latchwork.errors import describe_invalid
from latchwork.worker.context import Context
from latchwork.worker.handler import Handler, P, R
from latchwork.worker.loop_work import LoopWork
from latchwork.worker.reply import Reply, reply_to_exception, reply_to_output
from latchwork.worker.request import Request

T = TypeVar("T")

_STUCK_SECONDS = 30


class _Decorator(Protocol):
    def __call__(self, function: Callable[P, R], /) -> Handler[P, R]: ...


class Worker:
    """Holds handlers, and runs at most `concurrency` calls at a time."""

    def __init__(self, *, concurrency: int = 100) -> None:
        if not isinstance(concurrency, int) or concurrency < 1:
            raise LatchworkError(f"concurrency must be a whole number of at least 1, not {concurrency!r}")
        self._concurrency = concurrency
        self._handlers: dict[str, Handler[..., Any]] = {}
        self._running: set[object] = set()
        # When the caller hung up, for each running handler whose result nobody waits for.
        self._abandoned_at: dict[object, float] = {}
        self._threads = ThreadPoolExecutor(concurrency, thread_name_prefix="handler")

    @property
    def handlers(self) -> Mapping[str, Handler[..., Any]]:
        return MappingProxyType(self._handlers)

    @property
    def concurrency(self) -> int:
        return self._concurrency

    @property
    def running(self) -> int:
        """How many handlers have not returned yet, cancelled ones included."""
        return len(self._running)

    @property
    def is_stuck(self) -> bool:
        """Whether abandoned handlers have held every slot, or the event loop, for 30 s. Only a restart ends them."""
        now = time.monotonic()
        overdue = [work for work, since in self._abandoned_at.copy().items() if now - since >= _STUCK_SECONDS]
        blocks_loop = any(isinstance(work, LoopWork) and work.blocks_loop for work in overdue)
        return blocks_loop or len(overdue) >= self._concurrency

    @overload
    def handler(self, function: Callable[P, R], /, *, name: str | None = None) -> Handler[P, R]: ...
    @overload
    def handler(self, name: str, /) -> _Decorator: ...
    @overload
    def handler(self, /, *, name: str | None = None) -> _Decorator: ...
    def handler(self, function: Any = None, /, *, name: str | None = None) -> Any:
        """Serve a function: `plan_research` as `plan-research`, or with `@worker.handler("NAME")` as NAME."""
        if isinstance(function, str):
            function, name = None, function
        if function is None:
            return lambda function: self.handler(function, name=name)
        handler = Handler(function, name)
        if handler.name in self._handlers:
            raise LatchworkError(f'two handlers are named {handler.name}: rename one with @worker.handler("NAME")')
        self._handlers[handler.name] = handler
        return handler

    def refusal(self, name: str) -> Reply | None:
        """The reply that refuses a call whatever its body: an unknown handler, or a full worker. Otherwise None."""
        if name not in self._handlers:
            hint = "".join(f" (did you mean {near}?)" for near in difflib.get_close_matches(name, self._handlers, 1))
            served = ", ".join(sorted(self._handlers))
            return Reply.error(HTTPStatus.NOT_FOUND, f"no handler named {name}{hint}; this worker serves: {served}")
        if self.running >= self._concurrency:
            busy = f"the worker is at its concurrency limit of {self._concurrency}"
            return replace(Reply.error(HTTPStatus.TOO_MANY_REQUESTS, busy, 1), concurrency=self._concurrency)
        return None

    async def call(
        self,
        name: str,
        request: Mapping[str, Any],
        loop: AbstractEventLoop | None = None,
        on_context: Callable[[Context], None] | None = None,
    ) -> Reply:
        """Answer one request of the worker protocol. Cancelling this cancels the handler.

        The handler gets the request's own values and may change them. An async handler runs on `loop`, by default
        the caller's. `on_context` gets the handler's context before the handler starts.
        """
        if refusal := self.refusal(name):
            return refusal
        try:
            checked = Request.model_validate(request)
        except ValidationError as error:
            return Reply.error(HTTPStatus.BAD_REQUEST, describe_invalid(error, "request"))
        handler, context = self._handlers[name], checked.context()
        if on_context:
            on_context(context)
        loop = loop or asyncio.get_running_loop()
        if handler.is_async:
            reply = await self._run_on_loop(lambda: handler.invoke(checked, context), name, context, loop)
        else:
            reply = await self._run_in_thread(handler, checked, context, loop)
        spent = ", ".join(f"{unit}={amount:f}" for unit, amount in context.spent.items())
        return replace(reply, spent=spent) if spent else reply

    async def _run_on_loop(
        self, start: Callable[[], Awaitable[object]], name: str, context: Context, loop: AbstractEventLoop
    ) -> Reply:
        async def run() -> Reply:
            try:
                return reply_to_output(await start(), name, context)
            except BaseException as error:  # even sys.exit() fails only this call
                if isinstance(error, asyncio.CancelledError) and context.cancelled:
                    raise
                return reply_to_exception(error, name, context)

        return await self._supervise(LoopWork(run, loop), context)

    async def _run_in_thread(
        self, handler: Handler[..., Any], request: Request, context: Context, loop: AbstractEventLoop
    ) -> Reply:
        def run() -> Reply | Awaitable[object]:
            try:
                output = handler.invoke(request, context)
                return output if inspect.isawaitable(output) else reply_to_output(output, handler.name, context)
            except BaseException as error:
                return reply_to_exception(error, handler.name, context)

        result = await self._supervise(self._threads.submit(contextvars.copy_context().run, run), context)
        if isinstance(result, Reply):
            return result
        # The handler returned an awaitable, as an async function under a sync decorator does.
        return await self._run_on_loop(lambda: result, handler.name, context, loop)

    async def _supervise(self, work: Future[T], context: Context) -> T:
        # Count the handler as running until it returns, because it still uses the machine after its caller hangs up.
        self._running.add(work)
        work.add_done_callback(self._running.discard)
        try:
            return await asyncio.wrap_future(work)
        except asyncio.CancelledError:
            context.cancel()  # first, so that a handler's clean-up sees it
            self._abandoned_at[work] = time.monotonic()
            work.add_done_callback(self._abandoned_at.pop)
            if not work.cancel() and isinstance(work, LoopWork):
                work.interrupt()
            raise
