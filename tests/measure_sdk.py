"""Times the SDK against an embedded cluster: `pytest tests/measure_sdk.py -s`."""

import asyncio
import statistics
import subprocess
import sys
import time

from latchwork import Client, workflow
from support.large import MIB, noise

_FIRST_READ = """
import asyncio
from latchwork.sdk.connection import Connection
async def main():
    async with Connection() as connection: await connection.list("workflows", fields="metadata.name=none")
asyncio.run(main())
"""


def report(what, work, times):
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    print(f"\n{what}: {statistics.median(seconds) * 1000:.0f} ms, the median of {times}", end="")


def test_timings(ns, worker, monkeypatch):
    monkeypatch.setenv("KUBECONFIG", str(ns.cluster.kubeconfig))
    quick, big = workflow("quick").set({"done": True}), {"big": noise(15 * MIB)}
    worker.on("make", big)
    with Client(ns.name) as client:

        async def many():
            async def one():
                return await (await client.aio.dispatch(quick)).result(60)

            assert await asyncio.gather(*(one() for _ in range(200))) == [{"done": True}] * 200

        report("a new process's first read", lambda: subprocess.run([sys.executable, "-c", _FIRST_READ], check=True), 5)
        report("dispatch", lambda: client.dispatch(quick), 21)
        report("dispatch and result", lambda: client.dispatch(quick).result(60), 21)
        report("dispatch and result of 200 at once", lambda: asyncio.run(many()), 3)
        large = client.dispatch(workflow("large").then("make"))
        assert large.result(60) == big
        report("result of a finished run with 15 MiB", large.result, 3)
