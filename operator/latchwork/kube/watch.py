"""The list-and-watch that every client uses. It resumes after a cut connection, and lists again when it must."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Iterator, Sequence
from contextlib import aclosing
from urllib.parse import urlencode

import aiohttp
import orjson
from yarl import URL

from latchwork.api.base import Json
from latchwork.kube import decoding
from latchwork.kube.api import ApiError
from latchwork.kube.client import Client, collection_path, refusal
from latchwork.model.values import compact

Event = tuple[str, Json]

SYNCED = "SYNCED"
MAX_OUTAGE_SECONDS = 120
_RETRY_SECONDS, _RELIST_SECONDS = 0.5, 2
# The server ends each watch after a minute, so a longer silence is a dead connection.
_WATCH_SECONDS = 60
_TIMEOUT = aiohttp.ClientTimeout(connect=10, sock_read=_WATCH_SECONDS + 15)


async def watch(
    client: Client,
    kind: str,
    namespace: str,
    labels: str,
    fields: str,
    on_error: Callable[[ApiError], None] | None = None,
) -> AsyncGenerator[Event, None]:
    """Yield the current objects as ADDED, then SYNCED, then every change.

    A refusal or a long outage raises. With `on_error`, only the first list can raise: later errors go to `on_error`,
    the watch keeps trying, and SYNCED is yielded again once the watch has caught up.
    """
    known: dict[str, bytes] = {}
    items, version = await client.list_with_version(kind, namespace, labels=labels, fields=fields)
    for event in _differences(known, items):
        yield event
    del items
    yield SYNCED, {}
    failing_since, reported = None, False
    while True:
        try:
            if not version:
                items, version = await client.list_with_version(kind, namespace, labels=labels, fields=fields)
                for event in _differences(known, items):
                    yield event
                del items
            query = {"labelSelector": labels, "fieldSelector": fields, "resourceVersion": version}
            async with aclosing(_changes(client, collection_path(kind, namespace), query)) as changes:
                async for change, body in changes:
                    failing_since, version = None, body["metadata"].get("resourceVersion", version)
                    if reported:
                        reported = False
                        yield SYNCED, {}
                    if change == "DELETED":
                        known.pop(body["metadata"]["uid"], None)
                    elif change != "BOOKMARK":
                        known[body["metadata"]["uid"]] = compact(body)
                    if change != "BOOKMARK":
                        yield change, body
        except ApiError as error:
            # Once a watch is failing, retry any error: a restarting server refuses requests that it will soon allow.
            transient = failing_since or error.status in (0, 410, 429) or error.status >= 500
            failing_since = failing_since or time.monotonic()
            if reported or not transient or time.monotonic() - failing_since > MAX_OUTAGE_SECONDS:
                if on_error is None:
                    raise
                on_error(error)
                reported = True
            if reported or error.status in (410, 504):
                version = ""
            await asyncio.sleep(error.retry_after or (_RELIST_SECONDS if reported else _RETRY_SECONDS))


def _differences(known: dict[str, bytes], items: Sequence[Json]) -> Iterator[Event]:
    """Yields the events that turn `known` into `items`, and updates `known`.

    Deletions come first, because a new object may have taken a deleted one's name.
    """
    for uid in known.keys() - {body["metadata"]["uid"] for body in items}:
        yield "DELETED", orjson.loads(known.pop(uid))
    for body in items:
        uid = body["metadata"]["uid"]
        before, known[uid] = known.get(uid), compact(body)
        if before != known[uid]:
            yield "MODIFIED" if before else "ADDED", body


async def _changes(client: Client, path: str, query: Json) -> AsyncGenerator[Event, None]:
    query = query | {"watch": "true", "allowWatchBookmarks": "true", "timeoutSeconds": _WATCH_SECONDS}
    url = URL(f"{client.credentials.server}{path}?{urlencode(query)}", encoded=True)
    try:
        async with await client.open("GET", url, {"Accept": "application/json"}, timeout=_TIMEOUT) as response:
            if response.status >= 300:
                raise refusal(response, await response.read())
            yield "BOOKMARK", {"metadata": {}}  # Tells the caller that the server has accepted the watch.
            unread = bytearray()
            async for piece in response.content.iter_any():
                unread += piece
                if b"\n" in piece:
                    *lines, unread = unread.split(b"\n")
                    for event in map(decoding.loads, lines):
                        if event["type"] == "ERROR":
                            raise ApiError(event["object"].get("code", 500), event["object"].get("message", ""))
                        yield event["type"], event["object"]
    except (aiohttp.ClientError, OSError) as error:
        raise client.no_answer(error) from None
