"""What parked runs cost the operator, and how soon it works again after a crash."""

import argparse
import asyncio
import time

import uvloop

from benchmarks.embedded import STEP, WAITING, new_namespace, running_latchwork
from benchmarks.options import positive
from benchmarks.table import duration, markdown
from benchmarks.usage import cpu_seconds, resident_mib

_SETTLE_SECONDS, _IDLE_SECONDS = 6, 10


async def measure(cluster, runs):
    async with new_namespace(cluster, "parked") as ns:
        await ns.run("slow", {"waitForSignal": {"name": "go"}})
        await ns.reached("WaitingForSignal", ["slow"])
        empty_mib = resident_mib(cluster, "operator")
        waiter = {"steps": [{"waitForWorkflow": {"name": "slow"}}, STEP]}
        await ns.reached(WAITING, await ns.run_many("waiter", runs, waiter))
        await asyncio.sleep(_SETTLE_SECONDS)
        cpu_before, events_before = cpu_seconds(cluster, "operator"), ns.events
        await asyncio.sleep(_IDLE_SECONDS)
        cpu, mib = cpu_seconds(cluster, "operator"), resident_mib(cluster, "operator")
        writes = ns.events - events_before

        cluster.kill("operator")
        began = time.monotonic()
        await asyncio.to_thread(cluster.restart, "operator")
        await ns.run("youngest", {"handler": "make-state", "args": {"bytes": 1}})
        await ns.result("youngest")
        return [
            [f"Writes in {_IDLE_SECONDS} s", str(writes)],
            ["The operator's CPU", f"{(cpu - cpu_before) / _IDLE_SECONDS:.1%}"],
            ["Its resident memory", f"{mib:.0f} MiB, from {empty_mib:.0f} MiB"],
            ["From a kill until a new run has completed", duration(time.monotonic() - began)],
        ]


def main():
    parser = argparse.ArgumentParser("make bench-parked ARGS=", description=__doc__)
    parser.add_argument("--runs", type=positive(int), default=50_000)
    runs = parser.parse_args().runs
    with running_latchwork() as (cluster, _):
        rows = uvloop.run(measure(cluster, runs))
    print(markdown([f"With {runs:,} parked runs", ""], rows))


if __name__ == "__main__":
    main()
