"""What the operator remembers of a CronWorkflow, and how its status stores that."""

from collections.abc import Sequence
from dataclasses import dataclass

from latchwork.api.base import Json
from latchwork.api.phases import Phase, Reason
from latchwork.api.times import instant, timestamp, whole_seconds
from latchwork.model.checkpoint.fields import progress, stored
from latchwork.model.checkpoint.record import Record
from latchwork.model.checkpoint.status import read_record, with_saved_fields
from latchwork.model.keys import Key
from latchwork.model.snapshot import Snapshot


@dataclass(slots=True, eq=False)
class CronRecord(Record):
    """The operator's state for one CronWorkflow."""

    # The schedule and time zone as last seen. Ticks up to `edited_at` belong to an earlier version, and never start.
    schedule: str = stored("schedule", "")
    time_zone: str = stored("time_zone", "")
    edited_at: float = stored("edited_at", 0)
    # Whether Replace has cancelled earlier runs for a tick that waits for them to end.
    replacing: bool = stored("replacing", False)
    # The latest tick that was taken. Its run is `starting` until it is seen, unless it was `skipped` for that reason.
    last_tick: float = stored("last_tick", 0)
    starting: str = stored("starting", "")
    skipped: str = stored("skipped", "")
    last_run: str = stored("last_run", "")
    next_tick: float = progress("next_tick", 0)
    next_run: str = progress("next_run", "")
    active: Sequence[str] = ()
    # Finished runs beyond the history limits.
    surplus: tuple[Key, ...] = ()

    def shown(self) -> tuple[object, ...]:
        return self.reason, self.message, self.generation, self.next_tick, list(self.active), self.schedule


def cron_status(record: CronRecord, created: str) -> Json:
    is_valid, reason = record.reason != Reason.INVALID_SCHEDULE, record.reason or record.phase
    is_ready = is_valid and record.reason != Reason.TEMPLATE_NOT_FOUND
    condition = {"reason": reason, "lastTransitionTime": created, "observedGeneration": record.generation}
    status = {
        "reason": reason,
        "message": record.message,
        "lastScheduleTime": record.last_tick and whole_seconds(timestamp(record.last_tick)),
        "lastRun": record.last_run,
        "nextScheduleTime": record.next_tick and whole_seconds(timestamp(record.next_tick)),
        "nextRun": record.next_run,
        "active": record.active,
        "conditions": [
            condition | {"type": "Ready", "status": str(is_ready)},
            condition | {"type": "Stalled", "status": str(not is_valid)},
        ],
        "observedGeneration": record.generation,
    }
    return with_saved_fields(record, {name: value for name, value in status.items() if value})


def read_cron(snapshot: Snapshot, status: Json) -> CronRecord:
    """Reads a CronWorkflow's status, which has no phase because a schedule never ends."""
    if "checkpoint" not in status:
        return CronRecord(
            id=snapshot.uid, last_tick=instant(status["lastScheduleTime"]) if "lastScheduleTime" in status else 0
        )
    record = read_record(CronRecord, snapshot, status, Phase.SUSPENDED)
    record.active = status.get("active", ())
    return record
