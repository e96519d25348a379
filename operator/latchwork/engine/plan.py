"""A definition, parsed and checked once for all the runs that share it."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from weakref import WeakValueDictionary

import orjson
from pydantic import ValidationError

from latchwork.api.actions import Retry
from latchwork.api.base import Json, first_problem
from latchwork.api.definition import DEFINITION_FIELDS, Definition
from latchwork.api.limits import Limits
from latchwork.api.names import MAX_NAME
from latchwork.api.phases import Reason
from latchwork.api.steps import Step
from latchwork.engine.failure import StepFailure
from latchwork.engine.values import only

# The sections of a run, in order.
STEPS, COMPENSATIONS, FINALLY = "", "compensations", "finally"


class Plan:
    def __init__(self, source: bytes) -> None:
        self.source = source
        try:
            self.definition = Definition.model_validate(orjson.loads(source))
        except ValidationError as error:
            raise StepFailure(Reason.INVALID_DEFINITION, first_problem(error)) from None
        self.steps = self.definition.steps
        self.finally_steps = self.definition.finally_ or []
        self.limits = self.definition.limits or DEFAULT_LIMITS
        self.retry = self.definition.retry or _DEFAULT_RETRY

    def section(self, name: str) -> list[Step]:
        return self.finally_steps if name == FINALLY else self.steps

    def ahead(self, section: str, index: int) -> list[Step]:
        """The steps of a section that may still be taken from this one on."""
        return self.section(section)[index:]

    def compensation(self, index: int) -> Step:
        step = self.steps[index]
        assert step.compensate
        return Step.model_validate(step.compensate.given() | {"name": f"undo {step.label}"[:MAX_NAME]})

    def problems(self) -> Iterator[StepFailure]:
        """What is wrong beyond the schema. A run fails on the first of these before it takes a step."""
        for name, uses in Counter(step.name for step in (*self.steps, *self.finally_steps)).items():
            if name and uses > 1:
                yield StepFailure(Reason.INVALID_DEFINITION, f"{uses} steps are named {name}: a name must be unique")


DEFAULT_LIMITS, _DEFAULT_RETRY = Limits(), Retry()
_in_use: WeakValueDictionary[bytes, Plan] = WeakValueDictionary()


def definition_in(spec: Json) -> Json:
    return only(spec, DEFINITION_FIELDS)


def plan_of(spec: Json) -> Plan:
    return _shared(bytes(memoryview(orjson.dumps(definition_in(spec)))))


@lru_cache(maxsize=32)
def _shared(source: bytes) -> Plan:
    return _in_use.get(source) or _in_use.setdefault(source, Plan(source))
