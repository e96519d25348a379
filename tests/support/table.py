"""Drives the engine by hand: the test says what is known and what happens, and reads each decision."""

import itertools
from dataclasses import replace

import orjson

from latchwork.api.names import WORKFLOWS
from latchwork.api.times import timestamp
from latchwork.engine.cluster_view import Inbox
from latchwork.engine.decision import Subject
from latchwork.engine.durability import Write
from latchwork.engine.effects import Failed, Succeeded
from latchwork.engine.run import lifecycle
from latchwork.model.checkpoint import status
from latchwork.model.checkpoint.integrity import with_checkpoint
from latchwork.model.keys import Key
from latchwork.model.snapshot import parse_snapshot

START = 1_800_000_000.0


class Table:
    """One run, named `w`, and the world that it sees. With `forgetful`, each turn starts from what was last stored."""

    def __init__(self, spec, forgetful=False):
        self.spec, self.forgetful, self.now = spec, forgetful, START
        self.objects, self.inbox, self.versions = {}, Inbox(), itertools.count(1)
        self.status, self.record, self.decision = {}, None, None
        self.turn()

    def get(self, key):
        return self.objects.get(key)

    def spent_below(self, run):
        return None

    def budgets_above(self, run):
        return []

    def storage_shortage(self, namespace):
        return None

    def children(self, namespace, maker_id):
        return []

    def labelled(self, topic):
        return []

    def read_log(self, namespace, log):
        return log.tail

    def confirm(self, keys):
        pass

    def load(self, namespace, *values):
        assert all(value.loaded for value in values)

    def _seen(self, name, spec, stored, uid):
        metadata = {"name": name, "namespace": "ns", "uid": uid, "creationTimestamp": timestamp(START)}
        metadata |= {"resourceVersion": next(self.versions), "generation": 1}
        return parse_snapshot(WORKFLOWS, {"metadata": metadata, "spec": spec, "status": stored})

    def turn(self):
        snapshot = self._seen("w", self.spec, self.status, "uid-w")
        if self.record is None or self.forgetful:
            self.record = status.read_run(snapshot, self.status)
        inbox, self.inbox = self.inbox, Inbox()
        self.decision = lifecycle.decide(Subject.of(snapshot, self.spec), self.record, self, inbox, self.now)
        self.record = self.decision.record
        if self.decision.write is not Write.NONE:
            self.record.logs = {name: replace(log, unstored={}) for name, log in self.record.logs.items()}
            self.record.is_speculative = self.record.has_unstored_pins = False
            self.status = orjson.loads(orjson.dumps(status.run_status(self.record, timestamp(START))))

    def put(self, name, phase="Running", state=None, uid=None):
        self.now += 1
        stored = {"phase": phase, "state": state or {}, "finishedAt": timestamp(self.now)}
        snapshot = self._seen(name, {}, with_checkpoint(stored, {}), uid or f"uid-{name}")
        self.objects[snapshot.key] = snapshot
        self.inbox.changed.add(snapshot.key)

    def delete(self, name):
        key = Key(WORKFLOWS, "ns", name)
        self.inbox.changed.add(key)
        self.inbox.deleted.setdefault(key, []).append(self.objects.pop(key))

    def calls(self):
        return {effect.request.get("index"): (name, effect) for name, effect in self.decision.effects.items()}

    def answer(self, output=None, index=None, error=None, for_good=True):
        outcome = Failed("StepFailed", error, for_good) if error else Succeeded(output or {})
        self.inbox.outcomes[self.calls()[index][0]] = outcome
        self.turn()

    def skip_to_timer(self):
        waited, self.now = self.decision.wake_at - self.now, self.decision.wake_at
        self.turn()
        return waited
