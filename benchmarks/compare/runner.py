"""Runs one system's cells in a process of its own, so that nothing of one system is left to slow the next."""

import importlib
import multiprocessing
import os
import sys
import traceback
from contextlib import suppress

import uvloop

from benchmarks.compare.workloads import Cell, Trial

OVER, FAILED = "over", "failed"
# Enough runs at once to open every connection.
_WARM_UP = (Cell("chain", 40, 1), Cell("fanout", 5, 1), Cell("storm", 5, 1))
_WARM_UP_SECONDS = 60


def measure(system, cells, bound):
    """Yields each cell with its seconds, OVER or FAILED. After either of those the rest get fresh servers."""
    spawning, left = multiprocessing.get_context("spawn"), list(cells)
    while left:
        receiver, sender = spawning.Pipe(duplex=False)
        process = spawning.Process(target=_child, args=(system, left, bound, sender), daemon=True)
        process.start()
        sender.close()
        before = len(left)
        with suppress(EOFError):
            while True:
                outcome = receiver.recv()
                yield left.pop(0), outcome
        process.join()
        if len(left) == before:
            sys.exit(f"{system} did not start")


def _child(name, cells, bound, sender):
    try:
        module = importlib.import_module(f"benchmarks.compare.systems.{name}")
        with module.servers() as started:
            uvloop.new_event_loop().run_until_complete(_run_cells(module.connected(started), cells, bound, sender))
    except* (_Abandoned, KeyboardInterrupt):
        pass
    except* Exception:
        traceback.print_exc()
    # The peers' threads would hold up an ordinary exit. The servers end with this process.
    os._exit(0)


class _Abandoned(Exception):
    """Raised through the system's clean-up, which then waits for none of the runs that are left."""


async def _run_cells(connecting, cells, bound, sender):
    async with connecting as system:
        for cell in _WARM_UP:
            await Trial(system, cell, _WARM_UP_SECONDS, "warm-").run()
        for cell in cells:
            try:
                outcome = await Trial(system, cell, bound).run()
            except TimeoutError:
                outcome = OVER
            except Exception:
                traceback.print_exc()
                outcome = FAILED
            sender.send(outcome)
            if outcome in (OVER, FAILED):
                raise _Abandoned
