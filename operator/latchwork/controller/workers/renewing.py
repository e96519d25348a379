"""Caches API server answers that many calls need, and renews each in the background before it expires."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from latchwork.kube.api import ApiError

K = TypeVar("K")
V = TypeVar("V")

_MAX_CACHED = 10_000
_RETRY_SECONDS = 1


@dataclass(frozen=True)
class Answer(Generic[V]):
    """A value to cache, with the seconds until it is renewed and until it expires."""

    value: V
    renew_after: float
    good_for: float


@dataclass(slots=True)
class _Cached(Generic[V]):
    value: V | ApiError
    renew_at: float
    good_until: float


class RenewingCache(Generic[K, V]):
    """Caches the answers of `ask` by key. Concurrent callers share one request."""

    def __init__(self, ask: Callable[[K], Awaitable[Answer[V]]], clock: Callable[[], float] = time.monotonic) -> None:
        self._ask, self._clock = ask, clock
        self._cached: OrderedDict[K, _Cached[V]] = OrderedDict()
        self._asking: dict[K, asyncio.Task[V | ApiError]] = {}

    async def get(self, key: K) -> V | ApiError:
        """Returns the cached answer, and waits only if there is none or it has expired.

        An error is cached briefly too, to prevent a stampede.
        """
        cached, now = self._cached.get(key), self._clock()
        if key not in self._asking and (cached is None or now >= min(cached.renew_at, cached.good_until)):
            self._asking[key] = asyncio.create_task(self._renew(key))
        if cached and now < cached.good_until:
            return cached.value
        # Shield the shared request, because other callers still need it if this caller is cancelled.
        return await asyncio.shield(self._asking[key])

    def doubt(self, key: K) -> None:
        """Makes the answer expire within a second. The delay bounds how often callers can force a request."""
        if cached := self._cached.get(key):
            cached.good_until = min(cached.good_until, self._clock() + _RETRY_SECONDS)

    async def close(self) -> None:
        for task in self._asking.values():
            task.cancel()
        await asyncio.gather(*self._asking.values(), return_exceptions=True)

    async def _renew(self, key: K) -> V | ApiError:
        try:
            answer = await self._ask(key)
            now = self._clock()
            cached = _Cached(answer.value, now + answer.renew_after, now + answer.good_for)
        except ApiError as error:
            old, again = self._cached.get(key), self._clock() + max(_RETRY_SECONDS, error.retry_after)
            if old and self._clock() < old.good_until:
                cached = _Cached(old.value, again, old.good_until)
            else:
                cached = _Cached(error.with_traceback(None), again, again)
        finally:
            del self._asking[key]
        self._cached[key] = cached
        self._cached.move_to_end(key)
        if len(self._cached) > _MAX_CACHED:
            self._cached.popitem(last=False)
        return cached.value
