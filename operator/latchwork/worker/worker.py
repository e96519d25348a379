"""A set of handlers and functions, and calling a handler. HTTP is in server.py."""

import asyncio
import difflib
from asyncio import AbstractEventLoop
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from http import HTTPStatus
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Concatenate, Protocol, TypeAlias, TypeVar, overload

from pydantic import ValidationError

from latchwork.api.errors import LatchworkError
from latchwork.errors import describe_invalid
from latchwork.worker.context import Context
from latchwork.worker.functions.function import Function
from latchwork.worker.handler import Handler, P, R, Served
from latchwork.worker.reply import Reply, reply_to_exception, reply_to_output, spent_text
from latchwork.worker.request import Request
from latchwork.worker.runner import Runner, Work

if TYPE_CHECKING:
    from latchwork.worker.functions.flow import Flow

S = TypeVar("S", bound=Served[..., Any])
A = TypeVar("A", bound=Awaitable[Any])
_Code: TypeAlias = Callable[Concatenate["Flow", P], A]


class _Decorator(Protocol):
    def __call__(self, function: Callable[P, R], /) -> Handler[P, R]: ...


class _FunctionDecorator(Protocol):
    def __call__(self, function: _Code[P, A], /) -> Function[Concatenate["Flow", P], A]: ...


class Worker:
    """Holds handlers and functions, and runs at most `concurrency` handlers and steps at a time."""

    def __init__(self, *, concurrency: int = 100) -> None:
        if not isinstance(concurrency, int) or concurrency < 1:
            raise LatchworkError(f"concurrency must be a whole number of at least 1, not {concurrency!r}")
        self._handlers: dict[str, Handler[..., Any]] = {}
        self._functions: dict[str, Function[..., Any]] = {}
        self.runner = Runner(concurrency)

    @property
    def handlers(self) -> Mapping[str, Handler[..., Any]]:
        return MappingProxyType(self._handlers)

    @property
    def functions(self) -> Mapping[str, Function[..., Any]]:
        return MappingProxyType(self._functions)

    @property
    def concurrency(self) -> int:
        return self.runner.concurrency

    @property
    def running(self) -> int:
        """How many handlers and steps have not returned yet, cancelled ones included."""
        return self.runner.running

    @property
    def is_stuck(self) -> bool:
        """Whether abandoned code has held every place, or the event loop, for 30 s. Only a restart ends it."""
        return self.runner.is_stuck

    @overload
    def handler(self, function: Callable[P, R], /, *, name: str | None = None) -> Handler[P, R]: ...
    @overload
    def handler(self, name: str, /) -> _Decorator: ...
    @overload
    def handler(self, /, *, name: str | None = None) -> _Decorator: ...
    def handler(self, function: Any = None, /, *, name: str | None = None) -> Any:
        """Serve a function: `plan_research` as `plan-research`, or with `@worker.handler("NAME")` as NAME."""
        return _register(Handler, self._handlers, function, name)

    @overload
    def function(self, function: _Code[P, A], /, *, name: str | None = None) -> Function[Concatenate["Flow", P], A]: ...
    @overload
    def function(self, name: str, /) -> _FunctionDecorator: ...
    @overload
    def function(self, /, *, name: str | None = None) -> _FunctionDecorator: ...
    def function(self, function: Any = None, /, *, name: str | None = None) -> Any:
        """Serve a workflow written as an async function of a `Flow`. It is named as a handler is."""
        return _register(Function, self._functions, function, name)

    def describe_missing(self, noun: str, name: str) -> str:
        """Says that there is no such handler or function, and what there is."""
        own, other = (self._handlers, self._functions) if noun == "handler" else (self._functions, self._handlers)
        hint = "".join(f" (did you mean {near}?)" for near in difflib.get_close_matches(name, own, 1))
        if name in other:
            hint = f" (write `{other[name].noun}: {name}`)"
        return f"no {noun} named {name}{hint}; this worker serves: {', '.join(sorted(own)) or f'no {noun}'}"

    def refusal(self, name: str) -> Reply | None:
        """The reply that refuses a call whatever its body: an unknown handler, or a full worker. Otherwise None."""
        if name not in self._handlers:
            return Reply.error(HTTPStatus.NOT_FOUND, self.describe_missing("handler", name))
        if self.runner.is_full:
            busy = f"the worker is at its concurrency limit of {self.concurrency}"
            return replace(Reply.error(HTTPStatus.TOO_MANY_REQUESTS, busy, 1), concurrency=self.concurrency)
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
        work = Work(
            lambda: handler.invoke(checked, context),
            handler.is_async,
            context,
            lambda output: reply_to_output(output, name, context),
            lambda error: reply_to_exception(error, name, context),
        )
        reply = await self.runner.run(work, loop or asyncio.get_running_loop())
        spent = spent_text(context)
        return replace(reply, spent=spent) if spent else reply


def _register(kind: Callable[[Any, str | None], S], served: dict[str, S], function: Any, name: str | None) -> Any:
    if isinstance(function, str):
        function, name = None, function
    if function is None:
        return lambda function: _register(kind, served, function, name)
    made = kind(function, name)
    if made.name in served:
        raise LatchworkError(f'two {made.noun}s are named {made.name}: rename one with @worker.{made.noun}("NAME")')
    served[made.name] = made
    return made
