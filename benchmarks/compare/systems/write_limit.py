"""Only the writes that an operator cannot do without: one to create a run, and one for each step.

They go to a kind that has no schema, so whatever Latchwork's schemas cost counts against Latchwork.
"""

import asyncio
from contextlib import asynccontextmanager

from benchmarks import steps
from benchmarks.embedded import WAITING, YOUNG_CRD_SECONDS, new_namespace
from latchwork.kube.client import collection_path
from latchwork.local.cluster import Cluster

_GROUP = "bench.latchwork.dev"
_BLANKS = f"{_GROUP}/v1/blanks"
_ANYTHING = {"type": "object", "x-kubernetes-preserve-unknown-fields": True, "x-kubernetes-map-type": "atomic"}
_SCHEMA = {"openAPIV3Schema": {"type": "object", "properties": {"spec": _ANYTHING, "status": _ANYTHING}}}
_CRD = {
    "apiVersion": "apiextensions.k8s.io/v1",
    "kind": "CustomResourceDefinition",
    "metadata": {"name": f"blanks.{_GROUP}"},
    "spec": {
        "group": _GROUP,
        "scope": "Namespaced",
        "names": {"kind": "Blank", "plural": "blanks"},
        "versions": [
            {"name": "v1", "served": True, "storage": True, "subresources": {"status": {}}, "schema": _SCHEMA}
        ],
    },
}


class WriteLimit:
    def __init__(self, namespace, tasks):
        self._namespace, self._tasks, self._dependencies = namespace, tasks, {}
        self._path = collection_path(_BLANKS, namespace.name)
        self.result, self.release = namespace.result, steps.release

    async def start_chain(self, name, state):
        run = await self._create(name, state)
        for phase in ("Running", "Running", "Completed"):
            state = await steps.step(state)
            run = await self._store(run, state, phase)

    async def start_dependency(self, name, state, waiters):
        async def finish(run):
            return await self._store(run, await steps.held_step(name, state))

        self._dependencies[name] = self._tasks.create_task(finish(await self._create(name, state)))

    async def start_waiter(self, name, state, dependency):
        async def finish(run):
            ended = (await self._dependencies[dependency])["status"]["state"]
            await self._store(run, await steps.step(state) | {"dependency": {"at": ended["at"]}})

        self._tasks.create_task(finish(await self._store(await self._create(name, state), state, WAITING)))

    async def start_parent(self, name, state, count):
        async def child(item):
            run = await self._store(await self._create(f"{name}-{item}", state), await steps.step(state))
            return str(item), {"item": item, "steps": run["status"]["state"]["steps"]}

        run = await self._create(name, state)
        children = dict(await asyncio.gather(*map(child, range(count))))
        await self._store(run, await steps.step(state) | {"children": children})

    async def until_parked(self, dependency, waiters):
        await steps.until_held(dependency)
        await self._namespace.reached(WAITING, waiters)

    async def _create(self, name, state):
        body = {"apiVersion": f"{_GROUP}/v1", "kind": "Blank", "metadata": {"name": name}, "spec": {"input": state}}
        return await self._namespace.send("POST", self._path, body)

    async def _store(self, run, state, phase="Completed"):
        path = f"{self._path}/{run['metadata']['name']}/status"
        body = {key: run[key] for key in ("apiVersion", "kind", "metadata")}
        return await self._namespace.send("PUT", path, body | {"status": {"phase": phase, "state": state}})


def servers():
    return Cluster(manifests=[_CRD])


@asynccontextmanager
async def connected(cluster):
    await asyncio.sleep(YOUNG_CRD_SECONDS)
    async with new_namespace(cluster, "bench", _BLANKS) as namespace, asyncio.TaskGroup() as tasks:
        yield WriteLimit(namespace, tasks)
