"""`waitForResource`"""

from latchwork.api.base import Json
from latchwork.api.phases import Phase, Reason
from latchwork.api.resources import WaitForResource
from latchwork.engine.cel import AbsentField
from latchwork.engine.failure import StepFailure
from latchwork.engine.seen import LISTED_KINDS, resource_kind
from latchwork.engine.step import RunTurn, StepKind
from latchwork.engine.steps.compute import evaluate_all


def advance(turn: RunTurn, step: WaitForResource) -> Json | None:
    name = _name(turn, step)
    key, what = turn.key.sibling(resource_kind(step.api_version, step.kind), name), f"the {step.kind} {name}"
    turn.watch(LISTED_KINDS)
    seen = turn.see(key)
    if trouble := turn.world.resource_trouble(step.api_version, step.kind):
        turn.park(Phase.WAITING_FOR_RESOURCE, f"waiting for {what}: {trouble}", [f"{name} (missing)"])
        return None
    uid = turn.memo.get("uid") or (seen and seen.uid) or next((grave.uid for grave in turn.graves(key)), None)
    body = turn.world.resource(key, uid)
    if uid is None:
        turn.park(Phase.WAITING_FOR_RESOURCE, f"waiting for {what}, which is missing", [f"{name} (missing)"])
        return None
    absent: list[str] = []
    if body and step.fail_when and _holds(turn, step.fail_when, body, absent):
        raise StepFailure(Reason.DEPENDENCY_FAILED, f"{what} met failWhen: {step.fail_when}")
    if body and _holds(turn, step.until, body, absent):
        return evaluate_all(turn, step.compute or {}, object=body)
    if not body or not seen or seen.uid != uid:
        raise StepFailure(Reason.DEPENDENCY_FAILED, f"{what} was deleted before `{step.until}` held")
    if "uid" not in turn.memo:
        turn.remember(uid=uid)
        turn.store_first()
    lacks = f" (absent: {', '.join(dict.fromkeys(absent))})" if absent else ""
    turn.park(Phase.WAITING_FOR_RESOURCE, f"waiting for {what} until {step.until}{lacks}", [name])
    return None


def _name(turn: RunTurn, step: WaitForResource) -> str:
    name: object = step.name
    if step.name_from:
        name = turn.state
        for part in step.name_from.split("."):
            name = name.get(part) if isinstance(name, dict) else None
    if not isinstance(name, str) or not name:
        raise StepFailure(Reason.EXPRESSION_ERROR, f"{step.name_from or 'name'} must hold an object's name")
    return name


def _holds(turn: RunTurn, source: str, body: Json, absent: list[str]) -> bool:
    """Not by `turn.evaluate`, which would store the run at each change of the object."""
    try:
        value = turn.world.evaluate(source, {"state": turn.state, "object": body})
    except AbsentField as error:
        if error.variable == "state":
            raise
        absent.append(error.field or "a field")
        return False
    if not isinstance(value, bool):
        raise StepFailure(Reason.EXPRESSION_ERROR, f"`{source}` must be true or false")
    return value


KIND = StepKind(advance)
