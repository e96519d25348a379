"""The log that each function really has in the store: in its status, its pages and its extension."""

from dataclasses import dataclass, field

import orjson

from latchwork.api.names import CHUNKS, WORKFLOWS
from latchwork.kube.chunks import unpack
from latchwork.model.functions.log import entries_of
from latchwork.model.values import Value
from latchwork.store import cluster
from sim.ledger import Fact


@dataclass
class StoredLog:
    """One run's log. A retry drops entries, and so begins a new version."""

    key: object
    checkpoint: dict = field(default_factory=dict)
    by_position: dict = field(default_factory=dict)
    versions: list = field(default_factory=lambda: [[]])
    # The write that recorded each step's result, by idempotency key.
    recorded: dict = field(default_factory=dict)
    # Whether one of two live operators has added to an extension that the other's status write had ended.
    is_forked: bool = False

    @property
    def entries(self):
        return self.versions[-1]

    @property
    def retries(self):
        return self.checkpoint.get("retries", 0)


def key_of(entry):
    """The idempotency key that a step's result names. Other entries have none."""
    value = orjson.loads(entry.value or "null")
    return value.get("key") if isinstance(value, dict) else None


class Logs:
    def __init__(self, sim):
        self._sim, self.by_uid = sim, {}

    def of(self, uid):
        return self.by_uid[uid]

    def on_event(self, event, key, body):
        if event != "DELETED" and key.kind == WORKFLOWS:
            self._read_status(key, orjson.loads(body))
        elif event == "ADDED" and key.kind == CHUNKS:
            self._read_extension(key, orjson.loads(body))

    def _read_status(self, key, body):
        log = self.by_uid.setdefault(body["metadata"]["uid"], StoredLog(key))
        checkpoint = orjson.loads(body["status"].get("checkpoint", "{}"))
        if checkpoint == log.checkpoint:
            return
        log.checkpoint = checkpoint
        # A function's log has the number of its frame for a name. A run here has one function.
        for name, stored in checkpoint.get("logs", {}).items():
            if name.isdigit():
                self._take(log, self._load(log, stored), WORKFLOWS)
                return
        if checkpoint.get("frames", [{}])[0].get("state", {}).get("begun"):
            self._take(log, {}, WORKFLOWS)

    def _load(self, log, stored):
        entries = {}
        for page in stored.get("archive", {}).get("pages", ()):
            self._sim.counts["page"] = 1
            entries |= self._sim.ledger.load(log, Value.from_ref(page))
        return entries | stored.get("tail", {})

    def _read_extension(self, key, body):
        log, extension = self.by_uid.get(key.name.partition(".")[0]), key.name.rpartition(".")[0]
        if not (log and extension.endswith(cluster._EXTENSION_HASH)):
            return
        if extension != log.checkpoint.get("extension"):
            log.is_forked |= bool(self._sim.counts["rival"])
        else:
            self._sim.counts["extension"] += 1
            for name, change in unpack([key.name], [body["spec"]["data"]], has_hash=False)["logs"].items():
                if name.isdigit():
                    self._take(log, ({} if change["new"] else log.by_position) | change["entries"], CHUNKS)

    def _take(self, log, by_position, kind):
        entries, writer = entries_of(by_position), self._sim.ledger.writer
        if entries[: len(log.entries)] != log.entries:
            # A status write drops what another operator has added to an extension unseen.
            for key in {key_of(entry) for entry in log.entries if entry not in entries} - {None}:
                if key in log.recorded and not writer.knows(log.recorded[key]):
                    del log.recorded[key]
            log.versions.append([])
        for key in filter(None, map(key_of, entries[len(log.entries) :])):
            log.recorded.setdefault(key, Fact(kind, self._sim.store.version, writer))
        log.by_position, log.versions[-1] = by_position, entries
