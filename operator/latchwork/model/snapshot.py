"""What is known of a stored object: the few facts that others ask about, and its body in compact form."""

import re
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from sys import intern
from typing import Any

import orjson

from latchwork.api.base import Json
from latchwork.api.failures import Unreadable
from latchwork.api.limits import MAX_ITEMS
from latchwork.api.names import (
    API_VERSION,
    BINDING_ANNOTATION,
    CRON_LABEL,
    CRONS,
    GROUP_LABEL,
    GROUPS,
    ORIGIN_ANNOTATION,
    PARENT_LABEL,
    RESTORED_ANNOTATION,
    ROOT_LABEL,
    SIGNALS,
    TRIGGERS,
    WORKFLOWS,
)
from latchwork.api.phases import FINAL, Phase, Reason
from latchwork.api.times import instant
from latchwork.model import gitops
from latchwork.model.checkpoint import integrity
from latchwork.model.checkpoint.fields import NOTHING
from latchwork.model.checkpoint.frame import STEPS
from latchwork.model.endings import Ending, triggers_marked
from latchwork.model.family import member_states
from latchwork.model.family.lineage import NO_ORIGIN, Origin, Roster, derived_name
from latchwork.model.family.spending import NO_SPENDING, Spending, read_spending
from latchwork.model.family.steering import NO_STEERING, Steering, read_steering, with_pending_retry
from latchwork.model.keys import Key
from latchwork.model.places import Places, places_in
from latchwork.model.values import EMPTY, Value, compact

# The owner of a signal whose binding cannot be read. No run takes it, and it is not bound again.
NOBODY = "?"
_RESTORED = re.compile(r"(\S+) ([1-9]\d{3}-\d\d-\d\dT\d\d:\d\d:\d\dZ) \S+", re.ASCII)


@dataclass(frozen=True, slots=True)
class GroupFacts:
    roster: Roster
    mode: str | None
    quorum: int | str | None
    # The state of each member, as the group last stored them.
    states: bytes

    @property
    def is_idle(self) -> bool:
        """Whether it has no member at work and none to start."""
        return len(self.states) == self.roster.size and not member_states.count(self.states, *member_states.OUTSTANDING)


@dataclass(frozen=True, slots=True)
class SignalFacts:
    workflow: str
    name: str
    # The ID of the run that it is bound to, and its place among the signals of the same second.
    owner: str = ""
    sequence: int = 0


