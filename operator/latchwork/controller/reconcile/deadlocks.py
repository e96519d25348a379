"""Looks for deadlocks among the runs that have lately parked, many at a time."""

from latchwork.api.names import QUEUES, WORKFLOWS
from latchwork.controller.queues import waits
from latchwork.controller.queues.arbiter import Arbiter
from latchwork.controller.reconcile.reconciler import Reconciler
from latchwork.controller.reconcile.tracked import TrackedObject
from latchwork.controller.scheduling.timers import Timers
from latchwork.engine import deadlock
from latchwork.engine.decision import Blocked
from latchwork.model.keys import FRAMES, Key

_PAUSE = 0.05
# The pause grows with the size of the last search, which keeps searching to a small share of the time.
_PAUSE_PER_RUN = 0.0001
_NAMES_SHOWN = 12


class Deadlocks:
    def __init__(self, reconciler: Reconciler, timers: Timers, arbiter: Arbiter) -> None:
        self._reconciler, self._timers, self._arbiter = reconciler, timers, arbiter
        self._suspects: dict[Key, None] = {}
        self._looked_at = 0

    def observe(self, tracked: TrackedObject) -> None:
        # A run that nobody waits for is on no cycle.
        if tracked.blocked and (self._reconciler.watches.sources(tracked.key) or self._holds_up_a_line(tracked.key)):
            self._suspect(tracked.key)

    def _holds_up_a_line(self, run: Key) -> bool:
        tickets = self._arbiter.tickets(run).values()
        return any(ticket.place.is_for_run and (ticket.is_taken or ticket.superseded_by) for ticket in tickets)

    def _suspect(self, key: Key) -> None:
        if not self._suspects:
            self._timers.after("deadlocks", _PAUSE + _PAUSE_PER_RUN * self._looked_at, self._search)
        self._suspects[key] = None

    def _blocked(self, key: Key) -> Blocked | None:
        """A run that has news to take in may be about to go on. If it does not, it becomes a suspect itself."""
        self._looked_at += 1
        if key.kind == QUEUES:
            return waits.blocked(self._arbiter, key)
        tracked = self._reconciler.tracked_objects.get(_run_of(key))
        blocked = tracked.blocked if tracked and tracked.idle else None
        return blocked.parts.get(key) if blocked and key.kind == FRAMES else blocked

    def _search(self) -> None:
        suspects, self._suspects, self._looked_at = self._suspects, {}, 0
        cycles, stuck = deadlock.find(suspects, self._blocked)
        for cycle, wait in [(cycle, self._blocked(cycle[0])) for cycle in cycles]:
            victim = self._reconciler.tracked_objects[_run_of(cycle[0])]
            inbox = victim.open_inbox()
            inbox.deadlock, inbox.deadlock_frame = self._describe(cycle), wait.frame if wait else 0
            self._reconciler.wake(victim)
        for key in sorted(stuck):
            self._suspect(key)

    def _describe(self, cycle: list[Key]) -> str:
        cycle = list(dict.fromkeys(waits.queue_of(key) if key.kind == QUEUES else _run_of(key) for key in cycle))
        names = [self._name(key, cycle[0].namespace) for key in cycle]
        if len(names) > _NAMES_SHOWN:
            names[_NAMES_SHOWN - 1 : -1] = [f"({len(names) - _NAMES_SHOWN} more)"]
        return " -> ".join([*names, names[0]])

    def _name(self, key: Key, namespace: str) -> str:
        if key.kind == QUEUES:
            return f"the queue {key.name}" if key.namespace == namespace else "…"
        is_visible = self._reconciler.tracked_objects[key].latest.visible_from(namespace)
        return key.reference(namespace) if is_visible else "…"


def _run_of(key: Key) -> Key:
    return key.sibling(WORKFLOWS, key.name.partition("/")[0]) if key.kind == FRAMES else key
