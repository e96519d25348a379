"""Signals, and the steps that wait for them."""

from typing import Annotated

from pydantic import Field

from latchwork.api.base import JsonObject, Model, StateKey, StatePath, exactly_one
from latchwork.api.names import Name
from latchwork.api.waits import QUORUM_RULE, Counted

APPROVED, REJECTED = "approved", "rejected"
SignalName = Annotated[str, Field(min_length=1, max_length=253)]


class SignalSpec(Model):
    """One message to a run. It cannot be changed."""

    workflow_name: Name
    """The run that it is for. It may not exist yet."""
    name: SignalName
    """What a step waits for, such as approved or rejected."""
    data: JsonObject | None = None
    """What it says. Its public keys are stored in the run's state."""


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


class WaitForDecision(FiltersSignals):
    result_key: StateKey = "decision"
    """Where to store {outcome, data}."""