@dataclass(slots=True)
class Snapshot:
    key: Key
    uid: str
    version: int
    raw: bytes = b""
    generation: int = 0
    created: str = ""
    deleting: bool = False
    labels: Mapping[str, str] = field(default_factory=lambda: NOTHING)
    # The UID that it had when it began, which a restore from backup leaves as it is.
    id: str = ""
    origin: Origin = NO_ORIGIN
    # A failed run that has been asked to retry counts as Running at once.
    phase: str = Phase.PENDING
    reason: str = ""
    message: str = ""
    finished_at: str = ""
    cancel: bool = False
    steering: Steering = NO_STEERING
    section: str = STEPS
    spending: Spending = NO_SPENDING
    visible_to: Sequence[str] = ()
    ttl: int | None = None
    # Of a run or group that has a TTL: the GitOps tool that would apply it again if it were deleted.
    managed_by: str = ""
    # Whether it is a finished run that needs nothing more from the operator.
    at_rest: bool = False
    chunks: tuple[str, ...] = ()
    group: GroupFacts | None = None
    signal: SignalFacts | None = None
    # Of a run whose stored phase is final, even if it has been asked to retry.
    ending: Ending | None = None
    places: Places = field(default_factory=lambda: NOTHING)
    has_checkpoint: bool = False
    # Why its status cannot be trusted. To all others it is then unfinished, whatever its phase.
    unreadable: str = ""

    @property
    def final(self) -> bool:
        return self.phase in FINAL and not self.unreadable

    @property
    def root(self) -> str:
        """The name of its topmost ancestor, or its own if no run started it."""
        return self.labels.get(ROOT_LABEL, self.key.name) if self.origin.parent else self.key.name

    @property
    def is_left_alone(self) -> bool:
        return bool(self.unreadable) or self.reason == Reason.UNREADABLE

    @property
    def member_state(self) -> int:
        """Its state as a member of a group or a wait."""
        return (
            member_states.ACTIVE
            if not self.final
            else member_states.COMPLETED
            if self.phase == Phase.COMPLETED
            else member_states.FAILED
        )

    def follow(self, earlier: "Snapshot") -> None:
        """Takes over what must be remembered of an earlier version of the same object."""
        # Share these equal values, because indexes and records keep the first copy alive.
        self.key, self.uid = earlier.key, earlier.uid
        if self.id == earlier.id:
            self.id = earlier.id
        # Only its past tells an object whose status was wiped from a new one.
        if not self.has_checkpoint and (earlier.has_checkpoint or earlier.unreadable == integrity.STATUS_LOST):
            self.unreadable = integrity.STATUS_LOST
        if self.unreadable and not self.places:
            self.places = earlier.places
        if self.ending and not earlier.unreadable:
            self.ending = self.ending.after(earlier.ending)

    def body(self) -> Json:
        body: Json = orjson.loads(self.raw)
        return body

    def input(self, spec: Mapping[str, Any]) -> Value:
        """The input in its spec, and for a child the large keys that its origin refers to."""
        inline, large = spec.get("input") or {}, self.origin.large.get("input")
        if large:
            return Value.from_ref(large | {"inline": inline})
        return Value(inline) if inline else EMPTY

    def state(self) -> Value:
        return state_in(self.body()["status"])

    def visible_from(self, namespace: str) -> bool:
        return namespace == self.key.namespace or namespace in self.visible_to or "*" in self.visible_to


def state_in(status: Json) -> Value:
    """Beside a reference, `state` has the keys that are inline."""
    shown, reference = status.get("state", {}), status.get("stateRef")
    return Value.from_ref(reference | {"inline": reference["inline"] | shown}) if reference else Value(shown)


def noted_retry_generation(run: Json) -> int:
    """The highest `retryGeneration` that the operator has seen on this run. A retry must go above it."""
    with suppress(Unreadable):
        return int(integrity.checkpoint_in(run.get("status", {})).get("retry_generation", 0))
    return 0


def explain_member(name: str, member_state: int, run: Snapshot | None, with_message: bool = True) -> str:
    """Why a member does not count."""
    if member_state == member_states.FAILED and run:
        if run.phase == Phase.CANCELLED:
            return f"{name} was cancelled"
        return f"{name} failed: {run.message}" if with_message else f"{name} failed"
    words = {member_states.MISSING: "(missing) does not exist", member_states.SKIPPED: "was never started"}
    return f"{name} {words.get(member_state, 'was deleted')}"


def parse_snapshot(kind: str, body: Json, keep_body: bool = True) -> Snapshot:
    meta = body["metadata"]
    manager = gitops.manager_of(meta) if "ttlSecondsAfterFinished" in body.get("spec", ()) else ""
    meta.pop("managedFields", None)
    annotations = meta.pop("annotations", NOTHING)
    snapshot = Snapshot(Key(kind, intern(meta["namespace"]), meta["name"]), meta["uid"], int(meta["resourceVersion"]))
    snapshot.id, snapshot.created = _beginning(snapshot.uid, meta["creationTimestamp"], annotations)
    snapshot.generation = meta.get("generation", 0)
    snapshot.deleting, snapshot.labels = "deletionTimestamp" in meta, meta.get("labels", NOTHING)
    if keep_body:
        snapshot.raw = compact(body)
    if kind in (WORKFLOWS, GROUPS):
        snapshot.managed_by = "" if ORIGIN_ANNOTATION in annotations else manager
        _read_progress(snapshot, body, annotations)
    elif kind == CRONS:
        status = body.get("status", {})
        snapshot.reason, snapshot.message = status.get("reason", ""), status.get("message", "")
    elif kind == TRIGGERS:
        _read_trigger(snapshot, body.get("status", {}), annotations)
    elif kind == SIGNALS:
        spec = body.get("spec", NOTHING)
        owner, sequence, snapshot.id = _binding(snapshot.id, annotations)
        snapshot.signal = SignalFacts(spec.get("workflowName", ""), spec.get("name", ""), owner, sequence)
    return snapshot


