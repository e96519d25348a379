"""Large values, kept in WorkflowChunks beside the objects that use them.

A chunk is named `OWNER_UID.VERSION.HASH.N`, for the version of its owner that it was written from. So only the write
that follows that version can begin to use it, and once its owner has moved on without it, it is garbage for good.
"""

import asyncio
import base64
import zlib

import orjson

from latchwork.api.base import Json
from latchwork.api.kinds import WORKFLOW_CHUNK
from latchwork.api.limits import MAX_INLINE_BYTES
from latchwork.api.names import API_VERSION, BYTES_LABEL, CHUNKS, OWNER_KIND_LABEL, OWNER_LABEL
from latchwork.api.phases import Reason
from latchwork.controller.timers import Timers
from latchwork.engine.failure import StepFailure
from latchwork.engine.seen import Key, Seen
from latchwork.engine.values import Part, Value, encode
from latchwork.kube.api import Api, ApiError
from latchwork.kube.chunks import digest, unpack

_CHUNK_BYTES = 720 * 2**10
_OWN_PART_BYTES = 128 * 2**10
_LEFT_INLINE_BYTES = 32 * 2**10
_SHARED_PARTS, _SHARED_SECONDS = 8, 5


def written_from(chunk: str) -> tuple[str, int]:
    """The UID and version of the owner."""
    uid, version, _, _ = chunk.split(".")
    return uid, int(version)


class Storage:
    def __init__(self, api: Api, timers: Timers) -> None:
        self._api, self._timers = api, timers
        # The parts that were read last, which a group's members are likely to ask for again.
        self._shared: dict[tuple[str, tuple[str, ...]], asyncio.Future[Json]] = {}
        self._reading = asyncio.Semaphore(8)

    async def stow(self, owner: Seen, version: int, value: Value, everything: bool = False) -> Value:
        """The same value, with whatever may not stay in its owner's object stored outside."""
        everything = everything or value.sealed
        if not value.inline or (value.fits and not everything):
            return value
        batches: list[Json] = []
        rest: Json = {}
        for key, content in value.inline.items():
            if not everything and len(orjson.dumps(content)) >= _OWN_PART_BYTES:
                batches.append({key: content})
            else:
                rest[key] = content
        if rest and (everything or len(orjson.dumps(rest)) > _LEFT_INLINE_BYTES):
            batches, rest = [*batches, rest], {}
        parts = [await self._write(owner, version, batch) for batch in batches]
        return value.with_layout(rest, (*value.parts, *parts))

    async def _write(self, owner: Seen, version: int, batch: Json) -> Part:
        packed = await asyncio.to_thread(zlib.compress, encode(batch), 1)
        stem = f"{owner.uid}.{version}.{digest(packed)}"
        labels = {OWNER_LABEL: owner.key.name, OWNER_KIND_LABEL: owner.key.kind}
        names = []
        for number, start in enumerate(range(0, len(packed), _CHUNK_BYTES)):
            names.append(f"{stem}.{number}")
            data = base64.b64encode(packed[start : start + _CHUNK_BYTES]).decode()
            manifest = {
                "apiVersion": API_VERSION,
                "kind": WORKFLOW_CHUNK.name,
                "metadata": {"name": names[-1], "labels": labels | {BYTES_LABEL: str(len(data))}},
                "spec": {"data": data},
            }
            await self._create(owner.key.sibling(CHUNKS, names[-1]), manifest)
        return Part(tuple(names), frozenset(batch))

    async def _create(self, key: Key, manifest: Json) -> None:
        try:
            await self._api.create(key, manifest)
        except ApiError as error:
            # A quota is checked first, so it also refuses a chunk that an earlier try has stored.
            if error.over_quota and not await self._api.get(key, metadata_only=True):
                cause = error.message.partition("forbidden: ")[2] or error.message
                message = (
                    f"a value above {MAX_INLINE_BYTES // 1024} KiB needs WorkflowChunks, and the namespace has {cause}"
                )
                raise StepFailure(Reason.LIMIT_EXCEEDED, message) from None
            if not error.over_quota and (error.status != 409 or "already exists" not in error.message):
                raise

    async def load(self, namespace: str, value: Value) -> None:
        value.load([await asyncio.shield(self._part(namespace, part.chunks)) for part in value.parts])

    def _part(self, namespace: str, chunks: tuple[str, ...]) -> asyncio.Future[Json]:
        name = namespace, chunks
        reading = self._shared.get(name)
        if reading is None or (reading.done() and (reading.cancelled() or reading.exception())):
            reading = self._shared[name] = asyncio.ensure_future(self._read(namespace, chunks))
            if len(self._shared) > _SHARED_PARTS:
                del self._shared[next(iter(self._shared))]
        self._timers.after("shared parts", _SHARED_SECONDS, self._shared.clear)
        return reading

    async def _read(self, namespace: str, chunks: tuple[str, ...]) -> Json:
        async with self._reading:
            pieces = []
            for name in chunks:
                chunk = await self._api.get(Key(CHUNKS, namespace, name)) if _is_chunk_name(name) else None
                if chunk is None:
                    raise StepFailure(Reason.STATE_UNREADABLE, f"the WorkflowChunk {name} is missing")
                pieces.append(chunk["spec"]["data"])
            try:
                return await asyncio.to_thread(unpack, chunks, pieces)
            except (ValueError, zlib.error):
                raise StepFailure(Reason.STATE_UNREADABLE, f"the WorkflowChunk {chunks[0]} is damaged") from None


def _is_chunk_name(name: str) -> bool:
    """A reference can come from an annotation, and must not lead to any other path."""
    return name.count(".") == 3 and name.isascii() and name.replace(".", "").replace("-", "").isalnum()
