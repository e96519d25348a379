"""kopf's handlers against a real API server: order, the sweep after a list, and kinds that cannot be watched."""

import asyncio
import json
import ssl
import threading
from contextlib import asynccontextmanager, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from latchwork.api.names import WORKFLOWS
from latchwork.controller import handlers
from latchwork.controller.cache.objects import Cache
from latchwork.controller.cache.streams import Stream, Watched
from latchwork.kube import credentials
from latchwork.kube.client import Client
from support import accounts
from support.replicas import Replica
from support.waiting import PATIENCE_SECONDS, eventually

STEP = {"set": {"a": "1"}}
AGGREGATED = "aggregated.example/v1"
# By plural, the metadata of the list and of its one item.
ODD_LISTS = {
    "bares": ({}, {}),
    "words": ({"resourceVersion": "abc"}, {"resourceVersion": "abc"}),
    "halves": ({"resourceVersion": "1"}, {}),
}


@pytest.fixture(scope="module", autouse=True)
def no_other_operator(cluster):
    cluster.kill("operator")
    yield
    cluster.restart("operator")


@pytest.fixture
def start(ns, cluster, tmp_path):
    started = []

    def start(*flags, **environment):
        started.append(Replica(cluster, tmp_path, "--namespace", ns.name, *flags, **environment))
        started[-1].start()
        return started[-1].said("operator ready")

    yield start
    for replica in started:
        print(replica.output())
        replica.kill()


def wait_for(api_version, kind, until="true"):
    return {"waitForResource": {"apiVersion": api_version, "kind": kind, "name": "it", "until": until}}


def errors(operator):
    return [record for record in operator.records() if record["level"] == "ERROR"]


async def until(holds):
    await asyncio.to_thread(eventually, holds, "the stream to get there")


@asynccontextmanager
async def watching_runs(ns, kubeconfig):
    client = Client(lambda: credentials.load(str(kubeconfig)))
    stream = Stream(Watched(WORKFLOWS, ordered=True), ns.name, Cache())
    task = asyncio.create_task(handlers.run(client, [stream], lambda: None, lambda: None))
    try:
        await until(lambda: stream.listed)
        yield stream
    finally:
        task.cancel()
        await asyncio.wait([task], timeout=PATIENCE_SECONDS)
        await client.close()


def cached(stream):
    return sorted(seen.key.name for seen in list(stream.cache.of_kind(WORKFLOWS)))


def test_events_that_arrive_together_reach_the_cache_in_stream_order(ns, cluster):
    edits, versions = ["a"] * 8 + ["b"] + ["a"] * 8 + ["b"], []

    async def scenario():
        async with watching_runs(ns, cluster.kubeconfig) as stream:
            for name in "ab":
                ns.run(name, STEP)
            await until(lambda: cached(stream) == ["a", "b"])
            stream.cache.listeners.append(lambda _, new: versions.append(new.version))
            # These calls block the loop, so kopf gets their events in one read.
            for number, name in enumerate(edits):
                ns.patch(name, {"metadata": {"labels": {"edit": str(number)}}})
            await until(lambda: len(versions) == len(edits))

    asyncio.run(scenario())
    assert versions == sorted(versions)


def test_an_exception_in_a_handler_is_logged_and_holds_up_no_later_event(ns, cluster, caplog):
    async def scenario():
        async with watching_runs(ns, cluster.kubeconfig) as stream:
            stream.cache.listeners.append(lambda _, new: {"second": None}[new.key.name])
            for name in ("first", "second"):
                ns.run(name, STEP)
            await until(lambda: "second" in cached(stream))

    asyncio.run(scenario())
    (record,) = (record for record in caplog.records if record.exc_info)
    assert record.exc_info[0] is KeyError and f"{ns.name}/first" in record.getMessage()


def test_a_new_list_sweeps_out_what_was_deleted_unseen(ns, tmp_path):
    ns.kubectl("create", "serviceaccount", "lister")
    accounts.grant(ns, "lister", "list", "workflows.latchwork.dev")
    for name in ("gone", "kept"):
        ns.run(name, STEP)

    async def scenario():
        async with watching_runs(ns, accounts.kubeconfig(ns, "lister", tmp_path)) as stream:
            assert cached(stream) == ["gone", "kept"]
            ns.delete("gone")
            await until(lambda: cached(stream) == ["kept"])

    asyncio.run(scenario())


