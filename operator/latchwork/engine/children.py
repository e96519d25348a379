"""Making a child: a group or run of a run, or a member of a group."""

from dataclasses import replace
from typing import Any

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure, over_limit
from latchwork.api.kinds import KINDS
from latchwork.api.limits import MAX_DESCENDANTS, MAX_GENERATIONS
from latchwork.api.names import API_VERSION, ORIGIN_ANNOTATION, PARENT_LABEL, ROOT_LABEL
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps.children import StartsChildren
from latchwork.api.steps.waits import TakesResults
from latchwork.engine.effects import Create, Failed
from latchwork.engine.run.context import RunContext
from latchwork.engine.run.step import StepContext, Waiting
from latchwork.model.checkpoint.frame import FINALLY
from latchwork.model.family.child_names import child_name
from latchwork.model.family.lineage import Origin
from latchwork.model.family.steering import Stop
from latchwork.model.keys import Key
from latchwork.model.reports import CancelReason
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import Value, public

# A create lands within seconds or never, so only the latest abandoned children need to be remembered.
_MAX_ABANDONED = 64


def creation(owner: Snapshot | None, key: Key, origin: Origin, labels: Json, spec: Json, given: Value) -> Create:
    """`given` is the child's input. The parts of a large one stay where they are, and the origin refers to them."""
    if given.parts:
        origin = replace(origin, large=origin.large | {"input": given.ref() | {"inline": {}}})
    metadata: Json = {"name": key.name, "labels": labels, "annotations": {ORIGIN_ANNOTATION: origin.annotation()}}
    if owner:
        reference = {"apiVersion": API_VERSION, "kind": KINDS[owner.key.kind].name, "name": owner.key.name}
        metadata["ownerReferences"] = [reference | {"uid": owner.uid, "controller": True}]
    spec = spec | {"input": given.inline} if given.inline else spec
    manifest = {"apiVersion": API_VERSION, "kind": KINDS[key.kind].name, "metadata": metadata, "spec": spec}
    return Create(key, manifest, origin)


def child_key(context: StepContext[Any], kind: str) -> Key:
    run = context.run
    return run.key.sibling(kind, child_name(run.key.name, run.record.id, context.step, context.frame.seq))


def own_child(context: StepContext[Any], key: Key) -> Snapshot | None:
    """The child once it has been created, even if it has been deleted since."""
    run = context.run
    return next(
        (child for child in (run.observe(key), *run.deleted(key)) if child and child.origin.by == run.record.id), None
    )


def existing_child(context: StepContext[Any], key: Key) -> Snapshot | None:
    """Like `own_child`, but fails the step if another object has the child's name."""
    child = own_child(context, key)
    if child is None and context.run.observe(key):
        message = f"{key.name} exists and was not started by this run: delete it, and retry"
        raise StepFailure(Reason.STEP_FAILED, message)
    return child


def abandon(context: StepContext[Any], key: Key, why: str = "") -> Stop:
    """Notes that the step is given up. The child reads that and stops, even if it is created only later."""
    run = context.run
    reason = CancelReason.TIMEOUT if str(context.frame.seq) in run.inbox.timed_out else CancelReason.NOT_NEEDED
    stop = Stop(run.key.name, why or f"its step {context.title} timed out", context.now, reason=reason)
    run.record.abandoned = dict([*run.record.abandoned.items(), (key.name, stop)][-_MAX_ABANDONED:])
    return stop


def inheritance(context: StepContext[Any], step: StartsChildren, *withheld: str) -> Json:
    if step.inherit is not None:
        return public(context.state, step.inherit)
    waits = (other.body for other in context.later_steps if isinstance(other.body, TakesResults))
    # In a loop, these hold the previous round's results.
    results = {key for wait in waits for key in (wait.result_key, wait.failures_key)}
    return {key: value for key, value in public(context.state).items() if key not in withheld and key not in results}


def start(
    context: StepContext[Any],
    key: Key,
    weight: int,
    spec: Json,
    inherited: Json,
    items: list[object] | None = None,
    detached: bool = False,
) -> Waiting:
    """Asks for a child that stands for `weight` runs. The caller goes on once `existing_child` finds it."""
    run, frame = context.run, context.frame
    effect_id = f"create.{frame.seq}.{run.record.retries}"
    if isinstance(refusal := run.inbox.outcomes.get(effect_id), Failed):
        raise StepFailure(refusal.reason, refusal.message)
    origin = replace(_origin(run, key, weight), detached=detached, cleanup=run.record.section == FINALLY)
    given = run.persist_for_child(frame.value_name("input"), Value(inherited))
    listed = run.persist_for_child(frame.value_name("items"), Value({"items": items}))
    if given and listed:
        if listed.parts:
            origin, items = replace(origin, large={"items": listed.ref()}), []
        spec = spec if items is None else spec | {"items": items}
        context.effects[effect_id] = creation(
            run.snapshot, key, origin, {PARENT_LABEL: run.key.name, ROOT_LABEL: run.snapshot.root}, spec, given
        )
    note = run.inbox.notes.get(effect_id)
    return context.waiting(Phase.RUNNING, f"starting {key.name}" + (f": {note.text}" if note else ""))


def _origin(run: RunContext, key: Key, weight: int) -> Origin:
    mine, allowed = run.snapshot.origin, run.limits.max_descendants
    if weight and mine.depth >= MAX_GENERATIONS:
        raise over_limit(
            "maxDescendants", f"{MAX_GENERATIONS} levels", f"its children would be {mine.depth + 1} levels deep"
        )
    budgets = mine.budgets | ({run.record.id: allowed} if not mine.budgets or allowed < MAX_DESCENDANTS else {})
    new = run.new_children | {key: weight}
    for ancestor, budget in budgets.items():
        if (total := run.cluster.descendants(ancestor, new) + sum(new.values())) > budget:
            raise over_limit("maxDescendants", budget, f"there would be {total} descendants")
    run.new_children = new
    return Origin(run.record.id, run.record.id, mine.depth + 1, budgets, weight, chain=mine.chain)
