"""Spreads calls over a worker's pods. A Service picks a pod for each connection, so connections must be replaced."""

import math
import time
from collections.abc import Callable
from weakref import WeakKeyDictionary

import aiohttp
from aiohttp.connector import Connection
from yarl import URL

_REFUSALS = (429, 503)
_MAX_AGE_SECONDS = 1
# A closed connection holds its local port for a minute, and Linux has about 28,000 ports for one address.
_MAX_EXPIRIES_PER_SECOND = 100


def rebalancing_responses(has_backlog: Callable[[URL], bool]) -> type[aiohttp.ClientResponse]:
    """Returns a `response_class` that closes the connection after a refusal, or once the connection is old.

    An old connection is kept while calls wait for the worker, because it leads to the pod that now has a free place.
    """
    ages = _ConnectionAges()

    class Response(aiohttp.ClientResponse):
        async def start(self, connection: Connection) -> aiohttp.ClientResponse:
            protocol = connection.protocol
            assert protocol is not None
            ages.on_used(protocol)
            await super().start(connection)
            if self.status in _REFUSALS or (not has_backlog(self.url) and ages.expire(protocol)):
                # aiohttp has already put the connection back in its pool if the whole reply came with the headers.
                if self.connection is None:
                    protocol.close()
                else:
                    protocol.force_close()
            return self

    return Response


class _ConnectionAges:
    def __init__(self) -> None:
        self._first_used: WeakKeyDictionary[object, float] = WeakKeyDictionary()
        self._window_start, self._expiries = -math.inf, 0

    def on_used(self, connection: object) -> None:
        self._first_used.setdefault(connection, time.monotonic())

    def expire(self, connection: object) -> bool:
        """Whether to close the connection for its age now."""
        now = time.monotonic()
        if now - self._first_used[connection] < _MAX_AGE_SECONDS:
            return False
        if now - self._window_start >= 1:
            self._window_start, self._expiries = now, 0
        self._expiries += 1
        return self._expiries <= _MAX_EXPIRIES_PER_SECOND
