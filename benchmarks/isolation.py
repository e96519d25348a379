"""What one namespace's load costs another namespace, the operator and the control plane."""

import argparse
import asyncio
import math
import statistics
import sys
import time
from contextlib import contextmanager, suppress

import aiohttp
import uvloop

from benchmarks import loads
from benchmarks.embedded import YOUNG_CRD_SECONDS, new_namespace
from benchmarks.options import positive
from benchmarks.sink import running_sink
from benchmarks.table import duration, markdown
from benchmarks.usage import cpu_seconds, etcd_bytes, resident_mib
from latchwork.api.names import WORKFLOWS
from latchwork.local.cluster import Cluster
from latchwork.local.process import free_port

_BETWEEN_RUNS_SECONDS, _BETWEEN_PROBES_SECONDS = 0.2, 0.02
_PATIENCE_SECONDS, _TTL_PATIENCE_SECONDS = 600, 15
# The chart's memory limit. A load that takes the operator past it is ended, to spare the machine.
_MOST_MIB = 2048
_LOAD_COLUMNS = ["Load", "Outcome", "Other runs", "Median", "Slowest", "Not expired", "Slowest probe"]
_LOAD_COLUMNS += ["Operator's peak", "API server's peak", "etcd's growth"]
_WRITE_COLUMNS = ["`forEach` items", "Time", "Written to etcd", "API server's CPU"]


@contextmanager
def fresh_cluster(worker_url):
    """Yields a cluster whose peaks no earlier load has raised, and the address of its operator's probe."""
    with Cluster() as cluster:
        began, address = time.monotonic(), f"127.0.0.1:{free_port()}"
        cluster.start_operator(worker_url, "--http-address", address)
        time.sleep(max(0, began + YOUNG_CRD_SECONDS - time.monotonic()))
        yield cluster, f"http://{address}/healthz"


async def time_one_step_runs(ns, load):
    seconds = []
    while True:
        began, name = time.monotonic(), f"run-{len(seconds)}"
        await ns.run(name, loads.DISCARD, ttlSecondsAfterFinished=2)
        await ns.reached("Completed", [name])
        seconds.append(time.monotonic() - began)
        if load.done():
            return seconds
        await asyncio.sleep(_BETWEEN_RUNS_SECONDS)


async def slowest_probe(url, load):
    """The operator's event loop answers the probe, so no pause of that loop is much longer than this."""
    slowest = 0
    async with aiohttp.ClientSession() as session:
        while not load.done():
            began = time.monotonic()
            async with session.get(url) as reply:
                await reply.read()
            slowest = max(slowest, time.monotonic() - began)
            await asyncio.sleep(_BETWEEN_PROBES_SECONDS)
    return slowest


async def outcome_of(load, cluster):
    began, task = time.monotonic(), asyncio.create_task(load)
    try:
        while not (await asyncio.wait([task], timeout=0.1))[0]:
            if resident_mib(cluster, "operator") > _MOST_MIB:
                raise SystemExit(f"the operator passed {_MOST_MIB} MiB")
            if time.monotonic() - began > _PATIENCE_SECONDS:
                return f"unfinished after {_PATIENCE_SECONDS} s"
        return repr(task.exception())[:80] if task.exception() else f"done in {duration(time.monotonic() - began)}"
    finally:
        task.cancel()


async def measure_load(cluster, probe_url, load, scale):
    async with (
        new_namespace(cluster, "loaded", loads.WATCHED_KINDS.get(load, WORKFLOWS)) as loaded,
        new_namespace(cluster, "other") as other,
    ):
        await other.run("warm-up", loads.DISCARD)
        await other.reached("Completed", ["warm-up"])
        _, size_before = await etcd_bytes(cluster)
        running = asyncio.create_task(outcome_of(load(loaded, lambda count: math.ceil(count * scale)), cluster))
        seconds, probe = await asyncio.gather(time_one_step_runs(other, running), slowest_probe(probe_url, running))
        with suppress(TimeoutError):
            await asyncio.wait_for(other.until(lambda: other.deletions == len(seconds)), _TTL_PATIENCE_SECONDS)
        _, size = await etcd_bytes(cluster)
        return [
            running.result(),
            str(len(seconds)),
            duration(statistics.median(seconds)),
            duration(max(seconds)),
            str(len(seconds) - other.deletions),
            duration(probe),
            *(f"{resident_mib(cluster, component, peak=True):.0f} MiB" for component in ("operator", "apiserver")),
            f"{(size - size_before) / 2**20:.1f} MiB",
        ]


async def measure_writes(cluster, items):
    """The seconds that a forEach takes, the bytes that it puts into etcd, and the API server's seconds of CPU."""
    async with new_namespace(cluster, f"items-{items}") as ns:
        (put_before, _), cpu_before = await etcd_bytes(cluster), cpu_seconds(cluster, "apiserver")
        began = time.monotonic()
        await loads.for_each(ns, items)
        seconds, cpu = time.monotonic() - began, cpu_seconds(cluster, "apiserver") - cpu_before
        put, _ = await etcd_bytes(cluster)
        return seconds, put - put_before, cpu


def writes_table(worker_url, scale):
    counts = [math.ceil(1000 * scale) * times for times in (1, 10)]
    with fresh_cluster(worker_url) as (cluster, _):
        uvloop.run(measure_writes(cluster, 0))
        figures = [uvloop.run(measure_writes(cluster, items)) for items in counts]
    rows = [
        [f"{items:,}", duration(seconds), f"{put / 1e6:.2f} MB", duration(cpu)]
        for items, (seconds, put, cpu) in zip(counts, figures, strict=True)
    ]
    ratios = [f"{large / small:.1f}" if small else "" for small, large in zip(*figures, strict=True)]
    return markdown(_WRITE_COLUMNS, [*rows, ["Ratio", *ratios]])


def main():
    choices = [*loads.LOADS, "writes"]
    parser = argparse.ArgumentParser("make bench-isolation ARGS=", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=choices, default=choices)
    parser.add_argument("--scale", type=positive(float), default=1, help="multiplies each load's size")
    options = parser.parse_args()
    rows = []
    with running_sink() as worker_url:
        for name in filter(loads.LOADS.get, options.only):
            with fresh_cluster(worker_url) as (cluster, probe_url):
                rows.append([name, *uvloop.run(measure_load(cluster, probe_url, loads.LOADS[name], options.scale))])
            print(*rows[-1], sep=", ", file=sys.stderr)
        if rows:
            print(markdown(_LOAD_COLUMNS, rows), end="\n\n")
        if "writes" in options.only:
            print(writes_table(worker_url, options.scale))


if __name__ == "__main__":
    main()
