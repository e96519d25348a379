"""Which outputs each step of a list sees: its ancestors', in list order, and never a sibling's.

In a chain, every step sees every earlier output, and the run's state is all there is. Where steps are under way side by
side, their outputs are kept apart in numbered slots, until every unfinished step would see them all.
"""

from collections.abc import Callable, Iterable

from latchwork.api.base import Json
from latchwork.api.json_values import check_nesting
from latchwork.api.limits import MAX_INLINE_BYTES
from latchwork.engine.history import details
from latchwork.engine.run.context import RunContext
from latchwork.model.checkpoint.frame import Scope
from latchwork.model.definition.step_input import base_name, joined, slots_name, visible_outputs
from latchwork.model.definition.step_list import StepList, indices
from latchwork.model.values import EMPTY, Value, public

# Slot 2i + 1 has the output of step i, and slot 2i what earlier rounds of a loop that begins at step i wrote. Before
# them come a block's `input`, and the outputs that have been joined.
_OVERLAY, _JOINED = -2, -1
# The slots of all the open lists of a run share this much of its status. The rest goes into chunks.
_INLINE_BYTES, _MAX_INLINE_BYTES, _MIN_INLINE_BYTES = 256 * 2**10, 16 * 2**10, 256


class Outputs:
    """The outputs of one open step list.

    `owner` is the sequence number of the block or item that runs the list, and `outer` gives the state that it started
    from. For the run's own list, `owner` is 0 and `outer` is None.
    """

    def __init__(self, run: RunContext, steps: StepList, owner: int, outer: Callable[[], Value] | None) -> None:
        self._run, self._steps, self._outer = run, steps, outer
        self._slots_name, self._base_name = slots_name(steps, owner), base_name(steps)

    @staticmethod
    def scope_of(run: RunContext, owner: int) -> Scope:
        return (run.tree.by_seq[owner].scope or Scope()) if owner else run.record.scope

    def input_of(self, index: int) -> Value:
        return self._over_base(self.visible_to(index))

    def latest(self) -> Value:
        """The state with every output so far."""
        return self._over_base(joined(self._slots(), lambda slot: True))

    def visible_to(self, index: int) -> Json:
        """What a step sees on top of the state that its list started from."""
        slots = self._slots()
        return visible_outputs(self._steps, index, slots) if slots else {}

    def _over_base(self, outputs: Json) -> Value:
        record = self._run.record
        base = self._outer() if self._outer else record.values.get(self._base_name, record.state)
        if not outputs:
            return base
        self._run.load(base)
        return base.merged(outputs)

    def result(self) -> Json:
        """A block's output: the public keys that its steps wrote."""
        return public(joined(self._slots(), lambda slot: slot != _OVERLAY))

    def set_overlay(self, overlay: Json) -> None:
        if overlay:
            self._store({_OVERLAY: overlay})

    def add(self, index: int, output: Json, done: int) -> None:
        """Takes the output of a step. `done` has the finished steps, this one included."""
        run, slots = self._run, self._slots()
        check_nesting(output)
        if self._outer is None and self._steps.is_chain:
            merge_into_state(run, output)
            return
        written = slots | ({2 * index + 1: output} if output else {})
        joins = self._steps.is_chain or self._are_visible_to_all(written, done)
        later = joined(slots, lambda slot: slot > 2 * index + 1)
        # A later step's value wins, and a block's private keys never leave it.
        hidden = {key: value for key, value in output.items() if key in later or (self._outer and key[:1] == "_")}
        details.keep_outputs(run, [hidden])
        if self._outer:
            details.keep_replaced(run, joined(slots, lambda slot: _OVERLAY < slot <= 2 * index + 1), output)
        else:
            if not joins and output and self._base_name not in run.record.values:
                run.record.attach(self._base_name, run.record.state.with_inline_limit(_MAX_INLINE_BYTES))
            merge_into_state(
                run, {key: value for key, value in output.items() if key not in later} if later else output
            )
            if joins:
                run.record.detach(self._slots_name, self._base_name)
                return
        if joins and any(slot >= 0 for slot in written):
            merged = joined(written, lambda slot: slot != _OVERLAY)
            self._store({_JOINED: merged}, dropping=[slot for slot in slots if slot >= 0])
        elif output:
            self._store({2 * index + 1: output})

    def carry_over(self, first: int, last: int) -> None:
        """A loop goes back: what its steps wrote stays visible to them in the next round."""
        slots = self._slots()
        if inside := [slot for slot in slots if 2 * first < slot <= 2 * last + 1]:
            self._store({2 * first: joined(slots, lambda slot: 2 * first <= slot <= 2 * last + 1)}, dropping=inside)

    def _are_visible_to_all(self, slots: Iterable[int], done: int) -> bool:
        writers = sum({1 << slot // 2 for slot in slots if slot >= 0})
        return not any(writers & ~self._steps.ancestors[index] for index in indices(self._steps.everything & ~done))

    def _slots(self) -> dict[int, Json]:
        stored = self._run.record.values.get(self._slots_name)
        return {int(slot): output for slot, output in self._run.open(stored).items()} if stored else {}

    def _store(self, slots: dict[int, Json], dropping: Iterable[int] = ()) -> None:
        record = self._run.record
        value = record.values.get(self._slots_name, EMPTY)
        self._run.load(value)
        value = value.merged({str(slot): output for slot, output in slots.items()}, list(map(str, dropping)))
        self._run.check_size(value.size)
        share = _INLINE_BYTES // (1 + len(record.frames))
        record.attach(self._slots_name, value.with_inline_limit(max(_MIN_INLINE_BYTES, min(share, _MAX_INLINE_BYTES))))


def merge_into_state(run: RunContext, output: Json) -> None:
    record = run.record
    if not output:
        return
    run.load(record.state)
    state = record.state.merged(output)
    run.check_size(state.size)
    details.keep_replaced(run, record.state.data, output)
    if state.parts and state.size <= MAX_INLINE_BYTES and not record.shares_input:
        state = Value(state.data)
    record.state = state
