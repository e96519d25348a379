"""Finds the pods behind a worker's address, keeps one connection to each, and spreads channels over them.

A Service picks a pod for each connection. So the address is dialled again and again while the worker is in use, and a
connection to a pod that is already known is closed at once.
"""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from latchwork.channels.channel import ChannelClosed
from latchwork.channels.connection import Connection
from latchwork.controller.workers.replies import CallAgain
from latchwork.engine.effects import Failed
from latchwork.model.reports import HOLD_SECONDS

_EXPLORE_SECONDS = 1
# A pod that no dial has reached for this long may have left the Service, and gets no new channels.
FRESH_SECONDS = 5
# A burst of calls waits this long at most for the other pods to be found.
_BURST_SECONDS = 0.25
_BURST_DIALS = 8
# A closed connection holds its local port for a minute, and Linux has about 28,000 ports for one address.
_MAX_DIALS = 100
# A survey ends after this many dials for each pod have found no other. It misses a pod about once in a million times.
_SURVEY_DIALS = 14
_LIST_SECONDS = 15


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
    # Its connection stays open for as long as a call that it holds may be picked up.
    needed_until: float = 0

    @property
    def is_usable(self) -> bool:
        is_fresh = time.monotonic() - self.seen_at < FRESH_SECONDS
        return is_fresh and self.connection.is_open and not self.connection.is_draining

    @property
    def load(self) -> float:
        """The share of its places that this operator uses. A pod that has just refused a call comes last."""
        connection = self.connection
        is_full = time.monotonic() - connection.full_at < _EXPLORE_SECONDS
        return math.inf if is_full else (len(connection.channels) - len(connection.settled)) / self.concurrency

    async def held(self) -> list[str]:
        """The IDs of the calls and functions that the pod holds."""
        channel = self.connection.open()
        try:
            channel.post({"type": "list"})
            async with asyncio.timeout(_LIST_SECONDS):
                ids = (await channel.receive()).get("ids")
            return list(map(str, ids)) if isinstance(ids, list) else []
        except (ChannelClosed, TimeoutError):
            return []
        finally:
            channel.close()

    def authorize(self, authorization: str) -> None:
        if authorization != self.authorization:
            self.authorization = authorization
            self.connection.post_control({"type": "token", "authorization": authorization})


Dial = Callable[[], Awaitable[Pod | CallAgain | Failed]]


class Pods:
    """The pods of one worker in one namespace."""

    def __init__(self, dial: Dial, may_hold_calls: bool) -> None:
        self._dial = dial
        # What the last survey found: the pod that holds each ID.
        self._holders: dict[str, Pod] = {}
        self._surveying: asyncio.Task[None] | None = None
        self._needs_survey = may_hold_calls
        self._pods: dict[str, Pod] = {}
        self._dialling: asyncio.Task[Pod | CallAgain | Failed] | None = None
        self._exploring: asyncio.Task[None] | None = None
        self._dialled_at = self._explored_at = -math.inf

    @property
    def is_connected(self) -> bool:
        return any(pod.connection.is_open and not pod.connection.is_draining for pod in self._pods.values())

    def _on_lost(self) -> None:
        """A connection has ended with channels open. Its pod may still hold what they carried."""
        self._needs_survey = True

    async def holder(self, key: str) -> Pod | None:
        """The pod that holds a call or function from an earlier operator, or from a connection that was lost."""
        # A survey that is under way may have begun before the loss, so a second one can be needed.
        for _ in range(2):
            if self._needs_survey and (self._surveying is None or self._surveying.done()):
                self._needs_survey, self._surveying = False, asyncio.create_task(self._survey())
            if self._surveying and not self._surveying.done():
                await asyncio.shield(self._surveying)
            if not self.is_connected:
                break
        pod = self._holders.pop(key, None)
        return pod if pod and pod.connection.is_open else None

    async def _survey(self) -> None:
        fruitless = 0
        reached: dict[str, Pod] = {}
        while (dials := _SURVEY_DIALS * (len(reached) + 1) - fruitless) > 0:
            batch = await asyncio.gather(
                *(self._reach() for _ in range(min(dials, _MAX_DIALS) if reached else _BURST_DIALS))
            )
            pods = {pod.process: pod for pod in batch if isinstance(pod, Pod)}
            if not pods:
                break
            fruitless = fruitless + len(batch) if pods.keys() <= reached.keys() else 0
            reached |= pods
        self._needs_survey |= not reached
        self._explored_at = time.monotonic()
        lists = await asyncio.gather(*(pod.held() for pod in reached.values()))
        self._holders = {key: pod for pod, keys in zip(reached.values(), lists, strict=True) for key in keys}
        for pod in self._holders.values():
            pod.needed_until = time.monotonic() + HOLD_SECONDS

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
        self._holders = {key: pod for key, pod in self._holders.items() if time.monotonic() < pod.needed_until}
        for process, pod in list(self._pods.items()):
            idle_at = max(pod.used_at + idle_seconds, pod.seen_at + idle_seconds, pod.needed_until)
            if not pod.connection.channels and time.monotonic() >= idle_at:
                pod.connection.close()
            if not pod.connection.is_open:
                del self._pods[process]
        return not self._pods and all(task.done() for task in self.tasks)

    @property
    def tasks(self) -> list[asyncio.Task[object]]:
        return [task for task in (self._dialling, self._exploring, self._surveying) if task]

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
            known.authorize(reached.authorization)
            known.seen_at = reached.seen_at
            return known
        self._pods[reached.process], reached.connection.on_lost = reached, self._on_lost
        return reached
