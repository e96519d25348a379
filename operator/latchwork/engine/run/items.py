"""Runs a block for each item of a `forEach`. An item under way has a frame, and a finished one an entry in the log."""

from dataclasses import replace
from typing import Any

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps.step import ForEach
from latchwork.engine.actions.fan_out import RESUME, FanOut, FanOutState
from latchwork.engine.decision import Blocked
from latchwork.engine.effects import Failed, Outcome, Succeeded
from latchwork.engine.history import entries
from latchwork.engine.run import frames
from latchwork.engine.run.scopes import NEVER_CAUGHT, ScopeRunner
from latchwork.engine.run.step import Done, Environment, Halt, StepContext, Waiting
from latchwork.engine.run.together import together
from latchwork.model.checkpoint.frame import FRAME_CODEC, Frame
from latchwork.model.values import Value


class BlockItems:
    """The items of one `forEach` during one decision."""

    def __init__(self, fan_out: FanOut, step: ForEach, items: list[Any]) -> None:
        self._fan_out, self._step, self._items = fan_out, step, items
        self._context: StepContext[FanOutState] = fan_out.context
        self._run, blocks = self._context.run, self._context.run.plan.blocks
        steps = blocks.used_by(self._context.step)
        assert steps
        self._steps, room = steps, self._context.room - 1
        self._at_once = max(1, min(step.parallelism, room // (1 + blocks.width(steps))))
        self._room_per_item = room // self._at_once

    def advance(self) -> Done | Waiting:
        return self.wind_down() or frames.SUSPENDED

    def wind_down(self) -> Done | Waiting | None:
        context, fan_out = self._context, self._fan_out
        if not context.frame.is_live:
            fan_out.recover(frame.item for frame in self._run.tree.children(context.frame.seq))
            context.update_frame()
        todo, waiting = self._open_frames(), dict[int, Waiting]()
        while True:
            self._poll(todo, waiting)
            if not context.saved.settled_at and (is_met := fan_out.verdict()) is not None:
                context.save(settled_at=context.now, is_met=is_met)
                todo, waiting = self._open_frames(), {}
            elif self._halt() or not (todo := self._open_more()):
                break
            context.update_frame()
            self._run.end_move()
        if waiting:
            return self._waiting(waiting)
        if context.saved.settled_at:
            return fan_out.settle(context.saved.is_met)
        if context.halt or context.is_paused:
            return None
        context.wake(context.now if self._run.is_out_of_moves else context.wake_at or context.now + 1)
        return context.waiting(Phase.RUNNING, fan_out.headline())

    def partial_output(self, is_cut_off: bool) -> Json | None:
        is_interrupted = bool(self._run.tree.children(self._context.frame.seq))
        return self._fan_out.partial_output(is_interrupted, may_have_acted=is_interrupted)

    def _open_frames(self) -> list[Frame]:
        return [frame for frame in self._run.tree.children(self._context.frame.seq) if not frame.halted]

    def _halt(self) -> Halt | None:
        """Once the step is met, the other items are stopped. Once it has failed, their actions in flight may finish."""
        context, saved = self._context, self._context.saved
        if (context.halt and context.halt.stop_at is not None) or not saved.settled_at:
            return context.halt
        return Halt(saved.settled_at, why=f"its step {context.title} no longer needs it") if saved.is_met else Halt()

    def _open_more(self) -> list[Frame]:
        run, context, opened = self._run, self._context, []
        free = 0 if run.is_out_of_moves else self._at_once - len(run.tree.children(context.frame.seq))
        # Only a retried step can have items to resume, and reading the log may take a lookup.
        logged = context.read_log() if context.frame.is_retried else {}
        for index in self._fan_out.next_branches(free):
            if resume := logged.get(str(index), {}).get(RESUME):
                opened.append(self._thaw(resume))
            else:
                seq = frames.derived_seq(context.frame.seq, "item", index)
                opened.append(frames.open_frame(run, context.frame.path, seq, parent=context.frame.seq, item=index))
        return opened

    def _poll(self, todo: list[Frame], waiting: dict[int, Waiting]) -> None:
        """Advances these items. Those that end are counted together, after the last has been advanced."""
        run, finished = self._run, list[tuple[Frame, Outcome]]()
        for frame in todo:
            result = self._advance_item(frame)
            if isinstance(result, Waiting):
                waiting[frame.item] = result
            elif result is None:
                entries.note_item(run, frame, None)
                frames.halt_all(run, [run.tree.by_seq[frame.seq]], Phase.CANCELLED)
            else:
                finished.append((frame, result))
        if finished:
            run.raise_refusal(self._context.frame.seq)
            kept = {str(frame.item): self._freeze(frame) for frame, outcome in finished if isinstance(outcome, Failed)}
            self._fan_out.record([(str(frame.item), outcome) for frame, outcome in finished], kept)
            for frame, outcome in finished:
                entries.note_item(run, frame, outcome)
                frames.drop(run, frame, has_completed=isinstance(outcome, Succeeded))
            self._context.update_frame()
            run.end_move()

    def _advance_item(self, frame: Frame) -> Waiting | Outcome | None:
        outer, halt = self._context, self._halt()
        if not halt and (answer := frames.remembered_answer(self._run, frame)):
            return answer
        variables = outer.variables | {"item": self._items[frame.item], "index": frame.item}
        around = Environment(self._run, lambda: outer.input, variables)
        item: StepContext[Any] = StepContext(around, outer.kinds, frame, outer)
        item.halt, item.room = halt, self._room_per_item
        stops_on_timeout = frames.check_timeout(item, self._step.timeout, has_steps=True)
        runner = ScopeRunner(self._run, outer.kinds, self._steps, item)
        try:
            if not item.halt:
                runner.begin(self._step.input)
            result = runner.advance(item.halt)
        except StepFailure as failure:
            if failure.reason in NEVER_CAUGHT:
                raise StepFailure(failure.reason, f"item {frame.item}: {failure.message}") from None
            return Failed(failure.reason, failure.message)
        if result is None and stops_on_timeout:
            return Failed(Reason.TIMEOUT, f"timed out after {self._step.timeout}")
        if isinstance(result, Waiting) and not (item.halt or self._step.timeout):
            frames.remember_answer(self._run, frame.seq, result)
        return Succeeded(result.output) if isinstance(result, Done) else result

    def _waiting(self, waiting: dict[int, Waiting]) -> Waiting:
        context, fan_out, saved = self._context, self._fan_out, self._context.saved
        items = [(f"item {index}", each) for index, each in sorted(waiting.items())]
        joint = together(self._run, context.frame.seq, items)
        name, first = next((pair for pair in items if pair[1].phase == joint.phase), items[0])
        message = fan_out.headline() + (f"; {name}: {first.message}" if first.message else "")
        wake_at = min((time for time in (joint.wake_at, context.wake_at) if time is not None), default=None)
        is_failing = saved.settled_at and not saved.is_met
        return replace(
            joint,
            message=joint.message if joint.phase == Phase.SUSPENDED else message,
            wake_at=context.now if self._run.is_out_of_moves else wake_at,
            blocked=self._blocked([each.blocked for each in waiting.values() if each.blocked]),
            is_quiet=False,
            coming_failure=fan_out.failure(fan_out.results()) if is_failing else None,
        )

    def _blocked(self, stuck: list[Blocked]) -> Blocked | None:
        """How many of the blocked items must finish, if all the others succeed."""
        context, saved, step = self._context, self._context.saved, self._context.step
        has_timer = self._step.timeout or (step.timeout and step.continue_on_failure)
        if saved.settled_at or saved.decided or has_timer:
            return None
        need = self._fan_out.need - (len(self._items) - saved.failed - len(stuck))
        # Items that have yet to begin get a place only when one that is under way ends.
        if len(stuck) >= self._at_once:
            need = max(need, 1)
        return Blocked.by_parts(self._run.key, context.frame.seq, need, stuck) if need > 0 else None

    def _freeze(self, item: Frame) -> Json:
        """All that a retry needs to go on with a failed item. It goes in the log, as thousands of items may fail."""
        run, record = self._run, self._run.record
        below = [run.tree.by_seq[item.seq], *run.tree.below(item.seq)]
        prefixes = tuple(frame.value_name("") for frame in below)
        return {
            "frames": list(map(FRAME_CODEC.encode, below)),
            "values": {name: run.open(value) for name, value in record.values.items() if name.startswith(prefixes)},
            "logs": {
                each.log_name: dict(run.read_log(each.log_name)) for each in below if each.log_name in record.logs
            },
        }

    def _thaw(self, frozen: Json) -> Frame:
        run = self._run
        thawed = [frames.reopened(FRAME_CODEC.decode(frame), run.now) for frame in frozen["frames"]]
        run.put_frames(*thawed)
        for name, data in frozen["values"].items():
            run.record.attach(name, Value(data))
        for name, logged in frozen["logs"].items():
            run.append_to_log(name, logged)
        return thawed[0]
