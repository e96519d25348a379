"""docs/connection.md: the operator's connections to real worker processes, and what a worker holds."""

import asyncio
from collections import Counter

import pytest

from latchwork import Worker
from latchwork.channels.channel import MAX_MESSAGE_BYTES, ChannelClosed, Closure, pair
from latchwork.controller.workers import connections, pods
from latchwork.controller.workers.calls import WorkerCalls
from latchwork.engine.effects import OnStop
from latchwork.model.values import Value
from latchwork.testing.loop import VirtualLoop
from latchwork.worker import calls as held_calls
from support.effects import attempt_at
from worker.serving import two_pods


@pytest.fixture(scope="module")
def running_pods(tmp_path_factory):
    with two_pods(tmp_path_factory.mktemp("pods")) as running:
        yield running


@pytest.fixture
def service(running_pods):
    service, served = running_pods
    service.ports, service.refuses_websockets = [pod.port for pod in served], False
    return service


def calling(service, story):
    async def run():
        calls = WorkerCalls(service.url, client=None)

        async def echo(key, **state):
            news = []
            outcome = await calls.perform(attempt_at("echo", str(key), Value(state)), news.append)
            for stop in [each for each in news if isinstance(each, OnStop)]:
                stop.callback("NotNeeded")
            return outcome.output

        try:
            async with asyncio.timeout(60):
                return await story(calls, echo)
        finally:
            await calls.close()

    return asyncio.run(run())


def test_large_and_small_calls_share_a_connection(service):
    texts = [f"{index}" * size for index, size in enumerate((1, 3 * 2**20, 2**18, 2**18 - 200, 2**20, 1))]

    async def story(_, echo):
        return await asyncio.gather(*(echo(index, text=text, n=2**63 - 1) for index, text in enumerate(texts)))

    assert [(each["text"], each["n"]) for each in calling(service, story)] == [(text, 2**63 - 1) for text in texts]


def test_calls_follow_the_pods_of_the_service(service, running_pods, monkeypatch):
    monkeypatch.setattr(pods, "_EXPLORE_SECONDS", 0.02)
    monkeypatch.setattr(pods, "FRESH_SECONDS", 0.3)
    old, new = running_pods[1]

    async def until_served_by(echo, *wanted):
        while True:
            outputs = await asyncio.gather(*map(echo, range(4)))
            if Counter(each["pid"] for each in outputs) == {pod.process.pid: 4 // len(wanted) for pod in wanted}:
                return True

    async def story(_, echo):
        for ready in ([old], [old, new], [new]):
            service.ports = [pod.port for pod in ready]
            assert await until_served_by(echo, *ready)

    calling(service, story)


def test_a_pod_that_has_gone_does_not_cost_the_others_their_connections(service, caplog):
    service.ports = [service.ports[0], None]

    async def story(calls, echo):
        await echo(1)
        return calls._connections.is_connected("default", "w")

    assert all(calling(service, story) for _ in range(5))
    assert "WebSocket" not in caplog.text


def test_an_idle_connection_closes(service, monkeypatch):
    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.2)

    async def story(calls, echo):
        await echo(1)
        assert calls._connections.is_connected("default", "w")
        while service.connections:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return await echo(2)

    assert calling(service, story)


def test_calls_get_past_a_proxy_that_refuses_websockets(service, caplog):
    service.refuses_websockets = True
    assert calling(service, lambda _, echo: echo(1, a=1))["a"] == 1
    assert "cannot open a WebSocket to the worker w" in caplog.text


def test_an_unknown_kind_of_channel_and_a_message_past_the_limit_are_refused(service):
    async def story(calls, _):
        channel = await calls.open("default", "w", {"type": "novel"})
        with pytest.raises(ChannelClosed, match="serves no channel of the type novel"):
            await channel.receive()
        with pytest.raises(ValueError, match="limit of 48 MiB"):
            await calls.open("default", "w", {"type": "call"}, bytes(MAX_MESSAGE_BYTES))

    calling(service, story)


def test_what_nobody_picks_up_is_held_for_a_bounded_time_and_size(monkeypatch):
    monkeypatch.setattr(held_calls, "_MAX_KEPT_BYTES", 250_000)
    worker, loop, reasons = Worker(), VirtualLoop(), []
    calls = held_calls.Calls(worker, loop)

    @worker.handler
    async def work(context):
        try:
            await asyncio.sleep(context.args["seconds"])
            return {"text": "x" * 100_000}
        finally:
            reasons.append(context.cancel_reason)

    for name, seconds in {"oldest": 1, "older": 2, "newest": 3, "endless": 3600}.items():
        _, channel = pair(loop, loop)
        channel.on_closed(Closure.LOST, "")
        first = {"type": "call", "id": name, "handler": "work", "body": b'{"args": {"seconds": %d}}' % seconds}
        loop.create_task(calls.serve(channel, first))
    loop.pass_time(80)
    assert list(calls.held()) == ["older", "newest", "endless"]
    loop.pass_time(20)
    assert (list(calls.held()), reasons) == ([], [None, None, None, "NotNeeded"])
    loop.close()
