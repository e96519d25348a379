"""Each usual mistake gives one line that says what to do."""

import socket

import pytest

from latchwork.local.cluster import Cluster
from latchwork.local.process import free_port
from support.commands import latchwork, only_line

WORKER = """
import latchwork

worker = latchwork.Worker()


@worker.handler
def plan_research(state):
    return {"ratio": 1 / state["sources"]}
"""


def test_no_kubeconfig(tmp_path):
    assert "latchwork dev" in only_line(latchwork("operator", KUBECONFIG=tmp_path / "absent"))


def test_a_cluster_that_is_down(cluster, tmp_path):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{not_listening.getsockname()[1]}"
        (tmp_path / "config").write_text(cluster.kubeconfig.read_text().replace(cluster.url, f"https://{address}"))
        assert address in only_line(latchwork("operator", KUBECONFIG=tmp_path / "config"))


def test_no_crds():
    with Cluster(manifests=[]) as bare:
        line = only_line(latchwork("operator", KUBECONFIG=bare.kubeconfig))
    assert "crds" in line and "kubectl apply" in line


@pytest.fixture
def worker_port(cluster, worker_server):
    """Point the operator at a port where nothing listens yet."""
    port = free_port()
    cluster.start_operator(f"http://127.0.0.1:{port}")
    yield port
    cluster.start_operator(worker_server.url_pattern, wait=False)
    if "worker" in cluster.processes:
        cluster.kill("worker")
    cluster.wait_ready("operator")


def test_an_unreachable_worker_then_an_unknown_handler_and_an_exception(ns, cluster, worker_port, tmp_path):
    once = {"worker": "newsroom", "retry": {"attempts": 1}}
    ns.run("early", {"handler": "plan-research"}, input={"sources": 2}, **once)
    assert "\n" not in ns.saying("early", "newsroom")["message"]
    ns.until("early", lambda status: "reach" in status["message"] or "connect" in status["message"])

    (tmp_path / "handlers.py").write_text(WORKER)
    cluster.start_worker(tmp_path / "handlers.py", worker_port)
    assert ns.completed("early")["ratio"] == 0.5

    ns.run("typo", {"handler": "plan-reserch"}, **once)
    ns.run("raises", {"handler": "plan-research"}, input={"sources": 0}, **once)
    ns.failed("typo", "StepFailed")
    ns.failed("raises", "StepFailed")
    raises, typo = ns.kubectl("get", "workflows", "raises", "typo", "--no-headers").splitlines()
    assert "plan-reserch" in typo and "plan-research" in typo
    assert "ZeroDivisionError" in raises
