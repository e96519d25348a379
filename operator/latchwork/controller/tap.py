"""The HTTP session that kopf lists and watches through. It reads from the replies what kopf does not pass on.

- kopf does not say when a list is whole, nor what was deleted while it was not watching. So lists go to the cache here.
- kopf keeps order for each object only, and a completion must never overtake an earlier `cancel` of its waiter. So the
  events of ordered kinds go to the cache here too, and kopf gets bookmarks to resume from.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import Any, Self

import aiohttp
import orjson
from yarl import URL

from latchwork.api.base import Json
from latchwork.controller.cache import Cache
from latchwork.engine.seen import Seen, see
from latchwork.kube import decoding
from latchwork.kube.client import METADATA, METADATA_LIST, Client, collection_path

logger = logging.getLogger(__name__)
_LIST_AGAIN = b'{"type":"ERROR","object":{"code":410}}\n'
# The API server sends a bookmark about once a minute on a watch with no events.
_SILENT_SECONDS = 180


@dataclass(frozen=True)
class Watched:
    kind: str
    ordered: bool = False
    metadata_only: bool = False
    label: str | None = None


@dataclass
class Stream:
    """One kind in one namespace, or in all."""

    watched: Watched
    namespace: str | None
    cache: Cache
    listed: bool = False
    # The version of the last event or list that the cache has taken, and when the API server was last heard from.
    position: int = 0
    heard_at: float = field(default_factory=time.monotonic)
    pages: list[Seen] = field(default_factory=list)
    # Whether the latest request to list or watch it failed.
    failing: bool = False

    @property
    def is_silent(self) -> bool:
        return time.monotonic() - self.heard_at > _SILENT_SECONDS

    @property
    def is_current(self) -> bool:
        return self.listed and not self.failing and not self.is_silent

    def see(self, body: Json) -> Seen:
        return see(self.watched.kind, body, keep_body=not self.watched.metadata_only)

    def take(self, event: Json) -> None:
        if event["type"] == "DELETED":
            self.cache.remove(self.see(event["object"]))
        elif event["type"] in ("ADDED", "MODIFIED"):
            self.cache.put(self.see(event["object"]))


class Tap:
    closed = False

    def __init__(self, client: Client, streams: list[Stream], on_listed: Callable[[], None]) -> None:
        self.headers: dict[str, str] = {}
        self._client, self._on_listed = client, on_listed
        prefix = URL(client.credentials.server).path.rstrip("/")
        self._streams = {prefix + collection_path(stream.watched.kind, stream.namespace): stream for stream in streams}
        self._trouble: str | None = None

    async def close(self) -> None:
        """The client outlives kopf's use of it."""

    async def request(self, method: str, url: str, timeout: aiohttp.ClientTimeout, **_: Any) -> object:
        address = URL(url)
        stream, is_watch = self._streams.get(address.path), "watch" in address.query
        trimmed = stream and stream.watched.metadata_only
        accept = (METADATA if is_watch else METADATA_LIST) if trimmed else "application/json"
        try:
            response = await self._client.open(method, address, {"Accept": accept}, timeout=timeout)
        except (aiohttp.ClientError, OSError) as error:
            if stream:
                stream.failing = True
            self._report(f"the API server does not answer ({type(error).__name__})")
            raise aiohttp.ClientConnectionError from error
        if stream:
            stream.failing = response.status != 200
        if stream is None and response.status != 401:
            return response
        if stream and response.status == 200:
            self._report(None)
            stream.heard_at = time.monotonic()
            return _Watch(response, stream) if is_watch else _List(response, stream, self._on_listed)
        response.close()
        self._report(f"the API server answers HTTP {response.status} to {address.path}")
        if stream and (response.status in (410, 504) or "continue" in address.query):
            return _Watch(response, stream, expired=True) if is_watch else _List(response, stream, self._on_listed)
        # kopf tries again after this, whereas some statuses would end it.
        raise aiohttp.ClientConnectionError

    def _report(self, trouble: str | None) -> None:
        if trouble and not self._trouble:
            logger.warning("%s; trying again until it does better", trouble)
        elif self._trouble and not trouble:
            logger.info("the API server is back")
        self._trouble = trouble


class _Reply:
    status = 200

    def __init__(self, response: aiohttp.ClientResponse, stream: Stream) -> None:
        self._response, self._stream = response, stream

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._response.release()

    def close(self) -> None:
        self._response.close()


class _List(_Reply):
    def __init__(self, response: aiohttp.ClientResponse, stream: Stream, on_listed: Callable[[], None]) -> None:
        super().__init__(response, stream)
        self._on_listed = on_listed

    async def json(self) -> Json:
        stream = self._stream
        if self._response.status != 200:
            raise aiohttp.ClientPayloadError("the list expired between two pages")
        if "continue" not in self._response.url.query:
            stream.pages = []
        page = decoding.loads(await self._response.read())
        stream.pages += map(stream.see, page["items"] or ())
        if not page["metadata"].get("continue"):
            listed, stream.pages = stream.pages, []
            stream.cache.replace(stream.watched.kind, stream.namespace, listed)
            stream.position, stream.listed = int(page["metadata"]["resourceVersion"]), True
            self._on_listed()
        return {"metadata": page["metadata"]}


class _Watch(_Reply):
    def __init__(self, response: aiohttp.ClientResponse, stream: Stream, expired: bool = False) -> None:
        super().__init__(response, stream)
        self.content, self._expired = self, expired

    async def iter_chunked(self, _size: int) -> AsyncIterator[bytes]:
        stream, pending, told_at = self._stream, bytearray(), 0.0
        while not self._expired and (data := await self._response.content.readany()):
            pending += data
            if b"\n" not in data:
                continue
            *lines, pending = pending.split(b"\n")
            stream.heard_at = time.monotonic()
            for line in lines:
                event = decoding.loads(line)
                if event["type"] == "ERROR":
                    self._expired = True
                    break
                # After a reconnection, events since the last bookmark come again.
                version = int(event["object"]["metadata"]["resourceVersion"])
                if version > stream.position:
                    stream.position = version
                    if stream.watched.ordered:
                        stream.take(event)
                    else:
                        yield orjson.dumps(event) + b"\n"
            if stream.heard_at - told_at > 1:
                told_at = stream.heard_at
                yield b'{"type":"BOOKMARK","object":{"metadata":{"resourceVersion":"%d"}}}\n' % stream.position
        if self._expired:
            await asyncio.sleep(0.1)
            yield _LIST_AGAIN
