"""What a kind of step is, and what it has to work with."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from latchwork.api.base import Json
from latchwork.api.limits import Limits
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps import Step
from latchwork.engine.failure import StepFailure, over_limit
from latchwork.engine.outputs import describe
from latchwork.engine.plan import DEFAULT_LIMITS, STEPS, Plan
from latchwork.engine.record import RunRecord
from latchwork.engine.seen import Key
from latchwork.engine.turn import Turn

Body = TypeVar("Body")
# The prefix of the values that last as long as the open step.
STEP_VALUES = "step."


class RunTurn(Turn[RunRecord]):
    plan: Plan
    step: Step
    # The open step's own timeout has passed. Unless it ends in this turn, it fails.
    overdue = False
    # A restart would make the moves of this turn again, with the same results.
    is_repeatable = False
    # Nothing new may start.
    paused = False
    # Some action of the open step is at work.
    working = False
    # How many attempts the open step's action has used, for the history.
    attempts = 0
    # The index of the step to go on with, if it is not the next.
    jump_to: int | None = None

    @property
    def state(self) -> Json:
        return self.open(self.record.state)

    @property
    def limits(self) -> Limits:
        """Cleaning up is not held to the run's own limits, which may be what ended it."""
        return self.plan.limits if self.record.section == STEPS else DEFAULT_LIMITS

    @property
    def memo(self) -> Mapping[str, Any]:
        return self.record.memo

    def remember(self, **entries: Any) -> None:
        self.record.memo = {name: value for name, value in {**self.memo, **entries}.items() if value is not None}

    def park(self, phase: Phase, message: str, waiting_for: list[str] | None = None, reason: str = "") -> None:
        """Parking is stored at once, so that a timer or a pin is never lost. What is shown after that may lag."""
        if not self.memo.get("parked"):
            self.remember(parked=True)
            self.store_first()
        self.report(phase, message, reason)
        self.record.waiting_for = waiting_for or ()

    def evaluate(self, source: str, **variables: Any) -> Any:
        value = self.world.evaluate(source, {"state": self.state, **variables})
        self.store_first()
        return value

    def is_true(self, source: str, **variables: Any) -> bool:
        self.store_first()
        return self.would_be_true(source, **variables)

    def would_be_true(self, source: str, **variables: Any) -> bool:
        """For a question that decides nothing unless the answer is yes."""
        value = self.world.evaluate(source, {"state": self.state, **variables})
        if not isinstance(value, bool):
            raise StepFailure(Reason.EXPRESSION_ERROR, f"`{source}` must be true or false, but is {describe(value)}")
        return value

    def check_items(self, count: int, what: str) -> None:
        if count > self.limits.max_items:
            raise over_limit("maxItems", self.limits.max_items, f"there are {count} {what}")

    def check_size(self, size: int) -> None:
        allowed = self.limits.max_state_bytes
        if size > allowed:
            raise over_limit("maxStateBytes", allowed, f"the state would be {size} bytes or more")


@dataclass(frozen=True)
class StepKind(Generic[Body]):
    # Returns the output once the step has ended, and None until then. It fails by raising StepFailure.
    advance: Callable[[RunTurn, Body], Json | None]
    # Whether it has actions, whose results are still taken when the run is being stopped.
    acts: bool = False
    # The objects that the step will wait for, as far as is known before it is reached.
    depends_on: Callable[[RunTurn, Body], Iterable[Key]] | None = None
    # Called when the run is cancelled at this step.
    on_cancel: Callable[[RunTurn, Body], None] | None = None
    # Whether it must keep track of the outside while the run is suspended. It then must not end.
    observes: bool = False
