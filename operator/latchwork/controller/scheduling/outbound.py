"""Wraps the operator's writes and calls, to count them, bound their bytes, and stop them once it no longer leads."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from latchwork.api.base import Json
from latchwork.api.names import GROUPS, WORKFLOWS
from latchwork.controller.reconcile.executor import Noter, Performer
from latchwork.controller.telemetry.metrics import Traffic
from latchwork.engine.effects import Outcome, Perform, Succeeded
from latchwork.kube import credentials
from latchwork.kube.api import ApiError
from latchwork.kube.client import Client
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot

# Says whether this replica still leads. It is checked before each write and call, because a process that was frozen may
# resume other work before the task that renews the Lease.
MayAct = Callable[[], bool]
# The API server needs up to a hundred times a body's size to decode it. Small bodies are bounded by their number.
_BYTES_IN_FLIGHT, _SMALL_BYTES = 2**20, 16 * 2**10


class WriteBudget:
    """Bounds the bytes of the large writes in flight for each kind in each namespace, first come first served."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._released = asyncio.Event()

    @asynccontextmanager
    async def hold(self, collection: str, size: int) -> AsyncIterator[None]:
        async with self._locks.setdefault(collection, asyncio.Lock()):
            while self._used[collection] and self._used[collection] + size > _BYTES_IN_FLIGHT:
                self._released.clear()
                await self._released.wait()
            self._used[collection] += size
        try:
            yield
        finally:
            self._used -= Counter({collection: size})
            self._released.set()


class OperatorClient(Client):
    """The client through which the controller talks to the API server."""

    def __init__(self, traffic: Traffic, may_act: MayAct) -> None:
        super().__init__(credentials.load)
        self._traffic, self._may_act, self._budget = traffic, may_act, WriteBudget()
        # Called with the namespace of each write that gets a 429.
        self.on_throttled: Callable[[str], None] = lambda namespace: None
        self.cached: Callable[[Key], Snapshot | None] = lambda key: None

    async def request(self, method: str, path: str, body: bytes | None = None, *args: Any, **options: Any) -> Json:
        send = partial(super().request, method, path, body, *args, **options)
        if method == "GET":
            return await send()
        namespace, kind, name, *_ = *path.partition("/namespaces/")[2].split("/"), "", ""
        # The API server decodes the whole stored object for any change to it, however small the request is.
        stored = self.cached(Key(kind, namespace, name)) if kind in (WORKFLOWS, GROUPS) else None
        size = max(len(body or b""), len(stored.raw) if stored else 0)
        if size <= _SMALL_BYTES:
            return await self._write(namespace, send)
        async with self._budget.hold(f"{namespace}/{kind}", size):
            return await self._write(namespace, send)

    async def _write(self, namespace: str, send: Callable[[], Awaitable[Json]]) -> Json:
        if not self._may_act():
            await _until_cancelled()
        began, result = time.monotonic(), "ok"
        try:
            return await send()
        except ApiError as error:
            result = _result_of(error)
            if error.status == 429:
                self.on_throttled(namespace)
            raise
        finally:
            self._traffic.writes[result] += 1
            self._traffic.write_seconds.add(time.monotonic() - began)


def _result_of(error: ApiError) -> str:
    if error.outdated:
        return "conflict"
    return "refused" if error.invalid or error.status == 403 else "error"


def counted(perform: Performer, traffic: Traffic, may_act: MayAct) -> Performer:
    """Wraps `perform` to record each attempt in the metrics, and to start none once this replica no longer leads."""

    async def attempt(effect: Perform, note: Noter) -> Outcome:
        if not may_act():
            await _until_cancelled()
        if effect.execution or effect.call:
            # These end only by being stopped, so each would count as abandoned.
            return await perform(effect, note)
        began, result = time.monotonic(), "abandoned"
        traffic.calls_open += 1
        try:
            outcome = await perform(effect, note)
            result = "succeeded" if isinstance(outcome, Succeeded) else "failed"
            return outcome
        finally:
            traffic.calls_open -= 1
            traffic.calls[result] += 1
            traffic.call_seconds.add(time.monotonic() - began)

    return attempt


async def _until_cancelled() -> None:
    await asyncio.Event().wait()
