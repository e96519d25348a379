"""Deletes finished runs and groups when their time is up, unless something still needs them."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from latchwork.api.names import CRONS, JOB_OF_LABEL, JOBS, WORKFLOWS
from latchwork.api.times import instant
from latchwork.controller.cache.index import Index
from latchwork.controller.reconcile.lookups import Sources
from latchwork.controller.reconcile.reconciler import Reconciler
from latchwork.controller.reconcile.tracked import TrackedObject
from latchwork.controller.scheduling.queue import Priority
from latchwork.controller.scheduling.timers import Timers
from latchwork.kube.api import ApiError
from latchwork.model.family import member_states
from latchwork.model.family.ownership import is_owned_by
from latchwork.model.keys import UNKNOWN, Key
from latchwork.model.snapshot import Snapshot

_RECHECK_SECONDS, _RETRY_SECONDS = 0.2, 5
_DELETIONS_PER_CHECK = 100
# How many of a run's descendants are looked at in one iteration of the event loop.
_BATCH = 500


class TtlCleaner:
    """Applies TTLs and the history limits of schedules."""

    def __init__(self, sources: Sources, reconciler: Reconciler, timers: Timers) -> None:
        self._sources, self._reconciler, self._timers = sources, reconciler, timers
        # For each expired object, the object that last blocked its deletion. A change to the blocker starts a new
        # check.
        self._blocked_by: Index[Key, Key] = Index()
        # The runs that are beyond the history limits of each schedule.
        self._surplus: Index[TrackedObject, Key] = Index()

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        snapshot = new or old
        assert snapshot
        self.release(snapshot.key)
        if snapshot.ttl is not None or (old and old.ttl is not None):
            self._blocked_by.keep_only(snapshot.key)
            self._timers.at((snapshot.key, "ttl"), self._expiry(new), partial(self._check_soon, snapshot.key))

    def observe(self, tracked: TrackedObject) -> None:
        self.release(tracked.key)
        if tracked.key.kind == CRONS:
            surplus = tracked.record.surplus if tracked.record and not tracked.gone else ()
            self._surplus.keep_only(tracked, set(surplus))
            for key in surplus:
                if not self._surplus.sources(key):
                    self._surplus.add(tracked, [key])
                    self._check_soon(key)

    def release(self, blocker: Key) -> None:
        """Checks again the objects whose deletion `blocker` has held up."""
        for key in list(self._blocked_by.sources(blocker)):
            self._blocked_by.keep_only(key)
            self._timers.after((key, "ttl"), _RECHECK_SECONDS, partial(self._check_soon, key))

    def _check_soon(self, key: Key, asked_at: float | None = None) -> None:
        self._sources.queue.submit(
            key.namespace, Priority.BULK, partial(self._expire, key, asked_at or self._timers.now())
        )

    async def _expire(self, key: Key, asked_at: float) -> None:
        snapshot = self._sources.cache.get(key)
        expiry = self._expiry(snapshot)
        if snapshot is None or expiry is None:
            return
        now = self._timers.now()
        if expiry > now:
            self._timers.at((key, "ttl"), expiry, partial(self._check_soon, key))
            return
        tree = [each async for each in _in_batches(self._sources.descendant_index.tree(snapshot))]
        # Ask about unexamined objects before the search for a blocker. In the other order, an object could be examined,
        # and start to protect a part of the tree, after the search had passed that part.
        may_be_needed = self._reconciler.unexamined.may_need(tree, since=asked_at)
        blocker = await self._first_blocker(tree)
        if self._sources.cache.get(key) is not snapshot:
            self._check_soon(key, asked_at)
        elif blocker:
            self._blocked_by.add(key, [blocker])
        elif may_be_needed:
            pause = min(max((now - asked_at) / 2, _RECHECK_SECONDS), _RETRY_SECONDS)
            self._timers.after((key, "ttl"), pause, partial(self._check_soon, key, asked_at))
        elif snapshot.managed_by and not self._surplus.sources(key):
            await self._delete_children(snapshot, tree)
        else:
            try:
                await self._sources.api.delete(key, snapshot.uid, snapshot.version)
            except ApiError as error:
                if not error.outdated:
                    self._timers.after((key, "ttl"), _RETRY_SECONDS, partial(self._check_soon, key))

    async def _delete_children(self, root: Snapshot, tree: Sequence[Snapshot]) -> None:
        """Deletes the runs, groups and Jobs that `root` owns. `root` stays, as a GitOps tool would apply it again."""
        api, cache = self._sources.api, self._sources.cache
        jobs = (job for job in cache.of_kind(JOBS) if job.labels.get(JOB_OF_LABEL) == root.key.name)
        started = (snapshot for snapshot in tree if snapshot.origin.by == root.id)
        owned = (
            snapshot for snapshot in chain(started, jobs) if not snapshot.deleting and is_owned_by(snapshot, root.uid)
        )
        children, pause = list(islice(owned, _DELETIONS_PER_CHECK)), _RECHECK_SECONDS
        if not children:
            return
        try:
            # Check that the root is unchanged, because a retry that has not reached the cache yet needs the children.
            stored = await api.get(root.key, metadata_only=True)
            is_unchanged = stored is not None and int(stored["metadata"]["resourceVersion"]) == root.version
            for child in children:
                if is_unchanged and cache.get(root.key) is root:
                    await api.delete(child.key, child.uid, child.version)
        except ApiError as error:
            pause = _RECHECK_SECONDS if error.outdated else _RETRY_SECONDS
        self._timers.after((root.key, "ttl"), pause, partial(self._check_soon, root.key))

    async def _first_blocker(self, tree: Sequence[Snapshot]) -> Key | None:
        """Returns what blocks deleting the tree: an unfinished member or dependant, or a run that a trigger needs."""
        async for listed in _in_batches(tree):
            if (snapshot := self._sources.cache.get(listed.key)) is None:
                continue
            if not _is_done(snapshot):
                return snapshot.key
            if unmarked := self._sources.endings.deletion_blocker(snapshot):
                return unmarked
            for tracked in self._dependants(snapshot.key):
                if not _is_done(tracked.latest) and snapshot.visible_from(tracked.key.namespace):
                    return tracked.key
        return None

    def _dependants(self, key: Key) -> Iterator[TrackedObject]:
        yield from self._reconciler.ttl_protected.sources(key)
        # Only runs that watch the object depend on it. A group or a schedule watches its runs just to count them.
        yield from (tracked for tracked in self._reconciler.watches.sources(key) if tracked.key.kind == WORKFLOWS)
        # An unreadable run's dependencies are unknown, so every name in its body counts as one.
        yield from (
            tracked
            for tracked in self._reconciler.ttl_protected.sources(UNKNOWN)
            if key.name.encode() in tracked.latest.raw
        )

    def _expiry(self, snapshot: Snapshot | None) -> float | None:
        if snapshot is None or not snapshot.final or not snapshot.finished_at:
            return None
        if self._surplus.sources(snapshot.key):
            return 0
        return None if snapshot.ttl is None else instant(snapshot.finished_at) + snapshot.ttl


async def _in_batches(objects: Iterable[Snapshot]) -> AsyncIterator[Snapshot]:
    for number, snapshot in enumerate(objects, 1):
        if number % _BATCH == 0:
            await asyncio.sleep(0)
        yield snapshot


def _is_done(snapshot: Snapshot) -> bool:
    return snapshot.final and not (
        snapshot.group and member_states.count(snapshot.group.states, *member_states.OUTSTANDING)
    )
