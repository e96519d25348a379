"""The watched objects. Only lists and watches change it, so it never runs ahead of what a stream has shown."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot

# Called with the object before and after. Both are given only if they are the same object, by UID.
Listener = Callable[[Snapshot | None, Snapshot | None], None]


class Cache:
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
        self._tell(old, snapshot)

    def remove(self, last: Snapshot) -> None:
        old = self.get(last.key)
        if old and old.uid == last.uid:
            del self._objects[last.key.kind][last.key]
            self._tell(old, None)

    def replace(self, kind: str, namespace: str | None, listed: Iterable[Snapshot]) -> None:
        """Takes a whole list at once. Whatever it lacks was deleted while nobody was watching."""
        present = {snapshot.key: snapshot for snapshot in listed}
        for old in list(self.of_kind(kind)):
            if old.key not in present and namespace in (None, old.key.namespace):
                self.remove(old)
        for snapshot in present.values():
            self.put(snapshot)

    def _tell(self, old: Snapshot | None, new: Snapshot | None) -> None:
        for listener in self.listeners:
            listener(old, new)
