"""What the operator remembers of a run or a group.

A decision works on a shallow copy, so the containers in a record are replaced and never changed in place.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, Self

from latchwork.api.amounts import Amounts
from latchwork.api.base import Json
from latchwork.api.failures import one_line
from latchwork.api.phases import Phase
from latchwork.model.checkpoint.fields import NOTHING, Codec, list_of, mapping_of, nested, progress, stored
from latchwork.model.checkpoint.frame import FRAME_CODEC, STEPS, Frame, Scope
from latchwork.model.checkpoint.log import LOG_CODEC, Log
from latchwork.model.compact_set import CompactSet
from latchwork.model.definition.plan import Plan
from latchwork.model.family.member_states import pack, unpack
from latchwork.model.family.spending import AMOUNTS_CODEC
from latchwork.model.family.steering import RETRY_CODEC, STOP_CODEC, Retry, Stop
from latchwork.model.keys import Key
from latchwork.model.places import PLACES_CODEC, Places
from latchwork.model.values import EMPTY, Value

# The value that holds the state which a retry goes on from, once `finally` has begun.
STATE_BEFORE_FINALLY = "resume.state"
_FRAMES = list_of(FRAME_CODEC)


@dataclass(slots=True, eq=False)
class Record:
    """What runs, groups and schedules have in common. Fields without a wire name are shown in the status."""

    id: str = stored("id", "")
    phase: str = Phase.PENDING
    reason: str = ""
    message: str = ""
    started_at: float | None = None
    finished_at: float | None = None
    template: Json | None = None
    generation: int = -1
    # Named values beside the state, stored inline or outside by their size. `durability.py` compares them one by one.
    values: Mapping[str, Value] = progress("values", NOTHING, mapping_of(Codec(Value.ref, Value.from_ref)))

    # The rest is never stored, and is worked out again after a restart.
    plan: Plan | None = None
    # What the object's own logic keeps in memory between decisions.
    cache: Any = None
    # The objects that steps yet to come depend on. A TTL leaves them alone.
    ttl_protected: CompactSet[Key] | None = None
    # Whether a wait has pinned a dependency since the last write.
    has_unstored_pins: bool = False
    # Whether it has made moves that are not stored yet, and that a restart would make again.
    is_speculative: bool = False

    def __copy__(self) -> Self:
        """Every move makes a copy, and the default way takes five times as long."""
        kind: type = type(self)
        return type(self)(*_all_fields(kind)(self))

    def attach(self, name: str, value: Value) -> None:
        self.values = {**self.values, name: value}

    def detach(self, *prefixes: str) -> None:
        if any(name.startswith(prefixes) for name in self.values):
            self.values = {name: value for name, value in self.values.items() if not name.startswith(prefixes)}

    def shown(self) -> tuple[object, ...]:
        """What is worth a write of its own when it changes, beside the stored fields."""
        return self.phase, self.reason, self.message, self.generation


@dataclass(frozen=True, slots=True)
class Resume:
    """Where a retry goes on from."""

    scope: Scope = stored("scope", Scope(), nested(Scope))
    # Whether only a retry of an ancestor may resume it, as when it was stopped or has `compensateOnFailure`.
    needs_ancestor: bool = stored("ancestor", False)
    # Set if a retry runs only the compensations that failed: the outcome of the steps, without their errors.
    outcome: Mapping[str, str] = stored("outcome", NOTHING)


class FailedUndo(NamedTuple):
    """A compensation that failed. A retry runs it with the same key and input."""

    position: int
    seq: int
    # The name of the value that holds the state that it ran on.
    state: str


@dataclass(frozen=True, slots=True)
class PendingRequest:
    """What a wait that is over still has to tell a child. It is stored with the wait's end, so no crash loses it."""

    kind: str = stored("kind", "")
    name: str = stored("name", "")
    seq: int = stored("seq", 0)
    stop: Stop | None = stored("stop", None, STOP_CODEC)
    is_met: bool = stored("met", False)


_FAILED_UNDOS = list_of(Codec(list, lambda data: FailedUndo(*data)))