def signal_id(uid: str, annotations: Mapping[str, str]) -> str:
    return _binding(_beginning(uid, "", annotations)[0], annotations)[2]


def _beginning(uid: str, created: str, annotations: Mapping[str, str]) -> tuple[str, str]:
    """The UID and creation time that it had at first, which `latchwork restore` notes."""
    if RESTORED_ANNOTATION in annotations and (noted := _RESTORED.fullmatch(annotations[RESTORED_ANNOTATION])):
        with suppress(ValueError):
            instant(noted[2])
            return noted[1], noted[2]
    return uid, created


def _binding(uid: str, annotations: Mapping[str, str]) -> tuple[str, int, str]:
    if BINDING_ANNOTATION not in annotations:
        return "", 0, uid
    try:
        owner, sequence, first_uid = annotations[BINDING_ANNOTATION].split()
        return owner, int(sequence), first_uid
    except ValueError:
        return NOBODY, 0, uid


def _read_trigger(snapshot: Snapshot, status: Json, annotations: Mapping[str, str]) -> None:
    snapshot.reason, snapshot.message = status.get("reason", ""), status.get("message", "")
    snapshot.has_checkpoint = "checkpoint" in status
    snapshot.chunks = integrity.chunks_mentioned(status.get("checkpoint"))
    # A restore has yet to put the status back. Without it, the trigger would not know when it was suspended.
    if RESTORED_ANNOTATION in annotations and not snapshot.has_checkpoint:
        snapshot.unreadable = integrity.STATUS_LOST


def _read_progress(snapshot: Snapshot, body: Json, annotations: Mapping[str, str]) -> None:
    spec, status, stored_states = body.get("spec", {}), body.get("status", {}), b""
    snapshot.phase, snapshot.has_checkpoint = intern(status.get("phase", "Pending")), "checkpoint" in status
    snapshot.reason, snapshot.message = intern(status.get("reason", "")), status.get("message", "")
    snapshot.finished_at = status.get("finishedAt", "")
    snapshot.cancel, snapshot.ttl = spec.get("cancel", False), spec.get("ttlSecondsAfterFinished")
    snapshot.visible_to, snapshot.places = spec.get("visibleTo", ()), places_in(status)
    _read_origin(snapshot, body["metadata"], annotations)
    try:
        if snapshot.has_checkpoint or "phase" in status or integrity.has_had_a_status(snapshot.labels, annotations):
            stored_states = _read_checkpoint(snapshot, spec, status, annotations)
        elif annotations:
            snapshot.steering = read_steering(annotations, {})
    except Unreadable as problem:
        snapshot.unreadable = str(problem)
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, zlib.error):
        snapshot.unreadable = "its status is damaged"
    if snapshot.unreadable:
        snapshot.ending = None
        snapshot.chunks = integrity.chunks_mentioned(status, annotations.get(ORIGIN_ANNOTATION))
    if snapshot.key.kind == GROUPS:
        _read_group(snapshot, spec, status, stored_states)


def _read_origin(snapshot: Snapshot, meta: Json, annotations: Mapping[str, str]) -> None:
    try:
        if ORIGIN_ANNOTATION in annotations:
            snapshot.origin = integrity.origin_in(annotations[ORIGIN_ANNOTATION])
            snapshot.chunks = tuple(name for ref in snapshot.origin.large.values() for name in integrity.chunks_of(ref))
        elif _maker(meta) and snapshot.labels.keys() & {GROUP_LABEL, PARENT_LABEL, CRON_LABEL}:
            raise Unreadable("its origin annotation has been removed")
    except Unreadable as problem:
        # Its maker must still know it, or would take it for lost.
        snapshot.origin, snapshot.unreadable = Origin(by=_maker(meta)), str(problem)


