"""What has become of a group's members. It is kept between decisions, so that each change costs the same."""

from collections.abc import Iterator
from itertools import islice

from latchwork.api.names import WORKFLOWS
from latchwork.engine import fates, requests
from latchwork.engine.control import Retry, Stop
from latchwork.engine.effects import Create
from latchwork.engine.record import GroupRecord
from latchwork.engine.seen import Key, Seen, explain_fate
from latchwork.engine.turn import Turn
from latchwork.engine.values import Value


class Members:
    """The members of one group in one round, by index."""

    def __init__(self, turn: Turn[GroupRecord]) -> None:
        assert turn.seen.group
        self.roster, self.round = turn.seen.group.roster, turn.record.retries
        self.keys = [turn.key.sibling(WORKFLOWS, name) for name in self.roster.members()]
        self.fates = bytearray(turn.record.fates.ljust(self.roster.size, bytes([fates.UNBORN])))
        # What members are made from, for as long as some are unborn.
        self.items: Value | None = None
        self.input: Value | None = None
        self.creating: dict[int, Create] = {}
        # Those that exist and have not completed.
        self.runs: dict[int, Seen] = {}
        self._places = {key: index for index, key in enumerate(self.keys)}
        self._taken: set[int] = set()
        self._unstopped: dict[int, Seen] = {}
        self._stop_requests: list[Stop] = []
        self._doomed: dict[int, Stop] = {}
        self._retry: Retry | None = None
        self._retried: set[int] = set()
        self._stale = set(range(self.roster.size))
        if turn.record.retried_for:
            self._follow(turn.record.retried_for)

    def _follow(self, retry: Retry) -> None:
        self._retry, self._retried = retry, set(fates.from_ranges(retry.members, self.roster.size))

    def begin_round(self, round: int, retry: Retry) -> None:
        """Brings back the members that the request names: the skipped ones at once, the others as they are examined."""
        self.round = round
        self._follow(retry)
        self._stale |= self._retried
        for index in self._retried:
            if self.fates[index] == fates.SKIPPED:
                self.fates[index] = fates.UNBORN

    def refresh(self, turn: Turn[GroupRecord]) -> None:
        self._stale.update(self._places[key] for key in turn.news.changed if key in self._places)
        found = {index: self._examine(turn, index) for index in self._stale}
        # Read before a member counts as lost, because the cache may only be behind.
        turn.world.confirm(
            [self.keys[index] for index, fate in found.items() if fate == fates.LOST != self.fates[index]]
        )
        for index, fate in found.items():
            self.fates[index] = fate
        self._stale.clear()
        stops = [stop for stop in turn.seen.control.stops_in(self.round) if stop.members]
        if stops != self._stop_requests:
            self._stop_requests = stops
            self._doomed = {i: stop for stop in stops for i in fates.from_ranges(stop.members, len(self.fates))}
            for index in self._doomed:
                self.fates[index] = _GIVEN_UP.get(self.fates[index], self.fates[index])
        if stops:
            turn.record.skipped_at = max(turn.record.skipped_at, *(stop.at or 1 for stop in stops))

    def _examine(self, turn: Turn[GroupRecord], index: int) -> int:
        key, before = self.keys[index], self.fates[index]
        live = turn.see(key)
        self._unstopped.pop(index, None)
        if before in (fates.COMPLETED, fates.LOST):
            return before
        known = self.runs.get(index)
        ours = (run for run in (*turn.graves(key), live) if run and run.origin.by == self.roster.id)
        run = next((run for run in reversed(list(ours)) if known is None or run.id == known.id), None)
        if run is None:
            if live and before == fates.UNBORN:
                self._taken.add(index)
                return fates.LOST
            return {fates.ACTIVE: fates.LOST, fates.RETRYING: fates.FAILED}.get(before, before)
        self.runs[index], fate = run, run.fate
        if fate == fates.COMPLETED:
            del self.runs[index]
        elif run is not live:
            return fates.LOST if fate == fates.ACTIVE else fate
        elif fate == fates.ACTIVE and not (run.cancel or run.control.is_asked_to_stop):
            self._unstopped[index] = run
        elif self._retry and index in self._retried and index not in self._doomed:
            return fates.RETRYING if requests.comes_back(run, self._retry.at) else fate
        return fate

    def skip_unborn(self) -> None:
        self.fates = self.fates.replace(bytes([fates.UNBORN]), bytes([fates.SKIPPED]))

    def give_up_retries(self) -> None:
        self.fates = self.fates.replace(bytes([fates.RETRYING]), bytes([fates.FAILED]))

    def active(self) -> Iterator[Key]:
        return (key for key, fate in zip(self.keys, self.fates, strict=True) if fate == fates.ACTIVE)

    def to_stop(self, for_all: Stop | None, limit: int) -> list[tuple[Seen, Stop]]:
        """The next members to send a stop to. One that a person has retried since the stop is left to run."""
        indices = self._unstopped.keys() if for_all else sorted(self._unstopped.keys() & self._doomed.keys())
        pairs = ((self._unstopped[index], for_all or self._doomed[index]) for index in indices)
        return list(islice(((run, stop) for run, stop in pairs if run.control.own_retry_at <= stop.at), limit))

    def explain(self, index: int) -> str:
        name = self.keys[index].name
        if index in self._taken:
            return f"the name {name} is taken by a run that this group did not create"
        return explain_fate(name, self.fates[index], self.runs.get(index))


# What becomes of a member that a stop reaches before it has been started.
_GIVEN_UP = {fates.UNBORN: fates.SKIPPED, fates.RETRYING: fates.FAILED}