@dataclass(slots=True, eq=False)
class RunRecord(Record):
    """The operator's state for one Workflow."""

    state: Value = EMPTY
    step: str = ""
    progress_text: str = ""
    waiting_for: Sequence[str] = ()
    history: Sequence[Json] = ()
    owes_cleanup: bool = False

    # Where it stands: the section, how far that section's list has come, and the open steps at every depth.
    section: str = stored("section", STEPS)
    scope: Scope = stored("scope", Scope(), nested(Scope))
    frames: tuple[Frame, ...] = stored("frames", (), _FRAMES)
    last_seq: int = stored("last_seq", 0)
    # Part of every idempotency key. See `durability.py`.
    key_epoch: int = stored("key_epoch", 0)
    # The frame of the first waitForDecision, or of the latest that took an answer.
    gate: int = stored("gate", 0)
    # Whether its state still shares chunks with the other members of its group.
    shares_input: bool = stored("shares_input", False)

    # The places that it holds or waits for in WorkflowQueues, and the key of its own. See `engine/queues.py`.
    places: Places = stored("places", NOTHING, PLACES_CODEC)
    queue_key: str = stored("queue_key", "")

    # The run's own logs and those of frames, by name. `durability.py` looks at what each has gained.
    logs: Mapping[str, Log] = progress("logs", NOTHING, mapping_of(LOG_CODEC))
    history_length: int = stored("logged", 0)
    # The position in the step log of the newest step still to be compensated, and the size of all such outputs.
    undo_head: int = stored("undo", 0)
    undo_bytes: int = stored("undo_bytes", 0)
    failed_undos: tuple[FailedUndo, ...] = stored("failed_undos", (), _FAILED_UNDOS)
    # While a retry runs failed compensations again: those that are left.
    retried_undos: tuple[FailedUndo, ...] = stored("retried_undos", (), _FAILED_UNDOS)

    # How the steps ended, for as long as the run is cleaning up.
    outcome: Mapping[str, str] = stored("outcome", NOTHING)
    # Set while a retry runs failed compensations, which `finally` does not follow a second time.
    has_run_finally: bool = stored("has_run_finally", False)
    # The frames that failed or were given up. A retry opens them again, and `why` explains them.
    failed_frames: tuple[Frame, ...] = stored("failed_frames", (), _FRAMES)
    resume: Resume | None = stored("resume", None, nested(Resume))
    retry_generation: int = stored("retry_generation", 0)
    retries: int = stored("retries", 0)
    retried_at: float = stored("retried_at", 0)

    # See `Control`, which reads these from the checkpoint.
    retried_for: Retry | None = stored("retried_for", None, RETRY_CODEC)
    stopped: Stop | None = stored("stopped", None, STOP_CODEC)
    stops_children: Stop | None = stored("stopping", None, STOP_CODEC)
    abandoned: Mapping[str, Stop] = stored("abandoned", NOTHING, mapping_of(STOP_CODEC))
    # Progress, because the list grows only as a wait ends, which is written first in any case.
    pending_requests: tuple[PendingRequest, ...] = progress("requests", (), list_of(nested(PendingRequest)))

    # What its own calls have cost, and the first report that could not be counted. See `engine/run/budgets.py`.
    spent: Amounts = stored("spent", NOTHING, AMOUNTS_CODEC)
    spent_error: str = stored("spent_error", "")
    # What its descendants have spent, and the share of that which no existing child accounts for.
    spent_below: Amounts = progress("spent_below", NOTHING, AMOUNTS_CODEC)
    spent_deleted: Amounts = stored("spent_deleted", NOTHING, AMOUNTS_CODEC)
    # The last reading of each recent `Meter` that `spent` includes, by its ID.
    meters: Mapping[str, Amounts] = stored("meters", NOTHING, mapping_of(AMOUNTS_CODEC))
    # The ID of the ancestor whose budget is holding an action back. Never stored.
    held_by: str = ""

    # The name under which changes may be stored without a status write, and how many are. None: not yet read.
    extension: str = progress("extension", "")
    extension_length: int | None = None
    # Whether a step that had watches is over. Never stored.
    has_stale_watches: bool = False

    def add_to_outcome(self, text: str) -> None:
        self.outcome = {**self.outcome, "message": one_line(f"{self.outcome['message']}; {text}")}

    @property
    def can_retry(self) -> bool:
        """Whether raising `retryGeneration` does anything, once the run is final."""
        return self.resume is not None and not self.resume.needs_ancestor

    def unload(self) -> None:
        """Drops large values from memory, so that a parked run costs little."""
        self.state = self.state.unloaded()
        for frame in self.frames:
            frame.cache.input = frame.cache.answer = frame.cache.running = None
        if self.values:
            self.values = {name: value.unloaded() for name, value in self.values.items()}
        if self.logs:
            self.logs = {name: log.unloaded() for name, log in self.logs.items()}

    def shown(self) -> tuple[object, ...]:
        frames = [(frame.progress_state, frame.summary) for frame in self.frames]
        return *Record.shown(self), self.step, self.waiting_for, self.owes_cleanup, frames


@dataclass(slots=True, eq=False)
class GroupRecord(Record):
    """The operator's state for one WorkflowGroup."""

    states: bytes = progress("fates", b"", Codec(pack, unpack))
    # Set once it creates no more members and stops those that it has.
    stopped: Stop | None = stored("stopped", None, STOP_CODEC)
    # Whether it found that it cannot create its members.
    gave_up: bool = stored("gave_up", False)
    skipped_at: float = stored("skipped_at", 0)
    # Whether the wait of the run that started it has been met.
    is_met: bool = stored("met", False)
    retries: int = stored("retries", 0)
    retried_for: Retry | None = stored("retried_for", None, RETRY_CODEC)


@cache
def _all_fields(kind: type) -> Callable[[Record], tuple[Any, ...]]:
    return attrgetter(*(each.name for each in fields(kind)))