def _maker(meta: Json) -> str:
    owners = meta.get("ownerReferences", ())
    return next((o["uid"] for o in owners if o.get("controller") and o["apiVersion"] == API_VERSION), "")


def _read_checkpoint(snapshot: Snapshot, spec: Json, status: Json, annotations: Mapping[str, str]) -> bytes:
    """Returns a group's member states."""
    checkpoint, is_run = integrity.checkpoint_in(status), snapshot.key.kind == WORKFLOWS
    snapshot.id = str(checkpoint.get("id", snapshot.id))
    snapshot.steering = read_steering(annotations, checkpoint)
    snapshot.section, snapshot.spending = checkpoint.get("section", STEPS), read_spending(spec, checkpoint)
    pages = (page for log in checkpoint.get("logs", {}).values() for page in log.get("archive", {}).get("pages", ()))
    references = [status.get("stateRef", {}), *checkpoint.get("values", {}).values(), *pages]
    snapshot.chunks += tuple(name for reference in references for name in integrity.chunks_of(reference))
    if is_run and "state" not in status and "parts" not in status.get("stateRef", ()):
        raise Unreadable("its status has no state")
    if snapshot.phase in FINAL:
        instant(status["finishedAt"])
        snapshot.ending = _read_ending(snapshot, spec, annotations) if is_run else None
    if snapshot.steering is not NO_STEERING:
        _note_pending_retry(snapshot, spec, checkpoint)
    is_current = status.get("observedGeneration") == snapshot.generation
    is_current &= snapshot.message == gitops.with_remark(snapshot.message, snapshot.managed_by)
    snapshot.at_rest = is_run and snapshot.final and is_current and "requests" not in checkpoint
    return b"" if is_run else member_states.unpack(checkpoint["fates"]) if "fates" in checkpoint else b""


def _read_ending(run: Snapshot, spec: Json, annotations: Mapping[str, str]) -> Ending:
    # A group's member has a copy of the template in place of its name.
    template = intern(spec.get("templateName") or (run.origin.template or NOTHING).get("name", ""))
    marked_by = triggers_marked(annotations, run.id, run.steering.round)
    return Ending(run.id, run.steering.round, run.phase, run.finished_at, template, marked_by, run.version, run.labels)


def _note_pending_retry(snapshot: Snapshot, spec: Json, checkpoint: Json) -> None:
    """A run that has been asked to retry counts as unfinished at once, before the operator has stored that."""
    steering, is_group = snapshot.steering, snapshot.key.kind == GROUPS
    is_resumable = snapshot.phase in FINAL and "resume" in checkpoint
    is_raised = spec.get("retryGeneration", 0) > checkpoint.get("retry_generation", 0)
    if steering.retry_in(steering.round) and (
        is_group or (is_resumable and steering.can_resume and not snapshot.cancel)
    ):
        snapshot.steering = with_pending_retry(steering, is_own=False)
    elif is_resumable and is_raised and not checkpoint["resume"].get("ancestor"):
        snapshot.steering = with_pending_retry(steering, is_own=True)
    if snapshot.steering.has_pending_retry and not is_group:
        snapshot.phase, snapshot.finished_at = Phase.RUNNING, ""


def _read_group(snapshot: Snapshot, spec: Json, status: Json, stored_states: bytes) -> None:
    name, size = snapshot.key.name, snapshot.origin.weight or len(spec.get("items", ()))
    if "items" not in spec:
        snapshot.unreadable = "its spec has no items"
    if snapshot.unreadable and not size:
        size = min(status.get("total", 0), MAX_ITEMS)
        if size <= 0:
            return  # A waiter would be satisfied at once by a group that seems empty.
    roster = Roster(name, snapshot.id, name if snapshot.origin.by else derived_name(name, snapshot.id), size)
    snapshot.group = GroupFacts(roster, spec.get("mode"), spec.get("quorum"), stored_states)
