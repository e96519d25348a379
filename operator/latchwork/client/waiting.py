"""Waits for runs by watching them: one watch each for a few, and one of the namespace for all the rest."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from latchwork.api.base import Json
from latchwork.api.names import WORKFLOWS
from latchwork.client.connection import Connection
from latchwork.errors import NotFoundError
from latchwork.kube.informer import EventQueue, Informer
from latchwork.kube.watch import SYNCED
from latchwork.model.views.run_status import Status

# Each watch takes a socket.
MAX_OWN_WATCHES = 32


class Waits:
    """The waits of one client for the runs of one namespace."""

    def __init__(self, connection: Connection, namespace: str) -> None:
        self._connection, self._namespace = connection, namespace
        self._own_watches = 0
        self._shared: Informer | None = None

    async def read(self, name: str, uid: str) -> Json:
        """Read a run, and never a later run that has taken its name."""
        body = await self._connection.get(WORKFLOWS, name, self._namespace)
        if body is None or body["metadata"]["uid"] != uid:
            raise NotFoundError(f"{name} was deleted")
        return body

    async def until(self, name: str, uid: str, holds: Callable[[Status], bool]) -> Json:
        async with self._subscribe(name) as events:
            version = None
            while True:
                change, body = await events.get()
                if change == SYNCED:
                    body = await self.read(name, uid)
                    version = int(body["metadata"]["resourceVersion"])
                elif version is None or body["metadata"]["uid"] != uid:
                    continue
                if int(body["metadata"]["resourceVersion"]) >= version and holds(Status.of(body)):
                    return body
                if change == "DELETED":
                    raise NotFoundError(f"{name} was deleted before it finished")

    @asynccontextmanager
    async def _subscribe(self, name: str) -> AsyncIterator[EventQueue]:
        is_own = self._own_watches < MAX_OWN_WATCHES
        if is_own:
            informer = Informer(self._connection.watch(WORKFLOWS, name=name, namespace=self._namespace))
        else:
            if self._shared is None or self._shared.stopped:
                self._shared = Informer(self._connection.watch(WORKFLOWS, namespace=self._namespace))
            informer = self._shared
        self._own_watches += is_own
        try:
            async with informer.subscribe(events := EventQueue(), name):
                yield events
        finally:
            self._own_watches -= is_own
