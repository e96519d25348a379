"""The workloads. Each returns seconds, and raises if a result is wrong or a bound is passed."""

import asyncio
import random
import statistics
import time
from dataclasses import dataclass

from benchmarks.steps import first_state, rotated

WAKES = 20
# Lets writes that trail the set-up land before the clock starts.
_SETTLE_SECONDS = 1


@dataclass(frozen=True)
class Cell:
    workload: str
    size: int
    state_kb: int

    @property
    def name(self):
        return f"{self.workload}-{self.size}-{self.state_kb}kb"


class Trial:
    def __init__(self, system, cell, bound, prefix=""):
        self._system, self._size, self._bound = system, cell.size, bound
        self._name, self._state = prefix + cell.name, first_state(cell.state_kb * 1000)
        self.run = getattr(self, cell.workload)

    async def chain(self):
        """Three-step runs, all submitted at once."""

        async def one(name):
            await self._system.start_chain(name, self._state)
            return await self._system.result(name)

        seconds, results = await self._timed(*map(one, self._names()))
        self._check(results, steps=3)
        return seconds

    async def wake(self):
        """From a dependency's last step to its one waiter's next. The median of several."""
        delays, pauses = [], random.Random(0)
        async with asyncio.timeout(self._bound):
            for number in range(WAKES):
                dependency, waiter = f"{self._name}-dependency-{number}", f"{self._name}-{number}"
                await self._park(dependency, [waiter])
                # Uneven, so that no poll falls into step with it.
                await asyncio.sleep(pauses.uniform(0.05, 0.1))
                await self._system.release(dependency)
                woken = await self._system.result(waiter)
                await self._check_woken(dependency, [woken])
                delays.append(woken["at"] - woken["dependency"]["at"])
        return statistics.median(delays)

    async def fanout(self):
        """One run starts one-step children, gathers their results and takes a step."""

        async def parent():
            await self._system.start_parent(self._name, self._state, self._size)
            return await self._system.result(self._name)

        seconds, [result] = await self._timed(parent())
        self._check([result], steps=1)
        children = sorted(result["children"].values(), key=lambda child: child["item"])
        assert children == [{"item": item, "steps": 1} for item in range(self._size)], "a child's result is wrong"
        return seconds

    async def storm(self):
        """From the end of one run until all that wait for it have taken a step and ended."""
        waiters = self._names()
        async with asyncio.timeout(self._bound):
            await self._park(self._name, waiters)
        await asyncio.sleep(_SETTLE_SECONDS)
        seconds, (_, *results) = await self._timed(self._system.release(self._name), *map(self._system.result, waiters))
        await self._check_woken(self._name, results)
        return seconds

    def _names(self):
        return [f"{self._name}-{number}" for number in range(self._size)]

    async def _park(self, dependency, waiters):
        await self._system.start_dependency(dependency, self._state, waiters)
        await asyncio.gather(*(self._system.start_waiter(name, self._state, dependency) for name in waiters))
        await self._system.until_parked(dependency, waiters)

    async def _timed(self, *work):
        began = time.monotonic()
        async with asyncio.timeout(self._bound):
            results = await asyncio.gather(*work)
        return time.monotonic() - began, results

    def _check(self, results, steps):
        text = rotated(self._state["text"], steps)
        assert all(result["steps"] == steps and result["text"] == text for result in results), "a final state is wrong"

    async def _check_woken(self, dependency, results):
        async with asyncio.timeout(self._bound):
            ended = await self._system.result(dependency)
        self._check([ended, *results], steps=1)
        assert all(each["dependency"]["at"] == ended["at"] < each["at"] for each in results), "a waiter went on early"


WORKLOADS = ("chain", "wake", "fanout", "storm")


def cells(workloads, sizes, states_kb):
    """wake has one size, because with more waiters it is storm."""
    return [
        Cell(workload, size, state_kb)
        for workload in workloads
        for state_kb in states_kb
        for size in ([1] if workload == "wake" else sizes or _default_sizes(state_kb))
    ]


def _default_sizes(state_kb):
    return (30, 300) if state_kb < 100 else (10, 100)
