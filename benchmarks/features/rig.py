"""What a measurement works with: a new namespace, a size, and a stopwatch."""

import asyncio
import statistics
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from subprocess import PIPE, STDOUT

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
        self._seconds = defaultdict(list)

    @contextmanager
    def timing(self, what):
        began = time.monotonic()
        yield
        self._seconds[what].append(time.monotonic() - began)

    def medians(self):
        return {what: statistics.median(seconds) for what, seconds in self._seconds.items()}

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
