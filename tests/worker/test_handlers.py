"""Registering handlers, and calling them without HTTP."""

import asyncio
import json
import socket
import threading
from types import SimpleNamespace

import pytest

import latchwork
from latchwork.api.errors import LatchworkError


def test_a_handler_has_a_name_and_is_still_a_function():
    @latchwork.Worker().handler
    def plan_research(state, context):
        """Plan."""
        return {"next": state["n"] + context.attempt}

    assert (plan_research.name, plan_research.__doc__) == ("plan-research", "Plan.")
    assert plan_research({"n": 1}, latchwork.Context(attempt=2)) == {"next": 3}


def test_a_method_is_called_without_http_from_any_event_loop():
    class Counter:
        total = 0

        def add(self, item: int):
            self.total += item
            return {"total": self.total}

    worker = latchwork.Worker(concurrency=1)
    worker.handler(Counter().add)
    replies = [asyncio.run(worker.call("add", {"item": item})) for item in (2, 3, "many")]
    assert [reply.status for reply in replies] == [200, 200, 422]
    assert json.loads(replies[1].body) == {"total": 5}


def test_a_worker_is_stuck_30_seconds_after_its_last_place_was_abandoned(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr("latchwork.worker.runner.time", clock)
    worker, started, release = latchwork.Worker(concurrency=2), threading.Semaphore(0), threading.Event()

    @worker.handler
    def stubborn():
        started.release()
        release.wait()

    async def abandon():
        call = asyncio.create_task(worker.call("stubborn", {}))
        await asyncio.to_thread(started.acquire)
        call.cancel()

    def is_stuck_at(now):
        clock.now = now
        return worker.is_stuck

    try:
        asyncio.run(abandon())
        assert not is_stuck_at(100)
        asyncio.run(abandon())
        assert not is_stuck_at(129)
        assert is_stuck_at(130)
    finally:
        release.set()


def test_logging_a_context_logs_no_data():
    shown = repr(latchwork.Context(step="plan", args={"a": "hunter2"}, item="hunter2"))
    assert "plan" in shown
    assert "hunter2" not in shown


def variadic(*parts): ...
def twice(brief, state): ...
def unbound(self, state): ...
def undefined(state: "Later"): ...  # noqa: F821
def not_json(item: socket.socket): ...
def _private(state): ...
def generator(state):
    yield state


@pytest.mark.parametrize(
    ("function", "problem"),
    [
        (variadic, r"handler variadic: \*parts cannot be filled"),
        (twice, "two parameters would get the state"),
        (unbound, "register a method of an instance"),
        (undefined, "define the type of 'state' above the function"),
        (not_json, "the type of 'item' cannot be read from JSON"),
        (generator, "not yield it"),
        (_private, "handler name '-private' is invalid"),
        (lambda state: state, "handler name '<lambda>' is invalid"),
        (42, "must be a function, not int"),
    ],
)
def test_a_function_that_cannot_be_served_is_refused_when_it_is_registered(function, problem):
    with pytest.raises(LatchworkError, match=problem):
        latchwork.Worker().handler(function)


@pytest.mark.parametrize("concurrency", [0, "4"])
def test_concurrency_is_a_positive_integer(concurrency):
    with pytest.raises(LatchworkError, match="concurrency must be"):
        latchwork.Worker(concurrency=concurrency)


@pytest.mark.parametrize("after", [-1, float("nan"), float("inf")])
def test_a_delay_is_finite_and_not_negative(after):
    with pytest.raises(ValueError, match="finite delay"):
        latchwork.RetryLater(after=after)
