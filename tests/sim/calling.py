"""Schedules of long calls on two pods of the real worker, under the simulator's faults: `python -m sim --calls`."""

import asyncio
import logging
from collections import Counter

import orjson

from latchwork import Worker
from latchwork.api.names import API_VERSION, WORKFLOWS
from latchwork.channels.channel import Closure, pair
from latchwork.controller.workers.backlog import Backlog
from latchwork.controller.workers.call_loop import call_until_answered
from latchwork.controller.workers.channel_calls import AttemptCalls
from latchwork.model.keys import Key
from latchwork.worker.calls import Calls
from sim.scenario import NAMESPACE
from sim.spending import SpendingSimulation

RUN = Key(WORKFLOWS, NAMESPACE, "run")
PAGES, PAGES_PER_ATTEMPT, ITEMS = 8, 5, [1, 2, 3]
CALL = {"handler": "read", "retry": {"attempts": 50, "backoff": "100ms", "maxBackoff": "1s"}}
STEPS = [CALL, {"forEach": {"itemsFrom": "items", "parallelism": 2, **CALL}}]


class CallSimulation(SpendingSimulation):
    """A simulation in which `_Reading` is the user, the network to the worker and the judge."""

    def _set_the_scene(self, focus):
        logging.getLogger("latchwork.worker").disabled = True
        self.faults.crash_at_work, self.faults.rival = 0.2, self.rng.choice((0, 0, 0.3))
        self.workload = self.promises = self.user = self.lasting = self.triggers = _Reading(self)


class _Pod:
    def __init__(self, sim, handler):
        worker = Worker()
        worker.handler(handler, name="read")
        self.calls, self._sim = Calls(worker, sim.loop), sim
        self._channels, self._tasks = [], []

    def open(self, operator, first, *body):
        near, far = pair(self._sim.loop, self._sim.loop)
        self._channels.append((operator, near, far))
        self._tasks.append(self._sim.loop.create_task(self._serve(far)))
        near.post(first, *body)
        return near

    async def _serve(self, channel):
        await self.calls.serve(channel, await channel.receive())

    def disconnect(self, operator=None):
        for owner, *ends in self._channels:
            for end in ends if operator in (None, owner) else ():
                self._sim.loop.call_soon(end.on_closed, Closure.LOST, "cut")

    def die(self):
        for _, near, far in self._channels:
            near.on_closed(Closure.LOST, "killed")
            far.on_closed("Killed", "")
        self.calls.drain()


class _Network:
    """One operator's channels to the pods."""

    def __init__(self, reading, operator):
        self._reading, self._operator = reading, operator

    async def open(self, namespace, worker, first, *body):
        return self._reading.sim.rng.choice(self._reading.pods).open(self._operator, first, *body)

    async def resume(self, namespace, worker, key):
        sim = self._reading.sim
        # Rivals that miss each other's calls run an action twice, and each of them has saves of its own.
        if sim.counts["rival"] and sim.rng.random() < 0.5:
            return None
        for pod in self._reading.pods:
            if key in pod.calls.held():
                sim.counts["picked_up"] += 1
                return pod.open(self._operator, {"type": "resume", "id": key})
        return None


class _Reading:
    """Each action reads some pages and saves after each one. An attempt fails before it has read them all."""

    def __init__(self, sim):
        self.sim, self._operator, self._operators = sim, None, set()
        self.pods = [_Pod(sim, self._read) for _ in range(2)]
        self._kills_pods = sim.rng.random() < 0.3
        # The highest page that a status has had, by frame and branch, and how often each attempt was started.
        self._stored, self._starts = Counter(), Counter()
        spec = {"input": {"items": ITEMS}, "steps": STEPS}
        manifest = {"apiVersion": API_VERSION, "kind": "Workflow", "metadata": {"name": RUN.name}, "spec": spec}
        sim.loop.call_soon(sim.store.create, RUN, manifest)

    def on_action(self, operator, effect):
        self._operator = operator
        self._operators.add(operator)

    async def call(self, effect, note):
        calls = AttemptCalls(_Network(self, self._operator), effect, note)
        return await call_until_answered(effect, calls.call, note, Backlog(), is_resumed=await calls.resume())

    async def _read(self, context):
        sim, action, first = self.sim, (1 if context.index is None else 2, context.index or 0), context.saved or 0
        self._starts[action, context.attempt] += 1
        # A rival may start a call on what it knew before another operator's write.
        if not sim.counts["rival"]:
            sim.hold(first >= self._stored[action], "a call gets the last value stored", (action, first))
        context.spend(calls=1)
        for page in range(first + 1, min(first + PAGES_PER_ATTEMPT, PAGES) + 1):
            await asyncio.sleep(2 * sim.rng.random())
            context.save(page)
            context.progress("reading", done=page, total=PAGES)
            self._meddle()
        if (context.saved or 0) < PAGES:
            raise RuntimeError("there is more to read")

    def _meddle(self):
        sim, index = self.sim, self.sim.rng.randrange(2)
        if sim.rng.random() < 0.05:
            sim.counts["cut"] += 1
            self.pods[index].disconnect()
        elif self._kills_pods and sim.rng.random() < 0.05:
            sim.counts["pod_killed"] += 1
            self.pods[index].die()
            self.pods[index] = _Pod(sim, self._read)

    def on_crash(self):
        for operator in [operator for operator in self._operators if not operator.alive]:
            self._operators.remove(operator)
            for pod in self.pods:
                pod.disconnect(operator)

    def on_event(self, event, key, body):
        if key != RUN or event == "DELETED":
            return
        checkpoint = orjson.loads(orjson.loads(body)["status"].get("checkpoint", "{}"))
        for name, value in checkpoint.get("values", {}).items():
            for branch, (_, text) in value["inline"].items() if name.endswith(".saved") else ():
                action = int(name.split(".")[1]), int(branch)
                self.sim.hold(int(text) >= self._stored[action], "a save never goes backwards", (action, text))
                self._stored[action] = int(text)
                self.sim.counts["save"] += 1

    def at_rest(self):
        sim, status = self.sim, self.sim.store.get(RUN)["status"]
        sim.hold(status["phase"] == "Completed", "every run ends", status.get("message"))
        sim.hold(not any(pod.calls.held() for pod in self.pods), "a worker keeps no call for ever", "")
        if not (sim.counts["rival"] or sim.counts["pod_killed"]):
            sim.hold(set(self._starts.values()) == {1}, "a restart repeats no call", self._starts)
            sim.hold(len(self._starts) == 2 * (1 + len(ITEMS)), "a restart uses no attempt", self._starts)
            sim.hold(status["spent"] == {"calls": str(len(self._starts))}, "each call counts once", status["spent"])

    def _ignore(self, *_):
        pass

    async def _pass(self, *_, **__):
        pass

    on_create = meddle = stop_meddling = supply_the_missing = _ignore
    check = outlast_the_storm = _pass
