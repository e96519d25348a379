"""What a function's code asks for, from `flow.step(...)` until it has a result."""

import asyncio
import contextvars
from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeVar

from latchwork.api.base import Json
from latchwork.worker.functions.results import ANY_JSON, ResultType

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Code:
    """A function of the user's with its arguments, for this worker to run as a step or a compensation."""

    function: Callable[..., Any]
    args: tuple[Any, ...] = ()
    kwargs: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Command:
    """One use of a flow's method. The fields that go to the operator are those of the protocol's `Call`."""

    name: str
    kind: Literal["step", "now", "manifest"]
    spec: Json = field(default_factory=dict)
    input: Json | None = None
    items: list[Any] | None = None
    # A handler's action, or a function that this worker runs.
    compensate: Json | Callable[..., Any] | None = None
    code: Code | None = None
    result_type: ResultType = ANY_JSON


@dataclass(frozen=True, slots=True)
class Call:
    """A command that the code has awaited, and so has a number."""

    number: int
    # The call whose result the code had seen last.
    after: int
    command: Command
    result: asyncio.Future[Any]
    # The context variables of the task that made the call, which its step inherits.
    variables: contextvars.Context


class Tracker(Protocol):
    """Hears what becomes of a `PendingCommand`."""

    def on_used(self, serial: int) -> None: ...

    def on_dropped(self, serial: int) -> None: ...


class PendingCommand(Coroutine[Any, Any, T]):
    """What a flow's method returns: a coroutine that tells its execution if it is dropped without being awaited."""

    def __init__(self, start: Callable[[], Coroutine[Any, Any, T]], serial: int, tracker: Tracker) -> None:
        self._start, self.serial, self._tracker = start, serial, tracker
        self._coroutine: Coroutine[Any, Any, T] | None = None

    def _use(self) -> Coroutine[Any, Any, T]:
        if self._coroutine is None:
            self._coroutine = self._start()
            self._tracker.on_used(self.serial)
        return self._coroutine

    def __await__(self) -> Generator[Any, None, T]:
        return self._use().__await__()

    def send(self, value: Any, /) -> Any:
        return self._use().send(value)

    def throw(self, *error: Any) -> Any:
        return self._use().throw(*error)

    def close(self) -> None:
        self._use().close()

    def __hash__(self) -> int:
        """Not the address, because `asyncio.as_completed` starts what it is given in the order of a set."""
        return self.serial

    def __del__(self) -> None:
        if self._coroutine is None:
            self._tracker.on_dropped(self.serial)
