"""What the operator does for runs."""

import asyncio

from benchmarks.embedded import STEP
from benchmarks.features.rig import DONE
from benchmarks.steps import first_state, rotated
from latchwork.api.names import WORKFLOWS


async def signals(rig):
    ns = rig.ns
    names = await ns.run_many("run", rig.size, {"steps": [{"waitForSignal": {"name": "go"}}]})
    await ns.reached("WaitingForSignal", names)
    with rig.timing("one to each of that many runs"):
        await asyncio.gather(*(_signal(ns, f"to-{name}", name, {"to": name}) for name in names))
        states = [await ns.result(name) for name in names]
    assert states == [{"signal": {"to": name}} for name in names]

    await asyncio.gather(*(_signal(ns, f"early-{number}", "adder", {"n": number}) for number in range(rig.size)))
    take = {"name": "take", "waitForSignal": {"name": "go"}}
    add = {"compute": {"sum": "state.sum + state.signal.n", "left": "state.left - 1"}}
    again = {"repeat": {"backTo": "take", "until": "state.left == 0", "maxIterations": rig.size}}
    with rig.timing("one run takes that many early ones"):
        await ns.run("adder", take, add, again, input={"sum": 0, "left": rig.size})
        state = await ns.result("adder")
    assert state["sum"] == sum(range(rig.size))


async def _signal(ns, name, run, data):
    await ns.create(name, {"workflowName": run, "name": "go", "data": data}, "WorkflowSignal")


async def for_each(rig):
    items = list(range(rig.size))
    for name, what, more in (
        ("narrow", "32 at a time, the default", {}),
        ("wide", "a tenth of them at a time", {"parallelism": max(1, rig.size // 10)}),
    ):
        with rig.timing(what):
            each = {"forEach": {"itemsFrom": "items", "handler": "double", "keys": [], **more}}
            await rig.ns.run(name, each, input={"items": items})
            state = await rig.ns.result(name)
        assert state["results"]["results"] == [{"index": item, "output": {"doubled": item * 2}} for item in items]


async def selectors(rig):
    ns, labels = rig.ns, {"batch": "today"}
    selection = {"selector": {"matchLabels": labels}, "size": rig.size, "since": "1h", "resultKey": "found"}
    await ns.run("early", {"waitForWorkflows": selection})
    with rig.timing("a wait, while the runs are created and end"):
        names = await ns.run_many("run", rig.size, {"steps": [DONE]}, labels=labels)
        early = await ns.result("early")
    with rig.timing("a wait for runs that have ended"):
        await ns.run("late", {"waitForWorkflows": selection})
        late = await ns.result("late")
    assert early["found"] == late["found"] == dict.fromkeys(names, DONE["set"])


async def large_state(rig):
    """The state is made inside the run, because an input must fit in one object."""
    ns, size_bytes = rig.ns, rig.size * 1000
    with rig.timing("a run that makes it and replaces it twice"):
        await ns.run("large", {"handler": "make-state", "args": {"bytes": size_bytes}}, STEP, STEP)
        await ns.reached("Completed", ["large"])
    with rig.timing("a waiter takes it and replaces it"):
        await ns.run("waiter", {"waitForWorkflow": {"name": "large"}}, STEP)
        await ns.reached("Completed", ["waiter"])
    with rig.timing("reading it with the SDK"):
        state = await ns.connection.state(await ns.connection.require(WORKFLOWS, "waiter"))
    assert state["text"] == rotated(first_state(size_bytes)["text"], 3)
    await rig.command("`latchwork state`", "state", "waiter", "-n", ns.name, prints=state["text"])


async def time_to_live(rig):
    ns = rig.ns
    with rig.timing("runs are created, end and are deleted"):
        await ns.run_many("run", rig.size, {"steps": [DONE], "ttlSecondsAfterFinished": 0})
        await ns.until(lambda: ns.deletions == rig.size)

    await ns.create("child", {"steps": [DONE]}, "WorkflowTemplate")
    start = {"startAgents": {"itemsFrom": "items", "templateName": "child"}}
    await ns.run("parent", start, {"waitForAgentGroup": {}}, input={"items": list(range(rig.size))})
    assert len((await ns.result("parent"))["agent_results"]) == rig.size
    with rig.timing("a finished parent and its children are deleted"):
        await ns.connection.patch(WORKFLOWS, "parent", {"spec": {"ttlSecondsAfterFinished": 0}})
        await ns.until(lambda: not ns.statuses)
    assert not await ns.connection.list(WORKFLOWS)
