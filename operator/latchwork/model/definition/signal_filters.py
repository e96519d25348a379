"""Whether a signal's data fits a step's `match` and `correlationKey`. The operator and senders both check this."""

from typing import Any

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Reason
from latchwork.api.signals import FiltersSignals
from latchwork.model.definition.references import lookup
from latchwork.model.values import encode


def correlated(step: FiltersSignals, state: Json) -> Any:
    """The value that a signal's data must have under the step's `correlationKey`."""
    assert step.correlation_key
    value = lookup(state, step.correlation_key)
    if value is None:
        raise StepFailure(Reason.INVALID_REFERENCE, f"the correlationKey {step.correlation_key} is null in the state")
    return value


def misfit(step: FiltersSignals, data: Json, wanted: Any) -> Json | None:
    """What the step needs of the data and does not find there. `wanted` is the correlated value."""
    if not _contains(data, step.match or {}):
        return step.match
    if step.correlation_key and not _agrees(data, step.correlation_key, wanted):
        return {step.correlation_key: wanted}
    return None


def _agrees(data: Json, key: str, wanted: Any) -> bool:
    try:
        return encode(lookup(data, key)) == encode(wanted)
    except StepFailure:
        return False


def _contains(data: Any, subset: Any) -> bool:
    if isinstance(subset, dict):
        return isinstance(data, dict) and all(key in data and _contains(data[key], subset[key]) for key in subset)
    # As JSON, since Python takes true for 1.
    return encode(data) == encode(subset)
