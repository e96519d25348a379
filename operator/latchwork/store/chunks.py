"""Creates and reads WorkflowChunks.

A chunk is named for the version of its owner that it was written from. So only the status write that follows that
version can begin to use it, and once the owner has moved on without it, it is garbage for good.
"""

import asyncio
import base64
import zlib
from collections.abc import Callable, Hashable
from typing import Protocol

from latchwork.api.base import Json
from latchwork.api.kinds import WORKFLOW_CHUNK
from latchwork.api.names import API_VERSION, BYTES_LABEL, CHUNKS, OWNER_KIND_LABEL, OWNER_LABEL
from latchwork.kube.api import Api, ApiError
from latchwork.kube.chunks import digest, read_part
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import Part, encode

CHUNK_BYTES = 720 * 2**10
# The parts that were read last are kept for a while, because a group's members all ask for the same ones.
_SHARED_PARTS, _SHARED_SECONDS = 8, 5
_READS_AT_ONCE = 8


class Timers(Protocol):
    """The part of the controller's timers that a store uses."""

    def after(self, name: Hashable, delay: float, callback: Callable[[], None]) -> None: ...

    def __contains__(self, name: Hashable) -> bool: ...


class Chunks:
    """Writes JSON objects as chunks, and reads them back."""

    def __init__(self, api: Api, timers: Timers) -> None:
        self._api, self._timers = api, timers
        self._shared: dict[tuple[str, tuple[str, ...]], asyncio.Future[Json]] = {}
        self._reading = asyncio.Semaphore(_READS_AT_ONCE)

    async def write(self, owner: Snapshot, version: int, content: Json) -> Part:
        packed = await asyncio.to_thread(zlib.compress, encode(content), 1)
        stem, names = f"{owner.uid}.{version}.{digest(packed)}", []
        for number, start in enumerate(range(0, len(packed), CHUNK_BYTES)):
            names.append(f"{stem}.{number}")
            try:
                await self.create(owner, names[-1], packed[start : start + CHUNK_BYTES])
            except ApiError as error:
                if error.invalid and not error.too_large:
                    # A chunk always fits its schema, so this is a policy's refusal, which is waited out like a 403.
                    raise ApiError(403, error.message) from None
                if not await self._is_stored_already(owner.key.sibling(CHUNKS, names[-1]), error):
                    raise
        return Part(tuple(names), content.keys())

    async def _is_stored_already(self, key: Key, error: ApiError) -> bool:
        """A quota is checked first, so it also refuses a chunk that an earlier try has stored."""
        if error.over_quota:
            return await self._api.get(key, metadata_only=True) is not None
        return error.status == 409 and "already exists" in error.message

    async def create(self, owner: Snapshot, name: str, piece: bytes) -> None:
        data = base64.b64encode(piece).decode()
        labels = {OWNER_LABEL: owner.key.name, OWNER_KIND_LABEL: owner.key.kind, BYTES_LABEL: str(len(data))}
        manifest = {
            "apiVersion": API_VERSION,
            "kind": WORKFLOW_CHUNK.name,
            "metadata": {"name": name, "labels": labels},
            "spec": {"data": data},
        }
        await self._api.create(owner.key.sibling(CHUNKS, name), manifest)

    async def read(self, namespace: str, chunks: tuple[str, ...]) -> Json:
        name = namespace, chunks
        reading = self._shared.get(name)
        if reading is None or (reading.done() and (reading.cancelled() or reading.exception())):
            reading = self._shared[name] = asyncio.ensure_future(self._read(namespace, chunks))
            if len(self._shared) > _SHARED_PARTS:
                del self._shared[next(iter(self._shared))]
        self._timers.after("shared parts", _SHARED_SECONDS, self._shared.clear)
        return await asyncio.shield(reading)

    async def _read(self, namespace: str, chunks: tuple[str, ...]) -> Json:
        async with self._reading:
            return await read_part(lambda name: self._api.get(Key(CHUNKS, namespace, name)), chunks)
