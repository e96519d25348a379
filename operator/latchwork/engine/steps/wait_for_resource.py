"""`waitForResource`"""

from latchwork.api.base import Json
from latchwork.api.phases import Phase, Reason
from latchwork.api.resources import WaitForResource
from latchwork.engine.cel import AbsentField
from latchwork.engine.failure import StepFailure
from latchwork.engine.references import object_name_at
from latchwork.engine.seen import LISTED_KINDS, resource_kind
from latchwork.engine.step import RunTurn, StepKind
from latchwork.engine.steps.compute import evaluate_all


def advance(turn: RunTurn, step: WaitForResource) -> Json | None:
    name = step.name or object_name_at(turn.state, step.name_from or "")
    key, what = turn.key.sibling(resource_kind(step.api_version, step.kind), name), f"{step.kind} {name}"
    turn.watch(LISTED_KINDS)
    live, pin = turn.see(key), turn.memo.get("uid")
    trouble = turn.world.resource_trouble(step.api_version, step.kind)
    seen = next((seen for seen in (*turn.graves(key), live) if seen and pin in (None, seen.uid)), None)
    if seen is None and (trouble or not pin):
        message = f"waiting for {what} (missing)" + (f": {trouble}" if trouble else "")
        turn.park(Phase.WAITING_FOR_RESOURCE, message, [name], Reason.DEPENDENCY_MISSING)
        return None

    # A deleted object is judged by its last state, so that a Job with a short TTL is not taken for lost.
    body = turn.world.resource(seen) if seen else None
    absent: dict[str, None] = {}
    if body and step.fail_when and _holds(turn, step.fail_when, body, absent):
        raise StepFailure(Reason.DEPENDENCY_FAILED, f"{what} met failWhen: {step.fail_when}")
    if body and _holds(turn, step.until, body, absent):
        turn.store_first()
        return evaluate_all(turn, step.compute or {}, object=body)
    if seen is None or seen is not live:
        raise StepFailure(Reason.DEPENDENCY_FAILED, f"{what} was deleted before `{step.until}` held")
    if not pin:
        turn.remember(uid=seen.uid)
        turn.store_first()
    lacks = f" (absent: {', '.join(absent)})" if absent else ""
    turn.park(Phase.WAITING_FOR_RESOURCE, f"waiting for {what}{lacks} until {step.until}", [name])
    return None


def _holds(turn: RunTurn, source: str, body: Json, absent: dict[str, None]) -> bool:
    try:
        return turn.would_be_true(source, object=body)
    except AbsentField as error:
        if error.variable == "state":
            raise
        absent[error.field or "a field"] = None
        return False


KIND = StepKind(advance)
