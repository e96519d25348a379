"""Making a child: a group or run of a run, or a member of a group."""

from dataclasses import replace

from latchwork.api.base import Json
from latchwork.api.children import StartsChildren
from latchwork.api.kinds import KINDS
from latchwork.api.limits import MAX_DESCENDANTS, MAX_GENERATIONS
from latchwork.api.names import API_VERSION, ORIGIN_ANNOTATION, PARENT_LABEL
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps import Step
from latchwork.api.waits import TakesResults
from latchwork.engine.effects import Create, Failed
from latchwork.engine.failure import StepFailure, over_limit
from latchwork.engine.lineage import Origin, derived_name
from latchwork.engine.seen import Key, Seen
from latchwork.engine.step import STEP_VALUES, RunTurn
from latchwork.engine.values import Value, public


def creation(owner: Seen, key: Key, origin: Origin, labels: Json, spec: Json, given: Value) -> Create:
    """`given` is the child's input. The parts of a large one stay where they are, and the origin refers to them."""
    if given.parts:
        origin = replace(origin, large=origin.large | {"input": given.ref() | {"inline": {}}})
    reference = {
        "apiVersion": API_VERSION,
        "kind": KINDS[owner.key.kind].name,
        "name": owner.key.name,
        "uid": owner.uid,
    }
    metadata = {
        "name": key.name,
        "labels": labels,
        "annotations": {ORIGIN_ANNOTATION: origin.annotation()},
        "ownerReferences": [reference | {"controller": True}],
    }
    spec = spec | {"input": given.inline} if given.inline else spec
    manifest = {"apiVersion": API_VERSION, "kind": KINDS[key.kind].name, "metadata": metadata, "spec": spec}
    return Create(key, manifest, origin)


def child_name(parent: str, parent_id: str, step: Step, entry: int) -> str:
    assert isinstance(step.body, StartsChildren)
    role = getattr(step.body, "group_key", None) or step.name or step.body.template_name
    return derived_name(f"{parent}-{role}", parent_id, entry)


def child_key(turn: RunTurn, kind: str) -> Key:
    return turn.key.sibling(kind, child_name(turn.key.name, turn.record.id, turn.step, turn.record.entry))


def existing_child(turn: RunTurn, key: Key) -> Seen | None:
    """The child once it has been created, even if it has been deleted since."""
    live = turn.see(key)
    for child in (live, *turn.graves(key)):
        if child and child.origin.by == turn.record.id:
            return child
    if live:
        raise StepFailure(
            Reason.STEP_FAILED, f"{key.name} exists and was not started by this run: delete it, and retry"
        )
    return None


def inheritance(turn: RunTurn, step: StartsChildren, *withheld: str) -> Json:
    if step.inherit is not None:
        return public(turn.state, step.inherit)
    later = turn.plan.section(turn.record.section)[turn.record.index + 1 :]
    # In a loop, these hold the previous round's results.
    results = {other.body.result_key for other in later if isinstance(other.body, TakesResults)}
    return {key: value for key, value in public(turn.state).items() if key not in withheld and key not in results}


def start(turn: RunTurn, key: Key, weight: int, spec: Json, inherited: Json, items: list[object] | None = None) -> None:
    """Asks for a child that stands for `weight` runs. The caller goes on once `existing_child` finds it."""
    effect_id = f"create.{turn.record.entry}.{turn.record.retries}"
    if isinstance(refusal := turn.news.outcomes.get(effect_id), Failed):
        raise StepFailure(refusal.reason, refusal.message)
    note = turn.news.notes.get(effect_id)
    turn.report(Phase.RUNNING, f"starting {key.name}" + (f": {note.text}" if note else ""))

    origin = _origin(turn, key, weight)
    given = turn.lend(f"{STEP_VALUES}input", Value(inherited))
    listed = turn.lend(f"{STEP_VALUES}items", Value({"items": items}))
    if given is None or listed is None:
        return
    if listed.parts:
        origin, items = replace(origin, large={"items": listed.ref()}), []
    spec = spec if items is None else spec | {"items": items}
    turn.decision.effects[effect_id] = creation(turn.seen, key, origin, {PARENT_LABEL: turn.key.name}, spec, given)


def _origin(turn: RunTurn, key: Key, weight: int) -> Origin:
    mine, allowed = turn.seen.origin, turn.limits.max_descendants
    if weight and mine.depth >= MAX_GENERATIONS:
        raise over_limit(
            "maxDescendants", f"{MAX_GENERATIONS} levels", f"its children would be {mine.depth + 1} levels deep"
        )
    budgets = mine.budgets | ({turn.record.id: allowed} if not mine.budgets or allowed < MAX_DESCENDANTS else {})
    for ancestor, budget in budgets.items():
        if (total := turn.world.descendants(ancestor, key) + weight) > budget:
            raise over_limit("maxDescendants", budget, f"there would be {total} descendants")
    return Origin(turn.record.id, turn.record.id, mine.depth + 1, budgets, weight)
