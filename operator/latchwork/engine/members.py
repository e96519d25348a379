"""What has become of a group's members. It is kept between turns, so that each change costs the same."""

from collections.abc import Iterator, Mapping
from itertools import islice

from latchwork.api.names import WORKFLOWS
from latchwork.engine import fates
from latchwork.engine.effects import Create
from latchwork.engine.record import GroupRecord
from latchwork.engine.seen import NOTHING, Key, Seen
from latchwork.engine.turn import Turn
from latchwork.engine.values import Value


class Members:
    def __init__(self, turn: Turn[GroupRecord]) -> None:
        assert turn.seen.group
        self.roster = turn.seen.group.roster
        self.keys = [turn.key.sibling(WORKFLOWS, name) for name in self.roster.members()]
        self.fates = bytearray(turn.record.fates.ljust(self.roster.size, bytes([fates.UNBORN])))
        # What members are made from, for as long as some are unborn.
        self.items: Value | None = None
        self.input: Value | None = None
        self.creating: dict[int, Create] = {}
        self._places = {key: index for index, key in enumerate(self.keys)}
        self._runs: dict[int, Seen] = {}
        self._taken: set[int] = set()
        self._uncancelled: dict[int, Seen] = {}
        self._requests: Mapping[str, str] = NOTHING
        self._doomed: set[int] = set()
        self._stale = set(range(self.roster.size))

    def refresh(self, turn: Turn[GroupRecord]) -> None:
        self._stale.update(self._places[key] for key in turn.news.changed if key in self._places)
        found = {index: self._examine(turn, index) for index in self._stale}
        # Before a member counts as lost: the cache may only be behind.
        turn.world.confirm(
            [self.keys[index] for index, fate in found.items() if fate == fates.LOST != self.fates[index]]
        )
        for index, fate in found.items():
            self.fates[index] = fate
        self._stale.clear()
        assert turn.seen.group
        if turn.seen.group.cancel_requests != self._requests:
            self._requests = turn.seen.group.cancel_requests
            self._doomed = {i for text in self._requests.values() for i in fates.from_ranges(text, len(self.fates))}
            for index in self._doomed:
                if self.fates[index] == fates.UNBORN:
                    self.fates[index] = fates.SKIPPED
                    turn.store_first()

    def _examine(self, turn: Turn[GroupRecord], index: int) -> int:
        key, before = self.keys[index], self.fates[index]
        live = turn.see(key)
        self._uncancelled.pop(index, None)
        if before in (fates.COMPLETED, fates.LOST):
            return before
        known = self._runs.get(index)
        ours = (run for run in (*turn.graves(key), live) if run and run.origin.by == self.roster.id)
        run = next((run for run in reversed(list(ours)) if known is None or run.id == known.id), None)
        if run is None:
            if live and before == fates.UNBORN:
                self._taken.add(index)
                return fates.LOST
            return fates.LOST if before == fates.ACTIVE else before
        self._runs[index], fate = run, fates.fate_of(run)
        if fate == fates.COMPLETED:
            del self._runs[index]
        elif fate == fates.ACTIVE and run is not live:
            return fates.LOST
        elif fate == fates.ACTIVE and not run.cancel:
            self._uncancelled[index] = run
        return fate

    def skip_unborn(self) -> None:
        self.fates = self.fates.replace(bytes([fates.UNBORN]), bytes([fates.SKIPPED]))

    def active(self) -> Iterator[Key]:
        return (key for key, fate in zip(self.keys, self.fates, strict=True) if fate == fates.ACTIVE)

    def to_cancel(self, everyone: bool, limit: int) -> list[Seen]:
        chosen = self._uncancelled.keys() if everyone else sorted(self._uncancelled.keys() & self._doomed)
        return [self._uncancelled[index] for index in islice(chosen, limit)]

    def explain(self, index: int) -> str:
        name = self.keys[index].name
        if index in self._taken:
            return f"the name {name} is taken by a run that this group did not create"
        return fates.explain(name, self.fates[index], self._runs.get(index))
