"""Schedules of one tree that spends, under the simulator's faults. `python -m sim --spending` runs them."""

import asyncio
from collections import Counter
from decimal import Decimal

import orjson

from latchwork.api.amounts import read_header
from latchwork.api.names import API_VERSION, TEMPLATES, WORKFLOWS
from latchwork.engine.effects import Failed, Succeeded
from latchwork.model.family.spending import Spend
from latchwork.model.keys import Key
from sim.scenario import NAMESPACE
from sim.simulation import Simulation

ROOT = Key(WORKFLOWS, NAMESPACE, "root")
PRICE = Decimal("0.1")
CALL = {"handler": "think", "retry": {"attempts": 5, "backoff": "100ms"}}
LEAF = {"runWorkflow": {"templateName": "leaf"}}
# Each step of the root, with the number of attempts that it takes. Every action's first attempt fails.
STEPS = (
    (CALL, 2),
    (LEAF, 2),
    ({"runWorkflow": {"templateName": "middle"}}, 6),
    ({"forEach": {"itemsFrom": "items", "resultKey": "out", "parallelism": 1, **CALL}}, 4),
)
MEMBERS = [
    {"startWorkflows": {"templateName": "leaf", "itemsFrom": "items", "groupKey": "g", "parallelism": 1}},
    {"waitForWorkflowGroup": {"groupKey": "g"}},
]


class SpendingSimulation(Simulation):
    """A simulation in which `_Tree` is the user, the worker and the judge."""

    def _set_the_scene(self, focus):
        self.workload = self.promises = self.user = self.lasting = self.triggers = _Tree(self)

    def _on_event(self, event, key, body):
        self.say(f"{event} {key.name} {orjson.loads(body).get('status', {}).get('checkpoint', '')}")
        self.promises.on_event(event, key, body)
        for operator in self._operators:
            if feed := operator.feeds.get(key.kind):
                feed.on_event(event, key, body)


class _Tree:
    """A tree that makes one call at a time, so that its budget must be met exactly."""

    def __init__(self, sim):
        self._sim, steps = sim, sim.rng.choices(STEPS, k=4)
        self._cost = PRICE * sum(attempts for _, attempts in steps)
        self._budget = PRICE * sim.rng.randrange(1, int(self._cost / PRICE))
        self._shown, self._deleted, self._polls = Counter(), 0, 0
        self._create(TEMPLATES, "WorkflowTemplate", "leaf", steps=[CALL])
        self._create(TEMPLATES, "WorkflowTemplate", "middle", steps=[CALL, *MEMBERS])
        spec = {"input": {"items": [1, 2]}, "budget": {"usd": float(self._budget)}}
        self._create(WORKFLOWS, "Workflow", "root", steps=[step for step, _ in steps], **spec)

    def _create(self, plural, kind, name, **spec):
        manifest = {"apiVersion": API_VERSION, "kind": kind, "metadata": {"name": name}, "spec": spec}
        self._sim.loop.call_soon(self._sim.store.create, Key(plural, NAMESPACE, name), manifest)

    async def call(self, effect, note):
        await asyncio.sleep(self._sim.rng.random() / 2)
        if self._sim.rng.random() < 0.3:
            self._polls += 1
            note(Spend(*read_header("polls=1")))
            await asyncio.sleep(self._sim.rng.random() / 2)
        spend = Spend(*read_header(f"usd={PRICE}"))
        if effect.request["attempt"] == 1:
            return Failed("StepFailed", "once more", for_good=False, spend=spend)
        return Succeeded({}, spend=spend)

    def on_event(self, event, key, body):
        if key != ROOT or event == "DELETED":
            return
        status = orjson.loads(body)["status"]
        sums = Counter({unit: Decimal(text) for unit, text in status.get("spent", {}).items()})
        self._sim.hold(sums >= self._shown, "a sum never falls", (self._shown, sums))
        self._sim.hold(sums["polls"] <= self._polls, "a reply counts once", (sums, self._polls))
        self._shown = sums
        if self._sim.rng.random() < 0.2:
            self._sim.loop.call_soon(self._delete_a_child)

    def _delete_a_child(self):
        for run in self._sim.store.list(WORKFLOWS):
            name, status = run["metadata"]["name"], run["status"]
            is_child = run["metadata"].get("ownerReferences", [{}])[0].get("name") == "root"
            if is_child and status.get("phase") == "Completed" and name not in self._root()["status"]["checkpoint"]:
                self._deleted += Decimal(status["spent"]["usd"])
                self._sim.counts["deletion"] += 1
                self._sim.store.delete(ROOT.sibling(WORKFLOWS, name))
                return

    def _root(self):
        return self._sim.store.get(ROOT)

    def _uncounted(self):
        """What deletions have taken from the sums. That may happen only if the operator did not see them."""
        stored = orjson.loads(self._root()["status"]["checkpoint"]).get("spent_deleted", {})
        uncounted = self._deleted - Decimal(stored.get("usd", 0))
        has_missed = self._sim.counts["operator"] > 1 or self._sim.counts["relist"] or self._sim.counts["outage"]
        self._sim.hold(uncounted == 0 or (uncounted > 0 and has_missed), "a deleted child counts once", uncounted)
        return uncounted

    def supply_the_missing(self):
        """Raises the budget of the run that it has stopped, and retries."""
        root = self._root()
        if root["spec"].get("retryGeneration") or (root["status"]["phase"] == "Completed" and self._uncounted()):
            return False
        found = root["status"]["reason"], self._shown["usd"]
        self._sim.hold(found == ("BudgetExceeded", self._budget), "a budget is met exactly", (found, self._budget))
        self._sim.store.patch(ROOT, None, {"spec": {"budget": {"usd": 100}, "retryGeneration": 1}})
        return True

    def at_rest(self):
        status = self._root()["status"]
        self._sim.hold(status["phase"] == "Completed", "a raised budget lets the tree finish", status["reason"])
        # A retry counts attempts from 1 again, so the action that was stopped may fail once more.
        extra = self._shown["usd"] + self._uncounted() - self._cost
        self._sim.hold(extra in (0, PRICE), "each recorded outcome counts once", (self._shown, self._cost))
        if self._sim.counts["operator"] == 1:
            self._sim.hold(self._shown["polls"] == self._polls, "a reply counts once", (self._shown, self._polls))

    def _ignore(self, *_):
        pass

    async def _pass(self, *_, **__):
        pass

    on_action = on_create = on_crash = meddle = stop_meddling = _ignore
    check = outlast_the_storm = _pass
