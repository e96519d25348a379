"""How many requests are in flight, and whose."""

import asyncio
from collections import Counter

import pytest

from latchwork.controller.scheduling.queue import Priority, Queue
from latchwork.testing.loop import VirtualLoop


class Load:
    def __init__(self):
        self.loop, self.running, self.started = VirtualLoop(), Counter(), []
        self.queue = self.loop.run_until_complete(self._open())

    async def _open(self):
        queue = Queue()
        queue.open()
        return queue

    def submit(self, namespace, priority, count=1):
        async def request():
            self.started.append((namespace, priority))
            self.running[namespace] += 1
            await asyncio.sleep(0.01)
            self.running[namespace] -= 1

        for _ in range(count):
            self.queue.submit(namespace, priority, request)

    def after(self, seconds):
        self.loop.pass_time(seconds)
        return self.running


@pytest.fixture
def load():
    made = Load()
    made.submit("crowd", Priority.BULK, 50_000)
    assert made.after(0.005)["crowd"] == 32
    yield made
    made.loop.run_until_complete(made.queue.stop())
    made.loop.close()


def test_a_wake_up_goes_ahead_of_its_own_namespace_s_bulk(load):
    load.submit("crowd", Priority.URGENT)
    load.after(0.01)
    assert load.started[32] == ("crowd", Priority.URGENT)


def test_a_fan_out_makes_way_for_another_namespace_and_then_widens_again(load):
    load.submit("other", Priority.URGENT)
    assert load.after(0)["other"] == 1
    assert load.after(0.1)["crowd"] < 6
    assert load.after(3)["crowd"] == 32


def test_a_429_halves_the_requests_until_they_succeed_again(load):
    for _ in range(5):
        load.queue.slow_down("crowd")
    assert 16 <= load.after(0.01)["crowd"] <= 18
    assert load.after(1)["crowd"] == 32


def test_429s_in_one_namespace_take_no_places_from_another(load):
    for _ in range(10):
        load.queue.slow_down("refused")
        assert load.after(0.3)["crowd"] == 32


def test_requests_that_hang_give_up_their_places(load):
    for namespace in range(30):
        for _ in range(3):
            load.queue.submit(f"hung-{namespace}", Priority.URGENT, asyncio.Event().wait)
    assert load.after(1)["crowd"] == 0
    assert load.after(6)["crowd"] == 32
