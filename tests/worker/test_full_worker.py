"""The operator's calls to a real worker process that has more work than places."""

import asyncio
import time
from dataclasses import replace
from pathlib import Path

import pytest

from latchwork.controller.workers.calls import WorkerCalls
from latchwork.engine.effects import Note, OnStop
from support.effects import attempt_at
from worker.serving import serving

PLACES = 4
WAITING = Note("the worker w is busy: waiting for a place (its concurrency is 4)")


class Caller:
    def __init__(self, port):
        self.calls = WorkerCalls(f"http://127.0.0.1:{port}", client=None)
        self.tasks, self.notes, self.requests = [], {}, 0

    def start(self, count):
        for index in range(len(self.tasks), len(self.tasks) + count):
            effect = replace(
                attempt_at("work", str(index), seconds=0.01), before_call=self.count, opened_at=time.time()
            )
            self.tasks.append(asyncio.create_task(self.perform(effect, index)))

    async def perform(self, effect, index):
        stops = []

        def note(news):
            if isinstance(news, OnStop):
                stops.append(news.callback)
            else:
                self.notes[index] = news

        try:
            return await self.calls.perform(effect, note)
        finally:
            for stop in stops:
                stop("NotNeeded")

    async def count(self):
        self.requests += 1

    async def until_waiting(self, count):
        while list(self.notes.values()).count(WAITING) < count:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.fixture
def with_backlog(tmp_path):
    """Starts that many calls, shows them to `meddle` while all places are held, and then lets them finish."""

    async def run(port, count, meddle):
        caller = Caller(port)
        async with asyncio.timeout(60):
            caller.start(PLACES + 1)
            await caller.until_waiting(1)
            caller.start(count - PLACES - 1)
            await caller.until_waiting(count - PLACES)
            meddle(caller)
            (tmp_path / "release").touch()
            outcomes = await asyncio.gather(*caller.tasks, return_exceptions=True)
        await caller.calls.close()
        return caller, [each.output["position"] for each in outcomes if not isinstance(each, asyncio.CancelledError)]

    with serving(Path(__file__).with_name("backlog_handlers.py"), tmp_path) as served:
        yield lambda count, meddle=lambda _: None: asyncio.run(run(served.port, count, meddle))


def test_a_backlog_is_taken_in_order_with_about_one_request_for_each_call(with_backlog):
    caller, positions = with_backlog(300)
    # A call that was refused may be overtaken by those that were on their way.
    assert max(abs(position - index) for index, position in enumerate(positions)) <= 4 * PLACES
    assert caller.requests < 400


def test_a_withdrawn_call_never_runs(with_backlog):
    def withdraw(caller):
        for task in caller.tasks[10:30]:
            task.cancel()

    _, positions = with_backlog(40, withdraw)
    assert sorted(positions) == list(range(20))
