"""Timers are named after runs, so one that lingers would keep a finished run's state in memory."""

import asyncio
import time
import weakref

import pytest

from latchwork.controller.scheduling.timers import Timers


class Run:
    pass


@pytest.mark.parametrize("end", [Timers.cancel, lambda timers, name: timers.after(name, 0, lambda: None)])
def test_a_timer_that_is_cancelled_or_brought_forward_lets_go_of_its_name(end):
    async def kept():
        timers, run, rung = Timers(time.time), Run(), asyncio.Event()
        reference = weakref.ref(run)
        timers.after((run, "wake"), 3600, lambda: None)
        end(timers, (run, "wake"))
        del run
        timers.after("witness", 0.001, rung.set)
        await rung.wait()
        return reference()

    assert asyncio.run(kept()) is None
