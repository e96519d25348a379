"""An embedded cluster, and one watch through which a benchmark sees its runs."""

import asyncio
import os
import time
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import orjson

from latchwork.api.names import API_VERSION, WORKFLOWS
from latchwork.client.connection import Connection
from latchwork.kube.client import collection_path
from latchwork.local.cluster import Cluster
from latchwork.local.process import free_port

STEP = {"handler": "step"}
WAITING = "WaitingForWorkflows"
_REQUESTS_AT_ONCE = 32
# The API server holds each create for 2 s while the kind's CRD is younger than this.
YOUNG_CRD_SECONDS = 5


@contextmanager
def running_latchwork():
    """Yields the cluster and the worker's address."""
    here, port = Path(__file__).parent, free_port()
    os.environ["PYTHONPATH"] = str(here.parent)
    with Cluster() as cluster:
        began, worker_url = time.monotonic(), f"http://127.0.0.1:{port}"
        cluster.start_worker(here / "worker.py", port)
        cluster.start_operator(worker_url)
        time.sleep(max(0, began + YOUNG_CRD_SECONDS - time.monotonic()))
        yield cluster, worker_url


def manifest(name, spec, kind="Workflow", **metadata):
    return {"apiVersion": API_VERSION, "kind": kind, "metadata": {"name": name, **metadata}, "spec": spec}


class Namespace:
    def __init__(self, cluster, connection):
        self.cluster, self.connection, self.name = cluster, connection, connection.namespace
        self.statuses, self.events, self.deletions = {}, 0, 0
        self._changed, self._slots = asyncio.Event(), asyncio.Semaphore(_REQUESTS_AT_ONCE)

    async def send(self, method, path, body):
        async with self._slots:
            return await self.connection.client.request(method, path, orjson.dumps(body))

    async def create(self, name, spec, kind="Workflow", **metadata):
        path = collection_path(f"{kind.lower()}s", self.name)
        await self.send("POST", path, manifest(name, spec, kind, **metadata))

    async def run(self, name, *steps, **spec):
        await self.create(name, {"steps": steps, **spec})

    async def run_many(self, prefix, count, spec, **metadata):
        names = [f"{prefix}-{number}" for number in range(count)]
        await asyncio.gather(*(self.create(name, spec, **metadata) for name in names))
        return names

    async def until(self, holds):
        while not holds():
            self._changed.clear()
            await self._changed.wait()

    async def reached(self, phase, names):
        for name in names:
            await self.until(lambda name=name: self.statuses.get(name, {}).get("phase") in (phase, "Failed"))
            assert self.statuses[name]["phase"] == phase, f"{name} failed: {self.statuses[name].get('message')}"

    async def result(self, name):
        await self.reached("Completed", [name])
        return await self.state(name)

    async def state(self, name):
        status = self.statuses[name]
        if "stateRef" in status:
            return await self.connection.state(await self.connection.require(WORKFLOWS, name))
        return status.get("state", {})

    async def follow(self, kind):
        async for event, body in self.connection.watch(kind):
            if event == "DELETED":
                del self.statuses[body["metadata"]["name"]]
                self.deletions += 1
            elif body:
                self.statuses[body["metadata"]["name"]] = body.get("status", {})
                self.events += 1
            self._changed.set()


@asynccontextmanager
async def new_namespace(cluster, name, watching=WORKFLOWS):
    cluster.client.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
    async with Connection(name, kubeconfig=cluster.kubeconfig) as connection, asyncio.TaskGroup() as tasks:
        namespace = Namespace(cluster, connection)
        watch = tasks.create_task(namespace.follow(watching))
        yield namespace
        watch.cancel()
