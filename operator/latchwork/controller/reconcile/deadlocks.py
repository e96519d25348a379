"""Looks for deadlocks among the runs that have lately parked, many at a time."""

from latchwork.controller.reconcile.reconciler import Reconciler
from latchwork.controller.reconcile.tracked import TrackedObject
from latchwork.controller.scheduling.timers import Timers
from latchwork.engine import deadlock
from latchwork.engine.decision import Blocked
from latchwork.model.keys import Key

_PAUSE = 0.05
# The pause grows with the size of the last search, which keeps searching to a small share of the time.
_PAUSE_PER_RUN = 0.0001
_NAMES_SHOWN = 12


class Deadlocks:
    def __init__(self, reconciler: Reconciler, timers: Timers) -> None:
        self._reconciler, self._timers = reconciler, timers
        self._suspects: dict[Key, None] = {}
        self._looked_at = 0

    def observe(self, tracked: TrackedObject) -> None:
        # A run that nobody waits for is on no cycle.
        if tracked.blocked and self._reconciler.watches.sources(tracked.key):
            self._suspect(tracked.key)

    def _suspect(self, key: Key) -> None:
        if not self._suspects:
            self._timers.after("deadlocks", _PAUSE + _PAUSE_PER_RUN * self._looked_at, self._search)
        self._suspects[key] = None

    def _blocked(self, key: Key) -> Blocked | None:
        """One that has news to take in may be about to go on. If not, it will be a suspect itself."""
        self._looked_at += 1
        tracked = self._reconciler.tracked_objects.get(key)
        return tracked.blocked if tracked and tracked.idle else None

    def _search(self) -> None:
        suspects, self._suspects, self._looked_at = self._suspects, {}, 0
        cycles, stuck = deadlock.find(suspects, self._blocked)
        for cycle in cycles:
            victim = self._reconciler.tracked_objects[cycle[0]]
            victim.open_inbox().deadlock = self._describe(cycle)
            self._reconciler.wake(victim)
        for key in sorted(stuck):
            self._suspect(key)

    def _describe(self, cycle: list[Key]) -> str:
        namespace, tracked_objects = cycle[0].namespace, self._reconciler.tracked_objects
        names = [
            key.reference(namespace) if tracked_objects[key].latest.visible_from(namespace) else "…" for key in cycle
        ]
        if len(names) > _NAMES_SHOWN:
            names[_NAMES_SHOWN - 1 : -1] = [f"({len(names) - _NAMES_SHOWN} more)"]
        return " -> ".join([*names, names[0]])
