"""One turn of the engine: what it is given, and the decision that it builds."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from latchwork.api.base import Json
from latchwork.api.failures import StepFailure, UnknownToThisRelease, Unreadable, one_line
from latchwork.api.names import TEMPLATES
from latchwork.api.phases import FINAL, Phase, Reason
from latchwork.api.steps.definition import DEFINITION_FIELDS
from latchwork.engine.cluster_view import ClusterView, Inbox, NeedsLookup
from latchwork.engine.durability import Write, write_for
from latchwork.engine.effects import Effect
from latchwork.model import gitops
from latchwork.model.checkpoint.fields import NOTHING
from latchwork.model.checkpoint.record import Record
from latchwork.model.definition.plan import Plan, definition_in, plan_of
from latchwork.model.keys import FRAMES, Key
from latchwork.model.snapshot import Snapshot
from latchwork.model.values import Value

R = TypeVar("R", bound=Record)
_BULKY = frozenset({*DEFINITION_FIELDS, "input", "items"})


@dataclass(frozen=True, slots=True)
class Blocked:
    """For deadlock detection: it cannot finish until `need` of these have, or all of them if `need` is None."""

    need: int | None
    on: Callable[[], Iterable[Key]]
    # Whether it would go on if its wait failed.
    forgiving: bool = False
    # Whether its wait can be failed to break a cycle.
    can_fail: bool = True
    # The frame that waits, and the waits of the frames that `on` names, at every depth.
    frame: int = 0
    parts: Mapping[Key, "Blocked"] = field(default_factory=lambda: NOTHING)

    @classmethod
    def by_parts(cls, run: Key, frame: int, need: int | None, parts: Sequence["Blocked"]) -> "Blocked | None":
        """For a run, block or `forEach` with several frames that wait. Each becomes a node of its own in the search."""
        if len(parts) <= 1:
            return parts[0] if parts else None
        own = {run.sibling(FRAMES, f"{run.name}/{part.frame}"): part for part in parts}
        nested = {key: inner for part in parts for key, inner in part.parts.items()}
        return cls(need, own.keys, can_fail=False, frame=frame, parts=own | nested)


@dataclass(slots=True)
class Decision(Generic[R]):
    record: R
    write: Write = Write.NONE
    effects: dict[str, Effect] = field(default_factory=dict)
    wake_at: float | None = None
    # The objects that it looked at, which should wake it. If `only_watch` is set, all others no longer should.
    watch: set[Key] = field(default_factory=set)
    only_watch: set[Key] | None = None
    blocked: Blocked | None = None
    # If set, the decision is incomplete: effects under way stay as they are, and the news is still new.
    needed_lookup: NeedsLookup | None = None
    # The same holds if it stopped after one move, as the inbox asked.
    is_cut_short: bool = False

    @property
    def is_complete(self) -> bool:
        return self.needed_lookup is None and not self.is_cut_short


@dataclass(frozen=True, slots=True)
class Subject:
    """The object that a decision is about."""

    snapshot: Snapshot
    # Its spec, less the definition, input and items, which are read once when they are needed.
    controls: Json

    @classmethod
    def of(cls, snapshot: Snapshot, spec: Json) -> "Subject":
        return cls(snapshot, {name: value for name, value in spec.items() if name not in _BULKY})


class DecisionContext(Generic[R]):
    def __init__(self, subject: Subject, record: R, cluster: ClusterView, inbox: Inbox, now: float) -> None:
        self.snapshot, self.controls, self.key = subject.snapshot, subject.controls, subject.snapshot.key
        self.cluster, self.inbox, self.now = cluster, inbox, round(now, 6)
        self.record = copy(record)
        self.record.generation = self.snapshot.generation
        self.decision = Decision(self.record)
        self._record_before = record
        self._spec: Json | None = None

    def conclude(self) -> Decision[R]:
        self.decision.record = self.record
        if self.record.phase in FINAL:
            self.record.message = gitops.with_remark(self.record.message, self.snapshot.managed_by)
        self.decision.write = write_for(self._record_before, self.record)
        return self.decision

    def report(self, phase: str, message: str, reason: str = "") -> None:
        self.record.phase, self.record.message, self.record.reason = phase, one_line(message), reason

    def is_before(self, time: float) -> bool:
        """If so, there will be another turn at that time."""
        if self.now >= time:
            return False
        self.wake_at(time)
        return True

    def wake_at(self, time: float) -> None:
        self.decision.wake_at = time if self.decision.wake_at is None else min(self.decision.wake_at, time)

    def watch(self, key: Key) -> None:
        self.decision.watch.add(key)
        if self.decision.only_watch is not None:
            self.decision.only_watch.add(key)

    def observe(self, key: Key) -> Snapshot | None:
        self.watch(key)
        snapshot = self.cluster.get(key)
        return snapshot if snapshot and snapshot.visible_from(self.key.namespace) else None

    def deleted(self, key: Key) -> list[Snapshot]:
        return [gone for gone in self.inbox.deleted.get(key, ()) if gone.visible_from(self.key.namespace)]

    def load(self, value: Value) -> None:
        if not value.loaded:
            self.cluster.load(self.key.namespace, value)

    def open(self, value: Value) -> Json:
        self.load(value)
        return value.data

    def persist_for_child(self, name: str, value: Value) -> Value | None:
        """Readies a value for a child's spec. A large one is first stored with this record, which takes a turn."""
        value = self.record.values.get(name, value)
        if value.fits:
            return value
        self.record.attach(name, value)
        self.wake_at(self.now)
        return None

    @property
    def spec(self) -> Mapping[str, Any]:
        if self._spec is None:
            self._spec = self.snapshot.body()["spec"]
        return self._spec

    def input(self) -> Value:
        return self.snapshot.input(self.spec)

    def waits_for_storage(self) -> bool:
        """Whether this object must stay Pending until its namespace has room. A child never has to."""
        if self.snapshot.origin.by or self.controls.get("cancel"):
            return False
        shortage = self.cluster.storage_shortage(self.key.namespace)
        if shortage:
            self.watch(Key("storage", self.key.namespace, ""))
            self.report(Phase.PENDING, shortage, Reason.STORAGE_FULL)
        return bool(shortage)

    def check(self, plan: Plan) -> None:
        if plan.is_slow_to_check:
            self.cluster.work_aside(plan.problems)
        for problem in plan.problems():
            raise problem

    def running_plan(self) -> Plan:
        """The definition of a run that has begun."""
        try:
            plan = self.find_plan()
        except StepFailure as failure:
            raise Unreadable(f"its definition cannot be read: {failure}") from None
        assert plan
        return plan

    def find_plan(self) -> Plan | None:
        """The definition, with a template's copied into the record. None while the template does not exist."""
        record, name = self.record, self.controls.get("templateName")
        if record.plan:
            return record.plan
        # A fork that takes over another run's definition has a copy of it too.
        if name is None and "definition" not in record.values:
            record.template = self.snapshot.origin.template
            record.plan = _known_plan(dict(self.spec))
            return record.plan
        if name and "definition" not in record.values:
            key = self.key.sibling(TEMPLATES, name)
            self.watch(key)
            # Read rather than watched: whoever applies a template and then a run expects the one to use the other.
            template = self.cluster.read(key)
            if template is None:
                message = f"the WorkflowTemplate {name} does not exist: apply it, and this will start"
                self.report(Phase.PENDING, message, Reason.TEMPLATE_NOT_FOUND)
                return None
            record.template = {"name": name, "generation": template["metadata"]["generation"]}
            record.attach("definition", Value(definition_in(template["spec"])))
        record.plan = _known_plan(self.open(record.values["definition"]))
        return record.plan


def _known_plan(spec: Json) -> Plan:
    try:
        return plan_of(spec)
    except UnknownToThisRelease as failure:
        raise Unreadable(f"its definition needs a newer release: {failure}") from None
