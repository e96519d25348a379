"""The life of one frame: opening it, advancing it, and closing it or giving it up."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from operator import attrgetter
from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Phase, Reason
from latchwork.api.times import seconds
from latchwork.engine.history import details, entries
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.step import Done, Halt, StepContext, Waiting
from latchwork.model.checkpoint.fields import NOTHING, encode_fields
from latchwork.model.checkpoint.frame import DERIVED_SEQ, STEPS, STOPPING, Frame
from latchwork.model.checkpoint.log import STEP_LOG, StepEntry
from latchwork.model.history.entries import Head

_version = attrgetter("state", "progress_state", "scope", "halted", "is_live")
SUSPENDED = Waiting(Phase.SUSPENDED, "suspended: set spec.suspend to false to go on")


def derived_seq(*place: object) -> int:
    """A sequence number that depends on a frame's place and round, and not on the order of events."""
    return DERIVED_SEQ | int.from_bytes(hashlib.sha256(repr(place).encode()).digest()[:8]) % DERIVED_SEQ


def next_seq(run: RunContext) -> int:
    run.record.last_seq += 1
    return run.record.last_seq


def open_frame(run: RunContext, path: str, seq: int, **more: Any) -> Frame:
    frame = Frame(path, seq, run.now, is_live=True, **more)
    run.put_frames(frame)
    # Frames side by side never start speculatively, because no key epoch could tell their paths apart.
    run.is_replayable &= seq < DERIVED_SEQ
    return frame


def reopened(halted: Frame, now: float) -> Frame:
    """The frame for a retry. It keeps its sequence number, and so its idempotency keys and its child's name."""
    return Frame(
        halted.path,
        halted.seq,
        now,
        halted.first_started_at or halted.started_at or now,
        parent=halted.parent,
        item=halted.item,
        call=halted.call,
        scope=halted.scope and replace(halted.scope, failure=NOTHING),
        undo_position=halted.undo_position,
    )


def advance(context: StepContext[Any]) -> Done | Waiting | None:
    """Has the step's kind advance it, or wind it down. None means that it is given up, as `context.halt` asked."""
    run, step, kind = context.run, context.step, context.kind
    run.raise_refusal(context.frame.seq)
    if context.halt is None and run.is_suspended and not kind.advances_while_paused:
        return SUSPENDED
    # An action's timeout is for each attempt, and is kept by the attempt.
    timeout = step.timeout if step.body is not step else None
    stops_on_timeout = check_timeout(context, timeout, has_steps=step.has_steps)
    with run.watching(context.frame.cache):
        if context.halt:
            result = kind.wind_down(context, step.body) if kind.wind_down else None
        else:
            result = kind.advance(context, step.body)
    if result is None and stops_on_timeout:
        raise StepFailure(Reason.TIMEOUT, f"timed out after {timeout}")
    if not isinstance(result, Waiting):
        return result
    if context.is_overdue and not (context.halt or result.outlasts_timeout):
        raise StepFailure(Reason.TIMEOUT, f"timed out after {timeout}" + aside(result.message), context.failure_output)
    context.update_frame(parks=result.phase != Phase.RUNNING and not step.has_steps)
    if context.halt or not run.is_suspended or step.block_used:
        return result
    if result.effects:
        return replace(result, phase=Phase.RUNNING, message=f"suspending: {result.message}", waiting_for=())
    return replace(SUSPENDED, wake_at=result.wake_at)


def remember_answer(run: RunContext, seq: int, answer: Waiting) -> None:
    """Keeps a quiet answer, so that a decision about one of many open steps need not advance all the others."""
    if answer.is_quiet and seq >= DERIVED_SEQ and not run.is_suspended:
        frame, notes = run.tree.by_seq[seq], run.inbox.notes
        # The frame refers to its cache, so the cache keeps only the other fields, which spares a reference cycle.
        versions = [(each.seq, _version(each)) for each in (frame, *run.tree.below(seq))]
        frame.cache.answer = answer, versions, [(effect_id, notes.get(effect_id)) for effect_id in answer.effects]


def remembered_answer(run: RunContext, frame: Frame) -> Waiting | None:
    """The frame's last answer, unless its time is up, an effect has news, or a rollback has changed the frames."""
    inbox = run.inbox
    if frame.cache.answer is None or run.is_suspended or inbox.refusal or inbox.one_move:
        return None
    answer: Waiting = frame.cache.answer[0]
    (_, versions, notes), by_seq = frame.cache.answer, run.tree.by_seq
    if (
        (answer.wake_at is not None and answer.wake_at <= run.now)
        or any(effect_id in inbox.outcomes or inbox.notes.get(effect_id) != note for effect_id, note in notes)
        or any(seq not in by_seq or _version(by_seq[seq]) != version for seq, version in versions)
    ):
        frame.cache.answer = None
        return None
    return answer


