"""One life of an operator: the real controller, from its first list to its crash."""

import asyncio

from latchwork.controller.controller import Controller
from latchwork.controller.process import WATCHED
from latchwork.controller.scheduling.timers import Timers
from latchwork.model.keys import resource_kind
from latchwork.testing.controller import InMemoryController
from sim.network import FaultyApi, Feed

GATES = resource_kind("v1", "ConfigMap")


class Operator(InMemoryController):
    timers_type = Timers

    def __init__(self, sim, name):
        self._name = name
        self._sim, self.alive, self.skew = sim, True, 0.0
        super().__init__(FaultyApi(sim, self), sim.workload.call, lambda: sim.clock() + self.skew)
        kinds = {watched.kind: watched.ordered for watched in WATCHED} | {GATES: True}
        self.feeds = {kind: Feed(sim, self, kind, ordered) for kind, ordered in kinds.items()}

    def __str__(self):
        return self._name

    def on_listed(self):
        if all(feed.listed_at is not None for feed in self.feeds.values()):
            self.start()

    def knows(self, fact):
        """Whether it must. What a rival or a late write has stored since its list may have yet to reach it."""
        return fact.writer is self or fact.version <= self.feeds[fact.kind].listed_at

    async def _perform(self, effect, note):
        if not self.survives():
            await asyncio.Future()
        if effect.log_only:
            return await Controller._perform(self, effect, note)
        self._sim.say(f"{self} starts {effect.request}")
        self._sim.promises.on_action(self, effect)
        if self._sim.strikes("crash_at_work"):
            self._sim.loop.call_later(self._sim.rng.choice((0.001, 0.1, 1)) * self._sim.rng.random(), self.crash)
        return await Controller._perform(self, effect, note)

    def survives(self):
        if self.alive and self._sim.strikes("crash"):
            self.crash()
        return self.alive

    def crash(self):
        if self.alive:
            self.alive = False
            self._sim.on_crash(self)
