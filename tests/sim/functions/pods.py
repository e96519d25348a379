"""Two pods of the real worker, and the connections to them, on which messages take time and are lost with a cut."""

from collections import deque
from contextlib import suppress

from latchwork import Flow, Worker, current_context
from latchwork.channels.channel import Channel, ChannelClosed, Closure
from latchwork.worker.functions.host import Host
from latchwork.worker.functions.server import FunctionServer
from sim.functions.interpreter import Interpreter

_GRACE_SECONDS = 2


class _Wire:
    """One direction of a channel."""

    is_draining = False

    def __init__(self, sim, operator):
        self._sim, self._operator, self._in_flight = sim, operator, deque()
        self.peer = None

    def write(self, number, pieces):
        self._sim.say(f"{self._operator} and a pod: {pieces[0][:300].decode()}")
        self._carry(self.peer.on_message, b"".join(pieces))

    def write_close(self, number, reason, detail):
        self._sim.say(f"{self._operator} and a pod: closed as {reason}")
        self._carry(self.peer.on_closed, reason, detail)

    def _carry(self, *delivery):
        if self._operator.alive:
            self._in_flight.append(delivery)
            self._sim.loop.call_later(self._sim.latency() / 4, self._deliver)

    def _deliver(self):
        receive, *arguments = self._in_flight.popleft()
        receive(*arguments)

    async def wait_for_room(self):
        pass

    def on_read(self, size):
        pass


class _Pod:
    def __init__(self, sim, concurrency):
        self._sim, self._worker, self.is_alive = sim, Worker(concurrency=concurrency), True
        self.server = FunctionServer(self._worker, Host(self._worker.runner, sim.loop))
        self._channels, self._executions = {}, 0

        @self._worker.function
        async def interpret(flow: Flow, state):
            sim.counts["execution"] += 1
            self._executions += 1
            try:
                return await Interpreter(sim, self, flow, current_context().workflow.uid).run(state["program"])
            finally:
                self._executions -= 1

        self.function = interpret

    def open(self, operator, first, *body):
        outward, inward = _Wire(self._sim, operator), _Wire(self._sim, operator)
        inward.peer, outward.peer = near, far = Channel(outward), Channel(inward)
        task = self._sim.loop.create_task(self._serve(far))
        self._channels[task] = operator, near, far
        task.add_done_callback(self._on_served)
        near.post(first, *body)
        return near

    async def _serve(self, channel):
        with suppress(ChannelClosed):
            first = await channel.receive()
            await (self.server.await_cancel if first["type"] == "resume" else self.server.serve)(channel, first)

    def _on_served(self, task):
        del self._channels[task]
        if not task.cancelled():
            task.result()

    def disconnect(self, operator=None):
        for owner, *ends in self._channels.values():
            for end in ends if operator in (None, owner) else ():
                end.on_closed(Closure.LOST, "cut")

    def die(self):
        self.is_alive = False
        for _, near, far in self._channels.values():
            near.on_closed(Closure.LOST, "killed")
            far.on_closed("Killed", "")

    @property
    def holdings(self):
        held = self.server.executions(), self._executions, len(self._channels), self._worker.running
        return {name: it for name, it in zip(("sessions", "code", "channels", "steps"), held, strict=True) if it}


class Pods:
    """The worker's Deployment. A pod that is killed or told to stop is replaced at once."""

    def __init__(self, sim):
        rng, self._sim = sim.rng, sim
        self._concurrency = rng.choice((1, 100, 100))
        self._ready, self._stopping = [_Pod(sim, self._concurrency) for _ in range(2)], []
        self._faults = rng.sample((self._cut, self._kill, self._roll), rng.randint(0, 3))
        self._odds = rng.choice((0.03, 0.15))
        for _ in range(rng.randint(0, 4)):
            sim.loop.call_later(20 * rng.random(), self._strike)

    def __iter__(self):
        return (pod for pod in self._ready + self._stopping if pod.is_alive)

    def _holder(self, key):
        return next((pod for pod in self if pod.server.holds(key)), None)

    async def open(self, operator, namespace, worker, first, *body, key=""):
        if pod := self._holder(key):
            self._sim.counts["picked_up"] += 1
        return (pod or self._sim.rng.choice(self._ready)).open(operator, first, *body)

    async def cancel(self, operator, namespace, worker, key, reason):
        if pod := self._holder(key):
            pod.open(operator, {"type": "resume", "id": key}).close(reason)

    def meddle(self):
        """Called as a step begins, so that faults fall where much is going on."""
        rng = self._sim.rng
        if rng.random() < self._odds:
            self._sim.loop.call_later(rng.choice((0.001, 0.1, 1)) * rng.random(), self._strike)

    def stop_meddling(self):
        self._faults = []

    def _strike(self):
        if self._faults:
            fault = self._sim.rng.choice(self._faults)
            self._sim.counts[f"pod{fault.__name__}"] += 1
            self._sim.say(f"fault: pod{fault.__name__}")
            fault(self._sim.rng.randrange(2))

    def _cut(self, index):
        self._ready[index].disconnect()

    def _kill(self, index):
        self._replace(index).die()

    def _roll(self, index):
        pod = self._replace(index)
        self._stopping.append(pod)
        pod.server.drain()
        self._sim.loop.call_later(_GRACE_SECONDS, pod.die)

    def _replace(self, index):
        old, self._ready[index] = self._ready[index], _Pod(self._sim, self._concurrency)
        return old
