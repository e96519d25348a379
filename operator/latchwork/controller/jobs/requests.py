"""The requests that an attempt at a job makes of the API server."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from latchwork.api.base import Json
from latchwork.api.names import EVENTS
from latchwork.controller.reconcile.lookups import Sources
from latchwork.controller.scheduling.queue import Priority, backoff
from latchwork.kube.api import ApiError
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot

T = TypeVar("T")


async def until_answered(sources: Sources, about: Key, request: Callable[[], Awaitable[T]]) -> T:
    """Repeats a request until the API server accepts or refuses it."""
    for failures in itertools.count():
        try:
            return await sources.queue.run(about.namespace, Priority.BULK, request)
        except ApiError as error:
            if error.too_large or error.status in (400, 403, 404, 409, 422):
                raise
            await asyncio.sleep(max(backoff(failures), error.retry_after))
    raise AssertionError


async def events_of(sources: Sources, about: Snapshot, *selectors: str) -> Sequence[Json]:
    """The object's Events, newest first. Empty if they cannot be read."""
    key, fields = about.key, ",".join((f"involvedObject.uid={about.uid}", *selectors))
    try:
        events = await until_answered(sources, key, lambda: sources.api.list(EVENTS, key.namespace, fields=fields))
    except ApiError:
        return ()
    return sorted(events, key=lambda event: event.get("lastTimestamp") or "", reverse=True)


def cause_of(refusal: str) -> str:
    """Strips the object's name from a refusal.

    A pod's name differs at each try, so keeping the name would rewrite the run's status each time.
    """
    return refusal.partition("forbidden: ")[2] or refusal
