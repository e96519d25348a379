"""Stops what a run started, at every depth, and tells when all of it is final."""

from collections.abc import Callable, Iterable
from itertools import islice

from latchwork.api.phases import Phase
from latchwork.api.status import MAX_WAITING_FOR
from latchwork.api.steps.children import StartsChildren
from latchwork.engine import requests
from latchwork.engine.decision import Blocked
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.step import Waiting
from latchwork.model.compact_set import CompactSet
from latchwork.model.family.steering import Stop
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot

# How many stop requests are on their way at a time, and how many names the message shows.
_WINDOW, _NAMES_IN_MESSAGE = 64, 3


class Descendants:
    """The unfinished descendants of a run. It is kept between decisions, so that each change costs the same.

    A child that is at work gets a stop request and passes it on, and a group passes it on to its members. Below a child
    that can no longer do that, because its steps are over or it is unreadable, the requests come from here.
    """

    def __init__(self, ancestor_id: str, only_child: Key | None = None) -> None:
        self._ancestor_id, self._only_child = ancestor_id, only_child
        # Each unfinished descendant, and whether a group will ask it to stop.
        self._unfinished: dict[Key, bool] = {}
        self._to_ask: dict[Key, Snapshot] = {}
        self._expanded: set[str] = set()
        self.watched: CompactSet[Key] = ()

    def stop(self, run: RunContext, stop: Stop) -> Waiting | None:
        """Returns None once none is left."""
        self._examine(run, [(key, self._unfinished[key]) for key in run.inbox.changed if key in self._unfinished])
        if not self._unfinished:
            # The whole tree is walked again at the end: a descendant may have been created or retried meanwhile.
            self._expanded.clear()
            self._examine(run, [(key, False) for key in self._children(run)])
        if not self._unfinished:
            return None if self._reaches_latecomers(run, stop) else Waiting(Phase.RUNNING, "stopping what it started")
        see = run.cluster.get
        effects: requests.Effects = {}
        for target in islice(self._to_ask.values(), _WINDOW):
            effects |= requests.ask_to_stop(target, stop)
        names = [key.name for key in islice(self._unfinished, MAX_WAITING_FOR)]
        more = len(self._unfinished) - _NAMES_IN_MESSAGE
        message = ", ".join(names[:_NAMES_IN_MESSAGE]) + (f" and {more} more" if more > 0 else "")
        return Waiting(
            Phase.WAITING_FOR_WORKFLOWS,
            f"stopping what it started: waiting for {message}",
            waiting_for=names,
            effects=effects,
            blocked=Blocked(None, lambda: self._cleaning_up(see), can_fail=False),
        )

    def _reaches_latecomers(self, run: RunContext, stop: Stop) -> bool:
        """Whether the cache shows the stop. A child whose create or retry is still on its way will read it there."""
        if not run.plan.has_step(StartsChildren) or (
            self._only_child and self._only_child.name not in run.record.abandoned
        ):
            return True
        if (cached := run.observe(run.key)) is None:
            return False
        steering = cached.steering
        return stop == (steering.abandoned.get(self._only_child.name) if self._only_child else steering.stops_children)

    def _children(self, run: RunContext) -> Iterable[Key]:
        return [self._only_child] if self._only_child else run.cluster.children(run.key.namespace, self._ancestor_id)

    def _examine(self, run: RunContext, todo: list[tuple[Key, bool]]) -> None:
        while todo:
            key, has_group = todo.pop()
            snapshot = run.cluster.get(key)
            self._unfinished.pop(key, None)
            self._to_ask.pop(key, None)
            if snapshot is None or snapshot.deleting or not self._is_to_stop(snapshot):
                continue
            is_unreadable = snapshot.is_left_alone
            if not is_unreadable and not _is_over(snapshot):
                run.watch(key)
                self._unfinished[key] = has_group
                # A group leaves alone a member that a person has retried.
                is_up_to_group = has_group and not snapshot.steering.own_retry_at
                if not (is_up_to_group or snapshot.cancel or snapshot.steering.is_asked_to_stop):
                    self._to_ask[key] = snapshot
            if (
                is_unreadable or snapshot.steering.is_ending or _is_over(snapshot)
            ) and snapshot.id not in self._expanded:
                self._expanded.add(snapshot.id)
                passes_it_on = bool(snapshot.group and snapshot.steering.stopped) and not is_unreadable
                todo += [(child, passes_it_on) for child in run.cluster.children(key.namespace, snapshot.id)]

    def _is_to_stop(self, snapshot: Snapshot) -> bool:
        if snapshot.key == self._only_child:
            return snapshot.origin.by == self._ancestor_id
        return not snapshot.origin.is_spared

    def _cleaning_up(self, see: Callable[[Key], Snapshot | None]) -> list[Key]:
        """For deadlock detection. A descendant that has yet to get its stop request will leave its wait by itself."""
        return [key for key in self._unfinished if (snapshot := see(key)) and snapshot.steering.is_ending]


def _is_over(snapshot: Snapshot) -> bool:
    """A run is over once it is final. A group is over once it creates no more members and stops those that it has."""
    if snapshot.group is None:
        return snapshot.final
    return not snapshot.steering.has_pending_retry and (snapshot.steering.stopped is not None or snapshot.group.is_idle)
