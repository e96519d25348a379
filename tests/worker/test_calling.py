"""The operator's HTTP calls, against a loopback server that plays a worker, a mesh or a Service."""

import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from latchwork.controller.workers import balancing
from latchwork.controller.workers.calls import WorkerCalls
from latchwork.engine.effects import Stage, Succeeded
from support.effects import attempt_at

EFFECT = attempt_at("h")
RESET = "upstream connect error or disconnect/reset before headers. "


def perform(respond, attempts=1, note=lambda _: None):
    async def run():
        async with RawTestServer(respond) as server, asyncio.timeout(30):
            calls = WorkerCalls(str(server.make_url("")), client=None)
            try:
                return [await calls.perform(EFFECT, note) for _ in range(attempts)]
            finally:
                await calls.close()

    return asyncio.run(run())


def after(first):
    """The outcome and the notes of an attempt whose first call gets that reply, and whose second would succeed."""
    replies, notes = iter([web.Response(**first), web.Response(status=204)]), []

    async def respond(_):
        return next(replies)

    return *perform(respond, note=notes.append), notes


def envoy(text, status=503):
    return {"status": status, "text": text, "headers": {"Server": "envoy"}}


def linkerd(status, error):
    return {"status": status, "headers": {"l5d-proxy-error": error}}


@pytest.mark.parametrize(
    "reply",
    [
        envoy("no healthy upstream"),
        envoy(RESET + "reset reason: connection failure, transport failure reason: delayed connect error: 111"),
        envoy(RESET + "retried and the latest reset reason: remote connection failure"),
        envoy(RESET + "reset reason: connection timeout"),
        envoy(RESET + "reset reason: overflow"),
        envoy('{"error": "the worker is stopping"}'),
        envoy(f'{{"error": "{RESET}reset reason: connection termination"}}'),
        linkerd(504, "logical service 10.0.3.18:80: backend Service.default.timeout:80: service in fail-fast"),
        linkerd(504, "connect timed out after 1s"),
        linkerd(503, "service unavailable"),
        linkerd(502, "error trying to connect: Connection refused (os error 111)"),
        {"status": 503},
    ],
)
def test_a_call_that_no_worker_took_waits(reply):
    outcome, notes = after(reply)
    assert outcome == Succeeded({})
    assert notes[-1].stage is Stage.WAITING


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (envoy(RESET + "reset reason: connection termination"), "the connection to the worker w was lost (Envoy: "),
        (envoy(RESET + "reset reason: protocol error", 502), "the connection to the worker w was lost (Envoy: "),
        (envoy("upstream request timeout", 504), "the worker w answered HTTP 504: upstream request timeout"),
        (linkerd(502, "connection closed before message completed"), "the connection to the worker w was lost (Link"),
        (linkerd(504, "HTTP response timeout after 10s"), "the connection to the worker w was lost (Linkerd: "),
        ({"status": 504}, "the worker w answered HTTP 504"),
        ({"status": 500, "text": "Internal Server Error"}, "the worker w answered HTTP 500: Internal Server Error"),
    ],
)
def test_a_call_that_a_worker_may_have_run_uses_an_attempt(reply, message):
    outcome, _ = after(reply)
    assert outcome.message.startswith(message) and not outcome.for_good


def test_a_handlers_own_error_is_shown_without_a_status():
    outcome, _ = after({"status": 500, "text": """{"error": "KeyError: 'topic'"}"""})
    assert (outcome.message, outcome.for_good) == ("KeyError: 'topic'", False)


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("body", [b"", b"x" * 60_000], ids=["empty", "long"])
def test_a_refused_call_is_repeated_on_a_new_connection(status, body):
    peers = []

    async def respond(request):
        peers.append(request.transport.get_extra_info("peername"))
        return web.Response(status=status, body=body) if len(peers) < 3 else web.Response(status=204)

    assert perform(respond) == [Succeeded({})]
    assert len(set(peers)) == 3


@pytest.mark.parametrize(("max_age", "connections"), [(3600, 1), (0, 5)])
def test_a_connection_is_reused_until_it_has_aged(monkeypatch, max_age, connections):
    monkeypatch.setattr(balancing, "_MAX_AGE_SECONDS", max_age)
    peers = set()

    async def respond(request):
        peers.add(request.transport.get_extra_info("peername"))
        return web.json_response({"a": 1})

    assert perform(respond, attempts=5) == [Succeeded({"a": 1})] * 5
    assert len(peers) == connections
