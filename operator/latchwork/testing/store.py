"""An API server in memory: versions, UIDs, preconditions, the status subresource, watches and garbage collection."""

import uuid
from collections.abc import Callable, Sequence
from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.kinds import KINDS
from latchwork.api.times import timestamp, whole_seconds
from latchwork.controller.cache.index import Index
from latchwork.controller.scheduling.timers import Clock
from latchwork.kube.api import ApiError
from latchwork.model.keys import Key
from latchwork.model.values import encode

# Called with the type of event, the key and the body.
Watcher = Callable[[str, Key, bytes], object]
_MAX_OBJECT_BYTES = 1_572_000


class Store:
    """The Sandbox's objects, with the versions, watches and garbage collection of an API server."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.objects: dict[Key, bytes] = {}
        self.version = 0
        self.watchers: list[Watcher] = []
        self._owners: Index[Key, str] = Index()
        self._deleted: set[str] = set()

    def get(self, key: Key) -> Json | None:
        body: Json | None = orjson.loads(self.objects[key]) if key in self.objects else None
        return body

    def list(self, kind: str, namespace: str | None = None) -> Sequence[Json]:
        keys = sorted(key for key in self.objects if key.kind == kind and namespace in (None, key.namespace))
        return [orjson.loads(self.objects[key]) for key in keys]

    def create(self, key: Key, manifest: Json) -> None:
        if key in self.objects:
            raise ApiError(409, f'{key.kind} "{key.name}" already exists')
        made = {
            "name": key.name,
            "namespace": key.namespace,
            "uid": str(uuid.UUID(int=self.version + 1)),
            "generation": 1,
        }
        metadata = manifest["metadata"] | made | {"creationTimestamp": whole_seconds(timestamp(self._clock()))}
        has_status = key.kind in KINDS and KINDS[key.kind].status
        self._put(
            "ADDED",
            key,
            manifest | {"metadata": metadata} | ({"status": {"observedGeneration": -1}} if has_status else {}),
        )

    def replace_status(self, key: Key, uid: str, version: int | None, status: Json) -> int:
        body = self._current(key, uid, version)
        return self._put("MODIFIED", key, body | {"status": status})

    def patch(self, key: Key, uid: str | None, changes: Json) -> None:
        before = self._current(key, uid, changes.get("metadata", {}).get("resourceVersion"))
        after = patched(before, changes)
        if after.get("spec") != before.get("spec"):
            after["metadata"] = after["metadata"] | {"generation": before["metadata"]["generation"] + 1}
        self._put("MODIFIED", key, after)

    def delete(self, key: Key, uid: str | None = None, version: int | None = None) -> None:
        body = self._current(key, uid, version)
        self.version += 1
        body["metadata"]["resourceVersion"] = str(self.version)
        del self.objects[key]
        self._owners.keep_only(key)
        self._deleted.add(body["metadata"]["uid"])
        self._tell("DELETED", key, encode(body))
        for owned in list(self._owners.sources(body["metadata"]["uid"])):
            self.collect(owned, body["metadata"]["uid"])

    def collect(self, key: Key, owner: str) -> None:
        """Deletes an object whose owner has gone."""
        if key in self._owners.sources(owner):
            self.delete(key)

    def _current(self, key: Key, uid: str | None, version: int | str | None) -> Json:
        body = self.get(key)
        if body is None:
            raise ApiError(404, f'{key.kind} "{key.name}" not found')
        if uid not in (None, body["metadata"]["uid"]) or (
            version and str(version) != body["metadata"]["resourceVersion"]
        ):
            raise ApiError(409, "the object has been modified")
        return body

    def _put(self, event: str, key: Key, body: Json) -> int:
        if encode(body) == self.objects.get(key):
            return int(body["metadata"]["resourceVersion"])
        version = self.version + 1
        encoded = encode(body | {"metadata": body["metadata"] | {"resourceVersion": str(version)}})
        if len(encoded) > _MAX_OBJECT_BYTES:
            raise ApiError(500, "etcdserver: request is too large")
        self.version, self.objects[key] = version, encoded
        owners = [owner["uid"] for owner in body["metadata"].get("ownerReferences", ())]
        self._owners.add(key, owners)
        self._tell(event, key, encoded)
        for owner in self._deleted.intersection(owners):
            self.collect(key, owner)
        return version

    def _tell(self, event: str, key: Key, body: bytes) -> None:
        for watcher in self.watchers:
            watcher(event, key, body)


def patched(target: Any, patch: Any) -> Any:
    """Returns the target after a JSON merge patch."""
    if not isinstance(patch, dict):
        return patch
    target = target if isinstance(target, dict) else {}
    merged = target | {name: patched(target.get(name), value) for name, value in patch.items()}
    return {name: value for name, value in merged.items() if patch.get(name, ...) is not None}


class StoreApi:
    """The store, as the controller talks to it."""

    def __init__(self, store: Store) -> None:
        self.store = store

    async def call(self, request: Callable[[], Any], written: Key | None = None) -> Any:
        return request()

    async def get(self, key: Key, metadata_only: bool = False) -> Any:
        return await self.call(lambda: self.store.get(key))

    async def list(
        self, kind: str, namespace: str | None, *, labels: str = "", fields: str = "", metadata_only: bool = False
    ) -> Any:
        """Lists objects, obeying only the field selector for signals. Callers check labels again themselves."""
        run = fields.partition("spec.workflowName=")[2]
        listed = await self.call(lambda: self.store.list(kind, namespace))
        return [body for body in listed if not run or body["spec"]["workflowName"] == run]

    async def log_tail(self, pod: Key, container: str, lines: int) -> bytes:
        raise ApiError(404, "there are no pods in memory")

    async def create(self, key: Key, manifest: Json) -> None:
        await self.call(lambda: self.store.create(key, manifest), key)

    async def replace_status(self, key: Key, uid: str, version: int, status: bytes) -> Any:
        return await self.call(lambda: self.store.replace_status(key, uid, version, orjson.loads(status)), key)

    async def patch(self, key: Key, uid: str, changes: Json) -> None:
        await self.call(lambda: self.store.patch(key, uid, changes), key)

    async def delete(self, key: Key, uid: str, version: int | None = None) -> None:
        await self.call(lambda: self.store.delete(key, uid, version), key)
