"""Finds the pods behind a worker's address, keeps one connection to each, and spreads channels over them.

A Service picks a pod for each connection. So the address is dialled again and again while the worker is in use, and a
connection to a pod that is already known is closed at once.
"""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from latchwork.channels.connection import Connection
from latchwork.controller.workers.replies import CallAgain
from latchwork.engine.effects import Failed

_EXPLORE_SECONDS = 1
# A pod that no dial has reached for this long may have left the Service, and gets no new channels.
FRESH_SECONDS = 5
# A burst of calls waits this long at most for the other pods to be found.
_BURST_SECONDS = 0.25
_BURST_DIALS = 8
# A closed connection holds its local port for a minute, and Linux has about 28,000 ports for one address.
_MAX_DIALS = 100


@dataclass(eq=False)
class Pod:
    """A connection to one process of a worker."""

    process: str
    concurrency: int
    connection: Connection
    # The Authorization header that the pod has last been given.
    authorization: str
    seen_at: float = field(default_factory=time.monotonic)
    used_at: float = field(default_factory=time.monotonic)

    @property
    def is_usable(self) -> bool:
        is_fresh = time.monotonic() - self.seen_at < FRESH_SECONDS
        return is_fresh and self.connection.is_open and not self.connection.is_draining

    @property
    def load(self) -> float:
        return len(self.connection.channels) / self.concurrency


Dial = Callable[[], Awaitable[Pod | CallAgain | Failed]]


class Pods:
    """The pods of one worker in one namespace."""

    def __init__(self, dial: Dial) -> None:
        self._dial = dial
        self._pods: dict[str, Pod] = {}
        self._dialling: asyncio.Task[Pod | CallAgain | Failed] | None = None
        self._exploring: asyncio.Task[None] | None = None
        self._dialled_at = self._explored_at = -math.inf

    async def pick(self) -> Pod | CallAgain | Failed:
        """The pod with the least load, or why there is none."""
        if not self._usable():
            if self._dialling is None or self._dialling.done():
                self._dialling = asyncio.create_task(self._reach())
            reached = await asyncio.shield(self._dialling)
            if not isinstance(reached, Pod) or not self._usable():
                return reached
        pod, now = self._least_loaded(), time.monotonic()
        if pod.load and now - self._explored_at >= FRESH_SECONDS:
            await asyncio.wait([self._explore(_BURST_DIALS)], timeout=_BURST_SECONDS)
            self._explored_at = now
            pod = self._least_loaded() if self._usable() else pod
        elif now - self._dialled_at >= _EXPLORE_SECONDS:
            self._explore(0)
        pod.used_at = time.monotonic()
        return pod

    def close_idle(self, idle_seconds: float) -> bool:
        """Closes the connections that have had no new channel for so long, and have none open. True if none is left."""
        for process, pod in list(self._pods.items()):
            if not pod.connection.channels and time.monotonic() - max(pod.used_at, pod.seen_at) >= idle_seconds:
                pod.connection.close()
            if not pod.connection.is_open:
                del self._pods[process]
        return not self._pods and all(task.done() for task in self.tasks)

    @property
    def tasks(self) -> list[asyncio.Task[object]]:
        return [task for task in (self._dialling, self._exploring) if task]

    def _usable(self) -> list[Pod]:
        return [pod for pod in self._pods.values() if pod.is_usable]

    def _least_loaded(self) -> Pod:
        return min(self._usable(), key=lambda pod: (pod.load, pod.used_at))

    def _explore(self, least_dials: int) -> asyncio.Task[None]:
        if self._exploring is None or self._exploring.done():
            self._exploring = asyncio.create_task(self._dial_until_none_is_new(least_dials))
        return self._exploring

    async def _dial_until_none_is_new(self, least_dials: int) -> None:
        known = -1
        while known < (known := len(self._usable())):
            await asyncio.gather(*(self._reach() for _ in range(min(max(least_dials, 2 * known), _MAX_DIALS))))
        self._explored_at = time.monotonic()

    async def _reach(self) -> Pod | CallAgain | Failed:
        self._dialled_at = time.monotonic()
        reached = await self._dial()
        if not isinstance(reached, Pod):
            return reached
        known = self._pods.get(reached.process)
        if known and known.connection.is_open:
            reached.connection.close()
            known.seen_at = reached.seen_at
            return known
        self._pods[reached.process] = reached
        return reached
