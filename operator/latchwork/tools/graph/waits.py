"""The runs that a step waits for, and what has become of each."""

import asyncio
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure
from latchwork.api.names import GROUPS, WORKFLOWS
from latchwork.api.phases import FINAL, Phase, Reason
from latchwork.api.steps.children import RunWorkflow
from latchwork.api.steps.step import Step
from latchwork.api.steps.waits import Counted, WaitForWorkflow, WaitForWorkflowGroup, WaitForWorkflows
from latchwork.api.times import instant, seconds
from latchwork.model import member_states, rule
from latchwork.model.checkpoint.frame import SELECTED_MEMBERS, STEPS
from latchwork.model.keys import Key
from latchwork.model.lineage import Roster
from latchwork.model.references import name_at, names_at
from latchwork.model.snapshot import Snapshot, explain_member
from latchwork.tools.graph.model import Relation, Score
from latchwork.tools.graph.reader import Reader
from latchwork.tools.graph.runs import Run

# Above this many runs, one list of their phases is quicker than reading each.
_READ_EACH = 100


@dataclass
class Wait:
    """For `keys`, or for all the members of `group`."""

    keys: list[Key] = field(default_factory=list)
    states: bytes = b""
    group: Key | None = None
    # The ID of that group, once the wait has fixed on it.
    group_id: str = ""
    vacancies: int = 0
    selector: str = ""
    mode: str | None = None
    quorum: int | str | None = None

    def score(self, tallied: bytes) -> Score:
        total = len(tallied) + self.vacancies
        return Score(
            self.mode or "All",
            tallied.count(member_states.COMPLETED),
            rule.needed(self.mode, self.quorum, total),
            total,
        )


def stored_states(group: Snapshot) -> bytes:
    assert group.group
    return group.group.states.ljust(group.group.roster.size, bytes([member_states.UNBORN]))


async def current_wait(reader: Reader, run: Run, step: Step) -> Wait | None:
    """The wait that it is parked on, or that it failed at."""
    body = step.body
    wait = Wait(mode=body.mode, quorum=body.quorum) if isinstance(body, Counted) else Wait()
    if isinstance(body, WaitForWorkflowGroup):
        return await _on_group(reader, run, body, wait)
    if isinstance(body, RunWorkflow):
        entry = run.frame.seq if run.frame else 0
        names = [run.child_name(step, entry)] if entry else []
    elif isinstance(body, WaitForWorkflows) and body.selector:
        names = await _selected(reader, run, body)
        wait.vacancies, wait.selector = (body.size or 0) - len(names), body.selector.text()
    elif isinstance(body, WaitForWorkflow | WaitForWorkflows):
        names = await _named(reader, run, body)
    else:
        return None
    wait.keys = list(dict.fromkeys(map(run.snapshot.key.resolve, names)))
    pins = await _stored(reader, run, run.frame.value_name("pins", True) if run.frame else "")
    roster = await _roster(reader, run, names, pins)
    if roster and names == roster.members():
        wait.group, wait.group_id = run.snapshot.key.sibling(GROUPS, roster.name), roster.id
    else:
        wait.states = await _tally(reader, run, wait.keys, pins, roster)
    return wait if names or wait.vacancies else None


async def other_waits(reader: Reader, run: Run) -> list[tuple[Relation, list[Key]]]:
    """What its other steps name. For one that is over, the state may no longer say what it waited for."""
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
            # The members of a group that it started are shown under that group.
            own = {Roster(*saved).prefix for saved in run.record.groups.values()}
            keys = (run.snapshot.key.resolve(name) for name in names if name.rpartition("-")[0] not in own)
            found.append((relation, list(dict.fromkeys(keys))))
    return found


def _other_steps(run: Run) -> Iterator[tuple[Relation, Step]]:
    goes_on = bool(run.record.resume) if run.snapshot.final else run.record.section == STEPS
    for index, step in enumerate(run.plan.steps if run.plan else ()):
        if index < run.steps_done:
            yield Relation.WAITED, step
        elif goes_on:
            yield Relation.WILL_WAIT, step


def _literal(body: WaitForWorkflow | WaitForWorkflows) -> list[str]:
    if isinstance(body, WaitForWorkflow):
        return [body.name] if body.name else []
    return body.names or []


async def _named(reader: Reader, run: Run, body: WaitForWorkflow | WaitForWorkflows) -> list[str]:
    is_one = isinstance(body, WaitForWorkflow)
    if {"name", "names", "selector"} & body.given().keys():
        return _literal(body)
    path = (body.name_from if isinstance(body, WaitForWorkflow) else body.names_from) or ""
    state = run.record.state
    data = state.inline if path in state.inline else await reader.open(run.snapshot.key, state)
    try:
        return [name_at(data, path)] if is_one else names_at(data, path)
    except StepFailure:
        return []


