"""Each mistake in a function gets a message that names its cause."""

import asyncio
import itertools
import math
import re
import socket
import time
import uuid

import pytest
from pydantic import BaseModel, SecretStr

import latchwork
from latchwork import LatchworkError, WorkflowFailed, workflow
from latchwork.worker.functions import watchdog
from support.functions import failure, result, sandbox

HERE = r"test_mistakes\.py:\d+"


class Login(BaseModel):
    password: SecretStr


def same(value):
    return value


def untyped_dict(value) -> dict:
    return value


def logins(value) -> list[Login]:
    return value


@pytest.mark.parametrize(
    ("step", "value", "cause"),
    [
        (same, {"score": [math.nan]}, "output.score[0] is NaN"),
        (same, b"raw", "output is of type bytes"),
        (untyped_dict, {"file": b"raw"}, "output.file is of type bytes"),
        (logins, [Login(password="hunter2")], "output[0].password is a pydantic secret"),
        (logins, [{}], "not what the return annotation says: output.0.password: Field required"),
        (same, "x" * 2**24, "maxStateBytes"),
    ],
    ids=itertools.count(),
)
def test_a_result_that_cannot_be_stored(step, value, cause):
    async def stores(flow):
        await flow.step(step, value)

    failed = failure(stores)
    assert (failed.reason, cause in failed.message) == ("InvalidOutput", True), failed


async def sleeps(flow):
    try:
        await asyncio.sleep(1)
    except Exception:
        await flow.step(same, 1)


async def connects(flow):
    with socket.create_server(("127.0.0.1", 0)) as server:
        await asyncio.open_connection(*server.getsockname())


async def uses_a_thread(flow):
    await asyncio.to_thread(same, 1)


async def waits_for_nothing(flow):
    await asyncio.Event().wait()


async def forgets(flow):
    flow.wait_for_decision()
    await flow.step(pytest.fail, "passed the gate")


async def forgets_and_uses(flow):
    plan = flow.step(same, {})
    return plan["tasks"]


async def forgets_and_passes(flow):
    plan = flow.step(same, {})
    await flow.step(same, plan)


async def forgets_and_returns(flow):
    return {"plan": flow.step(same, {})}


async def calls_inside_a_step(flow):
    async def inner():
        await flow.sleep(1)

    await flow.step(inner)


async def calls_the_step_itself(flow):
    await flow.step(waits_for_nothing(flow))


async def races_coroutines(flow):
    async def one():
        await flow.step(same, 1)

    for first in asyncio.as_completed([one()]):
        await first


async def retries_a_wait(flow):
    await flow.with_options(retry=latchwork.Retry(2)).sleep(1)


async def gives_no_quorum(flow):
    await flow.wait_for_workflows(["a"], "Quorum")


async def asks_for_a_job(flow):
    await flow.with_options(compensate=latchwork.job("alpine")).step(same, 1)


async def declares_a_socket(flow):
    def connect() -> socket.socket: ...

    await flow.step(connect)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (sleeps, rf"calls asyncio.sleep outside a step, at {HERE} in sleeps: use `await flow.sleep"),
        (connects, rf"does I/O outside a step, at {HERE} in connects"),
        (uses_a_thread, rf"uses a thread outside a step, at {HERE} in uses_a_thread"),
        (waits_for_nothing, rf"waits at {HERE} in waits_for_nothing for something that no step or wait will bring"),
        (forgets, rf"never awaits flow.wait_for_decision at {HERE} in forgets"),
        (forgets_and_uses, rf"never awaits flow.step at {HERE}"),
        (forgets_and_passes, rf"never awaits flow.step at {HERE}"),
        (forgets_and_returns, rf"never awaits flow.step at {HERE}"),
        (calls_inside_a_step, rf"flow.sleep was called inside the step inner, at {HERE} in inner"),
        (calls_the_step_itself, r"flow.step takes a function and then its arguments"),
        (races_coroutines, r"as_completed, which starts them in a random order"),
        (retries_a_wait, r"flow.sleep: .*retry belongs to an action"),
        (gives_no_quorum, r"mode Quorum needs quorum"),
        (asks_for_a_job, r"a function cannot ask for a job"),
        (declares_a_socket, r"step connect: its return type cannot be read from JSON"),
    ],
    ids=lambda each: getattr(each, "__name__", ""),
)
def test_code_that_cannot_be_replayed(function, message):
    assert re.search(message, (failed := failure(function)).message), failed


