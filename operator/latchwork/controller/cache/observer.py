"""An aiohttp middleware on kopf's session, which learns from the API server's replies what kopf does not pass on.

- kopf does not say when a list ends, nor what was deleted while it was not watching. So a list goes to the cache
  from here, in one piece. kopf gets its pages without their items, on which it would only spend time and memory.
- kopf keeps order for each object only, and a completion must never overtake an earlier `cancel` of its waiter. So the
  stream is told the order of the events here. The events themselves go on to kopf's handler.
- kopf does not say that a request failed, which the log and the probes must show.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from typing import cast

import aiohttp
import orjson
from yarl import URL

from latchwork.api.base import Json
from latchwork.controller.cache.streams import Stream, Unwatchable
from latchwork.kube import decoding
from latchwork.kube.api import ApiError
from latchwork.kube.client import METADATA, METADATA_LIST, Client, collection_path
from latchwork.model.snapshot import Snapshot

logger = logging.getLogger(__name__)
_JSON = "application/json"
_TIMEOUT = aiohttp.ClientTimeout(total=300, sock_connect=5)
_WATCH_TIMEOUT = aiohttp.ClientTimeout(sock_connect=5)
# kopf opens the next watch at once, even if each one ends at once.
_SECONDS_BETWEEN_WATCHES = 0.5


class Outage:
    """Tracks the streams that cannot reach the API server, so that an outage is logged once for all of them."""

    def __init__(self) -> None:
        self._streams: set[Stream] = set()

    def add(self, stream: Stream, symptom: str) -> None:
        if not self._streams:
            logger.warning("the API server %s; trying again", symptom)
        self._streams.add(stream)
        stream.is_reachable = False

    def discard(self, stream: Stream) -> None:
        if self._streams == {stream}:
            logger.info("the API server is back")
        self._streams.discard(stream)
        stream.is_reachable = True


class Observer:
    """Follows one list of a stream and the watches after it. Raises an ApiError when a new list is needed."""

    def __init__(self, client: Client, stream: Stream, outage: Outage, on_listed: Callable[[], None]) -> None:
        self._client, self._stream, self._outage, self._on_listed = client, stream, outage, on_listed
        self._path = URL(client.credentials.server + collection_path(stream.watched.kind, stream.namespace)).path
        self._items: list[Snapshot] = []
        self._next_watch_at = 0.0
        self.asked_for_list: asyncio.Future[None] = asyncio.Future()
        self.has_listed = False
        self.watching_since: float | None = None

    async def middleware(self, request: aiohttp.ClientRequest, _: object) -> aiohttp.ClientResponse:
        if request.url.path != self._path:
            return await self._send(request, _JSON, _TIMEOUT)  # kopf's discovery
        response = await (self._watch if "watch" in request.url.query else self._list)(request)
        if response.status == 200:
            response.content = cast(aiohttp.StreamReader, _ObservedContent(response.content, self))
        return response

    async def _send(
        self, request: aiohttp.ClientRequest, accept: str, timeout: aiohttp.ClientTimeout
    ) -> aiohttp.ClientResponse:
        """Sends through the operator's client, which has the connections, the proxy and fresh credentials."""
        try:
            response = await self._client.open(request.method, request.url, {"Accept": accept}, timeout=timeout)
        except (aiohttp.ClientError, OSError) as error:
            self._outage.add(self._stream, f"does not answer ({type(error).__name__})")
            raise aiohttp.ClientConnectionError from error  # kopf tries again, and resumes a watch without a list.
        if response.status == 429:
            self._outage.add(self._stream, "answers HTTP 429")  # kopf waits for as long as it is asked to.
            return response
        self._outage.discard(self._stream)
        # Raise on a redirect, because kopf's session would follow it and send the credentials along.
        if 300 <= response.status < 400 or (response.status != 200 and request.url.path == self._path):
            response.close()
            raise ApiError(response.status, "the request was refused")
        return response

    async def _list(self, request: aiohttp.ClientRequest) -> aiohttp.ClientResponse:
        if not self.asked_for_list.done():
            self.asked_for_list.set_result(None)
        if "continue" not in request.url.query:
            self._items = []
        return await self._send(request, METADATA_LIST if self._stream.lists_metadata_only else _JSON, _TIMEOUT)

    async def _watch(self, request: aiohttp.ClientRequest) -> aiohttp.ClientResponse:
        await asyncio.sleep(self._next_watch_at - time.monotonic())
        response = await self._send(request, METADATA if self._stream.watched.metadata_only else _JSON, _WATCH_TIMEOUT)
        if response.status == 200:
            self._next_watch_at = time.monotonic() + _SECONDS_BETWEEN_WATCHES
            self.watching_since = self.watching_since or time.monotonic()
            self._stream.set_trouble(None)
            self._stream.note_progress()
        return response

    async def read_page(self, content: aiohttp.StreamReader) -> bytes:
        """Collects the items of one page of a list, and returns the page without them for kopf."""
        try:
            page = decoding.loads(await content.read())
        except (aiohttp.ClientError, OSError) as error:
            raise self._client.no_answer(error) from None
        items = page.pop("items", None) or ()
        for each in (page, *items):
            _check_version(each)
        self._items += map(self._stream.record, items)
        if not page["metadata"].get("continue"):
            listed, self._items = self._items, []
            self._stream.replace(listed)
            self.has_listed = True
            self._on_listed()
        self._stream.note_progress()
        return orjson.dumps(page)

    async def read_events(self, content: aiohttp.StreamReader) -> AsyncIterator[bytes]:
        """Yields a watch's lines to kopf, after recording each event's position in the stream."""
        partial = bytearray()
        async for data in content.iter_any():
            partial += data
            if b"\n" not in data:
                continue
            *lines, partial = partial.split(b"\n")
            self._stream.note_progress()
            for line in filter(None, lines):
                yield self._note_event(line)

    def _note_event(self, line: bytearray) -> bytes:
        event, text = decoding.normalize(line)
        if event["type"] == "ERROR":
            raise ApiError(event["object"].get("code") or 500, "the watch ended with an error")
        if event["type"] in ("ADDED", "MODIFIED", "DELETED"):
            _check_version(event["object"])
            self._stream.expect(event)
        return b"".join((text, b"\n"))


def _check_version(body: Json) -> None:
    """Rejects a resourceVersion that is not a number.

    The cache compares versions as numbers, and an aggregated API may use other strings.
    """
    if not str((body.get("metadata") or {}).get("resourceVersion")).isdecimal():
        raise Unwatchable("cannot be watched: its resourceVersion is missing or is not a number")


class _ObservedContent:
    """A response's content, read through an observer: whole for a page of a list, and line by line for a watch."""

    def __init__(self, content: aiohttp.StreamReader, observer: Observer) -> None:
        self._content, self._observer = content, observer
        self.exception, self.set_exception = content.exception, content.set_exception

    async def read(self) -> bytes:
        return await self._observer.read_page(self._content)

    def iter_chunked(self, _size: int = 0) -> AsyncIterator[bytes]:
        return self._observer.read_events(self._content)

    iter_any = __aiter__ = iter_chunked
