"""Who has started what, for the limit on descendants and for TTLs."""

from collections import Counter
from collections.abc import Collection, Iterator

from latchwork.controller.cache.index import Index
from latchwork.controller.cache.objects import Cache
from latchwork.model.keys import Key
from latchwork.model.lineage import Origin
from latchwork.model.snapshot import Snapshot


class DescendantIndex:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._makers: Index[Key, tuple[str, str]] = Index()
        self._counted: dict[Key, Origin] = {}
        self._totals: Counter[tuple[str, str]] = Counter()

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        if old and old.origin.by and not new:
            self._makers.keep_only(old.key)
            self._uncount(old.key)
        elif new and new.origin.by and not old:
            self._makers.add(new.key, [(new.key.namespace, new.origin.by)])
            self.reserve(new.key, new.origin)

    def reserve(self, key: Key, origin: Origin) -> None:
        """A child counts from when it is decided on, or siblings that start at once would each find room."""
        if origin.weight and key not in self._counted:
            self._counted[key] = origin
            for ancestor in origin.budgets:
                self._totals[key.namespace, ancestor] += origin.weight

    def unreserve(self, key: Key) -> None:
        if self._cache.get(key) is None:
            self._uncount(key)

    def _uncount(self, key: Key) -> None:
        origin = self._counted.pop(key, None)
        for ancestor in origin.budgets if origin else ():
            assert origin
            self._totals[key.namespace, ancestor] -= origin.weight
            if not self._totals[key.namespace, ancestor]:
                del self._totals[key.namespace, ancestor]

    def descendants(self, ancestor: str, besides: Key) -> int:
        counted = self._counted.get(besides)
        return self._totals[besides.namespace, ancestor] - (
            counted.weight if counted and ancestor in counted.budgets else 0
        )

    def children(self, namespace: str, maker_id: str) -> Collection[Key]:
        return self._makers.sources((namespace, maker_id))

    def tree(self, root: Snapshot) -> Iterator[Snapshot]:
        """The object and all that it started, youngest siblings first."""
        unvisited, visited = [root], set()
        while unvisited:
            snapshot = unvisited.pop()
            if snapshot.key not in visited:
                visited.add(snapshot.key)
                yield snapshot
                unvisited += filter(None, map(self._cache.get, self.children(snapshot.key.namespace, snapshot.id)))
