"""The event loop that one function's code runs on.

The loop has no clock, socket or thread. Its only input is the result of a call, and after each result it runs until no
callback is ready. So the same results in the same order always lead the code down the same path, and an empty queue
proves that the function only waits.
"""

import asyncio
import contextvars
import inspect
import itertools
import sys
from collections import deque
from collections.abc import AsyncGenerator, Callable, Coroutine
from typing import Any, NoReturn, Protocol, TypeVar, TypeVarTuple

from latchwork.errors import format_traceback
from latchwork.worker.functions.locations import stack
from latchwork.worker.reply import log

T = TypeVar("T")
Args = TypeVarTuple("Args")

# Code that runs this many callbacks after one result is polling, as with `while not ready: await asyncio.sleep(0)`.
_MAX_CALLBACKS = 1_000_000
# How often a task is cancelled before it is left to the garbage collector.
_MAX_CANCELLATIONS = 100
_IO_METHODS = ("create_", "connect_", "sock_", "subprocess_", "add_", "getaddrinfo", "getnameinfo", "start_tls")
_AS_COMPLETED = ("as_completed", "_AsCompletedIterator")


class Owner(Protocol):
    """What the loop asks of the execution that it belongs to."""

    def refuse(self, problem: str, advice: str) -> NoReturn:
        """Fails the function, whose code has done something that cannot be replayed."""

    def woken_from_outside(self) -> None: ...

    def start_timer(self, seconds: float) -> asyncio.Future[Any]:
        """Starts a durable delay. Cancelling the future gives the delay up."""


class _Future(asyncio.Future[T]):
    """A future that hashes by its order of creation, so that the sets of `asyncio.wait` iterate alike on a replay."""

    def __init__(self, loop: "ReplayLoop") -> None:
        self._order = next(loop.order)
        super().__init__(loop=loop)

    def __hash__(self) -> int:
        return self._order


class _Task(asyncio.Task[T]):
    """A task that hashes as `_Future` does."""

    def __init__(self, coroutine: Coroutine[Any, Any, T], loop: "ReplayLoop", **options: Any) -> None:
        self._order = next(loop.order)
        super().__init__(coroutine, loop=loop, **options)
        # The hashes of all functions' tasks would collide in asyncio's one set of tasks. The loop keeps its own.
        asyncio._unregister_task(self)

    def __hash__(self) -> int:
        return self._order


class _WithoutIo(asyncio.AbstractEventLoop):
    """Refuses every method that reaches outside the process."""

    _owner: Owner

    def _refuse_io(self, *_: object, **__: object) -> NoReturn:
        self._owner.refuse("does I/O outside a step", "move that into a function, and call it with flow.step")


for _name in dir(asyncio.AbstractEventLoop):
    if _name.startswith(_IO_METHODS):
        setattr(_WithoutIo, _name, _WithoutIo._refuse_io)


