"""A node for each thing that a graph can show."""

from latchwork.api.names import GROUPS, TEMPLATES, WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.model.family import member_states
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.model.views.stored_run import StepView, StoredRun
from latchwork.tools.graph import phrases
from latchwork.tools.graph.model import Absence, Node, NodeKind, Relation, Score
from latchwork.tools.graph.waits import stored_states

_KINDS = {WORKFLOWS: NodeKind.RUN, GROUPS: NodeKind.GROUP, TEMPLATES: NodeKind.TEMPLATE}
_COUNTED = {
    "completed": member_states.COMPLETED,
    "active": member_states.ACTIVE,
    "retrying": member_states.RETRYING,
    "failed": member_states.FAILED,
    "deleted": member_states.LOST,
    "missing": member_states.MISSING,
    "not started": member_states.UNBORN,
    "never started": member_states.SKIPPED,
}


def id_of(key: Key) -> str:
    return "/".join(key)


def counts(states: bytes) -> dict[str, int]:
    return {word: count for word, member_state in _COUNTED.items() if (count := states.count(member_state))}


def of(snapshot: Snapshot) -> Node:
    key, status = snapshot.key, snapshot.body().get("status", {})
    node = Node(id_of(key), _KINDS[key.kind], key.name, key.namespace, str(snapshot.phase))
    node.step, node.progress = status.get("step", ""), status.get("progress", "")
    # The status of a run that has just been asked to retry still has the old failure, which is left out.
    if snapshot.phase == status.get("phase"):
        node.reason, node.message = snapshot.reason, snapshot.message
    if snapshot.group:
        states = stored_states(snapshot)
        node.counts, node.score = counts(states), Score.of(snapshot.group.mode, snapshot.group.quorum, states)
    node.revivable = not snapshot.cancel and (snapshot.steering.can_resume or snapshot.group is not None)
    node.says = phrases.standing(node, snapshot, has_status="phase" in status)
    return node


def _absent(key: Key, phase: str, says: str, tag: str = "") -> Node:
    """Returns a node without an object. Its ID differs from that of any run that has the name now."""
    return Node(f"{id_of(key)}#{tag or phase}", _KINDS[key.kind], key.name, key.namespace, str(phase), says=says)


def missing(key: Key, hint: str = "") -> Node:
    return _absent(key, Absence.MISSING, f"does not exist{hint}")


def hidden(key: Key, namespace: str) -> Node:
    return _absent(key, Absence.MISSING, f"exists, but its visibleTo leaves out {namespace}", f"hidden-{namespace}")


def forbidden(key: Key) -> Node:
    return _absent(key, Absence.FORBIDDEN, "is not yours to read")


def from_member_state(key: Key, member_state: int | None) -> Node:
    """Returns the node of a run that has no object to show, from what its waiter or group knows of it."""
    if member_state == member_states.COMPLETED:
        return _absent(key, Phase.COMPLETED, "completed, and was deleted")
    if member_state == member_states.RETRYING:
        return _absent(key, Absence.RETRYING, "is about to be retried")
    if member_state == member_states.UNBORN:
        return _absent(key, Absence.NOT_STARTED, "has yet to be started by its group")
    if member_state == member_states.SKIPPED:
        return _absent(key, Absence.NOT_STARTED, "was never started", "skipped")
    return _absent(key, Absence.DELETED, "was deleted")


def template_of(snapshot: Snapshot) -> Node:
    return missing(snapshot.key.sibling(TEMPLATES, snapshot.body()["spec"].get("templateName", "")))


def step_id(run: Node, view: StepView) -> str:
    return f"{run.id}#step/{view.frame.seq}"


def open_step(run: Node, view: StepView) -> Node:
    """Returns the node of one step of a run that has several open."""
    node = Node(step_id(run, view), NodeKind.STEP, view.label, run.namespace, str(view.phase))
    node.says = {Phase.RUNNING.value: "is running", Phase.DELAYED.value: "is delayed"}.get(view.phase, "waits")
    return node


def awaited_by(waiter: Node, run: StoredRun, view: StepView) -> list[Node]:
    """Returns a node for each signal that the step waits for, or for its resource."""
    names = phrases.awaited_names(run, view)
    if view.step and view.step.wait_for_decision:
        names = [" or ".join(names)]
    kind = NodeKind.RESOURCE if view.step and view.step.wait_for_resource else NodeKind.SIGNAL
    return [Node(f"{waiter.id}#{kind}/{name}", kind, name, waiter.namespace, str(Absence.AWAITED)) for name in names]


def vacancies(waiter: Node, count: int, selector: str) -> Node:
    name = f"{count:,} more {'run' if count == 1 else 'runs'} matching {selector or 'any labels'}"
    says = "does not exist" if count == 1 else "do not exist"
    return Node(f"{waiter.id}#selector", NodeKind.SELECTOR, name, waiter.namespace, str(Absence.MISSING), says=says)


def fold(source: Node, relation: Relation, counted: dict[str, int], tag: str = "") -> Node:
    name = f"{sum(counted.values()):,} more"
    node = Node(f"{source.id}#{relation}/{tag}", NodeKind.FOLD, name, source.namespace, str(Absence.UNREAD))
    node.counts, node.says = counted, f"({phrases.counts_text(counted)})"
    return node
