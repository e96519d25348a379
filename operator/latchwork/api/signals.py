"""Signals, and the steps that wait for them."""

from typing import Annotated, Literal

from pydantic import Field

from latchwork.api.base import JsonObject, Model, StateKey, StatePath, exactly_one, only_with
from latchwork.api.names import Name
from latchwork.api.steps.waits import QUORUM_RULE, Counted

APPROVED, REJECTED = "approved", "rejected"
ANSWERS = (APPROVED, REJECTED)
SignalName = Annotated[str, Field(min_length=1, max_length=253)]
_Text = Annotated[str, Field(min_length=1, max_length=1024)]


class SignalSpec(Model):
    """One message to a run. It cannot be changed."""

    rules = (only_with(("visit",), ("workflowId",), "visit needs workflowId"),)

    workflow_name: Name
    """The run that it is for. It may not exist yet."""
    name: SignalName
    """What a step waits for, such as approved or rejected."""
    data: JsonObject | None = None
    """What it says. Its public keys are stored in the run's state."""
    step: _Text | None = None
    """Only the step of this name may take it."""
    by: _Text | None = None
    """Who sent it. Admission checks that this is the user name of its creator."""
    workflow_id: _Text | None = None
    """Only the run with this ID may take it. The CLI, the SDK and the page fill it in."""
    visit: _Text | None = None
    """Only this visit of a step may take it. The CLI, the SDK and the page fill it in."""


class FiltersSignals(Model):
    match: JsonObject | None = None
    """Take only a signal whose data contains all of this."""
    correlation_key: StatePath | None = None
    """Take only a signal whose data agrees with the state on this key."""


class WaitForSignal(FiltersSignals, Counted):
    rules = (exactly_one("name", "names"), QUORUM_RULE)

    name: SignalName | None = None
    """The signal to wait for."""
    names: Annotated[list[SignalName], Field(max_length=256)] | None = None
    """The signals to wait for."""
    result_key: StateKey = "signal"
    """Where to store the signal's data; with names, by signal name."""

    @property
    def signal_names(self) -> list[str]:
        return [self.name] if self.name else list(dict.fromkeys(self.names or ()))


class WaitForDecision(FiltersSignals):
    result_key: StateKey = "decision"
    """Where to store {outcome, data, by}."""
    on_reject: Literal["Fail", "Continue"] | None = None
    """What a rejection does. By default it fails the step, unless a later when or until reads the outcome."""

    @property
    def signal_names(self) -> list[str]:
        return list(ANSWERS)
