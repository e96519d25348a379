"""The kinds in `--watch`, for `waitForResource`. An object's body is kept only while a run waits for that object."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Reason
from latchwork.controller.cache.objects import Cache
from latchwork.controller.cache.streams import Stream, Watched
from latchwork.controller.scheduling.timers import Timers
from latchwork.engine.cluster_view import NeedsLookup
from latchwork.kube.api import Api
from latchwork.model.keys import LISTED_KINDS, Key, resource_kind
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import compact

_SWEEP_SECONDS = 60
_UNLISTED = "its first list is under way"


class Resources:
    """Tells a waiting step whether its kind is being watched, and what its object holds."""

    def __init__(self, api: Api, cache: Cache, timers: Timers) -> None:
        self._api, self._cache, self._timers, self._revision = api, cache, timers, 0
        self._paths: dict[str, str] = {}
        # Why a kind in `--watch` is not being watched, keyed by kind and namespace.
        self._troubles: dict[tuple[str, str | None], str] = {}
        self._with_bodies: set[Key] = set()
        self._reads: dict[Key, asyncio.Task[None]] = {}
        self.waiters: Callable[[Key], Collection[object]] = lambda key: ()

    def trouble(self, api_version: str, kind: str, namespace: str) -> str | None:
        """Returns why the kind is not being watched now, or None. Fails the step if the kind is not in `--watch`."""
        path = self._paths.get(resource_kind(api_version, kind))
        for (listed, scope), trouble in self._troubles.items():
            unresolved = listed.rpartition("/")[0] == api_version and listed not in self._paths.values()
            if scope in (None, namespace) and (listed == path if path else unresolved):
                if trouble is _UNLISTED:
                    raise NeedsLookup(partial(asyncio.sleep, 0.5))
                return trouble
        if path is None:
            advice = f"ask the administrator to list it, with --watch {api_version}/PLURAL or the chart's `watch`"
            cause = "Secrets are never watched" if kind == "Secret" else advice
            raise StepFailure(Reason.INVALID_REFERENCE, f"the kind {api_version} {kind} is not allowed: {cause}")
        return None

    def body(self, snapshot: Snapshot) -> Json | None:
        """Returns the object's body, or None if the object was deleted before any run waited for it."""
        if snapshot.raw:
            return snapshot.body()
        if self._cache.get(snapshot.key) is snapshot:
            raise NeedsLookup(partial(self._share_read, snapshot))
        return None

    async def _share_read(self, snapshot: Snapshot) -> None:
        if snapshot.key not in self._reads:
            self._reads[snapshot.key] = asyncio.create_task(self._read(snapshot))
        await asyncio.shield(self._reads[snapshot.key])

    async def _read(self, snapshot: Snapshot) -> None:
        try:
            body = await self._api.get(snapshot.key._replace(kind=self._paths[snapshot.key.kind]))
        finally:
            del self._reads[snapshot.key]
        if body and body["metadata"]["uid"] == snapshot.uid:
            self.keep_body(snapshot, body)
        else:
            self._cache.remove(snapshot)

    def keep_body(self, snapshot: Snapshot, body: Json) -> None:
        snapshot.raw = compact(body)
        if not self._with_bodies:
            self._timers.after(self, _SWEEP_SECONDS, self._drop_unwanted_bodies)
        self._with_bodies.add(snapshot.key)

    def _drop_unwanted_bodies(self) -> None:
        for key in [key for key in self._with_bodies if not self.waiters(key)]:
            self._with_bodies.remove(key)
            if snapshot := self._cache.get(key):
                snapshot.raw = b""
        if self._with_bodies:
            self._timers.after(self, _SWEEP_SECONDS, self._drop_unwanted_bodies)

    def streams(self, listed: Collection[str], scopes: Collection[str | None]) -> list[Stream]:
        """Creates the streams for the kinds in `--watch`. A wait on such a kind is held back until its first list."""
        self._troubles = {(path, scope): _UNLISTED for path in listed for scope in scopes}
        return [_ResourceStream(self, path, scope, self._cache) for path, scope in self._troubles]

    def add_kind(self, kind: str, path: str) -> None:
        self._paths[kind] = path

    def set_trouble(self, path: str, scope: str | None, trouble: str | None) -> None:
        if self._troubles.pop((path, scope), None) != trouble:
            self._revision += 1
            asyncio.get_running_loop().call_soon(self._cache.put, Snapshot(LISTED_KINDS, "", self._revision))
        if trouble:
            self._troubles[path, scope] = trouble


class _ResourceStream(Stream):
    """The stream of a kind in `--watch`. Such a kind may be uninstalled, so its trouble is shown on waiting runs."""

    def __init__(self, resources: Resources, path: str, namespace: str | None, cache: Cache) -> None:
        super().__init__(Watched(path, ordered=True), namespace, cache)
        self._resources, self._kind = resources, ""

    @property
    def is_silent(self) -> bool:
        return False

    @property
    def is_current(self) -> bool:
        """Only a missing right to watch makes the operator unready. Any other trouble affects this kind alone."""
        return not self.is_watch_refused

    @property
    def lists_metadata_only(self) -> bool:
        return True

    def set_trouble(self, trouble: str | None, is_watch_refused: bool = False) -> None:
        super().set_trouble(trouble, is_watch_refused)
        self._resources.set_trouble(self.watched.kind, self.namespace, trouble and f"{self.watched.kind} {trouble}")

    def on_discovered(self, kind_name: str) -> None:
        self._kind = resource_kind(self.watched.kind.rpartition("/")[0], kind_name)
        self._resources.add_kind(self._kind, self.watched.kind)

    def record(self, body: Json) -> Snapshot:
        meta = body["metadata"]
        return Snapshot(Key(self._kind, meta["namespace"], meta["name"]), meta["uid"], int(meta["resourceVersion"]))

    def _replace(self, listed: list[Snapshot]) -> None:
        self.cache.replace(self._kind, self.namespace, listed)

    def _apply(self, event: Json) -> None:
        snapshot = self.record(event["object"])
        if self._resources.waiters(snapshot.key):
            self._resources.keep_body(snapshot, event["object"])
        (self.cache.remove if event["type"] == "DELETED" else self.cache.put)(snapshot)
