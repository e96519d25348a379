"""What has really been stored, by whom and when. The promises are checked against this."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import orjson

from latchwork.api.names import CHUNKS, TEMPLATES, WORKFLOWS
from latchwork.api.phases import FINAL, Phase
from latchwork.kube.chunks import unpack
from latchwork.model.snapshot import parse_snapshot, state_in
from latchwork.model.values import Value, encode
from latchwork.store import cluster
from sim.definition import Definition
from sim.workload import TOKEN

_UID_LENGTH = 36


class Fact(NamedTuple):
    kind: str
    version: int
    writer: object


class Visit(NamedTuple):
    """One frame of the steps section. It has no outcome while it is open."""

    path: str
    outcome: str | None = None
    was_stopped: bool = False
    # Its place in the order of finishing.
    position: int = 0


def seq_of(idempotency_key):
    """The sequence number of the frame, which follows the run's UID."""
    return int(re.match(r"\d+", idempotency_key[_UID_LENGTH + 1 :])[0])


@dataclass
class Life:
    """One run or group. Every moment is a version of the store."""

    key: object
    uid: str
    born: int
    snapshot: object = None
    spec: dict = field(default_factory=dict)
    status: dict = field(default_factory=dict)
    checkpoint: dict = field(default_factory=dict)
    state: dict = field(default_factory=dict)
    definition: dict = field(default_factory=dict)
    plan: Definition = field(default_factory=lambda: Definition({}))
    # Since when its steps have been known.
    defined: int | None = None
    ended: int | None = None
    ended_by: object = None
    deleted: int | None = None
    # Since when it has been cancelled or suspended, and when it was last asked to retry.
    stopped: int | None = None
    retried: int = 0
    # When the action of each key first returned.
    worked: dict = field(default_factory=dict)
    has_failed: bool = False
    # By sequence number: its visits of steps, the frames ever stored, and those in which a worker has done something.
    visits: dict = field(default_factory=dict)
    stored_frames: set = field(default_factory=set)
    worked_frames: set = field(default_factory=set)
    has_compensated: bool = False
    has_completed_its_steps: bool = False
    # When its last retry was stored, and the time that each of its retries has.
    resumed: int = 0
    retry_times: set = field(default_factory=set)
    # The writes with which it went on after stopping all its children, and after a timeout of one, by name.
    has_stopped_all: Fact | None = None
    timed_out: dict = field(default_factory=dict)
    # The results that only a chunk which extends a log has: that log's extension, by idempotency key.
    extended: dict = field(default_factory=dict)
    # The operators that have added to its current extension, and whether two at once took its blocks different ways.
    extenders: set = field(default_factory=set)
    is_forked: bool = False

    @property
    def frames(self):
        return self.checkpoint.get("frames", ())

    @property
    def open_steps(self):
        """The frames of the steps that are under way, at every depth, each with its place."""
        frames = (frame for frame in self.frames if "halted" not in frame and "item" not in frame)
        return [(frame, self.plan.places[frame["path"]]) for frame in frames if frame["path"] in self.plan.places]

    @property
    def failed_frame(self):
        """The frame of the step that failed the run, unless several did fail."""
        frames = [frame for frame in self.checkpoint.get("failed_frames", ()) if frame["path"] in self.plan.places]
        failed = [f for f in frames if f.get("halted") == Phase.FAILED and not self.plan.places[f["path"]].inner]
        return failed[0] if len(failed) == 1 else {}

    @property
    def has_finally(self):
        return "finally" in self.definition

    @property
    def compensates_on_failure(self):
        return self.definition.get("compensateOnFailure", False)

    @property
    def retries(self):
        return self.checkpoint.get("retries", 0)

    @property
    def is_retried_by_hand(self):
        return bool(self.spec.get("retryGeneration"))

    @property
    def extensions(self):
        return {self.checkpoint["extension"]} if "extension" in self.checkpoint else set()

    @property
    def phase(self):
        return self.status.get("phase")

    @property
    def has_let_down(self):
        return self.has_failed or self.deleted is not None

    def __str__(self):
        return f"{self.key.name} (created at {self.born})"


