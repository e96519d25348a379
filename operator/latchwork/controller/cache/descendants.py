"""Indexes runs and groups by the object that created them, for maxDescendants and for TTLs."""

from collections import Counter
from collections.abc import Collection, Iterator

from latchwork.controller.cache.index import Index
from latchwork.controller.cache.objects import Cache
from latchwork.model.family.lineage import Origin
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot


class DescendantIndex:
    """Finds an object's children, and counts the descendants of each ancestor."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._parents: Index[Key, tuple[str, str]] = Index()
        self._counted: dict[Key, Origin] = {}
        self._totals: Counter[tuple[str, str]] = Counter()

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        if old and old.origin.by and not new:
            self._parents.keep_only(old.key)
            self._uncount(old.key)
        elif new and new.origin.by and not old:
            self._parents.add(new.key, [(new.key.namespace, new.origin.by)])
            self.reserve(new.key, new.origin)

    def reserve(self, key: Key, origin: Origin) -> None:
        """Counts a child from the moment its creation is decided.

        Otherwise siblings that start together would each find room under the limit.
        """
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

    def descendants(self, ancestor: str, besides: Collection[Key]) -> int:
        """How many runs count against the ancestor's limit, apart from these children, which are of one namespace."""
        counted = filter(None, map(self._counted.get, besides))
        total = self._totals[next(iter(besides)).namespace, ancestor]
        return total - sum(origin.weight for origin in counted if ancestor in origin.budgets)

    def children(self, namespace: str, parent_id: str) -> Collection[Key]:
        return self._parents.sources((namespace, parent_id))

    def tree(self, root: Snapshot) -> Iterator[Snapshot]:
        """Yields the root and all of its descendants, youngest siblings first."""
        unvisited, visited = [root], set()
        while unvisited:
            snapshot = unvisited.pop()
            if snapshot.key not in visited:
                visited.add(snapshot.key)
                yield snapshot
                unvisited += filter(None, map(self._cache.get, self.children(snapshot.key.namespace, snapshot.id)))
