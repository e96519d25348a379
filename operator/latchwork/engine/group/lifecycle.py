"""The life of a group: it creates its members, follows them, and is decided by k of n."""

from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure, over_limit
from latchwork.api.json_values import check_nesting
from latchwork.api.limits import MAX_STATE_BYTES
from latchwork.api.names import GROUP_LABEL, ROOT_LABEL
from latchwork.api.phases import FINAL, Phase, Reason
from latchwork.engine import requests
from latchwork.engine.children import creation
from latchwork.engine.cluster_view import ClusterView, Inbox, NeedsLookup
from latchwork.engine.decision import Blocked, Decision, DecisionContext, Subject
from latchwork.engine.effects import Create, Failed
from latchwork.engine.group.members import Members
from latchwork.engine.run import ttl_protection
from latchwork.engine.run.context import RunContext
from latchwork.model.checkpoint.record import GroupRecord, RunRecord
from latchwork.model.definition import rule
from latchwork.model.family import member_states
from latchwork.model.family.steering import Retry, Stop
from latchwork.model.reports import CancelReason
from latchwork.model.values import Value, public

GroupContext = DecisionContext[GroupRecord]
# How many members are being created, retried or stopped at a time.
_WINDOW = 64
_MEMBER_INPUT = "member."
# Members share one stored copy of an input above this size.
_SHARED_INPUT_BYTES = 16 * 2**10


def decide(
    subject: Subject, record: GroupRecord, cluster: ClusterView, inbox: Inbox, now: float
) -> Decision[GroupRecord]:
    context = DecisionContext(subject, record, cluster, inbox, now)
    # A decision whose write failed may have taken the cached members into a round that was never stored.
    if context.record.cache is None or context.record.cache.round != record.retries:
        context.record.cache = Members(context)
    members: Members = context.record.cache
    try:
        _retry_if_asked(context, members)
        members.refresh(context)
        stop = (
            requests.stop_for(context.snapshot, context.record.retries, 0, cluster)
            if not context.record.stopped
            else None
        )
        try:
            refusal, inbox.refusal = inbox.refusal, None
            if refusal:
                raise refusal
            _obey(context, stop)
            _begin(context, members)
            _judge(context, members)
            _start_members(context, members)
        except StepFailure as failure:
            _give_up(context, members, failure)
        for member, its_stop in members.to_stop(context.record.stopped, _WINDOW):
            context.decision.effects |= requests.ask_to_stop(member, its_stop)
    except NeedsLookup as needed_lookup:
        context.decision.needed_lookup = needed_lookup.detached()
    if context.record.states != members.states:
        context.record.states = bytes(members.states)
    return context.conclude()


def _retry_if_asked(context: GroupContext, members: Members) -> None:
    record = context.record
    if (request := context.snapshot.steering.retry_in(record.retries)) is None:
        return
    record.retries, record.retried_for = record.retries + 1, request
    members.begin_round(record.retries, request)
    if not context.controls.get("cancel"):
        record.stopped, record.gave_up, record.ttl_protected = None, False, None
        if record.phase != Phase.COMPLETED:
            _enter(context, Phase.RUNNING, "")


def _obey(context: GroupContext, stop: Stop | None) -> None:
    """Applies what the group's run, or a person, has asked of it."""
    record, is_cancelled = context.record, context.controls.get("cancel")
    record.is_met |= context.snapshot.steering.is_met and not is_cancelled
    if record.stopped is None and (is_cancelled or stop):
        record.stopped = stop or Stop(context.key.name, "it was cancelled", context.now)
        if record.phase not in FINAL and not record.is_met:
            _enter(context, Phase.CANCELLED, str(stop or "cancelled"))


def _begin(context: GroupContext, members: Members) -> None:
    record = context.record
    if record.stopped or record.gave_up or (record.started_at and member_states.UNBORN not in members.states):
        record.ttl_protected = ()
        return
    if record.started_at is None and context.waits_for_storage():
        return
    plan = context.find_plan()
    if plan is None or record.ttl_protected is not None:
        return
    for problem in plan.problems():
        raise problem
    # Members that are yet to be created depend on the names that the definition spells out.
    as_member = RunContext(Subject(context.snapshot, {}), RunRecord(), context.cluster, context.inbox, context.now)
    record.ttl_protected = ttl_protection.of_steps(as_member, plan.all_steps)
    record.started_at = record.started_at or context.now


