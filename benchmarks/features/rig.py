"""What a measurement works with: a new namespace, a size, and a stopwatch."""

import asyncio
import statistics
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from subprocess import PIPE, STDOUT

from benchmarks import usage
from benchmarks.table import duration
from latchwork.local.cluster import LATCHWORK

REPEATS = 3
DONE = {"set": {"done": True}}


@dataclass(frozen=True)
class Feature:
    measure: Callable[["Rig"], Awaitable[None]]
    usual: int
    unit: str


class Rig:
    def __init__(self, namespace, size):
        self.ns, self.size = namespace, size
        self._seconds, self._costs = defaultdict(list), {}

    @contextmanager
    def timing(self, what):
        began = time.monotonic()
        yield
        self._seconds[what].append(time.monotonic() - began)

    @asynccontextmanager
    async def costing(self, what):
        """Times the block, and notes what it cost the operator and etcd."""
        cluster = self.ns.cluster
        usage.reset_peak(cluster, "operator")
        before = await self._counters()
        with self.timing(what):
            yield
        cpu, writes, written = (now - then for now, then in zip(await self._counters(), before, strict=True))
        peak = usage.resident_mib(cluster, "operator", peak=True)
        self._costs |= {
            f"{what}: operator CPU": (cpu, duration(cpu)),
            f"{what}: writes": (writes, f"{writes:,.0f}"),
            f"{what}: written": (written, f"{written / 1000:,.0f} KB"),
            f"{what}: operator's peak memory": (peak, f"{peak:.0f} MiB"),
        }

    async def _counters(self):
        cluster = self.ns.cluster
        written, _ = await usage.etcd_bytes(cluster)
        return usage.cpu_seconds(cluster, "operator"), await usage.etcd_writes(cluster), written

    def figures(self):
        """Each as a number and as text."""
        medians = {what: statistics.median(seconds) for what, seconds in self._seconds.items()}
        return {what: (seconds, duration(seconds)) for what, seconds in medians.items()} | self._costs

    @asynccontextmanager
    async def started(self, *args, stderr=STDOUT):
        """`latchwork ARGS` as a new process, which is killed if it outlasts the block."""
        environment = self.ns.cluster.environment()
        process = await asyncio.create_subprocess_exec(*LATCHWORK, *args, stdout=PIPE, stderr=stderr, env=environment)
        try:
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.communicate()

    async def command(self, what, *args, prints="", exits=0, repeats=1):
        """Times a whole command, start-up included, and returns what it printed."""
        for _ in range(repeats):
            with self.timing(what):
                async with self.started(*args, stderr=PIPE) as process:
                    output, errors = map(bytes.decode, await process.communicate())
            assert process.returncode == exits and prints in output, f"{what}: {errors or output[:500]}"
        return output


async def line_with(text, process):
    last = b""
    async for last in process.stdout:
        if text in last.decode():
            return last.decode()
    raise AssertionError(f"it ended without printing {text!r}: {last.decode()}")