def test_a_refused_watch_is_reported_once_and_recovers(ns, start, tmp_path):
    ns.kubectl("create", "serviceaccount", "operator")
    rules = [
        {"apiGroups": ["latchwork.dev", "batch"], "resources": ["*"], "verbs": ["*"]},
        {"apiGroups": [""], "resources": ["pods", "configmaps"], "verbs": ["get", "list"]},
        {"apiGroups": [""], "resources": ["persistentvolumeclaims"], "verbs": ["list", "watch"]},
    ]
    role = {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "Role", "metadata": {"name": "operator"}}
    ns.apply(role | {"rules": rules})
    ns.kubectl("create", "rolebinding", "operator", "--role=operator", f"--serviceaccount={ns.name}:operator")
    operator = start("--watch=v1/configmaps", KUBECONFIG=str(accounts.kubeconfig(ns, "operator", tmp_path)))

    ns.run("waiter", wait_for("v1", "ConfigMap"))
    ns.saying("waiter", "v1/configmaps cannot be watched (HTTP 403)")
    operator.said(f"v1/pods in the namespace {ns.name} cannot be watched (HTTP 403)")
    assert operator.get("/readyz") == (503, "not watching v1/configmaps, v1/pods\n")

    accounts.grant(ns, "operator", "watch", "pods,configmaps")
    operator.answers("/readyz", 200)
    ns.kubectl("create", "configmap", "it")
    ns.completed("waiter")
    assert operator.output().count("cannot be watched") == 2


def test_the_finalizer_of_another_kopf_operator_is_left_alone(ns, start):
    operator = start("--watch=v1/configmaps")
    ns.run("waiter", wait_for("v1", "ConfigMap", "object.data.stage == 'done'"))
    ns.saying("waiter", "missing")
    metadata = {"name": "it", "finalizers": ["kopf.zalando.org/KopfFinalizerMarker"]}
    for stage in ("begun", "done"):
        ns.apply({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"stage": stage}})
    ns.completed("waiter")
    assert "KopfFinalizerMarker" in ns.kubectl("get", "configmap", "it", "-o=jsonpath={.metadata.finalizers}")
    assert not errors(operator)


class OddApi(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        plural, status = path.rpartition("/")[2], 200
        if plural in ODD_LISTS:
            of_list, of_item = ODD_LISTS[plural]
            item = {"metadata": {"name": "it", "namespace": path.split("/")[-2], "uid": "1"} | of_item}
            reply = {"metadata": of_list, "items": [item]}
        elif path == f"/apis/{AGGREGATED}":
            usual = {"singularName": "", "namespaced": True, "verbs": ["get", "list", "watch"]}
            kinds = [usual | {"name": plural, "kind": plural.title()} for plural in ODD_LISTS]
            reply = {"kind": "APIResourceList", "apiVersion": "v1", "groupVersion": AGGREGATED, "resources": kinds}
        else:
            reply, status = {}, 404
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@contextmanager
def odd_api_installed(ns):
    """Serves OddApi on loopback, behind the API server's aggregation layer."""
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(ns.cluster.folder / "serving.pem")
    group, version = AGGREGATED.split("/")
    name = f"{version}.{group}"
    with ThreadingHTTPServer(("127.0.0.1", 0), OddApi) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever).start()
        try:
            ns.kubectl("create", "service", "externalname", "odd", "--external-name=localhost")
            spec = {"group": group, "version": version, "groupPriorityMinimum": 100, "versionPriority": 1}
            spec["service"] = {"namespace": ns.name, "name": "odd", "port": server.server_port}
            spec["insecureSkipTLSVerify"] = True
            kind = {"apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService"}
            ns.apply(kind | {"metadata": {"name": name}, "spec": spec})
            ns.kubectl("wait", "--for=condition=Available", f"apiservice/{name}")
            yield
        finally:
            server.shutdown()
            ns.kubectl("delete", "apiservice", name, "--ignore-not-found")


def test_an_aggregated_kind_without_numeric_versions_troubles_only_its_own_waiters(ns, start):
    with odd_api_installed(ns):
        operator = start("--watch=v1/configmaps", *(f"--watch={AGGREGATED}/{plural}" for plural in ODD_LISTS))
        for plural in ODD_LISTS:
            ns.run(plural, wait_for(AGGREGATED, plural.title()))
            ns.saying(plural, f"{plural} cannot be watched: its resourceVersion is missing or is not a number")
        ns.run("other", wait_for("v1", "ConfigMap"))
        ns.kubectl("create", "configmap", "it")
        ns.completed("other")
        operator.answers("/readyz", 200)
        assert not errors(operator)
