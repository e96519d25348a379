"""Runs a run's compensations, one at a time and newest first.

The steps that must be compensated form a chain in the step log, from the record's `undo_head` back to the oldest.
"""

from typing import Any

from latchwork.api.failures import StepFailure
from latchwork.api.json_values import check_nesting
from latchwork.api.phases import Phase
from latchwork.engine.run import frames, job_pods
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.outputs import merge_into_state
from latchwork.engine.run.step import Done, Environment, Kinds, StepContext, Waiting
from latchwork.model.checkpoint.fields import decode_fields
from latchwork.model.checkpoint.frame import CallSite, Frame, compensation_path
from latchwork.model.checkpoint.log import STEP_LOG, StepEntry
from latchwork.model.checkpoint.record import FailedUndo, Resume
from latchwork.model.values import Value

_SAVED_STATES = "undo."
# A saved state above this size goes into chunks, because a run may have one for each compensation that failed.
_MAX_INLINE_STATE = 4 * 2**10


def advance(run: RunContext, kinds: Kinds) -> Done | Waiting | None:
    """Makes one move, or returns what the next compensation waits for. Done means that none is left."""
    record = run.record
    position = record.retried_undos[0].position if record.retried_undos else record.undo_head
    if not position:
        return Done({})
    entry = StepEntry(*run.read_log(STEP_LOG)[str(position)])
    if entry.output is None:
        # A retry finished this step, and the newer entry has been compensated in its place.
        _move_on(run, entry)
        return None
    path = compensation_path(entry.path)
    call = CallSite(**decode_fields(CallSite, entry.call)) if entry.call else None
    record.step = run.plan.step_of(Frame(path, call=call)).label
    if not record.frames:
        if hindrance := frames.SUSPENDED if run.is_suspended else job_pods.await_exit(run):
            return hindrance
        seq = record.retried_undos[0].seq if record.retried_undos else frames.next_seq(run)
        frames.open_frame(run, path, seq, call=call)
        return None

    environment = Environment(run, lambda: _input_of(run, entry), run.variables | (entry.item or {}))
    context = StepContext[Any](environment, kinds, record.frames[0], None)
    try:
        result = frames.advance(context)
        if not isinstance(result, Done):
            return result
        check_nesting(result.output)
        merge_into_state(run, result.output)
        frames.close(context, Phase.COMPLETED, None, result)
    except StepFailure as failure:
        # One compensation that fails is no reason to leave the earlier steps standing.
        _note_failure(run, context.frame.seq)
        record.add_to_outcome(f"then step {context.step.label}: {failure.message}")
        frames.close(context, Phase.FAILED, None, failure=failure)
    _move_on(run, entry)
    return None


def _input_of(run: RunContext, entry: StepEntry) -> Value:
    """The current state, overlaid with the output that the step had in the round that is being undone."""
    record = run.record
    state = record.values[record.retried_undos[0].state] if record.retried_undos else record.state
    if not entry.output:
        return state
    run.load(state)
    return state.merged(entry.output)


def _move_on(run: RunContext, entry: StepEntry) -> None:
    record = run.record
    if record.retried_undos:
        record.retried_undos = record.retried_undos[1:]
    else:
        record.undo_head = entry.previous_undo


def _note_failure(run: RunContext, seq: int) -> None:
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
