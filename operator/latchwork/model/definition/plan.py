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
from latchwork.model.checkpoint.frame import COMPENSATIONS, FINALLY, STEPS, Frame, compensation_path
from latchwork.model.definition.blocks import Blocks, list_name
from latchwork.model.definition.problems import problems_in
from latchwork.model.definition.step_list import StepList
from latchwork.model.functions.calls import compensation_of, parse_step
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
        named = {STEPS: self.steps, FINALLY: self.finally_steps}
        named |= {list_name(block.name): block.steps for block in self.definition.blocks or ()}
        self.lists = {name: StepList(name, steps) for name, steps in named.items()}
        self.blocks = Blocks(self.lists)
        self._body_types = {type(step.body) for step in self.all_steps}
        self.has_function = any(step.function for step in self.all_steps)
        self.limits = self.definition.limits or DEFAULT_LIMITS
        self.retry = self.definition.retry or _DEFAULT_RETRY

    def has_step(self, kind: type) -> bool:
        """Whether the body of any step is of this type, or may be: a function's calls are not known beforehand."""
        return self.has_function or any(issubclass(each, kind) for each in self._body_types)

    def step_of(self, frame: Frame) -> Step:
        """The step that a frame runs."""
        if frame.call is None:
            return self.step_at(frame.path)
        return (compensation_of if frame.path.startswith(COMPENSATIONS) else parse_step)(frame.call.step)

    def step_at(self, path: str) -> Step:
        """The step at this place in the definition, or its compensation."""
        if path not in self._steps_by_path:
            name, _, index = path.removeprefix(compensation_path("")).rpartition("/")
            step = self.lists[name].steps[int(index)]
            if path.startswith(COMPENSATIONS):
                assert step.compensate
                step = Step.model_validate(step.compensate.given() | {"name": f"undo {step.label}"[:MAX_NAME]})
            self._steps_by_path[path] = step
        return self._steps_by_path[path]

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
        """Yields each problem with the location in the definition."""
        return problems_in(self.definition, self.lists, self.blocks)


DEFAULT_LIMITS, _DEFAULT_RETRY = Limits(), Retry()
_in_use: WeakValueDictionary[bytes, Plan] = WeakValueDictionary()


def definition_in(spec: Json) -> Json:
    return only(spec, DEFINITION_FIELDS)


def plan_of(spec: Json) -> Plan:
    return _shared(compact(definition_in(spec)))


@lru_cache(maxsize=32)
def _shared(source: bytes) -> Plan:
    return _in_use.get(source) or _in_use.setdefault(source, Plan(source))
