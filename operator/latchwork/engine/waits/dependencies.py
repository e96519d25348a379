"""What has become of a wait's dependencies. It is kept between decisions, so that each change costs the same."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.names import GROUP_LABEL, GROUPS
from latchwork.api.phases import Reason
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.step import StepContext
from latchwork.engine.waits.grace import GraceState
from latchwork.engine.waits.revival import Revival
from latchwork.model.checkpoint.fields import progress, stored
from latchwork.model.family import member_states
from latchwork.model.family.lineage import Roster
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import Value, public

_PINS, _GROUP_PIN = "pins", "group:"


@dataclass(frozen=True, slots=True)
class WaitState(GraceState):
    """How much of what a wait has in memory is in its frame's values and log. A rollback sets these counts back."""

    pin_changes: int = progress("pin_changes", 0)
    kept_results: int = stored("kept", 0)
    selected: int = stored("members", 0)


WaitContext = StepContext[Any]


class DependencyTracker:
    """A wait's dependencies, each at a fixed place. A run is pinned by its ID, and a group's members by the group's."""

    def __init__(self, context: WaitContext, names: Iterable[str], group: Roster | None = None) -> None:
        self.names: list[str] = []
        self.keys: list[Key] = []
        self.runs: list[Snapshot | None] = []
        self.states = bytearray()
        self.places: dict[Key, int] = {}
        self.group = group
        self.rosters: dict[int, Roster] = {}
        self.revival = Revival(context) if context.run.record.retried_at else None
        # The results of runs that were deleted after they completed, by name.
        self.kept: Json = dict(context.read_log())
        self._unkept: dict[int, Value] = {}
        # Shared with the frame's value, and so copied before a change.
        self._pins = self._shared_pins = context.value(_PINS, is_progress=True)
        self._pin_changes: int = context.saved.pin_changes
        self._first_look = not context.frame.parked
        # The places to examine again. An empty dict is a third of the size of an empty set.
        self._stale: dict[int, None] = {}
        # By group: the places of the members that it has yet to create, with their indices in the group.
        self._unborn: defaultdict[str, dict[int, int]] = defaultdict(dict)
        for name in names:
            self.add(context.run, name)

    def add(self, run: RunContext, name: str) -> None:
        key = run.key.resolve(name)
        if key.namespace != run.key.namespace and not run.cluster.is_watched(key.namespace):
            advice = "add it to the operator's --namespace, or the chart's namespaces"
            raise StepFailure(Reason.INVALID_REFERENCE, f"{name} is in a namespace that is not watched: {advice}")
        if key not in self.places:
            self.places[key] = len(self.names)
            self._stale[len(self.names)] = None
            self.names.append(name)
            self.keys.append(key)
            self.runs.append(None)
            self.states.append(member_states.MISSING)

    @property
    def whole_group(self) -> Roster | None:
        """The group whose members the dependencies are, if they are all of them and no others."""
        roster = self.group or self.rosters.get(0)
        is_whole = roster and len(self._unborn) == 1 and roster.size == len(self.rosters) == len(self.names)
        return self.group or (roster if is_whole else None)

    def refresh(self, context: WaitContext, missing_fails: bool, taken_keys: list[str] | None) -> None:
        run = context.run
        for key in run.inbox.changed:
            self._stale |= dict.fromkeys(self._affected_by(run, key))
        doubts = [key for place in sorted(self._stale) for key in self._examine(run, place, missing_fails)]
        # Read before anything counts as failed, because the cache may only be behind.
        run.cluster.confirm(doubts)
        self._stale.clear()
        self._first_look = False
        self._keep_results(context, taken_keys)
        if self._pin_changes != context.saved.pin_changes:
            self._shared_pins = self._pins
            context.set_value(_PINS, Value(self._pins), is_progress=True)
            context.save(pin_changes=self._pin_changes)
            run.record.has_unstored_pins = True

    def _affected_by(self, run: RunContext, changed: Key) -> list[int]:
        if changed in self.places:
            return [self.places[changed]]
        if changed.kind != GROUPS:
            return []
        return self._affected_by_group(run, changed) + (self.revival.affected_by(run, changed) if self.revival else [])

    def _affected_by_group(self, run: RunContext, key: Key) -> list[int]:
        """The places of the group's unborn members, if it has moved on from them or is gone."""
        unborn = self._unborn.get(key.name, {})
        if not unborn:
            return []
        group, roster = run.observe(key), self.rosters[next(iter(unborn))]
        if not (group and group.group and group.id == roster.id):
            return list(unborn)
        stored = group.group.states.ljust(roster.size, bytes([member_states.UNBORN]))
        return [place for place, index in unborn.items() if stored[index] != member_states.UNBORN]

    def _examine(self, run: RunContext, place: int, missing_fails: bool) -> list[Key]:
        """Updates one dependency, and returns the objects whose absence or failure that relied on."""
        name, key, before = self.names[place], self.keys[place], self.runs[place]
        if self.revival:
            self.revival.discard(place)
        if name in self.kept or place in self._unkept:
            self.states[place] = member_states.COMPLETED
            return []
        live = run.observe(key)
        if live and live.unreadable and not run.deleted(key):
            # Not even its ID is known, so it is neither pinned nor taken for a namesake.
            self.states[place] = member_states.ACTIVE
            return []
        if live is None and run.cluster.get(key) and (name in self._pins or before):
            # It is no longer visible to this namespace, so it counts as if it had never existed.
            self._pin(name, None)
            self.runs[place] = before = None
        candidates = [*([before] if before else ()), *run.deleted(key), *([live] if live else ())]
        roster = None if name in self._pins else self._roster(run, place, live)
        pin = self._pins.get(name) or next(
            (other.id for other in candidates if not roster or other.origin.by == roster.id), None
        )
        found = next((other for other in reversed(candidates) if other.id == pin), None)

        if found:
            self.runs[place], self.states[place] = found, found.member_state
            if not roster:
                self._pin(name, found.id)
            if found is live:
                return self._examine_live(run, place)
            if found.member_state == member_states.COMPLETED:
                self._unkept[place] = found.state()
            elif found.member_state == member_states.ACTIVE:
                self.states[place] = member_states.LOST
            return []
        if roster:
            return self._examine_absent_member(run, place, roster)
        self.states[place] = member_states.LOST if pin else member_states.MISSING
        return [key] if pin or missing_fails else []

    def _examine_live(self, run: RunContext, place: int) -> list[Key]:
        failed = self.runs[place]
        if failed is None or failed.member_state != member_states.FAILED:
            return []
        if self.revival and self.revival.takes_run(run, place, failed, self.rosters.get(place)):
            self.states[place] = member_states.RETRYING
            return []
        return [failed.key] if self._first_look else []

    def _examine_absent_member(self, run: RunContext, place: int, roster: Roster) -> list[Key]:
        group_key, index = run.key.sibling(GROUPS, roster.name), roster.index(self.names[place]) or 0
        group = run.observe(group_key)
        if not (group and group.group and group.id == roster.id):
            # The group is read first, or a member read before its group had made it would pass for deleted.
            run.cluster.confirm([group_key])
            self.states[place] = member_states.LOST
            return [self.keys[place]]
        stored = group.group.states[index] if index < len(group.group.states) else member_states.UNBORN
        self.states[place] = stored if stored in (member_states.UNBORN, member_states.SKIPPED) else member_states.LOST
        if stored == member_states.UNBORN:
            self._unborn[roster.name][place] = index
        elif stored == member_states.SKIPPED and self.revival and self.revival.takes_skipped(run, place, group):
            self.states[place] = member_states.RETRYING
        return [self.keys[place]] if self.states[place] == member_states.LOST else []

    def _roster(self, run: RunContext, place: int, live: Snapshot | None) -> Roster | None:
        """The group that this dependency is a member of, or will be."""
        roster = self.group or self.rosters.get(place) or self._find_roster(run, self.keys[place], live)
        if roster:
            self.rosters[place] = roster
            self._unborn[roster.name].pop(place, None)
        return roster

    def _find_roster(self, run: RunContext, key: Key, live: Snapshot | None) -> Roster | None:
        prefix, _, number = key.name.rpartition("-")
        if not number.isdecimal() or key.namespace != run.key.namespace:
            return None
        pinned = self._pins.get(_GROUP_PIN + prefix)
        roster = Roster(*pinned) if pinned else _roster_with_prefix(run, prefix)
        if roster is None or roster.index(key.name) is None:
            return None
        if live and live.origin.by != roster.id and (self._first_look or not pinned):
            return None
        self._pin(_GROUP_PIN + prefix, roster.saved())
        return roster

    def _pin(self, name: str, pin: object) -> None:
        if self._pins.get(name) != pin:
            self._pin_changes += 1
            if self._pins is self._shared_pins:
                self._pins = dict(self._pins)
            if pin is None:
                del self._pins[name]
            else:
                self._pins[name] = pin

    def _keep_results(self, context: WaitContext, taken_keys: list[str] | None) -> None:
        for place, state in list(self._unkept.items()):
            deleted = self.runs[place]
            assert deleted
            context.run.cluster.load(deleted.key.namespace, state)
            self.kept[self.names[place]] = {"state": public(state.data, taken_keys), "finishedAt": deleted.finished_at}
            del self._unkept[place]
        if len(self.kept) > context.saved.kept_results:
            context.append_to_log(dict(list(self.kept.items())[context.saved.kept_results :]))
            context.save(kept_results=len(self.kept))

    def members_of(self, roster: Roster) -> list[int]:
        """The indices in that group of those of its members that are among the dependencies."""
        return [roster.index(self.keys[place].name) or 0 for place, other in self.rosters.items() if other == roster]

    def blockers(self) -> Iterator[Key]:
        """For deadlock detection: what each outstanding dependency is up to, which is its group until it is at work."""
        for place, member_state in enumerate(self.states):
            if member_state in (member_states.UNBORN, member_states.RETRYING) and place in self.rosters:
                yield self.keys[place].sibling(GROUPS, self.rosters[place].name)
            elif member_state in member_states.OUTSTANDING:
                yield self.keys[place]

    def finished_at(self, place: int) -> str:
        found = self.runs[place]
        return found.finished_at if found else str(self.kept[self.names[place]]["finishedAt"])


def _roster_with_prefix(run: RunContext, prefix: str) -> Roster | None:
    """A group that a run started is named by the prefix. One that was applied has a digest after its name."""
    for name in (prefix, prefix.rpartition("-")[0], run.snapshot.labels.get(GROUP_LABEL, "")):
        group = run.cluster.get(run.key.sibling(GROUPS, name))
        if group and group.group and group.group.roster.prefix == prefix:
            return group.group.roster
    # A group that this run started and that is gone has lost its members. They are not yet to come.
    return next((Roster(*saved) for saved in run.record.scope.latest_groups().values() if saved[0] == prefix), None)
