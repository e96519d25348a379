"""Turns a function's call, which is untrusted input, into a step that obeys the rules of a manifest."""

from functools import lru_cache
from typing import NamedTuple

import orjson
from pydantic import ValidationError

from latchwork.api.base import Json, first_problem
from latchwork.api.failures import StepFailure, Unreadable
from latchwork.api.json_values import check_nesting
from latchwork.api.names import MAX_NAME
from latchwork.api.phases import Reason
from latchwork.api.steps.calls import CallStep, CompensationInCode
from latchwork.api.steps.step import Step
from latchwork.model.functions.protocol import Call

# The key under which a call's step stores its result. It is private, so no child's input is withheld for its sake.
RESULT_KEY = "_result"
# The value of a call's frame that holds the state that its step runs on, if that is not the function's.
CALL_STATE = "state"
# A frame holds its step, so the step is in every status write.
MAX_STEP_BYTES = 16 * 2**10
_MAX_INLINE_NAMES = 16

_STEP_OPTIONS = frozenset(("retry", "timeout", "heartbeatTimeout", "queue", "queueTimeout"))
_CHILDREN = ("startWorkflows", "runWorkflow")
_WAITS = ("waitForWorkflow", "waitForWorkflows", "waitForWorkflowGroup", "waitForSignal", "waitForDecision")
_MANIFEST_FIELDS = frozenset(("delay", "waitForResource", "timeout", *_WAITS, *_CHILDREN))
_SET_BY_THE_OPERATOR = ("inherit", "input", "itemsFrom")


class Translated(NamedTuple):
    """A call as the text of a step, and the state that the step runs on if it has one of its own."""

    step: str
    state: Json | None


def translate(call: Call, function: str, worker: str) -> Translated:
    """Raises StepFailure for a call that no manifest could hold."""
    allowed = _MANIFEST_FIELDS if call.kind == "manifest" else _STEP_OPTIONS
    if unknown := sorted(call.spec.keys() - allowed):
        raise _invalid(f"a function cannot ask for {unknown[0][:MAX_NAME]} in a call of the kind {call.kind}")
    in_worker: Json = {"handler": function, "worker": worker, "keys": []}
    step, state = dict(call.spec), None
    if call.kind == "manifest":
        state = _complete(step, call, worker)
    else:
        step |= in_worker if call.kind == "step" else {"set": {}}
    if call.compensate is True:
        step |= {"compensate": in_worker, "compensatesInCode": True}
    elif isinstance(call.compensate, dict):
        if "job" in call.compensate:
            raise _invalid("a function cannot ask for a job: put the job in a WorkflowTemplate, and run that")
        step["compensate"] = {"worker": worker} | call.compensate
    check_nesting(step)
    text = orjson.dumps(step | {"name": call.name})
    if len(text) > MAX_STEP_BYTES:
        raise _invalid(f"the call's options are {len(text)} bytes, over the limit of {MAX_STEP_BYTES}")
    _checked(text.decode())
    if state:
        check_nesting(state)
    return Translated(text.decode(), state)


def unrunnable(call: Call) -> str:
    """The step of a call that `translate` has refused, which exists only to be named in the history."""
    return orjson.dumps({"name": call.name, "fail": ""}).decode()


def _complete(step: Json, call: Call, worker: str) -> Json | None:
    """Fills in where the result goes and what a child starts with. Returns the step's own state, if it needs one."""
    kind = next((kind for kind in (*_WAITS, *_CHILDREN) if isinstance(step.get(kind), dict)), None)
    if kind is None:
        return None
    body = step[kind] = step[kind] | {"resultKey": RESULT_KEY}
    if kind in _CHILDREN:
        if given := [name for name in _SET_BY_THE_OPERATOR if name in body]:
            raise _invalid(f"{kind}.{given[0]}: a function's children inherit nothing, and get the call's own input")
        body["worker"] = body.get("worker") or worker
        if kind == "runWorkflow":
            return call.input or {}
        body |= {"itemsFrom": "items", "inherit": []}
        return {"items": call.items or []}
    names = body.get("names")
    if kind == "waitForWorkflows" and isinstance(names, list) and len(names) > _MAX_INLINE_NAMES:
        _checked_model({kind: body})
        body["namesFrom"] = "names"
        return {"names": body.pop("names")}
    return None


@lru_cache(maxsize=1024)
def _checked(text: str) -> CallStep:
    return _checked_model(orjson.loads(text))


def _checked_model(step: Json) -> CallStep:
    try:
        return CallStep.model_validate(step)
    except ValidationError as error:
        raise _invalid(first_problem(error)) from None


def _invalid(message: str) -> StepFailure:
    return StepFailure(Reason.INVALID_DEFINITION, message)


def parse_step(text: str) -> CallStep:
    """The step that a frame has stored."""
    try:
        return _checked(text)
    except StepFailure as failure:
        raise Unreadable(f"a call of its function cannot be read: {failure}") from None


@lru_cache(maxsize=64)
def compensation_of(text: str) -> Step:
    step = parse_step(text)
    assert step.compensate
    model = CompensationInCode if step.compensates_in_code else Step
    return model.model_validate(step.compensate.given() | {"name": f"undo {step.label}"[:MAX_NAME]})


def value_of(step: Step, output: Json) -> object:
    """What a call of the kind manifest returns, given its step's output."""
    if step.wait_for_resource:
        return output
    if getattr(step.body, "failures_key", None):
        return {"result" if key == RESULT_KEY else key: value for key, value in output.items()}
    return output.get(RESULT_KEY)