def test_a_blocking_call(monkeypatch, caplog):
    monkeypatch.setattr(watchdog, "LOOK_SECONDS", 0.005)

    def block_until(count):
        while caplog.text.count("blocks the worker's event loop") < count:
            time.sleep(0.05)

    async def fetch():
        block_until(1)

    async def blocks(flow):
        await flow.step(fetch)
        block_until(2)

    message = rf"the function blocks blocks the worker's event loop at {HERE} in block_until: .* flow.step"
    assert re.search(message, failure(blocks).message)
    assert re.search(rf"step fetch for .* blocks the worker's event loop at {HERE} .* with `def`", caplog.text)


def test_a_lock_that_runs_share():
    shared = asyncio.Lock()

    async def locks(flow):
        await flow.sleep(1)
        async with shared:
            await flow.sleep(1)

    box, served = sandbox(locks)
    with box:
        runs = [box.dispatch(served) for _ in range(2)]
        box.advance("1m")
        messages = [box.status(run).message for run in runs if box.status(run).phase == "Failed"]
    assert len(messages) == 1 and re.search(rf"waits at {HERE} in locks", messages[0]), messages


def test_a_worker_that_lacks_the_function():
    box, _ = sandbox(sleeps)
    with box, pytest.raises(WorkflowFailed, match=r"no function named sleep \(did you mean sleeps\?\)"):
        box.result(box.dispatch(workflow("w").function("sleep")))


@pytest.mark.parametrize(
    ("function", "problem"),
    [(same, "write it with `async def`"), (asyncio.Lock.acquire, "its first parameter must take the flow")],
)
def test_what_cannot_be_a_function(function, problem):
    with pytest.raises(LatchworkError, match=problem):
        latchwork.Worker().function(function)


@pytest.mark.parametrize(
    ("names", "difference"),
    [(["plan", "review"], "the log has write as call 2.* now asks for review"), (["plan"], "write .* now returns")],
)
def test_changed_code_fails_with_both_names_and_goes_on_once_restored(names, difference):
    code, ran = [["plan", "write"]], []

    async def changes(flow):
        for name in code[-1]:
            await flow.with_options(name=name).step(ran.append, name)
        if len(code[-1]) > 1:
            await flow.sleep("1h")

    box, served = sandbox(changes)
    with box:
        run = box.dispatch(served)
        box.advance("1m")
        code.append(names)
        with pytest.raises(WorkflowFailed, match=f"CodeChanged.*{difference}"):
            box.result(run)
        code.pop()
        box.retry(run)
        assert box.result(run) == {}
    assert ran == ["plan", "write"]


COUNTER = itertools.count()


async def branches_on_a_global(flow):
    await flow.step(same, 1)
    await flow.step(str if next(COUNTER) % 2 else repr, 1)


async def makes_up_an_id(flow):
    await flow.step(same, {"order": uuid.uuid4().hex})


async def returns_the_time(flow):
    await flow.step(same, 1)
    return {"at": time.time_ns()}


async def relies_on_a_side_effect(flow):
    messages = []
    await flow.step(messages.append, "hello")
    await flow.step(len, messages)


@pytest.mark.parametrize(
    ("function", "difference"),
    [
        (branches_on_a_global, r"call 2 was (str|repr), and on a replay (repr|str)"),
        (makes_up_an_id, "call 1, same, got other arguments"),
        (returns_the_time, "it returned something else"),
        (relies_on_a_side_effect, "call 2, len, got other arguments"),
    ],
    ids=lambda each: getattr(each, "__name__", ""),
)
def test_replaying_every_step_finds_what_a_plain_run_does_not(function, difference):
    result(function)
    failed = failure(function, replay_every_step=True)
    assert failed.reason == "CodeChanged"
    assert re.search(f"not deterministic: {difference}", failed.message), failed