class Ledger:
    def __init__(self, store, counts):
        self._store, self.counts = store, counts
        # The operator whose request is being served. None for a user, the kubelet and the garbage collector.
        self.writer = None
        self.lives, self.by_key = {}, {}
        # The results that are recorded, by token and by idempotency key.
        self.tokens, self.recorded = set(), {}

    def live(self):
        return [life for life in self.lives.values() if life.deleted is None]

    def note_result(self, request):
        life = self.lives[request["workflow"]["uid"]]
        life.worked.setdefault(request["args"]["key"], self._store.version)
        life.worked_frames.add(seq_of(request["idempotencyKey"]))

    def take_chunk(self, key, body):
        """A chunk that extends a log records its results, for as long as its owner's checkpoint names the extension."""
        life, extension = self.lives.get(key.name[:_UID_LENGTH]), key.name.rpartition(".")[0]
        if life and extension not in life.extensions and extension.endswith(cluster._EXTENSION_HASH):
            self._note_fork(life)
        if life and extension in life.extensions:
            self.counts["extension"] += 1
            life.extenders.add(self.writer)
            known = set(self.recorded)
            entries = unpack([key.name], [orjson.loads(body)["spec"]["data"]], has_hash=False)
            self._note_results(life, entries, CHUNKS)
            life.stored_frames |= {frame["seq"] for frame in entries["fields"].get("frames", ())}
            life.extended |= dict.fromkeys(self.recorded.keys() - known, extension)

    def _note_fork(self, life):
        life.is_forked |= bool(self.counts["rival"]) and "blocks" in life.definition

    def take(self, event, key, body):
        """Returns the run or group, brought up to date. Raises KeyError if it names a chunk that does not exist."""
        version, snapshot = self._store.version, parse_snapshot(key.kind, orjson.loads(body))
        if snapshot.uid not in self.lives:
            self.lives[snapshot.uid] = Life(key, snapshot.uid, version)
            self.by_key.setdefault(key, []).append(self.lives[snapshot.uid])
        life = self.lives[snapshot.uid]
        if event == "DELETED":
            life.deleted = version
            return life
        body = snapshot.body()
        spec, status = body["spec"], body["status"]
        if spec.get("retryGeneration") != life.spec.get("retryGeneration"):
            life.retried = version
        life.stopped = (life.stopped or version) if spec.get("cancel") or spec.get("suspend") else None
        life.defined = life.defined or (version if "steps" in spec or "startedAt" in status else None)
        life.ended = (life.ended or version) if status.get("phase") in FINAL else None
        life.ended_by = self.writer if life.ended == version else life.ended_by
        life.has_failed |= status.get("phase") in (Phase.FAILED, Phase.CANCELLED)
        is_new, life.snapshot, life.spec, life.status = status != life.status, snapshot, spec, status
        if not life.definition:
            life.definition = spec if "steps" in spec else self._template(life)
            life.plan = Definition(life.definition)
        if is_new and "checkpoint" in status:
            self._read_status(life)
        return life

    def _template(self, life):
        template = self._store.get(life.key.sibling(TEMPLATES, life.spec["templateName"]))
        return template["spec"] if template else {}

    def _read_status(self, life):
        before, life.checkpoint = life.checkpoint, orjson.loads(life.status["checkpoint"])
        life.state = self.load(life, state_in(life.status))
        logs = list(life.checkpoint.get("logs", {}).values())
        pages = [page for log in logs for page in log.get("archive", {}).get("pages", ())]
        values = [self.load(life, Value.from_ref(ref)) for ref in (*life.checkpoint.get("values", {}).values(), *pages)]
        self.counts["page"] |= bool(pages)
        self.counts["volume"] |= any(page["bytes"] >= cluster._VOLUME_BYTES // 2 for page in pages)
        if life.extenders - {self.writer}:
            self._note_fork(life)
        life.extenders = set()
        self._end_extensions(life, encode([life.state, values, logs]))
        self._note_results(life, [life.state, values, logs], WORKFLOWS)
        if life.key.kind == WORKFLOWS:
            self._read_visits(life, before)
            self._read_stops(life, before)

    def _end_extensions(self, life, stored):
        """A status write drops what another operator has added to a log unseen, as it drops that one's status."""
        for key in [key for key, extension in life.extended.items() if extension not in life.extensions]:
            del life.extended[key]
            if f"<{key}#".encode() not in stored and not self.writer.knows(self.recorded[key]):
                del self.recorded[key]

    def _read_visits(self, life, before):
        entries, to_undo, positions = self._read_log(life, "history"), self._read_log(life, "steps"), {}
        steps = ((int(at), entry) for at, entry in entries.items() if isinstance(entry, list))
        # A step that is dropped with its block or item has no entry in the log.
        life.visits = {seq: visit._replace(outcome=visit.outcome or "Dropped") for seq, visit in life.visits.items()}
        for at, (head, path, seq, _, *more) in sorted(steps):
            if more and more[0].keys() & {"item", "branch", "call"}:
                continue
            outcome = life.status["history"][head]["outcome"] if isinstance(head, int) else head[1]
            life.has_compensated |= path.startswith("compensations/")
            if path in life.plan.places and seq:
                # A retry that did nothing leaves the earlier part of the step where it was.
                positions[seq] = at if str(at) in to_undo or seq not in positions else positions[seq]
                life.visits[seq] = Visit(path, outcome, outcome == Phase.CANCELLED, positions[seq])
        life.has_compensated |= any(frame["path"].startswith("compensations/") for frame in life.frames)
        life.visits |= {frame["seq"]: Visit(place.path) for frame, place in life.open_steps}
        life.stored_frames |= life.visits.keys()
        outcome = life.checkpoint.get("outcome", {}).get("phase", life.phase)
        life.has_completed_its_steps = outcome == Phase.COMPLETED or (
            life.has_completed_its_steps and life.retries == before.get("retries", 0)
        )

    def _read_log(self, life, name):
        log, entries = life.checkpoint.get("logs", {}).get(name, {}), {}
        for page in log.get("archive", {}).get("pages", ()):
            entries |= self.load(life, Value.from_ref(page))
        return entries | log.get("tail", {})

    def _read_stops(self, life, before):
        checkpoint, now = life.checkpoint, Fact(WORKFLOWS, self._store.version, self.writer)
        if life.retries > before.get("retries", 0):
            life.resumed, life.has_stopped_all, life.timed_out = now.version, None, {}
            # A retry that fails at once is stored in one write with its end.
            life.ended, life.ended_by = life.ended and now.version, self.writer
            life.retry_times.add(checkpoint["retried_at"])
        if "stopping" in checkpoint and checkpoint.get("section") != "stopping":
            life.has_stopped_all = life.has_stopped_all or now
        open_children = {frame.get("summary", {}).get("child") for frame in life.frames}
        for name in checkpoint.get("abandoned", {}).keys() - open_children:
            # A child that completes after all leaves its members running, as any completed run does.
            children = self.by_key.get(life.key.sibling(WORKFLOWS, name), ())
            if children and children[-1].phase != Phase.COMPLETED and checkpoint.get("section") != "stopping":
                life.timed_out.setdefault(name, now)

    def _note_results(self, life, stored, kind):
        for token, idempotency_key in TOKEN.findall(encode(stored)):
            if idempotency_key.startswith(life.uid.encode()):
                self.tokens.add(token)
                self.recorded.setdefault(idempotency_key.decode(), Fact(kind, self._store.version, self.writer))

    def load(self, life, value):
        chunk = lambda name: orjson.loads(self._store.objects[life.key.sibling(CHUNKS, name)])["spec"]["data"]  # noqa: E731
        if value.parts:
            value.load([unpack(part.chunks, [chunk(name) for name in part.chunks]) for part in value.parts])
        return value.data
