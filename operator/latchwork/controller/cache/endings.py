"""Indexes the endings that each WorkflowTrigger has yet to deal with."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Callable, Collection, Iterator

from latchwork.api.names import TRIGGERS, WORKFLOWS
from latchwork.api.triggers import After
from latchwork.controller.cache.index import Index
from latchwork.controller.cache.labels import Labels
from latchwork.controller.cache.objects import Cache
from latchwork.controller.scheduling.timers import Timers
from latchwork.engine.waits.selection import topic, topics_of
from latchwork.model.checkpoint.integrity import STATUS_LOST
from latchwork.model.keys import Key, endings_topic
from latchwork.model.snapshot import Snapshot
from latchwork.model.trigger_scope import Scope, scope_of


class Endings:
    """Keeps a backlog for each trigger. A run in a backlog must not be deleted or retried yet."""

    def __init__(self, cache: Cache, labels: Labels, timers: Timers) -> None:
        self._cache, self._labels, self._timers = cache, labels, timers
        self._scopes: dict[Key, Scope] = {}
        # Each trigger is filed under a topic that all its runs have, so a run is compared with few triggers or none.
        self._topics: Index[Key, Key] = Index()
        # A plain dict would take ever longer to find its first key, as keys are removed from the front.
        self._backlogs: dict[Key, OrderedDict[Key, None]] = {}
        # For each run, how many backlogs it is in.
        self._owed: Counter[Key] = Counter()
        self._changes: dict[Key, asyncio.Event] = {}
        self.notify: Callable[[Key], None] = lambda topic: None
        # Called with a run that has left its last backlog.
        self.on_released: Callable[[Key], None] = lambda run: None

    def backlog(self, trigger: Key) -> Collection[Key]:
        return self._backlogs.get(trigger, ())

    @property
    def total(self) -> int:
        return sum(map(len, self._backlogs.values()))

    def deletion_blocker(self, run: Snapshot) -> Key | None:
        """The run whose ending must be marked before this one may go: itself, or the run that it was triggered by."""
        if run.key in self._owed:
            return run.key
        upstream = self._cache.get(run.key.sibling(WORKFLOWS, run.origin.upstream)) if run.origin.upstream else None
        # During a restore, the ending is unknown until the run's status has been put back.
        if upstream and (upstream.key in self._owed or upstream.unreadable == STATUS_LOST):
            return upstream.key
        return None

    def blocks_retry(self, run: Key, version: int) -> bool:
        """Whether a trigger needs the ending of the run, which is stored at `version`, or may turn out to."""
        cached = self._cache.get(run)
        return run in self._owed or bool(self._scopes and cached and cached.version < version)

    async def until_retry_is_free(self, run: Key, version: int) -> None:
        try:
            while self.blocks_retry(run, version):
                await self._changes.setdefault(run, asyncio.Event()).wait()
        finally:
            self._wake_waiter(run)

    def _wake_waiter(self, run: Key) -> None:
        if change := self._changes.pop(run, None):
            change.set()

    def on_change(self, old: Snapshot | None, new: Snapshot | None) -> None:
        snapshot = new or old
        assert snapshot
        if snapshot.key.kind == TRIGGERS:
            self._on_trigger(snapshot.key, new)
        elif snapshot.key.kind == WORKFLOWS:
            if self._scopes:
                versions = (version for version in (old, new) if version and version.ending)
                for trigger in {trigger: None for version in versions for trigger in self._triggers_for(version)}:
                    self._file(trigger, snapshot.key, new)
            self._wake_waiter(snapshot.key)

    def _triggers_for(self, run: Snapshot) -> Iterator[Key]:
        assert run.ending
        namespace = run.key.namespace
        terms = *topics_of(namespace, run.labels), *topics_of(namespace, run.ending.labels)
        for term in (*terms, _template_topic(namespace, run.ending.template_name)):
            yield from self._topics.sources(term)

    def _on_trigger(self, key: Key, trigger: Snapshot | None) -> None:
        scope, before = scope_of(trigger, self._timers.now()) if trigger else None, self._scopes.get(key)
        if scope and before and scope.periods == before.periods:
            return
        self._topics.keep_only(key)
        self._scopes.pop(key, None)
        candidates = dict.fromkeys(self.backlog(key))
        if scope:
            self._scopes[key] = scope
            for after in scope.filters:
                labelled = _label_topic(key.namespace, after)
                by_template = after.template_name and _template_topic(key.namespace, after.template_name)
                self._topics.add(key, [by_template or labelled])
                candidates |= dict.fromkeys(self._labels.under(labelled))
        for run in candidates:
            self._file(key, run, self._cache.get(run))

    def _file(self, trigger: Key, key: Key, run: Snapshot | None) -> None:
        """Adds the run to the trigger's backlog or takes it out, as its current version requires."""
        scope, was_owed = self._scopes.get(trigger), key in self.backlog(trigger)
        if scope and run and scope.duty(run):
            self._backlogs.setdefault(trigger, OrderedDict())[key] = None
            self._owed[key] += not was_owed
        elif was_owed:
            del self._backlogs[trigger][key]
            if not self._backlogs[trigger]:
                del self._backlogs[trigger]
            self._owed[key] -= 1
            if not self._owed[key]:
                del self._owed[key]
                self.on_released(key)
                self._wake_waiter(key)
        else:
            return
        self.notify(endings_topic(trigger))


def _label_topic(namespace: str, after: After) -> Key:
    """A topic that every run which passes the selector is indexed under."""
    labels = (after.selector and after.selector.match_labels) or {}
    return topic(namespace, next((f"{label}={value}" for label, value in labels.items()), ""))


def _template_topic(namespace: str, name: str) -> Key:
    return Key(WORKFLOWS, namespace, f"of {name}")
