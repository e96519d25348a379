"""Runs a list-and-watch in the background, so that one reader can follow several and several readers can share one."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager

from latchwork.kube.watch import SYNCED, Event


class EventQueue:
    """The events that one reader has yet to handle, from any number of informers."""

    def __init__(self) -> None:
        self._queue: asyncio.Queue[Event | Exception] = asyncio.Queue()

    def put(self, event: Event | Exception) -> None:
        self._queue.put_nowait(event)

    async def get(self) -> Event:
        """Return the next event, or raise the error that ended a watch."""
        event = await self._queue.get()
        if isinstance(event, Exception):
            raise event
        return event


class Informer:
    """Delivers the events of a `watch` to its subscribers. It runs from the first subscription until the last ends.

    An informer keeps no objects, so a subscriber that joins after the list gets SYNCED and then only the changes.
    """

    def __init__(self, events: AsyncGenerator[Event, None]) -> None:
        self._events = events
        self._subscribers: dict[str | None, list[EventQueue]] = {}
        self._task: asyncio.Task[None] | None = None
        self._synced = False
        self.stopped = False

    @asynccontextmanager
    async def subscribe(self, queue: EventQueue, name: str | None = None) -> AsyncIterator[None]:
        """Put into `queue` the events of the object called `name`, or of all objects."""
        self._subscribers.setdefault(name, []).append(queue)
        task = self._task = self._task or asyncio.create_task(self._run())
        if self._synced:
            queue.put((SYNCED, {}))
        try:
            yield
        finally:
            self._subscribers[name].remove(queue)
            if not self._subscribers[name]:
                del self._subscribers[name]
            if not self._subscribers:
                self.stopped = True
                task.cancel()
                await asyncio.wait([task])

    async def _run(self) -> None:
        try:
            async with aclosing(self._events):
                async for change, body in self._events:
                    self._synced |= change == SYNCED
                    names = list(self._subscribers) if change == SYNCED else [None, body["metadata"]["name"]]
                    self._deliver((change, body), names)
        except Exception as error:
            self.stopped = True
            self._deliver(error, list(self._subscribers))

    def _deliver(self, event: Event | Exception, names: list[str | None]) -> None:
        for name in names:
            for queue in self._subscribers.get(name, ()):
                queue.put(event)
