"""One list of steps as a graph: which step needs which. A set of steps is a bit mask of their indices."""

from collections.abc import Iterator
from sys import intern

from latchwork.api.failures import StepFailure
from latchwork.api.phases import Reason
from latchwork.api.steps.step import Step


def indices(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def span(first: int, last: int) -> int:
    return (1 << last + 1) - (1 << first)


class StepList:
    """The steps of a definition, of its `finally` or of a block. A wrong name in `needs` is ignored here."""

    def __init__(self, name: str, steps: list[Step]) -> None:
        self.name, self.steps = name, steps
        self.everything = (1 << len(steps)) - 1
        self.needs: list[int] = []
        self.ancestors: list[int] = []
        # By label: the earlier step that a reference means, as of each step.
        self._earlier: list[dict[str, int]] = []
        labels: dict[str, int] = {}
        for index, step in enumerate(steps):
            references = (*(step.needs or ()), *([step.repeat.back_to] if step.repeat else ()))
            self._earlier.append({label: labels[label] for label in references if label in labels})
            needed = {labels[label] for label in step.needs or () if label in labels}
            needs = ancestors = (1 << index >> 1) if step.needs is None else sum(1 << each for each in needed)
            for each in indices(needs):
                ancestors |= self.ancestors[each]
            self.needs.append(needs)
            self.ancestors.append(ancestors)
            # A step that has the name goes before one that is only shown by it.
            if step.name or step.label not in labels or not steps[labels[step.label]].name:
                labels[step.label] = index
        # Whether only one step at a time can be under way.
        self.is_chain = all(ancestors == (1 << index) - 1 for index, ancestors in enumerate(self.ancestors))

    def path(self, index: int) -> str:
        return intern(f"{self.name}/{index}")

    def ready(self, done: int, begun: int = 0) -> list[int]:
        """The unfinished steps whose needs are met, less those that have begun."""
        unfinished = self.everything & ~done
        candidates = indices((unfinished & -unfinished if self.is_chain else unfinished) & ~begun)
        return [index for index in candidates if not self.needs[index] & ~done]

    def descendants(self, index: int) -> list[Step]:
        return [step for step, ancestors in zip(self.steps, self.ancestors, strict=True) if ancestors >> index & 1]

    def loop_start(self, index: int) -> int | None:
        """Where the `repeat` at this index goes back to."""
        repeat = self.steps[index].repeat
        return self._earlier[index].get(repeat.back_to) if repeat else None

    def ahead(self, done: int) -> list[Step]:
        """The steps that may still be taken, loops included."""
        unfinished = self.everything & ~done
        for index in reversed(range(len(self.steps))):
            if unfinished >> index & 1 and (start := self.loop_start(index)) is not None:
                unfinished |= span(start, index)
        return [self.steps[index] for index in indices(unfinished)]

    def problems_of(self, index: int) -> Iterator[StepFailure]:
        step = self.steps[index]
        for label in step.needs or ():
            if label not in self._earlier[index]:
                is_later = any(other.label == label for other in self.steps[index:])
                cause = "which does not come before it: a step can only need earlier steps of its list"
                yield _invalid(f"it needs {label}, {cause if is_later else 'but its list has no step of that name'}")
        if step.repeat and (start := self.loop_start(index)) is None:
            yield _invalid(f"backTo {step.repeat.back_to} is no earlier step")
        elif step.repeat and start is not None:
            yield from self._loop_problems(start, index)

    def _loop_problems(self, start: int, end: int) -> Iterator[StepFailure]:
        for index in range(start + 1, end + 1):
            if self.ancestors[index] != self.ancestors[index - 1] | 1 << index - 1:
                label, before = self.steps[index].label, self.steps[index - 1].label
                yield _invalid(f"the steps of a loop must be a chain, so {label} must need {before} and nothing new")
                return
        for index in range(end + 1, len(self.steps)):
            if self.ancestors[index] & span(start, end) and not self.ancestors[index] >> end & 1:
                yield _invalid(f"{self.steps[index].label} needs a step inside this loop: let it need the repeat")
                return


def _invalid(message: str) -> StepFailure:
    return StepFailure(Reason.INVALID_REFERENCE, message)
