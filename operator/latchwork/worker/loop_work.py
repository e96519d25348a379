"""Runs an async handler on an event loop that may belong to another thread."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class LoopWork(Future[T]):
    """A coroutine's future. Unlike that of `run_coroutine_threadsafe`, it is done only when the coroutine has ended."""

    def __init__(self, run: Callable[[], Coroutine[Any, Any, T]], loop: asyncio.AbstractEventLoop) -> None:
        super().__init__()
        self._handler_loop = loop
        self._task: asyncio.Task[T] | None = None
        self._is_interruption_pending = False
        loop.call_soon_threadsafe(self._start, run)

    @property
    def blocks_loop(self) -> bool:
        """Whether the coroutine has blocked its event loop ever since it was interrupted."""
        task = self._task
        return self._is_interruption_pending and task is not None and asyncio.current_task(self._handler_loop) is task

    def interrupt(self) -> None:
        """Raise CancelledError in the coroutine."""
        self._is_interruption_pending = True
        self._handler_loop.call_soon_threadsafe(self._cancel_task)

    def _start(self, run: Callable[[], Coroutine[Any, Any, T]]) -> None:
        if self.set_running_or_notify_cancel():
            self._task = self._handler_loop.create_task(run())
            self._task.add_done_callback(self._finish)

    def _cancel_task(self) -> None:
        self._is_interruption_pending = False
        if self._task:
            self._task.cancel()

    def _finish(self, task: asyncio.Task[T]) -> None:
        try:
            self.set_result(task.result())
        except BaseException as error:
            self.set_exception(error)
