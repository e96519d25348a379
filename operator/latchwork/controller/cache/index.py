"""A many-to-many relation that can be followed both ways."""

from collections.abc import Collection, Hashable, Iterable
from typing import Generic, TypeVar

from latchwork.model.compact_set import CompactSet, compact_set, extended

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)


class Index(Generic[A, B]):
    """Links sources to targets. Dicts serve as ordered sets, so that wake-up order does not depend on hashing."""

    def __init__(self) -> None:
        self._targets: dict[A, CompactSet[B]] = {}
        self._sources: dict[B, dict[A, None]] = {}

    def add(self, source: A, targets: Iterable[B]) -> None:
        if added := list(targets):
            self._targets[source] = extended(self._targets.get(source, ()), added)
        for target in added:
            self._sources.setdefault(target, {})[source] = None

    def keep_only(self, source: A, kept: Collection[B] = ()) -> list[B]:
        """Unlinks the source from every target that is not in `kept`, and returns those targets."""
        targets = self._targets.get(source)
        if not targets:
            return []
        dropped = [target for target in targets if target not in kept]
        for target in dropped:
            del self._sources[target][source]
            if not self._sources[target]:
                del self._sources[target]
        if len(dropped) == len(targets):
            del self._targets[source]
        elif dropped:
            self._targets[source] = compact_set(target for target in targets if target in kept)
        return dropped

    def sources(self, target: B) -> Collection[A]:
        return self._sources.get(target, ())
