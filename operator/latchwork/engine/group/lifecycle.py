"""The life of a group: it creates its members, follows them, and is decided by k of n."""

from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure, over_limit
from latchwork.api.json_values import check_nesting
from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.api.names import GROUP_LABEL
from latchwork.api.phases import FINAL, Phase, Reason
from latchwork.engine import requests
from latchwork.engine.children import creation
from latchwork.engine.cluster_view import News, NotYet, World
from latchwork.engine.decision import Blocked, Decision, Subject, Turn
from latchwork.engine.effects import Create, Failed
from latchwork.engine.group.members import Members
from latchwork.engine.run import ttl_protection
from latchwork.engine.run.context import RunContext
from latchwork.model import member_states, rule
from latchwork.model.checkpoint.record import GroupRecord, RunRecord
from latchwork.model.steering import Retry, Stop
from latchwork.model.values import Value, public

GroupTurn = Turn[GroupRecord]
# How many members are being created, retried or stopped at a time.
_WINDOW = 64
_MEMBER_INPUT = "member."
# Members share one stored copy of an input above this size.
_SHARED_INPUT_BYTES = 16 * 2**10


def decide(subject: Subject, record: GroupRecord, world: World, news: News, now: float) -> Decision[GroupRecord]:
    turn = Turn(subject, record, world, news, now)
    # A decision whose write failed may have taken the cached members into a round that was never stored.
    if turn.record.cache is None or turn.record.cache.round != record.retries:
        turn.record.cache = Members(turn)
    members: Members = turn.record.cache
    try:
        _retry_if_asked(turn, members)
        members.refresh(turn)
        stop = requests.stop_for(turn.seen, turn.record.retries, 0, world) if not turn.record.stopped else None
        try:
            refusal, news.refusal = news.refusal, None
            if refusal:
                raise refusal
            _obey(turn, stop)
            _begin(turn, members)
            _judge(turn, members)
            _start_members(turn, members)
        except StepFailure as failure:
            _give_up(turn, members, failure)
        for member, its_stop in members.to_stop(turn.record.stopped, _WINDOW):
            turn.decision.effects |= requests.ask_to_stop(member, its_stop)
    except NotYet as question:
        turn.decision.question = question.detached()
    if turn.record.fates != members.fates:
        turn.record.fates = bytes(members.fates)
    return turn.conclude()


def _retry_if_asked(turn: GroupTurn, members: Members) -> None:
    record = turn.record
    if (request := turn.seen.control.retry_in(record.retries)) is None:
        return
    record.retries, record.retried_for = record.retries + 1, request
    members.begin_round(record.retries, request)
    if not turn.switches.get("cancel"):
        record.stopped, record.gave_up, record.holds = None, False, None
        if record.phase != Phase.COMPLETED:
            _enter(turn, Phase.RUNNING, "")


def _obey(turn: GroupTurn, stop: Stop | None) -> None:
    """Applies what the group's run, or a person, has asked of it."""
    record, is_cancelled = turn.record, turn.switches.get("cancel")
    record.is_met |= turn.seen.control.is_met and not is_cancelled
    if record.stopped is None and (is_cancelled or stop):
        record.stopped = stop or Stop(turn.key.name, "it was cancelled", turn.now)
        if record.phase not in FINAL and not record.is_met:
            _enter(turn, Phase.CANCELLED, str(stop or "cancelled"))


def _begin(turn: GroupTurn, members: Members) -> None:
    record = turn.record
    if record.stopped or record.gave_up or (record.started_at and member_states.UNBORN not in members.fates):
        record.holds = ttl_protection.NONE
        return
    if record.started_at is None and turn.waits_for_storage():
        return
    plan = turn.find_plan()
    if plan is None or record.holds is not None:
        return
    for problem in plan.problems():
        raise problem
    # Members that are yet to be created depend on the names that the definition spells out.
    as_member = RunContext(Subject(turn.seen, {}), RunRecord(), turn.world, turn.news, turn.now)
    record.holds = ttl_protection.of_steps(as_member, [*plan.steps, *plan.finally_steps])
    record.started_at = record.started_at or turn.now


