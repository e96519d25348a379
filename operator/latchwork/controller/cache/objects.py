"""The cache of watched objects. Only lists and watches change it, so it never runs ahead of a stream."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot

# Called with the old and the new snapshot. If both are given, they have the same UID.
Listener = Callable[[Snapshot | None, Snapshot | None], None]


class Cache:
    """Holds the latest snapshot of each watched object, and tells its listeners of every change."""

    def __init__(self) -> None:
        self._objects: defaultdict[str, dict[Key, Snapshot]] = defaultdict(dict)
        self.listeners: list[Listener] = []

    def get(self, key: Key) -> Snapshot | None:
        return self._objects[key.kind].get(key)

    def of_kind(self, kind: str) -> Iterable[Snapshot]:
        return self._objects[kind].values()

    def put(self, snapshot: Snapshot) -> None:
        old = self.get(snapshot.key)
        if old and old.version >= snapshot.version:
            return
        if old and old.uid != snapshot.uid:
            self.remove(old)
            old = None
        if old:
            snapshot.follow(old)
        self._objects[snapshot.key.kind][snapshot.key] = snapshot
        self._notify(old, snapshot)

    def remove(self, last: Snapshot) -> None:
        old = self.get(last.key)
        if old and old.uid == last.uid:
            del self._objects[last.key.kind][last.key]
            self._notify(old, None)

    def replace(self, kind: str, namespace: str | None, listed: Iterable[Snapshot]) -> None:
        """Applies a complete list. A cached object that the list lacks was deleted while no watch was open."""
        present = {snapshot.key: snapshot for snapshot in listed}
        for old in list(self.of_kind(kind)):
            if old.key not in present and namespace in (None, old.key.namespace):
                self.remove(old)
        for snapshot in present.values():
            self.put(snapshot)

    def _notify(self, old: Snapshot | None, new: Snapshot | None) -> None:
        for listener in self.listeners:
            listener(old, new)
