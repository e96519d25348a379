"""Functions: what a long one costs, and what parked ones hold in the worker."""

import asyncio

from latchwork.engine.functions.execution import LINGER_SECONDS

_RESULT_BYTES = 2000


async def steps(rig):
    args, whole = {"steps": rig.size, "bytes": _RESULT_BYTES}, {"bytes": rig.size * _RESULT_BYTES}
    async with rig.costing("steps with 2 KB results"):
        await rig.ns.run("long", {"function": "long", "args": args})
        assert await rig.ns.result("long") == whole
    await rig.ns.run("parked", {"function": "long", "args": args | {"parks": True}})
    await rig.ns.reached("WaitingForSignal", ["parked"])
    await asyncio.sleep(LINGER_SECONDS + 1)
    with rig.timing("replay them all, and finish"):
        await rig.ns.create("go", {"workflowName": "parked", "name": "go"}, "WorkflowSignal")
        assert await rig.ns.result("parked") == whole


async def parked(rig):
    ns = rig.ns

    async def tasks_in_worker(name):
        await ns.run(name, {"function": "count-tasks"})
        return (await ns.result(name))["tasks"]

    before = await tasks_in_worker("before")
    async with rig.costing("start and park"):
        await ns.reached("WaitingForWorkflows", await ns.run_many("run", rig.size, {"steps": [{"function": "park"}]}))
    await asyncio.sleep(5)
    after = await tasks_in_worker("after")
    assert after <= before, f"parked functions hold {after - before} tasks in the worker"
