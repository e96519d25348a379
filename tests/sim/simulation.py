"""One schedule, from a seed."""

import asyncio
import logging
import random
import zlib
from collections import Counter
from dataclasses import replace

import orjson

from latchwork.api.names import CHUNKS, GROUPS, WORKFLOWS
from latchwork.controller.reconcile import drivers
from latchwork.engine.actions import branches
from latchwork.engine.group import lifecycle
from latchwork.engine.run import outputs
from latchwork.model import values
from latchwork.store import chunks, cluster
from latchwork.testing.loop import VirtualLoop
from latchwork.testing.store import Store
from sim.faults import Faults
from sim.focus import NO_FOCUS
from sim.lasting import LastingFault
from sim.leaks import leftovers
from sim.ledger import Ledger
from sim.operators import Operator
from sim.promises import Promises
from sim.scenario import Scenario
from sim.triggering import Triggers
from sim.user import User
from sim.workload import Workload

_EPOCH = 1_900_000_010
_STORMY_SECONDS, _CALM_SECONDS = 25, 120
_MAX_READINGS = 20_000


def shrink_limits():
    """So that a few hundred bytes take the paths that large values do. It changes this process for good."""
    values.MAX_INLINE_BYTES, values._MAX_ESCAPED_BYTES = 1000, 6000
    outputs._MAX_INLINE_BYTES = 400
    outputs.MAX_INLINE_BYTES = cluster.MAX_INLINE_BYTES = 1000
    values._MAX_HIDDEN_BYTES, lifecycle._SHARED_INPUT_BYTES, branches._MAX_INLINE_ATTEMPTS = 200, 300, 100
    chunks.CHUNK_BYTES, cluster._OWN_PART_BYTES, cluster._LEFT_INLINE_BYTES = 600, 500, 400
    cluster._PAGE_BYTES, cluster._VOLUME_BYTES, cluster._MAX_EXTENSION_LENGTH = 300, 1000, 2
    drivers._EXTEND_ABOVE = 1500


class _LaggingStore(Store):
    def __init__(self, sim):
        super().__init__(sim.clock)
        self._sim = sim

    def collect(self, key, uid):
        self._sim.loop.call_later(self._sim.rng.random(), super().collect, key, uid)


def _brief(status):
    return status and {name: value for name, value in status.items() if name not in ("conditions", "history")}


