"""The members of a wait by `selector`. Once chosen, a member stays one."""

import heapq
import math
from collections.abc import Iterable, Iterator, Mapping

from latchwork.api.names import WORKFLOWS
from latchwork.api.selectors import Selector
from latchwork.api.times import seconds, timestamp, whole_seconds
from latchwork.engine.seen import Key, Seen
from latchwork.engine.step import STEP_VALUES, RunTurn
from latchwork.engine.tally import Tally
from latchwork.engine.values import EMPTY, Value

MEMBERS = f"{STEP_VALUES}members"


def topics_of(namespace: str, labels: Mapping[str, str]) -> Iterator[Key]:
    """What a run is indexed under. No object can have such a key."""
    yield topic(namespace, "")
    for label, value in labels.items():
        yield topic(namespace, label)
        yield topic(namespace, f"{label}={value}")


def topic(namespace: str, term: str) -> Key:
    return Key(WORKFLOWS, namespace, f"with {term}")


class Selection:
    def __init__(self, turn: RunTurn, selector: Selector, size: int, since: str) -> None:
        self.selector, self._size = selector, size
        # Creation times are whole seconds.
        self._oldest = whole_seconds(timestamp(max(0, math.floor(turn.record.entered_at - seconds(since)))))
        # Each member's creation time, by name.
        self.members: dict[str, str] = dict(turn.open(turn.record.values.get(MEMBERS, EMPTY)))
        self._has_searched = False

    @property
    def vacancies(self) -> int:
        return self._size - len(self.members)

    def age(self, name: str) -> tuple[str, str]:
        return self.members[name], name

    def fill(self, turn: RunTurn, tally: Tally, must_be_sure: bool) -> None:
        if self.vacancies:
            self._take(turn, tally, turn.news.changed if self._has_searched else self._search(turn))
            self._has_searched = True
        if self.vacancies and must_be_sure and not turn.memo.get("parked"):
            listed = turn.world.labelled_now(turn.key.namespace, self.selector.text())
            turn.world.confirm([key for key in listed if turn.world.see(key) is None])
            self._take(turn, tally, listed)
        if len(self.members) > turn.memo.get("members", 0):
            turn.record.attach(MEMBERS, Value(dict(self.members)))
            turn.remember(members=len(self.members))
            turn.store_first()

    def _search(self, turn: RunTurn) -> list[Key]:
        """Goes by the requirement that the fewest runs meet, and watches for more that do."""
        namespace, selector = turn.key.namespace, self.selector
        choices = [[f"{label}={value}"] for label, value in (selector.match_labels or {}).items()]
        for wanted in selector.match_expressions or ():
            if wanted.operator in ("In", "Exists"):
                choices.append([f"{wanted.key}={value}" for value in wanted.values or ()] or [wanted.key])
        options = ([topic(namespace, term) for term in terms] for terms in choices or [[""]])
        topics = min(options, key=lambda topics: sum(len(turn.world.labelled(t)) for t in topics))
        for chosen in topics:
            turn.watch(chosen)
        return list({key: None for chosen in topics for key in turn.world.labelled(chosen)})

    def _take(self, turn: RunTurn, tally: Tally, keys: Iterable[Key]) -> None:
        runs = (turn.world.see(key) for key in keys if key.kind == WORKFLOWS and key != turn.key)
        fitting = ((run.created, run.key.name) for run in runs if run and self._fits(run))
        for created, name in reversed(heapq.nlargest(self.vacancies, fitting)):
            self.members[name] = created
            tally.add(turn, name)

    def _fits(self, run: Seen) -> bool:
        return run.created >= self._oldest and run.key.name not in self.members and self.selector.matches(run.labels)
