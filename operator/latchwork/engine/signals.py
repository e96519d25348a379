"""Which of the signals sent to a run a step may take."""

from collections.abc import Collection
from typing import Any

from latchwork.api.base import Json
from latchwork.api.phases import Reason
from latchwork.api.signals import FiltersSignals
from latchwork.api.times import instant, seconds
from latchwork.engine.failure import StepFailure
from latchwork.engine.references import lookup
from latchwork.engine.seen import Seen, signals_topic
from latchwork.engine.step import RunTurn
from latchwork.engine.values import EMPTY, encode

# The record's value that says, by ID, which signals are spent: taken by a step, or too early for any later decision.
_SPENT = "signals"
USED, STALE = "used", "stale"


def available(
    turn: RunTurn, step: FiltersSignals, names: Collection[str], *spent_as: str
) -> dict[str, tuple[Seen, Json]]:
    """For each name, the oldest signal that fits, with its data. They are ordered oldest first."""
    spent = turn.open(turn.record.values.get(_SPENT, EMPTY))
    wanted = _correlated(turn, step.correlation_key)
    # The operator may have been down when the timeout passed. What came after it is late all the same.
    latest = turn.record.entered_at + seconds(turn.step.timeout) if turn.step.timeout else None
    turn.watch(signals_topic(turn.key))
    found: dict[str, tuple[Seen, Json]] = {}
    for signal in turn.world.signals(turn.key):
        facts = signal.signal
        assert facts
        if facts.name not in names or facts.name in found or facts.owner != turn.record.id:
            continue
        if spent.get(signal.id) in spent_as or (latest and instant(signal.created) > latest):
            continue
        data = signal.body()["spec"].get("data", {})
        if _contains(data, step.match or {}) and _agrees(data, step.correlation_key, wanted):
            found[facts.name] = signal, data
    return found


def spend(turn: RunTurn, ids: Collection[str], mark: str) -> None:
    spent = turn.record.values.get(_SPENT, EMPTY)
    known = turn.open(spent)
    turn.record.attach(_SPENT, spent.merged({signal: mark for signal in ids if known.get(signal) != USED}))
    turn.store_first()


def _correlated(turn: RunTurn, key: str | None) -> bytes | None:
    if key is None:
        return None
    value = lookup(turn.state, key)
    if value is None:
        raise StepFailure(Reason.INVALID_REFERENCE, f"the correlationKey {key} is null in the state")
    return encode(value)


def _agrees(data: Json, key: str | None, wanted: bytes | None) -> bool:
    try:
        return key is None or encode(lookup(data, key)) == wanted
    except StepFailure:
        return False


def _contains(data: Any, subset: Any) -> bool:
    if isinstance(subset, dict):
        return isinstance(data, dict) and all(key in data and _contains(data[key], subset[key]) for key in subset)
    # As JSON, since Python takes true for 1.
    return encode(data) == encode(subset)
