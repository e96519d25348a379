"""Where a run keeps the outputs of its open step lists, and how the state that one step sees is made from them."""

from collections.abc import Callable, Mapping, Sequence

from latchwork.api.base import Json
from latchwork.model.checkpoint.frame import FRAME_VALUES, Frame
from latchwork.model.checkpoint.record import RunRecord
from latchwork.model.definition.plan import Plan
from latchwork.model.definition.step_list import StepList
from latchwork.model.functions.calls import CALL_STATE
from latchwork.model.values import EMPTY

# The name, among a frame's values, of the one that has the outputs of its list.
SLOTS = "outputs"


def slots_name(steps: StepList, owner: int) -> str:
    """The record's value that has the list's outputs by slot. `owner` is its block's or item's frame, or 0."""
    return f"{FRAME_VALUES}{owner or steps.name}.{SLOTS}"


def base_name(steps: StepList) -> str:
    """The value in which the run's own list keeps the state as it was before the first output that has a slot."""
    return f"{FRAME_VALUES}{steps.name}.base"


def joined(slots: Mapping[int, Json], is_wanted: Callable[[int], bool]) -> Json:
    merged: Json = {}
    for slot in sorted(filter(is_wanted, slots)):
        merged |= slots[slot]
    return merged


def visible_outputs(steps: StepList, index: int, slots: Mapping[int, Json]) -> Json:
    return joined(slots, lambda slot: slot < 0 or slot == 2 * index or bool(steps.ancestors[index] >> slot // 2 & 1))


class StepInput:
    """The state that an open step runs on, for a client. The client opens `values`, and gives them to `assemble`."""

    def __init__(self, record: RunRecord, plan: Plan, frame: Frame) -> None:
        by_seq, around = {each.seq: each for each in (*record.failed_frames, *record.frames)}, [frame]
        while around[0].parent:
            around.insert(0, by_seq[around[0].parent])
        self._places = [(plan.lists[each.list_name], each) for each in around if not (each.is_item or each.call)]
        if frame.call and (own := record.values.get(frame.value_name(CALL_STATE))):
            self._places, self.values = [], [own]
            return
        base = record.values.get(base_name(self._places[0][0]), record.state)
        self.values = [
            base,
            *(record.values.get(slots_name(steps, each.parent), EMPTY) for steps, each in self._places),
        ]

    def assemble(self, opened: Sequence[Json]) -> Json:
        state = dict(opened[0])
        for (steps, frame), slots in zip(self._places, opened[1:], strict=True):
            state |= visible_outputs(steps, frame.index, {int(slot): output for slot, output in slots.items()})
        return state
