"""The people in a schedule: they apply, steer, answer, delete and apply again, often at the worst moment."""

from contextlib import suppress
from functools import partial

import orjson

from latchwork.api.kinds import KINDS
from latchwork.api.names import CRONS, GROUPS, TEMPLATES, WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.kube.api import ApiError
from latchwork.model.keys import Key
from sim.operators import GATES
from sim.scenario import NAMESPACE, OTHER_NAMESPACE, manifest

_PLURALS = {kind.name: plural for plural, kind in KINDS.items()}
_ANSWERS = {"waitForSignal": ("go",), "waitForDecision": ("approved", "rejected")}


class User:
    def __init__(self, sim, scenario, focus):
        self._sim, self._rng, self._store, self._scenario = sim, sim.rng, sim.store, scenario
        self._answered, self._serial = set(), 0
        moves = [self._cancel, self._suspend, self._delete, self._replace, self._retry, self._signal, self._edit]
        self._moves = [self._label, *self._rng.sample(moves, self._rng.randint(0, 4))]
        self._moves = [self._cancel, self._replace] if scenario.is_narrow else self._moves
        if scenario.is_family or (scenario.is_graph and self._rng.random() < 0.6):
            self._moves = [self._cancel, self._retry, *self._moves[: self._rng.randint(1, 2)]]
        self._moves = [getattr(self, f"_{name}") for name in focus.moves] or self._moves
        self._is_done = False
        spread = self._rng.choice((0.01, 1, 6))
        self._held_back = [each for each in scenario.runs[:2] if self._rng.random() < 0.3]
        for each in (*scenario.templates, *scenario.runs, *scenario.others):
            if each not in self._held_back:
                self._later(spread, self._apply, each)
        sim.loop.call_later(10, self.on_result)
        for _ in range(self._rng.randint(0, 5)):
            self._later(12, self.meddle, None)
        for namespace in (NAMESPACE, OTHER_NAMESPACE):
            self._later(3, self._set_gate, Key(GATES, namespace, "gate"), "no")

    def _later(self, at_most, action, *args):
        self._sim.loop.call_later(at_most * self._rng.random(), action, *args)

    def _apply(self, made):
        self._serial += 1
        metadata, spec = made["metadata"], made["spec"]
        if "input" in spec:
            spec = spec | {"input": spec["input"] | {"who": f"{metadata['name']} number {self._serial}"}}
        with suppress(ApiError):
            key = Key(_PLURALS[made["kind"]], metadata["namespace"], metadata["name"])
            self._store.create(key, made | {"spec": spec})

    def on_result(self):
        """A dependency that appears just as its waiter gets to it."""
        while self._held_back:
            self._apply(self._held_back.pop())

    def on_crash(self):
        if self._edit in self._moves and not self._is_done:
            self._edit(None)
        for _ in range(self._rng.randint(0, 2)):
            self.meddle(None)
        completed = [life for life in self._sim.ledger.live() if life.phase == Phase.COMPLETED]
        if completed and self._scenario.is_narrow and not self._is_done:
            self._replace(max(completed, key=lambda life: life.ended).key)

    def _set_gate(self, key, value):
        body = {"metadata": {}, "data": {"open": value}}
        (partial(self._store.patch, key, None) if self._store.get(key) else partial(self._store.create, key))(body)
        if value == "no":
            self._later(12, self._set_gate, key, "yes")

    def meddle(self, written):
        """With the object that is about to be written, or with any other."""
        keys = [key for key in self._store.objects if key.kind in (WORKFLOWS, GROUPS)]
        if keys and not self._is_done:
            self._rng.choice(self._moves)(
                written if written in keys and self._rng.random() < 0.4 else self._rng.choice(keys)
            )

    def _switch(self, key, **spec):
        with suppress(ApiError):
            self._store.patch(key, None, {"spec": spec})

    def _label(self, key):
        self._store.patch(key, None, {"metadata": {"labels": {"touched": str(self._store.version)}}})

    def _cancel(self, key):
        self._switch(key, cancel=True)

    def _suspend(self, key):
        if key.kind == WORKFLOWS:
            self._switch(key, suspend=True)
            self._later(8, partial(self._switch, key, suspend=False))

    def _retry(self, key):
        if key.kind == WORKFLOWS and not self._is_done and (body := self._store.get(key)):
            self._switch(key, retryGeneration=body["spec"].get("retryGeneration", 0) + 1)

    def _delete(self, key):
        self._store.delete(key)

    def _replace(self, key):
        self._store.delete(key)
        for each in (*self._scenario.runs, *self._scenario.others):
            if each["metadata"]["name"] == key.name:
                self._apply(each)

    def _edit(self, _):
        for key, body in [pair for pair in self._store.objects.items() if pair[0].kind == TEMPLATES]:
            edited = body.replace(b'"args":{', b'"args":{"edit%d":1,' % self._store.version)
            self._store.patch(key, None, {"spec": orjson.loads(edited)["spec"]})

    def _signal(self, key, name=None, **address):
        self._serial += 1
        data = {"signal": self._serial, "_private": 1}
        spec = {"workflowName": key.name, "name": name or self._rng.choice(("go", "approved")), "data": data}
        self._apply(manifest("WorkflowSignal", f"signal{self._serial}", spec | address, key.namespace))

    def on_status(self, life):
        """Each gate gets one answer, and only once it shows: a signal that is wrongly ignored leaves it stuck."""
        for frame, place in life.open_steps:
            names = next((names for kind, names in _ANSWERS.items() if kind in place.step), None)
            visit = f"{frame['seq']}.{life.retries}"
            if names and frame.get("parked") and (life.uid, visit) not in self._answered:
                self._answered.add((life.uid, visit))
                # Where gates are open side by side, an answer without an address could go to any of them.
                address = {} if life.plan.is_chain and not place.owner else {"workflowId": life.uid, "visit": visit}
                self._later(
                    self._rng.choice((0.001, 3)), partial(self._signal, **address), life.key, self._rng.choice(names)
                )
        has_failed = life.phase in (Phase.FAILED, Phase.CANCELLED) and (life.uid, life.retries) not in self._answered
        if has_failed and self._retry in self._moves and not (life.snapshot.origin.by and self._rng.random() < 0.85):
            self._answered.add((life.uid, life.retries))
            self._later(3, self._retry, life.key)

    def stop_meddling(self):
        self._is_done = True
        self._switch(Key(CRONS, NAMESPACE, "cron"), suspend=True)

    def supply_the_missing(self):
        """Stands in for what was deleted before its waiters saw it. Returns whether anything was."""
        version = self._store.version
        for each in (*self._scenario.runs, *self._scenario.others):
            spec = {"steps": [{"set": {"standIn": True}}], "input": {}}
            if each["kind"] != "CronWorkflow":
                self._apply(
                    each | {"spec": spec | ({"items": [0]} if "items" in each["spec"] else {"visibleTo": ["*"]})}
                )
        return self._store.version > version