def _judge(context: GroupContext, members: Members) -> None:
    record = context.record
    if record.stopped or record.gave_up:
        members.skip_unborn()
    if record.stopped:
        members.give_up_retries()
    states, mode = members.states, context.controls.get("mode")
    total, completed = len(states), states.count(member_states.COMPLETED)
    need = rule.needed(mode, context.controls.get("quorum"), total)
    progress = f"{rule.score(mode, need, completed)}{completed} of {total} members completed"
    if record.is_met:
        _enter(context, Phase.COMPLETED, f"{progress}, which was enough for the run that started them")
        return
    if record.started_at is None or record.gave_up or record.phase == Phase.CANCELLED:
        return
    met = rule.verdict(need, completed, member_states.count(states, *member_states.OUTSTANDING))
    if met is False:
        failures = (member_states.FAILED, member_states.LOST, member_states.SKIPPED)
        causes = "; ".join(members.explain(index) for index in member_states.first(states, 3, *failures))
        message = rule.shortfall(mode, need, total, member_states.count(states, *failures)) + causes
        _enter(context, Phase.FAILED, message, Reason.DEPENDENCY_FAILED)
    elif met:
        _enter(context, Phase.COMPLETED, progress)
    elif note := next(iter(context.inbox.notes.values()), None):
        _enter(context, Phase.RUNNING, f"{progress}; {note.text}", Reason.MEMBER_REFUSED)
    else:
        _enter(context, Phase.RUNNING, progress)
    if met is not None and context.controls.get("cancelRemaining") and not record.stopped:
        record.stopped = Stop(
            context.key.name, "it is decided, and has cancelRemaining", context.now, reason=CancelReason.NOT_NEEDED
        )
        members.skip_unborn()


def _enter(context: GroupContext, phase: Phase, message: str, reason: str = "") -> None:
    record = context.record
    if phase != record.phase and (phase in FINAL or record.phase in FINAL):
        record.finished_at = context.now if phase in FINAL else None
    context.report(phase, message, reason)


def _give_up(context: GroupContext, members: Members, failure: StepFailure) -> None:
    """The group can make no more members. Those that it has made run on."""
    context.record.gave_up, context.record.skipped_at = True, context.now
    context.decision.effects.clear()
    members.skip_unborn()
    if context.record.phase not in (Phase.COMPLETED, Phase.CANCELLED):
        _enter(context, Phase.FAILED, failure.message, failure.reason)
    if members.states.count(member_states.RETRYING):
        context.wake_at(context.now)


def _start_members(context: GroupContext, members: Members) -> None:
    """Creates unborn members and retries failed ones, in order, as far as `parallelism` allows."""
    record, parallelism = context.record, context.controls.get("parallelism")
    room = _WINDOW if parallelism is None else min(_WINDOW, parallelism - members.states.count(member_states.ACTIVE))
    startable = (
        (member_states.UNBORN, member_states.RETRYING)
        if record.plan and record.started_at
        else (member_states.RETRYING,)
    )
    wanted = member_states.first(members.states, room, *startable)
    creating = members.creating = {index: members.creating[index] for index in wanted if index in members.creating}
    for name in record.values:
        if name.startswith(_MEMBER_INPUT) and int(name.removeprefix(_MEMBER_INPUT)) not in wanted:
            record.values = {other: value for other, value in record.values.items() if other != name}
    for index in wanted:
        effect_id = f"create.{index}.{record.retries}"
        if members.states[index] == member_states.RETRYING:
            assert record.retried_for
            context.decision.effects |= requests.ask_to_retry(members.runs[index], Retry(record.retried_for.at))
        elif isinstance(refusal := context.inbox.outcomes.get(effect_id), Failed):
            raise StepFailure(refusal.reason, f"{members.keys[index].name}: {refusal.message}")
        elif effect := creating.get(index) or _creation(context, members, index):
            context.decision.effects[effect_id] = creating[index] = effect
    if member_states.UNBORN not in members.states:
        members.items = members.input = None
    if room <= 0 and member_states.count(members.states, member_states.UNBORN, member_states.RETRYING):
        context.decision.blocked = Blocked(1, members.active)


def _creation(context: GroupContext, members: Members, index: int) -> Create | None:
    record = context.record
    if members.items is None or members.input is None:
        check_nesting(context.input().inline)
        large = context.snapshot.origin.large.get("items")
        members.items = Value.from_ref(large) if large else Value({"items": context.spec["items"]})
        members.input = context.input().with_inline_limit(_SHARED_INPUT_BYTES)
    shared = context.persist_for_child("input", members.input)
    if shared is None:
        return None
    context.load(shared)
    item: Any = context.open(members.items)["items"][index]
    own: Json = public(item) if isinstance(item, dict) else {context.controls.get("payloadKey", "item"): item}
    check_nesting(own)
    whole = shared.merged(own)
    if whole.size > MAX_STATE_BYTES:
        raise over_limit("maxStateBytes", MAX_STATE_BYTES, f"the input of member {index} would be {whole.size} bytes")
    given = context.persist_for_child(f"{_MEMBER_INPUT}{index}", whole)
    if given is None:
        return None
    assert record.plan
    origin = context.snapshot.origin.of_member(record.id, record.template)
    spec = orjson.loads(record.plan.source)
    labels = {GROUP_LABEL: context.key.name} | ({ROOT_LABEL: context.snapshot.root} if origin.parent else {})
    return creation(context.snapshot, members.keys[index], origin, labels, spec, given)
