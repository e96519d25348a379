"""Answers of the API server that many calls need: asked for once, and renewed before they run out."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from latchwork.kube.api import ApiError

K = TypeVar("K")
V = TypeVar("V")

_MAX_KEPT = 10_000
_RETRY_SECONDS = 1


@dataclass(frozen=True)
class Answer(Generic[V]):
    value: V
    renew_after: float
    good_for: float


@dataclass(slots=True)
class _Kept(Generic[V]):
    value: V | ApiError
    renew_at: float
    good_until: float


class RenewingCache(Generic[K, V]):
    def __init__(self, ask: Callable[[K], Awaitable[Answer[V]]], clock: Callable[[], float] = time.monotonic) -> None:
        self._ask, self._clock = ask, clock
        self._kept: OrderedDict[K, _Kept[V]] = OrderedDict()
        self._asking: dict[K, asyncio.Task[V | ApiError]] = {}

    async def get(self, key: K) -> V | ApiError:
        """Waits only when there is no good answer. An error is kept too, briefly, so that it causes no stampede."""
        kept, now = self._kept.get(key), self._clock()
        if key not in self._asking and (kept is None or now >= min(kept.renew_at, kept.good_until)):
            self._asking[key] = asyncio.create_task(self._renew(key))
        if kept and now < kept.good_until:
            return kept.value
        # Shielded, because the other callers still want it when this one is cancelled.
        return await asyncio.shield(self._asking[key])

    def doubt(self, key: K) -> None:
        """Gives the answer one more second at most, which bounds how often doubts can cause a request."""
        if kept := self._kept.get(key):
            kept.good_until = min(kept.good_until, self._clock() + _RETRY_SECONDS)

    async def close(self) -> None:
        for task in self._asking.values():
            task.cancel()
        await asyncio.gather(*self._asking.values(), return_exceptions=True)

    async def _renew(self, key: K) -> V | ApiError:
        try:
            answer = await self._ask(key)
            now = self._clock()
            kept = _Kept(answer.value, now + answer.renew_after, now + answer.good_for)
        except ApiError as error:
            old, again = self._kept.get(key), self._clock() + max(_RETRY_SECONDS, error.retry_after)
            if old and self._clock() < old.good_until:
                kept = _Kept(old.value, again, old.good_until)
            else:
                kept = _Kept(error.with_traceback(None), again, again)
        finally:
            del self._asking[key]
        self._kept[key] = kept
        self._kept.move_to_end(key)
        if len(self._kept) > _MAX_KEPT:
            self._kept.popitem(last=False)
        return kept.value
