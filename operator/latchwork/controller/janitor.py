"""Deletes finished runs and groups when their time is up, unless something still needs them."""

from collections.abc import Iterator
from functools import partial

from latchwork.api.names import CRONS, WORKFLOWS
from latchwork.api.times import instant
from latchwork.controller.entry import Entry
from latchwork.controller.index import Index
from latchwork.controller.lookups import Sources
from latchwork.controller.queue import Priority
from latchwork.controller.reconciler import Reconciler
from latchwork.controller.timers import Timers
from latchwork.engine import fates
from latchwork.engine.seen import UNKNOWN, Key, Seen
from latchwork.kube.api import ApiError

_SOON, _AFTER_AN_ERROR = 0.2, 5


class Janitor:
    def __init__(self, sources: Sources, reconciler: Reconciler, timers: Timers) -> None:
        self._sources, self._reconciler, self._timers = sources, reconciler, timers
        # What each expired object was last held back by. It is looked at again when that changes.
        self._held_by: Index[Key, Key] = Index()
        # The runs that are beyond the history limits of each schedule.
        self._surplus: Index[Entry, Key] = Index()

    def on_change(self, old: Seen | None, new: Seen | None) -> None:
        seen = new or old
        assert seen
        self._release(seen.key)
        if seen.ttl is not None or (old and old.ttl is not None):
            self._held_by.keep_only(seen.key)
            self._timers.at((seen.key, "ttl"), self._expiry(new), partial(self._look, seen.key))

    def observe(self, entry: Entry) -> None:
        self._release(entry.key)
        if entry.key.kind == CRONS:
            surplus = entry.record.surplus if entry.record and not entry.gone else ()
            self._surplus.keep_only(entry, set(surplus))
            for key in surplus:
                if not self._surplus.sources(key):
                    self._surplus.add(entry, [key])
                    self._look(key)

    def _release(self, holder: Key) -> None:
        for key in list(self._held_by.sources(holder)):
            self._held_by.keep_only(key)
            self._timers.after((key, "ttl"), _SOON, partial(self._look, key))

    def _look(self, key: Key, asked_at: float | None = None) -> None:
        self._sources.queue.submit(
            key.namespace, Priority.BULK, partial(self._expire, key, asked_at or self._timers.now())
        )

    async def _expire(self, key: Key, asked_at: float) -> None:
        seen = self._sources.cache.get(key)
        expiry = self._expiry(seen)
        if seen is None or expiry is None:
            return
        if expiry > self._timers.now():
            self._timers.at((key, "ttl"), expiry, partial(self._look, key))
        elif next(iter(self._reconciler.unexamined.values()), float("inf")) <= asked_at:
            self._timers.after((key, "ttl"), _SOON, partial(self._look, key, asked_at))
        elif holder := next(self._holders(seen), None):
            self._held_by.add(key, [holder])
        else:
            try:
                await self._sources.api.delete(key, seen.uid, seen.version)
            except ApiError as error:
                if not error.outdated:
                    self._timers.after((key, "ttl"), _AFTER_AN_ERROR, partial(self._look, key))

    def _holders(self, root: Seen) -> Iterator[Key]:
        """Deleting it would delete all that it started, so whatever needs any of that holds it back."""
        for seen in self._sources.family.tree(root):
            if not _is_done(seen):
                yield seen.key
            for entry in self._dependants(seen.key):
                if not _is_done(entry.latest) and seen.visible_from(entry.key.namespace):
                    yield entry.key

    def _dependants(self, key: Key) -> Iterator[Entry]:
        yield from self._reconciler.holds.sources(key)
        # A group or a schedule watches its runs only to count them.
        yield from (entry for entry in self._reconciler.watches.sources(key) if entry.key.kind == WORKFLOWS)
        # What an unreadable run depends on is not known, so it is taken to be whatever it mentions.
        yield from (entry for entry in self._reconciler.holds.sources(UNKNOWN) if key.name.encode() in entry.latest.raw)

    def _expiry(self, seen: Seen | None) -> float | None:
        if seen is None or not seen.final or not seen.finished_at:
            return None
        if self._surplus.sources(seen.key):
            return 0
        return None if seen.ttl is None else instant(seen.finished_at) + seen.ttl


def _is_done(seen: Seen) -> bool:
    return seen.final and not (seen.group and fates.count(seen.group.fates, fates.UNBORN, fates.ACTIVE))