def _judge(turn: GroupTurn, members: Members) -> None:
    record = turn.record
    if record.stopped or record.gave_up:
        members.skip_unborn()
    if record.stopped:
        members.give_up_retries()
    tallied, mode = members.fates, turn.switches.get("mode")
    total, completed = len(tallied), tallied.count(member_states.COMPLETED)
    need = rule.needed(mode, turn.switches.get("quorum"), total)
    progress = f"{rule.score(mode, need, completed)}{completed} of {total} members completed"
    if record.is_met:
        _enter(turn, Phase.COMPLETED, f"{progress}, which was enough for the run that started them")
        return
    if record.started_at is None or record.gave_up or record.phase == Phase.CANCELLED:
        return
    met = rule.verdict(need, completed, member_states.count(tallied, *member_states.OUTSTANDING))
    if met is False:
        failures = (member_states.FAILED, member_states.LOST, member_states.SKIPPED)
        causes = "; ".join(members.explain(index) for index in member_states.first(tallied, 3, *failures))
        message = rule.shortfall(mode, need, total, member_states.count(tallied, *failures)) + causes
        _enter(turn, Phase.FAILED, message, Reason.DEPENDENCY_FAILED)
    elif met:
        _enter(turn, Phase.COMPLETED, progress)
    elif note := next(iter(turn.news.notes.values()), None):
        _enter(turn, Phase.RUNNING, f"{progress}; {note.text}", Reason.MEMBER_REFUSED)
    else:
        _enter(turn, Phase.RUNNING, progress)
    if met is not None and turn.switches.get("cancelRemaining") and not record.stopped:
        record.stopped = Stop(turn.key.name, "it is decided, and has cancelRemaining", turn.now)
        members.skip_unborn()


def _enter(turn: GroupTurn, phase: Phase, message: str, reason: str = "") -> None:
    record = turn.record
    if phase != record.phase and (phase in FINAL or record.phase in FINAL):
        record.finished_at = turn.now if phase in FINAL else None
    turn.report(phase, message, reason)


def _give_up(turn: GroupTurn, members: Members, failure: StepFailure) -> None:
    """The group can make no more members. Those that it has made run on."""
    turn.record.gave_up, turn.record.skipped_at = True, turn.now
    turn.decision.effects.clear()
    members.skip_unborn()
    if turn.record.phase not in (Phase.COMPLETED, Phase.CANCELLED):
        _enter(turn, Phase.FAILED, failure.message, failure.reason)
    if members.fates.count(member_states.RETRYING):
        turn.wake_at(turn.now)


def _start_members(turn: GroupTurn, members: Members) -> None:
    """Creates unborn members and retries failed ones, in order, as far as `parallelism` allows."""
    record, parallelism = turn.record, turn.switches.get("parallelism")
    room = _WINDOW if parallelism is None else min(_WINDOW, parallelism - members.fates.count(member_states.ACTIVE))
    startable = (
        (member_states.UNBORN, member_states.RETRYING)
        if record.plan and record.started_at
        else (member_states.RETRYING,)
    )
    wanted = member_states.first(members.fates, room, *startable)
    creating = members.creating = {index: members.creating[index] for index in wanted if index in members.creating}
    for name in record.values:
        if name.startswith(_MEMBER_INPUT) and int(name.removeprefix(_MEMBER_INPUT)) not in wanted:
            record.values = {other: value for other, value in record.values.items() if other != name}
    for index in wanted:
        effect_id = f"create.{index}.{record.retries}"
        if members.fates[index] == member_states.RETRYING:
            assert record.retried_for
            turn.decision.effects |= requests.ask_to_retry(members.runs[index], Retry(record.retried_for.at))
        elif isinstance(refusal := turn.news.outcomes.get(effect_id), Failed):
            raise StepFailure(refusal.reason, f"{members.keys[index].name}: {refusal.message}")
        elif effect := creating.get(index) or _creation(turn, members, index):
            turn.decision.effects[effect_id] = creating[index] = effect
    if member_states.UNBORN not in members.fates:
        members.items = members.input = None
    if room <= 0 and member_states.count(members.fates, member_states.UNBORN, member_states.RETRYING):
        turn.decision.blocked = Blocked(1, members.active)


def _creation(turn: GroupTurn, members: Members, index: int) -> Create | None:
    record = turn.record
    if members.items is None or members.input is None:
        check_nesting(turn.input().inline)
        large = turn.seen.origin.large.get("items")
        members.items = Value.from_ref(large) if large else Value({"items": turn.spec["items"]})
        members.input = turn.input().with_inline_limit(_SHARED_INPUT_BYTES)
    shared = turn.lend("input", members.input)
    if shared is None:
        return None
    turn.load(shared)
    item: Any = turn.open(members.items)["items"][index]
    own: Json = public(item) if isinstance(item, dict) else {turn.switches.get("payloadKey", "item"): item}
    check_nesting(own)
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
