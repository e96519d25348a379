"""The line of calls for a full worker, in virtual time, against pods behind a Service or a proxy."""

import asyncio
import random
from types import SimpleNamespace

import pytest

from latchwork.controller.workers.backlog import Backlog
from latchwork.controller.workers.call_loop import call_until_answered
from latchwork.controller.workers.replies import interpret
from latchwork.engine.effects import Stage
from latchwork.testing.loop import VirtualLoop

LATENCY = 0.001


class Pods:
    """A call goes to the pod of an idle connection, or else to a random one. Through a proxy it is always random."""

    def __init__(self, loop, count, places, says_full, proxied):
        self.loop, self.places, self.says_full, self.proxied = loop, places, says_full, proxied
        self.running, self.idle, self.rng = [0] * count, [], random.Random(1)
        self.backlog, self.tasks, self.notes, self.started, self.requests = Backlog(), [], {}, [], 0

    def start(self, count, seconds, status=204):
        for index in range(len(self.tasks), len(self.tasks) + count):
            effect = SimpleNamespace(before_call=None, worker="w", request={"idempotencyKey": index})
            attempt = call_until_answered(
                effect,
                lambda on_sent, index=index: self.call(index, seconds, status, on_sent),
                self.notes.setdefault(index, []).append,
                self.backlog,
            )
            self.tasks.append(self.loop.create_task(attempt))

    async def call(self, index, seconds, status, on_sent):
        on_sent()
        self.requests += 1
        pod = self.idle.pop() if self.idle and not self.proxied else self.rng.randrange(len(self.running))
        if self.running[pod] >= self.places:
            await asyncio.sleep(LATENCY)
            return await interpret("w", 429, b"", "1", str(self.places) if self.says_full else "")
        self.started.append(index)
        self.running[pod] += 1
        try:
            await asyncio.sleep(seconds)
        finally:
            self.running[pod] -= 1
        self.idle.append(pod)
        return await interpret("w", status, b"", "1")

    @property
    def finished(self):
        return sum(task.done() and not task.cancelled() and task.exception() is None for task in self.tasks)


@pytest.fixture
def pods():
    loop = VirtualLoop()
    yield lambda count, places, says_full=True, proxied=False: Pods(loop, count, places, says_full, proxied)
    for task in asyncio.all_tasks(loop):
        task.cancel()
    loop.run_for(0)
    loop.close()


@pytest.mark.parametrize("calls", [300, 3000])
def test_each_freed_place_goes_at_once_to_the_oldest_call(pods, calls):
    worker = pods(1, 4)
    worker.start(calls, 0.317)
    worker.loop.pass_time(calls / 4 * (0.317 + LATENCY))
    assert worker.finished == calls
    # Places that come free while a probe is being refused go to the calls behind it.
    assert max(abs(position - index) for position, index in enumerate(worker.started)) <= 4
    assert worker.requests < 2.1 * calls


def test_a_call_that_joins_a_backlog_says_so_once_and_sends_nothing(pods):
    worker = pods(1, 4)
    worker.start(5, 100)
    worker.loop.pass_time(0.5)
    worker.start(1000, 100)
    worker.loop.pass_time(60)
    assert worker.requests <= 5 + 60
    for index in (4, 5, 1004):
        (note,) = worker.notes[index]
        assert note.stage is Stage.WAITING and "waiting for a place" in note.text
    worker.loop.pass_time(40)
    assert worker.notes[5][-1] is None


@pytest.mark.parametrize(("before", "after"), [(1, 2), (1, 10), (5, 6)])
def test_new_pods_fill_up_while_no_call_ends(pods, before, after):
    worker = pods(before, 100)
    worker.start(2000, 3600)
    worker.loop.pass_time(10)
    worker.running += [0] * (after - before)
    worker.loop.pass_time(15)
    assert worker.running == [100] * after
    assert worker.requests < 4 * 2000


def test_a_proxy_that_picks_a_pod_for_each_call_keeps_the_pods_busy(pods):
    worker = pods(5, 10, proxied=True)
    worker.start(5000, 0.5)
    worker.loop.pass_time(5000 / 50 * 0.5 / 0.85)
    assert worker.finished == 5000
    assert worker.requests < 6 * 5000


def test_places_that_others_held_are_found_again(pods):
    worker = pods(1, 4)
    worker.running[0] = 4
    worker.start(20, 3600)
    worker.loop.pass_time(30)
    worker.running[0] = 0
    worker.loop.pass_time(3)
    assert worker.started == [0, 1, 2, 3]


def test_cancelled_calls_leave_the_line_and_pass_their_places_on(pods):
    worker = pods(1, 4)
    worker.start(100, 3600)
    worker.loop.pass_time(0.5)
    for task in worker.tasks[:90]:
        task.cancel()
    worker.loop.run_for(0)
    assert worker.started == [0, 1, 2, 3, 90, 91, 92, 93]
    assert len(worker.backlog) == 6


def test_a_call_that_is_cancelled_as_its_turn_comes_passes_it_on(pods):
    worker = pods(1, 1)
    worker.start(3, 3600)
    worker.loop.pass_time(0.5)
    worker.tasks[0].cancel()
    worker.loop.call_soon(worker.tasks[1].cancel)
    worker.loop.run_for(0)
    assert worker.started == [0, 2]


def test_calls_that_poll_with_202_do_not_starve_later_ones(pods):
    worker = pods(1, 1)
    worker.start(10, 0.5, status=202)
    worker.start(1, 0.5)
    worker.loop.pass_time(6)
    assert worker.finished == 1


def test_the_window_is_lifted_once_nothing_waits(pods):
    worker = pods(1, 1)
    worker.start(2, 0.1)
    worker.start(1, 3600)
    worker.loop.pass_time(5)
    worker.places = 100
    worker.start(50, 3600)
    worker.loop.run_for(0)
    assert worker.running == [51]


def test_a_429_without_the_header_holds_no_other_call_back(pods):
    worker = pods(1, 4, says_full=False)
    worker.start(1, 0.1, status=429)
    worker.loop.pass_time(0.5)
    worker.start(4, 0.1)
    worker.loop.pass_time(0.2)
    assert worker.finished == 4


@pytest.mark.parametrize("header", ["", "0", "-1", "1.5", "many", "٤", "9" * 5000])
def test_a_header_that_is_no_count_is_ignored(header):
    assert asyncio.run(interpret("w", 429, b"", "", header)).concurrency is None
