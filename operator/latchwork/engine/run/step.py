"""What a kind of step is: what it is given, and what it can answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.limits import MAX_OPEN_STEPS
from latchwork.api.phases import Phase
from latchwork.api.steps.step import Step
from latchwork.engine.decision import Blocked
from latchwork.engine.effects import Effect
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.outputs import Outputs
from latchwork.expressions.cel import as_condition
from latchwork.model.checkpoint.fields import NOTHING, decode_fields, encode_fields
from latchwork.model.checkpoint.frame import Frame
from latchwork.model.checkpoint.log import Log
from latchwork.model.definition.step_list import indices
from latchwork.model.keys import Key
from latchwork.model.places import Place
from latchwork.model.values import EMPTY, Value

Body = TypeVar("Body")
Saved = TypeVar("Saved")
Kinds = Mapping[str, "StepKind[Any, Any]"]


@dataclass(frozen=True, slots=True)
class Done:
    """The step has ended. A step that fails raises StepFailure instead."""

    output: Json
    # Whether a restart would end the step in the same way, without a write. See `durability.py`.
    is_replayable: bool = False
    # Whether a `repeat` goes back.
    goes_back: bool = False
    # The rosters of the groups that it started, by groupKey.
    groups: Mapping[str, list[Any]] = field(default_factory=dict)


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
    # Whether only `wake_at`, news of an effect, a suspension or a halt can change this answer.
    is_quiet: bool = False
    # Whether the step has dealt with its own timeout, so that the run must not fail it.
    outlasts_timeout: bool = False
    # The failure that a block is sure to end in, once its actions in flight have finished.
    coming_failure: StepFailure | None = None


@dataclass(frozen=True, slots=True)
class Halt:
    """Why a step is being given up. Without `stop_at`, another step has failed, and an action in flight may finish."""

    # When the run, or the block around the step, was stopped.
    stop_at: float | None = None
    # The outcome that the history shows for the step.
    outcome: str = Phase.CANCELLED
    # For a child that the step has started, if the run as a whole is not stopping.
    why: str = ""


@dataclass(frozen=True, slots=True)
class Stateless:
    """The saved state of a kind that remembers nothing."""


class Environment:
    """Where expressions are evaluated: a state, and the variables beside it."""

    def __init__(self, run: RunContext, get_input: Callable[[], Value], variables: Json) -> None:
        self.run, self._get_input, self.variables = run, get_input, variables

    @property
    def input(self) -> Value:
        """The state that the step runs on. In a graph or a block, it differs from the run's."""
        return self._get_input()

    @property
    def state(self) -> Json:
        return self.run.open(self.input)

    def evaluate(self, source: str, **more: Any) -> Any:
        return self.run.cluster.evaluate(source, {"state": self.state, **self.variables, **more})

    def is_true(self, source: str, **more: Any) -> bool:
        return as_condition(source, self.evaluate(source, **more))

    def evaluate_all(self, expressions: Mapping[str, str] | None, **more: Any) -> Json:
        values, size = {}, 0
        for key, source in (expressions or NOTHING).items():
            values[key] = self.evaluate(source, **more)
            size += Value({key: values[key]}).size - 1
            self.run.check_size(size)
        return values