def check_timeout(context: StepContext[Any], timeout: str | None, has_steps: bool) -> bool:
    """Notes whether the frame is overdue. One that has steps of its own then stops them, and this returns True."""
    run, halt = context.run, context.halt
    if not timeout or (run.is_suspended and not halt) or (halt and (halt.stop_at is not None or not has_steps)):
        return False
    ends_at = context.frame.started_at + seconds(timeout)
    context.is_overdue = not run.is_before(ends_at)
    if context.is_overdue:
        run.inbox.timed_out.update(str(frame.seq) for frame in (context.frame, *run.tree.below(context.frame.seq)))
    if context.is_overdue and has_steps:
        context.halt = Halt(ends_at, why=f"its step {context.title} timed out")
    return context.is_overdue and has_steps


def aside(message: str) -> str:
    return f" ({message})" if message else ""


def close(
    context: StepContext[Any],
    outcome: str,
    to_undo: Json | None,
    done: Done | None = None,
    failure: StepFailure | None = None,
) -> None:
    """Logs the step and drops its frame. `to_undo` is what its compensation will see, if it has done anything."""
    _log(context, outcome, to_undo, done, failure)
    drop(context.run, context.frame, has_completed=outcome == Phase.COMPLETED)


def give_up(context: StepContext[Any], outcome: str, to_undo: Json | None, failure: StepFailure | None = None) -> None:
    """Logs a step that did not complete. Its frame stays, with what a retry needs, but nothing advances it."""
    undo_position = _log(context, outcome, to_undo, None, failure)
    run = context.run
    frame = run.tree.by_seq[context.frame.seq]
    run.put_frames(replace(frame, summary=context.summary, undo_position=undo_position or frame.undo_position))
    halt_all(run, [run.tree.by_seq[frame.seq]], outcome)


def halt_all(run: RunContext, frames: Iterable[Frame], outcome: str) -> None:
    """Marks these frames, and all below them, as given up."""
    record, halted = run.record, {}
    for frame in [each for top in frames for each in (top, *run.tree.below(top.seq)) if not each.halted]:
        halted[frame.seq] = replace(frame, halted=outcome, state=NOTHING, progress_state=NOTHING, parked=False)
        record.detach(frame.value_name("", is_progress=True))
        record.has_stale_watches |= bool(frame.cache.watched)
        step = run.plan.step_of(frame)
        # The log of a wait has the results of deleted dependencies, which a retry looks up afresh.
        if not (step.for_each or step.parallel or step.function):
            _drop_logs(run, [frame])
    run.put_frames(*halted.values())


def drop(run: RunContext, frame: Frame, has_completed: bool = True) -> None:
    """Removes a frame and all below it, with their values and logs."""
    gone = [frame, *run.tree.below(frame.seq)]
    run.record.frames = run.tree.remove(gone)
    forget(run, gone, has_completed)


def forget(run: RunContext, frames: list[Frame], has_completed: bool = False) -> None:
    record = run.record
    details.keep_from_frames(run, frames, has_completed)
    if record.values:
        record.detach(*(frame.value_name("", is_progress) for frame in frames for is_progress in (False, True)))
    record.has_stale_watches |= any(frame.cache.watched for frame in frames)
    _drop_logs(run, frames)


def _drop_logs(run: RunContext, frames: list[Frame]) -> None:
    names = {frame.log_name for frame in frames}
    if not names.isdisjoint(run.record.logs):
        run.record.logs = {name: log for name, log in run.record.logs.items() if name not in names}


def partial_output(context: StepContext[Any], is_cut_off: bool) -> Json | None:
    """What the compensation of a step that did not complete must see, if it has one and there is anything to undo."""
    if not (context.step.compensate and context.kind.partial_output):
        return None
    try:
        return context.kind.partial_output(context, context.step.body, is_cut_off)
    except StepFailure:
        return {"_interrupted": True}


def _log(
    context: StepContext[Any], outcome: str, to_undo: Json | None, done: Done | None, failure: StepFailure | None
) -> int:
    """Returns the entry's position if the step is to be compensated."""
    run, frame, record = context.run, context.frame, context.run.record
    is_to_undo = to_undo is not None and context.step.compensate and record.section in (STEPS, STOPPING)
    if is_to_undo:
        if frame.undo_position:
            # This entry takes the place of the one for the part that the step had done before a retry.
            earlier = StepEntry(*run.read_log(STEP_LOG)[str(frame.undo_position)])
            run.append_to_log(STEP_LOG, {str(frame.undo_position): earlier._replace(output=None).stored()})
        to_undo = context.block_state | (to_undo or {})
        entry = StepEntry(frame.seq, frame.path, outcome, frame.started_at, run.now, context.attempts)
        entry = entry._replace(output=to_undo, previous_undo=record.undo_head, item=context.item)
        entry = entry._replace(call=encode_fields(frame.call)) if frame.call else entry
        record.undo_head = record.history_length + 1
        record.undo_bytes += len(orjson.dumps([to_undo, context.item]))
        run.append_to_log(STEP_LOG, {str(record.undo_head): entry.stored()})
    head = Head(context.title, outcome, frame.started_at, run.now, context.attempts, context.job_log)
    entries.note_step(run, head, frame, done, failure)
    return record.undo_head if is_to_undo else 0
