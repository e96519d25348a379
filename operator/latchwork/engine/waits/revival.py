"""How a wait in a retried run brings back the dependencies that the run started."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import Any

from latchwork.api.names import GROUPS
from latchwork.engine import requests
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.step import StepContext
from latchwork.model.family import member_states
from latchwork.model.family.lineage import Roster
from latchwork.model.family.steering import Retry, Steering
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot

# How many runs are being asked at a time.
_WINDOW = 64


class Revival:
    """The dependencies that had failed or been stopped before the retry, and that have yet to come back.

    The wait counts them as outstanding. A member is brought back by its group, which keeps to its `parallelism`.
    """

    def __init__(self, context: StepContext[Any]) -> None:
        self._request = Retry(context.run.record.retried_at, seq=context.frame.seq)
        self._runs: dict[int, Snapshot] = {}
        # By group: the places of its members, and the group's steering as it was when they were examined.
        self._members: dict[Key, set[int]] = {}
        self._steerings: dict[Key, Steering] = {}

    def discard(self, place: int) -> None:
        self._runs.pop(place, None)
        for places in self._members.values():
            places.discard(place)

    def affected_by(self, run: RunContext, group_key: Key) -> list[int]:
        """The places to examine again, now that this group has changed."""
        group = run.cluster.get(group_key)
        is_same = group and not group.cancel and group.steering == self._steerings.get(group_key)
        return [] if is_same else list(self._members.get(group_key, ()))

    def takes_run(self, run: RunContext, place: int, failed: Snapshot, roster: Roster | None) -> bool:
        """Whether this failed or stopped dependency will come back."""
        if failed.origin.parent != run.record.id:
            return False
        if not requests.comes_back(failed, self._request.at):
            return False
        group = run.observe(run.key.sibling(GROUPS, roster.name)) if roster else None
        if group and group.id == failed.origin.by:
            return self._takes_member(place, group)
        self._runs[place] = failed
        return True

    def takes_skipped(self, run: RunContext, place: int, group: Snapshot) -> bool:
        """Whether this member, which its group never created, will be created after all."""
        steering = group.steering
        is_ours = group.origin.by == run.record.id and steering.skipped_at <= self._request.at
        if not is_ours or self._request.is_same(steering.retried_for):
            return False
        return self._takes_member(place, group)

    def _takes_member(self, place: int, group: Snapshot) -> bool:
        stopped = group.steering.stopped
        if stopped and (stopped.at > self._request.at or self._request.is_same(group.steering.retried_for)):
            return False
        if group.cancel or group.is_left_alone:
            return False
        self._members.setdefault(group.key, set()).add(place)
        self._steerings[group.key] = group.steering
        return True

    def effects(self, run: RunContext, members_of: Callable[[Roster], list[int]]) -> requests.Effects:
        effects: requests.Effects = {}
        for failed in islice(self._runs.values(), _WINDOW):
            effects |= requests.ask_to_retry(failed, self._request)
        for key, places in self._members.items():
            group = run.cluster.get(key)
            if places and group and group.group and not self._is_asked(group.steering):
                ranges = member_states.to_ranges(members_of(group.group.roster))
                effects |= requests.ask_to_retry(group, replace(self._request, members=ranges))
        return effects

    def _is_asked(self, steering: Steering) -> bool:
        return self._request.is_same(steering.retry_request if steering.has_pending_retry else steering.retried_for)
