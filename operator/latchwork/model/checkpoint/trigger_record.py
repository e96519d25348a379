"""What the operator remembers of a WorkflowTrigger, and how its status stores that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from latchwork.api.base import Json
from latchwork.api.phases import Phase, Reason
from latchwork.model.checkpoint.fields import NOTHING, list_of, nested, progress, stored
from latchwork.model.checkpoint.record import Record
from latchwork.model.checkpoint.status import read_record, with_saved_fields
from latchwork.model.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Period:
    """The time from which one version of `spec.after` applies. The next period ends it."""

    after: Mapping[str, object] = stored("after", NOTHING)
    since: float = stored("since", 0)
    # The trigger's resourceVersion at that time, which orders the endings of the same second. It holds only while the
    # trigger has this UID, because a restore gives every object a new version.
    version: int = stored("version", 0)
    uid: str = stored("uid", "")


@dataclass(slots=True, eq=False)
class TriggerRecord(Record):
    """The operator's state for one WorkflowTrigger. Its size does not depend on the number of runs."""

    has_begun: bool = stored("begun", False)
    # Oldest first. A suspended trigger has none.
    periods: tuple[Period, ...] = stored("periods", (), list_of(nested(Period)))
    # The endings that it is working on: the name of each run to create, and the name of the run that ended.
    batch: Mapping[str, str] = stored("batch", NOTHING)
    # Those of the batch whose run has been seen, or that get none. Only their marks remain to be written.
    settled: Sequence[str] = progress("settled", ())
    last_run: str = progress("last_run", "")
    last_skipped: Mapping[str, str] = stored("last_skipped", NOTHING)
    pending: int = 0

    def shown(self) -> tuple[object, ...]:
        return self.reason, self.message, self.generation, self.pending


def trigger_status(record: TriggerRecord, created: str) -> Json:
    reason = record.reason or record.phase
    is_valid = reason != Reason.INVALID_DEFINITION
    is_ready = is_valid and reason != Reason.TEMPLATE_NOT_FOUND
    condition = {"reason": reason, "lastTransitionTime": created, "observedGeneration": record.generation}
    status = {
        "reason": reason,
        "message": record.message,
        "lastRun": record.last_run,
        "lastSkipped": dict(record.last_skipped),
        "conditions": [
            condition | {"type": "Ready", "status": str(is_ready)},
            condition | {"type": "Stalled", "status": str(not is_valid)},
        ],
        "observedGeneration": record.generation,
    }
    shown = {name: value for name, value in status.items() if value}
    return with_saved_fields(record, shown | {"pending": record.pending})


def read_trigger(snapshot: Snapshot, status: Json) -> TriggerRecord:
    """Reads a WorkflowTrigger's status, which has no phase because a trigger never ends."""
    if "checkpoint" not in status:
        return TriggerRecord(id=snapshot.id)
    record = read_record(TriggerRecord, snapshot, status, Phase.SUSPENDED)
    record.pending = status.get("pending", 0)
    return record
