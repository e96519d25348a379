"""Latchwork at its defaults: the operator and the Python worker as processes beside the embedded cluster."""

from contextlib import asynccontextmanager

import aiohttp

from benchmarks.embedded import STEP, WAITING, new_namespace, running_latchwork


class Latchwork:
    def __init__(self, namespace, worker):
        self._namespace, self._worker = namespace, worker
        self.result = namespace.result

    async def start_chain(self, name, state):
        await self._namespace.run(name, STEP, STEP, STEP, input=state)

    async def start_dependency(self, name, state, waiters):
        await self._namespace.run(name, {"handler": "held-step"}, input=state)

    async def start_waiter(self, name, state, dependency):
        wait = {"waitForWorkflow": {"name": dependency, "keys": ["at"], "resultKey": "dependency"}}
        await self._namespace.run(name, wait, STEP, input=state)

    async def start_parent(self, name, state, count):
        start = {"startWorkflows": {"itemsFrom": "items", "templateName": "child", "groupKey": "all"}}
        wait = {"waitForWorkflowGroup": {"groupKey": "all", "keys": ["item", "steps"], "resultKey": "children"}}
        await self._namespace.run(name, start, wait, STEP, input=state | {"items": list(range(count))})

    async def until_parked(self, dependency, waiters):
        await self._tell_worker("until-held", dependency)
        await self._namespace.reached(WAITING, waiters)

    async def release(self, dependency):
        await self._tell_worker("release", dependency)

    async def _tell_worker(self, handler, name):
        async with self._worker.post(f"/handlers/{handler}", json={"args": {"name": name}}) as reply:
            reply.raise_for_status()


servers = running_latchwork


@asynccontextmanager
async def connected(started):
    cluster, worker_url = started
    async with new_namespace(cluster, "bench") as namespace, aiohttp.ClientSession(worker_url) as worker:
        await namespace.create("child", {"steps": [STEP]}, "WorkflowTemplate")
        yield Latchwork(namespace, worker)
