"""The people in a schedule of functions: they start runs, send signals, and cancel, suspend and retry."""

import orjson

from latchwork.api.names import SIGNALS, WORKFLOWS
from latchwork.api.phases import Phase
from latchwork.model.keys import Key
from sim.functions.programs import DEPENDENCY
from sim.scenario import NAMESPACE, manifest

# How often a run is retried once the faults have ended. Each retry mends the `broken` steps of one more child.
_LAST_RETRIES = 8


class User:
    def __init__(self, sim, focus):
        self._sim, self._store, rng = sim, sim.store, sim.rng
        self.roots = {f"run{number}": program for number, program in enumerate(sim.programs.roots)}
        self._moves = rng.sample((self._cancel, self._suspend, self._retry, self._retry), rng.randint(0, 3))
        self._moves = [getattr(self, f"_{name}") for name in focus.moves] or self._moves
        self._answered, self._held_back, self._last_retries = set(), [], 0
        # How many signals come only once their functions have been parked for minutes.
        self._patience = focus.odds.get("patience", rng.choice((0, 0.5)))
        for name, program in self.roots.items():
            spec = {"steps": [{"function": "interpret"}], "input": {"program": program}}
            self._later(1, self._create, WORKFLOWS, name, spec | {"compensateOnFailure": rng.random() < 0.15})
        self._later(15, self._create, WORKFLOWS, DEPENDENCY, {"steps": [{"set": {"ready": True}}]})
        for _ in range(rng.randint(0, 4)):
            self._later(20, self.meddle, None)

    def _later(self, at_most, action, *args):
        self._sim.loop.call_later(at_most * self._sim.rng.random(), action, *args)

    def _create(self, plural, name, spec):
        kind = "Workflow" if plural == WORKFLOWS else "WorkflowSignal"
        self._store.create(Key(plural, NAMESPACE, name), manifest(kind, name, spec))

    def meddle(self, written):
        keys = [key for key in self._store.objects if key.kind == WORKFLOWS and key.name in self.roots]
        if keys and self._moves:
            self._sim.rng.choice(self._moves)(written if written in keys else self._sim.rng.choice(keys))

    def _switch(self, key, spec):
        self._sim.say(f"the user gives {key.name} {spec}")
        self._store.patch(key, None, {"spec": spec})

    def _cancel(self, key):
        if self._sim.rng.random() < 0.5:
            self._switch(key, {"cancel": True})

    def _suspend(self, key):
        self._switch(key, {"suspend": True})
        self._later(6, self._switch, key, {"suspend": False})

    def _retry(self, key):
        self._switch(key, {"retryGeneration": self._store.get(key)["spec"].get("retryGeneration", 0) + 1})

    def on_event(self, event, key, body):
        """Each wait for a signal gets one, and only once it shows: a signal that is wrongly ignored leaves it stuck."""
        if key.kind != WORKFLOWS or event == "DELETED":
            return
        run = orjson.loads(body)
        log = self._sim.logs.of(run["metadata"]["uid"])
        for frame in log.checkpoint.get("frames", ()):
            wait = orjson.loads(frame.get("call", {}).get("step", "{}")).get("waitForSignal")
            if wait and frame.get("parked") and self._is_new(key, frame["seq"], log.retries):
                spec = {"workflowName": key.name, "name": wait["name"], "data": {"signal": len(self._answered)}}
                signal = SIGNALS, f"signal{len(self._answered)}", spec
                if self._sim.rng.random() < self._patience:
                    self._held_back.append(signal)
                else:
                    self._later(self._sim.rng.choice((0.001, 5)), self._create, *signal)
        has_failed = run["status"].get("phase") == Phase.FAILED and key.name in self.roots
        if has_failed and self._retry in self._moves and self._is_new(key, None, log.retries):
            self._later(3, self._retry, key)
            if self._cancel in self._moves:
                self._later(5, self.meddle, key)

    def _is_new(self, *occasion):
        is_new = occasion not in self._answered
        self._answered.add(occasion)
        return is_new

    def on_crash(self):
        if self._sim.rng.random() < 0.3:
            self.meddle(None)

    def stop_meddling(self):
        self._moves = []
        self._sim.pods.stop_meddling()

    def is_left_to_complete(self, run):
        """Whether retries must bring the run to its end. A child that has compensated cannot come back."""
        has_undone = self._sim.counts["undone"] or run["spec"]["compensateOnFailure"]
        return not (run["spec"].get("cancel") or has_undone)

    def supply_the_missing(self):
        """Sends the signals that were held back, and retries what has failed. Returns whether there was anything."""
        self._sim.promises.while_parked()
        version, signals, self._held_back = self._store.version, self._held_back, []
        for signal in signals:
            self._sim.counts["long_wait"] += 1
            self._create(*signal)
        for key in (Key(WORKFLOWS, NAMESPACE, name) for name in self.roots):
            run = self._store.get(key)
            can_go_on = run["status"].get("phase") == Phase.FAILED and not run["spec"]["compensateOnFailure"]
            if can_go_on and self._last_retries < _LAST_RETRIES * len(self.roots):
                self._last_retries += 1
                self._retry(key)
        return self._store.version > version
