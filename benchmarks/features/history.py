"""`latchwork history` and `fork` on a run with many items."""

import json

from benchmarks.features.rig import DONE, REPEATS


async def history(rig):
    ns, each = rig.ns, {"forEach": {"itemsFrom": "items", "handler": "double", "keys": []}}
    async with rig.costing("the run"):
        await ns.run("w", each, {"name": "last", **DONE}, input={"items": list(range(rig.size))})
        state = await ns.result("w")
    await rig.command("`history`", "history", "w", "-n", ns.name, prints="last", repeats=REPEATS)
    listed = await rig.command("`history -o json`", "history", "w", "-o", "json", "-n", ns.name, repeats=REPEATS)
    assert len(json.loads(listed)) == rig.size + 2
    with rig.timing("`fork`, until the fork has completed"):
        await rig.command("`fork`", "fork", "w", "--from", "last", "--name", "f", "-n", ns.name)
        assert await ns.result("f") == state
