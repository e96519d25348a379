"""The watched objects. Only lists and watches change it, so it never runs ahead of what a stream has shown."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from latchwork.model.snapshot import Key, Seen

# Called with the object before and after. Both are given only if they are the same object, by UID.
Listener = Callable[[Seen | None, Seen | None], None]


class Cache:
    def __init__(self) -> None:
        self._objects: defaultdict[str, dict[Key, Seen]] = defaultdict(dict)
        self.listeners: list[Listener] = []

    def get(self, key: Key) -> Seen | None:
        return self._objects[key.kind].get(key)

    def of_kind(self, kind: str) -> Iterable[Seen]:
        return self._objects[kind].values()

    def put(self, seen: Seen) -> None:
        old = self.get(seen.key)
        if old and old.version >= seen.version:
            return
        if old and old.uid != seen.uid:
            self.remove(old)
            old = None
        if old:
            seen.follow(old)
        self._objects[seen.key.kind][seen.key] = seen
        self._tell(old, seen)

    def remove(self, last: Seen) -> None:
        old = self.get(last.key)
        if old and old.uid == last.uid:
            del self._objects[last.key.kind][last.key]
            self._tell(old, None)

    def replace(self, kind: str, namespace: str | None, listed: Iterable[Seen]) -> None:
        """Takes a whole list at once. Whatever it lacks was deleted while nobody was watching."""
        present = {seen.key: seen for seen in listed}
        for old in list(self.of_kind(kind)):
            if old.key not in present and namespace in (None, old.key.namespace):
                self.remove(old)
        for seen in present.values():
            self.put(seen)

    def _tell(self, old: Seen | None, new: Seen | None) -> None:
        for listener in self.listeners:
            listener(old, new)
