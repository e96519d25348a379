"""Attempts at one action, with their timeouts and back-off.

A slot is what is remembered of them: `attempt`, then `started` or else `due`, and the last `error`.
"""

from typing import Any

from latchwork.api.actions import DEFAULT_HANDLER_TIMEOUT, Action, Retry
from latchwork.api.base import Json
from latchwork.api.phases import Reason
from latchwork.api.times import seconds
from latchwork.engine.effects import Failed, Outcome, Perform, Stage, Succeeded
from latchwork.engine.step import RunTurn
from latchwork.engine.values import Value, only

_MAX_DOUBLINGS = 60


def advance(turn: RunTurn, action: Action, slot: Json, branch: int | None = None, **request: Any) -> Json | Outcome:
    """Returns the action's outcome once it has one, and its slot until then."""
    attempt = turn.attempts = slot.get("attempt", 1)
    if "started" not in slot:
        if turn.paused or turn.is_before(slot.get("due", 0)):
            return slot
        slot = slot | {"started": turn.now}
        turn.store_later()

    effect_id = attempt_id(turn, slot, branch)
    outcome, note = turn.news.outcomes.get(effect_id), turn.news.notes.get(effect_id)
    timeout = action.timeout or (action.handler and DEFAULT_HANDLER_TIMEOUT)
    if outcome is None and timeout and not turn.is_before(slot["started"] + seconds(timeout)):
        outcome = Failed(Reason.TIMEOUT, f"no result within {timeout}" + (f": {note.text}" if note else ""), False)
    if outcome is None:
        if turn.paused and note and note.stage is Stage.WAITING:
            return {name: value for name, value in slot.items() if name != "started"}
        turn.working = True
        turn.decision.effects[effect_id] = _perform(turn, action, slot, branch, request)
        return slot

    turn.store_first()
    if isinstance(outcome, Succeeded) or outcome.for_good:
        return outcome
    retry = _policy(turn, action)
    if attempt >= retry.attempts:
        return Failed(outcome.reason, outcome.message + (f" (after {attempt} attempts)" if attempt > 1 else ""))
    longest = seconds(retry.max_backoff) if retry.max_backoff else max(300, seconds(retry.backoff))
    pause = min(seconds(retry.backoff) * 2 ** min(attempt - 1, _MAX_DOUBLINGS), longest)
    turn.wake_at(turn.now + pause)
    return {"attempt": attempt + 1, "due": turn.now + pause, "error": outcome.message[:200]}


def attempt_id(turn: RunTurn, slot: Json, branch: int | None) -> str:
    return f"{turn.record.entry}.{branch or 0}.{turn.record.retries}.{slot.get('attempt', 1)}"


def trouble(turn: RunTurn, action: Action, slot: Json, branch: int | None = None) -> str | None:
    """What is holding the action up, if anything."""
    if note := turn.news.notes.get(attempt_id(turn, slot, branch)):
        return note.text
    if "error" in slot:
        stage = "under way" if "started" in slot else "backing off"
        return f"attempt {slot['attempt']} of {_policy(turn, action).attempts} is {stage}, after: {slot['error']}"
    return None


def _policy(turn: RunTurn, action: Action) -> Retry:
    if action.retry is None:
        return turn.plan.retry
    return turn.plan.retry.model_copy(update=action.retry.model_dump(exclude_unset=True))


def _perform(turn: RunTurn, action: Action, slot: Json, branch: int | None, extra: Json) -> Perform:
    record, state = turn.record, turn.state
    detour = f".{record.detours}" if record.detours else ""
    request = {
        "workflow": {"namespace": turn.key.namespace, "name": turn.key.name, "uid": turn.seen.uid},
        "step": turn.step.label,
        "attempt": slot.get("attempt", 1),
        "idempotencyKey": f"{record.id}-{record.entry}{detour}" + ("" if branch is None else f"-{branch}"),
        "args": action.args or {},
    }
    sent = record.state if action.keys is None else Value(only(state, action.keys))
    worker = action.worker or turn.plan.definition.worker
    return Perform(action, worker, request | extra, sent, record.state, attempt_id(turn, slot, branch))
