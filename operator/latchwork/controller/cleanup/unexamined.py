"""Tracks the objects whose dependencies are not known yet, so that a TTL removes nothing that they may need."""

from collections.abc import Sequence

from latchwork.api.phases import Phase
from latchwork.controller.reconcile.tracked import TrackedObject
from latchwork.model.snapshot import Snapshot

# Bounds how long one search blocks the event loop. A search that would cost more assumes a dependency.
_MAX_SEARCHED_BYTES = 16 * 2**20


class Unexamined:
    """The tracked objects that have no complete decision in force, by namespace and oldest first.

    Most objects leave within milliseconds. One whose lookups or writes keep failing stays while the fault lasts.
    """

    def __init__(self) -> None:
        self._since: dict[str, dict[TrackedObject, float]] = {}

    def __contains__(self, tracked: TrackedObject) -> bool:
        return tracked in self._since.get(tracked.key.namespace, ())

    def add(self, tracked: TrackedObject, now: float) -> None:
        self._since.setdefault(tracked.key.namespace, {}).setdefault(tracked, now)

    def discard(self, tracked: TrackedObject) -> None:
        if tracked in self:
            tracked_objects = self._since[tracked.key.namespace]
            del tracked_objects[tracked]
            if not tracked_objects:
                del self._since[tracked.key.namespace]

    def may_need(self, objects: Sequence[Snapshot], since: float) -> bool:
        """Whether an object that was already unexamined at `since` could depend on `objects`, of one namespace."""
        searched, shared = 0, [snapshot for snapshot in objects if snapshot.visible_to]
        for namespace, tracked_objects in self._since.items():
            candidates = objects if namespace == objects[0].key.namespace else shared
            names = [snapshot.key.name.encode() for snapshot in candidates if snapshot.visible_from(namespace)]
            for tracked, added in tracked_objects.items() if names else ():
                if added > since:
                    break
                if tracked.knows_its_dependencies:
                    continue
                raw = tracked.latest.raw
                searched += len(raw) * len(names)
                if searched > _MAX_SEARCHED_BYTES or _hides_names(tracked.latest) or any(name in raw for name in names):
                    return True
        return False


def _hides_names(snapshot: Snapshot) -> bool:
    """Whether the object can depend on a name outside its body: through chunks, a selector or an unread template."""
    may_read_template = snapshot.phase == Phase.PENDING and any(
        field in snapshot.raw for field in (b'"templateName"', b'"forkFrom"')
    )
    return bool(snapshot.chunks) or may_read_template or b'"selector"' in snapshot.raw
