"""The store that needs no database: large values and logs in WorkflowChunks, beside the objects that use them.

A log's newest entries are its tail, in the checkpoint. A full tail becomes a page in a chunk. Every status names each
page, so pages are bound into volumes, which keeps that list short.

etcd stores a whole object on every write. So while a large run collects results, its checkpoint is extended instead:
each batch of results is one small chunk, numbered under a name that the checkpoint gives. Creating that chunk is the
compare-and-swap, and the next status write takes the results in.

etcd is shared, so a run retains only the newest 256 KiB of its history's details: replaced outputs and tracebacks.
"""

import zlib
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.limits import MAX_INLINE_BYTES
from latchwork.api.names import CHUNKS
from latchwork.api.phases import Reason
from latchwork.kube.api import Api, ApiError
from latchwork.kube.chunks import is_chunk_name, unpack
from latchwork.model.checkpoint.fields import NOTHING
from latchwork.model.checkpoint.log import Archive, Log
from latchwork.model.history.entries import DETAIL_LOG, HISTORY_LOG
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import Part, Value
from latchwork.store.chunks import Chunks, Timers
from latchwork.store.interface import Placement

# A key this large gets a part of its own, so that replacing it rewrites nothing else.
_OWN_PART_BYTES = 128 * 2**10
_LEFT_INLINE_BYTES = 32 * 2**10
_PAGE_BYTES, _VOLUME_BYTES = 8 * 2**10, 256 * 2**10
# A status names the fewest chunks with as many loose pages as volumes, so a log's first volumes are half the size.
_FIRST_VOLUMES = 16
_DETAIL_BYTES, _DETAIL_PAGE_BYTES = 256 * 2**10, 64 * 2**10
# How much of each of the history's logs stays in the status while a quota refuses chunks.
_REFUSED_HISTORY_BYTES = 64 * 2**10
_MAX_EXTENSION_LENGTH, _MAX_CHANGE_BYTES = 64, 512 * 2**10
# Stands where other chunks have the hash of their content.
_EXTENSION_HASH = "0" * 16
# The chunks of an extension are collected within this time of the last one's creation.
_EXTENSION_SECONDS = 10


