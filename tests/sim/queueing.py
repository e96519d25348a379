"""Schedules about queues: the same operator, network and faults, with runs and promises of their own.

The promises are judged by the calls that are made and the phases that are stored, and never by the stored places.
The limits are promised for one operator at a time, by its clock. So a rival's calls are not judged, and a jump of the
clock forgets the earlier starts. After the faults, a second batch of runs must keep every limit again.
"""

import asyncio
import logging
import random
import zlib
from collections import Counter, defaultdict
from contextlib import suppress
from types import SimpleNamespace

import orjson

from latchwork.api.names import QUEUES, TEMPLATES, WORKFLOWS
from latchwork.api.phases import FINAL
from latchwork.engine.effects import Failed, Succeeded
from latchwork.kube.api import ApiError
from latchwork.model.keys import Key
from latchwork.testing.loop import VirtualLoop
from latchwork.testing.store import Store
from sim.faults import Faults
from sim.focus import NO_FOCUS
from sim.lasting import LastingFault
from sim.leaks import leftovers
from sim.scenario import NAMESPACE, manifest
from sim.simulation import Simulation

_KINDS = {QUEUES: "WorkflowQueue", TEMPLATES: "WorkflowTemplate", WORKFLOWS: "Workflow"}
_PER = 3
_WORK, _CALLS = {"handler": "work"}, {"name": "calls", "key": "state.key"}


def _nothing(*_):
    pass


