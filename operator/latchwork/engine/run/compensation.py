"""Which compensation runs next, and on what.

The steps that must be compensated form a chain in the step log, from the record's `undo_head` back to the oldest.
"""

from latchwork.engine.run.context import RunContext
from latchwork.model.checkpoint.log import STEP_LOG, StepEntry
from latchwork.model.checkpoint.record import FailedUndo, Resume
from latchwork.model.values import Value

_SAVED_STATES = "undo."
# A saved state above this size goes into chunks, because a run may have one for each compensation that failed.
_MAX_INLINE_STATE = 4 * 2**10


def _next_position(run: RunContext) -> int:
    record = run.record
    return record.retried_undos[0].position if record.retried_undos else record.undo_head


def _next_entry(run: RunContext) -> StepEntry:
    return StepEntry(*run.read_log(STEP_LOG)[str(_next_position(run))])


def next_index(run: RunContext) -> int | None:
    """The index of the step to undo next, if one is left."""
    return int(_next_entry(run).path.partition("/")[2]) if _next_position(run) else None


def input_of_next(run: RunContext) -> Value:
    """The current state, overlaid with the output that the step had in the round that is being undone."""
    record = run.record
    state = record.values[record.retried_undos[0].state] if record.retried_undos else record.state
    output = _next_entry(run).output
    if not output:
        return state
    run.load(state)
    return state.merged(output)


def move_on(run: RunContext) -> None:
    record = run.record
    if record.retried_undos:
        record.retried_undos = record.retried_undos[1:]
    else:
        record.undo_head = _next_entry(run).previous_undo


def note_failure(run: RunContext, seq: int) -> None:
    """Remembers the compensation that has just failed, with its key and input, for a retry."""
    record = run.record
    if not record.failed_undos:
        record.resume = Resume(outcome=record.outcome)
    if record.retried_undos:
        failed = record.retried_undos[0]
    else:
        failed = FailedUndo(record.undo_head, seq, f"{_SAVED_STATES}{seq}")
        record.attach(failed.state, record.state.with_inline_limit(_MAX_INLINE_STATE))
    record.failed_undos = (*record.failed_undos, failed)
