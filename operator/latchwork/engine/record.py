"""What the operator remembers of a run or a group.

A decision works on a shallow copy, so the containers in a record are replaced and never changed in place.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, Self

from latchwork.api.base import Json
from latchwork.api.phases import Phase
from latchwork.engine.plan import STEPS, Plan
from latchwork.engine.seen import NOTHING, Key
from latchwork.engine.values import EMPTY, Value

CHECKPOINT = {"checkpoint": True}


def _mapping() -> Any:
    return field(default_factory=lambda: NOTHING, metadata=CHECKPOINT)


def saved(default: Any) -> Any:
    return field(default=default, metadata=CHECKPOINT)


@dataclass(slots=True)
class Record:
    id: str = saved("")
    phase: str = Phase.PENDING
    reason: str = ""
    message: str = ""
    started_at: float | None = None
    finished_at: float | None = None
    template: Json | None = None
    generation: int = -1
    # Named values beside the state. They are stored inline or outside, by their size.
    values: Mapping[str, Value] = field(default_factory=lambda: NOTHING)

    # The rest is never stored, and is worked out again after a restart.
    plan: Plan | None = None
    scratch: Any = None
    # The objects that steps yet to come depend on.
    holds: frozenset[Key] | None = None
    # Since it was last stored: whether it has fixed on a dependency, and whether it has started an action.
    unstored_pins: bool = False
    started_early: bool = False

    def __copy__(self) -> Self:
        """Every move makes one, and the general way takes five times as long."""
        kind: type = type(self)
        return type(self)(*_field_getter(kind)(self))

    def attach(self, name: str, value: Value) -> None:
        self.values = {**self.values, name: value}

    def detach(self, prefix: str) -> None:
        if self.values:
            self.values = {name: value for name, value in self.values.items() if not name.startswith(prefix)}

    def shown(self) -> tuple[object, ...]:
        """What is worth a write of its own when it changes."""
        return self.phase, self.reason, self.message, self.generation


@dataclass(slots=True)
class RunRecord(Record):
    state: Value = EMPTY
    step: str = ""
    progress: str = ""
    waiting_for: Sequence[str] = ()
    history: Sequence[Json] = ()

    # The current step's index, and the count of all entries into steps, from which keys and names are derived.
    section: str = saved(STEPS)
    index: int = saved(0)
    entries: int = saved(0)
    # While a step is open: the number of this entry, its time, and what the step's kind remembers.
    entry: int = saved(0)
    entered_at: float = saved(0)
    memo: Mapping[str, Any] = _mapping()
    transitions: int = saved(0)
    retry_generation: int = saved(0)
    retries: int = saved(0)
    retried_at: float = saved(0)
    # How often it has left its path before reaching an action. See `early.py`.
    detours: int = saved(0)
    # How often each `repeat` has gone back, by its index.
    rounds: Mapping[str, int] = _mapping()
    # The indices of the finished steps that have a compensation, oldest first.
    undo: Sequence[int] = saved(())
    # How the steps ended, while compensations and `finally` are run. Then: where a retry would go on from.
    outcome: Mapping[str, str] = _mapping()
    resume: Mapping[str, Any] = _mapping()
    # The latest roster started under each groupKey.
    groups: Mapping[str, list[Any]] = _mapping()
    # The entry of the latest waitForDecision that signals may count for.
    gate: int = saved(0)
    # Cancellations that have been decided on and are not yet seen to be stored.
    outbox: Sequence[Json] = saved(())

    def unload(self) -> None:
        """A parked run keeps no large value in memory."""
        self.state = self.state.unloaded()
        if self.values:
            self.values = {name: value.unloaded() for name, value in self.values.items()}

    def shown(self) -> tuple[object, ...]:
        return *Record.shown(self), self.entries, self.step, self.waiting_for


@dataclass(slots=True)
class GroupRecord(Record):
    fates: bytes = b""
    # Whether it has stopped creating members and is cancelling those that it has.
    closed: bool = saved(False)
    # Whether it found that it cannot create its members.
    gave_up: bool = saved(False)

    def shown(self) -> tuple[object, ...]:
        return *Record.shown(self), self.fates


@cache
def _field_getter(kind: type[Record]) -> Callable[[Record], tuple[Any, ...]]:
    return attrgetter(*(field.name for field in fields(kind)))
