"""Which of the signals sent to a run a step may take."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from latchwork.api.base import Json
from latchwork.api.signals import WaitForDecision, WaitForSignal
from latchwork.api.times import instant, seconds
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.step import StepContext
from latchwork.model.definition.gates import visit_of
from latchwork.model.definition.signal_filters import correlated, misfit
from latchwork.model.keys import signals_topic
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import EMPTY, Value

# The record's value that holds a mark for each signal, by ID.
_MARKS = "signals"
# The signal existed when a gate took another answer, existed before a later decision was reached, or was taken.
SURPLUS, STALE, USED = "surplus", "stale", "used"
_WEAKEST_FIRST = (None, SURPLUS, STALE, USED)


@dataclass(slots=True)
class Available:
    """What a step may take now."""

    # For each name, the oldest signal that fits, with its spec. They are ordered oldest first.
    signals: dict[str, tuple[Snapshot, Json]] = field(default_factory=dict)
    # For the end of the run's message: why a signal that fits cannot be taken.
    remark: str = ""


def available(context: StepContext[Any], step: WaitForSignal | WaitForDecision) -> Available:
    run = context.run
    marks, names = run.open(run.record.values.get(_MARKS, EMPTY)), step.signal_names
    wanted = correlated(step, context.state) if step.correlation_key else None
    # The operator may have been down when the timeout passed. What came after it is late all the same.
    latest = context.frame.started_at + seconds(context.step.timeout) if context.step.timeout else None
    run.watch(signals_topic(run.key))
    found, stale = Available(), context.value(STALE)
    for signal in run.cluster.signals(run.key):
        facts, marked = signal.signal, marks.get(signal.id)
        marked = STALE if signal.id in stale and marked != USED else marked
        assert facts
        if facts.name not in names or facts.name in found.signals or facts.owner not in (run.record.id, ""):
            continue
        if marked == USED or (latest and instant(signal.created) > latest):
            continue
        spec = signal.body()["spec"]
        if not _is_addressed_here(context, spec) or misfit(step, spec.get("data", {}), wanted):
            continue
        if isinstance(step, WaitForDecision) and _was_meant_for_an_earlier_gate(spec, marked):
            continue
        if not facts.owner and "workflowId" not in spec:
            # An unbound signal could reach a later run of this name too. Newer signals must not overtake it.
            found.remark = f"; the signal {signal.key.name} cannot be bound to this run: {signal.message}"
            break
        found.signals[facts.name] = signal, spec
    return found


def note_stale(context: StepContext[Any], ids: Collection[str]) -> None:
    """These signals existed before this decision was reached. Other gates that are open may still take them."""
    if ids:
        context.set_value(STALE, Value(dict.fromkeys(ids, 1)))


def mark(run: RunContext, ids: Collection[str], new: str) -> None:
    """Marks the signals, and leaves any stronger mark that one has."""
    marks = run.record.values.get(_MARKS, EMPTY)
    known, strength = run.open(marks), _WEAKEST_FIRST.index
    changes = {signal: new for signal in ids if strength(known.get(signal)) < strength(new)}
    run.record.attach(_MARKS, marks.merged(changes))


def _is_addressed_here(context: StepContext[Any], spec: Json) -> bool:
    record = context.run.record
    here = {"workflowId": record.id, "visit": visit_of(record, context.frame)}
    is_this_step = spec.get("step") in (None, context.step.label, context.title)
    return is_this_step and all(spec.get(part, value) == value for part, value in here.items())


def _was_meant_for_an_earlier_gate(spec: Json, marked: str | None) -> bool:
    """A step's name is the same in each round of a loop, so only a visit makes a stale answer count."""
    return "visit" not in spec and (marked == STALE or (marked == SURPLUS and "step" not in spec))
