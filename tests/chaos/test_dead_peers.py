"""Loopback cannot lose packets, so this checks that each connection is set to find out by itself."""

import asyncio
import socket

import pytest

from latchwork.controller.workers.calls import WorkerCalls
from latchwork.kube import credentials
from latchwork.kube.client import Client
from latchwork.kube.sockets import IDLE_OPTION
from support.effects import attempt_at


@pytest.fixture
def connected(monkeypatch):
    """For each socket that connects: whether it probes, and after how many seconds of silence it gives up."""
    found, connect = [], socket.socket.connect

    def note(made, address):
        idle, pause, probes = (
            made.getsockopt(socket.IPPROTO_TCP, option)
            for option in (IDLE_OPTION, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)
        )
        found.append((bool(made.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)), idle + pause * probes))
        return connect(made, address)

    monkeypatch.setattr(socket.socket, "connect", note)
    return found


def test_connections_to_the_api_server_and_to_workers_give_up_on_a_dead_peer(cluster, worker_server, ns, connected):
    ns.worker.on("h", {})
    call = attempt_at("h", namespace=ns.name)

    async def use_both():
        client = Client(lambda: credentials.load(str(cluster.kubeconfig)))
        calls = WorkerCalls(worker_server.url_pattern, client)
        await client.request("GET", "/version")
        await calls.perform(call, print)
        await calls.close()
        await client.close()

    connected.clear()
    asyncio.run(use_both())
    assert connected == [(True, 45)] * 2