class QueueSimulation(Simulation):
    """`calls` is a queue of actions, `runs` one of runs, `latest` supersedes, and `nest` holds parents and children."""

    def __init__(self, seed, trace=False, focus=None):
        logging.Handler.__init__(self, logging.ERROR)
        self.rng, self.loop, self._trace = random.Random(seed), VirtualLoop(), trace
        self.faults, self.counts, self.failure, self.digest = Faults.drawn(self.rng), Counter(), None, 0
        self._read_at = self._readings = 0
        self._latency, self._down_until, self._operators = self.rng.choice((0.002, 0.02, 0.2)), 0, []
        self.store, self.ledger = Store(self.clock), SimpleNamespace(writer=None, lives={})
        self.workload, self.lasting = (
            SimpleNamespace(call=self._call),
            LastingFault(self, NO_FOCUS, kinds=(QUEUES,)),
        )
        self.promises = SimpleNamespace(on_action=self._on_action, on_create=_nothing)
        self.user = SimpleNamespace(on_crash=_nothing, stop_meddling=_nothing, meddle=self._meddle)
        self.store.watchers.append(self._on_event)
        # By queue and key, where the key None stands for the whole queue.
        self._holders, self._starts = defaultdict(set), defaultdict(list)
        self._order, self._touched, self._parents = [], set(), self.rng.randint(0, 3)
        self._specs = {name: self._limits() | {"perKey": self._limits()} for name in ("calls", "runs")}
        self._specs |= {"latest": {}, "nest": {"concurrency": self.rng.randint(1, 4)}}
        # The operator that a rival has joined, the operator of each task that makes calls, and the clock of the starts.
        self._incumbent, self._callers, self._clock = None, {}, None

    def _start_operator(self):
        """A rival may find the Lease at work, and then takes over in the instant that the leader stops."""
        if self._operators and self.rng.random() < 0.5:
            self.counts["handover"] += 1
            self._operators[0].crash()
        elif self._operators:
            self._incumbent = self._incumbent or self._operators[0]
        super()._start_operator()

    def _on_action(self, operator, _):
        self._callers[asyncio.current_task()] = operator

    def _is_judged(self, operator, queue):
        """Beside a rival, an operator answers only for its own calls. Whole runs are begun by either."""
        return self._incumbent is None or (operator is self._incumbent and queue == "calls")

    def _limits(self):
        rate = {"count": self.rng.choice((1, 2, 3, 10)), "per": f"{_PER}s"}
        limits = {"concurrency": self.rng.randint(1, 3), "rate": rate}
        return {name: limit for name, limit in limits.items() if self.rng.random() < 0.6}

    def _create(self, kind, name, spec):
        if not self.store.get(key := Key(kind, NAMESPACE, name)):
            self.store.create(key, manifest(_KINDS[kind], name, spec))

    def _patch(self, kind, name, **spec):
        with suppress(ApiError):
            self.store.patch(Key(kind, NAMESPACE, name), None, {"spec": spec})

    def _run_spec(self):
        rng = self.rng
        use = _CALLS | {"priority": rng.randint(0, 1)}
        action = _WORK | {"queue": use}
        each = {"forEach": {"itemsFrom": "items", "parallelism": 3, **_WORK, "queue": use | {"key": "item"}}}
        graph = [action | {"name": name, "needs": []} for name in "ab"]
        steps = rng.choice(([action], [action, _WORK], [each], [{"parallel": [action, action]}], graph, [_WORK]))
        spec = {"steps": steps, "input": {"key": rng.choice("xy"), "items": rng.choices("xyz", k=5)}}
        by_run = {"queue": use | {"name": "runs"}} | rng.choice(({}, {"finally": [_WORK]}))
        latest = {"queue": {"name": "latest", "key": "state.key", "supersede": True}}
        latest["steps"] = [step | {"compensate": _WORK} for step in steps]
        return spec | rng.choice(({}, {}, by_run, by_run, latest))

    def _plan(self):
        rng, later = self.rng, self.loop.call_later
        for name, spec in self._specs.items():
            later(rng.choice((0, 0, 8 * rng.random())), self._create, QUEUES, name, spec)
        self._create(TEMPLATES, "child", {"queue": {"name": "nest"}, "steps": [_WORK]})
        self._create(TEMPLATES, "leaf", {"steps": [{"set": {"key": "x"}}, _WORK | {"queue": _CALLS}]})
        for number in range(self._parents):
            parent = {"queue": {"name": "nest"}, "steps": [{"runWorkflow": {"templateName": "child"}}]}
            later(rng.random(), self._create, WORKFLOWS, f"parent{number}", parent)
        for number in range(rng.randint(4, 12)):
            later(10 * rng.random() ** 2, self._create, WORKFLOWS, f"run{number}", self._run_spec())
            later(20 * rng.random(), self._meddle, Key(WORKFLOWS, NAMESPACE, f"run{rng.randrange(16)}"))
        later(20 * rng.random(), self._meddle, Key(QUEUES, NAMESPACE, rng.choice(("calls", "runs"))))

    def _meddle(self, key):
        rng, later = self.rng, lambda undo: self.loop.call_later(4 * self.rng.random(), undo)
        if not (body := self.store.get(key)):
            return
        if key.kind == QUEUES and key.name in ("calls", "runs"):
            spec = self._specs[key.name]
            # A queue that is made anew knows nothing of earlier starts.
            if "rate" not in spec and "rate" not in spec["perKey"] and rng.random() < 0.5:
                self.store.delete(key)
                later(lambda: self._create(QUEUES, key.name, spec))
            else:
                self._patch(QUEUES, key.name, **rng.choice(({"paused": True}, {"concurrency": 1})))
                later(lambda: self._patch(QUEUES, key.name, paused=False, concurrency=spec.get("concurrency")))
        elif key.kind == WORKFLOWS and key.name.startswith("run"):
            self._touched.add(key.name)
            retry = {"retryGeneration": body["spec"].get("retryGeneration", 0) + 1}
            if change := rng.choice(({"cancel": True}, {"suspend": True}, retry, retry, None)):
                self._patch(WORKFLOWS, key.name, **change)
                later(lambda: self._patch(WORKFLOWS, key.name, suspend=False))
            else:
                self.store.delete(key)

    def _scopes(self, queue, key):
        spec = self._specs[queue]
        per_key = {"concurrency": 1} if queue == "latest" else spec.get("perKey", {})
        return ((queue, None), spec), ((queue, key), per_key)

    def _take(self, operator, queue, key, holder):
        if not self._is_judged(operator, queue):
            return
        for scope, limits in self._scopes(queue, key):
            holders = self._holders[scope]
            holders.add(holder)
            is_within = len(holders) <= limits.get("concurrency", len(holders))
            self.hold(is_within, "never more holders than concurrency", f"{scope} has {sorted(holders)}")

    def _leave(self, holder):
        for holders in self._holders.values():
            holders.discard(holder)

    def _start(self, operator, queue, key):
        if not self._is_judged(operator, queue):
            return
        if (operator, operator.skew) != self._clock and self.counts["clock_jump"]:
            self._starts.clear()
        self._clock = operator, operator.skew
        self.counts["start"] += 1
        for scope, limits in self._scopes(queue, key):
            now = self.loop.time()
            starts = self._starts[scope] = [at for at in self._starts[scope] if at > now - _PER + 0.001] + [now]
            is_within = "rate" not in limits or len(starts) <= limits["rate"]["count"]
            self.hold(is_within, "never more starts than rate", f"{scope} has starts at {starts}")

    async def _call(self, effect, note):
        name, use = effect.request["workflow"]["name"], effect.action.queue
        operator = self._callers.pop(asyncio.current_task())
        if name.startswith("ranked"):
            self._order.append(name)
            return Succeeded({})
        run = self.store.get(Key(WORKFLOWS, NAMESPACE, name))
        if run and "queue" in run["spec"] and run.get("status", {}).get("phase") not in FINAL:
            self._take(operator, run["spec"]["queue"]["name"], run["spec"].get("input", {}).get("key", ""), name)
        key, holder = (
            use and effect.request.get("item", effect.state.data["key"]),
            f"{operator}/{name}/{effect.attempt_id}",
        )
        try:
            while True:
                if use:
                    await effect.before_call()
                    self._take(operator, use.name, key, holder)
                    self._start(operator, use.name, key)
                await asyncio.sleep(self.rng.choice((0.01, 1, 3)) * self.rng.random())
                # The worker was busy, and is called again.
                if self.rng.random() > 0.15:
                    break
        finally:
            self._leave(holder)
        fails = name.startswith("run") and self.rng.random() < 0.15
        return Failed("StepFailed", "made to fail", self.rng.random() < 0.5) if fails else Succeeded({})

    def _on_event(self, event, key, body):
        self.digest, stored, writer = zlib.crc32(body, self.digest), orjson.loads(body), self.ledger.writer
        status = stored.get("status", {})
        self.say(f"{writer or 'user'}: {event} {key.name} {status if writer else stored['spec']}")
        if key.kind == WORKFLOWS:
            had_begun, self.ledger.lives[key.name] = self.ledger.lives.get(key.name), "startedAt" in status
            is_start = "startedAt" in status and not had_begun and writer.alive
            if is_start and stored["spec"].get("queue", {}).get("name") == "runs":
                self._start(writer, "runs", stored["spec"]["input"]["key"])
            if event == "DELETED" or status.get("phase") in FINAL:
                self._leave(key.name)
            if status.get("reason") == "Deadlock":
                self.counts["deadlock"] += 1
                may = key.name.startswith("parent") and self._parents >= self._specs["nest"]["concurrency"]
                self.hold(may, "no false deadlock", f"{key.name}: {status['message']}")
        for operator in self._operators:
            if feed := operator.feeds.get(key.kind):
                feed.on_event(event, key, body)

    async def _live(self):
        self._plan()
        await super()._live()

    async def _calm_down(self):
        await self._check_at_rest()
        self._incumbent = None
        for number in range(3):
            self._create(WORKFLOWS, f"calm{number}", self._run_spec())
        await self._check_at_rest()
        await self._check_order()
        for key in list(self.store.objects):
            with suppress(ApiError):
                self.store.delete(key)
        await asyncio.sleep(120)
        if leaked := leftovers(self._operators[0]):
            self.fail("no leak", leaked)

    async def _check_at_rest(self):
        await self._until_quiet()
        for queue in self.store.list(QUEUES):
            is_empty = (queue["status"]["active"], queue["status"]["waiting"]) == (0, 0)
            promise = "no missed deadlock" if queue["metadata"]["name"] == "nest" else "no place lost"
            self.hold(is_empty, promise, f"{queue['metadata']['name']} has {queue['status']}")
        for run in self.store.list(WORKFLOWS):
            name, status = run["metadata"]["name"], run["status"]
            self.hold(status["phase"] in FINAL, "no waiter starved", f"{name}: {status.get('message')}")
            may_stop = name in self._touched or run["spec"].get("queue", {}).get("supersede")
            self.hold(may_stop or status["phase"] != "Cancelled", "only supersede cancels", name)

    async def _check_order(self):
        """A line keeps its holder and its order across a change of operator."""
        self._operators[0].skew = 0
        self._create(QUEUES, "ranked", {"concurrency": 1})
        holder = {"queue": {"name": "ranked", "priority": -1}, "steps": [{"delay": "25s"}, _WORK]}
        self._create(WORKFLOWS, "ranked-holder", holder)
        await asyncio.sleep(2)
        priorities = {f"ranked{number}": self.rng.randint(0, 1) for number in self.rng.sample(range(5), 5)}
        is_by_run = self.rng.random() < 0.5
        for name, priority in priorities.items():
            use = {"queue": {"name": "ranked", "key": "run.name", "priority": priority}}
            self._create(WORKFLOWS, name, {"steps": [_WORK]} | use if is_by_run else {"steps": [_WORK | use]})
            await asyncio.sleep(2)
        self._operators[0].crash()
        await self._until_quiet()
        wanted = sorted(priorities, key=lambda name: -priorities[name])
        self.hold(self._order == ["ranked-holder", *wanted], "no waiter starved", self._order)
