"""Where a stored run stands in its definition."""

from dataclasses import dataclass

from latchwork.api.failures import StepFailure, Unreadable
from latchwork.api.names import TEMPLATES
from latchwork.api.phases import Phase, Reason
from latchwork.api.steps.children import StartsChildren
from latchwork.api.steps.step import Step
from latchwork.engine import children
from latchwork.model.checkpoint.frame import Frame
from latchwork.model.checkpoint.record import RunRecord
from latchwork.model.checkpoint.status import read_run
from latchwork.model.plan import Plan, plan_of
from latchwork.model.snapshot import Snapshot
from latchwork.tools.graph.reader import Reader

_ENDS_A_WAIT = (Reason.DEPENDENCY_FAILED, Reason.DEADLOCK, Reason.TIMEOUT, Reason.DEADLINE_EXCEEDED)


@dataclass
class Run:
    snapshot: Snapshot
    record: RunRecord
    # None if it cannot be known, as when a finished run's template has changed since.
    plan: Plan | None

    @classmethod
    async def of(cls, reader: Reader, snapshot: Snapshot) -> "Run":
        try:
            record = read_run(snapshot, snapshot.body().get("status", {}))
        except Unreadable:
            return cls(snapshot, RunRecord(id=snapshot.id), None)
        return cls(snapshot, record, await plan_for(reader, snapshot, record))

    @property
    def failed(self) -> bool:
        return self.snapshot.phase == Phase.FAILED

    @property
    def frame(self) -> Frame | None:
        return self.record.frames[0] if self.record.frames else self.record.failed_frame

    @property
    def steps_done(self) -> int:
        """From what is shown, since a run that has ended for good forgets its index."""
        done = self.record.progress_text.partition("/")[0]
        return int(done) if done.isdecimal() else 0

    @property
    def step(self) -> Step | None:
        """The step that it is at, or that it failed at for want of something else."""
        if self.plan is None:
            return None
        if not self.snapshot.final:
            return self.plan.step_at(self.frame.path) if self.frame else None
        if not self.failed or self.snapshot.reason not in _ENDS_A_WAIT:
            return None
        places = self.plan.steps[self.steps_done : self.steps_done + 1] or self.plan.finally_steps
        matches = [step for step in places if step.label == self.record.step]
        return matches[0] if len(matches) == 1 else None

    def child_name(self, step: Step, entry: int) -> str:
        return children.child_name(self.snapshot.key.name, self.snapshot.id, step, entry)


async def plan_for(reader: Reader, snapshot: Snapshot, record: RunRecord | None = None) -> Plan | None:
    """The definition of a run or of a group's members."""
    body = snapshot.body()
    definition, used = body["spec"], body.get("status", {}).get("template")
    if record and "definition" in record.values:
        definition = await reader.open(snapshot.key, record.values["definition"])
    elif "templateName" in definition:
        template = await reader.body(snapshot.key.sibling(TEMPLATES, definition["templateName"]))
        if not template or (used and used["generation"] != template["metadata"]["generation"]):
            return None
        # A template that was deleted and made again has its first generation again.
        if used and template["metadata"]["creationTimestamp"][:19] > body["status"].get("startedAt", "9")[:19]:
            return None
        definition = template["spec"]
    try:
        return plan_of(definition)
    except StepFailure:
        return None


def may_start(plan: Plan | None, kind: type[StartsChildren] = StartsChildren) -> bool:
    return plan is None or any(isinstance(step.body, kind) for step in (*plan.steps, *plan.finally_steps))
