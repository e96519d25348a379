"""What has become of a wait's dependencies. It is kept between turns, so that each change costs the same."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from latchwork.api.base import Json
from latchwork.api.names import GROUPS
from latchwork.api.phases import Reason
from latchwork.engine import fates, journal
from latchwork.engine.failure import StepFailure
from latchwork.engine.lineage import Roster
from latchwork.engine.seen import Key, Seen
from latchwork.engine.step import STEP_VALUES, RunTurn
from latchwork.engine.values import Value, public

PINS = f"{STEP_VALUES}pins"
GROUP_PIN = "group:"


class Tally:
    """A run is pinned by its ID. A group's members are pinned all at once, by the group's."""

    def __init__(self, turn: RunTurn, names: Iterable[str], group: Roster | None = None) -> None:
        self.names: list[str] = []
        self.keys: list[Key] = []
        self.runs: list[Seen | None] = []
        self.fates = bytearray()
        self.places: dict[Key, int] = {}
        self.group = group
        self.rosters: dict[int, Roster] = {}
        # The results of runs that were deleted after they completed, by name.
        self.kept: Json = journal.read(turn)
        self._unkept: dict[int, Value] = {}
        self._pins: Json = dict(turn.open(turn.record.values[PINS])) if PINS in turn.record.values else {}
        self._pin_changes: int = turn.memo.get("pin_changes", 0)
        self._first_look = not turn.memo.get("parked")
        self._stale: set[int] = set()
        # By group: the places of the members that it has yet to create, with their indices in the group.
        self._unborn: defaultdict[str, dict[int, int]] = defaultdict(dict)
        for name in names:
            self.add(turn, name)

    def add(self, turn: RunTurn, name: str) -> None:
        key = turn.key.resolve(name)
        if key.namespace != turn.key.namespace and not turn.world.is_watched(key.namespace):
            advice = "add it to the operator's --namespace, or the chart's namespaces"
            raise StepFailure(Reason.INVALID_REFERENCE, f"{name} is in a namespace that is not watched: {advice}")
        if key not in self.places:
            self.places[key] = len(self.names)
            self._stale.add(len(self.names))
            self.names.append(name)
            self.keys.append(key)
            self.runs.append(None)
            self.fates.append(fates.MISSING)

    def refresh(self, turn: RunTurn, missing_fails: bool, taken_keys: list[str] | None) -> None:
        for key in turn.news.changed:
            if key in self.places:
                self._stale.add(self.places[key])
            elif key.kind == GROUPS:
                self._stale.update(self._affected_by_group(turn, key))
        doubts = [key for place in self._stale for key in self._examine(turn, place, missing_fails)]
        # Before anything counts as failed: the cache may only be behind.
        turn.world.confirm(doubts)
        self._stale.clear()
        self._first_look = False
        self._keep_results(turn, taken_keys)
        if self._pin_changes != turn.memo.get("pin_changes", 0):
            turn.record.attach(PINS, Value(dict(self._pins)))
            turn.remember(pin_changes=self._pin_changes)
            turn.record.unstored_pins = True
            turn.store_later()

    def _affected_by_group(self, turn: RunTurn, key: Key) -> list[int]:
        """Its unborn members, if it has moved on from them or is gone."""
        unborn = self._unborn.get(key.name, {})
        if not unborn:
            return []
        group, roster = turn.see(key), self.rosters[next(iter(unborn))]
        if not (group and group.group and group.id == roster.id):
            return list(unborn)
        stored = group.group.fates.ljust(roster.size, bytes([fates.UNBORN]))
        return [place for place, index in unborn.items() if stored[index] != fates.UNBORN]

    def _examine(self, turn: RunTurn, place: int, missing_fails: bool) -> list[Key]:
        """Updates one dependency, and returns the objects whose absence or failure that relied on."""
        name, key, before = self.names[place], self.keys[place], self.runs[place]
        if name in self.kept or place in self._unkept:
            self.fates[place] = fates.COMPLETED
            return []
        live = turn.see(key)
        if live and live.unreadable and not turn.graves(key):
            # Not even its ID is known, so it is neither pinned nor taken for a namesake.
            self.fates[place] = fates.ACTIVE
            return []
        if live is None and turn.world.see(key) and (name in self._pins or before):
            # No longer shown to this namespace, so it is as if it had never been.
            self._pin(name, None)
            self.runs[place] = before = None
        candidates = [*([before] if before else ()), *turn.graves(key), *([live] if live else ())]
        roster = None if name in self._pins else self._roster(turn, place, live)
        pin = self._pins.get(name) or next(
            (run.id for run in candidates if not roster or run.origin.by == roster.id), None
        )
        run = next((run for run in reversed(candidates) if run.id == pin), None)

        if run:
            self.runs[place], self.fates[place] = run, fates.fate_of(run)
            if not roster:
                self._pin(name, run.id)
            if run is live:
                return [key] if self._first_look and self.fates[place] == fates.FAILED else []
            if self.fates[place] == fates.COMPLETED:
                self._unkept[place] = run.state()
            elif self.fates[place] == fates.ACTIVE:
                self.fates[place] = fates.LOST
            return []
        if roster:
            return self._examine_absent_member(turn, place, roster)
        self.fates[place] = fates.LOST if pin else fates.MISSING
        return [key] if pin or missing_fails else []

    def _examine_absent_member(self, turn: RunTurn, place: int, roster: Roster) -> list[Key]:
        group_key, index = turn.key.sibling(GROUPS, roster.name), roster.index(self.names[place]) or 0
        group = turn.see(group_key)
        if not (group and group.group and group.id == roster.id):
            # First, or a member read before its group had made it would pass for deleted.
            turn.world.confirm([group_key])
            self.fates[place] = fates.LOST
            return [self.keys[place]]
        stored = group.group.fates[index] if index < len(group.group.fates) else fates.UNBORN
        self.fates[place] = stored if stored in (fates.UNBORN, fates.SKIPPED) else fates.LOST
        if stored == fates.UNBORN:
            self._unborn[roster.name][place] = index
        return [self.keys[place]] if self.fates[place] == fates.LOST else []

    def _roster(self, turn: RunTurn, place: int, live: Seen | None) -> Roster | None:
        """The group that this dependency is a member of, or will be."""
        roster = self.group or self.rosters.get(place) or self._find_roster(turn, self.keys[place], live)
        if roster:
            self.rosters[place] = roster
            self._unborn[roster.name].pop(place, None)
        return roster

    def _find_roster(self, turn: RunTurn, key: Key, live: Seen | None) -> Roster | None:
        prefix, _, number = key.name.rpartition("-")
        if not number.isdecimal() or key.namespace != turn.key.namespace:
            return None
        if pinned := self._pins.get(GROUP_PIN + prefix):
            roster = Roster(*pinned)
        elif (group := turn.world.see(key.sibling(GROUPS, prefix))) and group.group:
            roster = group.group.roster
        elif own := [saved for saved in turn.record.groups.values() if saved[0] == prefix]:
            # This run started it and it is gone, so its members are lost rather than yet to come.
            roster = Roster(*own[0])
        else:
            return None
        if roster.index(key.name) is None or (
            live and live.origin.by != roster.id and (self._first_look or not pinned)
        ):
            return None
        self._pin(GROUP_PIN + prefix, roster.saved())
        return roster

    def _pin(self, name: str, pin: object) -> None:
        if self._pins.get(name) != pin:
            self._pin_changes += 1
            if pin is None:
                del self._pins[name]
            else:
                self._pins[name] = pin

    def _keep_results(self, turn: RunTurn, taken_keys: list[str] | None) -> None:
        for place, state in list(self._unkept.items()):
            run = self.runs[place]
            assert run
            turn.world.load(run.key.namespace, state)
            self.kept[self.names[place]] = {"state": public(state.data, taken_keys), "finishedAt": run.finished_at}
            del self._unkept[place]
        stored = turn.memo.get("kept", 0)
        if len(self.kept) > stored:
            journal.append(turn, dict(list(self.kept.items())[stored:]))
            turn.remember(kept=len(self.kept))

    def blockers(self) -> Iterator[Key]:
        for place, fate in enumerate(self.fates):
            if fate == fates.ACTIVE:
                yield self.keys[place]
            elif fate == fates.UNBORN:
                yield self.keys[place].sibling(GROUPS, self.rosters[place].name)

    def finished_at(self, place: int) -> str:
        run = self.runs[place]
        return run.finished_at if run else str(self.kept[self.names[place]]["finishedAt"])