async def _stored(reader: Reader, run: Run, name: str) -> Json:
    return await reader.open(run.snapshot.key, run.record.values[name]) if name in run.record.values else {}


async def _on_group(reader: Reader, run: Run, body: WaitForWorkflowGroup, wait: Wait) -> Wait | None:
    saved = (
        (run.frame.state.get("group") if run.frame else None)
        if body.name
        else run.record.groups.get(body.group_key or "")
    )
    name, wait.group_id = saved[:2] if saved else (body.name, "")
    if not name:
        return None
    wait.group = run.snapshot.key.sibling(GROUPS, name)
    group = await reader.snapshot(wait.group)
    if body.name and body.mode is None and group and group.group:
        wait.mode, wait.quorum = group.group.mode, group.group.quorum
    return wait


async def _selected(reader: Reader, run: Run, body: WaitForWorkflows) -> list[str]:
    if not run.failed:
        members = await _stored(reader, run, run.frame.value_name(SELECTED_MEMBERS) if run.frame else "")
        return sorted(members, key=lambda name: (members[name], name))
    # A failed wait has forgotten its members, so they are chosen again as they were then.
    assert body.selector and body.size
    entry = next((entry for entry in reversed(run.record.history) if entry["step"] == run.record.step), None)
    if entry is None:
        return []
    began, ended = instant(entry["startedAt"]), instant(entry["finishedAt"])
    listed = await reader.labelled(WORKFLOWS, run.snapshot.key.namespace, body.selector.text())
    ages = sorted((instant(meta["creationTimestamp"]), meta["name"]) for meta in listed)
    oldest = math.floor(began - seconds(body.since or "0s"))
    fitting = [
        (created, name) for created, name in ages if oldest <= created <= ended and name != run.snapshot.key.name
    ]
    start = max(0, sum(created <= began for created, _ in fitting) - body.size)
    return [name for _, name in fitting[start : start + body.size]]


async def _roster(reader: Reader, run: Run, names: list[str], pins: Json) -> Roster | None:
    """The group that the first of these names is a member of."""
    prefix, _, number = names[0].rpartition("-") if names else ("", "", "")
    if pinned := pins.get("group:" + prefix):
        return Roster(*pinned)
    if not (run.failed and prefix and number.isdecimal()) or "/" in prefix:
        return None
    group = await reader.snapshot(run.snapshot.key.sibling(GROUPS, prefix))
    return group.group.roster if group and group.group else None


async def _tally(reader: Reader, run: Run, keys: list[Key], pins: Json, roster: Roster | None) -> bytes:
    """As the operator counts them: by the IDs that it has pinned, and with the results that it has kept."""
    here, outstanding = run.snapshot.key, set(run.record.waiting_for)
    group = await reader.snapshot(here.sibling(GROUPS, roster.name)) if roster else None
    stored = stored_states(group) if group and roster and group.id == roster.id else b""
    if len(keys) <= _READ_EACH:
        await asyncio.gather(*map(reader.snapshot, keys))

    async def member_state(key: Key) -> int:
        name = key.reference(here.namespace)
        index = roster.index(name) if roster else None
        if len(keys) > _READ_EACH and index is not None and stored:
            return stored[index]
        if (
            len(keys) > _READ_EACH
            and key.namespace == here.namespace
            and (phases := await reader.phases(key.namespace))
        ):
            if phase := phases.get(name):
                return (
                    member_states.COMPLETED
                    if phase == Phase.COMPLETED
                    else member_states.FAILED
                    if phase in FINAL
                    else member_states.ACTIVE
                )
        elif snapshot := await reader.snapshot(key):
            if not snapshot.visible_from(here.namespace):
                return member_states.MISSING
            if pins.get(name, snapshot.id) == snapshot.id:
                return snapshot.member_state
        elif key in reader.forbidden:
            return _hearsay(run, name, outstanding)
        if index is not None and stored and stored[index] in (member_states.UNBORN, member_states.SKIPPED):
            return stored[index]
        if name in kept:
            return member_states.COMPLETED
        was_there = (
            name in pins or index is not None or explain_member(name, member_states.LOST, None) in run.snapshot.message
        )
        return member_states.LOST if was_there else member_states.MISSING

    log = run.record.logs.get(run.frame.log_name) if run.frame else None
    kept = set(log.tail if log else ())
    return bytes([await member_state(key) for key in keys])


def _hearsay(run: Run, name: str, outstanding: set[str]) -> int:
    """What the waiter's own status says of a run that the user may not read."""
    if run.snapshot.reason == Reason.DEPENDENCY_FAILED:
        named = re.search(rf"(^|[ :]){re.escape(name)} (failed|was|\(missing\))", run.snapshot.message)
        return member_states.FAILED if named else member_states.COMPLETED
    return member_states.ACTIVE if name in outstanding or run.failed else member_states.COMPLETED
