"""Decides what is stored before what. No other part of the engine does.

A decision has a new record and a list of effects. The rule is that no effect starts or stops before the record is
stored, so a result is durable before anything that follows from it can happen. The write's urgency comes from
comparing the record with the one before:

| What changed                                             | Write                                                  |
|----------------------------------------------------------|--------------------------------------------------------|
| A `stored` field, the state, a value, or the end         | FIRST: the status, conditional on the object's version |
| Only the inside of a fan-out, block or function          | INTERNAL: first too, but an extension will do          |
| Only `progress` fields, or what the status shows         | LATER: a restart would work it out again               |

There is one exception, which saves a write for each run and each wake-up. If every move since the last write is
replayable, meaning that a restart would make it again with the same result, then handlers are called at once and the
write follows. Such a start is speculative. The replayable moves are: beginning an inline definition, opening a step
that has no `when` and no `compensate`, `set`, an `All` wait within the namespace whose pins are stored, and an action's
first attempt, all in a plain list. A kind of step declares this in its `Done` or `Waiting`.

Three things keep a speculative start safe:

- A `cancel` or `suspend` that was stored before the wait's last dependency completed has been seen, because both came
  down one watch.
- The dependencies stay watched, and so safe from TTLs, until the write. If one is deleted, the write is made at once.
- A run that leaves its path, by a failure or a cancel, raises its `key_epoch`. A call that a crashed operator had
  started further along the old path then shares no idempotency key with a call on the new one.
"""

from collections.abc import Mapping
from enum import IntEnum

from latchwork.engine.effects import Effect, Perform
from latchwork.model.checkpoint.extension import INTERNAL_FIELDS
from latchwork.model.checkpoint.fields import field_getter
from latchwork.model.checkpoint.frame import PROGRESS_VALUES
from latchwork.model.checkpoint.record import Record, RunRecord


class Write(IntEnum):
    """How urgently a decision's record must be stored. See the table above."""

    NONE = 0
    LATER = 1
    INTERNAL = 2
    FIRST = 3


def write_for(before: Record, after: Record) -> Write:
    """The write that the change from one record to the next needs, without the exception."""
    kind: type = type(after)
    durable_fields, progress_fields = field_getter(kind, False), field_getter(kind, True)
    has_changed = durable_fields(before) != durable_fields(after) or _has_new_values(before, after)
    if before.is_speculative or before.finished_at != after.finished_at:
        return Write.FIRST
    if isinstance(before, RunRecord) and isinstance(after, RunRecord):
        is_caught_up = before.extension_length is None and after.extension_length
        if is_caught_up or before.state is not after.state or before.started_at != after.started_at:
            return Write.FIRST
        if has_changed or any(log.unstored for log in after.logs.values()):
            return Write.INTERNAL if _outward(before) == _outward(after) else Write.FIRST
    if has_changed:
        return Write.FIRST
    is_same = before.shown() == after.shown() and progress_fields(before) == progress_fields(after)
    return Write.NONE if is_same else Write.LATER


def _outward(record: RunRecord) -> object:
    """All that is durable but the insides of open fan-outs and blocks. Others may read it in the status."""
    plain_steps = [frame for frame in record.frames if not frame.parent and frame.scope is None]
    outer = [(frame.seq, frame.halted) for frame in record.frames if not frame.parent]
    fields = field_getter(RunRecord, False, INTERNAL_FIELDS)(record)
    return fields, plain_steps, outer, record.scope.done, record.owes_cleanup, record.pending_requests


def _has_new_values(before: Record, after: Record) -> bool:
    return before.values is not after.values and any(
        value is not before.values.get(name) and not name.startswith(PROGRESS_VALUES)
        for name, value in after.values.items()
    )


def may_speculate(before: RunRecord, after: RunRecord, effects: Mapping[str, Effect], needs_lookup: bool) -> bool:
    """Whether the exception applies to a decision whose moves were all replayable.

    A decision that still needs a lookup starts nothing, so its moves can wait for the write of the next decision.
    """
    if after.finished_at or after.owes_cleanup > before.owes_cleanup or _has_new_values(before, after):
        return False
    calls_only = all(isinstance(effect, Perform) and effect.action.handler for effect in effects.values())
    return (needs_lookup or (bool(effects) and calls_only)) and after.state.fits