class ClusterStore:
    """Implements `Store`."""

    def __init__(self, api: Api, timers: Timers) -> None:
        self._api, self._timers, self._chunks = api, timers, Chunks(api, timers)

    async def offload(self, owner: Snapshot, version: int, value: Value, placement: Placement) -> Value:
        everything = placement is Placement.ALL_OUTSIDE
        if not value.inline or (value.fits and not everything):
            return value
        left_inline = 0 if everything else min(_LEFT_INLINE_BYTES, (value.inline_limit or MAX_INLINE_BYTES) // 4)
        inline, batches = _split(value.inline, left_inline)
        as_it_is = value.with_inline_limit(MAX_INLINE_BYTES)
        parts = await self._write(owner, version, batches, placement.needs_chunks(not as_it_is.fits))
        return as_it_is if parts is None else value.with_new_parts(inline, parts)

    async def load(self, namespace: str, value: Value) -> None:
        value.load([await self._chunks.read(namespace, part.chunks) for part in value.parts])

    async def _write(self, owner: Snapshot, version: int, batches: list[Json], is_needed: bool) -> list[Part] | None:
        """Returns None if a quota refuses chunks that would only have made the status smaller."""
        try:
            return [await self._chunks.write(owner, version, batch) for batch in batches]
        except ApiError as error:
            if not error.over_quota:
                raise
            self._note("refused", owner)
            if not is_needed:
                return None
            if ("extended", owner.key.namespace) in self._timers:
                raise  # The chunks of extensions may be what fills the quota, and they are about to go.
            cause = error.message.partition("forbidden: ")[2] or error.message
            message = (
                f"a value above {MAX_INLINE_BYTES // 1024} KiB needs WorkflowChunks, and the namespace has {cause}"
            )
            raise StepFailure(Reason.LIMIT_EXCEEDED, message) from None

    def _note(self, event: str, owner: Snapshot) -> None:
        """Remembers for a while that a checkpoint in a namespace was extended, or that its quota refused a chunk."""
        self._timers.after((event, owner.key.namespace), _EXTENSION_SECONDS, lambda: None)

    async def flush(self, owner: Snapshot, version: int, name: str, log: Log, placement: Placement) -> Log:
        archive, tail, size = log.archive, log.tail, len(orjson.dumps(dict(log.tail)))
        if not tail or (placement is not Placement.ALL_OUTSIDE and size <= _PAGE_BYTES):
            return Log(_newest_pages(archive, _DETAIL_BYTES - size) if name == DETAIL_LOG else archive, tail)
        if name == DETAIL_LOG:
            longer = await self._archive_details(owner, version, archive, tail)
        else:
            is_needed = name != HISTORY_LOG and placement.needs_chunks(size > MAX_INLINE_BYTES)
            longer = await self._archive(owner, version, archive, dict(tail), size, is_needed)
        if longer:
            # The engine never reads the history, so its pages need not stay in memory.
            return Log(Archive(longer.location) if name == HISTORY_LOG else longer)
        if name in (HISTORY_LOG, DETAIL_LOG):
            tail = NOTHING if placement is Placement.ALL_OUTSIDE else _newest(tail, _REFUSED_HISTORY_BYTES)
        return Log(archive, tail)

    async def _archive_details(
        self, owner: Snapshot, version: int, archive: Archive, tail: Mapping[str, Any]
    ) -> Archive | None:
        """Adds the tail in small pages, which are never bound, because the oldest are dropped one at a time."""
        batches: list[Json] = []
        sizes: list[int] = []
        for digest, detail in _newest(tail, _DETAIL_BYTES).items():
            size = _entry_size(digest, detail)
            if not batches or sizes[-1] + size > _DETAIL_PAGE_BYTES:
                batches.append({})
                sizes.append(0)
            batches[-1][digest], sizes[-1] = detail, sizes[-1] + size
        if (parts := await self._write(owner, version, batches, is_needed=False)) is None:
            return None
        added = [Value({}, (part,), size).ref() for part, size in zip(parts, sizes, strict=True)]
        return _newest_pages(Archive({"pages": [*archive.location.get("pages", ()), *added]}), _DETAIL_BYTES)

    async def _archive(
        self, owner: Snapshot, version: int, archive: Archive, tail: Json, size: int, is_needed: bool
    ) -> Archive | None:
        """The archive with the tail as one more page, or bound with the loose pages before it into a volume."""
        pages, content = list(archive.location.get("pages", ())), tail
        loose = len(pages)
        while loose and pages[loose - 1].get("bytes", 0) < _VOLUME_BYTES // 2:
            loose -= 1
        volume_bytes = _VOLUME_BYTES // 2 if loose < _FIRST_VOLUMES else _VOLUME_BYTES
        if (together := size + sum(page.get("bytes", 0) for page in pages[loose:])) >= volume_bytes:
            content, size = await self._read_pages(owner.key.namespace, pages[loose:]) | tail, together
            del pages[loose:]
        parts = await self._write(owner, version, _batches(content, size), is_needed)
        if parts is None:
            return None
        entries = None if archive.entries is None else archive.entries | tail
        return Archive({"pages": [*pages, Value({}, tuple(parts), size).ref()]}, entries)

    async def read_archive(self, namespace: str, archive: Archive) -> None:
        archive.entries = await self._read_pages(namespace, archive.location.get("pages", []))

    async def read_pages(self, namespace: str, log: Log) -> AsyncIterator[Json]:
        for page in map(Value.from_ref, log.archive.location.get("pages", ())):
            for part in page.parts:
                yield await self._chunks.read(namespace, part.chunks)
        yield dict(log.tail)

    async def _read_pages(self, namespace: str, pages: list[Json]) -> Json:
        entries: Json = {}
        for page in map(Value.from_ref, pages):
            await self.load(namespace, page)
            entries |= page.data
        return entries

    def extension_name(self, owner: Snapshot, version: int) -> str:
        return f"{owner.uid}.{version}.{_EXTENSION_HASH}"

    async def extend(self, owner: Snapshot, name: str, position: int, change: Json) -> bool:
        if position >= _MAX_EXTENSION_LENGTH or ("refused", owner.key.namespace) in self._timers:
            return False
        encoded = orjson.dumps(change, default=dict)
        if len(encoded) > _MAX_CHANGE_BYTES:
            return False
        try:
            await self._chunks.create(owner, f"{name}.{position}", zlib.compress(encoded, 1))
        except ApiError as error:
            # Whether or not the chunk exists now, the status write ends the extension that it would belong to.
            if error.over_quota:
                self._note("refused", owner)
            return False
        self._note("extended", owner)
        return True

    async def read_extension(self, namespace: str, name: str) -> list[Json]:
        """Ends before a chunk that is missing or damaged. The actions that it recorded run again under their keys."""
        changes: list[Json] = []
        with suppress(StepFailure):
            while is_chunk_name(chunk_name := f"{name}.{len(changes)}") and len(changes) < _MAX_EXTENSION_LENGTH:
                if (chunk := await self._api.get(Key(CHUNKS, namespace, chunk_name))) is None:
                    break
                changes.append(unpack([chunk_name], [chunk["spec"]["data"]], has_hash=False))
        return changes


def _batches(entries: Json, size: int) -> list[Json]:
    """Splits a page that got very many entries at once, so that a reader of one part holds little in memory."""
    if size <= 2 * _VOLUME_BYTES:
        return [entries]
    batches, room = list[Json](), 0
    # Positions are numbers, and a part that was read back has them in the order of their text.
    for key in sorted(entries, key=lambda key: (len(key), key)):
        if room <= 0:
            batches, room = [*batches, {}], _VOLUME_BYTES
        batches[-1][key] = entries[key]
        room -= _entry_size(key, entries[key])
    return batches


def _entry_size(key: str, entry: Any) -> int:
    return len(key) + len(orjson.dumps(entry)) + len('"":,')


def _newest(entries: Mapping[str, Any], room: int) -> Json:
    """The newest entries that fit together. One that could never fit is passed over, and displaces no other."""
    kept, left = [], room
    for key in reversed(list(entries)):
        if (size := _entry_size(key, entries[key])) <= room:
            if (left := left - size) < 0:
                break
            kept.append(key)
    return {key: entries[key] for key in reversed(kept)}


def _newest_pages(archive: Archive, room: int) -> Archive:
    pages = list(archive.location.get("pages", ()))
    while pages and sum(page["bytes"] for page in pages) > room:
        del pages[0]
    return Archive({"pages": pages}) if pages else Archive(entries={})


def _split(inline: Json, left_inline: int) -> tuple[Json, list[Json]]:
    """The small keys that stay inline, up to `left_inline` bytes, and the batches of the others."""
    kept, rest, batches = dict[str, object](), dict[str, object](), []
    for key, content in inline.items():
        size = _entry_size(key, content)
        if size >= _OWN_PART_BYTES:
            batches.append({key: content})
        elif size <= left_inline:
            kept[key], left_inline = content, left_inline - size
        else:
            rest[key] = content
    return kept, [*batches, rest] if rest else batches
