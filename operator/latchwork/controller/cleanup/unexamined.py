"""Tracks the objects whose dependencies are not known yet, so that a TTL removes nothing that they may need."""

from collections.abc import Sequence

from latchwork.api.phases import Phase
from latchwork.controller.reconcile.tracked import Entry
from latchwork.model.snapshot import Seen

# Bounds the time that one search holds the event loop. A search that would cost more assumes a dependency.
_MAX_SEARCHED_BYTES = 16 * 2**20


class Unexamined:
    """The entries that have no complete decision in force, by namespace and oldest first.

    Most leave within milliseconds. One whose lookups or writes keep failing stays for as long as the fault lasts.
    """

    def __init__(self) -> None:
        self._since: dict[str, dict[Entry, float]] = {}

    def __contains__(self, entry: Entry) -> bool:
        return entry in self._since.get(entry.key.namespace, ())

    def add(self, entry: Entry, now: float) -> None:
        self._since.setdefault(entry.key.namespace, {}).setdefault(entry, now)

    def discard(self, entry: Entry) -> None:
        if entry in self:
            entries = self._since[entry.key.namespace]
            del entries[entry]
            if not entries:
                del self._since[entry.key.namespace]

    def may_need(self, objects: Sequence[Seen], since: float) -> bool:
        """Whether an entry that was already unexamined at `since` could depend on these objects of one namespace."""
        searched, shared = 0, [seen for seen in objects if seen.visible_to]
        for namespace, entries in self._since.items():
            candidates = objects if namespace == objects[0].key.namespace else shared
            names = [seen.key.name.encode() for seen in candidates if seen.visible_from(namespace)]
            for entry, added in entries.items() if names else ():
                if added > since:
                    break
                if entry.holds_are_known:
                    continue
                raw = entry.latest.raw
                searched += len(raw) * len(names)
                if searched > _MAX_SEARCHED_BYTES or _hides_names(entry.latest) or any(name in raw for name in names):
                    return True
        return False


def _hides_names(seen: Seen) -> bool:
    """Whether it can depend on a name that is not in its body: through chunks, a selector or an unread template."""
    may_read_template = seen.phase == Phase.PENDING and b'"templateName"' in seen.raw
    return bool(seen.chunks) or may_read_template or b'"selector"' in seen.raw
