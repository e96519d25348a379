"""The runs that a step waits for. How each stands comes from the summary that the operator stores in the frame."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field

from latchwork.api.failures import StepFailure
from latchwork.api.names import GROUPS
from latchwork.api.steps.children import RunWorkflow
from latchwork.api.steps.step import Step
from latchwork.api.steps.waits import Counted, WaitForWorkflow, WaitForWorkflowGroup, WaitForWorkflows
from latchwork.client.reader import Reader
from latchwork.model.checkpoint.frame import SELECTED_MEMBERS, STEPS, Frame
from latchwork.model.definition.references import name_at, names_at
from latchwork.model.family import member_states
from latchwork.model.family.child_names import child_name
from latchwork.model.family.lineage import Roster
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import EMPTY
from latchwork.model.views.stored_run import StepView, StoredRun
from latchwork.tools.graph.model import Relation, Score


@dataclass
class Wait:
    """A wait for the runs `keys`, whose member states are `states`, or for all the members of `group`."""

    score: Score | None = None
    keys: list[Key] = field(default_factory=list)
    states: bytes = b""
    group: Key | None = None
    # Empty until the wait has found the group.
    group_id: str = ""
    # A selector's open places, and its text.
    vacancies: int = 0
    selector: str = ""


def stored_states(group: Snapshot) -> bytes:
    """Returns the state of each member, as the group last stored it."""
    assert group.group
    return group.group.states.ljust(group.group.roster.size, bytes([member_states.UNBORN]))


async def wait_of(reader: Reader, run: StoredRun, view: StepView) -> Wait | None:
    """Returns the step's wait, or None if the step waits for no run."""
    summary, here, body = view.frame.summary, run.snapshot.key, view.step.body if view.step else None
    score = Score(summary.mode or "All", summary.succeeded, summary.need, summary.total) if summary.total else None
    if summary.group:
        return Wait(score, group=here.sibling(GROUPS, summary.group), group_id=summary.group_id)
    if isinstance(body, WaitForWorkflowGroup):
        return await _live_group_wait(reader, run, view, body)
    wait = Wait(score, list(dict.fromkeys(map(here.resolve, await _dependency_names(reader, run, view)))))
    if isinstance(body, WaitForWorkflows) and body.selector:
        wait.vacancies, wait.selector = (body.size or 0) - len(wait.keys), body.selector.text()
    if not (wait.keys or wait.vacancies):
        return None
    wait.states = member_states.unpack(summary.states) if summary.states else b""
    if score is None or len(wait.states) != len(wait.keys):
        await _count_live(reader, here.namespace, wait, body)
    return wait


async def _dependency_names(reader: Reader, run: StoredRun, view: StepView) -> list[str]:
    """Returns the names in the order of the summary's states."""
    frame, step, here = view.frame, view.step, run.snapshot.key
    if frame.summary.child:
        return [frame.summary.child]
    if step and isinstance(step.body, RunWorkflow):
        return [child_name(here.name, run.snapshot.id, step, frame.seq)]
    if step and isinstance(step.body, WaitForWorkflow | WaitForWorkflows) and not _has_selector(step.body):
        return await _named(reader, run, step.body, frame)
    created = await reader.open(here, run.record.values.get(frame.value_name(SELECTED_MEMBERS), EMPTY))
    return sorted(created, key=lambda name: (created[name], name))


async def _count_live(reader: Reader, namespace: str, wait: Wait, body: object) -> None:
    """Counts the runs as they are now, for a frame of stored format 1, which has no summary."""
    found = await asyncio.gather(*map(reader.snapshot, wait.keys))
    wait.states = bytes(
        run.member_state if run and run.visible_from(namespace) else member_states.MISSING for run in found
    )
    mode, quorum = (body.mode, body.quorum) if isinstance(body, Counted) else (None, None)
    wait.score = Score.of(mode, quorum, wait.states, wait.vacancies)


async def _live_group_wait(reader: Reader, run: StoredRun, view: StepView, body: WaitForWorkflowGroup) -> Wait | None:
    """Counts the group's members as they are now, for a frame of stored format 1, which has no summary."""
    roster = view.frame.state.get("group") if body.name else run.scope.latest_groups().get(body.group_key or "")
    name, group_id = roster[:2] if roster else (body.name, "")
    if not name:
        return None
    key, score = run.snapshot.key.sibling(GROUPS, name), None
    if (group := await reader.snapshot(key)) and group.group:
        rule = group.group if body.name and body.mode is None else body
        score = Score.of(rule.mode, rule.quorum, stored_states(group))
    return Wait(score, group=key, group_id=group_id)


async def other_waits(reader: Reader, run: StoredRun) -> list[tuple[Relation, list[Key]]]:
    """Returns what the run's earlier and later steps name.

    An earlier step gives only the names that it spells out, because the state may have changed since it ran.
    """
    skipped = {entry["step"]: entry["outcome"] == "Skipped" for entry in run.record.history}
    found = []
    for relation, step in _other_steps(run):
        body, is_over = step.body, relation == Relation.WAITED
        if is_over and skipped.get(step.label, bool(step.when)):
            continue
        if isinstance(body, WaitForWorkflowGroup) and body.name:
            found.append((relation, [run.snapshot.key.sibling(GROUPS, body.name)]))
        elif isinstance(body, WaitForWorkflow | WaitForWorkflows):
            names = _literal(body) if is_over else await _named(reader, run, body)
            # The members of a group that the run started are shown under that group.
            own = {Roster(*saved).prefix for saved in run.scope.latest_groups().values()}
            keys = (run.snapshot.key.resolve(name) for name in names if name.rpartition("-")[0] not in own)
            found.append((relation, list(dict.fromkeys(keys))))
    return found


def _other_steps(run: StoredRun) -> Iterator[tuple[Relation, Step]]:
    resume = run.record.resume
    goes_on = bool(resume and not resume.outcome) if run.snapshot.final else run.record.section == STEPS
    for index, step in enumerate(run.plan.steps if run.plan else ()):
        if run.has_finished(index):
            yield Relation.WAITED, step
        elif goes_on:
            yield Relation.WILL_WAIT, step


def _has_selector(body: WaitForWorkflow | WaitForWorkflows) -> bool:
    return isinstance(body, WaitForWorkflows) and body.selector is not None


def _literal(body: WaitForWorkflow | WaitForWorkflows) -> list[str]:
    if isinstance(body, WaitForWorkflow):
        return [body.name] if body.name else []
    return body.names or []


async def _named(
    reader: Reader, run: StoredRun, body: WaitForWorkflow | WaitForWorkflows, frame: Frame | None = None
) -> list[str]:
    """Returns the names that the step spells out or takes from the state, which for an open step is its own."""
    if {"name", "names", "selector"} & body.given().keys():
        return _literal(body)
    path = (body.name_from if isinstance(body, WaitForWorkflow) else body.names_from) or ""
    state = run.record.state
    if frame and (frame.parent or not (run.plan and run.plan.lists[frame.list_name].is_chain)):
        data = await reader.input_of(run, frame)
    else:
        data = state.inline if path in state.inline else await reader.open(run.snapshot.key, state)
    try:
        return [name_at(data, path)] if isinstance(body, WaitForWorkflow) else names_at(data, path)
    except StepFailure:
        return []
