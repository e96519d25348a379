"""The life of a group: it creates its members, follows them, and is decided by k of n."""

from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.api.names import GROUP_LABEL
from latchwork.api.phases import FINAL, Phase, Reason
from latchwork.engine import fates, holds, rule
from latchwork.engine.children import creation
from latchwork.engine.effects import Create, Failed, Patch
from latchwork.engine.failure import StepFailure, over_limit
from latchwork.engine.members import Members
from latchwork.engine.outputs import check_nesting
from latchwork.engine.record import GroupRecord, RunRecord
from latchwork.engine.step import RunTurn
from latchwork.engine.turn import Blocked, Decision, Subject, Turn
from latchwork.engine.values import Value, public
from latchwork.engine.world import News, NotYet, World

GroupTurn = Turn[GroupRecord]
# How many members are being created, or cancelled, at a time.
_WINDOW = 64
_MEMBER_INPUT = "member."


def decide(subject: Subject, record: GroupRecord, world: World, news: News, now: float) -> Decision[GroupRecord]:
    turn = Turn(subject, record, world, news, now)
    if turn.record.scratch is None:
        turn.record.scratch = Members(turn)
    members: Members = turn.record.scratch
    try:
        members.refresh(turn)
        try:
            refusal, news.refusal = news.refusal, None
            if refusal:
                raise refusal
            _begin(turn, members)
            _judge(turn, members)
            _create(turn, members)
        except StepFailure as failure:
            _give_up(turn, members, failure)
        _cancel(turn, members)
    except NotYet as question:
        turn.decision.question = question.detached()
    if turn.record.fates != members.fates:
        turn.record.fates = bytes(members.fates)
    return turn.conclude()


def _begin(turn: GroupTurn, members: Members) -> None:
    record = turn.record
    if turn.switches.get("cancel") and not record.closed:
        record.closed = True
        if record.phase not in FINAL:
            _enter(turn, Phase.CANCELLED, "cancelled")
        turn.store_first()
    if record.closed or record.gave_up or (record.started_at and fates.UNBORN not in members.fates):
        record.holds = holds.NONE
        return
    if record.started_at is None and turn.waits_for_storage():
        return
    plan = turn.find_plan()
    if plan is None or record.holds is not None:
        return
    for problem in plan.problems():
        raise problem
    # Members that are yet to be created depend on the names that the definition spells out.
    as_member = RunTurn(Subject(turn.seen, {}), RunRecord(), turn.world, turn.news, turn.now)
    record.holds = holds.of_steps(as_member, [*plan.steps, *plan.finally_steps])
    record.started_at = record.started_at or turn.now


def _judge(turn: GroupTurn, members: Members) -> None:
    record, tallied = turn.record, members.fates
    if record.closed or record.gave_up:
        members.skip_unborn()
    if record.started_at is None or record.gave_up or record.phase == Phase.CANCELLED:
        return
    mode, total = turn.switches.get("mode"), len(tallied)
    need, completed = rule.needed(mode, turn.switches.get("quorum"), total), tallied.count(fates.COMPLETED)
    met = rule.verdict(need, completed, fates.count(tallied, fates.UNBORN, fates.ACTIVE))
    progress = f"{rule.score(mode, need, completed)}{completed} of {total} members completed"
    if met is False:
        failures = (fates.FAILED, fates.LOST, fates.SKIPPED)
        causes = "; ".join(members.explain(index) for index in fates.first(tallied, 3, *failures))
        message = rule.shortfall(mode, need, total, fates.count(tallied, *failures)) + causes
        _enter(turn, Phase.FAILED, message, Reason.DEPENDENCY_FAILED)
    elif met:
        _enter(turn, Phase.COMPLETED, progress)
    elif note := next(iter(turn.news.notes.values()), None):
        _enter(turn, Phase.RUNNING, f"{progress}; {note.text}", Reason.MEMBER_REFUSED)
    else:
        _enter(turn, Phase.RUNNING, progress)
    if met is not None and turn.switches.get("cancelRemaining") and not record.closed:
        record.closed = True
        members.skip_unborn()
        turn.store_first()


def _enter(turn: GroupTurn, phase: Phase, message: str, reason: str = "") -> None:
    record = turn.record
    if phase != record.phase and (phase in FINAL or record.phase in FINAL):
        record.finished_at = turn.now if phase in FINAL else None
        turn.store_first()
    turn.report(phase, message, reason)


def _give_up(turn: GroupTurn, members: Members, failure: StepFailure) -> None:
    """The group can make no more members. Those that it has made run on."""
    turn.record.gave_up = True
    turn.decision.effects.clear()
    members.skip_unborn()
    if turn.record.phase not in (Phase.COMPLETED, Phase.CANCELLED):
        _enter(turn, Phase.FAILED, failure.message, failure.reason)
    turn.store_first()


def _create(turn: GroupTurn, members: Members) -> None:
    record, parallelism = turn.record, turn.switches.get("parallelism")
    room = _WINDOW if parallelism is None else min(_WINDOW, parallelism - members.fates.count(fates.ACTIVE))
    wanted = fates.first(members.fates, room, fates.UNBORN) if record.plan and record.started_at else []
    creating = {index: members.creating[index] for index in wanted if index in members.creating}
    for name in record.values:
        if name.startswith(_MEMBER_INPUT) and int(name.removeprefix(_MEMBER_INPUT)) not in wanted:
            record.values = {other: value for other, value in record.values.items() if other != name}
            turn.store_later()
    members.creating = creating
    for index in wanted:
        if isinstance(refusal := turn.news.outcomes.get(f"create.{index}"), Failed):
            raise StepFailure(refusal.reason, f"{members.keys[index].name}: {refusal.message}")
        if effect := creating.get(index) or _creation(turn, members, index):
            turn.decision.effects[f"create.{index}"] = creating[index] = effect
    if fates.UNBORN not in members.fates:
        members.items = members.input = None
    elif room <= 0:
        turn.decision.blocked = Blocked(1, members.active)


def _creation(turn: GroupTurn, members: Members, index: int) -> Create | None:
    record = turn.record
    if members.items is None or members.input is None:
        large = turn.seen.origin.large.get("items")
        members.items = Value.from_ref(large) if large else Value({"items": turn.spec["items"]})
        members.input = turn.input()
    shared = turn.lend("input", members.input)
    if shared is None:
        return None
    turn.open(shared)
    item: Any = turn.open(members.items)["items"][index]
    own: Json = public(item) if isinstance(item, dict) else {turn.switches.get("payloadKey", "item"): item}
    check_nesting(shared.inline | own)
    whole = shared.merged(own)
    if whole.size > MAX_STATE_BYTES:
        raise over_limit("maxStateBytes", MAX_STATE_BYTES, f"the input of member {index} would be {whole.size} bytes")
    given = turn.lend(f"{_MEMBER_INPUT}{index}", whole)
    if given is None:
        return None
    assert record.plan
    origin = turn.seen.origin.of_member(record.id, record.template)
    spec = orjson.loads(record.plan.source)
    return creation(turn.seen, members.keys[index], origin, {GROUP_LABEL: turn.key.name}, spec, given)


def _cancel(turn: GroupTurn, members: Members) -> None:
    for member in members.to_cancel(turn.record.closed, _WINDOW):
        turn.decision.effects[f"cancel.{member.uid}"] = Patch(member.key, member.uid, {"spec": {"cancel": True}})
