"""The members of a wait by `selector`. Once chosen, a member stays one."""

import heapq
import math
from collections.abc import Iterable, Iterator, Mapping

from latchwork.api.names import WORKFLOWS
from latchwork.api.steps.selectors import Selector
from latchwork.api.times import seconds, timestamp, whole_seconds
from latchwork.engine.run.context import RunContext
from latchwork.engine.waits.dependencies import DependencyTracker, WaitContext
from latchwork.model.checkpoint.frame import SELECTED_MEMBERS
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import Value


def topics_of(namespace: str, labels: Mapping[str, str]) -> Iterator[Key]:
    """What a run is indexed under. No object can have such a key."""
    yield topic(namespace, "")
    for label, value in labels.items():
        yield topic(namespace, label)
        yield topic(namespace, f"{label}={value}")


def topic(namespace: str, term: str) -> Key:
    return Key(WORKFLOWS, namespace, f"with {term}")


class Selection:
    """The runs that a selector has chosen so far. They, and the window of creation times, outlast a retry."""

    def __init__(self, context: WaitContext, selector: Selector, size: int, since: str) -> None:
        self.selector, self._size = selector, size
        began = context.frame.first_started_at or context.frame.started_at
        # Creation times are whole seconds.
        self._oldest = whole_seconds(timestamp(max(0, math.floor(began - seconds(since)))))
        # Each member's creation time, by name.
        self.members: dict[str, str] = dict(context.value(SELECTED_MEMBERS))
        self._by_age: list[int] = []
        self._has_searched = False

    @property
    def vacancies(self) -> int:
        return self._size - len(self.members)

    def oldest_first(self, tracker: DependencyTracker, places: Iterable[int]) -> list[int]:
        return sorted(places, key=lambda place: (self.members[tracker.names[place]], tracker.names[place]))

    def states(self, tracker: DependencyTracker) -> bytes:
        """The members' states, oldest first."""
        if len(self._by_age) != len(tracker.names):
            self._by_age = self.oldest_first(tracker, range(len(tracker.names)))
        return bytes(map(tracker.states.__getitem__, self._by_age))

    def fill(self, context: WaitContext, tracker: DependencyTracker, must_be_sure: bool) -> None:
        run = context.run
        if self.vacancies:
            self._take(run, tracker, run.inbox.changed if self._has_searched else self._search(run))
            self._has_searched = True
        if self.vacancies and must_be_sure and not context.frame.parked:
            listed = run.cluster.labelled_now(run.key.namespace, self.selector.text())
            run.cluster.confirm([key for key in listed if run.cluster.get(key) is None])
            self._take(run, tracker, listed)
        if len(self.members) > context.saved.selected:
            context.set_value(SELECTED_MEMBERS, Value(dict(self.members)))
            context.save(selected=len(self.members))

    def _search(self, run: RunContext) -> list[Key]:
        """Goes by the requirement that the fewest runs meet, and watches for more that do."""
        namespace, selector = run.key.namespace, self.selector
        choices = [[f"{label}={value}"] for label, value in (selector.match_labels or {}).items()]
        for wanted in selector.match_expressions or ():
            if wanted.operator in ("In", "Exists"):
                choices.append([f"{wanted.key}={value}" for value in wanted.values or ()] or [wanted.key])
        options = ([topic(namespace, term) for term in terms] for terms in choices or [[""]])
        topics = min(options, key=lambda topics: sum(len(run.cluster.labelled(t)) for t in topics))
        for chosen in topics:
            run.watch(chosen)
        return list({key: None for chosen in topics for key in run.cluster.labelled(chosen)})

    def _take(self, run: RunContext, tracker: DependencyTracker, keys: Iterable[Key]) -> None:
        # The keys may include what an earlier step watched, in any namespace.
        local = (key for key in keys if key[:2] == (WORKFLOWS, run.key.namespace) and key != run.key)
        candidates = filter(None, map(run.cluster.get, local))
        fitting = ((other.created, other.key.name) for other in candidates if self._fits(other))
        for created, name in reversed(heapq.nlargest(self.vacancies, fitting)):
            self.members[name] = created
            tracker.add(run, name)

    def _fits(self, run: Snapshot) -> bool:
        return run.created >= self._oldest and run.key.name not in self.members and self.selector.matches(run.labels)
