"""`waitForResource`: waits until an expression over another object is true."""

from dataclasses import dataclass

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps.resources import WaitForResource
from latchwork.engine.run.step import Done, Environment, StepContext, StepKind, Waiting
from latchwork.expressions.cel import AbsentField
from latchwork.model.checkpoint.fields import stored
from latchwork.model.definition.references import object_name_at
from latchwork.model.keys import LISTED_KINDS, resource_kind


@dataclass(frozen=True, slots=True)
class ResourceState:
    """The object that the step has pinned. No namesake stands in for it."""

    uid: str = stored("uid", "")


def advance(context: StepContext[ResourceState], step: WaitForResource) -> Done | Waiting:
    run, pin = context.run, context.saved.uid
    name = step.name or object_name_at(context.state, step.name_from or "")
    key, what = run.key.sibling(resource_kind(step.api_version, step.kind), name), f"{step.kind} {name}"
    run.watch(LISTED_KINDS)
    live = run.observe(key)
    trouble = run.cluster.resource_trouble(step.api_version, step.kind)
    snapshot = next(
        (snapshot for snapshot in (*run.deleted(key), live) if snapshot and pin in ("", snapshot.uid)), None
    )
    if snapshot is None and (trouble or not pin):
        message = f"waiting for {what} (missing)" + (f": {trouble}" if trouble else "")
        return context.waiting(Phase.WAITING_FOR_RESOURCE, message, [name], reason=Reason.DEPENDENCY_MISSING)

    # A deleted object is judged by its last state, so that a Job with a short TTL is not taken for lost.
    body = run.cluster.resource(snapshot) if snapshot else None
    absent: dict[str, None] = {}
    if body and step.fail_when and _is_true(context, step.fail_when, body, absent):
        raise StepFailure(Reason.DEPENDENCY_FAILED, f"{what} met failWhen: {step.fail_when}")
    if body and _is_true(context, step.until, body, absent):
        return Done(context.evaluate_all(step.compute, object=body))
    if snapshot is None or snapshot is not live:
        raise StepFailure(Reason.DEPENDENCY_FAILED, f"{what} was deleted before `{step.until}` held")
    if not pin:
        context.save(uid=snapshot.uid)
    lacks = f" (absent: {', '.join(absent)})" if absent else ""
    return context.waiting(Phase.WAITING_FOR_RESOURCE, f"waiting for {what}{lacks} until {step.until}", [name])


def _is_true(context: Environment, source: str, body: Json, absent: dict[str, None]) -> bool:
    """A field that the object lacks makes the expression false, and is added to `absent` for the message."""
    try:
        return context.is_true(source, object=body)
    except AbsentField as error:
        if error.variable == "state":
            raise
        absent[error.field or "a field"] = None
        return False


KIND = StepKind(advance, ResourceState)