class Simulation(logging.Handler):
    def __init__(self, seed, trace=False, focus=NO_FOCUS):
        super().__init__(logging.ERROR)
        self.rng, self.loop, self._trace = random.Random(seed), VirtualLoop(), trace
        self.faults, self.counts, self.failure, self.digest = Faults.drawn(self.rng), Counter(), None, 0
        self._latency, self._down_until, self._operators = self.rng.choice((0.002, 0.02, 0.2)), 0, []
        self._read_at = self._readings = 0
        self.store, self.workload = _LaggingStore(self), Workload(self)
        self.ledger = Ledger(self.store, self.counts)
        self._set_the_scene(focus)
        self.store.watchers.append(self._on_event)

    def _set_the_scene(self, focus):
        scenario = Scenario(self.rng, focus)
        self.faults.crash_at_work = 0.4 if scenario.is_narrow else self.faults.crash_at_work
        self.faults = replace(self.faults, **focus.faults)
        self.promises, self.user = Promises(self), User(self, scenario, focus)
        self.lasting, self.triggers = LastingFault(self, focus), Triggers(self, focus)

    def clock(self):
        """Also ends a schedule that spins, as virtual time would never pass."""
        self._readings = self._readings + 1 if self._read_at == self.loop.time() else 0
        self._read_at = self.loop.time()
        if self._readings == _MAX_READINGS:
            self.fail("parked runs cost nothing", "the operator spins")
        return _EPOCH + self.loop.time()

    def latency(self):
        return self._latency * self.rng.random()

    @property
    def downtime_left(self):
        return max(0, self._down_until - self.loop.time())

    @property
    def is_down(self):
        return self.downtime_left > 0

    def strikes(self, fault):
        odds = getattr(self.faults, fault)
        if not odds or self.rng.random() >= odds:
            return False
        self.counts[fault] += 1
        self.say(f"fault: {fault}")
        return True

    def say(self, text):
        if self._trace:
            print(f"{self.loop.time():8.3f} {text}")

    @property
    def is_punctual(self):
        """Whether nothing has happened that makes an attempt at work lose time."""
        delays = ("clock_jump", "outage", "lasting", "refusal", "lost_reply", "late_write")
        return self.counts["operator"] == 1 and not any(self.counts[fault] for fault in delays)

    def hold(self, holds, promise, detail):
        if not holds:
            self.fail(promise, detail)

    def fail(self, promise, detail):
        self.failure = self.failure or (promise, str(detail))
        self.say(f"BROKEN: {promise}: {detail}")
        self._trace = False
        self.loop.stop()

    def emit(self, record):
        self.fail("no internal error", self.format(record))

    def _on_loop_error(self, _, context):
        if "never retrieved" not in context["message"]:
            logging.getLogger("latchwork").error(context["message"], exc_info=context.get("exception"))

    def _on_event(self, event, key, body):
        if key.kind in (WORKFLOWS, GROUPS):
            self.digest = zlib.crc32(body, self.digest)
        if self._trace:
            writer, body_ = self.ledger.writer, orjson.loads(body)
            shown = body_["spec"] if key.kind in (WORKFLOWS, GROUPS) and not writer else _brief(body_.get("status"))
            self.say(f"{self.store.version} {writer or 'user'}: {event} {key.kind} {key.name} {shown or ''}")
        self.promises.on_event(event, key, body)
        self.triggers.on_event(event, key, body)
        self.workload.on_event(event, key, body)
        for operator in self._operators:
            if feed := operator.feeds.get(key.kind):
                feed.on_event(event, key, body)

    def _start_operator(self):
        self.counts["operator"] += 1
        self._operators.append(Operator(self, f"operator {self.counts['operator']}"))

    def on_crash(self, operator):
        self.say(f"{operator} is gone")
        self._operators.remove(operator)
        self.loop.call_soon(self.user.on_crash)
        self.loop.create_task(operator.stop())
        if not self._operators:
            self.loop.call_later(self.rng.choice((0.01, 5)) * self.rng.random(), self._ensure_an_operator)

    def _ensure_an_operator(self):
        if not self._operators:
            self._start_operator()

    async def _live(self):
        self._start_operator()
        for _ in range(_STORMY_SECONDS):
            await asyncio.sleep(1)
            if len(self._operators) == 1 and self.strikes("rival"):
                self._start_operator()
            elif len(self._operators) > 1 and self.rng.random() < 0.2:
                self.rng.choice(self._operators).crash()
            if self._operators and self.strikes("clock_jump"):
                self.rng.choice(self._operators).skew += self.rng.choice((-20, -1, 1, 90))
            if self.strikes("outage"):
                self._down_until = self.loop.time() + 8 * self.rng.random()
        self.faults.end()
        self.user.stop_meddling()
        for rival in self._operators[1:]:
            rival.crash()
        await self.lasting.outlast_the_storm()
        await self._calm_down()

    async def _calm_down(self):
        await self._until_quiet()
        self.user.supply_the_missing()
        # Twice, since a timer may have been set by a clock that was minutes ahead.
        await self._until_quiet()
        # The runs that go on let others expire, which a selector at a later step does not hold.
        while self.user.supply_the_missing():
            await self._until_quiet()
        self.promises.at_rest()
        self.triggers.at_rest()
        for key in sorted(self.store.objects, key=lambda key: key.kind == CHUNKS):
            self.store.delete(key)
        await asyncio.sleep(_CALM_SECONDS)
        if leaked := leftovers(self._operators[0]):
            self.fail("no leak", leaked)

    async def _until_quiet(self):
        for _ in range(10):
            version = self.store.version
            await asyncio.sleep(_CALM_SECONDS)
            if version == self.store.version:
                return
        self.fail("parked runs cost nothing", "the writes never end")

    def run(self):
        logger = logging.getLogger("latchwork")
        logger.handlers, logger.propagate = [self], False
        self.loop.set_exception_handler(self._on_loop_error)
        story = self.loop.create_task(self._live())
        story.add_done_callback(lambda _: self.loop.stop())
        self.loop.run_forever()
        if story.done():
            story.result()
        outcome = self.failure
        self._trace, self.fail = False, lambda *_: None
        for operator in self._operators:
            operator.alive = False
            self.loop.create_task(operator.stop())
        self.loop.run_for(0)
        for task in asyncio.all_tasks(self.loop):
            task.cancel()
        self.loop.run_for(0)
        self.loop.close()
        self.counts["run"] = len(self.ledger.lives)
        return outcome
