"""A run's frames as the tree that they form: a block's steps below the block, and items below their `forEach`."""

from collections import defaultdict
from collections.abc import Sequence

from latchwork.model.checkpoint.frame import Frame
from latchwork.model.plan import Plan


class FrameTree:
    """An index over one version of a record's frames."""

    def __init__(self, frames: Sequence[Frame]) -> None:
        self.frames = frames
        self.by_seq = {frame.seq: frame for frame in frames}
        self._children: defaultdict[int, list[Frame]] = defaultdict(list)
        for frame in frames:
            self._children[frame.parent].append(frame)

    def children(self, parent: int) -> list[Frame]:
        """In list order, or item order. The frames of the outermost list have the parent 0."""
        return sorted(self._children.get(parent, ()), key=lambda frame: (frame.item, frame.index))

    def below(self, parent: int) -> list[Frame]:
        """All the frames under this one, each before its own children."""
        return [each for child in self.children(parent) for each in (child, *self.below(child.seq))]

    def is_leaf(self, frame: Frame) -> bool:
        return frame.seq not in self._children

    def title(self, frame: Frame, plan: Plan) -> str:
        """The step's label, after those of the blocks and items around it, such as `roll-out[2]/push`."""
        label = plan.step_at(frame.path).label
        if not frame.parent:
            return label
        return self.title(self.by_seq[frame.parent], plan) + (f"[{frame.item}]" if frame.is_item else f"/{label}")
