"""A read-only view of a stored run, for clients: its record, its definition and its open steps."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure, Unreadable
from latchwork.api.limits import MAX_STEPS
from latchwork.api.names import WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.api.signals import FiltersSignals
from latchwork.api.steps.step import Step
from latchwork.model.checkpoint.frame import FINALLY, STOPPING, Frame, Scope
from latchwork.model.checkpoint.frame_tree import FrameTree
from latchwork.model.checkpoint.record import RunRecord
from latchwork.model.checkpoint.status import read_run
from latchwork.model.definition.gates import Gate, by_name, open_gates
from latchwork.model.definition.plan import Plan, plan_of
from latchwork.model.definition.step_input import StepInput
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
    # False for a block or `forEach` that has steps open inside it.
    is_innermost: bool
    # The frame of the step of the run's own list that it is, or is inside, and whether it is inside an item.
    outermost: int
    is_in_item: bool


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

    @cached_property
    def is_fork(self) -> bool:
        return "forkFrom" in self.snapshot.body()["spec"]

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
    def scope(self) -> Scope:
        """How far the run's own list of steps has come."""
        record = self.record
        if record.resume and not record.resume.outcome:
            return record.resume.scope
        if not self.snapshot.final and record.section != FINALLY:
            return record.scope
        # A run that has ended for good keeps only the count, which is exact for a plain list.
        count = record.progress_text.partition("/")[0]
        return replace(record.scope, done=(1 << min(int(count), MAX_STEPS)) - 1 if count.isdecimal() else 0)

    def has_finished(self, index: int) -> bool:
        return bool(self.scope.done >> index & 1)

    @cached_property
    def open_steps(self) -> list[StepView]:
        """In list order. A block or a `forEach` comes before the steps that are open inside it."""
        tree = FrameTree(() if self.snapshot.final else self.record.frames)
        return [self._view(tree, frame) for frame in tree.below(0) if not (frame.halted or frame.is_item)]

    @property
    def innermost_steps(self) -> list[StepView]:
        return [view for view in self.open_steps if view.is_innermost]

    @cached_property
    def gates(self) -> dict[str, Gate]:
        """The open gates, by the name that `--step` takes for each."""
        return by_name(open_gates(self.record, self.plan)) if self.plan and not self.snapshot.final else {}

    def input_of(self, frame: Frame) -> StepInput:
        assert self.plan
        return StepInput(self.record, self.plan, frame)

    @property
    def failed_step(self) -> StepView | None:
        """The innermost step that failed the run."""
        tree = FrameTree(self.record.failed_frames if self.failed else ())
        # A function's own code can fail, while the calls below it are only given up.
        functions = {frame.parent for frame in tree.frames if frame.call}
        failed = [each for each in tree.below(0) if (tree.is_leaf(each) and not each.is_item) or each.seq in functions]
        frame = min(failed, key=lambda frame: (frame.halted != Phase.FAILED, frame.seq in functions), default=None)
        return self._view(tree, frame) if frame else None

    def _view(self, tree: FrameTree, frame: Frame) -> StepView:
        record, step, around = self.record, self._step(frame), [frame]
        while around[-1].parent:
            around.append(tree.by_seq[around[-1].parent])
        inside = [each for each in tree.below(frame.seq) if tree.is_leaf(each) and not (each.halted or each.is_item)]
        place = not inside, around[-1].seq, any(each.is_item for each in around)
        # The status describes a lone step exactly. Of several steps, it describes only one.
        if len(tree.frames) <= 1:
            return StepView(frame, step, record.step, record.phase, *place)
        phases = [_phase_of(each, self._step(each)) for each in inside or [frame]]
        phase = Phase.RUNNING if Phase.RUNNING in phases else phases[0]
        label = tree.title(frame, self.plan) if self.plan else frame.path
        return StepView(frame, step, label, record.phase if record.phase == Phase.SUSPENDED else phase, *place)

    def _step(self, frame: Frame) -> Step | None:
        return self.plan.step_of(frame) if self.plan else None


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
