"""Waits for runs by watching them: one watch each for a few, and one of the namespace for all the rest."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from latchwork.api.base import Json
from latchwork.api.names import WORKFLOWS
from latchwork.kube.watch import SYNCED, Event
from latchwork.sdk.connection import Connection
from latchwork.sdk.errors import NotFoundError
from latchwork.sdk.status import Status

# Each takes a socket.
MAX_OWN_WATCHES = 32


class Waits:
    """Of one namespace."""

    def __init__(self, connection: Connection, namespace: str) -> None:
        self._connection, self._namespace = connection, namespace
        self._own_watches = 0
        self._shared: _SharedWatch | None = None

    async def read(self, name: str, uid: str) -> Json:
        """Never a later run that has taken the name."""
        body = await self._connection.get(WORKFLOWS, name, self._namespace)
        if body is None or body["metadata"]["uid"] != uid:
            raise NotFoundError(f"{name} was deleted")
        return body

    async def until(self, name: str, uid: str, holds: Callable[[Status], bool]) -> Json:
        async with aclosing(self._events(name)) as events:
            version = None
            async for change, body in events:
                if change == SYNCED:
                    body = await self.read(name, uid)
                    version = int(body["metadata"]["resourceVersion"])
                elif version is None or body["metadata"]["uid"] != uid:
                    continue
                if int(body["metadata"]["resourceVersion"]) >= version and holds(Status.of(body)):
                    return body
                if change == "DELETED":
                    break
        raise NotFoundError(f"{name} was deleted before it finished")

    async def _events(self, name: str) -> AsyncGenerator[Event, None]:
        is_own = self._own_watches < MAX_OWN_WATCHES
        if is_own:
            source = self._connection.watch(WORKFLOWS, name=name, namespace=self._namespace)
        else:
            if self._shared is None or self._shared.ended:
                self._shared = _SharedWatch(self._connection.watch(WORKFLOWS, namespace=self._namespace))
            source = self._shared.follow(name)
        self._own_watches += is_own
        try:
            async with aclosing(source):
                async for event in source:
                    yield event
        finally:
            self._own_watches -= is_own


class _SharedWatch:
    """It ends with its last follower."""

    def __init__(self, source: AsyncGenerator[Event, None]) -> None:
        self._followers: dict[str, list[asyncio.Queue[Event | Exception]]] = {}
        self._synced = self.ended = False
        self._task = asyncio.create_task(self._spread(source))

    async def follow(self, name: str) -> AsyncGenerator[Event, None]:
        queue: asyncio.Queue[Event | Exception] = asyncio.Queue()
        self._followers.setdefault(name, []).append(queue)
        if self._synced:
            queue.put_nowait((SYNCED, {}))
        try:
            while not isinstance(event := await queue.get(), Exception):
                yield event
            raise event
        finally:
            self._followers[name].remove(queue)
            if not self._followers[name]:
                del self._followers[name]
            if not self._followers:
                self.ended = True
                self._task.cancel()

    async def _spread(self, source: AsyncGenerator[Event, None]) -> None:
        try:
            async with aclosing(source):
                async for change, body in source:
                    if change == SYNCED:
                        self._synced = True
                        self._tell_all((change, body))
                    else:
                        for queue in self._followers.get(body["metadata"]["name"], ()):
                            queue.put_nowait((change, body))
        except Exception as error:
            self.ended = True
            self._tell_all(error)

    def _tell_all(self, event: Event | Exception) -> None:
        for queues in self._followers.values():
            for queue in queues:
                queue.put_nowait(event)
