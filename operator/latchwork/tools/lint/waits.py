"""Waits that can never be met, as far as the manifests alone tell."""

from collections.abc import Iterator, Sequence

from latchwork.api.names import GROUPS, SIGNALS, TEMPLATES, WORKFLOWS
from latchwork.api.signals import WaitForSignal
from latchwork.api.steps.children import RunWorkflow
from latchwork.api.steps.waits import Counted, WaitForWorkflow, WaitForWorkflowGroup, WaitForWorkflows
from latchwork.engine import deadlock
from latchwork.engine.decision import Blocked
from latchwork.files.documents import Location
from latchwork.model.definition import rule
from latchwork.model.definition.gates import has_step_for
from latchwork.model.definition.plan import Plan
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.tools.lint.checked import Checked, Finding, Objects

_NAMES_IN_CYCLE = 20
# Each search looks at all that is still stuck, so a long chain of cycles must not get one for each link.
_SEARCHES = 5


def wait_problems(manifests: Sequence[Checked], objects: Objects) -> Iterator[Finding]:
    for checked in manifests:
        spec = checked.spec
        if "items" in spec and (short := _shortfall(spec.get("mode"), spec.get("quorum"), len(spec["items"]))):
            yield checked, ("spec", "quorum" if "quorum" in spec else "mode"), f"it can never complete: {short}"
        for location, step in checked.steps():
            wait = step.body
            if not isinstance(wait, Counted) or (total := _total(wait, checked.key, objects)) is None:
                continue
            if short := _shortfall(wait.mode, wait.quorum, total):
                yield checked, (*location, "quorum"), f"step {step.label}: it can never be met: {short}"
        yield from _unknown_signal_step(checked, objects)
        yield from _unknown_fork_step(checked, objects)
    yield from _cycles(objects)


def _shortfall(mode: str | None, quorum: int | str | None, total: int) -> str:
    need = rule.needed(mode, quorum, total)
    return rule.shortfall(mode, need, total, 0) if rule.verdict(need, 0, total) is False else ""


def _total(wait: Counted, waiter: Key, objects: Objects) -> int | None:
    """Returns how many dependencies the wait has, or None if only the state will tell."""
    if isinstance(wait, WaitForWorkflows):
        return wait.size if wait.names is None else len(set(map(waiter.resolve, wait.names)))
    if isinstance(wait, WaitForSignal):
        return 1 if wait.names is None else len(set(wait.names))
    if isinstance(wait, WaitForWorkflowGroup) and (group := objects.get(waiter.sibling(GROUPS, wait.name or ""))):
        return len(group.spec["items"])
    return None


def _unknown_signal_step(signal: Checked, objects: Objects) -> Iterator[Finding]:
    spec = signal.spec
    if signal.key.kind != SIGNALS or "step" not in spec:
        return
    run = objects.get(signal.key.sibling(WORKFLOWS, spec["workflowName"]))
    plan = run.plan_to_run(objects) if run else None
    if plan and not has_step_for(plan, spec["step"], spec["name"]):
        message = f"{spec['workflowName']} has no step {spec['step']} that waits for {spec['name']}"
        yield signal, ("spec", "step"), message


def _unknown_fork_step(fork: Checked, objects: Objects) -> Iterator[Finding]:
    """The step must be in the original's definition, and in the fork's own. A function's calls are not known here."""
    if not (source := fork.spec.get("forkFrom")):
        return
    for run in (fork, objects.get(fork.key.sibling(WORKFLOWS, source["name"]))):
        plan = run.plan_to_run(objects) if run else None
        if run and plan and not any(f"{source['step']}/".startswith(f"{step.label}/") for step in plan.steps):
            yield fork, ("spec", "forkFrom", "step"), f"{run.key.name} has no step {source['step']} to fork from"


def _cycles(objects: Objects) -> Iterator[Finding]:
    """Finds cycles in a graph where an object needs all of its waits, and each wait k of its dependencies."""
    blocked: dict[Key, Blocked] = {}
    places: dict[Key, tuple[Checked, Location]] = {}
    for checked in objects.values():
        waits = []
        for location, need, dependencies in _certain_waits(checked, objects):
            waits.append(Key("waits", "", str(len(places))))
            places[waits[-1]] = checked, location
            blocked[waits[-1]] = Blocked(need, [_node(key) for key in dependencies].copy, can_fail=False)
        if waits:
            blocked[_node(checked.key)] = Blocked(len(waits), waits.copy)

    stuck = set(blocked)
    # Those that wait behind a cycle may be on another.
    for _ in range(_SEARCHES):
        cycles, stuck = deadlock.find(sorted(stuck), blocked.get)
        for cycle in cycles:
            checked, location = places[cycle[1]]
            path = [key.reference(checked.key.namespace) for key in cycle[::2]]
            shown = path if len(path) <= _NAMES_IN_CYCLE else [*path[:_NAMES_IN_CYCLE], "..."]
            yield checked, location, f"these runs wait for each other: {' -> '.join([*shown, path[0]])}"
            del blocked[cycle[0]]


def _node(key: Key) -> Key:
    """Returns the key as a run's, because the deadlock search reports only cycles that begin at a run."""
    return key if key.kind == WORKFLOWS else key.sibling(WORKFLOWS, f"{key.kind.removesuffix('s')}/{key.name}")


def _certain_waits(checked: Checked, objects: Objects) -> Iterator[tuple[Location, int, list[Key]]]:
    key = checked.key
    # A fork passes over its earlier steps, so none of its waits is certain.
    if checked.spec.get("items") == [] or checked.spec.get("cancel") or "forkFrom" in checked.spec:
        return
    if template := checked.spec.get("templateName"):
        yield (*checked.root, "templateName"), 1, [key.sibling(TEMPLATES, template)]
    certain = _certain_steps(checked.plan) if checked.plan else set()
    for location, step in checked.steps():
        wait = step.body
        if id(step) not in certain:
            continue
        if isinstance(wait, RunWorkflow):
            yield location, 1, [key.sibling(TEMPLATES, wait.template_name)]
        elif isinstance(wait, WaitForWorkflowGroup) and wait.name:
            yield location, 1, [key.sibling(GROUPS, wait.name)]
        elif isinstance(wait, WaitForWorkflow) and wait.name:
            yield location, 1, [_as_seen_from(key, key.resolve(wait.name), objects)]
        elif isinstance(wait, WaitForWorkflows) and wait.names:
            dependencies = [_as_seen_from(key, each, objects) for each in dict.fromkeys(map(key.resolve, wait.names))]
            yield location, rule.needed(wait.mode, wait.quorum, len(dependencies)), dependencies


def _certain_steps(plan: Plan) -> set[int]:
    """The identities of the steps that every run must finish. A `forEach` may have no items, so it adds none."""
    certain: set[int] = set()
    unvisited = [*plan.steps, *plan.finally_steps]
    for step in unvisited:
        if not (id(step) in certain or step.when or (step.continue_on_failure and step.timeout)):
            certain.add(id(step))
            inner = plan.blocks.used_by(step) if step.block else None
            unvisited += inner.steps if inner else ()
    return certain


def _as_seen_from(waiter: Key, key: Key, objects: Objects) -> Key:
    """Returns a key that matches nothing if the waiter cannot see the run, since a missing run closes no cycle."""
    invited = objects[key].spec.get("visibleTo", ()) if key in objects else ()
    is_visible = Snapshot(key, "", 0, visible_to=invited).visible_from(waiter.namespace)
    return key if is_visible else key._replace(namespace="")
