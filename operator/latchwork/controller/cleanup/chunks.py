"""Removes the chunks that nothing uses.

Owner references cannot do this: a group's members share its chunks even when orphaned, and a deleted run's result
must last until its waiters have taken it.
"""

from collections.abc import Hashable, Iterable
from functools import partial

from latchwork.api.names import CHUNKS, GROUPS, OWNER_KIND_LABEL, OWNER_LABEL, TRIGGERS, WORKFLOWS
from latchwork.controller.cache.index import Index
from latchwork.controller.cache.objects import Cache
from latchwork.controller.scheduling.queue import Priority, Queue
from latchwork.controller.scheduling.timers import Timers
from latchwork.kube.api import Api, ApiError
from latchwork.kube.chunks import written_from
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot

# The delay before a check, so that a child that is being created can appear with its references to chunks.
_SETTLE_SECONDS = 1
_RECHECK_SECONDS, _RETRY_SECONDS = 3, 10


class ChunkCollector:
    """Tracks what uses each chunk, and deletes a chunk that is unused and that no pending write can refer to."""

    def __init__(self, api: Api, cache: Cache, queue: Queue, timers: Timers) -> None:
        self._api, self._cache, self._queue, self._timers = api, cache, queue, timers
        self._uses: Index[Hashable, Key] = Index()

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        if new and new.key.kind == CHUNKS:
            self._check_later(new.key, _SETTLE_SECONDS)
        elif new and new.unreadable:
            self.hold(new.uid, new)
        elif (old.chunks if old else ()) != (new.chunks if new else ()) or (old and old.unreadable):
            user = new or old
            assert user
            used = set(_chunks(new)) if new else set()
            self._uses.add(user.uid, used)
            self.release(user.uid, used)

    def hold(self, user: Hashable, snapshot: Snapshot) -> None:
        self._uses.add(user, _chunks(snapshot))

    def release(self, user: Hashable, kept: Iterable[Key] = ()) -> None:
        for key in sorted(self._uses.keep_only(user, set(kept))):
            self._check_later(key, _SETTLE_SECONDS)

    def _check_later(self, key: Key, delay: float) -> None:
        if not self._uses.sources(key):
            collect = partial(self._collect, key)
            self._timers.after(key, delay, partial(self._queue.submit, key.namespace, Priority.BULK, collect))

    async def _collect(self, key: Key) -> None:
        chunk = self._cache.get(key)
        if chunk is None or self._uses.sources(key):
            return
        try:
            if not await self._owner_has_moved_on(chunk):
                self._check_later(key, _RECHECK_SECONDS)
            elif not self._uses.sources(key):
                await self._api.delete(key, chunk.uid)
        except ApiError as error:
            if not error.outdated:
                self._check_later(key, _RETRY_SECONDS)
        except ValueError:
            pass  # The chunk's name is not one that the operator makes, so the chunk is left alone.

    async def _owner_has_moved_on(self, chunk: Snapshot) -> bool:
        """Whether the chunk's owner is gone, or is past the version for which the chunk was written."""
        uid, version = written_from(chunk.key.name)
        stated = chunk.labels.get(OWNER_KIND_LABEL, "")
        kind = stated if stated in (GROUPS, TRIGGERS) else WORKFLOWS
        key = chunk.key.sibling(kind, chunk.labels.get(OWNER_LABEL) or "-")
        owner = self._cache.get(key)
        # Keep the chunks of a wholly or partly unreadable owner, which may use them in a way unknown to this release.
        if owner and owner.is_left_alone:
            return False
        # Keep a chunk that extends a log while the checkpoint contains the chunk's name without its final number.
        if owner and chunk.key.name.rpartition(".")[0].encode() in owner.raw:
            return False
        if owner and owner.uid == uid:
            return owner.version > version
        stored = await self._api.get(key, metadata_only=True)
        # An object of the same name may be this run restored from a backup. Wait until that object is in the cache,
        # where the chunks that it uses are counted.
        return stored is None or (owner is not None and owner.uid == stored["metadata"]["uid"])


def _chunks(snapshot: Snapshot) -> Iterable[Key]:
    return (snapshot.key.sibling(CHUNKS, name) for name in snapshot.chunks)
