"""The values that calls have saved. Those of one step are one value of its frame, by branch."""

from typing import Any

from latchwork.api.failures import over_limit
from latchwork.engine.run.step import StepContext
from latchwork.model.reports import Saved
from latchwork.model.values import EMPTY, Value

_NAME = "saved"
_MAX_INLINE_BYTES = 8 * 2**10


def read(context: StepContext[Any], branch: int | None) -> Saved | None:
    entry = context.run.record.values and _all(context).data.get(str(branch or 0))
    return Saved(*entry) if entry else None


def store(context: StepContext[Any], branch: int | None, saved: Saved) -> None:
    """Ignores a value that is not the newest. Two operators can both be following a call during a change of leader."""
    if (before := read(context, branch)) and before.version >= saved.version:
        return
    merged = _all(context).merged({str(branch or 0): [saved.version, saved.text]})
    if merged.size > (allowed := context.run.limits.max_state_bytes):
        raise over_limit("maxStateBytes", allowed, f"the values that its calls have saved are {merged.size} bytes")
    _set(context, merged)


def drop(context: StepContext[Any], branch: int) -> None:
    if read(context, branch):
        _set(context, _all(context).merged({}, dropping=(str(branch),)))


def _all(context: StepContext[Any]) -> Value:
    value = context.run.record.values.get(context.frame.value_name(_NAME), EMPTY)
    context.run.load(value)
    return value


def _set(context: StepContext[Any], value: Value) -> None:
    context.set_value(_NAME, value.with_inline_limit(_MAX_INLINE_BYTES // (1 + len(context.run.record.frames) // 16)))
