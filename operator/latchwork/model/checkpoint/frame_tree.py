"""A run's frames as the tree that they form: a block's steps below the block, and items below their `forEach`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from latchwork.model.checkpoint.frame import Frame
from latchwork.model.definition.plan import Plan


def _place(frame: Frame) -> tuple[int, int]:
    return frame.item, frame.call.number if frame.call else frame.index


class FrameTree:
    """An index over a record's frames. `put` and `remove` keep it, and `frames`, up to date without a rebuild."""

    def __init__(self, frames: Sequence[Frame]) -> None:
        self.frames = frames
        self.by_seq = {frame.seq: frame for frame in frames}
        self._children: defaultdict[int, dict[int, Frame]] = defaultdict(dict)
        for frame in frames:
            self._children[frame.parent][frame.seq] = frame

    def put(self, frames: Iterable[Frame]) -> tuple[Frame, ...]:
        """Adds these frames, or replaces their earlier versions. Returns all the frames."""
        for frame in frames:
            self.by_seq[frame.seq] = self._children[frame.parent][frame.seq] = frame
        self.frames = tuple(self.by_seq.values())
        return self.frames

    def remove(self, frames: Iterable[Frame]) -> tuple[Frame, ...]:
        """Returns the frames that are left."""
        for frame in frames:
            del self.by_seq[frame.seq], self._children[frame.parent][frame.seq]
        return self.put(())

    def children(self, parent: int) -> list[Frame]:
        """In the order of the list, the items or the calls. The frames of the outermost list have the parent 0."""
        return sorted(self._children[parent].values(), key=_place)

    def below(self, parent: int) -> list[Frame]:
        """All the frames under this one, each before its own children."""
        return [each for child in self.children(parent) for each in (child, *self.below(child.seq))]

    def is_leaf(self, frame: Frame) -> bool:
        return not self._children.get(frame.seq)

    def title(self, frame: Frame, plan: Plan) -> str:
        """The step's label, after those of the blocks and items around it, such as `roll-out[2]/push`."""
        label = plan.step_of(frame).label
        if not frame.parent:
            return label
        return self.title(self.by_seq[frame.parent], plan) + (f"[{frame.item}]" if frame.is_item else f"/{label}")
