"""The watchdog fails a function for what its own code does between two awaits, and for nothing else."""

import re
import sys
import threading
import time

import pytest

from latchwork.worker.functions import watchdog
from support.functions import failure, result

LOOK = 0.01


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    """A blocking call may now take 0.2 s, and a computation 0.4 s."""
    monkeypatch.setattr(watchdog, "_BLOCKING_LOOKS", 20)
    monkeypatch.setattr(watchdog, "LOOK_SECONDS", LOOK)


def compute(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        sum(range(2000))


def test_a_long_computation_fails_the_function(caplog):
    async def computes(flow):
        while "blocks the worker's event loop" not in caplog.text:
            compute(LOOK)

    assert re.search(r"blocks the worker's event loop at test_watchdog\.py:\d+", failure(computes).message)


def test_short_computations_do_not_add_up_in_a_replay():
    async def computes(flow):
        for _ in range(6):
            await flow.now()
            if is_replay:
                compute(10 * LOOK)
        await flow.step(is_replay.append, True)
        await flow.sleep("1h")
        return {"done": True}

    is_replay = []
    assert result(computes)["done"] and is_replay


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the watchdog reads the CPU time of the whole process")
def test_threads_that_take_the_cpu_do_not_fail_a_function():
    stop = threading.Event()

    def hog():
        while not stop.is_set():
            sum(range(2000))

    async def innocent(flow):
        try:
            for _ in range(8):
                threading.Thread(target=hog).start()
            compute(15 * LOOK)
        finally:
            stop.set()
        return {"done": True}

    assert result(innocent)["done"]
