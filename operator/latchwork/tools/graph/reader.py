"""The reads behind one graph. Each is made once, and what the user may not read is noted, not raised."""

import asyncio
import zlib
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import Any, TypeVar

import orjson

from latchwork.api.base import Json
from latchwork.api.names import CHUNKS, CRONS, GROUPS, ORIGIN_ANNOTATION, WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.client.connection import Connection
from latchwork.errors import ForbiddenError, NotFoundError, one_line
from latchwork.kube.chunks import unpack
from latchwork.kube.client import METADATA_LIST
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot, parse_snapshot
from latchwork.model.values import Value
from latchwork.tools.graph.hints import history_hint, spelling_hint

T = TypeVar("T")
# Each takes a pass over all the names of a namespace.
_MAX_GUESSES = 8


class Reader:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._reads: dict[object, asyncio.Future[Any]] = {}
        self._guesses = 0
        self.forbidden: set[Key] = set()

    @property
    def reads(self) -> int:
        return len(self._reads)

    async def root(self, name: str) -> Snapshot:
        """The run of that name, or else the group."""
        namespace = self._connection.namespace
        if body := await self._connection.get(WORKFLOWS, name):
            return parse_snapshot(WORKFLOWS, body)
        if group := await self.snapshot(Key(GROUPS, namespace, name)):
            return group
        hint = await self.hint(Key(WORKFLOWS, namespace, name))
        raise NotFoundError(one_line(f"there is no run or group named {name} in namespace {namespace}{hint}"))

    async def body(self, key: Key) -> Json | None:
        async def read() -> Json | None:
            try:
                return await self._connection.get(key.kind, key.name, key.namespace)
            except ForbiddenError:
                self.forbidden.add(key)
                return None

        return await self._once(key, read)

    async def snapshot(self, key: Key) -> Snapshot | None:
        body = await self.body(key)
        # `see` takes the annotations out of the metadata that it is given.
        return parse_snapshot(key.kind, body | {"metadata": dict(body["metadata"])}) if body else None

    async def open(self, owner: Key, value: Value) -> Json:
        """Less any part that has been replaced meanwhile, or cannot be read."""
        data: Json = {}
        for part in value.parts:
            chunks = await asyncio.gather(*(self.body(owner.sibling(CHUNKS, name)) for name in part.chunks))
            with suppress(ValueError, zlib.error):
                data |= unpack(part.chunks, [chunk["spec"]["data"] for chunk in chunks if chunk])
        return data | value.inline

    async def labelled(self, kind: str, namespace: str, labels: str) -> list[Json]:
        """Their metadata."""

        async def read() -> list[Json]:
            found = await self._connection.cached_list(kind, namespace, METADATA_LIST, labelSelector=labels)
            return [each["metadata"] for each in found.get("items") or ()]

        return await self._once((kind, namespace, "labelled", labels), read)

    async def phases(self, namespace: str, kind: str = WORKFLOWS) -> dict[str, str]:
        """By name."""

        async def read() -> dict[str, str]:
            table = await self._connection.table(kind, namespace)
            return {name: cells[0] or Phase.PENDING for name, cells in table.items()}

        return await self._once((kind, namespace, "phases", ""), read)

    async def hint(self, key: Key, but: Collection[Key] = ()) -> str:
        """What follows "does not exist": that a history limit removed it, or a close name other than those of `but`."""
        phases = await self.phases(key.namespace, key.kind)
        if key.kind == WORKFLOWS and (removed := history_hint(key.name, phases, await self._schedules(key.namespace))):
            return removed
        self._guesses += 1
        if self._guesses > _MAX_GUESSES:
            return ""
        excluded = {other.name for other in but if other[:2] == key[:2]}
        return spelling_hint(key.name, (name for name in phases if name not in excluded))

    async def _schedules(self, namespace: str) -> list[Json]:
        async def read() -> list[Json]:
            return (await self._connection.cached_list(CRONS, namespace, "application/json")).get("items") or []

        return await self._once((CRONS, namespace, "all", ""), read)

    async def _once(self, name: object, read: Callable[[], Awaitable[T]]) -> T:
        if name not in self._reads:
            self._reads[name] = asyncio.ensure_future(read())
        result: T = await self._reads[name]
        return result


def started_by(metadata: Json) -> str | None:
    """The ID of the run or group that made an object. Its labels give only a name, which may have been used before."""
    with suppress(KeyError, ValueError, TypeError):
        return str(orjson.loads(metadata["annotations"][ORIGIN_ANNOTATION])["by"])
    return None
