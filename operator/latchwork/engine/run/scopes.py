"""Runs one list of steps: the run's own, its `finally`, or a block for a step or for an item.

Every step whose needs are met has a frame. When a step fails the list, no further step is opened, the actions in flight
finish, and the other steps are given up. Their frames stay for a retry.
"""

from collections import deque
from dataclasses import replace
from functools import partial
from typing import Any

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.limits import MAX_OPEN_STEPS
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps.step import Step
from latchwork.engine.history import entries
from latchwork.engine.run import frames, job_pods, transitions
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.outputs import Outputs
from latchwork.engine.run.step import Done, Environment, Halt, Kinds, StepContext, Waiting
from latchwork.engine.run.together import together
from latchwork.model.checkpoint.frame import FINALLY, STEPS, Frame, Scope
from latchwork.model.definition.step_list import StepList, span
from latchwork.model.history.entries import SKIPPED, Head

NEVER_CAUGHT = (Reason.DEADLINE_EXCEEDED, Reason.LIMIT_EXCEEDED, Reason.INTERNAL_ERROR)


class ScopeRunner:
    """Advances one step list as far as it can go in this decision. `owner` is the block or item that it belongs to."""

    def __init__(self, run: RunContext, kinds: Kinds, steps: StepList, owner: StepContext[Any] | None = None) -> None:
        self._run, self._kinds, self._steps, self._owner = run, kinds, steps, owner
        self._seq = owner.frame.seq if owner else 0
        self.outputs = Outputs(run, steps, self._seq, (lambda: owner.input) if owner else None)

    @property
    def scope(self) -> Scope:
        return Outputs.scope_of(self._run, self._seq)

    def _update(self, **changes: Any) -> None:
        self.set_scope(replace(self.scope, **changes))

    def set_scope(self, scope: Scope) -> None:
        transitions.set_scope(self._run, self._seq, scope)

    def enter(self, index: int) -> StepContext[Any]:
        """Opens a step whatever its `when` says, for a fork that begins inside it."""
        frame = frames.open_frame(self._run, self._steps.path(index), self._seq_for(index), parent=self._seq)
        return StepContext(self._environment(index), self._kinds, frame, self._owner)

    def begin(self, overlay: dict[str, str] | None) -> None:
        """Lays a block's `input` over what it starts with, the first time that its frame is advanced."""
        assert self._owner
        if self._run.tree.by_seq[self._seq].scope is None:
            self.outputs.set_overlay(self._owner.evaluate_all(overlay))
            self._update()
            self._run.record.ttl_protected = None

    def advance(self, halt: Halt | None) -> Done | Waiting | None:
        """Returns None once `halt` has given up every step. Raises the list's failure once nothing is under way."""
        waiting: dict[int, Waiting] = {}
        todo, hindrance = deque(self._open_frames()), None
        while True:
            had_failed = bool(self.scope.failure)
            if todo:
                self._advance_frame(todo.popleft(), halt or (Halt() if had_failed else None), waiting)
            elif halt or had_failed or not (ready := self._ready()) or (hindrance := self._hindrance()):
                break
            else:
                todo += self._open_all(ready)
            if self.scope.failure and not had_failed:
                todo, waiting = deque(self._open_frames()), {}
        return self._result(waiting, hindrance, halt)

    def _result(
        self, waiting: dict[int, Waiting], hindrance: Waiting | None, halt: Halt | None
    ) -> Done | Waiting | None:
        """`waiting` has the answers of the open steps, by index."""
        scope, steps = self.scope, self._steps.steps
        failure = StepFailure(scope.failure["reason"], scope.failure["message"]) if scope.failure else None
        if waiting:
            joint = together(self._run, self._seq, [(steps[index].label, waiting[index]) for index in sorted(waiting)])
            if hindrance or failure:
                joint = replace(joint, is_quiet=False)
            if hindrance and hindrance.wake_at is not None:
                self._run.wake_at(hindrance.wake_at)
            if failure:
                return replace(joint, message=f"failing: {joint.message}", blocked=None, coming_failure=failure)
            return joint
        if failure:
            raise failure
        if scope.done == self._steps.everything:
            return Done(self.outputs.result() if self._owner else {}, groups=scope.latest_groups())
        return None if halt else hindrance or frames.SUSPENDED

    def _open_frames(self) -> list[Frame]:
        return [frame for frame in self._run.tree.children(self._seq) if not frame.halted]

    def _ready(self) -> list[int]:
        return self._steps.ready(self.scope.done, sum(1 << frame.index for frame in self._run.tree.children(self._seq)))

    def _hindrance(self) -> Waiting | None:
        """Why no step can be opened just now."""
        run = self._run
        if run.is_suspended:
            return frames.SUSPENDED
        if run.is_out_of_moves:
            return Waiting(Phase.RUNNING, "", wake_at=run.now)
        return job_pods.await_exit(run) if self._steps.name == FINALLY and not run.record.frames else None

    def _environment(self, index: int) -> Environment:
        variables = self._owner.variables if self._owner else self._run.variables
        return Environment(self._run, partial(self.outputs.input_of, index), variables)

    def _open_all(self, ready: list[int]) -> list[Frame]:
        opened = []
        for index in ready:
            if not (self.scope.failure or self._run.is_out_of_moves):
                opened += self._open(index)
                self._run.end_move()
        return opened

    def _open(self, index: int) -> list[Frame]:
        """Gives the step a frame, unless it is skipped or its `when` fails."""
        run, step = self._run, self._steps.steps[index]
        run.is_replayable &= not (step.when or step.compensate)
        try:
            run.raise_refusal(self._seq)
            transitions.check(run, self._owner)
            if not step.when or self._environment(index).is_true(step.when):
                return [frames.open_frame(run, self._steps.path(index), self._seq_for(index), parent=self._seq)]
        except StepFailure as failure:
            self._fail(index, None, failure)
            return []
        self._log_without_frame(index, SKIPPED, Done({}), None)
        self._finish(index, Done({}))
        return []

    def _seq_for(self, index: int) -> int:
        run, steps = self._run, self._steps
        if self._owner is None and steps.is_chain:
            return frames.next_seq(run)
        jumps = ((int(end), count) for end, count in self.scope.jumps.items())
        visit = sum(count for end, count in jumps if (steps.loop_start(end) or 0) <= index <= end)
        # A retry runs `finally` anew, so its steps get new keys.
        outer = self._seq or (steps.name, run.record.retries if steps.name == FINALLY else 0)
        return frames.derived_seq(outer, index, visit)

    def _log_without_frame(self, index: int, outcome: str, done: Done | None, failure: StepFailure | None) -> None:
        run, label = self._run, self._steps.steps[index].label
        head = Head(f"{self._owner.title}/{label}" if self._owner else label, outcome, run.now, run.now)
        entries.note_step(run, head, Frame(self._steps.path(index)), done, failure)

    def _advance_frame(self, frame: Frame, halt: Halt | None, waiting: dict[int, Waiting]) -> None:
        run, index = self._run, frame.index
        if not halt and (answer := frames.remembered_answer(run, frame)):
            waiting[index] = answer
            run.is_replayable &= answer.is_replayable
            return
        context: StepContext[Any] = StepContext(self._environment(index), self._kinds, frame, self._owner)
        context.halt, record_before = halt, (run.record.frames, run.record.logs, run.record.values)
        if context.step.block_used:
            room = self._owner.room - 1 if self._owner else MAX_OPEN_STEPS
            context.room = run.plan.blocks.room_of(self._steps, index, room)
        try:
            result = frames.advance(context)
            if isinstance(result, Done):
                run.raise_refusal(frame.seq)
                self._finish(index, result)
                frames.close(context, Phase.COMPLETED, result.output, result)
            elif result is None:
                assert halt
                frames.give_up(context, halt.outcome, frames.partial_output(context, is_cut_off=True))
        except StepFailure as failure:
            result = None
            self._fail(index, context, failure, is_stopping=halt is not None and halt.stop_at is not None)
        run.is_replayable &= result is not None and result.is_replayable
        if not isinstance(result, Waiting):
            run.end_move()
            return
        waiting[index] = result
        if not halt:
            frames.remember_answer(run, frame.seq, result)
        if result.coming_failure and not halt and not self._catches(context.step, result.coming_failure):
            self._note_failure(context.step, result.coming_failure)
        if record_before != (run.record.frames, run.record.logs, run.record.values) and run.inbox.one_move:
            run.end_move()
        run.keep()

    def _finish(self, index: int, done: Done) -> None:
        """Counts a step as met, or takes a loop back to its start. The output is taken first, as that may fail."""
        run, scope, key = self._run, self.scope, str(index)
        if done.goes_back:
            start = self._steps.loop_start(index) or 0
            self.outputs.carry_over(start, index)
            rounds, jumps = ({**counts, key: counts.get(key, 0) + 1} for counts in (scope.rounds, scope.jumps))
            met = scope.done & ~span(start, index)
        else:
            self.outputs.add(index, done.output, scope.done | 1 << index)
            # A loop forgets its count however it is left, so an inner loop starts afresh in each round of an outer one.
            rounds = {end: count for end, count in scope.rounds.items() if end != key}
            met, jumps = scope.done | 1 << index, dict(scope.jumps)
        is_counted_here = transitions.counting_seq(self._owner) == self._seq
        scope = replace(scope, done=met, rounds=rounds, jumps=jumps, transitions=scope.transitions + is_counted_here)
        if done.groups:
            scope = scope.with_groups(None if self._steps.is_chain else index, done.groups)
        transitions.set_scope(run, self._seq, scope)
        if not is_counted_here:
            transitions.count(run, self._owner)
        run.record.ttl_protected = None

    def _catches(self, step: Step, failure: StepFailure) -> bool:
        return step.continue_on_failure and failure.reason not in NEVER_CAUGHT

    def _fail(
        self, index: int, context: StepContext[Any] | None, failure: StepFailure, is_stopping: bool = False
    ) -> None:
        run, step = self._run, self._steps.steps[index]
        run.is_replayable = False
        # An open action keeps its key for a retry. Any other step may have had a speculative successor.
        if self._owner is None and run.record.section == STEPS and not (context and context.kind.has_actions):
            run.record.key_epoch += 1
        to_undo = frames.partial_output(context, is_cut_off=context.is_overdue) if context else None
        if self._catches(step, failure) and not is_stopping and self._goes_on(index, _error(step, failure)):
            done = Done(_error(step, failure))
            if context:
                frames.close(context, Phase.FAILED, to_undo, done, failure)
            else:
                self._log_without_frame(index, Phase.FAILED, done, failure)
            return
        if context:
            frames.give_up(context, Phase.FAILED, to_undo, failure)
        else:
            self._log_without_frame(index, Phase.FAILED, None, failure)
        if not is_stopping:
            self._note_failure(step, failure)

    def _goes_on(self, index: int, output: Json) -> bool:
        """False if the state cannot take the error, because it is unreadable or full."""
        try:
            self._finish(index, Done(output))
        except StepFailure:
            return False
        return True

    def _note_failure(self, step: Step, failure: StepFailure) -> None:
        if not self.scope.failure:
            self._run.is_replayable = False
            message = f"step {step.label}: {failure.message}"
            self._update(failure={"step": step.label, "reason": failure.reason, "message": message})


def _error(step: Step, failure: StepFailure) -> Json:
    return {**failure.output, "_error": {"step": step.label, "reason": failure.reason, "message": failure.message}}
