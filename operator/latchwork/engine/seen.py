"""What is known of a stored object: the few facts that others ask about, and its body in compact form."""

import base64
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple

import orjson

from latchwork.api.base import Json
from latchwork.api.names import (
    BINDING_ANNOTATION,
    CANCEL_MEMBERS_PREFIX,
    CRONS,
    GROUPS,
    ORIGIN_ANNOTATION,
    SIGNALS,
    WORKFLOWS,
)
from latchwork.api.phases import FINAL, Phase
from latchwork.engine.lineage import NO_ORIGIN, Origin, Roster, derived_name
from latchwork.engine.values import Value, compact

NOTHING: Mapping[str, Any] = MappingProxyType({})


class Key(NamedTuple):
    kind: str
    namespace: str
    name: str

    def sibling(self, kind: str, name: str) -> "Key":
        return Key(kind, self.namespace, name)

    def resolve(self, reference: str) -> "Key":
        """The run that this object means by `name` or `namespace/name`."""
        namespace, _, name = reference.rpartition("/")
        return Key(WORKFLOWS, namespace or self.namespace, name)

    def reference(self, namespace: str) -> str:
        """How someone in `namespace` names this object."""
        return self.name if namespace == self.namespace else f"{self.namespace}/{self.name}"


@dataclass(frozen=True, slots=True)
class GroupFacts:
    roster: Roster
    mode: str | None
    quorum: int | None
    # One `Fate` for each member, as the group last stored them.
    fates: bytes
    # Requests from waits to cancel some of the members, as index ranges by annotation key.
    cancel_requests: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class SignalFacts:
    workflow: str
    name: str
    # The ID of the run that it is bound to, and its place among the signals of the same second.
    owner: str = ""
    sequence: int = 0


@dataclass(slots=True)
class Seen:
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
    visible_to: Sequence[str] = ()
    ttl: int | None = None
    # Whether it is a finished run that needs nothing more from the operator.
    at_rest: bool = False
    chunks: tuple[str, ...] = ()
    group: GroupFacts | None = None
    signal: SignalFacts | None = None

    @property
    def final(self) -> bool:
        return self.phase in FINAL

    def body(self) -> Json:
        body: Json = orjson.loads(self.raw)
        return body

    def state(self) -> Value:
        return state_in(self.body()["status"])

    def visible_from(self, namespace: str) -> bool:
        return namespace == self.key.namespace or namespace in self.visible_to or "*" in self.visible_to


def state_in(status: Json) -> Value:
    return Value.from_ref(status["stateRef"]) if "stateRef" in status else Value(status.get("state", {}))


def see(kind: str, body: Json, keep_body: bool = True) -> Seen:
    meta = body["metadata"]
    meta.pop("managedFields", None)
    annotations = meta.pop("annotations", NOTHING)
    seen = Seen(Key(kind, meta["namespace"], meta["name"]), meta["uid"], int(meta["resourceVersion"]))
    seen.id, seen.created, seen.generation = seen.uid, meta["creationTimestamp"], meta.get("generation", 0)
    seen.deleting, seen.labels = "deletionTimestamp" in meta, meta.get("labels", NOTHING)
    if keep_body:
        seen.raw = compact(body)
    if kind in (WORKFLOWS, GROUPS):
        _read_progress(seen, body["spec"], body.get("status", {}), annotations)
    elif kind == CRONS:
        status = body.get("status", {})
        seen.reason, seen.message = status.get("reason", ""), status.get("message", "")
    elif kind == SIGNALS:
        owner, sequence, seen.id = _binding(seen.uid, annotations)
        seen.signal = SignalFacts(body["spec"]["workflowName"], body["spec"]["name"], owner, sequence)
    return seen


# Changes whenever a kind in `--watch` comes or goes.
LISTED_KINDS = Key("listed kinds", "", "")


def resource_kind(api_version: str, kind: str) -> str:
    """Apart from the kinds that the operator watches for itself, even where they are the same."""
    return f"{api_version} {kind}"


def signals_topic(run: Key) -> Key:
    """Watching this key is watching every signal for the run. No object can have it."""
    return run.sibling(SIGNALS, f"for {run.name}")


def signal_id(uid: str, annotations: Mapping[str, str]) -> str:
    return _binding(uid, annotations)[2]


def _binding(uid: str, annotations: Mapping[str, str]) -> tuple[str, int, str]:
    try:
        owner, sequence, first_uid = annotations[BINDING_ANNOTATION].split()
        return owner, int(sequence), first_uid
    except (KeyError, ValueError):
        return "", 0, uid


def _read_progress(seen: Seen, spec: Json, status: Json, annotations: Mapping[str, str]) -> None:
    seen.phase = status.get("phase", Phase.PENDING)
    seen.reason, seen.message = status.get("reason", ""), status.get("message", "")
    seen.finished_at = status.get("finishedAt", "")
    seen.cancel, seen.ttl = spec.get("cancel", False), spec.get("ttlSecondsAfterFinished")
    seen.visible_to, fates = spec.get("visibleTo", ()), b""
    try:
        checkpoint = orjson.loads(status.get("checkpoint", "{}"))
        seen.id = str(checkpoint.get("id", seen.uid))
        if ORIGIN_ANNOTATION in annotations:
            seen.origin = _read_origin(annotations[ORIGIN_ANNOTATION])
        references = [status.get("stateRef", {}), *checkpoint.get("values", {}).values(), *seen.origin.large.values()]
        seen.chunks = tuple(_chunks(references))
        if seen.key.kind == GROUPS:
            fates = unpack_fates(checkpoint.get("fates", ""))
        retried = spec.get("retryGeneration", 0) > checkpoint.get("retry_generation", 0)
        if retried and seen.phase == Phase.FAILED and "resume" in checkpoint:
            seen.phase, seen.finished_at = Phase.RUNNING, ""
        is_current = status.get("observedGeneration") == seen.generation
        seen.at_rest = seen.key.kind == WORKFLOWS and seen.final and is_current and "outbox" not in checkpoint
    except (ValueError, TypeError, AttributeError, zlib.error):
        pass  # Edited by hand. Its own reconciler says so, and the others go by its phase.
    if seen.key.kind == GROUPS:
        name = seen.key.name
        prefix = name if seen.origin.by else derived_name(name, seen.id)
        roster = Roster(name, seen.id, prefix, seen.origin.weight or len(spec["items"]))
        requests = {key: text for key, text in annotations.items() if key.startswith(CANCEL_MEMBERS_PREFIX)}
        seen.group = GroupFacts(roster, spec.get("mode"), spec.get("quorum"), fates, requests)


def _read_origin(annotation: str) -> Origin:
    origin = Origin(**orjson.loads(annotation))
    numbers = (origin.depth, origin.weight, *origin.budgets.values())
    if not all(type(number) is int and 0 <= number < 2**17 for number in numbers):
        raise ValueError("not written by the operator")
    return origin


def _chunks(references: list[Json]) -> Iterator[str]:
    return (str(name) for reference in references for part in reference.get("parts", ()) for name in part)


def pack_fates(fates: bytes) -> str:
    return base64.b64encode(zlib.compress(fates)).decode()


def unpack_fates(packed: str) -> bytes:
    return zlib.decompressobj().decompress(base64.b64decode(packed), 2**17)
