"""What has really been stored, by whom and when. The promises are checked against this."""

from dataclasses import dataclass, field
from typing import NamedTuple

import orjson

from latchwork.api.names import CHUNKS, TEMPLATES, WORKFLOWS
from latchwork.api.phases import FINAL, Phase
from latchwork.kube.chunks import unpack
from latchwork.model.snapshot import parse_snapshot, state_in
from latchwork.model.values import Value, encode
from sim.workload import TOKEN


class Fact(NamedTuple):
    kind: str
    version: int
    writer: object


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
    steps: list = field(default_factory=list)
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

    @property
    def phase(self):
        return self.status.get("phase")

    @property
    def has_let_down(self):
        return self.has_failed or self.deleted is not None

    def __str__(self):
        return f"{self.key.name} (created at {self.born})"


class Ledger:
    def __init__(self, store):
        self._store = store
        # The operator whose request is being served. None for a user, the kubelet and the garbage collector.
        self.writer = None
        self.lives, self.by_key = {}, {}
        # The results that are recorded, by token and by idempotency key.
        self.tokens, self.recorded = set(), {}

    def live(self):
        return [life for life in self.lives.values() if life.deleted is None]

    def children(self, life):
        return [other for other in self.lives.values() if other.snapshot.origin.by == life.uid]

    def note_result(self, request):
        self.lives[request["workflow"]["uid"]].worked.setdefault(request["args"]["key"], self._store.version)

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
        life.steps = life.steps or spec.get("steps") or self._template_steps(life)
        if is_new and "checkpoint" in status:
            self._read_status(life)
        return life

    def _template_steps(self, life):
        template = self._store.get(life.key.sibling(TEMPLATES, life.spec["templateName"]))
        return template["spec"]["steps"] if template else []

    def _read_status(self, life):
        life.checkpoint = orjson.loads(life.status["checkpoint"])
        life.state = self._load(life, state_in(life.status))
        logs = list(life.checkpoint.get("logs", {}).values())
        pages = [page for log in logs for page in log.get("archive", {}).get("pages", ())]
        values = [
            self._load(life, Value.from_ref(ref)) for ref in (*life.checkpoint.get("values", {}).values(), *pages)
        ]
        self._note_results(life, [life.state, values, logs])

    def _note_results(self, life, stored):
        for token, idempotency_key in TOKEN.findall(encode(stored)):
            if idempotency_key.startswith(life.uid.encode()):
                self.tokens.add(token)
                self.recorded.setdefault(idempotency_key.decode(), Fact(WORKFLOWS, self._store.version, self.writer))

    def _load(self, life, value):
        chunk = lambda name: orjson.loads(self._store.objects[life.key.sibling(CHUNKS, name)])["spec"]["data"]  # noqa: E731
        if value.parts:
            value.load([unpack(part.chunks, [chunk(name) for name in part.chunks]) for part in value.parts])
        return value.data
