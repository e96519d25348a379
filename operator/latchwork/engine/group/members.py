"""What has become of a group's members. It is kept between decisions, so that each change costs the same."""

from collections.abc import Iterator
from itertools import islice

from latchwork.api.names import WORKFLOWS
from latchwork.engine import requests
from latchwork.engine.decision import DecisionContext
from latchwork.engine.effects import Create
from latchwork.model.checkpoint.record import GroupRecord
from latchwork.model.family import member_states
from latchwork.model.family.steering import Retry, Stop
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot, explain_member
from latchwork.model.values import Value


class Members:
    """The members of one group in one round, by index."""

    def __init__(self, context: DecisionContext[GroupRecord]) -> None:
        assert context.snapshot.group
        self.roster, self.round = context.snapshot.group.roster, context.record.retries
        self.keys = [context.key.sibling(WORKFLOWS, name) for name in self.roster.members()]
        self.states = bytearray(context.record.states.ljust(self.roster.size, bytes([member_states.UNBORN])))
        # What members are made from, for as long as some are unborn.
        self.items: Value | None = None
        self.input: Value | None = None
        self.creating: dict[int, Create] = {}
        # Those that exist and have not completed.
        self.runs: dict[int, Snapshot] = {}
        self._places = {key: index for index, key in enumerate(self.keys)}
        self._taken: set[int] = set()
        self._unstopped: dict[int, Snapshot] = {}
        self._stop_requests: list[Stop] = []
        self._doomed: dict[int, Stop] = {}
        self._retry: Retry | None = None
        self._retried: set[int] = set()
        self._stale = set(range(self.roster.size))
        if context.record.retried_for:
            self._follow(context.record.retried_for)

    def _follow(self, retry: Retry) -> None:
        self._retry, self._retried = retry, set(member_states.from_ranges(retry.members, self.roster.size))

    def begin_round(self, round: int, retry: Retry) -> None:
        """Brings back the members that the request names: the skipped ones at once, the others as they are examined."""
        self.round = round
        self._follow(retry)
        self._stale |= self._retried
        for index in self._retried:
            if self.states[index] == member_states.SKIPPED:
                self.states[index] = member_states.UNBORN

    def refresh(self, context: DecisionContext[GroupRecord]) -> None:
        self._stale.update(self._places[key] for key in context.inbox.changed if key in self._places)
        found = {index: self._examine(context, index) for index in self._stale}
        # Read before a member counts as lost, because the cache may only be behind.
        context.cluster.confirm(
            [
                self.keys[index]
                for index, member_state in found.items()
                if member_state == member_states.LOST != self.states[index]
            ]
        )
        for index, member_state in found.items():
            self.states[index] = member_state
        self._stale.clear()
        stops = [stop for stop in context.snapshot.steering.stops_in(self.round) if stop.members]
        if stops != self._stop_requests:
            self._stop_requests = stops
            self._doomed = {
                i: stop for stop in stops for i in member_states.from_ranges(stop.members, len(self.states))
            }
            for index in self._doomed:
                self.states[index] = _GIVEN_UP.get(self.states[index], self.states[index])
        if stops:
            context.record.skipped_at = max(context.record.skipped_at, *(stop.at or 1 for stop in stops))

    def _examine(self, context: DecisionContext[GroupRecord], index: int) -> int:
        key, before = self.keys[index], self.states[index]
        live = context.observe(key)
        self._unstopped.pop(index, None)
        if before in (member_states.COMPLETED, member_states.LOST):
            return before
        known = self.runs.get(index)
        ours = (run for run in (*context.deleted(key), live) if run and run.origin.by == self.roster.id)
        run = next((run for run in reversed(list(ours)) if known is None or run.id == known.id), None)
        if run is None:
            if live and before == member_states.UNBORN:
                self._taken.add(index)
                return member_states.LOST
            return {member_states.ACTIVE: member_states.LOST, member_states.RETRYING: member_states.FAILED}.get(
                before, before
            )
        self.runs[index], member_state = run, run.member_state
        if member_state == member_states.COMPLETED:
            del self.runs[index]
        elif run is not live:
            return member_states.LOST if member_state == member_states.ACTIVE else member_state
        elif member_state == member_states.ACTIVE and not (run.cancel or run.steering.is_asked_to_stop):
            self._unstopped[index] = run
        elif self._retry and index in self._retried and index not in self._doomed:
            return member_states.RETRYING if requests.comes_back(run, self._retry.at) else member_state
        return member_state

    def skip_unborn(self) -> None:
        self.states = self.states.replace(bytes([member_states.UNBORN]), bytes([member_states.SKIPPED]))

    def give_up_retries(self) -> None:
        self.states = self.states.replace(bytes([member_states.RETRYING]), bytes([member_states.FAILED]))

    def active(self) -> Iterator[Key]:
        return (
            key
            for key, member_state in zip(self.keys, self.states, strict=True)
            if member_state == member_states.ACTIVE
        )

    def to_stop(self, for_all: Stop | None, limit: int) -> list[tuple[Snapshot, Stop]]:
        """The next members to send a stop to. One that a person has retried since the stop is left to run."""
        indices = self._unstopped.keys() if for_all else sorted(self._unstopped.keys() & self._doomed.keys())
        pairs = ((self._unstopped[index], for_all or self._doomed[index]) for index in indices)
        return list(islice(((run, stop) for run, stop in pairs if run.steering.own_retry_at <= stop.at), limit))

    def explain(self, index: int) -> str:
        name = self.keys[index].name
        if index in self._taken:
            return f"the name {name} is taken by a run that this group did not create"
        return explain_member(name, self.states[index], self.runs.get(index))


# What becomes of a member that a stop reaches before it has been started.
_GIVEN_UP = {member_states.UNBORN: member_states.SKIPPED, member_states.RETRYING: member_states.FAILED}