class StepContext(Environment, Generic[Saved]):
    """One frame while it is advanced. Everything that a kind of step remembers goes through here."""

    def __init__(self, around: Environment, kinds: Kinds, frame: Frame, owner: "StepContext[Any] | None") -> None:
        super().__init__(around.run, around._get_input, around.variables)
        self.kinds, self.frame, self.now = kinds, frame, around.run.now
        # The block or item whose list the step is in, or an item's `forEach`.
        self.owner = owner
        self.step: Step = around.run.plan.step_of(frame)
        self.kind = kinds[self.step.kind]
        saved_type = Stateless if frame.is_item else self.kind.saved_type
        self.saved: Saved = saved_type(**decode_fields(saved_type, {**frame.state, **frame.progress_state}))  # type: ignore[assignment]
        self.summary = frame.summary
        # Set while the step is being given up. It is then advanced by its kind's `wind_down`.
        self.halt: Halt | None = None
        # Whether the step's own timeout has passed. Unless the step ends now, it fails.
        self.is_overdue = False
        # Whether the step has failed, and only waits for what is under way.
        self.is_draining = False
        # What the step still stores if its timeout fails it and the run goes on.
        self.failure_output: Json = {}
        # How many frames the step may have open, its own included.
        self.room = MAX_OPEN_STEPS
        self.effects: dict[str, Effect] = {}
        self.claims: dict[str, Place] = {}
        self.wake_at: float | None = None
        # For the history: how many attempts the step's action has used, and the tail of its job's log.
        self.attempts, self.job_log = 0, ""
        self._saved_before = self.saved

    @property
    def input(self) -> Value:
        cache = self.frame.cache
        if cache.input is None:
            cache.input = self._get_input()
        return cache.input

    @property
    def title(self) -> str:
        return self.run.tree.title(self.frame, self.run.plan)

    @property
    def item(self) -> Json:
        """`item` and `index`, if the step is in the block of a `forEach`."""
        return {name: self.variables[name] for name in ("item", "index") if name in self.variables}

    @property
    def block_state(self) -> Json:
        """The keys that the step sees from the blocks around it, which the run's state may never hold."""
        frame, outer = self.frame, self.owner.block_state if self.owner else {}
        if frame.is_item or frame.call or not frame.parent:
            return outer
        steps = self.run.plan.lists[frame.list_name]
        return outer | Outputs(self.run, steps, frame.parent, None).visible_to(frame.index)

    @property
    def is_paused(self) -> bool:
        """Whether nothing new may start."""
        return self.run.is_suspended or self.halt is not None or self.is_draining

    @property
    def later_steps(self) -> list[Step]:
        """The steps of its list that need it, directly or not."""
        frame = self.frame
        return [] if frame.call else self.run.plan.lists[frame.list_name].descendants(frame.index)

    def group_started_under(self, group_key: str) -> list[Any] | None:
        """The roster of the latest group that a step before this one started under the key."""
        run, frame, owner = self.run, self.frame, self.owner
        if not frame.is_item:
            scope = Outputs.scope_of(run, frame.parent)
            ancestors = indices(run.plan.lists[frame.list_name].ancestors[frame.index])
            if roster := scope.latest_groups(ancestors).get(group_key):
                return roster
        return owner.group_started_under(group_key) if owner else None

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
        if self.claims or self.run.claims:
            self.run.claims[self.frame.seq] = self.claims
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

    def update_frame(self, parks: bool = False) -> None:
        """Puts what the kind has saved into the record. The run does this whenever the step is left waiting."""
        frame = self.run.tree.by_seq[self.frame.seq]
        changes: Json = {}
        if self.saved is not self._saved_before:
            changes["state"] = encode_fields(self.saved, is_progress=False) or NOTHING
            changes["progress_state"] = encode_fields(self.saved, is_progress=True) or NOTHING
            self._saved_before = self.saved
        if changes or parks > frame.parked or self.summary != frame.summary or not frame.is_live:
            frame = replace(frame, parked=parks or frame.parked, summary=self.summary, is_live=True, **changes)
            self.run.put_frames(frame)
        self.frame = frame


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
    depends_on: Callable[[Environment, Body], Iterable[Key]] | None = None
    # Takes the place of `advance` while `context.halt` is set. None means that the step can be given up now.
    wind_down: Callable[[StepContext[Saved], Body], Done | Waiting | None] | None = None
    # What the step's compensation must see after a failure or, if the flag is set, a halt or its own timeout.
    # None means that there is nothing to undo.
    partial_output: Callable[[StepContext[Saved], Body, bool], Json | None] | None = None
