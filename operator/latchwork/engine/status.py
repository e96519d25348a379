"""A record as the status of its object, and back. This is the stored format: see docs/architecture.md."""

import zlib
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, TypeVar, cast

from latchwork.api.base import Json, Model
from latchwork.api.kinds import KINDS
from latchwork.api.phases import FINAL, WAIT_TYPES, Phase, Reason
from latchwork.api.times import instant, timestamp, whole_seconds
from latchwork.engine import fates
from latchwork.engine.failure import Unreadable, one_line
from latchwork.engine.integrity import STATUS_LOST, checkpoint_in, with_checkpoint
from latchwork.engine.record import CHECKPOINT, GroupRecord, Record, RunRecord
from latchwork.engine.seen import Seen, pack_fates, state_in, unpack_fates
from latchwork.engine.values import Value

R = TypeVar("R", bound=Record)


def run_status(record: RunRecord, created: str) -> Json:
    shown = {
        "step": record.step,
        "progress": record.progress,
        "waitType": WAIT_TYPES.get(record.phase),
        "waitingFor": record.waiting_for,
        "history": record.history,
    }
    state = {"stateRef": record.state.ref()} if record.state.parts else {"state": record.state.inline}
    return with_saved_fields(record, _status(record, created, shown) | state)


def group_status(record: GroupRecord, created: str) -> Json:
    counts = {
        "total": len(record.fates),
        "completed": record.fates.count(fates.COMPLETED),
        "failed": fates.count(record.fates, fates.FAILED, fates.LOST),
        "active": record.fates.count(fates.ACTIVE),
    }
    return with_saved_fields(record, _status(record, created, {}) | counts, fates=pack_fates(record.fates))


def with_saved_fields(record: Record, status: Json, **more: object) -> Json:
    saved = {name: value for name in _checkpoint_fields(type(record)) if (value := getattr(record, name))}
    if record.values:
        saved["values"] = {name: value.ref() for name, value in record.values.items()}
    return with_checkpoint(status, saved | more)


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


def _checkpoint_fields(kind: type[Record]) -> dict[str, Any]:
    return _cached_checkpoint_fields(cast(type, kind))


@cache
def _cached_checkpoint_fields(kind: type) -> dict[str, Any]:
    """The fields that go in the checkpoint, with their defaults."""
    saved = (field for field in fields(kind) if field.metadata == CHECKPOINT)
    return {field.name: {} if field.default is MISSING else field.default for field in saved}


def check_readable(seen: Seen, body: Json) -> None:
    """A field of a newer release would be disobeyed if it is in the spec, and written over if it is in the status."""
    if seen.unreadable:
        raise Unreadable(seen.unreadable)
    kind = KINDS[seen.key.kind]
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


def read_run(seen: Seen, status: Json) -> RunRecord:
    record = read_record(RunRecord, seen, status)
    if "checkpoint" in status:
        record.state = state_in(status)
        record.step, record.progress = status.get("step", ""), status.get("progress", "")
        record.waiting_for, record.history = status.get("waitingFor", ()), status.get("history", ())
    return record


def read_group(seen: Seen, status: Json) -> GroupRecord:
    return read_record(GroupRecord, seen, status)


def read_record(kind: type[R], seen: Seen, status: Json, phase: str = "") -> R:
    if "checkpoint" not in status and "phase" not in status:
        return kind(id=seen.uid)
    try:
        saved, phase = checkpoint_in(status), phase or status["phase"]
        values = {name: Value.from_ref(ref) for name, ref in saved.pop("values", {}).items()}
        extra: Json = {"fates": unpack_fates(saved.pop("fates"))} if kind is GroupRecord else {}
        _check_fields(saved, _checkpoint_fields(kind))
        return kind(
            id=saved.pop("id"),
            phase=Phase(phase),
            reason="" if status.get("reason") == phase else status.get("reason", ""),
            message=status.get("message", ""),
            started_at=instant(status["startedAt"]) if "startedAt" in status else None,
            finished_at=instant(status["finishedAt"]) if "finishedAt" in status else None,
            template=status.get("template"),
            generation=status["observedGeneration"],
            values=values,
            **saved,
            **extra,
        )
    except (ValueError, TypeError, KeyError, AttributeError, zlib.error) as error:
        raise Unreadable(f"its status is damaged ({type(error).__name__})") from None


def _check_fields(saved: Json, defaults: Json) -> None:
    stored_as: dict[type, tuple[type, ...]] = {int: (int, float), tuple: (list,)}
    for name, value in saved.items():
        if name not in defaults:
            raise Unreadable(f"its checkpoint has the field {name}, which this release does not know")
        expected = type(defaults[name])
        if type(value) not in stored_as.get(expected, (expected,)):
            raise Unreadable(f"the field {name} of its checkpoint is damaged")
