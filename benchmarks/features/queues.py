"""What a long line costs while it waits, and how soon a freed place is used again."""

import asyncio
import sys
from itertools import pairwise

from benchmarks.features.rig import REPEATS
from benchmarks.usage import cpu_seconds
from latchwork.api.names import QUEUES, WORKFLOWS
from latchwork.kube.client import collection_path

_SETTLE_SECONDS, _IDLE_SECONDS = 3, 10


async def waiters(rig):
    await _line(rig, {"name": "line"})


async def keys(rig):
    await _line(rig, {"name": "line", "key": "run.name"})


async def _line(rig, use):
    ns = rig.ns
    await ns.create("line", {"concurrency": 1, "perKey": {"concurrency": 1}}, "WorkflowQueue")
    parked = {"steps": [{"delay": "1h"}]}
    first = [f"first-{number}" for number in range(REPEATS + 1)]
    for name in first:
        await ns.create(name, parked | {"queue": use})
    with rig.timing("join the line"):
        await ns.reached("Queued", await ns.run_many("run", rig.size, parked | {"queue": use}))
    await _idle(rig)
    for holder, following in pairwise(first):
        path = f"{collection_path(WORKFLOWS, ns.name)}/{holder}"
        with rig.timing("two writes: delete a holder, and the next has begun"):
            await ns.send("DELETE", path, {})
            await ns.reached("Delayed", [following])
    for number in range(REPEATS):
        with rig.timing("two writes with no queue: create a run, and it has begun"):
            await ns.create(f"plain-{number}", parked)
            await ns.reached("Delayed", [f"plain-{number}"])


async def _idle(rig):
    ns = rig.ns

    async def usage():
        queue = await ns.connection.require(QUEUES, "line")
        return (ns.events, queue["metadata"]["resourceVersion"]), cpu_seconds(ns.cluster, "operator")

    await asyncio.sleep(_SETTLE_SECONDS)
    written, cpu = await usage()
    await asyncio.sleep(_IDLE_SECONDS)
    written_later, cpu_later = await usage()
    share = (cpu_later - cpu) / _IDLE_SECONDS
    assert written_later == written, "the operator wrote while the line stood still"
    assert share < 0.01, f"the operator used {share:.1%} of a core while the line stood still"
    print(f"{rig.size:,} waiters: no writes and {share:.2%} of a core", file=sys.stderr)
