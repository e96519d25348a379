"""Watches the kinds in `--watch`. They may come and go, so they are kept apart from kopf and from readiness."""

import asyncio
import logging
from collections.abc import Collection
from functools import partial
from urllib.parse import urlencode

import aiohttp
from yarl import URL

from latchwork.api.base import Json
from latchwork.api.phases import Reason
from latchwork.controller.cache import Cache
from latchwork.engine.failure import StepFailure
from latchwork.engine.seen import LISTED_KINDS, Key, Seen, resource_kind
from latchwork.engine.world import NotYet
from latchwork.kube import decoding
from latchwork.kube.api import Api, ApiError
from latchwork.kube.client import METADATA_LIST, Client, collection_path

logger = logging.getLogger(__name__)
_BODIES_KEPT = 256
_RETRY_SECONDS = 3


class Resources:
    def __init__(self, api: Api, cache: Cache) -> None:
        self._api, self._cache, self._revision = api, cache, 0
        self._paths: dict[str, str] = {}
        # By listed kind and namespace, why it is not being watched.
        self._troubles: dict[tuple[str, str | None], str] = {}
        self._wanted: set[Key] = set()
        self._bodies: dict[tuple[Key, str], Json | None] = {}
        self._reads: dict[tuple[Key, str], asyncio.Task[None]] = {}

    def trouble(self, api_version: str, kind: str, namespace: str) -> str | None:
        path = self._paths.get(resource_kind(api_version, kind))
        for (listed, scope), trouble in self._troubles.items():
            unresolved = listed.rpartition("/")[0] == api_version and listed not in self._paths.values()
            if scope in (None, namespace) and (listed == path if path else unresolved):
                return trouble
        if path is None:
            advice = f"ask the administrator to list it, with --watch {api_version}/PLURAL or the chart's `watch`"
            cause = "Secrets are never watched" if kind == "Secret" else advice
            raise StepFailure(Reason.DEPENDENCY_FAILED, f"the kind {api_version} {kind} is not allowed: {cause}")
        return None

    def body(self, key: Key, uid: str | None) -> Json | None:
        self._wanted.add(key)
        if uid and (key, uid) not in self._bodies:
            raise NotYet(partial(self._share_read, key, uid))
        return self._bodies[key, uid] if uid else None

    async def _share_read(self, key: Key, uid: str) -> None:
        if (key, uid) not in self._reads:
            self._reads[key, uid] = asyncio.create_task(self._read(key, uid))
        await asyncio.shield(self._reads[key, uid])

    async def _read(self, key: Key, uid: str) -> None:
        try:
            body = await self._api.get(key._replace(kind=self._paths[key.kind]), False)
            if (key, uid) not in self._bodies:
                self._keep(key, uid, body if body and body["metadata"]["uid"] == uid else None)
        finally:
            del self._reads[key, uid]

    def _keep(self, key: Key, uid: str, body: Json | None) -> None:
        self._bodies.pop((key, uid), None)
        self._bodies[key, uid] = body
        if len(self._bodies) > _BODIES_KEPT:
            del self._bodies[next(iter(self._bodies))]

    async def watch(self, client: Client, listed: Collection[str], namespaces: Collection[str]) -> None:
        scopes: list[str | None] = [*namespaces] or [None]
        self._troubles = {(path, scope): f"{path} is not listed yet" for path in listed for scope in scopes}
        await asyncio.gather(*(self._follow(client, *stream) for stream in list(self._troubles)))

    async def _follow(self, client: Client, path: str, scope: str | None) -> None:
        while True:
            try:
                await self._list_and_watch(client, path, scope)
            except ApiError as error:
                cause = "is not installed" if error.status == 404 else f"cannot be listed (HTTP {error.status})"
                self._report(path, scope, f"{path} {cause}")
            except (aiohttp.ClientError, OSError) as error:
                logger.debug("the watch of %s broke: %r", path, error)
            await asyncio.sleep(_RETRY_SECONDS)

    def _report(self, path: str, scope: str | None, trouble: str | None) -> None:
        if self._troubles.pop((path, scope), None) != trouble:
            self._revision += 1
            asyncio.get_running_loop().call_soon(self._cache.put, Seen(LISTED_KINDS, "", self._revision))
        if trouble:
            self._troubles[path, scope] = trouble

    async def _list_and_watch(self, client: Client, path: str, scope: str | None) -> None:
        api_version, _, plural = path.rpartition("/")
        served = await client.request("GET", collection_path(path, None).rpartition("/")[0])
        names = [item["kind"] for item in served["resources"] if item["name"] == plural and item["namespaced"]]
        if not names:
            self._report(path, scope, f"{path} is not installed as a namespaced kind")
            return
        kind, address = resource_kind(api_version, names[0]), collection_path(path, scope)
        records: list[Seen] = []
        meta: Json = {"continue": ""}
        while "continue" in meta:
            query = urlencode({"limit": 500, "continue": meta["continue"]})
            page = await client.request("GET", f"{address}?{query}", accept=METADATA_LIST)
            records += (_record(kind, item) for item in page["items"] or ())
            meta = {name: value for name, value in page["metadata"].items() if value}
        self._paths[kind], version = path, meta["resourceVersion"]
        self._bodies = {held: body for held, body in self._bodies.items() if held[0].kind != kind}
        self._cache.replace(kind, scope, records)
        self._report(path, scope, None)
        timeout = aiohttp.ClientTimeout(sock_connect=5, sock_read=180)
        while True:
            url = URL(client.credentials.server.rstrip("/") + address)
            url = url.with_query(watch="true", allowWatchBookmarks="true", resourceVersion=version)
            async with await client.open("GET", url, {"Accept": "application/json"}, timeout=timeout) as response:
                if response.status != 200:
                    return
                pending = b""
                async for data in response.content.iter_any():
                    *lines, pending = (pending + data).split(b"\n")
                    for event in map(decoding.loads, lines):
                        if event["type"] == "ERROR":
                            return
                        version = event["object"]["metadata"]["resourceVersion"]
                        if event["type"] != "BOOKMARK":
                            self._take(kind, event)
            await asyncio.sleep(0.1)

    def _take(self, kind: str, event: Json) -> None:
        seen = _record(kind, event["object"])
        if seen.key in self._wanted:
            self._keep(seen.key, seen.uid, event["object"])
        if event["type"] == "DELETED":
            self._wanted.discard(seen.key)
            self._cache.remove(seen)
        else:
            self._cache.put(seen)


def _record(kind: str, body: Json) -> Seen:
    meta = body["metadata"]
    return Seen(Key(kind, meta["namespace"], meta["name"]), meta["uid"], int(meta["resourceVersion"]))