class ReplayLoop(_WithoutIo):
    """Runs callbacks in the order in which they became ready, and only inside `run_until_rest`."""

    def __init__(self, owner: Owner) -> None:
        self._owner = owner
        self._ready: deque[tuple[asyncio.Handle, contextvars.Context, Callable[..., object], tuple[Any, ...]]] = deque()
        self._tasks: dict[asyncio.Task[Any], None] = {}
        self._timers: dict[int, asyncio.Future[Any]] = {}
        self._time = 0.0
        self._is_closed = False
        self.order = itertools.count(1)

    def run_until_rest(self, first: Callable[[], object]) -> bool:
        """Calls `first`, then all that follows from it. Returns False if the code never comes to rest."""
        outer_loop, outer_hooks = asyncio._get_running_loop(), sys.get_asyncgen_hooks()
        asyncio._set_running_loop(self)
        sys.set_asyncgen_hooks(firstiter=None, finalizer=self._close_generator)
        try:
            first()
            for _ in range(_MAX_CALLBACKS):
                if not self._ready:
                    return True
                self._run_next()
            return False
        finally:
            sys.set_asyncgen_hooks(*outer_hooks)
            asyncio._set_running_loop(outer_loop)

    def _run_next(self) -> None:
        handle, context, callback, args = self._ready.popleft()
        try:
            if not handle.cancelled():
                context.run(callback, *args)
        except (SystemExit, KeyboardInterrupt):
            pass  # the task that raised it has it as its exception
        except Exception as error:
            self.call_exception_handler({"message": "a callback failed", "exception": error})

    def close(self) -> None:
        """Cancels every task. One that goes on to await something else, as in a `finally`, is cancelled again."""
        self._is_closed = True

        def cancel_tasks() -> None:
            for task in list(self._tasks):
                task.cancel()

        for _ in range(_MAX_CANCELLATIONS):
            if not self._tasks or not self.run_until_rest(cancel_tasks):
                break
        self._ready.clear()
        self._tasks.clear()

    def _close_generator(self, generator: AsyncGenerator[Any, Any]) -> None:
        if self.is_running():
            self.create_task(generator.aclose())

    @property
    def tasks(self) -> list[asyncio.Task[Any]]:
        return list(self._tasks)

    def is_running(self) -> bool:
        return asyncio._get_running_loop() is self

    def is_closed(self) -> bool:
        return False

    def get_debug(self) -> bool:
        return False

    def get_task_factory(self) -> None:
        return None

    def call_exception_handler(self, context: dict[str, Any]) -> None:
        if not self._is_closed and "exception" in context:
            log.error("in a function, %s\n%s", context["message"], format_traceback(context["exception"]))

    def create_future(self) -> asyncio.Future[Any]:
        return _Future(self)

    def create_task(self, coro: Any, **options: Any) -> asyncio.Task[Any]:
        if inspect.iscoroutine(coro) and _is_called_by_as_completed():
            coro.close()
            advice = "give it tasks, as in as_completed([asyncio.create_task(each) for each in coroutines])"
            self._owner.refuse("gives coroutines to asyncio.as_completed, which starts them in a random order", advice)
        task = _Task(coro, self, **{name: value for name, value in options.items() if value is not None})
        self._tasks[task] = None
        task.add_done_callback(self._tasks.pop)
        return task

    def call_soon(self, callback: Callable[[*Args], object], *args: *Args, context: Any = None) -> asyncio.Handle:
        context = contextvars.copy_context() if context is None else context
        handle = asyncio.Handle(callback, args, self, context)
        if self.is_running():
            self._ready.append((handle, context, callback, args))
        elif not self._is_closed:
            self._owner.woken_from_outside()
        return handle

    call_soon_threadsafe = call_soon

    def run_in_executor(self, executor: Any, func: Callable[[*Args], object], *args: *Args) -> NoReturn:
        self._owner.refuse("uses a thread outside a step", "give the sync function to flow.step, which runs it in one")

    def time(self) -> float:
        """When the latest timer was due. No other time passes here."""
        return self._time

    def call_later(
        self, delay: float, callback: Callable[[*Args], object], *args: *Args, context: Any = None
    ) -> asyncio.TimerHandle:
        if sys._getframe(1).f_code is asyncio.sleep.__code__:
            self._owner.refuse("calls asyncio.sleep outside a step", "use `await flow.sleep(...)`, which is durable")
        return self.call_at(self._time + delay, callback, *args, context=context)

    def call_at(
        self, when: float, callback: Callable[[*Args], object], *args: *Args, context: Any = None
    ) -> asyncio.TimerHandle:
        """Serves the timeouts of `asyncio.wait`, `wait_for` and `timeout` with a durable delay."""
        handle = asyncio.TimerHandle(when, callback, args, self, context)

        def fire(timer: asyncio.Future[Any]) -> None:
            del self._timers[id(handle)]
            if not timer.cancelled() and not handle.cancelled():
                self._time = max(self._time, when)
                callback(*args)

        self._timers[id(handle)] = self._owner.start_timer(max(when - self._time, 0))
        self._timers[id(handle)].add_done_callback(fire, context=context)
        return handle

    def _timer_handle_cancelled(self, handle: asyncio.TimerHandle) -> None:
        if timer := self._timers.get(id(handle)):
            timer.cancel()


def _is_called_by_as_completed() -> bool:
    in_asyncio = itertools.takewhile(
        lambda frame: frame.f_globals.get("__name__") == "asyncio.tasks", stack(sys._getframe(2))
    )
    return any(frame.f_code.co_qualname.startswith(_AS_COMPLETED) for frame in in_asyncio)
