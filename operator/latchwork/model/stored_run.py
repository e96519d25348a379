"""A read-only view of a stored run, for clients: its record, its definition and its open steps."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure, Unreadable
from latchwork.api.names import WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.api.signals import FiltersSignals
from latchwork.api.steps.step import Step
from latchwork.model.checkpoint.frame import STOPPING, Frame
from latchwork.model.checkpoint.record import RunRecord
from latchwork.model.checkpoint.status import read_run
from latchwork.model.plan import Plan, plan_of
from latchwork.model.snapshot import Snapshot, parse_snapshot

# The record's value that holds the definition of a run that was started from a template.
DEFINITION_VALUE = "definition"


@dataclass(frozen=True, slots=True)
class StepView:
    """A frame together with the step that it runs. `step` is None if the run's definition is not known."""

    frame: Frame
    step: Step | None
    label: str
    phase: str


@dataclass
class StoredRun:
    """A run as its object shows it. `plan` is None if the definition is not known, as after a template's edit."""

    snapshot: Snapshot
    record: RunRecord
    plan: Plan | None

    @classmethod
    def of(cls, snapshot: Snapshot) -> Self:
        """Reads the run from its object alone. An unreadable run gets an empty record, and its message says why."""
        body = snapshot.body()
        try:
            record = read_run(snapshot, body.get("status", {}))
        except Unreadable:
            return cls(snapshot, RunRecord(id=snapshot.id), None)
        copied = record.values.get(DEFINITION_VALUE)
        return cls(snapshot, record, parsed_plan(copied.inline if copied and not copied.parts else body["spec"]))

    @classmethod
    def of_body(cls, body: Json) -> Self:
        return cls.of(snapshot_of(WORKFLOWS, body))

    @property
    def failed(self) -> bool:
        return self.snapshot.phase == Phase.FAILED

    @property
    def is_stopping(self) -> bool:
        """Whether the run is stopping what it started, ahead of its compensations and `finally`."""
        return self.record.section == STOPPING

    @property
    def can_retry(self) -> bool:
        return self.snapshot.final and self.record.can_retry

    @property
    def can_retry_compensations(self) -> bool:
        """Whether a retry would run the compensations that failed, and no step."""
        return self.can_retry and bool(self.record.resume and self.record.resume.outcome)

    @property
    def steps_done(self) -> int:
        """Read from `status.progress`, because a run that has ended for good drops its index."""
        done = self.record.progress_text.partition("/")[0]
        return int(done) if done.isdecimal() else 0

    @property
    def open_steps(self) -> list[StepView]:
        return [] if self.snapshot.final else [self._view(frame) for frame in self.record.frames]

    @property
    def failed_step(self) -> StepView | None:
        return self._view(self.record.failed_frame) if self.failed and self.record.failed_frame else None

    def _view(self, frame: Frame) -> StepView:
        record, step = self.record, self.plan.step_at(frame.path) if self.plan else None
        # The status describes a lone step exactly. Of several steps, it describes only one.
        if len(record.frames) <= 1:
            return StepView(frame, step, record.step, record.phase)
        phase = record.phase if record.phase == Phase.SUSPENDED else _phase_of(frame, step)
        return StepView(frame, step, step.label if step else frame.path, phase)


def _phase_of(frame: Frame, step: Step | None) -> str:
    if step and step.delay:
        return Phase.DELAYED
    if not frame.parked:
        return Phase.RUNNING
    if step and step.wait_for_resource:
        return Phase.WAITING_FOR_RESOURCE
    return Phase.WAITING_FOR_SIGNAL if step and isinstance(step.body, FiltersSignals) else Phase.WAITING_FOR_WORKFLOWS


def parsed_plan(definition: Json) -> Plan | None:
    """Returns None for a definition that is invalid, or that only names a template."""
    with suppress(StepFailure):
        return plan_of(definition) if "steps" in definition else None
    return None


def snapshot_of(kind: str, body: Json) -> Snapshot:
    """Like `parse_snapshot`, but leaves the annotations in the caller's `body`."""
    return parse_snapshot(kind, body | {"metadata": dict(body["metadata"])})
