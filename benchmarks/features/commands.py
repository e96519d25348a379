"""The commands and the page's server, in a namespace that holds a large group."""

import json

import aiohttp

from benchmarks.embedded import WAITING, manifest
from benchmarks.features.rig import DONE, REPEATS, line_with


async def _fill(rig):
    """`publish` waits for a failed run and a misspelt one, and `planner` for its members. Returns those."""
    ns = rig.ns
    await ns.run("research", DONE)
    await ns.run("legal", {"fail": "quota used up"})
    await ns.run("publish", {"waitForWorkflows": {"names": ["legal", "reserch"], "mode": "Any"}})
    await ns.create("agent", {"steps": [{"delay": "24h"}]}, "WorkflowTemplate")
    start = {"startAgents": {"itemsFrom": "tasks", "templateName": "agent"}}
    await ns.run("planner", start, {"waitForAgents": {}}, input={"tasks": list(range(rig.size))})
    await ns.reached(WAITING, ["publish", "planner"])
    members = (await ns.state("planner"))["agent_workflow_ids"]
    await ns.reached("Delayed", members)
    return members


async def commands(rig):
    ns, members = rig.ns, await _fill(rig)

    async def command(line, *more, **expected):
        return await rig.command(f"`{line}`", *line.split(), *more, "-n", ns.name, **expected)

    readers = {"get planner": "planner", "state planner": members[-1], "why publish": "reserch"}
    readers |= {"why planner": "planner", "tree planner": "planner", "graph planner": "planner"}
    for line, text in readers.items():
        await command(line, prints=text, repeats=REPEATS)

    file = ns.cluster.folder / "quick.json"
    file.write_text(json.dumps(manifest("quick", {"steps": [DONE]})))
    await command("run", file, prints="done")

    for line, phase in (("suspend planner", "Suspended"), ("resume planner", WAITING)):
        await command(line)
        await ns.reached(phase, ["planner"])
    for verb, more in (("signal", ["approved"]), ("approve", []), ("reject", [])):
        await ns.run(verb, {"waitForDecision": {"onReject": "Continue"}})
        await command(verb, verb, *more)
        assert (await ns.result(verb))["decision"]["outcome"] == ("rejected" if verb == "reject" else "approved")
    await command("retry legal --tree", prints="legal")

    saved = ns.cluster.folder / "backup.json"
    saved.write_text(await command("backup", prints=members[-1]))
    await command("cancel planner --tree", prints="planner")
    await ns.reached("Cancelled", ["planner", *members])

    ns.cluster.kill("operator")
    copy = f"{ns.name}-restored"
    ns.cluster.client.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": copy}})
    restored = await rig.command("`restore`", "restore", saved, "-n", copy, prints="restored")
    assert int(restored.split()[1]) > rig.size


async def page(rig):
    members = await _fill(rig)
    async with rig.started("ui", "-n", rig.ns.name) as server:
        with rig.timing("start, until it prints its address"):
            address, token = (await line_with("Page: ", server)).split()[1].split("/#token=")
        requests = {
            "the list": ("runs", '"Delayed": ' + str(rig.size)),
            "a search": (f"runs?search={members[-1]}", members[-1]),
            "a run": ("runs/planner", WAITING),
            "its graph": ("runs/planner/graph", "planner"),
            "its state": ("runs/planner/state", members[0]),
        }
        async with aiohttp.ClientSession(address, headers={"Authorization": f"Bearer {token}"}) as browser:
            for what, (path, expected) in list(requests.items()) * REPEATS:
                with rig.timing(what):
                    async with browser.get(f"/api/{path}") as reply:
                        text = await reply.text()
                assert reply.ok and expected in text, f"{what}: {text[:500]}"
