"""How long `why`, `tree` and `graph` take, in a small and in a large namespace: `python tests/measure_graph.py`."""

import asyncio
import resource
import statistics
import time

from latchwork.api.names import GROUPS, WORKFLOWS
from latchwork.local.cluster import Cluster
from latchwork.sdk.connection import Connection
from support.commands import latchwork
from support.namespace import Namespace, connect, manifest
from support.waiting import eventually

RUNS, MEMBERS, REPEATS = 10_000, 5_000, 5


def stuck(ns, members):
    """`publish` waits for a misspelt run and a failed one, and `planner` for a group that it started."""
    ns.run("research", {"set": {}})
    ns.run("finance", {"set": {}})
    ns.run("legal", {"name": "check", "fail": "quota used up"})
    ns.run("synthesis", {"waitForWorkflows": {"names": ["finance", "legal", "reserch"], "mode": "Quorum", "quorum": 2}})
    ns.run("publish", {"waitForWorkflow": {"name": "synthesis"}})
    ns.template("agent", {"delay": "24h"})
    start = {"startAgents": {"itemsFrom": "tasks", "templateName": "agent"}}
    ns.run("planner", start, {"waitForAgents": {}}, input={"tasks": list(range(members))})
    eventually(lambda: asyncio.run(_all_started(ns, members)) or time.sleep(1), "the members", timeout=900)


async def _all_started(ns, members):
    async with Connection(ns.name, kubeconfig=ns.cluster.kubeconfig) as connection:
        started = [group.get("status", {}).get("active") for group in await connection.list(GROUPS)] == [members]
        return started and not await connection.list(WORKFLOWS, fields="status.phase=", metadata_only=True)


async def crowd(ns, count):
    async with Connection(ns.name, kubeconfig=ns.cluster.kubeconfig) as connection:
        await asyncio.gather(
            *(connection.create(manifest(f"other-{n}", {"steps": [{"set": {}}]})) for n in range(count))
        )


def measure(ns):
    for command in ("why publish", "why planner", "tree publish", "tree planner", "graph planner"):
        times, cpu = [], resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        for _ in range(REPEATS):
            began = time.monotonic()
            done = latchwork(*command.split(), "-n", ns.name, KUBECONFIG=ns.cluster.kubeconfig)
            times.append(time.monotonic() - began)
            assert done.returncode == 0, done.stderr
        cpu = (resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - cpu) / REPEATS
        print(f"{ns.name}: {command}: median {statistics.median(times):.2f} s, CPU {cpu:.2f} s", flush=True)


if __name__ == "__main__":
    with Cluster() as cluster:
        cluster.start_operator("http://127.0.0.1:1/{namespace}/{worker}")
        small, large = (Namespace(cluster, connect(cluster), name, None) for name in ("small", "large"))
        stuck(small, 5)
        measure(small)
        asyncio.run(crowd(large, RUNS - MEMBERS))
        stuck(large, MEMBERS)
        measure(large)
