"""What a run or group reports, as a typed value."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import Self

from latchwork.api.base import Json
from latchwork.api.names import GROUPS, WORKFLOWS
from latchwork.api.phases import FINAL, Phase
from latchwork.model.snapshot import parse_snapshot


@dataclass(frozen=True)
class Status:
    """The phase and progress of a run or group at one moment."""

    name: str
    namespace: str
    uid: str = field(repr=False)
    # A failed run that has been asked to retry is Running at once, as it is to those that wait for it.
    phase: Phase
    reason: str
    message: str
    step: str
    progress: str
    wait_type: str | None
    # The first 100 dependencies or signals that are outstanding.
    waiting_for: list[str]
    started_at: datetime | None = field(repr=False)
    finished_at: datetime | None = field(repr=False)
    # The latest steps, as in `status.history`.
    history: list[Json] = field(repr=False)
    # Whether the operator has seen the latest change to the spec.
    current: bool = field(repr=False)
    # By unit, what the run and all that it started have spent.
    spent: dict[str, Decimal] = field(default_factory=dict, repr=False)

    @property
    def final(self) -> bool:
        return self.phase in FINAL

    @classmethod
    def of(cls, body: Json) -> Self:
        status, kind = body.get("status", {}), GROUPS if "items" in body["spec"] else WORKFLOWS
        snapshot = parse_snapshot(kind, body | {"metadata": dict(body["metadata"])}, keep_body=False)
        retrying = snapshot.phase != status.get("phase", Phase.PENDING)
        return cls(
            name=snapshot.key.name,
            namespace=snapshot.key.namespace,
            uid=snapshot.uid,
            phase=Phase(snapshot.phase),
            reason=str(snapshot.phase if retrying else snapshot.reason or snapshot.phase),
            message="retrying" if retrying else snapshot.message,
            step=status.get("step", ""),
            progress=status.get("progress", ""),
            wait_type=status.get("waitType"),
            waiting_for=list(status.get("waitingFor", ())),
            started_at=_time(status.get("startedAt")),
            finished_at=_time(snapshot.finished_at),
            history=list(status.get("history", ())),
            current=status.get("observedGeneration") == snapshot.generation,
            spent={unit: Decimal(text) for unit, text in status.get("spent", {}).items()},
        )


def _time(stamp: str | None) -> datetime | None:
    return datetime.fromisoformat(stamp) if stamp else None
