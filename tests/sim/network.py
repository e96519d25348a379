"""What lies between one operator and the API server."""

from collections import deque

from latchwork.controller.jobs.cleanup import JOB_UID_LABEL
from latchwork.kube.api import ApiError
from latchwork.model.keys import Key
from latchwork.model.snapshot import parse_snapshot
from latchwork.testing.store import StoreApi
from sim.scenario import NAMESPACE


class FaultyApi(StoreApi):
    """A request that has been sent arrives, even if its sender has crashed or given up."""

    def __init__(self, sim, operator):
        super().__init__(sim.store)
        self._sim, self._operator = sim, operator

    async def call(self, request, written=None):
        sim = self._sim
        if not self._operator.survives():
            raise ApiError(0, "crashed")
        if written:
            await sim.lasting.check(self._operator, written, is_write=True)
        reply, delay = sim.loop.create_future(), sim.latency()

        def answer(result):
            if not reply.done():
                (reply.set_exception if isinstance(result, ApiError) else reply.set_result)(result)

        def arrive():
            if written and sim.strikes("meddling"):
                sim.user.meddle(written)
            sim.ledger.writer = self._operator
            try:
                result = request()
            except ApiError as error:
                result = error
            sim.ledger.writer = None
            sim.loop.call_later(
                sim.latency(), answer, ApiError(0, "timed out") if sim.strikes("lost_reply") else result
            )

        if sim.is_down or sim.strikes("refusal"):
            refusal = ApiError(sim.rng.choice((0, 429, 500)), "not now", sim.rng.randint(0, 1))
            sim.loop.call_later(delay, answer, refusal)
            if refusal.status == 429:
                self._operator.queue.slow_down(written.namespace if written else NAMESPACE)
        elif written and sim.strikes("late_write"):
            sim.loop.call_later(delay, answer, ApiError(0, "timed out"))
            sim.loop.call_later(delay + sim.rng.random(), arrive)
        else:
            sim.loop.call_later(delay, arrive)
        return await reply

    async def create(self, key, manifest):
        if self._operator.alive:
            self._sim.promises.on_create(self._operator, key, manifest)
        await super().create(key, manifest)

    async def get(self, key, metadata_only=False):
        await self._sim.lasting.check(self._operator, key, is_write=False)
        return await super().get(key, metadata_only)

    async def list(self, kind, namespace, *, labels="", **options):
        await self._sim.lasting.check(self._operator, Key(kind, namespace, ""), is_write=False)
        listed = await super().list(kind, namespace, **options)
        label, _, value = labels.partition("=")
        return [body for body in listed if label != JOB_UID_LABEL or body["metadata"]["labels"][label] == value]


class Feed:
    """The watch of one kind. Only an ordered one keeps the order between different objects."""

    def __init__(self, sim, operator, kind, ordered):
        self._sim, self._operator, self._kind, self._ordered = sim, operator, kind, ordered
        self._lines = None
        self.listed_at = None
        sim.loop.call_later(sim.latency(), self._list)

    def _list(self):
        self._lines, listed, version = {}, self._sim.store.list(self._kind), self._sim.store.version
        self._send(None, lambda: self._take_list(listed, version))

    def _take_list(self, listed, version):
        self._operator.cache.replace(self._kind, None, [parse_snapshot(self._kind, body) for body in listed])
        if self.listed_at is None:
            self.listed_at = version
            self._operator.on_listed()

    def on_event(self, event, key, body):
        if self._lines is None:
            return
        if self._sim.is_down or self._sim.strikes("relist"):
            self._lines = None
            self._sim.loop.call_later(self._sim.downtime_left + 4 * self._sim.rng.random(), self._list)
        else:
            is_apart = not self._ordered and not self._lines.get(None)
            self._send(key if is_apart else None, lambda: self._operator.take(event, key, body))

    def _send(self, line_name, deliver):
        line = self._lines.setdefault(line_name, deque())
        line.append(deliver)
        if len(line) == 1:
            self._deliver_later(self._lines, line)

    def _deliver_later(self, lines, line):
        sim = self._sim
        delay = 3 * sim.rng.random() ** 2 if sim.strikes("lag") else sim.latency() / 2
        sim.loop.call_later(delay, self._deliver, lines, line)

    def _deliver(self, lines, line):
        if lines is self._lines and self._operator.alive:
            for _ in range(self._sim.rng.randint(1, len(line))):
                line.popleft()()
            if line:
                self._deliver_later(lines, line)
