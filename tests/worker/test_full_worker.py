"""The operator's calls to a real worker process that has more work than places."""

import asyncio
from pathlib import Path
from types import SimpleNamespace

import pytest

from latchwork.controller.workers import balancing
from latchwork.controller.workers.calls import WorkerCalls
from latchwork.engine.effects import Note
from worker.serving import serving

PLACES = 4
WAITING = Note("the worker w is busy: waiting for a place (its concurrency is 4)")


class Caller:
    def __init__(self, port):
        self.calls = WorkerCalls(f"http://127.0.0.1:{port}", client=None)
        self.tasks, self.notes, self.requests = [], {}, 0

    def start(self, count):
        for index in range(len(self.tasks), len(self.tasks) + count):
            request = {"workflow": {"namespace": "default"}, "idempotencyKey": str(index)}
            effect = SimpleNamespace(
                request=request, worker="w", action=SimpleNamespace(handler="work"), body=self.body, before_call=None
            )
            attempt = self.calls.perform(effect, lambda note, index=index: self.notes.update({index: note}))
            self.tasks.append(asyncio.create_task(attempt))

    def body(self):
        self.requests += 1
        return (b'{"args": {"seconds": 0.01}}',)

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


def test_a_backlog_is_taken_in_order_with_about_one_request_for_each_call(with_backlog, monkeypatch):
    monkeypatch.setattr(balancing, "_MAX_AGE_SECONDS", 0)
    caller, positions = with_backlog(300)
    # Calls that are sent together travel on different connections, so neighbours may swap.
    assert max(abs(position - index) for index, position in enumerate(positions)) <= 4 * PLACES
    assert caller.requests < 400


def test_a_withdrawn_call_never_runs(with_backlog):
    def withdraw(caller):
        for task in caller.tasks[10:30]:
            task.cancel()

    _, positions = with_backlog(40, withdraw)
    assert sorted(positions) == list(range(20))
