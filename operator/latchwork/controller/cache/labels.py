"""Indexes runs by their labels, for selectors."""

from collections.abc import Callable, Collection

from latchwork.api.names import WORKFLOWS
from latchwork.engine.waits.selection import topics_of
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot


class Labels:
    """Finds the runs under a label topic, and notifies the topic's watchers when a run is indexed under it."""

    def __init__(self) -> None:
        self._runs: dict[Key, dict[Key, None]] = {}
        self.notify: Callable[[Key, Key], None] = lambda topic, run: None

    def under(self, topic: Key) -> Collection[Key]:
        return self._runs.get(topic, ())

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        if old and new and old.labels == new.labels:
            return
        if old and old.key.kind == WORKFLOWS:
            for topic in topics_of(old.key.namespace, old.labels):
                del self._runs[topic][old.key]
                if not self._runs[topic]:
                    del self._runs[topic]
        if new and new.key.kind == WORKFLOWS:
            for topic in topics_of(new.key.namespace, new.labels):
                self._runs.setdefault(topic, {})[new.key] = None
                self.notify(topic, new.key)
