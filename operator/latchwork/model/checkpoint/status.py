"""A record as the status of its object, and back. This is the stored format: see docs/architecture.md."""

import zlib
from copy import copy
from functools import cache
from typing import TypeVar

from latchwork.api.amounts import added, to_texts
from latchwork.api.base import Json, Model
from latchwork.api.failures import Unreadable, one_line
from latchwork.api.kinds import KINDS
from latchwork.api.phases import FINAL, WAIT_TYPES, Phase, Reason
from latchwork.api.times import instant, timestamp, whole_seconds
from latchwork.model.checkpoint.fields import decode_fields, encode_fields
from latchwork.model.checkpoint.integrity import STATUS_LOST, checkpoint_in, with_checkpoint
from latchwork.model.checkpoint.record import GroupRecord, Record, RunRecord
from latchwork.model.family import member_states
from latchwork.model.history.entries import HISTORY_LOG, with_shown_heads, without_shown_heads
from latchwork.model.snapshot import Snapshot, state_in

R = TypeVar("R", bound=Record)


def run_status(record: RunRecord, created: str) -> Json:
    shown = {
        "step": record.step,
        "progress": record.progress_text,
        "waitType": WAIT_TYPES.get(record.phase),
        "waitingFor": record.waiting_for,
        "owesCleanup": record.owes_cleanup,
        "spent": to_texts(added(record.spent_below, record.spent)),
        "spentError": record.spent_error,
        "history": record.history,
    }
    if log := record.logs.get(HISTORY_LOG):
        record = copy(record)
        record.logs = {**record.logs, HISTORY_LOG: without_shown_heads(log, record.history)}
    return with_saved_fields(record, _status(record, created, shown) | _state_fields(record))


def _state_fields(record: RunRecord) -> Json:
    state = record.state
    if not state.parts:
        return {"state": state.inline}
    if record.shares_input:
        return {"state": state.inline, "stateRef": state.ref() | {"inline": {}}}
    return {"stateRef": state.ref()}


def group_status(record: GroupRecord, created: str) -> Json:
    counts = {
        "total": len(record.states),
        "completed": record.states.count(member_states.COMPLETED),
        "failed": member_states.count(record.states, member_states.FAILED, member_states.LOST),
        "active": record.states.count(member_states.ACTIVE),
    }
    return with_saved_fields(record, _status(record, created, {}) | counts)


def with_saved_fields(record: Record, status: Json) -> Json:
    return with_checkpoint(status, encode_fields(record))


def _status(record: Record, created: str, shown: Json) -> Json:
    finished_at = record.finished_at and timestamp(record.finished_at)
    status = shown | {
        "phase": record.phase,
        "reason": record.reason or record.phase,
        "message": record.message,
        "template": record.template,
        "startedAt": record.started_at and timestamp(record.started_at),
        "finishedAt": finished_at,
        "conditions": _conditions(record, created, whole_seconds(finished_at) if finished_at else created),
        "observedGeneration": record.generation,
    }
    return {name: value for name, value in status.items() if value}


def _conditions(record: Record, created: str, finished: str) -> list[Json]:
    completed, final = record.phase == Phase.COMPLETED, record.phase in FINAL
    conditions: list[Json] = [
        {
            "type": name,
            "status": str(holds),
            "reason": record.reason or record.phase,
            "lastTransitionTime": finished if holds else created,
            "observedGeneration": record.generation,
        }
        for name, holds in (("Ready", completed), ("Finished", final), ("Stalled", final and not completed))
    ]
    if final and not completed:
        conditions[0]["message"] = conditions[2]["message"] = record.message
    return conditions


def check_readable(snapshot: Snapshot, body: Json) -> None:
    """A field of a newer release would be disobeyed if it is in the spec, and written over if it is in the status."""
    if snapshot.unreadable:
        raise Unreadable(snapshot.unreadable)
    kind = KINDS[snapshot.key.kind]
    for part, model in (("spec", kind.spec), ("status", kind.status)):
        for name in sorted(body.get(part, {}).keys() - _field_names(model)):
            raise Unreadable(f"it has the field {part}.{name}, which this release does not know")


@cache
def _field_names(model: type[Model]) -> frozenset[str]:
    return frozenset(field.alias or name for name, field in model.model_fields.items())


def left_alone(status: Json, why: str) -> Json:
    """The status with the cause added. An empty checkpoint keeps a lost status from passing for a new one."""
    explained = status | {"reason": Reason.UNREADABLE, "message": one_line(f"the operator has left this alone: {why}")}
    return {"checkpoint": ""} | explained if why == STATUS_LOST else explained


def read_run(snapshot: Snapshot, status: Json) -> RunRecord:
    record = read_record(RunRecord, snapshot, status)
    if "checkpoint" in status:
        record.state = state_in(status)
        record.step, record.progress_text = status.get("step", ""), status.get("progress", "")
        record.waiting_for, record.history = status.get("waitingFor", ()), status.get("history", ())
        record.owes_cleanup = status.get("owesCleanup", False)
        if log := record.logs.get(HISTORY_LOG):
            record.logs = {**record.logs, HISTORY_LOG: with_shown_heads(log, record.history)}
    return record


def read_group(snapshot: Snapshot, status: Json) -> GroupRecord:
    return read_record(GroupRecord, snapshot, status)


def read_record(kind: type[R], snapshot: Snapshot, status: Json, phase: str = "") -> R:
    if "checkpoint" not in status and "phase" not in status:
        return kind(id=snapshot.uid)
    try:
        phase = phase or status["phase"]
        record = kind(
            phase=Phase(phase),
            reason="" if status.get("reason") == phase else status.get("reason", ""),
            message=status.get("message", ""),
            started_at=instant(status["startedAt"]) if "startedAt" in status else None,
            finished_at=instant(status["finishedAt"]) if "finishedAt" in status else None,
            template=status.get("template"),
            generation=status["observedGeneration"],
            **decode_fields(kind, checkpoint_in(status)),
        )
    except (ValueError, TypeError, KeyError, AttributeError, zlib.error) as error:
        raise Unreadable(f"its status is damaged ({type(error).__name__})") from None
    if not record.id:
        raise Unreadable("its checkpoint has no ID")
    return record
