"""Faults that last: the API server refuses one run, kind or namespace, and everything else must go on."""

import asyncio
from math import inf

from latchwork.api.names import CHUNKS, GROUPS, JOBS, SIGNALS, TEMPLATES, WORKFLOWS
from latchwork.kube.api import ApiError
from latchwork.model.keys import Key
from sim.scenario import NAMESPACE, manifest

_ODDS = 0.25
# A request that hangs, until the client gives up.
_HANGS, _HANG_SECONDS = 0, 30
# Time for the storm's last outage and restart to end, and then for a bystander to finish and expire.
_SETTLE_SECONDS, _BYSTANDER_SECONDS = 20, 10
_VICTIM = Key(WORKFLOWS, NAMESPACE, "victim")


class LastingFault:
    """Begins during the storm and outlasts it. The promises at rest then show that everything has recovered."""

    def __init__(self, sim, focus, kinds=(GROUPS, CHUNKS, JOBS, SIGNALS, TEMPLATES)):
        self._sim, self._is_on = sim, False
        rng = sim.rng
        self._is_planned = bool(focus.lasting) if focus.theme else rng.random() < _ODDS
        self._status = rng.choice((403, 422, 500, 403, 422, 500, 429, _HANGS))
        self._scope = rng.choice(("run", "kind", "namespace", "namespace"))
        self._status, self._scope = focus.lasting or (self._status, self._scope)
        self._kind = rng.choice(kinds)
        self._spares_reads = self._status == 422 or rng.random() < 0.5
        self._message = "a lasting fault"
        if self._scope == "quota" or (self._status == 403 and not focus.lasting and rng.random() < 0.5):
            self._scope, self._kind, self._spares_reads, self._message = "kind", CHUNKS, True, "exceeded quota"
        # Some are mended while the operator is still working out what the refusals mean.
        self._refusals_left = rng.randint(2, 12) if self._status == 422 and rng.random() < 0.5 else inf
        if self._is_planned:
            sim.loop.call_later(10 * rng.random() ** 2, self._begin)

    def _begin(self):
        self._is_on = True
        self._sim.counts["lasting"] += 1
        self._sim.say(f"fault: HTTP {self._status} from now on for one {self._scope} (the kind would be {self._kind})")
        self._sim.store.create(_VICTIM, manifest("Workflow", _VICTIM.name, {"templateName": "leaf", "input": {}}))

    async def check(self, operator, key, is_write):
        """Raises the fault's error if the fault covers this request."""
        covers = {"run": key == _VICTIM, "kind": key.kind == self._kind, "namespace": key.namespace == NAMESPACE}
        if not (self._is_on and covers[self._scope]) or (self._spares_reads and not is_write):
            return
        self._refusals_left -= 1
        self._is_on = self._refusals_left > 0
        await asyncio.sleep(_HANG_SECONDS if self._status == _HANGS else self._sim.latency())
        if self._status == 429 and is_write:
            operator.queue.slow_down(key.namespace)
        raise ApiError(self._status, self._message)

    async def outlast_the_storm(self):
        if not self._is_planned:
            return
        await asyncio.sleep(_SETTLE_SECONDS)
        bystanders = [Key(WORKFLOWS, "elsewhere", "bystander")]
        if self._scope == "run" and self._spares_reads:
            bystanders.append(_VICTIM.sibling(WORKFLOWS, "bystander"))
        step = {"handler": "work", "args": {"key": "s0", "signs": True, "fate": "fine", "cleansUp": False}}
        for key in bystanders:
            spec = {"steps": [step], "ttlSecondsAfterFinished": 0}
            self._sim.store.create(key, manifest("Workflow", key.name, spec, key.namespace))
        await asyncio.sleep(_BYSTANDER_SECONDS)
        for key in bystanders:
            if left := self._sim.store.get(key):
                self._sim.fail("a fault stays where it is", f"{key} is still there, {left['status'].get('phase')}")
        self._is_on = False
        self._sim.say("the lasting fault ends")
