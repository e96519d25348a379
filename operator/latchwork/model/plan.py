"""A definition, parsed and checked once for all the runs that share it."""

from collections.abc import Iterator
from functools import lru_cache
from weakref import WeakValueDictionary

import orjson
from pydantic import ValidationError

from latchwork.api.base import Json, first_problem
from latchwork.api.failures import StepFailure, UnknownToThisRelease
from latchwork.api.limits import Limits
from latchwork.api.names import MAX_NAME
from latchwork.api.phases import Reason
from latchwork.api.steps.actions import Retry
from latchwork.api.steps.definition import DEFINITION_FIELDS, Definition
from latchwork.api.steps.step import Step
from latchwork.api.steps.walk import Location, walk
from latchwork.expressions import cel
from latchwork.model.checkpoint.frame import COMPENSATIONS, FINALLY
from latchwork.model.values import compact, only

# Compiling this much takes up to about 10 ms.
_QUICK_EXPRESSION_TEXT = 4096


class Plan:
    def __init__(self, source: bytes) -> None:
        self.source = source
        try:
            self.definition = Definition.model_validate(orjson.loads(source))
        except ValidationError as error:
            is_newer = any(problem["type"] in ("extra_forbidden", "literal_error") for problem in error.errors())
            failure = UnknownToThisRelease if is_newer else StepFailure
            raise failure(Reason.INVALID_DEFINITION, first_problem(error)) from None
        self._steps_by_path: dict[str, Step] = {}
        self._problems: list[StepFailure] | None = None
        self.steps = self.definition.steps
        self.finally_steps = self.definition.finally_ or []
        self.all_steps: list[Step] = [placed.step for placed in walk(self.definition)]
        self.limits = self.definition.limits or DEFAULT_LIMITS
        self.retry = self.definition.retry or _DEFAULT_RETRY

    def has_step(self, kind: type) -> bool:
        """Whether the body of any step is of this type."""
        return any(isinstance(step.body, kind) for step in self.all_steps)

    def section(self, name: str) -> list[Step]:
        return self.finally_steps if name == FINALLY else self.steps

    def ahead(self, section: str, index: int) -> list[Step]:
        """The steps of a section that may still be taken from this one on."""
        steps = self.section(section)
        for place in reversed(range(len(steps))):
            if place >= index and steps[place].repeat:
                index = min(index, loop_start(steps, place) or 0)
        return steps[index:]

    def step_at(self, path: str) -> Step:
        """The step that a frame with this path runs."""
        if path not in self._steps_by_path:
            section, _, index = path.partition("/")
            step = self._compensation(int(index)) if section == COMPENSATIONS else self.section(section)[int(index)]
            self._steps_by_path[path] = step
        return self._steps_by_path[path]

    def _compensation(self, index: int) -> Step:
        step = self.steps[index]
        assert step.compensate
        return Step.model_validate(step.compensate.given() | {"name": f"undo {step.label}"[:MAX_NAME]})

    @property
    def is_slow_to_check(self) -> bool:
        if self._problems is not None:
            return False
        return sum(len(source) for step in self.all_steps for source, _ in step.expressions()) > _QUICK_EXPRESSION_TEXT

    def problems(self) -> list[StepFailure]:
        """What is wrong beyond the schema. A run fails on the first of these before it takes a step."""
        if self._problems is None:
            self._problems = [problem for _, problem in self.located_problems()]
        return [StepFailure(problem.reason, problem.message) for problem in self._problems]

    def located_problems(self) -> Iterator[tuple[Location, StepFailure]]:
        """Yields each problem with the location of its step in the definition."""
        names: set[str | None] = set()
        for step, location, siblings, position in walk(self.definition):
            for problem in _problems_of(siblings, position, names):
                yield location, StepFailure(problem.reason, f"step {step.label}: {problem.message}")
            names.add(step.name)


def _problems_of(steps: list[Step], index: int, earlier_names: set[str | None]) -> Iterator[StepFailure]:
    step = steps[index]
    if step.name and step.name in earlier_names:
        yield StepFailure(Reason.INVALID_DEFINITION, "an earlier step has this name, and a name must be unique")
    if step.repeat and loop_start(steps, index) is None:
        yield StepFailure(Reason.INVALID_REFERENCE, f"backTo {step.repeat.back_to} is no earlier step")
    for source, variables in step.expressions():
        try:
            cel.check(source, variables)
        except StepFailure as failure:
            yield failure


def loop_start(steps: list[Step], index: int) -> int | None:
    """Where the `repeat` at this index goes back to: the step of that name, or else the nearest that is shown by it."""
    repeat = steps[index].repeat
    assert repeat
    matches = [place for place in range(index) if steps[place].label == repeat.back_to]
    return max(matches, key=lambda place: (steps[place].name is not None, place), default=None)


DEFAULT_LIMITS, _DEFAULT_RETRY = Limits(), Retry()
_in_use: WeakValueDictionary[bytes, Plan] = WeakValueDictionary()


def definition_in(spec: Json) -> Json:
    return only(spec, DEFINITION_FIELDS)


def plan_of(spec: Json) -> Plan:
    return _shared(compact(definition_in(spec)))


@lru_cache(maxsize=32)
def _shared(source: bytes) -> Plan:
    return _in_use.get(source) or _in_use.setdefault(source, Plan(source))
