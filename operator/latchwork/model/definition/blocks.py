"""How the step lists of a definition use its blocks."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from latchwork.api.steps.step import Step
from latchwork.model.definition.step_list import StepList

_PREFIX = "blocks."


def list_name(block: str) -> str:
    return _PREFIX + block


class Blocks:
    """Answers questions that follow `block` from list to list. A block that does not exist counts as empty."""

    def __init__(self, lists: Mapping[str, StepList]) -> None:
        self._lists = lists
        self._widths: dict[str, int] = {}
        self._has_items: dict[str, bool] = {}

    def exists(self, block: str) -> bool:
        return list_name(block) in self._lists

    def used_by(self, step: Step) -> StepList | None:
        return self._lists.get(list_name(step.block_used)) if step.block_used else None

    def with_nested(self, steps: Iterable[Step], through_items: bool = True) -> list[Step]:
        """These steps, and those of the blocks that they use at any depth."""
        found, visited = list(steps), set()
        for step in found:
            inner = self.used_by(step) if through_items or step.block else None
            if inner and inner.name not in visited:
                visited.add(inner.name)
                found += inner.steps
        return found

    def always_has_item(self, block: str) -> bool:
        """Whether every way to this block leads through a `forEach`, so that its expressions can read `item`."""
        outermost = (*self._lists["steps"].steps, *self._lists["finally"].steps)
        return bool(block) and all(step.block != block for step in self.with_nested(outermost, through_items=False))

    def circle(self) -> list[str]:
        """The names of blocks that use each other, with the first repeated at the end. Empty if there are none."""
        uses = {
            name.removeprefix(_PREFIX): sorted({step.block_used for step in each.steps if step.block_used})
            for name, each in self._lists.items()
            if name.startswith(_PREFIX)
        }
        try:
            TopologicalSorter(uses).prepare()
        except CycleError as error:
            return list(reversed(error.args[1]))
        return []

    def width(self, steps: StepList) -> int:
        """The most frames that this list can have open at once, with one item under way in each `forEach`."""
        if steps.name not in self._widths:
            widths = [self.width_of(step) for step in steps.steps]
            self._widths[steps.name] = max(widths, default=0) if steps.is_chain else sum(widths)
        return self._widths[steps.name]

    def width_of(self, step: Step) -> int:
        inner = self.used_by(step)
        return 1 + (self.width(inner) + bool(step.for_each) if inner else bool(step.function))

    def room_of(self, steps: StepList, index: int, room: int) -> int:
        """How many frames one step may have open if its list has `room`. The steps with items share what is spare."""
        step = steps.steps[index]
        if steps.is_chain or not self._runs_items(step):
            return room if steps.is_chain else self.width_of(step)
        return self.width_of(step) + max(0, room - self.width(steps)) // sum(map(self._runs_items, steps.steps))

    def _runs_items(self, step: Step) -> bool:
        inner = self.used_by(step)
        if inner and inner.name not in self._has_items:
            self._has_items[inner.name] = any(map(self._runs_items, inner.steps))
        return bool(inner and (step.for_each or self._has_items[inner.name]))
