"""Watches the kinds in `--watch`. They may come and go, so they are kept apart from kopf and from readiness."""

import asyncio
import logging
from collections.abc import Callable, Collection
from functools import partial
from urllib.parse import urlencode

import aiohttp
from yarl import URL

from latchwork.api.base import Json
from latchwork.api.phases import Reason
from latchwork.controller.cache import Cache
from latchwork.controller.timers import Timers
from latchwork.engine.failure import StepFailure
from latchwork.engine.seen import LISTED_KINDS, Key, Seen, resource_kind
from latchwork.engine.values import compact
from latchwork.engine.world import NotYet
from latchwork.kube import decoding
from latchwork.kube.api import Api, ApiError
from latchwork.kube.client import METADATA_LIST, Client, collection_path

logger = logging.getLogger(__name__)
_SWEEP_SECONDS = 60
_UNLISTED = "its first list is under way"
_RETRY_SECONDS = 3


class Resources:
    def __init__(self, api: Api, cache: Cache, timers: Timers) -> None:
        self._api, self._cache, self._timers, self._revision = api, cache, timers, 0
        self._paths: dict[str, str] = {}
        # By listed kind and namespace, why it is not being watched.
        self._troubles: dict[tuple[str, str | None], str] = {}
        self._with_bodies: set[Key] = set()
        self._reads: dict[Key, asyncio.Task[None]] = {}
        self.waiters: Callable[[Key], Collection[object]] = lambda key: ()

    def trouble(self, api_version: str, kind: str, namespace: str) -> str | None:
        path = self._paths.get(resource_kind(api_version, kind))
        for (listed, scope), trouble in self._troubles.items():
            unresolved = listed.rpartition("/")[0] == api_version and listed not in self._paths.values()
            if scope in (None, namespace) and (listed == path if path else unresolved):
                if trouble is _UNLISTED:
                    raise NotYet(partial(asyncio.sleep, 0.5))
                return trouble
        if path is None:
            advice = f"ask the administrator to list it, with --watch {api_version}/PLURAL or the chart's `watch`"
            cause = "Secrets are never watched" if kind == "Secret" else advice
            raise StepFailure(Reason.INVALID_REFERENCE, f"the kind {api_version} {kind} is not allowed: {cause}")
        return None

    def body(self, seen: Seen) -> Json | None:
        """None if it was deleted before anyone waited for it."""
        if seen.raw:
            return seen.body()
        if self._cache.get(seen.key) is seen:
            raise NotYet(partial(self._share_read, seen))
        return None

    async def _share_read(self, seen: Seen) -> None:
        if seen.key not in self._reads:
            self._reads[seen.key] = asyncio.create_task(self._read(seen))
        await asyncio.shield(self._reads[seen.key])

    async def _read(self, seen: Seen) -> None:
        try:
            body = await self._api.get(seen.key._replace(kind=self._paths[seen.key.kind]))
        finally:
            del self._reads[seen.key]
        if body and body["metadata"]["uid"] == seen.uid:
            self._keep(seen, body)
        else:
            self._cache.remove(seen)

    def _keep(self, seen: Seen, body: Json) -> None:
        seen.raw = compact(body)
        if not self._with_bodies:
            self._timers.after(self, _SWEEP_SECONDS, self._drop_unwanted_bodies)
        self._with_bodies.add(seen.key)

    def _drop_unwanted_bodies(self) -> None:
        for key in [key for key in self._with_bodies if not self.waiters(key)]:
            self._with_bodies.remove(key)
            if seen := self._cache.get(key):
                seen.raw = b""
        if self._with_bodies:
            self._timers.after(self, _SWEEP_SECONDS, self._drop_unwanted_bodies)

    async def watch(self, client: Client, listed: Collection[str], namespaces: Collection[str]) -> None:
        scopes: list[str | None] = [*namespaces] or [None]
        self._troubles = {(path, scope): _UNLISTED for path in listed for scope in scopes}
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
        if self.waiters(seen.key):
            self._keep(seen, event["object"])
        if event["type"] == "DELETED":
            self._cache.remove(seen)
        else:
            self._cache.put(seen)


def _record(kind: str, body: Json) -> Seen:
    meta = body["metadata"]
    return Seen(Key(kind, meta["namespace"], meta["name"]), meta["uid"], int(meta["resourceVersion"]))
