"""The book-keeping of a run's frames: opening one, closing one, and moving on to the next step."""

from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.json_values import check_nesting
from latchwork.api.limits import MAX_INLINE_BYTES
from latchwork.api.phases import Phase
from latchwork.api.status import MAX_HISTORY
from latchwork.api.steps.step import Step
from latchwork.api.times import timestamp
from latchwork.engine.run import compensation
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.step import Done, StepContext
from latchwork.engine.steps import KINDS
from latchwork.model.checkpoint.frame import COMPENSATIONS, FINALLY, STEPS, Frame, path_of
from latchwork.model.checkpoint.log import STEP_LOG, StepEntry
from latchwork.model.values import Value

SKIPPED = "Skipped"


def next_step(run: RunContext) -> Step | None:
    """The step to open next. None at the end of a section."""
    path = _next_path(run)
    return run.plan.step_at(path) if path else None


def _next_path(run: RunContext) -> str:
    record = run.record
    if record.section == COMPENSATIONS:
        index = compensation.next_index(run)
    else:
        index = record.index if record.index < len(run.plan.section(record.section)) else None
    return "" if index is None else path_of(record.section, index)


def context_of(run: RunContext, frame: Frame) -> StepContext[Any]:
    step = run.plan.step_at(frame.path)
    context = StepContext(run, frame, step, KINDS[step.kind].saved_type)
    if frame.section == COMPENSATIONS:
        context.input = compensation.input_of_next(run)
    return context


def show(run: RunContext, step: Step | None) -> None:
    record = run.record
    record.step = step.label if step else ""
    if record.section == STEPS:
        record.progress_text = f"{record.index}/{len(run.plan.steps)}"


def open_frame(run: RunContext) -> None:
    record = run.record
    if record.retried_undos:
        seq = record.retried_undos[0].seq
    else:
        seq = record.last_seq = record.last_seq + 1
    record.frames = (*record.frames, Frame(_next_path(run), seq, run.now, is_live=True))
    run.report(Phase.RUNNING, "")


def reopen(run: RunContext, failed: Frame) -> None:
    """Opens a failed frame again. It keeps its sequence number, and so its idempotency keys and its child's name."""
    first_started_at = failed.first_started_at or failed.started_at or run.now
    run.record.frames = (Frame(failed.path, failed.seq, run.now, first_started_at),)


def keep_open(context: StepContext[Any], parks: bool) -> None:
    record, frame = context.run.record, context.updated_frame(parks)
    if frame is not context.frame:
        record.frames = tuple(frame if other.seq == frame.seq else other for other in record.frames)


def pass_over(run: RunContext, step: Step, outcome: str) -> None:
    """Logs the next step, which never got a frame: it was skipped, or its `when` failed."""
    _note_finished(run, step, StepEntry(0, _next_path(run), outcome, run.now, run.now))


def complete(context: StepContext[Any], done: Done) -> None:
    """Merges the step's output into the state, closes its frame and moves on."""
    run = context.run
    if done.output:
        merge(run, done.output)
    close(context, Phase.COMPLETED, done.output)
    move_on(run, done.jump_to)


def merge(run: RunContext, output: Json) -> None:
    record = run.record
    check_nesting(output)
    run.load(record.state)
    state = record.state.merged(output)
    run.check_size(state.size)
    if state.parts and state.size <= MAX_INLINE_BYTES and not record.shares_input:
        state = Value(state.data)
    record.state = state


def close(context: StepContext[Any], outcome: str, to_undo: Json | None, is_kept: bool = False) -> None:
    """Logs the step and drops its frame. `to_undo` is what its compensation will see, if it has done anything.

    A frame that `is_kept` becomes the record's `failed_frame`, with its values and the results of its actions.
    """
    run, frame, record = context.run, context.frame, context.run.record
    entry = StepEntry(frame.seq, frame.path, outcome, frame.started_at, run.now, context.attempts)
    if to_undo is not None and context.step.compensate and frame.section == STEPS:
        entry = entry._replace(output=to_undo, previous_undo=record.undo_head)
        record.undo_head = record.step_log_length + 1
        record.undo_bytes += len(orjson.dumps(to_undo))
    _note_finished(run, context.step, entry, context.job_log)

    record.frames = tuple(other for other in record.frames if other.seq != frame.seq)
    record.detach(frame.value_name("", is_progress=True))
    if is_kept:
        record.failed_frame = Frame(
            frame.path, frame.seq, frame.started_at, frame.first_started_at, summary=context.summary
        )
    else:
        record.detach(frame.value_name(""))
    if not (is_kept and KINDS[context.step.kind].has_actions):
        _drop_log(run, frame)


def forget(run: RunContext, failed: Frame) -> None:
    """Drops what was kept of a failed frame that no retry will open."""
    run.record.detach(failed.value_name(""))
    _drop_log(run, failed)


def _drop_log(run: RunContext, frame: Frame) -> None:
    if frame.log_name in run.record.logs:
        run.record.logs = {name: log for name, log in run.record.logs.items() if name != frame.log_name}


def _note_finished(run: RunContext, step: Step, entry: StepEntry, job_log: str = "") -> None:
    record = run.record
    record.step_log_length += 1
    run.append_to_log(STEP_LOG, {str(record.step_log_length): entry.stored()})
    shown: Json = {
        "step": step.label,
        "outcome": entry.outcome,
        "startedAt": timestamp(entry.started_at),
        "finishedAt": timestamp(entry.finished_at),
    }
    shown |= {name: value for name, value in (("attempts", entry.attempts), ("log", job_log)) if value}
    record.history = [*record.history[1 - MAX_HISTORY :], shown]
    record.waiting_for, record.ttl_protected = (), None
    run.report(Phase.RUNNING, "")
    # The verdict of a deadlock and the watches were for the step that is over.
    run.inbox.deadlock, run.decision.only_watch = None, set()


def move_on(run: RunContext, jump_to: int | None = None) -> None:
    """Goes to the next step or compensation, or back to the start of a loop."""
    record = run.record
    if record.section == COMPENSATIONS:
        compensation.move_on(run)
        return
    record.transitions += 1
    here = path_of(FINALLY if record.section == FINALLY else STEPS, record.index)
    if jump_to is not None:
        record.rounds = {**record.rounds, here: record.rounds.get(here, 0) + 1}
    elif here in record.rounds:
        # A loop forgets its count however it is left, so an inner loop starts afresh in each round of an outer one.
        record.rounds = {path: count for path, count in record.rounds.items() if path != here}
    record.index = record.index + 1 if jump_to is None else jump_to
