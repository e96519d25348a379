"""What a kind of step is: what it is given, and what it can answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from latchwork.api.base import Json
from latchwork.api.phases import Phase
from latchwork.api.steps.step import Step
from latchwork.engine.decision import Blocked
from latchwork.engine.effects import Effect
from latchwork.engine.run.context import RunContext
from latchwork.model.checkpoint.fields import decode_fields, encode_fields
from latchwork.model.checkpoint.frame import Frame
from latchwork.model.checkpoint.log import Log
from latchwork.model.keys import Key
from latchwork.model.values import EMPTY, Value

Body = TypeVar("Body")
Saved = TypeVar("Saved")


@dataclass(frozen=True, slots=True)
class Done:
    """The step has ended. A step that fails raises StepFailure instead."""

    output: Json
    # Whether a restart would end the step in the same way, without a write. See `durability.py`.
    is_replayable: bool = False
    # The index of the step to go on with, if it is not the next.
    jump_to: int | None = None


@dataclass(frozen=True, slots=True)
class Waiting:
    """The step stays open. It is advanced again at `wake_at`, or when an effect or a watched object has news."""

    phase: Phase
    message: str
    reason: str = ""
    waiting_for: Sequence[str] = ()
    # Every effect that should be under way for this step, by ID.
    effects: Mapping[str, Effect] = field(default_factory=dict)
    wake_at: float | None = None
    blocked: Blocked | None = None
    is_replayable: bool = False
    # Whether the step has dealt with its own timeout, so that the run must not fail it.
    outlasts_timeout: bool = False


@dataclass(frozen=True, slots=True)
class Stateless:
    """The saved state of a kind that remembers nothing."""


class StepContext(Generic[Saved]):
    """One frame during one move. Everything that a kind of step remembers goes through here."""

    def __init__(self, run: RunContext, frame: Frame, step: Step, saved_type: type[Saved]) -> None:
        self.run, self.frame, self.step, self.now = run, frame, step, run.now
        self.saved: Saved = saved_type(**decode_fields(saved_type, {**frame.state, **frame.progress_state}))
        self.summary = frame.summary
        # The state that the step runs on. A compensation's differs from the run's.
        self.input: Value = run.record.state
        # Whether the step's own timeout has passed. Unless the step ends in this move, it fails.
        self.is_overdue = False
        # Whether the step has failed, and only waits for what is under way.
        self.is_draining = False
        self.effects: dict[str, Effect] = {}
        self.wake_at: float | None = None
        # For the history: how many attempts the step's action has used, and the tail of its job's log.
        self.attempts, self.job_log = 0, ""
        self._saved_before = self.saved

    @property
    def state(self) -> Json:
        return self.run.open(self.input)

    @property
    def is_paused(self) -> bool:
        """Whether the run is suspended or stopping, or the step is draining, so that nothing new may start."""
        return self.run.is_paused or self.is_draining

    def save(self, **changes: Any) -> None:
        self.saved = replace(self.saved, **changes)  # type: ignore[type-var]

    def is_before(self, time: float) -> bool:
        """If so, the step will be advanced again at that time."""
        if self.now >= time:
            return False
        self.wake(time)
        return True

    def wake(self, time: float) -> None:
        self.wake_at = time if self.wake_at is None else min(self.wake_at, time)

    def waiting(self, phase: Phase, message: str, waiting_for: Sequence[str] = (), **more: Any) -> Waiting:
        """The answer for a step that stays open, with the effects and the timer that it has asked for."""
        return Waiting(phase, message, waiting_for=waiting_for, effects=self.effects, wake_at=self.wake_at, **more)

    def value(self, name: str, is_progress: bool = False) -> Json:
        """A value of any size that lasts as long as the frame. It is empty until it is set."""
        return self.run.open(self.run.record.values.get(self.frame.value_name(name, is_progress), EMPTY))

    def set_value(self, name: str, value: Value, is_progress: bool = False) -> None:
        self.run.record.attach(self.frame.value_name(name, is_progress), value)

    def read_log(self) -> Mapping[str, Any]:
        """The frame's own log, for results that pile up while the step is open."""
        return self.run.read_log(self.frame.log_name)

    def append_to_log(self, entries: Json) -> None:
        self.run.append_to_log(self.frame.log_name, entries)

    def clear_log(self) -> None:
        record = self.run.record
        record.logs = {**record.logs, self.frame.log_name: Log()}

    def updated_frame(self, parks: bool = False) -> Frame:
        """The frame with what the kind has saved in this move."""
        frame = self.frame
        if self.saved is not self._saved_before:
            state, progress = encode_fields(self.saved, is_progress=False), encode_fields(self.saved, is_progress=True)
            frame = replace(frame, state=state, progress_state=progress)
        if parks > frame.parked or self.summary != frame.summary or not frame.is_live:
            frame = replace(frame, parked=parks or frame.parked, summary=self.summary, is_live=True)
        return frame


@dataclass(frozen=True)
class StepKind(Generic[Body, Saved]):
    """The behaviour of one kind of step. `Body` is its part of the manifest, and `Saved` what its frame remembers."""

    advance: Callable[[StepContext[Saved], Body], Done | Waiting]
    # A frozen dataclass whose fields are declared with `stored` or `progress`.
    saved_type: type[Saved]
    # Whether it has actions. A retry then keeps their keys and the results in the frame's log.
    has_actions: bool = False
    # Whether it is advanced while the run is suspended, to take results or follow others. It must start nothing then.
    advances_while_paused: bool = False
    # The objects that the step will wait for, as far as is known before it is reached.
    depends_on: Callable[[RunContext, Body], Iterable[Key]] | None = None
    # Takes the place of `advance` while the run is being stopped. None means that the step can be closed now.
    wind_down: Callable[[StepContext[Saved], Body], Done | Waiting | None] | None = None
    # What the step's compensation must see after a failure or, if the flag is set, a stop. None: nothing to undo.
    partial_output: Callable[[StepContext[Saved], Body, bool], Json | None] | None = None
