"""Indexes runs by their labels, for waits with a selector, and the pods of jobs by their run."""

from collections.abc import Callable, Collection, Iterable

from latchwork.api.names import JOB_OF_LABEL, PODS, WORKFLOWS
from latchwork.engine.run import job_pods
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
        if old:
            for topic in _topics(old):
                del self._runs[topic][old.key]
                if not self._runs[topic]:
                    del self._runs[topic]
        if new:
            for topic in _topics(new):
                self._runs.setdefault(topic, {})[new.key] = None
                self.notify(topic, new.key)


def _topics(snapshot: Snapshot) -> Iterable[Key]:
    key, labels = snapshot.key, snapshot.labels
    if key.kind == PODS and JOB_OF_LABEL in labels:
        return [job_pods.topic(key.sibling(WORKFLOWS, labels[JOB_OF_LABEL]))]
    return topics_of(key.namespace, labels) if key.kind == WORKFLOWS else ()
