"""How long a standby takes to lead, from the signal that ends the leader to its own `operator ready`."""

import signal
from contextlib import AsyncExitStack

from benchmarks.embedded import WAITING
from benchmarks.features.rig import line_with


async def takeover(rig):
    ns = rig.ns
    ns.cluster.kill("operator")
    replica = ("operator", "--namespace", ns.name, "--leader-elect", "--lease", f"{ns.name}/lead")
    async with AsyncExitStack() as replicas:
        leader = await replicas.enter_async_context(rig.started(*replica))
        await line_with("operator ready", leader)
        names = await ns.run_many("run", rig.size, {"steps": [{"waitForWorkflow": {"name": "absent"}}]})
        await ns.reached(WAITING, names)
        for sent in (signal.SIGTERM, signal.SIGKILL):
            standby = await replicas.enter_async_context(rig.started(*replica))
            await line_with("standing by", standby)
            with rig.timing(f"after {sent.name}"):
                leader.send_signal(sent)
                await line_with("operator ready", standby)
            leader = standby
