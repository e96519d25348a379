"""With the default worker URL, only a Service that selects pods is called. No test here gets as far as a call."""

import asyncio

import pytest

from latchwork.controller.workers.calls import DEFAULT_URL
from latchwork.controller.workers.services import WorkerServices
from latchwork.kube import credentials
from latchwork.kube.client import Client

PORTS = {"ports": [{"port": 80}]}
SELECTOR = {"selector": {"app": "newsroom"}}


def create_service(ns, name, spec):
    ns.apply({"apiVersion": "v1", "kind": "Service", "metadata": {"name": name}, "spec": spec})


@pytest.fixture
def default_url(cluster, worker_server):
    cluster.start_operator(DEFAULT_URL)
    yield
    cluster.start_operator(worker_server.url_pattern)


def test_a_service_is_waited_for_and_refused_if_it_selects_no_pods(ns, default_url):
    external = {"type": "ExternalName", "externalName": "localhost"}
    for name, spec, fault in [
        ("manual", PORTS, "has no selector"),
        ("external", external, "is an ExternalName"),
        ("external-selector", external | SELECTOR, "is an ExternalName"),
    ]:
        ns.run(name, {"handler": "greet"}, worker=name)
        ns.saying(name, f"the worker {name} has no Service")
        create_service(ns, name, spec)
        assert f"the Service {name} {fault}" in ns.failed(name, "StepFailed")["message"]


def test_many_calls_share_one_look_up_of_a_good_service(ns):
    create_service(ns, "newsroom", PORTS | SELECTOR)
    asked = []

    class Counting(Client):
        async def get(self, key):
            asked.append(key.name)
            return await super().get(key)

    async def run():
        client = Counting(lambda: credentials.load(str(ns.cluster.kubeconfig)))
        services = WorkerServices(client)
        try:
            together = await asyncio.gather(*(services.obstacle(ns.name, "newsroom") for _ in range(100)))
            return {*together, await services.obstacle(ns.name, "newsroom")}
        finally:
            await services.close()
            await client.close()

    assert asyncio.run(run()) == {None}
    assert asked == ["newsroom"]
