"""The calls of one function during one decision. An open call has a frame, and an ended one an entry in the log."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure, over_limit
from latchwork.api.json_values import check_nesting
from latchwork.api.limits import MAX_OPEN_STEPS
from latchwork.api.phases import Phase, Reason
from latchwork.api.times import timestamp
from latchwork.engine.actions.attempts import Attempt
from latchwork.engine.functions import replays, resuming, steps
from latchwork.engine.functions.news import News
from latchwork.engine.functions.state import FunctionContext, epoch_of, key_prefix
from latchwork.engine.run import frames, transitions
from latchwork.engine.run.scopes import NEVER_CAUGHT
from latchwork.engine.run.step import Done, Environment, Halt, StepContext, Waiting
from latchwork.model.checkpoint.fields import encode_fields
from latchwork.model.checkpoint.frame import CallSite, Frame
from latchwork.model.functions.calls import CALL_STATE, parse_step, translate, unrunnable, value_of
from latchwork.model.functions.log import CallEntry
from latchwork.model.functions.protocol import Call
from latchwork.model.history.entries import CALL_RESULT
from latchwork.model.values import Value

# A decision takes time for each step that has a frame, so later calls stay in the news until one of these has ended.
_MAX_OPEN_STEPS = 256
# How many frames of failed calls are kept, so that `why` and a retry find the one whose error ends the function.
_KEPT_FAILURES = 4
_INLINE_STATE_BYTES = 4 * 2**10


class Calls:
    """Opens frames for new calls, advances the open ones, and logs those that end."""

    def __init__(self, context: FunctionContext, news: News) -> None:
        self._context, self._run, self._news = context, context.run, news
        # The answers of the calls that stay open, by number, each with its name.
        self.waiting: dict[int, tuple[str, Waiting]] = {}
        self._open_steps = 0
        # False if the decision ran out of moves before it had taken in the news.
        self.is_up_to_date = True

    def advance(self) -> None:
        open_frames = self._open_frames()
        self._check_names(open_frames)
        for frame in open_frames:
            self._advance(frame)
        for call, came_at in self._news.calls:
            if call.call <= self._context.saved.last_call and call.call not in self._context.saved.to_repeat:
                continue
            if self._run.is_out_of_moves or (call.kind == "step" and self._open_steps >= _MAX_OPEN_STEPS):
                self.is_up_to_date = not self._run.is_out_of_moves
                return
            self._take(call, came_at)

    def give_up_all(self) -> None:
        """For a function that fails. The frames stay, so that a retry goes on with the same children and keys."""
        for frame in self._open_frames():
            call = self._context_of(frame)
            frames.give_up(call, Phase.CANCELLED, frames.partial_output(call, is_cut_off=True))

    def forget_failures(self, kept: Collection[int]) -> None:
        """Drops the frames of the calls whose errors the code has caught."""
        for frame in self._run.tree.children(self._context.frame.seq):
            if frame.halted == Phase.FAILED and frame.call and frame.call.number not in kept:
                frames.drop(self._run, frame)

    def _open_frames(self) -> list[Frame]:
        return [frame for frame in self._run.tree.children(self._context.frame.seq) if not frame.halted]

    def _check_names(self, open_frames: list[Frame]) -> None:
        """The worker compares the calls that have results. Those that are open can only be compared here."""
        asked = {call.call: call.name for call, _ in self._news.calls}
        for site in filter(None, (frame.call for frame in open_frames)) if asked else ():
            if (name := asked.get(site.number)) and name != (logged := parse_step(site.step).label):
                message = f"call {site.number} is {logged} in the log, but the code now asks for {name}"
                raise StepFailure(Reason.CODE_CHANGED, f"{message}: restore the code, and retry")

    def _take(self, call: Call, came_at: float) -> None:
        context, run, saved = self._context, self._run, self._context.saved
        is_repeated = call.call <= saved.last_call
        context.save(
            last_call=max(saved.last_call, call.call), to_repeat=[each for each in saved.to_repeat if each != call.call]
        )
        if saved.unproven_from:
            # A worker sends calls only once its replay is over.
            context.save(unproven_from=0)
            resuming.note_for_retry(context)
        is_started = call.kind == "step" and call.attempt > 0
        if context.halt and not is_started:
            return  # A retry finds the gap in the numbers.
        transitions.check(run, context, under_way=len(self.waiting))
        if len(self.waiting) >= MAX_OPEN_STEPS:
            raise over_limit("on open calls", MAX_OPEN_STEPS, f"{call.name} would be one more call under way")
        refusal = None
        try:
            text, state = translate(call, context.step.function or "", worker_of(context))
        except StepFailure as failure:
            text, state, refusal = unrunnable(call), None, failure
        epoch = epoch_of(saved.cuts, call.call)
        frame = Frame(
            context.frame.path,
            frames.derived_seq(context.frame.seq, "call", call.call, epoch),
            min(came_at, run.now) if is_started else run.now,
            first_started_at=run.now if is_repeated and context.frame.is_retried else 0,
            parent=context.frame.seq,
            call=CallSite(context.frame.seq, call.call, epoch, call.after, text),
            is_live=True,
        )
        if is_started and not refusal:
            frame = replace(frame, state=encode_fields(Attempt(opened_at=frame.started_at)))
        if state is not None:
            own = Value(state)
            run.check_size(own.size)
            run.record.attach(frame.value_name(CALL_STATE), own.with_inline_limit(_INLINE_STATE_BYTES))
        if call.compensate is True and not context.saved.is_needed_to_undo:
            context.save(is_needed_to_undo=True)
            replays.keep_request(context)
            resuming.note_for_retry(context)
        run.put_frames(frame)
        if refusal:
            self._fail(self._context_of(frame), refusal)
            return
        # A wait may need several lookups, between which its frame must stay.
        if call.kind == "manifest":
            self._end_move()
        self._advance(frame)

    def _context_of(self, frame: Frame) -> StepContext[Any]:
        outer, run = self._context, self._run

        def state() -> Value:
            return run.record.values.get(frame.value_name(CALL_STATE)) or outer.input

        return StepContext(Environment(run, state, outer.variables), outer.kinds, frame, outer)

    def _halt_of(self, number: int, is_in_worker: bool) -> Halt | None:
        context, cancelled = self._context, self._context.saved.cancelled
        if context.halt and context.halt.stop_at is not None:
            return context.halt
        is_given_up = number in self._news.cancelled or (self._news.end and not self._news.has_raised)
        if is_given_up and str(number) not in cancelled:
            context.save(cancelled=(cancelled := {**cancelled, str(number): context.now}))
        if str(number) in cancelled:
            # The worker has stopped such a step already, so there is no point in giving it time to finish.
            return Halt(
                0 if is_in_worker else cancelled[str(number)], why=f"its step {context.title} no longer needs it"
            )
        return context.halt

    def _advance(self, frame: Frame) -> None:
        assert frame.call
        run, number = self._run, frame.call.number
        step = parse_step(frame.call.step)
        halt = self._halt_of(number, is_in_worker=bool(step.handler))
        has_news = number in self._news.ended
        answer = None if halt or has_news else frames.remembered_answer(run, frame)
        answer = answer or self._ask(frame, halt)
        if answer:
            # The code may catch a timeout and go on, which is a way out for those who wait for this run.
            is_timed = answer.blocked and step.timeout and not step.handler
            self.waiting[number] = step.label, replace(answer, blocked=None) if is_timed else answer
            self._open_steps += bool(step.handler)

    def _ask(self, frame: Frame, halt: Halt | None) -> Waiting | None:
        """Advances the call's own step. Returns its answer if it stays open."""
        assert frame.call
        outer, run, call = self._context, self._run, self._context_of(frame)
        call.halt = halt
        if call.step.handler:
            steps.take_outcome(call, self._news)
        try:
            result = frames.advance(call)
        except StepFailure as failure:
            self._fail(call, failure)
            return None
        if isinstance(result, Done):
            self._complete(call, result)
        elif result is None:
            self._give_up(call)
        else:
            if call.step.handler:
                prefix = key_prefix(run.record.id, outer.frame.seq, frame.call.epoch)
                result = steps.addressed(call, result, f"{prefix}-{frame.call.number}")
            if not halt:
                frames.remember_answer(run, frame.seq, result)
            return result
        return None

    def _complete(self, call: StepContext[Any], done: Done) -> None:
        step = call.step
        if step.handler:
            value: str = done.output[steps.VALUE]
        else:
            is_now = step.set is not None
            value = orjson.dumps(timestamp(call.now) if is_now else value_of(step, done.output)).decode()
        try:
            self._log(call, value, None, dict(done.groups) or None)
        except StepFailure as failure:
            frames.give_up(call, Phase.FAILED, {"_interrupted": True}, failure)
            raise
        if done.groups:
            frame = self._run.tree.by_seq[self._context.frame.seq]
            assert frame.scope
            self._run.put_frames(replace(frame, scope=frame.scope.with_groups(None, done.groups)))
        to_undo = _seen_by_compensation(value) if step.compensate else None
        frames.close(call, Phase.COMPLETED, to_undo, Done({CALL_RESULT: value}))
        self._end_move()

    def _fail(self, call: StepContext[Any], failure: StepFailure) -> None:
        """Logs the error for the code to see. Beside a halt the call stays unfinished, for a retry to make again."""
        context, run = self._context, self._run
        frames.give_up(call, Phase.FAILED, frames.partial_output(call, call.is_overdue), failure)
        if failure.reason in NEVER_CAUGHT and not context.halt:
            raise StepFailure(failure.reason, f"{call.step.label}: {failure.message}")
        if not context.halt:
            self._log(call, None, [failure.reason, failure.message])
            failed = [frame for frame in run.tree.children(context.frame.seq) if frame.halted]
            for frame in failed[:-_KEPT_FAILURES]:
                frames.drop(run, frame)
        self._end_move()

    def _give_up(self, call: StepContext[Any]) -> None:
        assert call.halt
        to_undo = frames.partial_output(call, is_cut_off=True)
        if call.halt is self._context.halt:
            frames.give_up(call, call.halt.outcome, to_undo)
        else:
            self._log(call, None, [Phase.CANCELLED, "the function no longer waited for it"])
            frames.close(call, Phase.CANCELLED, to_undo)
        self._end_move()

    def _log(self, call: StepContext[Any], value: str | None, error: list[str] | None, groups: Any = None) -> None:
        context, run, saved, site = self._context, self._run, self._context.saved, call.frame.call
        assert site
        run.raise_refusal(context.frame.seq)
        entry = CallEntry(site.number, call.step.label, site.after, value, error, groups)
        if (size := saved.size + entry.size) > run.limits.max_state_bytes:
            what = f"with the result of {entry.name}, the function's log would be {size} bytes"
            raise over_limit("maxStateBytes", run.limits.max_state_bytes, what)
        context.append_to_log({str(saved.length + 1): entry.stored()})
        transitions.count(run, context)
        cancelled = {number: at for number, at in saved.cancelled.items() if number != str(site.number)}
        context.save(length=saved.length + 1, size=size, cancelled=cancelled, idle_since=0, attempt=Attempt())

    def _end_move(self) -> None:
        self._context.update_frame()
        self._run.end_move()


def worker_of(context: FunctionContext) -> str:
    return context.step.worker or context.run.plan.definition.worker


def _seen_by_compensation(value: str) -> Json:
    """What is laid over the state for a compensation: an object as it is, and any other value under `result`."""
    parsed = orjson.loads(value)
    output: Json = parsed if isinstance(parsed, dict) else {} if parsed is None else {"result": parsed}
    try:
        check_nesting(output)
    except StepFailure:
        return {}
    return output
