"""Reads a run together with what it refers to: its large values and its template."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.names import CHUNKS, TEMPLATES
from latchwork.client.connection import Connection
from latchwork.errors import ForbiddenError
from latchwork.kube.chunks import read_part
from latchwork.model.checkpoint.frame import Frame
from latchwork.model.definition.plan import Plan
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import Value
from latchwork.model.views.stored_run import DEFINITION_VALUE, StoredRun, parsed_plan, snapshot_of

T = TypeVar("T")


class Reader:
    """Reads each object at most once. An object that the user may not read is absent, and noted in `forbidden`."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._reads: dict[object, asyncio.Future[Any]] = {}
        self.forbidden: set[Key] = set()

    @property
    def reads(self) -> int:
        return len(self._reads)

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
        return snapshot_of(key.kind, body) if body else None

    async def open(self, owner: Key, value: Value) -> Json:
        """Returns the value's data, without any part that has been replaced meanwhile or cannot be read."""
        data: Json = {}
        for part in value.parts:
            with suppress(StepFailure):
                data |= await read_part(lambda name: self.body(owner.sibling(CHUNKS, name)), part.chunks)
        return data | value.inline

    async def input_of(self, run: StoredRun, frame: Frame) -> Json:
        """Returns the state that an open step sees."""
        wanted = run.input_of(frame)
        return wanted.assemble([await self.open(run.snapshot.key, value) for value in wanted.values])

    async def run(self, snapshot: Snapshot) -> StoredRun:
        """Reads a run, and its definition too if that is in chunks or only in a template."""
        run = StoredRun.of(snapshot)
        if run.plan is None and not snapshot.unreadable:
            copied = run.record.values.get(DEFINITION_VALUE)
            run.plan = parsed_plan(await self.open(snapshot.key, copied)) if copied else await self.plan(snapshot)
        return run

    async def plan(self, snapshot: Snapshot) -> Plan | None:
        """Returns the definition in a run's or group's spec, or its template's if that is unchanged since the start."""
        body = snapshot.body()
        spec, used = body["spec"], body.get("status", {}).get("template")
        if "templateName" not in spec:
            return parsed_plan(spec)
        template = await self.body(snapshot.key.sibling(TEMPLATES, spec["templateName"]))
        if not template or (used and used["generation"] != template["metadata"]["generation"]):
            return None
        # A template that was deleted and created again is back at its first generation.
        if used and template["metadata"]["creationTimestamp"][:19] > body["status"].get("startedAt", "9")[:19]:
            return None
        return parsed_plan(template["spec"])

    async def _once(self, name: object, read: Callable[[], Awaitable[T]]) -> T:
        if name not in self._reads:
            self._reads[name] = asyncio.ensure_future(read())
        result: T = await self._reads[name]
        return result
